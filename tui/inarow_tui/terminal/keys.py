"""Which key a keyboard means: the kitty protocol, Caps Lock and layouts that are not Latin.

A key event has a name, which bindings go by, and a character, which text fields insert. So the
Cyrillic letter on the U key is named `u` and still types itself.
"""

import re
import sys

from textual._keyboard_protocol import FUNCTIONAL_KEYS, MODIFIER_FUNCTIONAL_KEYS
from textual.events import Key
from textual.keys import _character_to_key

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
