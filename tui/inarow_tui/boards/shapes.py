"""Turns geometry into block glyphs.

A shape is a signed distance, negative inside, measured in cell widths from the middle of its box.
A cell is one unit wide and two tall. Each cell on an edge is sampled on an 8 x 8 lattice, and gets
the glyph, or the complement of one, that differs from those 64 bits the least.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from math import hypot, sqrt
from typing import NamedTuple

Shape = Callable[[float, float], float]


class Patch(NamedTuple):
    """One cell of a sprite. If `inverted`, the shape is what the glyph leaves blank."""

    x: int
    y: int
    glyph: str
    inverted: bool
    cover: float


Sprite = tuple[Patch, ...]

SOLID = "█"
_LATTICE = tuple((x, y) for y in range(8) for x in range(8))
_ALL = (1 << 64) - 1
_CELL_RADIUS = hypot(0.5, 1)
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_SMALL_SURROUNDS = {
    (3, 2): (("▅▆▅", "~~~"), ("▃▂▃", "   ")),
    (5, 2): (("▛▆▇▆▜", " ~~~ "), ("▙▂▁▂▟", "     ")),
    (7, 3): (("█▃▆▇▆▃█", " ~~~~~ "), ("▊     ▎", "      ~"), ("█▅▂▁▂▅█", "       ")),
    (9, 4): (
        ("██▃▅▆▅▃██", "  ~~~~~  "),
        ("█▇     ▇█", " ~     ~ "),
        ("█▁     ▁█", "         "),
        ("██▅▃▂▃▅██", "         "),
    ),
}
"""Small holes are rounder when drawn by eye: each row's glyphs, and `~` for the inverted ones."""


def _bits(inside: Callable[[int, int], object]) -> int:
    return sum(1 << n for n, (x, y) in enumerate(_LATTICE) if inside(x, y))


def _candidates() -> Iterator[tuple[int, str, bool]]:
    """Plainer glyphs come first and so win ties, which keeps symmetric shapes symmetric."""
    corners = [0x0F0F0F0F << shift for shift in (0, 4, 32, 36)]
    for n in sorted(range(16), key=lambda n: (n % 15 > 0, n.bit_count() != 2, n.bit_count())):
        yield sum(bits for k, bits in enumerate(corners) if n >> k & 1), _QUADRANTS[n], False
    for eighths in (1, 2, 3, 5, 6, 7):
        yield _ALL ^ _ALL >> 8 * eighths, " ▁▂▃▄▅▆▇"[eighths], False
        yield _ALL >> 8 * (8 - eighths), " ▁▂▃▄▅▆▇"[8 - eighths], True
    for eighths in (2, 6):
        left, rest = (0x0101010101010101 * ((1 << k) - 1) for k in (eighths, 8 - eighths))
        yield left, " ▏▎▍▌▋▊▉"[eighths], False
        yield _ALL ^ rest, " ▏▎▍▌▋▊▉"[8 - eighths], True


_GLYPHS = tuple(_candidates())
_COVER = {glyph: bits.bit_count() / 64 for bits, glyph, inverted in _GLYPHS if not inverted}


@lru_cache(maxsize=4096)
def _nearest(bits: int) -> tuple[int, str, bool]:
    return min(_GLYPHS, key=lambda glyph: (glyph[0] ^ bits).bit_count())


def cover(glyph: str) -> float:
    """The share of a cell that a block glyph fills; 0 for any other character."""
    return _COVER.get(glyph, 0.0)


def _sample(shape: Shape, x: float, y: float) -> int:
    distance = shape(x, y)
    if abs(distance) > _CELL_RADIUS:
        return _ALL if distance < 0 else 0
    return _bits(lambda i, j: shape(x + (i - 3.5) / 8, y + (j - 3.5) / 4) < 0)


def rasterise(shape: Shape, width: int, height: int) -> Sprite:
    patches = []
    for y in range(height):
        for x in range(width):
            sampled = _sample(shape, x + 0.5 - width / 2, 2 * y + 1 - height)
            bits, glyph, inverted = _nearest(sampled)
            if bits:
                patches.append(Patch(x, y, glyph, inverted, bits.bit_count() / 64))
    return tuple(patches)


@cache
def drawn(*rows: str) -> Sprite:
    """A sprite spelt out glyph by glyph, for sizes at which geometry gives mush."""
    return tuple(
        Patch(x, y, glyph, False, _COVER.get(glyph, 1.0))
        for y, row in enumerate(rows)
        for x, glyph in enumerate(row)
        if glyph != " "
    )


@lru_cache(maxsize=64)
def disc(width: int, height: int, radius: float) -> Sprite:
    return rasterise(lambda x, y: hypot(x, y) - radius, width, height)


@lru_cache(maxsize=64)
def diamond(width: int, height: int, reach: float) -> Sprite:
    return rasterise(lambda x, y: (abs(x) + abs(y) - reach) / sqrt(2), width, height)


@lru_cache(maxsize=64)
def ring(width: int, height: int, radius: float, stroke: float) -> Sprite:
    """`radius` reaches to the outer edge."""
    return rasterise(
        lambda x, y: abs(hypot(x, y) - radius + stroke / 2) - stroke / 2, width, height
    )


@lru_cache(maxsize=64)
def cross(width: int, height: int, reach: float, stroke: float) -> Sprite:
    """Two diagonal strokes with round ends, inside a square of side `2 * reach`."""
    end = reach - stroke / 2

    def distance(x: float, y: float) -> float:
        x, y = abs(x), abs(y)
        if x + y > 2 * end:
            return hypot(x - end, y - end) - stroke / 2
        return abs(x - y) / sqrt(2) - stroke / 2

    return rasterise(distance, width, height)


@lru_cache(maxsize=16)
def surround(width: int, height: int, radius: float) -> Sprite:
    """All of the box but a round hole."""
    if rows := _SMALL_SURROUNDS.get((width, height)):
        return tuple(
            Patch(x, y, glyph, mask == "~", 1 - cover(glyph) if mask == "~" else cover(glyph))
            for y, (glyphs, masks) in enumerate(rows)
            for x, (glyph, mask) in enumerate(zip(glyphs, masks, strict=True))
            if glyph != " "
        )
    return rasterise(lambda x, y: radius - hypot(x, y), width, height)


@lru_cache(maxsize=16)
def gloss(width: int, height: int, radius: float) -> Sprite:
    """A crescent of light, towards the top left of a disc."""
    reach, shift = 0.72 * radius, 0.14 * radius
    return rasterise(
        lambda x, y: max(
            hypot(x, y) - reach, reach + shift / 2 - hypot(x - shift, y - 1.5 * shift)
        ),
        width,
        height,
    )


@lru_cache(maxsize=16)
def arrow(width: int, height: int, reach: float) -> Sprite:
    """A triangle that points down."""
    return rasterise(
        lambda x, y: max(-y - reach / 2, (abs(x) + 0.7 * (y - reach)) / 1.22), width, height
    )


def socket(width: int, height: int, wide: bool) -> Sprite:
    """A tile that leaves half a row below it and, unless `wide`, half a column at each side."""
    if wide:
        return drawn(*[SOLID * width] * (height - 1), "▀" * width)
    return drawn(*[f"▐{SOLID * (width - 2)}▌"] * (height - 1), f"▝{'▀' * (width - 2)}▘")
