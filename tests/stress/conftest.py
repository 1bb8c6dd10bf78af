import os

import pytest

from tests.machines.conftest import receiver, sshd
from tests.machines.nats.conftest import box, broker, quick_nats

__all__ = ["box", "broker", "quick_nats", "receiver", "sshd"]  # These fixtures are used here too.


@pytest.fixture(params=range(int(os.environ.get("STRESS_SEEDS", "1"))))
def seed(request):
    """STRESS_SEEDS=20 tries more moments."""
    return request.param
