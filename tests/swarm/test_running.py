"""`watcher swarm run`, on the real Agent SDK."""

import json
import signal
import zipfile
from io import BytesIO

import pexpect
import pytest

from testkit.claude_cli import KEY
from testkit.launch import WATCHER
from testkit.standin_api import failure, hang, slowly, text
from tests.support.read import export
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
    structured,
    tool,
    until,
)

VERDICT = {"type": "object", "properties": {"good": {"type": "boolean"}}, "required": ["good"]}


def test_a_diamond_with_a_decision_a_tool_and_a_supervisor(bench, demo):
    bench.script(
        plan=[call("mcp__swarm__write_context", key="numbers", value=[20, 22]), say("Planned.")],
        left=[call("mcp__swarm__read_context", key="numbers"), call("mcp__demo__add", a=1, b=2), say("第二 part")],
        judge=[structured(good=True)],
        ship=[call("Write", file_path="out/shipped.txt", content="yes"), say("Shipped.")],
        boss=[say("All is well.")],
    )
    swarm = design(
        agent("plan"),
        agent("left", tools=["mcp__demo__add"], model="claude-haiku-4-5", outputMappings=outputs("file:a/b.md")),
        tool("right", "add", a=1) | {"inputMappings": mapped(a="context.numbers[0]", b="context.numbers[1]")},
        agent("judge", outputSchema=VERDICT, outputMappings=outputs("context.good", source="result.good")),
        decision("gate", "context.good"),
        agent("ship", tools=["Write"], inputMappings=mapped(total="nodes.right")),
        agent("fix"),
        agent("after_fix"),
        edges=[
            "plan left",
            "plan right",
            "left judge",
            "right judge",
            "judge gate",
            ("gate ship", True),
            "gate fix",
            "fix after_fix",
        ],
        global_prompt="You are <boss>.",
        modelUsed="claude-sonnet-4-5",
        todos=[
            {"description": "Ship it", "assignedNodeIds": ["ship", "fix"]},
            {"description": "By hand"},
            {"description": "Mend it", "assignedNodeIds": ["fix"]},
        ],
    )
    ran = bench.run(swarm, *bench.mcp_config(demo))
    assert {node["id"]: (node["status"], node["result"], node["attempts"]) for node in ran["nodes"]} == {
        "plan": ("done", "Planned.", 1),
        "left": ("done", "第二 part", 1),
        "right": ("done", 42, 1),
        "judge": ("done", {"good": True}, 1),
        "gate": ("done", True, 1),
        "ship": ("done", "Shipped.", 1),
        "fix": ("skipped", None, 0),
        "after_fix": ("skipped", None, 0),
        "supervisor": ("done", "All is well.", 1),
    }
    assert (ran["result"], ran["context"]) == ("All is well.", {"numbers": [20, 22], "good": True})
    assert {key: entry["producer"] for key, entry in ran["context_entries"].items()} == {
        "numbers": "plan",
        "good": "judge",
    }
    assert [todo["status"] for todo in ran["todos"]] == ["completed", "pending", "skipped"]
    assert ("## Your to-dos\\n\\n- Ship it" in bench.told("ship"), "to-dos" in bench.told("plan")) == (True, False)
    assert [(bench.workspace / name).read_text() for name in ("a/b.md", "out/shipped.txt")] == ["第二 part", "yes"]
    assert sorted(demo.calls) == [(1, 2), (20, 22)]
    assert "22" in bench.results("left")[0][1]
    left = bench.requests("left")[0].body
    assert {one["name"] for one in left["tools"]} == {
        "mcp__demo__add",
        "mcp__swarm__read_context",
        "mcp__swarm__write_context",
    }
    assert (left["model"], bench.requests("plan")[0].body["model"]) == ("claude-haiku-4-5", "claude-sonnet-4-5")
    assert all(words in bench.told("judge") for words in ("Do the job", "第二 part", "Result of right\\n\\n42"))
    assert ("## total\\n\\n42" in bench.told("ship"), "Do the job" in bench.told("ship")) == (True, False)
    assert all(words in bench.told("boss") for words in ("Planned.", "Shipped."))
    for name in ("ship", "judge"):
        node = node_of(ran, name)
        session = json.loads(bench.command("export", node["run_id"]).stdout)
        assert (session["title"], session["agents"][0]["status"]) == (f"{name} · Do the job", "done")
        assert node["cost_usd"] == pytest.approx(session["summary"]["cost"]["usd"])
        assert node["tokens"] == bench.api.usage[f"<{name}>"].total()
    assert bench.processes() == []


@pytest.mark.parametrize(
    ("steps", "fields", "cause"),
    [
        ([[failure(401)]], {}, "the provider refused the key (401)"),
        ([[failure(400)]], {}, "the script fails here"),
        ([[failure(403, words="flagged by moderation")]], {}, "flagged by moderation"),
        ([say("Yes."), say("Still prose.")], {"outputSchema": VERDICT}, "it answered in prose"),
        ([call("Glob", pattern="*") for _ in range(3)], {"maxTurns": 2, "tools": ["Glob"]}, "limit of 2 turns"),
        ([[hang()]], {"timeoutSeconds": 1}, "limit of 1 seconds"),
        ([say("Text")], {"outputMappings": outputs("context.x", source="abs(result)")}, "abs(result): "),
    ],
    ids=["wrong key", "refused", "moderated", "prose", "turns", "time", "mapping"],
)
def test_a_failed_node_names_its_cause_and_holds_up_only_what_depends_on_it(bench, steps, fields, cause):
    bench.script(bad=steps)
    ran = bench.run(
        design(agent("bad", **fields), decision("next", "`1`"), decision("other", "`2`"), edges=["bad next"])
    )
    assert (ran["status"], statuses(ran)) == ("failed", {"bad": "failed", "next": "pending", "other": "done"})
    assert cause in node_of(ran, "bad")["error"]
    assert len(bench.requests("bad")) <= (2 if "key" in cause else 20)
    assert bench.processes() == []


def test_a_dead_server_a_wrong_token_and_a_failing_tool_fail_only_their_nodes(bench, demo):
    swarm = design(
        agent("user", tools=["mcp__demo__add"]),
        tool("sum", "add", a=1, b=2),
        tool("crash", "crash"),
        decision("other", "`1`"),
    )
    ran = bench.run(swarm, *bench.mcp_config(demo, "a-wrong-token"))
    assert {node["error"] for node in ran["nodes"]} == {"the MCP server demo: it answered 401; check its token", None}
    assert (statuses(ran)["other"], bench.api.requests) == ("done", [])
    bench.script(user=[say("Fine.")])
    bench.mcp_config(demo)
    ran = bench.outcome(bench.command("swarm", "resume", "latest", "--json"))
    assert statuses(ran) == {"user": "done", "sum": "done", "crash": "failed", "other": "done"}
    assert (node_of(ran, "other")["attempts"], node_of(ran, "crash")["error"][:15]) == (1, "the tool failed")
    demo.url = "http://127.0.0.1:1/secret-path"
    assert (
        node_of(bench.run(swarm, *bench.mcp_config(demo)), "sum")["error"]
        == "the MCP server demo: it cannot be reached"
    )


def test_a_silent_request_is_retried_alone(bench):
    bench.script(slow=[call("Write", file_path="a", content="a"), [hang(), text("Recovered.")]])
    ran = bench.run_through_silences(design(agent("slow", tools=["Write"])))
    assert (ran["result"], ran["nodes"][0]["attempts"]) == ("Recovered.", 1)
    assert [(one.step, one.was_abandoned) for one in bench.requests("slow")] == [(0, False), (1, True), (1, False)]
    assert "Request 2 timed out; continue the task" in bench.told("slow")


def test_the_budget_stops_agents_that_work_side_by_side_and_a_larger_one_lets_them_finish(bench):
    for name in "ab":
        bench.script(**{name: [*(call("Glob", pattern="*") for _ in range(12)), say("Done.")]})
    nodes = [agent(name, tools=["Glob"], model="claude-sonnet-4-5") for name in "ab"]
    ran = bench.run(design(*nodes, budgetUsd=0.1))
    assert all("budget" in node["error"] for node in ran["nodes"])
    # Request n costs n times $0.00303, so the eighth passes $0.10, and twelve come to $0.236.
    assert (0.1 <= ran["cost_usd"] < 0.24, len(bench.api.requests) <= 12) == (True, True)
    assert "--budget" in bench.command("swarm", "resume", "latest").stderr
    again = bench.outcome(bench.command("swarm", "resume", ran["id"][:8], "--json", "--budget", 9))
    assert [node["status"] for node in again["nodes"]] == ["done", "done"]
    # One agent may have spent it all before the other's first request. That one has no session to go on with.
    paid_for = {node["run_id"] for node in ran["nodes"] if node["cost_usd"]}
    assert paid_for and paid_for <= {node["run_id"] for node in again["nodes"]}


def test_the_terminating_value_ends_the_run_as_done(bench):
    bench.script(first=[call("mcp__swarm__write_context", key="state", value="__TERMINATE__"), say("Enough.")])
    ran = bench.run(design(agent("first"), agent("second"), edges=["first second"], global_prompt="Sum up"))
    assert (ran["status"], list(statuses(ran).values())) == ("done", ["done", "skipped", "skipped"])


@pytest.mark.parametrize("end", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "terminated"])
def test_no_process_outlasts_the_run_and_resume_repeats_no_finished_node(bench, end):
    bench.script(first=[say("One.")], second=[call("Write", file_path="a", content="a"), [hang()], say("Two.")])
    process = bench.spawn(
        *bench.running(design(agent("first"), agent("second", tools=["Write"]), edges=["first second"]))
    )
    bench.hanging("second")
    until(lambda: any("tool_result" in log.read_text() for log in bench.home.glob("data/**/*.jsonl")))
    refused = bench.command("swarm", "resume", "latest")
    assert (refused.returncode, "another process is running" in refused.stderr) == (2, True)
    assert len(bench.processes()) >= 2
    process.send_signal(end)
    process.wait()
    until(lambda: not bench.processes())
    ran = bench.outcome(bench.command("swarm", "resume", "latest", "--json"))
    assert [(node["result"], node["attempts"]) for node in ran["nodes"]] == [("One.", 1), ("Two.", 2)]
    # Claude Code closes the turn that was cut off with a message of its own.
    assert [one.step for one in bench.api.requests] == [0, 0, 1, 2]
    assert "Your session was cut off" in bench.told("second")


def test_a_terminal_is_asked_about_each_command_and_its_commands_die_with_the_run(bench):
    commands = ["echo one > one # \u202e", "ls", "setsid sleep 77 & env > seen; sleep 78"]
    bench.script(worker=[call("Bash", command=command) for command in commands])
    words = [*WATCHER, *map(str, bench.running(design(agent("worker", tools=["Bash"]), bash="sandbox")))]
    child = pexpect.spawn(words[0], words[1:], env=bench.variables, cwd=bench.home, encoding="utf-8", timeout=PATIENCE)
    bench.stack.callback(child.close, force=True)
    for shown, typed in (("echo one > one # <U+202E>", "y"), ("command: ls", "Not that"), ("sleep 78", "y")):
        child.expect_exact(shown)
        child.expect_exact("Allow it?")
        child.sendline(typed)
    until(lambda: {"77", "78"} <= {word for one in bench.processes() for word in one.cmdline()})
    child.kill(signal.SIGKILL)
    until(lambda: not bench.processes())
    assert (bench.workspace / "one").read_text() == "one\n"
    assert bench.results("worker")[1] == (True, '"Not that"')
    seen = (bench.workspace / "seen").read_text()
    assert ("PATH=" in seen, KEY in seen, "WATCHER" in seen) == (True, False, False)


def test_the_export_of_a_watched_session_runs_without_its_bash(bench, log):
    log.prompt("Review <main>")
    log.bash("ls", "Look", "a.py")
    log.collect(child := log.spawn("Explore", "Look around", "Read it, <helper>"), "Fine.")
    child.read("a.py", "pass")
    log.finish("Reviewed.")
    swarm = json.loads(zipfile.ZipFile(BytesIO(export(log.path, "zip"))).read("swarm.json"))
    bench.script(main=[say("Main.")], helper=[say("Helped.")])
    done = bench.command(*bench.running(swarm))
    assert [node["result"] for node in bench.outcome(done)["nodes"]] == ["Main.", "Helped."]
    assert all(notice in done.stderr for notice in ("main: left out Agent", "Bash is off"))
    assert "Bash" not in {one["name"] for one in bench.requests("main")[0].body["tools"]}


def test_without_a_key_nothing_starts(bench):
    bench.variables["ANTHROPIC_API_KEY"] = ""
    done = bench.command(*bench.running(design(agent("one"))))
    assert (done.returncode, "set ANTHROPIC_API_KEY" in done.stderr, bench.workspace.exists()) == (2, True, False)


def test_the_result_is_that_of_the_last_nodes_of_the_graph_and_not_of_the_slowest(bench):
    bench.script(draft=[say("Draft.")], slow=[[slowly(text("Slow."), 1)]], final=[say("Final.")])
    nodes = agent("draft"), agent("slow"), agent("final"), decision("gate", "`1`")
    ran = bench.run(design(*nodes, edges=["draft final", "final gate"]))
    assert (ran["result"], ran["result_nodes"]) == ({"slow": "Slow.", "final": "Final."}, ["slow", "final"])


def test_schemas_that_the_api_would_refuse_as_they_are_work(bench):
    zod = VERDICT | {"$schema": "https://json-schema.org/draft/2020-12/schema", "additionalProperties": False}
    chinese = {
        "type": "object",
        "properties": {"是否通过": {"$ref": "#/$defs/yes"}, "a b": {"type": "string", "format": "odd"}},
        "$defs": {"yes": {"type": "boolean", "deprecated": False, "examples": [True]}},
    }
    either = {"type": "object", "oneOf": [{"required": ["a"]}, {"required": ["b"]}]}
    bench.script(zod=[structured(good=True)], either=[structured(answer={"b": 1})])
    bench.script(chinese=[structured(answer={"是否通过": "是"}), structured(answer={"是否通过": True})])
    schemas = {"zod": zod, "chinese": chinese, "either": either}
    ran = bench.run(design(*(agent(name, outputSchema=schema) for name, schema in schemas.items())))
    assert ran["result"] == {"zod": {"good": True}, "chinese": {"是否通过": True}, "either": {"b": 1}}, ran["nodes"]
    for request in bench.api.requests:
        [sent] = [one["input_schema"] for one in request.body["tools"] if one["name"] == "StructuredOutput"]
        assert (list(sent["properties"]) in (["good"], ["answer"]), "oneOf" in sent) == (True, False)


def test_an_agent_and_the_tool_nodes_each_keep_one_session_and_get_embedded_resources(bench, demo):
    bench.script(a=[call("mcp__demo__add", a=1, b=2), call("mcp__demo__fetch"), say("Done.")])
    nodes = agent("a", tools=["mcp__demo__add", "mcp__demo__fetch"]), tool("b", "add", a=1, b=1), tool("c", "fetch")
    ran = bench.run(design(*nodes, edges=["b c"]), *bench.mcp_config(demo))
    assert demo.opened_sessions == 3  # the third is that of the check before the run
    status, note, scan = node_of(ran, "c")["result"].splitlines()
    assert (status, note, (bench.workspace / scan).read_bytes()) == ("Fetched", "The note itself", b"%PDF")
    assert all(words in bench.results("a")[1][1] for words in (note, scan))
