"""A subagent whose steps its parent's log repeats counts once, with its own file or without."""

import json

import pytest

from tests.support.history import answer, sessions
from tests.support.read import exported
from watcher.sessions.read_once import find_log, read_once
from watcher.sources.roots import named_log


def relay(log):
    log.prompt("Have it done")
    child = log.spawn("writer", "Write it", "Write the file")
    child.result(child.call("Write", file_path="/work/shop/a.py", content="zebra\n"), "File created")
    for line in child.path.read_text().splitlines():
        inner = {
            key: value for key, value in json.loads(line).items() if key in ("type", "message", "uuid", "requestId")
        }
        data = {"type": "agent_progress", "agentId": child.agent_id, "message": inner}
        log.record("progress", 1, parentToolUseID=child.call_id, data=data)
    log.result(child.call_id, "Written", extra={"agentId": child.agent_id})
    return child


@pytest.mark.parametrize("has_file", [True, False])
def test_it_is_in_the_usage_the_changes_the_agents_and_the_search(log, prices_at_hand, has_file):
    child = relay(log)
    if not has_file:
        child.path.unlink()
    found = exported(log)
    agents = [(one["type"], one["anchored_by"], one["usage"]["output_tokens"]) for one in found["agents"][1:]]
    assert agents == [("writer", "id", 200)]
    assert found["agents"][1]["status"] == "done"
    assert [(file["name"], file["added"]) for file in found["summary"]["files_changed"]] == [("a.py", 1)]
    assert (sessions()["one"]["usage"]["output_tokens"], sessions()["one"]["added"]) == (400, 1)
    assert [len(one["matches"]) for one in answer("search", "zebra")["sessions"]] == [1]


def test_a_file_that_comes_late_has_the_session_read_again(log):
    child = relay(log)
    hidden = child.path.rename(child.path.with_name("hidden"))
    reader = read_once(find_log(named_log(str(log.path))), None)
    hidden.rename(child.path)
    reader.notice([str(child.path)])
    assert reader.outdated
