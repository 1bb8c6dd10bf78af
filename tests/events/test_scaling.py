"""Ten times the input costs about ten times the work."""

import pytest

from testkit.logwriter import Writer
from testkit.shapes import SHAPES
from tests.support.read import session_of
from tests.support.work import lines_run
from watcher.events.stream import EventStream, play
from watcher.views.cards import Cards
from watcher.views.session_at import SessionAt


def replay(path):
    """The lines that it ran."""
    return lines_run(lambda: list(play(EventStream(SessionAt(session_of(path), -1), Cards()))))


def written(folder, shape, count):
    log = Writer.within(folder / str(count), "one")
    log.prompt("Go")
    shape(log, count)
    return log.path


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.__name__)
def test_reading_and_replaying_grow_in_step_with_the_log(tmp_path, shape):
    small, large = (replay(written(tmp_path, shape, count)) for count in (40, 400))
    assert large < 15 * small


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.__name__)
def test_the_agents_that_are_sent_grow_in_step_with_the_log(tmp_path, shape):
    def agents_sent(count):
        stream = EventStream(SessionAt(session_of(written(tmp_path, shape, count)), -1), Cards())
        events = (event for _, step in play(stream) for event in step)
        return sum(len(content["agents"]) for kind, _, content in events if kind == "agents_patched")

    assert agents_sent(150) <= 6 * agents_sent(30)
