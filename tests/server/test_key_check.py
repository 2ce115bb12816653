"""Log-ins with keys and certificates, to a server in this process that starts no app."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, closing
from unittest.mock import Mock

import asyncssh
import pytest

from inarow_server.home import Home
from inarow_server.limits import MAX_LOGIN_TRIES, ServerLimits
from inarow_server.transports.ssh import listener
from inarow_server.transports.ssh.authorized_keys import AuthorizedKeys
from inarow_server.visits import Services
from tests.tui.user import until

ADA, AUTHORITY = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
IN, DENIED = "has a session", "Permission denied"
NO_TERMINAL, NO_COMMAND = "not have a terminal", "only run a command"
CLUB = {"principals": ["club"]}
OWN = {"principals": ["ada"]}
CASES = [
    ("KEY", None, IN),
    ("restrict,pty KEY", None, IN),
    ("KEY\nrestrict KEY", None, IN),
    ('from="192.0.2.7" KEY', None, DENIED),
    ("cert-authority KEY", None, DENIED),
    ("pty,restrict KEY", None, NO_TERMINAL),
    ("No-Pty KEY\nKEY", None, NO_TERMINAL),
    ('command="backup" KEY\nKEY', None, NO_COMMAND),
    ('command="" KEY', None, NO_COMMAND),
    ("Cert-Authority CA", OWN, IN),
    ("CA", OWN, DENIED),
    ("cert-authority CA", CLUB, DENIED),
    ("cert-authority CA", {}, DENIED),
    ('cert-authority,principals="club" CA', {}, DENIED),
    ('cert-authority,principals="team,club" CA', CLUB, IN),
    ('cert-authority,principals="club" CA', OWN, DENIED),
    ('cert-authority,principals="*" CA', CLUB, DENIED),
    ('cert-authority CA\ncert-authority,principals="club" CA', CLUB, IN),
    ('cert-authority,from="192.0.2.7" CA', OWN, DENIED),
    ("cert-authority CA", OWN | {"valid_before": "20200101"}, DENIED),
    ("cert-authority CA", OWN | {"source_address": ["192.0.2.7"]}, DENIED),
    ("cert-authority CA", OWN | {"permit_pty": False}, NO_TERMINAL),
    ("cert-authority CA", OWN | {"force_command": "backup"}, NO_COMMAND),
]


def content(text):
    keys = {"KEY": ADA, "CA": AUTHORITY}
    lines = [line.rpartition(" ") for line in text.splitlines()]
    return b"".join(
        f"{options} ".encode() + keys[name].export_public_key() for options, _, name in lines
    )


def connect(port, *keys, **options):
    plain = {"config": None, "known_hosts": None, "agent_path": None}
    return asyncssh.connect(
        "127.0.0.1", port, username="ada", client_keys=list(keys), **plain | options
    )


@pytest.fixture
def session(monkeypatch):
    session = Mock(return_value=asyncssh.SSHServerSession())
    session.return_value.shell_requested = lambda: True
    monkeypatch.setattr(listener, "SshSession", session)
    return session


@asynccontextmanager
async def serving(folder, keys):
    """The port of a server with the default limits, and with `keys` in its keys file."""
    (folder / "keys").write_bytes(keys)
    with closing(Home(folder / "server", 1)) as home:
        services = Services(home, ServerLimits())
        ssh = listener.SshTransport(services, AuthorizedKeys(folder / "keys"), ["127.0.0.1"], 0)
        async with await ssh._listen("127.0.0.1", 0, listener.host_key(home.folder)) as acceptor:
            yield acceptor.get_port()
        await services.lobby.close()


async def outcome(port, *keys, **options):
    try:
        async with connect(port, *keys, **options) as link:
            await link.create_process(term_type="xterm")
    except asyncssh.Error as error:
        return error.reason
    return IN


@pytest.mark.parametrize(("text", "certificate", "expected"), CASES)
async def test_who_gets_a_session_and_as_which_key(tmp_path, session, text, certificate, expected):
    key = ADA
    if certificate is not None:
        key = ADA, AUTHORITY.generate_user_certificate(ADA, "id", **certificate)
    async with serving(tmp_path, content(text)) as port:
        assert expected in await outcome(port, key)
    keys = [call.args[-1].public_data for call in session.call_args_list]
    assert keys == ([ADA.public_data] if expected == IN else [])


async def test_sha_1_is_refused_in_signatures_certificates_and_the_transport(tmp_path, session):
    rsa = asyncssh.generate_private_key("ssh-rsa")
    line = rsa.export_public_key()
    async with serving(tmp_path, line + b"cert-authority " + line) as port:
        for algorithm, expected in ("rsa-sha2-256", IN), ("ssh-rsa", DENIED):
            assert expected in await outcome(port, rsa, signature_algs=[algorithm])
            certificate = rsa.generate_user_certificate(ADA, "id", sig_alg=algorithm, **OWN)
            assert expected in await outcome(port, (ADA, certificate))
        for old in {"kex_algs": "diffie-hellman-group14-sha1"}, {"mac_algs": "hmac-sha1"}:
            assert "No matching" in await outcome(port, rsa, encryption_algs="aes128-ctr", **old)


async def test_a_client_may_offer_many_keys_but_not_without_end(tmp_path, session):
    others = [asyncssh.generate_private_key("ssh-ed25519") for _ in range(MAX_LOGIN_TRIES)]
    async with serving(tmp_path, content("KEY")) as port:
        assert await outcome(port, *others[1:], ADA) == IN
        assert "Too many" in await outcome(port, *others, ADA)


async def test_the_log_names_the_key_of_whoever_is_turned_away(tmp_path, session, caplog):
    caplog.set_level("INFO", "inarow_server")
    stranger = asyncssh.generate_private_key("ssh-ed25519")
    async with serving(tmp_path, content("KEY")) as port:
        assert await outcome(port, stranger, ADA) == IN
        assert DENIED in await outcome(port, stranger)
        await until(lambda: "refused" in caplog.text)
        assert DENIED in await outcome(port)
        await until(lambda: "no key" in caplog.text)
    named, keyless = (message for message in caplog.messages if "refused" in message)
    assert named.startswith("127.0.0.1") and named.endswith(stranger.get_fingerprint())
    assert keyless == "127.0.0.1 refused: it offered no key"


async def test_forty_who_come_at_once_from_one_address_all_get_a_session(tmp_path, session):
    async with serving(tmp_path, content("KEY")) as port, AsyncExitStack() as stack:
        arrivals = [stack.enter_async_context(connect(port, ADA)) for _ in range(40)]
        for link in await asyncio.gather(*arrivals):
            await link.create_process(term_type="xterm")
    assert session.call_count == 40
