"""What Connect Four has besides its rules."""

from dataclasses import replace
from pathlib import Path

from inarow.kit import GameKit, Kernels, Rung

ONE_WORD, TWO_WORDS = "inarow.games.connect4.kernels", "inarow.games.connect4.wide"
"""The packages of kernels for boards of up to 64 bits, and for larger ones."""
_AGENTS = ("mcts", "solver", "analyst")

OTHER_SIZES = GameKit(
    coach="inarow.games.lines.coach:LineCoach",
    levels={
        "hard": Rung("alphabeta:nodes=8000", temperature=0.02),
        "expert": Rung("mcts:sims=2000", compiled=True),
        "master": Rung("solver", compiled=True),
    },
    kernels=Kernels(ONE_WORD, _AGENTS, 1_000_000, others=(TWO_WORDS,)),
    symmetric=True,
)
WIDE = replace(OTHER_SIZES, kernels=Kernels(TWO_WORDS, _AGENTS, 1_000_000))
STANDARD = replace(
    OTHER_SIZES,
    coach="inarow.games.connect4.coach:Connect4Coach",
    levels={
        **OTHER_SIZES.levels,
        # Exact foresight needs the book: at another size it could take hours.
        "expert": Rung("alphabeta:nodes=15000", temperature=0.01, foresight=24, compiled=True),
    },
    showcase="4 4 4 4 4 3 5 3 3 3 5 5 2 6 6 2",
    level_ratings=(750, 1210, 1500, 1680, 1900, 2400),
    puzzles=Path(__file__).with_name("puzzles.tsv"),
    lessons=Path(__file__).with_name("lessons.toml"),
    openings=Path(__file__).with_name("openings.tsv"),
)
