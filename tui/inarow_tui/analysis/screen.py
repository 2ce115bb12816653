"""The analysis board's screen: a board, the scores, the explorer, the coach and the lines."""

from collections.abc import Iterator
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content

from inarow import Match
from inarow.coach.hints import hint, threats
from inarow_saves import Record, Seat
from inarow_saves.importing import is_empty
from inarow_tui import routes
from inarow_tui.analysis.controller import BoardController
from inarow_tui.analysis.editor import can_edit
from inarow_tui.analysis.sheet import Sheet
from inarow_tui.analysis.tables import ExplorerTable, MoveTable, ScoreTable, standing
from inarow_tui.boards import Board
from inarow_tui.boards.cells import CellBoard
from inarow_tui.study import keys as study_keys
from inarow_tui.study import wording as words
from inarow_tui.study.keys import UNDO
from inarow_tui.study.lines_page import LinesPage
from inarow_tui.study.page import key_offer
from inarow_tui.ui import keys
from inarow_tui.ui.keys import STEP_BACK, STEP_ON
from inarow_tui.ui.page import Page

_ABOUT = (
    'Move for both sides. Scores are for the side to move: "win in 5", or W5, is proven, and '
    '"~62%" is an estimated share of the points. Click a row to play its move, or reach the rows '
    "with Tab.\n\n"
    "The explorer counts the finished past games that came here, by any order of moves, and the "
    "share of the points in them. You: you played the move. Faced: it was played against you, "
    "and the share is yours. All: every game, imports too, for the side that played it.\n\n"
    "Step back and play another move for a side line. With a side line or a comment, the board "
    "is saved in Past games. It never counts as a game of yours.\n\n"
    "Paste at any time: moves, a board, a diagram, a link or a game."
)
SET_UP = Binding("t", "set_up", "set up", id="board.set_up", tooltip="set up a position")
NEW = Binding("n", "new", "new", id="board.new", tooltip="new board, or paste")
EXPLORER = Binding("x", "explorer", "explorer", id="board.explorer", tooltip="explorer, or scores")
SAVE = replace(keys.SAVE, action="add_to_past_games", tooltip="add it to Past games")


def open_board(page: Page, position: Match, record: Record | None) -> None:
    sheet = Sheet(record, position.notation, is_game=True) if record else Sheet.of(position)
    page.go(BoardScreen(sheet))


class BoardScreen(LinesPage[BoardController]):
    BINDINGS = [
        *study_keys.STEP,
        *study_keys.ENDS,
        SET_UP,
        NEW,
        EXPLORER,
        study_keys.PLAY_ON,
        replace(keys.COPY, action="copy", tooltip="copy, in any form"),
        *study_keys.EDIT,
        *study_keys.SWITCH,
        study_keys.SHOW_LINE,
        study_keys.BEST_LINE,
        study_keys.DEEPER,
        SAVE,
        keys.THREATS,
        replace(keys.SCORES, show=False),
        *study_keys.SCROLL,
        keys.HELP,
        keys.BACK,
    ]

    def __init__(
        self, sheet: Sheet | None = None, note: str = "", before: Sheet | None = None
    ) -> None:
        """With no sheet, it opens as it was left. `before` is the sheet that this one replaces."""
        store = self.app.store
        super().__init__(BoardController(sheet or Sheet.recall(store), store, self.app.engine))
        self.playable = self.show_threats = True
        self._before = before
        self._note = self.controller.node, note
        """A sentence for the status line, and the place at which it holds."""
        self._typing = ""
        self._score_table, self._explorer = ScoreTable(self.controller.line), ExplorerTable()
        self._beside = Vertical(self._score_table, self._explorer, self.coach, self.moves)

    def compose_body(self) -> ComposeResult:
        yield self.stage(self._beside)

    def heading(self) -> tuple[str, str]:
        controller = self.controller
        marks = ["deep"] * controller.deep + ["in Past games"] * (controller.record.id is not None)
        return "Analysis board", " · ".join([controller.match.game.title, *marks])

    def about(self) -> tuple[str, str]:
        return "Analysis board", _ABOUT

    def on_screen_resume(self) -> None:
        self._fit_explorer()

    def on_screen_suspend(self) -> None:
        self.controller.explore(False)

    def on_resize(self) -> None:
        self.call_after_refresh(self._fit_explorer)

    def _fit_explorer(self) -> None:
        """A tall screen has room for both tables."""
        if self.app.screen is self:
            self.controller.explore(self.has_class("-tall") or self._beside.has_class("-explorer"))
            self.show()

    def show(self) -> None:
        super().show()
        controller, line = self.controller, self.controller.line
        self._beside.set_class(self._may_assist and bool(self.remarks()), "-remarks")
        if not self._may_assist or line.outcome:
            why = "The game is over." if line.outcome else "Shut for now."
            self._score_table.show(line, [], [], why)
            self._explorer.show(line, [], "", why)
            return
        candidates = controller.candidates if self._scores else []
        waiting = "The engine gives no scores." if controller.thought else "Analysing…"
        empty = waiting if self._scores else "The scores are hidden."
        self._score_table.show(line, candidates, self.side_colours, empty)
        progress = f"counting, {int(100 * controller.counted)}%" if controller.counted < 1 else ""
        if controller.cannot_count:
            progress = "behind: cannot save"
        empty = "None so far." if progress else "No finished game went on from here."
        self._explorer.show(line, controller.explored, progress, empty)

    def status(self) -> Content:
        controller, (place, note) = self.controller, self._note
        if self._typing:
            return Content(self._typing)
        if controller.store_is_full and not controller.notice:
            return Content.styled("Not saved: Past games is full. Delete some games.", "$warning")
        if note and place is controller.node and not controller.playback:
            return Content.styled(note, "$muted")
        if controller.node.ply or controller.playback:
            return super().status()
        back, on = self.key(STEP_BACK), self.key(STEP_ON)
        onward = "steps on" if controller.node.children else "plays the best move"
        return Content.styled(f"Move for both sides. {back} steps back; {on} {onward}.", "$muted")

    def coach_words(self) -> list[Content]:
        """The scores have a table of their own, so here are only the words."""
        controller, said = self.controller, self.remarks()
        judged = controller.judgement
        if controller.playback:
            return [self.verdict_facts()[-1], *said]
        if judged and judged.advice:
            said.append(Content("\n").join(self.verdict_facts()))
        said.append(Content("\n").join(self._position_words()))
        if is_empty(controller.record):
            offers = {SET_UP: "sets up a position.", NEW: "changes the game."}
            lines = [key_offer(self, *offer) for offer in offers.items()]
            said.append(Content("\n").join(lines))
        return said

    def _position_words(self) -> Iterator[Content]:
        """How the side to move stands, what it should look for, and the threats."""
        line, thought = self.controller.line, self.controller.thought
        if line.outcome:
            yield Content.styled(f"{standing(line)}.", "bold")
        elif thought and self._scores:
            yield words.outlook(line, thought)
            yield Content(hint(line.game, line.state, thought).idea)
        if self.show_threats and (found := threats(line.game, line.state)):
            listed = words.threat_words(line.game, line.state, found).replace("\n", "; ")
            yield Content.assemble(("Threats  ", "$muted"), listed)

    def on_board_note(self, event: Board.Note) -> None:
        typing = event.text if isinstance(self.board, CellBoard) and self.board.typed else ""
        if typing != self._typing:
            self._typing = typing
            self.show()

    def on_move_table_chosen(self, event: MoveTable.Chosen) -> None:
        controller = self.controller
        if controller.playback:
            controller.go_to(controller.node)
        self.board.focus()
        controller.play(event.move)

    def on_move_table_pointed(self, event: MoveTable.Pointed) -> None:
        if event.move in self.board.game.moves(self.board.picture.state):
            self.board.cursor = event.move
            self.board.redraw()

    def on_paste(self, event: events.Paste) -> None:
        from inarow_tui.analysis.clipboard import paste

        event.stop()
        paste(self, event.text, self.controller.record.game, self._replace)

    def _replace(self, sheet: Sheet, note: str = "") -> None:
        before = self.controller.sheet
        if not is_empty(before.record):
            note = f"{note} {self.key(UNDO)} brings the last board back.".lstrip()
        self.go(BoardScreen(sheet, note, before), replace=True)

    @property
    def _can_go_back(self) -> bool:
        return self._before is not None and not self.controller.changed

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        controller = self.controller
        match action:
            case "delete" if not controller.is_game:
                return controller.node is not controller.tree.root
            case "undo":
                return True
            case "add_to_past_games":
                return not controller.is_game
        return super().check_action(action, parameters)

    def offers(self, action: str) -> bool:
        controller = self.controller
        match action:
            case "undo":
                return controller.can_undo or self._can_go_back
            case "set_up" | "new" | "copy":  # These give way to the keys of a side line.
                return self.has_class("-wide") or not controller.in_side_line
            case "explorer":
                return not self.has_class("-tall")
            case "add_to_past_games":
                return controller.record.id is None
        return super().offers(action)

    def action_undo(self) -> None:
        """Undo a deletion, or else the change of board, or else a move."""
        if self.controller.can_undo:
            super().action_undo()
        elif self._can_go_back:
            self.go(BoardScreen(self._before, before=self.controller.sheet), replace=True)
        else:
            self.controller.step(-1)

    def action_explorer(self) -> None:
        self._beside.toggle_class("-explorer")
        self.board.focus()
        self._fit_explorer()

    def action_set_up(self) -> None:
        from inarow_tui.analysis.editor import EditorScreen

        shown = self.controller.shown
        if can_edit(shown.game, shown.state):
            self.go(EditorScreen(shown, lambda match: self._replace(Sheet.of(match))))
        else:
            typed = f"{self.key(NEW)} takes a position as text"
            self.controller.say(f"This game's boards cannot be set up by stones; {typed}.")

    def action_new(self) -> None:
        from inarow_tui.analysis.new_screen import NewBoardScreen

        self.go(NewBoardScreen(self.controller.match.game, self._replace))

    def action_copy(self) -> None:
        from inarow_tui.analysis.clipboard import offer_copy

        offer_copy(self, self.controller.shown, self.controller.annotated_record)

    def action_add_to_past_games(self) -> None:
        controller = self.controller
        if is_empty(controller.record):
            controller.say("There is nothing to save yet.")
            return
        controller.add_to_past_games()
        if not controller.store_is_full:
            self._note = controller.node, "It is in Past games, and every change is saved there."
        controller.say("")

    def action_play_on(self) -> None:
        controller = self.controller
        if controller.is_game or controller.shown.outcome:
            super().action_play_on()
        else:  # The sheet's seats are named after the sides, not after players.
            unnamed = replace(controller.record, first=Seat(""), second=Seat(""))
            routes.open_play_on(self, unnamed, controller.shown)
