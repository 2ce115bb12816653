"""Remarks that need no more than the five methods of a game."""

from collections.abc import Sequence
from itertools import accumulate

from inarow.agents.tactics import winning_moves
from inarow.analysis.big_board import as_ultimate
from inarow.analysis.choice import Choice
from inarow.analysis.position import Position
from inarow.analysis.remark import Motif, Remark, distinct, listed, sentences
from inarow.game import Game, Move, State
from inarow.wording import plural

_MAX_NAMED = 3


def winning_replies(game: Game, state: State, move: Move) -> list[Move]:
    """The opponent's wins in one after `move`; none if the same side moves again."""
    after = game.play(state, move)
    if not game.moves(after) or game.turn(after) == game.turn(state):
        return []
    return winning_moves(game, after)


def fork_wins(game: Game, state: State, move: Move) -> list[Move]:
    """The wins that `move` leaves, if every reply stops some of them and none stops all."""
    after = game.play(state, move)
    if not game.moves(after) or game.turn(after) == game.turn(state):
        return []
    left = [winning_replies(game, after, reply) for reply in game.moves(after)]
    if not all(left):
        return []
    wins = list(dict.fromkeys(win for wins in left for win in wins))
    unstoppable = any(all(win in wins for wins in left) for win in wins)
    return [] if unstoppable else wins


def states_along(game: Game, state: State, line: Sequence[Move]) -> list[State]:
    """`state`, and the position after each move."""
    return list(accumulate(line, game.play, initial=state))


def cells_of(game: Game, state: State, move: Move) -> tuple[str, ...]:
    """The cell that a move fills. For a plug-in, those of its grid that change hands, if any."""
    if position := Position.of(game, state):
        return position.names([position.cell_of(move)])
    if as_ultimate(game):
        return (game.format_move(move),)
    before, after = game.grid(state), game.grid(game.play(state, move))
    if before is None or after is None:
        return ()
    return tuple(
        game.format_cell(column, len(before.rows) - 1 - down)
        for down, rows in enumerate(zip(before.rows, after.rows, strict=False))
        for column, (old, new) in enumerate(zip(*rows, strict=False))
        if old and new and old.owner != new.owner
    )


def motifs_of(game: Game, state: State, line: Sequence[Move]) -> list[Motif]:
    if len(line) == 1:
        return [Motif.MISSED_WIN]
    forks = len(line) > 2 and fork_wins(game, states_along(game, state, line)[-4], line[-3])
    return [Motif.FORK] if forks else []


def criticise(choice: Choice) -> Remark:
    game, state, spell = choice.game, choice.state, choice.game.format_move
    best, best_cells = spell(choice.best), cells_of(game, state, choice.best)
    if choice.best in winning_moves(game, state):
        advice = sentences(f"You could have won at once with {best}.", choice.price)
        reason = f"misses a win at once with {best}"
        return Remark(advice, Motif.MISSED_WIN, best_cells, (choice.best,), reason)
    remedy = f"Better was {_named(game, state, choice.best)}, which {choice.gain}."
    if replies := winning_replies(game, state, choice.move):
        lets = f"lets {choice.opponent} win at once with {spell(replies[0])}"
        cells = distinct(*cells_of(game, choice.after, replies[0]), *best_cells)
        line = (choice.move, replies[0])
        return Remark(f"This {lets}. {remedy}", Motif.MISSED_BLOCK, cells, line, lets)
    if choice.loss_is_the_point:
        loss = f"{choice.opponent} can now win in {plural(choice.score.moves, 'move')}"
        how = _how_it_loses(choice)
        cells = distinct(*how.cells, *best_cells)
        return Remark(f"{loss}{how.advice}. {remedy}", how.motif, cells, choice.line)
    if choice.best_score.is_win:
        how = _how(game, state, choice.best_line)
        win = f"You had a win in {plural(choice.best_score.moves, 'move')}{how.advice}."
        return Remark(sentences(win, choice.price), how.motif, how.cells, choice.best_line)
    return Remark(remedy, None, best_cells, choice.best_line)


def well_played(choice: Choice) -> str:
    """The words with which praise begins."""
    only = choice.good == (choice.move,) and len(choice.scores) > 1
    others = (score for move, score in choice.scores.items() if move != choice.move)
    if only and all(score.proven and not score.is_win for score in others):
        return "Well played, the only move that wins"
    return "Well played, the move that won"


def praise(choice: Choice) -> Remark:
    game = choice.game
    if choice.score.plies == 1:
        return Remark("This wins the game.", None, cells_of(game, choice.state, choice.move))
    how = _how(game, choice.state, choice.line)
    win = f"{well_played(choice)}. It forces a win in {plural(choice.score.moves, 'move')}"
    return Remark(f"{win}{how.advice if how.motif else ''}.", how.motif, how.cells, choice.line)


def warn(choice: Choice) -> Remark:
    game, them = choice.game, choice.opponent
    if replies := winning_replies(game, choice.state, choice.move):
        advice = f"{them} would win at once with {game.format_move(replies[0])}."
        cells = cells_of(game, choice.after, replies[0])
        return Remark(advice, Motif.MISSED_BLOCK, cells, (choice.move, replies[0]))
    how = _how_it_loses(choice)
    advice = f"{them} could then win in {plural(choice.score.moves, 'move')}{how.advice}."
    return Remark(advice, how.motif, how.cells, choice.line)


def _named(game: Game, state: State, move: Move) -> str:
    """The move in a sentence: its cell where a row of stones wins, and else its notation."""
    position = Position.of(game, state)
    return position.say(position.cell_of(move)) if position else game.format_move(move)


def _how_it_loses(choice: Choice) -> Remark:
    if len(choice.line) == 1 or choice.game.turn(choice.after) == choice.side:
        return Remark("")
    return _how(choice.game, choice.after, choice.line[1:])


def _how(game: Game, state: State, line: Sequence[Move]) -> Remark:
    """The end of a sentence on the forced win that `line` begins."""
    first, cells = _named(game, state, line[0]), cells_of(game, state, line[0])
    if wins := fork_wins(game, state, line[0]):
        named = listed(map(game.format_move, wins), "or") if len(wins) <= _MAX_NAMED else ""
        ways = f", {named}," if named else ","
        text = f": {first} leaves more than one way to win{ways} and no reply stops them all"
        return Remark(text, Motif.FORK, cells)
    return Remark(f", starting with {first}", None, cells)
