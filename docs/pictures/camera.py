"""Draw what an app shows as a picture, in the colours that its terminal would give."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.color import ColorSystem
from rich.style import Style
from rich.terminal_theme import TerminalTheme

CELL = (10, 20)
_SYSTEMS = {"truecolor": ColorSystem.TRUECOLOR, "256": ColorSystem.EIGHT_BIT}
_NORMAL = "000000 cd3131 0dbc79 c9b410 2472c8 bc3fbc 11a8cd e5e5e5"
_BRIGHT = "666666 f14c4c 23d18b f5f543 3b8eea d670d6 29b8db ffffff"


def _triplets(colours):
    return [tuple(bytes.fromhex(colour)) for colour in colours.split()]


_TERMINALS = {
    dark: TerminalTheme(*_triplets(plain), _triplets(_NORMAL), _triplets(_BRIGHT))
    for dark, plain in ((True, "101010 d0d0d0"), (False, "ffffff 202020"))
}


@cache
def font(bold=False):
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 17)


@cache
def _inks(style, depth, dark):
    terminal, system = _TERMINALS[dark], _SYSTEMS.get(depth, ColorSystem.STANDARD)
    ink, paper = terminal.foreground_color, terminal.background_color
    if style.color and depth != "none":
        ink = style.color.downgrade(system).get_truecolor(terminal)
    if style.bgcolor and depth != "none":
        paper = style.bgcolor.downgrade(system).get_truecolor(terminal, foreground=False)
    if style.dim:
        ink = tuple((one + other) // 2 for one, other in zip(ink, paper, strict=True))
    return (paper, ink) if style.reverse else (ink, paper)


@cache
def _tile(character, ink, paper, bold, underline):
    tile = Image.new("RGB", (CELL[0] * cell_len(character), CELL[1]), tuple(paper))
    pen = ImageDraw.Draw(tile)
    pen.text((0, 0), character, tuple(ink), font(bold))
    if underline:
        pen.line((0, CELL[1] - 2, tile.width, CELL[1] - 2), tuple(ink))
    return tile


def photograph(app):
    picture = Image.new("RGB", (app.size.width * CELL[0], app.size.height * CELL[1]))
    for y, strip in enumerate(app.shown()):
        x = 0
        for text, style, _ in strip:
            style = style or Style.null()
            inks = _inks(style, app.look.depth, app.look.dark)
            for character in text:
                tile = _tile(character, *inks, bool(style.bold), bool(style.underline))
                picture.paste(tile, (x, y * CELL[1]))
                x += tile.width
    return picture


def contact_sheet(pictures, columns=2, width=2000):
    """Named pictures in rows, none wider than its column."""
    margin, caption = 12, 26
    room = min(width // columns - margin, max(picture.width for picture in pictures.values()))
    small = {name: picture.copy() for name, picture in pictures.items()}
    for picture in small.values():
        picture.thumbnail((room, picture.height), Image.Resampling.LANCZOS)
    names = list(small)
    rows = [names[start : start + columns] for start in range(0, len(names), columns)]
    heights = [caption + max(small[name].height for name in row) + margin for row in rows]
    sheet = Image.new("RGB", (len(rows[0]) * (room + margin) + margin, sum(heights)), "#555555")
    for number, row in enumerate(rows):
        for column, name in enumerate(row):
            x, y = margin + column * (room + margin), sum(heights[:number])
            ImageDraw.Draw(sheet).text((x, y + 3), name, "white", font())
            sheet.paste(small[name], (x, y + caption))
    return sheet
