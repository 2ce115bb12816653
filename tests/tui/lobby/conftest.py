import pytest

from tests.tui.lobby.house import House


@pytest.fixture
async def house(tmp_path):
    house = House(tmp_path)
    yield house
    await house.close()
