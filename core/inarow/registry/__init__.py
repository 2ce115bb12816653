"""Games and agents by name, ours and those of plug-ins. Each is imported when first asked for."""

import re
from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from inarow.agent import Agent
from inarow.errors import PluginError, SpecError
from inarow.game import Game, as_game
from inarow.kit import GameKit
from inarow.search.compiled import compiled_agent
from inarow.spec import PROGRAM_KINDS, parse_options, split_spec
from inarow.wording import quoted

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


class Registry:
    """Classes of one kind: ours, each at a `module:attribute`, and a `group` of entry points.

    Entry points are not looked at until a list of names, or a name that is not ours, is wanted.
    `admit` gives the class behind one, or raises `PluginError`. A plug-in cannot take a shipped
    name unless that is `overridable`, as a name is that plug-ins could use before it was shipped.
    Nor can it take one of the `keywords`, which a spec gives another meaning.
    """

    def __init__(
        self,
        kind: str,
        group: str,
        shipped: dict[str, str],
        admit: "Callable[[EntryPoint], type]",
        overridable: tuple[str, ...] = (),
        keywords: tuple[str, ...] = (),
    ) -> None:
        self._kind, self._keywords = kind, keywords
        self.group = group
        self.shipped = shipped
        self.reserved = tuple(name for name in shipped if name not in overridable)
        """The shipped names that never mean anything else."""
        self.from_files: dict[str, type] = {}
        """The classes that a command line has had read from files. No name here opens one."""
        self._check = admit
        self.forget()

    def forget(self) -> None:
        """Look for plug-ins afresh when they are next wanted."""
        self._points: dict[str, EntryPoint] | None = None
        self._loaded: dict[str, type | PluginError] = {}
        self._refused: list[str] = []

    def is_ours(self, name: str) -> bool:
        """Whether the name stands for a shipped class."""
        return name in self.reserved or (name in self.shipped and name not in self._plugins())

    def names(self) -> list[str]:
        working = (name for name in self._plugins() if isinstance(self._admit(name), type))
        return [*filter(self.is_ours, self.shipped), *working, *self.from_files]

    def problems(self) -> list[str]:
        results = [self._admit(name) for name in self._plugins()]
        return [*(str(r) for r in results if isinstance(r, PluginError)), *self._refused]

    def load_shipped(self, name: str) -> Any:
        return resolve_name(self.shipped[name])

    def load(self, name: str) -> Any:
        if self.is_ours(name):
            return self.load_shipped(name)
        if name in self.from_files:
            return self.from_files[name]
        if name.endswith(".py") and self._kind == "game":
            raise SpecError(
                f"{quoted(name)} is a {self._kind} from a file that is not open; "
                "name the file as the GAME of a command, such as `inarow play`"
            )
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
                if name in (*self.reserved, *self._keywords, *self._points):
                    self._refused.append(f"{refusal} is taken")
                elif not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name):
                    self._refused.append(f"{refusal} may hold only letters, digits, - and _")
                else:
                    self._points[name] = point
        return self._points

    def _admit(self, name: str) -> type | PluginError:
        if name not in self._loaded:
            # This stands while it loads, for a plug-in that itself asks for the list of names.
            self._loaded[name] = PluginError(f"the plug-in {name} has not finished loading")
            try:
                self._loaded[name] = self._check(self._plugins()[name])
            except PluginError as error:
                self._loaded[name] = error
        return self._loaded[name]


LEVELS = ("beginner", "easy", "medium", "hard", "expert", "master")
DEFAULT_GAME = "connect4"
"""The game that a newcomer is offered first."""


# The checks on plug-ins are imported when one is met, which spares every other run their cost.
def _admit_game(point: "EntryPoint") -> type:
    from inarow.registry.plugins import admit_game

    return admit_game(point)


def _admit_agent(point: "EntryPoint") -> type:
    from inarow.registry.plugins import admit_agent

    return admit_agent(point, map(load_game, GAMES.reserved))


GAMES = Registry(
    "game",
    "inarow.games",
    {
        "connect4": "inarow.games.connect4:Connect4",
        "ultimate": "inarow.games.ultimate:Ultimate",
        "gomoku": "inarow.games.gomoku:Gomoku",
        "tictactoe": "inarow.games.tictactoe:TicTacToe",
    },
    _admit_game,
    overridable=("gomoku",),
)
AGENTS = Registry(
    "player",
    "inarow.agents",
    {
        **{level: f"inarow.levels:{level.title()}" for level in LEVELS},
        "random": "inarow.search.lookahead:RandomAgent",
        "alphabeta": "inarow.search.alphabeta:AlphaBeta",
        "mcts": "inarow.search.mcts:Mcts",
        "solver": "inarow.search.alphabeta:Solver",
        "odds": "inarow.search.lookahead:Odds",
        "sequence": "inarow.games.connect4.sequence:Sequence",
        "learner": "inarow.learning.agent:Learner",
        "superxo": "inarow.games.ultimate.superxo:SuperXO",
    },
    _admit_agent,
    keywords=("human", *PROGRAM_KINDS),
)


def game_names() -> list[str]:
    """The names that `load_game` knows."""
    return GAMES.names()


@cache
def kits_of(name: str) -> dict[str, GameKit]:
    """By spec, the kit of a shipped game with its usual options, and those of its variants.

    There are none for any other name, nor for one that a plug-in has overridden.
    """
    if not GAMES.is_ours(name):
        return {}
    usual = load_game(name)
    return {game.spec: game.kit for game in (usual, *map(load_game, usual.kit.variants))}


def shipped_kits() -> dict[str, GameKit]:
    """The `kits_of` every shipped game. This imports them all, and looks for plug-ins."""
    return {spec: kit for name in GAMES.shipped for spec, kit in kits_of(name).items()}


def kernel_packages() -> list[str]:
    """Those of the shipped games, in the order in which they should be compiled."""
    kernels = [kit.kernels for kit in shipped_kits().values() if kit.kernels]
    others = [package for each in kernels for package in each.others]
    return list(dict.fromkeys([each.package for each in kernels] + others))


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
        refusal = f"{name} cannot play {game.title or type(game).__name__}"
        if game.spec != game.name and game.presets and kind.plays(type(game)()):
            refusal += "; it knows only the standard size"
        raise SpecError(refusal)
    return kind, parse_options(name, options, kind.options)


def load_agent(spec: str, game: Game, seed: int | None = None) -> Agent:
    """The agent that `spec` names, such as `alphabeta:depth=6`, ready to play `game`."""
    game = as_game(game)
    kind, options = resolve_agent(spec, game)
    return (compiled_agent(game, split_spec(spec)[0]) or kind)(game, seed, **options)
