"""Messages, stop and retry, in the real Claude Code."""

import json
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from testkit.standin_api import hang, text
from tests.support.read import cards, exported
from tests.support.scripts import DIALOG, bash, delegating, say, touching

RETRY = "Request 2 timed out; continue the task"
INTERRUPT = ("Notice", "From agent-watcher")


def hung(rig):
    return rig.terminal.until(lambda: next((one for one in rig.api.requests if one.is_hanging), None))


def sleepers(rig):
    children = psutil.Process(rig.terminal.child.pid).children(recursive=True)
    return [
        child
        for child in psutil.process_iter(["cmdline"])
        if child in children and child.info["cmdline"] == ["sleep", "77"]
    ]


def test_a_message_is_a_prompt_and_leaves_the_terminals_draft(rig):
    rig.begin({"Hello": [say("Hi."), say("On it.")]})
    rig.row(lambda row: row["cause"] == "your_turn")
    rig.terminal.type("half a thought")
    assert rig.act("send", text="/clear")[0] == 400
    rig.do("send", text="!ls 第二\nline")
    assert "!ls 第二\\nline" in rig.told(1)
    assert "half a thought" not in rig.told(1)
    rig.row(lambda row: row["last_message"] == "On it." and not row["control"]["messages"])
    assert "half a thought" in rig.terminal.text
    rig.terminal.until(lambda: ("User_Query", "!ls 第二\nline") in cards(rig.terminal.log))


def test_a_message_may_begin_with_a_path(rig):
    rig.begin({"Hello": [say("Hi."), say("One."), say("Two.")]})
    for step, words in enumerate(["/src/app.py is broken", "/tmp is full"], 1):
        rig.row(lambda row: row["cause"] == "your_turn")
        rig.do("send", text=words)
        assert words in rig.told(step)
        rig.terminal.until(lambda words=words: ("User_Query", words) in cards(rig.terminal.log))
    assert rig.act("send", text=" /plugin:review now")[1]["code"] == "slash"


def test_a_message_is_queued_while_the_turn_runs_and_answers_no_dialog(rig):
    rig.begin(touching())
    rig.prompt()
    rig.do("send", text="Yes, and be brief")
    row = rig.row(lambda row: row["control"]["messages"])
    assert [(one["text"], one["refusal"]) for one in row["control"]["messages"]] == [("Yes, and be brief", None)]
    assert not (rig.cwd / "made").exists()
    rig.do("allow", pending_id="toolu_1")
    assert "Yes, and be brief" in rig.told(1)
    rig.row(lambda row: not row["control"]["messages"] and row["cause"] == "your_turn")
    rig.terminal.until(lambda: ("User_Query", "Yes, and be brief") in cards(rig.terminal.log))


def test_stop_ends_the_turn_and_its_command(rig):
    rig.begin({"Wait": [bash("toolu_1", "touch made; sleep 77"), say("Back.")]})
    rig.do("allow", pending_id=rig.prompt()["id"])
    rig.terminal.until(lambda: sleepers(rig))
    turn = rig.row()["control"]["turn_id"]
    assert rig.act("stop", turn_id="an earlier one")[1]["code"] == "over"
    assert rig.act("retry")[1]["code"] == "arrived"
    assert sleepers(rig)
    rig.do("stop", turn_id=turn)
    rig.terminal.until(lambda: not sleepers(rig))
    # The log and the plugin each tell of it, in either order.
    rig.row(lambda row: row["reason"] == "Interrupted. Your turn" and row["control"]["turn_id"] is None)
    rig.terminal.until(lambda: INTERRUPT in cards(rig.terminal.log))
    assert [node["tool"]["status"] for node in exported(rig.terminal.log)["nodes"] if "tool" in node] == ["stopped"]
    assert rig.act("stop", turn_id=turn)[0] == 409
    rig.do("send", text="Now this")
    told = rig.told(1)
    assert ("Now this" in told, "It was killed" in told, "running in background" in told) == (True, True, False)
    assert len(rig.api.requests) == 2


def test_stop_closes_a_dialog_and_approves_nothing(rig):
    rig.begin(touching())
    rig.prompt()
    rig.do("stop")
    assert rig.row(lambda row: row["cause"] == "your_turn")["pending"] == []
    rig.terminal.until(lambda: DIALOG not in rig.terminal.text)
    assert not (rig.cwd / "made").exists()


@pytest.mark.parametrize("stuck", [[hang(), text("Recovered.")], [text("Half"), hang()]], ids=["silent", "mid-stream"])
def test_two_retries_at_once_abort_one_request_and_keep_the_finished_steps(rig, stuck):
    rig.begin({"Work": [bash("toolu_1", "echo first step"), stuck, say("Recovered.")]})
    first = hung(rig)
    rig.terminal.type("half a thought")
    request = rig.row(lambda row: row["status"] == "stalled" and row["facts"]["request"] == 2)["control"]["request_id"]
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: rig.act("retry", request_id=request), range(2)))
    assert sorted((status, reply["code"]) for status, reply in replies) == [(200, "ok"), (409, "arrived")]
    rig.terminal.shows("Recovered.")
    rig.terminal.until(lambda: first.was_abandoned)
    told = json.dumps(rig.api.requests[-1].messages)
    assert (len(rig.api.requests), told.count(RETRY), "first step" in told) == (3, 1, True)
    assert "half a thought" in rig.terminal.text
    rig.row(lambda row: row["cause"] == "your_turn")
    rig.terminal.until(
        lambda: cards(rig.terminal.log)[-3:] == [INTERRUPT, ("User_Query", RETRY), ("Agent_End", "Recovered.")]
    )


def test_a_stream_that_hangs_after_its_call_stalls_and_is_retried_once_the_call_has_ended(rig):
    command = "touch made; until [ -e go ]; do sleep 0.1; done; echo first step"
    rig.begin({"Work": [[*bash("toolu_1", command), text("Half"), hang()], say("Recovered.")]})
    rig.do("allow", pending_id=rig.prompt()["id"])
    assert rig.row(lambda row: row["status"] == "stalled")["control"]["request_id"] is None
    assert rig.act("retry")[0] == 409
    (rig.cwd / "go").touch()
    rig.do("retry", request_id=rig.row(lambda row: row["control"]["request_id"])["control"]["request_id"])
    told = rig.told(1)
    assert ("Request 1 timed out" in told, '"content": "first step"' in told) == (True, True)


@pytest.mark.parametrize("where", ["page", "terminal"])
def test_a_queued_message_and_the_retrys_line_arrive_together(rig, where):
    rig.begin({"Work": [bash("toolu_1", "echo first step"), [hang(), text("Recovered.")], say("Again.")]})
    rig.row(lambda row: row["status"] == "stalled" and row["facts"]["request"] == 2)
    if where == "page":
        rig.do("send", text="Be brief")
    else:
        rig.terminal.submit("Be brief")
    rig.terminal.until(lambda: '"enqueue"' in rig.terminal.log.read_text())
    rig.do("retry")
    rig.row(lambda row: row["reason"] == "Your turn" and row["last_message"] == "Recovered.")
    assert ("Be brief" in rig.told(1), RETRY in rig.told(1)) == (True, True)
    rig.do("send", text="Anything else?")
    assert (rig.told(2).count(RETRY), "Anything else?" in rig.told(2)) == (1, True)


def test_a_retry_after_the_answer_has_arrived_does_nothing(rig):
    rig.begin({"Work": [[hang(), text("Late.")]]})
    request = rig.row(lambda row: row["status"] == "stalled")["control"]["request_id"]
    rig.api.released.set()
    rig.terminal.shows("Late.")
    rig.row(lambda row: row["cause"] == "your_turn")
    status, reply = rig.act("retry", request_id=request)
    assert (status, reply["code"], len(rig.api.requests)) == (409, "arrived", 1)


@pytest.mark.parametrize("more", [{}, {"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1"}], ids=["background", "foreground"])
def test_a_subagents_request_is_retried_alone(rig, more):
    rig.begin(delegating(bash("toolu_1", "echo first step"), [hang(), text("Part done.")]), more=more)
    first = hung(rig)
    row = rig.row(lambda row: row["status"] == "stalled" and row["facts"]["request"] == 2)
    rig.do("retry", agent_id=row["facts"]["agent_id"], request_id=row["control"]["request_id"])
    rig.terminal.until(lambda: first.was_abandoned)
    rig.terminal.until(lambda: RETRY in rig.told(1, "Do the part"))
    assert "first step" in rig.told(1, "Do the part")
    heard = rig.told(1 if more else 2)
    assert "Part done." in heard
    assert "killed" not in heard
    rig.terminal.until(lambda: any(RETRY in words for _, words in cards(rig.terminal.log)))


def test_the_session_after_a_clear_is_controllable_and_the_old_one_is_not(rig):
    rig.begin({"Hello": [say("Hi.")]} | touching())
    rig.row(lambda row: row["cause"] == "your_turn")
    rig.terminal.submit("/clear")
    rig.terminal.until(lambda: "Hi." not in rig.terminal.text)
    rig.terminal.submit("Make a file")
    rig.terminal.shows(DIALOG)
    status, reply = rig.act("send", text="To the old one")
    assert (status, reply["code"]) == (409, "unreachable")
    listed = rig.terminal.until(lambda: [row for row in rig.ask("/api/sessions")[1]["sessions"] if row["pending"]])
    rig.terminal.session_id = listed[0]["run_id"]
    rig.do("allow", pending_id=rig.prompt()["id"])
    rig.terminal.shows("Finished.")
