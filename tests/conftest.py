import compileall
import gc
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from inarow.engine.client import Engine
from inarow.registry import kernel_packages
from inarow.search.cache import is_ready

# The workers fill the cores already, and idle BLAS threads spin in every process that has NumPy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder for each test, so that none touches the user's own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("INAROW_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def reference_data():
    """The folder of public test data, which is not part of the repository."""
    folder = os.environ.get("INAROW_REFERENCE_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("INAROW_REFERENCE_DATA does not name a folder")
    return Path(folder)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What the tests import lasts to the end, so the garbage collector need never go through it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()


def pytest_sessionstart(session):
    """Compile once, before any test or worker, so that none of them waits for it."""
    if hasattr(session.config, "workerinput"):
        return
    # Under PYTHONDONTWRITEBYTECODE, each process that a test starts would compile the sources anew.
    for folder in ("core", "saves", "tui"):
        compileall.compile_dir(session.config.rootpath / folder, quiet=2)
    if missing := [package for package in kernel_packages() if not is_ready(package)]:
        command = [sys.executable, "-m", "inarow.kernels"]
        for process in [subprocess.Popen([*command, p], stdin=subprocess.PIPE) for p in missing]:
            with process:
                process.wait()


@pytest.fixture
async def engine():
    engine = Engine()
    yield engine
    await engine.close()
