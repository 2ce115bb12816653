import asyncio
import os
import re
import signal
import socket
import stat
import subprocess
import sys
from contextlib import closing, suppress
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import asyncssh
import pytest

from inarow import InarowError
from inarow_server.apps.admission import client_encoding, client_environment
from inarow_server.home import Home
from inarow_server.limits import MAX_COLUMNS, MAX_ROWS, ServerLimits
from inarow_server.server import addresses_of
from inarow_server.server import serve as run_server
from inarow_server.transports.ssh.commands import UNKNOWN
from inarow_server.transports.ssh.listener import SshTransport, host_key
from inarow_server.visits import Services, origin
from tests.server.harness import HOME_SCREEN, NAME_SCREEN, Host, reach_home
from tests.terminal import INAROW, survivors

FAILING_LAUNCH = """
import os, random, inarow_tui.launch

def launch(most_games, **_):
    raise RuntimeError(f"{most_games} {'PYTHONINSPECT' in os.environ} {random.random()}")

inarow_tui.launch.launch = launch
"""
UNSAVED_LAUNCH = """
import sys, inarow_tui.launch

def launch(**_):
    print("Your latest changes were not saved.", flush=True)
    sys.exit(inarow_tui.launch.UNSAVED_STATUS)

inarow_tui.launch.launch = launch
"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("host"), env={"SERVER_SECRET": "1"}) as running:
        yield running


def run(*command, **options):
    return subprocess.run(command, input="", capture_output=True, text=True, timeout=30, **options)


def app_of(host, name):
    [app] = [app for app in host.apps() if app.cwd() == str(host.home_of(name))]
    return app


def told(terminal, words):
    """Whether the client failed, with `words` on its first screen and not on the app's."""
    failed = terminal.wait_for_exit() != 0
    last = terminal.output.rpartition(b"\x1b[?1049l")[2]
    return failed and words.encode() in last and b"\x1b[?1049h" not in last


def connect(host, **options):
    """asyncssh's client, for what OpenSSH's cannot be asked to do."""
    plain = {"config": None, "known_hosts": None, "agent_path": None, "client_keys": None}
    return asyncssh.connect("127.0.0.1", host.port, username="eve", **plain | options)


def test_the_server_starts_with_no_warning(host):
    starts = [line.split()[0] for line in host.log.partition("To play")[0].splitlines()]
    assert starts == ["Listening", "Data:", "Host"]


def test_a_key_gets_its_own_folder_under_any_name_and_quitting_leaves_no_process(host):
    earlier = len(host.log)  # Other tests visit this server with the same key.
    for name in "ada", "lovelace":
        terminal = host.visit(name, key="ada")
        app = app_of(host, "ada")
        terminal.press("ctrl+q")
        assert terminal.wait_for_exit() == 0
        assert not survivors([app])
    assert host.log[earlier:].count(f"'ada' ({host.home_of('ada').name[:12]}) came") == 2


def test_a_guest_needs_no_prompt_and_leaves_nothing_when_the_line_drops(host):
    terminal = host.visit("gus", key=None)
    [folder] = (host.data / "guests").iterdir()
    [app] = [app for app in host.apps() if app.cwd() == str(folder)]
    terminal.process.kill()
    assert not survivors([app])
    host.wait(lambda: not folder.exists())


async def test_a_key_that_is_offered_but_not_proved_gives_no_identity(host):
    class Borrowed(asyncssh.SSHKeyPair):
        def sign(self, data):
            return b"no signature"

    key = asyncssh.read_private_key(host.key("victim"))
    kinds = key.sig_algorithms
    borrowed = Borrowed(key.algorithm, key.algorithm, kinds, kinds, key.public_data, None)
    order = "publickey,keyboard-interactive"
    async with connect(host, client_keys=[borrowed], password="", preferred_auth=order) as link:
        process = await link.create_process(term_type="xterm", encoding=None)
        await process.stdout.readuntil(HOME_SCREEN.encode())
    assert "'eve' (guest) came" in host.log
    assert not host.home_of("victim").exists()


def test_the_size_colours_and_mouse_are_each_visitors_own_and_the_environment_is_bare(host):
    sent = "-oSetEnv=COLORTERM=truecolor PYTHONINSPECT=1 INAROW_HOME=elsewhere"
    rich, plain = host.ssh("rich", sent, size=(100, 30)), host.ssh("plain")
    reach_home(rich)
    reach_home(plain)
    assert b"38;2;" in rich.output and b"38;2;" not in plain.output
    app = app_of(host, "rich")
    assert not {"SERVER_SECRET", "PATH"} & set(app.environ())
    assert any(file.path.startswith(app.cwd()) for file in app.open_files())

    plain.resize(140, 40)
    plain.wait(lambda text: "ctrl+p commands" in text and plain.find("commands")[0] > 120)
    rich.settle()
    before = rich.text
    rich.click(*rich.find(HOME_SCREEN))
    rich.wait(lambda text: text != before)


def test_plainer_terminals_get_their_own_colours_and_symbols_from_the_same_parent(host):
    sixteen = host.ssh("sixteen", env={"TERM": "xterm"})
    bare = host.ssh("bare", "-oSetEnv=NO_COLOR=1 LC_ALL=C")
    for terminal in sixteen, bare:
        reach_home(terminal)
        terminal.press("n", "enter")
        terminal.wait("to move")
        assert not re.search(rb"[34]8;[25];", terminal.output)
    colour = rb"\x1b\[(\d+;)*3[1-6][;m]"
    assert re.search(colour, sixteen.output) and not re.search(colour, bare.output)
    assert bare.output.isascii() and not sixteen.output.isascii()


def test_the_parent_holds_nothing_of_the_servers_and_an_app_only_its_own(host):
    host.visit("una")
    parent, app = host.parent(), app_of(host, "una")
    assert (parent.num_fds(), parent.num_threads()) == (3, 1)
    assert os.getsid(app.pid) == app.pid
    assert not app.net_connections("inet")


def test_a_dead_parent_is_replaced_and_no_visit_ends_or_outlives_the_server(serve):
    host = serve()
    ada, cy = host.visit("ada"), host.visit("cy")
    orphan, first = app_of(host, "ada"), host.parent()
    first.kill()
    bo = host.visit("bo")
    bo.press("ctrl+q")
    assert bo.wait_for_exit() == 0
    host.wait(lambda: not host.parent().children())  # A zombie would count.
    assert host.parent() != first
    cy.press("ctrl+q")
    assert cy.wait_for_exit() == 0
    ada.press("n")
    ada.wait("More options")
    host.visit("di")
    everyone = [orphan, *host.children()]
    host.process.kill()
    assert not survivors(everyone)


def test_a_terminal_past_the_limit_is_refused_and_one_that_grows_is_held_to_it(host):
    assert told(host.ssh(size=(MAX_COLUMNS + 1, 24)), "the limit is 500x200")
    terminal = host.visit("wide")
    terminal.resize(MAX_COLUMNS + 50, MAX_ROWS + 50)
    pty = os.open(app_of(host, "wide").terminal(), os.O_RDONLY | os.O_NOCTTY)
    try:
        host.wait(lambda: os.get_terminal_size(pty) == (MAX_COLUMNS, MAX_ROWS))
    finally:
        os.close(pty)


@pytest.mark.parametrize(
    ("options", "command", "words"),
    [
        ([], ["echo", "ran"], UNKNOWN),
        (["-tt"], ["echo", "ran"], UNKNOWN),
        (["-s"], ["sftp"], UNKNOWN),
        (["-T"], [], "needs a terminal"),
        (["-W", "127.0.0.1:{port}"], [], "open failed"),
        (["-N", "-R", "127.0.0.1:0:127.0.0.1:{port}"], [], "forwarding failed"),
        (["-N", "-R", "{folder}/socket:127.0.0.1:{port}"], [], "forwarding failed"),
    ],
)
def test_commands_and_forwarding_are_refused(host, options, command, words):
    options = [option.format(port=host.port, folder=host.folder) for option in options]
    strict = "-oExitOnForwardFailure=yes"
    done = run("ssh", *options, strict, *host.options("ada"), "127.0.0.1", *command)
    assert done.returncode and words in done.stderr and not done.stdout


@pytest.mark.parametrize("program", [["scp"], ["scp", "-O"], ["sftp"]])
def test_no_file_can_be_fetched(host, tmp_path, program):
    done = run(*program, *host.options("ada"), f"127.0.0.1:{host.data}/host_key", tmp_path / "got")
    assert done.returncode and UNKNOWN in done.stderr
    assert not (tmp_path / "got").exists()


async def test_a_large_environment_is_not_kept(tmp_path):
    with closing(Home(tmp_path, max_keys=1)) as home:
        services = Services(home, ServerLimits())
        server = SshTransport(services, None, ["127.0.0.1"], 0)
        sent = {f"V{n}": "x" * 9000 for n in range(9)} | {"LANG": "C"}
        async with (
            await server._listen("127.0.0.1", 0, host_key(home.folder)) as listener,
            connect(SimpleNamespace(port=listener.get_port()), password="") as link,
        ):
            await link.create_process(env=sent)  # It has no terminal, so it gets no app.
            [login] = server.logins
            assert login.session._channel.get_environment_bytes() == {b"LANG": b"C"}
        await services.lobby.close()


async def test_a_connection_has_one_session_and_reaches_no_unix_socket(host):
    async with connect(host, client_keys=[host.key("eve")]) as link:
        with pytest.raises(asyncssh.ChannelOpenError, match="Connection refused"):
            await link.open_unix_connection(str(host.folder / "socket"))
        await link.create_process(term_type="xterm", encoding=None)
        with pytest.raises(asyncssh.ChannelOpenError, match="only one session"):
            await link.create_process(term_type="xterm")


def test_a_crash_restores_the_terminal_and_ends_no_other_visit(host):
    cy, bo = host.ssh("cy"), host.ssh("bo")
    reach_home(cy)
    reach_home(bo)
    app_of(host, "cy").kill()
    assert told(cy, "The app stopped unexpectedly")
    assert b"\x1b[?1003l" in cy.output and b"\x1b[?25h" in cy.output
    bo.press("ctrl+q")
    assert bo.wait_for_exit() == 0


def test_a_traceback_shows_only_in_the_log(serve, tmp_path):
    (tmp_path / "textual.py").write_text("raise RuntimeError('broken \\x1b[31m')")
    broken = serve(env={"PYTHONPATH": str(tmp_path)})
    ada = broken.ssh("ada")
    assert told(ada, "The server could not start the app")
    assert b"Traceback" not in ada.output and str(tmp_path).encode() not in ada.output
    assert "RuntimeError: broken" in broken.log and "\x1b" not in broken.log


def test_an_apps_own_traceback_reaches_the_log_with_its_admission(serve, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(FAILING_LAUNCH)
    broken = serve("--max-games", 7, env={"PYTHONPATH": str(tmp_path)})
    for name in "ada", "bo":
        terminal = broken.ssh(name, "-oSetEnv=PYTHONINSPECT=1")
        assert told(terminal, "The app stopped unexpectedly")
        assert b"Traceback" not in terminal.output
    draws = re.findall(r"RuntimeError: 7 False ([\d.]+)", broken.log)
    assert len(set(draws)) == 2


def test_an_app_that_reports_unsaved_changes_is_not_said_to_have_crashed(serve, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(UNSAVED_LAUNCH)
    host = serve(env={"PYTHONPATH": str(tmp_path)})
    terminal = host.ssh("ada")
    assert told(terminal, "not saved") and b"unexpectedly" not in terminal.output
    host.wait_for_log("has changes that could not be saved")


def test_a_flood_ends_only_the_flooders_visit_even_if_their_app_is_stuck(serve):
    host = serve("--input-burst", 2000, "--input-rate", 100)
    ada, bo = host.ssh("ada"), host.ssh("bo")
    reach_home(ada)
    reach_home(bo)
    app = app_of(host, "ada")
    app.suspend()
    ada.send("x" * 3000)
    bo.press("ctrl+q")
    assert bo.wait_for_exit() == 0
    assert told(ada, "You sent too much: the limit is 2000 bytes at once")
    assert not survivors([app])


async def test_input_waits_with_the_client_while_the_app_does_not_read(serve):
    host = serve("--input-burst", 1 << 30)
    async with connect(host, client_keys=[host.key("eve")]) as link:
        process = await link.create_process(term_type="xterm", encoding=None)
        await process.stdout.readuntil(NAME_SCREEN.encode())
        app = app_of(host, "eve")
        app.suspend()
        process.stdin.write(b"x" * 2_000_000)
        await asyncio.sleep(0.5)
        assert process.channel.get_write_buffer_size() > 1_500_000
        app.kill()


async def test_a_visitor_who_takes_no_output_is_dropped(serve):
    host = serve("--stall-time", 0.2)
    async with connect(host, client_keys=[host.key("eve")]) as link:
        process = await link.create_process(term_type="xterm", encoding=None, window=1024)
        await process.stdout.readuntil(b"\x1b[?1049h")
        process.channel.pause_reading()
        app = app_of(host, "eve")
        for step in range(300):
            if "took no output for 0.2 s." in host.log:
                break
            with suppress(OSError):
                process.change_terminal_size(300 + step % 2, 100)
            await asyncio.sleep(0.1)
        assert "took no output for 0.2 s." in host.log
        assert not survivors([app])


def test_visitors_and_connections_past_their_limits_are_told(serve):
    host = serve("--max-visitors", 1, "--max-per-address", 2)
    host.visit("ada")
    assert told(host.ssh("bo"), "The server is full")
    with socket.create_connection(("127.0.0.1", host.port)) as second:
        assert second.recv(100).startswith(b"SSH-2.0-inarow")
        assert told(host.ssh("bo"), "Too many connections from your address; the limit is 2")


def test_a_connection_far_past_the_limit_is_closed_before_any_key_exchange(serve):
    address = "127.0.0.1", serve("--max-per-address", 1).port
    with socket.create_connection(address) as first, socket.create_connection(address) as second:
        assert first.recv(100) and second.recv(100)
        with socket.create_connection(address, timeout=20) as third:
            assert third.recv(100) == b""


def test_a_slow_log_in_and_an_idle_visitor_are_told(serve):
    host = serve("--login-time", 1.5, "--idle-time", 1)
    with socket.create_connection(("127.0.0.1", host.port), timeout=20) as silent:
        idle, sessionless = host.ssh("ada"), host.ssh("bo", "-N")
        assert told(idle, "You were idle for 1 s.")
        assert told(sessionless, "No session was started within 1.5 s.")
        while silent.recv(4096):
            pass


def test_an_idle_visitor_is_warned_unless_their_offer_is_open(serve):
    host = serve("--idle-time", 62)
    ada = host.visit("ada")
    ada.press("o")
    ada.wait("You are ada")
    ada.press("f")
    ada.wait("d withdraw")
    ada.settle()
    before = len(ada.output)
    host.visit("bo").wait("Are you still there?")
    ada.settle()
    assert b"still there" not in ada.output[before:]


def test_authorized_keys_let_in_no_other_key_and_no_guest(serve, tmp_path):
    key = Host(tmp_path).key("ada").with_suffix(".key.pub").read_text()
    (tmp_path / "keys").write_text(f"# Friends\nno-ptty {key}{key}")
    host = serve("--authorized-keys", tmp_path / "keys")
    assert "keys, line 2 is ignored: 'no-ptty' is not an option" in host.log
    assert told(host.ssh("bo"), "Permission denied (publickey)")
    assert told(host.ssh("gus", key=None), "Permission denied (publickey)")
    host.visit("ada")


def test_sigterm_tells_visitors_and_the_host_key_outlasts_it(serve):
    host = serve()
    fingerprint = run("ssh-keygen", "-lf", host.data / "host_key").stdout.split()[1]
    assert fingerprint in host.log
    assert stat.S_IMODE((host.data / "host_key").stat().st_mode) == 0o600
    assert stat.S_IMODE(host.data.stat().st_mode) == 0o700
    ada = host.visit("ada")
    host.process.send_signal(signal.SIGTERM)
    assert told(ada, "The server is stopping.")
    assert host.process.wait(20) == 0
    assert "Traceback" not in host.log
    assert host_key(host.data).get_fingerprint() == fingerprint


def test_packets_for_a_client_that_has_hung_up_are_not_logged():
    code = """
import asyncio, logging, socket
from inarow_server.server import start_log

async def main():
    ours, theirs = socket.socketpair()
    _, writer = await asyncio.open_connection(sock=ours)
    theirs.close()
    for _ in range(20):
        writer.write(b"packet")
    logging.getLogger("asyncio").warning("a real fault")

start_log()
asyncio.run(main())
"""
    [line] = run(sys.executable, "-Wignore", "-c", code).stderr.splitlines()
    assert line.endswith("a real fault")


def test_a_second_server_is_refused_the_folder_and_the_port(host):
    command = [*INAROW, "serve", "--port", str(host.port)]
    same = run(*command, env={**os.environ, "INAROW_HOME": str(host.data.parent)})
    assert same.stderr.startswith("Error: another server is using")
    taken = f"Error: cannot listen on 127.0.0.1, port {host.port}: Address already in use\n"
    assert run(*command).stderr == taken


@pytest.mark.parametrize("address", ["0.0.0.0", "::", "192.0.2.1"])
def test_only_loopback_is_chosen_unless_asked(address):
    """`addresses_of` binds nothing."""
    with pytest.raises(InarowError, match=r"--authorized-keys FILE.*--public"):
        addresses_of(address, False)
    assert addresses_of(address, True) == [address]
    assert addresses_of("127.0.0.1", False) == ["127.0.0.1"]


@pytest.mark.parametrize("text", [None, "", "not a key\n"])
async def test_a_file_without_keys_stops_the_start(tmp_path, text):
    if text is not None:
        (tmp_path / "keys").write_text(text)
    with pytest.raises(InarowError, match=r"cannot read keys.*: (No such file|it should hold)"):
        await run_server("127.0.0.1", 0, tmp_path / "keys", False, None)


@pytest.mark.parametrize(("port", "bound"), [(0, ["127.0.0.1"]), (2222, ["127.0.0.1", "::1"])])
async def test_each_address_of_a_name_is_bound_unless_the_port_is_free(tmp_path, port, bound):
    server = SshTransport(Mock(home=Mock(folder=tmp_path)), None, ["127.0.0.1", "::1"], port)
    server._listen = AsyncMock(return_value=Mock())
    await server.listen()
    assert [call.args[:2] for call in server._listen.call_args_list] == [(a, port) for a in bound]


def test_names_are_cleaned_and_keys_past_the_limit_are_guests(tmp_path):
    home = Home(tmp_path / "server", max_keys=1)
    first = home.account("\x1b[31m../a\nb\u202e", "first", "first")
    home.make_folder(first)
    assert first.name == "../a b"
    assert home.account("\x07", "second", "second").guest
    assert not home.account("ada", "first", "first").guest
    home.close()


def test_a_name_reaches_the_log_quoted(host):
    host.ssh("[b]zo\u00eb", key="zoe")
    host.wait_for_log("'[b]zo\\xeb' (")


def test_the_clients_environment_is_checked():
    sent = {b"COLORTERM": b"\x1b", b"NO_COLOR": b"yes", b"INAROW_HOME": b"elsewhere"}
    assert client_environment("../../x", sent) == {"TERM": "xterm", "NO_COLOR": "1"}
    assert client_encoding({b"LANG": b"C"}) == "ascii"
    assert client_encoding({b"LANG": b"en_GB.UTF-8"}) == client_encoding({}) == "utf-8"


def test_the_limit_on_open_files_is_raised_for_a_full_house():
    code = """
import resource
from inarow_server.server import allow_open_files

resource.setrlimit(resource.RLIMIT_NOFILE, (256, 1000))
for visitors in 50, 150:
    allow_open_files(visitors)
    print(resource.getrlimit(resource.RLIMIT_NOFILE)[0])
"""
    done = run(sys.executable, "-Wignore", "-c", code)
    assert done.stdout.split() == ["800", "1000"]
    assert done.stderr == "150 visitors need 1400 open files, but the limit is 1000\n"


def test_an_ipv6_network_counts_as_one_address():
    assert origin("2001:db8::1") == origin("2001:db8::2") != origin("2001:db8:0:1::1")
    assert origin("::ffff:192.0.2.1") == origin("192.0.2.1")


def test_the_server_loads_neither_textual_nor_numba():
    code = "import sys, inarow_server.server; print({'textual', 'numba'} & set(sys.modules))"
    assert run(sys.executable, "-c", code).stdout == "set()\n"
