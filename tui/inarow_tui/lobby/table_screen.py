"""A refereed game, for its players and for those who watch. It shows what the server last said."""

import math
import time
from dataclasses import replace

from textual.binding import Binding
from textual.content import Content
from textual.timer import Timer

from inarow import Player
from inarow.game import Move
from inarow_saves import Record, Seat
from inarow_tui import routes
from inarow_tui.boards import Board, Picture
from inarow_tui.engine.wire import Message
from inarow_tui.lobby.client import LobbyClient
from inarow_tui.match.board_page import LOOK_BINDINGS, BoardPage, looking_back_words, rule_words
from inarow_tui.players.seats import result_words
from inarow_tui.ui.move_list import MoveList
from inarow_tui.ui.page import BACK, HELP

_KEYS = (("[  ]", "look back and forth"), ("v", "review, at the end"))
_PLAYERS_KEYS = (
    ("d", "offer or accept a draw"),
    ("n", "decline it"),
    ("r", "resign; y confirms"),
    ("c", "claim the win, if your opponent stays away"),
    ("Space", "rematch, at the end"),
)
_ASKING = "bold reverse $warning"
_NAME_CELLS = 16  # The status line then has room for two names and its words.


def _record_of(view: Message) -> Record:
    first, second = map(Seat, view["names"])
    moves = tuple(view["moves"])
    return Record(view["game"], first, second, moves, view["result"], view["date"], view["tags"])


def _short(name: str) -> str:
    return Content(name).truncate(_NAME_CELLS, ellipsis=True).plain


class TableScreen(BoardPage):
    BINDINGS = [
        Binding("space", "rematch", "rematch"),
        Binding("v", "review", "review"),
        Binding("c", "claim", "claim the win"),
        Binding("d", "offer", "offer a draw"),
        Binding("d", "accept", "accept the draw"),
        Binding("n", "decline", "decline"),
        Binding("r", "resign", "resign"),
        Binding("y", "confirm", "yes, resign"),
        Binding("n,escape", "play_on", "no, play on"),
        Binding("u,U,i,e,v", "unaided", show=False),
        *LOOK_BINDINGS,
        HELP,
        BACK,
    ]

    def __init__(self, lobby: LobbyClient, view: Message) -> None:
        self._lobby, self._view = lobby, view
        self._record = _record_of(view)
        self._match = self._record.match()
        super().__init__(self._match.game, Picture(self._match.state), len(view["moves"]))
        self.board.choose = self._play
        self._side = None if view["side"] is None else Player(view["side"])
        self._viewed: int | None = None
        self._resigning = False
        self._note = self._notice = ""
        self._tick: Timer | None = None
        self._offered: dict[str, bool] = {}

    def on_mount(self) -> None:
        self.board.show(self._picture)
        self._lobby.listeners.append(self._hear)
        self._hear({"table": self._lobby.table})

    def on_unmount(self) -> None:
        self._lobby.listeners.remove(self._hear)

    def heading(self) -> tuple[str, str]:
        details = rule_words(self._match.game)
        if self._view["private"]:
            details.append("private")
        if self._view["watchers"]:
            details.append(f"{self._view['watchers']} watching")
        return self._match.game.title, " · ".join(details)

    @property
    def _playing(self) -> bool:
        return self._side is not None and not self._record.finished

    @property
    def _their_offer(self) -> bool:
        return self._side is not None and self._view["offer"] == self._side.other

    @property
    def _claim_in(self) -> float | None:
        due = self._lobby.claim_at
        return None if due is None or not self._playing else max(0.0, due - time.monotonic())

    def _hear(self, message: Message) -> None:
        if (view := message.get("table")) and view["id"] == self._view["id"]:
            declined = self._declines_draw(view)
            self._view, self._record = view, _record_of(view)
            for move in self._record.moves[len(self._match.moves) :]:
                self._match.play(move)
            self._resigning &= self._playing
            self._show("Your offer of a draw was declined." if declined else "")
        elif notice := message.get("refused") or message.get("notice"):
            self._show(notice)

    def _declines_draw(self, view: Message) -> bool:
        offered = self._playing and self._view["offer"] == self._side
        return offered and view["offer"] is None and view["result"] == self._view["result"]

    def _called(self, side: Player) -> str:
        return _short(self._record.seats[side].name)

    def _ask(self, do: str, **details: object) -> None:
        self._lobby.ask(do, table=self._view["id"], **details)

    def _play(self, move: Move) -> None:
        if self._resigning:
            self.action_play_on()
        elif self._viewed is not None:
            self._viewed = None
            self._show("Back at the game. Nothing was played.")
        else:
            self._ask("move", ply=len(self._record.moves), move=self._match.game.format_move(move))

    def _show(self, notice: str = "") -> None:
        match, self._notice = self._match, notice
        ply = len(match.moves) if self._viewed is None else self._viewed
        playable = self._playing and match.turn == self._side and self._viewed is None
        last = match.moves[ply - 1] if ply else None
        self.show_picture(Picture(match.states[ply], last, playable), ply, self._playing)
        for side in Player:
            self._show_card(side)
        self._moves.show(match, ply)
        self._show_status()
        self.show_title()
        if (offered := self._actions()) != self._offered:
            self._offered = offered
            self.refresh_bindings()
        if self._tick:
            self._tick.stop()
        if left := self._claim_in:  # Only a countdown repaints by itself.
            self._tick = self.set_timer(left % 1 + 0.02, self._show)

    def _show_card(self, side: Player) -> None:
        record = self._record
        active = not record.finished and self._match.turn == side
        winner = record.result == ("1-0", "0-1")[side]
        doing = "winner" if winner else "to move" if active else ""
        doing = doing or f"plays {self._match.game.sides[side]}"
        if side == self._side:
            doing = f"you · {doing}"
        elif not self._view["present"][side]:
            doing = f"away · {doing}"
        name = record.seats[side].name
        self._cards[side].describe(self.board.token(side), name, None, doing, active, winner)

    def _show_status(self) -> None:
        lead, style, detail = self._situation()
        after = (self._notice, "bold $warning") if self._notice else (detail, "$muted")
        self.say(Content.assemble((lead, style), "  ", after))

    def _situation(self) -> tuple[str, str, str]:
        """The lead of the status line, its style, and what follows it."""
        record, offer = self._record, self._view["offer"]
        if self._resigning:
            return " Resign this game? ", _ASKING, "y resigns; n plays on."
        if self._viewed is not None:
            return looking_back_words(self._viewed, len(record.moves))
        if record.finished:
            first, second = (Seat(self._called(side)) for side in Player)
            result = result_words(replace(record, first=first, second=second))
            return f" {result} ", "bold reverse $success", self._what_next()
        mover = f"{self._called(self._match.turn)} to move"
        if self._side is None:
            return mover, "bold", "You are watching."
        other = self._called(self._side.other)
        if left := self._claim_in:
            return f"{other} is away", "bold $warning", f"Claim the win in {math.ceil(left)} s."
        if left is not None:
            return f" {other} has gone ", _ASKING, "c claims the win."
        if self._their_offer:
            return f" {other} offers a draw ", _ASKING, "d accepts; n declines."
        offered = "" if offer is None else "You have offered a draw."
        if self._match.turn == self._side:
            return "Your move", "bold $accent", offered or self._note
        return mover, "bold", offered

    def _what_next(self) -> str:
        why = self._record.termination
        if self._side is not None:
            other = self._called(self._side.other)
            if self._their_offer:
                return f"{other} wants a rematch: Space accepts."
            if self._view["offer"] is not None:
                return f"Waiting for {other} to accept the rematch."
            if self._view["present"][self._side.other]:
                return why or "Space offers a rematch; v reviews the game."
            why = why or f"{other} has left. v shows where the game turned."
        return why or "v shows where the game turned."

    def _actions(self) -> dict[str, bool]:
        playing, finished = self._playing and not self._resigning, self._record.finished
        return {
            "rematch": finished and self._side is not None and all(self._view["present"]),
            "review": finished,
            "claim": playing and self._claim_in == 0,
            "offer": playing and self._view["offer"] is None,
            "accept": playing and self._their_offer,
            "decline": playing and self._their_offer,
            "resign": playing,
            "confirm": self._resigning,
            "play_on": self._resigning,
            "unaided": not finished,
            "back": not self._resigning,
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._actions().get(action, True)

    def on_board_note(self, event: Board.Note) -> None:
        self._note = event.text
        if event.text:
            self._notice = ""
        self._show_status()

    def on_move_list_picked(self, event: MoveList.Picked) -> None:
        self._look_at(event.ply)

    def _look_at(self, ply: int) -> None:
        self._viewed = None if max(0, ply) >= len(self._record.moves) else max(0, ply)
        self._show()

    def action_look(self, by: int) -> None:
        self._look_at((len(self._record.moves) if self._viewed is None else self._viewed) + by)

    def action_rematch(self) -> None:
        self._ask("rematch")

    def action_claim(self) -> None:
        self._ask("claim")

    def action_offer(self) -> None:
        self._ask("draw")

    action_accept = action_offer

    def action_decline(self) -> None:
        self._ask("decline")

    def action_resign(self) -> None:
        self._resigning = True
        self._show()

    def action_confirm(self) -> None:
        self._ask("resign")

    def action_play_on(self) -> None:
        self._resigning = False
        self._show()

    def action_unaided(self) -> None:
        self._show("No hints, scores, review or undo while two people play.")

    def action_review(self) -> None:
        if self._record.moves:
            routes.open_review(self, self.app.store.find(self._record) or self._record)
        else:
            self._show("There is no move to review.")

    def action_help(self) -> None:
        from inarow_tui.ui.help import TextHelpScreen

        game = self._match.game
        playing = () if self._side is None else (*self.board.KEYS, *_PLAYERS_KEYS)
        self.go(TextHelpScreen(game.title, game.rules, (*playing, *_KEYS)))

    def action_back(self) -> None:
        if self.app.screen is self:
            self._lobby.ask("stand")
        super().action_back()
