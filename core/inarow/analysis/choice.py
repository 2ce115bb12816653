"""A move beside the best one, with the engine's line for each: all that a remark rests on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from inarow.agent import Thought
from inarow.analysis.verdict import NOISE, SHORT, drop, verdict_on
from inarow.errors import InarowError
from inarow.game import Game, Move, Player, State
from inarow.score import Score
from inarow.wording import plural


def best_of(thought: Thought) -> tuple[Move, Score]:
    """The highest score, and among equals the engine's own choice."""
    return max(thought.scores.items(), key=lambda item: (item[1].rank, item[0] == thought.move))


def as_good_as_best(thought: Thought, move: Move) -> bool:
    """Whether a move keeps the proven result, or is within search noise of the best."""
    if move not in thought.scores:
        return False
    score, (_, best) = thought.scores[move], best_of(thought)
    if verdict_on(score, best).bad or (score.is_loss and not best.is_loss):
        return False
    return drop(score, best) <= NOISE


def line_of(thought: Thought, move: Move) -> tuple[Move, ...]:
    """The thought's line if it begins with `move`, and else that move alone."""
    return thought.line if thought.line[:1] == (move,) else (move,)


@dataclass(frozen=True)
class Choice:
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
        good = (m for m in game.moves(state) if as_good_as_best(thought, m))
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
        return self.game.sides[self.side.other]

    @property
    def after(self) -> State:
        return self.game.play(self.state, self.move)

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
