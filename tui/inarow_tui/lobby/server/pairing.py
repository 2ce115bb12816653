"""How games begin: who may start one, who takes which side, and rematches."""

import math
import secrets

from inarow_tui.lobby.messages import Challenge, Rematch
from inarow_tui.lobby.server.challenges import Challenges, OpenChallenge
from inarow_tui.lobby.server.connections import Connection, Connections
from inarow_tui.lobby.server.errors import RefusedError
from inarow_tui.lobby.server.people import Person
from inarow_tui.lobby.server.table import Terms
from inarow_tui.lobby.server.tables import Tables


class Pairing:
    def __init__(self, challenges: Challenges, tables: Tables, connections: Connections) -> None:
        self._challenges, self._tables, self._connections = challenges, tables, connections

    def challenge(self, connection: Connection, request: Challenge) -> None:
        self._check_free(connection.person)
        self._challenges.post(connection, request)

    def accept(self, connection: Connection, challenge: OpenChallenge) -> None:
        if challenge.challenger.visitor_id == connection.visitor_id:
            raise RefusedError("That challenge is your own.")
        side = secrets.randbelow(2) if challenge.side is None else challenge.side
        players = [connection]
        players.insert(side, challenge.challenger)
        self._begin([player.person for player in players], challenge.terms, players)

    def rematch(self, connection: Connection, request: Rematch) -> None:
        """Once both have asked, they swap sides, and the watchers come along."""
        if table := self._tables.offer_rematch(connection, request):
            company = self._connections.at(table.id)
            people = {other.visitor_id: other.person for other in company}
            swapped = [people[chair.visitor_id] for chair in reversed(table.chairs)]
            self._begin(swapped, table.terms, company)

    def _check_free(self, person: Person) -> None:
        if self._tables.is_playing(person.visitor.id):
            raise RefusedError(f"{person.name} has another game to finish first.")
        if wait := person.new_games.wait:
            raise RefusedError(f"Too many games too quickly. Try again in {math.ceil(wait)} s.")

    def _begin(self, people: list[Person], terms: Terms, company: list[Connection]) -> None:
        for person in people:
            self._check_free(person)
        table = self._tables.open(people, terms)
        for person in people:
            person.new_games.spend()
            self._challenges.withdraw(person.visitor.id)
        self._tables.seat(company, table)
