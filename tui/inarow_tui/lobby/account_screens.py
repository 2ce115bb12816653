"""A member's own account: the name that a first visit confirms, and their devices."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input

from inarow_tui.lobby import keys, messages
from inarow_tui.lobby.link_screen import LinkScreen
from inarow_tui.lobby.lists import Item, TitledList
from inarow_tui.lobby.messages import KeyListing, ServerMessage, fingerprint
from inarow_tui.lobby.page import LobbyPage
from inarow_tui.ui.confirm import ConfirmScreen
from inarow_tui.ui.form import FORM_BINDINGS, Action, Field
from inarow_tui.ui.keys import BACK, HELP, SUBMIT
from inarow_tui.ui.text import Line

_ABOUT = """\
Your account has one name, one set of games and ratings, and several devices. A device is an \
SSH key or a browser.

To add one, get a link here, and open it there or run its ssh line. It works once, within 15 \
minutes. Any games that the other device has played become yours too.

A browser keeps your account in a cookie. If you clear that, or lose your only key, ask the host \
for an invitation."""
_FOR_A_DEVICE = "Use it on your other device within 15 minutes. Give it to nobody else."
_NO_ROOM = "This server has no room for more members, so nothing is kept when you leave."
_FOR_A_GUEST = """\
You are a guest, so nothing is kept when you leave.

To become a member, run this on your own computer, accept what it suggests, and connect again:"""


class NameScreen(LobbyPage):
    """It closes itself, and then calls `then`. The name is asked again at the next visit."""

    FITS_NARROW = True
    BINDINGS = [*FORM_BINDINGS, replace(SUBMIT, description="go on"), BACK]

    def __init__(self, then: Callable[[], None] | None = None) -> None:
        super().__init__()
        self._then = then
        visit = self.app.visit
        self._suggested = self.lobby.summary.name or (visit.name if visit else "")
        # A browser suggests no name of its own, and a tap on the box would end the selection.
        typed = "" if then and visit and visit.in_browser else self._suggested
        self._wanted = Field("Your name", typed, self._suggested, limit=32)
        self._code = Field("Link code", hint="if you are a member", limit=20)

    def heading(self) -> tuple[str, str]:
        return "Welcome" if self._then else "Your name", ""

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="form"):
            yield Line("This is the name that others here will see.", classes="prose")
            yield from (self._wanted, self._code)
            yield Horizontal(Action("Go on", "submit", primary=True), classes="actions")

    def on_mount(self) -> None:
        self._wanted.input.select_all()
        if self._wanted.input.value:
            self.say(f"{self.key(SUBMIT)} keeps the name, or you can type another.", "$muted")
        else:
            self.say("Type your name. If you are a member already, give a link code.", "$muted")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        if code := self._code.input.value.strip():
            self.lobby.ask(messages.Link(code))
        else:
            self.lobby.ask(messages.Rename(self._wanted.input.value or self._suggested))

    def hear(self, message: ServerMessage) -> None:
        if message.renamed:
            self.app.between_keys(self.action_back)

    def action_back(self) -> None:
        if self.app.screen is self:
            super().action_back()
            if self._then:
                self._then()


def _key_item(key: KeyListing) -> Item:
    added = f"added {date.fromtimestamp(key.added)}" if key.added else ""
    words = Content("A browser" if key.browser else fingerprint(key.id))
    if key.in_use:
        return Item(words, "this one")
    return Item(words, added, f"remove({key.id!r})", "removes this device.")


class AccountScreen(LobbyPage):
    FITS_NARROW = True
    AUTO_FOCUS = "Action"
    BINDINGS = [*FORM_BINDINGS, keys.ADD_KEY, keys.RENAME, HELP, BACK]

    def __init__(self) -> None:
        super().__init__()
        self._is_guest = bool(self.app.visit and self.app.visit.guest)
        self._name_line = Line(classes="strong")
        self._keys = TitledList("keys")

    def heading(self) -> tuple[str, str]:
        return "Your account", ""

    def about(self) -> tuple[str, str]:
        return "Your account", _ABOUT

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="form"):
            if self._is_guest and self.app.visit and self.app.visit.in_browser:
                yield Line(_NO_ROOM, classes="prose")
                return
            if self._is_guest:
                yield Line(_FOR_A_GUEST, classes="prose")
                yield Line("ssh-keygen -t ed25519", id="command", classes="strong")
                return
            yield from (self._name_line, self._keys)
            with Horizontal(classes="buttons"):
                yield Action("Add a device", "add_key", primary=True, key=keys.ADD_KEY)
                yield Action("Rename", "rename", key=keys.RENAME)

    def on_screen_resume(self) -> None:
        if not self._is_guest:
            self._name_line.show(f"You are {self.lobby.summary.name}.")
            self.lobby.ask(messages.Keys())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not (self._is_guest and action in ("add_key", "rename"))

    def hear(self, message: ServerMessage) -> None:
        self._name_line.show(f"You are {self.lobby.summary.name}.")
        if message.keys:
            self._keys.show("Your devices", list(map(_key_item, message.keys)))
        if message.code:
            self.go(LinkScreen("Add a device", _FOR_A_DEVICE, message.code, "link"))

    def on_rows_moved(self) -> None:
        about = self._keys.item().about if self._keys.has_focus else ""
        self.say(about and f"{self.key(SUBMIT)} {about}", "$muted")

    on_descendant_focus = on_rows_moved

    def action_add_key(self) -> None:
        self.lobby.ask(messages.Invite())

    def action_rename(self) -> None:
        self.go(NameScreen())

    def action_remove(self, id: str) -> None:
        remove = partial(self.lobby.ask, messages.Unlink(id))
        detail = "Whoever has it is then a newcomer here. Your games stay with you."
        self.go(ConfirmScreen("Remove that device?", remove, detail, yes="Remove", no="Keep"))
