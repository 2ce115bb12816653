"""How things are drawn: the user's settings, the terminal's colours, the theme and ASCII only."""

from __future__ import annotations

import unicodedata
from dataclasses import asdict, dataclass
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from inarow_saves import Store
from inarow_tui.terminal.charset import shows_unicode
from inarow_tui.terminal.colours import THEMES, Colours, Depth, colours_for


@dataclass(frozen=True)
class Look:
    theme: str = "dark"
    """One of `THEMES`."""
    depth: Depth = "truecolor"
    ascii: bool = False
    animate: bool = True
    numpad: bool = False
    """Whether digits name cells with 7 8 9 on top."""
    remote: bool = False
    """Whether the terminal is a visitor's."""

    @property
    def frame_rate(self) -> int:
        """Of an animation, in a second. On a server, repainting is what uses up the cores."""
        return 20 if self.remote else 40

    @property
    def dark(self) -> bool:
        return THEMES[self.theme].dark

    def themes(self) -> dict[str, str]:
        """The title of each theme that would make a difference on this terminal, by its name."""
        return {name: scheme.title for name, scheme in THEMES.items() if self.shaded or scheme.own}

    @property
    def colours(self) -> Colours:
        return colours_for(self.theme, self.depth)

    @property
    def colour_blind(self) -> bool:
        return THEMES[self.theme].colour_blind

    @property
    def shaded(self) -> bool:
        """Whether backgrounds can be tinted. If not, brackets and reversed text stand in."""
        return self.depth in ("truecolor", "256")


def theme_for(look: Look) -> Theme:
    colours, ansi = look.colours, not look.shaded
    picked_style = "bold reverse" if ansi else "bold"
    variables = {
        "muted": colours.muted,
        "faint": colours.faint,
        "picked": colours.picked,
        "picked-style": picked_style,
        # The rest make Textual's own widgets look like ours.
        "text-muted": colours.muted,
        "border": colours.accent,
        "border-blurred": colours.faint,
        "input-cursor-background": colours.background,
        "input-cursor-foreground": colours.foreground,
        "input-cursor-text-style": "reverse",
        "input-selection-background": colours.picked,
        "input-selection-foreground": colours.foreground,
        "ansi-background": "ansi_default",
        "ansi-foreground": "ansi_default",
    }
    for cursor in ("block-cursor", "block-cursor-blurred"):
        variables[f"{cursor}-background"] = colours.picked
        variables[f"{cursor}-foreground"] = colours.foreground
        variables[f"{cursor}-text-style"] = picked_style
    for state in ("", "-hover", "-active"):
        variables[f"scrollbar{state}"] = colours.accent if state else colours.faint
        variables[f"scrollbar-background{state}"] = colours.background
    return Theme(
        name=f"inarow-{look.theme}",
        primary=colours.accent,
        secondary=colours.accent,
        accent=colours.accent,
        success=colours.success,
        warning=colours.warning,
        error=colours.error,
        foreground=colours.foreground,
        background=colours.background,
        surface=colours.surface,
        panel=colours.surface,
        boost=colours.surface if ansi else None,
        dark=look.dark,
        ansi=ansi,
        variables=variables,
    )


_ASCII_FALLBACKS = {
    character: plain
    for plain, characters in {
        "-": "─–—·┄▔▁╴╶",
        "=": "━╸╺",
        "|": "│┃▌▐▎▏▕",
        "+": "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛",
        "<": "‹←◀◂",
        ">": "›→▶▸",
        "^": "↑▲",
        "v": "↓▼",
        ".": "…░",
        "*": "●•★✓",
        "o": "○",
        "x": "×✗",
        "~": "±",
        "#": "█▀▄▂▃▅▆▇▉▊▋▍▒▓■",
    }.items()
    for character in characters
}


@lru_cache(maxsize=1024)
def _plain(character: str) -> str:
    """ASCII of the same width."""
    base = _ASCII_FALLBACKS.get(character) or unicodedata.normalize("NFKD", character)[0]
    return (base if base.isascii() else "?") * cell_len(character)


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isascii()
            else Segment("".join(map(_plain, segment.text)), segment.style)
            for segment in segments
        ]


@dataclass(frozen=True)
class Settings:
    theme: str = "dark"
    ascii: bool = False
    animate: bool = True
    numpad: bool = False
    figures: bool = False
    """Whether an agent's card shows how deep and how far it has searched."""
    guard: bool = False
    """Whether a practice game asks before a move that loses soon."""
    bell: bool = True
    """Whether a visitor's terminal rings for a challenge, and for their turn."""

    @classmethod
    def recall(cls, store: Store) -> Settings:
        stored = store.setting("look", {})
        values = asdict(cls(ascii=not shows_unicode()))
        if isinstance(stored, dict):
            for name, usual in values.items():
                if isinstance(stored.get(name), type(usual)):
                    values[name] = stored[name]
            values["theme"] = _stored_theme(stored)
        return cls(**values)

    def remember(self, store: Store) -> None:
        """`ascii` is stored only once the user has chosen it. Until then each terminal decides."""
        values, stored = asdict(self), store.setting("look", {})
        chosen_before = isinstance(stored, dict) and "ascii" in stored
        if not chosen_before and self.ascii != shows_unicode():
            del values["ascii"]
        store.set_setting("look", values)


def _stored_theme(stored: dict[str, object]) -> str:
    """Releases 0.1 and 0.2 stored `dark`, which overrules a theme that disagrees with it."""
    name, dark = stored.get("theme"), stored.get("dark")
    plain = "light" if dark is False else "dark"
    if not isinstance(name, str) or name not in THEMES:
        return plain
    return plain if isinstance(dark, bool) and dark != THEMES[name].dark else name
