"""The learning lab: a board, two heat maps, the counts and two plots."""

from textual.app import ComposeResult
from textual.content import Content

from inarow import Player
from inarow_tui.boards import Picture, board_for
from inarow_tui.lab import keys, plots
from inarow_tui.lab import wording as words
from inarow_tui.lab.controller import LabController, Mode
from inarow_tui.lab.forms import LabOptionsScreen, LoadScreen, SaveScreen
from inarow_tui.lab.heatmap import HeatMap, side_colour
from inarow_tui.lab.places import Folders, Places, StoredBrains
from inarow_tui.lab.snapshot import GAME
from inarow_tui.ui.page import Page
from inarow_tui.ui.text import Line, count_words


class LabScreen(Page):
    BINDINGS = [*keys.BINDINGS]

    def __init__(self) -> None:
        super().__init__()
        self.lab = LabController(self.app.store, self.app.engine)
        self.board = board_for(GAME, self.app.look)
        self.board.choose = lambda move: self.lab.play(int(move))
        self._places: Places = StoredBrains(self.app.store) if self.app.visit else Folders()
        self._maps = [HeatMap(side, self.app.look) for side in Player]
        self._counts = Line(id="counts", classes="box")
        self._results, self._risks = Line(classes="box"), Line(classes="box")
        self._counts.border_title = "Counts"
        self._results.border_title = "Results"
        self._risks.border_title = "Beatable, exactly"

    def compose_body(self) -> ComposeResult:
        yield from (self.board, *self._maps, self._counts, self._results, self._risks)

    def on_mount(self) -> None:
        self.lab.on_change = self._show
        self.lab.enter(Mode.PLAY)

    def on_unmount(self) -> None:
        self.lab.close()

    def heading(self) -> tuple[str, str]:
        lab, rewards = self.lab, self.lab.rewards
        figures = f"{rewards.win:+} {rewards.draw:+} {rewards.loss:+}"
        return "Learning lab", f"{lab.name} · v {words.PARTNERS[lab.partner]} · {figures}"

    def offers(self, action: str) -> bool:
        return action != "undo" or self.lab.undoable

    def _show(self) -> None:
        lab, match = self.lab, self.lab.match
        picture = Picture(match.state, match.moves[-1] if match.moves else None, lab.persons_turn)
        if picture != self.board.picture:
            self.board.show(picture)
        for heat_map, snapshot in zip(self._maps, lab.snapshots, strict=True):
            heat_map.look_at(snapshot)
        self._counts.show(lambda width: words.counts(lab, width, self._counts.size.height))
        self._results.show(self._draw_results)
        self._risks.show(self._draw_risks)
        span = f"{count_words(lab.history.games)} games" if lab.history.games > 1 else ""
        if span != (self._results.border_subtitle or ""):
            self._results.border_subtitle = self._risks.border_subtitle = span
        self.say(*words.status(lab, self.app.keymap))
        self.show_title()
        self.app.report_store()

    def _draw_results(self, width: int) -> Content:
        lab, look, height = self.lab, self.app.look, self._results.size.height
        if not lab.history.results:
            lines = ("Wins, draws and losses", "appear as they train.")
            text = "\n" * (height // 2 - 1) + "\n".join(line.center(width) for line in lines)
            return Content.styled(text, "$muted")
        colours = ["$success", "$faint", "$error"]
        if lab.partner == "self":
            colours[::2] = (side_colour(look, side) for side in Player)
        smooth = look.depth in ("truecolor", "256") and not look.ascii
        legend = Content(" ").join(
            Content.assemble(("■" if smooth else mark, colour), (f" {name}", "$muted"))
            for mark, colour, name in zip(
                plots.BAND_MARKS, colours, words.result_names(lab), strict=True
            )
        )
        counts = [(count.won, count.drawn, count.lost) for count in lab.history.results]
        return legend + "\n" + plots.bands(counts, colours, width, height - 1, smooth)

    def _draw_risks(self, width: int) -> Content:
        look, areas = self.app.look, []
        for side in Player:
            colour = side_colour(look, side)
            label = Content.assemble((GAME.sides[side], f"bold {colour}"), (" is beaten", "$muted"))
            shares = [risks[side] for risks in self.lab.history.risks]
            height = (self._risks.size.height + side) // 2
            areas.append(plots.area(label, shares, colour, width, height, look.ascii))
        return Content("\n").join(areas)

    def go(self, screen: Page, replace: bool = False) -> None:
        """Nothing trains behind another screen."""
        if self.lab.mode is not Mode.PLAY:
            self.lab.enter(Mode.PLAY)
        super().go(screen, replace)

    def action_train(self) -> None:
        self.lab.toggle_training()

    def action_slow(self) -> None:
        self.lab.toggle_slow()

    def action_beat(self) -> None:
        self.lab.show_how()

    def action_clear_board(self) -> None:
        self.lab.enter(Mode.PLAY if self.lab.mode is Mode.SHOW else self.lab.mode)

    def action_next_game(self) -> None:
        self.board.action_choose()

    def action_clear_counts(self) -> None:
        self.lab.clear_counts()

    def action_forget(self) -> None:
        self.lab.forget()

    def action_undo(self) -> None:
        self.lab.undo()

    def action_options(self) -> None:
        self.go(LabOptionsScreen(self.lab))

    def action_save(self) -> None:
        self.go(SaveScreen(self.lab, self._places))

    def action_load(self) -> None:
        self.go(LoadScreen(self.lab, self._places))

    def action_tree(self) -> None:
        from inarow_tui.lab.tree_screen import TreeScreen

        self.go(TreeScreen())

    def about(self) -> tuple[str, str]:
        return "The learning lab", words.about(self.app.keymap)
