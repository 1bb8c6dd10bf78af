"""The process that makes an export for the page."""

import sys

import psutil

from tests.support.client import client
from tests.support.served import wait_until
from watcher.server import downloads

ENDLESS = "import json, os, time; print(json.dumps({'pid': os.getpid()}), flush=True); time.sleep(60)"


async def test_it_ends_when_its_client_leaves(log, server, monkeypatch):
    monkeypatch.setattr(downloads, "python_module", lambda *_: [sys.executable, "-c", ENDLESS])
    log.prompt("Go")
    async with client(server) as one:
        await one.send(type="export", id=1, run_id="one", format="json")
        [report] = await one.until(lambda: [event["content"] for event in one.events if event.get("id")])
        assert psutil.pid_exists(report["pid"])
    wait_until(lambda: not psutil.pid_exists(report["pid"]))
