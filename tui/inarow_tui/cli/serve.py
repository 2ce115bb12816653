"""`inarow serve`."""

import os
import sys
import warnings
from pathlib import Path
from typing import Annotated

from typer import Option

from inarow import InarowError
from inarow_tui.ssh.limits import Limits

_MOST_DEFAULT_ENGINES = 4


def serve(
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 2222,
    authorized_keys: Annotated[
        Path | None, Option(metavar="FILE", help="Let in only these keys, and no guests.")
    ] = None,
    public: Annotated[bool, Option("--public", help="Let in anyone, on any --host.")] = False,
    engines: Annotated[
        int | None, Option(min=1, max=256, help="Shared engines: by default one a core, up to 4.")
    ] = None,
    max_visitors: Annotated[int, Option(min=1, help="Visitors at once.")] = Limits.visitors,
    max_per_address: Annotated[
        int, Option(min=1, help="Connections from one address.")
    ] = Limits.per_address,
    max_keys: Annotated[
        int, Option(min=0, help="Keys whose data is kept; later ones play as guests.")
    ] = Limits.known_keys,
    max_games: Annotated[int, Option(min=1, help="Stored games for each visitor.")] = Limits.games,
    login_time: Annotated[
        float, Option(min=0.1, help="Seconds to log in and start a session.")
    ] = Limits.login_time,
    idle_time: Annotated[
        float, Option(min=0.1, help="Seconds that a visitor may send nothing.")
    ] = Limits.idle_time,
    stall_time: Annotated[
        float, Option(min=0.1, help="Seconds that a visitor may take no output.")
    ] = Limits.stall_time,
    claim_after: Annotated[
        float, Option(min=0, help="Seconds until a dropped player's opponent may claim the win.")
    ] = Limits.claim_after,
    input_rate: Annotated[
        int, Option(min=1, help="Bytes a second that a visitor may send.")
    ] = Limits.input_rate,
    input_burst: Annotated[
        int, Option(min=1024, help="Bytes that a visitor may send at once, as in a paste.")
    ] = Limits.input_burst,
) -> None:
    """Host the app, and a lobby, for anyone with an SSH client."""
    if sys.platform == "win32":
        raise InarowError("the server needs Unix terminals; on Windows, run it in WSL")
    import asyncio
    import logging

    with warnings.catch_warnings():
        # asyncssh names ciphers that its own dependency has deprecated.
        warnings.simplefilter("ignore")
        from inarow_tui.ssh import server

    limits = Limits(
        engines=engines or min(os.cpu_count() or 1, _MOST_DEFAULT_ENGINES),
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
    )
    logging.basicConfig(format="%(asctime)s %(message)s")
    server.log.setLevel(logging.INFO)
    os.umask(0o077)
    asyncio.run(server.serve(host, port, authorized_keys, public, limits))
