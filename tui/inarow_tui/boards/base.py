"""What every board shares: the picture it is given, the cursor, the mouse and sparing repaints."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from time import monotonic

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from inarow.game import Game, Move, Player
from inarow_tui.boards.canvas import Canvas
from inarow_tui.boards.column import BoardColumn
from inarow_tui.boards.keys import board_bindings
from inarow_tui.boards.palette import palette_for
from inarow_tui.boards.picture import Picture
from inarow_tui.terminal.look import Look

_FRAME_SECONDS = 1 / 40
_USUAL_SIZE = Size(54, 21)


class Board(Widget, can_focus=True):
    """Draws a `Picture` as large as it fits, and turns keys and clicks into moves.

    A subclass writes `draw`, `places`, `token`, `step` and `digit`. The cursor is a move.
    """

    ALLOW_SELECT = False
    DEFAULT_CSS = "Board { width: 1fr; height: 1fr; layout: horizontal; }"
    BINDINGS = board_bindings("move the cursor", "play there; or click", "play that cell")

    @dataclass
    class Note(Message):
        """A plain line about the move under the cursor; empty when there is nothing to say."""

        text: str

    def __init__(self, game: Game, look: Look) -> None:
        super().__init__()
        self.choose: Callable[[Move], None] = lambda move: None
        """Takes the player's move, legal or not. A message would arrive after keys typed ahead."""
        self.pick: Callable[[int, int], None] = lambda column, row: None
        """Takes the cell chosen on a draft, counted from 0 at the bottom left."""
        self.game = game
        self.look = look
        self.palette = palette_for(look)
        self.picture = Picture(game.start())
        moves = game.moves(self.picture.state)
        self.cursor: Move = moves[len(moves) // 2]
        self._canvas: Canvas | None = None
        self._columns = [BoardColumn(self._current, self._strip) for _ in self._edges(_USUAL_SIZE)]
        self._note = ""
        self._motion_timer: Timer | None = None
        self._motion_start = self._motion_length = 0.0

    def draw(self, canvas: Canvas) -> None:
        """Paint the picture in the middle of a blank canvas."""
        raise NotImplementedError

    def places(self, size: Size) -> Mapping[Move, Region]:
        """Where the mouse finds each move on a canvas of this size."""
        raise NotImplementedError

    def token(self, side: Player) -> Text:
        """A side's symbol, one cell wide."""
        raise NotImplementedError

    def step(self, dx: int, dy: int) -> Move:
        """Where an arrow key takes the cursor."""
        raise NotImplementedError

    def digit(self, number: int) -> Move | None:
        """The move that a digit from 1 to 9 completes, if any."""
        raise NotImplementedError

    def position_changed(self) -> None:
        """A chance to move the cursor when the picture has a new state."""

    def explain(self) -> str:
        """The note for the move under the cursor."""
        return ""

    def lesson(self, ply: int) -> str:
        """A rule that a newcomer needs after `ply` moves, in at most five lines of 21 columns."""
        return ""

    def motion_seconds(self) -> float:
        """How long the last move takes to arrive."""
        return 0.0

    def show(self, picture: Picture, animate: bool = False) -> None:
        """Replace the picture. With `animate`, its last move has just been played."""
        self._stop_motion()
        before, self.picture = self.picture, picture
        if picture.state != before.state:
            self.position_changed()
        if animate and self.look.animate and picture.last_move is not None and self.is_mounted:
            self._motion_start, self._motion_length = monotonic(), self.motion_seconds()
            if self._motion_length:
                self._motion_timer = self.set_interval(_FRAME_SECONDS, self._next_frame)
        self.redraw()

    @property
    def animation_seconds(self) -> float:
        """How long the current animation still runs."""
        return max(0.0, self._motion_start + self._motion_length - monotonic())

    @property
    def progress(self) -> float:
        """How far the last move has come, from 0 to 1."""
        return 1 - self.animation_seconds / self._motion_length if self._motion_length else 1.0

    def redraw(self) -> None:
        """Repaint the cells that have changed, and only those."""
        if (old := self._canvas) is not None:
            self._canvas = self._paint(old.width, old.height)
            for column in self._columns:
                if changes := list(self._canvas.changes(old, column.span)):
                    column.refresh(*changes)
        note = self.explain() if self.picture.playable else ""
        if note != self._note and self.is_running:
            self._note = note
            self.post_message(self.Note(note))

    def compose(self) -> ComposeResult:
        yield from self._columns

    def render_lines(self, crop: Region) -> list[Strip]:
        # Once the columns have their widths they hide the board, which need not be drawn.
        covered = sum(column.size.width for column in self._columns) >= crop.right
        return [] if covered else super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self._strip(y, slice(None))

    @cached_property
    def paper(self) -> Style:
        """The style round the drawing. Textual would work it out afresh for every line."""
        return self.rich_style

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.__dict__.pop("paper", None)

    def _current(self) -> Canvas:
        width, height = self.size
        if self._canvas is None or (self._canvas.width, self._canvas.height) != (width, height):
            self._canvas = self._paint(width, height)
        return self._canvas

    def _strip(self, y: int, columns: slice) -> Strip:
        canvas = self._current()
        if y >= canvas.height:
            return Strip.blank(canvas.width, self.paper)
        return Strip(canvas.segments(y, columns, self.paper, blocks=not self.look.ascii))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.picture.playable or action not in ("step", "choose")

    def action_step(self, dx: int, dy: int) -> None:
        self.cursor = self.step(dx, dy)
        self.redraw()

    def action_choose(self) -> None:
        self.choose(self.cursor)

    def action_digit(self, number: int) -> None:
        picture = self.picture
        if (move := self.digit(number)) is not None:
            if move in self.places(self.size):
                self.cursor = move
            self.choose(move)
        if self.picture is picture:
            self.redraw()

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self._fit_columns()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point_at(event)

    def on_click(self, event: events.Click) -> None:
        if event.button == 1 and self._point_at(event):
            self.action_choose()

    def click_area(self, place: Offset) -> Region | None:
        """The part of the screen that belongs to the move at `place`."""
        origin = self.content_region.offset
        areas = (area.translate(origin) for area in self.places(self.size).values())
        return next((area for area in areas if area.contains_point(place)), None)

    def _point_at(self, event: events.MouseEvent) -> bool:
        """Bring the cursor to the mouse, if that is over a move."""
        point = event.screen_offset - self.content_region.offset
        for move, area in self.places(self.size).items():
            if area.contains(*point):
                if move != self.cursor:
                    self.cursor = move
                    self.redraw()
                return True
        return False

    def _edges(self, size: Size) -> list[int]:
        """The right edge of each column."""
        sides = {x for area in self.places(size).values() for x in (area.x, area.right)}
        return sorted({x for x in sides if 0 < x < size.width} | {size.width})

    def _fit_columns(self) -> None:
        """The last column takes what is left, and any that are spare get no width."""
        edges = chain(self._edges(self.size)[: len(self._columns) - 1], repeat(self.size.width))
        left = 0
        for column, right in zip(self._columns, edges, strict=False):
            column.span, column.styles.width = slice(left, right), right - left
            column.refresh()
            left = right

    def _paint(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height)
        self.draw(canvas)
        return canvas

    def _next_frame(self) -> None:
        if not self.animation_seconds:
            self._stop_motion()
        self.redraw()

    def _stop_motion(self) -> None:
        if self._motion_timer is not None:
            self._motion_timer.stop()
        self._motion_timer, self._motion_length = None, 0.0
