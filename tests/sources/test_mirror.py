"""A mirror of a made-up original: one JSON file that holds each session's lines of text."""

import json
import math
import os
import re
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from testkit.launch import WATCHER, launched
from tests.support.served import wait_until
from watcher.disk.files import now_ms
from watcher.sources.mirror import Mirror, MirroredLog
from watcher.storage.mirrors import erase_and_bar, lift_bar, safe_name

LONG_AGO = 1_700_000_000_000


class NotesMirror(Mirror):
    changed = LONG_AGO

    def stamp(self):
        return Path(self.original).read_text()

    def logs(self):
        for name, texts in json.loads(self.stamp()).items():
            yield MirroredLog(f"{safe_name(name)}.jsonl", name, str(len(texts)), self.changed)

    def records(self, wanted, written):
        return ({"time": LONG_AGO, "key": text} for text in json.loads(self.stamp())[wanted.session_id])


@pytest.fixture
def notes(tmp_path):
    path = tmp_path / "notes.json"
    path.write_text('{"a": ["one", "say \\"two\\""]}')
    return path


def updated(notes, spare_seconds=60):
    """Updates the mirror as a new process would, and gives each log's keys."""
    mirror = NotesMirror(str(notes))
    mirror.update(spare_seconds)
    logs = Path(mirror.folder).glob("*")
    return {log.stem: [json.loads(line)["key"] for line in log.read_text().splitlines()] for log in logs}


def log_of(notes):
    return Path(NotesMirror(str(notes)).folder, "a.jsonl")


def test_a_log_is_private_only_grows_and_bears_the_time_of_its_records(notes):
    assert updated(notes) == {"a": ["one", 'say "two"']}
    assert log_of(notes).stat().st_mtime_ns == LONG_AGO * 1_000_000
    assert os.name == "nt" or stat.S_IMODE(log_of(notes).stat().st_mode) == 0o600
    notes.write_text('{"a": ["say \\"two\\"", "three", "four"]}')
    assert updated(notes) == {"a": ["one", 'say "two"', "three", "four"]}


def test_a_torn_line_is_cut_off(notes):
    updated(notes)
    with log_of(notes).open("a") as file:
        file.write('{"key":"three","ti')
    notes.write_text('{"a": ["one", "three", "four"]}')
    assert updated(notes)["a"][2:] == ["three", "four"]


def test_several_writers_add_each_record_once(notes):
    texts = list(map(str, range(2000)))
    notes.write_text(json.dumps({"a": texts}))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: NotesMirror(str(notes)).update(60), range(4)))
    assert updated(notes) == {"a": texts}


def test_an_id_leads_nowhere_else_and_a_session_that_is_gone_loses_its_log(notes):
    updated(notes)
    notes.write_text('{"../b": ["one"]}')
    assert updated(notes) == {"%2E%2E%2Fb": ["one"]}


def test_an_original_that_cannot_be_read_loses_nothing(notes, caplog):
    before = updated(notes)
    notes.unlink()
    assert updated(notes) == before
    assert "cannot follow" in caplog.text


def test_without_spare_time_only_recent_sessions_are_mirrored(notes, monkeypatch):
    assert updated(notes, 0) == {}
    monkeypatch.setattr(NotesMirror, "changed", now_ms())
    assert list(updated(notes, 0)) == ["a"]


def test_a_poll_may_put_off_the_listing_but_does_not_drop_it(notes):
    mirror = NotesMirror(str(notes))
    mirror.update(60)
    mirror._plan_at = math.inf
    notes.write_text('{"b": ["one"]}')
    assert mirror.update(60, is_polling=True) == []
    mirror._plan_at = 0
    assert mirror.is_due() and [Path(path).stem for path in mirror.update(60, is_polling=True)] == ["a", "b"]


def test_a_forgotten_session_stays_away_until_it_is_recalled(notes):
    before = updated(notes)
    erase_and_bar("a", [str(log_of(notes)), str(notes)])
    assert updated(notes) == {}
    lift_bar("a")
    assert updated(notes) == before


def test_a_command_and_a_server_each_say_once_that_an_original_is_damaged(home, log):
    (folder := home / "data/opencode").mkdir(parents=True)
    (folder / "opencode.db").write_bytes(b"SQLite format 3\0" + b"junk" * 100)
    log.prompt("Go")
    listed = subprocess.run([*WATCHER, "ls"], capture_output=True, text=True)
    with launched(home, "--port", 0, "--no-token", quiet=True) as server:
        wait_until(lambda: list(home.rglob("one.jsonl.zst")))  # so the helper processes have looked too
        server.process.terminate()
        served = server.process.stderr.read()
    for errors in (listed.stderr, served):
        assert re.findall(r".*cannot follow", errors) == ["watcher: cannot follow"]
    assert "cannot follow" not in subprocess.run([*WATCHER, "doctor"], capture_output=True, text=True).stderr
