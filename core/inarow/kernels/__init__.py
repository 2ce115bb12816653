"""Searches compiled by numba, a package for each game. Nothing here is imported until needed.

A game names its package in `Game.kernel`. The package's `AGENTS` maps the names of general agents
to makers of compiled ones that take the same options, and "analyst" to the engine behind hints and
review. A maker is given the game as configured, and may choose by its size. Importing a package
compiles all its kernels, or loads them from the cache; they serve every size.
"""

import functools
import importlib
from collections.abc import Callable

from inarow.agent import Agent
from inarow.game import Game

_STAND_INS = {
    "inarow.kernels.connect4": ("mcts", "solver", "analyst"),
    "inarow.kernels.ultimate": ("mcts", "solver", "analyst"),
    "inarow.kernels.gomoku": ("solver", "analyst"),
}
"""The names in each package's `AGENTS`, known without compiling it."""
PACKAGES = tuple(_STAND_INS)


@functools.cache
def unavailable() -> str | None:
    """Why nothing can be compiled here, or None if it can."""
    try:
        numba = importlib.import_module("numba")
    except Exception as error:  # A numba that does not suit its numpy or LLVM fails in many ways.
        return f"numba cannot be imported ({error})"
    return "NUMBA_DISABLE_JIT is set" if numba.config.DISABLE_JIT else None


def _has_kernels(game: Game) -> bool:
    """A subclass does not inherit them, since it may have changed the rules."""
    return bool(game.kernel) and "kernel" in vars(type(game))


def _stands_in(game: Game, name: str) -> bool:
    return name in _STAND_INS.get(game.kernel, ())


def usable(game: Game) -> bool:
    """Whether the game has kernels that can run here."""
    return _has_kernels(game) and not unavailable()


@functools.cache
def load(package: str) -> dict[str, Callable[..., Agent]]:
    """A package's agents. The first call ever takes some seconds, and later ones a moment."""
    from inarow.kernels.cache import mark_ready
    from inarow.kernels.compiler import FILE_NAMES

    agents: dict[str, Callable[..., Agent]] = importlib.import_module(package).AGENTS
    mark_ready(package, FILE_NAMES[package])
    return agents


def compiled_agent(game: Game, name: str) -> Callable[..., Agent] | None:
    """The game's compiled stand-in for an agent, if it has one."""
    return load(game.kernel)[name] if _stands_in(game, name) and usable(game) else None


def needed_by(game: Game, name: str) -> bool:
    """Whether the agent or level of this name would load the game's kernels."""
    rung = game.ladder.get(name)
    wanted = rung.compiled if rung else _stands_in(game, name)
    return wanted and game.kernel in PACKAGES and _has_kernels(game)
