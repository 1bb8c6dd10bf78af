"""Each stored format as its version 1 wrote it. version_1/ is never changed: a new version gets a folder of its own.

The history's test is with its migrations, in tests/history/test_store.py, and the browser's in tests/web/.
"""

import json
import sqlite3
from contextlib import closing
from unittest.mock import Mock, patch

import pytest

from testkit.logwriter import Writer
from tests.support.client import client
from tests.support.history import sessions
from tests.support.keeping import without_top
from tests.support.served import wait_until
from tests.support.stored import VERSION_1, lay_out, lay_out_swarms
from tests.support.swarms import node_of
from tests.support.systems import DATA, SETTINGS, needs_control
from watcher.control.keys import Keys
from watcher.dialects.claude.dialect import CLAUDE
from watcher.notify.settings import Notifying
from watcher.service.installing import uninstall
from watcher.storage.approvals import most_approved
from watcher.storage.plans import StoredPlans
from watcher.storage.settings_file import change_setting, stored_settings
from watcher.swarm.database import Database
from watcher.swarm.run.store import Executions
from watcher.swarm.services.access import model_access
from watcher.swarm.services.settings import mcp_servers

STATE, CONFIG, PROJECT = "state/agent-watcher", f"{SETTINGS}/agent-watcher", "config/projects/-work-shop"


async def test_dismissals_and_rules(home, config, serve):
    lay_out(home, {"one.jsonl": PROJECT, "dismissed.json": STATE, "rules.toml": CONFIG})
    async with client(serve()) as one:
        alerts = (await one.ask("alerts"))["alerts"]
    assert [(alert["rule"], alert["level"], "dismissed" in alert) for alert in alerts] == [
        ("destructive", "warn", True),
        ("destructive", "warn", False),
        ("pushing", "danger", False),
    ]


def test_what_was_notified_is_not_notified_again(home, config, serve):
    lay_out(home, {"one.jsonl": PROJECT, "notified.json": STATE})
    Writer.within(config, "two").call("AskUserQuestion")
    with patch("watcher.notify.targets.Target.add") as add:
        server = serve(notifying=Notifying(["json://127.0.0.1:1"], 0, "http://here"))
        for name in ("one", "two"):
            server.wait_for_row(name, status="needs_you")
        wait_until(lambda: add.called)
    assert [call.args[0].link.partition("?")[0] for call in add.call_args_list] == ["http://here/sessions/two"]


def test_a_session_that_had_a_process_is_known_to_have_lost_it(home, config, serve):
    lay_out(home, {"one.jsonl": PROJECT, "processes.json": STATE})
    serve().wait_for_row("one", cause="died")


def test_an_earlier_install_of_the_service_is_undone(home):
    lay_out(home, {"service.json": STATE})
    change_setting("control", True)
    change_setting("port", 7400)
    uninstall(Mock(paths=list), print)
    assert stored_settings() == {"port": 7000}


def test_an_earlier_control_key_still_fits(home, monkeypatch):
    lay_out(home, {"control-keys.json": STATE})
    monkeypatch.setattr("watcher.control.keys.now_ms", lambda: 1798565520_000 + 86_400_000)
    assert [bool(Keys(None).holder_of(key)) for key in ("an-earlier-key", "another")] == [True, False]


def test_an_action_is_not_repeated_and_an_installed_plugin_finds_the_channel(home, config, bench):
    lay_out(home, {"one.jsonl": PROJECT, "actions.jsonl": STATE, "channel.json": STATE})
    bench.serve()
    assert bench.ask("POST", "/api/sessions/one/actions", {"id": "click", "action": "stop"})[0] == 200
    assert bench.ask("POST", "/api/sessions/one/actions", {"id": "other", "action": "stop"})[0] == 409
    then, now = (json.loads((folder / "channel.json").read_text()) for folder in (VERSION_1, home / STATE))
    assert (now.keys(), now["version"]) == (then.keys(), then["version"])


def test_the_plugins_figures(home, config):
    lay_out(home, {"plan.json": f"{STATE}/plan-limits", "approvals.json": f"{STATE}/approvals"})
    [plan] = StoredPlans([str(config)]).read(1798565520_000)
    assert [window["percent"] for window in plan["windows"]] == [62, 31.5]
    assert [(one["example"], one["rule"]) for one in most_approved(CLAUDE)] == [("npm test", "Bash(npm test *)")]


def test_a_pinned_copy_opens_without_its_log(home, config):
    lay_out(home, {"one.jsonl": f"{DATA}/agent-watcher/pins/{without_top(home)}/{PROJECT}"})
    assert [sessions()["one"][name] for name in ("title", "pinned")] == ["Clear the build", True]


@needs_control
def test_the_provider_and_its_secrets(home):
    lay_out(home, {"swarms.json": CONFIG, "keys.json": STATE})
    assert (model_access().provider, model_access().headers) == (
        "openrouter",
        {"authorization": "Bearer a-made-up-key"},
    )
    assert mcp_servers()["demo"].headers == {"Authorization": "Bearer a-made-up-mcp-token"}


SENDING = {"type": "tool", "tool": "mcp__demo__send"}
SENT = [("mcp__demo__send", '{"letter":"信"}')]


@pytest.mark.parametrize(
    ("definition", "state", "calls"),
    [
        (SENDING, {"status": "running"}, SENT),
        (SENDING, {"status": "pending"}, SENT),
        (SENDING, {"status": "stopped"}, SENT),
        (SENDING, {"status": "failed", "error": "it reached its limit of 5 seconds"}, SENT),
        (SENDING, {"status": "failed", "error": "no such letter"}, []),
        (SENDING, {"status": "pending", "started_at": None}, []),
        (SENDING, {"status": "done"}, []),
        ({"type": "agent"}, {"status": "running", "tool": "Bash"}, [("Bash", "(its arguments were not stored)")]),
        ({"type": "agent"}, {"status": "running", "tool": "Bash", "is_held": True}, []),
        ({"type": "agent"}, {"status": "running", "tool": "Read"}, []),
        ({"type": "agent"}, {"status": "running", "tool": "mcp__swarm__read_context"}, []),
        ({"type": "agent"}, {"status": "running"}, []),
    ],
)
def test_a_call_that_was_cut_off_is_known_as_open(home, definition, state, calls):
    lay_out_swarms(home)
    with closing(sqlite3.connect(home / DATA / "agent-watcher/swarms/swarms.sqlite3")) as db, db:
        design = json.loads(*db.execute("SELECT body FROM run_designs").fetchone())
        design["topology"]["nodes"][1] |= definition
        db.execute("UPDATE run_designs SET body = ?", [json.dumps(design).encode()])
        node = json.loads(*db.execute("SELECT body FROM nodes WHERE id = 'b'").fetchone())
        node |= {"started_at": "2026-12-29T17:31:59.135Z", "input": {"letter": "信"}} | state
        body = json.dumps(node, ensure_ascii=False).encode()
        db.execute("UPDATE nodes SET status = ?, body = ? WHERE id = 'b'", [node["status"], body])
    with closing(Database()) as database:
        nodes = Executions(database).load("46200c110133").nodes
    assert [(call.tool, call.arguments) for call in nodes["b"].open_calls] == calls
    assert (nodes["a"].open_calls, nodes["a"].result, nodes["b"].input) == ([], 6, {"letter": "信"})


def test_designs_and_templates_open_and_a_paused_execution_goes_on(home, bench):
    lay_out_swarms(home)
    bench.serve()
    assert [bench.ok("GET", f"/api/swarms/mine?revision={number}")["name"] for number in (1, 2)] == ["First", "Second"]
    assert "My template" in [one["name"] for one in bench.ok("GET", "/api/swarm-templates")["templates"]]
    bench.execution = "46200c110133"
    bench.do("resume")
    ended = bench.ended()
    assert (ended["status"], node_of(ended, "b")["result"], node_of(ended, "a")["attempts"]) == ("done", 6, 1)
