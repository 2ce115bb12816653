"""The lobby's lists, and the lines in them."""

from typing import NamedTuple

from textual.content import Content

from inarow import load_game
from inarow_tui.lobby.messages import ChallengeListing, Overview, OwnChallenge, OwnGame, Summary
from inarow_tui.lobby.pace import span_words
from inarow_tui.match.wording import rule_words
from inarow_tui.ui.rows import FormRows
from inarow_tui.ui.text import fit, spread

_NAME_CELLS = 12


class Item(NamedTuple):
    left: Content
    right: str = ""
    action: str = ""
    about: str = ""
    """What choosing it does. It follows the key's name in the status line."""
    urgent: bool = False


class TitledList(FormRows):
    def __init__(self, id: str) -> None:
        super().__init__(self._row)
        self.id = id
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
        return spread(item.left, Content.styled(item.right and f" {item.right}", style), width)


def _line(name: str, game: str) -> Content:
    rules = load_game(game)
    return fit(name, _NAME_CELLS, "bold") + f" {rules.title}{'*' if rule_words(rules) else ''}"


def _challenge_item(challenge: ChallengeListing) -> Item:
    game, side, pace = load_game(challenge.game), challenge.side, challenge.pace
    yours = "sides by lot" if side is None else f"you play {game.sides[side.other]}"
    about = "; ".join([f"accepts: {pace}", yours, *rule_words(game)]) + "."
    if challenge.to:
        right = f"asks you, {pace.speed}"
    else:
        right = f"{pace.speed} {f'rated {challenge.rating}' if pace.rated else 'casual'}"
    left, action = _line(challenge.name, challenge.game), f"accept({challenge.id!r})"
    return Item(left, right, action, about, urgent=bool(challenge.to))


def _offer_item(offer: OwnChallenge) -> Item:
    who = f"Code {offer.code}" if offer.code else f"To {offer.to}" if offer.to else "Your offer"
    about = f"withdraws your offer: {offer.pace}."
    return Item(
        _line(who, offer.game), f"{offer.pace.speed} waiting", f"withdraw({offer.id!r})", about
    )


def _game_item(game: OwnGame) -> Item:
    left = _line(f"v {game.names[game.side.other]}", game.game)
    time = f", {span_words(game.hours_left * 3600)}" if game.pace.days else ""
    right = "your move" if game.your_move else "their move"
    about = f"goes to your game: {game.pace}; {right}{time}."
    return Item(left, right, f"watch({game.id!r})", about, game.your_move or not game.pace.days)


def game_items(summary: Summary) -> list[Item]:
    """What waits for the visitor comes first, and what they wait for last."""
    games = [_game_item(game) for game in summary.games]
    return [
        *map(_challenge_item, summary.invitations),
        *(item for item in games if item.urgent),
        *map(_challenge_item, summary.waiting),
        *map(_offer_item, summary.offers),
        *(item for item in games if not item.urgent),
    ]


def people_items(overview: Overview, muted: tuple[str, ...]) -> list[Item]:
    """The free come first. The muted stay listed when they have left, so that it can be undone."""
    doing = dict(overview.people) | dict.fromkeys(muted, "muted")
    others = [
        Item(Content(name), activity, f"person({name!r})", "challenges or mutes them.")
        for name, activity in sorted(
            doing.items(), key=lambda person: person[1] not in ("", "lobby")
        )
        if name != overview.you
    ]
    return [Item(Content.styled(overview.you, "bold"), "you"), *others]
