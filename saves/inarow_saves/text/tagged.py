"""Our own format, after PGN: tags, numbered moves, a result."""

import re
import textwrap
from contextlib import suppress

from inarow import Game, InarowError, Match, Player, load_game
from inarow.errors import quoted
from inarow.registry import resolve_agent
from inarow.spec import split_spec
from inarow_saves.record import PERSON, UNFINISHED, Record, Seat, clean_text
from inarow_saves.text.boards import is_board, would_move_the_start
from inarow_saves.text.clocks import format_clock
from inarow_saves.text.dates import date_and_time, read_date, read_time
from inarow_saves.text.draft import Draft, RejectedError
from inarow_saves.text.extras import read_extras, read_field, write_extras
from inarow_saves.text.moves import find_game, identify, play, result_of

_WIDTH = 79
_OWN = {"game", "first", "second", "firstplayer", "secondplayer", "date", "time", "result"}
_PGN_SIDES = ("white", "black")
_TAG = re.compile(r'\[\s*(\w+)\s*[:=]?\s*"((?:[^"\\]|\\.)*+)"\s*\][\s,;]*')
_TYPED_TAG = re.compile(r"\[\s*([^\W\d]\w*+)[\s:=]*+(.*)\]")
_QUOTES = "\"'\u201c\u201d\u201e\u2018\u2019"
_RESULT = r"(?:(1 ?[-:] ?0)|(0 ?[-:] ?1)|((?:1/2|½|0\.5)(?: ?[-:] ?(?:1/2|½|0\.5))?|draw)|\*)"
_ENDING = re.compile(rf"(?<![^\s,;]){_RESULT}\.?$", re.IGNORECASE)
_DASHES = str.maketrans("\u2010\u2011\u2013\u2014\u2212", "-----")


def read_tags(text: str) -> tuple[list[tuple[str, str]], str]:
    """The tags that a line starts with, and the rest of it."""
    tags, start = [], 0
    while found := _TAG.match(text, start):
        tags.append((found[1], found[2]))
        start = found.end()
    rest = text[start:]
    if found := _TYPED_TAG.fullmatch(rest):
        value = found[2].strip()
        if len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES:
            value = value[1:-1]
        tags, rest = [*tags, (found[1], value)], ""
    return [(name, _unescape(value)) for name, value in tags], rest


def _unescape(value: str) -> str:
    if "\\" not in value:
        return clean_text(value)
    return clean_text(re.sub(r'\\([\\"n])', lambda code: code[1].replace("n", "\n"), value))


def _escape(value: str) -> str:
    return re.sub(r'[\\"]', r"\\\g<0>", clean_text(value)).replace("\n", r"\n")


def split_result(text: str) -> tuple[str, str | None]:
    """The text before the result that ends it, and that result in its usual spelling."""
    found = _ENDING.search(text.translate(_DASHES))
    if not found:
        return text, None
    return text[: found.start()], (UNFINISHED, "1-0", "0-1", "1/2-1/2")[found.lastindex or 0]


def format_record(record: Record) -> str:
    """The game as text, ending in a new line. `read_text` gives the same game back."""
    day, clock = date_and_time(record.date)
    tags = [("Game", record.game), ("First", record.first.name), ("Second", record.second.name)]
    tags += [("Date", day), ("Result", record.result)]
    if clock:
        tags.append(("Time", clock))
    for name, seat in zip(("FirstPlayer", "SecondPlayer"), record.seats, strict=True):
        if seat.player != PERSON:
            tags.append((name, seat.player))
    for name, value in record.tags.items():
        name = re.sub(r"\W", "_", name)
        tags.append((f"{name}_" if _is_taken(record, name, value) else name, value))
    extras, clocks = write_extras(record)
    tags += extras
    # A NUL holds each number to its moves while the lines are wrapped.
    moves = [clean_text(move) for move in record.moves]
    for ply, seconds in enumerate(clocks):
        moves[ply] += f" {format_clock(seconds)}".replace(" ", "\0")
    pairs = [f"1...\0{moves.pop(0)}"] if moves and _second_begins(record) else []
    for number, ply in enumerate(range(0, len(moves), 2), len(pairs) + 1):
        pairs.append("\0".join([f"{number}.", *moves[ply : ply + 2]]))
    body = textwrap.fill(" ".join([*pairs, record.result]), _WIDTH, break_on_hyphens=False)
    head = "".join(f'[{name} "{_escape(value)}"]\n' for name, value in tags)
    return head + "\n" + body.replace("\0", " ") + "\n"


def _is_taken(record: Record, name: str, value: str) -> bool:
    """Whether a plain tag would be read as something else, unless its name is changed."""
    if name.lower() == "position" and not record.start:
        return would_move_the_start(record.game, value)
    return not name or name.lower() in _OWN or read_field(name, value) is not None


def _second_begins(record: Record) -> bool:
    with suppress(InarowError):
        if record.start:
            return Match(load_game(record.game), record.start).turn == Player.SECOND
    return False


def _plain_tags(draft: Draft, match: Match) -> dict[str, str]:
    tags = {}
    for key, (_, name, value) in draft.tags.items():
        if key == "position_" and is_board(match.game, value) and not match.start:
            tags[name.removesuffix("_")] = value
        elif key not in _OWN:
            tags[name] = value
    return tags


def to_record(draft: Draft, default: Game | None) -> Record:
    """The draft's game, checked. `default` gives the rules where the draft names none."""
    if draft.fault:
        raise RejectedError(draft.fault.line, draft.fault.reason)
    values = {key: value.strip() for key, (_, _, value) in draft.tags.items()}
    if values.get("result", "").strip("?"):
        line = draft.tags["result"][0]
        rest, result = split_result(values["result"])
        if rest or not result:
            reason = f"{quoted(values['result'])} is not a result; use 1-0, 0-1, 1/2-1/2 or *"
            raise RejectedError(line, reason)
        draft.results.insert(0, (line, result))
    match = _match(draft, values.get("game"), default)
    game = match.game
    tags, fields = read_extras(_plain_tags(draft, match), match, draft.clocks)
    date, unread = _date(values.get("date", ""), values.get("time", ""))
    return Record(
        game.spec,
        _seat(values, Player.FIRST, game),
        _seat(values, Player.SECOND, game),
        tuple(map(game.format_move, match.moves)),
        result_of(draft, match),
        date,
        tags | unread,
        start=match.start,
        **fields,
    )


def _match(draft: Draft, spec: str | None, default: Game | None) -> Match:
    if spec:
        try:
            game = find_game(spec)
        except InarowError as error:
            raise RejectedError(draft.tags["game"][0], str(error)) from None
        return play(draft, game)
    if default and draft.game in (None, default.name):
        return play(draft, default)
    return play(draft, find_game(draft.game)) if draft.game else identify(draft)


def _date(day: str, clock: str) -> tuple[str, dict[str, str]]:
    """The date, and tags that keep whatever could not be read as part of it."""
    date, moment = read_date(day) or "", read_time(clock)
    unread = {"DateText": day} if not date and day.strip("?./- ") else {}
    if date and moment and "T" not in date:
        date = f"{date}T{moment}"
    elif clock.strip("?: "):
        unread["TimeText"] = clock
    return date, unread


def _seat(values: dict[str, str], side: Player, game: Game) -> Seat:
    key = side.name.lower()
    name = values.get(key, values.get(_PGN_SIDES[side], game.sides[side]))
    spec = values.get(f"{key}player", "")
    kind = split_spec(spec)[0]
    # A file may seat one of our agents, but never an outside program.
    if kind and kind != "exec" and spec.isprintable():
        with suppress(InarowError):
            resolve_agent(spec, game)
            return Seat(name, spec)
    return Seat(name)
