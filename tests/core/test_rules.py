"""The rules of the timeline for a single agent."""

import pytest

from tests.support.read import calls, cards, exported, session_of, state_of
from tests.support.stories import tell_story
from watcher.timeline.moment import Moment, Present
from watcher.timeline.status import elapsed


def test_each_kind_of_node(log):
    log.prompt("Fix it")
    log.think("Hm")
    log.say("Looking")
    log.bash("pytest -x", "Run the tests", "ok")
    log.collect(log.spawn("Explore", "Look around", "Find the cart"), "Found")
    log.record("system", 1, subtype="compact_boundary", content="Conversation compacted")
    log.finish("Done")
    assert cards(log) == [
        ("User_Query", "Fix it"),
        ("Agent_Thinking", "Hm"),
        ("Agent_Message", "Looking"),
        ("Tool_Use", "pytest -x Run the tests"),
        ("Agent_Child", "Explore Look around"),
        ("Agent_End", "Found"),
        ("Notice", "Conversation compacted"),
        ("Agent_End", "Done"),
    ]


@pytest.mark.parametrize(
    ("text", "fields", "shown"),
    [
        ("<system-reminder>context</system-reminder>\nHello", {}, "Hello"),
        ("<ide_opened_file>a.py</ide_opened_file>Hello<system-reminder>x</system-reminder>", {}, "Hello"),
        ("What does <system-reminder> mean?", {}, "What does <system-reminder> mean?"),
        ("<command-name>/model</command-name><command-args>opus</command-args>", {}, "/model opus"),
        ("<bash-input>ls -l</bash-input>", {}, "!ls -l"),
        ("A skill's body", {"isMeta": True}, None),
        ("This session is being continued from before", {}, None),
        ("<local-command-stdout>Set</local-command-stdout>", {}, None),
        ('<teammate-message teammate_id="a">Hi</teammate-message>', {}, None),
        ("More work", {"origin": {"kind": "coordinator"}}, None),
        ("[Request interrupted by user]", {}, None),
    ],
)
def test_only_what_a_person_typed_is_a_prompt(log, text, fields, shown):
    log.prompt(text, **fields)
    assert [preview for kind, preview in cards(log) if kind == "User_Query"] == [shown] * bool(shown)


@pytest.mark.parametrize("traces", [("queue",), ("attachment",), ("queue", "attachment")])
def test_a_prompt_typed_in_mid_turn_shows_once_and_stops_nothing(log, traces):
    log.prompt("Go")
    log.call("Bash", command="sleep 9")
    if "queue" in traces:
        log.write({"type": "queue-operation", "operation": "remove", "reason": "absorbed_mid_turn", "content": "Also"})
    if "attachment" in traces:
        log.record("attachment", 1, attachment={"type": "queued_command", "commandMode": "prompt", "prompt": "Also"})
    assert cards(log)[2:] == [("User_Query", "Also")]
    assert calls(log)[0]["status"] == "running"


def test_a_preview_is_200_code_points_and_splits_no_emoji(log):
    family = "👩‍👩‍👧"
    for text in ("字" * 200, "字" * 201, "x" * 198 + family, "\x1b[31mred\x1b[0m"):
        log.prompt(text)
    assert [preview for _, preview in cards(log)] == ["字" * 200, "字" * 200 + "…", "x" * 198 + "…", "red"]
    assert exported(log)["nodes"][1]["text"] == "字" * 201


def test_a_result_is_its_stdout_else_its_content_and_no_row(log):
    log.result(log.call("Bash", command="a"), "wrapped", extra={"stdout": "plain"})
    log.result(log.call("Bash", command="b"), "content", extra={"stdout": ""})
    assert [call["result"]["text"] for call in calls(log)] == ["plain", "content"]
    assert len(cards(log)) == 2


def test_results_pair_by_id_whatever_their_order(log):
    log.result("early", "first")
    log.call("Read", call_id="early")
    one, two = log.call("Read"), log.call("Read")
    log.result(two, "third")
    log.result(one, "second")
    for text in ("fourth", "fifth"):
        log.result(log.call("Bash", call_id="Bash:0"), text)
    assert [call["result"]["text"] for call in calls(log)] == ["first", "second", "third", "fourth", "fifth"]


@pytest.mark.parametrize(
    ("text", "fields", "status"),
    [
        ("Exit code 1", {}, "error"),
        ("The user doesn't want to proceed", {}, "stopped"),
        ("[Request interrupted by user for tool use]", {}, "stopped"),
        ("Permission prompt was aborted", {}, "stopped"),
        ("No", {"toolDenialKind": "user-rejected"}, "stopped"),
        ("Partial", {"extra": {"interrupted": True}}, "stopped"),
    ],
)
def test_a_denied_or_interrupted_call_is_stopped_not_failed(log, text, fields, status):
    log.result(log.call("Bash"), text, error=True, **fields)
    assert calls(log)[0]["status"] == status


def test_thousands_of_parallel_calls_all_get_their_results(log):
    for call in [log.call("Read", 0) for _ in range(2000)]:
        log.result(call, "text", 0)
    assert {call["status"] for call in calls(log)} == {"ok"}


def test_the_next_turn_stops_a_call_that_has_no_result(log):
    log.call("Bash")
    assert calls(log)[0]["status"] == "running"
    log.prompt("Something else")
    assert calls(log)[0]["status"] == "stopped"


def test_an_announced_call_is_taken_over_under_the_same_id(log):
    log.announce("call", "Bash", command="make")
    (pending,) = exported(log)["nodes"]
    log.prompt("Build", after=-1)
    log.call("Bash", 0.5, "call", command="make")
    prompt, placed = exported(log)["nodes"]
    assert (pending["tool"]["status"], prompt["kind"], placed["id"]) == ("running", "User_Query", pending["id"])


def test_an_announced_call_that_never_comes_is_stopped(log):
    log.prompt("Build")
    log.announce("call", "Bash", 1, command="make")
    log.prompt("Again")
    assert [preview for _, preview in cards(log)] == ["Build", "make", "Again"]
    assert calls(log)[0]["status"] == "stopped"


def test_a_wait_for_permission_is_not_the_tools_time(log):
    log.prompt("Go")
    call = log.call("Bash")
    log.announce(call, "Bash", after=40)
    log.result(call, "ok", after=2)
    result = exported(log)
    assert result["nodes"][1]["tool"]["duration_ms"] == 2000
    assert result["summary"]["time"] == {"model_ms": 1000, "tools_ms": 2000, "waiting_ms": 40_000}


def test_only_the_last_message_of_a_finished_turn_is_the_end(log):
    log.say("Opening words")
    assert cards(log) == [("Agent_Message", "Opening words")]
    log.finish("Done")
    log.prompt("More")
    assert "Agent_End" not in dict(cards(log))
    log.finish("Done again")
    assert [card for card in cards(log) if card[0] == "Agent_End"] == [("Agent_End", "Done again")]


def test_without_a_stop_reason_quiet_ends_the_turn(log):
    log.say("Perhaps done", stop=None)
    session = session_of(log.path)

    def kind(after):
        return next(iter(state_of(Moment(session, present=Present(session.arrived + after)))[0].values()))["kind"]

    assert (kind(500), kind(10_000), cards(log)[0][0]) == ("Agent_Message", "Agent_End", "Agent_End")


@pytest.mark.parametrize("signals", [(), ("turn_duration",), ("stop_hook_summary", "turn_duration")])
@pytest.mark.parametrize("stop", ["end_turn", None])
def test_any_signs_of_a_turns_end_give_one_end(log, stop, signals):
    log.prompt("Go")
    log.say("Done", stop=stop)
    for subtype in signals:
        log.record("system", 0, subtype=subtype)
    assert (cards(log)[1:], exported(log)["agents"][0]["status"]) == ([("Agent_End", "Done")], "done")


def test_an_interrupt_or_a_final_error_is_drawn_as_an_end(log):
    log.prompt("[Request interrupted by user]")
    log.prompt("Again")
    log.record("assistant", 1, isApiErrorMessage=True, message={"content": "API Error: 500"})
    assert [node["notice"]["ends"] for node in exported(log)["nodes"] if "notice" in node] == [True, True]


def test_order_is_the_files_and_a_repeated_record_counts_once(log):
    first = log.prompt("First", after=10)
    log.say("Second", after=-5)
    log.write(first | {"cwd": "/elsewhere"})
    assert [preview for _, preview in cards(log)] == ["First", "Second"]


def test_history_that_is_logged_again_after_a_compaction_changes_nothing(log):
    tell_story(log, 3, damage=False)
    history = log.path.read_bytes().replace(b'{"type":"cost-state"}\n', b"")
    log.record("system", 1, subtype="compact_boundary")
    before = exported(log)
    log.append(history)
    assert exported(log) == before


def test_each_rewind_abandons_only_what_follows_its_fork(log):
    parents = [log.prompt(name)["parentUuid"] for name in "abcde"]
    for name, parent in (("D", parents[3]), ("f", None), ("B", parents[1]), ("g", None), ("D2", parents[3])):
        log.prompt(name, **({"parentUuid": parent} if parent else {}))
    assert [node["preview"] for node in exported(log)["nodes"] if "abandoned" not in node] == ["a", "D2"]


def test_a_rewound_turn_stays_and_is_marked(log):
    fork = log.finish("Hello")["uuid"]
    log.prompt("Wrong")
    log.finish("Wrong answer")
    log.prompt("Right", parentUuid=fork)
    assert [node.get("abandoned", False) for node in exported(log)["nodes"]] == [False, True, True, False]


def test_synthetic_text_is_no_message_and_bookkeeping_no_card(log):
    for text in ("No response requested.", "Limit reached"):
        log.record("assistant", 1, message={"model": "<synthetic>", "content": [{"type": "text", "text": text}]})
    for kind in ("mode", "atis-latch", "last-prompt", "never-seen-before"):
        log.write({"type": kind})
    assert cards(log) == [("Notice", "Limit reached")]


def test_bare_records_and_empty_thinking(log):
    log.write(
        {"message": {"role": "assistant", "content": [{"type": "redacted_thinking"}, {"type": "text", "text": "Hi"}]}}
    )
    assert cards(log) == [("Agent_Thinking", ""), ("Agent_End", "Hi")]
    assert [node["timestamp"] for node in exported(log)["nodes"]] == [None, None]


def test_tokens_count_once_for_each_message_at_their_largest(log):
    for output in (1, 70, 70):
        usage = {"input_tokens": 5, "output_tokens": output}
        log.record(
            "assistant",
            1,
            message={"id": "m", "content": [{"type": "tool_use", "id": log.new_id("t")}], "usage": usage},
        )
    advice = {
        "output_tokens": 2,
        "iterations": [{"type": "message", "output_tokens": 2}, {"type": "advisor_message", "output_tokens": 8}],
    }
    log.record("assistant", 1, message={"id": "n", "content": "Hi", "usage": advice})
    usage = exported(log)["agents"][0]["usage"]
    assert (usage["input_tokens"], usage["output_tokens"]) == (5, 80)


@pytest.mark.parametrize("requests", [(None, None), ("req_1", "req_2")])
def test_tokens_do_not_depend_on_a_request_id(log, requests):
    for request in requests:
        message = {"id": "m", "content": [{"type": "tool_use", "id": log.new_id("t")}], "usage": {"output_tokens": 7}}
        log.record("assistant", 1, message=message, requestId=request)
    assert exported(log)["agents"][0]["usage"]["output_tokens"] == 7


def test_the_best_title_wins(log):
    log.prompt("First\nprompt")
    log.prompt("Second prompt")
    assert exported(log)["title"] == "First prompt"
    log.write({"type": "custom-title", "customTitle": "Mine \x1b]0;x\x07"})
    log.title("Generated")
    assert exported(log)["title"] == "Mine"


def test_elapsed_time_is_rounded_down():
    times = (-5, 999, 5999, 120_000, 5_030_900)
    assert [elapsed(millis) for millis in times] == ["<1s", "<1s", "5s", "2m0s", "1h23m50s"]
