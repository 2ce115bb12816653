"""Rules and agents for two-player games. `docs/library.md` is the guide."""

from inarow.agent import Agent, Budget, Limits, Thought
from inarow.errors import GameOverError, IllegalMoveError, InarowError, NotationError, SpecError
from inarow.game import Game, Outcome, Player
from inarow.match import Match
from inarow.registry import LEVELS, agent_names, game_names, load_agent, load_game
from inarow.score import Score
from inarow.spec import Option

__all__ = [
    "LEVELS",
    "Agent",
    "Budget",
    "Game",
    "GameOverError",
    "IllegalMoveError",
    "InarowError",
    "Limits",
    "Match",
    "NotationError",
    "Option",
    "Outcome",
    "Player",
    "Score",
    "SpecError",
    "Thought",
    "agent_names",
    "game_names",
    "load_agent",
    "load_game",
]
