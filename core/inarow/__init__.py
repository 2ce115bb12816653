"""Rules and agents for two-player games. `docs/reference/library.md` is the guide."""

from typing import TYPE_CHECKING

from inarow.agent import Agent, Budget, Limits, Thought
from inarow.errors import (
    BoardError,
    ConformanceError,
    GameOverError,
    IllegalMoveError,
    InarowError,
    NotationError,
    PluginError,
    SpecError,
)
from inarow.game import Cell, Game, Grid, Outcome, Player
from inarow.kit import GameKit, Rung
from inarow.lazy import defer
from inarow.match import Match
from inarow.rating import Rating
from inarow.referee import Ending, Referee, Termination, TimeControl
from inarow.registry import LEVELS, agent_names, game_names, load_agent, load_game, plugin_problems
from inarow.score import Score
from inarow.spec import Option

if TYPE_CHECKING:
    from inarow.coach.analyst import review_game
    from inarow.coach.exact import solve
    from inarow.coach.general import Coach
    from inarow.coach.judgement import Judgement
    from inarow.coach.remark import Motif, Remark
    from inarow.coach.review import Review
    from inarow.coach.verdict import Choice, Verdict
    from inarow.registry.conformance import check_game

__all__ = [
    "LEVELS",
    "Agent",
    "BoardError",
    "Budget",
    "Cell",
    "Choice",
    "Coach",
    "ConformanceError",
    "Ending",
    "Game",
    "GameKit",
    "GameOverError",
    "Grid",
    "IllegalMoveError",
    "InarowError",
    "Judgement",
    "Limits",
    "Match",
    "Motif",
    "NotationError",
    "Option",
    "Outcome",
    "Player",
    "PluginError",
    "Rating",
    "Referee",
    "Remark",
    "Review",
    "Rung",
    "Score",
    "SpecError",
    "Termination",
    "Thought",
    "TimeControl",
    "Verdict",
    "agent_names",
    "check_game",
    "game_names",
    "load_agent",
    "load_game",
    "plugin_problems",
    "review_game",
    "solve",
]

# Playing needs none of these.
defer(
    __name__,
    {
        "Choice": "coach.verdict",
        "Coach": "coach.general",
        "Judgement": "coach.judgement",
        "Motif": "coach.remark",
        "Remark": "coach.remark",
        "Review": "coach.review",
        "Verdict": "coach.verdict",
        "check_game": "registry.conformance",
        "review_game": "coach.analyst",
        "solve": "coach.exact",
    },
)
