"""Offers of a game: open to all, or private behind a code."""

import math
import secrets
from dataclasses import dataclass, field

from inarow import InarowError, Player, load_game
from inarow_tui.lobby.messages import Challenge, ChallengeListing, OwnChallenge
from inarow_tui.lobby.server.connections import Connection
from inarow_tui.lobby.server.errors import RefusedError
from inarow_tui.lobby.server.people import Person
from inarow_tui.lobby.server.table import Terms

# No two of these are easily mistaken for each other: there is no 0 or O, 1 or I, 5 or S, 8 or B.
CODE_LETTERS = "ACDEFHJKMNPRTUVWXY34679"
CODE_LENGTH = 5


@dataclass(frozen=True)
class OpenChallenge:
    challenger: Connection
    terms: Terms
    side: Player | None
    """The challenger's, or None to toss for it."""
    code: str | None
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    def listing(self) -> ChallengeListing:
        return ChallengeListing(self.id, self.challenger.person.name, self.terms.game, self.side)

    def own_listing(self) -> OwnChallenge:
        name = self.challenger.person.name
        return OwnChallenge(self.id, name, self.terms.game, self.side, self.code)


def _offered_rules(spec: str) -> str:
    """Only what the menus offer: a free choice of options could make a board of any size."""
    try:
        game = load_game(spec)
    except InarowError:
        raise RefusedError("There is no such game here.") from None
    for option in game.options:
        if getattr(game, option.name) not in (option.default, *(option.choices or option.steps)):
            raise RefusedError("Those rules are not offered here.")
    return game.spec


class Challenges:
    """At most one for each visitor."""

    def __init__(self) -> None:
        self._by_visitor: dict[str, OpenChallenge] = {}

    def of(self, visitor_id: str) -> OpenChallenge | None:
        return self._by_visitor.get(visitor_id)

    def listed(self) -> list[OpenChallenge]:
        return [challenge for challenge in self._by_visitor.values() if not challenge.code]

    def post(self, challenger: Connection, request: Challenge) -> None:
        terms = Terms(_offered_rules(request.game), request.private)
        code = self._new_code() if request.private else None
        challenge = OpenChallenge(challenger, terms, request.side, code)
        self._by_visitor[challenger.visitor_id] = challenge

    def withdraw(self, visitor_id: str) -> None:
        self._by_visitor.pop(visitor_id, None)

    def withdraw_if_from(self, connection: Connection) -> None:
        """A challenge made in another window of the same visitor's stays."""
        challenge = self.of(connection.visitor_id)
        if challenge and challenge.challenger is connection:
            self.withdraw(connection.visitor_id)

    def find(self, id: str) -> OpenChallenge:
        for challenge in self.listed():
            if challenge.id == id:
                return challenge
        raise RefusedError("That challenge is no longer open.")

    def find_by_code(self, person: Person, code: str) -> OpenChallenge:
        if wait := person.wrong_codes.wait:
            raise RefusedError(f"Too many wrong codes. Try again in {math.ceil(wait)} s.")
        if challenge := self._with_code("".join(code.upper().replace("-", " ").split())):
            return challenge
        person.wrong_codes.spend()
        raise RefusedError("No match has that code.")

    def _new_code(self) -> str:
        while True:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            if not self._with_code(code):
                return code

    def _with_code(self, code: str) -> OpenChallenge | None:
        return next((c for c in self._by_visitor.values() if c.code == code), None)
