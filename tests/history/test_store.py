"""The file: its versions, a full disk, a kill, and several processes."""

import json
import os
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from testkit.launch import WATCHER
from testkit.logwriter import Writer
from tests.support.history import answer, command, outputs, reply, sessions
from tests.support.systems import DATA, KILLED_BY_9, ON_WINDOWS, needs_limits
from watcher.base.worker import Worker
from watcher.history.database import schema
from watcher.history.scan import indexer
from watcher.history.worker import HistoryWorker
from watcher.live.prices import PriceList
from watcher.pricing.rates import Tariff
from watcher.sources.claude.places import default_root

if not ON_WINDOWS:
    import resource

KILLED_AT_A_STATEMENT = """
import os, sys
from watcher import cli
from watcher.history.scan import indexer
from watcher.history.scan import reading
from watcher.history.database import store

left, connect = int(sys.argv.pop()), store.connect
def count(statement):
    global left
    if (left := left - statement.lstrip().startswith(("INSERT", "UPDATE", "COMMIT"))) < 0:
        os.kill(os.getpid(), 9)
store.connect = lambda *given: (db := connect(*given)).set_trace_callback(count) or db
reading._CHUNK_BYTES, reading.BATCH_BYTES, indexer._MOST_ROWS = 2000, 1, 5
indexer.MANY_BYTES, indexer.read_in_processes = int(sys.argv.pop()), reading.read_all
cli.main()
"""


def write_many(config, count=8, requests=20):
    for number in range(count):
        log = Writer.within(config, f"s{number}")
        for index in range(requests):
            reply(log, f"msg_{number}_{index}", 1)
    return {f"s{number}": requests for number in range(count)}


def pragma(path, words):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"PRAGMA {words}").fetchone()


@pytest.fixture
def only_in_the_store(log):
    log.prompt("Deleted since")
    reply(log, "msg_1", 5)
    answer("usage")
    log.path.unlink()


def test_it_is_private_and_in_wal_mode(only_in_the_store, store_path):
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (store_path, store_path.parent)]
    assert ON_WINDOWS or modes == [0o600, 0o700]
    assert pragma(store_path, "journal_mode") == ("wal",)


def test_version_1_opens_whole(config, store_path):
    """The dump was made by version 1, and is never made again."""
    store_path.parent.mkdir(parents=True)
    with closing(sqlite3.connect(store_path)) as db:
        db.executescript((Path(__file__).parents[1] / "promises/version_1/history.sql").read_text())
        moved = "UPDATE files SET path = CAST(? || replace(CAST(path AS TEXT), '/', ?) AS BLOB)"
        db.execute(moved, [str(config), os.sep])
        db.execute("INSERT INTO forgotten VALUES ('unwanted', '')")
        db.commit()
    reply(Writer.within(config, "unwanted"), "msg_2", 1000)
    (row,) = sessions("--file", "cart.py", "--branch", "main", "--since", "2026-03-02").values()
    assert (row["title"], row["added"], row["usage"]["output_tokens"], row["cost_usd"]) == ("Mine", 1, 205, 0.01098)
    assert (row["program"], row["machine"]) == ("claude", None)
    log = Writer.within(config, "copy")
    reply(log, "msg_1", 5, "req_1", forkedFrom={})
    assert outputs() == {"one": 205}


def test_a_migration_keeps_everything_and_one_that_fails_changes_nothing(only_in_the_store, store_path, monkeypatch):
    added = "ALTER TABLE sessions ADD COLUMN colour TEXT"
    before = list(schema.MIGRATIONS)

    def add_migration(script):
        for module in ("store", "soundness", "second_copy"):
            monkeypatch.setattr(f"watcher.history.database.{module}.MIGRATIONS", [*before, script])

    add_migration(f"{added}; SELECT * FROM nowhere")
    with pytest.raises(sqlite3.OperationalError):
        command("usage")
    assert pragma(store_path, "user_version") == (len(schema.MIGRATIONS),)
    add_migration(added)
    assert (outputs(), pragma(store_path, "user_version")) == ({"one": 5}, (len(schema.MIGRATIONS) + 1,))


def test_a_process_that_lasts_goes_back_to_the_file_once_it_can(log, home, monkeypatch, store_path):
    monkeypatch.setattr("watcher.history.database.store.RETRY_SECONDS", -1)
    reply(log, "msg_1", 5)
    (home / DATA).write_text("a file")
    worker, steps = HistoryWorker([default_root()], str(store_path.parent), 1000), []
    worker.answer({"touched": []}, steps.append)
    (home / DATA).unlink()
    worker.answer({"touched": []}, steps.append)
    assert ([len(step["warnings"]) for step in steps], store_path.exists()) == ([1, 0], True)


def test_a_reader_that_fails_is_named_and_what_it_lacks_is_read_later(config, store_path, monkeypatch):
    expected = write_many(config, 2)
    with monkeypatch.context() as patches:
        patches.setattr("watcher.history.scan.indexer.MANY_BYTES", 0)
        patches.setattr("watcher.history.scan.readers.Worker", lambda _: Worker("no_such_module", quiet=True))
        worker, steps = HistoryWorker([default_root()], str(store_path.parent), 1000), []
        while not steps or steps[-1]["is_busy"]:
            worker.answer({"touched": []}, steps.append)
        assert ("may be incomplete" in steps[-1]["warnings"][0], command("usage").status) == (True, 2)
    assert outputs() == expected


@needs_limits
def test_a_full_disk_loses_nothing(only_in_the_store, config, store_path):
    expected = write_many(config, requests=200) | {"one": 5}
    done = subprocess.run(
        [*WATCHER, "usage", "--json"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000)),
        timeout=60,
    )
    assert json.loads(done.stdout)["total"]["output_tokens"] == 1605 and b"cannot write the history" in done.stderr
    assert (outputs(), list(store_path.parent.glob("*.damaged-*"))) == (expected, [])


@needs_limits
def test_a_first_run_on_a_full_disk_leaves_nothing_that_seems_damaged(log):
    reply(log, "msg_1", 5)
    done = subprocess.run(
        [*WATCHER, "usage"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        timeout=60,
    )
    assert b"cannot write the history" in done.stderr
    assert (command("usage").errors, outputs()) == ("", {"one": 5})


def test_without_a_data_folder_it_still_answers_but_promises_nothing(log, home):
    reply(log, "msg_1", 5)
    (home / DATA).write_text("a file")
    assert outputs() == {"one": 5}
    refusals = [command(*words) for words in (["name", "one", "Mine"], ["pin", "one"], ["forget", "one"])]
    assert [(done.status, done.out) for done in refusals] == [(2, "")] * 3


@pytest.mark.parametrize("many_bytes", [indexer.MANY_BYTES, 0], ids=["in one pass", "in two"])
def test_a_kill_loses_nothing_and_doubles_nothing(config, store_path, many_bytes):
    expected = write_many(config, 4)
    for name, statements in (("usage", 0), ("usage", 3), ("usage", 25), ("ls", 40), ("usage", 47)):
        words = [name, str(many_bytes), str(statements)]
        done = subprocess.run([sys.executable, "-c", KILLED_AT_A_STATEMENT, *words], timeout=60)
        assert done.returncode == KILLED_BY_9
    with closing(sqlite3.connect(store_path)) as db:
        assert 0 < db.execute("SELECT count(*) FROM requests").fetchone()[0] < 80
    assert (outputs(), pragma(store_path, "integrity_check")) == (expected, ("ok",))


@pytest.mark.parametrize("is_damaged", [False, True])
def test_several_processes_fill_it_at_once(config, store_path, is_damaged):
    write_many(config, 20)
    if is_damaged:
        os.makedirs(store_path.parent)
        store_path.write_bytes(b"words" * 999)
    runs = [subprocess.Popen([*WATCHER, "usage", "--json"], stdout=-1, stderr=-1) for _ in range(4)]
    results = [run.communicate(timeout=120) for run in runs]
    assert [json.loads(out)["total"]["output_tokens"] for out, _ in results] == [400] * 4
    assert sum(errors.count(b"\n") for _, errors in results) == is_damaged


@needs_limits
def test_on_a_disk_with_no_room_at_all_it_is_still_read(only_in_the_store, other):
    command("name", "one", "Mine")
    reply(other, "msg_2", 6)
    done = subprocess.run(
        [*WATCHER, "ls", "--json"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        timeout=60,
    )
    rows = {row["run_id"]: (row["name"], row["usage"]["output_tokens"]) for row in json.loads(done.stdout)["sessions"]}
    assert (rows, done.stderr.count(b"\n")) == ({"one": ("Mine", 5), "two": (None, 6)}, 1)


def test_an_edit_in_the_middle_of_a_log_that_also_grew_is_seen(log):
    log.prompt("x" * 100_000)
    reply(log, "msg_1", 111)
    log.prompt("x" * 100_000)
    assert outputs() == {"one": 111}
    with log.path.open("r+b") as file:
        file.seek(log.path.read_bytes().index(b'"output_tokens":111'))
        file.write(b'"output_tokens":222')
    reply(log, "msg_2", 1)
    assert outputs() == {"one": 223}


async def test_a_price_that_could_not_be_looked_up_is_asked_for_again(log, store_path, monkeypatch):
    reply(log, "msg_1", 5)
    monkeypatch.setattr("watcher.history.worker.PRICE_RETRY_SECONDS", -1)
    monkeypatch.setattr("watcher.live.prices.RETRY_SECONDS", -1)
    worker, prices, steps = HistoryWorker([default_root()], str(store_path.parent), 1000), PriceList(), []
    tariff = Tariff(log.model, False, False, 0, 20_000)

    async def costs():
        worker.answer({"touched": []}, steps.append)
        while steps[-1]["is_busy"]:
            worker.answer({"touched": []}, steps.append)
        told = [notes["cost_usd"] for step in steps for notes in step["notes"].values()]
        return told[-1] is not None, (await prices.covering([tariff])).get(tariff) is not None

    with monkeypatch.context() as patches:
        patches.setattr("watcher.pricing.lookup.Worker", lambda *_, **__: Worker("no_such_module", quiet=True))
        assert await costs() == (False, False)
    assert await costs() == (True, True)
