"""A machine that learns tic-tac-toe, and how beatable it is. See `docs/reference/learner.md`."""

from inarow.learning.brain import Brain
from inarow.learning.brain import Change as Change
from inarow.learning.rule import DEFAULT_BRAIN as DEFAULT_BRAIN
from inarow.learning.rule import BrainError, Rewards
from inarow.learning.rule import check_brain_name as check_brain_name
from inarow.learning.training import OPPONENTS as OPPONENTS
from inarow.learning.training import Training, beatable, beating_line, train
from inarow.learning.training import partner_move as partner_move

# The names imported with `as` are for inarow's own use, and may change.
__all__ = [
    "Brain",
    "BrainError",
    "Rewards",
    "Training",
    "beatable",
    "beating_line",
    "train",
]
