"""Adding pasted games to Past games, and what to tell the user of it."""

from typing import NamedTuple

from inarow import InarowError
from inarow.wording import plural
from inarow_saves import Record, Rejection, Store, import_games
from inarow_saves.annotations import load_tree, save_tree
from inarow_saves.formats.reading import Reading, read_games
from inarow_saves.importing import is_empty
from inarow_saves.progress.people import claim_named, last_id, own_name
from inarow_tui.terminal.decoder import MAX_GAMES_BYTES

# On a full disk, every later change is one more try at writing each of these.
MAX_UNSAVED = 50
_FULL = "Past games is full; delete some games"
_PLAIN_FORMS = ("a game record", "moves")
"""Those that go without saying."""


class Pasted(NamedTuple):
    """`record` is the last of the games, as stored.

    `candidates` asks which game was meant, and `formats` which form.
    """

    words: str
    record: Record | None = None
    whole: bool = False
    candidates: tuple[str, ...] = ()
    formats: tuple[str, ...] = ()

    @property
    def asks(self) -> bool:
        return bool(self.candidates or self.formats)


def paste(store: Store, text: str, game: str, format: str = "") -> Pasted:
    """Add the games in `text`. `game` and `format`, unless empty, say what the text does not."""
    if len(text.encode(errors="replace")) > MAX_GAMES_BYTES:
        limit = f"A paste holds {MAX_GAMES_BYTES:,} bytes at most."
        return Pasted(f"{limit} Use inarow import for more.")
    try:
        items = list(read_games(text, game, format))
    except InarowError as error:
        return Pasted(f"Not added: {error}.")
    read = [item for item in items if isinstance(item, Reading) and not is_empty(item.record)]
    rejections = [item for item in items if isinstance(item, Rejection)]
    if candidates := next((r.candidates for r in rejections if r.candidates), ()):
        return Pasted("Which game is this from?", candidates=candidates)
    if formats := next((r.formats for r in rejections if r.formats), ()):
        return Pasted("How are these moves written?", formats=formats)
    if not read:
        return Pasted(f"Not added: {rejections[0] if rejections else 'there are no moves here'}.")
    return _add(store, read, rejections)


def _add(store: Store, read: list[Reading], rejections: list[Rejection]) -> Pasted:
    records = [reading.record for reading in read]
    before, report = last_id(store), import_games(store, records)
    claim_named(store, own_name(store), after=before)
    unwritten = [r for r in records[report.added + report.known :] if not store.find(r)]
    waiting = unwritten[: store.room]
    if len(waiting) > MAX_UNSAVED:
        return Pasted(f"{len(unwritten):,} games were not added: the saves file takes none.")
    with store.backlog.batch():
        for record in waiting:
            saved = store.backlog.save(record, imported=True)
            if record.annotations:
                save_tree(store, saved, load_tree(store, saved))
    added, refused = report.added + len(waiting), len(unwritten) - len(waiting)
    known = len(records) - added - refused
    if refused and not added:
        return Pasted(f"Not added: {_FULL}.")

    words = f"Added {plural(added, 'game')}."
    if len(records) == 1 and not added:
        words = "That game is already here."
    elif known:
        words += f" {known:,} already here."
    if waiting and not store.saving:
        words += " Not saved to disk yet."
    if refused:
        words += f" Left out {refused:,}: {_FULL}."
    if rejections:
        words += f" Left out {sum(r.count for r in rejections):,}: {rejections[0]}."
    if added and read[0].form not in _PLAIN_FORMS:
        words += f" Read as {read[0].form}."
    if loss := next((loss for reading in read for loss in reading.losses), ""):
        words += f" Note: {loss}."
    last = next(filter(None, map(store.find, reversed(records))), None)
    return Pasted(words, last, whole=not (rejections or refused))
