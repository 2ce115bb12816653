"""How the file is reached and journalled: a write-ahead log, except on a network.

The log's users share an index in mapped memory. A network file system may refuse to map it, or
give each machine its own, which ruins the file. There the older rollback journal is used.
"""

import os
import re
import sqlite3
import sys
from pathlib import Path, PurePath

MOUNTS = Path("/proc/self/mounts")
_NETWORK_TYPES = re.compile(
    r"nfs\d?|cifs|smb\w*|afs|ceph|lustre|gpfs|beegfs|9p|vboxsf|gfs2|ocfs2"
    r"|fuse\.(sshfs|glusterfs|ceph-fuse|rclone)"
)
_DRIVE_REMOTE = 4
# The last is also what SQLite says where it has chosen a kind of locking that maps nothing.
_NO_SHARED_MEMORY = (
    sqlite3.SQLITE_IOERR_SHMMAP,
    sqlite3.SQLITE_IOERR_SHMLOCK,
    sqlite3.SQLITE_CANTOPEN,
)


def file_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a UNC path's server goes into the path."""
    rest = path.as_uri().removeprefix("file://")
    return f"file://{rest}" if rest.startswith("/") else f"file:////{rest}"


def is_on_network(path: Path) -> bool:
    """Whether Windows or Linux says so. On macOS, SQLite finds out for itself."""
    path = Path(os.path.realpath(path))
    if sys.platform == "win32":
        import ctypes

        return ctypes.windll.kernel32.GetDriveTypeW(path.anchor) == _DRIVE_REMOTE
    try:
        lines = MOUNTS.read_text(errors="surrogateescape").splitlines()
    except OSError:
        return False
    types = {}
    for _, folder, kind, *_ in (line.split(" ") for line in lines if line.count(" ") >= 2):
        types[re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), folder)] = kind
    nearest = next((types[str(parent)] for parent in path.parents if str(parent) in types), "")
    return bool(_NETWORK_TYPES.fullmatch(nearest))


def lacks_shared_memory(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) in _NO_SHARED_MEMORY
