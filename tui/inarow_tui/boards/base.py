"""The base of every board: its keys, cursor, mouse and animation, and repainting what changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat
from math import inf
from time import monotonic
from typing import TypeVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from inarow.game import Game, Move, Player, State, colour_of
from inarow_tui.boards.canvas import Canvas, CanvasCell
from inarow_tui.boards.palette import Palette, palette_for
from inarow_tui.boards.picture import Picture
from inarow_tui.terminal.look import Look
from inarow_tui.ui.keys import CHOOSE, DOWN, LEFT, RIGHT, UP, digits, grouped
from inarow_tui.ui.sizes import MINIMUM, is_narrow

CANCEL = Binding("escape,backspace", "cancel", id="cancel", tooltip="take back what you typed")
LINE_SECONDS = 0.5
"""How long a light takes to run along a winning line."""
_MAX_CACHED_LINES = 256
_BARS = 3
"""The rows of a page's title, status line and key bar."""


def board_bindings(
    arrows: str, choose: str, digit: str, vertical: bool = True
) -> list[BindingType]:
    """The keys that every board has, with what the help says of them on this one."""
    steps = [replace(LEFT, action="step(-1, 0)"), replace(RIGHT, action="step(1, 0)")]
    if vertical:
        steps += [replace(UP, action="step(0, -1)"), replace(DOWN, action="step(0, 1)")]
    return [*grouped(arrows, *steps), *grouped(choose, CHOOSE), *digits(digit)]


def typed_key(character: str) -> str:
    """The name under which a board passes on a letter that may be part of a move."""
    return f"typed_{ord(character)}"


def typed_bindings(characters: str) -> list[BindingType]:
    """A letter that is bound by its own name would hide the screen's key from the key bar."""
    return [Binding(typed_key(c), f"type('{c}')", show=False, system=True) for c in characters]


def place_of(digit: int, look: Look) -> int:
    """The place in a square of nine, from 0 in reading order, that a digit names."""
    row, column = divmod(digit - 1, 3)
    return 3 * (2 - row if look.numpad else row) + column


def digit_of(place: int, look: Look) -> str:
    # Turning the rows over twice gives them back, so one mapping serves both ways.
    return str(place_of(place + 1, look) + 1)


Part = TypeVar("Part")


class Motion:
    def __init__(self, widget: Widget, redraw: Callable[[], None]) -> None:
        self.now: Callable[[], float] = monotonic
        self._widget, self._redraw = widget, redraw
        self._timer: Timer | None = None
        self._start = self._length = 0.0

    def start(self, seconds: float, frame_rate: int) -> None:
        self.stop()
        if seconds:
            self._start, self._length = self.now(), seconds
            self._timer = self._widget.set_interval(1 / frame_rate, self._next_frame)

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.stop()
        self._timer, self._length = None, 0.0

    @property
    def remaining(self) -> float:
        return max(0.0, self._start + self._length - self.now()) if self._length else 0.0

    @property
    def elapsed(self) -> float:
        """Seconds since the last move was played; infinite once all is at rest."""
        remaining = self.remaining
        return self._length - remaining if remaining else inf

    def _next_frame(self) -> None:
        if not self.remaining:
            self.stop()
        self._redraw()


def run_along(line: Sequence[Part], seconds: float) -> tuple[Sequence[Part], Part | None]:
    """The parts of a line that a light has reached after so long, and the one that it is on."""
    if seconds >= LINE_SECONDS or not line:
        return line, None
    if seconds < 0:
        return (), None
    at = int(len(line) * seconds / LINE_SECONDS)
    return line[: at + 1], line[at]


class BoardColumn(Widget):
    """An upright strip of a board.

    Textual resends a changed line from its widget's left edge. With a widget for each column of
    moves, a cursor move sends the two cells and not all that lies to their left.
    """

    ALLOW_SELECT = False
    DEFAULT_CSS = "BoardColumn { width: 0; height: 1fr; }"

    def __init__(self, canvas: Callable[[], Canvas], strip: Callable[[int, slice], Strip]) -> None:
        super().__init__()
        self.span = slice(0, 0)
        self._canvas = canvas
        self._strip = strip
        self._cache: dict[tuple[CanvasCell, ...], Strip] = {}

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._cache.clear()

    def repeats_click(self, x: int) -> bool:
        return isinstance(self.parent, Board) and self.parent.repeats_click(self.span.start + x)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Every frame asks every column for all its lines, so lines are cached by their cells."""
        if len(self._cache) > _MAX_CACHED_LINES:
            self._cache.clear()
        rows, strips = self._canvas().rows, []
        for y in crop.line_range[: max(0, len(rows) - crop.y)]:
            cells = tuple(rows[y][self.span])
            if (strip := self._cache.get(cells)) is None:
                strip = self._cache[cells] = self._filtered(self._strip(y, self.span))
            whole = not crop.x and crop.width == len(cells)
            strips.append(strip if whole else strip.crop_extend(crop.x, crop.right, None))
        return strips

    def _filtered(self, strip: Strip) -> Strip:
        for each in self.get_line_filters():
            strip = strip.apply_filter(each, self.screen.styles.background)
        return strip


class Board(Widget, can_focus=True):
    """Draws a `Picture` as large as it fits, and turns keys and clicks into moves.

    A subclass writes `draw`, `places`, `step` and `digit`. The cursor is a move.
    """

    ALLOW_SELECT = False
    DEFAULT_CSS = "Board { width: 1fr; height: 1fr; layout: horizontal; }"
    BINDINGS = board_bindings("move the cursor", "play there; or click", "play that cell")

    MANY_ROWS = False
    """Whether what stands under the board should give way, so that it can be drawn larger."""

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
        self.picture = Picture(game.start())
        moves = game.moves(self.picture.state)
        self.cursor: Move = moves[len(moves) // 2]
        self.chosen: Move | None = None
        """The move that was last handed to `choose`."""
        self._aimed_at: State = None
        self.note = ""
        """The text of the latest `Note`, which is known here before that arrives."""
        self.motion = Motion(self, self.redraw)
        self._canvas: Canvas | None = None
        self._columns: list[BoardColumn] = []
        self._rows: int | None = None

    @property
    def palette(self) -> Palette:
        return palette_for(self.look)

    @property
    def good_width(self) -> int:
        """The columns that it is worth narrowing a panel for, on the smallest screen."""
        return 0

    def rows_taken(self, size: Size) -> int:
        """The height of the drawing in this room. It is more if even the smallest does not fit."""
        return size.height

    def fit_above(self, panel_rows: int) -> None:
        """On a narrow screen, take only the rows that the drawing needs, and leave so many below.

        The board then stays where it is while the panel's words come and go.
        """
        size, rows = self.app.size, None
        if is_narrow(size):
            width, height = max(size.width, MINIMUM.width), max(size.height, MINIMUM.height) - _BARS
            rows = min(height, self.rows_taken(Size(width, height - panel_rows)))
        if rows != self._rows:
            self._rows = self.styles.height = rows

    def draw(self, canvas: Canvas) -> None:
        """Paint the picture in the middle of a blank canvas."""
        raise NotImplementedError

    def places(self, size: Size) -> Mapping[Move, Region]:
        """Where the mouse finds each move on a canvas of this size."""
        raise NotImplementedError

    def token(self, side: Player) -> Text:
        """The symbol of a side's pieces, one cell wide."""
        return Text("XO"[side], Style(color=self.palette.marks[side], bold=True))

    def side_token(self, side: Player, state: State) -> Text:
        """As `token`, for a side that may have chosen either colour, or none yet."""
        if (colour := colour_of(self.game, state, side)) is None:
            return Text("?", Style(color=self.palette.muted, bold=True))
        return self.token(colour)

    def side_style(self, side: Player) -> Style:
        """For a side's moves in a line of text."""
        return Style.parse(str(self.token(side).style))

    def step(self, dx: int, dy: int) -> Move:
        """Where an arrow key takes the cursor."""
        raise NotImplementedError

    def digit(self, number: int) -> Move | None:
        """The move that a digit completes, if any."""
        raise NotImplementedError

    def picture_changed(self) -> None:
        """A hook in which a subclass drops what it cached for the last picture."""

    def position_changed(self) -> None:
        """A hook in which a subclass may move the cursor, when the picture has a new state."""

    def explain(self) -> str:
        """The note for the move under the cursor."""
        return ""

    def rule_tip(self, ply: int) -> str:
        """A rule that a newcomer needs after `ply` moves, in at most five lines of 21 columns."""
        return ""

    def motion_seconds(self) -> float:
        """How long the last move takes to arrive, with whatever it wins."""
        return 0.0

    def show(self, picture: Picture, animate: bool = False) -> None:
        """Replace the picture. With `animate`, its last move has just been played."""
        before, self.picture = self.picture, picture
        self.picture_changed()
        if picture.state != before.state:
            self.motion.stop()
            self.position_changed()
        if animate and self.look.animate and picture.last_move is not None and self.is_mounted:
            self.motion.start(self.motion_seconds(), self.look.frame_rate)
        self.redraw()

    @property
    def is_aiming(self) -> bool:
        """Whether the user has moved the cursor while waiting, so that it must be seen."""
        return (self.picture.ahead or self.awaits_tap) and self._aimed_at == self.picture.state

    @property
    def awaits_tap(self) -> bool:
        """Whether a tap has aimed at the move under the cursor, and a second would play it."""
        return False

    @property
    def has_note(self) -> bool:
        return self.picture.playable or self.awaits_tap

    def redraw(self) -> None:
        """Repaint the cells that have changed, and only those."""
        if (old := self._canvas) is not None:
            self._canvas = self._paint(old.width, old.height)
            parts: list[tuple[Widget, slice]] = [(part, part.span) for part in self._columns]
            for widget, span in parts or [(self, slice(None))]:
                if changes := list(self._canvas.changes(old, span)):
                    widget.refresh(*changes)
        note = self.explain() if self.has_note and self.is_running else ""
        if note != self.note:
            self.note = note
            self.post_message(self.Note(note))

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
        if (look := getattr(self.app, "look", self.look)) != self.look:
            self.look = look
            self.picture_changed()
            self._canvas = None
            self.refresh()
            self.call_after_refresh(self._fit_columns)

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
        return self.picture.playable or self.picture.ahead or action not in ("step", "choose")

    def action_step(self, dx: int, dy: int) -> None:
        self.cursor, self._aimed_at = self.step(dx, dy), self.picture.state
        self.redraw()

    def action_choose(self) -> None:
        self.chosen = self.cursor
        self.choose(self.cursor)

    def action_digit(self, number: int) -> None:
        picture = self.picture
        if (move := self.digit(number)) is not None:
            if move in self.places(self.size):
                self.cursor = move
            self.chosen = move
            self.choose(move)
        if self.picture is picture:
            self.redraw()

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        # The first frame does not wait for the columns.
        self.call_after_refresh(self._fit_columns)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.hover_at(event.screen_offset - self.content_region.offset)

    def on_click(self, event: events.Click) -> None:
        if event.button == 1:
            self.click_at(event.screen_offset - self.content_region.offset)

    def hover_at(self, point: Offset) -> None:
        self.point_at(point)

    def click_at(self, point: Offset) -> None:
        if self.point_at(point):
            self.action_choose()

    def repeats_click(self, x: int) -> bool:
        """A double click must not play for both sides."""
        return False

    def click_areas(self, size: Size) -> Iterable[Region]:
        return self.places(size).values()

    def click_area(self, place: Offset) -> Region | None:
        """The part of the screen that belongs to the move at `place`."""
        origin = self.content_region.offset
        areas = (area.translate(origin) for area in self.click_areas(self.size))
        return next((area for area in areas if area.contains_point(place)), None)

    def point_at(self, point: Offset) -> bool:
        """Bring the cursor to the mouse, if that is over a move."""
        for move, area in self.places(self.size).items():
            if area.contains_point(point):
                if move != self.cursor:
                    self.cursor, self._aimed_at = move, self.picture.state
                    self.redraw()
                return True
        return False

    def column_edges(self, size: Size) -> set[int]:
        """Where one column of moves ends and the next begins."""
        return {area.x for area in self.places(size).values()}

    def _fit_columns(self) -> None:
        """The last column takes what is left, and any that are spare get no width."""
        if not self.is_attached or not self.is_running:
            return
        width = self.size.width
        edges = sorted(x for x in self.column_edges(self.size) if 0 < x < width)
        wanted = len(edges) + 1 - len(self._columns) if edges else 0
        added = [BoardColumn(self._current, self._strip) for _ in range(wanted)]
        self._columns += added
        left = 0
        for column, right in zip(self._columns, chain(edges, repeat(width)), strict=False):
            column.span, column.styles.width = slice(left, right), right - left
            column.refresh()
            left = right
        if added:
            self.mount_all(added)

    def _paint(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height)
        self.draw(canvas)
        return canvas
