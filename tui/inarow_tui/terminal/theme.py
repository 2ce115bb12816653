"""The colours of everything but the boards, for each kind of terminal."""

from textual.theme import Theme

from inarow_tui.terminal.look import Look

# fmt: off
_COLOURS = {
    #              dark       light      dark, 256  light, 256  16 colours
    "background": ("#0f1420", "#f7f4ec", "#121212", "#eeeeee", "ansi_default"),
    "surface":    ("#1a2234", "#e9e4d6", "#262626", "#dadada", "ansi_default"),
    "foreground": ("#dfe5f2", "#232838", "#e4e4e4", "#262626", "ansi_default"),
    "muted":      ("#8d99b5", "#656b7c", "#949494", "#626262", "ansi_default"),
    "faint":      ("#35405a", "#c9c3b3", "#444444", "#bcbcbc", "ansi_bright_black"),
    "picked":     ("#27406e", "#cddcf7", "#005f87", "#afd7ff", "ansi_default"),
    "accent":     ("#6cb6ff", "#1a5fc4", "#5fafff", "#005fd7", "ansi_cyan"),
    "success":    ("#5fd7a0", "#13794b", "#5fd787", "#00875f", "ansi_green"),
    "warning":    ("#ffc94d", "#9a6200", "#ffd75f", "#af5f00", "ansi_yellow"),
    "error":      ("#ff6b72", "#c62d38", "#ff5f5f", "#d70000", "ansi_red"),
}
# fmt: on


def theme_for(look: Look) -> Theme:
    """At 16 colours or none, the terminal's own background stays and selections are reversed."""
    ansi = look.depth in ("16", "none")
    column = 4 if ansi else (look.depth == "256") * 2 + (not look.dark)
    colour = {name: shades[column] for name, shades in _COLOURS.items()}
    if ansi and not look.dark:
        colour |= {"accent": "ansi_blue", "warning": "ansi_magenta"}
    variables = {
        "muted": colour["muted"],
        "faint": colour["faint"],
        "picked": colour["picked"],
        "picked-style": "bold reverse" if ansi else "bold",
        "input-cursor-background": colour["background"],
        "input-cursor-foreground": colour["foreground"],
        "input-cursor-text-style": "reverse",
        "input-selection-background": colour["picked"],
        "input-selection-foreground": colour["foreground"],
        "ansi-background": "ansi_default",
        "ansi-foreground": "ansi_default",
    }
    for state in ("", "-hover", "-active"):
        variables[f"scrollbar{state}"] = colour["accent" if state else "faint"]
        variables[f"scrollbar-background{state}"] = colour["background"]
    return Theme(
        name=f"inarow-{'dark' if look.dark else 'light'}",
        primary=colour["accent"],
        secondary=colour["accent"],
        accent=colour["accent"],
        success=colour["success"],
        warning=colour["warning"],
        error=colour["error"],
        foreground=colour["foreground"],
        background=colour["background"],
        surface=colour["surface"],
        panel=colour["surface"],
        boost=colour["surface"] if ansi else None,
        dark=look.dark,
        ansi=ansi,
        variables=variables,
    )
