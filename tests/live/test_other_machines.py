"""Mounts that give no file events, and what is slow on Windows."""

import asyncio
import os
import sys
import time

import psutil
import pytest

from testkit.logwriter import Writer
from tests.support.served import wait_until
from watcher.dialects.claude.layout import read_liveness
from watcher.disk.file_events import FileEvents
from watcher.live import wakeups
from watcher.live.hub import Hub
from watcher.sessions import liveness
from watcher.sessions.session_reader import SessionReader
from watcher.sources.source import Root


@pytest.fixture
def silent_mount(monkeypatch):
    """The watch is set up without an error and then tells nothing. No scan comes by itself."""

    async def silence(self, _):
        self.working = True
        await asyncio.Future()

    monkeypatch.setattr(FileEvents, "_watch", silence)
    monkeypatch.setattr(wakeups, "_MIN_SCAN_SECONDS", 3600)


def test_the_board_finds_every_change_without_events_or_scans(silent_mount, config, log, other, serve):
    log.prompt("Long ago")
    log.finish("Done")
    other.prompt("Live")
    day_ago = time.time() - 2 * 86_400
    for path in (log.path, log.path.parent, other.path.parent, config / "projects"):
        os.utime(path, (day_ago, day_ago))
    server = serve()
    server.wait_for_row("one", status="done")
    other.call("AskUserQuestion")
    server.wait_for_row("two", status="needs_you")
    log.title("Taken up again")
    server.wait_for_row("one", title="Taken up again")
    for name, project in (("beside", "/work/shop"), ("elsewhere", "/work/new")):
        Writer.within(config, name, project).prompt("New")
        wait_until(lambda name=name: name in server.rows())


async def test_the_board_lets_other_work_run_while_it_reads_a_long_tail(config, log, monkeypatch):
    log.prompt("Go")
    log.append(b'{"type": "progress", "data": "%s"}\n' % (b"x" * 1000) * 3000)
    reads, turns, read = [], 0, SessionReader.read
    monkeypatch.setattr("watcher.base.slices.SLICE_SECONDS", 0)
    monkeypatch.setattr(SessionReader, "read", lambda self, _: reads.append(turns) or read(self, 0))
    hub = Hub([Root(str(config))], 1000)
    for _ in hub.catalog.scan():
        pass
    row = asyncio.create_task(hub.board.row(hub.catalog.entries["one"]))
    while not row.done():
        turns += 1
        await asyncio.sleep(0)
    assert (row.result()["title"], len(set(reads)) > 20) == ("Go", True)


@pytest.mark.parametrize(("platform", "asked"), [("win32", 0), ("darwin", 1)])
def test_a_process_is_not_asked_for_its_status_on_windows(monkeypatch, platform, asked):
    calls = []
    monkeypatch.setattr(psutil.Process, "status", lambda _: calls.append(1))
    with monkeypatch.context() as briefly:
        briefly.setattr(sys, "platform", platform)
        is_running = liveness._is_running(read_liveness({"pid": os.getpid(), "sessionId": "one"}), time.time())
    assert (is_running, len(calls)) == (True, asked)
