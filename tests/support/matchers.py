"""A fixture that runs a test once with Hyperscan, and once as on a platform that lacks it."""

import pytest

from watcher.base import literals
from watcher.export.redact import finder


@pytest.fixture(params=["hyperscan", "re"])
def either_matcher(request):
    if request.param == "hyperscan":
        pytest.importorskip("hyperscan")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(literals, "HAS_HYPERSCAN", request.param == "hyperscan")
        finder._triggers.cache_clear()
        yield request.param
    finder._triggers.cache_clear()
