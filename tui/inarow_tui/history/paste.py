"""Adding pasted games to Past games, and what to tell the user of it."""

from typing import NamedTuple

from inarow import InarowError
from inarow.wording import plural
from inarow_saves import Record, Store, import_games, read_text

# Below the size at which the terminal driver cuts a paste short, which would make up a game.
MAX_BYTES = 60_000
# Without a disk, each game added is one more try at writing them all.
MAX_UNSAVED = 50
_FULL = "the library is full; delete some games"


class Pasted(NamedTuple):
    """`record` is the last of the games, as stored. `candidates` asks which game was meant."""

    words: str
    record: Record | None = None
    whole: bool = False
    candidates: tuple[str, ...] = ()


def paste(store: Store, text: str, game: str) -> Pasted:
    """Add the games in `text`. `game`, unless empty, is for moves that name none."""
    if len(text.encode(errors="replace")) > MAX_BYTES:
        return Pasted(f"A paste holds {MAX_BYTES:,} bytes at most. Use inarow import for more.")
    try:
        items = list(read_text(text, game or None))
    except InarowError as error:
        return Pasted(f"Not added: {error}.")
    records = [item for item in items if isinstance(item, Record)]
    rejections = [item for item in items if not isinstance(item, Record)]
    if candidates := next((r.candidates for r in rejections if r.candidates), ()):
        return Pasted("Which game are these moves from?", candidates=candidates)
    if not records:
        return Pasted(f"Not added: {rejections[0]}.")

    report = import_games(store, records)
    unwritten = [r for r in records[report.added + report.known :] if not store.find(r)]
    waiting = unwritten[: store.room]
    if len(waiting) > MAX_UNSAVED:
        return Pasted(f"{len(unwritten):,} games were not added: the saves file takes none.")
    for record in waiting:
        store.save(record)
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
        words += f" Left out {len(rejections):,}: {rejections[0]}."
    last = next(filter(None, map(store.find, reversed(records))), None)
    return Pasted(words, last, whole=not (rejections or refused))
