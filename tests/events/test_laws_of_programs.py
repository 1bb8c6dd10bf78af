"""The three laws hold for every program.

A program joins with a module `tests/support/NAME_stories.py`, which has two functions:

    tell_story(home, seed, pauses) -> Path   writes a random session below `home`, and gives its main log. Each step
                                             comes one of `pauses` seconds after the last
    time_of(line) -> int | None              gives when a line of its logs was written, in milliseconds, if it says

Every `.jsonl` file below `home` is taken for a log that grows. Any other file is there from the start.
"""

import random
import shutil
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import pytest

from tests.events.test_laws import assert_shows
from tests.events.test_no_future import assert_equals_cut_log
from tests.support.read import session_of, state_of
from tests.support.view import View
from watcher.events.stream import ChangeCursor, EventStream, play
from watcher.sessions import session_reader
from watcher.sessions.read_once import find_log
from watcher.sessions.session_reader import SessionReader
from watcher.sources.roots import named_log
from watcher.views.cards import Cards
from watcher.views.session_at import LiveContext, SessionAt

PROGRAMS = sorted(path.stem.removesuffix("_stories") for path in Path(__file__).parents[1].glob("support/*_stories.py"))
ANY_PAUSES = (0, 0.01, 0.4, 1, 3, 40, 200, -0.2)

pytestmark = pytest.mark.parametrize("seed", range(12))


@pytest.fixture(params=PROGRAMS)
def stories(request):
    return import_module(f"tests.support.{request.param}_stories")


def home_of(log, home):
    """Spells the home as the log's path does. On Windows, a mirror's has the prefix for long paths."""
    return next(filter(home.samefile, log.parents))


def test_any_cutting_and_any_order_of_growth_gives_one_whole_read(stories, home, monkeypatch, seed):
    log, dice = stories.tell_story(home, seed, ANY_PAUSES), random.Random(seed)
    whole = state_of(SessionAt(session_of(log)))
    rest = {path: path.read_bytes() for path in sorted(home_of(log, home).rglob("*.jsonl"))}
    for path in rest:
        path.unlink()
    first_line, newline, rest[log] = rest[log].partition(b"\n")  # it may be what tells whose log this is
    log.write_bytes(first_line + newline)
    monkeypatch.setattr(session_reader, "now_ms", lambda: 0)
    reader = SessionReader(find_log(named_log(str(log))))
    reader.read_all()
    live, view, changes = LiveContext(0), View(), ChangeCursor(reader.session)
    stream = EventStream(SessionAt(reader.session, live=live), Cards())
    view.take_all(stream.opening())
    while rest:
        path, size = dice.choice(list(rest)), dice.choice((1, 40, 700, 3000))
        with path.open("ab") as file:
            file.write(rest[path][:size])
        rest[path] = rest[path][size:]
        if not rest[path]:
            del rest[path]
        live = LiveContext(live.now + dice.choice((1, 1, 1, 3000, 30_000, 200_000, 3_000_000)))
        monkeypatch.setattr(session_reader, "now_ms", lambda now=live.now: now)
        reader.notice([str(path)])
        reader.read_all()
        moment = SessionAt(reader.session, live=live)
        view.take_all(stream.advance(moment, *changes.take()))
        assert_shows(view, moment)
    assert not reader.outdated
    assert state_of(SessionAt(reader.session)) == whole


def test_seeking_to_a_moment_equals_playing_to_it(stories, home, seed):
    session = session_of(stories.tell_story(home, seed, ANY_PAUSES))
    stream, view, dues = EventStream(SessionAt(session, -1), Cards()), View(), []
    view.take_all(stream.opening())
    for due, events in play(stream):
        view.take_all(events)
        dues.append(due)
        assert_shows(view, SessionAt(session, due))
    assert dues and all(earlier < later for earlier, later in pairwise(dues))


def timed_lines(stories, path):
    """A line without a time has that of the one before."""
    time = 0
    for line in path.read_bytes().splitlines(keepends=True):
        time = stories.time_of(line) or time
        yield time, line


def test_a_moment_equals_a_read_of_the_log_cut_there(stories, home, tmp_path, seed):
    log = stories.tell_story(home, seed, (1, 3, 40, 200))
    files = {path.relative_to(home): list(timed_lines(stories, path)) for path in home.rglob("*.jsonl")}
    times = sorted(time for lines in files.values() for time, _ in lines if time)
    moments = [later - 5000 for earlier, later in pairwise(times) if later - earlier > 10_000]
    whole, compared = session_of(log), 0
    for at in moments:
        cut = shutil.copytree(home, tmp_path / str(at))
        for name, lines in files.items():
            kept = b"".join(line for time, line in lines if time <= at)
            (cut / name).write_bytes(kept)
            if not kept:
                (cut / name).unlink()
        compared += assert_equals_cut_log(whole, session_of(cut / log.relative_to(home_of(log, home))), at)
    assert compared
