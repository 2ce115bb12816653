"""The messages between an app and an engine: one JSON object a line.

to the engine     {"id": 7, "job": "think", "args": {...}}    {"id": 7, "stop": true}
from the engine   {"id": 7, "progress": ...}                  any number of times, then one of
                  {"id": 7, "result": ...}                    {"id": 7, "error": "why"}
                  {"status": "what the user should know"}     at any time
"""

import json
from typing import Any

from inarow import Game, Score, Thought
from inarow.game import State

Message = dict[str, Any]
MAX_LINE = 1 << 22


def encode(message: Message) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def decode(line: bytes) -> Message:
    message = json.loads(line)
    if not isinstance(message, dict):
        raise ValueError("a message is a JSON object")
    return message


def pack_thought(game: Game, thought: Thought) -> Message:
    spell = game.format_move
    return {
        "move": spell(thought.move),
        "scores": {spell(m): (s.value, s.proven, s.plies) for m, s in thought.scores.items()},
        "line": [spell(move) for move in thought.line],
        "effort": (thought.depth, thought.nodes, thought.seconds),
    }


def unpack_thought(game: Game, state: State, packed: Message) -> Thought:
    def legal(state: State) -> dict[str, Any]:
        return {game.format_move(move): move for move in game.moves(state)}

    moves, line = legal(state), []
    for text in packed["line"]:
        line.append(legal(state)[text])
        state = game.play(state, line[-1])
    scores = {moves[text]: Score(*score) for text, score in packed["scores"].items()}
    return Thought(moves[packed["move"]], scores, tuple(line), *packed["effort"])
