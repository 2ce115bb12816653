"""A puzzle's themes, in the coach's motifs, and its rating."""

from collections.abc import Mapping
from hashlib import sha256

from inarow import Match, load_agent
from inarow.coach.general import coach_for
from inarow.coach.remark import Motif
from inarow.game import Game, Move, State
from inarow.games.lines.position import Position
from inarow.games.lines.rules import LineGame
from inarow.games.ultimate import Ultimate, big_board
from tools.puzzles.lines import Line

_SEARCHES = (
    *(f"alphabeta:depth={depth}" for depth in (1, 2, 3)),
    *(f"mcts:sims={sims}" for sims in (16, 32, 64, 128, 256, 512, 1024)),
)
_TURNS_TRIED = 2
_BASE, _PER_STONE, _PER_MOVE, _ALL_MISS = 400, 3, 170, 1100


def puzzle_id(start: Match) -> str:
    return sha256(start.position.encode()).hexdigest()[:8]


def line_position(game: Game, state: State) -> Position | None:
    return Position.of(game, state) if isinstance(game, LineGame) else None


def win_themes(game: Game, state: State, line: Line, slower: list[Move]) -> list[Motif]:
    themes = _motifs(game, state, line)
    if (position := line_position(game, state)) and Motif.ZUGZWANG in themes:
        spoilers = set(_under_threats(position, own=True)) - {line[0], *slower}
        themes += [Motif.WASTED_THREAT] if spoilers else []
    return themes


def save_themes(game: Game, state: State, refutations: Mapping[Move, Line]) -> list[Motif]:
    """What the wrong move that holds out longest falls to."""
    move, line = max(refutations.items(), key=lambda item: len(item[1]))
    after, position = game.play(state, move), line_position(game, state)
    if position and position.wins(position.turn.other):
        return [Motif.MISSED_BLOCK]
    themes = _motifs(game, after, line) if len(line) > 1 else []
    if position:
        poisoned = set(_under_threats(position, own=False)) & set(refutations)
        return [*themes, *([Motif.POISONED] if poisoned else [])]
    if len(line) == 1:
        return [Motif.MISSED_BLOCK]
    if isinstance(game, Ultimate) and big_board.takes(game, after, line[0]):
        free = big_board.is_free_choice(game, after)
        themes.append(Motif.FREE_CHOICE if free else Motif.GIVES_GRID)
    return list(dict.fromkeys(themes))


def _motifs(game: Game, state: State, line: Line) -> list[Motif]:
    """Nearly every long win in Ultimate has all of its motifs, so those of its start prevail."""
    early = coach_for(game).motifs(state, line[:3]) if isinstance(game, Ultimate) else []
    return early or coach_for(game).motifs(state, line)


def _under_threats(position: Position, own: bool) -> list[Move]:
    threats = position.threats[position.turn if own else position.turn.other]
    return [position.move_to(cell) for cell in position.playable if position.above(cell) in threats]


class Rater:
    """Rates by how far one must see, how full the board is, and which weak searches go wrong."""

    def __init__(self, game: Game, seed: int) -> None:
        self._agents = [load_agent(spec, game, seed) for spec in _SEARCHES]

    def rate(self, start: Match, line: Line, moves_to_see: int) -> int:
        match, finders = start.copy(), self._agents
        for ply, move in enumerate(line[: 2 * _TURNS_TRIED - 1]):
            if ply % 2 == 0:
                finders = [agent for agent in finders if agent.think(match.state).move == move]
            match.play(move)
        missed = 1 - len(finders) / len(self._agents)
        if moves_to_see == 1:
            missed /= 4  # A search that plays for a slower win has not found this one hard.
        looks = _PER_STONE * len(start.moves) + _PER_MOVE * (moves_to_see - 1)
        return round(_BASE + looks + _ALL_MISS * missed)
