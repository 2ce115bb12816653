"""A script that starts programs for its owner, one at a time, and kills all that each one starts.

Its standard input is a socket to the owner. However the owner ends, that closes, and the program
is killed. On Linux the keeper adopts orphans, so a process cannot escape by leaving its group.

    owner                                          keeper
    {"words", "folder", "env", "scratch"}
    and three pipes                             →
                                                ←  {"pid"}, or {"error"} and no more
                                                ←  {"status"}, if the program ends by itself
    a new line                                  →
                                                ←  {"gone"}

With "scratch", the command gets one more word: a temporary folder that is removed after it.
It imports nothing of inarow, so that it starts fast.
"""

import ctypes
import json
import os
import select
import signal
import socket
import sys
from contextlib import ExitStack, suppress
from subprocess import Popen
from typing import Any

_PR_SET_CHILD_SUBREAPER = 36


def main() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signals, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake)
    # Only the owner acts on these signals. Programs would inherit SIG_IGN, but not a handler.
    for number in (signal.SIGCHLD, signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    with socket.socket(fileno=0) as owner, suppress(ConnectionError):
        while _keep_one(owner, signals):
            pass


def _keep_one(owner: socket.socket, signals: int) -> bool:
    """Serve one request. False once the owner has gone."""
    text, pipes, _, _ = socket.recv_fds(owner, 1 << 16, 3)
    while not text.endswith(b"\n"):
        if not (more := owner.recv(1 << 16)):
            return False
        text += more
    with ExitStack() as scratch:
        message = _run(json.loads(text), pipes, owner, signals, scratch)
    _tell(owner, **message)
    return True


def _run(
    request: dict[str, Any],
    pipes: list[int],
    owner: socket.socket,
    signals: int,
    scratch: ExitStack,
) -> dict[str, object]:
    """Run a program until the owner has done with it, and return the last message about it."""
    try:
        if request["scratch"]:
            from tempfile import TemporaryDirectory

            folder = TemporaryDirectory(prefix="inarow-", ignore_cleanup_errors=True)
            request["words"].append(scratch.enter_context(folder))
        program = Popen(
            request["words"],
            stdin=pipes[0],
            stdout=pipes[1],
            stderr=pipes[2],
            cwd=request["folder"],
            env=request["env"],
            start_new_session=True,
        )
    except OSError as error:
        return {"error": error.strerror}
    finally:
        for pipe in pipes:
            os.close(pipe)
    try:
        _tell(owner, pid=program.pid)
        while owner.fileno() not in select.select([owner.fileno(), signals], [], [])[0]:
            os.read(signals, 1 << 10)
            if program.returncode is None and program.poll() is not None:
                _tell(owner, status=program.returncode)
        owner.recv(1)
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(program.pid, signal.SIGKILL)
        program.wait()
        _kill_orphans()
    return {"gone": True}


def _tell(owner: socket.socket, **message: object) -> None:
    owner.sendall(json.dumps(message).encode() + b"\n")


def _kill_orphans() -> None:
    """Kill a generation at a time: as each one dies, its children become ours."""
    with suppress(ChildProcessError):  # None is left.
        while True:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
            killed = [pid for pid in _children() if _kill(pid)]
            if not killed:
                return
            for pid in killed:
                os.waitpid(pid, 0)


def _kill(pid: int) -> bool:
    try:
        os.kill(pid, signal.SIGKILL)
    except PermissionError:  # It has become another user's.
        return False
    return True


def _children() -> list[int]:
    from pathlib import Path

    children = []
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):  # It has just ended.
            parent = (path / "stat").read_bytes().rpartition(b")")[2].split()[1]
            if int(parent) == os.getpid():
                children.append(int(path.name))
    return children


if __name__ == "__main__":
    main()
