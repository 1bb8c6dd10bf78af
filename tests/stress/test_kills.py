"""kill -9 at stages of the work that the seed chooses. Nothing is lost, and nothing happens twice."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise

import psutil
from websockets.sync.client import connect

from benchmarks.generate import Story, write_session
from testkit.launch import PATIENCE, launched
from tests.support.history import outputs
from tests.support.read import session_of
from tests.support.scripts import bash, say
from tests.support.served import wait_until
from tests.support.swarms import agent, decision, design, until
from tests.support.swarms import outputs as mapped_to
from watcher.views.agents import describe_agents
from watcher.views.session_at import SessionAt

_MEMORY_BYTES = 1 << 30
# The kill has left the click's outcome unknown, the plugin has not come back yet, or the prompt has been answered.
_EXCUSES = ("unconfirmed", "unreachable", "answered")


def kill_all(process):
    family = [own := psutil.Process(process.pid), *own.children(recursive=True)]
    for member in family:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    process.wait()


def receive_until(socket, condition):
    while not any(map(condition, json.loads(socket.recv(PATIENCE)))):
        pass


def test_while_a_large_log_is_indexed_cached_and_read_into_the_history(home, config, bench, seed):
    log, story = write_session(config, 34), Story(seed)

    def tail_is_shown(socket):
        receive_until(socket, lambda event: event["type"] == "snapshot")

    def whole_is_indexed(socket):
        receive_until(socket, lambda event: event["type"] == "snapshot" and not event["content"]["partial"])

    def cache_is_begun(_):
        wait_until(lambda: list(home.glob("cache/*/indexes/*")))

    def history_has_answered(socket):
        receive_until(socket, lambda event: event["type"] == "reply")

    stages = [tail_is_shown, whole_is_indexed, cache_is_begun, history_has_answered]
    for wait_for_stage in random.Random(seed).sample(stages, len(stages)):
        with launched(home, "--port", 0, "--no-token") as server:
            if psutil.LINUX:
                psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_DATA, (_MEMORY_BYTES,) * 2)
            with connect(f"ws{server.origin[4:]}/ws", proxy=None, max_size=None, max_queue=None) as socket:
                socket.send('{"type": "subscribe", "run_id": "big"}')
                socket.send('{"type": "past", "id": 1}')
                wait_for_stage(socket)
                kill_all(server.process)
        story.turn(log)
    expected = [
        (one["agent_id"], one["steps"], one["usage"]) for one in describe_agents(SessionAt(session_of(log.path)))
    ]
    bench.serve()
    agents = bench.ok("GET", "/api/sessions/big/hierarchy")["agents"]
    assert [(one["agent_id"], one["steps"], one["usage"]) for one in agents] == expected
    assert outputs() == {"big": sum(usage["output_tokens"] for *_, usage in expected)}
    assert list(home.glob("data/**/*.damaged-*")) == []


def test_while_a_command_is_allowed(rig, home, seed):
    def journal_lines(click):
        journal = home / "state/agent-watcher/actions.jsonl"
        return journal.read_text().count(f'"{click}"') if journal.exists() else 0

    # A click has no line as it is sent, one as it goes on to the plugin, and two once its outcome is known.
    lines_at_the_kill = random.Random(seed).sample(range(3), 3)
    numbers = range(3)
    rig.begin({"Count": [*(bash(f"toolu_{n}", f"echo {n} >> counted") for n in numbers), say("Finished.")]})
    for number in numbers:
        asked = rig.prompt([f"toolu_{earlier}" for earlier in range(number)])["id"]
        with ThreadPoolExecutor() as pool:
            pool.submit(rig.act, "allow", id=f"click-{number}", pending_id=asked)
            wait_until(lambda number=number: journal_lines(f"click-{number}") >= lines_at_the_kill[number])
            kill_all(rig.watcher.process)
        rig.start_watcher()

        def goes_on(number=number, asked=asked):
            """The page sends its click again, and a person clicks anew if the prompt is still there."""
            rig.row()
            for click in (f"click-{number}", f"anew-{time.time_ns()}"):
                status, reply = rig.act("allow", id=click, pending_id=asked)
                assert (status, reply["code"]) in [(200, "ok"), *((409, code) for code in _EXCUSES)]
            return any(request.step == number + 1 for request in rig.api.requests)

        until(goes_on)
    rig.terminal.shows("Finished.")
    assert (rig.cwd / "counted").read_text() == "0\n1\n2\n"


def test_while_a_swarm_runs(bench, seed):
    names = [f"n{number}" for number in range(40)]
    nodes = [
        agent(name) if number % 13 == 6 else decision(name, f"`{number}`", outputMappings=mapped_to(f"file:{name}"))
        for number, name in enumerate(names)
    ]
    bench.script(**{name: [say("Done.")] * 6 for name in names})
    bench.serve()
    bench.start(design(*nodes, edges=[f"{a} {b}" for a, b in pairwise(names)]))
    finished = {}
    for count in sorted(random.Random(seed).sample(range(len(names)), 3)):
        until(lambda count=count: sum(node["status"] == "done" for node in bench.seen()["nodes"]) >= count)
        finished = {node["id"]: node for node in bench.seen()["nodes"] if node["status"] == "done"} | finished
        bench.server.process.kill()
        until(lambda: not bench.processes())
        bench.serve()
        if bench.seen()["status"] == "paused":
            bench.do("resume")
    ended = bench.ended()
    assert ended["status"] == "done"
    assert [node for node in ended["nodes"] if node != finished.get(node["id"], node)] == []
    files = bench.ok("GET", f"/api/executions/{bench.execution}/files")["files"]
    assert {file["path"] for file in files} == {node["id"] for node in nodes if "condition" in node}
