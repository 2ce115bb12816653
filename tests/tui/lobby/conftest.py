import pytest

from inarow_tui.lobby.server import overview
from tests.tui.lobby.house import House


@pytest.fixture
async def house(tmp_path, monkeypatch):
    monkeypatch.setattr(overview, "GATHERING_SECONDS", 0)
    house = House(tmp_path)
    yield house
    await house.close()
