import pytest
from textual.color import Color

from inarow_tui.terminal.colours import THEMES, colours_for, contrast
from inarow_tui.terminal.look import Settings


def test_contrast_runs_from_1_to_21():
    black, white, grey = map(Color.parse, ("#000000", "#ffffff", "#767676"))
    assert (contrast(black, white), contrast(grey, grey)) == (pytest.approx(21), 1)
    assert contrast(grey, white) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize(("depth", "least"), [("truecolor", 4.5), ("256", 3)])
def test_every_themes_words_can_be_read(depth, least):
    for theme in THEMES:
        colours = {role: Color.parse(hex) for role, hex in vars(colours_for(theme, depth)).items()}
        for role in ("foreground", "muted", "accent", "success", "warning", "error"):
            assert contrast(colours[role], colours["background"]) >= least, (theme, role)
        assert contrast(colours["foreground"], colours["picked"]) >= 3.5, theme
        assert (colours["background"].brightness < 0.5) == THEMES[theme].dark


def test_stored_settings_of_the_wrong_kind_are_passed_over(store):
    store.set_setting("look", {"dark": False, "theme": ["nord"], "figures": 1, "ascii": False})
    assert Settings.recall(store) == Settings(theme="light")


@pytest.mark.parametrize(
    ("stored", "theme"),
    [
        ({"dark": True}, "dark"),
        ({"dark": False}, "light"),
        ({"dark": False, "theme": ""}, "light"),
        ({"dark": True, "theme": "nord"}, "nord"),
        ({"dark": False, "theme": "solarized-light"}, "solarized-light"),
        ({"dark": False, "theme": "nord"}, "light"),
        ({"theme": "solarized-light"}, "solarized-light"),
        ({"theme": "withdrawn"}, "dark"),
    ],
)
def test_the_theme_is_read_as_each_release_stored_it(store, stored, theme):
    store.set_setting("look", stored)
    settings = Settings.recall(store)
    assert settings.theme == theme
    settings.remember(store)
    assert Settings.recall(store) == settings


async def test_at_16_colours_a_text_cursor_is_the_terminals_own_colours_reversed(
    open_app, monkeypatch
):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("COLORTERM", raising=False)
    async with open_app() as user:
        await user.press("g", "slash")
        assert user.app.look.depth == "16"
        cursor = user.app.focused.get_component_rich_style("input--cursor")
        assert cursor.reverse and cursor.color.is_default and cursor.bgcolor.is_default
