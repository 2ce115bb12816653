"""The lab's small forms: its setup, and where to save or load a brain."""

import re
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from inarow import InarowError
from inarow.learning import Rewards
from inarow_saves.brain_files import empty_file_note
from inarow_saves.brains import brain_names
from inarow_tui.lab.controller import LabController
from inarow_tui.lab.places import Places
from inarow_tui.lab.wording import PARTNER_NOTES, PARTNERS
from inarow_tui.ui.form import FORM_BINDINGS, Action, Choice, Field
from inarow_tui.ui.keys import BACK, SUBMIT
from inarow_tui.ui.page import Page
from inarow_tui.ui.text import Line

_LONGEST_PLACE = 1024


class LabForm(Page):
    """Fields and one button. What cannot be done is said, and the form stays."""

    BODY_CLASSES = "centred"
    BINDINGS = [*FORM_BINDINGS, replace(SUBMIT, priority=True), BACK]
    TOPIC: ClassVar[str]
    BUTTON: ClassVar[str]

    def __init__(self, lab: LabController) -> None:
        super().__init__()
        self.lab = lab

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def submit(self) -> bool:
        """Act on the fields. False keeps the form open."""
        raise NotImplementedError

    def heading(self) -> tuple[str, str]:
        return f"Learning lab › {self.TOPIC}", f"Brain {self.lab.name}"

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="form"):
            yield from self.fields()
            yield Horizontal(Action(self.BUTTON, "submit", primary=True), classes="actions")

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        try:
            if self.app.screen is self and self.submit():
                self.action_back()
        except InarowError as error:
            self.query_one("#problem", Line).show(f"Nothing changed: {error}.")


class LabOptionsScreen(LabForm):
    TOPIC, BUTTON = "Setup", "Done"

    def __init__(self, lab: LabController) -> None:
        super().__init__(lab)
        self._partner = Choice("Train against", PARTNERS, lab.partner)
        self._about = Line(PARTNER_NOTES[lab.partner], classes="about")
        names = sorted({lab.name, *brain_names(lab.store)})
        self._brain = Choice("Brain", {name: name for name in names}, lab.name, classes="gap")
        self._new = Field("  or a new one", hint="(type its name)")
        self._rewards = [
            Field(f"A {end} earns", str(getattr(lab.rewards, end)), limit=4)
            for end in ("win", "draw", "loss")
        ]

    def fields(self) -> ComposeResult:
        yield from (self._partner, self._about, *self._rewards, self._brain, self._new)
        yield Line(id="problem")

    def on_choice_changed(self) -> None:
        self._about.show(PARTNER_NOTES[self._partner.value])

    def submit(self) -> bool:
        typed = [field.input.value.strip() for field in self._rewards]
        if not all(re.fullmatch(r"[+-]?[0-9]+", text) for text in typed):
            raise InarowError("a reward is a whole number, such as 3 or -1")
        name = self._new.input.value.strip() or self._brain.value
        self.lab.configure(name, self._partner.value, Rewards(*map(int, typed)))
        return True


class PlaceForm(LabForm):
    def __init__(self, lab: LabController, places: Places) -> None:
        super().__init__(lab)
        self.places = places
        last = lab.store.setting("lab.place")
        usual = last if isinstance(last, str) and last.isprintable() else places.usual()
        self._place = Field(places.label, usual, limit=_LONGEST_PLACE)

    def use(self, place: str) -> bool:
        raise NotImplementedError

    def fields(self) -> ComposeResult:
        yield from (self._place, Line(self.places.about, classes="about"), Line(id="problem"))

    def submit(self) -> bool:
        place = self._place.input.value.strip()
        if done := self.use(place):
            self.lab.store.set_setting("lab.place", place)
        return done


class SaveScreen(PlaceForm):
    TOPIC, BUTTON = "Save the brain", "Save"
    _asked: str | None = None

    def use(self, place: str) -> bool:
        if self.places.taken(place) and place != self._asked:
            self._asked = place
            submit, back = self.key(SUBMIT), self.key(BACK)
            question = f"A brain is there already. {submit} again replaces it; {back} keeps it."
            self.query_one("#problem", Line).show(question)
            return False
        self.places.save(self.lab.brain, place)
        self.lab.say(f"Both learners are saved in {place}")
        return True


class LoadScreen(PlaceForm):
    TOPIC, BUTTON = "Load a brain", "Load"

    def use(self, place: str) -> bool:
        brain = self.places.load(place)
        self.lab.adopt(brain)
        if note := empty_file_note(brain):
            self.notify(note, severity="warning", markup=False)
        return True
