"""Where compiled kernels are kept. This module does not import numba."""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

VARIABLE = "INAROW_KERNEL_CACHE"
_KEEP_SECONDS = 30 * 24 * 3600
_READY = "ready"


@cache
def root() -> Path | None:
    """The cache folder; else a temporary one for this process and its children; else None."""
    with suppress(OSError):
        folder = Path(os.environ.get(VARIABLE) or user_cache_path("inarow", appauthor=False))
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return folder
    with suppress(OSError):
        os.environ[VARIABLE] = spare = tempfile.mkdtemp(prefix="inarow-kernels-")
        atexit.register(shutil.rmtree, spare, ignore_errors=True)
        return Path(spare)
    return None


@cache
def folder(package: str) -> Path | None:
    """The folder for a kernel package as it stands now.

    numba notices a change to a kernel's own file, but not to the rules that it inlines. So the
    name holds a hash of all that the package can use, and of what numba itself goes by.
    """
    if (base := root()) is None:
        return None
    kernels, name = Path(__file__).parent, package.rpartition(".")[2]
    digest = hashlib.sha256(f"{sys.version} {version('numba')} {kernels}".encode())
    for place in (kernels, kernels / name, kernels.parent / "games"):
        for path in sorted(place.glob("*.py")):
            digest.update(path.read_bytes() + str(path.stat().st_mtime).encode())
    return base / f"kernels-{name}-{digest.hexdigest()[:16]}"


def is_ready(package: str) -> bool:
    """Whether importing the package will find its kernels compiled."""
    place = folder(package)
    return place is not None and (place / _READY).exists()


def mark_ready(package: str) -> None:
    """Note that the package is compiled, and clear away folders that have long gone unused."""
    if (place := folder(package)) is None:
        return
    with suppress(OSError):
        (place / _READY).touch()
        for marker in place.parent.glob(f"kernels-*/{_READY}"):
            if time.time() - marker.stat().st_mtime > _KEEP_SECONDS:
                shutil.rmtree(marker.parent, ignore_errors=True)
