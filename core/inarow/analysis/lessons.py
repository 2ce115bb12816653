"""What to study in a whole game: the story, the move that won, and the mistakes that teach most."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from inarow.analysis.choice import Choice
from inarow.analysis.judgement import Judgement
from inarow.analysis.motifs import praise, rows
from inarow.analysis.position import Position
from inarow.analysis.remark import Motif, Remark
from inarow.analysis.story import Story, last_chance, story_of, told_at_last_chance
from inarow.analysis.verdict import SHORT, Verdict, cost
from inarow.game import PLAYERS, Game, Move, Player, State

MOST_A_SIDE = 3

# A lesson's weight is the cost of its move, and these.
_DECISIVE, _NAMED, _PRAISE = 25, 8, 20
_REPEATED = 0.5
"""The share of its weight that is left to a lesson whose motif an earlier one has."""


@dataclass(frozen=True)
class Course:
    judgements: dict[int, Judgement]
    """With the remarks that only the whole game can give."""
    lessons: list[int]
    story: str
    winning_move: int | None


def plan(
    game: Game,
    states: Sequence[State],
    moves: Sequence[Move],
    choices: Mapping[int, Choice],
    judgements: Mapping[int, Judgement],
) -> Course:
    """`choices` and `judgements` have the same plies, which need not be all those of the game."""
    judged, story = dict(judgements), story_of(game, states, moves, choices)
    winner = _winner(game, states[-1], choices.get(len(moves)))
    weights = {ply: _weight(j) for ply, j in judged.items() if j.verdict.bad}
    winning_move = None
    if winner is not None:
        if decisive := _explain_loss(judged, choices, winner.other, story):
            weights[decisive] = _weight(judged[decisive]) + _DECISIVE
        if winning_move := _winning_move(choices, judged, winner, story):
            judged[winning_move] = judged[winning_move].with_remark(praise(choices[winning_move]))
            if judged[winning_move].score.plies > 1:
                weights[winning_move] = _PRAISE
    chosen = [ply for side in PLAYERS for ply in _choose(judged, weights, side, winning_move)]
    chosen.sort(key=lambda ply: -weights[ply])
    if first := next((ply for ply in chosen if winner not in (None, judged[ply].side)), None):
        chosen.insert(0, chosen.pop(chosen.index(first)))
    return Course(judged, chosen, story.text if story else "", winning_move)


def _winner(game: Game, end: State, last: Choice | None) -> Player | None:
    """In a game that was broken off, the side that has a proven win."""
    if outcome := game.outcome(end):
        return outcome.winner
    if last and last.score.proven and last.score.value and last.score.plies <= 2 * SHORT:
        return last.side if last.score.is_win else last.side.other
    return None


def _weight(judged: Judgement) -> float:
    if judged.motif is Motif.OPENING:
        return cost(judged.score, judged.best_score) / 10
    return cost(judged.score, judged.best_score) + (_NAMED if judged.motif else 0)


def _remark(judged: Judgement) -> Remark:
    return Remark(judged.advice, judged.motif, judged.cells, judged.line)


def _explain_loss(
    judged: dict[int, Judgement], choices: Mapping[int, Choice], loser: Player, story: Story | None
) -> int | None:
    """The ply that best shows why the game was lost. Its judgement is given what the story adds."""
    own = [ply for ply in sorted(judged) if judged[ply].side == loser]
    if story and (ply := story.last_chance):
        remark = told_at_last_chance(story, choices[ply], _remark(judged[ply]))
        judged[ply] = judged[ply].with_remark(remark)
    since = last_chance(choices, loser) or 0
    told = [p for p in own if p >= since and judged[p].advice and judged[p].motif != Motif.OPENING]
    if told:
        return max(told, key=lambda ply: _weight(judged[ply]))

    # Lost in the opening and defended well since: show the trap as it closed.
    before = [ply for ply in own if ply > since and (story is None or ply < story.made)]
    for ply in before[-1:]:
        position = Position.of(choices[ply].game, choices[ply].state)
        lost = position and rows.refutation(choices[ply], position)
        if lost and len(lost.path) > 2:
            judged[ply] = judged[ply].with_remark(rows.walked_into(choices[ply], lost))
            return ply
    return None


def _winning_move(
    choices: Mapping[int, Choice],
    judged: Mapping[int, Judgement],
    winner: Player,
    story: Story | None,
) -> int | None:
    """Of the moves that held the win to the end, the one that made the deciding threat."""
    held: list[int] = []
    for ply in sorted(choices):
        if choices[ply].side == winner:
            held = [*held, ply] if choices[ply].score.is_win else []
    sound = [ply for ply in held if not judged[ply].verdict.bad]
    made = story.made if story else 0
    return next((ply for ply in sound if ply >= made), None)


def _choose(
    judged: Mapping[int, Judgement], weights: Mapping[int, float], side: Player, praised: int | None
) -> list[int]:
    """The side's weightiest lessons, of which no two make the same point."""
    left = {ply: weight for ply, weight in weights.items() if judged[ply].side == side}
    chosen = [ply for ply in left if ply == praised]
    left = {ply: weight for ply, weight in left.items() if ply != praised}
    while left and len(chosen) < MOST_A_SIDE:
        lesson = judged[max(left, key=left.__getitem__)]
        del left[lesson.ply]
        if chosen and lesson.motif is None and lesson.verdict is Verdict.INACCURACY:
            continue
        chosen.append(lesson.ply)
        for ply in [ply for ply in left if lesson.motif and judged[ply].motif is lesson.motif]:
            if lesson.motif is Motif.OPENING or judged[ply].line[-1:] == lesson.line[-1:]:
                del left[ply]
            else:
                left[ply] *= _REPEATED
    return chosen
