"""A proven score in one signed byte: `WIN - plies` for a win, its negative for a loss, 0 a draw."""

from inarow.games.ultimate import DRAWN
from inarow.kernels.compiler import inline
from inarow.score import Score

WIN = 120
UNPROVEN = -128


@inline
def worth(ending: int, side: int) -> int:
    """1, 0 or -1: what a finished game's `result` is worth to `side`."""
    return 0 if ending == DRAWN else 1 if ending == side else -1


@inline
def sign(proof: int) -> int:
    return 1 if proof > 0 else -1 if proof < 0 else 0


@inline
def later(proof: int, plies: int) -> int:
    """The same result, that many plies further off."""
    return proof - sign(proof) * plies


def as_score(proof: int) -> Score:
    return Score(float(sign(proof)), True, WIN - abs(proof) if proof else 0)
