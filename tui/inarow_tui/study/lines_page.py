"""The base of a screen that walks a tree of lines, and its dialog for a comment on a move."""

from collections.abc import Callable
from dataclasses import replace
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content

from inarow import Match
from inarow.coach.hints import threats
from inarow.coach.verdict import best_of, line_of
from inarow.game import Move, has_boards, side_name
from inarow_saves.tree import Node
from inarow_tui import routes
from inarow_tui.boards import Picture, cell_of
from inarow_tui.study import keys
from inarow_tui.study import wording as words
from inarow_tui.study.lines import LinesController
from inarow_tui.study.page import StudyPage, clickable, key_offer
from inarow_tui.ui.dialog import Dialog
from inarow_tui.ui.form import Action, Field
from inarow_tui.ui.keys import BACK, STEP_BACK, STEP_ON, SUBMIT
from inarow_tui.ui.move_list import Mark, MoveList
from inarow_tui.ui.page import copy
from inarow_tui.ui.text import Line

_MAX_COMMENT_LENGTH = 1000
_SAVE = replace(SUBMIT, action="save", description="save", tooltip="save the comment")


class CommentScreen(Dialog):
    """It closes itself, and then hands the text to `then` if it is to be saved."""

    FITS_NARROW = True
    BINDINGS = [_SAVE, BACK]

    def __init__(self, title: str, comment: str, then: Callable[[str], None]) -> None:
        super().__init__()
        self._topic, self._comment, self._then = title, comment, then
        limit = max(_MAX_COMMENT_LENGTH, len(comment))  # One from a file may be longer.
        self._field = Field("", comment, "Left empty, it is removed.", limit)

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Line(self._topic, classes="strong")
            yield self._field
            with Horizontal(classes="buttons"):
                yield Action("Save", "save", primary=True)
                yield Action("Cancel", "back")

    def keep_work(self) -> None:
        if (text := self._field.input.value).strip() and text != self._comment:
            self._then(text)

    def on_input_submitted(self) -> None:
        self.action_save()

    def action_save(self) -> None:
        self.close_then(lambda: self._then(self._field.input.value))


C = TypeVar("C", bound=LinesController)


class LinesPage(StudyPage, Generic[C]):
    """A subclass lays out `board`, `coach` and `moves`, and lists the keys of `study/keys.py`."""

    def __init__(self, controller: C) -> None:
        super().__init__(controller.match.game)
        self.controller = controller
        self.board.choose = self.choose
        self.moves = MoveList()
        self.playable = False
        """Whether the board has a cursor. A digit or a click plays a move either way."""
        self._scores = True
        self._pointed: Node | None = None
        self._checked: str | None = None
        """The position for which `_may_assist` was last asked."""
        self._may_assist = True

    def on_mount(self) -> None:
        self.controller.on_change = self.show
        self.controller.begin()

    def on_screen_resume(self) -> None:
        """A lobby game may have begun or ended meanwhile."""
        if self.app.visit and routes.may_assist(self, self.controller.shown) != self._may_assist:
            self._may_assist = not self._may_assist
            self.show()

    def on_unmount(self) -> None:
        self.controller.close()

    def show(self) -> None:
        controller = self.controller
        if self._checked != controller.shown.position:
            self._checked = controller.shown.position
            self._may_assist = routes.may_assist(self, controller.shown)
        self._show_board()
        if self._may_assist:
            self.show_coach()
        else:
            self.coach.show(self.place(), ["No analysis while this game is being played."])
        self.moves.show_tree(controller.tree, controller.match, controller.node, self._mark)
        if controller.notice:
            self.say(controller.notice, "bold $warning")
        else:
            self.say(self.status() if self._may_assist else "")
        self.show_title()
        self.app.report_store()

    def picture(self) -> Picture:
        controller = self.controller
        shown, judged, thought = controller.shown, controller.judgement, controller.thought
        picture = Picture(
            shown.state,
            shown.last_move,
            playable=self.playable and not (shown.outcome or controller.playback),
            threats=threats(shown.game, shown.state) if self.show_threats else (),
            pointed=self._pointed_cell(),
            coordinates=True,
            moves=shown.moves,
        )
        if playback := controller.playback:
            picture = replace(picture, numbers=playback.numbers)
            is_coachs = judged and playback.moves == judged.line
            return replace(picture, lit=judged.cells) if judged and is_coachs else picture
        if judged and controller.before_move:
            better = (*judged.recommended, judged.move)[0]
            return replace(picture, played=judged.move, better=better, lit=judged.cells)
        scores = thought.scores if thought and self._scores else {}
        return replace(picture, scores=scores, lit=judged.cells if judged else ())

    def place(self) -> str:
        """Where in the game the screen stands."""
        ply = self.controller.node.ply
        if self.controller.in_side_line:
            return f"Side line, move {ply}"
        return f"Move {ply}" if ply else "The start"

    def status(self) -> Content:
        controller, key = self.controller, self.key
        if playback := controller.playback:
            where = f"The line, {playback.played} of {len(playback.moves)}"
            how = f"  {key(STEP_BACK)} and {key(STEP_ON)} step; {key(BACK)} returns."
            how = "  Back returns." if self.is_compact else how
            return Content.assemble((where, "bold $accent"), (how, "$muted"))
        if judged := controller.judgement:
            detail = words.verdict_words(judged)
        elif controller.node.ply:
            detail = Content.styled("Judging…", "$muted")
        else:
            how = "" if self.is_compact else f"{key(STEP_ON)} steps forward."
            detail = Content.styled(how, "$muted")
        return Content.assemble((f"{self.place()}  ", "bold"), detail)

    def show_coach(self) -> None:
        self.coach.show(self.place(), self.coach_words())

    def coach_words(self) -> list[Content]:
        """What the coach says of the move, the user's comment, and where the game stands."""
        controller = self.controller
        said, facts = [*self.remarks(), self.threat_words()], self.verdict_facts()
        if not (controller.before_move or controller.playback):
            said.append(Content("\n").join(facts))
            facts = self._outlook()
        return [*said, Content("\n").join(facts)]

    def remarks(self) -> list[Content]:
        """The coach's advice on the move, and the user's comment."""
        controller = self.controller
        judged, said = controller.judgement, []
        if judged and judged.advice:
            topic = (words.topic(judged), f"bold {words.topic_tone(judged)}")
            # The advice says "you", so it must be plain whom it is for.
            whom = f" {controller.record.seats[judged.side].name}: "
            token = self.tokens(controller.line.state)[judged.side]
            said.append(Content.assemble(token, (whom, "bold"), topic, "\n", judged.advice))
        if comment := controller.node.comment:
            said.append(Content.assemble(("* ", "bold $accent"), (comment, "italic")))
        if controller.record.id is None and (comment or controller.in_side_line):
            unsaved = "copies this: it is not saved, as the game is not in Past games."
            said.append(key_offer(self, keys.COPY[0], unsaved))
        return said

    def verdict_facts(self) -> list[Content]:
        """The scores of the move and of a better one, and the line that is played or on offer."""
        controller, judged = self.controller, self.controller.judgement
        facts = [words.comparison(judged)] if judged else []
        if playback := controller.playback:
            line = self._line_words(playback.start, playback.moves, playback.played)
            facts.append(Content.styled("Line: ", "$muted") + line)
        elif judged and judged.advice and judged.line:
            facts.append(self._offer("Line", keys.SHOW_LINE, controller.line.cut(-1), judged.line))
        return facts

    def threat_words(self) -> Content:
        shown = self.controller.shown
        if not self.show_threats or shown.outcome:
            return Content()
        listed = words.threat_words(shown.game, shown.state, threats(shown.game, shown.state))
        return Content.assemble(("Threats\n", "bold"), listed)

    def _outlook(self) -> list[Content]:
        line, thought = self.controller.line, self.controller.thought
        if outcome := line.outcome:
            winner = outcome.winner
            ending = (
                "Draw" if winner is None else f"{side_name(line.game, line.state, winner)} wins"
            )
            return [Content.styled(ending, "bold")]
        if thought is None:
            return [Content.styled("Analysing…", "$muted")]
        best = line_of(thought, thought.move)
        return [words.outlook(line, thought), self._offer("Best line", keys.BEST_LINE, line, best)]

    def _line_words(self, start: Match, moves: tuple[Move, ...], played: int = 0) -> Content:
        return words.line_words(start, moves, self.side_colours, played)

    def _offer(self, label: str, key: Binding, start: Match, moves: tuple[Move, ...]) -> Content:
        """A whole line, with the key that plays it."""
        name = "tap" if self.is_compact else self.key(key)
        lead = Content.assemble((f"{label} (", "$muted"), (name, "bold $accent"), ("): ", "$muted"))
        return clickable(lead + self._line_words(start, moves), key.action)

    def _mark(self, node: Node) -> Mark:
        judged = self.controller.judgement_of(node)
        return (judged.verdict.sign, words.TONES[judged.verdict]) if judged else ("", "")

    def _pointed_cell(self) -> str | None:
        game = self.controller.match.game
        if self._pointed is None or not has_boards(game):
            return None
        line = self._pointed.match(self.controller.match)
        return cell_of(game, line.states[-2], line.moves[-1])

    def _show_board(self) -> None:
        picture = self.picture()
        if not self._may_assist:
            picture = Picture(
                picture.state, picture.last_move, picture.playable, moves=picture.moves
            )
        self.show_picture(picture, len(self.controller.shown.moves))

    def choose(self, move: Move) -> None:
        self.controller.play(move)

    def on_move_list_picked(self, event: MoveList.Picked) -> None:
        if node := self.controller.tree.find(event.node.line):  # It may just have been deleted.
            self.controller.go_to(node)

    def on_move_list_pointed(self, event: MoveList.Pointed) -> None:
        self._pointed = event.node
        self._show_board()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        controller = self.controller
        match action:
            case "show_line" | "best_line":
                return self._may_assist
            case "promote" | "delete":
                return controller.in_side_line
            case "switch_line":
                return bool(controller.alternatives())
            case "undo":
                return controller.can_undo
        return True

    def offers(self, action: str) -> bool:
        controller = self.controller
        if action == "show_line":
            return bool((judged := controller.judgement) and judged.advice and judged.line)
        if action == "deeper":
            scores = controller.thought.scores.values() if controller.thought else ()
            return not (controller.deep or all(score.proven for score in scores))
        return True

    def action_step(self, by: int) -> None:
        self.controller.step(by, or_best=self._may_assist)

    def action_view(self, ply: int) -> None:
        self.controller.view(ply)

    def action_switch_line(self, by: int) -> None:
        self.controller.switch_line(by)

    def action_show_line(self) -> None:
        controller = self.controller
        if (judged := controller.judgement) and judged.advice and judged.line:
            controller.play_back(controller.line.cut(-1), judged.line)
        else:
            self.action_best_line()

    def action_best_line(self) -> None:
        controller = self.controller
        start = controller.position
        if thought := controller.thought_about(start.state):
            best = best_of(thought)[0] if thought.scores else thought.move
            controller.play_back(start, line_of(thought, best))
        elif start.outcome:
            controller.say("The game is over here.")
        else:
            controller.say("The engine is still at work.")

    def action_scores(self) -> None:
        self._scores = not self._scores
        self.show()

    def action_deeper(self) -> None:
        if self.controller.deep:
            self.controller.say("This is the deeper analysis already.")
        else:
            self.controller.deepen()

    def action_promote(self) -> None:
        self.controller.promote()

    def action_delete(self) -> None:
        self.controller.delete()
        undo = "Undo" if self.is_compact else self.key(keys.UNDO)
        self.controller.say(f"The line is deleted. {undo} brings it back.")

    def action_undo(self) -> None:
        self.controller.undo()

    def action_comment(self) -> None:

        controller = self.controller
        controller.go_to(controller.node, controller.before_move)  # Whatever is playing stops.
        title = f"Comment on {self.place().lower()}"
        self.go(CommentScreen(title, controller.node.comment, controller.comment))

    def action_play_on(self) -> None:
        if self.controller.shown.outcome:
            self.controller.say("The game is over here. Step back to play on.")
        else:
            routes.open_play_on(self, self.controller.record, self.controller.shown)

    def action_copy_game(self) -> None:
        from inarow_saves import format_record

        copy(self, format_record(self.controller.annotated_record), "the game")

    def action_copy_position(self) -> None:
        copy(self, self.controller.shown.position, "the position")

    def action_back(self) -> None:
        controller = self.controller
        if controller.playback:
            controller.go_to(controller.node, controller.before_move)
        else:
            super().action_back()
