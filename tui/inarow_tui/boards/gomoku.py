"""Gomoku's board: stones with their numbers, Renju's forbidden points, and a guide to Swap2."""

from functools import lru_cache
from typing import NamedTuple

from rich.style import Style
from rich.text import Text
from textual.binding import Binding
from textual.geometry import Region, Size

from inarow.game import PLAYERS, Player, colour_of, side_name
from inarow.games.gomoku import Gomoku
from inarow_tui.boards.canvas import Canvas
from inarow_tui.boards.picture import Place
from inarow_tui.boards.spots import Spot, spellings
from inarow_tui.boards.stones import Goban, Lattice, lattices, small_stone
from inarow_tui.boards.tictactoe import LetteredBoard
from inarow_tui.terminal.look import Look
from inarow_tui.ui.keys import Keymap, grouped
from inarow_tui.ui.sizes import is_compact

NUMBERS = Binding("number_sign", "numbers", id="board.numbers", tooltip="number the stones")
TAKE = grouped(
    "Swap2: take Black, White",
    Binding("B", "take(0)", id="board.take_black", tooltip="take Black, under Swap2"),
    Binding("W", "take(1)", id="board.take_white", tooltip="take White, under Swap2"),
)
_FORBIDDEN = "×"
_BUTTON_WIDTH = 20


class _Stage(NamedTuple):
    """What the board says at one point of Swap2."""

    task: str
    reason: str
    waiting: str
    """For whoever is not to move."""


_EVEN = "Keep it even: your opponent picks a colour."
_LAYING = "The first player places three stones."
_STAGES = (
    _Stage("Place three stones. First, a black one.", _EVEN, _LAYING),
    _Stage("Now a white stone, the second of three.", _EVEN, _LAYING),
    _Stage("Now a black stone, the last of three.", _EVEN, _LAYING),
    _Stage(
        "Take a colour. White moves next.",
        "Or add two stones, and pass the choice on.",
        "The second player chooses, or adds two.",
    ),
    _Stage("Now add a black stone.", _EVEN, "The second player adds two stones."),
    _Stage("Take a colour. White moves next.", "", "The first player chooses a colour."),
)
"""By the number of stones."""


class _Layout(NamedTuple):
    lattice: Lattice
    areas: dict[Place, Region]
    buttons: tuple[Region, Region]
    """For the choice of a colour. With no row to spare, they cover the letters."""


@lru_cache(maxsize=8)
def _layout(size: Size, lines: int) -> _Layout:
    for lattice in lattices(lines, size, lettered=True):
        if size.region.contains_region(lattice.wood):
            break
    spare = size - lattice.wood.size
    wood = lattice.wood.translate((spare.width // 2, spare.height // 2))
    lattice = lattice._replace(wood=wood)
    places = ((column, row) for row in reversed(range(lines)) for column in range(lines))
    width = min(_BUTTON_WIDTH, size.width // 2 - 1)
    x, y = size.width // 2 - width - 1, min(wood.bottom + 1, size.height - 1)
    black, white = (Region(x + n * (width + 2), y, width, 1) for n in PLAYERS)
    return _Layout(lattice, {place: lattice.area(place) for place in places}, (black, white))


class GomokuBoard(LetteredBoard):
    """While a colour can be taken, the cursor may also rest on one of the two buttons."""

    BINDINGS = [*LetteredBoard.BINDINGS, NUMBERS, *TAKE]
    MANY_ROWS = True
    game: Gomoku

    def __init__(self, game: Gomoku, look: Look) -> None:
        super().__init__(game, look)
        self._numbered_stones = False
        self.cursor = self._centre = game.move_at(game.size // 2, game.size // 2)

    @property
    def good_width(self) -> int:
        """Three columns for each line, if that leaves a panel its room, or else two."""
        return (3 if self.game.size <= 15 else 2) * self.game.size + 5

    def rows_taken(self, size: Size) -> int:
        return _layout(size, self.game.size).lattice.wood.height + self._choosing

    def _colour(self, side: Player) -> Player | None:
        return side if self.editing else colour_of(self.game, self.picture.state, side)

    def token(self, side: Player) -> Text:
        (glyph, ink), wood = small_stone(side, self.palette), self.palette.wood
        return Text(glyph, Style(color=ink, bgcolor=wood.board if wood else None))

    def side_style(self, side: Player) -> Style:
        """Black ink cannot be read on a dark theme, nor white on a light one."""
        colour, palette = self._colour(side), self.palette
        is_legible = colour is None or bool(colour) == self.look.dark
        return Style(color=palette.text if is_legible else palette.muted, bold=is_legible)

    def tokens(self) -> str:
        """Initials, since a mark must not look like a stone."""
        return "".join(side_name(self.game, self.picture.state, side)[0] for side in PLAYERS)

    def areas(self, size: Size) -> dict[Place, Region]:
        return _layout(size, self.game.size).areas

    def places(self, size: Size) -> dict[int, Region]:
        buttons = zip(self.game.choices, _layout(size, self.game.size).buttons, strict=True)
        return super().places(size) | dict(buttons if self._choosing else ())

    def column_edges(self, size: Size) -> set[int]:
        return {area.x for area in self.areas(size).values()}

    @property
    def _choosing(self) -> bool:
        return self.game.choices[0] in self.legal

    @property
    def _stage(self) -> _Stage | None:
        if self.editing or self._colour(Player.FIRST) is not None:
            return None
        return _STAGES[self.game.count_stones(self.picture.state)]

    def _leave_buttons(self) -> None:
        """The cursor goes to the last stone, so that a second Enter plays nothing."""
        if self.cursor in self.game.choices:
            stones = [move for move in self.picture.moves if move not in self.game.choices]
            self.cursor = self.chosen = stones[-1] if stones else self._centre

    def position_changed(self) -> None:
        self._leave_buttons()
        super().position_changed()
        self._leave_buttons()  # It may have moved to one, as the nearest legal move.

    def step(self, dx: int, dy: int) -> int:
        """The buttons lie below the bottom row. After five stones, only they are left."""
        black, white = self.game.choices
        on_button, must_choose = self.cursor in (black, white), self.legal == {black, white}
        if must_choose or (on_button and dy >= 0):
            return white if dx > 0 or (not dx and self.cursor == white) else black
        if on_button:
            return self.game.move_at(self.game.size // 2, 0)
        step = super().step(dx, dy)
        return black if self._choosing and dy > 0 and step == self.cursor else step

    async def action_type(self, letter: str) -> None:
        usual = self.screen.active_bindings.get(letter)
        if usual is None or usual.node is not self:  # An arrow's letter moves between the buttons.
            self._leave_buttons()
        await super().action_type(letter)

    def digit(self, number: int) -> int | None:
        self._leave_buttons()
        return super().digit(number)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "take":
            return self._choosing and self.picture.playable
        return super().check_action(action, parameters)

    @property
    def _takes_two_taps(self) -> bool:
        is_small = _layout(self.size, self.game.size).lattice.step.height == 1
        return is_small and not self.editing and self.cursor not in self.game.choices

    def action_take(self, colour: int) -> None:
        self.typed = ""
        self.choose(self.game.choices[colour])

    def action_numbers(self) -> None:
        self._numbered_stones = not self._numbered_stones
        self.redraw()

    def spots(self) -> dict[Place, Spot]:
        spots, picture, cells = super().spots(), self.picture, self.diagram.cells
        if self.editing:
            return spots
        if (place := self.cursor_cell()) and spots[place].ghost is not None:
            spots[place] = spots[place]._replace(ghost=self.game.colour_to_move(picture.state))
        fouls = self.game.forbidden_points(picture.state) if self.legal else ()
        legends = dict.fromkeys(fouls, _FORBIDDEN)
        if self._numbered_stones:
            legends |= {move: str(ply) for ply, move in enumerate(picture.moves, 1)}
        legends |= {
            self.game.parse_move(name): str(number) for name, number in picture.numbers.items()
        }
        for move, legend in legends.items():
            for place in cells.get(move, ()):
                spots[place] = spots[place]._replace(legend=legend)
        return spots

    def draw(self, canvas: Canvas) -> None:
        layout, spots = _layout(Size(canvas.width, canvas.height), self.game.size), self.spots()
        self.light_line(spots, self._line(), self.motion.elapsed)
        Goban(canvas, layout.lattice, self.palette).draw(spots)
        wood = layout.lattice.wood
        if stage := self._stage:
            lines = (stage.task, stage.reason) if self.picture.playable else ("", stage.waiting)
            for y, line, is_task in zip(
                (wood.y - 2, wood.y - 1), lines, (True, False), strict=True
            ):
                ink = self.palette.accent if is_task else self.palette.muted
                canvas.centre(Region(0, y, canvas.width, 1), [line], ink, bold=is_task)
        if self._choosing:
            canvas.fill(Region(0, layout.buttons[0].y, canvas.width, 1), None)
            for colour in PLAYERS:
                self._draw_button(canvas, layout.buttons[colour], colour)

    def _draw_button(self, canvas: Canvas, area: Region, colour: Player) -> None:
        """It has the key that presses it, or the verdict on it where there is one."""
        picture, palette, move = self.picture, self.palette, self.game.choices[colour]
        remark = self._key(TAKE[colour]) if picture.playable and self._names_keys else ""
        if score := picture.scores.get(move):
            remark = f"{remark} {spellings(score)[-1]}".strip()
        roles = {picture.played: "played", picture.better: "better", picture.hint: "hint"}
        words = f"Take {self.game.colour_names[colour]}  {roles.get(move, remark)}".rstrip()
        ink = palette.wood.stones[colour.other] if palette.wood else palette.text
        if palette.wood:
            canvas.fill(area, palette.wood.lights[colour])
        canvas.centre(area, [words], ink, bold=True)
        if picture.playable and self.cursor == move:
            canvas.corners(area, "><><" if palette.ascii else "▸◂▸◂", ink)
        else:  # One of the two has nearly the colour of the page.
            canvas.corners(area, "[][]", ink)

    @property
    def _names_keys(self) -> bool:
        return not (self.is_attached and is_compact(self.app.size))

    def _key(self, binding: Binding) -> str:
        keymap = getattr(self.app, "keymap", None) if self.is_attached else None
        return (keymap or Keymap()).name(binding)

    def explain(self) -> str:
        game, picture = self.game, self.picture
        if self.typed and (prompt := super().explain()):
            return prompt
        if self.editing:
            return ""
        if self.cursor in game.forbidden_points(picture.state):
            return f"{game.why_illegal(picture.state, self.cursor)}."
        if self.awaits_tap:
            return f"Tap {game.format_move(self.cursor)} again to play it."
        if self._choosing:
            black, white = map(self._key, TAKE)
            more = "; or add two stones" * (len(self.legal) > len(game.choices))
            how = f"{black} takes Black, {white} takes White"
            return f"{how if self._names_keys else 'Choose'}{more}."
        if stage := self._stage:
            return stage.task
        if score := picture.scores.get(self.cursor):
            return f"{game.format_move(self.cursor)}: {score}"
        if set(picture.moves[-2:]) & set(game.choices):
            return f"You have {side_name(game, picture.state, game.turn(picture.state))}."
        return ""

    def rule_tip(self, ply: int) -> str:
        if self._choosing and not self._names_keys:
            return ""  # The buttons have its room.
        if self._stage:
            return "Swap2: one player lays three stones, and the other picks the colour to play."
        if self.game.rule == "renju" and ply < 4:
            sign = "x" if self.palette.ascii else _FORBIDDEN
            return f"Black may not make a double three, a double four or six: {sign} marks those."
        return ""
