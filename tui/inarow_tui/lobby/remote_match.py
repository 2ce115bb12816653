"""A match that the server referees, for a player or a watcher: what the server last said."""

from collections.abc import Callable

from inarow import Player
from inarow.game import Move
from inarow_saves import Record, Seat, Store
from inarow_tui.lobby import messages
from inarow_tui.lobby.client import LobbyClient
from inarow_tui.lobby.messages import News, TableRequest, TableView
from inarow_tui.match.controller import Actions, MatchController

_AIDS = ("undo", "redo", "hint", "scores", "review")
_PAST_THE_SECOND = 0.02


def _record_of(table: TableView) -> Record:
    first, second = map(Seat, table.names)
    moves, tags = table.moves, table.tags
    return Record(
        table.game, first, second, moves, table.result, table.date, tags, owner=table.side
    )


class RemoteMatch(MatchController):
    def __init__(self, lobby: LobbyClient, table: TableView, store: Store) -> None:
        super().__init__(lobby.timer)
        self.table = table
        self.record = _record_of(table)
        self.match = self.record.match()
        self._lobby, self._store = lobby, store

    @property
    def sides(self) -> tuple[Player, ...]:
        return () if self.table.side is None else (self.table.side,)

    @property
    def draw_offer(self) -> Player | None:
        return None if self.record.finished else self.table.offer

    @property
    def rematch_offer(self) -> Player | None:
        return self.table.offer if self.record.finished else None

    @property
    def ticking(self) -> Player | None:
        """The lobby's games are untimed."""
        return None

    def remaining(self, side: Player) -> float | None:
        return None

    @property
    def claim_in(self) -> float | None:
        """The seconds until the win can be claimed, or None if there is nobody to wait for."""
        if self._lobby.claim_at is None or not self.playing:
            return None
        return max(0.0, self._lobby.claim_at - self.timer.now())

    def begin(self) -> None:
        self._lobby.listeners.append(self._hear)
        self._follow(self._lobby.table or self.table)

    def leave(self) -> None:
        self._lobby.ask(messages.Stand())

    def close(self) -> None:
        if self._hear in self._lobby.listeners:
            self._lobby.listeners.remove(self._hear)
        super().close()

    def play(self, move: Move) -> None:
        """Only the server knows whose turn it is by now, so it does the refusing."""
        if self.resigning or self.looking_back:
            super().play(move)
        else:
            self.submit(move)

    def submit(self, move: Move) -> None:
        text = self.match.game.format_move(move)
        self._lobby.ask(messages.Move(self.table.id, len(self.table.moves), text))

    def resign(self, side: Player) -> None:
        self._lobby.ask(messages.Resign(self.table.id))

    def offer_draw(self, side: Player) -> None:
        self._lobby.ask(messages.Draw(self.table.id))

    def decline_draw(self, side: Player) -> None:
        self._lobby.ask(messages.Decline(self.table.id))

    def record_to_review(self) -> Record:
        return self._store.find(self.record) or self.record

    def own_actions(self) -> Actions:
        if self.claim_in == 0:
            return {"claim": self._asking(messages.Claim)}
        if self.record.finished and self.sides and all(self.table.present):
            return {"rematch": self._asking(messages.Rematch)}
        return {}

    def possible_actions(self) -> set[str]:
        actions = super().possible_actions()
        return actions | {"claim"} if self.sides else actions

    def refusal(self, action: str) -> str:
        if action in _AIDS and not self.record.finished:
            return "No hints, scores, review or undo while two people play."
        return ""

    def _asking(self, request: type[TableRequest]) -> Callable[[], None]:
        return lambda: self._lobby.ask(request(self.table.id))

    def _hear(self, news: News) -> None:
        if news.table:
            self._follow(news.table)
        elif sentence := news.refused or news.notice:
            self.say(sentence)

    def _follow(self, table: TableView) -> None:
        if table.id != self.table.id:
            return  # A rematch, which gets a controller of its own.
        offered = self.draw_offer in self.sides
        self.table, self.record = table, _record_of(table)
        for move in table.moves[len(self.match.moves) :]:
            self.match.play(move)
        if self.claim_in:
            self.run("countdown", self._count_down())
        else:
            self.cancel("countdown")
        declined = offered and self.playing and self.draw_offer is None
        self.position_changed("Your offer of a draw was declined." if declined else "")

    async def _count_down(self) -> None:
        while left := self.claim_in:
            await self.timer.sleep(left % 1 + _PAST_THE_SECOND)
            self.on_change()
