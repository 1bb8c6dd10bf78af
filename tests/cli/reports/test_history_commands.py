"""What the commands print, and how they name a session."""

import csv
import io
import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import suppress
from datetime import datetime

import pytest
from wcwidth import wcswidth

from testkit.launch import WATCHER
from testkit.logwriter import START, Writer
from tests.support.history import answer, command
from tests.support.liveness import write_liveness
from tests.support.systems import ON_WINDOWS, needs_pty, needs_sh
from watcher.cli.commands import COMMANDS, parse

if not ON_WINDOWS:
    import termios

pytestmark = pytest.mark.usefixtures("prices_at_hand")

CHINESE = "把订单服务里所有用到旧版库存接口的地方全部迁移到新接口 👩‍👩‍👧 并补上测试"
HOSTILE = "a\x1b]0;title\x07b\x1b[2J\x9b2J\r\u202ec"
PRINTING = [["ls"], ["search", "a"], *(["usage", "--by", by] for by in ("day", "session", "project", "model"))]


def on_a_terminal(words, columns=80, program=WATCHER, **variables):
    outer, inner = os.openpty()
    termios.tcsetwinsize(inner, (24, columns))
    environment = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "NO_COLOR")} | {"TERM": "xterm"}
    with subprocess.Popen([*program, *words], stdout=inner, stderr=inner, env=environment | variables):
        os.close(inner)
        data = b""
        with suppress(OSError):  # the way in which a terminal ends
            while more := os.read(outer, 65536):
                data += more
    os.close(outer)
    return data.decode()


@pytest.fixture
def two(config, log):
    log.prompt("A cart")
    log.finish("Done")
    other = Writer.within(config, "other", "/work/订单与库存管理后台服务")
    other.branch = "feature/迁移到新版库存接口"
    other.prompt(CHINESE + " a")
    other.finish("好了")


@pytest.mark.parametrize("columns", [20, 40, 61, 80, 200])
def test_everything_fits_the_width(two, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    for words in PRINTING:
        assert 0 < max(map(wcswidth, command(*words).out.splitlines())) <= columns, words


def test_columns_line_up_and_a_pipe_gets_all(two, monkeypatch):
    monkeypatch.delenv("COLUMNS", raising=False)
    lines = command("ls").out.splitlines()
    assert len({wcswidth(re.split("TITLE|A cart|把订单", line)[0]) for line in lines}) == 1
    assert (len(lines), CHINESE in "".join(lines), f"{datetime.fromtimestamp(START):%Y-%m-%d %H:%M}" in lines[1]) == (
        3,
        True,
        True,
    )


@needs_pty
def test_colour_is_only_for_a_terminal_that_wants_it(two):
    coloured, plain = on_a_terminal(["ls"], 50), on_a_terminal(["ls"], 50, NO_COLOR="1")
    assert ("\x1b[" in coloured, "\x1b" in plain, "\x1b" in command("ls").out) == (True, False, False)
    assert 45 < max(map(wcswidth, plain.splitlines()[-3:])) <= 50


@needs_pty
def test_a_long_indexing_shows_a_bar_on_a_terminal_only(two):
    imports = "from watcher.cli import main; from watcher.cli.reports import updating"
    impatient = f"{imports}; updating._PATIENCE_SECONDS = -1; main()"
    assert re.search(r"Reading logs +\d+%\|", on_a_terminal(["usage"], program=[sys.executable, "-c", impatient]))
    assert subprocess.run([sys.executable, "-c", impatient, "ls"], capture_output=True).stderr == b""


@pytest.mark.parametrize("form", [[], ["--csv"], ["--json"]])
def test_no_escape_sequence_of_a_log_is_printed(config, form):
    log = Writer.within(config, "a\x9b" if ON_WINDOWS else "a\x1b[2J\x9b", f"/work/{HOSTILE}")
    log.branch = log.model = HOSTILE
    log.prompt(HOSTILE)
    log.edit(HOSTILE, "a", "b")
    for words in PRINTING:
        done = command(*words, *form)
        assert done.out and not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", done.out + done.errors), words


def test_a_likely_slip_gets_its_hint_and_a_removal_is_said(log):
    log.prompt("Fix the cart")
    assert "did you mean: watcher search" in command("serach", "cart").errors
    assert "no session matches any of these words" in command("search", "okapi", "gnu").errors
    assert "swarm template csv-charts > swarm.json" in command("swarm", "check", "csv-charts").errors
    command("name", "one", "Mine")
    command("pin", "one")
    assert command("name", "one").out.startswith("Removed the name Mine.")
    assert command("forget", "one").out.startswith("Forgot one, and removed its pinned copy.")


@pytest.mark.parametrize("title", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", 'a",=1', "a;=1"])
def test_a_title_stays_text_in_a_spreadsheet(log, title):
    log.prompt(title)
    log.finish("1")
    for words in (["ls"], ["search", "1"], ["usage", "--by", "session"]):
        printed = command(*words, "--csv").out
        assert next(csv.DictReader(io.StringIO(printed)))["title"].replace("'", "") == title.strip()
        cells = [cell for mark in ",;" for row in csv.reader(io.StringIO(printed), delimiter=mark) for cell in row]
        assert [cell for cell in cells if cell.startswith(tuple("=+-@\t"))] == []


@pytest.mark.parametrize("words", [["ls"], ["usage", "--csv"], ["search", "a", "--json"], ["status"]])
def test_a_closed_pipe_gets_no_traceback(two, words):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*WATCHER, *words], stdout=writing, stderr=subprocess.PIPE, timeout=60)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("closing", [">&-", "2>&-"])
@needs_sh
def test_a_closed_stream_gets_no_traceback_and_sends_nothing_to_the_other(closing):
    done = subprocess.run(f"{shlex.join(WATCHER)} ls --json {closing}", shell=True, capture_output=True, timeout=60)
    assert (done.returncode, done.stdout in (b"", b'{"sessions":[]}\n'), b"Traceback" in done.stderr) == (
        0,
        True,
        False,
    )


def test_with_no_sessions_the_answers_are_empty_and_say_where_it_looked(config):
    done = command("ls", "--json")
    assert (json.loads(done.out), str(config) in done.errors) == ({"sessions": []}, True)
    assert (answer("usage")["rows"], answer("usage")["total"]["cost_usd"], command("status").out) == ([], 0, "idle\n")


def test_a_session_is_named_by_a_path_an_id_a_prefix_or_latest(config, monkeypatch):
    for age, name in enumerate(("abd-2", "abc-1", "abc")):
        log = Writer.within(config, name, now=1.8e9 - 60 * age)
        log.prompt(name)
        log.spawn("Explore", "Look", "Look")
    monkeypatch.chdir(log.path.parent)  # where each id is a folder's name too
    named = ("abc", "ABC-", "abd", "latest", "abc-1.jsonl", log.path)
    found = [json.loads(command("export", words).out)["title"] for words in named]
    assert found == ["abc", "abc-1", "abd-2", "abd-2", "abc-1", "abc"]
    assert ("abc, abc-1, abd-2" in command("wait", "ab").errors, command("export", "zz").status) == (True, 2)


def test_a_folder_does_not_shadow_the_command_of_its_name(home, monkeypatch):
    monkeypatch.chdir(home)
    (home / "status").mkdir()
    assert parse(["status"])[0] is COMMANDS["status"]
    assert parse(["./status"])[1].paths == ["./status"]


def test_status_counts_the_live_sessions_without_the_history(config, log, other, store_path):
    log.prompt("Go")
    other.call("AskUserQuestion")
    for name in ("over", "idle"):
        Writer.within(config, name).finish("Done")
    write_liveness(config, "idle", "idle")
    assert command("status").out == "1 needs you, 1 working, 1 your turn\n"
    assert (answer("status")["stalled"], store_path.exists()) == (0, False)
    log.call("AskUserQuestion")
    assert command("status").out == "2 needs you, 1 your turn\n"  # a script finds the same words for any count


def test_status_loads_only_what_it_needs(log):
    log.prompt("Go")
    loaded = subprocess.run([sys.executable, "-X", "importtime", *WATCHER[1:], "status"], capture_output=True).stderr
    assert b"watcher.views.status" in loaded
    assert re.findall(rb"\| +(asyncio|logging|sqlite3|watcher.history|watcher.server)\n", loaded) == []


def test_wait_returns_when_the_work_stops(log, monkeypatch):
    log.prompt("Go")
    late = command("wait", "one", "--timeout", "0")
    assert (late.status, late.out) == (124, "working\n")
    steps = [lambda: log.say("On it"), lambda: log.finish("Done")]
    monkeypatch.setattr("watcher.cli.status.time.sleep", lambda _: steps.pop(0)())
    done = command("wait", "latest")
    assert (done.status, done.out, steps) == (0, "done\n", [])


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("us", "usage"),
        ("usage --by w", "week"),
        ("ls --proj", "--project"),
        ("wait o", "one other"),
        ("--no-op", "--no-open"),
    ],
)
@needs_sh
def test_bash_completes_commands_flags_and_sessions(two, home, line, offered):
    (program := home / "watcher").write_text(f'#!/bin/sh\nexec {shlex.join(WATCHER)} "$@"\n')
    program.chmod(0o700)
    script = f"""
        eval "$(watcher completion bash)"; COMP_LINE="watcher {line}"; COMP_POINT=${{#COMP_LINE}}
        $(complete -p watcher | sed 's/.*-F //; s/ .*//') watcher; echo ${{COMPREPLY[@]}}
    """
    environment = os.environ | {"PATH": f"{home}:{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-c", script], capture_output=True, encoding="utf-8", env=environment, timeout=60)
    assert sorted(done.stdout.split()) == offered.split()
