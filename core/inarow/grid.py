"""A position as rows of cells, from which the app makes a clickable board."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from inarow.errors import ConformanceError


@dataclass(frozen=True)
class Cell:
    """`text` stands in place of the mark of the `owner`. A click plays `move`, if it is legal."""

    owner: int | None = None
    text: str = ""
    move: Any = None

    def __post_init__(self) -> None:
        if self.owner not in (0, 1, None) or not isinstance(self.text, str):
            raise ConformanceError("a Cell's owner must be 0, 1 or None, and its text a string")


class Grid:
    """Rows of cells, from the top left. None leaves a gap, and rows may differ in length.

    With `coordinates`, the columns are lettered and the rows numbered from the bottom left.
    """

    def __init__(self, rows: Iterable[Iterable[Cell | None]], coordinates: bool = False) -> None:
        self.coordinates = coordinates
        self.rows = tuple(tuple(row) for row in rows)
        if not all(cell is None or isinstance(cell, Cell) for row in self.rows for cell in row):
            raise ConformanceError("a Grid must hold rows of Cell or None")
        if not any(self.rows):
            raise ConformanceError("a Grid must have a cell")
