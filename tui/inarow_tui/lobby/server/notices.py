"""Telling players that a game of theirs is not on disk, and judging whether they have seen it."""

from collections.abc import Callable

from inarow_tui.lobby.messages import News
from inarow_tui.lobby.server.archive import Failure
from inarow_tui.lobby.server.connections import Connection, Connections

READING_SECONDS = 1.0
"""A request that follows a notice sooner than this was typed ahead, or crossed it on the way."""
_WORDS = {
    Failure.UNSAVED: "Not saved: server disk full or failing. Play on.",
    Failure.UNWRITABLE: "Game not kept yet: server disk full or failing.",
    Failure.NO_ROOM: "Game not kept: past games are full. Delete some.",
}


class Notices:
    """It holds none back for the absent: the archive fails anew when they come, if it must."""

    def __init__(self, connections: Connections, now: Callable[[], float]) -> None:
        self._connections, self._now = connections, now
        self._told_of_no_room: dict[Connection, float] = {}

    def tell(self, visitor_id: str, failure: Failure) -> None:
        for connection in self._connections.of(visitor_id):
            if not connection.table_id and (failure is Failure.UNSAVED or not connection.in_lobby):
                continue
            connection.send(News(notice=_WORDS[failure]))
            if failure is Failure.NO_ROOM and not connection.table_id:
                self._told_of_no_room[connection] = self._now()

    def was_read(self, connection: Connection) -> bool:
        """Whether a request made now shows that its sender knows that their past games are full.

        Only a notice in the lobby itself counts. At a table, the next news takes its place.
        """
        told = self._told_of_no_room.pop(connection, None)
        return told is not None and self._now() - told >= READING_SECONDS

    def forget(self, connection: Connection) -> None:
        self._told_of_no_room.pop(connection, None)
