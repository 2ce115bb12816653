import os
from pathlib import Path

import pytest
from hypothesis import settings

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
