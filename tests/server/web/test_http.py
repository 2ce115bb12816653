"""The web transport's door: what it serves, to whom, and what it keeps."""

import asyncio
import ipaddress
import os
import re
import subprocess
import sys
from dataclasses import replace

import aiohttp
import pytest
from aiohttp.test_utils import make_mocked_request

from inarow_server.home import Home, ServeError
from inarow_server.limits import MAX_ARRIVALS, ServerLimits
from inarow_server.lobby.accounts import HOST
from inarow_server.transports.ssh.authorized_keys import key_id
from inarow_server.transports.web import tokens
from inarow_server.transports.web.listener import WebTransport
from inarow_server.transports.web.site import Site, WebOptions
from inarow_server.visits import Services
from tests.server.web.client import Client
from tests.tui.user import inarow, until

PUBLIC = "https://club.example"


@pytest.fixture
async def door(tmp_path):
    """A transport in this process. No app is started behind it."""
    opened = []

    async def door(is_listed=None, url=None, proxy=None, **limits):
        services = Services(Home(tmp_path / "server", 100), ServerLimits(**limits))
        web = WebTransport(services, is_listed, ["127.0.0.1"], WebOptions.parse(0, url, proxy))
        await web.listen()
        web.services, web.port = services, web._listeners[0].sockets[0].getsockname()[1]
        web.url = f"http://127.0.0.1:{web.port}"
        opened.append(web)
        return web

    yield door
    for web in opened:
        await web.close()
        await web.services.lobby.close()
        web.services.home.close()


async def invitation(web, name):
    return (await web.services.lobby.command("invite", {"name": name}))["code"]


def account_of(web, client):
    accounts = web.services.lobby.accounts
    return accounts.name_of(accounts.id_for_key(tokens.key_id(client.cookie.partition("=")[2])))


async def test_fetching_a_link_gives_the_same_page_and_changes_nothing(door):
    web = await door()
    code, pages = await invitation(web, "Ada"), set()
    async with Client(web.url) as client:
        for path in "/", f"/link/{code}", "/join/ABCDE/", "/join/%3Cscript%3E", "/link":
            async with client.http.get(web.url + path) as response:
                assert response.status == 200 and "Set-Cookie" not in response.headers
                assert "default-src 'none'" in response.headers["Content-Security-Policy"]
                pages.add(await response.text())
        assert len(pages) == 1 and not web._tabs
        assert (await client.post("/link", code=code)).status == 204
        assert account_of(web, client) == "Ada"


async def test_only_the_pages_own_files_are_served_and_an_unchanged_one_is_not_sent_again(door):
    web = await door()
    async with Client(web.url) as client:
        for path in "/listener.py", "/..%2Ffiles.py", "/page/page.js", "/join":
            assert (await client.http.get(web.url + path)).status == 404
        first = await client.http.get(f"{web.url}/xterm.js")
        assert "window.xterm=" in await first.text() and first.content_length < 200_000
        seen = {"If-None-Match": first.headers["ETag"]}
        assert (await client.http.get(f"{web.url}/xterm.js", headers=seen)).status == 304


async def test_another_host_or_origin_is_refused(door):
    web = await door(url=PUBLIC)
    async with Client(web.url, Host="other.example") as client:
        response = await client.post("/session")
        assert response.status == 421 and PUBLIC in await response.text()
    for origin in "https://other.example", "http://club.example", "null", "", "http://127.0.0.1":
        async with Client(web.url, Origin=origin) as client:
            assert (await client.post("/session")).status == 400
            assert (await client.post("/link", code="A")).status == 400
            with pytest.raises(aiohttp.WSServerHandshakeError, match="400"):
                await client.open()
            assert not client.cookie


async def test_a_token_is_random_kept_in_a_guarded_cookie_and_stored_only_hashed(door, tmp_path):
    web = await door(url=PUBLIC)
    async with Client(web.url, Origin=PUBLIC, Host="club.example") as client:
        client.cookie = chosen = f"__Host-inarow-443={'a' * 43}"
        given = (await client.post("/session")).headers["Set-Cookie"]
        assert client.cookie != chosen and client.cookie.startswith("__Host-inarow-443=")
        assert {"HttpOnly", "Secure", "SameSite=Strict", "Path=/"} <= set(given.split("; "))
        await client.post("/link", code=await invitation(web, "Ada"))
        kept = client.cookie
        await client.post("/session")
    token = kept.partition("=")[2]
    stored = b"".join(path.read_bytes() for path in (tmp_path / "server").glob("club.db*"))
    assert client.cookie == kept
    assert tokens.key_id(token).encode() in stored and token.encode() not in stored
    assert tokens.key_id(token) != key_id(token.encode())


async def test_a_malformed_request_is_not_logged_with_its_cookie(door, caplog):
    web = await door()
    reader, writer = await asyncio.open_connection("127.0.0.1", web.port)
    writer.write(b"GET / HTTP/1.1\r\nCookie: inarow=SECRET\x00\r\n\r\n")
    assert b" 400 " in await reader.readline()
    writer.close()
    assert "SECRET" not in caplog.text


async def test_a_browser_that_keeps_no_cookie_is_told_so(door):
    async with Client((await door()).url) as client:
        assert "Allow cookies" in await (await client.open()).end()


async def test_a_closed_club_admits_a_browser_only_while_its_sponsor_stands(door):
    listed = {"ada's key"}
    web = await door(is_listed=listed.__contains__)
    lobby = web.services.lobby
    await invitation(web, "Ada")
    ada = lobby.accounts.find("Ada")
    async with Client(web.url) as client:
        assert (await client.post("/session")).status == 403 and not client.cookie
        client.cookie = f"inarow-{web.port}={tokens.new_token()}"
        assert "for its members" in await (await client.open()).end()
        for sponsor, status in ("", 403), ("another key", 403), (HOST, 204), ("ada's key", 204):
            code = lobby.membership.new_code(ada, sponsor)
            assert (await client.post("/link", code=code, merge=True)).status == 204
            assert (await client.post("/session")).status == status
        listed.clear()
        assert (await client.post("/session")).status == 403
        assert "for its members" in await (await client.open()).end()


async def test_a_members_browser_is_merged_into_another_account_only_when_the_page_says_so(door):
    web = await door()
    accounts = web.services.lobby.accounts
    async with Client(web.url) as client:
        await client.post("/link", code=await invitation(web, "Ada"))
        assert (await client.post("/link", code=await invitation(web, "Ada"))).status == 204
        code = await invitation(web, "<b>Bo")
        question = await client.post("/link", code=code)
        assert (question.status, await question.text()) == (409, "Ada")
        assert question.content_type == "text/plain"
        await client.post("/link", code=code, merge=False)
        assert account_of(web, client) == "<b>Bo" and accounts.find("Ada")
        await client.post("/link", code=await invitation(web, "Ada"), merge=True)
        assert account_of(web, client) == "Ada" and not accounts.find("<b>Bo")


async def test_wrong_codes_are_counted_by_address_and_a_long_form_is_refused(door):
    web = await door(proxy="127.0.0.1")
    async with Client(web.url) as client:
        assert (await client.post("/link", code="A" * 2000)).status == 413
        assert (await client.post("/link", code=7)).status == 400
        client.headers["X-Forwarded-For"] = "192.0.2.1"
        answers = [await (await client.post("/link", code="WRONG")).text() for _ in range(6)]
        assert "is wrong" in answers[4] and "Too many wrong codes" in answers[5]
        client.headers["X-Forwarded-For"] = "192.0.2.1, 192.0.2.2"
        assert "is wrong" in await (await client.post("/link", code="WRONG")).text()


@pytest.mark.parametrize(
    ("proxy", "address"),
    [(None, "10.0.0.2"), ("10.0.0.1", "10.0.0.2"), ("10.0.0.0/24", "192.0.2.9")],
)
def test_an_address_is_taken_from_a_header_only_if_the_named_proxy_sent_it(proxy, address):
    request = make_mocked_request("GET", "/", {"X-Forwarded-For": "198.51.100.1, 192.0.2.9"})
    options = replace(WebOptions(0), proxy=proxy and ipaddress.ip_network(proxy))
    assert Site(options, ["127.0.0.1"], 80).address_of(request.clone(remote="10.0.0.2")) == address


async def test_connections_that_ask_for_nothing_are_limited_in_number_and_in_time(door):
    web = await door(login_time=30)
    streams = [
        await asyncio.open_connection("127.0.0.1", web.port) for _ in range(MAX_ARRIVALS + 1)
    ]
    assert await streams[0][0].read() == b"" and len(web._http.arrivals) == MAX_ARRIVALS
    web.check(asyncio.get_running_loop().time() + 31)
    await until(lambda: not web._http.arrivals)
    for _, writer in streams:
        writer.close()


@pytest.mark.parametrize(
    ("url", "proxy", "cause"),
    [
        ("club.example", None, "is not an address such as"),
        ("ftp://club.example", None, "is not an address such as"),
        ("https://club.example:port", None, "is not an address such as"),
        ("https://club.example/games", None, "must end at the host"),
        (None, "nginx", "is not an address or a network"),
    ],
)
def test_a_bad_option_is_named(url, proxy, cause):
    with pytest.raises(ServeError, match=cause):
        WebOptions.parse(0, url, proxy)


def test_an_address_is_taken_as_people_type_it():
    site = Site(WebOptions.parse(0, " HTTPS://Club.Example:443/", None), ["0.0.0.0"], 8080)
    assert site.url == PUBLIC
    assert Site(WebOptions(0), ["0.0.0.0"], 8080).url == "http://127.0.0.1:8080"


def test_the_web_is_as_closed_as_ssh_and_says_when_its_extra_is_missing():
    assert "add --authorized-keys" in inarow("serve", "--web", "0", "--host", "0.0.0.0")[2]
    assert "need --web PORT" in inarow("serve", "--web-url", PUBLIC)[2]
    code = "import sys; sys.modules['aiohttp'] = None; from inarow_tui.__main__ import main; main()"
    command = sys.executable, "-c", code, "serve", "--web", "0"
    run = subprocess.run(command, capture_output=True, text=True, env=os.environ, timeout=30)
    assert run.returncode and re.match(r"Error: --web needs the extra `web`.*\n$", run.stderr)
