"""A kept index gives what a fresh reading gives, or is not used."""

import os
import random
import time

import pytest

from tests.support.read import session_of, state_of
from tests.support.stories import tell_story
from tests.support.systems import CACHE, is_private, needs_modes, not_on_windows
from watcher.base import own_code
from watcher.base.pausable import at_once
from watcher.base.state_files import cache_path
from watcher.disk import tail
from watcher.sessions import index_cache
from watcher.sessions.index_cache import IndexCache
from watcher.sessions.read_once import find_log
from watcher.sessions.session_reader import SessionReader
from watcher.sources.roots import named_log
from watcher.views.session_at import SessionAt


def reader_of(log):
    return SessionReader(find_log(named_log(str(log.path))))


def keep(log, reader=None):
    (reader := reader or reader_of(log)).read_all()
    assert IndexCache().save(str(log.path), reader.checkpoint(), lambda: True)


def resumed(log):
    """None where the kept index was refused."""
    reader, checkpoint = reader_of(log), IndexCache().load(str(log.path))
    if checkpoint is None or not at_once(reader.resume(checkpoint)) or reader.outdated:
        return None
    reader.read_all()
    return reader


def kept_files():
    return sorted(cache_path("indexes").iterdir())


@pytest.mark.parametrize("seed", range(30))
def test_kept_and_resumed_at_any_bytes_it_equals_one_whole_read(log, config, seed):
    tell_story(log, seed)
    dice, whole = random.Random(seed), session_of(log.path)
    rest = {path: path.read_bytes() for path in sorted(config.rglob("*.json*"))}
    for path in rest:
        path.unlink()
    log.path.touch()
    keep(log)
    for is_last in (False, False, False, True):
        for path, data in rest.items():
            size = dice.choice((0, dice.randint(0, len(data)) if path.suffix == ".jsonl" else len(data)))
            if data := data if is_last else data[:size]:
                with path.open("ab") as file:
                    file.write(data)
                rest[path] = rest[path][len(data) :]
        reader = resumed(log)
        assert reader
        keep(log, reader)
    session = resumed(log).session
    for at in (*dice.sample(list(whole.main.plays), 3), whole.last):
        assert state_of(SessionAt(session, at)) == state_of(SessionAt(whole, at))
    assert (session.title, session.todos.at(whole.last)) == (whole.title, whole.todos.at(whole.last))


@pytest.fixture
def long_log(log):
    """Its middle lies between the ends that every check compares."""
    log.prompt("Go")
    log.bash("cat a", "", "x" * 50_000)
    log.bash("make", "", "needle", code=0)
    log.collect(log.spawn("Explore", "Look", "Look around"), "Found")
    log.bash("cat b", "", "y" * 50_000)
    return log


def edit_in_place(log):
    before = log.path.stat()
    with log.path.open("r+b") as file:
        file.seek(log.path.read_bytes().index(b"needle"))
        file.write(b"noodle")
    os.utime(log.path, ns=(before.st_atime_ns, before.st_mtime_ns))


CHANGES = {
    "edited with its time set back": edit_in_place,
    "edited and grown": lambda log: (edit_in_place(log), log.say("More")),
    "cut short": lambda log: os.truncate(log.path, 60_000),
    "a subagent deleted": lambda log: next(log.path.parent.rglob("agent-*.jsonl")).unlink(),
    "a subagent rewritten": lambda log: next(log.path.parent.rglob("agent-*.jsonl")).write_text("{}\n" * 2000),
}


@pytest.mark.parametrize("change", CHANGES)
def test_it_is_refused_once_the_logs_are_others(long_log, change):
    keep(long_log)
    assert resumed(long_log)
    CHANGES[change](long_log)
    assert resumed(long_log) is None


@not_on_windows("Windows has no time of the last change, so a log is always compared")
def test_an_untouched_log_is_not_read_again_and_a_touched_one_is_compared(long_log, monkeypatch):
    fetched, fetch = [], tail.Tail.fetch
    monkeypatch.setattr(tail, "_COARSEST_CLOCK_MS", 0)
    keep(long_log)
    monkeypatch.setattr(tail.Tail, "fetch", lambda *given: fetched.append(given[2]) or fetch(*given))
    assert resumed(long_log) and sum(fetched) == 0
    long_log.say("More")
    assert resumed(long_log) and sum(fetched) == long_log.path.stat().st_size


def test_a_changed_sidecar_shows(long_log):
    keep(long_log)
    sidecar = next(long_log.path.parent.rglob("*.meta.json"))
    sidecar.write_text(sidecar.read_text().replace("Explore", "Survey"))
    assert [thread.origin.type for thread in resumed(long_log).session.threads.values()] == ["", "Survey"]


@needs_modes
def test_a_damaged_or_foreign_file_is_never_unpacked(long_log, home, monkeypatch):
    keep(long_log)
    (path,) = kept_files()
    sound, dice = path.read_bytes(), random.Random(0)
    assert is_private(path)
    for at in (0, 20, len(sound) - 1, *dice.sample(range(len(sound)), 20)):
        for damaged in (sound[:at], sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :]):
            path.write_bytes(damaged)
            assert resumed(long_log) is None
    path.write_bytes(sound)
    path.chmod(0o666)
    assert resumed(long_log) is None
    path.chmod(0o600)
    assert resumed(long_log)
    monkeypatch.setattr(index_cache.msgspec, "__version__", "another")
    assert resumed(long_log) is None


def test_an_index_that_moves_on_while_it_is_written_is_not_kept(long_log, home):
    (reader := reader_of(long_log)).read_all()
    answers = iter([True, True])
    assert not IndexCache().save(str(long_log.path), reader.checkpoint(), lambda: next(answers, False))
    assert kept_files() == []


def test_a_folder_that_cannot_be_written_costs_nothing(long_log, home):
    (home / CACHE).write_text("in the way")
    keep(long_log)
    assert resumed(long_log) is None


def test_the_old_and_the_left_over_make_room(long_log, other, home, monkeypatch):
    keep(long_log)
    (first,) = kept_files()
    (left_over := first.with_name("tmp1")).touch()
    (unused := first.with_name("a.index")).touch()
    for path, days in ((left_over, 1), (unused, 31), (first, 1)):
        os.utime(path, (time.time() - days * 86_400,) * 2)
    IndexCache()
    assert kept_files() == [first]
    other.prompt("Go")
    monkeypatch.setattr(index_cache, "_ALL_BYTES", first.stat().st_size)
    keep(other)
    assert len(kept_files()) == 1 and not first.exists()


def test_its_edition_changes_with_the_code_that_reads_commands(tmp_path, monkeypatch):
    (module := tmp_path / "code/shell/runners.py").parent.mkdir(parents=True)
    module.touch()
    monkeypatch.setattr(own_code, "_PACKAGE", tmp_path / "code")
    before = IndexCache()._edition
    assert IndexCache()._edition == before
    module.write_text("pulled = True")
    assert IndexCache()._edition != before
