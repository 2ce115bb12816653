"""The boards' colours for each look. Pairs are for the first and the second side."""

from dataclasses import dataclass, replace

from inarow_tui.boards.canvas import Ink
from inarow_tui.terminal.look import Look


@dataclass(frozen=True)
class Palette:
    """The defaults are for a terminal with no colour. Where `tiles` is None, lines stand in."""

    text: Ink = "default"
    faint: Ink = "default"
    cursor: Ink = "default"
    good: Ink = "default"
    bad: Ink = "default"
    marks: tuple[Ink, Ink] = ("default", "default")
    ghosts: tuple[Ink, Ink] | None = None
    """None where a ghost must be a texture in the side's own colour."""
    tile_ghosts: tuple[Ink, Ink] | None = None
    """Fainter, for a large ghost on a plain tile."""
    washes: tuple[Ink, Ink] = (None, None)
    """A tile tinted for a side."""
    tiles: tuple[Ink, Ink] | None = None
    """The two shades of a chequered grid."""
    lit_tiles: tuple[Ink, Ink] = (None, None)
    cursor_tile: Ink = None
    frame: Ink = None
    frame_base: Ink = None
    frame_text: Ink = "default"
    discs: tuple[Ink, Ink] = ("default", "default")
    disc_ghosts: tuple[Ink, Ink] | None = None
    disc_shades: tuple[Ink, Ink] | None = None
    """Discs that have no part in the winning line."""
    shine: Ink = None


_DARK = Palette(
    text="#dfe5f2",
    faint="#7886b0",
    cursor="#ffffff",
    good="#6ee7a0",
    bad="#ff9191",
    marks=("#ff6b81", "#4fd1f5"),
    ghosts=("#a8607f", "#3f8fb8"),
    tile_ghosts=("#553449", "#254c66"),
    washes=("#47233a", "#143f55"),
    tiles=("#1c2438", "#171e2f"),
    lit_tiles=("#2f3f68", "#283659"),
    cursor_tile="#44588c",
    frame="#2456d6",
    frame_base="#193d9e",
    frame_text="#c4d4ff",
    discs=("#ff4d5a", "#ffd23f"),
    disc_ghosts=("#6e2a38", "#6b5d2a"),
    disc_shades=("#a83a50", "#ab9340"),
    shine="#ffffff",
)
_LIGHT = replace(
    _DARK,
    text="#232838",
    faint="#878577",
    cursor="#232838",
    good="#0b7a3e",
    bad="#b3261e",
    marks=("#d92b4b", "#0877b8"),
    ghosts=("#e8907f", "#78aeb0"),
    tile_ghosts=("#e3b9b3", "#b0c9cd"),
    washes=("#f7d0d0", "#c6e2f0"),
    tiles=("#e4dfd0", "#ece8db"),
    lit_tiles=("#fbe9ae", "#fdf2cb"),
    cursor_tile="#f7d774",
    frame="#2f63e0",
    frame_base="#2149b0",
    frame_text="#e4ecff",
    discs=("#ee3546", "#ffc61a"),
    disc_ghosts=("#f5b5b3", "#f7e3a0"),
    disc_shades=("#f29a9f", "#f7e09a"),
)
# Every colour of these two is in the xterm palette, so none is rounded to a muddy neighbour.
_DARK_256 = Palette(
    text="#e4e4e4",
    faint="#949494",
    cursor="#ffffff",
    good="#5fff87",
    bad="#ff8787",
    marks=("#ff5f87", "#5fd7ff"),
    ghosts=("#d787af", "#5fafd7"),
    tile_ghosts=("#875f5f", "#5f8787"),
    washes=("#5f0000", "#005f87"),
    tiles=("#262626", "#1c1c1c"),
    lit_tiles=("#4e4e4e", "#444444"),
    cursor_tile="#5f5f87",
    frame="#005fd7",
    frame_base="#005faf",
    frame_text="#d7d7ff",
    discs=("#ff5f5f", "#ffd700"),
    disc_ghosts=("#870000", "#5f5f00"),
    disc_shades=("#af0000", "#af8700"),
    shine="#ffffff",
)
_LIGHT_256 = replace(
    _DARK_256,
    text="#262626",
    faint="#767676",
    cursor="#262626",
    good="#008700",
    bad="#af0000",
    marks=("#d7005f", "#005fd7"),
    ghosts=("#ff8787", "#5fafd7"),
    tile_ghosts=("#d7afaf", "#87afd7"),
    washes=("#ffd7d7", "#afd7ff"),
    tiles=("#d0d0d0", "#dadada"),
    lit_tiles=("#ffffaf", "#ffff87"),
    cursor_tile="#ffd75f",
    discs=("#ff0000", "#ffd700"),
    disc_ghosts=("#ffafaf", "#ffff87"),
    disc_shades=("#ffafaf", "#ffd787"),
)
_DARK_16 = Palette(
    faint="bright_black",
    good="bright_green",
    bad="bright_red",
    marks=("bright_red", "bright_cyan"),
    frame="blue",
    frame_base="blue",
    frame_text="bright_white",
    discs=("bright_red", "bright_yellow"),
    shine="bright_white",
)
_LIGHT_16 = replace(_DARK_16, good="green", bad="red", marks=("red", "blue"))
_PALETTES = {
    "truecolor": (_LIGHT, _DARK),
    "256": (_LIGHT_256, _DARK_256),
    "16": (_LIGHT_16, _DARK_16),
    "none": (Palette(), Palette()),
}


def palette_for(look: Look) -> Palette:
    palette = _PALETTES[look.depth][look.dark]
    if look.ascii:
        # Letters need the plain backdrop: on it, a light theme's yellow must be darker to be read.
        amber = "yellow" if look.depth == "16" else "#af8700"
        discs = palette.discs if look.dark or look.depth == "none" else (palette.discs[0], amber)
        return replace(palette, frame=None, discs=discs, disc_ghosts=None, disc_shades=None)
    return palette
