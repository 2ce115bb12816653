"""The themes: what colour each role has, in each theme and for each kind of terminal."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from rich.color import ColorSystem
from textual.color import BLACK, WHITE, Color
from textual.theme import BUILTIN_THEMES

Depth = Literal["truecolor", "256", "16", "none"]

READABLE = 4.5
"""The least contrast of text with its background, as the web's accessibility rules measure it."""


@dataclass(frozen=True)
class Colours:
    """Each is `#rrggbb`, or at 16 colours and fewer a name such as `ansi_red`."""

    background: str
    surface: str
    """Bars, buttons and boxes to type in."""
    foreground: str
    muted: str
    """Labels, and whatever is read second."""
    faint: str
    """Borders and rules; never words."""
    picked: str
    """Behind what is selected."""
    accent: str
    """The focus, keys, and the main button."""
    success: str
    warning: str
    error: str


@dataclass(frozen=True)
class Scheme:
    title: str
    dark: bool
    colour_blind: bool = False
    own: bool = True
    """Whether it is the app's, and not one of Textual's."""


_OWN = {
    "dark": Scheme("Dark", True),
    "light": Scheme("Light", False),
    "colour-blind-dark": Scheme("Colour-blind dark", True, colour_blind=True),
    "colour-blind-light": Scheme("Colour-blind light", False, colour_blind=True),
}
THEMES = _OWN | {
    name: Scheme(
        name.replace("-", " ").replace("catppuccin ", "").capitalize(), theme.dark, own=False
    )
    for name, theme in sorted(BUILTIN_THEMES.items())
    if not theme.ansi
}
"""The app's own themes, then Textual's."""

# fmt: off
_TABLE = (
    # dark      light      dark, 256  light, 256  16 colours
    ("#0f1420", "#f7f4ec", "#121212", "#eeeeee", "ansi_default"),       # background
    ("#1a2234", "#e9e4d6", "#262626", "#dadada", "ansi_default"),       # surface
    ("#dfe5f2", "#232838", "#e4e4e4", "#262626", "ansi_default"),       # foreground
    ("#8d99b5", "#5f6576", "#949494", "#626262", "ansi_default"),       # muted
    ("#35405a", "#c9c3b3", "#444444", "#bcbcbc", "ansi_bright_black"),  # faint
    ("#27406e", "#cddcf7", "#005f87", "#afd7ff", "ansi_default"),       # picked
    ("#6cb6ff", "#1a5fc4", "#5fafff", "#005fd7", "ansi_cyan"),          # accent
    ("#5fd7a0", "#13794b", "#5fd787", "#005f00", "ansi_green"),         # success
    ("#ffc94d", "#9a6200", "#ffd75f", "#875f00", "ansi_yellow"),        # warning
    ("#ff6b72", "#c62d38", "#ff5f5f", "#d70000", "ansi_red"),           # error
)
# Good and bad are blue and orange, which differ under every common colour blindness.
_COLOUR_BLIND = {
    "success": ("#87d7ff", "#005f87", "#87d7ff", "#005f87", "ansi_bright_blue"),
    "warning": ("#ffff87", "#5f5f00", "#ffff87", "#5f5f00", "ansi_magenta"),
    "error":   ("#ff8700", "#b34700", "#ff8700", "#af0000", "ansi_yellow"),
}
# fmt: on


@cache
def colours_for(theme: str, depth: Depth) -> Colours:
    """At 16 colours or none, the terminal's own background stays, whatever the theme."""
    scheme, ansi = THEMES[theme], depth in ("16", "none")
    if not scheme.own and not ansi:
        return _borrowed(theme, depth)
    column = 4 if ansi else (depth == "256") * 2 + (not scheme.dark)
    colours = Colours(*(shades[column] for shades in _TABLE))
    if ansi and not scheme.dark:
        colours = replace(colours, accent="ansi_blue", warning="ansi_magenta")
    if scheme.colour_blind:
        changes = {role: shades[column] for role, shades in _COLOUR_BLIND.items()}
        colours = replace(colours, **changes)
    return colours


def _borrowed(name: str, depth: Depth) -> Colours:
    """One of Textual's themes. Some of their colours are meant as fills, and too dim for words."""
    theme = BUILTIN_THEMES[name]
    own = colours_for("dark" if theme.dark else "light", "256")
    paper = Color.parse(theme.background or own.background)
    ink = _readable(Color.parse(theme.foreground or own.foreground), paper, 1.5 * READABLE)
    accent, success, warning, error = (
        _readable(Color.parse(colour or ink), paper)
        for colour in (theme.primary, theme.success, theme.warning, theme.error)
    )
    if depth == "256":  # Tinted backgrounds would be rounded to black, or to something garish.
        inks = {"accent": accent, "success": success, "warning": warning, "error": error}
        rounded = {role: _in_xterm_palette(colour) for role, colour in inks.items()}
        return replace(own, picked=own.faint, **rounded)
    return Colours(
        background=paper.hex,
        surface=paper.blend(ink, 0.08).hex,
        foreground=ink.hex,
        muted=_readable(paper.blend(ink, 0.6), paper).hex,
        faint=paper.blend(ink, 0.22).hex,
        picked=paper.blend(accent, 0.28).hex,
        accent=accent.hex,
        success=success.hex,
        warning=warning.hex,
        error=error.hex,
    )


def contrast(one: Color, other: Color) -> float:
    """From 1, for the same brightness, to 21 for black and white."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Color) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in colour.normalized
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _readable(ink: Color, paper: Color, least: float = READABLE) -> Color:
    """`ink`, made just light or dark enough to be read on `paper`."""
    extreme = WHITE if paper.brightness < 0.5 else BLACK
    shades = (ink.blend(extreme, step / 20) for step in range(20))
    return next((shade for shade in shades if contrast(shade, paper) >= least), extreme)


def _in_xterm_palette(colour: Color) -> str:
    return colour.rich_color.downgrade(ColorSystem.EIGHT_BIT).get_truecolor().hex
