"""Adding pasted games to the library, and what to tell the user of it."""

from typing import NamedTuple

from inarow import InarowError
from inarow_saves import Record, Store, import_games, read_text

# Below the size at which the terminal driver cuts a paste short, which would make up a game.
MAX_BYTES = 60_000
# Without a disk, each game added is one more try at writing them all.
MAX_UNSAVED = 50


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
        return Pasted("Which game are these moves from? Choose, then Enter.", candidates=candidates)
    if not records:
        return Pasted(f"Not added: {rejections[0]}.")

    report = import_games(store, records)
    added = report.added
    if unwritten := records[added + report.known :]:
        if len(unwritten) > MAX_UNSAVED:
            return Pasted(f"{len(unwritten):,} games were not added: the saves file takes none.")
        new = [record for record in unwritten if not store.find(record)]
        added += len([store.save(record) for record in new])

    words = f"Added {added:,} game{'' if added == 1 else 's'}."
    if len(records) == 1 and not added:
        words = "That game is already here."
    elif added < len(records):
        words += f" {len(records) - added:,} already here."
    if rejections:
        words += f" Left out {len(rejections):,}: {rejections[0]}."
    return Pasted(words, store.find(records[-1]), whole=not rejections)
