"""Open the app on this terminal."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from inarow_tui.app import InarowApp
    from inarow_tui.engine.client import Engine
    from inarow_tui.visit import Visit


def _start_collecting() -> None:
    gc.freeze()
    gc.enable()


def raise_frame_rate() -> None:
    """After each frame Textual waits one or two more, and a key that comes then must wait too.

    Textual reads this as it is imported.
    """
    os.environ.setdefault("TEXTUAL_FPS", "240")


def launch(
    opening: "Callable[[InarowApp], object] | None" = None,
    engine: "Engine | None" = None,
    visit: "Visit | None" = None,
    most_games: int | None = None,
) -> None:
    """Run the app to its end. `opening` puts a screen on top of Home."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        sys.exit("Error: the app needs a terminal (over SSH, use ssh -t); see inarow --help")
    if visit:  # A visitor has no shell to be suspended to.
        signal.signal(signal.SIGTSTP, signal.SIG_IGN)
    raise_frame_rate()
    try:
        # What is made for the first frame stays alive, so collecting then only delays the screen.
        gc.disable()
        from inarow_saves import Store
        from inarow_tui.app import InarowApp

        with Store(most_games=most_games) as store:
            app = InarowApp(store, engine, opening, visit)
            app.after_first_frame = _start_collecting
            app.run()
    except KeyboardInterrupt:
        sys.exit(130)
    sys.exit(app.return_code)
