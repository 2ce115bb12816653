"""Games and agents by name. Each is imported when first asked for."""

import importlib
from typing import Any

from inarow.agent import Agent
from inarow.errors import SpecError, quoted
from inarow.game import Game
from inarow.kernels import compiled_agent
from inarow.spec import parse_options, split_spec

LEVELS = ("beginner", "easy", "medium", "hard", "expert", "master")


class Registry:
    """Classes of one kind, each known by a name and found at a `module:attribute`."""

    def __init__(self, kind: str, places: dict[str, str]) -> None:
        self._kind = kind
        self._places = places

    def names(self) -> list[str]:
        return list(self._places)

    def load(self, name: str) -> Any:
        if name not in self._places:
            known = ", ".join(self.names())
            raise SpecError(f"unknown {self._kind} {quoted(name)}; choose from {known}")
        module, _, attribute = self._places[name].partition(":")
        return getattr(importlib.import_module(module), attribute)


GAMES = Registry(
    "game",
    {
        "tictactoe": "inarow.games.tictactoe:TicTacToe",
        "ultimate": "inarow.games.ultimate:Ultimate",
        "connect4": "inarow.games.connect4:Connect4",
    },
)
AGENTS = Registry(
    "player",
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
    return [name for name in AGENTS.names() if AGENTS.load(name).plays(game)]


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
    kind, options = resolve_agent(spec, game)
    return (compiled_agent(game, split_spec(spec)[0]) or kind)(game, seed, **options)
