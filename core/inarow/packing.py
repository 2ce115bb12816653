"""A `Thought` in a form that JSON can hold, to send to another process or to store."""

import msgspec

from inarow.agent import Thought
from inarow.game import Game, Move, State
from inarow.score import Score


class PackedThought(msgspec.Struct, frozen=True):
    """Moves are in notation. Stored reviews hold these, so a new field needs a default."""

    move: str
    scores: dict[str, tuple[float, bool, int, float | None]]
    """For each move, the fields of its `Score`."""
    line: list[str]
    effort: tuple[int, int, float]
    """Depth, nodes and seconds."""


def pack_thought(game: Game, thought: Thought) -> PackedThought:
    """Numbers are made plain, since an agent may give numpy's."""
    spell = game.format_move
    scores = {
        spell(move): (float(s.value), bool(s.proven), int(s.plies), _plain(s.draws))
        for move, s in thought.scores.items()
    }
    effort = int(thought.depth), int(thought.nodes), float(thought.seconds)
    return PackedThought(spell(thought.move), scores, list(map(spell, thought.line)), effort)


def _plain(chance: float | None) -> float | None:
    return None if chance is None else float(chance)


def unpack_thought(game: Game, state: State, packed: PackedThought) -> Thought:
    def legal(state: State) -> dict[str, Move]:
        return {game.format_move(move): move for move in game.moves(state)}

    moves, line = legal(state), []
    for text in packed.line:
        line.append(legal(state)[text])
        state = game.play(state, line[-1])
    scores = {moves[text]: Score(*score) for text, score in packed.scores.items()}
    return Thought(moves[packed.move], scores, tuple(line), *packed.effort)
