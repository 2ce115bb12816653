"""The codes that people read out and type. Each kind has a length of its own."""

import re
import secrets

# No two of these are easily mistaken for each other: there is no 0 or O, 1 or I, 5 or S, 8 or B.
LETTERS = "ACDEFHJKMNPRTUVWXY34679"
MATCH_LENGTH, TOURNAMENT_LENGTH, LINK_LENGTH = 5, 6, 12


def new_code(length: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def as_typed(text: str) -> str:
    """The code that somebody means, in whatever case and with whatever gaps they typed it."""
    return "".join(text.upper().replace("-", " ").split())


def as_table_id(text: str) -> str:
    """The id of the table that somebody means, or "" if the text is no such id."""
    id = as_typed(text).lower()
    return id if re.fullmatch(r"[0-9a-f]{12}", id) else ""
