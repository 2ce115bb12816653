"""`inarow serve` on loopback, and the real OpenSSH client with throwaway keys."""

import hashlib
import os
import re
import subprocess
import time
from base64 import b64decode
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from tests.terminal import INAROW, Terminal, survivors

HOME_SCREEN, NAME_SCREEN = "New match", "keeps the name"


class Host:
    """A server with its data, keys and log in `folder`. Leaving the `with` block ends it all.

    After `stop`, `start` brings it back with the same data.
    """

    def __init__(self, folder, *flags, env=None, program=INAROW):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data = self.folder / "home" / "server"
        self._flags, self._program = flags, program
        self._env = {"INAROW_HOME": str(self.folder / "home"), **(env or {})}
        self._log = self.folder / "log"
        self._terminals = ExitStack()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self._terminals.close()
        self.stop()

    @property
    def log(self):
        """All that the server has printed since it last started."""
        return self._log.read_text()

    def start(self):
        command = [*self._program, "serve", "--host", "127.0.0.1", "--port", "0", "--engines", "1"]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, *map(str, self._flags)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env={**os.environ, **self._env},
            )
        self.wait_for_log("To play: ")
        self.port = int(re.search(r"ssh -p (\d+)", self.log)[1])
        if "--web" in self._flags:
            self.wait_for_log("In a browser: ")
            found = re.search(r"In a browser: (?:\S+ \(served on port |\S+:)(\d+)", self.log)
            self.url = f"http://127.0.0.1:{found[1]}"
            self._flags = (*self._flags, "--web", found[1])  # A restart keeps the address.

    def stop(self):
        """Send SIGTERM, and return the exit status."""
        children = self.children()
        self.process.terminate()
        try:
            return self.process.wait(20)
        finally:
            self.process.kill()
            assert not survivors(children, 5), "the server left processes behind"

    def wait_for_log(self, text, count=1):
        self.wait(lambda: self.log.count(text) >= count)

    def wait(self, test, timeout=30):
        deadline = time.monotonic() + timeout
        while not test():
            assert self.process.poll() is None and time.monotonic() < deadline, self.log
            time.sleep(0.02)

    def children(self):
        if self.process.poll() is not None:
            return []
        return psutil.Process(self.process.pid).children(recursive=True)

    def parent(self):
        """The warm process that the apps are forked from, if there is one."""
        return next((process for process, folder in self._forked() if folder == "/"), None)

    def apps(self):
        """The visitors' processes."""
        return [process for process, folder in self._forked() if folder != "/"]

    def _forked(self):
        for child in self.children():
            with suppress(psutil.NoSuchProcess):
                if "inarow_server.apps.warm_parent" in " ".join(child.cmdline()):
                    yield child, child.cwd()

    def key(self, name):
        """The file of the private key called `name`, made when first asked for."""
        return make_key(self.folder / f"{name}.key")

    def home_of(self, name):
        """Where the server keeps the data of the key called `name`."""
        public = self.key(name).with_suffix(".key.pub").read_text().split()[1]
        return self.data / "visitors" / hashlib.sha256(b64decode(public)).hexdigest()

    def options(self, key=None):
        """Options for ssh, scp or sftp that use nothing of the user's own."""
        settings = {
            "Port": self.port,
            "UserKnownHostsFile": self.folder / "known_hosts",
            "GlobalKnownHostsFile": "/dev/null",
            "StrictHostKeyChecking": "accept-new",
            "IdentityAgent": "none",
            "IdentitiesOnly": "yes",
            "IdentityFile": self.key(key) if key else "none",
            "EscapeChar": "none",
        }
        return ["-F", "/dev/null", *(f"-o{name}={value}" for name, value in settings.items())]

    def ssh(self, name="ada", *options, key=True, command=(), **terminal):
        """A `Terminal` running ssh. `key` is a key's name, True for `name`, or None for a guest."""
        options = [*options, *self.options(name if key is True else key), "-l", name]
        return self._terminals.enter_context(
            Terminal("ssh", *options, "127.0.0.1", *command, **terminal)
        )

    def visit(self, *arguments, **options):
        """As `ssh`, and wait for the Home screen."""
        terminal = self.ssh(*arguments, **options)
        reach_home(terminal)
        return terminal


def reach_home(terminal):
    """A key's first visit confirms its name on the way."""
    terminal.wait(lambda text: HOME_SCREEN in text or NAME_SCREEN in text)
    if NAME_SCREEN in terminal.text:
        terminal.press("enter")
    terminal.wait(HOME_SCREEN)


def make_key(path):
    if not path.exists():
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path
