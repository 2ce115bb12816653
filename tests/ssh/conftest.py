import shutil
from contextlib import ExitStack

import pytest

from tests.ssh.harness import Host
from tests.ssh.house import House


@pytest.fixture
def serve(tmp_path):
    """Starts a `Host` with the given flags, and stops it after the test."""
    if shutil.which("ssh") is None:
        pytest.skip("the OpenSSH client is not installed")
    with ExitStack() as stack:
        yield lambda *flags, **options: stack.enter_context(Host(tmp_path, *flags, **options))


@pytest.fixture
async def house(tmp_path):
    house = House(tmp_path)
    yield house
    await house.close()
