"""One log, or one client, must not stop the rest."""

import asyncio
import json
import os
import shutil
import signal
import socket
import tempfile
from contextlib import AsyncExitStack, ExitStack
from types import SimpleNamespace

import psutil
import pytest

from testkit import shapes
from testkit.launch import WATCHER, launched
from testkit.logwriter import Writer
from tests.support.client import client
from tests.support.read import cards, nodes_of
from tests.support.served import wait_until
from tests.support.systems import ON_WINDOWS, needs_limits, needs_signals
from watcher.index import record_store
from watcher.sessions.read_once import find_log
from watcher.sessions.session_reader import SessionReader
from watcher.sources.roots import named_log

if not ON_WINDOWS:
    import resource


def limited(soft, hard):
    return ["sh", "-c", f'ulimit -Sn {soft} && ulimit -Hn {hard} && exec "$@"', "sh", *WATCHER]


def port_of(server):
    return SimpleNamespace(port=int(server.origin.rpartition(":")[2]))


def test_blocks_past_the_limit_are_left_out_with_a_notice(log):
    shapes.blocks_in_one_record(log, 10_005)
    shown = cards(log)
    assert (len(shown), shown[-1][1]) == (10_001, "5 more blocks are not shown: the limit is 10,000 for a record")


def test_a_line_of_too_many_objects_is_skipped_unparsed(log):
    log.append(b'{"type": "user", "message": {"content": [' + b'{"a":1},' * 500_001 + b"{}]}}\n")
    log.prompt("Goes on")
    assert cards(log) == [("Notice", "Line 1 was skipped: too many objects"), ("User_Query", "Goes on")]


@pytest.mark.parametrize("shape", [shapes.calls_and_results_in_one_record_each, shapes.blocks_in_one_record])
def test_a_large_record_is_parsed_once_for_all_its_cards(log, monkeypatch, shape):
    shape(log, 4000)
    assert log.path.stat().st_size > 1 << 20
    parsed, parse = [], record_store.parse_record
    monkeypatch.setattr(record_store, "parse_record", lambda *given: parsed.append(1) or parse(*given))
    assert len(nodes_of(log)) == 4000
    assert 1 <= len(parsed) <= 2


def test_many_records_on_one_line_are_read_in_slices(log):
    shapes.records_on_one_line(log, 2500)
    reader, counts = SessionReader(find_log(named_log(str(log.path)))), set()
    while not reader.read(0):
        counts.add(len(reader.session.main.nodes))
    assert (counts, len(reader.session.main.nodes)) == ({0, 1000, 2000}, 2500)


async def test_one_record_that_makes_a_burst_becomes_a_snapshot(log, server):
    log.prompt("Go")
    async with client(server) as one:
        shapes.blocks_in_one_record(log, 2000)
        await one.until(lambda: one.view.previews[-1:] and one.view.previews[-1].startswith("Block 1999."))
        assert (len(one.of_type("snapshot")), one.of_type("node_appended")) == (2, [])


@needs_limits
def test_the_soft_limit_on_descriptors_is_raised(home):
    with launched(home, "--port", 0, command=limited(64, 1000)) as server:
        assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE) == (1000, 1000)


@needs_signals
async def test_ninety_sessions_flow_under_a_hard_limit_of_64_whoever_else_connects(config, home):
    logs = [Writer.within(config, f"s{index}") for index in range(90)]
    for log in logs:
        log.prompt("Go")
    with launched(home, "--port", 0, "--no-token", command=limited(64, 64), quiet=True) as server, ExitStack() as idle:
        async with client(port_of(server), None) as one, AsyncExitStack() as others:
            for log in logs:
                await one.send(type="subscribe", run_id=log.session_id)
            await one.until(lambda: len(one.of_type("snapshot")) == 90)
            for _ in range(12):
                last = await others.enter_async_context(client(port_of(server), None))
            await last.until(lambda: last.events)
            assert last.events[0]["content"]["message"] == "too many connections: at most 12 under this ulimit -n"
            server.process.send_signal(signal.SIGSTOP)  # so that they all arrive at once
            try:
                for _ in range(60):
                    waiting = idle.enter_context(socket.create_connection(("127.0.0.1", port_of(server).port), 20))
            finally:
                server.process.send_signal(signal.SIGCONT)
            assert b"Too many connections" in waiting.recv(1000)
            for log in logs:
                log.say("Flows")
            await one.until(lambda: len({event["run_id"] for event in one.of_type("node_appended")}) == 90)
        server.process.terminate()
        assert server.process.stderr.read() == ""


@needs_limits
def test_a_full_table_of_descriptors_costs_one_line(home):
    with launched(home, "--port", 0, "--no-token", quiet=True) as server:
        address, pid = ("127.0.0.1", port_of(server).port), server.process.pid
        with socket.create_connection(address, 20) as first:
            first.sendall(b"GET /api/sessions HTTP/1.1\r\nhost: localhost\r\n\r\n")
            first.recv(1000)
            before = resource.prlimit(pid, resource.RLIMIT_NOFILE)
            resource.prlimit(pid, resource.RLIMIT_NOFILE, (3, before[1]))
            with socket.create_connection(address, 20) as waiting:
                assert any("new connections must wait" in line for line in server.process.stderr)
                resource.prlimit(pid, resource.RLIMIT_NOFILE, before)
                waiting.sendall(b"GET /api/sessions HTTP/1.1\r\nhost: localhost\r\n\r\n")
                assert waiting.recv(1000).startswith(b"HTTP/1.1 200")
        server.process.terminate()
        rest = server.process.stderr.read()
        assert ["accept" in rest, "must wait" in rest] == [False, False]


async def test_an_export_ends_quietly_and_tidily_when_its_server_is_killed(log, home, tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    shapes.steps(log, 6000)
    with launched(home, "--port", 0, "--no-token", quiet=True) as server:
        async with client(port_of(server)) as one:
            await one.send(type="export", id=1, run_id="one", format="zip", redact=True)
            await one.until(lambda: one.of_type("reply"))
            assert psutil.Process(server.process.pid).children()
            server.process.kill()
            assert await asyncio.to_thread(server.process.stderr.read) == ""  # it ends when the worker has
    assert os.listdir(tmp_path / "tmp") == []


async def test_exports_go_on_after_the_temporary_folder_was_cleaned(log, server, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    log.prompt("Go")
    async with client(server) as one:
        lost = await one.ask("export", format="json")
        shutil.rmtree(tmp_path / "tmp")
        made = await one.ask("export", format="json")
    assert (server.get(lost["url"]).status, json.loads(server.get(made["url"]).body)["title"]) == (404, "Go")


@pytest.mark.parametrize(("size", "status"), [(65_000, b"200"), (66_000, b"431")])
def test_a_header_may_have_64_kb_also_when_it_comes_in_pieces(server, size, status):
    request = b"GET /api/sessions HTTP/1.1\r\nhost: localhost\r\ncookie: a=" + b"x" * size
    with socket.create_connection(("127.0.0.1", server.port), 20) as connection:
        connection.sendall(request)
        wait_until(lambda: server.connections and len(server.connections[0].conn.trailing_data[0]) == len(request))
        connection.sendall(b"\r\n\r\n")
        assert connection.recv(1000).split()[1] == status
