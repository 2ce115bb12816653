"""Photograph the real app for the README: `python -m docs.pictures.make`.

Needs the `test` and `bench` extras, and the DejaVu Sans Mono font.
"""

import re
import string
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.terminal import INAROW, Terminal

CELL = (10, 20)
ULTIMATE = (
    "MM,TL TL,MM MM,TM TM,MM MM,TR TR,BL BL,BR BR,TR TR,TR TR,ML ML,TL TL,TL TL,TR TR,TL TL,MR "
    "MR,BL BL,MM BM,TL TL,BM BM,MR"
)
ADA = ("--first", "human:name=Ada")


def trained(text):
    return re.search(r"Training +\d{3},\d{3}", text)


# name: the terminal's size, the arguments, then texts to wait for and keys to press after each.
SCENES = {
    "connect4": (
        (100, 30),
        ("play", "connect4", *ADA, "--second", "hard", "--moves", "44444353335526"),
        [("to move", ["right"])],
    ),
    "ultimate": (
        (100, 30),
        ("play", "ultimate", *ADA, "--second", "expert", "--moves", ULTIMATE),
        [("to move", ["up"])],
    ),
    "review": (
        (100, 30),
        ("review", Path(__file__).parents[2] / "saves/examples/connect4.txt"),
        [("accurate", []), (lambda text: "analysing" not in text, ["n"] * 4), ("Better", [])],
    ),
    "lab": (
        (100, 30),
        (),
        [("New match", ["l"]), ("Beatable", ["t"]), (trained, ["t"])],
    ),
}


def colour(name, default):
    return f"#{name}" if set(name) <= set(string.hexdigits) else default


def photograph(screen):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", 17) for face in ("", "-Bold")]
    picture = Image.new("RGB", (screen.columns * CELL[0], screen.lines * CELL[1]))
    for y in range(screen.lines):
        for x in range(screen.columns):
            char = screen.buffer[y][x]
            inks = colour(char.fg, "#dfe5f2"), colour(char.bg, "#0f1420")
            ink, paper = inks[::-1] if char.reverse else inks
            tile = Image.new("RGB", CELL, paper)
            ImageDraw.Draw(tile).text((0, 0), char.data, ink, fonts[char.bold])
            picture.paste(tile, (x * CELL[0], y * CELL[1]))
    return picture.quantize(128, dither=Image.Dither.NONE)


def main():
    for name, (size, arguments, steps) in SCENES.items():
        with (
            tempfile.TemporaryDirectory() as home,
            Terminal(*INAROW, *arguments, size=size, env={"INAROW_HOME": home}) as terminal,
        ):
            for text, keys in steps:
                terminal.wait(text, timeout=120)
                terminal.press(*keys)
            terminal.settle(0.5)
            terminal.wait("inarow")
            photograph(terminal.screen).save(Path(__file__).with_name(f"{name}.png"), optimize=True)


if __name__ == "__main__":
    main()
