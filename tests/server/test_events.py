"""The contract's routes and events, over a real socket."""

import re
import socket

import pytest
from websockets.exceptions import ConnectionClosed

from testkit.logwriter import Writer, encode
from tests.support.client import client
from watcher.server import connection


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


@pytest.mark.parametrize("fields", [{}, {"patches": True}], ids=["plain", "with the former field"])
async def test_a_client_hears_of_each_subagent_alone(log, server, fields):
    log.prompt("Go")
    async with client(server, run_id=None) as one:
        await one.send(type="subscribe", run_id="one", **fields)
        await one.shows("Go")
        for count in range(1, 7):
            log.collect(log.spawn("Explore", str(count), str(count)), "Found")
            await one.until(lambda count=count: [a["status"] for a in one.view.agents.values()][1:] == ["done"] * count)
    # That is the main agent, the new one, and the one before, whose log may be read late.
    assert max(len(event["content"]["agents"]) for event in one.of_type("agents_patched")) <= 3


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
