"""Reading games from text, a stream or a file, all of which is in one form; and the exports."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import BinaryIO, NamedTuple

from inarow import Game, InarowError, Match, NotationError, SpecError
from inarow.wording import quoted
from inarow_saves.formats import bare, boards, decoding, gomoku, objects, pgn, tables
from inarow_saves.formats.deciding import NO_GAMES, Decision, decide, looks_of
from inarow_saves.formats.decoding import ReadError, check_size, decode
from inarow_saves.formats.draft import Draft, Form, Rejection, Source
from inarow_saves.formats.notations import NOTATIONS, find_game, is_gomoku, is_ours
from inarow_saves.formats.replay import to_record
from inarow_saves.formats.tags import date_in_column, order_of_date, read_date
from inarow_saves.record import Record, clean_text

_BOARDS = (boards.UCI, boards.UTTT, boards.DIAGRAM, boards.CELLS)
_BELOW_TAGS = (objects.JSON, tables.CSV, bare.LINK, bare.SUPERXO, *_BOARDS)


def _read_records(source: Source) -> Iterator[Draft]:
    named = [form for form in _FORMS if form.name == source.form and form is not bare.MOVES]
    return pgn.read_records(source, named if source.form else _BELOW_TAGS)


_RECORDS = Form("record", "a game record", pgn.has_tags, _read_records)
# The first of these that claims a text has it.
_DECLARED = (*gomoku.FORMS, tables.CSV, objects.JSON, _RECORDS, bare.LINK, bare.SUPERXO)
# Each of these that claims a text is tried on all of it.
_BARE = (*_BOARDS, bare.SCORES, bare.COLUMN, bare.MOVES)
_FORMS = (*_DECLARED, *_BARE, gomoku.OFFSETS)

FORMATS = (*NOTATIONS, *(form.name for form in _FORMS))
"""What `format` may be."""
_ALIASES = {"record": "", "pgn": "", "jsonl": "json", "kaggle": "json"}
_MOVES_SHOWN = 12
_NO_DATE = "the date is not clear, so its text is kept in a DateText tag"
_NO_CLOCKS = "the clocks are not kept; they need a TimeControl such as 180+2, and one on every move"


class Export(NamedTuple):
    write: Callable[[Record], str]
    """One game's text. Raises `InarowError` if the form cannot hold it."""
    header: str = ""


EXPORTS = {
    "record": Export(lambda record: pgn.format_record(record) + "\n"),
    "csv": Export(tables.format_row, tables.HEADER),
    "jsonl": Export(objects.format_object),
    "zero-based": Export(bare.format_list),
    "sgf": Export(gomoku.format_sgf),
}


class Reading(NamedTuple):
    """A game, what its form is called, and the line that it begins on."""

    record: Record
    form: str
    line: int
    losses: tuple[str, ...] = ()
    """What the file says of the game that the record does not keep."""

    def __str__(self) -> str:
        return f"{self.title}, {self.form}"

    @property
    def title(self) -> str:
        return find_game(self.record.game).title or self.record.game

    @property
    def summary(self) -> str:
        """The game on one line, for a person to check that it was read as it was meant."""
        record = self.record
        moves = [*record.moves[:_MOVES_SHOWN], *["..."] * (len(record.moves) > _MOVES_SHOWN)]
        words = filter(None, [record.start, *moves, record.result if record.finished else ""])
        names = f"{record.first.name} v {record.second.name}"
        return clean_text(f"{self.title}, {names}: {' '.join(words) or 'no moves'}")


def read_games(
    text: str, game: str | None = None, format: str | None = None, are_openings: bool = False
) -> Iterator[Reading | Rejection]:
    """As `read_text`, with the form that each game was read in.

    In a file of openings, each line is a position, even if it holds only one move.
    """
    check_size(len(text))
    return _read(replace(_source(text, game, format), are_openings=are_openings))


def _source(text: str, game: str | None, format: str | None) -> Source:
    name = (format or "").strip().lower()
    name = _ALIASES.get(name, name)
    if name and name not in FORMATS:
        raise SpecError(f"unknown format {quoted(name)}; choose from {', '.join(FORMATS)}")
    notation = NOTATIONS.get(name)
    return Source(text, find_game(game) if game else None, "" if notation else name, notation)


def _read(source: Source) -> Iterator[Reading | Rejection]:
    decision, is_empty = _decide(source), True
    if isinstance(decision, Rejection):
        yield decision
        return
    orders = cache(lambda: {o for d in decision.drafts() for o in order_of_date(d.tag("date"))})
    for draft in decision.drafts():
        played, is_empty = decision.play(draft), False
        if isinstance(played, Rejection):
            yield played
        elif played:
            form, day = draft.form or decision.form.title, draft.tag("date")
            form = "a board" if form == bare.MOVES.title and not draft.moves else form
            if played.notation.title and not draft.notation:
                form += f"{',' * (form != bare.MOVES.title)} {played.notation.title}"
            is_unclear = decision.form in (tables.CSV, objects.JSON) and day and not read_date(day)
            record = to_record(draft, played, date_in_column(day, orders) if is_unclear else None)
            losses = [_NO_DATE] if day.strip("?./- ") and not record.date else []
            if draft.clocks and not (record.control and len(draft.clocks) == len(record.moves)):
                losses.append(_NO_CLOCKS)
            yield Reading(record, form, draft.line, tuple(losses))
    if is_empty:
        yield NO_GAMES


def _decide(source: Source) -> Decision | Rejection:
    named = next((form for form in _FORMS if form.name == source.form), None)
    declared = next((form for form in _DECLARED if form.claims(source)), None)
    if declared and (named in (None, declared) or declared is _RECORDS):
        return Decision(source, declared)
    if named and source.top and (declared or not named.is_bare):
        if named in (bare.MOVES, bare.SUPERXO) and declared in (bare.SUPERXO, None):
            return Decision(source, named)
        found = f"; it is {declared.title}" if declared else ""
        return Rejection(source.top[0].number, f"this text is not {named.title}{found}")
    forms = [named] if named else [form for form in _BARE if form.claims(source)]
    if not any(form in _BOARDS for form in forms) and (refusal := tables.unknown_table(source)):
        return replace(refusal, count=sum(1 for _ in source.body()))
    may_be_offsets = not (named or source.notation) and gomoku.OFFSETS.claims(source)
    if may_be_offsets and source.are_openings and is_gomoku(source.game):
        forms = [gomoku.OFFSETS]
    decision = decide(source, forms)
    if may_be_offsets and isinstance(decision, Rejection) and "--" not in decision.reason:
        advice = "; if these are Gomocup's offsets, give --game gomoku --format offsets"
        return replace(decision, reason=decision.reason + advice * (", " in source.head[0].text))
    return decision


def readings(text: str, game: str | None = None) -> list[Reading]:
    """The text's first game or position: once, or in each of the ways that it can be read.

    `game` is tried first. If nothing fits, `NotationError` gives the cause.
    """
    try:
        return _readings(text, game, None)
    except InarowError:
        with suppress(InarowError):
            return _readings(text, None, None)
        raise


def _readings(text: str, game: str | None, format: str | None) -> list[Reading]:
    item = next(read_games(text, game, format))
    if isinstance(item, Reading):
        return [item]
    if item.candidates and not game:
        return [reading for name in item.candidates for reading in _readings(text, name, format)]
    if item.formats and not format:
        return [reading for name in item.formats for reading in _readings(text, game, name)]
    raise NotationError(str(item))


def read_text(
    text: str, game: str | None = None, format: str | None = None
) -> Iterator[Record | Rejection]:
    """Each game in the text, or why it was left out.

    `game` is for games that name none, and `format` for text that does not show its form.
    """
    for item in read_games(text, game, format):
        yield item.record if isinstance(item, Reading) else item


def read_stream(
    stream: BinaryIO, game: str | None = None, format: str | None = None
) -> Iterator[Record | Rejection]:
    """As `read_text`, for bytes in any usual encoding. Raises `ReadError`."""
    yield from read_text(decode(decoding.bytes_of_stream(stream)), game, format)


def read_file(
    path: str | os.PathLike[str], game: str | None = None, format: str | None = None
) -> Iterator[Record | Rejection]:
    """As `read_text`, for a file. Raises a `ReadError` that names it."""
    try:
        text = decode(decoding.bytes_of_file(path))
    except ReadError as error:
        raise ReadError(f"{clean_text(os.fspath(path))}: {error}") from None
    yield from read_text(text, game, format)


class PositionReader:
    """Reads the game's own notation, and failing that, any form that `import` reads on one line.

    As in a file, a 0 in one list settles that all are counted from 0.
    """

    def __init__(self, game: Game, format: str | None = None) -> None:
        self._source = replace(_source("", None, format), game=game)
        self._game, self._format, self._counted_from_one = game, format, False

    def look_ahead(self, lines: Iterable[str]) -> None:
        """Take note of any list with a 0 among the lines that are to come."""
        likely = (line for line in lines if "0" in line and re.search(r"[,;\t\[(]|\d \d", line))
        self._source.follows_zero = any("list with zero" in self._looks(line) for line in likely)

    def _looks(self, line: str) -> set[str]:
        source = replace(self._source, text=line)
        if self._format or not is_ours(self._game) or boards.CELLS.claims(source):
            return set()
        form = objects.JSON if objects.JSON.claims(source) else bare.MOVES
        draft = next(form.read(source), None)
        return looks_of(draft, self._game) if draft else set()

    def read(self, line: str) -> Match:
        """Raises an `InarowError` that names the cause."""
        if not line.strip():
            return Match(self._game)
        try:
            if not self._format:
                return Match(self._game, line)
        except InarowError:
            if not (replace(self._source, text=line).head or bare.LINK_TARGET.search(line)):
                raise
        looks = self._looks(line)
        if "list with zero" in looks:
            if self._counted_from_one:
                reason = "this list is counted from 0, but earlier ones were read as counted from 1"
                raise NotationError(f"{reason}; say which with --format zero-based or one-based")
            self._source.follows_zero = True
        item, *others = islice(_read(replace(self._source, text=line)), 2)
        if others:
            raise NotationError("there is more than one position here")
        if isinstance(item, Rejection):
            raise NotationError(str(item).partition(": ")[2])
        if item.record.game != self._game.spec:
            raise NotationError(f"this is a position of {item.record.game}, not {self._game.spec}")
        self._counted_from_one |= "list" in looks and not self._source.follows_zero
        return item.record.match()
