"""Help during a game: a hint in three steps, and a warning before a move that soon loses."""

from dataclasses import dataclass

from inarow.agent import Thought
from inarow.agents.tactics import winning_moves
from inarow.analysis import big_board
from inarow.analysis.choice import Choice, as_good_as_best, best_of, line_of
from inarow.analysis.finish import Finish
from inarow.analysis.motifs import warn
from inarow.analysis.motifs.general import cells_of
from inarow.analysis.position import Position
from inarow.analysis.remark import Motif, Remark, listed
from inarow.analysis.verdict import SHORT, verdict_on
from inarow.game import Game, Move, State
from inarow.games.ultimate import Grids, Ultimate
from inarow.score import Score
from inarow.wording import plural

_CANDIDATES = 3
_PLANS = {
    Motif.FORK: "Look for two threats at once.",
    Motif.STACK: "Look for two threats, one above the other.",
    Motif.ZUGZWANG: "Your opponent can be made to run out of safe moves.",
}


@dataclass(frozen=True)
class Hint:
    """Three sentences, each giving more away than the one before."""

    idea: str
    place: str
    answer: str
    cells: tuple[str, ...]
    """Those of the place."""
    move: Move


def hint(game: Game, state: State, thought: Thought) -> Hint:
    """From the analyst's thought about `state`."""
    move = best_of(thought)[0] if thought.scores else thought.move
    legal = list(game.moves(state))
    position, grids = Position.of(game, state), big_board.as_ultimate(game)
    column = "column " if position and position.gravity else ""
    near = _candidates(legal, move)
    place = f"Look at {column}{listed(map(game.format_move, near), 'or')}."
    if grids and big_board.is_free_choice(grids, state):
        near = [other for other in legal if other // 9 == move // 9]
        place = f"Look in {big_board.grid_name(move // 9)}."
    cells = tuple(cell for other in near for cell in cells_of(game, state, other))
    answer = f"Play {column}{game.format_move(move)}."
    return Hint(_idea(game, state, thought, move), place, answer, cells, move)


def walks_into_loss(thought: Thought, move: Move) -> bool:
    """Whether the move loses within four moves, when another does clearly better."""
    score = thought.scores.get(move)
    if score is None or not score.is_loss or score.plies > SHORT:
        return False
    return verdict_on(score, best_of(thought)[1]).bad


def warning(
    game: Game, state: State, move: Move, thought: Thought, following: Thought | None = None
) -> Remark | None:
    """Why a move that walks into a loss does so, without giving the better one away."""
    if not walks_into_loss(thought, move):
        return None
    return warn(Choice.of(game, state, move, thought, following))


def _candidates(legal: list[Move], move: Move) -> list[Move]:
    """A few neighbours among the legal moves, cut so that the right one can stand anywhere."""
    size = max(1, min(_CANDIDATES, len(legal) - 1))
    start = min(legal.index(move) // size * size, len(legal) - size)
    return legal[start : start + size]


def _idea(game: Game, state: State, thought: Thought, move: Move) -> str:
    score, position = thought.scores.get(move), Position.of(game, state)
    if len(game.moves(state)) == 1:
        return "You have only one move."
    if move in winning_moves(game, state):
        return "You can win at once."
    if position and position.wins(position.turn.other):
        return f"{game.sides[position.turn.other]} is threatening {position.goal}."
    if score and score.is_win and score.plies <= 2 * SHORT:
        finish = position and Finish.proven(position, line_of(thought, move), score)
        plan = _PLANS.get(finish.motif, "") if finish else ""
        return f"You can force a win in {plural(score.moves, 'move')}. {plan}".strip()
    idea = ""
    if position:
        idea = _idea_in_rows(position, position.cell_of(move))
    elif grids := big_board.as_ultimate(game):
        idea = _idea_in_grids(grids, state, move)
    return idea or _idea_from_scores(thought, score)


def _idea_in_rows(position: Position, cell: int) -> str:
    other = position.turn.other
    them, passed, after = position.game.sides[other], position.passed(), position.play(cell)
    if any(map(passed.forks, passed.playable)):
        if after.wins(position.turn):
            return f"{them} is about to make two threats at once. Get in first with one of yours."
        if not any(map(after.forks, after.playable)):
            return f"{them} is about to make two threats at once. Stop that now."
    if made := position.new_threats(cell):
        if not position.gravity or made[0] in after.playable:
            return f"Make a threat that {them} must block."
        return f"You can make a threat on an {'odd' if position.is_odd(made[0]) else 'even'} row."
    if passed.new_threats(cell):
        return f"{them} is about to make a threat. Take the cell that it needs."
    for side, whose in ((other, f"{them}'s"), (position.turn, "your own")):
        under = [c for c in position.playable if position.above(c) in position.threats[side]]
        if under and cell not in under:
            return f"Stay out from under {whose} threat, and find a safe move elsewhere."
    if position.open_lines(cell) == max(map(position.open_lines, position.playable)):
        return "Take a cell that lies on as many open lines as you can."
    return ""


def _idea_in_grids(game: Ultimate, state: Grids, move: int) -> str:
    them = game.sides[game.turn(state).other]
    if big_board.new_deciding_grids(game, state, move):
        return "You can take a grid that gives you two in a line."
    if big_board.takes(game, state, move):
        return "You can take a grid."
    if big_board.blocks(game, state, move):
        return f"Block {them}'s two in a row."
    after = game.play(state, move)
    others = [game.play(state, other) for other in game.moves(state)]
    if not big_board.can_take(game, after) and any(big_board.can_take(game, o) for o in others):
        return f"Mind where you send {them}: some moves give a grid away."
    if big_board.makes_two(game, state, move):
        return "Make two in a row."
    return ""


def _idea_from_scores(thought: Thought, score: Score | None) -> str:
    good = sum(as_good_as_best(thought, move) for move in thought.scores)
    if score is None or good == len(thought.scores):
        return "Nothing is urgent here: no move is much worse than the best."
    if score.is_loss:
        return "Perfect play beats you from here, so look for the move that holds out longest."
    aim = "the win" if score.is_win else "the draw" if score.proven else "your chances"
    count = "Only one move keeps" if good == 1 else f"{good} moves keep"
    return f"{count} {aim}. Think about what each move leaves your opponent."
