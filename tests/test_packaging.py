import os
import subprocess
import sys
import sysconfig
import zipfile
from importlib.metadata import Distribution
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGES = {"inarow": "core", "inarow_saves": "saves", "inarow_tui": "tui"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder with the built wheel unpacked in it, which is all that installing one does."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_holds_the_three_packages_and_no_other(site):
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == set(PACKAGES)


@pytest.mark.parametrize(("package", "folder"), PACKAGES.items())
def test_a_package_ships_its_code_type_marker_and_stylesheets(site, package, folder):
    def files(root):
        kinds = ("*.py", "*.tcss", "*.npy", "py.typed")
        return {path.relative_to(root) for kind in kinds for path in root.rglob(kind)}

    assert files(site / package) == files(ROOT / folder / package)
    assert (site / package / "py.typed").exists()


def test_the_wheels_command_runs_outside_the_checkout(site):
    (script,) = Distribution.at(next(site.glob("*.dist-info"))).entry_points.select(name="inarow")
    code = f"from {script.module} import {script.attr}; raise SystemExit({script.attr}())"
    # -S leaves .pth files unread, and with them an editable install's way back to the checkout.
    paths = [str(site), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    done = subprocess.run(
        [sys.executable, "-S", "-c", code, "move", "tictactoe", "master"],
        input="1 4 2 5\n",
        capture_output=True,
        text=True,
        cwd=site.parent,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
    )
    assert (done.stdout, done.stderr, done.returncode) == ("3\n", "", 0)
