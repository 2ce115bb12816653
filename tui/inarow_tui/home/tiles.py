"""The small boards on Home: as many as the terminal has room for."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from textual.content import Content
from textual.widget import Widget

from inarow import InarowError, game_names, load_game
from inarow_saves import Record, Store
from inarow_tui import routes
from inarow_tui.boards import miniature
from inarow_tui.boards.picture import showcase
from inarow_tui.players.seats import result_words
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.keys import CHOOSE
from inarow_tui.ui.page import Page, Tile
from inarow_tui.ui.sizes import is_narrow
from inarow_tui.ui.text import centre

_LEAST_WIDTH, _MAX_COLUMNS, _HEIGHT_FOR_TWO_ROWS = 33, 3, 30
_RECENT = 6


def _tile_of(record: Record, title: str, verb: str, route: Callable[[Page, Record], None]) -> Tile:
    match, caption = record.match(), f"{verb}{record.first.name} v {record.second.name}"
    last = match.last_move
    return Tile(title, caption, lambda page: route(page, record), match.game, match.state, last)


def continue_tile(record: Record) -> Tile:
    return _tile_of(record, "Continue", "", routes.open_match)


def _spare_tiles(store: Store) -> Iterator[Tile]:
    """What fills the room that is left: the latest results, and then the games themselves."""
    for record in store.games(_RECENT):
        if record.finished and record.moves:
            try:
                yield _tile_of(record, result_words(record), "Review ", routes.open_review)
            except InarowError:
                continue  # A game of a plug-in that has gone.
    for name in game_names():
        game = load_game(name)
        play = partial(_set_up, name)
        yield Tile(game.title, "Start a match", play, game, showcase(game))


class TileView(Widget, can_focus=True):
    BINDINGS = [replace(CHOOSE, tooltip="open that game")]
    app: BaseApp

    def __init__(self) -> None:
        super().__init__(classes="box")
        self.app.add_styles(Path(__file__).with_suffix(".tcss"))
        self._tile: Tile | None = None

    def show(self, tile: Tile) -> None:
        shown, self._tile = self._tile, tile
        if shown != tile:
            self.border_title = Content(tile.title)
            self.refresh()

    def render(self) -> Content:
        if (tile := self._tile) is None:
            return Content()
        width, height = self.size
        board = miniature(tile.game, tile.state, self.app.look, width, height - 1, tile.last_move)
        caption = centre(Content.styled(tile.caption, "$muted"), width)
        return Content("\n").join([*board, caption])

    def action_choose(self) -> None:
        if self._tile and isinstance(self.screen, Page):
            self._tile.open(self.screen)

    def on_click(self) -> None:
        self.action_choose()


def show_tiles(grid: Widget, tiles: Sequence[Tile], store: Store) -> None:
    """Fill `grid` with these tiles, and any room that is left with others."""
    columns = max(1, min(_MAX_COLUMNS, grid.size.width // _LEAST_WIDTH))
    rows = 2 if grid.size.height >= _HEIGHT_FOR_TWO_ROWS or len(tiles) > columns else 1
    rows = 1 if is_narrow(grid.app.size) else rows
    shown = list(islice(chain(tiles, _spare_tiles(store)), columns * rows))
    grid.styles.grid_size_columns = math.ceil(len(shown) / rows)
    views = list(grid.query(TileView))
    added = [TileView() for _ in shown[len(views) :]]
    grid.mount_all(added)
    for number, view in enumerate([*views, *added]):
        view.display = number < len(shown)
        if view.display:
            view.show(shown[number])


def _set_up(game: str, page: Page) -> None:
    routes.setup.open(page, game)
