"""What a member can ask without the app, as in `ssh HOST status`. No shell ever sees the words."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress

from inarow import load_game
from inarow_server.apps.admission import server_environment
from inarow_server.limits import RequestRefusedError
from inarow_server.lobby.accounts import Account
from inarow_server.visits import BANNED, STOPPING, Services, origin
from inarow_tui.lobby.messages import OwnGame, span_words
from inarow_tui.visit import Entrances

UNKNOWN = (
    "This server has only the commands status, export, link, link CODE and join CODE, and "
    "transfers no files."
)
_NO_KEY = "That needs an SSH key. Make one with ssh-keygen."
_CHUNK_BYTES = 1 << 16
Output = Callable[[bytes], Awaitable[None]]


async def run(
    services: Services, account: Account, address: str, words: list[str], output: Output
) -> str | None:
    """Gives any advice for standard error."""
    lobby, (name, *rest) = services.lobby, words
    if name not in ("status", "export", "link") or (rest and name != "link"):
        raise RequestRefusedError(UNKNOWN)
    if services.is_banned(account):
        raise RequestRefusedError(BANNED)
    if services.stopping.is_set():
        raise RequestRefusedError(STOPPING)
    if not account.key:
        raise RequestRefusedError(_NO_KEY)
    if rest:
        member = lobby.membership.link(account.key, "".join(rest), origin(address))
        await output(f"This key now belongs to {member}. Connect with plain ssh.\n".encode())
    elif account.id not in lobby.accounts.all():
        raise RequestRefusedError("This key has no account here yet. Connect with plain ssh first.")
    elif name == "link":
        code = lobby.membership.new_code(account.id, account.sponsor)
        await lobby.settled()
        await output(f"{code}\n".encode())
        return _how_to_link(lobby.entrances, code)
    elif name == "status":
        lines = [_turn(game) for game in lobby.games_of(account.id) if game.your_move]
        await output("".join(lines or ["No game waits for your move.\n"]).encode())
    else:
        await _export(services, account, output)
    return None


def _how_to_link(entrances: Entrances, code: str) -> str:
    url, command = entrances.url("link", code), entrances.command("link", code)
    return f"Within 15 minutes, on your other device, {url and f'open {url} or '}run: {command}"


def _turn(game: OwnGame) -> str:
    time = span_words(3600 * game.hours_left) if game.pace.days else "live"
    title, opponent = load_game(game.game).title, game.names[game.side.other]
    return f"Your move against {opponent}: {title}, {time}.\n"


async def _export(services: Services, account: Account, output: Output) -> None:
    """A process of its own writes the records, so that a long export holds up nobody's keys."""
    if account.id in services.exporting or len(services.exporting) >= services.limits.exports:
        raise RequestRefusedError("Too many exports are under way. Try again in a minute.")
    if not account.folder.is_dir():
        return
    services.exporting.add(account.id)
    try:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "inarow_tui", "export", "--all"),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            env={**server_environment(), "INAROW_HOME": str(account.folder)},
        )
        try:
            while process.stdout and (chunk := await process.stdout.read(_CHUNK_BYTES)):
                await output(chunk)
            if await process.wait():
                raise RequestRefusedError("Not all of your games could be read.")
        finally:
            with suppress(ProcessLookupError):
                process.kill()
    finally:
        services.exporting.discard(account.id)
