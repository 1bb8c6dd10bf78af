"""What the CLI wraps around words is left out, and what a person typed stays as typed."""

import json

import pytest

from tests.support.read import calls, cards, exported, nodes_of, results

REFUSAL = (
    "The user doesn't want to proceed with this tool use. The tool use was rejected (eg. if it was a file edit, the "
    "new_string was NOT written to the file). To tell you how to proceed, the user said:\n"
)


def queue(log, operation, **fields):
    log.now += 1
    log.write({"type": "queue-operation", "operation": operation, "timestamp": log.timestamp, **fields})


def prompts(log):
    return [preview for kind, preview in cards(log) if kind == "User_Query"]


def test_a_prompt_that_only_the_queue_logged_gets_one_card(log):
    log.prompt("Sort the list")
    call = log.call("Bash")
    queue(log, "enqueue", content="By price, please")
    queue(log, "enqueue", content="/cost")
    log.result(call, "ok")
    queue(log, "remove")
    log.finish("Sorted by price")
    assert cards(log)[2:] == [("User_Query", "By price, please"), ("Agent_End", "Sorted by price")]


@pytest.mark.parametrize("operation", ["dequeue", "popAll"])
def test_a_prompt_that_left_the_queue_another_way_is_not_doubled(log, operation):
    log.prompt("One")
    queue(log, "enqueue", content="Two")
    log.finish("Done")
    queue(log, operation)
    log.prompt("Two")
    queue(log, "remove")
    assert prompts(log) == ["One", "Two"]


def test_the_reason_for_a_refusal_is_a_prompt(log):
    log.prompt("Clean up")
    log.result(log.call("Bash", command="rm -r old"), REFUSAL + "Keep <old> & rename it", error=True)
    assert prompts(log) == ["Clean up", "Keep <old> & rename it"]
    assert [(call["status"], call["denied"]) for call in calls(log)] == [("stopped", True)]


def test_a_prompt_that_is_only_a_document(log):
    log.prompt([{"type": "document", "title": "lease.pdf", "source": {"type": "base64", "data": "AA=="}}])
    assert prompts(log) == ["[lease.pdf]"]


@pytest.mark.parametrize(
    "typed",
    [
        "Why is <b>a &amp; b</b> escaped?",
        "<div>hello</div>",
        "What does <system-reminder>x</system-reminder> mean?",
        '{"type": "idle_notification"}',
    ],
)
def test_what_a_person_typed_stays_as_typed(log, typed):
    log.prompt(typed)
    assert cards(log) == [("User_Query", typed)]


def test_the_marks_around_a_paste_are_no_part_of_the_prompt_or_the_title(log):
    log.prompt('<pasted_content id="9a">\nTypeError: x\n</pasted_content id="9a">\nWhat now?')
    assert (exported(log)["title"].split(), prompts(log)[0].split()) == (["TypeError:", "x", "What", "now?"],) * 2


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('<channel source="sms" user="ops">Deploy &lt;now&gt;</channel>', [("ops", "Deploy <now>")]),
        (
            '<teammate-message teammate_id="a">One</teammate-message>\n\n'
            '<teammate-message teammate_id="b" color="red">Two</teammate-message>',
            [("a", "One"), ("b", "Two")],
        ),
        (
            '<teammate-message teammate_id="a">{"type":"shutdown_request","from":"a","reason":"All done"}'
            "</teammate-message>",
            [("a", "Shutdown request · All done")],
        ),
    ],
)
def test_each_message_has_its_sender_and_its_words(log, text, said):
    log.prompt(text)
    assert [(node["notice"]["name"], node["preview"]) for node in nodes_of(log)] == said


@pytest.mark.parametrize(("logged", "meant"), [("a &lt; b &amp;&amp; c", "a < b && c"), ("<p>&amp;</p>",) * 2])
def test_entities_are_read_only_where_the_cli_escaped(log, logged, meant):
    call = log.call("Bash")
    log.result(call, "Started", extra={"backgroundTaskId": "t1"})
    log.notify(call, "t1", logged)
    assert results(log)[0].endswith(meant)


def test_a_monitor_runs_on_through_its_events(log):
    call = log.call("Monitor", command="tail -f app.log")
    log.result(call, "Monitor started (task m1, timeout 300000ms).")
    log.prompt("<task-notification><task-id>m1</task-id><event>Queue is full</event></task-notification>")
    assert (calls(log)[0]["status"], cards(log)[1]) == ("running", ("Notice", "Queue is full"))
    log.notify("scrubbed", "m1", "", status="failed")
    assert calls(log)[0]["status"] == "error"


def test_an_unknown_tool_and_its_result_read_as_words(log):
    call = log.call("mcp__tickets__list", limit=5, labels=["bug", "ui"])
    log.result(call, json.dumps({"success": True, "message": "Found 2 tickets"}))
    [tool] = calls(log)
    assert (tool["argument"], tool["result"]["headline"]) == ("labels: bug, ui · limit: 5", "Found 2 tickets")


def test_a_stored_output_is_headlined_with_its_first_line(log):
    stored = "Output too large (90KB). Full output saved to: /x/a.txt\n\nPreview (first 2KB):\nsrc/cart.py\nsrc/tax.py"
    log.result(log.call("Grep", pattern="x"), f"<persisted-output>\n{stored}\n</persisted-output>")
    assert calls(log)[0]["result"]["headline"] == "src/cart.py"


def test_a_reads_lines_are_the_files(log):
    log.result(log.call("Read"), "1\ta\n2\tb\n\n<system-reminder>\nMind\nthis\n</system-reminder>\n")
    assert calls(log)[0]["result"]["lines"] == 2


def test_what_the_cli_writes_in_a_persons_place_is_no_prompt(log):
    log.prompt("Operation stopped by hook: not now")
    log.prompt("Unknown skill: tidy")
    log.prompt("Read the menu")
    result = {"type": "tool_result", "tool_use_id": log.call("ToolSearch"), "content": "Read"}
    queue(log, "enqueue", content='{"task_id":"a1","description":"Look","task_type":"local_agent"}')
    log.prompt([result, {"type": "text", "text": "Tool loaded."}])
    queue(log, "remove")
    assert prompts(log) == ["Read the menu"]
    assert cards(log)[0] == ("Notice", "Operation stopped by hook: not now")


def test_a_model_that_takes_over_is_named(log):
    log.block({"type": "fallback", "from": {"model": "claude-a"}, "to": {"model": "claude-b"}})
    assert cards(log) == [("Notice", "claude-b took over from claude-a")]


def test_a_result_says_its_words_without_json_or_a_reminder(log):
    log.result(log.call("TeamCreate"), json.dumps({"success": True, "team_name": "shop"}))
    log.result(log.call("KillBash"), json.dumps({"success": True, "message": "Killed it"}))
    log.result(log.call("Read", file_path="/a.md"), "<system-reminder>It is old.</system-reminder>\n1\t# Notes")
    assert [(call["result"]["headline"], call["result"]["preview"]) for call in calls(log)] == [
        ("team_name: shop", "team_name: shop"),
        ("Killed it", "Killed it"),
        ("1\t# Notes", "1\t# Notes"),
    ]
