"""A `Thought` as plain JSON values, to send to another process or to store."""

from typing import Any

from inarow.agent import Thought
from inarow.game import Game, State
from inarow.score import Score


def pack_thought(game: Game, thought: Thought) -> dict[str, Any]:
    spell = game.format_move
    return {
        "move": spell(thought.move),
        "scores": {
            spell(m): (s.value, s.proven, s.plies, s.draws) for m, s in thought.scores.items()
        },
        "line": [spell(move) for move in thought.line],
        "effort": (thought.depth, thought.nodes, thought.seconds),
    }


def unpack_thought(game: Game, state: State, packed: dict[str, Any]) -> Thought:
    def legal(state: State) -> dict[str, Any]:
        return {game.format_move(move): move for move in game.moves(state)}

    moves, line = legal(state), []
    for text in packed["line"]:
        line.append(legal(state)[text])
        state = game.play(state, line[-1])
    scores = {moves[text]: Score(*score) for text, score in packed["scores"].items()}
    return Thought(moves[packed["move"]], scores, tuple(line), *packed["effort"])
