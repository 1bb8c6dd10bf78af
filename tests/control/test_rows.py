"""What a plugin's report adds to a row of the board."""

import time

from tests.support.live_sessions import begin
from tests.support.served import wait_until
from watcher.control.reports import Prompt, Report
from watcher.control.sessions import ConnectedSessions


def test_a_prompt_that_comes_while_a_row_is_made_is_shown_with_its_status(server, config):
    prompt = Prompt("key", "", "main", "Bash", {"command": "touch made"}, int(1000 * time.time()), False)
    reports, made = [Report("i" * 16, 1, "one", {}, {}, [prompt], [], {})], []
    connected, additions = ConnectedSessions(server.services.hub), server.services.hub.board.rows.additions
    additions.insert(0, lambda *_: reports and connected.take(reports.pop()))
    additions.append(lambda row, _: made.append((row["status"], [one["subject"] for one in row["pending"]])))
    # Written elsewhere, or the first row could be of a file that is still empty.
    folder = begin(config.with_name("staged"), "one", "Make it").path.parent
    folder.rename(config / "projects" / folder.name)
    wait_until(lambda: len(made) > 1)
    assert made[:2] == [("working", []), ("needs_you", ["touch made"])]
