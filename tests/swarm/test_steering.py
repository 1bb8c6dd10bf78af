"""Each control of an execution, through the real server."""

import signal
import uuid

import pytest

from testkit.standin_api import failure, hang, text
from tests.support.scripts import say
from tests.support.swarms import (
    PATIENCE,
    agent,
    call,
    decision,
    design,
    mapped,
    node_of,
    outputs,
    statuses,
    tool,
    until,
)


@pytest.fixture(autouse=True)
def served(bench):
    bench.serve("--token", "sesame")


def attempts(execution):
    return [node["attempts"] for node in execution["nodes"]]


def test_each_step_runs_one_node_once_and_reset_begins_again(bench):
    first = decision("a", "`1`", outputMappings=outputs("context.x"))
    bench.start(design(first, decision("b", "`2`"), decision("c", "context.x"), edges=["a c"]), paused=True)
    assert (bench.seen()["status"], attempts(bench.seen())) == ("paused", [0, 0, 0])
    bench.do("step", id="click")
    bench.do("step", id="click")
    assert attempts(bench.seen(a="done")) == [1, 0, 0]
    bench.do("step")
    assert bench.seen(b="done", c="pending")["status"] == "paused"
    bench.do("step")
    assert (bench.seen(c="done")["status"], bench.act("step")[0]) == ("done", 409)
    again = bench.do("reset")
    assert (again["status"], again["context"], set(statuses(again).values())) == ("paused", {}, {"pending"})
    bench.do("resume")
    assert attempts(bench.ended()) == [2, 2, 2]


def test_a_node_starts_beside_an_unrelated_slow_one_up_to_the_limit(bench, demo):
    bench.add_mcp(demo)
    nodes = tool("slow", "wait"), decision("a", "`1`"), tool("b", "wait"), tool("c", "wait")
    bench.start(design(*nodes, edges=["a b", "a c"], maxParallel=2))
    assert bench.seen(slow="running", a="done", b="running")["nodes"][3]["status"] == "pending"
    demo.gate.set()
    assert [node["result"] for node in bench.ended()["nodes"]] == ["open", 1, "open", "open"]


def test_a_pause_holds_an_agent_before_its_next_call_and_a_stop_keeps_its_session(bench):
    bench.script(a=[[hang(), *call("Write", file_path="made", content="x")], say("Made."), say("Made.")])
    bench.start(design(agent("a", tools=["Write"]), decision("b", "`1`"), edges=["a b"]))
    bench.hanging("a")
    assert bench.do("pause")["status"] == "paused"
    bench.api.released.set()
    held = bench.seen(lambda execution: execution["nodes"][0]["is_held"])
    assert list((bench.home / held["workspace"]).iterdir()) == []
    stopped = bench.do("stop")
    assert (stopped["status"], statuses(stopped)) == ("stopped", {"a": "stopped", "b": "pending"})
    until(lambda: not bench.processes())
    assert list((bench.home / held["workspace"]).iterdir()) == []
    bench.do("resume")
    ran = bench.ended()
    assert (ran["status"], ran["nodes"][0]["run_id"]) == ("done", held["nodes"][0]["run_id"])
    assert "was no refusal by a person" in bench.told("a")


def test_failed_nodes_are_retried_skipped_or_given_a_result(bench):
    bench.script(**{name: [[failure(401)]] for name in "abc"})
    nodes = agent("a"), agent("b"), agent("c", outputMappings=outputs("context.c", "file:c.json"))
    last = decision("all", "[nodes.a, nodes.b, nodes.c, context.c]")
    bench.start(design(*nodes, last, edges=["a all", "b all", "c all"], todos=[{"assignedNodeIds": ["a"]}]))
    failed = bench.ended()
    assert (failed["status"], failed["todos"][0]["status"]) == ("failed", "failed")
    assert [bench.act(*given)[0] for given in (("retry", "all"), ("skip", "ghost"), ("pause",), ("dance",))] == [
        409,
        409,
        409,
        400,
    ]
    bench.script(a=[say("Second try.")])
    bench.do("retry", "a")
    bench.do("skip", "b")
    bench.do("give", "c", result={"by": "hand"})
    ran = bench.seen(all="done")
    assert (ran["status"], node_of(ran, "all")["result"]) == (
        "done",
        ["Second try.", None, {"by": "hand"}, {"by": "hand"}],
    )
    assert ran["nodes"][0]["run_id"] != failed["nodes"][0]["run_id"]
    assert b'"hand"' in bench.ok("GET", f"/api/executions/{bench.execution}/files/c.json")


def test_a_node_that_is_skipped_ahead_starts_nothing_early_or_off_the_way(bench):
    nodes = [decision(name, "`false`") for name in ("first", "on", "after_on", "off", "after_off")]
    bench.start(design(*nodes, edges=["first on", "on after_on", ("first off", True), "off after_off"]), paused=True)
    assert bench.act("give", "on", result=1)[0] == 409
    for name in ("on", "off"):
        assert statuses(bench.do("skip", name))[name] == "skipped"
    bench.do("step")
    assert attempts(bench.seen(first="done", after_off="skipped")) == [1, 0, 0, 0, 0]
    bench.do("step")
    assert bench.seen(after_on="done")["status"] == "done"


def test_resume_retries_a_failure_also_after_a_stop_and_a_refused_result_changes_nothing(bench, demo):
    bench.add_mcp(demo)
    bad = tool("bad", "crash") | {
        "outputMappings": outputs("context.a", "file:a") + outputs("context.b", source="&result")
    }
    bench.start(design(bad, tool("slow", "wait")))
    bench.seen(bad="failed", slow="running")
    assert (bench.act("give", "bad", result=1)[0], bench.seen()["context"]) == (409, {})
    assert bench.ok("GET", f"/api/executions/{bench.execution}/files") == {"files": []}
    bench.do("stop")
    assert attempts(bench.do("resume")) == [2, 2]


def test_a_pause_holds_an_agent_that_a_step_began(bench):
    bench.script(a=[[hang(), *call("Write", file_path="made", content="x")], say("Made.")])
    bench.start(design(agent("a", tools=["Write"]), decision("last", "`1`"), edges=["a last"]), paused=True)
    for action in ("step", "resume", "pause"):
        bench.do(action)
    bench.api.released.set()
    bench.seen(lambda execution: execution["nodes"][0]["is_held"])
    bench.do("resume")
    assert bench.ended()["result"] == "Made."


def test_it_runs_again_from_a_node_with_the_edits_since(bench):
    nodes = [decision(name, f"'{name}'", outputMappings=outputs("context.last")) for name in "ab"]
    content = design(*nodes, decision("c", "context.last"), decision("apart", "`0`"), edges=["a b", "b c"])
    bench.start(content)
    assert node_of(bench.ended(), "c")["result"] == "b"
    nodes[1]["outputMappings"] = []
    bench.ok("PUT", f"/api/swarms/{bench.swarm}", content)
    bench.do("rerun", "b")
    ran = bench.ended()
    assert (node_of(ran, "c")["result"], attempts(ran)) == ("a", [1, 2, 2, 1])


def test_one_node_is_tested_on_the_last_runs_results_or_on_given_input(bench, demo):
    bench.add_mcp(demo)
    summing = tool("sum", "add", b=1) | {"inputMappings": mapped(a="nodes.a")}
    bench.start(
        design(
            decision("a", "`41`", outputMappings=outputs("file:a.txt")),
            summing,
            decision("after", "`1`"),
            edges=["a sum", "sum after"],
        )
    )
    bench.ended()
    for options, result in (({}, 42), ({"input": {"a": 5}}, 6)):
        bench.execution = bench.ok("POST", f"/api/swarms/{bench.swarm}/executions", {"node_id": "sum"} | options)["id"]
        assert (bench.ended()["result"], attempts(bench.ended())) == (result, [0, 1, 0])
        assert bench.ok("GET", f"/api/executions/{bench.execution}/files/a.txt") == b"41"


def test_a_nodes_session_takes_an_answer_and_a_retry_like_any_other(bench):
    def row(condition):
        return until(
            lambda: next((one for one in bench.ok("GET", "/api/sessions")["sessions"] if condition(one)), None)
        )

    bench.script(a=[call("Bash", command="touch made"), [hang(), text("Recovered.")]])
    bench.start(design(agent("a", tools=["Bash"])))
    asking = row(lambda one: one["controllable"] and one["pending"] and "held" in one["pending"][0])
    assert (asking["status"], asking["pending"][0]["input"]) == ("needs_you", {"command": "touch made"})
    assert (bench.seen()["needs_you"], bench.seen()["nodes"][0]["run_id"]) == (True, asking["run_id"])
    assert bench.act("allow", pending_id="another")[0] == 409
    path = f"/api/sessions/{asking['run_id']}/actions"
    bench.ok("POST", path, {"id": "1", "action": "allow", "pending_id": asking["pending"][0]["id"]})
    first = bench.hanging("a")
    until(lambda: bench.ask("POST", path, {"id": str(uuid.uuid4()), "action": "retry"})[0] == 200)
    ran = bench.ended()
    assert (ran["result"], first.was_abandoned, len(bench.api.requests)) == ("Recovered.", True, 3)
    assert "Request 2 timed out; continue the task" in bench.told("a")
    assert (bench.home / ran["workspace"] / "made").exists()


def test_the_server_shows_and_steers_a_run_of_the_command_line(bench):
    bench.script(a=[[hang(), text("Recovered.")]])
    process = bench.spawn(*bench.running(design(agent("a"))))
    bench.hanging("a")
    [listed] = bench.ok("GET", "/api/executions")["executions"]
    bench.execution = listed["id"]
    node = bench.seen(lambda execution: execution["nodes"][0]["request"], a="running")["nodes"][0]
    until(lambda: bench.ask("GET", f"/api/sessions/{node['run_id']}/hierarchy")[0] == 200)
    assert bench.ask("DELETE", f"/api/executions/{bench.execution}")[0] == 409
    files = f"/api/executions/{bench.execution}/files"
    assert (bench.ask("GET", files, key="sesame")[0], bench.ask("GET", files)[0]) == (403, 200)
    replies = [bench.act("retry", "a", request_id=node["request"]["id"])[0] for _ in range(2)]
    assert (replies, process.wait(PATIENCE), bench.ended()["result"]) == ([200, 409], 0, "Recovered.")


@pytest.mark.parametrize("end", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "stopped"])
def test_after_a_restart_the_run_is_paused_and_goes_on(bench, end):
    bench.script(b=[[hang(), text("Two.")], say("Two.")])
    bench.start(design(decision("a", "`1`"), agent("b"), edges=["a b"]))
    bench.hanging("b")
    bench.server.process.send_signal(end)
    bench.server.process.wait()
    until(lambda: not bench.processes())
    bench.serve()
    assert (bench.seen()["status"], statuses(bench.seen())) == ("paused", {"a": "done", "b": "pending"})
    bench.do("resume")
    assert (bench.ended()["result"], attempts(bench.ended())) == ("Two.", [1, 2])
