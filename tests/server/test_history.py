"""The history behind the server."""

import asyncio
import os
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import psutil
import pytest

from testkit.launch import WATCHER, launched
from testkit.logwriter import Writer
from tests.cli.test_commands import fetch
from tests.support.client import client, until
from tests.support.history import fork, reply
from tests.support.served import PATIENCE, wait_until
from tests.support.systems import ON_WINDOWS
from tests.wire.test_public_schema import assert_is_exactly
from watcher.base.worker import Worker
from watcher.wire import history

pytestmark = pytest.mark.with_history


def is_priced(report):
    return report.get("total", {}).get("cost_usd")


def test_a_session_gains_its_model_and_cost_as_it_grows(log, server):
    log.branch = ""
    log.prompt("Go")
    server.wait_for_row("one", branch=None, model=None, cost_usd=None)
    for count in (1, 2):
        reply(log, f"msg_{count}", 1_000_000, fresh=0)
        server.wait_for_row("one", model="claude-sonnet-4-5", cost_usd=15 * count)


async def test_among_many_sessions_the_tables_wait_but_a_row_and_a_name_do_not(log, serve, monkeypatch):
    monkeypatch.setattr("watcher.server.history._TELLING_SECONDS_PER_SESSION", 3600)
    reply(log, "msg_1", 1_000_000, fresh=0)
    server = serve()
    board = server.services.hub.board
    await asyncio.to_thread(server.wait_for_row, "one", cost_usd=15)
    await asyncio.to_thread(wait_until, lambda: board.history["indexing"] is None)
    revision = board.history["revision"]
    reply(log, "msg_2", 1_000_000, fresh=0)
    await asyncio.to_thread(server.wait_for_row, "one", cost_usd=30)
    assert board.history["revision"] == revision
    async with client(server, None) as one:
        await one.ask("note", session="one", name="Mine")
    await asyncio.to_thread(wait_until, lambda: board.history["revision"] > revision)


def test_a_title_between_the_ends_of_a_long_log_reaches_the_board(log, serve):
    log.prompt("Go")
    for title in ("In the middle", ""):
        log.bash("cat", "", "x" * 400_000)
        log.title(title)
    for _ in range(5):
        log.finish("x" * 30_000)
    os.utime(log.path, (log.now, log.now))  # a recent one is read whole
    serve().wait_for_row("one", title="In the middle")


async def test_the_reports_have_the_right_figures_and_their_types(config, log, serve):
    log.prompt("Go")
    log.bash("make", "", "ok", took=4)
    log.bash("make", "", "no", took=2, code=1)
    log.result(log.call("AskUserQuestion"), "Answered", after=500)
    log.edit("a.py", "a", "b")
    fork(log, Writer.within(config, "copy"), forkedFrom={})
    async with client(serve(), None) as one:
        report = await until(one, "usage", lambda found: is_priced(found) and found["sessions"] == 2)
        tools, past = await one.ask("usage_details"), await one.ask("past", selection={"tool": "Bash"})
        refusal = await one.ask("past", selection={"since": "soon"})
    assert [tuple(tool.values()) for tool in tools["tools"]] == [
        ("Bash", 2, 1, 6000),
        ("AskUserQuestion", 1, 0, None),
        ("Edit", 1, 0, 200),
    ]
    assert ([row["run_id"] for row in past["sessions"]], past["usage"]) == (["one"], report["total"])
    assert (report["total"]["output_tokens"], report["block"], "2026-03-02" in refusal["message"]) == (800, None, True)
    assert_is_exactly(report, history.UsageReport)
    assert_is_exactly(past, history.PastSessions)


async def test_a_page_of_sessions_brings_a_forks_original_however_old_that_is(config, log, other, serve):
    log.prompt("Go")
    log.finish("Done")
    other.now = log.now + 30
    other.prompt("Tidy")
    fork(log, forked := Writer.within(config, "fork"))
    forked.prompt("Try another way")
    forked.finish("Done")
    async with client(serve(), None) as one:
        found = await until(one, "past", lambda found: any(row["fork_of"] for row in found["sessions"]))
        first = await one.ask("past", limit=1)
    assert [row["run_id"] for row in found["sessions"]] == ["one", "fork", "two"]
    assert [(row["run_id"], row["fork_of"]) for row in first["sessions"]] == [("one", None), ("fork", "one")]


async def test_the_current_block_has_a_rate_and_a_projection(log, serve):
    log.now = time.time() - 3600
    reply(log, "msg_1", 1_000_000, fresh=0, after=0)
    async with client(serve(), None) as one:
        block = (await until(one, "usage", is_priced))["block"]
    hours_left = 4 - log.now % 3600 / 3600
    assert (round(block["usd_per_hour"]), round(block["projected_usd"] / (1 + hours_left))) == (15, 15)


async def test_names_and_pins_reach_the_board_from_the_page_and_from_a_terminal(log, serve):
    log.prompt("Go")
    log.finish("Done")
    async with client(server := serve(), None) as one:
        await until(one, "past", lambda found: found["sessions"])
        assert await one.ask("note", session="one", pinned=True) == {}
        server.wait_for_row("one", pinned=True)
        revision = server.services.hub.board.history["revision"]
        await one.ask("note", session="one", name="From the page")
        wait_until(lambda: server.services.hub.board.history["revision"] > revision)
    server.wait_for_row("one", title="From the page", pinned=True)
    log.path.unlink()
    wait_until(lambda: server.services.hub.catalog.entries["one"].path != str(log.path))
    async with client(server) as one:
        await one.shows("Go", "Done")
    subprocess.run([*WATCHER, "name", "one", "From a terminal"], check=True, capture_output=True)
    server.wait_for_row("one", title="From a terminal", pinned=True)


async def test_a_running_server_hears_of_forgetting_and_of_its_undoing(log, server):
    log.finish("Done")
    async with client(server, None) as one:
        steps = (
            (["name", "one", "Mine"], 1, "Mine"),
            (["forget", "one"], 0, None),
            (["forget", "--undo", "one"], 1, None),
        )
        for words, count, name in steps:
            await asyncio.to_thread(subprocess.run, [*WATCHER, *words], check=True, capture_output=True)
            server.wait_for_row("one", name=name)
            await until(one, "past", lambda found, count=count: found["total"] == count)


async def test_a_timeline_never_waits_for_the_history(log, serve, store_path):
    subprocess.run([*WATCHER, "ls"], check=True, capture_output=True)
    log.prompt("Go")
    with closing(sqlite3.connect(store_path)) as db:
        db.execute("BEGIN IMMEDIATE")
        async with client(server := serve()) as one:
            await one.send(type="usage", id=99)
            log.finish("Done")
            await one.shows("Go", "Done")
            assert server.json("/api/sessions")["indexing"] is not None
            db.rollback()
            await until(one, "usage", is_priced)


async def test_it_goes_on_after_its_process_is_killed_or_its_file_removed(log, server, store_path):
    reply(log, "msg_1", 5)
    async with client(server, None) as one:
        await until(one, "usage", is_priced)
        server.services.history._worker._process.kill()
        await until(one, "usage", is_priced)
        if not ON_WINDOWS:  # where nobody can delete a file that SQLite has open
            for path in store_path.parent.iterdir():
                path.unlink()
        reply(log, "msg_2", 6)
        await until(one, "usage", lambda found: found["total"]["output_tokens"] == 11 and store_path.exists())


def test_its_process_ends_with_the_server_and_the_demo_keeps_nothing(home, store_path):
    with launched(home, "demo", "--port", 0, "--no-token") as server:
        wait_until(lambda: fetch(server.origin + "/api/sessions")["indexing"] is None)
        children = psutil.Process(server.process.pid).children()
        server.process.send_signal(signal.SIGTERM)
        server.process.wait(PATIENCE)
    assert children and (psutil.wait_procs(children, PATIENCE)[1], store_path.exists()) == ([], False)


@pytest.fixture
def started(monkeypatch):
    """The history's processes that the server has started. All its rests are short."""
    workers = []

    def start(*words):
        workers.append(Worker(*words))
        return workers[-1]

    monkeypatch.setattr("watcher.server.history.Worker", start)
    for name in ("_START_SECONDS", "_WATCHED_SECONDS", "_UNWATCHED_SECONDS"):
        monkeypatch.setattr(f"watcher.server.history.{name}", 0.02)
    return workers


def cost_once_no_process_is_left(server, started, count):
    """Looks at the board from within, since asking for its rows would keep the process."""
    wait_until(lambda: len(started) == count and started[-1]._process.poll() is not None)
    hub = server.services.hub
    return wait_until(lambda: hub.board.notes_of(hub.catalog.entries["one"]))["cost_usd"]


def test_unasked_its_process_only_catches_up_now_and_then(log, started, serve, monkeypatch):
    reply(log, "msg_1", 1_000_000, fresh=0)
    server = serve()
    assert cost_once_no_process_is_left(server, started, 1) == 15
    for count in (2, 3):
        reply(log, f"msg_{count}", 1_000_000, fresh=0)
        wait_until(lambda: server.services.history._touched)
    assert len(started) == 1
    server.services.history._started_at -= 121
    assert cost_once_no_process_is_left(server, started, 2) == 45


def test_a_write_by_a_command_or_a_question_brings_its_process_back(log, started, serve):
    reply(log, "msg_1", 1_000_000, fresh=0)
    server = serve()
    cost_once_no_process_is_left(server, started, 1)
    subprocess.run([*WATCHER, "name", "one", "Mine"], check=True, capture_output=True)
    hub = server.services.hub
    wait_until(lambda: hub.board.notes_of(hub.catalog.entries["one"])["name"] == "Mine")
    reply(log, "msg_2", 1_000_000, fresh=0)
    server.wait_for_row("one", cost_usd=30)
    count = len(started)
    reply(log, "msg_3", 1_000_000, fresh=0)
    server.wait_for_row("one", cost_usd=45)
    assert len(started) == count


def test_no_process_is_owed_once_one_has_found_nothing_new(log, started, serve):
    reply(log, "msg_1", 1_000_000, fresh=0)
    os.utime(log.path, (log.now, log.now))
    subprocess.run([*WATCHER, "ls"], check=True, capture_output=True)
    server = serve()
    cost_once_no_process_is_left(server, started, 1)
    client = server.services.history

    def is_settled():
        client._started_at -= 121
        return client._needs_no_process()

    wait_until(is_settled)


async def test_a_log_that_is_renamed_under_a_running_server_is_listed_once(log, serve):
    reply(log, "msg_1", 5)
    async with client(serve(), None) as one:
        await until(one, "past", lambda found: found["total"] == 1)
        log.path.rename(log.path.with_stem("mine"))
        found = await until(one, "past", lambda found: "mine" in [row["run_id"] for row in found["sessions"]])
    assert (found["total"], found["sessions"][0]["usage"]["output_tokens"]) == (1, 5)
