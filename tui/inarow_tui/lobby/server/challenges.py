"""Offers of a game: open to all, or private behind a code."""

import secrets
from dataclasses import dataclass, field

from inarow import InarowError, load_game
from inarow_tui.engine.wire import Message
from inarow_tui.lobby.server.people import Link, Person, RefusedError

# No two of these are easily mistaken for each other: there is no 0 or O, 1 or I, 5 or S, 8 or B.
CODE_LETTERS = "ACDEFHJKMNPRTUVWXY34679"
CODE_LENGTH = 5


@dataclass(frozen=True)
class Challenge:
    link: Link
    game: str
    side: int | None
    """The challenger's, or None to toss for it."""
    code: str | None
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    def view(self) -> Message:
        return {"id": self.id, "name": self.link.person.name, "game": self.game, "side": self.side}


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
        self._by_visitor: dict[str, Challenge] = {}

    def of(self, visitor_id: str) -> Challenge | None:
        return self._by_visitor.get(visitor_id)

    def listed(self) -> list[Challenge]:
        return [challenge for challenge in self._by_visitor.values() if not challenge.code]

    def post(self, link: Link, game: str, side: object, private: bool) -> None:
        if side is not None and (type(side) is not int or side not in (0, 1)):
            raise RefusedError("There is no such side.")
        code = None
        while private and (code is None or self._with_code(code)):
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        self._by_visitor[link.id] = Challenge(link, _offered_rules(game), side, code)

    def withdraw(self, visitor_id: str) -> None:
        self._by_visitor.pop(visitor_id, None)

    def find(self, id: str) -> Challenge:
        for challenge in self.listed():
            if challenge.id == id:
                return challenge
        raise RefusedError("That challenge is no longer open.")

    def guess(self, person: Person, code: str) -> Challenge:
        if wait := person.guesses.wait:
            raise RefusedError(f"Too many wrong codes. Try again in {wait + 0.5:.0f} s.")
        if challenge := self._with_code("".join(code.upper().replace("-", " ").split())):
            return challenge
        person.guesses.spend()
        raise RefusedError("No match has that code.")

    def _with_code(self, code: str) -> Challenge | None:
        return next((c for c in self._by_visitor.values() if c.code == code), None)
