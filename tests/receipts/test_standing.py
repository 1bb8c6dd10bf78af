"""Where tests and lints stand after several runs. The index and the history must agree on each case."""

import pytest

from testkit.logwriter import Writer
from tests.receipts.test_receipt import receipt_of
from tests.support.history import answer, command
from tests.support.outcomes import GREEN, RED, commit, run_tests

pytestmark = pytest.mark.usefixtures("prices_at_hand")

JEST_RED = "FAIL src/cart.test.ts\nTests: 1 failed, 3 passed, 4 total"
JEST_GREEN = "Tests: 4 passed, 4 total"
GO_RED = "--- FAIL: TestTax (0.00s)\nFAIL\texample.com/tax\t0.01s"
GO_GREEN = "ok  \texample.com/cart\t0.01s"
WORKTREE = "/work/shop/.claude/worktrees/islands"


def stand(log):
    log.finish("All tests pass.")
    return receipt_of(log)["tests"]


def begin(log):
    log.prompt("Go")
    log.edit("ship.py", "a\n", "b\n")


@pytest.mark.parametrize(
    ("failing", "passing", "tests"),
    [
        ("pytest -q", "pytest -q", "passed"),
        ("pytest -x --tb short", "uv run python -m pytest -n auto --tb line -v", "passed"),
        ("pytest tests/test_ship.py::test_island", "pytest tests", "passed"),
        ("pytest -k 'ship and island'", "pytest", "passed"),
        ("pytest tests/test_ship.py", "make test", "passed"),
        ("cd api && pytest", "pytest api/", "passed"),
        ("cd /tmp/trial && pytest", "pytest", "passed"),
        ("pytest", "pytest tests/test_tax.py", "failed"),
        ("pytest -k 'ship'", "pytest -k 'tax'", "failed"),
        ("cd api && pytest", "cd web && pytest", "failed"),
        ("pytest", "pytest tests/test_ship.py::test_island", "unknown"),
        ("pytest", "pytest --lf", "unknown"),
        ("pytest", "git stash && pytest; git stash pop", "failed"),
        ("npm test", "npx jest", "passed"),
        ("npm run test:unit", "npm test", "passed"),
        ("npm run test:unit", "npm run test:e2e", "failed"),
        ("npm test", "npm test -- tax", "failed"),
        ("pnpm --filter api test", "pnpm --filter web test", "failed"),
        ("go test ./tax", "go test ./...", "passed"),
        ("go test ./...", "go test ./cart", "failed"),
        ("go test ./tax", "go test", "failed"),
    ],
)
def test_a_pass_clears_only_a_failure_that_it_has_run_again(log, failing, passing, tests):
    red, green = (
        (RED, GREEN) if "pytest" in failing else (GO_RED, GO_GREEN) if "go " in failing else (JEST_RED, JEST_GREEN)
    )
    begin(log)
    log.bash(failing, "Test", red, code=1)
    log.bash(passing, "Test", green)
    assert stand(log) == tests


@pytest.mark.parametrize(
    ("script", "output", "code", "tests"),
    [
        ("pytest && sed -i s/a/b/ ship.py", GREEN, 0, "edited_since"),
        ("sed -i s/a/b/ ship.py && pytest", GREEN, 0, "passed"),
        ("sed -i s/a/b/ ship.py README.md", "", 0, "edited_since"),
        ("sed -E -i s/a/b/ ship.py", "", 0, "edited_since"),
        ("sed -Ei s/a/b/ ship.py", "", 0, "edited_since"),
        ("sed --in-place -e s/a/b/ ship.py", "", 0, "edited_since"),
        ("perl -0777pi -e s/a/b/ ship.py", "", 0, "edited_since"),
        ("perl -Ilib -Mstrict report.pl ship.py", "", 0, "passed"),
        ("pytest && sed -i s/a/b/ ship.py && ls", RED, 1, "failed"),
        ("sed -i s/a/b/ ship.py && grep nothing ship.py", "", 1, "edited_since"),
        ("sed -i s/a/b/ gone.py", "sed: can't read gone.py: No such file or directory", 2, "passed"),
        ("grep a ship.py && sed -i s/a/b/ ship.py && grep c ship.py", "", 1, "unknown"),
        ("python3 - <<EOF\nopen('ship.py', 'w').write('')\nEOF", "", 0, "unknown"),
        ("python3 - <<EOF\nprint(open('ship.py').read())\nEOF", "b", 0, "passed"),
        ("git stash; pytest; git stash pop", RED, 0, "passed"),
        ("git stash; pytest; git stash pop; pytest", f"{RED}\n{GREEN}", 0, "unknown"),
        ("git stash list", "", 0, "passed"),
        ("pytest", "s\n1 skipped in 0.01s", 0, "unknown"),
        ("pytest | tail", "s\n1 skipped in 0.01s", 0, "unknown"),
        ("pytest", ".s\n1 passed, 1 skipped in 0.01s", 0, "passed"),
        ("npx jest", "Tests:       2 skipped, 2 total", 0, "unknown"),
        ("go test -run None", "ok  \texample.com/cart\t0.01s [no tests to run]", 0, "unknown"),
    ],
)
def test_what_a_script_does_to_a_pass(log, script, output, code, tests):
    begin(log)
    run_tests(log, GREEN)
    log.bash(script, "Run", output, code=code)
    assert stand(log) == tests


def test_a_run_between_a_stash_and_its_pop_is_of_other_code(log):
    begin(log)
    run_tests(log, RED)
    log.bash("git stash", "Put away", "Saved working directory")
    run_tests(log, GREEN)
    log.bash("git stash pop", "Bring back", "Dropped refs/stash@{0}")
    assert stand(log) == "failed"


@pytest.mark.parametrize(("has_edited", "tests"), [(False, "failed"), (True, "unknown")])
def test_a_subagents_pass_in_its_worktree_does_not_clear_the_checkouts_failure(log, has_edited, tests):
    begin(log)
    run_tests(log, RED)
    child = log.spawn("general-purpose", "Try", "Try it")
    child.cwd = WORKTREE
    if has_edited:
        child.edit("ship.py", "a\n", "c\n")
    run_tests(child, GREEN)
    log.collect(child, "They pass")
    assert stand(log) == tests
    log.prompt("Merge it")
    run_tests(log, GREEN)
    assert stand(log) == "passed"


def test_an_agent_that_moves_to_a_worktree_can_mend_its_failure_there(log):
    begin(log)
    run_tests(log, RED)
    log.cwd = WORKTREE
    log.edit("ship.py", "a\n", "c\n")
    run_tests(log, GREEN)
    assert stand(log) == "passed"


def test_a_persons_own_run_counts(log):
    begin(log)
    log.finish("Edited")
    log.prompt("<bash-input>pytest -q</bash-input>")
    log.prompt(f"<bash-stdout>{GREEN}</bash-stdout><bash-stderr></bash-stderr>")
    assert stand(log) == "passed"


@pytest.mark.parametrize(
    ("failing", "red", "passing", "green", "is_cleared"),
    [
        ("ruff check .", "Found 1 error.", "mypy .", "Success: no issues found in 1 source file", False),
        ("ruff check .", "Found 1 error.", "ruff format --check .", "1 file already formatted", False),
        ("ruff check a.py", "Found 1 error.", "ruff check --fix .", "All checks passed!", True),
        ("make lint", "Found 1 error.", "make lint", "", True),
        ("npm run typecheck", "a.ts(1,1): error TS1: bad", "npm run lint", "", False),
        ("go build ./...", "a.go:1:1: bad", "npx vite build", "✓ built in 1s", False),
    ],
)
def test_one_lint_or_build_does_not_hide_another(log, failing, red, passing, green, is_cleared):
    begin(log)
    log.bash(failing, "Check", red, code=1)
    log.bash(passing, "Check", green)
    assert [one["command"] for one in receipt_of(log)["failed_checks"]] == ([] if is_cleared else [failing])


def test_an_amend_replaces_the_last_commit_of_its_own_branch(log):
    log.prompt("Go")
    for log.branch, short_hash, options in (("f", "1" * 7, ""), ("main", "2" * 7, ""), ("f", "3" * 7, "--amend ")):
        commit(log, short_hash, f"On {log.branch}", options)
    log.branch = "other"
    commit(log, "4" * 7, "A person's, amended", "--amend ")
    receipt = receipt_of(log)
    assert ([one["amended"] for one in receipt["commits"]], receipt["commit_count"]) == ([True, False, False, False], 3)


def test_files_that_only_commands_have_changed_are_counted(log):
    log.prompt("Go")
    log.bash("cat > new.py <<EOF\nx = 1\nEOF\nsed -i s/1/2/ new.py ship.py; cat > /tmp/a <<EOF\nx\nEOF", "Write", "")
    assert receipt_of(log)["files_by_commands"] == 2
    assert command("show", "one").out.endswith("- No test run found in the log.\n- 2 files changed by commands\n")
    log.edit("ship.py", "a\n", "b\n")
    assert [receipt_of(log)[name] for name in ("files", "files_by_commands")] == [1, 1]


def launch(log, script):
    call = log.call("Bash", command=script, run_in_background=True)
    log.result(call, "Command running in background with ID: b1", extra={"backgroundTaskId": "b1"})
    return call


def report_end(log, call):
    log.prompt(
        f"<task-notification>\n<task-id>b1</task-id>\n<tool-use-id>{call}</tool-use-id>\n<status>completed</status>\n"
        '<summary>Background command "Run" completed (exit code 0)</summary>\n</task-notification>'
    )


@pytest.mark.parametrize(("script", "subjects"), [("git commit -am Slow", ["Slow"]), ("git commit -am Slow; ls", [])])
def test_a_background_commit_counts_if_the_exit_status_is_its_own(log, script, subjects):
    log.prompt("Go")
    report_end(log, launch(log, script))
    assert [one["subject"] for one in receipt_of(log)["commits"]] == subjects


@pytest.mark.parametrize("is_read_first", [False, True])
@pytest.mark.parametrize("tool", ["Read", "Bash"])
def test_a_background_run_is_judged_when_its_file_is_read(log, tool, is_read_first):
    begin(log)
    call = launch(log, "pytest | tail")
    if not is_read_first:
        report_end(log, call)
    if tool == "Read":
        log.read("tasks/b1.output", RED)
    else:
        log.bash("tail -20 /tmp/claude/tasks/b1.output", "Look", RED)
    if is_read_first:
        report_end(log, call)
    assert stand(log) == "failed"


@pytest.mark.parametrize("move", ["mv /home/ann/shop/a.py /home/ann/shop/b.py", "cd ~/shop && mv a.py b.py"])
def test_masking_a_home_folder_changes_no_figure(config, move):
    log = Writer.within(config, "one", "/home/ann/shop")
    log.prompt("Go")
    log.result(log.call("Write", file_path="/home/ann/shop/a.py", content="a\n"), "Created", extra={"type": "create"})
    log.bash(move, "Rename", "")
    log.edit("b.py", "a\n", "b\n")
    assert [answer("show", "one")[name] for name in ("files", "added", "removed")] == [1, 1, 0]
    assert "1 file +1 −0" in command("show", "one").out
