"""A sender and a receiver that are joined in memory. Both have the home of the test."""

import json
import os
import subprocess
import time
from pathlib import Path
from zlib import crc32

from testkit.launch import WATCHER
from testkit.logwriter import Writer
from testkit.logwriter import encode as as_line
from tests.support.folders import contents
from watcher.disk.files import now_ms
from watcher.machines.frames import Heartbeat, Piece, decode, encode, pack
from watcher.machines.sender import Sender
from watcher.storage.machines import RemoteProcess, mirror_folder


def files_in(folder):
    return {path.as_posix(): content for path, content in contents(folder).items()}


def mirrored(machine="devbox", within="claude/projects"):
    return files_in(Path(mirror_folder(machine), within))


async def all_outgoing(holdings, mask=None):
    """Gives all that a new sender has for an end with these holdings."""
    sender = Sender(holdings, mask)
    await sender.scan()
    outgoing = []
    while one := await sender.next_ready():
        outgoing.append(one)
    return outgoing


async def sync(receiver):
    """Brings a receiver up to date, and gives the frames that this took."""
    frames = [decode(encode(one.frame)) for one in await all_outgoing(receiver.holdings())]
    assert {receiver.take(frame) for frame in frames} == {"taken"}
    return frames


def run(*words):
    return subprocess.run([*WATCHER, *words], capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)


def listed(*filters):
    return {row["run_id"]: row for row in json.loads(run("ls", "--json", *filters).stdout)["sessions"]}


def write(config, name, content, age=100, mode="wb"):
    path = config / "projects" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open(mode) as file:
        file.write(content)
    os.utime(path, (path.stat().st_mtime - age,) * 2)
    return path


def send_waiting_session(receiver):
    """Has the machine report the session `far`, which waits for permission."""
    log = Writer("far", now=time.time() - 5)
    prompt = log.prompt("Ship it")
    call = log.block({"type": "tool_use", "id": "toolu_1", "name": "Bash", "input": {"command": "make deploy"}})
    data = as_line(prompt) + as_line(call)
    receiver.take(Heartbeat(now_ms(), [RemoteProcess("far", True, "permission", now_ms())]))
    receiver.take(Piece("claude/projects/-work-shop/far.jsonl", 1, 0, pack(data), crc32(data), time.time_ns(), True))
