"""The match screen: a board, the two sides and the moves, all showing one `Flow`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.binding import Binding
from textual.content import Content

from inarow import InarowError, Player
from inarow.wording import plural
from inarow_saves import Record
from inarow_saves.series import Series
from inarow_tui import routes
from inarow_tui.boards import Board, Picture
from inarow_tui.match.board_page import LOOK_BINDINGS, BoardPage, looking_back_words, rule_words
from inarow_tui.match.card import effort_words
from inarow_tui.match.local import PAUSES, Flow
from inarow_tui.players.seats import is_person, result_words
from inarow_tui.ui.move_list import MoveList
from inarow_tui.ui.page import BACK, HELP, Page

if TYPE_CHECKING:
    from inarow_tui.app import InarowApp

REPLY_PAUSE = 0.45


def open_match(page: Page, record: Record) -> None:
    """Go from `page` to a stored game, or say there why it cannot be opened."""
    try:
        page.go(MatchScreen.of(page.app, record))
    except InarowError as error:
        page.say(f"This game cannot be opened: {error}.", "$warning")


class MatchScreen(BoardPage):
    BINDINGS = [
        Binding("space", "rematch", "again"),
        Binding("p", "pause", "pause"),
        Binding("full_stop", "step", "step"),
        Binding("minus", "speed(-1)", "slower"),
        Binding("plus,equals_sign", "speed(1)", "faster"),
        Binding("u", "undo", "undo"),
        Binding("U", "redo", "redo"),
        Binding("i", "hint", "hint"),
        Binding("e", "scores", "scores"),
        Binding("v", "review", "review"),
        Binding("r", "restart", "restart"),
        *LOOK_BINDINGS,
        HELP,
        BACK,
    ]

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow.match.game, Picture(flow.state), flow.ply)
        self.flow = flow
        self.board.choose = flow.play
        self._note = ""
        self._offered: tuple[bool, ...] = ()

    @classmethod
    def of(cls, app: InarowApp, record: Record, seed: int | None = None) -> MatchScreen:
        return cls(Flow(record, app.store, app.engine, seed))

    def on_mount(self) -> None:
        self.board.show(self._picture)
        self.flow.reply_pause = REPLY_PAUSE if self.app.look.animate else 0
        self.flow.on_change = self._show
        self.flow.begin()

    def on_unmount(self) -> None:
        self.flow.close()

    def heading(self) -> tuple[str, str]:
        flow, series = self.flow, Series.before(self.flow.record)
        game = flow.match.game
        details = rule_words(game)
        if series.rounds > 1:
            details.append(f"round {series.played + 1} of {series.rounds}")
        if draws := Series.after(flow.record).draws if series.rounds > 1 or series.played else 0:
            details.append(plural(draws, "draw"))
        return game.title, " · ".join(details)

    def _show(self) -> None:
        self._show_board()
        for side in Player:
            self._show_card(side)
        self._moves.show(self.flow.match, self.flow.ply)
        self._show_status()
        self.show_title()
        self.app.report_store()
        offered = self.flow.record.finished, self.flow.looking_back
        if offered != self._offered:
            self._offered = offered
            self.refresh_bindings()

    def _show_board(self) -> None:
        flow, advice = self.flow, self.flow.advice
        picture = Picture(
            flow.state,
            flow.match.moves[flow.ply - 1] if flow.ply else None,
            playable=flow.person_to_move and not flow.looking_back,
            hint=advice.move if advice and flow.hinting else None,
            scores=advice.scores if advice and flow.show_scores else {},
        )
        self.show_picture(picture, flow.ply, teach=not flow.agents_only)

    def _show_card(self, side: Player) -> None:
        flow, series = self.flow, Series.after(self.flow.record)
        seat, thought = flow.record.seats[side], flow.thoughts.get(side)
        active = not flow.record.finished and flow.match.turn == side
        winner = flow.record.result == ("1-0", "0-1")[side]
        doing = effort_words(thought) if thought else ""
        if winner:
            doing = "winner"
        elif active and is_person(seat):
            doing = "to move"
        elif active and flow.thinking:
            doing = doing or "thinking"
        self._cards[side].describe(
            self.board.token(side),
            seat.name,
            series.wins[side] if series.rounds > 1 or series.played else None,
            doing or f"plays {flow.match.game.sides[side]}",
            active,
            winner,
        )

    def _show_status(self) -> None:
        flow = self.flow
        lead, style, detail = self._situation()
        tone = "$muted"
        if flow.notice:
            detail, tone = flow.notice, "bold $warning"
        elif flow.hinting and flow.advice:
            move = flow.match.game.format_move(flow.advice.move)
            detail, tone = f"Hint: {move} ({flow.advice.score})", "$success"
        elif flow.hinting and flow.match.game.moves(flow.state):
            detail = "Looking for a hint…"
        elif flow.advising:
            detail = "Working out the scores…"
        self.say(Content.assemble((lead, style), "  ", (detail, tone)))

    def _situation(self) -> tuple[str, str, str]:
        """The lead of the status line, its style, and what follows it."""
        flow, record = self.flow, self.flow.record
        if flow.looking_back:
            return looking_back_words(flow.ply, len(record.moves))
        if record.finished:
            return f" {result_words(record)} ", "bold reverse $success", self._what_next()
        name = record.seats[flow.match.turn].name
        if flow.agents_only:
            speed = f"Speed {flow.speed + 1} of {len(PAUSES)}"
            return "Paused" if flow.paused else f"{name} is thinking", "bold", speed
        if flow.person_to_move:
            return f"{name} to move", "bold", self._note
        return f"{name} is thinking" if flow.thinking else "Stopped", "bold", ""

    def _what_next(self) -> str:
        series, seats = Series.after(self.flow.record), self.flow.record.seats
        if self.flow.record.termination:
            return self.flow.record.termination
        if series.played < series.rounds:
            return f"Space starts round {series.played + 1}."
        if series.rounds == 1:
            return "Space starts a rematch; v shows where the game turned."
        low, high = sorted(series.wins)
        if low == high:
            return f"The match is level, {high}-{low}."
        return f"{seats[series.wins.index(high)].name} takes the match, {high}-{low}."

    def on_board_note(self, event: Board.Note) -> None:
        self._note = event.text
        if event.text:
            self.flow.notice = ""
        self._show_status()

    def on_move_list_picked(self, event: MoveList.Picked) -> None:
        self.flow.view(event.ply)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        flow = self.flow
        if action == "rematch":
            return flow.record.finished
        if action in ("pause", "step", "speed"):
            return flow.agents_only and not flow.record.finished
        if action == "hint":
            return flow.looking_back or not (flow.agents_only or flow.record.finished)
        return True

    def action_look(self, by: int) -> None:
        self.flow.view(self.flow.ply + by)

    def action_rematch(self) -> None:
        self.flow.rematch()

    def action_pause(self) -> None:
        self.flow.toggle_pause()

    def action_step(self) -> None:
        self.flow.step()

    def action_speed(self, by: int) -> None:
        self.flow.change_speed(by)

    def action_undo(self) -> None:
        self.flow.undo()

    def action_redo(self) -> None:
        self.flow.redo()

    def action_hint(self) -> None:
        self.flow.hint()

    def action_scores(self) -> None:
        self.flow.toggle_scores()

    def action_restart(self) -> None:
        self.flow.restart()

    def action_review(self) -> None:
        if self.flow.record.moves:
            routes.open_review(self, self.flow.record)
        else:
            self.say("There is no move to review yet.", "$warning")

    def action_help(self) -> None:
        from inarow_tui.ui.help import HelpScreen

        self.go(HelpScreen(self.flow.match.game))
