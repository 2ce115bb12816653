"""What boards with cells share: overlays, a winning line, editing a draft and typing a move."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from string import ascii_lowercase

from textual import events
from textual.geometry import Offset, Region, Size

from inarow.game import Game, Move, Player
from inarow_tui.boards.base import Board, run_along, typed_key
from inarow_tui.boards.canvas import Canvas
from inarow_tui.boards.picture import Diagram, Place
from inarow_tui.boards.spots import TOKENS, Spot, spots_of
from inarow_tui.terminal.look import Look
from inarow_tui.ui.sizes import is_compact


class CellBoard(Board):
    """A subclass writes `areas` too, and draws the `spots`."""

    def __init__(self, game: Game, look: Look) -> None:
        super().__init__(game, look)
        self.typed = ""
        """The part of a move's name that has been typed so far."""
        self._draft_cursor: Place | None = None
        self._landings: dict[Move, Place | None] = {}
        self._aim: Move | None = None
        """The move that the mouse is over, or that a tap has aimed at. A click plays it."""
        self._hovering = False

    def areas(self, size: Size) -> Mapping[Place, Region]:
        """Where each cell is drawn on a canvas of this size."""
        raise NotImplementedError

    def tokens(self) -> str:
        return TOKENS

    def takes(self, character: str) -> bool:
        """Whether a character may be part of a move now, and should go to `action_type`."""
        return False

    @property
    def editing(self) -> bool:
        return self.picture.draft is not None

    @cached_property
    def diagram(self) -> Diagram:
        diagram = Diagram.of(self.game, self.picture.state)
        if self.picture.draft is not None:
            diagram.lay_out(self.picture.draft)
        return diagram

    @cached_property
    def legal(self) -> frozenset[Move]:
        return frozenset(() if self.editing else self.game.moves(self.picture.state))

    @cached_property
    def _overlaid(self) -> dict[Place, Spot]:
        return spots_of(self.game, self.picture, self.diagram, self.landing, self.tokens())

    def picture_changed(self) -> None:
        self._landings = {}
        for name in ("diagram", "legal", "_overlaid"):
            self.__dict__.pop(name, None)

    def position_changed(self) -> None:
        self.typed = ""

    def landing(self, move: Move) -> Place | None:
        """The cell that a move would fill; None if it is not legal."""
        if move in self.legal and move not in self._landings:
            self._landings[move] = self.diagram.landing(self.game, self.picture.state, move)
        return self._landings.get(move)

    def cursor_cell(self) -> Place | None:
        if self.editing:
            diagram = self.diagram
            place = self._draft_cursor or (diagram.width // 2, diagram.height // 2)
            return place if place in diagram.owners else next(iter(diagram.owners), None)
        cells = self.diagram.cells.get(self.cursor, [])
        return self.landing(self.cursor) or (cells[0] if len(cells) == 1 else None)

    def spots(self) -> dict[Place, Spot]:
        """What each cell shows, with the cursor and its ghost."""
        picture, spots = self.picture, dict(self._overlaid)
        if picture.playable and (place := self.cursor_cell()):
            spot = spots[place]
            ghost = self._ghost() if spot.side is None else None
            spots[place] = spot._replace(cursor=True, ghost=ghost)
        elif self.is_aiming and (place := self.cursor_cell()):
            spots[place] = spots[place]._replace(cursor=True)
        return spots

    def _ghost(self) -> Player | None:
        """On a phone, a ghost that the user has not aimed would look like a stone."""
        if self.editing:
            return self.picture.brush
        on_phone = self.is_attached and is_compact(self.app.size)
        if self.cursor not in self.legal or (on_phone and self._aimed_at != self.picture.state):
            return None
        return self.game.turn(self.picture.state)

    def light_line(self, spots: dict[Place, Spot], line: Sequence[Place], seconds: float) -> None:
        """Show a winning line as it stands so long after its last stone arrived."""
        if self.editing or not line or seconds < 0:
            return
        reached, flashing = run_along(line, seconds)
        for place, spot in spots.items():
            if place in reached:
                spots[place] = spot._replace(winning=True, flashing=place == flashing)
            elif spot.side is not None and place not in line and not spot.highlight:
                spots[place] = spot._replace(faded=flashing is None)

    def draw_coordinates(self, canvas: Canvas, areas: Mapping[Place, Region]) -> None:
        """Row numbers at the left, and column letters below."""
        left, bottom = min(a.x for a in areas.values()), max(a.bottom for a in areas.values())
        columns = {column: area for (column, _), area in areas.items()}
        rows = {row: area for (_, row), area in areas.items()}
        at = self.cursor_cell() if self.picture.playable else None
        inks = (self.palette.muted, self.palette.accent)
        for column, area in columns.items():
            here = at is not None and at[0] == column
            letter = ascii_lowercase[column : column + 1]
            canvas.write(area.x + area.width // 2, bottom, letter, inks[here], bold=here)
        for row, area in rows.items():
            here = at is not None and at[1] == row
            y = area.y + (area.height - 1) // 2
            canvas.write(left - 3, y, f"{row + 1:>2}", inks[here], bold=here)

    def action_step(self, dx: int, dy: int) -> None:
        if not self.editing:
            super().action_step(dx, dy)
        elif place := self.cursor_cell():
            self._move_draft_cursor((place[0] + dx, place[1] - dy))

    def action_choose(self) -> None:
        self.typed = ""
        if not self.editing:
            super().action_choose()
        elif place := self.cursor_cell():
            self.pick(*place)

    def action_digit(self, number: int) -> None:
        if not self.editing:
            super().action_digit(number)

    def click_areas(self, size: Size) -> Iterable[Region]:
        return self.areas(size).values() if self.editing else super().click_areas(size)

    def point_at(self, point: Offset) -> bool:
        if not self.editing:
            return super().point_at(point)
        for place, area in self.areas(self.size).items():
            if area.contains_point(point):
                self._move_draft_cursor(place)
                return True
        return False

    @property
    def _takes_two_taps(self) -> bool:
        """Whether the move under the cursor is too small a target for a finger."""
        return False

    @property
    def awaits_tap(self) -> bool:
        is_fresh = self._aim == self.cursor and self._aimed_at == self.picture.state
        return is_fresh and not self._hovering and self.cursor in self.legal

    def hover_at(self, point: Offset) -> None:
        self._aim = self.cursor if self.point_at(point) else None
        self._hovering = True

    def click_at(self, point: Offset) -> None:
        """A finger is wider than a small cell, so a tap on one aims, and a second plays."""
        aimed = self._aim if self._aim == self.cursor else None
        if not self.point_at(point):
            return
        if self._takes_two_taps and self.cursor != aimed:
            self._aim, self._hovering, self._aimed_at = self.cursor, False, self.picture.state
            self.redraw()
        else:
            self._aim = aimed if self._hovering else None
            self.action_choose()

    def repeats_click(self, x: int) -> bool:
        """The tap that plays may follow at once on the one that aims."""
        return self._takes_two_taps and not self._hovering

    def _move_draft_cursor(self, place: Place) -> None:
        if place in self.diagram.owners and place != self._draft_cursor:
            self._draft_cursor = place
            self.redraw()

    def on_key(self, event: events.Key) -> None:
        # The renamed key still goes through the bindings, so it cannot overtake an earlier key.
        if event.is_printable and not self.editing and self.takes(event.character or ""):
            event.key = typed_key(event.character or "")

    async def pass_on(self, key: str) -> None:
        """Let a letter that turned out to be no part of a move do its usual job."""
        if usual := self.screen.active_bindings.get(key):
            await self.app.run_action(usual.binding.action, usual.node)
