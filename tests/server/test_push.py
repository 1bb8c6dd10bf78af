"""The contract's routes and events, over a real socket."""

import asyncio
import os
import re
import socket
import subprocess
import sys
import time
import weakref
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from scripts.logwriter import Writer, encode
from tests.support.client import client
from tests.support.liveness import write_liveness
from tests.support.read import session_of, state_of
from tests.support.served import PATIENCE, wait_until
from tests.support.stories import tell_story
from watcher.server import channel, connection, hub
from watcher.timeline.moment import Moment


async def test_topology_then_snapshot_then_append_and_patch(log, server):
    log.prompt("Go")
    async with client(server) as one:
        call = log.call("Bash", command="ls")
        (appended,) = await one.until(lambda: one.of_type("node_appended"))
        log.result(call, "a.py")
        (patched,) = await one.until(lambda: one.of_type("node_patched"))
    assert [event["type"] for event in one.events[:2]] == ["topology_created", "snapshot"]
    assert (appended["run_id"], appended["agent_id"], appended["timestamp"]) == (
        "one",
        "main",
        "2026-03-02T06:30:02.000Z",
    )
    assert (appended["content"]["tool"]["status"], patched["content"]["tool"]["status"]) == ("running", "ok")
    assert all(re.fullmatch(r"[\d-]{10}T[\d:]{8}\.\d{3}Z", event["timestamp"]) for event in one.events)


async def test_a_subagent_streams_while_its_call_runs(log, server):
    log.prompt("Go")
    async with client(server) as one:
        inner = log.spawn("a", "Outer", "Work").spawn("b", "Inner", "Work")
        inner.say("Deep")
        await one.until(lambda: any(node["preview"] == "Deep" for node in one.view.nodes.values()))
        await one.until(lambda: [agent["anchored_by"] for agent in one.view.agents.values()] == [None, "id", "id"])
    assert server.json("/api/sessions/one/hierarchy")["agents"] == list(one.view.agents.values())
    assert one.of_type("topology_updated")


@pytest.mark.parametrize("restart", [False, True])
async def test_a_reconnect_loses_and_doubles_nothing(log, server, restart):
    log.prompt("One")
    async with client(server) as first:
        await first.shows("One")
    if restart:
        server.stop()
        server.start()
    log.say("Two")
    async with client(server, resuming=first) as second:
        await second.shows("One", "Two")
    assert bool(second.of_type("snapshot")) == restart


async def test_a_long_way_is_caught_up_in_frames_that_a_plain_client_takes(log, server):
    log.prompt("Go")
    async with client(server) as away:
        await away.shows("Go")
    async with client(server) as staying:
        for index in range(1400):
            log.say(f"{index} " + "字" * 200)
            if index % 50 == 49:
                await staying.until(lambda: len(staying.view.nodes) == index + 2)  # noqa: B023
        async with client(server, resuming=away, max_size=1 << 20) as back:
            await back.until(lambda: back.cursor == staying.cursor)
    assert len(back.view.nodes) == 1401 and not back.of_type("snapshot")
    assert len(encode(back.events)) > 1 << 20


def test_sessions_are_listed_newest_first_and_in_pages(log, other, server):
    log.prompt("Old")
    server.wait_for_row("one")
    other.prompt("New")
    server.wait_for_row("two", title="New", project="/work/docs", status="working")
    first, second = (server.json(f"/api/sessions?limit=1&offset={offset}") for offset in (0, 1))
    assert [(page["sessions"][0]["run_id"], page["next_offset"]) for page in (first, second)] == [
        ("two", 1),
        ("one", None),
    ]
    assert server.get("/api/sessions?limit=-1").status == 400


def test_the_board_follows_a_session_that_is_not_open(config, log, server):
    log.prompt("Go")
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as cli:
        write_liveness(config, status="waiting", waitingFor="permission prompt", pid=cli.pid)
        server.wait_for_row("one", status="needs_you", reason="Waiting for permission")
        write_liveness(config, pid=cli.pid)
        log.spawn("a", "Look", "Look").call("AskUserQuestion")
        server.wait_for_row("one", status="needs_you", reason="Asked a question")
        cli.kill()
    server.wait_for_row("one", status="failed", cause="died")


def test_a_log_without_steps_is_listed_under_the_project_of_its_neighbours(config, log, serve):
    log.prompt("Go")
    Writer.within(config, "stub").title("Stub")
    serve().wait_for_row("stub", project="/work/shop")


def test_the_board_finds_the_status_of_a_long_log_from_its_ends(log, serve):
    log.prompt("The first prompt")
    for _ in range(30):
        log.bash("cat", "", "x" * 20_000)
    log.call("ExitPlanMode")
    log.write({"type": "api-request-blob", "blob": "x" * 700_000})
    serve().wait_for_row("one", title="The first prompt", project="/work/shop", status="needs_you")


def test_the_board_sees_subagents_at_work_behind_a_quiet_log_and_long_lines(log, other, serve):
    other.prompt("Forty minutes old")
    for _ in range(20):
        child = log.spawn("a", "Look", "Look")
        log.launch(child)
        child.read("big.txt", "x" * 50_000)
    log.finish("Started")
    os.utime(log.path, (time.time() - 3600,) * 2)
    os.utime(other.path, (time.time() - 2400,) * 2)
    (newest,) = serve().json("/api/sessions?limit=1")["sessions"]
    assert (newest["run_id"], newest["reason"]) == ("one", "Subagents working: 20")


async def test_a_stall_comes_by_itself_and_clears_with_the_answer(log, serve):
    log.prompt("Go")
    async with client(serve(stall_after_ms=300)) as one:
        await one.until(lambda: one.view.status.get("status") == "stalled")
        log.finish("Done")
        await one.until(lambda: one.view.status["status"] == "done")


async def test_a_session_opened_tail_first_ends_equal_to_a_whole_read(log, server, monkeypatch):
    monkeypatch.setattr(channel, "TAIL_FIRST_BYTES", 1000)
    monkeypatch.setattr(channel, "_TAIL", channel.Window(4000, 1000, 1))
    log.prompt("Go")
    early = log.call("Bash", command="before the tail")
    child = log.spawn("a", "Look", "Look")
    for index in range(20):
        log.say(f"Step {index}")
    log.result(early, "late result")
    log.collect(child, "Report")
    async with client(server) as one:
        log.finish("Written while indexing")
        whole = state_of(Moment(session_of(log.path)))
        await one.until(lambda: (one.view.nodes, one.view.agents) == whole)
    tail, full = ({node["id"] for node in event["content"]["nodes"]} for event in one.of_type("snapshot"))
    assert tail
    assert tail < full


async def test_a_burst_ends_at_the_tail_and_older_cards_come_in_pages(log, server):
    log.prompt("Go")
    draft = Writer("burst")
    for index in range(5000):
        draft.say(str(index))
    async with client(server) as one:
        log.append(b"".join(map(encode, draft.records)))
        await one.until(lambda: one.view.previews[-1] == "4999")
        page = await one.ask("window", agent_id="main", around=f"main:{draft.records[10]['uuid']}", before=2, after=1)
    assert ([node["preview"] for node in page["nodes"]], page["earlier"], page["later"]) == (
        ["8", "9", "10", "11"],
        True,
        True,
    )
    assert len(one.of_type("node_appended")) < 2000


async def test_a_burst_that_takes_long_to_tell_becomes_one_snapshot(log, server, monkeypatch):
    monkeypatch.setattr(channel, "_BURST_SECONDS", 1e-9)
    log.prompt("Go")
    draft = Writer("burst")
    for index in range(200):
        draft.say(str(index))
    async with client(server) as one:
        log.append(b"".join(map(encode, draft.records)))
        await one.until(lambda: one.view.previews[-1] == "199")
    assert len(one.of_type("snapshot")) == 2


async def test_a_client_that_stops_reading_delays_nobody_and_catches_up(log, server):
    log.prompt("Go")
    narrow = socket.create_connection(("127.0.0.1", server.port))
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    async with client(server, sock=narrow, max_queue=1) as slow, client(server) as quick:
        for batch in range(40):
            draft = Writer(str(batch))
            for index in range(300):
                draft.say(f"{batch}.{index} " + "字" * 200)
            log.append(b"".join(map(encode, draft.records)))
            last = f"main:{draft.records[-1]['uuid']}"
            await quick.until(lambda: last in quick.view.nodes)  # noqa: B023
        await slow.until(lambda: last in slow.view.nodes)
    assert len(slow.of_type("snapshot")) > 1


@pytest.mark.parametrize(
    "message",
    [
        "",
        "[1]",
        b"\xff",
        '{"type":"dance"}',
        '{"type":["x"]}',
        '{"type":"subscribe"}',
        '{"type":"subscribe","run_id":"../x"}',
        '{"type":"window","id":1}',
    ],
)
async def test_a_bad_message_gets_an_error_and_the_socket_goes_on(log, server, message):
    log.prompt("Go")
    async with client(server, None) as one:
        await one.socket.send(message)
        (error,) = await one.until(lambda: one.of_type("error"))
        await one.send(type="subscribe", run_id="one")
        await one.shows("Go")
    assert error["content"]["message"]


async def test_limits_refuse_that_item_alone(log, other, server, monkeypatch):
    monkeypatch.setattr(connection, "MAX_CONNECTIONS", 2)
    monkeypatch.setattr(connection, "MAX_SUBSCRIPTIONS", 1)
    log.prompt("Go")
    other.prompt("Go")
    async with client(server) as one, client(server) as talker:
        async with client(server, None) as surplus:
            assert "too many" in (await surplus.until(lambda: surplus.events))[0]["content"]["message"]
        assert "at most 1 sessions" in (await one.ask("subscribe", run_id="two"))["message"]
        assert "500 characters" in (await one.ask("find", query="x" * 501))["message"]
        await talker.send(type="x" * 70_000)
        with pytest.raises(ConnectionClosed, match="1009"):
            await talker.until(lambda: False)
        log.say("Still")
        await one.shows("Go", "Still")


async def test_a_dropped_index_is_freed_though_its_client_stays(log, server, monkeypatch):
    monkeypatch.setattr(hub, "LINGER_SECONDS", 0)
    monkeypatch.setattr(hub, "_GARBAGE_BYTES", 0)
    tell_story(log, 1)
    async with client(server) as one:
        await one.ask("seek", at=0)
        index = weakref.ref(server.hub.channels["one"].session)
        await one.send(type="unsubscribe", run_id="one")
        wait_until(lambda: index() is None)


async def test_a_closed_session_is_dropped_and_nothing_is_written_to_its_folder(config, log, server, monkeypatch):
    monkeypatch.setattr(hub, "LINGER_SECONDS", 0)
    tell_story(log, 1)
    before = {path: path.stat().st_mtime_ns for path in config.rglob("*")}
    async with client(server) as one:
        assert (await one.ask("export", format="zip", redact=True))["url"]
        assert server.hub.channels
    wait_until(lambda: not server.hub.channels)
    assert {path: path.stat().st_mtime_ns for path in config.rglob("*")} == before


async def test_shutdown_outlasts_a_task_that_swallows_a_cancellation():
    async def stubborn():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    task = asyncio.create_task(stubborn())
    await asyncio.sleep(0)
    async with asyncio.timeout(PATIENCE):
        await hub._cancel([task])
    assert task.cancelled()
