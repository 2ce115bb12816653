"""The one question that makes a game between two people the user's own."""

from collections.abc import Callable
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from inarow import Player
from inarow_saves import Record
from inarow_saves.progress.people import claim, claim_named, is_a_name, remember_name
from inarow_tui.ui.dialog import Dialog
from inarow_tui.ui.form import Action
from inarow_tui.ui.keys import BACK, NO, digits
from inarow_tui.ui.text import Line

_SIDES = [replace(key, group=None, tooltip=f"side {key.key} is you") for key in digits("")[:2]]
_NEITHER = replace(NO, action="digit(0)", description="neither", tooltip="neither is you")
_NAME_CELLS = 14


class WhoseScreen(Dialog):
    """It closes itself, and then hands `then` the game with its owner."""

    FITS_NARROW = True
    BINDINGS = [*_SIDES, _NEITHER, BACK]

    def __init__(self, record: Record, then: Callable[[Record], object]) -> None:
        super().__init__()
        self._record, self._then = record, then

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Line("Which of these is you?", classes="strong")
            yield Line(
                "The game then counts for your mistakes, accuracy and explorer, and never for your "
                "rating. So do the others that you played under that name.",
                classes="prose muted",
            )
            with Horizontal(classes="buttons"):
                for seat, key in zip(self._record.seats, _SIDES, strict=True):
                    name = Content(seat.name).truncate(_NAME_CELLS, ellipsis=True).plain
                    yield Action(name, key.action, key=key)
                yield Action("Neither", _NEITHER.action, key=_NEITHER)

    def action_digit(self, number: int) -> None:
        if self.app.screen is not self:
            return
        store, side = self.app.store, Player(number - 1) if number else None
        record = claim(store, self._record, side)
        if side is not None and is_a_name(name := record.seats[side].name):
            remember_name(store, name)
            claim_named(store, name)
        self.action_back()
        self._then(record)
