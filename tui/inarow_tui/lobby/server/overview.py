"""Telling those in the lobby who is here, what is on offer and what is being played."""

from msgspec.structs import replace

from inarow_tui.controller import Controller, Timer
from inarow_tui.lobby.messages import Overview
from inarow_tui.lobby.server.challenges import Challenges
from inarow_tui.lobby.server.connections import Connection, Connections
from inarow_tui.lobby.server.tables import Tables

GATHERING_SECONDS = 0.1


class OverviewFeed(Controller):
    def __init__(
        self, connections: Connections, challenges: Challenges, tables: Tables, timer: Timer
    ) -> None:
        super().__init__(timer)
        self._connections, self._challenges, self._tables = connections, challenges, tables

    def send_soon(self) -> None:
        """Changes that come close together go out as one piece of news."""
        if not self.is_running("gather"):
            self.run("gather", self._gather())

    def send(self, readers: list[Connection]) -> None:
        if not readers:
            return
        tables = self._tables.unfinished()
        common = Overview(
            self._tables.claim_after,
            tuple(self._activities().items()),
            tuple(challenge.listing() for challenge in self._challenges.listed()),
            tuple(table.listing() for table in tables if not (table.terms.private or table.empty)),
        )
        for reader in readers:
            challenge = self._challenges.of(reader.visitor_id)
            mine = challenge.own_listing() if challenge else None
            reader.show_overview(replace(common, you=reader.person.name, mine=mine))

    async def _gather(self) -> None:
        await self.timer.sleep(GATHERING_SECONDS)
        self.send([c for c in self._connections if c.in_lobby and not c.table_id])

    def _activities(self) -> dict[str, str]:
        """By name. Of a visitor's several windows, the one furthest in counts."""
        doing = {c.person.name: "" for c in self._connections}
        doing |= {c.person.name: "lobby" for c in self._connections if c.in_lobby}
        for connection in self._connections:
            if table := self._tables.get(connection.table_id):
                watching = table.side_of(connection.visitor_id) is None
                doing[connection.person.name] = "watching" if watching else "playing"
        return doing
