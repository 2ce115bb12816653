import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import inarow
from inarow.registry import kernel_packages
from inarow.search import cache

PROBE = """
from inarow.games.connect4.rules import landing
from inarow.search.compiler import inline, kernel

inline(landing)

@kernel("i8(i8)")
def probe(taken):
    return landing(taken, 0) & 7

print(probe(0), len(probe.stats.cache_hits))
"""
PACKAGE = "inarow.games.connect4.kernels.agents"


@pytest.fixture
def checkout(tmp_path):
    """A copy of the library, with one small kernel."""
    copy = tmp_path / "first/inarow"
    shutil.copytree(Path(inarow.__file__).parent, copy)
    (copy / "probe").mkdir()
    (copy / "probe/search.py").write_text(PROBE)
    return copy


def probe(checkout, folder="cache"):
    command = [sys.executable, "-c", "import inarow.probe.search"]
    env = os.environ | {cache.VARIABLE: str(checkout.parents[1] / folder)}
    return subprocess.Popen(command, cwd=checkout.parent, env=env, stdout=subprocess.PIPE)


def answer(process):
    """The kernel's answer, and whether it came from the cache."""
    return tuple(map(int, process.communicate()[0].split()))


def test_two_processes_fill_a_cache_that_serves_the_same_sources_anywhere(checkout, tmp_path):
    assert [answer(process)[0] for process in (probe(checkout), probe(checkout))] == [1, 1]
    other = shutil.copytree(checkout, tmp_path / "second/inarow", copy_function=shutil.copy)
    for unread in "games/ultimate/rules.py", "games/connect4/sequence.py", "games/lines/coach.py":
        with (other / unread).open("a") as file:
            file.write("# An edit.\n")
    assert answer(probe(other)) == (1, 1)
    rules = other / "games/connect4/rules.py"
    rules.write_text(rules.read_text().replace("(taken + BOTTOM) & COLUMN", "(taken + 6) & COLUMN"))
    assert answer(probe(other)) == (6, 0)


def test_damaged_machine_code_or_an_unwritable_cache_only_costs_time(checkout, tmp_path):
    answer(probe(checkout))
    (path,) = (tmp_path / "cache").rglob("*.nbc")
    sound = path.read_bytes()
    code = sound.find(b"\x7fELF") + 64
    path.write_bytes(damaged := sound[:code] + bytes(2048) + sound[code + 2048 :])
    (tmp_path / "file").touch()
    assert [answer(each) for each in (probe(checkout), probe(checkout, "file/x"))] == [(1, 0)] * 2
    assert path.read_bytes() != damaged


@pytest.fixture
def filled(tmp_path, monkeypatch):
    """The folder of a package with two kernels."""
    monkeypatch.setattr(cache, "root", lambda: tmp_path)
    monkeypatch.setattr(cache, "folder", cache.folder.__wrapped__)
    monkeypatch.setattr(cache, "_target", cache._target.__wrapped__)
    for name in "ab":
        cache.write(PACKAGE, name, name.encode() * 100)
    cache.mark_ready(PACKAGE, "ab")
    assert cache.is_ready(PACKAGE)
    return cache.folder(PACKAGE)


@pytest.mark.parametrize("name", ["a", "ready"])
@pytest.mark.parametrize(
    "damage",
    [
        Path.unlink,
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-1]),
        lambda path: path.write_bytes(path.read_bytes()[:-1] + b"\0"),
        lambda path: shutil.copy(path.with_name("b"), path),
    ],
    ids=["missing", "empty", "cut", "changed", "another's"],
)
def test_a_damaged_file_is_not_read_and_its_package_is_not_ready(filled, name, damage):
    damage(filled / name)
    assert cache.read(PACKAGE, name) is None
    assert not cache.is_ready(PACKAGE)


def test_each_processor_has_kernels_of_its_own(filled, monkeypatch):
    with monkeypatch.context() as other:
        other.setattr("llvmlite.binding.get_host_cpu_name", lambda: "another")
        assert not cache.is_ready(PACKAGE)
        cache.write(PACKAGE, "a", b"other code")
    assert cache.read(PACKAGE, "a") == b"a" * 100


@pytest.mark.parametrize("package", kernel_packages())
def test_the_key_covers_the_packages_own_rules_and_neither_a_coach_nor_another_game(package):
    library, game = Path(inarow.__file__).parent, package.split(".")[-2]
    read = {path.relative_to(library).as_posix() for path in cache.sources(package)}
    rules = "kernels/shapes.py" if game == "gomoku" else "rules.py"  # Its kernels have their own.
    assert {f"games/{game}/{rules}", "search/compiler.py"} <= read
    assert {path.split("/")[1] for path in read if path.endswith("/rules.py")} <= {game, "lines"}
    assert not [path for path in read if "coach" in path]
