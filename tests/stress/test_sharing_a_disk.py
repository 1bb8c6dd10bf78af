"""A full disk, and two servers on one home."""

import re
from contextlib import contextmanager

import psutil
import pytest

from tests.support.client import client, until
from tests.support.history import outputs, reply
from tests.support.scripts import touching
from tests.support.served import wait_until
from tests.support.swarms import decision, design
from watcher.control.journal import Journal, Line

linux_only = pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit a running process")


@contextmanager
def no_room(process):
    """No file can grow."""
    own = psutil.Process(process.pid)
    before = own.rlimit(psutil.RLIMIT_FSIZE)
    own.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    yield
    own.rlimit(psutil.RLIMIT_FSIZE, before)


@linux_only
def test_an_action_that_cannot_be_recorded_is_refused_with_the_cause_and_works_later(rig):
    rig.begin(touching())
    asked = rig.prompt()["id"]
    with no_room(rig.watcher.process):
        status, refusal = rig.act("allow", id="click", pending_id=asked)
        assert (status >= 400, "File too large" in refusal["message"]) == (True, True)
        assert (rig.prompt()["id"], (rig.cwd / "made").exists()) == (asked, False)
    rig.do("allow", id="click", pending_id=asked)
    rig.terminal.shows("Finished.")
    assert (rig.cwd / "made").exists()


def test_an_action_after_a_line_that_was_cut_off_is_remembered(home):
    (folder := home / "state/agent-watcher").mkdir(parents=True)
    (folder / "actions.jsonl").write_text('{"run_id":"one","id":"cu')
    Journal().record(Line("one", "click", "allow", "ok"))
    assert Journal().latest("one", "click").code == "ok"


@linux_only
def test_a_swarm_keeps_its_design_its_settings_and_its_run(bench):
    bench.serve()
    bench.start(design(decision("a", "`1`"), decision("b", "`2`"), edges=["a b"], name="First"), paused=True)
    stored, path = bench.ok("GET", f"/api/swarms/{bench.swarm}"), f"/api/swarms/{bench.swarm}"
    bench.ok("PUT", f"{path}/files/a.csv", b"1")
    with no_room(bench.server.process):
        for status, refusal in (
            bench.ask("PUT", path, stored | {"name": "Second"}),
            bench.ask("PUT", f"{path}/files/a.csv?replace", b"1,2"),
            bench.ask("PUT", "/api/swarm-settings", {"provider": "openrouter", "key": "made-up"}),
            bench.act("resume"),
        ):
            assert status >= 400 and re.search("File too large|disk I/O", refusal["message"]), refusal
    assert (bench.ok("GET", path), bench.ok("GET", f"{path}/files")["files"]) == (
        stored,
        [{"path": "a.csv", "size": 1}],
    )
    assert bench.ok("GET", "/api/swarm-settings")["provider"] == "anthropic"
    bench.do("resume")
    assert [(node["status"], node["attempts"]) for node in bench.ended()["nodes"]] == [("done", 1)] * 2


async def test_two_servers_count_once_and_share_names_and_dismissals(log, serve):
    log.prompt("Go")
    log.bash("rm -rf src", "", "")
    reply(log, "msg_1", 5)
    first, second = serve(), serve()
    async with client(first) as one, client(second) as two:
        for each in (one, two):
            await until(each, "past", lambda found: found["sessions"])
        reply(log, "msg_2", 7)
        assert await one.ask("note", session="one", name="Mine") == {}
        (alert,) = (await two.ask("alerts"))["alerts"]
        await two.ask("dismiss", alerts=[alert["id"]])
        for server in (first, second):
            wait_until(lambda server=server: [server.rows()["one"][key] for key in ("name", "alerts")] == ["Mine", []])
    assert outputs() == {"one": 212}
