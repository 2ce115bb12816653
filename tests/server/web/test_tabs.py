"""Visits by websocket to a real server, beside the real OpenSSH client."""

import os
import re
import subprocess

from tests.server.harness import make_key
from tests.server.web.client import Client
from tests.tui.user import inarow, until

CODE = re.compile(r"/link/(\S+)")


def run(host, key, *command):
    options = *host.options(key), "-l", key, "127.0.0.1"
    return subprocess.run(["ssh", *options, *command], capture_output=True, text=True).stdout


def as_host(host, *arguments):
    return inarow(*arguments, env={**os.environ, "INAROW_HOME": str(host.data.parent)})


async def test_a_tab_keeps_its_app_through_a_drop_and_then_its_game_through_a_restart(serve):
    host = serve("--web", 0)
    async with Client(host.url) as ada, Client(host.url) as other:
        page = await ada.visit("Ada")
        await page.wait("New match")
        await page.type("n")
        await page.wait("Start")
        await page.type("\r")
        await page.wait("Ada to move")
        await page.type("4")
        await page.wait(lambda _: page.report["place"].startswith("@game"))
        (app,) = host.apps()
        page.drop()
        stranger = await other.visit(tab=page.tab)
        await stranger.wait(lambda text: "Your name" in text and stranger.report)
        assert stranger.report["place"] is None and len(stranger.report["boxes"]) == 2
        again = await ada.visit(tab=page.tab, size=(100, 30))
        await again.wait(lambda text: "Connect Four" in text and again.report)
        assert app in host.apps() and len(host.apps()) == 2 and b"\x1b[?1006h" in again.output
        twin = await ada.visit(tab=page.tab)
        assert "another tab" in await again.end()
        await twin.wait(lambda _: twin.report)
        host.process.terminate()
        assert "The server is stopping" in await twin.end() and twin.ending["again"]
        assert host.stop() == 0 and ada.cookie.partition("=")[2] not in host.log
        host.start()
        back = await ada.visit(tab=page.tab, code=twin.report["place"])
        await back.wait("1. d1")
        await back.socket.close()
        await until(lambda: not host.apps(), timeout=15)


async def test_a_browser_is_under_the_limits_and_bans_of_ssh(serve):
    host = serve("--web", 0, "--max-per-address", 2, "--input-burst", 1024)
    async with Client(host.url) as ada:
        assert "the limit is 500x200" in await (await ada.visit(size=(501, 24))).end()
        page = await ada.visit("Ada")
        await page.wait("New match")
        bo = host.visit("bo")
        assert "from your address; the limit is 2" in await (await ada.visit()).end()
        await page.type(" " * 2000)
        assert "You sent too much" in await page.end() and not page.ending["again"]
        bo.press("ctrl+q")
        bo.wait_for_exit()
        page = await ada.visit()
        await page.wait("Welcome, Ada")
        assert re.search(r"Ada .* a browser", as_host(host, "keys", "list")[1])
        assert as_host(host, "keys", "ban", "ada")[1].startswith("Banned Ada")
        assert "banned" in await page.end()
        assert "banned" in await (await ada.visit()).end()


async def test_link_codes_join_browsers_and_keys_in_a_closed_club(serve, tmp_path):
    keys = tmp_path / "members.pub"
    lines = [make_key(tmp_path / f"{n}.key").with_suffix(".key.pub").read_text() for n in "ab"]
    keys.write_text("".join(lines))
    host = serve("--web", 0, "--authorized-keys", keys)
    host.key = lambda name: tmp_path / f"{name}.key"
    host.visit("a")
    async with Client(host.url) as phone, Client(host.url) as tablet, Client(host.url) as new:
        assert (await phone.post("/session")).status == 403
        await phone.post("/link", code=run(host, "a", "link"))
        page = await phone.visit(code="@lobby")
        await page.wait("Quick game")
        await page.type("a")
        await page.wait(lambda text: "A browser" in text and "SHA256:" in text)
        await page.type("n")
        await page.wait(f"ssh -p {host.port} 127.0.0.1 link ")
        await tablet.post("/link", code=CODE.search(page.text)[1])
        assert (await tablet.post("/session")).status == 204

        ways = as_host(host, "club", "invite", "Bo")[2]
        assert f"{host.url}/link/" in ways and "in your keys file" in ways
        await new.post("/link", code=CODE.search(ways)[1])
        page = await new.visit(code="@lobby")
        await page.wait("You are Bo")
        await page.type("a")
        await page.wait("A browser")
        await page.type("n")
        await page.wait("/link/")
        assert "belongs to Bo" in run(host, "b", "link", CODE.search(page.text)[1])

        keys.write_text(lines[1])
        statuses = [(await each.post("/session")).status for each in (phone, tablet, new)]
        assert statuses == [403, 403, 204]


async def test_a_first_visit_that_gives_a_link_code_begins_again_as_that_member(serve):
    host = serve("--web", 0)
    host.visit("ada")
    async with Client(host.url) as phone:
        page = await phone.visit(f"\t{run(host, 'ada', 'link').strip()}")
        assert "now belongs to ada" in await page.end() and page.ending["again"]
        await (await phone.visit()).wait("Welcome, ada")
    assert re.findall(r"'(\w+)' \S+ came", host.log) == ["ada", "Visitor", "ada"]
