"""The whole app, on a real terminal."""

import re
import shlex
import signal
import sys
import time

import psutil
import pytest

from inarow_saves import Store
from inarow_tui.terminal.input_queue import DOUBLE_CLICK_SECONDS
from inarow_tui.terminal.look import Settings
from tests.terminal import INAROW, Terminal, survivors

COLOUR = re.compile(rb"\x1b\[(?:\d+;)*(?:[34][0-8]|9[0-7]|10[0-7])[;m]")


def play(game, first="human:name=Ada", second="human:name=Bo", moves="", **options):
    arguments = ["play", game, "--first", first, "--second", second, "--moves", moves]
    return Terminal(*INAROW, *arguments, **options)


def saved_moves():
    with Store() as store:
        return [" ".join(record.moves) for record in store.games()]


def shown_moves(text):
    """The moves in the list, each as its digit: a cell's, or in Connect Four its column's."""
    found = re.findall(r"\d\. ([a-g]?)(\d) ", text)
    return [str("abcdefg".index(column) + 1) if column else digit for column, digit in found]


def quit_cleanly(app):
    app.press("ctrl+q")
    assert app.wait_for_exit() == 0
    assert b"Traceback" not in app.output
    assert b"\x1b[?1049l" in app.output


def test_a_whole_game_against_an_agent_is_played_and_saved():
    with play("tictactoe", second="master") as app:
        app.wait("Ada to move")
        while "Space starts" not in app.text:
            played = shown_moves(app.text)
            app.press(min(set("123456789") - set(played)))
            app.wait(
                lambda text, played=played: (
                    len(shown_moves(text)) == len(played) + 2
                    and ("Ada to move" in text or "Space starts" in text)
                )
            )
        assert "Master wins" in app.text
        moves, engines = shown_moves(app.text), app.children()
        quit_cleanly(app)
    assert saved_moves() == [" ".join(moves)]
    assert engines
    assert survivors(engines) == []


def test_stray_bytes_bad_mouse_reports_and_pastes_play_nothing():
    with play("connect4") as app:
        app.wait("Ada to move")
        app.send(b"\xff\xfe\xe9\x1b[M 45\x1b[M \xc85\x1b[<0;4M\x1b[<0;NaN;5M\x1b[32;4;5M")
        app.send(b"\x1b[123;456z\x1b]11;rgb:1111/2222/3333\x07\x1b[<0;" + b"4" * 100 + b";5M")
        app.send(b"\x1b[200~" + b"4\r" * 100_000 + b"\x1b[201~")
        app.send(b"\x1b[<0;")
        app.read(0.15)  # Longer than an Esc is waited for.
        app.send(b"4;5;6M")
        app.press("7")
        app.wait("Bo to move")
        quit_cleanly(app)
    assert saved_moves() == ["7"]


@pytest.mark.parametrize("ending", ["hang-up", signal.SIGTERM, signal.SIGKILL], ids=str)
def test_neither_app_nor_thinking_engine_outlives_the_terminal(ending, store):
    Settings(figures=True).remember(store)
    store.close()
    with play("connect4", second="mcts:time=600", moves="4") as app:
        app.wait("nodes")
        engines = app.children()
        if ending == "hang-up":
            app.hang_up()
        else:
            app.process.send_signal(ending)
        app.wait_for_exit()
        assert engines
        assert survivors(engines) == []
    assert saved_moves() == ["4"]


def test_continue_restores_every_move_shown_before_kill_9():
    with play("connect4") as app:
        app.wait("Ada to move")
        app.press(*"44536")
        app.wait(lambda text: shown_moves(text) == list("44536"))
        app.process.kill()
    with Terminal(*INAROW) as app:
        app.wait("Continue")
        app.press("c")
        app.wait(lambda text: "Bo to move" in text and shown_moves(text) == list("44536"))


def test_names_that_look_like_markup_are_shown_as_they_are():
    with play("tictactoe", "human:name=[b", "human:name=[/]\x1b]0;title\x07") as app:
        app.wait("[b to move")
        app.press("1")
        app.wait("[/] to move")
        app.press("escape")
        app.wait("[b v [/]")
        app.press("c")
        app.wait("[/] to move")
        app.press(*"4253")
        app.wait("[b wins")
        assert b"title" not in app.output
        quit_cleanly(app)


@pytest.mark.parametrize(
    ("game", "keys"), [("tictactoe", "5"), ("ultimate", "55"), ("connect4", "4")]
)
def test_no_color_is_played_without_colour(game, keys):
    with play(game, env={"NO_COLOR": "1"}) as app:
        app.wait("Ada to move")
        app.press(*keys)
        app.wait("Bo to move")
        quit_cleanly(app)
    assert not COLOUR.search(app.output)


def test_too_small_a_terminal_is_told_the_size_and_recovers():
    with play("connect4", size=(40, 12)) as app:
        app.wait("needs 40x24")
        app.press("1")
        app.settle()
        app.resize(80, 24)
        app.wait(lambda text: "Ada to move" in text and "needs" not in text)
        app.press("7")
        app.wait("Bo to move")
    assert saved_moves() == ["7"]


def test_a_damaged_store_is_reported_and_play_goes_on(home):
    home.mkdir()
    (home / "inarow.db").write_text("not a database")
    with play("tictactoe", size=(100, 30)) as app:
        app.wait("damaged")
        app.press(*"14253")
        app.wait("Ada wins")
        quit_cleanly(app)
    assert (home / "inarow.db.damaged-1").read_text() == "not a database"
    assert saved_moves() == ["1 4 2 5 3"]


def test_only_a_click_that_is_meant_plays():
    with play("connect4") as app:
        app.wait("Ada to move")
        app.send("\x1b[?2048;2$y\x1b[48;24;80;640;960t")
        app.send("\x1b[<128;10;10M\x1b[<128;10;10m\x1b[<2;10;10M\x1b[<2;10;10m\x1b[O\x1b[I")
        app.click(14, 10)
        app.send("\x1b\x1b[A")
        for _ in range(2):
            app.click(27, 10)
            app.click(27, 10)
            app.click(27, 11)
            app.wait(lambda text: shown_moves(text))
            time.sleep(DOUBLE_CLICK_SECONDS + 0.1)
        app.press("7")
        app.wait(lambda text: "7" in shown_moves(text))
        assert shown_moves(app.text) == ["4", "4", "7"]
        assert b"\x1b[?1016h" not in app.output


def test_shortcuts_work_under_caps_lock_and_a_cyrillic_layout():
    with play("connect4", moves="1234") as app:
        app.wait("Ada to move")
        for key, left in [("\x1b[117;65;85u", "123"), ("г", "12"), ("Г", "123")]:
            app.send(key)
            app.wait(lambda text, left=left: shown_moves(text) == list(left))
        app.send("\x1b[1081;5u")
        assert app.wait_for_exit() == 0


def test_a_slow_paste_deletes_nothing_and_an_endless_one_can_be_given_up():
    with play("connect4", moves="4") as app:
        app.wait("Bo to move")
        app.press("5", "escape")
        app.wait("Past games")
        app.press("g")
        app.wait("d delete")
        app.send("\x1b[200~some ")
        app.wait("Waiting for the rest")
        app.send("dd \x1b[201~")
        app.wait(lambda text: "Waiting" not in text)
        app.send("\x1b[200~more")
        app.wait("Waiting for the rest")
        app.press("escape")
        app.wait(lambda text: "Waiting" not in text)
        app.press("escape")
        app.wait("New match")
    assert saved_moves() == ["4 5"]


def test_job_control_gives_the_terminal_up_and_takes_it_back(tmp_path):
    def at_home(text):
        return "New match" in text and shell.is_raw()

    def stopped(_):
        return app.status() == psutil.STATUS_STOPPED

    def blank():
        shell.wait(lambda _: True)
        shell.screen.reset()

    with Terminal("sh", "-i", env={"PS1": "ready> ", "ENV": None, "LC_ALL": "C"}) as shell:
        shell.send(f"{shlex.join(INAROW)} 2>{tmp_path}/log\n")
        shell.wait(at_home)
        assert shell.text.isascii()
        app = shell.children()[0]

        shell.press("ctrl+z")
        shell.wait(lambda text: stopped(text) and shell.is_restored())
        shell.send("bg; echo in the $((6 * 7))\n")
        shell.wait(lambda text: "in the 42" in text and stopped(text))
        assert shell.is_restored()
        blank()
        shell.send("fg\n")
        shell.wait(at_home)

        shell.settle()
        blank()
        app.send_signal(signal.SIGCONT)
        shell.wait(at_home)
        assert shell.output.count(b"\x1b[?1049h") == 2

        shell.press("ctrl+z")
        shell.wait(stopped)
        app.terminate()
        app.resume()
        assert survivors([app]) == []
        shell.settle(0)
        assert shell.is_restored()
    assert (tmp_path / "log").read_text() == ""


def test_ctrl_z_does_nothing_with_no_shell_to_return_to():
    with play("connect4") as app:
        app.wait("Ada to move")
        app.press("ctrl+z", "4")
        app.wait("Bo to move")
        assert b"\x1b[?1049l" not in app.output


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGQUIT])
def test_a_signal_during_an_import_leaves_no_bar_and_no_hidden_cursor(number):
    command = f"exec {shlex.join(INAROW)} import - < <(sleep 60)"
    with Terminal("bash", "-c", command, env={"LC_ALL": "C"}) as importer:
        importer.wait("standard input")
        assert importer.text.isascii()
        importer.process.send_signal(number)
        assert importer.wait_for_exit() == 128 + number
        assert importer.is_restored()
        assert not importer.text.strip()


def test_a_signal_that_does_not_interrupt_a_read_still_ends_the_wait():
    program = """
import os, signal, threading
from inarow_tui.cli.long_run import progress_bar
with progress_bar("reading", None):
    threading.Timer(0.2, signal.raise_signal, [signal.SIGTERM]).start()
    os.read(os.pipe()[0], 1)
"""
    with Terminal(sys.executable, "-c", program) as reader:
        assert reader.wait_for_exit() == 128 + signal.SIGTERM
