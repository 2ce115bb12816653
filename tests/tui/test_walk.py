import pytest

from tests.tui.walk import walk


@pytest.mark.parametrize("seed", [0, 1])
async def test_random_input_neither_crashes_nor_hangs_the_app(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seen = await walk(tmp_path, seed, 200)
    assert seen.total() == 200
    assert len(seen) > 1
    assert ("RemoteMatchScreen" in seen) == bool(seed)
