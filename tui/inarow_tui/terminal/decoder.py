"""A terminal's bytes as Textual's events.

Textual's parser replays a sequence that it does not know as key presses, and digits play moves.
So sequences are cut out here, by their shape, and it is shown one whole sequence at a time.
"""

import codecs
import re
from collections.abc import Iterator

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.message import Message

MAX_PASTE_BYTES = 64 * 1024
MAX_SEQUENCE_BYTES = 32  # Textual replays anything longer as keys.
MAX_SIDE = 2000  # A terminal that reports more rows or columns is not believed.
# Seconds of silence after which the rest of a sequence, or of a paste, is given up.
SEQUENCE_PATIENCE = 0.5
PASTE_PATIENCE = 3.0

_ESC = b"\x1b"
_PASTE_START = b"\x1b[200~"
_PASTE_END = b"\x1b[201~"
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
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
        (rb"", rb"[ -\x7f]"),  # Alt and a key
    ]
]


class Decoder:
    """Call `feed` with what is read, and `expire` when `patience` seconds bring nothing more."""

    def __init__(self) -> None:
        self._parser = XTermParser()
        self._text = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._held = b""
        self._paste: bytearray | None = None

    @property
    def patience(self) -> float | None:
        """How long to wait for the rest of what has begun; None if nothing has."""
        if self._paste is not None:
            return PASTE_PATIENCE
        if self._held == _ESC:
            return constants.ESCAPE_DELAY
        return SEQUENCE_PATIENCE if self._held else None

    def feed(self, data: bytes) -> list[Message]:
        self._held += data
        return list(self._drain())

    def expire(self) -> list[Message]:
        held, self._held = self._held, b""
        if self._paste is not None:
            return [self._end_paste(self._paste + held)]
        return [events.Key("escape", "\x1b")] if held == _ESC else []

    def _drain(self) -> Iterator[Message]:
        while self._held:
            if self._paste is not None:
                text, end, rest = self._held.partition(_PASTE_END)
                if not end:  # The last bytes may be the start of the closing marker.
                    text, rest = text[: -len(_PASTE_END)], text[-len(_PASTE_END) :]
                self._paste += text[: MAX_PASTE_BYTES - len(self._paste)]
                self._held = rest
                if not end:
                    return
                yield self._end_paste(self._paste)
            elif self._held.startswith(_ESC):
                self._text.reset()
                found = next(filter(None, (shape.match(self._held) for shape in _SHAPES)))
                sequence, rest = found[0], self._held[found.end() :]
                if not found["end"] and not rest:
                    # Only its two ends matter once it is too long to mean anything.
                    self._held = sequence[:MAX_SEQUENCE_BYTES] + sequence[MAX_SEQUENCE_BYTES:][-2:]
                    return
                self._held = rest
                if found["end"] or sequence == _ESC:
                    yield from self._sequence(sequence)
            else:
                text, escape, rest = self._held.partition(_ESC)
                self._held = escape + rest
                if characters := self._text.decode(text):
                    yield from self._parse(characters)

    def _end_paste(self, data: bytearray) -> Message:
        self._paste = None
        return events.Paste(_CONTROLS.sub("", data[:MAX_PASTE_BYTES].decode(errors="ignore")))

    def _sequence(self, sequence: bytes) -> list[Message]:
        if sequence == _ESC:
            return [events.Key("escape", "\x1b")]
        if sequence == _PASTE_START:
            self._paste = bytearray()
            return []
        if len(sequence) > MAX_SEQUENCE_BYTES or not sequence.isascii():
            return []
        text = sequence.decode()
        if len(text) == 2 and text[1].isalnum():
            shift = "shift+" if text[1].isupper() else ""
            return [events.Key(f"alt+{shift}{text[1].lower()}", None)]
        return self._parse(text)

    def _parse(self, text: str) -> list[Message]:
        try:
            messages = list(self._parser.feed(text))
        except (ValueError, ArithmeticError):  # Such as a key code beyond Unicode.
            messages = []
        if not messages:
            self._restart_parser()
        return [message for message in messages if _believable(message)]

    def _restart_parser(self) -> None:
        """Drop the sequence that the parser is stuck in, but not what it knows of the mouse."""
        old, new = self._parser, XTermParser()
        new.last_x, new.last_y, new.mouse_pixels = old.last_x, old.last_y, old.mouse_pixels
        new.terminal_size, new.terminal_pixel_size = old.terminal_size, old.terminal_pixel_size
        self._parser = new


def _believable(message: Message) -> bool:
    if isinstance(message, events.Resize):
        return all(0 < side <= MAX_SIDE for side in message.size)
    if isinstance(message, events.Key):
        # Half a surrogate pair could not be written back to the terminal.
        return not any("\ud800" <= character <= "\udfff" for character in message.character or "")
    return True
