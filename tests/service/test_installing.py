import os
import plistlib
import shutil
import socket
import stat
import sys
from xml.etree import ElementTree

import psutil
import pytest

from testkit.launch import launched
from tests.cli.test_commands import fetch
from tests.service.conftest import run
from tests.support.served import wait_until
from tests.support.systems import KILLED, ON_WINDOWS, needs_control, needs_links
from watcher.base.errors import Refusal
from watcher.base.state_files import state_path
from watcher.cli.service import _steady_port
from watcher.server.token import stored_token
from watcher.service.environment import carried_variables
from watcher.service.instance import running_servers, running_service
from watcher.service.log import log_path
from watcher.service.managers import Launchd, Scheduler, Systemd
from watcher.storage.settings_file import change_setting, settings_path, stored_settings

MANAGERS = {kind.__name__: kind(print) for kind in (Systemd, Launchd, Scheduler)}
HAS_SYSTEMD = shutil.which("systemd-analyze")
ODD = """a b%h$HOME"q'\\ 中文&<"""


def files_in(home):
    return {path for path in home.rglob("*") if path.is_file() and path.suffix != ".lock"}


@pytest.mark.parametrize("name", ["Scheduler"] if ON_WINDOWS else MANAGERS)
def test_it_is_installed_twice_serves_and_is_taken_away(managers, log, name):
    log.prompt("Hi")
    managers.name = name
    paths = MANAGERS[name].paths()
    first = managers.service("install", "--port", "0")
    assert first.returncode == 0, first.stderr
    assert all(f"Wrote {path}\n" in first.stdout for path in paths)
    before = running_service()
    assert managers.service("install").returncode == 0
    (server,) = running_servers()
    assert (server.address, server.pid != before.pid) == (before.address, True)
    assert [row["run_id"] for row in fetch(f"{server.address}/api/sessions?token={stored_token()}")["sessions"]] == [
        "one"
    ]
    assert f"Running at {server.address}" in managers.service("status").stdout

    removed = managers.service("uninstall")
    assert all(f"Removed {path}\n" in removed.stdout and not path.exists() for path in paths)
    assert (running_servers(), stored_settings(), (managers.folder / "registered").exists()) == ([], {}, False)
    assert ON_WINDOWS or not settings_path().parent.exists()  # there the log lies in it too
    assert name == "Scheduler" or not paths[0].parent.exists()
    assert (managers.service("status").returncode, managers.service("uninstall").returncode) == (3, 0)


@needs_control
def test_flags_become_settings_and_no_secret_is_written_or_shown(managers, home):
    change_setting("stall_after", 7)
    secrets = {"ANTHROPIC_API_KEY": "made-up-SECRET", "WATCHER_CONTROL_KEY": "chosen-SECRET"}
    flags = "--control", "--stall-after", 9, "--notify-after", 5, "--notify", "json://me:SECRET@127.0.0.1:1/"
    done = managers.service("install", "--port", 0, *flags, **secrets)
    assert "The service does not get ANTHROPIC_API_KEY" in done.stdout
    assert (running_service().controls, stored_settings()["stall_after"]) == (True, 9)
    shown = done.stdout + done.stderr + managers.service("status").stdout + str(managers.calls())
    for secret, owner in (("SECRET", settings_path()), (stored_token(), state_path("token.json"))):
        assert secret not in shown
        assert [path for path in files_in(home) if secret.encode() in path.read_bytes()] == [owner]
    assert not state_path("control-keys.json").exists()
    assert stat.S_IMODE(log_path().stat().st_mode) == 0o600

    change_setting("notify_after", 6)
    managers.service("uninstall")
    assert stored_settings() == {"stall_after": 7, "notify_after": 6}


@pytest.mark.parametrize(
    ("name", "failing", "said"),
    [
        ("Systemd", "show", "watcher service run"),
        ("Systemd", "restart", "it went wrong"),
        ("Launchd", "print", "logged in"),
        ("Launchd", "bootstrap", "it went wrong"),
        ("Scheduler", "/Run", "it went wrong"),
    ],
)
def test_a_failed_install_leaves_nothing(managers, home, name, failing, said):
    if ON_WINDOWS and name != "Scheduler":
        pytest.skip("Windows has no such manager")
    managers.name = name
    done = managers.service("install", "--port", "0", FAILING=failing)
    assert (done.returncode, said in done.stderr) == (2, True)
    assert (files_in(home), (managers.folder / "registered").exists()) == (set(), False)


@needs_control
def test_a_server_that_cannot_start_fails_the_install_and_the_earlier_one_comes_back(managers, home):
    managers.service("install", "--port", "0")
    state_path("channel.sock").mkdir()
    state_path("channel.lock").mkdir()
    done = managers.service("install", "--control")
    assert (done.returncode, "could not start: cannot open the plugin's socket" in done.stderr) == (2, True)
    wait_until(running_service)
    assert (running_service().controls, "control" in stored_settings()) == (False, False)


def test_a_port_that_is_taken_is_refused_if_named_and_else_replaced_for_good(managers, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "cannot listen" in managers.service("install", "--port", port).stderr
        monkeypatch.setattr("watcher.server.listen.DEFAULT_PORT", port)
        assert _steady_port("127.0.0.1", None) > port


def test_it_takes_over_from_a_server_in_a_terminal(managers, home):
    with launched(home, "--port", "0") as first:
        done = managers.service("install", "--port", first.origin.rpartition(":")[2])
        assert f"once you stop the watcher at {first.origin}" in done.stdout
        wait_until(lambda: "cannot listen" in managers.status()["fault"])
    wait_until(running_service)
    assert running_service().address == first.origin


def test_status_doctor_and_open_name_a_mistake_in_the_settings_until_it_is_mended(managers):
    managers.service("install", "--port", "0")
    good = settings_path().read_text()
    settings_path().write_text(f"{good}contrl = true\n")
    assert "did you mean control" in managers.service("restart").stderr
    psutil.Process(running_service().pid).kill()
    wait_until(lambda: "did you mean control" in log_path().read_text())
    assert f"the server ended with status {KILLED}" in log_path().read_text()
    assert "did you mean control" in managers.status()["fault"]
    assert "the service is not running" in run("open").stderr
    assert "fault service" in run("doctor", PATH=str(managers.folder)).stdout
    settings_path().write_text(good)
    wait_until(lambda: managers.status()["running"])


@pytest.mark.parametrize(("words", "said"), [(["--token", "abc"], "stored token"), (["."], "watcher config logs")])
def test_what_is_no_setting_is_refused(managers, words, said):
    assert said in managers.service("install", *words).stderr


def test_places_are_carried_over_in_a_form_that_holds_in_any_folder(monkeypatch, home):
    monkeypatch.chdir(home)
    monkeypatch.setenv("CODEX_HOME", "codex")
    first, second = str(home / "bin"), str(home / "opt")
    monkeypatch.setenv("PATH", os.pathsep.join([first, ".", "node_modules/.bin", first, "", second]))
    carried = carried_variables()
    assert (carried["CODEX_HOME"], carried["PATH"]) == (str(home / "codex"), first + os.pathsep + second)
    assert "ANTHROPIC_BASE_URL" not in carried


@pytest.mark.skipif(not HAS_SYSTEMD and (sys.platform != "linux" or not os.environ.get("CI")), reason="no systemd")
@pytest.mark.parametrize("folder", ["a b%h 中文", ODD])
@needs_links
def test_systemd_finds_no_fault_in_the_unit(tmp_path, folder):
    (python := tmp_path / folder).symlink_to(sys.executable)
    (unit := tmp_path / "agent-watcher.service").write_bytes(Systemd(print).contents(str(python), {"A": f"{ODD}\n"})[0])
    done = run(unit, command=["systemd-analyze", "--user", "--man=no", "verify"], XDG_RUNTIME_DIR=str(tmp_path))
    assert (done.returncode, unit.name in done.stderr) == (0, False), done.stderr
    assert """Environment="A=a b%%h$HOME\\"q'\\\\ 中文&<\\x0a"\n""" in unit.read_text()


def test_the_agent_keeps_odd_paths_and_spares_what_it_started():
    agent = plistlib.loads(Launchd(print).contents(f"/{ODD}/python", {"CODEX_HOME": ODD})[0])
    assert (agent["ProgramArguments"][0], agent["EnvironmentVariables"]) == (f"/{ODD}/python", {"CODEX_HOME": ODD})
    assert agent["RunAtLoad"] is agent["AbandonProcessGroup"] is True


def test_the_task_has_no_window_no_limit_and_no_special_rights(monkeypatch):
    monkeypatch.setenv("USERDOMAIN", "PC")
    monkeypatch.setenv("LOGNAME", "张&三")
    task = ElementTree.fromstring(Scheduler(print).contents(r"C:\a b&中 100%\python.exe", {})[0])
    wanted = {
        "Command": r'"C:\a b&中 100%\pythonw.exe"',
        "LogonTrigger/{*}UserId": "PC\\张&三",
        "RunLevel": "LeastPrivilege",
        "ExecutionTimeLimit": "PT0S",
        "DisallowStartIfOnBatteries": "false",
        "StopIfGoingOnBatteries": "false",
    }
    assert {name: task.findtext(f".//{{*}}{name}") for name in wanted} == wanted
    with pytest.raises(Refusal, match="for a variable"):
        Scheduler(print).contents(r"C:\%Path%\python.exe", {})
