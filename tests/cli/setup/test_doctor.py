"""`watcher doctor`: each fault is named, and its line mends it."""

import json
import os
import shlex
import sqlite3
import subprocess
from contextlib import closing
from types import SimpleNamespace

import pytest

from testkit.controlled import run_watcher
from testkit.launch import WATCHER
from tests.support.history import command, reply
from tests.support.rules import write_rules
from tests.support.systems import DATA, ON_WINDOWS, needs_control, needs_sh
from watcher.base.command_lines import moving
from watcher.base.extras import install_line
from watcher.cli.setup import doctor, parts


@pytest.fixture(autouse=True)
def no_claude_code(home, monkeypatch):
    """The one on this machine's PATH must never run."""
    monkeypatch.setenv("PATH", str(home))


def findings(done):
    """Gives the first finding about each part."""
    return {one["about"]: one for one in reversed(json.loads(done)["findings"])}


def examined():
    done = command("doctor", "--json")
    found = findings(done.out)
    assert done.status == any(one["state"] == "fault" for one in found.values())
    return found


def test_a_new_home_has_no_fault_and_stays_empty(home):
    done = command("doctor")
    assert (done.status, list(home.iterdir())) == (0, [])
    assert f"note  logs         there is no {home / 'config/projects'} yet" in done.out
    assert ON_WINDOWS or "there is no `claude` on PATH" in done.out


def test_it_counts_the_logs_and_the_history(log, other):
    reply(log, "msg_1", 5)
    other.prompt("Go")
    command("usage")
    found = examined()
    assert [found[about]["found"][:10] for about in ("logs", "history")] == ["2 sessions"] * 2
    assert {found[about]["state"] for about in ("file events", "alert rules", "extras")} == {"ok"}
    assert found["extras"]["found"].endswith("otlp, mcp, nats")


@needs_sh
def test_a_damaged_history_is_mended_by_its_line(log, store_path):
    reply(log, "msg_1", 5)
    command("usage")
    store_path.write_bytes((data := store_path.read_bytes())[:8192] + bytes(len(data) - 8192))
    history = examined()["history"]
    assert (history["state"], history["found"]) == ("fault", f"{store_path} is damaged")
    line = history["mend"].replace("&& watcher", f"&& {shlex.join(WATCHER)}")
    subprocess.run(line, shell=True, check=True, env=os.environ | {"PATH": os.defpath}, capture_output=True)
    assert examined()["history"]["state"] == "ok"


def test_a_newer_history_is_named_and_left_alone(log, store_path):
    command("usage")
    with closing(sqlite3.connect(store_path)) as db:
        db.execute("PRAGMA user_version = 99")
    assert "newer version" in examined()["history"]["found"]
    assert list(store_path.parent.glob("*newer*")) == []


def test_a_file_in_the_place_of_the_data_folder(home):
    (home / DATA).write_text("a file")
    history = examined()["history"]
    assert history["found"].startswith(f"{home / DATA} cannot be written")
    assert history["mend"] == moving(str(home / DATA), f"{home / DATA}.old")


def test_a_bad_rule_and_a_missing_extra(monkeypatch):
    write_rules("[rules.a]\npattern = '(x'")
    monkeypatch.setattr(parts, "has_otlp", lambda: False)
    found = examined()
    assert (found["alert rules"]["state"], "line 3" in found["alert rules"]["found"]) == ("fault", True)
    assert (found["traces"]["state"], found["traces"]["mend"]) == (
        "note",
        install_line("otlp"),
    )


def test_a_locked_log_a_network_drive_and_no_more_watches(log, config, monkeypatch):
    def refuse(*_, **__):
        raise OSError("OS file watch limit reached")

    log.prompt("Go")
    monkeypatch.setattr(doctor, "watch", refuse)
    monkeypatch.setattr(doctor, "is_readable", lambda path: str(path) != str(log.path))  # root may read anything
    found = examined()
    assert found["logs"]["found"] == f"{log.path} cannot be read"
    assert ("in Explorer" if ON_WINDOWS else "chmod") in found["logs"]["mend"]
    assert (found["file events"]["state"], "limit reached" in found["file events"]["found"]) == ("fault", True)
    mounts = [SimpleNamespace(mountpoint=str(at), fstype=kind) for at, kind in (("/", "ext4"), (config, "nfs4"))]
    monkeypatch.setattr(doctor.psutil, "disk_partitions", lambda all: mounts)
    assert "is on nfs4" in examined()["file events"]["found"]


@needs_control
def test_the_plugin_from_absent_to_outdated_with_the_real_claude_code(home, config):
    def plugin():
        found = findings(run_watcher(home, "doctor", "--json").stdout)
        assert found["Claude Code"]["found"].startswith("2.")
        return found["plugin"]["state"], found["plugin"]["mend"]

    assert plugin() == ("note", "watcher connect")
    run_watcher(home, "connect")
    assert plugin() == ("ok", None)
    (config / "agent-watcher/plugin/hooks/commands.js").write_text("older")
    assert plugin() == ("fault", "watcher connect")
