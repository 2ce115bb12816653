"""The match screen: a board, the two sides and the moves, all showing one `MatchController`."""

from dataclasses import replace

from textual.actions import parse
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from inarow_tui import routes
from inarow_tui.boards import Board, board_for, cell_of
from inarow_tui.match.controller import Actions, MatchController, Question
from inarow_tui.match.keys import MATCH_KEYS
from inarow_tui.match.panel import SidePanel
from inarow_tui.match.wording import ASKING, Wording
from inarow_tui.ui.keys import FIRST, LOOK, STEP_BACK
from inarow_tui.ui.move_list import MoveList
from inarow_tui.ui.page import Page

_PANEL_ROWS = 6
"""Under the board of a narrow screen: the two sides, and a few lines of advice or chat."""


def _asked_for(action: str) -> str | None:
    """The name in a binding's `do(...)`."""
    _, name, parameters = parse(action)
    return str(parameters[0]) if name == "do" else None


class MatchScreen(Page):
    """A kind of match with an action of its own needs a subclass only to bind a key to it."""

    BODY_CLASSES = "table"
    HAS_CONTROLS = False
    FITS_NARROW = True
    BINDINGS = [*MATCH_KEYS]

    def __init__(self, controller: MatchController, wording: Wording[MatchController]) -> None:
        super().__init__()
        self.controller, self._wording = controller, wording
        self._known_actions: Actions | None = None
        self._follow_settings()
        self.board = board_for(controller.match.game, self.app.look)
        self.board.choose = controller.play
        self._fit_board()
        self._panel = SidePanel(wording, self.board, self.offers)
        self._ply = controller.ply
        self._pointed: int | None = None
        """The ply of the move that the mouse is over in the list."""
        self._asking = False
        """Whether a question is open. The board shows behind it, so the clocks run."""

    def _follow_settings(self) -> None:
        self._wording.keymap, self._wording.figures = self.app.keymap, self.app.settings.figures
        self._wording.names_keys = not self.is_compact

    def _fit_board(self) -> None:
        self.board.fit_above(_PANEL_ROWS + self.controller.record.finished)

    def compose_body(self) -> ComposeResult:
        yield self.board
        yield self._panel

    def on_mount(self) -> None:
        self.board.show(self.controller.picture())
        self.controller.on_change = self._show
        self.controller.begin()

    def on_unmount(self) -> None:
        self.controller.close()

    def on_screen_suspend(self) -> None:
        self.controller.set_visible(self._asking)

    def on_screen_resume(self) -> None:
        self._asking = False
        self._follow_settings()
        self.controller.set_visible(self.has_room)
        self._show()

    def on_resize(self) -> None:
        self.controller.set_visible((self.is_active or self._asking) and self.has_room)
        self._fit_board()
        if self._wording.names_keys == self.is_compact:  # It has become compact, or ceased to be.
            self._follow_settings()
            self._show_status()

    def heading(self) -> tuple[str, str]:
        return self.controller.match.game.title, " · ".join(self._wording.details())

    def _show(self) -> None:
        controller = self.controller
        picture = replace(controller.picture(), pointed=self._cell())
        if controller.record.finished:  # The lesson on the end card names cells.
            picture = replace(picture, coordinates=True)
        if picture != self.board.picture:
            crowded = self.app.visit and self.app.visit.lobby.crowded()
            self.board.show(picture, animate=controller.ply == self._ply + 1 and not crowded)
        self._ply = controller.ply
        self._fit_board()
        self._panel.show()
        self._show_status()
        self.show_title()
        self.app.report_store()

    def _cell(self) -> str | None:
        """The cell of the move that the mouse is over in the list."""
        match, ply = self.controller.match, self._pointed
        if ply is None or ply > len(match.moves):
            return None
        return cell_of(match.game, match.states[ply - 1], match.moves[ply - 1])

    def _show_status(self) -> None:
        lead, style, detail, detail_style = self._wording.status()
        detail = detail or self.board.note * (style != ASKING)
        self.say(Content.assemble((lead, style), "  ", (detail, detail_style)))

    def on_board_note(self, event: Board.Note) -> None:
        if event.text:
            self.controller.notice = ""
        self._show_status()

    def on_move_list_picked(self, event: MoveList.Picked) -> None:
        self.controller.view(event.node.ply)

    def on_move_list_pointed(self, event: MoveList.Pointed) -> None:
        self._pointed = event.node.ply if event.node else None
        self._show()

    def update_key_bar(self) -> None:
        """The bar asks about each key at each frame, so the actions are worked out once for all."""
        self._known_actions = self._actions()
        try:
            super().update_key_bar()
        finally:
            self._known_actions = None

    def _actions(self) -> Actions:
        if self._known_actions is not None:
            return self._known_actions
        actions = self.controller.actions()
        if self.controller.can_review and not self.controller.resigning:
            actions["review"] = self._review
        return actions

    def _meaning(self, action: str) -> str:
        """Where there is no restart, the way to give a game up is to resign it."""
        if action == "restart" and action not in self.controller.possible_actions():
            return "resign"
        return action

    def offers(self, action: str) -> bool:
        name = _asked_for(action)
        return name is None or name in self._actions()

    def menu_bindings(self) -> list[Binding]:
        """A question's two answers need the whole bar."""
        is_asking = self.controller.resigning or "think_again" in self._actions()
        return [] if is_asking else super().menu_bindings()

    def in_menu(self, binding: Binding) -> bool:
        controller = self.controller
        if binding in LOOK:
            goes_back = binding.id in (STEP_BACK.id, FIRST.id)
            return controller.ply > 0 if goes_back else controller.looking_back
        return super().in_menu(binding)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action != "do":
            return True
        name = self._meaning(str(parameters[0]))
        controller = self.controller
        return name in self._actions() or bool(
            controller.question_before(name) or controller.refusal(name)
        )

    def help_bindings(self) -> list[Binding]:
        possible = {None, *self.controller.possible_actions()}
        keys = [key for key in super().help_bindings() if _asked_for(key.action) in possible]
        # Of two uses of one key, a click in the help should reach the one that works now.
        working = {key.id: key for key in keys if self.offers(key.action)}
        return [working.get(key.id, key) for key in keys]

    def action_do(self, action: str) -> None:
        name = self._meaning(action)
        if act := self._actions().get(name):
            act()
        elif question := self.controller.question_before(name):
            self._ask(question, name)
        else:
            self.controller.say(self.controller.refusal(name))

    def _ask(self, question: Question, action: str) -> None:
        from inarow_tui.ui.confirm import ConfirmScreen

        def agreed() -> None:
            if question.agree():
                self.action_do(action)

        self._asking = True
        self.go(ConfirmScreen(question.text, agreed, question.detail, question.yes, question.no))

    def action_look(self, by: int) -> None:
        self.controller.view(self.controller.ply + by)

    def action_help(self) -> None:
        routes.rules.open(self, self.controller.match.game)

    def action_back(self) -> None:
        if self.controller.resigning:
            self.action_do("cancel")
        elif "think_again" in self._actions():
            self.action_do("think_again")
        elif self.app.screen is self:
            self.controller.leave()
            super().action_back()

    def _review(self) -> None:
        if self.controller.record.moves:
            routes.open_review(self, self.controller.record_to_review())
        else:
            self.controller.say("There is no move to review.")
