"""Write a release's exports, server folder and backup in tests/fixtures, where none is yet.

python -m tests.saves.make_release_fixtures 0.3.0

Add the release to the tables of `test_released_files.py` first. That file and
`tests/server/lobby/test_third_folder.py` say what the fixtures hold.
"""

import asyncio
import os
import shutil
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from inarow_saves import Store, import_games
from inarow_saves.backup import back_up
from inarow_server.lobby import codes, overview
from inarow_server.lobby.accounts import HOST
from inarow_tui.lobby.messages import Join
from tests.saves.test_released_files import ADDED, ARENA, STORES
from tests.server.lobby.make_fixture import fill
from tests.server.lobby.test_second_folder import BEGUN, IDS, enter, open_house
from tests.server.lobby.test_third_folder import BROWSER, CUP, FAY, INVITATION
from tests.server.lobby.test_tournaments import LIVE, first_wins, next_round
from tests.test_promises import FIXTURES
from tests.tui.user import command


def write_exports(version, release, scratch):
    folder = FIXTURES / f"exports-{release}"
    folder.mkdir()
    shutil.copyfile(FIXTURES / STORES[release], scratch / "inarow.db")
    with Store(scratch) as store:
        import_games(store, ADDED[release])
    os.environ["INAROW_HOME"] = str(scratch)
    for suffix, form in {"txt": "record", "csv": "csv", "jsonl": "jsonl", "sgf": "sgf"}.items():
        _, text, _ = command("export", "--all", "--format", form)
        (folder / f"games.{suffix}").write_bytes(text.encode())
    command("arena", *ARENA.split(), "--jobs", 1, "--output", arena := folder / "arena.txt")
    # The fixtures are made just before the version is raised.
    installed = command("--version")[1].split()[1]
    arena.write_text(arena.read_text().replace(f'\\"{installed}\\"', f'\\"{version}\\"'))


async def write_server(folder):
    overview.GATHERING_SECONDS = 0
    (folder / "banned").mkdir(parents=True)  # As an earlier server left it, for `upgrades`.
    await fill(house := await open_house(folder, BEGUN))
    house.open()
    await house.host("welcome", text="Club night is on Friday.")
    await house.host("organiser", member="Ada", is_one=True)
    (lost,) = (game for game in await house.host("results", limit=9) if game["first"] == "Eve")
    await house.host("void", id=lost["id"])
    membership = house.lobby.membership
    membership.link(BROWSER, membership.new_code(IDS["Zoë"], HOST), "phone", browser=True)
    with patch.object(codes, "new_code", lambda _: INVITATION):
        await house.host("invite", name="Gus")
    with patch.object(codes, "new_code", lambda _: CUP):
        await house.host(
            "create", name="Cup", system="swiss", game="tictactoe", pace=LIVE, rounds=2
        )
    callers = {"Ada": await enter(house, "Ada"), "Fay": await house.enter(FAY, "Fay")}
    callers["Zoë"] = await enter(house, "Zoë")
    for caller in callers.values():
        await caller.answer(Join(CUP), "land")
    await house.host("start", code=CUP)
    game, _ = (await next_round(house, CUP)).boards
    house.block(FAY)  # So her copy of the game is still owed.
    await first_wins(callers, game)
    await house.settle(callers["Ada"])
    await house.close()
    house.folder_of(FAY).unlink()


def main():
    version = sys.argv[1]
    release = version.rpartition(".")[0]
    with tempfile.TemporaryDirectory() as scratch:
        write_exports(version, release, Path(scratch))
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(write_server(server := Path(scratch, "server")))
        for folder in server.glob("*.old-*"):
            shutil.rmtree(folder)
        logs = shutil.ignore_patterns("*-wal", "*-shm")
        shutil.copytree(server, FIXTURES / f"server-{release}", ignore=logs)
        shutil.copyfile(FIXTURES / STORES[release], Path(scratch, "inarow.db"))
        back_up(Path(scratch), FIXTURES / f"backup-{release}.zip")


if __name__ == "__main__":
    main()
