"""A look's colours as a Textual theme, which gives the stylesheets their variables."""

from textual.theme import Theme

from inarow_tui.terminal.look import Look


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
        name=f"inarow-{look.theme_name}",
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
