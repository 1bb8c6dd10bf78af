"""`watcher doctor` knows each optional part: it names the cause of a fault, and its step mends that."""

import json
import os
import sqlite3
import ssl
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from testkit.launch import launched
from testkit.nats_server import PROGRAM as NATS_SERVER
from testkit.nats_server import nats_server
from testkit.sshd import SSHD, Sshd
from testkit.tls_proxy import tls_proxy
from tests.support.history import command, reply
from tests.support.systems import needs_control, needs_modes, needs_sh, not_on_windows
from watcher.base.extras import install_line
from watcher.base.state_files import data_folder
from watcher.cli.setup import parts
from watcher.control.key_file import Device, StoredKeys, key_file, write_keys
from watcher.machines.receiver import Receiver
from watcher.sources.opencode import layout
from watcher.storage.kept import copy_of, kept_folder


@pytest.fixture(autouse=True)
def without_claude_code(monkeypatch):
    monkeypatch.setattr("watcher.cli.setup.doctor._claude_code", lambda: ())


def said(about):
    """Gives the state, the words and the step of each finding about that part."""
    findings = json.loads(command("doctor", "--json").out)["findings"]
    return [(one["state"], one["found"], one["mend"]) for one in findings if one["about"] == about]


def test_parts_that_are_not_in_use_get_no_line(log):
    log.prompt("Go")
    command("keep")
    findings = json.loads(command("doctor", "--json").out)["findings"]
    assert {one["about"] for one in findings} - {"swarms"} == {
        *("version", "logs", "file events", "history", "kept copies", "settings", "alert rules", "service", "extras")
    }


def test_a_program_that_was_not_found_and_one_whose_database_is_damaged(home):
    assert f"Codex in {home / '.codex/sessions'}" in said("logs")[-1][1]
    folder = Path(layout.data_folder())
    folder.mkdir(parents=True)
    (folder / "opencode.db").write_bytes(b"SQLite format 3\0" + b"junk" * 100)
    faults = [found for state, found, _ in said("logs") if state == "fault"]
    assert faults == [f"{folder} cannot be followed: opencode.db: file is not a database"]


def test_a_forgotten_session_is_not_said_to_lack_a_copy(log, other):
    log.prompt("Go")
    other.prompt("Stay")
    command("forget", "one")
    assert said("kept copies")[-1][1].endswith(": two")
    command("keep")
    assert [state for state, *_ in said("kept copies")] == ["ok"]


def test_a_last_copy_that_has_lost_its_end(log):
    log.prompt("Go")
    command("keep")
    os.truncate(copy_of(str(log.path)), 20)
    assert [state for state, *_ in said("kept copies")] == ["ok"]  # the next round makes it again from the log
    log.path.unlink()
    state, found, _ = said("kept copies")[-1]
    assert (state, found.endswith(copy_of(str(log.path)))) == ("fault", True)


def test_a_deleted_history_comes_back_from_its_backup(log, store_path):
    reply(log, "msg_1", 5)
    command("usage")
    log.path.unlink()
    store_path.unlink()
    assert said("history") == [
        ("note", f"{store_path} is gone, but its backup is there to bring it back", "watcher usage")
    ]
    command("usage")
    assert said("history")[0][1].startswith("1 session ")


def test_a_backup_from_a_newer_version_is_not_called_damaged(log, store_path):
    reply(log, "msg_1", 5)
    command("usage")
    with closing(sqlite3.connect(store_path.with_name("history-copy.sqlite3"))) as db:
        db.execute("PRAGMA user_version = 99")
    [(state, found, mend)] = said("history")
    assert (state, "from a newer version" in found, mend) == ("fault", True, "upgrade agent-watcher")


def test_a_service_that_was_stopped_is_to_be_restarted(monkeypatch):
    monkeypatch.setattr("watcher.cli.setup.doctor.is_installed", lambda _: True)
    assert said("service") == [("fault", "not running: it is stopped", "watcher service restart")]


@needs_sh
def test_a_damaged_search_index(log):
    log.prompt("Mend the invoices")
    command("search", "invoices")
    path = Path(data_folder(), "words.sqlite3")
    path.write_bytes((data := path.read_bytes())[:8192] + bytes(len(data) - 8192))
    [(state, _, mend)] = said("search index")
    assert state == "fault"
    subprocess.run(mend, shell=True, check=True)
    assert "one" in command("search", "invoices").out
    assert said("search index") == [("ok", str(path), None)]


def test_settings_with_which_no_server_would_start(monkeypatch):
    command("config", "host", "devbox.test")
    command("config", "control", "true")
    [(state, found, mend)] = said("settings")
    assert (state, "needs HTTPS" in found) == ("fault", True)
    command(*mend.split()[1:])
    command("config", "otlp", "http://127.0.0.1:1")
    assert said("settings")[0][0] == "ok"
    monkeypatch.setattr(parts, "has_otlp", lambda: False)
    assert said("traces") == [("fault", "the setting otlp needs the extra otlp", install_line("otlp"))]


@needs_sh
def test_paired_devices_and_their_damaged_file():
    write_keys(StoredKeys(devices=[Device("1", "Phone", "digest", 0, 0)]))
    assert said("devices") == [("ok", "1 device paired: Phone", None)]
    key_file().path.write_text('{"version": 99}')
    assert [(state, mend) for state, _, mend in said("devices")] == [("fault", None)]  # it must not be deleted
    key_file().path.write_text("{")
    [(state, _, mend)] = said("devices")
    subprocess.run(mend, shell=True, check=True)
    assert (state, said("devices")) == ("fault", [])


@needs_modes
def test_folders_that_cannot_be_written(log, monkeypatch):
    log.prompt("Go")
    command("keep")
    write_keys(StoredKeys())
    state_folder = str(key_file().path.parent)
    monkeypatch.setattr(os, "access", lambda path, _: str(path) not in (state_folder, kept_folder()))  # even for root
    assert said("state folder")[0][::2] == ("fault", f"chmod u+rwx {state_folder}")
    assert said("kept copies")[-1][::2] == ("fault", f"chmod -R u+w {kept_folder()}")


@needs_control
def test_tmux_is_missed_only_under_control(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    assert said("tmux") == []
    command("config", "control", "true")
    [(state, _, mend)] = said("tmux")
    assert (state, "install tmux" in mend) == ("note", True)


@needs_sh
@pytest.mark.skipif(not (SSHD or os.environ.get("CI")), reason="there is no sshd")
def test_a_host_of_the_settings_is_tried_although_no_server_runs(tmp_path, monkeypatch):
    command("config", "ssh", "devbox")
    with closing(Sshd(tmp_path / "far")) as sshd:
        sshd.start()
        monkeypatch.setenv("PATH", sshd.path)
        assert said("machine") == [("ok", "devbox (ssh) can be reached", None)]
        sshd.watcher.unlink()
        [(state, found, mend)] = said("machine")
    assert (state, "is not installed there" in found, mend[:27]) == ("fault", True, "Install agent-watcher there")


def test_a_fleet_without_a_fault_takes_one_line():
    for number in range(4):
        Receiver(f"runner-{number}", "nats", lambda _: None).close()
    assert said("machine") == [("ok", "4 machines without a fault; `watcher machines` lists them", None)]


@pytest.mark.skipif(not (NATS_SERVER or os.environ.get("CI")), reason="there is no nats-server")
def test_nats_without_a_stream_with_one_and_gone(tmp_path):
    with nats_server(tmp_path / "nats") as server:
        command("config", "nats", server.url)
        assert said("NATS") == [
            ("fault", f"{server.url} has no stream WATCHER for these logs yet", "`watcher send` makes it")
        ]
        command("send", server.url, "--make-stream")
        assert said("NATS")[0][0] == "ok"
    assert said("NATS")[0][:2] == ("fault", f"cannot reach {server.url}: Connection refused")


@not_on_windows("the test makes its certificate with openssl")
def test_a_public_url_must_be_trusted_and_lead_to_this_watcher(home, tmp_path, monkeypatch):
    with tls_proxy(tmp_path) as proxy:
        url = f"https://127.0.0.1:{proxy.server_address[1]}"
        command("config", "public_url", url)
        assert said("public URL")[0][0] == "note"
        with launched(home, "--port", "0") as server, launched(tmp_path, "--port", "0", "--public-url", url) as another:
            assert "self-signed certificate" in said("public URL")[0][1]
            monkeypatch.setattr(ssl, "_create_default_https_context", ssl._create_unverified_context)
            proxy.target_port = int(another.origin.rpartition(":")[2])
            mend = f"have your TLS proxy pass {url} on to {server.origin}"
            assert said("public URL") == [("fault", f"{url} does not lead to this watcher (status 200)", mend)]
            proxy.target_port = int(server.origin.rpartition(":")[2])
            assert said("public URL") == [("ok", f"{url} leads to the watcher at {server.origin}", None)]
