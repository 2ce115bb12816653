"""The lobby on every screen of a visitor's app: alerts, games that begin, and fair play."""

from functools import partial

from msgspec import UNSET
from textual.screen import Screen

from inarow_saves.record import UNFINISHED
from inarow_tui import routes
from inarow_tui.lobby import fair_play
from inarow_tui.lobby.client import LobbyClient
from inarow_tui.lobby.messages import Enter, Follow, ServerMessage, TableView
from inarow_tui.ui.base_app import TO_LOBBY, BaseApp
from inarow_tui.ui.page import Page
from inarow_tui.ui.sizes import is_compact

_ALERT_SECONDS, _ANNOUNCEMENT_SECONDS = 12, 20


def client_of(app: BaseApp) -> LobbyClient:
    assert app.visit and isinstance(app.visit.lobby, LobbyClient)
    return app.visit.lobby


def _open_screen(app: BaseApp, route: "routes.Route[...]") -> Screen[None] | None:
    return next((s for s in app.screen_stack if route.shows(s)), None)


def _close_top(app: BaseApp) -> None:
    if isinstance(app.screen, Page):
        app.screen.keep_work()
    app.pop_screen()


def _uncover(app: BaseApp, screen: Screen[None]) -> None:
    while app.screen is not screen:
        _close_top(app)


def _close_table(app: BaseApp) -> None:
    if table := _open_screen(app, routes.remote_match):
        _uncover(app, table)
        app.pop_screen()


def open_lobby(app: BaseApp) -> None:
    """From any screen, which is still there afterwards. During a live game, this leads to it."""
    client, table = client_of(app), _open_screen(app, routes.remote_match)
    app.clear_notifications()
    live = [game.id for game in client.summary.games if not game.pace.days]
    if table and client.table and client.table.id in live:
        _uncover(app, table)
        return
    _close_table(app)
    if lobby := _open_screen(app, routes.lobby):
        _uncover(app, lobby)
        client.ask(Enter())
    else:
        app.push_screen(routes.lobby.make())


class Presence:
    def __init__(self, app: BaseApp) -> None:
        self._app, self._client = app, client_of(app)
        self._table: TableView | None = None
        self._client.listeners.append(self._hear)
        self._client.ask(Follow())
        app.screen_change_signal.subscribe(app, lambda _: self._check_fairness())

    def _hear(self, message: ServerMessage) -> None:
        if not (self._app.is_running and self._app.screen_stack):
            return
        if message.table is not UNSET:
            before, self._table = self._table, message.table
            if message.table:
                self._follow(before, message.table)
        if message.alert:
            self._alert(message.alert)
        if message.announcement:
            self._app.notify(message.announcement, timeout=_ANNOUNCEMENT_SECONDS, markup=False)
        if message.land:
            self._app.between_keys(partial(self._land, message.land))
        if (name := message.renamed or self._client.summary.name) and self._app.visit:
            self._app.visit.name = name
        if message.summary is not UNSET:
            self._check_fairness()

    def _follow(self, before: TableView | None, table: TableView) -> None:
        if before is None or before.id != table.id:
            self._app.clear_notifications()
            self._app.between_keys(partial(self._sit_down, before, table.id))
            if table.side is not None and not table.pace.days and len(table.moves) < 2:
                self._ring()
        elif table.side is not None and len(table.moves) > len(before.moves):
            match = table.match()
            if match.outcome or match.turn != table.side:
                return
            if routes.remote_match.shows(self._app.screen):
                self._ring()
            else:
                self._alert(f"Your move against {table.names[table.side.other]}.")

    def _sit_down(self, before: TableView | None, id: str) -> None:
        """Whatever else the visitor was doing stays beneath the table. Their chat comes along."""
        from inarow_tui.lobby.remote_match import RemoteMatch
        from inarow_tui.lobby.table_screen import RemoteMatchScreen

        if (table := self._client.table) is None or table.id != id:
            return
        is_paired = "Event" in table.tags and not (table.moves or table.pace.days)
        was_busy = bool(before and before.result == UNFINISHED)
        sudden = is_paired or was_busy or routes.is_shut_when_live(self._app.screen)
        screen = RemoteMatchScreen(RemoteMatch(self._client, table, self._app.store, sudden))
        if chats := [other.chat for other in self._app.screen_stack if hasattr(other, "chat")]:
            screen.chat.take_over(chats[-1])
        _close_table(self._app)
        app = self._app
        if beneath := _open_screen(app, routes.tournament) or _open_screen(app, routes.lobby):
            _uncover(app, beneath)
        is_own_round = table.tournament and table.side is not None and not table.pace.days
        if is_own_round and routes.lobby.shows(beneath):  # The way back leads to the standings.
            app.push_screen(routes.tournament.make(table.tournament))
        app.push_screen(screen)

    def _land(self, id: str) -> None:
        if lobby := _open_screen(self._app, routes.lobby):
            _uncover(self._app, lobby)
            self._app.push_screen(routes.tournament.make(id))

    def _alert(self, text: str) -> None:
        if not (routes.lobby.shows(self._app.screen) or is_compact(self._app.size)):
            text += f" {self._app.keymap.name(TO_LOBBY)} opens the lobby."
        self._app.notify(text, timeout=_ALERT_SECONDS, markup=False)
        self._ring()

    def _ring(self) -> None:
        if self._app.settings.bell:
            self._app.bell()

    def _is_unfair(self) -> bool:
        return (
            self._client.playing
            and bool(self._app.screen_stack)
            and routes.is_shut_when_live(self._app.screen)
        )

    def _check_fairness(self) -> None:
        if self._is_unfair():
            self._app.between_keys(self._keep_fair)

    def _keep_fair(self) -> None:
        """Close what was open before a live game began, here or in another window."""
        app = self._app
        if not self._is_unfair():
            return
        while len(app.screen_stack) > 1 and routes.is_shut_when_live(app.screen):
            _close_top(app)
        app.notify(fair_play.LIVE, severity="warning", timeout=8, markup=False)
