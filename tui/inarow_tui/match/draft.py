"""A match as the set-up screen sees it: your side, an opponent, and the rest of a `Setup`."""

from dataclasses import replace

from inarow import LEVELS, Game, agent_names, load_game
from inarow.spec import split_spec
from inarow.wording import plural
from inarow_tui.match.setup import Setup
from inarow_tui.players.seats import HUMAN, seat_for

OTHER = "other"
"""Stands for a pair of players that is neither a person and a level, nor two people."""


def _is_person(spec: str) -> bool:
    return split_spec(spec)[0] == HUMAN


class Draft:
    def __init__(self, setup: Setup) -> None:
        self._rules: dict[str, Game] = {}
        """Each game with the options that it last had."""
        self.names = ["", ""]
        """Of the user, and of the friend."""
        self.load(setup)

    def load(self, setup: Setup) -> None:
        self.game = load_game(setup.game)
        self._rules[self.game.name] = self.game
        self.order, self.rounds, self.clock = setup.order, setup.rounds, setup.clock
        self.side = 1 if _is_person(setup.second) and not _is_person(setup.first) else 0
        own, other = (setup.second, setup.first) if self.side else (setup.first, setup.second)
        for number, spec in enumerate((own, other)):
            if _is_person(spec):
                self.names[number] = seat_for(spec, self.game).name
        self.others: tuple[str, str] | None = None
        """The two players that `OTHER` stands for, the user's side first."""
        self.opponent = HUMAN if _is_person(other) else other
        if not _is_person(own) or self.opponent not in (HUMAN, *LEVELS):
            self.others, self.opponent = (own, other), OTHER

    def rules_of(self, name: str) -> Game:
        if name not in self._rules:
            self._rules[name] = load_game(name)
        return self._rules[name]

    def choose_game(self, name: str) -> None:
        """An agent that cannot play this game gives way to a level."""
        self.game = self.rules_of(name)
        if self.others and not self.can_seat_others() and self.opponent == OTHER:
            self.opponent = "medium"

    def can_seat_others(self) -> bool:
        able = (HUMAN, *agent_names(self.game))
        return bool(self.others) and all(split_spec(spec)[0] in able for spec in self.others or ())

    @property
    def watching(self) -> bool:
        """Whether two agents play."""
        return not _is_person(self.players()[0])

    def players(self) -> tuple[str, str]:
        """The user's side, then the other."""
        own, friend = (f"{HUMAN}:name={name}" for name in self.names)
        if self.opponent == OTHER and self.others:
            return own if _is_person(self.others[0]) else self.others[0], self.others[1]
        return own, friend if self.opponent == HUMAN else self.opponent

    def setup(self) -> Setup:
        first, second = self.players()[::-1] if self.side else self.players()
        usual = Setup(self.game.spec, first, second)
        return replace(usual, order=self.order, rounds=self.rounds, clock=self.clock)

    def unusual(self) -> list[str]:
        """In a few words, each choice that is made one step further and is not the usual one."""
        words = [
            f"{(option.label or option.name).lower()} {(option.choices or {}).get(value, value)}"
            for option in self.game.options
            if (value := getattr(self.game, option.name)) != option.default
        ]
        if self.game.title != type(self.game).title:  # The title tells the size.
            words = [self.game.title.removeprefix(type(self.game).title).strip(" ,")]
        if self.rounds > 1:
            words.append(plural(self.rounds, "round"))
        if self.order == "swap":
            words.append("sides swap")
        return words
