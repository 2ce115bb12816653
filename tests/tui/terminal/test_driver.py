import signal
import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from inarow_tui.terminal.decoder import MAX_PASTE_BYTES, Decoder
from inarow_tui.terminal.driver import driver_class
from tests.terminal import Terminal

NOISE = {
    "old-style mouse": b"\x1b[M 45",
    "old-style mouse, far right": b"\x1b[M \xc8\x35",
    "old-style mouse, off the scale": b"\x1b[M \x005",
    "urxvt mouse": b"\x1b[32;4;5M",
    "mouse with too few numbers": b"\x1b[<0;4M",
    "mouse with too many numbers": b"\x1b[<0;4;5;6;7M",
    "mouse with letters": b"\x1b[<0;NaN;5M",
    "mouse with fractions": b"\x1b[<0;4.5;5.5M",
    "mouse with bad bytes": b"\x1b[<0;\xff4;5M",
    "endless mouse": b"\x1b[<0;" + b"4" * 5000 + b";5M",
    "mouse cut short": b"\x1b[<0;4;\x1b[<0;4M",
    "unknown key": b"\x1b[123;456z",
    "unknown SS3 key": b"\x1bO5z",
    "device attributes": b"\x1b[?62;1;4c",
    "mode report": b"\x1b[?1234;2$y",
    "colour report": b"\x1b]11;rgb:1111/2222/3333\x07",
    "long string": b"\x1bP>|" + b"term 1.2.3 " * 20 + b"\x1b\\",
    "character set": b"\x1b(0",
    "key beyond Unicode": b"\x1b[99999999999u",
    "half a surrogate pair": b"\x1b[55296u",
    "bad key code": b"\x1b[1:2:3u",
    "absurd size": b"\x1b[48;99999;99999;1;1t",
    "end of no paste": b"\x1b[201~",
    "Latin-1": b"\xe9\xff\xfe",
}


def decode(*chunks):
    decoder = Decoder()
    return [message for chunk in chunks for message in decoder.feed(chunk)] + decoder.expire()


def bytewise(data):
    return [bytes([byte]) for byte in data]


def names(messages):
    return [getattr(message, "key", type(message).__name__) for message in messages]


@pytest.mark.parametrize("noise", NOISE.values(), ids=NOISE)
def test_noise_is_swallowed_whole_however_it_is_split(noise):
    data = b"a" + noise + b"b\x1b[A"
    assert names(decode(data)) == names(decode(*bytewise(data))) == ["a", "b", "up"]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"4\r \x11", ["4", "enter", "space", "ctrl+q"]),
        ("é中".encode(), ["é", "中"]),
        (b"\x1b[D\x1bOC\x1b[1;5A\x1b[Z", ["left", "right", "ctrl+up", "shift+tab"]),
        (b"\x1bOP\x1b[[A\x1b[3$", ["f1", "f1", "shift+delete"]),
        (b"\x1b[52;;52u\x1b[27u", ["4", "escape"]),
        (b"\x1b", ["escape"]),
        (b"\x1b\x1b\x1b[A", ["escape", "escape", "up"]),
        (b"\x1b\x11", ["escape", "ctrl+q"]),
        (b"\x1b4\x1bU", ["alt+4", "alt+shift+u"]),
        (b"\x1b]0;never ends\x11", ["ctrl+q"]),
        (b"\x1b[<0;4;5M\x1b[<0;4;5m\x1b[<35;6;5M", ["MouseDown", "MouseUp", "MouseMove"]),
        (b"\x1b[O\x1b[?2026;2$y", ["AppBlur", "TerminalSupportsSynchronizedOutput"]),
    ],
)
def test_real_input_gets_through_however_it_is_split(data, expected):
    assert names(decode(data)) == names(decode(*bytewise(data))) == expected


def test_an_unfinished_sequence_is_dropped_when_patience_runs_out():
    decoder = Decoder()
    assert decoder.feed(b"\x1b[<0;4") == []
    assert decoder.patience
    assert decoder.expire() == []
    assert decoder.patience is None
    assert names(decoder.feed(b"4")) == ["4"]


def test_noise_does_not_lose_the_scale_of_a_mouse_that_reports_pixels():
    *_, click = decode(b"\x1b[48;24;80;480;800t", NOISE["unknown key"], b"\x1b[<0;101;41M")
    assert (click.x, click.y) == (10, 2)


def test_a_paste_is_one_event_without_control_codes():
    paste, key = decode(*bytewise("\x1b[200~4 é\x1b[A\n\x1b[201~x".encode()))
    assert (paste.text, key.key) == ("4 é[A\n", "x")


def test_a_huge_paste_is_cut_and_the_rest_is_not_typed():
    paste, key = decode(b"\x1b[200~", *[b"4" * 4096] * 100, b"\x1b[201~x")
    assert (paste.text, key.key) == ("4" * MAX_PASTE_BYTES, "x")


def test_a_paste_that_never_ends_is_delivered():
    assert [paste.text for paste in decode(b"\x1b[200~4453")] == ["4453"]


@given(st.lists(st.binary(max_size=6) | st.sampled_from([b"\x1b", b"\x1b[", b"1;", b":", b"u"])))
def test_keys_work_after_any_bytes(chunks):
    decoder = Decoder()
    for chunk in chunks:
        decoder.feed(chunk)
    decoder.expire()
    (key,) = decoder.feed(b"4")
    assert isinstance(key, events.Key)
    assert key.key == "4"


def test_windows_keeps_the_stock_driver(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert driver_class() is None


ECHO = """
import pathlib, sys
from textual.app import App
from textual.widgets import Static
from inarow_tui.terminal.driver import driver_class

class Echo(App):
    seen = "keys:"
    def compose(self):
        yield Static(self.seen)
    def on_key(self, event):
        self.seen += " " + event.key
        self.query_one(Static).update(self.seen)
        if event.key == "f":
            pathlib.Path(sys.argv[1]).touch()
            while not self._exit:
                self._driver.write("flood" * 1000)

app = Echo(driver_class=driver_class())
app.run()
pathlib.Path(sys.argv[1]).write_text("clean exit")
sys.exit(app.return_code)
"""


@pytest.fixture
def note(tmp_path):
    return tmp_path / "note"


@pytest.fixture
def echo(note):
    with Terminal(sys.executable, "-c", ECHO, note) as terminal:
        terminal.wait("keys:")
        yield terminal


def test_an_app_hears_only_the_keys_among_the_noise(echo):
    echo.send(b"a" + b"".join(NOISE.values()) + b"b\x1b")
    echo.wait("keys: a b escape ")


def test_a_hang_up_ends_the_app_cleanly(echo, note):
    echo.hang_up()
    assert echo.wait_for_exit() in (0, 128 + signal.SIGHUP)
    assert note.read_text() == "clean exit"


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM])
def test_a_signal_ends_the_app_and_restores_the_terminal(echo, number):
    echo.process.send_signal(number)
    assert echo.wait_for_exit() == 128 + number
    assert b"\x1b[?1049l" in echo.output


def test_sigterm_ends_an_app_whose_terminal_has_stopped_reading(echo, note):
    echo.press("f")
    while not note.exists() and echo.process.poll() is None:
        time.sleep(0.01)
    echo.process.terminate()
    assert echo.process.wait(15) == 128 + signal.SIGTERM


def test_the_end_of_input_ends_the_app_cleanly(note):
    command = [sys.executable, "-c", ECHO, note]
    assert subprocess.run(command, input=b"ab", capture_output=True, timeout=30).returncode == 0
    assert note.read_text() == "clean exit"
