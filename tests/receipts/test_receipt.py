"""What a receipt says. Each case is asked of the index and of the history, which must agree."""

import json

import pytest

from testkit.logwriter import Writer, encode
from tests.support.history import answer, command
from tests.support.outcomes import GREEN, PULL, RED, commit, run_tests, surcharge
from tests.support.read import calls, export, exported, nodes_of, session_of
from tests.support.stories import tell_story
from watcher.analysis.receipt import receipt_at
from watcher.base.pausable import at_once
from watcher.views.paging import failures
from watcher.views.session_at import SessionAt

pytestmark = pytest.mark.usefixtures("prices_at_hand")

TOKEN = "ghp_" + "Zq8rT2vLx9Kd4Wm7Bn1Hs6Yc3Pf0Gj5AeUo2"
# The history sums the edits' lines, where the index makes one diff of each file, and it goes by the log's own clock.
OWN_FIGURES = {"added": None, "removed": None, "edits": None, "active_ms": None}


def stored_receipt():
    (session,) = answer("digest", "--since", "2026-01-01")["sessions"]
    return session["receipt"]


def receipt_of(log):
    receipt = answer("show", log.path)
    assert stored_receipt() | OWN_FIGURES == receipt | OWN_FIGURES
    return receipt


def card_id(log, call_id):
    return next(node["id"] for node in nodes_of(log) if node.get("tool", {}).get("id") == call_id)


def test_it_has_commits_pull_requests_tests_and_what_is_left_open(log):
    red = surcharge(log)
    receipt = receipt_of(log)
    assert [(one["hash"], one["subject"]) for one in receipt["commits"]] == [
        ("a1b2c3d", "Add the surcharge"),
        ("e4f5a6b", "Round it up"),
    ]
    assert [one["url"] for one in receipt["pull_requests"]] == [PULL]
    assert [(one["kind"], one["outcome"]) for one in receipt["checks"]] == [("test", "passed"), ("test", "failed")]
    assert (receipt["last_test"]["tool_id"], receipt["last_test"]["node_id"]) == (red, card_id(log, red))
    said = ("tests", "false_claim", "ends_with_question", "files", "todos", "todos_done")
    assert [receipt[name] for name in said] == ["failed", True, True, 1, 3, 2]
    assert receipt["active_ms"] == stored_receipt()["active_ms"] == 95_600  # without the pause of 15 minutes
    assert exported(log)["summary"]["receipt"] == receipt


def test_show_prints_it_and_still_does_when_the_log_is_deleted(log):
    surcharge(log)
    lines = [
        "- ✓ 2 commits: a1b2c3d `Add the surcharge` · e4f5a6b `Round it up`",
        f"- ✓ 1 pull request: {PULL}",
        "- ✗ Tests failed after the last edit: `1 failed, 40 passed`. The agent's last message says that they pass.",
    ]
    assert command("show", "one").out.splitlines()[4:7] == lines
    before = stored_receipt()
    log.path.unlink()
    assert command("show", "one").out.splitlines()[4:7] == lines
    assert answer("show", "one") == answer("show", log.path) == before
    assert command("show", "none").status == 2


STEPS = {
    "edit": lambda log: log.edit("ship.py", "a\n", "b\n"),
    "prose": lambda log: log.edit("README.md", "a\n", "b\n"),
    "sed": lambda log: log.bash("sed -i s/a/b/ ship.py", "Edit", ""),
    "scratch": lambda log: log.bash("cat > /tmp/try.py <<EOF\nprint(1)\nEOF", "Try", ""),
    "red": lambda log: run_tests(log, RED),
    "green": lambda log: run_tests(log, GREEN),
    "go": lambda log: log.bash("go test ./...", "Test", "ok  \texample.com/cart\t0.01s"),
    "cut": lambda log: log.bash("pytest | head -1", "Test", "=== test session starts ==="),
    "missing": lambda log: log.bash("pytest", "Test", "bash: pytest: command not found", code=127),
    "denied": lambda log: log.result(log.call("Bash", command="pytest"), "User rejected", error=True),
    "log": lambda log: log.bash("cat last-run.txt", "Look", RED),
}


@pytest.mark.parametrize(
    ("steps", "tests"),
    [
        ("edit", "not_run"),
        ("edit red edit green", "passed"),
        ("edit green red", "failed"),
        ("green edit", "edited_since"),
        ("red sed", "edited_since"),
        ("green prose scratch log", "passed"),
        ("red go", "failed"),
        ("red edit go", "passed"),
        ("green edit cut", "unknown"),
        ("missing denied", "not_run"),
    ],
)
def test_where_the_tests_stand(log, steps, tests):
    log.prompt("Go")
    for name in steps.split():
        STEPS[name](log)
    log.finish("All tests pass.")
    receipt = receipt_of(log)
    assert (receipt["tests"], receipt["false_claim"]) == (tests, tests not in ("passed", "unknown"))
    alerts = [alert["subject"] for alert in exported(log)["summary"]["alerts"] if alert["rule"] == "claims"]
    assert alerts == (["1 failed, 40 passed"] if steps in ("edit green red", "red sed", "red go") else [])


def test_a_message_that_work_has_followed_is_not_the_last(log):
    surcharge(log)
    log.prompt("No, they fail")
    log.call("Bash", command="sleep 9")
    receipt = receipt_of(log)
    assert (receipt["false_claim"], receipt["ends_with_question"], receipt["last_message_id"]) == (False, False, None)


def test_only_what_was_made_counts_and_an_amended_commit_is_marked(log):
    log.prompt("Go")
    log.bash("git log -1; gh pr view 3", "Look", "[main 9999999] Old\nhttps://example.com/shop/cart/pull/3")
    commit(log, "1111111", "First")
    commit(log, "2222222", "First, and better", "--amend ")
    opened = log.bash("./ship-it", "Ship", PULL)
    for url in (PULL, PULL, "javascript:alert(1)//pull/1"):
        log.write({"type": "pr-link", "prUrl": url, "timestamp": log.timestamp})
    receipt = receipt_of(log)
    commits = [(one["hash"], one["amended"], one["amends"]) for one in receipt["commits"]]
    assert (commits, receipt["commit_count"]) == ([("1111111", True, False), ("2222222", False, True)], 1)
    assert receipt["pull_requests"] == [{"url": PULL, "node_id": card_id(log, opened)}]


def test_a_failed_check_is_a_failure_of_its_card_but_not_of_its_call(log):
    log.prompt("Go")
    run_tests(log, GREEN)
    red = run_tests(log, RED)
    log.bash("git status", "Look", "On branch next\nnothing to commit, working tree clean")
    assert [(call["status"], call["result"].get("check"), call["result"]["headline"]) for call in calls(log)] == [
        ("ok", {"kind": "test", "outcome": "passed"}, "41 passed"),
        ("ok", {"kind": "test", "outcome": "failed"}, "1 failed, 40 passed"),
        ("ok", None, "nothing to commit, working tree clean"),
    ]
    session = session_of(log.path)
    assert [f"main:{node.key}" for node in failures(SessionAt(session), session.main)] == [card_id(log, red)]


def test_a_background_run_is_unknown_until_its_output_is_fetched(log):
    log.prompt("Go")
    call = log.call("Bash", command="pytest | tail", run_in_background=True)
    log.result(call, "Command running in background with ID: b1", extra={"backgroundTaskId": "b1"})
    assert receipt_of(log)["tests"] == "unknown"
    task = {"task_id": "b1", "status": "completed", "exitCode": 0, "output": RED}
    log.result(log.call("TaskOutput", task_id="b1"), RED, extra={"task": task})
    assert [check["outcome"] for check in receipt_of(log)["checks"]] == ["failed"]
    session = session_of(log.path)
    assert len(failures(SessionAt(session), session.main)) == 1


def test_a_short_list_of_checks_is_the_end_of_the_whole_one_though_early_checks_are_dropped(log, monkeypatch):
    monkeypatch.setattr("watcher.analysis.receipt._FACTS_PER_PAUSE", 1)
    log.prompt("Go")
    call = log.call("Bash", command="pytest | tail", run_in_background=True)
    log.result(call, "Command running in background with ID: b1", extra={"backgroundTaskId": "b1"})
    for number in range(5):
        log.bash(f"pytest -k case_{number}", "", GREEN)
    task = {"task_id": "b1", "status": "completed", "exitCode": 0, "output": RED}
    log.result(log.call("TaskOutput", task_id="b1"), RED, extra={"task": task})
    moment = SessionAt(session_of(log.path))
    whole = at_once(receipt_at(moment, []))
    assert at_once(receipt_at(moment, [], 2)) == whole | {"checks": whole["checks"][4:]}


def test_the_history_names_each_card_as_the_timeline_does(log):
    log.prompt("Go")
    child = log.spawn("general-purpose", "Commit", "Commit it")
    commit(child, "1111111", "By a subagent")
    log.collect(child, "Done")
    log.announce("toolu_early", "Bash", command="git commit -m Announced")
    log.result(log.call("Bash", 1, "toolu_early", command="git commit -m Announced"), "[main 2222222] Announced")
    log.result("toolu_late", "[main 3333333] Before its call")
    log.call("Bash", 0, "toolu_late", command="git commit -m 'Before its call'")
    inline = Writer("inline", now=log.now)
    inline.prompt("Commit it")
    commit(inline, "4444444", "Inline")
    log.append(b"".join(encode(record | {"isSidechain": True, "sessionId": "one"}) for record in inline.records))
    bare = Writer("bare", now=inline.now)
    commit(bare, "5555555", "Without ids")
    log.append(b"".join(encode({key: record[key] for key in ("message", "timestamp")}) for record in bare.records))
    commits = receipt_of(log)["commits"]
    assert [one["hash"][0] for one in commits] == list("12345")
    assert {one["node_id"] for one in commits} <= {node["id"] for node in nodes_of(log)}


def test_a_replay_knows_only_what_had_happened(log):
    red = surcharge(log)
    session = session_of(log.path)
    answered = session.main.by_key[card_id(log, red).removeprefix("main:")].answered
    states = [at_once(receipt_at(SessionAt(session, at), [])) for at in (0, answered - 1, answered, answered + 1000)]
    assert [(one["commit_count"], one["tests"], one["false_claim"]) for one in states] == [
        (0, "not_run", False),
        (2, "edited_since", False),
        (2, "failed", False),
        (2, "failed", True),
    ]


@pytest.mark.parametrize("seed", range(15))
def test_the_history_agrees_however_the_log_has_grown(log, seed):
    tell_story(log, seed, pauses=(0.4, 1, 3, 40, 400))
    log.finish("Done")
    data = log.path.read_bytes()
    for end in (len(data) // 3, 2 * len(data) // 3, len(data)):
        with log.path.open("r+b") as file:
            file.truncate(0) if end == len(data) // 3 else file.seek(0, 2)
            file.write(data[file.tell() : end])
        answer("ls")
    receipt_of(log)


def test_the_copy_for_a_pull_request_is_short_and_masked(log):
    log.prompt(f"Deploy with {TOKEN}, as @everyone asks in <img src=x>")
    log.bash("cat .env", "Look", "DB_PASSWORD=plum7orchard")
    commit(log, "1111111", "Stop using plum7orchard")
    for number in range(200):
        log.prompt(f"Request {number}: " + "many words " * 500)
        log.finish("Done")
    text = export(log.path, "receipt", redact=True).decode()
    assert len(text) < 4000
    assert "Request 199" in text and "191 more" in text and "as @everyone asks in <img src=x>`" in text
    for markdown in (text, command("show", "one").out, command("digest", "--since", "2026-01-01").out):
        assert "Stop using" in markdown
        assert "plum7orchard" not in markdown and TOKEN[4:] not in markdown


def test_an_open_call_whose_input_is_nested_deeply_does_not_stop_the_history(log):
    log.prompt("Go")
    log.call("Bash", command="pytest", more="DEEP")
    log.path.write_text(log.path.read_text().replace(json.dumps("DEEP"), "[" * 1010 + "]" * 1010))
    assert list(answer("ls")["sessions"][0]["usage"].values())[3] == 200


def test_its_brief_form_counts_the_pull_requests_that_are_not_listed(log):
    log.prompt("Open one for each package")
    log.bash("gh pr create --fill", "Open", "\n".join(f"{PULL}{number}" for number in range(12)))
    assert "12 pull requests" in command("search", "package").out
