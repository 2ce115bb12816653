"""Visits on a terminal that no transport provides: the real app, the limits and the bans."""

import asyncio
import subprocess
import sys
import time

import pytest

from inarow_saves.club.store import ClubStore
from inarow_server.home import Home
from inarow_server.limits import ServerLimits
from inarow_server.visits import BANNED, STOPPING, Services
from tests.server.harness import HOME_SCREEN, NAME_SCREEN


class BareTerminal:
    address, term, variables = "here", "xterm", {}

    def __init__(self, size=(80, 24)):
        self.size, self.output = size, b""
        self.closed = asyncio.get_running_loop().create_future()

    def write(self, data):
        self.output += data

    def pause_input(self, paused):
        pass

    async def ping(self):
        pass

    def close(self, status, reason):
        self.closed.set_result((status, reason))

    async def shows(self, text):
        async with asyncio.timeout(60):
            while text.encode() not in self.output:
                await asyncio.sleep(0.02)


@pytest.fixture
async def services(tmp_path):
    home = Home(tmp_path / "server", 10)
    services = Services(home, ServerLimits(visitors=1, per_address=1))
    yield services
    await services.end_visits()
    await services.fork_server.close()
    home.close()


def refusal(services, key, **terminal):
    terminal = BareTerminal(**terminal)
    assert services.run_visit(services.account_for("Bo", key), terminal) is None
    return terminal.closed.result()[1]


async def test_any_terminal_gets_the_app_under_the_same_limits_and_bans(services):
    terminal = BareTerminal()
    visit = services.run_visit(services.account_for("Ada", "a"), terminal)
    await terminal.shows(NAME_SCREEN)
    visit.type(b"\r")
    await terminal.shows(HOME_SCREEN)
    visit.type(b"o")
    await terminal.shows("Quick")
    assert "The server is full" in refusal(services, "b")
    assert "the limit is 500x200" in refusal(services, "b", size=(501, 24))
    with ClubStore(services.home.folder) as club:
        club.set_ban("a", True)
    await services.lobby.read_bans()
    services.check_visits(time.monotonic())
    assert await terminal.closed == (1, BANNED)
    assert refusal(services, "a") == BANNED


async def test_a_second_key_of_an_account_leads_to_its_folder_and_shares_its_ban(tmp_path):
    home = Home(tmp_path, 10)
    with ClubStore(tmp_path) as club:
        club.database.write(
            lambda db: db.execute(
                "INSERT INTO keys (id, account, added) VALUES ('phone', 'ada', 0)"
            )
        )
        club.set_ban("ada", True)
    services = Services(home, ServerLimits())
    account = services.account_for("Ada", "phone")
    assert (account.id, account.folder.name, services.is_banned(account)) == ("ada", "ada", True)
    await services.end_visits()
    home.close()


async def test_the_connections_of_all_transports_count_together(services):
    assert services.add_connection("one", "127.0.0.1")
    assert services.address_refusal("127.0.0.1") is None
    assert services.add_connection("another", "::ffff:127.0.0.1")
    assert "Too many connections" in services.address_refusal("127.0.0.1")
    assert not services.add_connection("a third", "127.0.0.1")


async def test_the_lobbys_clocks_stop_before_any_visit_is_ended(services):
    steps = []
    services.lobby._tables.close = lambda: steps.append("clocks stopped")
    visit = services.run_visit(services.account_for("Ada"), BareTerminal())
    end = visit.end
    visit.end = lambda reason: (steps.append(reason), end(reason))
    await services.end_visits()
    assert steps == ["clocks stopped", STOPPING]


def test_a_visit_needs_nothing_of_ssh():
    code = "import sys, inarow_server.visits; print(*sys.modules)"
    assert "ssh" not in subprocess.check_output([sys.executable, "-c", code], text=True)
