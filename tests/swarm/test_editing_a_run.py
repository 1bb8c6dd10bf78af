"""A run goes on with its design as it is now."""

import pytest

from testkit.standin_api import failure, hang
from tests.support.scripts import say
from tests.support.swarms import agent, call, decision, design, node_of, outputs, statuses, tool, until


@pytest.fixture(autouse=True)
def served(bench):
    bench.serve()


def save(bench, content):
    bench.ok("PUT", f"/api/swarms/{bench.swarm}", content)


def test_a_skill_tools_a_node_and_files_that_change_in_a_pause_are_used(bench):
    bench.script(edited=[call("Read", file_path="new.txt"), say("Read.")])
    first = decision("a", "'made'", outputMappings=outputs("file:made.txt"))
    bench.swarm = bench.ok("POST", "/api/swarms", design(first, agent("b"), edges=["a b"]))["id"]
    files = f"/api/swarms/{bench.swarm}/files"
    for name in ("old.txt", "made.txt"):
        bench.ok("PUT", f"{files}/{name}", b"before")
    bench.execution = bench.ok("POST", f"/api/swarms/{bench.swarm}/executions", {"paused": True})["id"]
    bench.do("step")
    bench.seen(a="done")
    edited = agent("edited", tools=["Read"]) | {"id": "b"}
    save(bench, design(first, edited, decision("added", "nodes.a"), edges=["a b", "a added"], budgetUsd=2))
    for name in ("new.txt", "old.txt", "made.txt"):
        bench.ok("PUT", f"{files}/{name}?replace", b"after")
    bench.do("resume")
    ran = bench.ended()
    assert ([node["result"] for node in ran["nodes"]], ran["budget_usd"]) == (["made", "Read.", "made"], 2)
    assert "after" in bench.results("edited")[0][1]
    path = f"/api/executions/{bench.execution}"
    assert [bench.ok("GET", f"{path}/files/{name}") for name in ("old.txt", "made.txt")] == [b"after", b"made"]
    assert [one["text"] for one in bench.ok("GET", f"{path}/events")["events"] if one["kind"] == "file_kept"] == [
        "made.txt"
    ]


def test_a_session_that_goes_on_gets_the_edited_skill(bench):
    bench.script(a=[call("Glob", pattern="*"), [failure(400)]], edited=[say("Mended.")] * 3)
    bench.start(design(agent("a", tools=["Glob"])))
    failed = bench.ended()
    save(bench, design(agent("edited", tools=["Glob"]) | {"id": "a"}))
    bench.do("retry", "a")
    assert bench.seen(a="done")["nodes"][0]["run_id"] == failed["nodes"][0]["run_id"]
    assert bench.ended()["result"] == "Mended."


@pytest.mark.parametrize("changes", [{}, {"key": "a", "skillMarkdown": "You are <a>, edited."}], ids=["alone", "keyed"])
def test_a_node_whose_id_changes_keeps_its_result_and_its_cost(bench, changes):
    bench.script(a=[say("One.")], b=[[hang(), *call("Glob", pattern="*")], say("Two.")])
    first, second = agent("a", outputMappings=outputs("context.a")), agent("b", tools=["Glob"])
    bench.start(design(first, second, decision("c", "context.a"), edges=["a b", "b c"]))
    bench.hanging("b")
    bench.do("pause")
    renamed = first | {"id": "first"} | changes, second | {"id": "second"}, decision("c", "[nodes.first, context.a]")
    save(bench, design(*renamed, edges=["first second", "second c"]))
    bench.do("resume")
    bench.api.released.set()
    ran = bench.ended()
    assert {node["id"]: (node["result"], node["attempts"]) for node in ran["nodes"]} == {
        "first": ("One.", 1),
        "second": ("Two.", 1),
        "c": (["One.", "One."], 1),
    }
    assert ran["cost_usd"] == pytest.approx(sum(node["cost_usd"] for node in ran["nodes"]))
    assert ran["context_entries"]["a"]["producer"] == "first"


def test_an_edit_with_a_fault_stops_the_start_and_a_new_edge_revives_a_skipped_node(bench):
    nodes = [decision(name, "`false`") for name in ("gate", "off", "last")]
    bench.start(design(*nodes, edges=[("gate off", True), "gate last"]), paused=True)
    bench.do("step")
    bench.seen(off="skipped")
    save(bench, design(*nodes, decision("bad", "")))
    assert bench.act("resume") == (409, {"message": "bad: the condition is empty", "code": "conflict"})
    save(bench, design(*nodes, edges=["gate off", "gate last"]))
    bench.do("resume")
    assert set(statuses(bench.ended()).values()) == {"done"}


def test_a_given_result_must_fit_the_schema(bench):
    schema = {"type": "object", "properties": {"n": {"type": "integer"}, "code": {"pattern": "^(a+)+$"}}}
    bench.start(design(agent("a", outputSchema=schema | {"required": ["n"]})), paused=True)
    for wrong, place in (
        ("7", "the top"),
        ({}, "the top"),
        ({"n": "7"}, "n"),
        ({"n": 7, "code": "a" * 99 + "!"}, "code"),
    ):
        status, reply = bench.act("give", "a", result=wrong)
        assert (status, f"does not fit the node's schema at {place}:" in reply["message"]) == (409, True)
    assert bench.do("give", "a", result={"n": 7})["result"] == {"n": 7}


def test_tool_nodes_keep_their_session_from_step_to_step(bench, demo):
    bench.add_mcp(demo)
    bench.start(design(tool("a", "add", a=1, b=1), tool("b", "add", a=2, b=2), edges=["a b"]), paused=True)
    for name in "ab":
        bench.do("step")
        bench.seen(**{name: "done"})
    assert demo.opened_sessions == 2  # the other is that of the test when it was added


def test_the_time_before_a_crash_is_kept_and_the_time_after_it_is_not_counted(bench, demo):
    bench.add_mcp(demo)
    bench.start(design(tool("a", "wait")))
    before = bench.seen(a="running")
    last_saved = until(lambda: (now := bench.seen())["version"] > before["version"] + 1 and now)["updated_at"]
    bench.server.process.kill()
    bench.server.process.wait()
    bench.serve()
    paused = bench.seen(a="pending")
    demo.gate.set()
    bench.do("resume")
    [span] = node_of(bench.ended(), "a")["earlier_spans"]
    assert span["started_at"] == before["nodes"][0]["started_at"]
    assert last_saved <= span["ended_at"] < paused["updated_at"]
