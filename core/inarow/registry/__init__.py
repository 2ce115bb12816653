"""Games and agents by name. Each is imported when first asked for."""

import importlib
import re
from typing import TYPE_CHECKING, Any

from inarow.adapter import as_game
from inarow.agent import Agent
from inarow.errors import PluginError, SpecError, quoted
from inarow.game import Game
from inarow.kernels import compiled_agent
from inarow.spec import parse_options, split_spec

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_RESERVED = ("human", "exec")
LEVELS = ("beginner", "easy", "medium", "hard", "expert", "master")


class Registry:
    """Classes of one kind: ours, each at a `module:attribute`, and a `group` of entry points.

    Entry points are not looked at until a list of names, or a name that is not ours, is wanted.
    """

    def __init__(self, kind: str, group: str, shipped: dict[str, str]) -> None:
        self._kind = kind
        self.group = group
        self.shipped = shipped
        self.forget()

    def forget(self) -> None:
        """Look for plug-ins afresh when they are next wanted."""
        self._points: dict[str, EntryPoint] | None = None
        self._loaded: dict[str, type | PluginError] = {}
        self._refused: list[str] = []

    def names(self) -> list[str]:
        working = (name for name in self._plugins() if isinstance(self._admit(name), type))
        return [*self.shipped, *working]

    def problems(self) -> list[str]:
        results = [self._admit(name) for name in self._plugins()]
        return [*(str(r) for r in results if isinstance(r, PluginError)), *self._refused]

    def load(self, name: str) -> Any:
        if name in self.shipped:
            module, _, attribute = self.shipped[name].partition(":")
            return getattr(importlib.import_module(module), attribute)
        if name not in self._plugins():
            known = ", ".join(self.names())
            raise SpecError(f"unknown {self._kind} {quoted(name)}; choose from {known}")
        if isinstance(kind := self._admit(name), PluginError):
            raise kind.with_traceback(None)
        return kind

    def _plugins(self) -> "dict[str, EntryPoint]":
        if self._points is None:
            from importlib.metadata import entry_points

            self._points = {}
            try:
                points = sorted(entry_points(group=self.group), key=lambda p: (p.name, p.value))
            except (TypeError, ValueError, OSError) as error:
                points = []
                self._refused.append(f"a package's entry points cannot be read: {error!r}")
            for point in points:
                name = point.name.lower()
                refusal = f"the plug-in {quoted(name)} is left out: its name"
                if name in (*self.shipped, *_RESERVED, *self._points):
                    self._refused.append(f"{refusal} is taken")
                elif not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name):
                    self._refused.append(f"{refusal} may hold only letters, digits, - and _")
                else:
                    self._points[name] = point
        return self._points

    def _admit(self, name: str) -> type | PluginError:
        if name not in self._loaded:
            from inarow.registry.plugins import admit

            # This stands while it loads, for a plug-in that itself asks for the list of names.
            self._loaded[name] = PluginError(f"the plug-in {name} has not finished loading")
            try:
                self._loaded[name] = admit(self._plugins()[name])
            except PluginError as error:
                self._loaded[name] = error
        return self._loaded[name]


GAMES = Registry(
    "game",
    "inarow.games",
    {
        "tictactoe": "inarow.games.tictactoe:TicTacToe",
        "ultimate": "inarow.games.ultimate:Ultimate",
        "connect4": "inarow.games.connect4:Connect4",
    },
)
AGENTS = Registry(
    "player",
    "inarow.agents",
    {
        **{level: f"inarow.agents.ladder:{level.title()}" for level in LEVELS},
        "random": "inarow.agents.chance:RandomAgent",
        "alphabeta": "inarow.agents.alphabeta:AlphaBeta",
        "mcts": "inarow.agents.mcts:Mcts",
        "solver": "inarow.agents.solver:Solver",
        "odds": "inarow.agents.odds:Odds",
        "sequence": "inarow.agents.sequence:Sequence",
        "learner": "inarow.agents.learner:Learner",
        "superxo": "inarow.agents.superxo:SuperXO",
    },
)


def game_names() -> list[str]:
    """The names that `load_game` knows."""
    return GAMES.names()


def agent_names(game: Game) -> list[str]:
    """The names of the levels and agents that can play `game`."""
    game = as_game(game)
    return [name for name in AGENTS.names() if _plays(name, game)]


def _plays(name: str, game: Game) -> bool:
    try:
        return bool(AGENTS.load(name).plays(game))
    except PluginError:
        return False


def plugin_problems() -> list[str]:
    """A line for each installed plug-in that is left out, with its name and the cause."""
    return [*GAMES.problems(), *AGENTS.problems()]


def load_game(spec: str) -> Game:
    """The rules that `spec` names, such as `ultimate:tiebreak=boards`."""
    name, options = split_spec(spec)
    kind = GAMES.load(name)
    game: Game = kind(**parse_options(name, options, kind.options))
    game.name = name
    return game


def resolve_agent(spec: str, game: Game) -> tuple[type[Agent], dict[str, Any]]:
    """The class and options that `spec` names, checked without making the agent."""
    name, options = split_spec(spec)
    kind: type[Agent] = AGENTS.load(name)
    if not kind.plays(game):
        raise SpecError(f"{name} cannot play {game.title or type(game).__name__}")
    return kind, parse_options(name, options, kind.options)


def load_agent(spec: str, game: Game, seed: int | None = None) -> Agent:
    """The agent that `spec` names, such as `alphabeta:depth=6`, ready to play `game`."""
    game = as_game(game)
    kind, options = resolve_agent(spec, game)
    return (compiled_agent(game, split_spec(spec)[0]) or kind)(game, seed, **options)
