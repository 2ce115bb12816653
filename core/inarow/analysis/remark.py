"""What the coach has to say of a move, and the motifs by which it is filed."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from inarow.game import Move


class Motif(StrEnum):
    MISSED_WIN = "missed-win"
    MISSED_BLOCK = "missed-block"
    FORK = "fork"
    STACK = "stack"
    POISONED = "poisoned"
    WASTED_THREAT = "wasted-threat"
    UNDERCUT = "undercut"
    ZUGZWANG = "zugzwang"
    OPENING = "opening"
    GIVES_GRID = "gives-grid"
    FREE_CHOICE = "free-choice"
    BIG_THREAT = "big-threat"
    DEAD_GRID = "dead-grid"
    NO_SAFE_SEND = "no-safe-send"

    @property
    def label(self) -> str:
        """The name for a heading."""
        return _LABELS.get(self, self.replace("-", " ").capitalize())


_LABELS = {
    Motif.STACK: "Stacked threats",
    Motif.POISONED: "Poisoned cell",
    Motif.UNDERCUT: "Undercut threat",
    Motif.OPENING: "Opening theory",
    Motif.GIVES_GRID: "Grid given away",
    Motif.BIG_THREAT: "Two grids in a line",
    Motif.NO_SAFE_SEND: "No safe move",
}


@dataclass(frozen=True)
class Remark:
    """In `advice`, "you" is the side that moved. `line` starts from before the move."""

    advice: str
    motif: Motif | None = None
    cells: tuple[str, ...] = ()
    line: tuple[Move, ...] = ()
    reason: str = ""
    """The same as a short phrase, where the motif has one."""
    instead: Move | None = None
    """The move that the advice asks for in place of one that was not bad."""


def listed(words: Iterable[str], joint: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *others, last = words
    return f"{', '.join(others)} {joint} {last}" if others else last


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def distinct(*cells: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(cells))
