"""The sizes of terminal that the screens are laid out for."""

from textual.geometry import Size

MINIMUM = Size(40, 24)
FULL_WIDTH = 80
"""A narrower terminal shows only the screens that declare `FITS_NARROW`."""
TALL_HEIGHT = 36
_COMPACT_WIDTH = 60


def fits(size: Size) -> bool:
    """One row short will do, without the title, since tmux keeps a row for itself."""
    return size.width >= MINIMUM.width and size.height >= MINIMUM.height - 1


def is_narrow(size: Size) -> bool:
    return size.width < FULL_WIDTH


def is_compact(size: Size) -> bool:
    """As narrow as a phone, which has no keys. Buttons and sentences then name none."""
    return size.width < _COMPACT_WIDTH


def size_classes(size: Size) -> dict[str, bool]:
    """The classes by which a stylesheet fits a screen to its terminal. They add up."""
    wide, tall = size.width >= 120, size.height >= TALL_HEIGHT
    return {
        "-untitled": size.height < MINIMUM.height,
        "-low": size.height < 27,
        "-narrow": is_narrow(size),
        "-compact": is_compact(size),
        "-wide": wide,
        "-tall": tall,
        "-large": wide and tall,
        "-huge": size.width >= 180 and size.height >= 52,
    }
