"""`inarow serve`."""

import os
import sys
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from inarow import InarowError
from inarow.agent import cores
from inarow_server.limits import ServerLimits
from inarow_tui.cli.options import seconds_option

if TYPE_CHECKING:
    from inarow_server.transports.web.site import WebOptions

_WEB_EXTRA = "aiohttp", "segno", "textual_serve"
_MAX_DEFAULT_ENGINES = 4
_MAX_GAMES = 1_000_000_000
_DAY = 86_400


def _count(words: str, low: int = 1, high: int | None = None, unit: str = "N") -> Any:
    return typer.Option(metavar=unit, min=low, max=high, help=words)


def _web_options(port: int | None, url: str | None, proxy: str | None) -> "WebOptions | None":
    if port is None:
        if url is not None or proxy is not None:
            raise InarowError("--web-url and --web-proxy need --web PORT")
        return None
    if missing := [name for name in _WEB_EXTRA if find_spec(name) is None]:
        raise InarowError(
            f"--web needs the extra `web`, and {missing[0]} is not installed; "
            'in a clone, run pip install ".[web]"'
        )
    from inarow_server.transports.web.site import WebOptions

    return WebOptions.parse(port, url, proxy)


def serve(
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[int, _count("0 takes any free port.", 0, 65535)] = 2222,
    authorized_keys: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Let in only these keys, and no guests.")
    ] = None,
    public: Annotated[bool, typer.Option("--public", help="Let in anyone, on any --host.")] = False,
    web: Annotated[
        int | None, _count("Serve browsers too; 0 takes any free port.", 0, 65535, "PORT")
    ] = None,
    web_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that people type.")
    ] = None,
    web_proxy: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="A proxy whose X-Forwarded-For is believed."),
    ] = None,
    no_chat: Annotated[bool, typer.Option("--no-chat", help="Let nobody talk.")] = False,
    engines: Annotated[
        int | None, _count("Shared engines; by default one a core, up to 4.", high=256)
    ] = None,
    threads: Annotated[int, _count("For each engine's search.", high=256)] = ServerLimits.threads,
    max_visitors: Annotated[int, _count("Visitors at once.")] = ServerLimits.visitors,
    max_per_address: Annotated[
        int, _count("Connections from one address.")
    ] = ServerLimits.per_address,
    max_keys: Annotated[
        int, _count("Keys whose data is kept; later ones play as guests.", low=0)
    ] = ServerLimits.known_keys,
    max_games: Annotated[
        int, _count("Stored games for each visitor.", high=_MAX_GAMES)
    ] = ServerLimits.games,
    login_time: Annotated[
        float, seconds_option("To log in and start a session.", 0.1)
    ] = ServerLimits.login_time,
    idle_time: Annotated[
        float, seconds_option("That a visitor may send nothing.", 0.1)
    ] = ServerLimits.idle_time,
    stall_time: Annotated[
        float, seconds_option("That a visitor may take no output.", 0.1)
    ] = ServerLimits.stall_time,
    claim_after: Annotated[
        float, seconds_option("Until a dropped player's opponent may claim the win.", 0, _DAY)
    ] = ServerLimits.claim_after,
    input_rate: Annotated[
        int, _count("That a visitor may send each second.", unit="BYTES")
    ] = ServerLimits.input_rate,
    input_burst: Annotated[
        int, _count("That a visitor may send at once, as in a paste.", low=1024, unit="BYTES")
    ] = ServerLimits.input_burst,
) -> None:
    """Host the app and a lobby, for SSH clients and browsers."""
    if sys.platform == "win32":
        raise InarowError("the server needs Unix terminals; on Windows, run it in WSL")
    web_options = _web_options(web, web_url, web_proxy)
    import asyncio

    with warnings.catch_warnings():
        # asyncssh names ciphers that its own dependency has deprecated.
        warnings.simplefilter("ignore")
        from inarow_server import server

    limits = ServerLimits(
        engines=engines or min(cores(), _MAX_DEFAULT_ENGINES),
        threads=threads,
        visitors=max_visitors,
        per_address=max_per_address,
        known_keys=max_keys,
        games=max_games,
        login_time=login_time,
        idle_time=idle_time,
        stall_time=stall_time,
        claim_after=claim_after,
        input_rate=input_rate,
        input_burst=input_burst,
        chat=not no_chat,
    )
    server.start_log()
    os.umask(0o077)
    asyncio.run(server.serve(host, port, authorized_keys, public, limits, web_options))
