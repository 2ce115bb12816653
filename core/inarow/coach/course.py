"""The course of a game as its players lived it: who was winning when, and what changed that."""

from collections.abc import Mapping
from dataclasses import dataclass

from inarow.coach.general import coach_for
from inarow.coach.remark import SLOW, last_chance
from inarow.coach.verdict import Choice, is_grave, verdict_on
from inarow.game import Game, Player, side_name
from inarow.score import Score
from inarow.wording import plural, sentences

_AHEAD, _STILL_AHEAD = 80, 65
"""The estimates, in percent, at which a lead begins and below which it ends."""


@dataclass
class _Lead:
    """A side was on top from just before the move `first`, until the move `last` ended that."""

    side: Player
    first: int
    last: int | None = None
    proven: bool = True

    @property
    def length(self) -> int:
        return (self.last or self.first) - self.first


def losing_move(choices: Mapping[int, Choice], loser: Player) -> int | None:
    """The ply of the mistake after which the loser never had a fair chance again."""
    ply = last_chance(choices, loser)
    if ply and is_grave(verdict_on(choices[ply].score, choices[ply].best_score)):
        return ply
    return None


def course(
    game: Game,
    choices: Mapping[int, Choice],
    winner: Player | None,
    key_moment: int | None,
    you: Player | None,
) -> str:
    """`choices` has every ply in order, and `key_moment` is the most instructive of them.

    The side that is `you` is addressed as such.
    """
    return _Teller(game, choices, you).tell(winner, key_moment) if choices else ""


def _leader(side: Player, score: Score, before: Player | None) -> Player | None:
    for who, percent in ((side, score.percent), (side.other, 100 - score.percent)):
        if percent >= (_STILL_AHEAD if who == before else _AHEAD):
            return who
    return None


def _leads(choices: Mapping[int, Choice]) -> list[_Lead]:
    """Each move gives two readings: the position before it, and the one that it made."""
    leads: list[_Lead] = []
    leader = None
    for ply, choice in choices.items():
        if choice.is_unweighed:
            continue
        for first, score in ((ply, choice.best_score), (ply + 1, choice.score)):
            now = _leader(choice.side, score, leader)
            if now != leader and leader is not None:
                leads[-1].last = first - 1
            if now != leader and now is not None:
                leads.append(_Lead(now, first))
            if now is not None:
                leads[-1].proven &= score.proven
            leader = now
    return leads


class _Teller:
    def __init__(self, game: Game, choices: Mapping[int, Choice], you: Player | None) -> None:
        self.game, self.choices, self.you = game, choices, you
        self.leads = _leads(choices)
        self.final = self.leads[-1] if self.leads and self.leads[-1].last is None else None

    def tell(self, winner: Player | None, key_moment: int | None) -> str:
        if winner is None or self.final is None or self.final.side != winner:
            return self._undecided()
        loser, final = winner.other, self.final
        had, ply = self._longest(loser), losing_move(self.choices, loser)
        later = self._blunder(key_moment) if key_moment and key_moment > (ply or 0) else ""
        if ply is None and final.first == 1 and final.proven:
            whose = "yours" if loser == self.you else f"{self._name(loser)}'s"
            start = (
                f"{self._was(winner)} winning from the first move and never let go: against "
                f"perfect play, no move of {whose} could have saved the game."
            )
            return sentences(start, later)
        if had and ply and had.last == ply:
            return sentences(self._lead(had), self._turn(ply), later)
        earlier = ""
        if had and had.length >= SLOW:
            earlier = f"Earlier, {self._lead(had).replace('You were', 'you were')}"
        return sentences(self._turn(ply) if ply else "", self._lead(final), later, earlier)

    def _undecided(self) -> str:
        leads = [lead for side in Player if (lead := self._longest(side))]
        leads.sort(key=lambda lead: lead.first)
        parts = list(map(self._lead, leads))
        if leads and (ply := leads[-1].last) and self.choices[ply].side == leads[-1].side:
            parts.append(self._turn(ply))
        return sentences(*parts, self._lead(self.final) if self.final else "")

    def _longest(self, side: Player) -> _Lead | None:
        """Of the side's leads that ended. A win in theory before the first move is none."""
        ended = [
            lead
            for lead in self.leads
            if lead.side == side and lead.last and lead.last >= max(2, lead.first)
        ]
        return max(reversed(ended), key=lambda lead: lead.length, default=None)

    def _name(self, side: Player) -> str:
        return side_name(self.game, self.choices[max(self.choices)].after, side)

    def _was(self, side: Player) -> str:
        return "You were" if side == self.you else f"{self._name(side)} was"

    def _lead(self, lead: _Lead) -> str:
        state = f"{self._was(lead.side)} {'winning' if lead.proven else 'well ahead'}"
        if lead.last is None:
            return f"{state} from move {lead.first} on." if lead.first in self.choices else ""
        if lead.last == lead.first:
            return f"{state} on move {lead.first}."
        return f"{state} from move {lead.first} to move {lead.last}."

    def _turn(self, ply: int) -> str:
        """What a move changed. Empty unless it is a clear mistake."""
        choice, name = self.choices[ply], coach_for(self.game).name_of
        score, best = choice.score, choice.best_score
        if not is_grave(verdict_on(score, best)):
            return ""
        if score.proven and best.proven:
            change = f"turned {_result(best)} into {_result(score)}"
        else:
            change = "was the turning point"
        return f"{self._move(ply)} {change}, where {name(choice.state, choice.best)} {choice.gain}."

    def _blunder(self, ply: int) -> str:
        """A short loss in a game that was lost already. Empty for any other move."""
        score, best = self.choices[ply].score, self.choices[ply].best_score
        if not (score.is_loss and is_grave(verdict_on(score, best))):
            return ""
        return f"{self._move(ply)} then allowed a win in {plural(score.moves, 'move')}."

    def _move(self, ply: int) -> str:
        choice = self.choices[ply]
        whose = "Your" if choice.side == self.you else f"{self._name(choice.side)}'s"
        return f"{whose} move {ply}, {coach_for(self.game).name_of(choice.state, choice.move)},"


def _result(score: Score) -> str:
    return "a win" if score.is_win else "a loss" if score.is_loss else "a draw"
