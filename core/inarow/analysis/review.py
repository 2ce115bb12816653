"""Judging the moves of a game from the analyst's thoughts. Nothing here searches."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from statistics import fmean

from inarow.agent import Thought
from inarow.analysis.reasons import reason_for
from inarow.analysis.verdict import NOISE, accuracy_of, drop, verdict_on
from inarow.analysis.verdict import Verdict as Verdict
from inarow.errors import InarowError
from inarow.game import Game, Move, Player, State
from inarow.match import Match
from inarow.score import Score


@dataclass(frozen=True)
class Judgement:
    """One move beside the best. Scores are for `side`, and only a bad move has a `reason`."""

    ply: int
    side: Player
    move: Move
    verdict: Verdict
    score: Score
    best: Move
    best_score: Score
    reason: str
    accuracy: float


def _best(thought: Thought) -> tuple[Move, Score]:
    """The highest score, and among equals the engine's own choice."""
    return max(thought.scores.items(), key=lambda item: (item[1].rank, item[0] == thought.move))


def judge(game: Game, state: State, move: Move, thought: Thought, ply: int = 0) -> Judgement:
    """Judge a move by the analyst's thought about `state`, which must score it."""
    if move not in thought.scores:
        raise InarowError(f"the engine has not scored {game.format_move(move)}")
    score, (best, best_score) = thought.scores[move], _best(thought)
    verdict = verdict_on(score, best_score)
    if verdict is Verdict.BEST:
        best = move
    reason = reason_for(game, state, move, score, best, best_score) if verdict.bad else ""
    accuracy = accuracy_of(score, best_score)
    return Judgement(
        ply, game.turn(state), move, verdict, score, best, best_score, reason, accuracy
    )


def as_good_as_best(thought: Thought, move: Move) -> bool:
    """Whether a move keeps the proven result, or is within search noise of the best."""
    if move not in thought.scores:
        return False
    score, (_, best) = thought.scores[move], _best(thought)
    if verdict_on(score, best).bad or (score.is_loss and not best.is_loss):
        return False
    return drop(score, best) <= NOISE


class Review:
    """The judgements of a match as it stands now. Every query works while thoughts are missing.

    `thoughts[n]` is about the position after `n` moves, and so judges ply `n + 1`.
    """

    def __init__(self, match: Match, thoughts: Mapping[int, Thought] | None = None) -> None:
        self.game, self.moves, self.states = match.game, match.moves, match.states
        self._outcome = match.outcome
        self._positions = range(len(self.states) if self._outcome is None else len(self.moves))
        self.thoughts: dict[int, Thought] = {}
        self._judged: dict[int, Judgement] = {}
        self._tests: set[int] = set()
        """The plies at which some legal move was bad."""
        for ply, thought in (thoughts or {}).items():
            self.add(ply, thought)

    def add(self, ply: int, thought: Thought) -> None:
        """Take the thought about the position after `ply` moves, in place of any earlier one."""
        if ply not in self._positions:
            raise InarowError(f"the game has no unfinished position after {ply} moves")
        self.thoughts[ply] = thought
        self._keep(ply, self._with_hindsight(ply) or thought)
        while earlier := self._with_hindsight(ply := ply - 1):
            self._keep(ply, earlier)

    def _with_hindsight(self, ply: int) -> Thought | None:
        """The thought with its guess at the move played replaced by the next position's proof."""
        thought, following = self.thoughts.get(ply), self.thoughts.get(ply + 1)
        if not (thought and following and following.scores):
            return None
        move, after, (_, proof) = self.moves[ply], self.states[ply + 1], _best(following)
        proven = sum(score.proven for score in following.scores.values())
        settled = proof.is_win or proven == len(self.game.moves(after))
        if not settled or move not in thought.scores or thought.scores[move].proven:
            return None
        if self.game.turn(after) != self.game.turn(self.states[ply]):
            proof = -proof
        proof = replace(proof, plies=proof.plies + 1) if proof.value else proof
        thought = replace(thought, scores={**thought.scores, move: proof})
        best, _ = _best(thought)
        if best == move:
            return replace(thought, move=move, line=(move, *following.line))
        return thought if best == thought.move else replace(thought, move=best, line=(best,))

    def _keep(self, ply: int, thought: Thought) -> None:
        self.thoughts[ply] = thought
        self._judged.pop(ply + 1, None)
        self._tests.discard(ply + 1)
        if ply < len(self.moves) and self.moves[ply] in thought.scores:
            judged = judge(self.game, self.states[ply], self.moves[ply], thought, ply + 1)
            self._judged[ply + 1] = judged
            if verdict_on(min(thought.scores.values()), judged.best_score).bad:
                self._tests.add(ply + 1)

    def pending(self) -> list[int]:
        """The positions still to analyse. The last is first: what it proves helps the rest."""
        return [ply for ply in reversed(self._positions) if ply not in self.thoughts]

    def judgement(self, ply: int) -> Judgement | None:
        """The judgement of a move, counting from 1, if it is known yet."""
        return self._judged.get(ply)

    @property
    def judgements(self) -> list[Judgement]:
        """Those known so far, in the order of play."""
        return [self._judged[ply] for ply in sorted(self._judged)]

    @property
    def turning_points(self) -> list[int]:
        """The plies of the mistakes, blunders and missed wins, in order."""
        bad = (judged for judged in self.judgements if judged.verdict.bad)
        return [judged.ply for judged in bad if judged.verdict is not Verdict.INACCURACY]

    def accuracy(self, side: Player) -> float | None:
        """From 0 to 100, over the side's moves that could have gone wrong, if any could."""
        own = [judged for judged in self.judgements if judged.side == side]
        counted = [judged for judged in own if judged.ply in self._tests] or own
        return fmean(judged.accuracy for judged in counted) if counted else None

    def standing(self, ply: int) -> Score | None:
        """The first player's score after `ply` moves. A finished game's has 0 `plies`."""
        if self._outcome is not None and ply == len(self.moves):
            if self._outcome.winner is None:
                return Score.draw()
            side, score = self._outcome.winner, Score.win(0)
        elif (thought := self.thoughts.get(ply)) and thought.scores:
            side, score = self.game.turn(self.states[ply]), _best(thought)[1]
        elif judged := self.judgement(ply):
            side, score = judged.side, judged.score
            score = Score(score.value, score.proven, max(0, score.plies - 1), score.draws)
        else:
            return None
        return score if side == Player.FIRST else -score
