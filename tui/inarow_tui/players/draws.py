"""Whether a bot takes a draw. The best engine judges, since not every bot has an opinion."""

from inarow import Match, Player
from inarow_tui.engine.client import Engine

_LEVEL = 55
"""Up to this share of the points, in per cent, an estimate does not count as being better."""


async def accepts_draw(engine: Engine, match: Match, side: Player) -> bool:
    """Whether `side` is not better in the match's last position."""
    score = (await engine.think(match, review=True)).score
    if score is None:
        return True
    return (score if side == match.turn else -score).percent <= _LEVEL
