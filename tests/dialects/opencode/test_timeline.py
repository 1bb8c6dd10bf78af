"""What each form of OpenCode's store shows on the timeline."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from testkit.opencode_store import Message
from tests.support.opencode import mirrored, only
from tests.support.read import agents_of, calls, cards, exported, nodes_of, results, session_of
from watcher.analysis.cost import cost_section
from watcher.dialects.opencode.dialect import OPENCODE
from watcher.dialects.opencode.messages import StoredSession, from_version_1, from_version_2
from watcher.dialects.opencode.transcript import Transcript
from watcher.model.calls import Call, Result
from watcher.views.session_at import LiveContext, SessionAt
from watcher.views.status import session_status

REFUSAL = "The user rejected permission to use this specific tool call."


def statuses():
    return [call["status"] for call in calls(mirrored())]


def cause():
    session = session_of(mirrored())
    return session_status(SessionAt(session, live=LiveContext(session.arrived))).cause


def tokens(session_id="ses_one"):
    usage = agents_of(mirrored(session_id))[0]["usage"]
    return usage["input_tokens"], usage["cache_read_input_tokens"], usage["output_tokens"]


def topics():
    return [node["notice"]["topic"] for node in nodes_of(mirrored()) if "notice" in node]


def test_a_turn_is_shown_step_by_step(store):
    session = store.session()
    session.prompt("Fix the total")
    assert cause() == "model"
    reply = session.reply().say("Hm.", "reasoning").say("Testing.")
    slow, quick = reply.call("bash", command="pytest"), reply.call("bash", command="ls")
    assert (statuses(), cause()) == (["running", "running"], "tool_or_wait")
    reply.answer(quick, "cart.py", exit=0)
    assert statuses() == ["running", "ok"]
    reply.answer(slow, "1 failed", exit=1).end()
    session.reply().say("It fails.").end()
    kinds = ["User_Query", "Agent_Thinking", "Agent_Message", "Tool_Use", "Tool_Use", "Agent_End"]
    assert [kind for kind, _ in cards(mirrored())] == kinds
    assert (statuses(), results(mirrored()), tokens()) == (["error", "ok"], ["1 failed", "cart.py"], (200, 2000, 60))


def test_the_context_stays_known_while_a_reply_has_no_tokens_yet(store):
    session = store.session()
    session.turn("Hello", "Hi")
    session.prompt("Test it")
    session.reply().call("bash", command="pytest")
    assert cost_section(SessionAt(session_of(mirrored())), {})["context"]["tokens"] == 1100


def test_a_call_waits_for_the_text_before_it(store):
    session = store.session()
    session.prompt("Go")
    reply = session.reply()
    text = reply.add({"type": "text", "text": "Half" if store.form == "files" else "", "time": {"start": store.now}})
    reply.call("bash", command="ls")
    assert len(cards(mirrored())) == 1
    text["text"], text["time"]["end"] = "Half and whole", store.tick()
    reply.save()
    assert [preview for _, preview in cards(mirrored())][:2] == ["Go", "Half and whole"]


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ({"error": "No such file"}, "error"),
        ({"error": "Tool execution aborted"}, "stopped"),
        ({"output": "a\n\n<shell_metadata>\nUser aborted the command\n</shell_metadata>", "exit": None}, "stopped"),
        ({"output": "<bash_metadata>\nIt exceeded its timeout\n</bash_metadata>", "exit": None}, "error"),
        ({"output": "Killed by SIGKILL", "signal": "SIGKILL"}, "error"),
    ],
)
@only("1.x")
def test_how_a_command_ended(store, answer, status):
    reply = store.session().reply()
    reply.answer(reply.call("bash", command="make"), **answer).end()
    assert statuses() == [status] and "_metadata>" not in results(mirrored())[0]


def test_tests_that_pass_in_one_folder_mend_no_failure_in_another(store):
    session = store.session()
    session.prompt("Test both")
    reply = session.reply()
    reply.answer(reply.call("bash", command="pytest", workdir="api"), "1 failed in 0.1s", exit=1)
    reply.answer(reply.call("bash", command="pytest", workdir="web"), "1 passed in 0.1s", exit=0).end()
    assert exported(mirrored())["summary"]["receipt"]["tests"] == "failed"


def test_a_refusal_ends_the_turn(store):
    session = store.session()
    session.prompt("Clean up")
    reply = session.reply()
    reply.answer(reply.call("bash", command="rm -r ."), error=REFUSAL).end()
    assert (statuses(), cause()) == (["stopped"], "interrupted")


def test_a_killed_call_is_stopped_by_the_next_turn(store):
    session = store.session()
    session.prompt("Wait")
    session.reply().call("bash", command="sleep 60")
    assert statuses() == ["running"]
    session.turn("Are you back?", "Yes")
    assert statuses() == ["stopped"] and cards(mirrored())[-1] == ("Agent_End", "Yes")


def test_a_prompt_in_mid_turn_stops_nothing(store):
    session = store.session()
    session.prompt("Test")
    session.reply().call("bash", command="pytest")
    session.prompt("And lint")
    assert statuses() == ["running"] and cards(mirrored())[-1] == ("User_Query", "And lint")


@only("2.x")
def test_a_retry_and_a_failure_are_each_told_once(store):
    session = store.session()
    session.prompt("Go")
    reply, error = session.reply(), {"type": "provider.internal", "message": "Overloaded"}
    reply.fields["retry"] = {"attempt": 2, "error": error}
    reply.save()
    assert cause() == "retry"
    reply.end(error=error, finish="error")
    Message(session, {"role": "idle", "outcome": "failed", "error": error}, [])
    assert (topics(), cause()) == (["retry", "api_error"], "api_error")


@only("1.x", "2.x")
def test_a_shell_escape_and_a_compaction_are_no_words_of_the_model(store):
    session = store.session()
    if store.form == "1.x":
        marker = {"type": "text", "text": "The following tool was executed by the user", "synthetic": True}
        Message(session, {"role": "user"}, [marker])
        session.reply().run("date", "Friday").end(tokens={})
        Message(session, {"role": "user"}, [{"type": "compaction"}])
        session.reply().say("So far").end(summary=True)
    else:
        Message(session, {"role": "shell", "command": "date", "status": "exited", "output": {"output": "Friday"}}, [])
        Message(session, {"role": "synthetic", "text": "The following shell command was executed by the user"}, [])
        Message(session, {"role": "compaction", "status": "completed", "summary": "So far"}, []).end()
    assert [preview for _, preview in cards(mirrored())] == ["!date", "Friday", "Conversation compacted", "So far"]
    assert tokens() == (100, 1000, 30)


def test_subagents_hang_under_their_calls_before_any_id_names_them(store):
    session = store.session()
    session.prompt("Survey")
    reply = session.reply()
    spawns = [reply.call("task", description="Look", prompt=f"List {one}", subagent_type="explore") for one in "ab"]
    prefix = "You are a subagent spawned by another session.\n" if store.form == "2.x" else ""
    for one in "ba":
        store.session(f"ses_{one}", session.id).turn(f"{prefix}List {one}", f"Only {one}")
    assert [preview for kind, preview in cards(mirrored()) if kind == "Agent_End"] == ["Only a", "Only b"]
    wrapped = '<task id="ses_a" state="completed">\n<task_result>\nOnly a\n</task_result>\n</task>'
    reply.answer(spawns[0], wrapped, sessionId="ses_a")
    agents = {agent["agent_id"]: agent["anchored_by"] for agent in agents_of(mirrored())}
    assert (agents["ses_a"], agents["ses_b"]) == ("id", "prompt")
    assert calls(mirrored())[0]["result"]["preview"] == "Only a"


@only("2.x")
def test_background_work_ends_with_its_report(store):
    session = store.session()
    session.prompt("Build")
    reply = session.reply()
    reply.answer(reply.call("bash", command="make"), "Started", status="running", shellID="sh_1").end()
    assert statuses() == ["running"]
    text = '<shell id="sh_1" state="completed" command="make "all" > log">\nNo rule\n</shell>'
    Message(session, {"role": "synthetic", "text": text, "metadata": {"shellID": "sh_1", "exit": 2}}, [])
    assert (statuses(), results(mirrored())) == (["error"], ["No rule"])


def test_what_was_undone_stays_dimmed_and_counted(store):
    session = store.session()
    session.turn("One", "1")
    session.turn("Two", "2")
    mirrored()
    session.undo(session.messages[2])
    session.turn("Three", "3")
    assert [node["preview"] for node in nodes_of(mirrored()) if node.get("abandoned")] == ["Two", "2"]
    assert tokens() == (300, 3000, 90)


def test_a_fork_has_only_its_own(store):
    session = store.session()
    session.turn("One", "1")
    fork = store.session("ses_fork", forks=session.id)
    session.copy_to(fork, keeps_ids=False)
    fork.turn("Two", "2")
    assert (cards(mirrored("ses_fork"))[0], tokens("ses_fork")) == (("User_Query", "Two"), (100, 1000, 30))


@pytest.mark.parametrize(
    ("version", "total", "output"), [("1.3.13", 0, 20), ("1.4.1", 0, 30), ("1.3.13", 130, 30), ("1.4.1", 120, 20)]
)
@only("1.x")
def test_reasoning_counts_once(store, version, total, output):
    session = store.session()
    session.version = version
    session.reply().say("Hi").end(tokens={"total": total, "input": 100, "output": 20, "reasoning": 10})
    assert tokens() == (100, 0, output)


def test_the_logged_cost_adds_up_over_all_agents(store):
    session = store.session()
    session.prompt("Survey")
    reply = session.reply()
    call = reply.call("task", prompt="List")
    store.session("ses_child", session.id).turn("List", "None")
    reply.answer(call, "None", sessionId="ses_child").end()
    session.reply().say("Nothing").end()
    cost = cost_section(SessionAt(session_of(mirrored())), {})["cost"]
    assert (cost["usd"], cost["estimated"]) == (0.75, False)


@only("1.x")
def test_titles_and_to_dos(store):
    session = store.session()
    session.prompt("Mend the cart's total")
    reply = session.reply()
    todos = [{"content": state, "status": state} for state in ("completed", "cancelled", "pending")]
    reply.answer(reply.call("todowrite", todos=todos)).end()
    for stored, shown in ((session.title, "Mend the cart's total"), ("A", "A"), ("B", "B"), ("A", "A")):
        session.title = stored
        session.save()
        assert session_of(mirrored()).best_title().text == shown
    assert [todo["status"] for todo in exported(mirrored())["summary"]["todos"]] == ["completed", "pending"]


_WORDS = (  # noqa: SIM905
    "type role time created completed start end text tool state status input output error metadata content name files "
    "diff patch filePath patchText oldString newString tokens cache finish summary retry exit questions answers todos "
    "user assistant reasoning bash edit write read task question todowrite usage call result file images outcome prompt"
).split()
_LEAVES = st.sampled_from([None, True, -1, 1e300, 1_800_000_000_000, "", "@@ -1 +1 @@\n-a\n+b", "1: a", *_WORDS])
_VALUES = st.recursive(
    _LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(_WORDS), inner)
)
_OBJECTS = st.dictionaries(st.sampled_from(_WORDS), _VALUES, max_size=8)


@settings(max_examples=30)
@given(_OBJECTS, _OBJECTS, _LEAVES, st.sampled_from(["user", "assistant", "idle", "shell", "compaction", "synthetic"]))
def test_no_row_and_no_record_fails(fields, more, tool, kind):
    state = {"status": "completed", "input": more, "metadata": fields} | more
    parts = [fields, more | {"type": "text"}, {"type": "tool", "tool": tool, "name": tool, "state": state}]
    messages = [
        from_version_1("a", fields | {"role": kind}, parts),
        from_version_2("b", kind, more | {"content": parts}),
    ]
    records = list(Transcript(StoredSession("s", "", "", "", "", 0, 0), "ab", messages.__getitem__, set()).records())
    steps = [step for raw in (*records, fields | {"type": tool}) for step in OPENCODE.read_record(raw).steps]
    for call in (step for step in steps if isinstance(step, Call)):
        for result in (None, *(step for step in steps if isinstance(step, Result))):
            assert all(type(part.text) is str for part in call.parts(result))
            assert call.lines_changed(result).added >= 0 and type(call.headline().argument) is str
    assert records[0]["type"] == "session"
