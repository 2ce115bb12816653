"""Compiling and loading kernels in the background, so that the engine keeps answering."""

import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec

from inarow.agent import Stop
from inarow.registry import kernel_packages
from inarow.search import cache, compiled

COMPILING = "compiling the engines, once"
WEAKER = "no numba: agents are weaker"


class Warmup:
    """Compiles in a process of its own, which takes its memory with it when done.

    `announce` is given what the user should know, or an empty text once that is over.
    """

    def __init__(self, announce: Callable[[str], None]) -> None:
        self._announce = announce
        self._lock = threading.Lock()
        self._compiling = {package: threading.Lock() for package in kernel_packages()}
        self._loading: dict[str, threading.Thread] = {}
        self._busy = 0

    def begin(self) -> None:
        """Compile whatever is not in the cache."""
        threading.Thread(target=self._compile_all, daemon=True).start()

    def wait_for(self, package: str, stop: Stop) -> bool:
        """Load a package. False if `stop` came first."""
        if package not in self._loading:
            self._loading[package] = threading.Thread(
                target=self._load, args=[package], daemon=True
            )
            self._loading[package].start()
        while self._loading[package].is_alive() and not stop.is_set():
            self._loading[package].join(0.01)
        return not self._loading[package].is_alive()

    def _compile_all(self) -> None:
        for package in kernel_packages():
            self._compile(package)

    def _compile(self, package: str) -> None:
        if find_spec("numba") is None:
            self._announce(WEAKER)
            return
        with self._compiling[package]:
            if cache.folder(package) is None or cache.is_ready(package):
                return
            command = [sys.executable, "-P", "-m", "inarow.kernels", package]
            with (
                self._notice(),
                suppress(OSError),
                subprocess.Popen(command, stdin=subprocess.PIPE) as process,
            ):
                process.wait()
            if not cache.is_ready(package) and compiled.unavailable():
                self._announce(WEAKER)

    @contextmanager
    def _notice(self) -> Iterator[None]:
        self._count(+1)
        try:
            yield
        finally:
            self._count(-1)

    def _count(self, change: int) -> None:
        with self._lock:
            self._busy += change
            self._announce(COMPILING if self._busy else "")

    def _load(self, package: str) -> None:
        self._compile(package)
        if compiled.unavailable():
            self._announce(WEAKER)
        elif cache.is_ready(package):
            compiled.load(package)
        else:  # The disk kept nothing, so loading compiles.
            with self._notice():
                compiled.load(package)
