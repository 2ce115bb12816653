"""The tree explorer: the paths that `odds` counts from each move, beside its true value."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content

from inarow import Game, IllegalMoveError, Match, Score, game_names, load_game
from inarow.game import Move, State
from inarow.search.lookahead import Paths, count_paths
from inarow_tui.boards import Picture, board_for
from inarow_tui.ui.keys import BACK, HELP, LEFT, RIGHT, UNDO, digits, grouped
from inarow_tui.ui.page import Page
from inarow_tui.ui.rows import Rows
from inarow_tui.ui.text import Line, fit

ABOUT = (
    "The agent called odds counts every path that the game can take from each move, and plays "
    "the move with the greatest share of paths that it wins. An arrow marks its choice.\n\n"
    "But a good opponent does not pick a path at random. One forced loss outweighs any number of "
    "wins that need their help, and the last column shows what best play really gives.\n\n"
    "Press {trap} to see a position in which counting loses."
)
TRAP = Binding("f", "trap", "find a trap", id="lab.trap", tooltip="find a trap")
_COLUMNS = (("Won", 7), ("Drawn", 7), ("Lost", 7), ("Share", 7))
_FIXED_WIDTH = 45


@dataclass(frozen=True)
class Branch:
    """A move, for the side that makes it."""

    move: Move
    won: int
    drawn: int
    lost: int
    truth: Score

    @property
    def share(self) -> Fraction:
        return Fraction(self.won, self.won + self.drawn + self.lost)


def favourites(branches: list[Branch]) -> list[Branch]:
    """The moves among which `odds` chooses."""
    most = max((branch.share for branch in branches), default=0)
    return [branch for branch in branches if branch.share == most]


def misleading(branches: list[Branch]) -> Branch | None:
    """A move that `odds` might play and that gives away the result."""
    best = max((branch.truth.value for branch in branches), default=0)
    return next((branch for branch in favourites(branches) if branch.truth.value < best), None)


class OddsTree:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.match = Match(game)
        self._paths: dict[State, Paths] = {}
        self._branches: dict[State, list[Branch]] = {}
        self._traps: Iterator[tuple[Move, ...]] = iter(())

    def branches(self, state: State) -> list[Branch]:
        if state not in self._branches:
            self._branches[state] = [self._branch(state, move) for move in self.game.moves(state)]
        return self._branches[state]

    def go_to_trap(self) -> None:
        """Go to the next position, shallowest first, in which counting paths loses."""
        if (line := next(self._traps, None)) is None:
            self._traps = self._find_traps()
            line = next(self._traps, ())
        self.match = Match(self.game, " ".join(map(self.game.format_move, line)))

    def _branch(self, state: State, move: Move) -> Branch:
        game, side, after = self.game, self.game.turn(state), self.game.play(state, move)
        if outcome := game.outcome(after):
            value, plies = {side: 1, side.other: -1, None: 0}[outcome.winner], 0
        else:
            reply = max(branch.truth for branch in self.branches(after))
            value, plies = int(reply.value) * (1 if game.turn(after) == side else -1), reply.plies
        paths = self._paths.get(after) or count_paths(game, after, self._paths)
        truth = Score(value, True, plies + 1 if value else 0)
        return Branch(move, paths[side], paths.drawn, paths[side.other], truth)

    def _find_traps(self) -> Iterator[tuple[Move, ...]]:
        level: dict[State, tuple[Move, ...]] = {self.game.start(): ()}
        while level:
            for state, line in level.items():
                if (trap := misleading(self.branches(state))) and trap.truth.is_loss:
                    yield line
            level = {
                self.game.play(state, move): (*line, move)
                for state, line in level.items()
                for move in self.game.moves(state)
            }


class TreeScreen(Page):
    BODY_CLASSES = "table"
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        replace(RIGHT, action="down", description="go down", tooltip="go down that branch"),
        *grouped(
            "go back up",
            replace(LEFT, action="up", description="back up"),
            replace(UNDO, action="up", show=False),
        ),
        TRAP,
        Binding("r", "top", "start", id="lab.root", tooltip="return to the start"),
        *digits("play that cell; or click"),
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.walk = OddsTree(next(game for game in map(load_game, game_names()) if game.small))
        self.board = board_for(self.walk.game, self.app.look)
        self.board.can_focus = False
        self.board.choose = self._play
        self._rows = Rows(self._draw, does="go down that branch")
        self._where = Line(classes="heading")
        self._lesson = Line(id="lesson")

    @property
    def _branches(self) -> list[Branch]:
        return self.walk.branches(self.walk.match.state)

    @property
    def _selected(self) -> Branch | None:
        branches = self._branches
        return branches[self._rows.index] if self._rows.index < len(branches) else None

    def heading(self) -> tuple[str, str]:
        return "Counting the ways to win", self.walk.match.position

    def compose_body(self) -> ComposeResult:
        titles = Content().join(fit(title, width, right=True) for title, width in _COLUMNS)
        yield self.board
        with Vertical(id="branches"):
            yield self._where
            yield Line(Content("Move ") + titles + "  In truth", classes="muted gap")
            yield self._rows
            yield self._lesson

    def on_mount(self) -> None:
        self._show()

    def _show(self) -> None:
        match, branches = self.walk.match, self._branches
        paths = sum(branch.won + branch.drawn + branch.lost for branch in branches)
        if match.outcome:
            winner = match.outcome.winner
            self._where.show("Draw" if winner is None else f"{match.game.sides[winner]} wins")
        else:
            self._where.show(f"{match.game.sides[match.turn]} to move. Paths to the end: {paths:,}")
        pick = misleading(branches) or next(iter(favourites(branches)), None)
        self._rows.fill(len(branches), branches.index(pick) if pick else 0)
        self._lesson.show(self._explain(pick) if pick else "This path has ended.")
        self.say("")
        self.show_title()
        self.on_rows_moved()

    def _explain(self, pick: Branch) -> Content:
        spell = self.walk.game.format_move
        lead = f"Counting picks {spell(pick.move)}: it wins {float(pick.share):.0%} of its paths. "
        best = max(self._branches, key=lambda branch: branch.truth)
        if best.truth.value == pick.truth.value:
            return Content.assemble(lead, ("Here that costs nothing.", "$muted"))
        warning = (
            f"But with best play it is a {pick.truth}, while {spell(best.move)} is a {best.truth}."
        )
        return Content.assemble(lead, (warning, "bold $error"))

    def _draw(self, index: int, width: int) -> Content:
        branches = self._branches
        branch, truth = branches[index], branches[index].truth
        counts = (branch.won, branch.drawn, branch.lost)
        figures = [*(f"{count:,}" for count in counts), f"{float(branch.share):.0%}"]
        tone = "$success" if truth.is_win else "$error" if truth.is_loss else ""
        room, total = max(0, width - _FIXED_WIDTH - 2), sum(counts)
        won, lost = room * branch.won // total, room * branch.lost // total
        return Content.assemble(
            (" ▸ " if branch in favourites(branches) else "   ", "bold $accent"),
            fit(self.walk.game.format_move(branch.move), 2, "bold"),
            *(
                fit(text, size, right=True)
                for text, (_, size) in zip(figures, _COLUMNS, strict=True)
            ),
            fit(f"  {truth}", 13, tone),
            ("■" * won, "$success"),
            ("─" * (room - won - lost), "$muted"),
            ("░" * lost, "$error"),
        )

    def _play(self, move: Move) -> None:
        try:
            self.walk.match.play(move)
        except IllegalMoveError as error:
            self.say(f"Not there: {error}.", "bold $warning")
        else:
            self._show()

    def on_rows_moved(self) -> None:
        match = self.walk.match
        if branch := self._selected:
            self.board.cursor = branch.move
        self.board.show(Picture(match.state, match.last_move, playable=not match.outcome))

    def on_rows_chosen(self) -> None:
        self.action_down()

    def action_down(self) -> None:
        if branch := self._selected:
            self._play(branch.move)

    def action_digit(self, number: int) -> None:
        self.board.action_digit(number)

    def action_up(self) -> None:
        if self.walk.match.moves:
            self.walk.match.undo()
            self._show()

    def action_top(self) -> None:
        while self.walk.match.moves:
            self.walk.match.undo()
        self._show()

    def action_trap(self) -> None:
        self.walk.go_to_trap()
        self._show()

    def about(self) -> tuple[str, str]:
        return "Counting the ways to win", ABOUT.format(trap=self.key(TRAP))
