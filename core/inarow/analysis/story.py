"""The story of a slow loss, told from the game as it was played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from inarow.analysis import big_board
from inarow.analysis.choice import Choice
from inarow.analysis.finish import Finish, both, on_row
from inarow.analysis.motifs import rows
from inarow.analysis.motifs.general import well_played
from inarow.analysis.position import Position
from inarow.analysis.remark import Motif, Remark, distinct, sentences
from inarow.game import Game, Move, Player, State
from inarow.games.ultimate import Ultimate

_SLOW = 4
"""Plies for which a threat must stand for a loss to be slow."""
_FIGHTING_CHANCE = 30
"""Percent."""


@dataclass(frozen=True)
class Story:
    """Moves are given by their plies, counting from 1."""

    made: int
    """The move that made the deciding threat; 0 if it stood on the starting board."""
    text: str = ""
    """Empty if the end came quickly."""
    last_chance: int | None = None
    finish: Finish | None = None
    """The whole game, where a row of stones wins."""
    stop: int | None = None
    """The cell with which the last chance would have spoilt the winning row, if that was it."""


def last_chance(choices: Mapping[int, Choice], loser: Player) -> int | None:
    """The loser's last move from a position that could still be held."""
    return max(
        (
            ply
            for ply, choice in choices.items()
            if choice.side == loser and choice.best_score.percent >= _FIGHTING_CHANCE
        ),
        default=None,
    )


def story_of(
    game: Game, states: Sequence[State], moves: Sequence[Move], choices: Mapping[int, Choice]
) -> Story | None:
    """None unless the game ends in a line."""
    if grids := big_board.as_ultimate(game):
        return _of_grids(grids, states, moves, choices)
    position = Position.of(game, states[0])
    finish = position and Finish.along(position, moves)
    return _of_rows(finish, choices) if finish else None


def at_last_chance(story: Story, choice: Choice, own: Remark) -> Remark:
    """The remark on the move that let the last chance go: its `own`, and what came of it."""
    finish, position = story.finish, Position.of(choice.game, choice.state)
    if finish is None or position is None or own.motif is Motif.OPENING:
        return own
    when = f", made on move {story.made}" if story.made else ""
    outcome = f"{choice.opponent} won the game by {_threats(finish)}{when}."
    cells = position.names(finish.threats)
    if own.advice:
        advice = f"{own.advice} This was your last good chance: {outcome}"
        return replace(own, advice=advice, cells=distinct(*own.cells, *cells))
    lost = rows.refutation(choice, position)
    if lost is None or story.stop is None:
        return own
    end = (
        ""
        if lost.last in finish.threats
        else f" Best play from here ends at {position.say(lost.last)}."
    )
    advice = (
        f"{outcome} This was your last good chance to stop that, by taking "
        f"{position.say(story.stop)}. You were lost in theory, but {choice.opponent} would have "
        f"had to find another way.{end}"
    )
    remark = rows.remark_on(lost, advice, lost.motif, (*finish.threats, story.stop))
    return replace(remark, instead=position.move_to(story.stop))


def at_winning_move(story: Story, choice: Choice, own: Remark) -> Remark:
    """Praise for the threat that won the game, where the best defence leads to another."""
    finish, position = story.finish, Position.of(choice.game, choice.state)
    won = Finish.proven(position, choice.line, choice.score) if position else None
    if finish is None or won is None or won.threats == finish.threats:
        return own
    name = won.positions[0].say
    advice = (
        f"{well_played(choice)}: {name(won.path[0])} makes {_threats(finish)}. Even against the "
        f"best defence you win, at {name(won.last)}."
    )
    return rows.remark_on(won, advice, won.motif, (won.path[0], *finish.threats))


def _threats(finish: Finish) -> str:
    threats = finish.threats
    return f"the threat{'s' * (len(threats) > 1)} at {both(finish.positions[0], threats)}"


def _of_rows(finish: Finish, choices: Mapping[int, Choice]) -> Story:
    position, made, end = finish.positions[0], finish.made, len(finish.path)
    if end - made < _SLOW:
        return Story(made, finish=finish)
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
    elif chance and choices[chance].best_score.proven:
        better = position.say(finish.positions[chance - 1].cell_of(choices[chance].best))
        parts.append(f"The last chance to save the game was {better} on move {chance}.")
    else:
        chance = None
    return Story(made, sentences(*parts), chance, finish, stop)


def _last_stop(finish: Finish, choices: Mapping[int, Choice]) -> tuple[int, int] | None:
    """The last ply at which the loser could spoil the winning row at no cost, and the cell."""
    row = finish.row
    for ply in range(finish.made - 1, 0, -2):
        if choice := choices.get(ply):
            position = finish.positions[ply - 1]
            for cell in position.playable:
                score = choice.scores.get(position.move_to(cell))
                if cell in row and score and choice.score <= score:
                    return ply, cell
    return None


def _of_grids(
    game: Ultimate, states: Sequence[State], moves: Sequence[Move], choices: Mapping[int, Choice]
) -> Story | None:
    if not moves or not game.winning_lines(states[-1]):
        return None
    side, grid = game.turn(states[-2]), moves[-1] // 9
    made = next(n for n, s in enumerate(states) if grid in big_board.deciding_grids(game, s, side))
    if not made or len(moves) - made < _SLOW:
        return Story(made)
    text = (
        f"{game.sides[side]} took {big_board.grid_name(moves[made - 1] // 9)} on move {made}, and "
        f"from then on needed only {big_board.grid_name(grid)}, which fell on move {len(moves)}."
    )
    chance = last_chance(choices, side.other)
    if chance is None or choices[chance].move in choices[chance].good:
        return Story(made, text)
    better = game.format_move(choices[chance].best)
    text += f" The last good chance for {game.sides[side.other]} was {better} on move {chance}."
    return Story(made, text, chance)
