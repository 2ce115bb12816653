"""The base of the lobby's screens, which hear the server for as long as they are open."""

from inarow_tui import routes
from inarow_tui.lobby.lists import TitledList
from inarow_tui.lobby.messages import ServerMessage, Watch
from inarow_tui.lobby.presence import client_of
from inarow_tui.ui.page import Page
from inarow_tui.ui.rows import Rows


class LobbyPage(Page):
    BODY_CLASSES = "centred"

    def __init__(self) -> None:
        super().__init__()
        self.lobby = client_of(self.app)

    def on_mount(self) -> None:
        self.lobby.listeners.append(self.listen)

    def on_unmount(self) -> None:
        self.lobby.listeners.remove(self.listen)

    def hear(self, message: ServerMessage) -> None:
        """Called with each message that comes while this screen is on top."""

    def listen(self, message: ServerMessage) -> None:
        """Called with every message. A screen that must hear while covered overrides it."""
        if self.app.screen_stack and self.app.screen is self:
            self.hear(message)
            if message.refused:
                self.say(message.refused, "bold $warning")

    async def on_rows_chosen(self, event: Rows.Chosen) -> None:
        if isinstance(rows := self.focused, TitledList) and (
            action := rows.item(event.index).action
        ):
            await self.run_action(action)

    def action_watch(self, id: str) -> None:
        self.lobby.ask(Watch(id))

    def action_person(self, name: str) -> None:
        routes.person.open(self, name)

    def action_tournament(self, id: str) -> None:
        routes.tournament.open(self, id)
