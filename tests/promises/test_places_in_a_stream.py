"""What a sender and a watcher have stored of their places in a NATS stream still opens."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from watcher.base.state_files import state_path
from watcher.machines.frames import Heartbeat, Position, decode
from watcher.machines.nats.follower import Follower
from watcher.machines.nats.outbox import opened_outbox
from watcher.storage.machines import machines_folder

STORED = Path(__file__).parent / "version_1"


@pytest.mark.parametrize("version", ["version_1", "version_2"])
def test_a_senders_record(version):
    state_path("sent").mkdir(parents=True)
    with closing(sqlite3.connect(state_path("sent/at-devbox.sqlite3"))) as db:
        db.executescript((STORED.with_name(version) / "sent.sql").read_text())
    with opened_outbox("devbox") as outbox:
        assert (outbox.sender_id, outbox.mask_key, outbox.last_sequence) == ("0123456789abcdef", b"key", 9)
        assert outbox.holdings(1000).files == {"claude/projects/-work/one.jsonl": Position(7, 90, 11, 100, 12, 13)}
        assert [decode(one.message) for one in outbox.waiting()] == [Heartbeat(1)]
        assert outbox.without_start(5) == {"claude-one": 90}


def test_a_watchers_place():
    Path(machines_folder()).mkdir(parents=True)
    shutil.copy(STORED / "nats.json", machines_folder())
    follower = Follower("nats://127.0.0.1:1", lambda paths: None)
    follower._last_at_start = 20
    follower._resume("2026-03-02 06:30:00+00:00", 1)
    assert follower._sequence == 9
