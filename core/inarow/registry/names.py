"""The names of the shipped games and agents, and loading any game or agent from its spec."""

from typing import TYPE_CHECKING, Any

from inarow.adapter import as_game
from inarow.agent import Agent
from inarow.errors import PluginError, SpecError
from inarow.game import Game
from inarow.kernels import compiled_agent
from inarow.registry.catalogue import Registry
from inarow.spec import parse_options, split_spec

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

LEVELS = ("beginner", "easy", "medium", "hard", "expert", "master")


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
        "tictactoe": "inarow.games.tictactoe:TicTacToe",
        "ultimate": "inarow.games.ultimate:Ultimate",
        "connect4": "inarow.games.connect4:Connect4",
        "gomoku": "inarow.games.tictactoe:Gomoku",
    },
    _admit_game,
    yielding=("gomoku",),
)
AGENTS = Registry(
    "player",
    "inarow.agents",
    {
        **{level: f"inarow.levels:{level.title()}" for level in LEVELS},
        "random": "inarow.agents.chance:RandomAgent",
        "alphabeta": "inarow.agents.alphabeta:AlphaBeta",
        "mcts": "inarow.agents.mcts:Mcts",
        "solver": "inarow.agents.solver:Solver",
        "odds": "inarow.agents.odds:Odds",
        "sequence": "inarow.agents.sequence:Sequence",
        "learner": "inarow.agents.learner:Learner",
        "superxo": "inarow.agents.superxo:SuperXO",
    },
    _admit_agent,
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
