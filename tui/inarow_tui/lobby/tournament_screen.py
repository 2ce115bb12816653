"""One tournament: its standings and cross table, the round's boards, and the countdown."""

import math
import time
from dataclasses import replace
from datetime import datetime
from functools import partial

from msgspec import UNSET
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from inarow.wording import plural
from inarow_tui.lobby import keys, messages
from inarow_tui.lobby.link_screen import LinkScreen
from inarow_tui.lobby.lists import Item, TitledList, game_title
from inarow_tui.lobby.messages import (
    SYSTEM_NAMES,
    BoardListing,
    ServerMessage,
    Standing,
    TournamentView,
)
from inarow_tui.lobby.page import LobbyPage
from inarow_tui.ui.confirm import ConfirmScreen
from inarow_tui.ui.form import FORM_BINDINGS
from inarow_tui.ui.keys import BACK, COPY, HELP
from inarow_tui.ui.page import copy
from inarow_tui.ui.rows import Rows
from inarow_tui.ui.text import Line, fit

_ABOUT = """\
Each round seats you by itself, whatever screen you are on. Between your games, choose a board to \
watch it, or a name for their profile.

In the cross table, +3 is a win against the player on line 3, =3 a draw and -3 a loss. v3 is under \
way, and * marks a game that was not played.

Equal points are parted by Buchholz (Bh), the sum of your opponents' points; then by \
Sonneborn-Berger (SB), which counts only those you beat and half of those you drew; then by wins.

You can sit out, and come back for a later round. If you miss a game, you are left out until you \
join again."""
_COUNTED_SECONDS = 90
_CELL, _FIGURES, _LEAST_NAME, _LONGEST_NAME = 5, 20, 10, 24
_TONES = {"+": "$success", "-": "$error", "v": "$accent"}


def _board_item(board: BoardListing, you: str) -> Item:
    first, second = (Content(name).truncate(8, ellipsis=True).plain for name in board.names)
    left = Content(f"{first} v {second}" if second else first)
    action = f"watch({board.table!r})" if board.table and not board.result else ""
    if you not in board.names:
        return Item(left, board.result or "watch", action)
    return Item(left.stylize("bold"), board.result or "play", action, urgent=not board.result)


class TournamentScreen(LobbyPage):
    FITS_NARROW = True
    AUTO_FOCUS = "#boards"
    BINDINGS = [
        *FORM_BINDINGS,
        *(keys.SIGN_UP, keys.SIGN_OFF, keys.START, keys.STOP, keys.LINK),
        *(replace(COPY, tooltip="copy the table"), HELP, BACK),
    ]

    def __init__(self, id: str) -> None:
        super().__init__()
        self._code = id
        self._view: TournamentView | None = None
        self._terms, self._header = Line(id="terms"), Line(classes="muted")
        self._standings = Rows(self._row, does="open their profile")
        self._boards = TitledList("boards")
        self._counting = False

    def heading(self) -> tuple[str, str]:
        return self._view.listing.name if self._view else "Tournament", f"code {self._code}"

    def about(self) -> tuple[str, str]:
        return "Tournaments", _ABOUT

    def compose_body(self) -> ComposeResult:
        table = Vertical(self._header, self._standings, id="standings", classes="box")
        table.border_title = "Standings"
        yield Vertical(self._terms, Horizontal(table, self._boards), classes="stage")

    def on_screen_resume(self) -> None:
        self.lobby.ask(messages.View(self._code))

    def hear(self, message: ServerMessage) -> None:
        if message.tournament is not UNSET and message.tournament is None and self._view:
            self.say("This tournament has been called off.", "$warning")
        elif (view := message.tournament) and view.listing.id == self._code:
            self._view = view
            self._show(view)

    def _show(self, view: TournamentView) -> None:
        listing, you = view.listing, self.lobby.summary.name
        length = f" of {plural(listing.rounds, 'round')}" if listing.rounds else ""
        terms = f"{SYSTEM_NAMES[listing.system]}{length}", game_title(listing.game), listing.pace
        self._terms.show(" · ".join(map(str, (*terms, plural(listing.players, "player")))))
        self._header.show(self._headings)
        self._standings.fill(len(view.standings))
        key = f"+3 beat no. 3 · {'Bh, ' * self._is_swiss}SB break ties"
        has_results = any(row.wins for row in view.standings)
        self.query_one("#standings").border_subtitle = Content(key) if has_results else None
        boards = sorted(view.boards, key=lambda board: you not in board.names)
        title = f"Round {listing.round}" if listing.round else "Boards"
        self._boards.show(title, [_board_item(board, you) for board in boards], "Not paired yet.")
        self._show_status()
        self.show_title()

    def _columns(self) -> tuple[int, range]:
        """The width of a name, and the latest rounds that fit beside it."""
        played = self._view.listing.round if self._view else 0
        room = self._header.size.width - 1 - _FIGURES  # The scrollbar takes one cell.
        rounds = max(0, min(played, (room - _LEAST_NAME) // _CELL))
        return min(_LONGEST_NAME, room - _CELL * rounds), range(played - rounds, played)

    def _headings(self, width: int) -> Content:
        name, rounds = self._columns()
        figures = ["Pts", "Bh" * self._is_swiss, "SB", *(f"R{n + 1}" for n in rounds)]
        return fit("", 4) + fit("Name", name) + "".join(f"{word:>{_CELL}}" for word in figures)

    @property
    def _is_swiss(self) -> bool:
        return bool(self._view and self._view.listing.system == "swiss")

    def _standing(self, index: int) -> Standing:
        assert self._view is not None
        return self._view.standings[index]

    def _row(self, index: int, width: int) -> Content:
        row, (name, rounds) = self._standing(index), self._columns()
        style = "bold $accent" if row.name == self.lobby.summary.name else ""
        breaks = f"{row.buchholz:g}" * self._is_swiss, f"{row.sonneborn_berger:.3g}"
        cells = (row.rounds[number] for number in rounds)
        return Content.assemble(
            (f"{index + 1:>3} ", "$muted"),
            fit(row.name if row.active else f"({row.name})", name, style),
            (f"{row.points:>{_CELL}g}", "bold"),
            *((f"{figure:>{_CELL}}", "$muted") for figure in breaks),
            *((f"{cell:>{_CELL}}", _TONES.get(cell[:1], "")) for cell in cells),
        )

    def _show_status(self) -> None:
        if (view := self._view) is None:
            return
        left = (view.listing.next_at or 0) - time.time()
        if left > 0 and not self._counting:
            self._counting = True
            wait = left - _COUNTED_SECONDS if left > _COUNTED_SECONDS else left % 1
            self.set_timer(wait + 0.02, self._count)
        how = f"{self.key(keys.SIGN_UP)} joins." if self.check_action("sign_up", ()) else ""
        how = "" if self.is_compact else how
        how = "You are in." if view.entered and not view.listing.finished else how
        self.say(Content.assemble((_state(view, left), "bold $accent"), (f"  {how}", "$muted")))

    def _count(self) -> None:
        self._counting = False
        self._show_status()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if (view := self._view) is None:
            return action not in ("sign_up", "sign_off", "start", "stop", "link", "copy")
        listing, summary = view.listing, self.lobby.summary
        has_rounds = not (listing.finished or 0 < listing.round == listing.rounds)
        has_place = any(row.name == summary.name for row in view.standings)
        is_open = has_place or self._is_swiss or not listing.round
        possible = {
            "sign_up": has_rounds and is_open and not view.entered,
            "sign_off": has_rounds and view.entered,
            "link": has_rounds,
            "start": summary.organiser and not listing.round,
            "stop": summary.organiser and has_rounds,
        }
        return possible.get(action, True)

    async def on_rows_chosen(self, event: Rows.Chosen) -> None:
        if self.focused is self._standings:
            event.prevent_default()
            self.action_person(self._standing(event.index).name)

    def action_link(self) -> None:
        self.go(
            LinkScreen(self.heading()[0], "Whoever opens this enters the tournament.", self._code)
        )

    def action_sign_up(self) -> None:
        self.lobby.ask(messages.SignUp(self._code))

    def action_sign_off(self) -> None:
        sign_off = partial(self.lobby.ask, messages.SignOff(self._code))
        detail = "You will not be paired until you join again."
        self.go(ConfirmScreen("Sit out the next rounds?", sign_off, detail, "Sit out", "Stay in"))

    def action_start(self) -> None:
        self.lobby.ask(messages.Start(self._code))

    def action_stop(self) -> None:
        has_begun = self._view and self._view.listing.round
        question = "Make this round the last?" if has_begun else "Call this tournament off?"
        self.go(ConfirmScreen(question, partial(self.lobby.ask, messages.Stop(self._code))))

    def action_copy(self) -> None:
        if self._view:
            copy(self, "\n".join(map("\t".join, self._view.table())), "the table")

    def action_back(self) -> None:
        self.lobby.ask(messages.View(""))
        super().action_back()


def _state(view: TournamentView, left: float) -> str:
    """`left` is the seconds until the next round."""
    listing, following = view.listing, f"Round {view.listing.round + 1}"
    if listing.finished:
        winners = [row.name for row in view.standings if row.place == 1]
        return f"{winners[0]} wins." if len(winners) == 1 else "First place is shared."
    if listing.next_at is None and listing.round:
        games = sum(not board.result for board in view.boards)
        return f"Round {listing.round} has {plural(games, 'game')} under way."
    if listing.next_at is None:
        return "It begins when an organiser starts it."
    if left > _COUNTED_SECONDS:
        return f"{following} begins on {datetime.fromtimestamp(listing.next_at):%d %b at %H:%M}."
    if left > 0:
        return f"{following} begins in {math.ceil(left)} s."
    return f"{following} begins once two players are here."
