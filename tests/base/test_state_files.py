"""No state file is replaced that this version cannot read, and no killed process leaves its work behind."""

import os
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.history import command
from tests.support.systems import KILLED_BY_9, ON_WINDOWS
from watcher.base.errors import Refusal
from watcher.base.state_files import StateFile, config_path, state_path, write_private
from watcher.control import channel
from watcher.control.keys import Keys
from watcher.server.token import stored_token
from watcher.storage.kept_keys import KeptKeys
from watcher.storage.seen_processes import remember
from watcher.swarm.services.keys import keep_secret
from watcher.swarm.services.settings import SwarmSettings, save_settings


def open_channel():
    with socket.socket(socket.AF_UNIX) as listener, channel.opened(listener):
        pass


WRITERS = {
    "token.json": stored_token,
    "control-keys.json": lambda: Keys(None),
    "dismissed.json": lambda: KeptKeys("dismissed.json").change(["a"]),
    "processes.json": lambda: remember("/logs", {"one": 0}),
    "channel.json": open_channel,
    "keys.json": lambda: keep_secret("model", "made-up"),
    "swarms.json": lambda: save_settings(SwarmSettings()),
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_newer_versions_file_is_left_as_it_is(name):
    if ON_WINDOWS and name == "channel.json":
        pytest.skip("there is no control on Windows")
    path = (config_path if name == "swarms.json" else state_path)(name)
    path.parent.mkdir(parents=True)
    path.write_text('{"version": 9, "tokens": ["of another shape"]}')
    with suppress(Refusal):
        WRITERS[name]()
    assert path.read_text() == '{"version": 9, "tokens": ["of another shape"]}'


def test_with_newer_files_a_token_holds_for_this_run_and_no_key_is_made(caplog):
    for name in ("token.json", "control-keys.json"):
        StateFile(state_path(name), version=9).write({"token": "theirs"})
    keys = Keys(None)
    assert (len(stored_token()), keys.newest) == (32, None)
    assert caplog.text.count("written by a newer agent-watcher") == 2


def test_damaged_secrets_are_not_overwritten_and_a_byte_order_mark_is_no_damage():
    keep_secret("model", "first")
    whole = (path := state_path("keys.json")).read_bytes()
    path.write_bytes(whole[:-1])
    with pytest.raises(Refusal, match="is damaged"):
        keep_secret("other", "second")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes() + b"}\r\n")
    keep_secret("other", "second")
    assert StateFile(path).read() == {"keys": {"model": "first", "other": "second"}}


KILLED_WHILE_WRITING = """
import os
from watcher import cli
from watcher.export import exporter

exporter.write = lambda context, form, out: (out.write(b"A prompt"), out.flush(), os.kill(os.getpid(), 9))
cli.main()
"""


def test_the_next_export_removes_what_a_killed_one_left(log, tmp_path, monkeypatch):
    log.prompt("A prompt")
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    words = ["export", log.path, "-o", folder / "out.md"]
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, *words]).returncode == KILLED_BY_9
    assert len(list(folder.iterdir())) == 2
    assert (command(*words).status, [path.name for path in folder.iterdir()]) == (0, ["out.md"])


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_each_folder_that_is_made_for_a_file_is_private(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_private(Path("state/starts/plan"), b"")
    assert [os.stat(folder).st_mode & 0o777 for folder in ("state", "state/starts")] == [0o700, 0o700]
