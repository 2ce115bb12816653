"""News that reaches a visitor on any screen, or waits for their next visit."""

from inarow import Termination
from inarow_tui.lobby.messages import News
from inarow_tui.lobby.server.connections import Connection, Connections
from inarow_tui.lobby.server.disk import Disk, Notes
from inarow_tui.lobby.server.table import Table

MAX_KEPT = 5


class Alerts:
    def __init__(self, disk: Disk, connections: Connections) -> None:
        self._connections = connections
        self._kept = Notes(disk, "alerts", list[str])

    def tell(self, visitor_id: str, text: str, *, keep: bool = False) -> None:
        """With `keep`, someone who is away is told when they come."""
        followers = [c for c in self._connections.of(visitor_id) if c.following]
        for connection in followers:
            connection.send(News(alert=text))
        if keep and not followers:
            self._kept.put(visitor_id, [*self._kept.get(visitor_id, []), text][-MAX_KEPT:])

    def catch_up(self, connection: Connection) -> None:
        for text in self._kept.get(connection.visitor_id, []):
            connection.send(News(alert=text))
        self._kept.remove(connection.visitor_id)

    def tell_of_turn(self, table: Table) -> None:
        if not (chair := table.chairs[table.turn]).taken:
            self.tell(chair.visitor_id, f"Your move against {table.names[table.turn.other]}.")

    def tell_of_offer(self, table: Table) -> None:
        for side, words in (
            (table.draw_offer, "offers a draw"),
            (table.takeback, "asks to take back"),
        ):
            if side is not None and not (chair := table.chairs[side.other]).taken:
                self.tell(chair.visitor_id, f"{table.names[side]} {words}.")

    def tell_of_result(self, table: Table) -> None:
        ending = table.record.ending
        assert ending is not None
        how = " on time" if ending.termination is Termination.TIME else ""
        for side, chair in table.sides():
            if chair.folder and not chair.taken:
                winner = ending.outcome.winner
                verb = "drew" if winner is None else "won" if winner == side else "lost"
                text = f"You {verb}{how} against {table.names[side.other]}: {table.terms.title}."
                self.tell(chair.visitor_id, text, keep=not chair.guest)
