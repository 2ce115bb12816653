"""Who may come in under `--authorized-keys`, decided as sshd(8) decides it.

asyncssh has a reader for the file too, but it admits clients that sshd would not. It ignores an
option that it does not know, such as a misspelt `from`, takes `principals` for wildcards, and lets
an exclusion in `from` that it cannot parse match nobody. It also drops an unreadable key silently.
"""

import grp
import hashlib
import logging
import os
import pwd
import re
import stat
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import asyncssh
from asyncssh.auth_keys import SSHAuthorizedKeys
from asyncssh.public_key import SSHOpenSSHCertificate

from inarow.wording import quoted
from inarow_server.home import ServeError
from inarow_server.limits import MAX_KEYS_FILE_BYTES
from inarow_server.transports.ssh.key_options import KeyOptions, parse_options


def key_id(public_data: bytes) -> str:
    return hashlib.sha256(public_data).hexdigest()


def why_exposed(path: Path) -> str | None:
    """How another user could write or replace the file, and the remedy. None if nobody could."""
    real = Path(os.path.realpath(path))
    for each in dict.fromkeys([real, *real.parents, *path.absolute().parents]):
        with suppress(OSError):  # Reading the file will give the cause.
            status = each.stat()
            if status.st_uid not in (0, os.geteuid()):
                return f"{each} belongs to another user; give it to root or to the server's user"
            # In a sticky folder, such as /tmp, a file can be replaced only by its owner.
            is_sticky = stat.S_ISDIR(status.st_mode) and status.st_mode & stat.S_ISVTX
            by_group = status.st_mode & stat.S_IWGRP and not _is_private(status.st_gid)
            if not is_sticky and (status.st_mode & stat.S_IWOTH or by_group):
                return f"other users can write to {each}; stop that with chmod go-w"
    return None


def _is_private(group: int) -> bool:
    """Whether the server's user is alone in a group. Many systems give each user such a group."""
    try:
        members = {*grp.getgrgid(group).gr_mem}
        members |= {user.pw_name for user in pwd.getpwall() if user.pw_gid == group}
        return members == {pwd.getpwuid(os.geteuid()).pw_name}
    except KeyError:
        return False


log = logging.getLogger(__name__)

_KEY_TYPES = {
    "ssh-ed25519",
    "ssh-rsa",
    "ecdsa-sha2-nistp256",
    "ecdsa-sha2-nistp384",
    "ecdsa-sha2-nistp521",
    "sk-ssh-ed25519@openssh.com",
    "sk-ecdsa-sha2-nistp256@openssh.com",
}
_ALIASES = {"rsa-sha2-256": "ssh-rsa", "rsa-sha2-512": "ssh-rsa"}
_MIN_RSA_BITS = 1024
# Every key begins with the length of its type's name, which is AAAA in base64.
_LINE = re.compile(
    r'(?:(?P<options>(?:\\"|"(?:\\"|[^"])*+"|[^" \t])++)[ \t]+)??'
    r"(?P<type>[\w@.-]+)[ \t]+(?P<key>AAAA[^ \t\r]*)(?P<comment>.*)"
)
_KEY = re.compile(r"[ \t]AAAA[A-Za-z0-9+/]{60}")


@dataclass(frozen=True)
class _Entry:
    key: asyncssh.SSHKey
    options: KeyOptions
    comment: str


class AuthorizedKeys:
    """Like sshd, it follows changes to the file. Each reading logs the lines at fault."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._can_change = path.is_file()  # A pipe can be read only once.
        self._version = self._stat()
        self._entries = self._read()

    def find(self, key: asyncssh.SSHKey, address: str) -> KeyOptions | None:
        """The options of the first line that accepts `key` from `address`."""
        for options in self._in_force(key, address):
            if not options.cert_authority:
                return options
        return None

    def find_certificate(
        self, certificate: SSHOpenSSHCertificate, user: str, address: str
    ) -> KeyOptions | None:
        """Likewise for a certificate, whose signature, dates and own options asyncssh checks."""
        for options in self._in_force(certificate.signing_key, address):
            if options.principals is None:
                is_named = user in certificate.principals
            else:
                is_named = not options.principals.isdisjoint(certificate.principals)
            if options.cert_authority and is_named:
                return options if _is_strong(certificate.key) else None
        return None

    def lists(self, id: str) -> bool:
        """Whether a line that has not expired gives the key with this id a terminal."""
        self._refresh()
        return any(
            time.time() <= options.expiry and options.pty and options.command is None
            for options in self._entries.get(id, ())
        )

    def _in_force(self, key: asyncssh.SSHKey, address: str) -> Iterator[KeyOptions]:
        self._refresh()
        for options in self._entries.get(key_id(key.public_data), ()):
            in_place = options.addresses is None or options.addresses.matches(address)
            if in_place and time.time() <= options.expiry:
                yield options

    def _stat(self) -> tuple[object, ...] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_ctime_ns, why_exposed(self._path)

    def _refresh(self) -> None:
        if self._can_change and (version := self._stat()) != self._version:
            self._version = version
            try:
                self._entries = self._read()
            except ServeError as error:
                self._entries = {}
                log.error("nobody can log in: %s", error)

    def _read(self) -> dict[str, list[KeyOptions]]:
        entries: dict[str, list[KeyOptions]] = {}
        for number, raw in enumerate(self._text().split("\n"), 1):
            # Files that were joined with `cat` have their byte-order marks on later lines.
            line = raw.removeprefix("\ufeff").lstrip(" \t")
            if not line.strip() or (line.startswith("#") and "\r" not in line.rstrip()):
                continue
            try:
                entry = _parse_line(line)
            except ValueError as error:
                log.warning("%s, line %d is ignored: %s", self._path, number, error)
                continue
            entries.setdefault(key_id(entry.key.public_data), []).append(entry.options)
            if cause := _why_closed(entry):
                log.warning("%s, line %d is ignored: %s", self._path, number, cause)
            elif cause := _why_partial(entry):
                log.warning("%s, line %d is honoured only in part: %s", self._path, number, cause)
        if not entries:
            raise self._error("it should hold public keys, one a line, as in ~/.ssh/id_ed25519.pub")
        return entries

    def _text(self) -> str:
        if self._can_change and (cause := why_exposed(self._path)):
            raise self._error(cause)
        try:
            with self._path.open("rb") as file:
                data = file.read(MAX_KEYS_FILE_BYTES + 1)
        except OSError as error:
            raise self._error(error.strerror) from None
        if len(data) > MAX_KEYS_FILE_BYTES:
            raise self._error(f"it is over {MAX_KEYS_FILE_BYTES:,} bytes")
        return data.decode(errors="replace")  # A comment may be in any encoding.

    def _error(self, cause: str | None) -> ServeError:
        return ServeError(f"cannot read keys from {self._path}: {cause}")


def _parse_line(line: str) -> _Entry:
    """Raises ValueError with a cause that never quotes the line, which may be a private key's."""
    if line.startswith("#"):
        raise ValueError("it is all one comment, since a CR alone ends no line; use LF or CRLF")
    found = _LINE.fullmatch(line)
    if found is None:
        if "\0" in line:
            raise ValueError("it is not plain text; if the file is UTF-16, save it as UTF-8")
        if _KEY.search(line):
            raise ValueError(
                "its key has no type before it, or its options have a stray space or quote"
            )
        raise ValueError("it holds no public key")
    kind = _ALIASES.get(found["type"], found["type"])
    if kind not in _KEY_TYPES:
        raise ValueError(f"OpenSSH takes no key of type {quoted(kind)} here")
    text = f"{kind} {found['key']}".encode()
    try:
        key = asyncssh.import_public_key(text)
    except ValueError:
        key = None
    # The import skips characters that are not base64, so only writing it back shows them.
    if key is None or key.export_public_key().strip() != text:
        raise ValueError(f"the key is damaged, cut short or not of type {kind}")
    if not _is_strong(key):
        raise ValueError(f"an RSA key needs at least {_MIN_RSA_BITS} bits")
    options, comment = parse_options(found["options"] or ""), found["comment"]
    # ssh-keygen's own comment is USER@HOST.
    name = "" if options.cert_authority else comment.partition("@")[0].strip()
    return _Entry(key, replace(options, name=name), comment)


def _is_strong(key: asyncssh.SSHKey) -> bool:
    if key.get_algorithm() == "ssh-rsa":
        return bool(getattr(key.pyca_key, "key_size", 0) >= _MIN_RSA_BITS)
    return key.get_algorithm() in _KEY_TYPES


def _why_closed(entry: _Entry) -> str | None:
    """Why a line that is well formed gets nobody as far as the app."""
    options = entry.options
    if options.expiry < time.time():
        return "its expiry-time has passed"
    if options.addresses is not None and options.addresses.matches_nothing:
        return "from= allows no address, and host names are not looked up"
    if options.principals is not None and not options.principals:
        return "principals= names nobody"
    if options.command is not None:
        return "command= allows only that command, which this server does not run"
    if not options.pty:
        return "the app needs a terminal; add the option pty after restrict or no-pty"
    return None


def _why_partial(entry: _Entry) -> str | None:
    options = entry.options
    if options.addresses is not None and options.addresses.ignored:
        return f"from= matches addresses, and {quoted(options.addresses.ignored[0])} is not one"
    if _KEY.search(entry.comment):
        return "its comment holds another key, which needs a line of its own"
    return None


class KeyCheck(SSHAuthorizedKeys):
    """`offered` is told each key before its signature is checked; a certificate gives its own."""

    def __init__(
        self,
        keys: AuthorizedKeys,
        connection: asyncssh.SSHServerConnection,
        offered: Callable[[asyncssh.SSHKey], None],
    ) -> None:
        super().__init__()
        self._keys = keys
        self._offered = offered
        # No public hook is shown the certificate, and its key says whose games these are.
        self._validate_certificate = connection._validate_openssh_certificate
        connection._validate_openssh_certificate = self._see_certificate  # type: ignore[method-assign]

    async def _see_certificate(
        self, username: str, cert: SSHOpenSSHCertificate
    ) -> asyncssh.SSHKey | None:
        self._user, self._certificate = username, cert
        return await self._validate_certificate(username, cert)

    def validate(
        self,
        key: asyncssh.SSHKey,
        client_host: str,
        client_addr: str,
        cert_principals: Sequence[str] | None = None,
        ca: bool = False,
        cert_command: str | None = None,
    ) -> Mapping[str, object] | None:
        """A certificate's command is left to `restriction`, which tells the visitor why."""
        if ca:
            self._offered(self._certificate.key)
            options = self._keys.find_certificate(self._certificate, self._user, client_addr)
        else:
            self._offered(key)
            options = self._keys.find(key, client_addr)
        if options is None:
            return None
        return {
            "command": options.command,
            "no-pty": not options.pty,
            "no-touch-required": not options.touch_required,
            "verify-required": options.verify_required,
            "principals": options.principals,
            "name": options.name,
            "listed-key": key_id(key.public_data),  # For a certificate, its authority's.
        }


def restriction(connection: asyncssh.SSHServerConnection) -> str | None:
    """Why the key that has logged in may not have the app, if its line or certificate says so."""
    commands = (
        connection.get_key_option("command"),
        connection.get_certificate_option("force-command"),
    )
    if commands != (None, None):
        return "Your key may only run a command that this server does not run."
    if not (
        connection.check_key_permission("pty") and connection.check_certificate_permission("pty")
    ):
        return "Your key may not have a terminal, and the app needs one."
    return None
