import json

import pytest

from tests.support.history import reply
from tests.support.read import calls, export, exported, session_of
from tests.support.rules import write_rules
from watcher.alerts.finder import AlertFinder
from watcher.alerts.rules import Rules
from watcher.base.pausable import at_once
from watcher.views.session_at import SessionAt


def alerts(log):
    """Each as its rule, its words and the place of its card among the calls, or else the card's preview."""
    found = exported(log)
    ids = [node["id"] for node in found["nodes"] if "tool" in node]
    places = {node["id"]: ids.index(node["id"]) if "tool" in node else node["preview"] for node in found["nodes"]}
    return [(alert["rule"], alert["text"], places[alert["node_id"]]) for alert in found["summary"]["alerts"]]


def fail(log, command="make", about=""):
    log.bash(command, about, "No", code=1)


def test_the_third_failure_of_one_call_is_a_loop_and_later_ones_only_count(log):
    log.prompt("Go")
    for attempt in range(30):
        log.say("Once more")
        fail(log, about=f"Attempt {attempt}")
    assert alerts(log) == [("loop", "The same call keeps failing: Bash make", 2)]
    assert [call.get("repeat") for call in calls(log)] == [None, *range(2, 31)]


@pytest.mark.parametrize(
    "between",
    [
        lambda log: log.bash("make", "", "Yes"),
        lambda log: log.edit("a.py", "1", "2"),
        lambda log: fail(log, "make all"),
        lambda log: log.prompt("Try again"),
    ],
)
def test_failures_that_are_not_running_are_no_loop(log, between):
    for step in (fail, fail, between, fail, fail):
        step(log)
    assert alerts(log) == []


def test_each_agent_has_its_own_run_of_failures(log):
    one, two = log.spawn("a", "One", "One"), log.spawn("a", "Two", "Two")
    for agent in (one, two, one, two, one):
        fail(agent)
    (alert,) = exported(log)["summary"]["alerts"]
    assert alert["node_id"].startswith(one.agent_id)


def test_a_file_that_is_edited_back_and_forth(log):
    log.edit("a.py", "x", "y")
    log.edit("a.py", "y", "x")
    log.edit("b.py", "x", "y")
    assert alerts(log) == []
    for old, new in ("xy", "yx", "xy"):
        log.edit("a.py", old, new)
    for content in "ABAB":
        log.result(log.call("Write", file_path="/work/shop/c.py", content=content), "File created")
    assert alerts(log) == [("loop", "Edited back and forth: a.py", 3), ("loop", "Edited back and forth: c.py", 9)]


def test_edits_that_are_undone_to_split_a_commit_are_no_loop(log):
    log.edit("a.py", "x", "y")
    log.edit("a.py", "y", "x")
    log.bash("git commit -am 'The first half'", "", "")
    log.edit("a.py", "x", "y")
    assert alerts(log) == []


@pytest.mark.parametrize("commands", [["cat src/log.py"], ["grep a .", "grep b ."], ["ls", "git status", "cat a"]])
def test_the_same_calls_with_the_same_results_are_a_loop_once(log, commands):
    for command in commands * 20:
        log.think("Again")
        log.bash(command, "", "The same")
    assert [(rule, place) for rule, _, place in alerts(log)] == [("loop", 8 * len(commands) - 1)]


@pytest.mark.parametrize(
    "step",
    [
        lambda log, _: log.bash("sleep 5; cat done.txt", "", "Not yet"),
        lambda log, _: log.bash("gh run view 7", "", "In progress"),
        lambda log, count: log.bash("pytest", "", f"{count} passed"),
        lambda log, _: (log.say("Still at it"), log.bash("ls", "", "a")),
        lambda log, _: log.result(log.call("TaskOutput", task_id="a"), "Running"),
        lambda log, _: log.result(log.call("mcp__browser__press_key", key="Down"), "Pressed"),
    ],
)
def test_waiting_and_getting_on_are_no_loop(log, step):
    for count in range(20):
        step(log, count)
    assert alerts(log) == []


def test_each_finding_of_a_command_is_an_alert_of_its_own(log):
    log.bash("git reset --hard && git push --force", "", "")
    assert [text for _, text, _ in alerts(log)] == [
        "Discards uncommitted work: git reset --hard",
        "Force push: git push --force",
    ]


def test_a_window_that_proves_larger_was_never_nearly_full(log):
    for text, tokens in (("a", 170_000), ("b", 260_000), ("c", 810_000)):
        say_with(log, text, tokens)
    assert alerts(log) == [("context", "Context nearly full: 81%", "c")]


def test_secrets_files_that_tools_read_and_write(log):
    for name in (".env", ".env.example", "src/env.py", "../.ssh/id_rsa"):
        log.read(name, "A=1")
    log.edit("config/.env.production", "A=1", "A=2")
    assert [(text, place) for _, text, place in alerts(log)] == [
        ("Reads a secrets file: .env", 0),
        ("Reads a secrets file: /work/shop/../.ssh/id_rsa", 3),
        ("Writes a secrets file: config/.env.production", 4),
    ]


def say_with(log, text, tokens):
    record = {"id": log.new_id("msg_"), "model": log.model, "content": [{"type": "text", "text": text}]}
    log.record("assistant", 1, message=record | {"usage": {"input_tokens": tokens, "output_tokens": 1}})


def test_a_full_context_alerts_once_until_it_has_been_compacted(log):
    for text, tokens in (("a", 159_000), ("b", 161_000), ("c", 166_000), ("d", 30_000), ("e", 170_000), ("f", 9000)):
        say_with(log, text, tokens)
    assert alerts(log) == [("context", "Context nearly full: 80%", "b"), ("context", "Context nearly full: 85%", "e")]
    moment, finder = SessionAt(session_of(log.path)), AlertFinder(Rules())
    at_once(finder.catch_up(moment, None))
    assert finder.standing(moment) == []


def test_a_sessions_cost_alerts_at_the_step_that_passes_the_limit(log):
    log.prompt("Go")
    for index in range(4):
        reply(log, f"msg_{index}", 1_000_000, fresh=0)  # $15
    assert alerts(log) == []
    write_rules("[rules.session_cost]\nabove = 40")
    found = exported(log)
    (alert,) = found["summary"]["alerts"]
    assert (alert["text"], alert["node_id"]) == ("Session over its cost limit: $40", found["nodes"][3]["id"])


def test_a_call_alerts_from_its_announcement_on_and_a_loop_from_its_third_result(log):
    log.prompt("Go")
    log.announce("toolu_1", "Bash", 5, command="rm -rf src")
    began = round(log.now * 1000)
    assert [rule for rule, _, _ in alerts(log)] == ["destructive"]
    log.result(log.call("Bash", 9, "toolu_1", command="rm -rf src"), "")
    for _ in range(3):
        fail(log)
    moment, finder, end = SessionAt(session_of(log.path)), AlertFinder(Rules()), round(log.now * 1000)
    at_once(finder.catch_up(moment, None))
    assert [len(finder.found(moment.moved(at))) for at in (began - 1, began, end - 1, end)] == [0, 1, 1, 2]


def test_an_alert_knows_from_then_on_that_its_call_was_denied(log):
    log.prompt("Go")
    log.bash("rm -rf docs", "It runs", "")
    log.result(log.call("Bash", command="rm -rf src"), "No", after=5, error=True, toolDenialKind="user-rejected")
    moment, finder, end = SessionAt(session_of(log.path)), AlertFinder(Rules()), round(log.now * 1000)
    at_once(finder.catch_up(moment, None))
    denials = [[alert.get("denied_at") for alert in finder.found(moment.moved(at))] for at in (end - 1, end)]
    assert denials == [[None, None], [None, end]]


def test_markdown_has_an_alert_below_its_step_and_redaction_reaches_it(log):
    log.bash("git push --force https://me:hunter2hunter2@a.example/x", "", "")
    log.finish("Pushed")
    text = export(log.path, "md", redact=True).decode()
    assert text.index("**Tool**") < text.index("**Alert** `Force push: git push --force https://me:[redacted]")
    assert "hunter2" not in text + json.dumps(exported(log, redact=True))


def test_a_users_rules_add_change_and_turn_off(log):
    write_rules("""
        [rules.production]
        tool = "bash"
        pattern = '(?i)--context[= ]PROD'
        level = "danger"
        text = "Touches production"
        [rules.tickets]
        tool = ["mcp__tracker__*"]
        field = "ticket.team"
        pattern = "^ops$"
        [rules.secrets]
        level = "off"
        [rules.destructive]
        level = "note"
        unless = "--force-with-lease"
    """)
    for command in ("kubectl --context prod get pods", "cat .env", "git push --force-with-lease", "git push -f"):
        log.bash(command, "", "")
    log.grep("--context prod", "")
    for team in ("ops", "shop"):
        log.call("mcp__tracker__create", ticket={"team": team})
    assert alerts(log) == [
        ("production", "Touches production: kubectl --context prod get pods", 0),
        ("destructive", "Force push: git push -f", 3),
        ("tickets", "tickets: ops", 5),
    ]
    assert [alert["level"] for alert in exported(log)["summary"]["alerts"]] == ["danger", "note", "warn"]
