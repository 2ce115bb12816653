"""What the user has chosen about the look of the app."""

from __future__ import annotations

from dataclasses import asdict, dataclass, fields

from inarow_saves import Store
from inarow_tui.terminal.charset import shows_unicode


@dataclass(frozen=True)
class Settings:
    dark: bool = True
    ascii: bool = False
    animate: bool = True
    numpad: bool = False

    @classmethod
    def recall(cls, store: Store) -> Settings:
        stored = store.setting("look", {})
        values = {"ascii": not shows_unicode()}
        if isinstance(stored, dict):
            names = (field.name for field in fields(cls))
            values |= {name: stored[name] for name in names if isinstance(stored.get(name), bool)}
        return cls(**values)

    def remember(self, store: Store) -> None:
        """Symbols follow each terminal until the user chooses them."""
        values, stored = asdict(self), store.setting("look", {})
        chosen_before = isinstance(stored, dict) and "ascii" in stored
        if not chosen_before and self.ascii != shows_unicode():
            del values["ascii"]
        store.set_setting("look", values)
