"""All that inarow keeps on a user's disk. `docs/saves.md` is the guide."""

from inarow_saves.folder import data_folder
from inarow_saves.record import Record, Seat, clean_name
from inarow_saves.store import Store

__all__ = ["Record", "Seat", "Store", "clean_name", "data_folder"]
