"""The classes of one kind, games or agents, by name. Each is imported when first asked for."""

import importlib
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from inarow.errors import PluginError, SpecError, quoted

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_RESERVED = ("human", "exec")


class Registry:
    """Classes of one kind: ours, each at a `module:attribute`, and a `group` of entry points.

    Entry points are not looked at until a list of names, or a name that is not ours, is wanted.
    `admit` gives the class behind one, or raises `PluginError`. A plug-in cannot take a shipped
    name, unless that is among the `yielding`: plug-ins had those first, and keep them.
    """

    def __init__(
        self,
        kind: str,
        group: str,
        shipped: dict[str, str],
        admit: "Callable[[EntryPoint], type]",
        yielding: tuple[str, ...] = (),
    ) -> None:
        self._kind = kind
        self.group = group
        self.shipped = shipped
        self.reserved = tuple(name for name in shipped if name not in yielding)
        """The shipped names that never mean anything else."""
        self.from_files: dict[str, type] = {}
        """The classes that a command line has had read from files. No name here opens one."""
        self._check = admit
        self.forget()

    def forget(self) -> None:
        """Look for plug-ins afresh when they are next wanted."""
        self._points: dict[str, EntryPoint] | None = None
        self._loaded: dict[str, type | PluginError] = {}
        self._refused: list[str] = []

    def is_ours(self, name: str) -> bool:
        """Whether the name stands for a shipped class."""
        return name in self.reserved or (name in self.shipped and name not in self._plugins())

    def names(self) -> list[str]:
        working = (name for name in self._plugins() if isinstance(self._admit(name), type))
        return [*filter(self.is_ours, self.shipped), *working, *self.from_files]

    def problems(self) -> list[str]:
        results = [self._admit(name) for name in self._plugins()]
        return [*(str(r) for r in results if isinstance(r, PluginError)), *self._refused]

    def load(self, name: str) -> Any:
        if self.is_ours(name):
            module, _, attribute = self.shipped[name].partition(":")
            return getattr(importlib.import_module(module), attribute)
        if name in self.from_files:
            return self.from_files[name]
        if name.endswith(".py") and self._kind == "game":
            raise SpecError(
                f"{quoted(name)} is a {self._kind} from a file that is not open; "
                "name the file as the GAME of a command, such as `inarow play`"
            )
        if name not in self._plugins():
            known = ", ".join(self.names())
            raise SpecError(f"unknown {self._kind} {quoted(name)}; choose from {known}")
        if isinstance(kind := self._admit(name), PluginError):
            raise kind.with_traceback(None)
        return kind

    def _plugins(self) -> "dict[str, EntryPoint]":
        if self._points is None:
            from importlib.metadata import entry_points

            self._points = {}
            try:
                points = sorted(entry_points(group=self.group), key=lambda p: (p.name, p.value))
            except (TypeError, ValueError, OSError) as error:
                points = []
                self._refused.append(f"a package's entry points cannot be read: {error!r}")
            for point in points:
                name = point.name.lower()
                refusal = f"the plug-in {quoted(name)} is left out: its name"
                if name in (*self.reserved, *_RESERVED, *self._points):
                    self._refused.append(f"{refusal} is taken")
                elif not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name):
                    self._refused.append(f"{refusal} may hold only letters, digits, - and _")
                else:
                    self._points[name] = point
        return self._points

    def _admit(self, name: str) -> type | PluginError:
        if name not in self._loaded:
            # This stands while it loads, for a plug-in that itself asks for the list of names.
            self._loaded[name] = PluginError(f"the plug-in {name} has not finished loading")
            try:
                self._loaded[name] = self._check(self._plugins()[name])
            except PluginError as error:
                self._loaded[name] = error
        return self._loaded[name]
