"""The two tables of moves beside the board: the engine's scores, and the explorer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.style import Style

from inarow import Match, Score
from inarow.coach.general import coach_for
from inarow.game import Move, side_name
from inarow_saves.explorer import MoveResults, Results
from inarow_tui.analysis.controller import Candidate
from inarow_tui.study.wording import line_words
from inarow_tui.ui.rows import Rows
from inarow_tui.ui.text import Line, count_words, fit


def standing(match: Match) -> str:
    outcome, name = match.outcome, partial(side_name, match.game, match.state)
    if outcome is None:
        return f"{name(match.turn)} to move"
    return "Drawn" if outcome.winner is None else f"{name(outcome.winner)} has won"


_LONGEST_LINE = 30
"""More moves than any row has room for."""
_COUNT_CELLS = 5
_SHARE_CELLS = 5
_SHORTEST_BAR = 6


class MoveTable(Vertical):
    """A box with a row for each move. A subclass writes `row`."""

    @dataclass
    class Chosen(Message):
        move: Move

    @dataclass
    class Pointed(Message):
        move: Move

    def __init__(self) -> None:
        self._rows = Rows(self.row, does="play that move")
        self._heading, self._empty = Line(classes="muted"), Line(classes="prose muted")
        self._heading.display = False
        self._moves: Sequence[Move] = ()
        self._drawn: object = None
        super().__init__(self._heading, self._empty, self._rows, classes="box")

    def row(self, index: int, width: int) -> Content:
        raise NotImplementedError

    def fill(self, moves: Sequence[Move], facts: object, empty: str) -> None:
        """The rows are redrawn only when `facts` change. `empty` is shown if there are none."""
        self._empty.show(empty)
        self._empty.display, self._rows.display = not moves, bool(moves)
        if facts != self._drawn:
            with self._rows.prevent(Rows.Moved):
                self._rows.fill(len(moves), None if moves == self._moves else 0)
            self._moves, self._drawn = moves, facts

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        if event.index < len(self._moves):
            self.post_message(self.Chosen(self._moves[event.index]))

    def on_rows_moved(self, event: Rows.Moved) -> None:
        if event.index < len(self._moves):
            self.post_message(self.Pointed(self._moves[event.index]))


def _tone(score: Score) -> str:
    return "$success" if score.is_win else "$error" if score.is_loss else ""


class ScoreTable(MoveTable):
    """Every move with its score, the best first, and the line that follows it."""

    def __init__(self, position: Match) -> None:
        super().__init__()
        self._position = position
        self._candidates: Sequence[Candidate] = ()
        self._colours: Sequence[Style] = ()
        self._move_cells = self._score_cells = 0

    def show(
        self, position: Match, candidates: Sequence[Candidate], colours: Sequence[Style], empty: str
    ) -> None:
        self._position, self._candidates, self._colours = position, candidates, colours
        self.border_title = Content(standing(position))
        moves = [candidate.move for candidate in candidates]
        self._move_cells = max((len(_label(position, move)) for move in moves), default=0)
        self._score_cells = max((len(str(c.score)) for c in candidates), default=0)
        self.fill(moves, (position.state, candidates, colours), empty)

    def row(self, index: int, width: int) -> Content:
        move, score, sequel = self._candidates[index]
        after = self._position.copy()
        after.play(move)
        weight = "" if score < self._candidates[0].score else "bold"
        line = line_words(after, sequel[:_LONGEST_LINE], self._colours).stylize("not bold")
        room = max(0, width - self._move_cells - self._score_cells - 4)
        whole_moves = max(0, f"{line.plain} ".rfind(" ", 0, room + 1))
        return Content.assemble(
            fit(_label(self._position, move), self._move_cells + 2, "bold"),
            fit(str(score), self._score_cells + 2, f"{weight} {_tone(score)}".strip()),
            line.truncate(whole_moves),
        )


def _label(position: Match, move: Move) -> str:
    return coach_for(position.game).label(position.state, move)


def _figures(results: Results) -> Content:
    if results.score is None:
        return fit(fit("·", _COUNT_CELLS, "$muted", right=True), _COUNT_CELLS + _SHARE_CELLS)
    tone = "$success" if results.score > 0.5 else "$error" if results.score < 0.5 else ""
    count = fit(count_words(results.games), _COUNT_CELLS, right=True)
    return count + fit(f"{results.score:.0%}", _SHARE_CELLS, tone, right=True)


def _bar(results: Results, width: int) -> Content:
    won = round(width * results.wins / results.games)
    drawn = round(width * (results.wins + results.draws) / results.games) - won
    lost = width - won - drawn
    return Content.assemble(
        ("━" * won, "$success"), ("─" * drawn, "$muted"), ("┄" * lost, "$error")
    )


class ExplorerTable(MoveTable):
    """For each move of the past games, how many had it and the share of the points in them."""

    def __init__(self) -> None:
        super().__init__()
        self.border_title = "Explorer"
        self._found: Sequence[MoveResults] = ()
        self._labels: Sequence[str] = ()
        self._move_cells = 0

    def show(
        self, position: Match, found: Sequence[MoveResults], progress: str, empty: str
    ) -> None:
        game = position.game
        legal = {game.format_move(move): move for move in game.moves(position.state)}
        self._found = found = [results for results in found if results.move in legal]
        self._labels = [_label(position, legal[results.move]) for results in found]
        self._move_cells = max(map(len, self._labels), default=0)
        self.border_subtitle = progress or ("games, points won" if found else None)
        self._heading.display = bool(found)
        self._heading.show(lambda width: self._headings(width - 1))
        self.fill([legal[results.move] for results in found], found, empty)

    def _columns(self, width: int) -> list[str]:
        """Where there is no room for all, the column of games against the move is dropped."""
        fitting = (width - self._move_cells) // (_COUNT_CELLS + _SHARE_CELLS)
        return ["You", "Faced", "All"] if fitting > 2 else ["You", "All"]

    def _headings(self, width: int) -> Content:
        cells = _COUNT_CELLS + _SHARE_CELLS
        names = (fit(name, cells, right=True) for name in self._columns(width))
        return Content("").join(names).pad_left(self._move_cells)

    def row(self, index: int, width: int) -> Content:
        found = self._found[index]
        width = self.content_size.width - 1  # The scrollbar takes one cell.
        columns = {"You": found.played, "Faced": found.faced, "All": found.total}
        figures = (_figures(columns[name]) for name in self._columns(width))
        row = Content.assemble(fit(self._labels[index], self._move_cells, "bold"), *figures)
        if (spare := width - row.cell_length - 1) >= _SHORTEST_BAR:
            row += Content(" ") + _bar(found.total, spare)
        return row
