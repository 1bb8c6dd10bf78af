"""settings.toml and `watcher config`."""

import io
import json
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from testkit.launch import launched
from tests.support.history import command, outputs, reply
from tests.support.served import wait_until
from tests.support.systems import SETTINGS, command_of, is_private, needs_links
from watcher.cli.commands import parse
from watcher.storage.settings_file import change_setting, stored_settings

TARGET = "json://me:hunter22@127.0.0.1:1/topic"


@pytest.fixture
def path(home):
    (folder := home / f"{SETTINGS}/agent-watcher").mkdir(parents=True)
    return folder / "settings.toml"


def test_a_flag_beats_the_file_and_the_file_the_default(log, path):
    reply(log, "msg_1", 5)
    assert command("config", "timezone", "America/Los_Angeles").status == 0
    assert (command("config", "timezone").out, is_private(path)) == ("America/Los_Angeles\n", True)
    assert (outputs(by="day"), outputs("--timezone", "UTC", by="day")) == ({"2026-03-01": 5}, {"2026-03-02": 5})
    command("config", "timezone", "--unset")
    assert path.read_text() == "version = 1\n"


def test_what_is_for_watching_reaches_no_other_command_and_a_flag_turns_it_off(path):
    path.write_text(f'port = 9000\ncontrol = true\nopen = false\nnotify = "{TARGET}"\notlp = "http://127.0.0.1:1"')

    def chosen(*words):
        arguments = parse(list(words))[1]
        return arguments.port, arguments.control, arguments.open, list(arguments.notify), arguments.otlp or None

    assert chosen() == (9000, True, False, [TARGET], "http://127.0.0.1:1")
    assert chosen("--port", "0", "--no-control", "--open", "--no-notify", "--no-otlp") == (0, False, True, [], None)
    assert chosen("--notify", "json://other")[3] == ["json://other"]
    assert chosen("demo") == (None, False, False, [], None)
    assert parse(["export", "one"])[1].otlp is None
    assert is_private(path)


def test_a_secret_comes_by_standard_input_and_shows_in_no_list_and_no_process(home, path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"{TARGET}\r\n".encode())))
    said = command("config", "notify", "-").out + command("config", "otlp", "http://127.0.0.1:1/?key=hunter22").out
    assert ("hunter22" in said + command("config").out, command("config", "notify").out) == (False, f"{TARGET}\n")
    assert "notification target 1 (json://…) failed" in command("notify").errors
    with launched(home, "--port", 0) as server:
        own = psutil.Process(server.process.pid)
        lines = wait_until(lambda: "otlp" in (found := str([command_of(one) for one in own.children()])) and found)
        assert "hunter22" not in lines + str(own.cmdline())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# mine\ntimezone = Europe/Berlin\n", "line 2: Invalid value; words need quotes"),
        ("open = true\ntimezone = 'Mars/Base'\n", "line 2: unknown time zone 'Mars/Base'"),
        ("# timzone\n\ntimzone = 'UTC'\n", "line 3: unknown setting 'timzone'; did you mean timezone?"),
        ("\nport = [1, 2]\n", "line 2: port takes one value"),
        ("\nnotify = [\n 'hunter22',\n]\n", "line 2: a target is an Apprise URL"),
        ("stall-after = 1\nstall_after = 2\n", "line 2: stall_after is set twice"),
        ("\n[server]\nport = 1\n", "line 2: unknown setting 'server'"),
        ("version = 2\ncolour = 1\n", "line 1: it needs a newer agent-watcher"),
    ],
)
def test_a_mistake_names_its_line(path, text, words):
    path.write_text(text)
    done = command("usage")
    assert (done.status, done.errors.startswith(f"watcher: {path}, {words}"), "hunter22" in done.errors) == (
        2,
        True,
        False,
    )
    (finding,) = (one for one in json.loads(command("doctor", "--json").out)["findings"] if one["about"] == "settings")
    assert (finding["state"], words in finding["found"]) == ("fault", True)


@needs_links
def test_setting_keeps_what_was_typed_mends_a_value_and_refuses_a_bad_one(home, path):
    (real := home / "dotfile").write_bytes(
        '# 我的\r\nport = "8000"  # mine\r\nStall-After = -1\r\n'.encode("utf-8-sig")
    )
    path.symlink_to(real)
    assert [command("config", *words).status for words in (["stall-after", "30"], ["port", "x"], ["colour"])] == [
        0,
        2,
        2,
    ]
    assert (path.is_symlink(), real.read_text()) == (True, '# 我的\nport = "8000"  # mine\nStall-After = 30\n')
    assert [command("config", key).out for key in ("port", "stall_after", "open")] == ["8000\n", "30\n", "true\n"]


def test_a_newer_file_is_not_changed_and_a_folder_does_not_hide_the_command(config, home, path, monkeypatch):
    monkeypatch.chdir(home)
    assert command("config").out.startswith(f"# {path}")
    path.write_text("version = 2\n")
    assert (command("config", "port", "1").status, path.read_text()) == (2, "version = 2\n")


def test_changes_at_the_same_time_are_all_kept():
    wanted = {"port": 7400, "timezone": "UTC", "open": False, "stall_after": 9}
    with ThreadPoolExecutor(len(wanted)) as pool:
        list(pool.map(change_setting, wanted, wanted.values()))
    assert stored_settings() == wanted


def test_a_price_is_not_added_to_a_file_with_a_mistake_at_the_cost_of_the_others(path):
    path.write_text(text := "prices = ['own-1 1 2']\nport = 'x'\n")
    done = command("config", "prices", "own-2 3 4")
    assert (done.status, "line 2" in done.errors, path.read_text()) == (2, True, text)


def test_a_number_that_is_too_large_to_mean_anything_is_capped():
    assert command("config", "keep_gb", "1e308").out == "keep_gb = 1000000000\n"
    assert command("config").status == 0
