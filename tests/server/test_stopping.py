"""Clients that stall or leave, and Ctrl-C: where uvicorn and Starlette would wait, leak or print a traceback."""

import asyncio
import json
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import pytest
from websockets.sync.client import connect

from testkit.launch import launched
from tests.support.client import client
from tests.support.ctrl_c import INTERRUPTIBLE, press_ctrl_c
from tests.support.served import PATIENCE, wait_until
from watcher.server import uvicorn_server as serving
from watcher.sessions.session_reader import SessionReader


@pytest.fixture
def big_log(log):
    log.bash("cat", "", "x" * 1_500_000)


@contextmanager
def stalled_client(port, query=""):
    """It has asked for far more than any buffer holds, and reads no more."""
    narrow = socket.create_connection(("127.0.0.1", port))
    with connect(
        f"ws://127.0.0.1:{port}/ws{query}", sock=narrow, max_size=None, max_queue=0, close_timeout=0
    ) as stalled:
        stalled.send('{"type":"subscribe","run_id":"one"}')
        node_id = json.loads(stalled.recv())[1]["content"]["nodes"][0]["id"]
        for key in range(1, 30):
            stalled.send(json.dumps({"type": "text", "id": key, "run_id": "one", "node_id": node_id}))
        stalled.recv()
        yield stalled


@pytest.mark.parametrize("twice", [False, True])
def test_ctrl_c_is_quiet_with_a_stalled_client_and_the_token_is_in_no_log(big_log, home, twice):
    with (
        launched(home, "--port", 0, "--token", "sesame", command=INTERRUPTIBLE, quiet=True) as server,
        stalled_client(int(server.origin.rpartition(":")[2]), "?token=sesame"),
    ):
        press_ctrl_c(server.process)
        if twice:
            with suppress(subprocess.TimeoutExpired):
                server.process.wait(0.05)  # two signals at once would count as one
            press_ctrl_c(server.process)
        printed, errors = server.process.communicate(timeout=PATIENCE)
    assert (server.process.returncode, errors) == (0, "")
    assert "sesame" not in printed


SIGNAL_IN_A_FINALIZER = """
import signal, sys
from watcher.cli import main

class Finalized:
    def __del__(self):
        signal.raise_signal(signal.{name})

signal.signal(signal.SIGINT, signal.{on_ctrl_c})
sys.addaudithook(lambda event, given: event == "import" and given[0] == "watcher.server.services" and Finalized())
main()
"""


@pytest.mark.parametrize(("name", "on_ctrl_c"), [("SIGINT", "default_int_handler"), ("SIGTERM", "SIG_IGN")])
def test_a_signal_that_meets_a_finalizer_during_the_start_still_stops_it(home, name, on_ctrl_c):
    command = [sys.executable, "-c", SIGNAL_IN_A_FINALIZER.format(name=name, on_ctrl_c=on_ctrl_c)]
    with launched(home, "--port", 0, command=command, quiet=True) as server:
        _, errors = server.process.communicate(timeout=PATIENCE)
    assert (server.process.returncode, errors) == (0, "")


def test_a_client_that_answers_no_ping_is_cut_off(big_log, serve, monkeypatch):
    for name in ("PING_SECONDS", "PONG_SECONDS", "CLOSING_SECONDS"):
        monkeypatch.setattr(serving, name, 0.5)
    server = serve()
    with stalled_client(server.port):
        assert wait_until(lambda: not (server.connections or server.services.connections))


async def test_a_card_for_a_socket_that_uvicorn_has_given_up_is_no_fault(log, server):
    log.prompt("Go")
    async with client(server):
        server.connections[0].close_sent = True  # as after a missed ping, while its buffer drains
        log.say("Too late")
        assert await asyncio.to_thread(wait_until, lambda: not server.connections)


def test_a_request_ends_when_its_client_leaves(log, server, monkeypatch):
    log.prompt("Go")
    indexing = threading.Event()
    monkeypatch.setattr(SessionReader, "read", lambda reader, *_: reader._window or indexing.set())
    with socket.create_connection(("127.0.0.1", server.port)) as asker:
        asker.sendall(b"GET /api/sessions/one/hierarchy HTTP/1.1\r\nHost: localhost\r\n\r\n")
        wait_until(lambda: indexing.is_set() and server.open_sessions["one"].listeners)
    wait_until(lambda: not server.open_sessions["one"].listeners)
