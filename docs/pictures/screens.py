"""Take a picture of every screen, in every size and kind of terminal.

    python -m docs.pictures.screens                     everything
    python -m docs.pictures.screens home match.won      one feature's scenes, and one scene
    python -m docs.pictures.screens home -m 80x24 16    in these modes, on one contact sheet

A scene is a public async function in `scenes/FEATURE.py`. It is given a `Stage`, opens the app on
it and goes to its screen. Needs the `test` and `bench` extras, and the DejaVu Sans Mono font.
"""

import argparse
import asyncio
import importlib
import inspect
import re
import tempfile
from pathlib import Path

from PIL import Image

from docs.pictures.camera import contact_sheet, photograph
from docs.pictures.stage import MODES, Mode, SharedEngine, Stage
from inarow_tui.terminal.colours import THEMES

PER_SHEET = 6


def scenes(wanted=()):
    """The scenes by name: all, or those that are named or whose feature is."""
    features = {name.partition(".")[0] for name in wanted}
    found = {}
    for path in sorted(Path(__file__).with_name("scenes").glob("*.py")):
        if wanted and path.stem not in features:
            continue
        module = importlib.import_module(f"docs.pictures.scenes.{path.stem}")
        for name, scene in vars(module).items():
            own = inspect.iscoroutinefunction(scene) and scene.__module__ == module.__name__
            if own and not name.startswith("_"):
                found[f"{path.stem}.{name}"] = scene
    return {
        name: scene
        for name, scene in found.items()
        if not wanted or name in wanted or name.partition(".")[0] in wanted
    }


def mode_named(name):
    """One of `MODES`, any size such as 100x30, or any theme."""
    if name in MODES:
        return MODES[name]
    if size := re.fullmatch(r"(\d+)x(\d+)", name):
        return Mode((int(size[1]), int(size[2])))
    if name in THEMES:
        return Mode(theme=name)
    raise SystemExit(f"{name} is no size or theme, and none of {', '.join(MODES)}")


async def take(shots, folder):
    """Save a picture for each name in `shots`, which gives its scene and its mode."""
    engine = SharedEngine()
    try:
        for name, (scene, mode) in shots.items():
            with tempfile.TemporaryDirectory() as home:
                async with Stage(home, mode, engine) as stage:
                    await scene(stage)
                    await stage.user.pilot.pause()
                    photograph(stage.user.app).save(folder / f"{name}.png", compress_level=1)
    finally:
        await engine.finish()


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("scenes", nargs="*", metavar="FEATURE[.SCENE]")
    parser.add_argument("-m", "--modes", nargs="+", default=list(MODES), help=mode_named.__doc__)
    parser.add_argument("-o", "--out", type=Path, default=Path("dist/screens"))
    options = parser.parse_args()
    modes = {name: mode_named(name) for name in options.modes}
    if not (chosen := scenes(options.scenes)):
        parser.error(f"no such scene; there are {', '.join(scenes())}")
    shots = {f"{name}-{how}": (chosen[name], modes[how]) for name in chosen for how in modes}
    options.out.mkdir(parents=True, exist_ok=True)
    asyncio.run(take(shots, options.out))
    names = list(shots)
    for number, start in enumerate(range(0, len(names), PER_SHEET), 1):
        part = names[start : start + PER_SHEET]
        sheet = contact_sheet({name: Image.open(options.out / f"{name}.png") for name in part})
        sheet.save(path := options.out / f"sheet-{number}.png", compress_level=1)
        print(path)


if __name__ == "__main__":
    main()
