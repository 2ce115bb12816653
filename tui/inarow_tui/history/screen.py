"""Past games, the most recently played first."""

from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content

from inarow import LEVELS, game_names
from inarow.wording import plural
from inarow_saves import Filter, Record, format_record
from inarow_saves.annotations import annotated
from inarow_saves.progress.people import is_between_people
from inarow_tui import routes
from inarow_tui.history.controller import HistoryController
from inarow_tui.history.game_table import Preview, game_row, headings, stacked_row
from inarow_tui.history.paste import Pasted, paste
from inarow_tui.history.wording import game_title
from inarow_tui.players.seats import HUMAN
from inarow_tui.ui import keys
from inarow_tui.ui.form import Choice, Field
from inarow_tui.ui.keys import UNDO, grouped
from inarow_tui.ui.page import Page, copy
from inarow_tui.ui.rows import Rows
from inarow_tui.ui.text import Line

_RESULTS = {
    "": "Any",
    "won": "You won",
    "drawn": "Drawn",
    "lost": "You lost",
    "first": "First won",
    "second": "Second won",
    "unfinished": "Unfinished",
}
_OPPONENTS = {"": "Anyone", HUMAN: "A person"} | {level: level.title() for level in LEVELS}
_ABOUT = """\
Every match is kept here, the last played first. A click selects a game, and a second reviews it.

"You won" and "You lost" are your games against the machine, and those against people in which \
you have said which player is you.

Accuracy appears once a game has been reviewed. Assisted means that undo, hints or scores were \
used.

A deleted game can be brought back until you leave this list.

Copying asks your terminal to fill its clipboard, so it works over SSH.

Paste a game, moves, a diagram or a link straight onto the list to add it."""
SEARCH = Binding("slash", "search", id="history.search", tooltip="search the names")
FILTERS = {
    name: Binding(key, f"turn('{name}')", id=f"history.filter_{name}", tooltip=f"filter by {name}")
    for key, name in (("g", "game"), ("f", "result"), ("o", "opponent"))
}
CLEAR = Binding("x", "clear", id="history.clear", tooltip="clear the filters")
PASTE = Binding("p", "paste", "paste", id="history.paste", tooltip="paste or type games")
_ENTER = replace(keys.SUBMIT, priority=True)


class HistoryScreen(Page):
    BODY_CLASSES = "centred"
    FITS_NARROW = True
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        replace(_ENTER, action="review", description="review", tooltip="review the game"),
        replace(_ENTER, action="end_search", description="to the list", tooltip="end the search"),
        Binding("r", "resume", "resume", id="history.resume", tooltip="resume, if unfinished"),
        *grouped(
            "delete, undo that",
            Binding("d,delete", "delete", "delete", id="history.delete", tooltip="delete the game"),
            keys.UNDO,
        ),
        keys.COPY,
        PASTE,
        keys.MINE,
        SEARCH,
        *FILTERS.values(),
        CLEAR,
        *grouped("choose a game", keys.UP, keys.DOWN),
        keys.HELP,
        keys.BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.history = HistoryController(self.app.store)
        titles = {"": "All"} | {name: game_title(name) for name in game_names()}
        options = {"game": titles, "result": _RESULTS, "opponent": _OPPONENTS}
        self._choices = {
            name: Choice(self._label(key, name.title()), options[name], "", label_width=12)
            for name, key in FILTERS.items()
        }
        self._search = Field("", hint="a player's name")
        self._headings = Line(id="headings")
        self._rows = Rows(self._row, hover=False, does="review the game")
        self._rows.stacks = True
        self._empty = Line(id="empty")
        self._preview = Preview()
        self._opened: Record | None = None
        self._is_stale = False

    def _row(self, at: int, width: int) -> Content:
        record = self.history.at(at)
        if record and self._rows.row_height > 1:
            return stacked_row(record, width)
        return game_row(record, self.history.accuracy(at), width)

    def heading(self) -> tuple[str, str]:
        history = self.history
        part = "" if history.filter == Filter() else f"{history.count:,} of "
        return "Past games", part + plural(history.total, "game")

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="stage"):
            yield Container(*self._choices.values(), self._search, id="filters")
            with Horizontal():
                yield Vertical(self._headings, self._empty, self._rows, id="games", classes="box")
                yield self._preview

    def on_mount(self) -> None:
        self._search.query_one(Line).show(lambda _: self._label(SEARCH, "Search"))
        self.history.on_change = self._show
        self._show()

    def on_resize(self) -> None:
        for name, key in FILTERS.items():
            self._choices[name].label = self._label(key, name.title())
            self._choices[name].refresh()
        self._search.query_one(Line).refresh()

    def _label(self, key: Binding, words: str) -> Content:
        name = "" if self.is_compact else f"{self.key(key)} "
        return Content.assemble((name, "bold $accent"), words)

    def on_screen_resume(self) -> None:
        # Reviews and matches add games and change their order.
        if self._is_stale:
            self._load(self._opened)
            self._opened, self._is_stale = None, False

    def _leave_from(self, record: Record | None) -> None:
        self._opened, self._is_stale = record, True

    @property
    def _selected(self) -> Record | None:
        return self.history.at(self._rows.index)

    @property
    def _wanted(self) -> Filter:
        chosen = {name: choice.value for name, choice in self._choices.items()}
        return Filter(**chosen, search=self._search.input.value.strip())

    def _load(self, select: Record | None = None, index: int | None = None) -> None:
        self.history.show(self._wanted)
        if select:
            index = self.history.place(select.id)
        if index is not None:
            self._rows.select(index)

    def _show(self) -> None:
        history = self.history
        self._rows.fill(history.count)
        self._headings.show(lambda width: headings(width - 1))  # The scroll bar's column.
        fact, advice = self._why_empty()
        self._empty.show(Content.assemble((fact, "bold"), "\n\n", (advice, "$muted")))
        self._empty.display = not history.count
        self._preview.set_class(not history.count, "-empty")
        self.on_rows_moved()
        self.show_title()
        self.app.report_store()

    def _why_empty(self) -> tuple[str, str]:
        if self.history.total:
            clear = f" Outside the search, {self.key(CLEAR)} clears all." * (not self.is_compact)
            return "No games match.", f"Change the search or the filters.{clear}"
        paste = "" if self.is_compact else f"; {self.key(PASTE)} pastes one in"
        return "No games yet.", f"Every match that you start from Home is kept here{paste}."

    def _reveal(self, record: Record) -> None:
        """Select the game, clearing the filters if they hide it."""
        self._load(record)
        if self.history.place(record.id) is None:
            self._clear_filters()
            self._load(record)
        self._rows.focus()

    def _clear_filters(self) -> None:
        self._search.input.value = ""
        for choice in self._choices.values():
            choice.value = ""
            choice.refresh()

    def on_rows_moved(self) -> None:
        count = self.history.count
        place = f"{self._rows.index + 1:,} of {count:,}" if count else ""
        self.query_one("#games").border_subtitle = place
        self._preview.show(self._selected, self.history.accuracy(self._rows.index))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "undo":
            return bool(self.history.deleted)
        if action in ("resume", "delete", "copy"):
            return self._selected is not None
        if action == "mine":
            return self._selected is not None and is_between_people(self._selected)
        searching = self.focused is self._search.input
        if action == "review":
            return not searching and self._selected is not None
        return action != "end_search" or searching

    def offers(self, action: str) -> bool:
        record = self._selected
        if action == "mine":
            return record is not None and record.owner is None
        return action != "resume" or not (record and record.finished)

    def _filters_changed(self) -> None:
        if self._wanted != self.history.filter:
            self.say("")
            self._load(index=0)

    def on_choice_changed(self) -> None:
        self._filters_changed()

    def on_input_changed(self) -> None:
        self._filters_changed()

    def action_turn(self, name: str) -> None:
        self._choices[name].action_turn(1)

    def action_clear(self) -> None:
        self._clear_filters()
        self._filters_changed()

    def action_search(self) -> None:
        self.set_focus(self._search.input)  # Now, so that letters typed ahead reach it.

    def action_end_search(self) -> None:
        self.set_focus(self._rows)

    def action_move(self, by: int) -> None:
        self._rows.focus()
        self._rows.action_move(by)

    def action_back(self) -> None:
        if self.focused is self._search.input:
            self._search.input.value = ""
            self.set_focus(self._rows)
        else:
            super().action_back()

    def on_rows_chosen(self) -> None:
        self.action_review()

    def action_review(self) -> None:
        if record := self._selected:
            self._leave_from(record)
            routes.open_review(self, record)

    def action_resume(self) -> None:
        if (record := self._selected) and not record.finished:
            self._leave_from(record)
            routes.open_match(self, record)
        else:
            self.say("That game is over. Its review can play on from any move.", "$warning")

    def action_delete(self) -> None:
        if record := self._selected:
            routes.ask_if_rated(self, record, "Deleting it", self._delete)

    def _delete(self, record: Record) -> None:
        if self.history.delete(record):
            undo = "Undo" if self.is_compact else self.key(UNDO)
            self.say(f"Deleted {_names(record)}. {undo} brings it back.")
        else:
            self.say("That game has changed in another window, so it was kept.", "$warning")

    def action_undo(self) -> None:
        record = self.history.undo()
        self._reveal(record)
        self.say(f"Brought back {_names(record)}.", "$success")

    def action_copy(self) -> None:
        if record := self._selected:
            copy(self, format_record(annotated(self.app.store, record)), "the game")

    def action_paste(self, text: str = "", asked: Pasted | None = None) -> None:
        from inarow_tui.history.paste_screen import PasteScreen

        self.go(PasteScreen(self._pasted, self.history.filter.game, text, asked))

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        pasted = paste(self.app.store, event.text, self.history.filter.game)
        if pasted.asks:
            self.action_paste(event.text, pasted)
        else:
            self._pasted(pasted)

    def _pasted(self, pasted: Pasted) -> None:
        if pasted.record:
            self._reveal(pasted.record)
        words, record = pasted.words, pasted.record
        if record and record.owner is None and is_between_people(record):
            words += f" {self.key(keys.MINE)} says which player is you."
        self.say(words, "$success" if pasted.whole else "$warning")

    def action_mine(self) -> None:
        if record := self._selected:
            self._leave_from(record)
            routes.whose.open(self, record, self._say_whose)

    def _say_whose(self, record: Record) -> None:
        self.say(f"{_names(record)} is {'not' if record.owner is None else 'now'} yours.")

    def about(self) -> tuple[str, str]:
        return "Past games", _ABOUT


def _names(record: Record) -> str:
    return f"{record.first.name} v {record.second.name}"
