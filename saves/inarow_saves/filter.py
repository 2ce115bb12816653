"""Which games are wanted, as a condition on the `games` table."""

from dataclasses import dataclass

from inarow_saves.record import MAX_NAME_LENGTH, PERSON

_FIRST_ALONE = f"first_player = '{PERSON}' AND second_player != '{PERSON}'"
_SECOND_ALONE = f"second_player = '{PERSON}' AND first_player != '{PERSON}'"
_RESULTS = {
    "won": f"result = '1-0' AND {_FIRST_ALONE} OR result = '0-1' AND {_SECOND_ALONE}",
    "lost": f"result = '0-1' AND {_FIRST_ALONE} OR result = '1-0' AND {_SECOND_ALONE}",
    "drawn": "result = '1/2-1/2'",
    "first": "result = '1-0'",
    "second": "result = '0-1'",
    "unfinished": "result = '*'",
}


@dataclass(frozen=True)
class Filter:
    """What a game must have to be listed. An empty field lets every game through.

    `game` is a game's name, whatever its options. `result` is `won` or `lost` (by a person,
    against an agent), `drawn`, `first` or `second` (the side that won), or `unfinished`.
    `opponent` is an agent's name, or `human` for games between people. Each word of `search`
    must be part of either side's name, in any letter case.
    """

    game: str = ""
    result: str = ""
    opponent: str = ""
    search: str = ""

    def condition(self) -> tuple[list[str], list[str]]:
        """SQL terms that must all hold, and the values for their marks."""
        terms, values = [], []
        if self.game:
            terms.append(_named("game"))
            values.append(self.game)
        if self.result:
            terms.append(_RESULTS[self.result])
        if self.opponent:
            joint = " AND " if self.opponent == PERSON else " OR "
            terms.append(_named("first_player") + joint + _named("second_player"))
            values += [self.opponent] * 2
        words = set(self.search.encode(errors="replace").decode().replace("\0", " ").split())
        if sum(map(len, words)) > 4 * MAX_NAME_LENGTH:
            return ["0"], []  # Far more than two names hold, and SQLite limits a query's size.
        for word in words:
            terms.append("first_name GLOB ? OR second_name GLOB ?")
            values += [f"*{''.join(map(_any_case, word))}*"] * 2
        return terms, values


def _named(column: str) -> str:
    """Whether the spec in `column` has the given name, with or without options."""
    return f"replace({column}, ' ', '') || ':' LIKE ? || ':%'"


def _any_case(character: str) -> str:
    """A GLOB pattern for the character, because LIKE knows the cases of ASCII only."""
    cases = {case for case in (character, character.lower(), character.upper()) if len(case) == 1}
    return f"[{''.join(cases)}]" if len(cases) > 1 or character in "*?[" else character
