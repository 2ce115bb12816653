"""Names that a package offers without importing them until they are asked for."""

import importlib
import sys
from collections.abc import Mapping


def defer(package: str, modules: Mapping[str, str]) -> None:
    """Let the package import each name, when it is first used, from the module given for it.

    Type checkers do not see this, so the package also imports the names under `TYPE_CHECKING`.
    """
    names = vars(sys.modules[package])

    def find(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        names[name] = getattr(importlib.import_module(f"{package}.{modules[name]}"), name)
        return names[name]

    names.update(__getattr__=find, __dir__=lambda: sorted({*names, *modules}))
