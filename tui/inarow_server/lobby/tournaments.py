"""Running the tournaments: entries, the countdown, each round's tables, and its results.

A round is one transaction, with all of its games, and a result is written in its game's own. So
after a crash the standings are those of the archive.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from inarow import Player, Termination
from inarow.wording import plural
from inarow_saves import clean_name
from inarow_saves.club.games import ClubGame
from inarow_saves.club.rows import BOARDS, ENTRANTS, TOURNAMENTS, Board, Entrant, StoredTournament
from inarow_saves.club.store import account_folder
from inarow_saves.ratings import score_of
from inarow_server.limits import RequestRefusedError
from inarow_server.lobby import codes, pairing
from inarow_server.lobby.accounts import Account, Accounts, Person
from inarow_server.lobby.alerts import Alerts
from inarow_server.lobby.connections import AppConnection, Connections
from inarow_server.lobby.disk import Disk, Write
from inarow_server.lobby.leaderboards import Ratings
from inarow_server.lobby.table import DAY, GameFinished, Table, Terms
from inarow_server.lobby.tables import Tables
from inarow_server.lobby.tournament import NO_GAME, Tournament
from inarow_tui.controller import Controller, Timer
from inarow_tui.lobby.messages import Organise, TournamentListing, TournamentView

log = logging.getLogger(__name__)

COUNTDOWN_SECONDS = 30.0
RETURN_SECONDS = 60.0
"""After a start of the server, no round is paired until the players have had so long to return."""
_RETRY_SECONDS = 2.0
MAX_UNFINISHED, MAX_ROUNDS, MAX_NOTICE_DAYS = 20, 15, 365
MAX_ENTRANTS = {"swiss": 200, "round-robin": 24}
_FINISHED_LISTED = 30


class Tournaments(Controller):
    def __init__(
        self,
        disk: Disk,
        tables: Tables,
        connections: Connections,
        accounts: Accounts,
        ratings: Ratings,
        alerts: Alerts,
        timer: Timer,
        calendar: Callable[[], float],
    ) -> None:
        super().__init__(timer)
        self._disk, self._tables, self._connections = disk, tables, connections
        self._accounts, self._ratings, self._alerts = accounts, ratings, alerts
        self._calendar = calendar
        self._is_directing = False
        self._views: dict[str, TournamentView] = {}
        rows = disk.read(lambda club: TOURNAMENTS.read(club.database))
        by_age = sorted(rows.items(), key=lambda item: item[1].made)
        self._all = {id: Tournament(id, row) for id, row in by_age}
        for (id, account), entrant in disk.read(lambda club: ENTRANTS.read(club.database)).items():
            if id in self._all:
                self._all[id].entrants[account] = entrant
        for (id, table), board in disk.read(lambda club: BOARDS.read(club.database)).items():
            if id in self._all:
                self._all[id].boards[table] = board

    def direct(self) -> None:
        """Begin to pair rounds. A host's command that runs without a server never does."""
        self._is_directing = True
        soonest = self._calendar() + RETURN_SECONDS
        for tournament in self._unfinished():
            writes = self._void_lost_games(tournament)
            if tournament.row.next_at is not None and tournament.row.next_at < soonest:
                writes.append(tournament.set(tournament.row._replace(next_at=soonest)))
            self._commit(tournament, writes)

    def close(self) -> None:
        self._is_directing = False
        super().close()

    def get(self, code: str) -> Tournament | None:
        return self._all.get(codes.as_typed(code))

    def find(self, code: str) -> Tournament:
        if tournament := self.get(code):
            return tournament
        raise RequestRefusedError("No tournament has that code.")

    def listings(self, finished: int = _FINISHED_LISTED) -> tuple[TournamentListing, ...]:
        """The unfinished ones, and then so many of the latest that have ended."""
        ended = [t for t in reversed(self._all.values()) if t.row.finished][:finished]
        return tuple(tournament.listing() for tournament in (*self._unfinished(), *ended))

    def view(self, tournament: Tournament) -> TournamentView:
        if tournament.id not in self._views:
            self._views[tournament.id] = tournament.view(lambda id: self._accounts.stored(id).name)
        return self._views[tournament.id]

    def show(self, connection: AppConnection) -> None:
        """Bring the tournament that an app has on view up to date."""
        if tournament := self._all.get(connection.tournament_id):
            entered = tournament.is_active(connection.account_id)
            connection.show_tournament(replace(self.view(tournament), entered=entered))
        else:
            connection.show_tournament(None)

    def forget_views(self) -> None:
        """Call it when a name has changed."""
        self._views.clear()

    def entered_by(self, account: str) -> list[Tournament]:
        """The unfinished ones, whether or not the player has withdrawn."""
        return [tournament for tournament in self._unfinished() if account in tournament.entrants]

    def is_playing_live(self, account: str) -> bool:
        """Whether the player must stay free for the next round."""
        return any(
            t.row.round and not t.row.days and t.is_active(account) for t in self._unfinished()
        )

    def create(self, request: Organise) -> Tournament:
        terms, name = Terms.offered(request.game, False, request.pace), clean_name(request.name)
        pace, is_swiss = terms.pace, request.system == "swiss"
        if not name:
            raise RequestRefusedError("A tournament needs a name.")
        if not (pace.days or (pace.control and not pace.control.second)):
            raise RequestRefusedError(
                "A tournament needs one clock for both sides, or days a move."
            )
        if is_swiss and not 1 <= request.rounds <= MAX_ROUNDS:
            raise RequestRefusedError(f"A Swiss has 1 to {MAX_ROUNDS} rounds.")
        if not 0 <= (request.starts_in or 0) <= MAX_NOTICE_DAYS * DAY:
            raise RequestRefusedError("A tournament starts between now and a year from now.")
        if len(self._unfinished()) >= MAX_UNFINISHED:
            raise RequestRefusedError(f"{MAX_UNFINISHED} tournaments are open, which is the most.")
        while (id := codes.new_code(codes.TOURNAMENT_LENGTH)) in self._all:
            pass
        now, rounds = self._calendar(), request.rounds * is_swiss
        start = None if request.starts_in is None else now + request.starts_in
        agreed = terms.game, pace.clock, pace.days, pace.rated
        row = StoredTournament(name, request.system, *agreed, rounds, now, start)
        tournament = self._all[id] = Tournament(id, row)
        self._commit(tournament, [tournament.set(row)])
        return tournament

    def start(self, tournament: Tournament) -> None:
        if tournament.row.round:
            raise RequestRefusedError("That tournament has begun.")
        if len(tournament.entrants) < 2:
            raise RequestRefusedError("A tournament needs at least two players.")
        self._commit(tournament, [self._count_down(tournament)])
        for account in tournament.entrants:
            self._alerts.tell(account, f"{tournament.row.name} starts in {COUNTDOWN_SECONDS:g} s.")

    def stop(self, tournament: Tournament) -> None:
        """Call it off or, if it has begun, make this round the last."""
        row = tournament.row
        if row.finished:
            raise RequestRefusedError("That tournament is over.")
        if row.round:
            writes = [tournament.set(row._replace(rounds=row.round))]
            self._commit(tournament, [*writes, *self._after_results(tournament)])
            return
        del self._all[tournament.id]
        writes = [partial(TOURNAMENTS.write, key=tournament.id, row=None)]
        for account in list(tournament.entrants):
            writes.append(tournament.set_entrant(account, None))
            self._alerts.tell(account, f"{row.name} has been called off.", keep=True)
        self._commit(tournament, writes)

    def sign_up(self, tournament: Tournament, person: Person) -> None:
        """Enter, or come back after a withdrawal. A late entrant has no points for lost rounds."""
        row, entrant = tournament.row, tournament.entrants.get(person.id)
        if person.account.guest:
            raise RequestRefusedError("A guest cannot enter: a tournament needs an SSH key.")
        if row.finished or 0 < row.round == row.rounds:
            raise RequestRefusedError("That tournament has no round left.")
        if entrant is None and row.round and not tournament.is_swiss:
            raise RequestRefusedError("A round robin takes nobody once it has begun.")
        if entrant is None and len(tournament.entrants) >= MAX_ENTRANTS[row.system]:
            raise RequestRefusedError(f"It is full, with {len(tournament.entrants)} players.")
        seed = entrant.seed if entrant else -self._ratings.of(row.game, person.id).value
        self._commit(tournament, [tournament.set_entrant(person.id, Entrant(person.name, seed))])

    def sign_off(self, tournament: Tournament, account: str) -> None:
        """A game that is under way goes on."""
        if tournament.is_active(account) and not tournament.row.finished:
            left = tournament.entrants[account]._replace(active=False)
            write = tournament.set_entrant(account, left if tournament.row.round else None)
            self._commit(tournament, [write])

    def count(self, event: GameFinished) -> None:
        """A listener. Whoever lost without a move or a look at the board is withdrawn."""
        table = event.table
        tournament = self._all.get(table.tournament or "")
        if tournament is None or table.id not in tournament.boards:
            return
        is_void = table.record.ended_by is Termination.ABANDONMENT
        first, second = (0.0 if is_void else score_of(table.record, side) for side in Player)
        played = not is_void and all(map(table.has_moved, Player))
        board = tournament.boards[table.id]._replace(
            first_points=first, second_points=second, played=played
        )
        event.writes.append(tournament.set_board(table.id, board))
        for (side, chair), points in zip(table.sides(), (first, second), strict=True):
            if not (points or chair.taken or table.has_moved(side)):
                entrant = tournament.entrants[chair.account_id]._replace(active=False)
                event.writes.append(tournament.set_entrant(chair.account_id, entrant))
                text = f"You missed a game, and are out of {tournament.row.name} until you rejoin."
                self._alerts.tell(chair.account_id, text, keep=True)
        event.writes.extend(self._after_results(tournament))
        event.afterwards.append(lambda _: self._changed(tournament))

    def void(self, game: ClubGame) -> None:
        """Follow the archive, which has written that neither player scores."""
        if (tournament := self._all.get(game.tournament or "")) and (
            board := tournament.boards.get(game.table_id)
        ):
            tournament.boards[game.table_id] = _unplayed(board, 0, 0)
            self._changed(tournament)

    def _unfinished(self) -> list[Tournament]:
        return [tournament for tournament in self._all.values() if not tournament.row.finished]

    def _void_lost_games(self, tournament: Tournament) -> list[Write]:
        """A game that could not be read at the start would hold up its round for ever."""
        writes = [
            tournament.set_board(id, _unplayed(board, 0, 0))
            for id, board in list(tournament.boards.items())
            if board.first_points is None and self._tables.get(id) is None
        ]
        return writes and [*writes, *self._after_results(tournament)]

    def _count_down(self, tournament: Tournament) -> Write:
        return tournament.set(tournament.row._replace(next_at=self._calendar() + COUNTDOWN_SECONDS))

    def _after_results(self, tournament: Tournament) -> list[Write]:
        if tournament.has_games_under_way:
            return []
        if tournament.row.round < tournament.row.rounds:
            return [self._count_down(tournament)]
        return [self._finish(tournament)]

    def _finish(self, tournament: Tournament) -> Write:
        row = tournament.row
        write = tournament.set(row._replace(rounds=row.round, next_at=None, finished=True))
        standings = tournament.standings({account: account for account in tournament.entrants})
        for standing in standings:
            text = f"{row.name} is over. You are number {standing.place} of {len(standings)}."
            self._alerts.tell(standing.name, text, keep=True)
        log.info("tournament %s ended after round %d", tournament.id, row.round)
        return write

    def _commit(
        self, tournament: Tournament, writes: list[Write], then: Callable[[], None] | None = None
    ) -> None:
        def after(_written: bool) -> None:
            if then and self._is_directing:
                then()
            self._changed(tournament)

        self._views.pop(tournament.id, None)
        self.cancel(tournament.id)  # A round that is being paired would be out of date.
        self._disk.commit(writes, after)

    def _changed(self, tournament: Tournament) -> None:
        self._views.pop(tournament.id, None)
        is_due = tournament.row.next_at is not None and tournament.id in self._all
        if self._is_directing and is_due and not self.is_running(tournament.id):
            self.run(tournament.id, self._pair_when_due(tournament))
        self.on_change()

    def _free_players(self, tournament: Tournament) -> list[str]:
        """Those who can be given a game now."""
        return [
            account
            for account in self._active_players(tournament)
            if tournament.row.days or not self._tables.live_game_of(account)
        ]

    def _active_players(self, tournament: Tournament) -> list[str]:
        banned = self._accounts.banned
        return [id for id in tournament.seeded() if tournament.is_active(id) and id not in banned]

    def _must_wait(self, tournament: Tournament) -> bool:
        """A round waits for two players, unless all but one have left the tournament."""
        if tournament.row.round and len(self._active_players(tournament)) < 2:
            return False
        free = self._free_players(tournament)
        return sum(bool(tournament.row.days or self._connections.of(id)) for id in free) < 2

    async def _pair_when_due(self, tournament: Tournament) -> None:
        while True:
            wait = (tournament.row.next_at or 0) - self._calendar()
            if wait > 0 or self._must_wait(tournament):
                await self.timer.sleep(wait if wait > 0 else _RETRY_SECONDS)
                continue
            free = self._free_players(tournament)
            pairs = await self._pairs(tournament, free) if len(free) > 1 else None
            if free == self._free_players(tournament):
                break
        if pairs:
            self._begin_round(tournament, pairs, set(free))
        else:
            self._commit(tournament, [self._finish(tournament)])

    async def _pairs(self, tournament: Tournament, free: list[str]) -> list[pairing.Pair] | None:
        if tournament.is_swiss:
            return await asyncio.to_thread(pairing.swiss, tournament.contestants(free))
        return pairing.round_robin(tournament.seeded(), tournament.row.round + 1)

    def _begin_round(
        self, tournament: Tournament, pairs: list[pairing.Pair], free: set[str]
    ) -> None:
        row, number = tournament.row, tournament.row.round + 1
        rounds = row.rounds or pairing.round_robin_length(len(tournament.entrants))
        writes = [tournament.set(row._replace(round=number, rounds=rounds, next_at=None))]
        tables = []
        for place, (first, second) in enumerate(pairs, 1):
            id, board = f"{NO_GAME}{number}.{place}", Board(number, place, first, second)
            if not second:
                board = _unplayed(board, tournament.is_swiss, 0)
            elif not free.issuperset((first, second)):
                board = _unplayed(board, first in free, second in free)
            else:
                people = [self._account(first), self._account(second)]
                tags = {"Event": row.name, "Round": str(number)}
                table, write = self._tables.open_in_tournament(
                    people, tournament.terms, tournament.id, tags
                )
                id = table.id
                tables.append(table)
                writes.append(write)
            writes.append(tournament.set_board(id, board))
        games = plural(len(tables), "game")
        log.info("tournament %s: round %d began, with %s", tournament.id, number, games)
        writes += self._after_results(tournament)
        self._commit(tournament, writes, partial(self._seat, tournament, pairs, tables))

    def _account(self, id: str) -> Account:
        folder = account_folder(self._disk.server_folder, id)
        return Account(id, self._accounts.name_of(id), False, folder)

    def _seat(self, tournament: Tournament, pairs: list[pairing.Pair], tables: list[Table]) -> None:
        round = f"{tournament.row.name}, round {tournament.row.round}"
        for first in (first for first, second in pairs if not second):
            self._alerts.tell(first, f"{round}: you have a bye.", keep=bool(tournament.row.days))
        for table in tables:
            for side, chair in table.sides():
                if tournament.row.days:
                    text = f"{round}: you play {table.names[side.other]}."
                    self._alerts.tell(chair.account_id, text, keep=True)
                elif not table.finished:
                    self._tables.seat(self._connections.of(chair.account_id)[-1:], table)


def _unplayed(board: Board, first: float, second: float) -> Board:
    return board._replace(first_points=float(first), second_points=float(second), played=False)
