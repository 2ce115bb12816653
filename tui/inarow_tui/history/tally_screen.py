"""The user's record against each level, game by game."""

from collections import Counter
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content

from inarow import LEVELS, game_names
from inarow.wording import plural
from inarow_saves import clean_name
from inarow_saves.record import PERSON
from inarow_tui.history.keys import TALLY
from inarow_tui.history.wording import game_title
from inarow_tui.ui.form import Choice
from inarow_tui.ui.keys import BACK, LEFT, RIGHT
from inarow_tui.ui.page import Page
from inarow_tui.ui.text import Line, fit

# The bar's parts differ in shape too, for terminals without colour.
_PARTS = {"won": ("■", "$success"), "drawn": ("─", "$muted"), "lost": ("×", "$error")}
_NAME, _NUMBER, _BAR = 12, 8, 22


def _bar(results: Counter[str]) -> Content:
    parts, so_far, drawn = [], 0, 0
    for outcome, (mark, style) in _PARTS.items():
        so_far += results[outcome]
        end = round(_BAR * so_far / results.total())
        parts.append((mark * (end - drawn), style))
        drawn = end
    return Content.assemble(*parts)


def _row(name: str, results: Counter[str]) -> Content:
    row = fit(name, _NAME, "" if results else "$muted")
    for outcome, (_, style) in _PARTS.items():
        number = results[outcome]
        row += fit(f"{number:,}" if results else "·", _NUMBER, style if number else "$muted", True)
    if not results:
        return row
    score = (results["won"] + results["drawn"] / 2) / results.total()
    return row + fit(f"{score:.0%}", _NUMBER, right=True) + "  " + _bar(results)


class TallyScreen(Page):
    BODY_CLASSES = "centred"
    BINDINGS = [
        replace(LEFT, description="previous game", priority=True),
        replace(RIGHT, description="next game", priority=True),
        replace(TALLY, action="back", show=False),
        BACK,
    ]
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, game: str = "") -> None:
        super().__init__()
        self._tally = self.app.store.select().tally()
        names = dict.fromkeys([*game_names(), *(name for name, _ in self._tally)])
        titles = {"": "All games"} | {name: game_title(name) for name in names}
        self._game = Choice("Game", titles, game, label_width=_NAME)
        self._table = Line(id="tally")

    def heading(self) -> tuple[str, str]:
        return "Your record", plural(sum(r.total() for r in self._results().values()), "game")

    def compose_body(self) -> ComposeResult:
        yield VerticalScroll(self._game, self._table, classes="form")

    def on_mount(self) -> None:
        self.on_choice_changed()
        self.say(
            "Your finished games, against the machine or in a lobby. A draw scores half.", "$muted"
        )

    def action_turn(self, by: int) -> None:
        self._game.action_turn(by)

    def _results(self) -> dict[str, Counter[str]]:
        """By opponent: every level, then any other agent that was played."""
        results: dict[str, Counter[str]] = {level: Counter() for level in LEVELS}
        for (game, opponent), counts in sorted(self._tally.items()):
            if self._game.value in ("", game):
                name = "people" if opponent == PERSON else opponent
                results.setdefault(name, Counter()).update(counts)
        return results

    def on_choice_changed(self) -> None:
        results = self._results()
        words = (fit(word.title(), _NUMBER, right=True) for word in (*_PARTS, "score"))
        lines = [
            Content.assemble(fit("Against", _NAME), *words).stylize("bold $accent"),
            *(_row(clean_name(name).title(), counts) for name, counts in results.items()),
            Content(),
            _row("Total", sum(results.values(), Counter())).stylize("bold"),
        ]
        self._table.styles.height = len(lines)
        self._table.show(Content("\n").join(lines))
        self.show_title()
