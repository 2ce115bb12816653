"""The lobby's messages: that they are documented, and which side of them a process imports."""

import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from inarow_tui.lobby import messages

PAGE = (Path(__file__).parents[3] / "docs" / "internals" / "lobby-protocol.md").read_text()


@pytest.mark.parametrize("kind", get_args(messages._REQUESTS), ids=lambda kind: kind.__name__)
def test_every_request_is_in_the_protocols_page(kind):
    assert f"`{kind.__struct_config__.tag}`" in PAGE


@pytest.mark.parametrize("field", messages.ServerMessage.__struct_encode_fields__)
def test_everything_that_the_server_sends_is_in_the_protocols_page(field):
    assert f"`{field}`" in PAGE


@pytest.mark.parametrize(
    ("modules", "absent"),
    [
        ("inarow_tui.lobby.client", "inarow_server"),
        ("inarow_server.lobby.lobby", "textual"),
        ("inarow_tui.launch, inarow_tui.app, inarow_tui.match.screen", "inarow_tui.lobby"),
    ],
)
def test_each_process_imports_only_what_it_needs(modules, absent):
    code = f"import sys, {modules}; print(*sys.modules)"
    assert absent not in subprocess.check_output([sys.executable, "-c", code], text=True)
