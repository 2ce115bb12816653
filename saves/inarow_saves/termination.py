"""Telling how a game ended from the words of its `Termination` tag, where no value was kept."""

import re

from inarow import Termination

# inarow's own sentences, then PGN's words.
_PHRASES = {
    Termination.FORFEIT: r"\S+ forfeits: .*|rules infraction",
    Termination.RESIGNATION: r".* resigned\.?|resignation",
    Termination.TIME: r".* wins on time\.?|time forfeit",
    Termination.DESERTION: r".* left the game\.?",
    Termination.AGREEMENT: r"agreed by both players\.?",
    Termination.ABANDONMENT: r"abandoned by both players\.?",
    Termination.MOVE_LIMIT: r"no result after [\d,]+ moves",
}
_DETAIL = re.compile(r"\S+ forfeits: (.*)|no result after ([\d,]+) moves", re.DOTALL)


def read_termination(text: str) -> Termination | None:
    """The value that the words stand for, or None if they are not known."""
    if not (text := text.strip()):
        return Termination.RULES
    for termination, phrase in _PHRASES.items():
        if re.fullmatch(phrase, text, re.IGNORECASE | re.DOTALL):
            return termination
    return None


def read_detail(text: str) -> str:
    """The part of the words that is an `Ending`'s `detail`."""
    found = _DETAIL.fullmatch(text)
    return (found[1] or found[2] or "") if found else ""
