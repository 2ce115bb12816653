import pytest
from typer.testing import CliRunner

from inarow_saves.club.store import ClubStore
from inarow_tui.cli import commands
from tests.server.house import House

ADA, BO, OLD_BO = "a" * 64, "b" * 64, "c" * 64
STRANGER = "SHA256:" + "A" * 43


def keys(*words):
    result = CliRunner().invoke(commands(["keys"]), ["keys", *words])
    return str(result.exception or result.output)


def banned(folder):
    with ClubStore(folder) as club:
        return club.banned()


@pytest.fixture
async def server(home):
    house = House(home / "server")
    for id, name in (OLD_BO, "Bo"), (BO, "Bo"), (ADA, "Ada"):
        (house.folder / "visitors" / id).mkdir(parents=True)
        await house.timer.advance(60)
        await (await house.enter(id, name)).hang_up()
    await house.lobby._disk.settled()
    yield house.folder
    await house.close()


async def test_a_key_is_banned_by_name_id_or_fingerprint_while_the_server_runs(server):
    assert keys("ban", "ada").startswith("Banned Ada (aaaaaaaaaaaa).")
    keys("ban", BO[:12])
    keys("ban", STRANGER)
    assert banned(server) == {ADA, BO, "0" * 64}
    assert keys("unban", "ADA") == "Ada (aaaaaaaaaaaa) may come again.\n"
    rows = [line.split() for line in keys("list").splitlines()[1:]]
    bans = [(row[1], row[-2]) for row in rows]
    assert bans == [("Ada", "-"), ("Bo", "banned"), ("Bo", "-"), ("-", "banned")]
    assert rows[-1][-1] == STRANGER


async def test_an_invited_member_is_banned_by_the_id_that_the_log_shows(home):
    house = House(home / "server")
    invitation = await house.host("invite", name="Cy")
    house.lobby.membership.link(ADA, invitation["code"], "a guesser")
    account = house.lobby.accounts.id_for_key(ADA)
    await house.close()
    assert account != ADA
    assert keys("ban", account[:12]).startswith("Banned Cy (aaaaaaaaaaaa).")
    assert banned(house.folder) == {account}


async def test_a_name_that_is_unknown_or_shared_bans_nobody(server):
    assert "give one of bbbbbbbbbbbb, cccccccccccc" in keys("ban", "Bo")
    assert "no key goes by" in keys("ban", "../lock")
    assert "is not banned" in keys("unban", "Ada")
    assert not banned(server)


def test_a_folder_that_no_server_has_used_is_named(home):
    assert f"no server has used {home / 'server'}" in keys("list")
