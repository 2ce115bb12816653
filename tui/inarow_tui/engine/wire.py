"""The messages between an app and an engine: one JSON object a line.

to the engine     {"id": 7, "job": "think", "args": {...}}    {"id": 7, "stop": true}
from the engine   {"id": 7, "progress": ...}                  any number of times, then one of
                  {"id": 7, "result": ...}                    {"id": 7, "error": "why"}
                  with "forfeit": true if the error is a player's own fault
                  {"status": "what the user should know"}     at any time
"""

import json
from typing import Any

Message = dict[str, Any]
MAX_LINE = 1 << 22
SHARED = "INAROW_ENGINE_SHARED"
"""Set in the environment of an engine that serves a pool."""


def encode(message: Message) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def decode(line: bytes) -> Message:
    message = json.loads(line)
    if not isinstance(message, dict):
        raise ValueError("a message is a JSON object")
    return message
