"""Log-ins with keys and certificates, to a server in this process that starts no app."""

from contextlib import closing
from unittest.mock import Mock

import asyncssh
import pytest

from inarow_tui.ssh import login
from inarow_tui.ssh.home import Home
from inarow_tui.ssh.keys.authorized_keys import AuthorizedKeys
from inarow_tui.ssh.limits import Limits
from inarow_tui.ssh.server import Server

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
    ("cert-authority CA", {}, IN),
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


def connect(port, certificate, user="ada"):
    key = ADA
    if certificate is not None:
        key = ADA, AUTHORITY.generate_user_certificate(ADA, "id", **certificate)
    plain = {"config": None, "known_hosts": None, "agent_path": None}
    return asyncssh.connect("127.0.0.1", port, username=user, client_keys=[key], **plain)


@pytest.mark.parametrize(("text", "certificate", "expected"), CASES)
async def test_who_gets_a_session_and_as_which_key(
    tmp_path, monkeypatch, text, certificate, expected
):
    session = Mock(return_value=asyncssh.SSHServerSession())
    session.return_value.shell_requested = lambda: True
    monkeypatch.setattr(login, "Session", session)
    (tmp_path / "keys").write_bytes(content(text))
    with closing(Home(tmp_path / "server", 1)) as home:
        server = Server(home, Limits(), AuthorizedKeys(tmp_path / "keys"))
        async with await server._listen(["127.0.0.1"], 0, home.host_key()) as listener:
            try:
                async with connect(listener.get_port(), certificate) as link:
                    await link.create_process(term_type="xterm")
                got = IN
            except asyncssh.Error as error:
                got = error.reason
        await server.services.lobby.close()
    assert expected in got
    keys = [call.args[-1].public_data for call in session.call_args_list]
    assert keys == ([ADA.public_data] if expected == IN else [])
