"""All that inarow keeps on a user's disk. `docs/reference/store.md` describes it."""

from typing import TYPE_CHECKING

from inarow.lazy import defer
from inarow_saves.record import Record, Seat, clean_name
from inarow_saves.selection import Filter
from inarow_saves.store import Deleted, Store, data_folder

if TYPE_CHECKING:
    from inarow_saves.formats.decoding import ReadError
    from inarow_saves.formats.draft import Rejection
    from inarow_saves.formats.pgn import format_record
    from inarow_saves.formats.reading import read_file, read_stream, read_text
    from inarow_saves.importing import ImportReport, import_games

__all__ = [
    "Deleted",
    "Filter",
    "ImportReport",
    "ReadError",
    "Record",
    "Rejection",
    "Seat",
    "Store",
    "clean_name",
    "data_folder",
    "format_record",
    "import_games",
    "read_file",
    "read_stream",
    "read_text",
]

# Imported on first use, because the app's first frame needs none of them.
defer(
    __name__,
    {
        "ImportReport": "importing",
        "import_games": "importing",
        "ReadError": "formats.decoding",
        "Rejection": "formats.draft",
        "read_file": "formats.reading",
        "read_stream": "formats.reading",
        "read_text": "formats.reading",
        "format_record": "formats.pgn",
    },
)
