"""Setting up a match. It opens on the last choices, so Enter starts another like it."""

import textwrap
from collections import Counter
from functools import cache, lru_cache, partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content

from inarow import LEVELS, game_names, load_game, plugin_problems
from inarow.registry import AGENTS
from inarow.spec import split_spec
from inarow.wording import plural
from inarow_saves import Store
from inarow_saves.progress.own_games import results_by_opponent
from inarow_saves.progress.people import remember_name
from inarow_saves.progress.rated_games import chose_rated, remember_choice
from inarow_tui import routes
from inarow_tui.boards import miniature
from inarow_tui.boards.picture import showcase
from inarow_tui.match.keys import OPTIONS, START, SWAP
from inarow_tui.match.setup import CLOCKS, OTHER, Setup, SetupDraft, seat_labels
from inarow_tui.match.stakes import NO_ROOM, warning_before, why_unrated
from inarow_tui.match.variants import Variants, has_named_rules
from inarow_tui.players.seats import HUMAN, seat_for
from inarow_tui.terminal.look import Look
from inarow_tui.ui.form import FORM_BINDINGS, Action, CardChoice, Choice, Field
from inarow_tui.ui.keys import BACK, HELP
from inarow_tui.ui.page import Page
from inarow_tui.ui.sizes import is_narrow
from inarow_tui.ui.text import Line, centre, count_words, spread

LESSON = Binding("L", "lesson", "lesson", id="setup.lesson", tooltip="learn the rules first")
_BARS = "▂▃▄▅▆▇"
_LEAST_PROSE = 13
"""Columns in which every level's summary takes at most four lines."""
_RESULTS = {"won": "$success", "drawn": "$muted", "lost": "$error"}
_LABEL_WIDTH = 11
_BY_LOT = "random"
_STAKES = {False: "Practice", True: "Rated"}
_ABOUT_STAKES = {
    False: "Hints and undo; your rating stays as it is.",
    True: "No hints or undo; the result moves your rating.",
}


class OpponentCards:
    def __init__(self, draft: SetupDraft, store: Store) -> None:
        self._draft = draft
        self._results_in = cache(partial(results_by_opponent, store.database))

    def titles(self) -> dict[str, str]:
        titles = {level: level.title() for level in LEVELS} | {HUMAN: "Friend"}
        return titles | {OTHER: "Other"} if self._draft.can_seat_others() else titles

    def has_played(self, game: str) -> bool:
        return bool(self._results_in(game))

    def summary(self, opponent: str) -> str:
        if opponent == HUMAN:
            return "Two people take turns at this screen."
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


def _clock_words(clock: str) -> str:
    if not clock:
        return "No clock: take as long as you like."
    minutes, seconds = map(int, clock.split("+"))
    gain = f", and gains {plural(seconds, 'second')} with every move" if seconds else ""
    return f"Each side has {plural(minutes, 'minute')}{gain}."


@lru_cache(maxsize=32)
def _picture(spec: str, look: Look, width: int, height: int) -> list[Content]:
    game = load_game(spec)
    return miniature(game, showcase(game), look, width, height)


class SetupScreen(Page):
    BODY_CLASSES = "centred"
    FITS_NARROW = True
    AUTO_FOCUS = "#game"
    BINDINGS = [*FORM_BINDINGS, START, SWAP, OPTIONS, LESSON, HELP, BACK]

    def __init__(self, game: str = "") -> None:
        """It opens on the game of this name, if one is given."""
        super().__init__()
        store, visit = self.app.store, self.app.visit
        self._draft = draft = SetupDraft(Setup.recall(store, visit.name if visit else ""))
        draft.choose_game(game or draft.game.name)
        self._cards = cards = OpponentCards(draft, store)
        titles = {name: type(draft.rules_of(name)).title for name in game_names()}
        self._game = CardChoice(titles, draft.game.name, self._draw_game, 17, id="game")
        self._variants = {
            name: Variants(draft.rules_of(name), _LABEL_WIDTH, beside=True)
            for name in titles
            if has_named_rules(draft.rules_of(name))
        }
        self._opponent = CardChoice(cards.titles(), draft.opponent, cards.draw, 8, id="opponent")
        self._side = Choice("You play", {0: ""}, 0, id="side", label_width=_LABEL_WIDTH)
        clocks = {clock: clock or "None" for clock in CLOCKS}
        self._clock = Choice("Clock", clocks, draft.clock, id="clock", label_width=_LABEL_WIDTH)
        self._chose_rated = chose_rated(store)
        """The user's choice, which outlasts a look at a set-up that cannot be rated."""
        self._stakes = Choice(
            "Stakes", _STAKES, self._chose_rated, id="stakes", label_width=_LABEL_WIDTH
        )
        self._about_stakes = Line(id="about-stakes", classes="muted")
        self._names = (
            Field("Your name", draft.names[0], "if you like"),
            Field("Friend", draft.names[1], "their name", id="friend"),
        )
        self._about = Line(id="about-opponent")
        self._unusual = Line(id="unusual", classes="muted")
        self._warning = ""

    def heading(self) -> tuple[str, str]:
        return "New match", ""

    def about(self) -> tuple[str, str]:
        return self._draft.game.title, self._draft.game.rules

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="stage"):
            yield from (self._game, *self._variants.values(), self._opponent, self._about)
            with Vertical(id="details"):
                yield from (self._side, self._clock)
                yield Horizontal(self._stakes, self._about_stakes, id="stakes-row")
                yield Horizontal(*self._names, id="names")
                with Horizontal(classes="buttons"):
                    yield Action("Start", "start", primary=True, key=START)
                    yield Action("More options", "options", key=OPTIONS)
                    yield self._unusual

    def on_mount(self) -> None:
        self._show()
        self._tell(self._introduction())
        if problems := plugin_problems():
            count = f"1 of {len(problems)} problems" if problems[1:] else "Note"
            self.say(f"{count}: {problems[0]}", "$warning")

    def on_screen_resume(self) -> None:
        for field, name in zip(self._names, self._draft.names, strict=True):
            field.input.value = name
        if variants := self._variants.get(self._draft.game.name):
            variants.show(self._draft.game)
        self._game.refresh()
        self._show()
        self._tell()

    def _draw_game(self, name: str, width: int, height: int) -> list[Content]:
        return _picture(self._draft.rules_of(name).spec, self.app.look, width, height)

    def _show(self) -> None:
        draft, cards = self._draft, self._cards
        self._opponent.offer(cards.titles(), draft.opponent)
        for name, variants in self._variants.items():
            variants.display = name == draft.game.name
        sides = dict([*enumerate(seat_labels(draft.game)), (_BY_LOT, "Either, by lot")])
        self._side.offer(sides, _BY_LOT if draft.order == _BY_LOT else draft.side)
        self._side.visible = self._names[0].visible = not draft.watching
        self._names[1].visible = draft.opponent == HUMAN
        summary = Content(cards.summary(draft.opponent))
        record = Content.styled(cards.record_words(draft.opponent), "$muted")
        self._about.show(
            lambda width: summary if is_narrow(self.app.size) else spread(summary, record, width)
        )
        self._unusual.show(" · ".join(draft.unusual()))
        if reason := why_unrated(draft.setup().record()):
            self._stakes.offer({False: _STAKES[False]}, False)
            self._about_stakes.show(f"{reason.capitalize()}.")
        else:
            self._stakes.offer(_STAKES, self._chose_rated)
            self._about_stakes.show(_ABOUT_STAKES[self._chose_rated])

    def _read(self) -> None:
        """Bring the draft up to date. Keys typed ahead may come before the controls' messages."""
        draft = self._draft
        draft.opponent, draft.clock = self._opponent.value, self._clock.value
        if variants := self._variants.get(self._game.value):
            draft.set_rules(variants.read())
        draft.choose_game(self._game.value)
        draft.names = [field.input.value for field in self._names]
        if True in self._stakes.options:
            self._chose_rated = self._stakes.value
        if self._side.value == _BY_LOT:
            draft.order = _BY_LOT
        else:
            draft.side = self._side.value
            draft.order = "fixed" if draft.order == _BY_LOT else draft.order
        self._show()

    def on_choice_changed(self, event: Choice.Changed) -> None:
        self._read()
        if isinstance(event.choice.parent, Variants):
            self._game.refresh()
            self._tell(self._draft.game.summary)
        elif event.choice is self._game:
            self._tell(self._introduction())
        elif event.choice is self._clock:
            self._tell(_clock_words(self._draft.clock))
        elif event.choice is self._stakes and is_narrow(self.app.size):
            self._tell(_ABOUT_STAKES[self._stakes.value])
        else:
            self._tell()

    def _introduction(self) -> str:
        """What the game is. Before a first game with unusual rules, the offer of a lesson."""
        if self.check_action("lesson", ()) and not self.is_compact:
            return f"{self._draft.game.summary} {self.key(LESSON)} opens a lesson."
        return self._draft.game.summary

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        game = self._draft.game
        if action != "lesson":
            return True
        return bool(game.kit.first_lesson) and not self._cards.has_played(game.spec)

    def action_lesson(self) -> None:
        routes.open_lesson(self, self._draft.game.kit.first_lesson)

    def _tell(self, words: str = "") -> None:
        """Put `words` on the status line, unless there is no room or a rated game is at stake."""
        draft, store, warned = self._draft, self.app.store, self._warning
        if store.room == 0:
            self._warning = NO_ROOM
        else:
            self._warning = warning_before(draft.game.spec, store) if self._stakes.value else ""
        if self._warning:
            self.say(self._warning, "bold $warning")
        elif words or warned:
            self.say(words or draft.game.summary, "$muted")

    def on_input_submitted(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        self._read()
        self._start()

    def _start(self) -> None:
        from inarow_tui.match.opening import open_match

        setup = self._draft.setup()
        setup.remember(self.app.store)
        remember_choice(self.app.store, self._chose_rated)
        remember_name(self.app.store, self._draft.names[0])
        open_match(self, setup.record(), replace=True)

    def action_swap(self) -> None:
        self._side.choose(1 - self._draft.side)
        self._read()

    def action_options(self) -> None:
        from inarow_tui.match.options_screen import OptionsScreen

        self._read()
        self._opponent.focus()  # On the way back, Enter then starts the match.
        self.go(OptionsScreen(self._draft, self._start))
