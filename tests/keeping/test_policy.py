"""What is kept, the cap, and what `doctor` says of both."""

import json
import os
import plistlib
import shutil
import sys
from contextlib import nullcontext
from datetime import date
from types import SimpleNamespace

import pytest

from testkit.logwriter import Writer
from tests.support.history import command, sessions
from tests.support.keeping import age, copy_of, kept_ids
from tests.support.systems import SETTINGS, needs_links
from watcher.disk.files import now_ms
from watcher.sources.claude import retention

DAY_MS = 86_400_000


@pytest.fixture(autouse=True)
def without_claude_code(monkeypatch):
    monkeypatch.setattr("watcher.cli.setup.doctor._claude_code", lambda: ())


def said_by_doctor():
    findings = json.loads(command("doctor", "--json").out)["findings"]
    return " | ".join(finding["found"] for finding in findings if finding["about"] == "kept copies")


def session(config, name, days_old=0, cwd="/work/shop"):
    """Its copy takes a little over 100 kB."""
    log = Writer.within(config, name, cwd)
    log.prompt(f"Session {name}")
    log.finish(os.urandom(100_000).hex())
    age(log.path, days_old)
    return log.path


def cap_for(count):
    command("config", "keep_gb", (count + 0.5) * 106_000 / 1e9)


def days_later(monkeypatch, days):
    monkeypatch.setattr("watcher.keeping.cap.now_ms", lambda: now_ms() + int(days * DAY_MS))


@pytest.mark.parametrize("saved", [b'\xef\xbb\xbf{"cleanupPeriodDays": 7}', b'{"cleanupPeriodDays": 7,}'])
def test_a_period_counts_also_in_a_file_with_a_byte_order_mark_or_a_mistake(config, saved):
    session(config, "one")
    (config / "settings.json").write_bytes(saved)
    assert ("cleanupPeriodDays is set" in command("keep").out, kept_ids()) == (True, [])


@pytest.mark.parametrize("given", ["{home}/link", "work/cl*", "{home}/*/client[1]"])
@needs_links
def test_a_project_is_left_out_by_a_link_to_it_or_with_a_star(home, config, given):
    (project := home / "work/client[1]").mkdir(parents=True)
    (home / "link").symlink_to(project)
    session(config, "secret", cwd=str(project))
    session(config, "open")
    command("config", "keep_except", given.format(home=home))
    command("keep")
    assert kept_ids() == ["open"]


@pytest.mark.parametrize(
    "file", ["config/settings.json", "managed/managed-settings.json", "managed/managed-settings.d/10-logs.json"]
)
def test_a_chosen_period_turns_keeping_off_but_not_a_pin_or_the_setting(home, config, file):
    session(config, "one", days_old=8)
    session(config, "two")
    (home / file).parent.mkdir(parents=True, exist_ok=True)
    (home / file).write_text('{"cleanupPeriodDays": 7}')
    command("pin", "two")
    assert (f"cleanupPeriodDays is set in {home / file}" in command("keep").out, kept_ids()) == (True, ["two"])
    assert "1 session will be deleted with no copy kept, the first at any time: one" in said_by_doctor()
    command("config", "keep", "true")
    command("keep")
    assert (kept_ids(), "unkept" in said_by_doctor()) == (["one", "two"], False)


@pytest.mark.parametrize("name", ["settings.json", "settings.local.json"])
def test_a_project_that_chooses_a_period_is_left_out_alone(home, config, name):
    (home / "client/.claude").mkdir(parents=True)
    (home / "client/.claude" / name).write_text('{"cleanupPeriodDays": 7}')
    session(config, "secret", cwd=str(home / "client"))
    session(config, "open")
    command("keep")
    assert (kept_ids(), "(1 in excluded projects)" in said_by_doctor()) == (["open"], True)
    command("config", "keep", "true")
    command("keep")
    assert kept_ids() == ["open", "secret"]


def in_desktop(log):
    modified = log.stat().st_mtime_ns
    records = (json.loads(line) | {"entrypoint": "claude-desktop"} for line in log.read_bytes().splitlines())
    log.write_bytes(b"".join(json.dumps(record).encode() + b"\n" for record in records))
    os.utime(log, ns=(modified, modified))


@pytest.mark.parametrize(
    ("own", "managed", "days"),
    [
        ({}, {}, None),
        ({"cleanupPeriodDays": 7}, {}, None),
        ({"desktopSessionCleanupPeriodDays": 7}, {}, 30),
        ({"desktopSessionCleanupPeriodDays": 90, "cleanupPeriodDays": 7}, {}, 90),
        ({"desktopSessionCleanupPeriodDays": 90}, {"desktopSessionCleanupPeriodDays": 0}, None),
        ({"desktopSessionCleanupPeriodDays": 90}, {"cleanupPeriodDays": 7}, 7),
    ],
)
def test_the_doctor_knows_when_a_log_of_claude_desktop_goes(home, config, own, managed, days):
    in_desktop(log := session(config, "app"))
    (config / "settings.json").write_text(json.dumps(own))
    (home / "managed").mkdir()
    (home / "managed/managed-settings.json").write_text(json.dumps(managed))
    if days is None:
        assert "will be deleted" not in said_by_doctor()
    else:
        assert f"the first on {date.fromtimestamp(log.stat().st_mtime + days * 86_400)}: app" in said_by_doctor()


def test_a_period_for_claude_desktop_stops_the_keeping_of_its_sessions_alone(config):
    in_desktop(session(config, "app"))
    session(config, "terminal")
    (config / "settings.json").write_text('{"desktopSessionCleanupPeriodDays": 90}')
    command("keep")
    assert (kept_ids(), "off for the desktop app of Claude Code" in said_by_doctor()) == (["terminal"], True)
    command("config", "keep", "true")
    command("keep")
    assert kept_ids() == ["app", "terminal"]


def test_no_last_copy_is_dropped_for_a_log_of_claude_desktop_that_stays(config):
    gone = session(config, "gone", days_old=40)
    command("keep")
    gone.unlink()
    cap_for(1)
    in_desktop(session(config, "app", days_old=25))
    command("keep")
    assert "will be dropped" not in said_by_doctor()
    session(config, "terminal", days_old=25)
    command("keep")
    assert "will be dropped" in said_by_doctor()


def test_a_period_counts_in_a_profile_of_macos(home, monkeypatch):
    profile = home / "com.anthropic.claudecode.plist"
    profile.write_bytes(plistlib.dumps({"cleanupPeriodDays": 7}, fmt=plistlib.FMT_BINARY))
    monkeypatch.setattr(retention, "_PROFILES", str(home))
    monkeypatch.setattr(retention, "sys", SimpleNamespace(platform="darwin"))
    assert retention.retention([]) == (7, f"cleanupPeriodDays is set in {profile}", True, None)


def test_a_period_counts_in_the_registry_of_windows(monkeypatch):
    def open_key(hive, path):
        if (hive, path) != ("user", r"SOFTWARE\Policies\ClaudeCode"):
            raise FileNotFoundError
        return nullcontext({"Settings": ('{"cleanupPeriodDays": 3}', 1)})

    winreg = SimpleNamespace(
        HKEY_LOCAL_MACHINE="machine", HKEY_CURRENT_USER="user", OpenKey=open_key, QueryValueEx=dict.__getitem__
    )
    monkeypatch.setitem(sys.modules, "winreg", winreg)
    monkeypatch.setattr(retention, "sys", SimpleNamespace(platform="win32"))
    assert retention.retention([]) == (3, r"cleanupPeriodDays is set in HKCU\SOFTWARE\Policies\ClaudeCode", True, None)


def test_turning_it_off_removes_the_spare_copies_and_no_last_one(config):
    gone, _ = session(config, "gone"), session(config, "there")
    command("keep")
    gone.unlink()
    command("config", "keep", "false")
    command("keep")
    assert (kept_ids(), sessions()["gone"]["kept"]) == (["gone"], True)
    assert (
        "off except for pinned sessions, since the setting keep is false; 1 session (1 with the log deleted"
        in said_by_doctor()
    )


@pytest.mark.parametrize("project", ["secret", "/work/secret", "work/Secret/"])
def test_a_project_is_left_out_with_its_worktrees_and_folders(config, project):
    folders = {"a": "/work/secret", "b": "/work/secret/.claude/worktrees/x", "c": "/work/secret/src"}
    for name, cwd in (folders | {"d": "/work/secrets"}).items():
        session(config, name, cwd=cwd)
    command("config", "keep_except", project)
    command("keep")
    assert (kept_ids(), "(3 in excluded projects)" in said_by_doctor()) == (["d"], True)


def test_nothing_is_kept_while_the_settings_have_a_mistake(home, config):
    session(config, "one")
    (home / f"{SETTINGS}/agent-watcher").mkdir(parents=True)
    (home / f"{SETTINGS}/agent-watcher/settings.toml").write_text("keep = flase")
    assert (command("keep").status, kept_ids()) == (2, [])


def test_past_the_cap_copies_whose_logs_exist_go_first_and_a_pin_never(config):
    logs = {name: session(config, name, days) for name, days in (("gone", 9), ("pinned", 1), ("old", 8), ("new", 2))}
    command("keep")
    command("pin", "pinned")
    logs["gone"].unlink()
    for count, left in ((3, ["gone", "old", "pinned"]), (2, ["gone", "pinned"])):
        cap_for(count)
        for _ in range(2):
            assert ("dropped" in command("keep").errors, kept_ids()) == (False, left)
    assert "2 sessions cannot be kept for now" in command("keep").errors


def test_a_log_that_expires_soon_takes_the_room_of_one_that_does_not(config):
    cap_for(1)
    session(config, "new")
    command("keep")
    session(config, "expiring", days_old=25)
    command("keep")
    assert kept_ids() == ["expiring"]


@pytest.fixture
def full(config):
    """The cap holds two last copies, and a third log is about to expire."""
    cap_for(2)
    logs = [session(config, "oldest", 29), session(config, "older", 28)]
    command("keep")
    for log in logs:
        log.unlink()
    return session(config, "waiting", 20)


def test_a_last_copy_goes_only_seven_days_after_that_was_announced(full, monkeypatch):
    assert command("keep").out.endswith(": oldest Session oldest\n")
    said = said_by_doctor()
    assert ("the last copy of 1 session will be dropped" in said, "on: oldest |" in said) == (True, True)
    assert "1 session will be deleted with no copy kept" in said
    days_later(monkeypatch, 6.9)
    command("keep")
    assert kept_ids() == ["older", "oldest"]
    days_later(monkeypatch, 7.1)
    command("keep")
    assert (kept_ids(), "dropped" in said_by_doctor()) == (["older", "waiting"], False)


def test_a_pin_saves_an_announced_copy_and_the_next_gets_its_own_seven_days(full, monkeypatch):
    command("keep")
    command("pin", "oldest")
    days_later(monkeypatch, 8)
    assert (command("keep").errors.rstrip().endswith("on: older"), kept_ids()) == (True, ["older", "oldest"])


def test_raising_the_cap_takes_the_announcement_back(full, monkeypatch):
    command("keep")
    cap_for(3)
    days_later(monkeypatch, 8)
    assert (command("keep").errors, kept_ids()) == ("", ["older", "oldest", "waiting"])


def test_no_last_copy_is_announced_for_a_log_that_has_time(full):
    age(full, 3)
    assert ("dropped" in command("keep").errors, kept_ids()) == (False, ["older", "oldest"])


def test_a_copy_that_holds_a_deleted_subagent_is_no_spare(whole):
    command("keep")
    shutil.rmtree(whole.path.with_suffix(""))
    command("config", "keep_gb", "0.0000001")
    assert ("will be dropped" in command("keep").errors, copy_of(whole.path).exists()) == (True, True)


def test_a_nearly_full_disk_is_left_alone_and_costs_no_last_copy(full, monkeypatch):
    cap_for(9)
    disk = SimpleNamespace(total=10**12, free=10**9 + 20_000)
    monkeypatch.setattr("shutil.disk_usage", lambda _: disk)
    errors = command("keep").errors
    assert ("The disk is nearly full" in errors, "dropped" in errors) == (True, False)
    assert kept_ids() == ["older", "oldest"]
