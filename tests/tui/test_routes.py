import subprocess
import sys

from inarow_tui import routes
from inarow_tui.home.menu import ENTRIES


def test_only_screens_with_no_engine_and_no_coach_stay_open_during_a_live_game():
    still_open = {name for name, route in routes.SCREENS.items() if not route.shut_when_live}
    assert still_open == {
        *("home", "rules", "history", "paste", "progress", "settings", "keys", "confirm"),
        *("tools", "whose", "friends"),
        *("account", "own_name", "link", "tournaments", "organise", "tournament"),
        *("lobby", "challenge", "code", "remote_match", "person", "leaderboard"),
    }


def test_every_line_of_home_names_a_route():
    opened = [entry.action.split("'")[1] for entry in ENTRIES if entry.action.startswith("open(")]
    assert opened and set(opened) <= set(routes.SCREENS)


def test_a_screen_is_imported_only_when_its_route_is_taken():
    code = (
        "import sys; from inarow_tui import routes; routes.home.load(); routes._home_sources();"
        "print(*(name for name in sys.modules if name.endswith('screen') and 'inarow' in name))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert loaded.split() == ["inarow_tui.home.screen"]
