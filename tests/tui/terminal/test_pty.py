"""The whole app, on a real terminal."""

import re
import signal

import pytest

from inarow_saves import Store
from tests.terminal import INAROW, Terminal, survivors

COLOUR = re.compile(rb"\x1b\[(?:\d+;)*(?:[34][0-8]|9[0-7]|10[0-7])[;m]")


def play(game, first="human:name=Ada", second="human:name=Bo", moves="", **options):
    arguments = ["play", game, "--first", first, "--second", second, "--moves", moves]
    return Terminal(*INAROW, *arguments, **options)


def saved_moves():
    with Store() as store:
        return [" ".join(record.moves) for record in store.games()]


def shown_moves(text):
    """The one-digit moves in the move list."""
    return [move for row in re.findall(r" \d+\. +(\d) +(\d?)", text) for move in row if move]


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
def test_neither_app_nor_thinking_engine_outlives_the_terminal(ending):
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
        app.wait("needs 80x24")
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
    assert (home / "inarow.db").read_text() == "not a database"
