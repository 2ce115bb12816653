"""A machine that learns tic-tac-toe, and how beatable it is. `docs/brains.md` is the guide."""

from inarow.learning.brain import Brain, Change
from inarow.learning.exploiter import beatable, beating_line
from inarow.learning.names import DEFAULT_BRAIN, check_brain_name
from inarow.learning.rule import BrainError, Rewards
from inarow.learning.tally import Tally, Training
from inarow.learning.training import OPPONENTS, partner_move, train

__all__ = [
    "DEFAULT_BRAIN",
    "OPPONENTS",
    "Brain",
    "BrainError",
    "Change",
    "Rewards",
    "Tally",
    "Training",
    "beatable",
    "beating_line",
    "check_brain_name",
    "partner_move",
    "train",
]
