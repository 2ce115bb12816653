"""The coach of Connect Four and tic-tac-toe, and the story of a slow loss in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from inarow.coach.general import Coach, well_played
from inarow.coach.remark import SLOW, Motif, Remark, Story, Threat, distinct, last_chance
from inarow.coach.verdict import Choice
from inarow.game import PLAYERS, Move, State
from inarow.games.lines import remarks
from inarow.games.lines.position import Finish, Position, both, on_row, why_that_row
from inarow.games.lines.rules import LineGame
from inarow.games.square import PLACE_WORDS
from inarow.score import Score
from inarow.wording import sentences

_PLANS = {
    Motif.FORK: "Look for two threats at once.",
    Motif.STACK: "Look for two threats, one above the other.",
    Motif.ZUGZWANG: "Your opponent can be made to run out of safe moves.",
}


class LineCoach(Coach):
    game: LineGame

    def __init__(self, game: LineGame) -> None:
        super().__init__(game)
        self.move_prefix = "column " if game.gravity else ""

    def _at(self, state: State) -> Position:
        return Position.of(self.game, state)

    def cells_of(self, state: State, move: Move) -> tuple[str, ...]:
        return (self.game.format_cell(*self.game.place_of(state, move)),)

    def label(self, state: State, move: Move) -> str:
        return self.cells_of(state, move)[0]

    def name_of(self, state: State, move: Move) -> str:
        position = self._at(state)
        return position.say(position.cell_of(move))

    def threats(self, state: State) -> list[Threat]:
        """Both sides' empty cells that would complete a line, playable yet or not."""
        position = self._at(state)
        return [
            Threat(
                position.name(cell),
                side,
                position.is_odd(cell) if position.gravity else None,
                cell in position.playable,
            )
            for side in PLAYERS
            for cell in position.threats[side]
        ]

    def danger(self, state: State) -> str:
        position = self._at(state)
        if not position.wins(position.turn.other):
            return ""
        return f"{self.game.sides[position.turn.other]} is threatening {position.goal}."

    def plan(self, state: State, line: Sequence[Move], score: Score) -> str:
        finish = Finish.proven(self._at(state), line, score)
        return _PLANS.get(finish.motif, "") if finish else ""

    def idea(self, state: State, move: Move) -> str:
        position = self._at(state)
        cell = position.cell_of(move)
        other = position.turn.other
        them, passed, after = position.game.sides[other], position.passed(), position.play(cell)
        if any(map(passed.forks, passed.playable)):
            if after.wins(position.turn):
                return (
                    f"{them} is about to make two threats at once. Get in first with one of yours."
                )
            if not any(map(after.forks, after.playable)):
                return f"{them} is about to make two threats at once. Stop that now."
        if made := position.new_threats(cell):
            if not position.gravity or made[0] in after.playable:
                return f"Make a threat that {them} must block."
            return (
                f"You can make a threat on an {'odd' if position.is_odd(made[0]) else 'even'} row."
            )
        if passed.new_threats(cell):
            return f"{them} is about to make a threat. Take the cell that it needs."
        for side, whose in ((other, f"{them}'s"), (position.turn, "your own")):
            under = [c for c in position.playable if position.above(c) in position.threats[side]]
            if under and cell not in under:
                return f"Stay out from under {whose} threat, and find a safe move elsewhere."
        if position.open_lines(cell) == max(map(position.open_lines, position.playable)):
            return "Take a cell that lies on as many open lines as you can."
        return ""

    def point_of(self, state: State, move: Move) -> str:
        position = self._at(state)
        cell, side = position.cell_of(move), position.turn
        them, passed, after = self.game.sides[side.other], position.passed(), position.play(cell)
        if cell in position.wins(side):
            others = [c for c in position.line_through(cell, side) if c != cell]
            return f"completes {position.goal}, with {both(position, others)}"
        if cell in position.wins(side.other):
            return f"blocks {them}'s {position.goal}"
        if passed.forks(cell):
            return f"takes the cell from which {them} would make two threats at once"
        if wins := after.wins(side):
            return f"gains time, since {them} must block at {position.say(wins[0])}"
        if made := passed.new_threats(cell):
            return f"takes the cell with which {them} would threaten {both(position, made)}"
        under = [c for c in position.playable if position.above(c) in position.threats[side.other]]
        if under and {*under, cell} == set(position.playable):
            return f"is the only move that is not under a threat of {them}'s"
        if made := position.new_threats(cell):
            return f"makes a threat of your own at {position.say(made[0])}"
        forks = list(filter(passed.forks, passed.playable))
        if forks and position.holds(cell):
            return f"spoils the two threats that {them} would make with {position.say(forks[0])}"
        return ""

    def describe_reply(self, state: State, reply: Move) -> str:
        position = self._at(state)
        them, cell = self.game.sides[position.turn], position.cell_of(reply)
        if cell in position.threats[position.turn.other]:
            return f"{them} blocks your threat at {position.say(cell)}"
        if position.passed().new_threats(cell):
            return f"{them} takes {position.say(cell)}, where you would have made a threat"
        return f"That gives {them} time: {them} plays {position.say(cell)}"

    def motifs(self, state: State, line: Sequence[Move]) -> list[Motif]:
        return remarks.motifs_of(self._at(state), line)

    def reason(self, choice: Choice) -> str:
        position = self._at(choice.state)
        best, after = position.cell_of(choice.best), position.play(position.cell_of(choice.move))
        if best in position.wins(choice.side):
            return f"misses {position.goal} {_place(position, best)}"
        if wins := after.wins(after.turn):
            return f"allows {position.goal} {_place(position, wins[0])}"
        if forks := [cell for cell in after.playable if after.forks(cell)]:
            return f"allows a fork {_place(position, min(forks, key=position.move_to))}"
        return f"misses a fork {_place(position, best)}" if position.forks(best) else ""

    def story(
        self, states: Sequence[State], moves: Sequence[Move], choices: Mapping[int, Choice]
    ) -> Story | None:
        finish = Finish.along(self._at(states[0]), moves)
        return _story(finish, choices) if finish else None

    def trap(self, choice: Choice) -> Remark | None:
        finish = remarks.refutation(choice, self._at(choice.state))
        return remarks.walked_into(choice, finish) if finish else None

    def criticise(self, choice: Choice) -> Remark:
        return remarks.criticise(choice, self._at(choice.state)) or super().criticise(choice)

    def praise(self, choice: Choice) -> Remark:
        return remarks.praise(choice, self._at(choice.state)) or super().praise(choice)

    def warn(self, choice: Choice) -> Remark:
        return remarks.warn(choice, self._at(choice.state)) or super().warn(choice)


def _place(position: Position, cell: int) -> str:
    if position.gravity:
        return f"in column {position.place(cell)[0] + 1}"
    name = position.name(cell)
    return f"in the {PLACE_WORDS[int(name) - 1]} cell" if name.isdigit() else f"at {name}"


@dataclass(frozen=True, kw_only=True)
class LineStory(Story):
    finish: Finish
    """The whole game."""
    stop: int | None = None
    """The cell with which the last chance would have spoilt the winning row, if that was it."""

    def at_last_chance(self, choice: Choice, own: Remark) -> Remark:
        finish, position = self.finish, Position.of(self.finish.positions[0].game, choice.state)
        if own.motif is Motif.OPENING:
            return own
        when = f", made on move {self.made}" if self.made else ""
        outcome = f"{choice.opponent} won the game by {_threats(finish)}{when}."
        cells = position.names(finish.threats)
        if own.advice:
            advice = f"{own.advice} This was your last good chance: {outcome}"
            return replace(own, advice=advice, cells=distinct(*own.cells, *cells))
        lost = remarks.refutation(choice, position)
        if lost is None or self.stop is None:
            return own
        end = (
            ""
            if lost.last in finish.threats
            else f" Best play from here ends at {position.say(lost.last)}."
        )
        advice = (
            f"{outcome} This was your last good chance to stop that, by taking "
            f"{position.say(self.stop)}. You were lost in theory, but {choice.opponent} would have "
            f"had to find another way.{end}"
        )
        remark = remarks.remark_on(lost, advice, lost.motif, (*finish.threats, self.stop))
        return replace(remark, recommended=(position.move_to(self.stop),))

    def at_winning_move(self, choice: Choice, own: Remark) -> Remark:
        """Praise the threat that won the game, where the best defence leads to another."""
        finish, position = self.finish, Position.of(self.finish.positions[0].game, choice.state)
        won = Finish.proven(position, choice.line, choice.score)
        if won is None or won.threats == finish.threats:
            return own
        name = won.positions[0].say
        advice = (
            f"{well_played(choice)}: {name(won.path[0])} makes {_threats(finish)}. Even against "
            f"the best defence you win, at {name(won.last)}."
        )
        return remarks.remark_on(won, advice, won.motif, (won.path[0], *finish.threats))


def _threats(finish: Finish) -> str:
    threats = finish.threats
    return f"the threat{'s' * (len(threats) > 1)} at {both(finish.positions[0], threats)}"


def _story(finish: Finish, choices: Mapping[int, Choice]) -> LineStory:
    position, made, end = finish.positions[0], finish.made, len(finish.path)
    overlooked = finish.motif is Motif.MISSED_BLOCK
    if end - made < SLOW:
        return LineStory(made, overlooked=overlooked, finish=finish)
    winner, loser = (position.game.sides[side] for side in (finish.winner, finish.winner.other))
    it, threat = "them", f"threats at {both(position, finish.threats)}"
    if len(finish.threats) == 1:
        row = f"{on_row(position, finish.last)}," if position.gravity else position.say(finish.last)
        it, threat = "it", f"threat at {row}"
    parts = [f"{winner}'s {threat} decided the game."]
    if made:
        parts.append(
            f"{winner} made {it} on move {made}, with {position.say(finish.path[made - 1])}."
        )
    if finish.motif is Motif.ZUGZWANG:
        parts.append(f"On move {end - 1} {loser} had no safe move left, and played under it.")
    elif finish.motif is Motif.POISONED:
        parts.append(f"On move {end - 1} {loser} played under it, with a safe move still left.")

    chance, stop = last_chance(choices, finish.winner.other), None
    stopping = _last_stop(finish, choices)
    if stopping and stopping[0] > (chance or 0):
        chance, stop = stopping
        parts.append(
            f"The last good chance to stop {it} was {position.say(stop)} on move {chance}."
        )
    elif not (chance and choices[chance].best_score.proven):
        chance = None
    if why := why_that_row(finish).text:
        parts.append(f"{why}.")
    return LineStory(made, sentences(*parts), chance, overlooked, finish=finish, stop=stop)


def _last_stop(finish: Finish, choices: Mapping[int, Choice]) -> tuple[int, int] | None:
    """The last ply and cell at which spoiling the winning row would have held out longer."""
    row = finish.row
    for ply in range(finish.made - 1, 0, -2):
        if choice := choices.get(ply):
            position = finish.positions[ply - 1]
            for cell in position.playable:
                score = choice.scores.get(position.move_to(cell))
                if cell in row and score and score.is_loss and choice.score < score:
                    return ply, cell
    return None
