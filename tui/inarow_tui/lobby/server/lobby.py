"""The server's side of the lobby. Each request is dealt with whole, before the next is read."""

import asyncio
import secrets
import time
from contextlib import suppress
from pathlib import Path

from inarow_tui.engine.wire import Message, decode
from inarow_tui.lobby.server.archive import Archive
from inarow_tui.lobby.server.challenges import Challenge, Challenges
from inarow_tui.lobby.server.people import Link, Person, RefusedError, distinct_name
from inarow_tui.lobby.server.table import Table
from inarow_tui.lobby.server.visitor import Visitor
from inarow_tui.ssh.limits import Limits

MOST_TABLES = 500
LONGEST_REQUEST = 512
ABANDONED_AFTER = 7 * 24 * 3600.0
_NEWS_PAUSE = 0.1
_NOT_KEPT = "Game not kept: past games are full. Delete some."


class Lobby:
    """`folder` holds the unfinished games. `most_games` bounds each visitor's library."""

    def __init__(
        self, folder: Path, claim_after: float = Limits.claim_after, most_games: int = Limits.games
    ) -> None:
        self._claim_after = claim_after
        self._archive = Archive(folder, most_games, self._tell_full)
        self._untold: set[Path] = set()
        """The libraries that went without a game, and whose owners have yet to hear of it."""
        self._links: list[Link] = []
        self._challenges = Challenges()
        self._news: asyncio.TimerHandle | None = None
        self._closed = False
        self._tables = {table.id: table for table in self._archive.load()}
        """The unfinished games, and the finished ones that somebody still looks at."""
        self._expire()

    def is_playing(self, visitor_id: str) -> bool:
        return self._game_of(visitor_id) is not None

    async def serve(
        self, visitor: Visitor, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        """Attend to one connection until it ends, or sends what is not a message."""
        if self._closed:
            writer.close()
            return
        self._expire()
        link = Link(self._person(visitor), writer)
        self._links.append(link)
        link.update(playing=self.is_playing(link.id))
        self._announce()
        try:
            with suppress(OSError, ValueError, RecursionError):
                while 0 < len(line := await reader.readline()) <= LONGEST_REQUEST:
                    pause = link.person.messages.wait
                    link.person.messages.spend()
                    await asyncio.sleep(pause)
                    if self._closed or writer.is_closing():
                        break
                    try:
                        self._obey(link, decode(line))
                    except RefusedError as error:
                        link.send({"refused": str(error)})
        finally:
            link.drop()
            self._links.remove(link)
            if not self._closed:
                self._part(link)
                await self._archive.settled()  # After this, a guest's folder may be removed.

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        if self._news:
            self._news.cancel()
        for link in self._links:
            link.drop()
        for table in self._live():
            if not table.empty:
                table.seat(set())
                self._archive.keep(table)
        await self._archive.close()

    def _live(self) -> list[Table]:
        return [table for table in self._tables.values() if not table.record.finished]

    def _game_of(self, visitor_id: str) -> Table | None:
        return next((t for t in self._live() if t.side_of(visitor_id) is not None), None)

    def _at(self, table: Table) -> list[Link]:
        return [link for link in self._links if link.table_id == table.id]

    def _person(self, visitor: Visitor) -> Person:
        """A name is held for as long as its owner is here or has a game to finish."""
        for link in self._links:
            if link.id == visitor.id:
                return link.person
        names = {link.id: link.person.name for link in self._links}
        for table in self._live():
            for chair, seat in zip(table.chairs, table.record.seats, strict=True):
                names[chair.visitor_id or seat.name] = seat.name
        return Person(visitor, names.get(visitor.id) or distinct_name(visitor.name, names.values()))

    def _obey(self, link: Link, message: Message) -> None:
        match message:
            case {"do": "enter"}:
                link.in_lobby = True
                self._go(link, self._game_of(link.id))
                self._tell_hall([link])
                if link.person.visitor.folder in self._untold:
                    self._tell_full(link.person.visitor.folder)
            case {"do": "exit"}:
                self._exit(link)
            case {"do": "stand"}:
                self._go(link, None)
            case {"do": "challenge", "game": str(game), "side": side, "private": bool(private)}:
                self._check_free(link)
                self._challenges.post(link, game, side, private)
            case {"do": "withdraw"}:
                self._challenges.withdraw(link.id)
            case {"do": "accept", "id": str(id)}:
                self._accept(link, self._challenges.find(id))
            case {"do": "join", "code": str(code)}:
                self._accept(link, self._challenges.guess(link.person, code))
            case {"do": "watch", "id": str(id)}:
                table = self._tables.get(id)
                if not table or (table.private and table.side_of(link.id) is None):
                    raise RefusedError("That game is over.")
                self._go(link, table)
            case {"do": str(), "table": str(id)} if id == link.table_id:
                self._play(link, self._tables[id], message)
                return
            case {"do": str(), "table": str()}:
                raise RefusedError("You are not at that table.")
            case _:
                raise RefusedError("The lobby does not know that request.")
        self._announce()

    def _play(self, link: Link, table: Table, message: Message) -> None:
        if (side := table.side_of(link.id)) is None:
            raise RefusedError("You are only watching.")
        before = table.record
        match message:
            case {"do": "rematch"} if before.finished:
                if table.rematch(side):
                    players = {other.id: other for other in self._at(table)} | {link.id: link}
                    swapped = [players[chair.visitor_id] for chair in reversed(table.chairs)]
                    self._begin(swapped, before.game, table.private, self._at(table))
                    return
            case _ if before.finished:
                raise RefusedError("The game is over.")
            case {"do": "move", "ply": ply, "move": str(move)}:
                table.move(side, ply, move)
            case {"do": "resign"}:
                table.resign(side)
            case {"do": "draw"}:
                table.draw(side)
            case {"do": "decline"}:
                table.decline(side)
            case {"do": "claim"}:
                table.claim(side, self._claim_after)
            case _:
                raise RefusedError("That cannot be done now.")
        if table.record is not before:
            self._archive.keep(table)
        self._show(table)

    def _check_free(self, link: Link) -> None:
        if self.is_playing(link.id):
            raise RefusedError(f"{link.person.name} has another game to finish first.")
        if wait := link.person.games.wait:
            raise RefusedError(f"Too many games too quickly. Try again in {wait + 0.5:.0f} s.")

    def _accept(self, link: Link, challenge: Challenge) -> None:
        if challenge.link.id == link.id:
            raise RefusedError("That challenge is your own.")
        players = [link]
        side = secrets.randbelow(2) if challenge.side is None else challenge.side
        players.insert(side, challenge.link)
        self._begin(players, challenge.game, bool(challenge.code), players)

    def _begin(self, players: list[Link], game: str, private: bool, company: list[Link]) -> None:
        for link in players:
            self._check_free(link)
        self._expire(room=1)
        if len(self._live()) >= MOST_TABLES:
            raise RefusedError(f"All {MOST_TABLES} tables are in use.")
        table = Table.between([link.person for link in players], game, private)
        self._tables[table.id] = table
        self._archive.keep(table)
        for link in players:
            link.person.games.spend()
            self._challenges.withdraw(link.id)
        self._move_all(company, table)

    def _go(self, link: Link, table: Table | None) -> None:
        self._move_all([link], table)

    def _move_all(self, links: list[Link], table: Table | None) -> None:
        left = {link.table_id for link in links}
        for link in links:
            link.table_id = table.id if table else None
            if not table:
                link.update(table=None)
        for other in [self._tables[id] for id in left if id]:
            if other is not table:
                self._show(other)
        if table:
            self._show(table)

    def _exit(self, link: Link) -> None:
        link.in_lobby = False
        if (challenge := self._challenges.of(link.id)) and challenge.link is link:
            self._challenges.withdraw(link.id)
        self._go(link, None)

    def _part(self, link: Link) -> None:
        if link.person.visitor.guest and all(other.id != link.id for other in self._links):
            for table in list(self._tables.values()):
                if (side := table.side_of(link.id)) is not None:
                    table.chairs[side].library = None
                    self._show(table)
        link.table_id = link.table_id if link.table_id in self._tables else None
        self._exit(link)
        self._expire()
        self._announce()

    def _expire(self, room: int = 0) -> None:
        """End the games that nobody will come back to, and the stalest if `room` is needed."""
        excess = len(self._live()) + room - MOST_TABLES
        for table in sorted((t for t in self._live() if t.empty), key=lambda t: t.used):
            stale = time.time() - table.used > ABANDONED_AFTER
            if excess > 0 or stale or not any(chair.library for chair in table.chairs):
                excess -= 1
                table.abandon()
                self._archive.keep(table)
                self._show(table)

    def _show(self, table: Table) -> None:
        """Bring everyone whom the table concerns up to date."""
        company, was_empty = self._at(table), table.empty
        table.seat({link.id for link in company})
        if table.empty and not was_empty and not table.record.finished:
            self._archive.keep(table)
        watchers = len({link.id for link in company if table.side_of(link.id) is None})
        for link in self._links:
            if table.side_of(link.id) is not None:
                link.update(playing=self.is_playing(link.id))
        for link in company:
            link.update(table=table.view(link.id, self._claim_after, watchers))
        if table.record.finished and not company:
            del self._tables[table.id]
        self._announce()

    def _announce(self) -> None:
        """Changes that come close together go out as one piece of news."""
        if self._links and not self._news:
            self._news = asyncio.get_running_loop().call_later(_NEWS_PAUSE, self._tell_all)

    def _tell_full(self, library: Path) -> None:
        """Tell its owner now, or else when they next enter."""
        self._untold.add(library)
        for link in self._links:
            if link.in_lobby and link.person.visitor.folder == library:
                self._untold.discard(library)
                link.send({"notice": _NOT_KEPT})

    def _tell_all(self) -> None:
        self._news = None
        self._tell_hall([link for link in self._links if link.in_lobby and not link.table_id])

    def _tell_hall(self, links: list[Link]) -> None:
        if not links:
            return
        doing = {link.person.name: "" for link in self._links}
        doing |= {link.person.name: "lobby" for link in self._links if link.in_lobby}
        for link in self._links:
            if table := self._tables.get(link.table_id or ""):
                watching = table.side_of(link.id) is None
                doing[link.person.name] = "watching" if watching else "playing"
        hall = {
            "wait": self._claim_after,
            "people": list(doing.items()),
            "challenges": [challenge.view() for challenge in self._challenges.listed()],
            "tables": [t.listing() for t in self._live() if not (t.private or t.empty)],
        }
        for link in links:
            mine = self._challenges.of(link.id)
            own = mine.view() | {"code": mine.code} if mine else None
            link.update(hall=hall | {"you": link.person.name, "mine": own})
