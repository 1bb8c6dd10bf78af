import pytest

from testkit.logwriter import Writer


@pytest.fixture(autouse=True)
def quick(prices_at_hand):
    pass


@pytest.fixture
def whole(log):
    """With a file of every kind."""
    log.prompt("Fix the zebra")
    log.collect(log.spawn("Explore", "Look", "Look around"), "Seen")
    Writer("one", path=log.path.with_name("agent-flat.jsonl"), agent_id="flat").prompt("Warmup")
    (folder := log.path.with_suffix("") / "tool-results").mkdir()
    (folder / "big.txt").write_text("All of it")
    log.finish("Done")
    return log
