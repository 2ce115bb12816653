"""Photograph the real app for the README: `python -m docs.pictures.make [NAME ...]`.

Needs the `test` and `bench` extras, and the DejaVu Sans Mono font.
"""

import asyncio
import sys
from pathlib import Path

from PIL import Image

from docs.pictures.screens import mode_named, scenes, take

PICTURES = {
    "connect4": ("match.connect4", "100x30"),
    "ultimate": ("match.ultimate", "100x30"),
    "home": ("home.returning", "140x40"),
    "setup": ("setup.with_a_record", "140x40"),
    "review": ("review.key_moment", "100x30"),
    "lab": ("lab.trained", "100x30"),
}


def main():
    shots = {}
    for name in sys.argv[1:] or PICTURES:
        scene, size = PICTURES[name]
        shots[name] = scenes([scene])[scene], mode_named(size)
    folder = Path(__file__).parent
    asyncio.run(take(shots, folder))
    for path in (folder / f"{name}.png" for name in shots):
        Image.open(path).copy().save(path, optimize=True)


if __name__ == "__main__":
    main()
