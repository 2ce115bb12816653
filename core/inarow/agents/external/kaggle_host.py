"""A script that runs one Kaggle agent: `python kaggle_host.py FILE`.

It reads `[observation, configuration]` as a line of JSON, and prints what the agent returns. It
imports nothing of inarow, so that it starts fast.
"""

import json
import os
import sys
from collections.abc import Callable
from numbers import Integral
from pathlib import Path
from types import ModuleType
from typing import Any


class Struct(dict[str, Any]):
    """A dict whose keys are attributes too."""

    def __init__(self, *values: Any, **more: Any) -> None:
        super().__init__(*values, **more)
        self.__dict__ = self


def load(path: Path) -> Callable[..., object]:
    """Execute the file, and return its last callable."""
    try:
        source = path.read_bytes()
    except OSError as error:
        sys.exit(f"{path}: {error.strerror}")
    sys.argv = [str(path)]
    sys.path.append(str(path.resolve().parent))
    module = sys.modules["__agent__"] = ModuleType("__agent__")
    module.__file__ = str(path)
    exec(compile(source, path, "exec"), vars(module))
    callables: list[Callable[..., object]] = list(filter(callable, vars(module).values()))
    if not callables:
        sys.exit(f"{path} defines no function")
    return callables[-1]


def main() -> None:
    # The agent gets neither pipe: it reads nothing, and what it prints is a log.
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    agent = load(Path(sys.argv[1]).expanduser())
    wanted = agent.__code__.co_argcount if hasattr(agent, "__code__") else 2
    for line in questions:
        action = agent(*json.loads(line, object_hook=Struct)[:wanted])
        text = str(int(action)) if isinstance(action, Integral) else ascii(action)
        print(text.replace("\n", " ")[:80], file=answers, flush=True)


if __name__ == "__main__":
    main()
