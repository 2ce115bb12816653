"""What the user has chosen about the look of the app."""

from __future__ import annotations

import sys
from dataclasses import asdict, dataclass, fields

from inarow_saves import Store


@dataclass(frozen=True)
class Settings:
    dark: bool = True
    ascii: bool = False
    animate: bool = True
    numpad: bool = False

    @classmethod
    def recall(cls, store: Store) -> Settings:
        stored = store.setting("look", {})
        values = {"ascii": "utf" not in (getattr(sys.__stdout__, "encoding", "") or "utf").lower()}
        if isinstance(stored, dict):
            names = (field.name for field in fields(cls))
            values |= {name: stored[name] for name in names if isinstance(stored.get(name), bool)}
        return cls(**values)

    def remember(self, store: Store) -> None:
        store.set_setting("look", asdict(self))
