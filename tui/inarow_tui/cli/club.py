"""`inarow club`: the host's commands, which work whether or not the server is running."""

import csv
import json
import sys
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from inarow import InarowError
from inarow.registry import DEFAULT_GAME
from inarow.wording import plural, quoted
from inarow_tui.cli.columns import print_listing
from inarow_tui.cli.help import Command
from inarow_tui.cli.keys import server_folder

if TYPE_CHECKING:
    from inarow_tui.visit import Verb

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, an object a line.")]
Member = Annotated[str, typer.Argument(metavar="MEMBER", help="A member's name or id.")]
Name = Annotated[str, typer.Argument(metavar="NAME", help="The name.")]
Text = Annotated[str, typer.Argument(metavar="TEXT", help="Up to 280 characters.")]
Code = Annotated[str, typer.Argument(metavar="CODE", help="The tournament's code.")]

commands = typer.Typer(help="Run your server's club.", rich_markup_mode=None)
tournament = typer.Typer(help="Create and follow tournaments.", rich_markup_mode=None)


def _ask(command: str, /, **arguments: Any) -> Any:
    return _ask_server(command, arguments)[0]


def _ask_server(name: str, arguments: dict[str, Any]) -> tuple[Any, bool]:
    if sys.platform == "win32":
        raise InarowError("the server needs a Unix; on Windows, run it in WSL")
    from inarow_server.control import command

    # A command line can hold bytes that are not UTF-8.
    cleaned = {
        key: value.encode(errors="replace").decode() if isinstance(value, str) else value
        for key, value in arguments.items()
    }
    return command(server_folder(), name, cleaned)


def _print_json(objects: list[Any]) -> None:
    for each in objects:
        print(json.dumps(each))


def _minute(moment: str | None) -> str:
    return moment[:16].replace("T", " ") if moment else "-"


@commands.command(cls=Command)
def status(as_json: AsJson = False) -> None:
    """Say who is here, and what is being played."""
    facts, is_running = _ask_server("status", {})
    if as_json:
        _print_json([{"running": is_running, **facts}])
        return
    members, unfinished = plural(facts["members"], "member"), facts["tournaments"]
    state = "running" if is_running else "stopped"
    print(f"The server is {state}, with {members} and {plural(unfinished, 'open tournament')}.")
    print(f"Here: {', '.join(facts['here']) or 'nobody'}")
    heading = ["id", "first", "second", "game", "pace", "moves"]
    rows = [[str(game[key]) for key in heading] for game in facts["games"]]
    print_listing(heading, rows, "No game is under way.")


@commands.command(cls=Command)
def members(as_json: AsJson = False) -> None:
    """List the members, with their ratings."""
    found = _ask("members")
    if as_json:
        _print_json(found)
        return
    rows = [
        [
            *(member["id"], member["name"] or "-", _minute(member["seen"]), str(member["keys"])),
            " ".join(role for role in ("organiser", "banned") if member[role]) or "-",
            ", ".join(f"{game} {rating}" for game, rating in member["ratings"].items()),
        ]
        for member in found
    ]
    print_listing(["id", "name", "last came", "keys", "notes", "ratings"], rows, "Nobody has come.")


@commands.command(cls=Command)
def results(
    limit: Annotated[
        int, typer.Option(min=1, max=100_000, metavar="N", help="How many games.")
    ] = 50,
    as_json: AsJson = False,
) -> None:
    """List the latest finished games."""
    found = _ask("results", limit=limit)
    if as_json:
        _print_json(found)
        return
    rows = [
        [
            *(game["id"], _minute(game["ended"]), game["first"], game["second"]),
            *("void" if game["void"] else game["result"], game["game"]),
            " ".join(note for note in ("rated", "private", "tournament") if game[note]),
        ]
        for game in found
    ]
    heading = ["id", "ended", "first", "second", "result", "game", "notes"]
    print_listing(heading, rows, "No game has been finished.")


@commands.command(cls=Command)
def invite(name: Name) -> None:
    """Print a code for a new member, or one who lost their key."""
    made = _ask("invite", name=name)
    who = f"{made['name']}, a new member" if made["new"] else f"the member {made['name']}"
    print(made["code"])
    print(f"Within a week, this makes someone {who}:", file=sys.stderr)
    _print_ways_in("link", made["code"])


def _print_ways_in(verb: "Verb", code: str) -> None:
    """Only a running server knows its addresses."""
    from inarow_tui.visit import Entrances

    entrances = Entrances(**_ask("ways_in"))
    for way in filter(None, (entrances.url(verb, code), entrances.command(verb, code))):
        print(f"  {way}", file=sys.stderr)
    if entrances.needs_listed_key:
        print("The ssh line works only for a key that is in your keys file.", file=sys.stderr)


@commands.command(cls=Command)
def rename(member: Member, name: Name) -> None:
    """Give a member another name."""
    print(f"{member} is now {_ask('rename', member=member, name=name)}.")


@commands.command(cls=Command)
def merge(
    source: Annotated[str, typer.Argument(metavar="FROM", help="The account that ends.")],
    target: Annotated[str, typer.Argument(metavar="INTO", help="The account that stays.")],
) -> None:
    """Join two accounts. This cannot be undone."""
    print(f"{source} is now part of {_ask('merge', source=source, target=target)}.")


@commands.command(cls=Command)
def organiser(
    member: Member,
    revoke: Annotated[bool, typer.Option("--revoke", help="Take that right away.")] = False,
) -> None:
    """Let a member create and run tournaments in the app."""
    name = _ask("organiser", member=member, is_one=not revoke)
    print(f"{name} may {'no longer' if revoke else 'now'} run tournaments.")


@commands.command(cls=Command)
def void(
    id: Annotated[str, typer.Argument(metavar="ID", help="As `inarow club results` shows it.")],
) -> None:
    """Take back a game's result, with its ratings. It cannot be undone."""
    print(f"The game {_ask('void', id=id)} is void.")


@commands.command(cls=Command)
def announce(text: Text) -> None:
    """Show a line on every visitor's screen now."""
    count, is_running = _ask_server("announce", {"text": text})
    if not is_running:
        raise InarowError("the server is not running, so nobody was told")
    print(f"Told {plural(count, 'visitor')}.")


@commands.command(cls=Command)
def welcome(text: Text) -> None:
    """Set the line that everyone sees first. An empty one removes it."""
    print("The welcome is set." if _ask("welcome", text=text) else "There is now no welcome.")


commands.add_typer(tournament, name="tournament")


@tournament.command(cls=Command)
def create(
    name: Name,
    game: Annotated[
        str, typer.Option("--game", metavar="GAME", help="What is played.")
    ] = DEFAULT_GAME,
    rounds: Annotated[
        int | None, typer.Option(metavar="N", help="A Swiss of so many rounds; 5 unless given.")
    ] = None,
    round_robin: Annotated[
        bool, typer.Option("--round-robin", help="Everyone meets everyone.")
    ] = False,
    clock: Annotated[
        str | None, typer.Option(metavar="3+2", help="A live clock; 3+2 unless given.")
    ] = None,
    days: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="By correspondence: days a move.")
    ] = None,
    casual: Annotated[bool, typer.Option("--casual", help="Its games are not rated.")] = False,
    at: Annotated[
        str | None, typer.Option(metavar="TIME", help='Its start, as in "2027-03-01 19:00".')
    ] = None,
) -> None:
    """Open a tournament for entries, and print its code."""
    if round_robin and rounds is not None:
        raise InarowError("a round robin's rounds follow from its players; leave out --rounds")
    pace = {"clock": clock or ("" if days else "3+2"), "days": days or 0, "rated": not casual}
    code = _ask(
        "create",
        name=name,
        system="round-robin" if round_robin else "swiss",
        game=game,
        pace=pace,
        rounds=5 if rounds is None else rounds,
        starts_in=None if at is None else _seconds_until(at),
    )
    print(code)
    print("Members enter in the lobby, or by:", file=sys.stderr)
    _print_ways_in("join", code)
    if not at:
        print(f"`inarow club tournament start {code}` begins it.", file=sys.stderr)


def _seconds_until(text: str) -> float:
    try:
        return datetime.fromisoformat(text.strip()).timestamp() - datetime.now().timestamp()
    except (ValueError, OverflowError):
        raise InarowError(f'--at is written as "2027-03-01 19:00", not {quoted(text)}') from None


@tournament.command(cls=Command)
def start(code: Code) -> None:
    """Begin the first round, after a countdown."""
    print(f"{_ask('start', code=code)} is about to start.")


@tournament.command(cls=Command)
def stop(code: Code) -> None:
    """Call it off, or make this round the last."""
    print(f"{_ask('stop', code=code)} will have no further round.")


@tournament.command("list", cls=Command)
def list_(as_json: AsJson = False) -> None:
    """List the tournaments, the open ones first."""
    import msgspec

    from inarow_tui.lobby.messages import TournamentListing

    found = _ask("listings")
    if as_json:
        _print_json(found)
        return
    rows = [
        [t.id, t.name, t.system, t.game, str(t.pace), str(t.players), t.progress]
        for t in msgspec.convert(found, list[TournamentListing])
    ]
    heading = ["code", "name", "system", "game", "pace", "players", "state"]
    print_listing(heading, rows, "There is no tournament.")


@tournament.command(cls=Command)
def standings(
    code: Code,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Print the standings, with the cross table."""
    import msgspec

    from inarow_saves.formats.tables import to_cell
    from inarow_tui.lobby.messages import TournamentView

    found = _ask("standings", code=code)
    heading, *rows = msgspec.convert(found, TournamentView).table()
    if as_json:
        _print_json(found["standings"])
    elif as_csv:
        # A spreadsheet would take a cell such as =3, or a name, for a formula.
        is_text = [title == "Name" or title.startswith("R") for title in heading]
        lines = [
            [to_cell(cell) if text else cell for cell, text in zip(row, is_text, strict=True)]
            for row in rows
        ]
        csv.writer(sys.stdout, lineterminator="\n").writerows([heading, *lines])
    else:
        print_listing(heading, rows, "Nobody has entered.")


@tournament.command(cls=Command)
def games(code: Code) -> None:
    """Print its finished games as records."""
    print(_ask("records", code=code), end="")
