"""Judges for an exercise, in which the user finds the moves of one side from a position.

A judge grades each move, answers for the other side, and gives hints. It is an engine, a puzzle's
solution, a lesson's script or a repertoire.
Judges keep no score: the app's `Exercise` does that.
"""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from inarow.agent import Thought
from inarow.coach.general import coach_for
from inarow.coach.hints import hint
from inarow.coach.judgement import Judgement
from inarow.coach.lessons import Lesson, cell_pattern
from inarow.coach.openings import Opening, is_symmetric
from inarow.coach.puzzle_advice import GLIMPSE, known_thought, puzzle_hint, refutation
from inarow.coach.puzzles import Goal, Puzzle
from inarow.coach.remark import Hint
from inarow.coach.review import judge_last, with_hindsight
from inarow.coach.verdict import SHORT, Choice, Grade, best_of, is_acceptable, line_of
from inarow.errors import InarowError
from inarow.game import Move
from inarow.match import Match
from inarow.score import Score
from inarow.wording import plural

Analyse = Callable[[Match], Awaitable[Thought]]
"""Asks the analyst about the last position of an unfinished match. It scores every move."""

MOVES_TO_HOLD = 5
"""A draw counts as held after so many of the user's moves."""


@dataclass(frozen=True)
class Feedback:
    """What a judge makes of one move."""

    grade: Grade
    solves: bool = False
    """Whether the exercise is over, once the `replies` are played."""
    replies: tuple[Move, ...] = ()
    """After a right move: the other side's moves, up to the user's next turn."""
    advice: str = ""
    """After a wrong move, it never names the right one."""
    cells: tuple[str, ...] = ()
    """Those that the advice speaks of."""
    line: tuple[Move, ...] = ()
    """Moves to show on the board after the user's, such as its refutation."""
    judgement: Judgement | None = None
    """The move's scores, if an engine graded it."""


class Judge(ABC):
    """The user plays the side to move in `start`. `found` counts their right moves so far."""

    start: Match
    cells: tuple[str, ...] = ()
    """The cells that the question speaks of."""

    def position(self, found: int) -> Match:
        """Where an exercise is taken up again. Most begin anew."""
        return self.start

    def grade(self, match: Match, found: int) -> Feedback | None:
        """The match's last move, or None if only `examine` can tell."""
        return None

    async def examine(self, match: Match, found: int) -> Feedback:
        """The same with an engine's help. It also explains a wrong move that had no advice."""
        raise NotImplementedError

    @abstractmethod
    def hint(self, match: Match, found: int) -> Hint: ...

    @abstractmethod
    def solution(self, match: Match, found: int) -> tuple[Move, ...]:
        """The moves of both sides to show a user who gives up here."""


class Aim(Enum):
    WIN = auto()
    DRAW = auto()
    MOVE = auto()
    """Nothing is proven, or the game is lost anyway: one good move is all there is to find."""


class EngineJudge(Judge):
    """Accepts any move as good as the best, and plays the position out against it."""

    def __init__(
        self,
        start: Match,
        thought: Thought,
        analyse: Analyse,
        to_beat: Score | None = None,
        plays_out: bool = True,
    ) -> None:
        """`thought` is about `start`. The first move must do better than `to_beat`, if any can.

        Without `plays_out`, that move is all that is asked.
        """
        self.start, self.best = start, best_of(thought)[1] if thought.scores else Score(0)
        is_draw = self.best.proven and not self.best.value
        self.aim = Aim.WIN if self.best.is_win else Aim.DRAW if is_draw else Aim.MOVE
        if not plays_out:
            self.aim = Aim.MOVE
        self._analyse, self._to_beat = analyse, to_beat
        self._thoughts = {start.state: thought}

    def thought(self, match: Match) -> Thought:
        """About a position in which the user has been asked to move."""
        return self._thoughts[match.state]

    def hint(self, match: Match, found: int) -> Hint:
        return hint(match.game, match.state, self.thought(match))

    def solution(self, match: Match, found: int) -> tuple[Move, ...]:
        thought = self.thought(match)
        line = line_of(thought, best_of(thought)[0])
        return line if self.aim is Aim.WIN else line[:1]

    async def defend(self, match: Match, thought: Thought) -> Move:
        """The other side's move, given the analyst's thought about its position."""
        return best_of(thought)[0]

    async def examine(self, match: Match, found: int) -> Feedback:
        following = await self._think(match)
        thought = with_hindsight(match, self._thoughts[match.states[-2]], following)
        judged = judge_last(match, thought, following)
        if judged is None:
            raise InarowError("the engine has no score for it")
        # An estimate never refuses the move that a hint gives.
        hinted = judged.move == best_of(self._thoughts[match.states[-2]])[0]
        if not (self._accepts(judged, thought, found) or (hinted and not judged.score.proven)):
            return self._refute(match, judged, thought, following)
        enough = {Aim.MOVE: 1, Aim.DRAW: MOVES_TO_HOLD}.get(self.aim) == found + 1
        ahead = match.copy()
        while following and not enough and ahead.turn != self.start.turn:
            ahead.play(await self.defend(ahead, following))
            following = await self._think(ahead)
        replies = tuple(ahead.moves[len(match.moves) :])
        if self.aim is Aim.WIN and self._win_is_gone(ahead, following):
            # The move had only an estimate, which the reply has proved too high.
            return Feedback(Grade.WRONG, line=replies, judgement=judged)
        if following:
            self._thoughts[ahead.state] = following
        return Feedback(Grade.RIGHT, enough or not following, replies, judgement=judged)

    async def _think(self, match: Match) -> Thought | None:
        return None if match.outcome else await self._analyse(match)

    def _accepts(self, judged: Judgement, thought: Thought, found: int) -> bool:
        must_beat = self._to_beat if not found and judged.score < judged.best_score else None
        if must_beat is not None and judged.score <= must_beat:
            return False
        return is_acceptable(thought, judged.move)

    def _win_is_gone(self, match: Match, thought: Thought | None) -> bool:
        if thought is None:
            return match.outcome is None or match.outcome.winner != self.start.turn
        return all(score.proven and not score.is_win for score in thought.scores.values())

    def _refute(
        self, match: Match, judged: Judgement, thought: Thought, following: Thought | None
    ) -> Feedback:
        if judged.score.is_win:
            return Feedback(Grade.SLOWER, judgement=judged)
        choice = Choice.of(match.game, match.states[-2], judged.move, thought, following)
        remark = coach_for(match.game).warn(choice) if judged.score.is_loss else None
        line = line_of(following, best_of(following)[0]) if following else ()
        if remark and remark.line[:1] == (judged.move,):
            line = remark.line[1:]
        if not (judged.score.is_loss and judged.score.plies <= 2 * SHORT):
            line = line[:GLIMPSE]
        advice, cells = (remark.advice, remark.cells) if remark else ("", ())
        return Feedback(Grade.WRONG, advice=advice, cells=cells, line=line, judgement=judged)


class SolutionJudge(Judge):
    """Follows a puzzle's solution. The engine is asked how to refute a wrong move.

    Where a game's puzzles branch, it also takes any win that the engine finds to be as fast.
    """

    def __init__(self, puzzle: Puzzle, analyse: Analyse) -> None:
        self.puzzle, self.start, self._analyse = puzzle, puzzle.match(), analyse
        self._branches = puzzle.goal is Goal.WIN and self.start.game.kit.puzzles_branch
        self._path = puzzle
        """The puzzle with the solution that the user has taken."""

    def position(self, found: int) -> Match:
        match = self.puzzle.match()
        for move in self.puzzle.solution[: 2 * found]:
            match.play(move)
        return match

    def grade(self, match: Match, found: int) -> Feedback | None:
        game, (right, *rest) = match.game, self._path.solution[2 * found :]
        move = game.format_move(match.moves[-1])
        if move == right:
            return Feedback(Grade.RIGHT, not rest, tuple(map(game.parse_move, rest[:1])))
        if self._branches:
            return Feedback(Grade.RIGHT, solves=True) if self._is_won(match) else None
        return Feedback(Grade.SLOWER if move in self.puzzle.slower[found] else Grade.WRONG)

    async def examine(self, match: Match, found: int) -> Feedback:
        following = None if match.outcome else await self._analyse(match)
        if self._branches and following and best_of(following)[1].is_loss:
            return self._branch(match, found, following)
        remark = refutation(self.puzzle.goal, match, following)
        return Feedback(Grade.WRONG, advice=remark.advice, cells=remark.cells, line=remark.line[1:])

    def _is_won(self, match: Match) -> bool:
        return match.outcome is not None and match.outcome.winner == self.start.turn

    def _branch(self, match: Match, found: int, following: Thought) -> Feedback:
        """After another move that wins, the engine's line becomes the solution."""
        (reply, score), ahead = best_of(following), match.copy()
        for move in line_of(following, reply):
            ahead.play(move)
        if found + 1 + score.moves > self.puzzle.moves or not self._is_won(ahead):
            return Feedback(Grade.SLOWER)
        self._path = replace(self.puzzle, solution=ahead.notation[len(self.start.moves) :])
        return Feedback(Grade.RIGHT, replies=(reply,))

    def hint(self, match: Match, found: int) -> Hint:
        return puzzle_hint(self._path, match, found)

    def solution(self, match: Match, found: int) -> tuple[Move, ...]:
        return known_thought(self._path, match.game, found).line


class DrillJudge(EngineJudge):
    """A lesson's won position, to be played out. Any move that keeps the win will do."""

    def __init__(self, lesson: Lesson, number: int, analyse: Analyse) -> None:
        step, start = lesson.steps[number], lesson.match(number)
        super().__init__(start, Thought(start.game.parse_move(step.key)), analyse)
        self.step, self.aim = step, Aim.WIN

    def hint(self, match: Match, found: int) -> Hint:
        steps = super().hint(match, found)
        return steps if found else replace(steps, idea=self.step.hint)

    async def examine(self, match: Match, found: int) -> Feedback:
        if not self.thought(self.start).scores:
            self._thoughts[self.start.state] = await self._analyse(self.start)
        feedback = await super().examine(match, found)
        if feedback.grade is Grade.WRONG and not feedback.advice:
            return replace(feedback, advice="That lets the win slip.")
        return feedback

    def _accepts(self, judged: Judgement, thought: Thought, found: int) -> bool:
        return judged.score.is_win


class RepertoireJudge(Judge):
    """A line of a repertoire: one side's `turns`, each with the move to remember."""

    def __init__(self, turns: list[Opening]) -> None:
        self.turns, self.start = turns, turns[0].match()

    def grade(self, match: Match, found: int) -> Feedback:
        game, state, move = match.game, match.states[-2], match.moves[-1]
        turn, name = self.turns[found], coach_for(game).name_of(state, move)
        if is_symmetric(game, state) and game.format_move(move) == turn.mirrored().move:
            self.turns = [each.mirrored() for each in self.turns]
            turn = self.turns[found]
        if game.format_move(move) == turn.move:
            replies = tuple(later.match().moves[-1] for later in self.turns[found + 1 : found + 2])
            return Feedback(Grade.RIGHT, not replies, replies, turn.why)
        scores = turn.scores()
        score, best = scores[move], scores[game.parse_move(turn.move)]
        if score == best or score.is_win:
            worth = "also wins" if score.is_win else "is as good"
            advice = f"{name} {worth}, but the repertoire has another move. It costs nothing."
            return Feedback(Grade.SLOWER, advice=advice)
        return Feedback(Grade.WRONG, advice=f"{name} {_shortfall(score, best)}.")

    def hint(self, match: Match, found: int) -> Hint:
        return hint(match.game, match.state, Thought(self.solution(match, found)[0]))

    def solution(self, match: Match, found: int) -> tuple[Move, ...]:
        return (match.game.parse_move(self.turns[found].move),)


def _shortfall(score: Score, best: Score) -> str:
    if score.is_loss and score.plies <= SHORT:
        return f"loses in {plural(score.moves, 'move')}"
    if best.is_loss:
        return f"loses {plural(best.moves - score.moves, 'move')} sooner than the best defence"
    there_is = "a win" if best.is_win else "a draw"
    return f"{'loses' if score.is_loss else 'only draws'} with best play, and there is {there_is}"


class ScriptJudge(Judge):
    """One step of a lesson, whose text has an answer to every move."""

    def __init__(self, lesson: Lesson, number: int) -> None:
        self.step, self.start = lesson.steps[number], lesson.match(number)
        self.cells = self._cells_in(self.step.text)

    def _cells_in(self, text: str) -> tuple[str, ...]:
        return tuple(cell_pattern(self.start.game).findall(text))

    def grade(self, match: Match, found: int) -> Feedback:
        game, move = match.game, match.moves[-1]
        grade, response = self.step.response_to(game.format_move(move))
        text = response.text.format(**coach_for(game).lesson_fields(move))
        line = tuple(map(game.parse_move, response.line.split()))
        return Feedback(grade, grade is Grade.RIGHT, (), text, self._cells_in(text), line)

    def hint(self, match: Match, found: int) -> Hint:
        thought = Thought(self.solution(match, found)[0])
        return replace(hint(match.game, match.state, thought), idea=self.step.hint)

    def solution(self, match: Match, found: int) -> tuple[Move, ...]:
        return (match.game.parse_move(self.step.right[0].moves.split()[0]),)
