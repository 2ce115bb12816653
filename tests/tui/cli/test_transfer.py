import os
import subprocess
import sys

import pytest

from inarow import InarowError
from inarow_saves import Store
from inarow_tui.cli.source import find_games


def run(home, *arguments, text=""):
    env = {**os.environ, "INAROW_HOME": str(home), "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "inarow_tui", *arguments]
    return subprocess.run(
        command, input=text, env=env, capture_output=True, encoding="utf-8", check=False
    )


def test_a_library_moves_whole_through_a_pipe(tmp_path):
    done = run(tmp_path / "a", "import", "gone", "-", text='4444444\n44\n[First "Zoë"]\n4453')
    assert (done.returncode, done.stdout) == (1, "standard input: 2 games added, 1 rejected\n")
    assert "Error: gone: " in done.stderr
    assert "line 1: move 7: column 4 is full" in done.stderr
    exported = run(tmp_path / "a", "export", "--all").stdout
    assert "Zoë" in exported
    assert run(tmp_path / "b", "import", "-", text=exported).returncode == 0
    assert run(tmp_path / "b", "export", "1", "2").stdout == exported


def test_a_source_is_an_id_a_file_or_the_last_game(tmp_path):
    (tmp_path / "games").write_text("123")
    with Store(tmp_path) as store:
        for source, cause in [(None, "no saved games"), ("7", "no game 7")]:
            with pytest.raises(InarowError, match=cause):
                find_games(source, None, store)
        saved = store.save(*find_games(str(tmp_path / "games"), "connect4", store)[0])
        assert find_games(None, None, store) == find_games("1", None, store) == ([saved], 0)
