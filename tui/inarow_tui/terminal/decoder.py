"""Decoding a terminal's bytes into Textual's events: keys, pastes and mouse reports.

Textual's parser replays a sequence that it does not know as key presses, and a digit would play a
move. So sequences are split off here by their shape, and the parser gets one whole one at a time.

Kitty key reports and pastes are read here. A key event has a name, which bindings match, and a
character, which text boxes insert. So the Cyrillic letter on the U key is named `u` and still
types itself.
"""

import codecs
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from textual import constants, events
from textual._keyboard_protocol import FUNCTIONAL_KEYS, MODIFIER_FUNCTIONAL_KEYS
from textual._xterm_parser import XTermParser
from textual.events import Key
from textual.keys import _character_to_key
from textual.message import Message

# https://sw.kovidgoyal.net/kitty/keyboard-protocol/
KITTY_KEY = re.compile(
    r"\x1b\[(?P<code>\d{0,7})(?::(?P<shifted>\d{0,7})(?::(?P<base>\d{0,7}))?)?"
    r"(?:;(?P<modifiers>\d{0,3})(?::(?P<event>\d))?(?:;(?P<text>(?:\d{1,7}:?)*+))?)?"
    r"(?P<final>[u~A-FHPQS])"
)
_MODIFIERS = ("shift", "alt", "ctrl", "super", "hyper", "meta", "caps_lock", "num_lock")
_RELEASE = "3"
_SILENT_KEYS = {*MODIFIER_FUNCTIONAL_KEYS, "caps_lock", "num_lock", "scroll_lock"}
_KEYPAD = dict(enumerate("0123456789./*-+", 57399)) | {57415: "=", 57416: ","}
_CONTROL_CHARACTERS = {"enter": "\r", "tab": "\t", "backspace": "\x7f"}
_END_OF_LATIN = "\u0370"
# The standard Russian layout, then the letters that Ukrainian and Belarusian put on it.
_CYRILLIC = dict(
    zip(
        "ёйцукенгшщзхъфывапролджэячсмитьбюіїєў",
        "`qwertyuiop[]asdfghjkl;'zxcvbnm,.s]'o",
        strict=True,
    )
)


def shortcut_name(name: str) -> str:
    """A key's name, or for a Cyrillic letter that of the Latin key in its place."""
    if latin := _CYRILLIC.get(name.lower()):
        return _character_to_key(latin.upper() if name.isupper() else latin)
    return name


def kitty_keys(report: re.Match[str]) -> list[Key]:
    """The key presses in a match of `KITTY_KEY`: several if an input method sends a word."""
    if report["event"] == _RELEASE:
        return []
    bits = max(int(report["modifiers"] or 1) - 1, 0)
    held = {name for bit, name in enumerate(_MODIFIERS) if bits >> bit & 1}
    caps_lock = "caps_lock" in held
    held -= {"caps_lock", "num_lock"}
    code = int(report["code"] or 1)
    text = "".join(map(_printable, (report["text"] or "").split(":")))

    if report["final"] != "u":
        return _function_key(f"{code}{report['final']}", held)
    character = _KEYPAD.get(code) or _printable(str(code))
    if not character and not text:
        return _function_key(f"{code}u", held)

    key = character
    if character >= _END_OF_LATIN:
        key = _printable(report["base"]) or _CYRILLIC.get(character, character)
    # Option on a Mac, and AltGr, are reported as modifiers though they only choose the text.
    composed = "alt" in held and text and text.lower() != character
    if held - {"shift"} and not composed:
        return [_chord(held, _character_to_key(key))] if key else []

    shift = "shift" in held
    if not text:
        text = character.upper() if shift != caps_lock else character
        if shift and not character.isalpha():
            text = _printable(report["shifted"])
        if not text:
            return [_chord(held, _character_to_key(key))]
    if text.lower() == character and character.isalpha():
        # Shift alone decides between two shortcuts on one letter, whatever Caps Lock types.
        return [Key(_character_to_key(key.upper() if shift else key), text)]
    return [Key(_character_to_key(each), each) for each in text]


def _function_key(sequence: str, held: set[str]) -> list[Key]:
    name = FUNCTIONAL_KEYS.get(sequence)
    if name is None or name in _SILENT_KEYS:
        return []
    return [_chord(held, name) if held else Key(name, _CONTROL_CHARACTERS.get(name))]


def _chord(held: set[str], name: str) -> Key:
    return Key("+".join([*sorted(held), name]), None)


def _printable(number: str | None) -> str:
    """The character with this code, or nothing for a control code or a function key's."""
    if not number or int(number) > sys.maxunicode:
        return ""
    character = chr(int(number))
    return character if character.isprintable() or character in "\xa0\u3000" else ""


PASTE_START = b"\x1b[200~"
PASTE_END = b"\x1b[201~"
MAX_PASTE_BYTES = 64 * 1024
MAX_GAMES_BYTES = 60_000
"""The longest text that a screen reads games from. A paste that was cut short is always longer."""
PAUSE_SECONDS = 0.1
STALL_PAUSES = 10

_MAX_KEY_BYTES = 1024
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
# Reports of the mouse, and of a change of focus, are neither text nor the user's answer.
_REPORTS = re.compile(rb"\x1b\[(?:<\d+;\d+;\d+[Mm]|[IO])")
_KEYS = re.compile(rb"(?:\x1b\[[0-?]*[@-~]|\x1bO[@-~]|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f])++")


@dataclass
class PasteStalled(Message):
    """Whether the keyboard is waiting behind a paste."""

    waiting: bool


class PasteTooLong(Message):
    """Comes in place of a paste of more than `MAX_PASTE_BYTES`."""


class Paste:
    """A bracketed paste on its way in.

    A paste has no time-out, since a slow link can stall anywhere. So all text belongs to it
    until its closing marker comes. If that is lost, the user gives the paste up with Esc, Ctrl+C
    or Ctrl+Q, pressed after a stall and with silence on both sides of it.
    """

    def __init__(self) -> None:
        self.stalled = False
        self.keys = b""
        """Control keys that came after a stall, with a pause on each side. They may cancel it."""
        self._data = bytearray()
        self._tail = b""
        self._since_pause = b""
        self._pauses = 0

    def add(self, data: bytes) -> bytes | None:
        """Take more of it. Once it has ended, return the bytes that follow it."""
        if self.stalled and data.startswith(PASTE_START):  # The user has pasted again.
            self._data.clear()
            self._tail, data = b"", data.removeprefix(PASTE_START)
        self._since_pause = (self._since_pause + data)[:_MAX_KEY_BYTES]
        text, end, rest = (self._tail + data).partition(PASTE_END)
        self._tail = b""
        if not end:  # The last bytes may be the start of the closing marker.
            text, self._tail = text[: -len(PASTE_END)], text[-len(PASTE_END) :]
        self._data += text[: MAX_PASTE_BYTES + 1 - len(self._data)]
        return rest if end else None

    def pause(self) -> None:
        """Call this when no input has come for `PAUSE_SECONDS`."""
        piece, self._since_pause = _REPORTS.sub(b"", self._since_pause), b""
        if self.stalled and _KEYS.fullmatch(piece):
            self.keys = piece
        elif piece:
            self.keys, self._pauses = b"", 0
        self._pauses += 1
        self.stalled = self.stalled or self._pauses >= STALL_PAUSES

    def event(self) -> events.Paste | PasteTooLong:
        if len(self._data) > MAX_PASTE_BYTES:
            return PasteTooLong()
        text = _REPORTS.sub(b"", self._data).decode(errors="ignore")
        return events.Paste(_CONTROLS.sub("", text))


MAX_SEQUENCE_BYTES = 4096  # An input method may send a sentence as one key.
MAX_PARSED_BYTES = 32  # Textual replays anything longer as keys.
MAX_SIDE = 2000  # A terminal that reports more rows or columns is not believed.
SEQUENCE_TIMEOUT = 0.5  # Seconds of silence after which keys no longer finish a sequence.

_ESC = b"\x1b"
# Matches at any Esc. `end` is unset if the input runs out, or a control byte cuts in, first.
_SHAPES = [
    re.compile(rb"\x1b" + start + rb"(?P<end>" + end + rb")?")
    for start, end in [
        (rb"\[M[^\x1b]{0,2}", rb"[^\x1b]"),  # an old-style mouse report: three raw bytes
        (rb"\[<[^Mm\x00-\x1f]*", rb"[Mm]"),  # a mouse report, whatever has got into it
        (rb"\[\[", rb"[ -~]"),  # a function key on the Linux console
        (rb"\[\d+(?=\$)", rb"\$"),  # a shifted key in rxvt
        (rb"[\[O][ -?\x7f-\xff]*", rb"[@-~]"),  # CSI and SS3: most keys and replies
        (rb"[\]PX^_][^\x00-\x1f]*(?:\x1b\Z)?", rb"\x07|\x1b\\"),  # a string: OSC, DCS and the like
        (rb"[()*+#%N]", rb"[ -~]"),  # a choice of character set
        (rb"", rb"[^\x1b\x03\x11]"),  # Alt and a key; Ctrl+C and Ctrl+Q always get through
    ]
]
# Sequences with digits in them, which must be put together again if a stall has split them.
_NUMBERED = re.compile(rb"\x1b\[[<\d;:]+[~uMmt]")
_MOUSE = re.compile(r"\x1b\[<(\d+);-?\d+;-?\d+[Mm]")
_EXTRA_BUTTONS = 128  # Back, Forward and the like, which Textual takes for the first three.
_QUIT_KEYS = ("ctrl+c", "ctrl+q")


class Decoder:
    """Call `feed` with what is read, and `expire` when `timeout` seconds bring nothing more."""

    def __init__(self) -> None:
        self._parser = XTermParser()
        # A parser that has seen a size report divides the mouse's cells as if they were pixels.
        self._mouse_parser = XTermParser()
        self._text = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._held = b""
        self._expired = b""
        self._paste: Paste | None = None
        self._given_up: Paste | None = None

    @property
    def timeout(self) -> float | None:
        """How long to wait for the rest of what has begun; None if nothing has."""
        if self._paste is not None:
            return PAUSE_SECONDS
        if not self._held:
            return None
        return SEQUENCE_TIMEOUT if self._held.strip(_ESC) else constants.ESCAPE_DELAY

    def feed(self, data: bytes) -> list[Message]:
        expired, self._expired = self._expired, b""
        if self._given_up is not None and _resumes(self._given_up, expired, data):
            self._paste, self._given_up = self._given_up, None
            self._paste.stalled = False
        elif _continues(expired, data):
            self._held = expired
        if self._given_up is not None:
            self._given_up.keys = b""
        self._held += data
        return list(self._drain())

    def expire(self) -> list[Message]:
        if self._paste is not None:
            return self._pause(self._paste)
        held, self._held = self._held, b""
        if held:
            self._expired = held[1:] if held.startswith(_ESC * 2) else held
        return [] if held.strip(_ESC) else [_escape() for _ in held]

    def _pause(self, pending: Paste) -> list[Message]:
        was_stalled = pending.stalled
        pending.pause()
        if not pending.stalled:
            return []
        typed = Decoder()
        messages = [*typed.feed(pending.keys), *typed.expire()]
        keys = [key for key in messages if isinstance(key, events.Key)]
        quits = [key for key in keys if key.key in _QUIT_KEYS]
        if not quits and not (keys and keys[-1].key == "escape"):
            pending.keys = b""  # Any other control code may as well be part of the paste.
            return [] if was_stalled else [PasteStalled(True)]
        self._paste, self._given_up = None, pending
        self._expired = _ESC if pending.keys.endswith(_ESC) else b""
        return [PasteStalled(False), *quits]

    def _drain(self) -> Iterator[Message]:
        while self._held:
            if self._paste is not None:
                rest = self._paste.add(self._held)
                self._held = rest or b""
                if rest is not None:
                    ended, self._paste = self._paste, None
                    if ended.stalled:
                        yield PasteStalled(False)
                    yield ended.event()
            elif self._held.startswith(_ESC):
                self._text.reset()
                # Some terminals send Alt and an arrow as Esc and that arrow's own sequence.
                prefix = _ESC if self._held.startswith(_ESC * 2) else b""
                matches = (shape.match(self._held, len(prefix)) for shape in _SHAPES)
                found = next(filter(None, matches))
                sequence, rest = found[0], self._held[found.end() :]
                if not found["end"] and not rest:
                    # Only its two ends matter once it is too long to mean anything.
                    start, overflow = sequence[:MAX_SEQUENCE_BYTES], sequence[MAX_SEQUENCE_BYTES:]
                    self._held = prefix + start + overflow[-2:]
                    return
                if prefix and sequence == _ESC:
                    self._held = self._held[1:]
                    yield _escape()
                    continue
                self._held = rest
                messages = self._sequence(sequence) if found["end"] or sequence == _ESC else []
                yield from _after_escape(sequence, messages) if prefix else messages
            else:
                text, escape, rest = self._held.partition(_ESC)
                self._held = escape + rest
                if characters := self._text.decode(text):
                    yield from self._parse(characters)

    def _sequence(self, sequence: bytes) -> list[Message]:
        if sequence == _ESC:
            return [_escape()]
        if sequence == PASTE_START:
            self._paste, self._given_up = Paste(), None
            return []
        if len(sequence) > MAX_SEQUENCE_BYTES or not sequence.isascii():
            return []
        text = sequence.decode()
        if report := KITTY_KEY.fullmatch(text):
            return [*kitty_keys(report)]
        if len(text) > MAX_PARSED_BYTES:
            return []
        if report := _MOUSE.fullmatch(text):
            known = int(report[1]) < _EXTRA_BUTTONS
            event = self._mouse_parser.parse_mouse_code(text) if known else None
            return [] if event is None else [event]
        if len(text) == 2:
            shift = "shift+" if text[1].isupper() else ""
            return [events.Key(f"alt+{shift}{text[1].lower()}", None)] if text[1].isalnum() else []
        if text.startswith("\x1b[") and text.endswith(("u", "~")):
            return []  # A malformed key, of which Textual would make a digit.
        return self._parse(text)

    def _parse(self, text: str) -> list[Message]:
        try:
            messages = list(self._parser.feed(text))
        except (ValueError, ArithmeticError):  # Such as a key code beyond Unicode.
            messages = []
        if not messages:
            self._parser = XTermParser()  # The old parser is stuck in the sequence.
        return [message for message in messages if _believable(message)]


def _escape() -> events.Key:
    return events.Key("escape", "\x1b")


def _resumes(given_up: Paste, expired: bytes, data: bytes) -> bool:
    """Whether the key that gave a paste up turns out to have been part of it."""
    if expired and given_up.keys and data.startswith(b"["):
        return True
    return PASTE_END in data.partition(PASTE_START)[0]


def _continues(expired: bytes, data: bytes) -> bool:
    """Whether `data` is the rest of a sequence that a stall has split, and not typing."""
    joined = expired + data
    if not expired or joined == b"\x1b[":  # The keys Esc and `[`.
        return False
    return PASTE_START.startswith(joined) or bool(_NUMBERED.match(joined))


def _after_escape(sequence: bytes, messages: list[Message]) -> list[Message]:
    """An Esc before an arrow or a function key is Alt. Before anything else it is itself."""
    match messages:
        case [events.Key(key=name)] if len(sequence) > 2 and not sequence.endswith(b"u"):
            return [events.Key(f"alt+{name.removeprefix('alt+')}", None)]
    return [_escape(), *messages]


def _believable(message: Message) -> bool:
    if isinstance(message, events.Resize):
        return all(0 < side <= MAX_SIDE for side in message.size)
    if isinstance(message, events.Key):
        # Half a surrogate pair could not be written back to the terminal.
        return not any("\ud800" <= character <= "\udfff" for character in message.character or "")
    return True
