"""What the set-up shows of each opponent: its strength, and the user's record against it."""

import textwrap
from collections import Counter
from functools import cache, partial

from textual.content import Content

from inarow import LEVELS
from inarow.registry import AGENTS
from inarow.spec import split_spec
from inarow_saves import Store
from inarow_saves.progress.own_games import results_by_opponent
from inarow_tui.match.draft import OTHER, Draft
from inarow_tui.players.seats import HUMAN, seat_for
from inarow_tui.ui.text import centre, count_words

_BARS = "▂▃▄▅▆▇"
_LEAST_PROSE = 13
"""Columns in which every level's summary takes at most four lines."""
_RESULTS = {"won": "$success", "drawn": "$muted", "lost": "$error"}


class OpponentCards:
    def __init__(self, draft: Draft, store: Store) -> None:
        self._draft = draft
        self._results_in = cache(partial(results_by_opponent, store.database))

    def titles(self) -> dict[str, str]:
        titles = {level: level.title() for level in LEVELS} | {HUMAN: "Friend"}
        return titles | {OTHER: "Other"} if self._draft.can_seat_others() else titles

    def summary(self, opponent: str) -> str:
        if opponent == HUMAN:
            return "Two people take turns at this keyboard."
        if opponent != OTHER or not self._draft.others:
            return str(AGENTS.load(opponent).summary)
        own, other = (seat_for(spec, self._draft.game) for spec in self._draft.others)
        if own.player != HUMAN:
            return f"Watch {own.name} play {other.name}."
        return f"{other.name}: {AGENTS.load(split_spec(other.player)[0]).summary}"

    def record_words(self, opponent: str) -> str:
        results = self._results(opponent)
        return ", ".join(f"{results[result]} {result}" for result in _RESULTS if results[result])

    def _results(self, opponent: str) -> Counter[str]:
        """The same figures as in Progress."""
        if opponent not in LEVELS:
            return Counter()
        return self._results_in(self._draft.game.spec).get(opponent, Counter())

    def draw(self, opponent: str, width: int, height: int) -> list[Content]:
        """A sign and the record. With more room, the summary comes between them."""
        lines = [self._sign(opponent), self._record(opponent, width)]
        if height >= 7:
            room = max(width - 2, min(width, _LEAST_PROSE))
            words = textwrap.wrap(
                self.summary(opponent), room, max_lines=height - 4, placeholder="…"
            )
            words += [""] * (height - 3 - len(words))
            lines[1:1] = (Content.styled(line, "$muted") for line in words)
            lines.insert(0, Content())
        return [centre(line, width) for line in lines]

    def _sign(self, opponent: str) -> Content:
        if opponent not in LEVELS:
            return Content.styled("● ○" if opponent == HUMAN else "· · ·", "$muted")
        lit = LEVELS.index(opponent) + 1
        colour = "$accent" if opponent == self._draft.opponent else "$muted"
        return Content.assemble((_BARS[:lit], colour), ("▁" * (len(_BARS) - lit), "$faint"))

    def _record(self, opponent: str, width: int) -> Content:
        """Such as `3W 1D 2L`. A narrow card leaves out the draws, and then the losses."""
        results = self._results(opponent)
        for shown in (("won", "drawn", "lost"), ("won", "lost"), ("won",)):
            record = Content(" ").join(
                Content.styled(count_words(results[result]) + result[0].upper(), _RESULTS[result])
                for result in shown
                if results[result]
            )
            if record.cell_length <= width:
                break
        return record
