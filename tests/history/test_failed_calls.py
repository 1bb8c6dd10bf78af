"""Usage counts as failed the calls that the timeline does."""

import sqlite3
from contextlib import closing

import pytest

from testkit.codex_writer import Rollout
from tests.support.history import answer
from tests.support.outcomes import GREEN, RED
from tests.support.read import session_of
from watcher.views.paging import failures
from watcher.views.session_at import SessionAt

pytestmark = pytest.mark.usefixtures("prices_at_hand")


def in_usage_and_timeline(log, store_path):
    answer("ls")
    with closing(sqlite3.connect(store_path)) as db:
        (stored,) = db.execute("SELECT sum(failures) FROM tool_sums").fetchone()
    session = session_of(log.path)
    return stored, len(failures(SessionAt(session), session.main))


def test_a_check_that_fails_behind_a_pipe_counts_and_any_failure_only_once(log, store_path):
    log.prompt("Go")
    log.bash("pytest | tail", "Test", GREEN)
    log.bash("pytest | tail", "Test", RED)
    log.bash("pytest", "Test", RED, code=1)
    assert in_usage_and_timeline(log, store_path) == (2, 2)


@pytest.mark.parametrize("order", ["fetched", "fetched notified", "notified fetched"])
def test_a_background_run_counts_once_its_output_shows_the_failure(log, store_path, order):
    log.prompt("Go")
    call = log.call("Bash", command="pytest | tail", run_in_background=True)
    log.result(call, "Command running in background with ID: b1", extra={"backgroundTaskId": "b1"})
    for event in order.split():
        answer("ls")  # the history reads on from a bookmark
        if event == "notified":
            log.notify(call, "b1", "")
        else:
            task = {"task_id": "b1", "status": "completed", "exitCode": 0, "output": RED}
            log.result(log.call("TaskOutput", task_id="b1"), RED, extra={"task": task})
    assert in_usage_and_timeline(log, store_path) == (1, 1)


def test_a_script_does_not_count_beside_its_step_that_has_failed(home, store_path):
    (codex := Rollout(home / ".codex")).prompt("Go")
    codex.script(("ls", "a", 0), ("pytest", "1 failed in 1s", 1))
    assert in_usage_and_timeline(codex, store_path) == (1, 1)
