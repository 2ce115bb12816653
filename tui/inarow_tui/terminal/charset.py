"""Whether the terminal shows Unicode.

Python takes the C locale for a mistake: it writes UTF-8 all the same, and overwrites `LC_CTYPE`
(PEP 538 and 540). So the encoding of standard output is only half the answer.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

_SET_BY_PYTHON = ("C.UTF-8", "C.utf8", "UTF-8")


def shows_unicode() -> bool:
    """With no locale named at all, as in most containers, it is taken to."""
    if "utf" not in (getattr(sys.__stdout__, "encoding", "") or "utf").lower():
        return False
    locale = os.environ.get("LC_ALL") or _users_ctype() or os.environ.get("LANG", "")
    codeset = locale.partition(".")[2]
    return "utf" in codeset.lower() if codeset else locale not in ("C", "POSIX")


def _users_ctype() -> str:
    value = os.environ.get("LC_CTYPE", "")
    if value not in _SET_BY_PYTHON:
        return value
    with suppress(OSError):  # Linux keeps the environment as it was at the start.
        for entry in Path("/proc/self/environ").read_bytes().split(b"\0"):
            if entry.startswith(b"LC_CTYPE="):
                return os.fsdecode(entry.removeprefix(b"LC_CTYPE="))
    return ""
