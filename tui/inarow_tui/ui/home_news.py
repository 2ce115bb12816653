"""What a feature may show on Home. A function in `routes.HOME_NEWS` returns it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from inarow import Game
from inarow.game import Move, State
from inarow_tui.ui.page import Page


@dataclass(frozen=True)
class Tile:
    """A small board with a line under it. Choosing it calls `open` with Home."""

    title: str
    caption: str
    open: Callable[[Page], object] = field(compare=False)
    game: Game
    state: State
    last_move: Move | None = None


@dataclass(frozen=True)
class HomeNews:
    notes: Mapping[str, str] = field(default_factory=dict)
    """Up to 26 characters to stand beside a line of the menu, by its id, such as `home.lobby`."""
    urgent: str = ""
    """The id of a line that waits for the user. It is lit, and Enter opens it."""
    tiles: Sequence[Tile] = ()
    """They follow the game to continue. The smallest screen has room for two in all."""
