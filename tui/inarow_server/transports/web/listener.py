"""Listening for browsers: the page, who may come in, and the websocket of each tab.

GET  /, /join/CODE, /link/CODE   the page, which is the same for all, and changes nothing
POST /session                    keep this browser's token, or give it one
POST /link                       add this browser to the account of a link code
GET  /socket                     the websocket that `Tab` describes
"""

import asyncio
import ipaddress
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Annotated, Any

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError

from inarow_server.home import cannot_listen
from inarow_server.limits import (
    KEEPALIVE_SECONDS,
    MAX_ARRIVALS,
    MAX_CODE_LENGTH,
    RequestRefusedError,
)
from inarow_server.transports.web import tokens
from inarow_server.transports.web.files import PAGE, load_files
from inarow_server.transports.web.site import Site, WebOptions
from inarow_server.transports.web.tab import Cells, Tab, turn_away
from inarow_server.visits import Services, origin

log = logging.getLogger(__name__)

_MAX_MESSAGE_BYTES = 1 << 16  # The page sends a long paste in pieces.
_MAX_FORM_BYTES = 1024
_MEMBERS_ONLY = "This club is for its members. Ask the host for an invitation."
_NO_COOKIE = "Your account is kept in a cookie, and this browser refuses it. Allow cookies here."


class _Arrival(msgspec.Struct):
    tab: Annotated[str, msgspec.Meta(max_length=64)]
    columns: Cells
    rows: Cells
    code: str = ""


class _LinkForm(msgspec.Struct):
    code: str
    merge: bool | None = None
    """Whether the account that this browser has goes into the code's. None until it is asked."""


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """aiohttp's error for a malformed request quotes it, and it may hold a token."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


class _HttpServer(web.Server):
    """It limits the number and the age of the connections that are not a tab's websocket."""

    def __init__(self, answer: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]) -> None:
        errors = log.getChild("http")
        errors.addFilter(_is_worth_logging)
        super().__init__(answer, logger=errors, access_log=None, auto_decompress=False)
        self.arrivals: dict[object, tuple[float, asyncio.Transport]] = {}

    def connection_made(self, handler: Any, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self.arrivals[handler] = time.monotonic(), transport
        if len(self.arrivals) > MAX_ARRIVALS:
            self.arrivals.pop(next(iter(self.arrivals)))[1].abort()

    def connection_lost(self, handler: Any, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        self.arrivals.pop(handler, None)

    def drop_arrivals(self, before: float) -> None:
        for since, transport in list(self.arrivals.values()):
            if since < before:
                transport.abort()


class WebTransport:
    _site: Site

    def __init__(
        self,
        services: Services,
        is_listed: Callable[[str], bool] | None,
        addresses: list[str],
        options: WebOptions,
    ) -> None:
        """In a closed club, `is_listed` tells by a key's id whether the keys file has it."""
        self._services, self._is_listed, self._options = services, is_listed, options
        self._accounts = services.lobby.accounts
        # Asked for any free port, each address would take a different one.
        self._addresses = addresses if options.port else addresses[:1]
        self._files = load_files()
        self._http = _HttpServer(self._answer)
        self._listeners: list[asyncio.Server] = []
        self._tabs: dict[Tab, str] = {}
        """Each with the id that its page gave it."""

    async def listen(self) -> list[str]:
        loop, port = asyncio.get_running_loop(), self._options.port
        for address in self._addresses:
            try:
                listener = await loop.create_server(self._http, address, port, start_serving=False)
            except OSError as error:
                raise cannot_listen(address, port, error) from None
            self._listeners.append(listener)
        port = self._listeners[0].sockets[0].getsockname()[1]
        self._site = Site(self._options, self._addresses, port)
        self._services.lobby.entrances.web = self._site.url
        for listener in self._listeners:
            await listener.start_serving()
        lines = [f"In a browser: {self._site.url}"]
        if self._options.url:
            lines[0] += f" (served on port {port})"
        elif ipaddress.ip_address(self._addresses[0]).is_unspecified:
            lines.append("Other machines can open it once --web-url gives the address to type.")
        return lines

    def check(self, now: float) -> None:
        self._http.drop_arrivals(now - self._services.limits.login_time)
        for tab in list(self._tabs):
            tab.check(now)
            if tab.finished:
                del self._tabs[tab]
                self._services.remove_connection(tab)

    def stop_listening(self) -> None:
        while self._listeners:
            self._listeners.pop().close()

    async def close(self) -> None:
        self.stop_listening()
        self._http.drop_arrivals(time.monotonic())
        await self._http.shutdown(timeout=1)

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        self._site.check_host(request)
        response: web.StreamResponse
        match request.method, request.path.rstrip("/").split("/")[1:]:
            case "GET", ["socket"]:
                return await self._open_socket(request)
            case "POST", ["session"]:
                response = self._begin_session(request)
            case "POST", ["link"]:
                response = await self._link(request)
            case "GET" | "HEAD", [] | ["join", _] | ["link"] | ["link", _]:
                response = self._files[PAGE].response(request)
            case "GET" | "HEAD", [name] if name in self._files:
                response = self._files[name].response(request)
            case _:
                response = web.Response(status=404, text=f"The club is at {self._site.url}")
        response.force_close()
        return response

    def _admits(self, key: str) -> bool:
        return self._is_listed is None or self._accounts.is_sponsored(key, self._is_listed)

    def _token_in_use(self, request: web.BaseRequest) -> str:
        """The browser's own token if that leads to an account, and otherwise a new one."""
        token = tokens.read_token(request, self._site.origin_of(request))
        key = tokens.key_id(token)
        is_here = any(tab.account.key == key for tab in self._tabs if tab.can_go_on)
        return token if is_here or self._accounts.is_member(key) else tokens.new_token()

    def _begin_session(self, request: web.BaseRequest) -> web.Response:
        token = self._token_in_use(request)
        if not self._admits(tokens.key_id(token)):
            return web.Response(status=403, text=_MEMBERS_ONLY)
        return tokens.giving_token(token, self._site.origin_of(request))

    async def _link(self, request: web.BaseRequest) -> web.Response:
        """A browser may be shared, so a member's account is merged only when the page says so."""
        token, address = self._token_in_use(request), self._site.address_of(request)
        try:
            body = await request.clone(client_max_size=_MAX_FORM_BYTES).read()
            form = msgspec.json.decode(body, type=_LinkForm)
        except (ConnectionError, msgspec.DecodeError, UnicodeError):
            return web.Response(status=400, text="That is not a link code.")
        membership = self._services.lobby.membership
        own = self._accounts.stored(id := self._accounts.id_for_key(tokens.key_id(token)))
        if own.owns_name and form.merge is None and not membership.is_code_of(form.code, id):
            return web.Response(status=409, text=own.name)
        if form.merge is False:
            token = tokens.new_token()
        try:
            name = membership.link(tokens.key_id(token), form.code, origin(address), browser=True)
        except RequestRefusedError as error:
            log.info("%s refused: %a", address, str(error))
            return web.Response(status=403, text=str(error))
        log.info("%s linked a browser to %a", address, name)
        return tokens.giving_token(token, self._site.origin_of(request))

    async def _open_socket(self, request: web.BaseRequest) -> web.StreamResponse:
        token = tokens.read_token(request, self._site.origin_of(request))
        key, address = tokens.key_id(token), self._site.address_of(request)
        try:
            arrival = msgspec.convert(dict(request.query), _Arrival, strict=False)
        except msgspec.ValidationError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        socket = web.WebSocketResponse(
            timeout=1,
            autoping=False,
            heartbeat=2 * KEEPALIVE_SECONDS,
            compress=False,
            max_msg_size=_MAX_MESSAGE_BYTES,
        )
        await socket.prepare(request)
        if (transport := request.transport) is None:
            return socket
        try:
            if not token:
                raise RequestRefusedError(_NO_COOKIE)
            tab = self._tab_for(key, address, arrival)
        except RequestRefusedError as error:
            log.info("%s refused: %s", address, error)
            await turn_away(socket, transport, str(error))
            return socket
        self._http.arrivals.pop(request.protocol, None)
        await tab.serve(socket, transport, (arrival.columns, arrival.rows))
        return socket

    def _tab_for(self, key: str, address: str, arrival: _Arrival) -> Tab:
        """The tab that the page had before its connection dropped, or else a new one."""
        if not self._admits(key):
            raise RequestRefusedError(_MEMBERS_ONLY)
        for tab, id in self._tabs.items():
            if id == arrival.tab and tab.account.key == key and tab.can_go_on:
                return tab
        name = self._accounts.name_of(self._accounts.id_for_key(key))
        account = replace(self._services.account_for(name, key), browser=True)
        tab = Tab(self._services, account, address, arrival.code[:MAX_CODE_LENGTH])
        is_counted = self._services.add_connection(tab, address)
        refusal = self._services.address_refusal(address)
        if refusal or not is_counted:
            self._services.remove_connection(tab)
            raise RequestRefusedError(refusal or "The server is busy. Try again in a minute.")
        self._tabs[tab] = arrival.tab
        return tab
