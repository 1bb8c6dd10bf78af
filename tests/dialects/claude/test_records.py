"""What Claude Code's records mean."""

import pytest

from tests.support.read import calls, cards, export, exported, nodes_of, results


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


def test_a_result_is_its_stdout_else_its_content_and_no_row(log):
    log.result(log.call("Bash", command="a"), "wrapped", extra={"stdout": "plain"})
    log.result(log.call("Bash", command="b"), "content", extra={"stdout": ""})
    assert results(log) == ["plain", "content"]
    assert len(cards(log)) == 2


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
    assert [node["timestamp"] for node in nodes_of(log)] == [None, None]


def test_the_best_title_wins(log):
    log.prompt("First\nprompt")
    log.prompt("Second prompt")
    assert exported(log)["title"] == "First prompt"
    log.write({"type": "custom-title", "customTitle": "Mine \x1b]0;x\x07"})
    log.title("Generated")
    assert exported(log)["title"] == "Mine"


@pytest.mark.parametrize(
    "time",
    ["2026-03-02T14:30:00+08:00", "2026-03-02 06:30:00", "2026-03-02t06:30:00.000000z", 1772433000, 1772433000000],
)
def test_other_spellings_of_a_time(log, time):
    log.prompt("Hi", timestamp=time)
    assert nodes_of(log)[0]["timestamp"] == "2026-03-02T06:30:00.000Z"


def test_a_stream_json_capture_opens_with_its_subagent(log):
    def say(role, block, parent=None):
        log.write({"type": role, "session_id": "s", "parent_tool_use_id": parent, "message": {"content": [block]}})

    log.write({"type": "system", "subtype": "init", "session_id": "s"})
    say("assistant", {"type": "tool_use", "id": "t1", "name": "Agent", "input": {"prompt": "Look"}})
    say("assistant", {"type": "tool_use", "id": "t2", "name": "Read", "input": {"file_path": "a"}}, "t1")
    say("user", {"type": "tool_result", "tool_use_id": "t2", "content": "text"}, "t1")
    say("user", {"type": "tool_result", "tool_use_id": "t1", "content": "Report"})
    result = exported(log)
    assert [(node["tool"]["status"], node["agent_id"] == "main") for node in result["nodes"]] == [
        ("ok", True),
        ("ok", False),
    ]
    assert result["agents"][1]["anchored_by"] == "id"


def test_a_role_that_is_named_like_a_title_is_passed_over(log):
    log.write({"message": {"role": "ai-title"}})
    log.prompt("Go")
    assert cards(log) == [("User_Query", "Go")]


def test_a_command_whose_summary_is_no_text_still_opens(log):
    log.result(log.call("Bash", command="report"), "All done", extra={"summary": {"rows": 3}})
    assert b"All done" in export(log.path, "md")
