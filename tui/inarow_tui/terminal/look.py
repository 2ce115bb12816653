"""How things are to be drawn: the user's settings together with what the terminal can show."""

from dataclasses import dataclass

from inarow_tui.terminal.colours import THEMES, Colours, Depth, colours_for

__all__ = ["Depth", "Look"]


@dataclass(frozen=True)
class Look:
    dark: bool = True
    depth: Depth = "truecolor"
    ascii: bool = False
    animate: bool = True
    numpad: bool = False
    """Whether digits name cells with 7 8 9 on top."""
    theme: str = ""
    """One of `THEMES`. It counts only if it agrees with `dark`."""
    remote: bool = False
    """Whether the terminal is a visitor's."""

    @property
    def frame_rate(self) -> int:
        """Of an animation, in a second. On a server, repainting is what uses up the cores."""
        return 20 if self.remote else 40

    @property
    def theme_name(self) -> str:
        if self.theme in THEMES and THEMES[self.theme].dark == self.dark:
            return self.theme
        return "dark" if self.dark else "light"

    def themes(self) -> dict[str, str]:
        """The title of each theme that would make a difference on this terminal, by its name."""
        return {name: scheme.title for name, scheme in THEMES.items() if self.shaded or scheme.own}

    @property
    def colours(self) -> Colours:
        return colours_for(self.theme_name, self.depth)

    @property
    def colour_blind(self) -> bool:
        return THEMES[self.theme_name].colour_blind

    @property
    def shaded(self) -> bool:
        """Whether backgrounds can be tinted. If not, brackets and reversed text stand in."""
        return self.depth in ("truecolor", "256")
