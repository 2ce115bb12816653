import pytest

from inarow_tui import routes
from tests.tui.walk import walk
from tests.tui.ways import VISITORS_WAYS, WAYS


@pytest.mark.parametrize("seed", [0, 1])
async def test_random_input_neither_crashes_nor_hangs_the_app(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seen = await walk(tmp_path, seed, 120)
    assert seen.total() == 120
    assert len(seen) > 1
    assert ("remote_match" in seen) == bool(seed)


def test_the_walk_knows_a_way_to_every_screen():
    unknown = set(routes.SCREENS) - {*WAYS, *VISITORS_WAYS}
    assert unknown == {"lab_form"}, "which is only the base of the lab's three forms"
