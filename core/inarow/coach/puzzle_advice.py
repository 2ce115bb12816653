"""What the coach says during a puzzle. Only a refutation needs the engine's thought."""

from dataclasses import replace

from inarow.agent import Thought
from inarow.coach.general import coach_for
from inarow.coach.hints import hint
from inarow.coach.puzzles import Goal, Puzzle
from inarow.coach.remark import Hint, Motif, Remark
from inarow.coach.verdict import Choice, best_of, line_of
from inarow.game import Game
from inarow.match import Match
from inarow.score import Score

GLIMPSE = 3
"""The plies that are shown of a refutation, unless it is a short win."""
_LONGEST_SHOWN = 15
"""In a puzzle, the plies of the longest win that is shown whole."""
_PLANS = {
    Motif.MISSED_WIN: "Look for the move that ends the game.",
    Motif.FORK: "Work towards two threats at once.",
    Motif.STACK: "Work towards two threats, one above the other.",
    Motif.ZUGZWANG: "{them} can be made to run out of safe moves.",
    Motif.BIG_THREAT: "Go for two grids in a line.",
    Motif.FREE_CHOICE: "{them} can be made to give you a free choice of grid.",
    Motif.NO_SAFE_SEND: "Aim to leave {them} only moves that let you take a grid.",
    Motif.OPEN_THREE: "You have an open three.",
    Motif.FOUR_THREE: "Look for a four-three.",
    Motif.DOUBLE_FOUR: "Look for a double four.",
    Motif.DOUBLE_THREE: "Look for a double three.",
    Motif.FORBIDDEN_BLOCK: "Make a four that {them} may not block.",
    Motif.VCF: "Fours alone will do it: each one brings you a stone for the next.",
    Motif.VCT: "You need threes as well as fours. Leave {them} no free move.",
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
    Motif.FOUR_THREE: "Stop the threat, and leave {them} no four-three after it.",
    Motif.DOUBLE_FOUR: "Stop the threat, and leave {them} no double four after it.",
    Motif.DOUBLE_THREE: "Stop the threat, and leave {them} no double three after it.",
    Motif.VCF: "Stop the threat, and leave {them} no run of fours after it.",
    Motif.VCT: "Stop the threat, and leave {them} no run of threes and fours after it.",
}
_PERILS = {
    Motif.MISSED_BLOCK: "{them} was one move from winning",
    Motif.FORK: "{them} was working towards two threats at once",
    Motif.STACK: "{them} was working towards two threats, one above the other",
    Motif.ZUGZWANG: "You were about to run out of safe moves",
    Motif.POISONED: "A disc under a threat would have lost at once",
    Motif.GIVES_GRID: "A grid that you could not spare was at stake",
    Motif.FREE_CHOICE: "{them} was out to get a free choice of grid",
    Motif.BIG_THREAT: "{them} was going for two grids in a line",
    Motif.NO_SAFE_SEND: "You were about to be left with only moves that give a grid away",
    Motif.FOUR_THREE: "The next best defence falls to a four-three",
    Motif.DOUBLE_FOUR: "The next best defence falls to a double four",
    Motif.DOUBLE_THREE: "The next best defence falls to a double three",
    Motif.VCF: "The next best defence falls to a VCF, a win by fours alone",
    Motif.VCT: "The next best defence falls to a VCT, a win by threes and fours",
}


def known_thought(puzzle: Puzzle, game: Game, found: int) -> Thought:
    """The rest of the solution after so many right moves. Only a win has a score."""
    line = tuple(map(game.parse_move, puzzle.solution[2 * found :]))
    scores = {line[0]: Score.win(len(line))} if puzzle.goal is Goal.WIN else {}
    return Thought(line[0], scores, line)


def puzzle_hint(puzzle: Puzzle, match: Match, found: int) -> Hint:
    game, state = match.game, match.state
    thought = known_thought(puzzle, game, found)
    steps, coach = hint(game, state, thought), coach_for(game)
    if puzzle.goal is Goal.BEST:
        return steps
    if puzzle.goal is Goal.WIN:
        ideas = map(_PLANS.get, coach.motifs(state, thought.line))
    else:
        ideas = map(_DANGERS.get, () if found else puzzle.themes)
    if idea := next(filter(None, ideas), ""):
        return replace(steps, idea=idea.format(them=game.sides[match.turn.other]))
    if puzzle.goal is Goal.WIN:
        return steps
    idea = coach.danger(state) or coach.idea(state, thought.move)
    return replace(steps, idea=idea or "Every move but one loses by force.")


def moral(puzzle: Puzzle) -> str:
    """The puzzle's idea: how its solution wins, or what it guards against."""
    match = puzzle.match()
    game, state, coach = match.game, match.state, coach_for(match.game)
    thought = known_thought(puzzle, game, 0)
    name, point = coach.name_of(state, thought.move), coach.point_of(state, thought.move)
    if puzzle.goal is Goal.BEST:
        return f"The key: {name} {point or 'is far the best'}."
    if puzzle.goal is Goal.SAVE:
        peril = next(filter(None, map(_PERILS.get, puzzle.themes)), "{them} had a forced win")
        peril = peril.format(them=game.sides[match.turn.other])
        key = f". The key: {name} {point}" if point else f", and only {name} avoids that"
        return f"{peril}{key}."
    praise = coach.praise(Choice.of(game, state, thought.move, thought, None))
    how = praise.advice.partition(": ")[2]
    if how.startswith("it "):
        how = name + how.removeprefix("it")
    return f"The key: {how}" if how else f"The key: {name} {point or 'wins by force'}."


def refutation(goal: Goal, match: Match, following: Thought | None) -> Remark:
    """Why the match's last move fails, with no word of the right one.

    `following` is the analyst's thought about the position after it, unless the game is over.
    """
    game, state, move = match.game, match.states[-2], match.moves[-1]
    if following is None:
        return Remark("That ends the game in a draw.", line=(move,))
    coach, (reply, score) = coach_for(game), best_of(following)
    line = (move, *line_of(following, reply))
    if score.is_win:
        lost = Thought(move, {move: Score.loss(score.plies + 1)})
        remark = coach.warn(Choice.of(game, state, move, lost, following))
        shown = remark.line if score.plies <= _LONGEST_SHOWN else line[: 1 + GLIMPSE]
        return replace(remark, line=shown)
    result = "the win is gone" if goal is Goal.WIN else "wins by force"
    if score.proven and not score.value:
        result = "holds the draw"
    elif goal is Goal.BEST:
        result = f"your chances are about {100 - score.percent}%"
    elif goal is Goal.WIN and game.kit.puzzles_branch:
        result = "the coach finds no forced win after that"
    advice = f"{coach.describe_reply(match.state, reply)}, and {result}."
    return Remark(advice, None, coach.cells_of(match.state, reply), line[: 1 + GLIMPSE])
