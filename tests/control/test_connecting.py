"""`watcher connect` and `watcher disconnect`, with the real Claude Code."""

import json
import os

import pytest

from testkit.claude_cli import CLAUDE, environment
from testkit.controlled import controlled, run_watcher
from testkit.launch import NO_API
from tests.support.history import command
from tests.support.scripts import DIALOG, say, touching
from watcher.control import install


def said(home, command):
    done = run_watcher(home, command)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_both_say_what_they_changed_and_change_nothing_the_second_time(home, config):
    (settings := config / "settings.json").write_text('{"model": "opus"}')
    assert "Installed and enabled agent-watcher@agent-watcher" in said(home, "connect")
    connected = settings.read_text()
    assert json.loads(connected)["enabledPlugins"] == {"agent-watcher@agent-watcher": True}
    assert said(home, "connect").startswith("Already connected")
    assert settings.read_text() == connected
    assert "Uninstalled agent-watcher@agent-watcher" in said(home, "disconnect")
    assert {name: value for name, value in json.loads(settings.read_text()).items() if value} == {"model": "opus"}
    assert list(config.rglob("*agent-watcher*")) == []
    assert said(home, "disconnect").startswith("Not connected")


def test_mods_that_are_off_are_named(home, config):
    (config / "settings.json").write_text('{"disableAllHooks": true}')
    done = run_watcher(home, "connect")
    assert (done.returncode, "mods off" in done.stderr, "disableAllHooks" in done.stderr) == (2, True, True)
    assert not (config / "agent-watcher").exists()


@pytest.mark.parametrize(
    ("version", "cause"),
    [
        (None, "there is no `claude` on PATH"),
        ("2.1.332 (Claude Code)", "2.1.332 is too old: the plugin needs 2.1.333"),
        ("?", "names no version"),
    ],
)
def test_a_missing_or_old_claude_code_is_named(home, config, version, cause):
    (programs := home / "bin").mkdir()
    if version:
        (programs / "claude").write_text(f"#!/bin/sh\necho '{version}'\n")
        (programs / "claude").chmod(0o755)
    done = run_watcher(home, "connect", programs=programs)
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert not (config / "agent-watcher").exists()


def test_both_commands_ask_claude_code_whether_the_plugin_loads(home, config, monkeypatch):
    """As with a version that lacks one of its events."""
    for name in list(os.environ):
        monkeypatch.delenv(name)
    for name, value in (environment(home, NO_API) | {"PATH": str(CLAUDE.parent)}).items():
        monkeypatch.setenv(name, value)
    said(home, "connect")
    files = install._files
    monkeypatch.setattr(
        install,
        "_files",
        lambda folder: {
            name: data.replace(b'"session.state"', b'"session.mood"') for name, data in files(folder).items()
        },
    )
    for name, status in (("connect", 2), ("doctor", 1)):
        done = command(name)
        assert (done.status, '"session.mood" is not an event' in done.out + done.errors) == (status, True)


def test_a_running_session_follows_connect_and_disconnect(home):
    with controlled(home) as rig:
        rig.start_watcher()
        rig.connect()
        said(home, "disconnect")
        rig.begin({"Hello": [say("Hi."), *touching()["Make a file"]]})
        rig.terminal.shows("Hi.")
        [row] = rig.terminal.until(lambda: rig.ask("/api/sessions")[1]["sessions"])
        assert (row["controllable"], rig.act("send", text="Go on")[1]["code"]) == (False, "unreachable")
        rig.connect()
        rig.row()
        rig.do("send", text="Go on")
        rig.prompt()
        said(home, "disconnect")
        assert rig.act("allow", pending_id="toolu_1")[0] == 409
        rig.terminal.shows(DIALOG)
        assert not (rig.cwd / "made").exists()
