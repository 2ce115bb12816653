"""How a move compares with the best one. `docs/reference/review.md` is the guide."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Self

from inarow.agent import Thought
from inarow.errors import InarowError
from inarow.game import Game, Move, Player, State, side_name
from inarow.score import Score
from inarow.wording import plural

# Points out of 100, of which a draw is worth half.
NOISE = 4
INACCURATE, MISTAKEN, BLUNDERED = 7, 13, 22
_WORTHLESS = 50
_BAD_ACCURACY = 75.0

_HASTE = 2
"""The least cost of each move by which a loss comes sooner."""

ALL_BUT_LOST = -0.999
"""A search gives less for a loss that it has seen, but with some defences left untried."""
_FADE = 0.93
"""What is left of a proven result for each ply by which it lies ahead."""
# Distances in plies.
_AT_ONCE, _QUICK, _SOON, SHORT, IN_SIGHT = 2, 5, 6, 8, 14
_DAWDLE = 6


class Verdict(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    MISSED_WIN = "missed win"

    @property
    def sign(self) -> str:
        """What is written after the move: at most two ASCII characters."""
        return _SIGNS.get(self, "")

    @property
    def bad(self) -> bool:
        return self in _SIGNS


_SIGNS = {
    Verdict.INACCURACY: "?!",
    Verdict.MISTAKE: "?",
    Verdict.BLUNDER: "??",
    Verdict.MISSED_WIN: "?#",
}


class Grade(Enum):
    """How a move does in an exercise."""

    RIGHT = auto()
    SLOWER = auto()
    """It wins too, but not as the exercise asks."""
    WRONG = auto()


def is_grave(verdict: Verdict) -> bool:
    """Whether it is a mistake, a blunder or a missed win."""
    return verdict.bad and verdict is not Verdict.INACCURACY


def drop(score: Score, best: Score) -> float:
    """The expected points, out of 100, that a move gives away."""
    return max(0.0, 50 * (best.value - score.value))


def horizon(score: Score, best: Score) -> int:
    """The plies to the nearer of the proven wins and losses; 0 if neither is one."""
    return min((s.plies for s in (score, best) if s.proven and s.value), default=0)


def cost(score: Score, best: Score) -> float:
    """The drop as a coach counts it: a result matters as far as a person could see it coming.

    A loss at once that could be put off is at least an inaccuracy, and so is putting off a win in
    three by three moves or more. Any other slower win, or a faster loss that is still far off,
    costs at most `NOISE`.
    """
    if not score < best:
        return 0.0
    lost = _proven_cost(score, best) if score.proven and best.proven else drop(score, best)
    if _loses_soon(score, best) or _passes_quick_win(score, best):
        return max(lost, INACCURATE)
    return lost


def _proven_cost(score: Score, best: Score) -> float:
    lost = 50 * (best.value * _FADE**best.plies - score.value * _FADE**score.plies)
    if score.value != best.value:
        return max(lost, MISTAKEN)
    if best == Score.win(1) or (score.is_loss and score.plies <= SHORT):
        return lost
    if score.is_loss:  # Holding out is all that a lost side can do well.
        lost = max(lost, _HASTE * (best.moves - score.moves))
    return min(lost, NOISE)


def _loses_soon(score: Score, best: Score) -> bool:
    """At once; or in three moves, where the search saw no end after the best move."""
    fights_on = not best.proven and best.value > ALL_BUT_LOST
    return score.is_loss and score.plies <= (_SOON if fights_on else _AT_ONCE)


def _passes_quick_win(score: Score, best: Score) -> bool:
    if not best.is_win or best.plies > _QUICK:
        return False
    return best.plies == 1 or not score.is_win or score.plies >= best.plies + _DAWDLE


def verdict_on(score: Score, best: Score) -> Verdict:
    """Whatever scores no more than a bad move is bad too."""
    if not score < best:
        return Verdict.BEST
    if best == Score.win(1):
        return Verdict.MISSED_WIN
    lost = cost(score, best)
    if lost >= BLUNDERED:
        return Verdict.MISSED_WIN if best.is_win and score.value >= 0 else Verdict.BLUNDER
    if lost >= MISTAKEN:
        return Verdict.MISTAKE
    return Verdict.INACCURACY if lost >= INACCURATE else Verdict.GOOD


def accuracy_of(score: Score, best: Score) -> float:
    """From 100 for giving nothing away, to 0 for half a point or more."""
    accuracy = 100 * max(0.0, 1 - cost(score, best) / _WORTHLESS) ** 2
    return min(accuracy, _BAD_ACCURACY) if verdict_on(score, best).bad else accuracy


def best_of(thought: Thought) -> tuple[Move, Score]:
    """The highest score, and among equals the engine's own choice."""
    return max(thought.scores.items(), key=lambda item: (item[1].rank, item[0] == thought.move))


def good_moves(thought: Thought) -> list[Move]:
    """Those that keep the proven result, or are within search noise of the best."""
    _, best = best_of(thought)
    return [
        move
        for move, score in thought.scores.items()
        if drop(score, best) <= NOISE
        and not (verdict_on(score, best).bad or (score.is_loss and not best.is_loss))
    ]


def is_acceptable(thought: Thought, move: Move) -> bool:
    """Whether an exercise takes a move. By estimates alone it refuses only a clear mistake."""
    score, (_, best) = thought.scores.get(move), best_of(thought)
    if score is None or score.proven or best.proven:
        return move in good_moves(thought)
    return drop(score, best) < MISTAKEN


def is_worth_drilling(score: Score, best: Score) -> bool:
    """Whether a move is bad by a proof, or by estimates too far apart to be noise."""
    if score.is_loss or best.is_win:
        return verdict_on(score, best).bad
    return drop(score, best) >= BLUNDERED


def line_of(thought: Thought, move: Move) -> tuple[Move, ...]:
    """The thought's line if it begins with `move`, and else that move alone."""
    return thought.line if thought.line[:1] == (move,) else (move,)


@dataclass(frozen=True)
class Choice:
    """A move beside the best one, with the engine's line for each: all that a remark rests on."""

    game: Game
    state: State
    score: Score
    line: tuple[Move, ...]
    """The move played, and then the best play of both sides as far as it is known."""
    best_score: Score
    best_line: tuple[Move, ...]
    good: tuple[Move, ...]
    """The moves that are as good as the best."""
    scores: Mapping[Move, Score]

    @classmethod
    def of(
        cls, game: Game, state: State, move: Move, thought: Thought, following: Thought | None
    ) -> Self:
        """`thought` is about `state`, and `following` about the position after `move`."""
        if move not in thought.scores:
            raise InarowError(f"the engine has not scored {game.format_move(move)}")
        score, (best, best_score) = thought.scores[move], best_of(thought)
        line = line_of(thought, move)
        if following and following.scores:
            line = (move, *line_of(following, best_of(following)[0]))
        best_line = line_of(thought, best) if score < best_score else line
        good = filter(set(good_moves(thought)).__contains__, game.moves(state))
        return cls(game, state, score, line, best_score, best_line, tuple(good), thought.scores)

    @property
    def move(self) -> Move:
        return self.line[0]

    @property
    def best(self) -> Move:
        return self.best_line[0]

    @property
    def side(self) -> Player:
        return self.game.turn(self.state)

    @property
    def opponent(self) -> str:
        return side_name(self.game, self.after, self.side.other)

    @property
    def after(self) -> State:
        return self.game.play(self.state, self.move)

    @property
    def is_unweighed(self) -> bool:
        """Whether there were other moves, and none of them has a score."""
        return len(self.scores) == 1 < len(self.game.moves(self.state))

    @property
    def loss_is_the_point(self) -> bool:
        """Whether the move loses, and no short and sooner win was passed over."""
        best = self.best_score
        sooner_win = best.is_win and best.plies < min(self.score.plies, SHORT)
        return self.score.is_loss and not sooner_win

    @property
    def gain(self) -> str:
        """What the best move does, to follow its name: "holds the draw"."""
        best = self.best_score
        if best.is_win:
            return "forces a win" if best.moves > 4 else f"wins in {plural(best.moves, 'move')}"
        if best.is_loss:
            return f"holds out {plural(best.moves - self.score.moves, 'move')} longer"
        if best.proven:
            return "holds the draw"
        if self.score.is_loss:
            return "fights on"
        return f"keeps better chances, {best.percent}% against {self.score.percent}%"

    @property
    def price(self) -> str:
        """A sentence on what is left after passing over a win."""
        score = self.score
        if score.is_win:
            return f"You can still win, but it now takes {plural(score.moves, 'move')}."
        if score.is_loss:
            return f"Now it is {self.opponent} who can force a win."
        return f"Now {self.opponent} can hold the draw." if score.proven else ""
