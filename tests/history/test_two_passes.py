"""Of many logs the tokens are counted first. That pass must give what the whole reading gives, and lose nothing."""

import os
import random
import sqlite3
import time
from contextlib import closing
from typing import get_args

import pytest

from testkit.logwriter import Writer
from tests.support import codex_stories, gemini_stories, opencode_stories
from tests.support.history import answer, command, fork, outputs, reply, sessions
from tests.support.stories import tell_story
from tests.support.systems import store_in
from watcher.base.state_files import data_folder
from watcher.history.scan import indexer, reading
from watcher.history.worker import HistoryWorker
from watcher.sources.roots import default_roots
from watcher.wire.enums import UsageKey

DAY = 86_400
PAUSES = (0.01, 1, 40, 400)
TARIFF = "tariffs.model, is_fast, is_regional, size, day"
# These give the rows without the row ids, which depend on the order of reading.
OF_TOKENS = {
    "sessions": "head, title, cwd, project, branch, model, started, ended, modified, opened, first_end FROM sessions",
    "requests": f"message, request, time, {TARIFF}, fresh, written, cached, output, for_an_hour, is_copy, may_repeat, "
    "ahead = '' FROM sessions JOIN requests ON session = sessions.id JOIN tariffs ON tariffs.id = tariff",
    "rebuilds": "key, time, node, data FROM sessions JOIN facts ON session = id WHERE kind = 'rebuild'",
    "slots": "slot FROM sessions JOIN slots ON session = id",
    "branches": "branches.branch FROM sessions JOIN branches ON session = id",
    "files": "is_main, skipped FROM sessions JOIN files ON session = sessions.id",
}
OF_THE_REST = {
    "calls": "call, time, tool, has_failed, ms, path FROM sessions JOIN calls ON session = id",
    "tools": "tool, slot, calls, failures, ms FROM sessions JOIN tool_sums ON session = id",
    "facts": "key, time, kind, node, data FROM sessions JOIN facts ON session = id",
}


@pytest.fixture(autouse=True)
def all_logs_are_many(monkeypatch):
    monkeypatch.setattr(indexer, "MANY_BYTES", 0)
    monkeypatch.setattr(indexer, "read_in_processes", reading.read_all)


def stored(queries):
    with closing(sqlite3.connect(f"{data_folder()}/history.sqlite3")) as db:
        return {name: sorted(db.execute(f"SELECT stem, {query}"), key=repr) for name, query in queries.items()}


def reports(*logs):
    choices = [["--by", by] for by in get_args(UsageKey)]
    choices += [["--branch", "main"], ["--model", "opus"], ["--project", "shop"], ["--since", "2026-03-02"]]
    return [command("usage", *logs, *words, *form) for words in choices for form in ([], ["--json"])]


def assert_passes_agree(home, monkeypatch, *logs):
    store_in(home / "whole", monkeypatch)
    command("ls", *logs)
    expected, rows, rest = reports(*logs), stored(OF_TOKENS), stored(OF_THE_REST)
    store_in(home / "in-two", monkeypatch)
    with monkeypatch.context() as patches:
        patches.setattr("watcher.history.history.expiring_logs", lambda *_: set())
        assert reports(*logs) == expected
        assert stored(OF_TOKENS) == rows and not stored(OF_THE_REST)["calls"]
    command("ls", *logs)
    assert (reports(*logs), stored(OF_TOKENS), stored(OF_THE_REST)) == (expected, rows, rest)
    return rows


@pytest.mark.parametrize("batch_bytes", [1, reading.BATCH_BYTES])
def test_both_passes_agree_on_claude_stories(home, config, monkeypatch, batch_bytes):
    for seed in range(8):
        tell_story(Writer.within(config, f"s{seed}"), seed, turns=5)
    fork(Writer.within(config, "s0"), Writer.within(config, "copy"))
    paused = Writer.within(config, "paused")
    paused.prompt("Twice")
    for number in range(2):
        reply(paused, f"msg_{number}", 5, f"req_{number}", after=900, usage={"cache_creation_input_tokens": 50_000})
    monkeypatch.setattr(reading, "_CHUNK_BYTES", 3000)
    monkeypatch.setattr(reading, "BATCH_BYTES", batch_bytes)
    assert all(assert_passes_agree(home, monkeypatch).values())


@pytest.mark.parametrize("stories", [codex_stories, gemini_stories])
def test_both_passes_agree_on_other_programs(home, monkeypatch, stories):
    for seed in range(4):
        stories.tell_story(home, seed, PAUSES)
    assert assert_passes_agree(home, monkeypatch)["requests"]


def test_both_passes_agree_on_opencode(home, monkeypatch):
    """Its store and its mirror lie in the data folder, so there is only one."""
    opencode_stories.tell_story(home, 1, PAUSES)
    counted = reports(), stored(OF_TOKENS)
    assert counted[1]["requests"] and not stored(OF_THE_REST)["calls"]
    command("ls")
    assert (reports(), stored(OF_TOKENS)) == counted and stored(OF_THE_REST)["calls"]


@pytest.mark.parametrize("seed", range(4))
def test_the_passes_may_take_any_turns_while_the_logs_grow(home, config, tmp_path, monkeypatch, seed):
    tell_story(Writer.within(tmp_path / "draft", "one"), seed, turns=5)
    files, dice = [path for path in sorted((tmp_path / "draft").rglob("*")) if path.is_file()], random.Random(seed)
    for share in (0.2, 0.4, 0.6, 0.8, 1):
        for path in files:
            data, copy = path.read_bytes(), config / path.relative_to(tmp_path / "draft")
            copy.parent.mkdir(parents=True, exist_ok=True)
            with copy.open("ab") as file:
                file.write(data[file.tell() : int(len(data) * share)])
        command(dice.choice(["usage", "ls"]))
    in_turns = answer("usage"), sessions()["one"]["title"], stored(OF_THE_REST)["calls"]
    store_in(home / "whole", monkeypatch)
    assert in_turns == (answer("usage"), sessions()["one"]["title"], stored(OF_THE_REST)["calls"])


@pytest.mark.parametrize("first", ["usage", "ls"])
@pytest.mark.parametrize("second", ["usage", "ls"])
def test_a_rewrite_corrects_what_either_pass_has_stored(log, first, second):
    reply(log, "msg_1", 500, "req_1")
    for output in (400, 300, 200):
        command(first)
        log.path.write_bytes(log.path.read_bytes().replace(b":%d" % (output + 100), b":%d" % output))
        command(second)
        assert outputs() == {"one": output}


def test_an_append_is_read_whole_and_once(log, monkeypatch):
    log.bash("make", "Build", "Built")
    command("ls")
    monkeypatch.setattr(indexer, "MANY_BYTES", 1 << 20)
    log.bash("make test", "Test", "Passed")
    command("usage")
    monkeypatch.setattr(indexer, "read_all", lambda jobs: reading.read_all(jobs and pytest.fail("read again")))
    assert len(stored(OF_THE_REST)["calls"]) == 2 and command("ls").status == 0


def test_a_filter_by_file_reads_the_calls(log):
    log.edit("src/zebra.py", "old", "new")
    command("usage")
    assert list(outputs("--file", "zebra")) == ["one"]


def write_aged(config, ages):
    for days in ages:
        log = Writer.within(config, f"aged-{days}", "/work/shop", time.time() - days * DAY)
        log.edit("src/zebra.py", "old", "new")
        os.utime(log.path, (log.now, log.now))


@pytest.mark.parametrize(
    ("ages", "settings", "whole"),
    [
        ((1, 22, 24, 31, 60), "{}", (24, 31)),  # Claude Code has run since the last was due, and has left it
        ((45, 60), "{}", (45, 60)),  # its next start will delete both
        ((1, 5), '{"cleanupPeriodDays": 10}', (5,)),
    ],
)
def test_usage_reads_whole_what_may_soon_be_deleted(config, ages, settings, whole):
    write_aged(config, ages)
    (config / "settings.json").write_text(settings)
    tokens = outputs()
    for path in config.rglob("*.jsonl"):
        path.unlink()
    assert outputs() == tokens and len(tokens) == len(ages)
    assert {name for name, row in sessions().items() if row["added"]} == {f"aged-{days}" for days in whole}


def test_ls_and_digest_read_the_calls_of_the_sessions_that_they_list(config):
    write_aged(config, [1, 3, 9])
    assert [row["added"] for row in sessions("--limit", 1).values()] == [1]
    assert [stem for stem, *_ in stored(OF_THE_REST)["calls"]] == ["aged-1"]
    assert [row["receipt"]["added"] for row in answer("digest", "--since", "5d")["sessions"]] == [1, 1]
    assert [stem for stem, *_ in stored(OF_THE_REST)["calls"]] == ["aged-1", "aged-3"]


def test_a_log_that_is_deleted_between_the_passes_has_an_unknown_receipt(other):
    for number in range(2):
        reply(other, f"msg_{number}", 5, f"req_{number}", usage={"cache_creation_input_tokens": 50_000})
    assert answer("usage")["avoidable"]["requests"] == 1
    other.path.unlink()
    assert answer("show", "two")["tests"] == "unknown"


@pytest.mark.parametrize(
    ("stories", "deleted"),
    [(None, "*.jsonl"), (None, "agent-*.jsonl"), (codex_stories, "*.jsonl"), (gemini_stories, "*.jsonl")],
)
def test_a_log_that_is_deleted_between_the_passes_is_read_from_its_copy(home, log, monkeypatch, stories, deleted):
    monkeypatch.setattr("watcher.history.history.expiring_logs", lambda *_: set())
    stories.tell_story(home, 2, PAUSES) if stories else tell_story(log, 2, turns=5)
    with monkeypatch.context() as patches:
        store_in(home / "whole", patches)
        command("ls")
        expected = stored(OF_THE_REST)
    command("usage")
    command("keep")
    assert expected["calls"] and not stored(OF_THE_REST)["calls"]
    for path in home.rglob(deleted):
        path.unlink()
    command("ls")
    assert stored(OF_THE_REST) == expected


def test_the_second_copy_knows_what_is_still_to_be_read(config, store_path):
    write_aged(config, [1])
    command("usage")
    store_path.write_bytes(b"damaged")
    assert sessions()["aged-1"]["added"] == 1


def test_a_server_has_all_costs_before_it_reads_any_call(config, store_path, monkeypatch):
    write_aged(config, [1, 2, 3])
    monkeypatch.setattr("watcher.history.worker._STEP_SECONDS", -1)
    worker, steps = HistoryWorker(default_roots(), str(store_path.parent), 1000), []
    while not steps or sum(bool(note["cost_usd"]) for note in steps[-1]["notes"].values()) < 3:
        worker.answer({"touched": []}, steps.append)
        assert steps[-1]["indexing"] is not None
    assert not stored(OF_THE_REST)["calls"]
    while steps[-1]["is_busy"]:
        worker.answer({"touched": []}, steps.append)
    assert len(stored(OF_THE_REST)["calls"]) == 3
