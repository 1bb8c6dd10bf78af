import errno
import json
import logging
import os
import signal
import socket
import subprocess
import sys
import urllib.request
from types import SimpleNamespace

import pytest

from testkit.launch import PATIENCE, WATCHER, launched
from testkit.logwriter import Writer
from tests.support.ctrl_c import INTERRUPTIBLE, press_ctrl_c
from tests.support.history import command
from tests.support.served import wait_until
from tests.support.systems import ON_WINDOWS, needs_signals
from watcher import __version__
from watcher.cli import exporting, faults, serving
from watcher.server import listen
from watcher.sources.roots import newest_session_in
from watcher.sources.source import Root


def run(*words):
    return subprocess.run([*WATCHER, *map(str, words)], capture_output=True, encoding="utf-8", timeout=60)


def fetch(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as answer:
        return json.load(answer)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["/no/such"], "/no/such"),
        (["/no/\x1b[2Jsuch\nline"], "such line"),
        (["--timezone", "Mars/Base"], "Mars/Base"),
        (["--port", "70000"], "70000"),
        (["--stall-after", "nan"], "positive"),
        (["--host", "0.0.0.0", "--no-token"], "localhost only"),
        (["--token", ""], "--token"),
        (["--otlp", "nowhere"], "--otlp: this is not an address"),
        (["replay", "LOG", "--speed", "0"], "positive"),
        (["replay", "TEXT"], "notes.txt is not an agent's log"),
        (["export", "TEXT"], "notes.txt is not an agent's log"),
        (["export", "LOG", "--format", "pdf"], "pdf"),
        (["export", "FOLDER"], "folder"),
        (["export", "LOG", "-o", "/no/such/out.json"], os.path.normpath("/no/such/out.json")),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(log, home, words, cause):
    log.prompt("Hi")
    (home / "notes.txt").write_text("Dear diary\n")
    done = run(*({"LOG": log.path, "TEXT": home / "notes.txt", "FOLDER": home}.get(word, word) for word in words))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_help_version_and_export(log):
    log.prompt("你好")
    assert "watcher replay SESSION" in run("--help").stdout
    assert __version__ in run("--version").stdout
    assert json.loads(run("export", log.path, "--format", "json").stdout)["nodes"][0]["text"] == "你好"


def test_a_busy_port_is_passed_over_unless_it_was_named(monkeypatch):
    with listen.listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(listen, "DEFAULT_PORT", port)
        with listen.listen("127.0.0.1", None) as following:
            assert following.getsockname()[1] > port
        done = run("--port", port, "--no-open")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"port {port}" in done.stderr


def test_beyond_loopback_it_warns_and_names_an_address_for_other_devices(capsys):
    listener = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 7317))  # no test listens beyond loopback
    serving._announce(serving._links(listener, "/", {}, "t", None, None), listener, [], [])
    printed = capsys.readouterr()
    assert printed.out.startswith("agent-watcher is at http://127.0.0.1:7317/?token=t\n")
    assert ("From another device" in printed.out, "unencrypted" in printed.err) == (True, True)


def test_inside_a_project_it_opens_on_the_newest_session(config, home, tmp_path):
    project = tmp_path / "shop"
    (project / "src").mkdir(parents=True)
    Writer.within(config, "mine", str(project)).prompt("Hi")
    Writer.within(config, "newer").prompt("Hi")
    with launched(home, "--port", 0, cwd=project / "src") as inside, launched(home, "--port", 0) as outside:
        assert "/sessions/mine?token=" in inside.address
        assert outside.address == f"{outside.origin}/?{inside.address.partition('?')[2]}"


@pytest.mark.parametrize(("logged", "stood_in"), [("SHOP", "shop"), ("caf\u00e9", "cafe\u0301")], ids=ascii)
def test_a_project_is_found_under_another_spelling_of_its_folder(config, monkeypatch, tmp_path, logged, stood_in):
    (tmp_path / stood_in).mkdir()
    Writer.within(config, "mine", str(tmp_path / logged)).prompt("Hi")
    monkeypatch.chdir(tmp_path / stood_in)
    monkeypatch.setattr("watcher.sources.claude.source.normcase", str.lower)  # as on Windows
    assert newest_session_in([Root(str(config / "projects"))]) == "mine"


def test_a_reserved_port_is_passed_over(monkeypatch):
    refusals = [PermissionError(errno.EACCES, "Reserved")]

    def bind(self, address):
        if refusals:
            raise refusals.pop()
        socket.SocketType.bind(self, (address[0], 0))

    monkeypatch.setattr(socket.socket, "bind", bind)
    with listen.listen("127.0.0.1", None):
        assert not refusals


def test_replay_opens_the_player(log, home):
    log.prompt("Hi")
    with launched(home, "replay", log.path, "--speed", "2.5", "--port", 0, "--no-token") as server:
        assert server.address.endswith("/sessions/one?replay=2.5")


@pytest.mark.parametrize("ending", ["SIGINT", pytest.param("SIGHUP", marks=needs_signals)])
def test_the_demo_writes_its_sessions_and_tidies_up(home, monkeypatch, tmp_path, ending):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with launched(home, "demo", "--port", 0, "--no-token", command=INTERRUPTIBLE, quiet=True) as server:
        wait_until(
            lambda: any(row["status"] == "needs_you" for row in fetch(server.origin + "/api/sessions")["sessions"])
        )
        total = 11 if ON_WINDOWS else 12  # 5 past, 6 live, and the first of a swarm
        wait_until(lambda: fetch(server.origin + "/api/sessions")["total"] >= total)
        assert "codex" in {row["program"] for row in fetch(server.origin + "/api/sessions")["sessions"]}
        assert list(tmp_path.glob("watcher-demo-*"))
        if ending == "SIGINT":
            press_ctrl_c(server.process)
        else:
            server.process.send_signal(signal.SIGHUP)
        assert (server.process.communicate(timeout=PATIENCE)[1], server.process.returncode) == ("", 0)
    assert not list(tmp_path.glob("watcher-demo-*"))


def test_progress_on_a_terminal_only_adds_to_its_line(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    terminal = exporting._Terminal()
    for done in (0.11, 0.15, 0.5):
        terminal.show_progress("read", done)
    terminal.say("Wrote it")
    assert capsys.readouterr().err == "Exporting: 10% 50%\nWrote it\n"


def test_a_logged_fault_cannot_move_the_cursor():
    record = logging.makeLogRecord({"msg": "in \x1b]0;title\x07a\x9b2J\rb"})
    assert faults.InertFormatter().format(record) == "in a\ufffd2J\ufffdb"


def test_a_mistyped_command_of_the_service_lists_only_those_for_people():
    choices = command("service", "stat").errors.partition("choose from ")[2].partition(")")[0]
    assert choices.replace("'", "") == "install, status, restart, uninstall, run"


@pytest.mark.parametrize("words", [["search", "invoices"], ["why", "total.py"], ["troubles"]])
def test_without_any_session_a_report_says_where_it_has_looked(config, words):
    done = command(*words)
    assert (done.status, f"no sessions yet in {config / 'projects'}" in done.errors) == (0, True)


def test_disconnect_needs_no_claude_code_where_nothing_was_connected(home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    assert command("disconnect").out == "Not connected; nothing was changed\n"
