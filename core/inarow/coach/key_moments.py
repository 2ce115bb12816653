"""The key moments of a game: its story, the move that won, and the mistakes that teach most."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from inarow.coach.course import losing_move
from inarow.coach.general import coach_for
from inarow.coach.judgement import Judgement
from inarow.coach.remark import Motif, Remark, last_chance
from inarow.coach.verdict import (
    IN_SIGHT,
    NOISE,
    SHORT,
    Choice,
    Verdict,
    cost,
    drop,
    horizon,
    is_grave,
)
from inarow.game import PLAYERS, Game, Move, Player, State

MAX_MOMENTS_A_SIDE = 3

# A key moment's weight is the cost of its move, plus any of these bonuses.
_NAMED, _LAST_CHANCE, _PRAISE, _DECISIVE = 8, 12, 20, 25
_UNTELLING = (None, Motif.OPENING)
"""The motifs of a key moment that names no tactical idea."""
_REPEATED = 0.5
"""The share of its weight that a key moment keeps if an earlier one has its motif."""


@dataclass(frozen=True)
class KeyMoments:
    judgements: dict[int, Judgement]
    """With the remarks that only the whole game can give."""
    plies: list[int]
    story: str
    winning_move: int | None
    losing_move: int | None
    winner: Player | None


def key_moments(
    game: Game,
    states: Sequence[State],
    moves: Sequence[Move],
    choices: Mapping[int, Choice],
    judgements: Mapping[int, Judgement],
) -> KeyMoments:
    """`choices` and `judgements` have the same plies, which need not be all those of the game."""
    return _Planner(game, states, moves, choices, judgements).key_moments()


class _Planner:
    def __init__(
        self,
        game: Game,
        states: Sequence[State],
        moves: Sequence[Move],
        choices: Mapping[int, Choice],
        judgements: Mapping[int, Judgement],
    ) -> None:
        self.game, self.choices, self.judged = game, choices, dict(judgements)
        self.coach = coach_for(game)
        self.story = self.coach.story(states, moves, choices)
        self.winner = _winner(game, states[-1], choices.get(len(moves)))
        self.weights = {ply: _weight(j) for ply, j in judgements.items() if j.verdict.bad}
        """For each ply that could be a key moment."""

    def key_moments(self) -> KeyMoments:
        self._note_escapes()
        decisive = praised = losing = None
        if self.winner is not None:
            losing = losing_move(self.choices, self.winner.other)
            decisive = self._explain_loss(self.winner.other, losing)
            praised = self._praise(self.winner)
        first = (decisive, losing, praised, self.story.last_chance if self.story else None)
        moments = [ply for side in PLAYERS for ply in self._choose(side, first)]
        if self.winner is not None:
            moments = self._with_ending(moments, self.winner.other)
        moments.sort(key=lambda ply: (ply != decisive, ply != losing, -self.weights[ply]))
        story = self.story.text if self.story else ""
        return KeyMoments(self.judged, moments, story, praised, losing, self.winner)

    def _with_ending(self, moments: list[int], loser: Player) -> list[int]:
        """If none of the loser's moments names an idea, add the first that shows how it ended."""
        own = [ply for ply in moments if self.judged[ply].side == loser]
        if any(self.judged[ply].motif not in _UNTELLING for ply in own):
            return moments
        for ply, choice in self.choices.items():
            if choice.side != loser or not choice.score.is_loss or choice.score.plies <= 2:
                continue
            if self.judged[ply].motif is Motif.OPENING:
                continue
            if not self.judged[ply].motif:
                if (remark := self.coach.trap(choice)) is None:
                    continue
                self._say(ply, remark)
            self.weights.setdefault(ply, 0)
            spare = own[MAX_MOMENTS_A_SIDE - 1 :] if ply not in own else []
            return list(dict.fromkeys([*(p for p in moments if p not in spare), ply]))
        return moments

    def _say(self, ply: int, remark: Remark) -> None:
        self.judged[ply] = self.judged[ply].with_remark(remark)

    def _remark(self, ply: int) -> Remark:
        judged = self.judged[ply]
        return Remark(
            judged.advice, judged.motif, judged.cells, judged.line, "", judged.recommended
        )

    def _note_escapes(self) -> None:
        """Say so where a short loss went unpunished, so the reader does not look for it."""
        for ply in self.weights:
            choice, answer = self.choices[ply], self.judged.get(ply + 1)
            short = choice.loss_is_the_point and choice.score.plies <= SHORT
            if short and answer and answer.side != choice.side and answer.verdict.bad:
                advice = f"{self.judged[ply].advice} In the game, {choice.opponent} missed it."
                self._say(ply, replace(self._remark(ply), advice=advice))

    def _explain_loss(self, loser: Player, losing: int | None) -> int | None:
        """The move that lost; if its point was out of sight, a later blunder that was not."""
        if self.story and (ply := self.story.last_chance):
            self._say(ply, self.story.at_last_chance(self.choices[ply], self._remark(ply)))
            if self.judged[ply].advice:
                self.weights[ply] = _weight(self.judged[ply]) + _LAST_CHANCE
        own = [ply for ply, judged in self.judged.items() if judged.side == loser]
        since = last_chance(self.choices, loser) or 0
        plain = [
            p
            for p in own
            if p > since and self.judged[p].verdict is Verdict.BLUNDER and self._horizon(p) <= SHORT
        ]
        decisive = losing
        if plain and (losing is None or self._horizon(losing) > IN_SIGHT):
            decisive = max(plain, key=self.weights.__getitem__)
        decisive = decisive or self._worst(own, since) or self._show_trap(own)
        decisive = decisive or self._show_slip(own)
        if decisive:
            self.weights[decisive] = self.weights.get(decisive, 0) + _DECISIVE
        return decisive

    def _horizon(self, ply: int) -> int:
        return horizon(self.choices[ply].score, self.choices[ply].best_score)

    def _worst(self, own: list[int], since: int) -> int | None:
        """In a game that no one move lost: the worst from the last chance on, or else before it."""
        told = [p for p in own if p in self.weights and self.judged[p].motif is not Motif.OPENING]
        turns = (since, self.story.last_chance if self.story else None)
        late = [p for p in told if p in turns or (p > since and is_grave(self.judged[p].verdict))]
        return max(late or told, key=self.weights.__getitem__, default=None)

    def _show_trap(self, own: list[int]) -> int | None:
        """The move that most hastened the end, or else the first with the end in sight."""

        def haste(ply: int) -> tuple[float, int]:
            choice = self.choices[ply]
            return choice.best_score.plies / choice.score.plies, ply

        lost = [p for p in own if self.choices[p].score.is_loss and self.choices[p].score.plies > 2]
        hasty = [p for p in lost if self.choices[p].best_score.is_loss and haste(p)[0] > 1]
        in_sight = [p for p in lost if self.choices[p].score.plies <= IN_SIGHT]
        for ply in [max(hasty, key=haste)] if hasty else in_sight:
            if remark := self.coach.trap(self.choices[ply]):
                self._say(ply, remark)
                return ply
        return None

    def _show_slip(self, own: list[int]) -> int | None:
        """In a game lost a little at a time, the move that cost most."""
        drops = {p: drop(self.judged[p].score, self.judged[p].best_score) for p in own}
        ply = max(drops, key=drops.__getitem__, default=None)
        if ply is None or drops[ply] <= NOISE or self.judged[ply].verdict.bad:
            return None
        remark = self.coach.criticise(self.choices[ply])
        advice = f"No move of yours was a clear mistake, but this one cost most. {remark.advice}"
        better = remark.recommended or (self.judged[ply].best,)
        self._say(ply, replace(remark, advice=advice, recommended=better))
        return ply

    def _praise(self, winner: Player) -> int | None:
        """Of the moves that held the win to the end, the one that made the deciding threat."""
        held: list[int] = []
        for ply, choice in self.choices.items():
            if choice.side == winner:
                held = [*held, ply] if choice.score.is_win else []
        sound = (p for p in held if not self.judged[p].verdict.bad and self._is_deciding_threat(p))
        if (praised := next(sound, None)) is None:
            return None
        remark = self.coach.praise(self.choices[praised])
        if self.story and praised == self.story.made:
            remark = self.story.at_winning_move(self.choices[praised], remark)
        self._say(praised, remark)
        if self.judged[praised].score.plies > 1:
            self.weights[praised] = _PRAISE
        return praised

    def _is_deciding_threat(self, ply: int) -> bool:
        """Whether the deciding threat stands by now. An overlooked one does not count."""
        story = self.story
        if story and story.overlooked:
            return self.choices[ply].score.plies <= SHORT
        return story is None or ply >= story.made

    def _choose(self, side: Player, first: tuple[int | None, ...]) -> list[int]:
        """The side's weightiest moments, of which no two make the same point."""
        left = {ply: w for ply, w in self.weights.items() if self.judged[ply].side == side}
        chosen: list[int] = []
        while left and len(chosen) < MAX_MOMENTS_A_SIDE:
            moment = self.judged[max(left, key=lambda ply: (ply in first, left[ply]))]
            del left[moment.ply]
            if moment.ply not in first and _is_padding(moment, len(chosen), side == self.winner):
                continue
            chosen.append(moment.ply)
            for ply in [ply for ply in left if ply not in first]:
                if _repeats(self.judged[ply], moment):
                    del left[ply]
                elif self.judged[ply].motif is moment.motif:
                    left[ply] *= _REPEATED
        return chosen


def _winner(game: Game, end: State, last: Choice | None) -> Player | None:
    """In a game that was broken off, the side that has a win in sight."""
    if outcome := game.outcome(end):
        return outcome.winner
    if last and last.score.proven and 0 < last.score.plies <= 2 * SHORT:
        return last.side if last.score.is_win else last.side.other
    return None


def _weight(judged: Judgement) -> float:
    lost = cost(judged.score, judged.best_score)
    if judged.motif is Motif.OPENING:
        return lost / 10
    return lost + (_NAMED if judged.motif else 0)


def _is_padding(moment: Judgement, others: int, won: bool) -> bool:
    """Whether it has too little to say beside so many other key moments."""
    if moment.motif is Motif.OPENING:
        return won or others > (1 if moment.score.is_loss else 0)
    if is_grave(moment.verdict) or not moment.verdict.bad:
        return False
    hopeless = moment.best_score.is_loss and moment.best_score.moves <= 3
    return others > 0 and (hopeless or moment.motif is None)


def _repeats(one: Judgement, other: Judgement) -> bool:
    """Whether both are theory, or both miss the same move in quick succession."""
    if Motif.OPENING in (one.motif, other.motif):
        return one.motif is other.motif
    return one.best == other.best and abs(one.ply - other.ply) <= 4
