"""Judging the moves of a game from the analyst's thoughts. Nothing here searches."""

from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean

from inarow.agent import Thought
from inarow.coach.course import course
from inarow.coach.general import coach_for
from inarow.coach.judgement import Judgement, judge
from inarow.coach.key_moments import KeyMoments, key_moments
from inarow.coach.verdict import (
    ALL_BUT_LOST,
    BLUNDERED,
    Choice,
    best_of,
    drop,
    is_grave,
    line_of,
    verdict_on,
)
from inarow.errors import InarowError
from inarow.game import Game, Move, Player, State
from inarow.match import Match
from inarow.score import Score
from inarow.wording import sentences

MAX_CHECKS = 6
"""In one position, how many other moves are searched before the coach stops looking for one."""
_LOSING_SHARE = 1 / 3
"""The part of a side's accuracy that is forfeit with the move that lost the game."""


class Review:
    """The judgements of a match as it stands now. Every query works while thoughts are missing.

    `thoughts[n]` is about the position after `n` moves, and so judges ply `n + 1`. The order in
    which thoughts are added makes no difference.

    The move played gets a search of its own, in the next position. Once every position has its
    thought, a move that the coach would recommend on an estimate gets a deep one: its check. So
    does a move played that only the next position's estimate condemns.
    """

    def __init__(self, match: Match, thoughts: Mapping[int, Thought] | None = None) -> None:
        self.game, self.moves, self.states = match.game, match.moves, match.states
        self.searched: dict[int, Thought] = {}
        """The thoughts as the engine gave them."""
        self.checks: dict[int, Thought] = {}
        """For a position, the scores of the moves that were checked, and the last one's line."""
        self.thoughts: dict[int, Thought] = {}
        """The engine's thoughts, corrected by later positions and by the checks."""
        self.outdated: set[int] = set()
        """The positions whose thoughts are used only until they are analysed again."""
        self.deep = False
        """Whether the engine is to search each position for longer."""
        self._match, self._outcome = match.copy(), match.outcome
        self._positions = range(len(self.states) if self._outcome is None else len(self.moves))
        self._coach = coach_for(self.game)
        self._judged: dict[int, tuple[Choice, Judgement]] = {}
        """Each move as judged by itself, kept until a thought on either side of it changes."""
        self._planned: KeyMoments | None = None
        for ply, thought in (thoughts or {}).items():
            self.add(ply, thought)

    def add(self, ply: int, thought: Thought, checks: Thought | None = None) -> None:
        """Take the thought about the position after `ply` moves, in place of any earlier one."""
        if ply not in self._positions:
            raise InarowError(f"the game has no unfinished position after {ply} moves")
        self.searched[ply] = thought
        self.checks.pop(ply, None)
        if checks:
            self.checks[ply] = checks
        self.outdated.discard(ply)
        self._planned = None
        while ply in self.searched:
            wiser = self._with_hindsight(ply)
            if wiser == self.thoughts.get(ply):
                break
            self.thoughts[ply] = wiser
            self._judged.pop(ply, None)
            self._judged.pop(ply + 1, None)
            ply -= 1

    def _with_hindsight(self, ply: int) -> Thought:
        """The thought, corrected by the searches of the move played and of those checked."""
        thought, following = self.searched[ply], self.thoughts.get(ply + 1)
        checks, scores, lines = self.checks.get(ply), dict(thought.scores), {}
        if following and following.scores and (move := self.moves[ply]) in scores:
            seen = _score_by(self.game, self.states[ply], move, following)
            if checks and not seen.proven:
                seen = checks.scores.get(move, seen)
            scores[move], lines[move] = _for_played(scores[move], seen), (move, *following.line)
        others = self._others_checked(ply)
        scores |= {m: _for_other(scores[m], seen) for m, seen in others.items()}
        if checks:
            lines[checks.move] = checks.line
        if len(others) >= MAX_CHECKS:
            # The rest looked worse than these, so they are taken to be no better.
            tried = {*others, self.moves[ply]}
            cap = Score(max(ALL_BUT_LOST, *(scores[move].value for move in tried)))
            scores |= {m: min(score, cap) for m, score in scores.items() if m not in tried}
            thought = replace(thought, move=max(others, key=scores.__getitem__))
        if ply < len(self.moves) and (
            rivals := self._coach.rivals(self.states[ply], self.moves[ply])
        ):
            scores = {move: scores[move] for move in rivals if move in scores} or scores
        if scores == thought.scores and thought is self.searched[ply]:
            return thought
        best, _ = best_of(replace(thought, scores=scores))
        line = line_of(thought, best)
        if best in lines and (len(line) == 1 or scores[best] != thought.scores[best]):
            line = lines[best]
        return replace(thought, move=best, scores=scores, line=line)

    def pending(self) -> list[int]:
        """The positions still to analyse. The last is first: what it proves helps the rest."""
        done = self.searched.keys() - self.outdated
        if unsearched := [ply for ply in reversed(self._positions) if ply not in done]:
            return unsearched
        return [ply for ply in reversed(range(len(self.moves))) if self._unchecked(ply)]

    def _others_checked(self, ply: int) -> dict[Move, Score]:
        checked = self.checks[ply].scores if ply in self.checks else {}
        played = self.moves[ply : ply + 1]
        return {move: seen for move, seen in checked.items() if move not in played}

    def _unchecked(self, ply: int) -> list[Move]:
        """The moves whose search could still undo what the coach recommends here."""
        game, checked = self.game, self.checks[ply].scores if ply in self.checks else {}
        if game.solved or game.small:
            return []
        judged, scores = self.judgement(ply + 1), self.thoughts[ply].scores
        if not (judged and judged.recommended):
            return []
        is_condemned = judged.score < self.searched[ply].scores[judged.move]
        if is_condemned and not judged.score.proven and judged.move not in checked:
            return [judged.move]
        if len(self._others_checked(ply)) >= MAX_CHECKS:
            return []
        return [
            move
            for move in judged.recommended
            if move not in checked
            and (scores[move].is_loss or not scores[move].proven)
            and game.moves(game.play(self.states[ply], move))
        ]

    def is_check(self, ply: int) -> bool:
        """Whether a pending position waits only for a check, which wants a deep search."""
        return ply in self.searched and ply not in self.outdated

    def question(self, ply: int) -> Match:
        """What the engine is to think about for a pending position: that, or a move to check."""
        match = self._match.cut(ply)
        if self.is_check(ply):
            match.play(self._unchecked(ply)[0])
        return match

    def answer(self, ply: int, question: Match, thought: Thought) -> None:
        """Take the engine's thought about the last position of a `question`."""
        if len(question.moves) == ply:
            self.add(ply, thought)
            return
        move, own = question.moves[-1], self.searched[ply]
        seen = _score_by(self.game, self.states[ply], move, thought) if thought.scores else None
        earlier = self.checks[ply].scores if ply in self.checks else {}
        scores = {**earlier, move: seen or own.scores[move]}
        self.add(ply, own, Thought(move, scores, (move, *thought.line)))

    def deepen(self) -> bool:
        """Make every position with an estimate pending again. False if that could add nothing."""
        guessed = {
            ply
            for ply, thought in self.searched.items()
            if not all(score.proven for score in thought.scores.values())
        }
        if self.deep or not (guessed or self.pending()):
            return False
        self.deep = True
        self.outdated |= guessed
        return True

    @property
    def _key_moments(self) -> KeyMoments:
        if self._planned is None:
            for ply, move in enumerate(self.moves, 1):
                thought, following = self.thoughts.get(ply - 1), self.thoughts.get(ply)
                if ply not in self._judged and thought and move in thought.scores:
                    game, state = self.game, self.states[ply - 1]
                    choice = Choice.of(game, state, move, thought, following)
                    self._judged[ply] = choice, judge(game, state, move, thought, ply, following)
            known = sorted(self._judged.items())
            choices = {ply: choice for ply, (choice, _) in known}
            judgements = {ply: judged for ply, (_, judged) in known}
            self._planned = key_moments(self.game, self.states, self.moves, choices, judgements)
        return self._planned

    def judgement(self, ply: int) -> Judgement | None:
        """The judgement of a move, counting from 1, if it is known yet."""
        return self._key_moments.judgements.get(ply)

    @property
    def judgements(self) -> list[Judgement]:
        """Those known so far, in the order of play."""
        return list(self._key_moments.judgements.values())

    @property
    def turning_points(self) -> list[int]:
        """The plies of the mistakes, blunders and missed wins, in order."""
        return [judged.ply for judged in self.judgements if is_grave(judged.verdict)]

    @property
    def lessons(self) -> list[int]:
        """The plies worth studying, the most useful first; at most three a side."""
        return list(self._key_moments.plies)

    @property
    def story(self) -> str:
        """Who was winning when, the move that changed it, and the threat behind a slow loss."""
        return self.story_for(None)

    def story_for(self, you: Player | None) -> str:
        """The story as it is told to one side. Empty until every move is judged."""
        planned = self._key_moments
        if len(self._judged) < len(self.moves):
            return ""
        choices = {ply: choice for ply, (choice, _) in sorted(self._judged.items())}
        first = next(iter(planned.plies), None)
        return sentences(course(self.game, choices, planned.winner, first, you), planned.story)

    @property
    def losing_move(self) -> int | None:
        """The ply of the mistake after which the loser never had a fair chance again."""
        return self._key_moments.losing_move

    @property
    def winning_move(self) -> int | None:
        """The ply of the move that won the game, whose advice is praise."""
        return self._key_moments.winning_move

    def accuracy(self, side: Player) -> float | None:
        """From 0 to 100, over the side's moves that could have gone wrong, if any could."""
        own = [judged for judged in self.judgements if judged.side == side]
        counted = [judged for judged in own if self._could_go_wrong(judged)] or own
        if not counted:
            return None
        mean = fmean(judged.accuracy for judged in counted)
        if all(judged.best_score.is_loss for judged in own):  # It could only hold out.
            mean = min(mean, fmean(judged.accuracy for judged in own))
        lost = any(judged.ply == self.losing_move for judged in own)
        return mean * (1 - _LOSING_SHARE * lost)

    def _could_go_wrong(self, judged: Judgement) -> bool:
        worst = min(self.thoughts[judged.ply - 1].scores.values())
        return verdict_on(worst, judged.best_score).bad

    def standing(self, ply: int) -> Score | None:
        """The first player's score after `ply` moves. A finished game's has 0 `plies`."""
        if self._outcome is not None and ply == len(self.moves):
            if self._outcome.winner is None:
                return Score.draw()
            side, score = self._outcome.winner, Score.win(0)
        elif (thought := self.thoughts.get(ply)) and thought.scores:
            side, score = self.game.turn(self.states[ply]), best_of(thought)[1]
        elif judged := self.judgement(ply):
            side, score = judged.side, judged.score
            score = Score(score.value, score.proven, max(0, score.plies - 1), score.draws)
        else:
            return None
        return score if side == Player.FIRST else -score


def _score_by(game: Game, state: State, move: Move, following: Thought) -> Score:
    """The score of a move, by the thought about the position after it."""
    after, (_, score) = game.play(state, move), best_of(following)
    proven = sum(each.proven for each in following.scores.values())
    if score.proven and not score.is_win and proven < len(game.moves(after)):
        score = Score(max(ALL_BUT_LOST, score.value))  # Another reply may yet do better.
    if game.turn(after) != game.turn(state):
        score = -score
    return replace(score, plies=score.plies + 1) if score.proven and score.value else score


def _proof(first: Score, second: Score) -> Score | None:
    """Of two searches of a move, the one that proves it; of two proofs, the shorter."""
    return min((s for s in (first, second) if s.proven), key=lambda s: s.plies, default=None)


def _for_played(own: Score, seen: Score) -> Score:
    """The move played has the benefit of the doubt, unless its own search found something big."""
    return _proof(own, seen) or (seen if drop(seen, own) >= BLUNDERED else max(own, seen))


def _for_other(own: Score, seen: Score) -> Score:
    """Another move is better only as far as both of its searches agree."""
    return _proof(own, seen) or min(own, seen)


def with_hindsight(match: Match, thought: Thought, following: Thought | None) -> Thought:
    """The thought before the match's last move, corrected by what `following` proves."""
    ply = len(match.moves)
    if following is None:
        return thought
    return Review(match, {ply - 1: thought, ply: following}).thoughts[ply - 1]


def judge_last(match: Match, thought: Thought, following: Thought | None) -> Judgement | None:
    """The match's last move, by the thoughts before and after it. None if it has no score."""
    move, thought = match.moves[-1], with_hindsight(match, thought, following)
    if move not in thought.scores:
        return None
    return judge(match.game, match.states[-2], move, thought, len(match.moves), following)
