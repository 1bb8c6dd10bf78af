import os

import pytest

from testkit.nats_server import PROGRAM, nats_server
from tests.support.nats import Box
from tests.support.systems import ON_WINDOWS


@pytest.fixture(autouse=True)
def always_quick_nats(quick_nats):
    """Some tests here start a server of their own, in place of `broker`."""


@pytest.fixture
def quick_nats(monkeypatch):
    """The follower waits less, and this machine's credentials are out of sight."""
    if not (PROGRAM or (os.environ.get("CI") and not ON_WINDOWS)):
        pytest.skip("nats-server is not installed")
    for name in [name for name in os.environ if name.startswith("NATS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr("watcher.machines.nats.link.CHECK_SECONDS", 0.1)
    monkeypatch.setattr("watcher.machines.nats.link.RETRY_SECONDS", 0.1)


@pytest.fixture
def broker(tmp_path, quick_nats):
    with nats_server(tmp_path / "nats") as server:
        yield server


@pytest.fixture
def box(tmp_path, broker):
    return Box(tmp_path / "devbox", broker.url)
