"""The server as browsers see it: the names that it answers to, and who is asking."""

import ipaddress
from dataclasses import dataclass

from aiohttp import web
from yarl import URL

from inarow.wording import quoted
from inarow_server.home import ServeError

Network = ipaddress.IPv4Network | ipaddress.IPv6Network
_LOOPBACK_NAMES = "127.0.0.1", "localhost", "::1"


@dataclass(frozen=True)
class WebOptions:
    port: int
    url: URL | None = None
    """The address that people type, if the host gave one."""
    proxy: Network | None = None
    """Whose `X-Forwarded-For` is believed."""

    @classmethod
    def parse(cls, port: int, url: str | None, proxy: str | None) -> "WebOptions":
        try:
            network = None if proxy is None else ipaddress.ip_network(proxy)
        except ValueError:
            raise ServeError(
                f"--web-proxy {quoted(proxy or '')} is not an address or a network, "
                "such as 127.0.0.1"
            ) from None
        return cls(port, None if url is None else _parse_url(url), network)


def _parse_url(text: str) -> URL:
    try:
        url = URL(text.strip())
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise ServeError(f"--web-url {quoted(text)} is not an address such as https://example.org")
    if url.path != "/" or url.query or url.fragment or url.user:
        raise ServeError(f"--web-url must end at the host or its port, as in {url.origin()}")
    return url.origin()


class Site:
    def __init__(self, options: WebOptions, addresses: list[str], port: int) -> None:
        """`addresses` and `port` are where the server listens."""
        named = [a for a in addresses if not ipaddress.ip_address(a).is_unspecified]
        own = [URL.build(scheme="http", host=h, port=port) for h in (*named, *_LOOPBACK_NAMES)]
        if options.url:
            own.insert(0, options.url)
        self.url = str(own[0])
        self._origins = {str(url) for url in own}
        self._hosts = {url.host_port_subcomponent for url in own}
        self._proxy = options.proxy

    def check_host(self, request: web.BaseRequest) -> None:
        """Another site can point its own name at this server's address, but cannot be answered."""
        if request.headers.get("Host", "").lower() not in self._hosts:
            raise web.HTTPMisdirectedRequest(
                text=f"This server answers only at {self.url}. Its host sets that with --web-url."
            )

    def origin_of(self, request: web.BaseRequest) -> URL:
        """Where the asking page came from. It must be this server."""
        if (origin := request.headers.get("Origin", "")) not in self._origins:
            raise web.HTTPBadRequest(text=f"Only the page at {self.url} may ask that.")
        return URL(origin)

    def address_of(self, request: web.BaseRequest) -> str:
        """A proxy adds the visitor's address last. Whatever comes before it is their own word."""
        peer = ipaddress.ip_address(request.remote or "")
        if self._proxy is None or peer not in self._proxy:
            return str(peer)
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", [str(peer)]))
        try:
            return str(ipaddress.ip_address(forwarded.rpartition(",")[2].strip()))
        except ValueError:
            raise web.HTTPBadRequest(text="X-Forwarded-For does not end in an address.") from None
