"""What the coach says during a puzzle. Only a refutation needs the engine's thought."""

from dataclasses import replace

from inarow.agent import Thought
from inarow.analysis import big_board
from inarow.analysis.choice import Choice, best_of, line_of
from inarow.analysis.hints import Hint, hint
from inarow.analysis.motifs import line_motifs, praise, warn
from inarow.analysis.motifs.general import cells_of
from inarow.analysis.position import Position
from inarow.analysis.puzzles.puzzle import Goal, Puzzle
from inarow.analysis.remark import Motif, Remark
from inarow.game import Game, Move, State
from inarow.match import Match
from inarow.score import Score

_GLIMPSE, _LONGEST_SHOWN = 3, 15
"""Plies. Of a refutation that is no win within the second, only the first are shown."""
_PLANS = {
    Motif.MISSED_WIN: "Look for the move that ends the game.",
    Motif.FORK: "Work towards two threats at once.",
    Motif.STACK: "Work towards two threats, one above the other.",
    Motif.ZUGZWANG: "{them} can be made to run out of safe moves.",
    Motif.BIG_THREAT: "Go for two grids in a line.",
    Motif.FREE_CHOICE: "{them} can be made to give you a free choice of grid.",
    Motif.NO_SAFE_SEND: "Aim to leave {them} only moves that let you take a grid.",
}
_DANGERS = {
    Motif.MISSED_BLOCK: "{them} is one move from winning.",
    Motif.FORK: "{them} is working towards two threats at once.",
    Motif.STACK: "{them} is working towards two threats, one above the other.",
    Motif.ZUGZWANG: "You are in danger of running out of safe moves.",
    Motif.POISONED: "Look at the cell above each move.",
    Motif.GIVES_GRID: "Mind where you send {them}: a grid is at stake.",
    Motif.FREE_CHOICE: "{them} is out to get a free choice of grid.",
    Motif.BIG_THREAT: "{them} is going for two grids in a line.",
    Motif.NO_SAFE_SEND: "You could soon be left with only moves that give a grid away.",
}


def known_thought(puzzle: Puzzle, game: Game, found: int) -> Thought:
    """The rest of the solution after so many right moves. Only a win has a score."""
    line = tuple(map(game.parse_move, puzzle.solution[2 * found :]))
    scores = {line[0]: Score.win(len(line))} if puzzle.goal is Goal.WIN else {}
    return Thought(line[0], scores, line)


def puzzle_hint(puzzle: Puzzle, match: Match, found: int) -> Hint:
    game, state = match.game, match.state
    thought = known_thought(puzzle, game, found)
    if puzzle.goal is Goal.WIN:
        ideas = map(_PLANS.get, line_motifs(game, state, thought.line))
    else:
        ideas = map(_DANGERS.get, () if found else puzzle.themes)
    idea = next(filter(None, ideas), "Ask what {them} would answer to each of your moves.")
    return replace(hint(game, state, thought), idea=idea.format(them=game.sides[match.turn.other]))


def moral(puzzle: Puzzle) -> str:
    """How the solution of a `win` works. Empty where there is no more to say than the moves."""
    if puzzle.goal is Goal.SAVE or puzzle.moves == 1:
        return ""
    match = puzzle.match()
    thought = known_thought(puzzle, match.game, 0)
    choice = Choice.of(match.game, match.state, thought.move, thought, None)
    _, _, how = praise(choice).advice.partition(": ")
    if how.startswith("it "):
        how = puzzle.solution[0] + how.removeprefix("it")
    return f"The key: {how}" if how else ""


def refutation(goal: Goal, match: Match, following: Thought | None) -> Remark:
    """Why the match's last move fails, with no word of the right one.

    `following` is the analyst's thought about the position after it, unless the game is over.
    """
    game, state, move = match.game, match.states[-2], match.moves[-1]
    if following is None:
        return Remark("That ends the game in a draw.", line=(move,))
    reply, score = best_of(following)
    line = (move, *line_of(following, reply))
    if score.is_win:
        lost = Thought(move, {move: Score.loss(score.plies + 1)})
        remark = warn(Choice.of(game, state, move, lost, following))
        shown = remark.line if score.plies <= _LONGEST_SHOWN else line[: 1 + _GLIMPSE]
        return replace(remark, line=shown)
    result = "the win is gone" if goal is Goal.WIN else "wins by force"
    if score.proven and not score.value:
        result = "holds the draw"
    advice = f"{_answer(game, match.state, reply)}, and {result}."
    return Remark(advice, None, cells_of(game, match.state, reply), line[: 1 + _GLIMPSE])


def _answer(game: Game, state: State, reply: Move) -> str:
    side = game.turn(state)
    them = game.sides[side]
    if position := Position.of(game, state):
        cell = position.cell_of(reply)
        if cell in position.threats[side.other]:
            return f"{them} blocks your threat at {position.say(cell)}"
        if position.passed().new_threats(cell):
            return f"{them} takes {position.say(cell)}, where you would have made a threat"
        return f"That gives {them} time: {them} plays {position.say(cell)}"
    answer = f"{them} answers {game.format_move(reply)}"
    if grids := big_board.as_ultimate(game):
        grid = big_board.grid_name(reply // 9)
        if big_board.takes(grids, state, reply):
            return f"{answer}, which takes {grid}"
        if big_board.blocks(grids, state, reply):
            return f"{answer}, which blocks you in {grid}"
    return answer
