"""Where visitors meet and play each other. `docs/lobby.md` gives the messages and the limits."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from inarow_tui.ssh.lobby.server import Lobby
else:

    def __getattr__(name: str) -> object:
        """A visitor's app imports this package for the client, and has no use for the server."""
        if name != "Lobby":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from inarow_tui.ssh.lobby.server import Lobby

        return Lobby


__all__ = ["Lobby"]
