"""Text that a spreadsheet must not take for a formula, a number or a date."""

import re

# Anything but a letter first, or a month before a number, or a truth value.
_CONVERTED = re.compile(
    r"[\W\d]|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d|(?:true|false)$",
    re.IGNORECASE,
)


def to_cell(text: str) -> str:
    """The text, after an apostrophe if it needs one to stay text."""
    return f"'{text}" if _CONVERTED.match(text) else text


def from_cell(cell: str) -> str:
    """What `to_cell` was given."""
    return cell[1:] if cell.startswith("'") and _CONVERTED.match(cell, 1) else cell
