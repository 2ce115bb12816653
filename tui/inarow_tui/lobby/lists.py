"""What the lobby lists: offers, games and people as lines, and live games as small boards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from inarow import InarowError, load_game
from inarow.wording import plural
from inarow_tui.boards import miniature
from inarow_tui.lobby.messages import (
    SYSTEM_NAMES,
    ChallengeListing,
    Overview,
    OwnChallenge,
    OwnGame,
    OwnSummary,
    TableListing,
    TournamentListing,
    span_words,
)
from inarow_tui.match.wording import rule_words
from inarow_tui.terminal.look import Look
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.keys import CHOOSE, LEFT, RIGHT, grouped
from inarow_tui.ui.rows import FormRows
from inarow_tui.ui.text import centre, fit, picked, spread, strip_of

_NAME_CELLS = 12


class Item(NamedTuple):
    left: Content
    right: str = ""
    action: str = ""
    about: str = ""
    """What choosing it does. It follows the key's name in the status line."""
    urgent: bool = False


class TitledList(FormRows):
    def __init__(self, id: str, stacks: bool = False) -> None:
        super().__init__(self._row)
        self.id, self.stacks = id, stacks
        self.add_class("box")
        self.items: list[Item] = []
        self._title_shown = ""

    def item(self, index: int | None = None) -> Item:
        """That line, or else the one under the cursor. A blank one if it has gone."""
        index = self.index if index is None else index
        return self.items[index] if index < len(self.items) else Item(Content())

    def show(self, title: str, items: list[Item], if_empty: str = "") -> None:
        items = items or [Item(Content.styled(if_empty, "$muted"))]
        if items != self.items or title != self._title_shown:
            # The cursor stays with its line, while others come and go above it.
            chosen, actions = self.item().action, [item.action for item in items]
            self.items, self.border_title, self._title_shown = items, Content(title), title
            self.fill(len(items), actions.index(chosen) if chosen and chosen in actions else None)

    def _row(self, index: int, width: int) -> Content:
        item = self.items[index]
        style = "bold $accent" if item.urgent else "$muted"
        if self.row_height > 1:
            return item.left + "\n" + fit(item.right, width, style, right=True)
        return spread(item.left, Content.styled(item.right and f" {item.right}", style), width)


class People(TitledList):
    """In two columns, once one would not hold them all."""

    @property
    def _columns(self) -> int:
        return 2 if len(self.items) > self.size.height else 1

    def fill(self, count: int, index: int | None = None) -> None:
        super().fill(count, index)
        self.virtual_size = Size(0, -(-count // self._columns))
        is_starred = self._columns > 1 and any(item.right == "playing" for item in self.items)
        self.border_subtitle = Content("* playing") if is_starred else None

    def on_resize(self) -> None:
        self.fill(self.count)

    def _reveal(self) -> None:
        place = Region(0, self.index // self._columns, 1, 1)
        self.scroll_to_region(place, animate=False, immediate=True)

    def refresh_line(self, y: int) -> None:
        super().refresh_line(y // self._columns)

    def render_line(self, y: int) -> Strip:
        if self._columns == 1:
            return super().render_line(y)
        first, width = 2 * (y + self.scroll_offset.y), self.scrollable_content_region.width // 2
        cells = []
        for index in range(first, min(first + 2, self.count)):
            name, doing = self.items[index][:2]
            words = fit(name + "*" * (doing == "playing"), width - 1)
            if index == self.index and self.has_focus:
                words = Content.styled(words.plain, picked(self))
            cells.append(words)
        return strip_of(self, Content(" ").join(cells))

    def _row_at(self, event: events.MouseEvent) -> int | None:
        if (offset := event.get_content_offset(self)) is None:
            return None
        column = offset.x * self._columns // self.size.width
        index = (offset.y + self.scroll_offset.y) * self._columns + column
        return index if index < self.count else None


def game_title(spec: str) -> str:
    try:
        return load_game(spec).title
    except InarowError:
        return spec  # Its plug-in has gone.


def tournament_item(listing: TournamentListing, name_cells: int = _NAME_CELLS) -> Item:
    left = fit(listing.name, name_cells, "bold") + f" {game_title(listing.game)}"
    system = SYSTEM_NAMES[listing.system]
    about = f"opens this tournament: {system}, {listing.pace}, {plural(listing.players, 'player')}."
    return Item(left, f"{system}, {listing.progress}", f"tournament({listing.id!r})", about)


def _line(name: str, game: str) -> Content:
    rules = load_game(game)
    return fit(name, _NAME_CELLS, "bold") + f" {rules.title}{'*' if rule_words(rules) else ''}"


def _challenge_item(challenge: ChallengeListing) -> Item:
    game, side, pace = load_game(challenge.game), challenge.side, challenge.pace
    yours = "sides by lot" if side is None else f"you play {game.sides[side.other]}"
    title = [game.title] if game.title != type(game).title else []  # Its row may cut it short.
    if (control := pace.control) and control.second:
        yours = f"you have {control.second}; {yours}"
    about = "; ".join([f"accepts: {pace}", *title, yours, *rule_words(game)]) + "."
    if challenge.to:
        right = f"asks you, {pace.speed}"
    else:
        right = f"{pace.speed} {f'rated {challenge.rating}' if pace.rated else 'casual'}"
    left, action = _line(challenge.name, challenge.game), f"accept({challenge.id!r})"
    return Item(left, right, action, about, urgent=bool(challenge.to))


def _offer_item(offer: OwnChallenge) -> Item:
    who = f"Code {offer.code}" if offer.code else f"To {offer.to}" if offer.to else "Your offer"
    action, does = ("link", "shows the link to") if offer.code else ("withdraw", "withdraws")
    left, about = _line(who, offer.game), f"{does} your offer: {offer.pace}."
    return Item(left, f"{offer.pace.speed} waiting", f"{action}({offer.id!r})", about)


def _game_item(game: OwnGame) -> Item:
    left = _line(f"v {game.names[game.side.other]}", game.game)
    time = f", {span_words(game.hours_left * 3600)}" if game.pace.days else ""
    right = "your move" if game.your_move else "their move"
    about = f"goes to your game: {game.pace}; {right}{time}."
    return Item(left, right, f"watch({game.id!r})", about, game.your_move or not game.pace.days)


def game_items(summary: OwnSummary, tournaments: Sequence[TournamentListing]) -> list[Item]:
    """What waits for the visitor comes first, and what they wait for last."""
    games = [_game_item(game) for game in summary.games]
    return [
        *map(_challenge_item, summary.invitations),
        *(item for item in games if item.urgent),
        *(tournament_item(listing) for listing in tournaments if not listing.finished),
        *map(_challenge_item, summary.waiting),
        *map(_offer_item, summary.offers),
        *(item for item in games if not item.urgent),
    ]


def people_items(overview: Overview, muted: tuple[str, ...]) -> list[Item]:
    """The free come first. The muted stay listed when they have left, so that it can be undone."""
    doing = dict(overview.people) | dict.fromkeys(muted, "muted")
    others = [
        Item(
            Content(name),
            activity,
            f"person({name!r})",
            "opens their profile, to challenge or mute.",
        )
        for name, activity in sorted(
            doing.items(), key=lambda person: person[1] not in ("", "lobby")
        )
        if name != overview.you
    ]
    own = f"person({overview.you!r})", "opens your profile."
    return [Item(Content.styled(overview.you, "bold"), "you", *own), *others]


_LEAST_WIDTH, _LEAST_HEIGHT = 23, 13
_MAX_COLUMNS, _MAX_ROWS = 4, 2


@dataclass(frozen=True)
class Preview:
    """A live game."""

    heading: str
    caption: str
    action: str
    about: str
    table: TableListing


def _table_card(table: TableListing) -> Preview:
    first, second = (Content(name).truncate(10, ellipsis=True).plain for name in table.names)
    caption = f"{table.pace.speed} · {table.watchers} watching" if table.watchers else table.pace
    about = f"watches this game: {load_game(table.game).title}, {table.pace}."
    action = f"watch({table.id!r})"
    return Preview(f"{first} v {second}", str(caption), action, about, table)


@lru_cache(maxsize=2 * _MAX_COLUMNS * _MAX_ROWS)
def _board(card: Preview, look: Look, width: int, height: int) -> list[Content]:
    match = card.table.match()
    return miniature(match.game, match.state, look, width, height, match.last_move)


class LiveGames(Widget, can_focus=True):
    BINDINGS = [*grouped("choose a game", LEFT, RIGHT), CHOOSE]
    app: BaseApp

    class Moved(Message):
        pass

    def __init__(self) -> None:
        super().__init__(classes="box -empty")
        self._cards: list[Preview] = []
        self._index = 0

    @property
    def about(self) -> str:
        return self._cards[self._index].about if self._cards else ""

    def show(self, tables: Sequence[TableListing]) -> None:
        cards = list(map(_table_card, tables))
        before = (self._on_view(), len(self._cards), self._index)
        # The cursor stays with its game, while others come and go.
        chosen = self._cards[self._index].action if self._cards else ""
        actions = [card.action for card in cards]
        last = max(0, min(self._index, len(cards) - 1))
        self._index = actions.index(chosen) if chosen in actions else last
        self._cards = cards
        self.set_class(not cards, "-empty")
        if before != (self._on_view(), len(cards), self._index):
            self.border_title = f"Live games: {len(tables)}"
            self._show_page()

    def _grid(self) -> tuple[int, int]:
        """Columns and rows. A few games are drawn larger than many."""
        count = max(1, len(self._cards))
        columns = max(1, min(_MAX_COLUMNS, self.size.width // _LEAST_WIDTH, count))
        rows = max(1, min(_MAX_ROWS, self.size.height // _LEAST_HEIGHT, -(-count // columns)))
        return columns, rows

    def _page(self) -> range:
        columns, rows = self._grid()
        first = self._index - self._index % (columns * rows)
        return range(first, min(len(self._cards), first + columns * rows))

    def _on_view(self) -> list[Preview]:
        return [self._cards[index] for index in self._page()]

    def _show_page(self) -> None:
        more = len(self._cards) - len(self._page())
        self.border_subtitle = f"{more} more ›" if more else ""
        self.refresh()

    def on_resize(self) -> None:
        self._show_page()

    def render(self) -> Content:
        (columns, rows), page = self._grid(), self._page()
        width, height = self.size.width // columns, self.size.height // rows
        lines: list[Content] = []
        for start in page[::columns]:
            row = [self._draw(i, width, height) for i in range(start, start + columns) if i in page]
            lines += [Content.assemble(*parts) for parts in zip(*row, strict=True)]
        return Content("\n").join(lines)

    def _draw(self, index: int, width: int, height: int) -> list[Content]:
        card, chosen = self._cards[index], self.has_focus and index == self._index
        heading = Content.styled(f" {card.heading} ", picked(self) if chosen else "bold")
        # No board is much taller than wide, and the words should stay close to it.
        board = _board(card, self.app.look, width, max(1, min(height - 2, width // 2)))
        caption = Content.styled(card.caption, "$muted")
        lines = [centre(heading, width), *board, centre(caption, width)]
        blank, spare = [fit("", width)], height - len(lines)
        return blank * (spare // 2) + lines + blank * (spare - spare // 2)

    def _select(self, index: int) -> None:
        if self._cards and index % len(self._cards) != self._index:
            self._index = index % len(self._cards)
            self._show_page()
            self.post_message(self.Moved())

    def action_turn(self, by: int) -> None:
        self._select(self._index + by)

    def action_choose(self) -> None:
        if self._cards:
            action = self._cards[self._index].action
            self.screen.call_later(self.app.run_action, action, self.screen)

    def _index_at(self, event: events.MouseEvent) -> int | None:
        if (place := event.get_content_offset(self)) is None:
            return None
        columns, rows = self._grid()
        column, row = place.x * columns // self.size.width, place.y * rows // self.size.height
        index = self._page().start + row * columns + column
        return index if index in self._page() else None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (index := self._index_at(event)) is not None:
            self._select(index)

    def on_click(self, event: events.Click) -> None:
        if (index := self._index_at(event)) is not None:
            self._select(index)
            self.action_choose()
        elif event.y == self.outer_size.height - 1:
            self._select(self._page().stop)
