"""`watcher troubles` groups the failures that recur."""

import pytest

from testkit.logwriter import START, Writer
from tests.support.history import answer, command, fork
from tests.support.outcomes import RED, wrong_command
from tests.support.plugin_files import approved, write_approvals
from tests.support.read import nodes_of
from watcher.export.reports import advice_markdown


def session(config, number, cwd="/work/shop"):
    log = Writer.within(config, f"s{number}", cwd, START + 3600 * number)
    log.prompt("Go")
    return log


def troubles(*words):
    return answer("troubles", *words)["troubles"]


def test_they_are_ranked_by_sessions_with_what_worked_next(config):
    for number in range(3):
        wrong_command(log := session(config, number))
    fork(log, Writer.within(config, "fork"), forkedFrom={"sessionId": "s2"})
    docs = session(config, 3, "/work/docs")
    for number in range(5):
        docs.bash(f"cat notes/{number}.md", "Look", f"cat: notes/{number}.md: No such file or directory", code=1)
    first, second = troubles()
    assert [first[name] for name in ("tool", "error", "sessions", "count", "projects", "worked_next")] == [
        "Bash",
        "error: unrecognized subcommand 'bun'",
        3,
        3,
        ["/work/shop"],
        "bun test src/cart.test.ts",
    ]
    assert first["last_seen"] == "2026-03-02T08:30:03.000Z"
    assert [one["run_id"] for one in first["examples"]] == ["s2", "s1", "s0"]
    assert first["examples"][0]["node_id"] == nodes_of(log)[1]["id"]
    assert (second["error"], second["count"], second["worked_next"]) == (
        "cat: <path>: No such file or directory",
        5,
        None,
    )
    advice = "`rtk bun test src/cart.test.ts` fails with `error: unrecognized subcommand 'bun'`."
    advice += " Use `bun test src/cart.test.ts` instead."
    assert f"- For CLAUDE.md: {advice}" in command("troubles").out
    assert command("troubles").out.count("- Example: `rtk") == 1
    assert [one["count"] for one in troubles("--project", "docs")] == [5]
    assert troubles("--since", "2026-03-03") == []


def test_a_red_test_a_denial_and_a_single_failure_are_no_trouble(config):
    for number in range(2):
        log = session(config, number)
        log.bash("pytest", "Test", RED, code=1)
        log.bash("tsc --noEmit", "Check", "src/a.ts(1,7): error TS2304: Cannot find name 'x'.", code=2)
        log.result(log.call("Bash", command="rm -r src"), "User rejected", error=True)
    log.bash("cat gone", "Look", "cat: gone: Is a directory", code=1)
    assert [answer("troubles")[name] for name in ("troubles", "once")] == [[], 1]


def test_a_command_that_never_started_counts_also_behind_a_pipe(config):
    for number in range(2):
        session(config, number).bash("jq . data.json 2>&1 | head", "Look", "bash: jq: command not found")
    assert [(one["error"], one["sessions"]) for one in troubles()] == [("bash: jq: command not found", 2)]


def test_what_worked_after_a_failed_edit_is_the_call_on_that_file(config):
    for number in range(2):
        log = session(config, number)
        call = log.call("Edit", file_path="/work/shop/ship.py")
        log.result(call, "<tool_use_error>File has not been read yet.</tool_use_error>", error=True)
        log.read("other.py", "b")
        log.read("ship.py", "a")
    (trouble,) = troubles()
    assert trouble["worked_next"] == "Read /work/shop/ship.py"
    assert trouble["advice"].endswith("Use `Read` first.")


def test_it_has_stopped_once_enough_sessions_of_its_project_went_without(config):
    for number in range(2):
        wrong_command(session(config, number))
    for number in range(2, 7):
        session(config, number, "/work/shop" if number < 4 else "/work/docs").bash("ls", "Look", "a")
    assert [(one["sessions_since"], one["has_stopped"]) for one in troubles()] == [(2, False)]
    session(config, 7).bash("ls", "Look", "a")
    assert [(one["sessions_since"], one["has_stopped"]) for one in troubles()] == [(3, True)]
    assert "no longer seen: 3 sessions since" in command("troubles").out


def test_the_markdown_is_masked_and_inert(config):
    for number in range(2):
        error = "error: `\x1b]0;x\x07 <img src=x> [a](b) denied"
        session(config, number).bash("deploy --password hunter2plum", "Deploy", error, code=1)
    markdown = command("troubles").out
    assert "`` error: ` <img src=x> [a](b) denied ``" in markdown
    assert "hunter2plum" not in markdown and "\x1b" not in markdown


def test_the_most_approved_commands_are_those_of_the_selected_sessions(config):
    session(config, 1)
    session(config, 2, "/work/docs")
    write_approvals("s1", *[approved("npm test -- cart", "npm test *")] * 3)
    write_approvals("s2", *[approved("git push -f https://me:hunter2plum@example.com/a", "git push *")] * 2)
    assert [one["rule"] for one in answer("troubles", "--project", "shop")["approvals"]] == ["Bash(npm test *)"]
    markdown = command("troubles").out
    assert "- 3 times: `npm test -- cart`; `Bash(npm test *)` would allow it" in markdown
    assert "no suggested rule" in markdown and "hunter2plum" not in markdown


def test_a_secret_is_masked_before_its_numbers_are_folded(config):
    for number in range(2):
        log = session(config, number)
        log.bash("node bot.js", "Run", "Error: 3 bad xoxb-" + "123456789012-1234567890123-AbCdEfGhIjKlMnOpQrSt", code=1)
        log.bash("cat .env", "Look", "DB_PASSWORD=Correct-Horse-7-Battery")
        log.bash("dbtool login", "Log in", "Error: Correct-Horse-7-Battery was rejected", code=1)
        key = "sk-ant-" + "api03-9xQabcdEFGH1234ijklMNOP9012qrstUVWX3456aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6-7kLmNoPqAA"
        log.result(log.call("mcp__chat__post", channel="x"), f"Bad key {key}", error=True)
        log.bash("API_SECRET=wJalr7/K7MDENGbPxRfi deploy", "Deploy", "", code=1)
    markdown, copies = command("troubles").out, "\n".join(map(advice_markdown, troubles()))
    assert "`Error: <n> bad [redacted]`" in markdown and "`deploy failed without a message`" in markdown
    assert "keeps failing with `Bad key [redacted]`" in copies
    assert [part for part in ("AbCdEf", "Horse", "xQabcd", "MDENG") if part in markdown + copies] == []


def test_the_log_that_the_advice_quotes_is_searched_though_it_is_no_example(config):
    log = session(config, 0)
    log.bash("printenv DB_PASSWORD", "Look", "plum7orchard")
    log.bash("dbtool login app", "Log in", "Error: denied", code=1)
    log.bash("dbtool login app plum7orchard", "Log in", "Welcome")
    for number in range(1, 7):
        session(config, number).bash("dbtool login app", "Log in", "Error: denied", code=1)
    assert "What worked next: `dbtool login app [redacted]`" in command("troubles").out


@pytest.mark.parametrize(
    ("failed", "later", "is_remedy"),
    [
        ("rm build/out.js", "rm -rf dist", False),
        ("rm -rf build", "rm -rf dist", False),
        ("rm build/out.js", "ls build/out.js", False),
        ("git push origin main", "git log origin main", False),
        ("ls types", "ls types || echo none", False),
        ("git push", "git push -u origin main", True),
        ("cat ship.py", "cat src/ship.py", True),
        ("python ship.py", "uv run python3 ship.py", True),
    ],
)
def test_what_worked_next_does_the_same_to_the_same(config, failed, later, is_remedy):
    for number in range(2):
        log = session(config, number)
        log.bash(failed, "Try", "Error: refused", code=1)
        log.bash(later, "Go on", "")
    assert [one["worked_next"] for one in troubles()] == [later if is_remedy else None]


@pytest.mark.parametrize(
    ("script", "output", "code", "count"),
    [
        ("grep -r nothing src", "", 1, 0),
        ("cd src && ls | grep nothing", "", 1, 0),
        ("git diff --no-index a b", "diff --git a/a b/b\n-error: old\n+new", 1, 0),
        ("diff a b", "1c1\n< a\n---\n> b", 1, 0),
        ("grep -r nothing gone", "grep: gone: No such file or directory", 2, 1),
        ("cd gone && grep a b", "bash: line 1: cd: gone: No such file or directory", 1, 1),
        ("./generate && diff a b", "KeyError: 'name'", 1, 1),
    ],
)
def test_no_match_and_a_difference_are_answers(config, script, output, code, count):
    for number in range(2):
        session(config, number).bash(script, "Look", output, code=code)
    assert len(troubles()) == count


def test_a_call_that_worked_when_tried_again_is_said_to_and_is_one_example(config):
    log = session(config, 0)
    error = "Error: Can't locate revision identified by '9f3c1a'"
    for code in (1, 1, 1, 0):
        log.bash("alembic upgrade head", "Migrate", error if code else "Done", code=code)
    lines = command("troubles").out.splitlines()
    assert lines[0].endswith("identified by '<id>'`")  # and not [redacted]
    assert lines[4:6] == ["- Example: `alembic upgrade head` in `s0`", "- What worked next: the same call, tried again"]


def test_a_project_in_two_folders_is_named_once(config):
    wrong_command(session(config, 1))
    wrong_command(session(config, 2, "/elsewhere/shop"))
    assert "2 times · `shop` · last seen" in command("troubles").out
