"""The moves of a game in two columns, with each side line under the move that it replaces."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from inarow import Match
from inarow_saves.tree import GameTree, Node
from inarow_tui.ui.text import fit, picked, strip_of

Mark = tuple[str, str]
"""A sign to stand after a move, and its style."""

_MAX_INDENTS = 4
_WIDEST_COLUMN = 18
_MARK_CELLS = 3
"""Room is kept for a sign and a comment's star, so that no move shifts as it is judged."""


class _Cell(NamedTuple):
    node: Node
    x: int
    width: int
    in_side_line: bool = False
    opens_line: bool = False


def _side_lines(nodes: list[Node], width: int) -> Iterator[list[_Cell]]:
    """The rows of the lines that begin with `nodes`, each followed by its own side lines."""
    waiting = [(node, 1) for node in reversed(nodes)]
    while waiting:
        first, depth = waiting.pop()
        line = [first]
        while line[-1].children:
            line.append(line[-1].children[0])
        indent = 1 + 2 * min(depth, _MAX_INDENTS)
        row: list[_Cell] = []
        for node in line:
            x = row[-1].x + row[-1].width if row else indent
            cells = len(f"{node.ply}. {node.move}") + _MARK_CELLS
            if row and x + cells > width:
                yield row
                row, x = [], indent
            row.append(_Cell(node, x, cells, True, node is first))
        yield row
        branches = [other for node in line for other in node.children[1:]]
        waiting += [(node, depth + 1) for node in reversed(branches)]


def _rows(tree: GameTree, match: Match, width: int) -> list[list[_Cell]]:
    pairs: list[list[_Cell]] = []
    column = min(width // 2, _WIDEST_COLUMN)
    for node, state in zip(tree.end.path, match.states, strict=False):
        x = column * match.game.turn(state)
        if not pairs or pairs[-1][-1].x >= x:
            pairs.append([])
        pairs[-1].append(_Cell(node, x, column))
    rows = []
    for pair in pairs:
        others = [n for cell in pair if cell.node.parent for n in cell.node.parent.children[1:]]
        rows += [pair, *_side_lines(others, width)]
    return [*rows, *_side_lines(tree.end.children, width)]


class TreeList(ScrollView, can_focus=False):
    @dataclass
    class Picked(Message):
        node: Node

    @dataclass
    class Pointed(Message):
        node: Node | None
        """The move under the mouse, if any."""

    def __init__(self) -> None:
        super().__init__(classes="box")
        self.border_title = "Moves"
        self._game: tuple[GameTree, Match] | None = None
        self._width = 2 * _WIDEST_COLUMN
        self._rows: list[list[_Cell]] = []
        self._marks: dict[Node, tuple[Mark, bool]] = {}
        self._current: Node | None = None
        self._pointed: Node | None = None

    def show(
        self, tree: GameTree, match: Match, current: Node | None, mark: Callable[[Node], Mark]
    ) -> None:
        """`match` has the moves of the tree's main line."""
        self._game = tree, match
        marks = {node: (mark(node), bool(node.comment)) for node in tree.walk()}
        if (marks, current) != (self._marks, self._current):
            self.refresh()
        if current is not self._current:
            self.call_after_refresh(self._reveal)
        self._marks, self._current = marks, current
        self._arrange()

    def on_resize(self) -> None:
        self._arrange()
        self.call_after_refresh(self._reveal)

    def _arrange(self) -> None:
        if self.size.width > 2:  # While hidden it keeps its last width, and follows the tree.
            self._width = self.size.width - 1  # A cell is left over for the scrollbar.
        if self._game and (rows := _rows(*self._game, self._width)) != self._rows:
            self._rows, self.virtual_size = rows, Size(0, len(rows))
            self.refresh(layout=True)

    def _reveal(self) -> None:
        here = (y for y, row in enumerate(self._rows) if any(c.node is self._current for c in row))
        around = min(2, max(0, self.size.height - 1) // 2)
        top = next(here, 0) - around
        rows = Region(0, top, 1, 2 * around + 1)
        self.scroll_to_region(rows, animate=False, force=True, immediate=True)

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        if not self._rows and not y:
            return strip_of(self, Content.styled("None yet", "$muted"))
        line = Content()
        for cell in self._rows[y] if y < len(self._rows) else ():
            lead = Content.styled("╰ " if cell.opens_line else "", "$muted")
            line += fit(lead, cell.x - line.cell_length, right=True) + self._draw(cell)
        return strip_of(self, line)

    def _draw(self, cell: _Cell) -> Content:
        node = cell.node
        mark, commented = self._marks[node]
        number = f"{node.ply}. ".rjust(0 if cell.in_side_line else 4)
        star = ("*" * commented, "$accent")
        text = Content.assemble((number, "not bold $muted"), node.move, mark, star)
        if node is self._current:  # Its own colours are hard to read on this backdrop.
            return fit(text.plain, cell.width, picked(self))
        style = "italic" if cell.in_side_line else "bold"
        return fit(text, cell.width, f"{style} on $surface" if node is self._pointed else style)

    def _node_at(self, event: events.MouseEvent) -> Node | None:
        at = event.get_content_offset(self)
        if at is None or (y := at.y + self.scroll_offset.y) >= len(self._rows):
            return None
        return next((c.node for c in self._rows[y] if c.x <= at.x < c.x + c.width), None)

    def _point(self, node: Node | None) -> None:
        if node is not self._pointed:
            self._pointed = node
            self.refresh()
            self.post_message(self.Pointed(node))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(self._node_at(event))

    def on_leave(self) -> None:
        self._point(None)

    def on_click(self, event: events.Click) -> None:
        if node := self._node_at(event):
            self.post_message(self.Picked(node))
