"""What the page does, without a browser: it gets a token, and opens a websocket."""

import asyncio
import json
import re
import secrets

import aiohttp
import pyte

from tests.shown import Shown

_REPORT = re.compile(rb"\x1b\]7373;(.*?)\x07")


class Client:
    """One browser's cookies. Leaving the `async with` block drops its connections."""

    def __init__(self, url, **headers):
        self.url = url
        self.cookie = ""
        self.headers = {"Origin": url, **headers}
        self.http = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.http.close()

    async def post(self, path, **form):
        headers = {"Cookie": self.cookie, **self.headers}
        async with self.http.post(self.url + path, json=form, headers=headers) as response:
            await response.read()
        if given := response.headers.get("Set-Cookie"):
            self.cookie = given.partition(";")[0]
        return response

    async def open(self, tab=None, code="", size=(80, 24)):
        query = {"tab": tab or secrets.token_hex(8), "code": code}
        query |= {"columns": size[0], "rows": size[1]}
        headers = {"Cookie": self.cookie, **self.headers}
        socket = await self.http.ws_connect(f"{self.url}/socket", params=query, headers=headers)
        return Page(socket, query["tab"], size)

    async def visit(self, name=None, **options):
        """With a `name`, this is a first visit, which gives it."""
        assert (await self.post("/session")).status == 204
        page = await self.open(**options)
        if name:
            await page.wait("Your name")
            await page.type(f"{name}\r")
        return page


class Page:
    def __init__(self, socket, tab, size):
        self.socket, self.tab = socket, tab
        self.output = bytearray()
        self.ending = None
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._drawn = 0

    @property
    def text(self):
        data, self._drawn = bytes(self.output[self._drawn :]), len(self.output)
        self._stream.feed(_REPORT.sub(b"", data).replace(b"\x1b[<u", b""))
        return Shown("\n".join(self._screen.display))

    @property
    def report(self):
        return json.loads([b"{}", *_REPORT.findall(self.output)][-1])

    async def type(self, text):
        await self.socket.send_bytes(text.encode())

    async def read(self):
        """False once the socket has closed."""
        message = await self.socket.receive()
        if message.type == aiohttp.WSMsgType.BINARY:
            self.output += message.data
        elif message.type == aiohttp.WSMsgType.TEXT:
            self.ending = json.loads(message.data) or self.ending
        return not self.socket.closed

    async def wait(self, wanted, timeout=20):
        test = wanted if callable(wanted) else lambda text: text.shows(wanted)
        try:
            async with asyncio.timeout(timeout):
                while not test(self.text):
                    assert await self.read(), f"{self.ending}, and no {wanted!r} on:\n{self.text}"
        except TimeoutError:
            raise AssertionError(f"no {wanted!r} on:\n{self.text}") from None

    async def end(self):
        """The server's last words."""
        async with asyncio.timeout(20):
            while await self.read():
                pass
        return self.ending["end"]

    def drop(self):
        """As when a phone loses its network: no closing message is sent."""
        self.socket._response.connection.transport.abort()
