import pytest

from tests.support.read import exported, session_of, state_of
from watcher.analysis.waits import longest_waits
from watcher.base.pausable import at_once
from watcher.views.session_at import SessionAt


def test_the_slowest_calls_are_ranked_across_agents(log):
    log.bash("quick", "", "", took=1)
    child = log.spawn("a", "Look", "Look")
    child.bash("slow", "", "", took=90)
    log.collect(child, "Done")
    log.result(log.call("AskUserQuestion"), "Yes", after=500)
    result = exported(log)
    previews = {node["id"]: node["preview"] for node in result["nodes"]}
    assert [previews[key] for key in result["summary"]["slowest_calls"]] == ["a Look", "slow", "quick"]


def test_reads_and_failed_edits_change_no_file(log):
    log.read("read.py", "x")
    log.result(log.call("Edit", file_path="/failed.py", old_string="a", new_string="b"), "Not found", error=True)
    log.edit("a.py", "keep\nold\n", "keep\nnew\nmore\n")
    log.result(log.call("Write", file_path="/work/shop/a.py", content="1\n2\n3\n"), "Written")
    files = exported(log)["summary"]["files_changed"]
    assert [(file["path"], file["added"], file["removed"], len(file["edits"])) for file in files] == [
        ("/work/shop/a.py", 3, 2, 2)
    ]


def test_parallel_work_counts_once(log):
    log.prompt("Go")
    children = [log.spawn("a", str(n), str(n), after=2 - 2 * n) for n in range(2)]
    for child in children:
        child.bash("make", "", "", after=1, took=60)
        log.collect(child, "Done")
    log.finish("Done", after=3)
    log.prompt("Next", after=100)
    time = exported(log)["summary"]["time"]
    assert time == pytest.approx({"model_ms": 7100, "tools_ms": 60_000, "waiting_ms": 100_000}, abs=400)


def test_the_wait_before_a_denial_is_the_persons_time(log):
    log.prompt("Go")
    log.result(log.call("Bash"), "No", after=40, toolDenialKind="user-rejected", toolDenialByPerson=True)
    assert exported(log)["summary"]["time"] == {"model_ms": 1000, "tools_ms": 0, "waiting_ms": 40_000}


def test_the_longest_waits_name_their_cause_and_their_card(log):
    log.prompt("Go")
    log.record("system", 30, subtype="api_error", retryAttempt=1)
    call = log.call("Bash", after=30, command="make")
    log.announce(call, "Bash", after=40)
    log.result(call, "ok", after=500)
    log.finish("Done")
    log.prompt("Again", after=100)
    moment = SessionAt(session_of(log.path))
    previews = {key: node["preview"] for key, node in state_of(moment)[0].items()}
    waits = at_once(longest_waits(moment))
    assert [(wait["cause"], wait["duration_ms"], wait["retries"], previews[wait["id"]]) for wait in waits] == [
        ("prompt", 100_000, 0, "Again"),
        ("model", 60_000, 1, "make"),
        ("permission", 40_000, 0, "make"),
    ]
    assert [wait["cause"] for wait in at_once(longest_waits(moment.moved(waits[2]["at"] + 5)))] == ["model"]


def test_tasks_are_created_and_updated(log):
    for number, subject in enumerate(("Plan", "Build"), 1):
        log.result(log.call("TaskCreate", subject=subject), f"Task #{number} created")
    log.result(log.call("TaskUpdate", taskId="1", status="completed", addBlocks=["2"]), "Updated")
    todos = exported(log)["summary"]["todos"]
    assert [(todo["description"], todo["status"], todo["dependencies"]) for todo in todos] == [
        ("Plan", "completed", []),
        ("Build", "pending", ["1"]),
    ]


def test_cost_is_an_estimate_until_the_cli_logs_its_own(log):
    log.finish("Done")
    cost = exported(log)["summary"]["cost"]
    assert (cost["usd"], cost["estimated"]) == (
        pytest.approx((10 * 3 + 900 * 3.75 + 14_900 * 0.3 + 200 * 15) / 1e6),
        True,
    )
    log.write({"type": "cost-state", "totalCostUSD": 0.5})
    cost = exported(log)["summary"]["cost"]
    assert (cost["usd"], cost["estimated"]) == (0.5, False)


def test_an_unknown_model_has_no_price(log):
    log.finish("Priced")
    log.model = "homegrown-7b"
    log.finish("Not priced")
    assert exported(log)["summary"]["cost"]["usd"] is None


def test_a_wait_for_background_work_is_not_the_persons(log):
    log.prompt("Go")
    call = log.call("Bash", command="make")
    log.result(call, "Started", extra={"backgroundTaskId": "t1"})
    log.finish("Building")
    log.notify(call, "t1", "Built", after=300)
    assert exported(log)["summary"]["time"] == {"model_ms": 2000, "tools_ms": 301_000, "waiting_ms": 0}


def test_a_subagents_wait_for_permission_is_the_persons(log):
    log.prompt("Go")
    child = log.spawn("a", "Work", "Work")
    child.result(child.call("Bash"), "ok", after=50, permissionDecision={"source": "user_temporary"})
    log.collect(child, "Done")
    assert exported(log)["summary"]["time"]["waiting_ms"] == 50_000


@pytest.mark.parametrize(("has_read", "expected"), [(True, (3, 2, None)), (False, (3, 0, True))])
def test_a_subagents_overwrite_counts_what_it_replaced_or_says_that_it_cannot(log, has_read, expected):
    child = log.spawn("a", "Work", "Work")
    if has_read:
        child.read("a.py", "old\nolder\n")
    call = child.call("Write", file_path="/work/shop/a.py", content="1\n2\n3\n")
    child.result(call, "The file /work/shop/a.py has been updated successfully.")
    [file] = exported(log)["summary"]["files_changed"]
    assert (file["added"], file["removed"], file.get("overwrote")) == expected


def test_one_windows_file_has_one_entry(log):
    for path in ("C:\\shop\\a.py", "c:/shop/a.py"):
        log.result(log.call("Edit", file_path=path, old_string="a", new_string="b"), "Updated")
    assert [(file["path"], file["added"]) for file in exported(log)["summary"]["files_changed"]] == [
        ("C:\\shop\\a.py", 2)
    ]


def test_a_subagents_update_and_a_listing_reach_the_todos(log):
    def todos():
        return [(todo["description"], todo["status"]) for todo in exported(log)["summary"]["todos"]]

    log.result(log.call("TaskCreate", subject="Plan"), "Task #1 created")
    child = log.spawn("a", "Work", "Work")
    child.result(child.call("TaskUpdate", taskId="1", status="completed"), "Updated task #1")
    log.collect(child, "Done")
    assert todos() == [("Plan", "completed")]
    log.result(log.call("TaskList"), "#1 [completed] Plan\n#2 [in_progress] Build (tester)")
    assert todos() == [("Plan", "completed"), ("Build", "in_progress")]
