"""The story of a slow loss, told from the game as it was played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from inarow.analysis import big_board
from inarow.analysis.choice import Choice
from inarow.analysis.finish import Finish, both, on_row
from inarow.analysis.motifs import rows
from inarow.analysis.position import Position
from inarow.analysis.remark import Motif, Remark, distinct, sentences
from inarow.game import Game, Move, Player, State
from inarow.games.ultimate import Ultimate

_SLOW = 4
"""Plies for which a threat must stand for a loss to be slow."""


@dataclass(frozen=True)
class Story:
    """Moves are given by their plies, counting from 1."""

    text: str
    made: int
    """The move that made the deciding threat; 0 if it stood on the starting board."""
    last_chance: int | None = None
    remark: Remark | None = None
    """For the move that let the last chance go. It has no line of its own."""


def last_chance(choices: Mapping[int, Choice], loser: Player) -> int | None:
    """The loser's last move from a position that was not yet proven lost."""
    own = (ply for ply, choice in choices.items() if choice.side == loser)
    return max((ply for ply in own if not choices[ply].best_score.is_loss), default=None)


def story_of(
    game: Game, states: Sequence[State], moves: Sequence[Move], choices: Mapping[int, Choice]
) -> Story | None:
    """None unless the game ends in a line. The text is empty if the end came quickly."""
    if grids := big_board.as_ultimate(game):
        return _of_grids(grids, states, moves, choices)
    position = Position.of(game, states[0])
    finish = position and Finish.along(position, moves)
    return _of_rows(finish, choices) if finish else None


def _of_rows(finish: Finish, choices: Mapping[int, Choice]) -> Story:
    position, made, end = finish.positions[0], finish.made, len(finish.path)
    if end - made < _SLOW:
        return Story("", made)
    winner, loser = (position.game.sides[side] for side in (finish.winner, finish.winner.other))
    threats = finish.threats
    several = len(threats) > 1
    where = both(position, threats) if several else f"{on_row(position, threats[0])},"
    decided = f"{winner}'s threat{'s' * several} at {where} decided the game."
    it, when = "them" if several else "it", ""
    if made:
        when = f"{winner} made {it} on move {made}, with {position.say(finish.path[made - 1])}."
    under = position.say(finish.path[-2])
    ending = {
        Motif.ZUGZWANG: f"On move {end - 1} {loser} ran out of safe moves, and played {under}.",
        Motif.POISONED: f"On move {end - 1} {loser} played under it, with safe moves still left.",
    }.get(finish.motif, "")
    text = sentences(decided, when, ending)
    in_game = f"In the game, {winner} won by the threat{'s' * several} at {both(position, threats)}"
    in_game += f", made on move {made}." if made else "."
    cells = position.names(threats)

    saving, stopping = last_chance(choices, finish.winner.other), _last_stop(finish, choices)
    if stopping and stopping[0] > (saving or 0):
        ply, cell = stopping
        stop = position.say(cell)
        text += f" The last chance to stop {it} was to take {stop} on move {ply}."
        advice = f"{in_game} This was your last chance to stop {it}, by taking {stop}."
        return Story(text, made, ply, Remark(advice, None, (*cells, position.name(cell))))
    if saving is None:
        return Story(text, made)
    better = position.say(finish.positions[saving - 1].cell_of(choices[saving].best))
    text += f" The last chance to save the game was {better} on move {saving}."
    return Story(text, made, saving, Remark(f"{in_game} This was your last chance.", None, cells))


def _last_stop(finish: Finish, choices: Mapping[int, Choice]) -> tuple[int, int] | None:
    """The last ply at which the loser could spoil the winning row at no cost, and the cell."""
    for ply in range(len(finish.path) - 1, 0, -2):
        choice, position = choices.get(ply), finish.positions[ply - 1]
        for cell in finish.row if choice and ply < finish.made else ():
            if choice and cell in position.playable:
                score = choice.scores.get(position.move_to(cell))
                if score and choice.score <= score:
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
        return Story("", made)
    winner = game.sides[side]
    text = (
        f"The game was decided in {big_board.grid_name(grid)}. It was all that {winner} needed "
        f"from move {made} on, after taking {big_board.grid_name(moves[made - 1] // 9)}."
    )
    saving = last_chance(choices, side.other)
    if saving is None or not choices[saving].score.is_loss:
        return Story(text, made)
    better = game.format_move(choices[saving].best)
    text += f" The last chance that the engine sees was {better} on move {saving}."
    return Story(text, made, saving)


def told_at_last_chance(story: Story, choice: Choice, own: Remark) -> Remark:
    """The remark on the move that let the last chance go: its `own`, and the story's."""
    position = Position.of(choice.game, choice.state)
    if story.remark is None or position is None or own.motif is Motif.OPENING:
        return own
    cells = distinct(*story.remark.cells, *own.cells)
    if own.advice:
        return replace(own, advice=sentences(own.advice, story.remark.advice), cells=cells)
    lost = rows.refutation(choice, position)
    if lost is None:
        return own
    last = position.name(lost.last)
    still = (
        f"Perfect play would still beat you; after this move it wins at {position.say(lost.last)}."
    )
    advice = sentences(story.remark.advice, still)
    return Remark(advice, lost.motif, distinct(*cells, last), lost.moves)
