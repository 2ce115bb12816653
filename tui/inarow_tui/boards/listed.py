"""A board for any game: its position as text, above the moves to choose from."""

import textwrap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import cast

from textual.geometry import Region, Size, clamp

from inarow import Game, PluginError
from inarow.game import Move
from inarow_tui.boards.canvas import Canvas
from inarow_tui.boards.cells import CellBoard
from inarow_tui.boards.diagram import Place
from inarow_tui.boards.keys import board_bindings
from inarow_tui.boards.labels import fitting, plain
from inarow_tui.boards.spots import spellings
from inarow_tui.terminal.look import Look
from inarow_tui.ui.base_app import BaseApp

_SCORE_WIDTH = 11
_LONGEST_WORD = 24


class ListBoard(CellBoard):
    """It calls on a plug-in's code, so a `PluginError` ends the screen and not the app."""

    BINDINGS = board_bindings("choose a move", "play it; or click", "play the move so named")

    def __init__(self, game: Game, look: Look) -> None:
        self._broken = False
        super().__init__(game, look)
        self.position_changed()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except PluginError as error:
            self._broken = True
            if self.is_attached:
                self.app.call_later(self._leave, error)

    def _leave(self, error: PluginError) -> None:
        if self.is_attached and self.screen in self.app.screen_stack[1:]:
            cast(BaseApp, self.app).go_home(error)

    @cached_property
    def words(self) -> dict[Move, str]:
        """The legal moves and their spellings."""
        with self._guard():
            moves = self.game.moves(self.picture.state)
            return {move: plain(self.game.format_move(move))[:_LONGEST_WORD] for move in moves}
        return {}

    @cached_property
    def lines(self) -> list[str]:
        """The game's description of the position."""
        with self._guard():
            return [
                plain(line) for line in str(self.game.describe(self.picture.state)).splitlines()
            ]
        return []

    def position_changed(self) -> None:
        for name in ("words", "lines"):
            self.__dict__.pop(name, None)
        if self.words and self.cursor not in self.words:
            self.cursor = next(iter(self.words))

    def column_edges(self, size: Size) -> set[int]:
        # The moves change places from turn to turn, so columns cannot follow them.
        return set()

    def areas(self, size: Size) -> Mapping[Place, Region]:
        return {}

    def _text(self, size: Size) -> tuple[list[str], int]:
        """The lines above the list, and the row of the first."""
        lines = self.lines or textwrap.wrap(plain(str(self.picture.state)), max(1, size.width - 2))
        lines = lines[: max(0, size.height - 5)]
        return lines, clamp((size.height - len(lines) - 9) // 2, 0, 4)

    def places(self, size: Size) -> dict[Move, Region]:
        """The page of the list that holds the cursor, in columns."""
        moves = list(self.words)
        if not moves:
            return {}
        lines, top = self._text(size)
        top += len(lines) + 1
        width = max(map(len, self.words.values())) + _SCORE_WIDTH + 4
        rows, columns = max(1, size.height - top - 1), max(1, size.width // (width + 1))
        at = moves.index(self.cursor) if self.cursor in moves else 0
        page = moves[at - at % (rows * columns) :][: rows * columns]
        left = (size.width - ((len(page) - 1) // rows + 1) * (width + 1) + 1) // 2
        return {
            move: Region(left + n // rows * (width + 1), top + n % rows, width, 1)
            for n, move in enumerate(page)
        }

    def step(self, dx: int, dy: int) -> Move:
        moves = list(self.words)
        if self.cursor not in moves:
            return self.cursor
        areas = self.places(self.size).values()
        rows = len({area.y for area in areas})
        stride = rows if rows < len(moves) else 1
        return moves[clamp(moves.index(self.cursor) + dy + dx * stride, 0, len(moves) - 1)]

    def digit(self, number: int) -> Move | None:
        return next((move for move, word in self.words.items() if word == str(number)), None)

    def action_choose(self) -> None:
        with self._guard():
            super().action_choose()

    def action_digit(self, number: int) -> None:
        with self._guard():
            super().action_digit(number)

    def draw(self, canvas: Canvas) -> None:
        with self._guard():
            if not self._broken:
                self.draw_position(canvas, Size(canvas.width, canvas.height))

    def draw_position(self, canvas: Canvas, size: Size) -> None:
        lines, top = self._text(size)
        left = max(0, (size.width - max(map(len, lines), default=0)) // 2)
        for y, line in enumerate(lines, top):
            canvas.write(left, y, line, self.palette.text, bold=True)
        places = self.places(size)
        for move, area in places.items():
            self.draw_button(canvas, area, move)
        if len(places) < len(self.words):
            first = list(self.words).index(next(iter(places)))
            where = f"Moves {first + 1}-{first + len(places)} of {len(self.words)}; arrows for more"
            canvas.centre(Region(0, size.height - 1, size.width, 1), [where], self.palette.muted)

    def draw_button(self, canvas: Canvas, area: Region, move: Move) -> None:
        palette, word = self.palette, self.words[move]
        pointed = self.picture.playable and move == self.cursor
        shades = (palette.panel, palette.tile)
        canvas.fill(area, palette.cursor_tile if pointed else shades[area.y % 2])
        canvas.write(area.x + 2, area.y, word, palette.text, bold=pointed)
        room = min(_SCORE_WIDTH, area.width - len(word) - 4)
        self._draw_remark(canvas, Region(area.right - room - 1, area.y, room, 1), move)
        if pointed:
            canvas.corners(area, "[][]", palette.text)

    def _draw_remark(self, canvas: Canvas, area: Region, move: Move) -> None:
        """The move's score, or its part in a lesson. The move to play stands on a badge."""
        picture, palette = self.picture, self.palette
        score = picture.scores.get(move)
        roles = {picture.played: "played", picture.better: "better", picture.hint: "hint"}
        if score is None and move not in roles:
            return
        (words,) = fitting(spellings(score) if score else [roles[move]], area.width, 1)
        if len(roles) > 1:
            badge = move in (picture.hint, picture.better)
        else:
            badge = score is not None and not score < max(picture.scores.values())
        ink = palette.good if badge or (score and score.is_win) else palette.text
        if (score and score.is_loss) or (move == picture.played and not badge):
            ink = palette.bad
        if badge:
            canvas.fill(area, ink)
        canvas.centre(area, [words], ink, bold=badge)
