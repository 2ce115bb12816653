"""Any class with the five methods as a `Game`, with the defaults for all that it leaves out."""

import inspect
from functools import cache
from typing import Any

from inarow.errors import ConformanceError
from inarow.game import Game

METHODS = ("start", "turn", "moves", "play", "outcome")


@cache
def game_class(kind: type) -> type[Game]:
    """`kind` if it subclasses `Game`, or else a subclass of both."""
    missing = [
        name
        for name in METHODS
        if not callable(method := getattr(kind, name, None)) or method is getattr(Game, name)
    ]
    if missing:
        raise ConformanceError(f"{kind.__name__} is not a game: it lacks {', '.join(missing)}")
    if Game in kind.__mro__:
        return kind
    # `Game` converts the answers of a `turn` that it finds in the subclass itself.
    body = {"turn": inspect.getattr_static(kind, "turn"), "__module__": kind.__module__}
    return type(kind.__name__, (kind, Game), body)


def as_game(rules: Any) -> Game:
    """`rules` if it is a `Game`, or else a `Game` with the same methods and attributes."""
    if isinstance(rules, type):
        raise ConformanceError(f"a game is an object, not a class: write {rules.__name__}()")
    kind: Any = type(rules)
    if Game in kind.__mro__:
        game: Game = rules
        return game
    game = object.__new__(game_class(kind))
    state: Any = object.__getstate__(rules)
    for attributes in state if isinstance(state, tuple) else [state]:  # A pair if it has slots.
        for name, value in (attributes or {}).items():
            object.__setattr__(game, name, value)
    return game
