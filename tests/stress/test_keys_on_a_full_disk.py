"""Pairing, revoking and storing a setting either last or are refused. No file is left empty or half written."""

import os
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from tests.control.test_pairing import KEY, ask, journal, pair, redeem, start
from tests.support.history import command
from tests.support.machines import files_in
from tests.support.served import wait_until
from tests.support.systems import needs_control
from watcher.base.errors import Refusal
from watcher.base.state_files import config_path, state_path
from watcher.control.journal import Journal, Line
from watcher.control.key_file import read_keys, write_keys
from watcher.control.pairing import leave_first_code
from watcher.server.swarms.settings import update
from watcher.server.token import stored_token
from watcher.service.installing import install
from watcher.storage.settings_file import change_setting
from watcher.swarm.services.keys import keep_secret, secret
from watcher.swarm.services.settings import SwarmSettings, save_settings, stored_settings

resource = pytest.importorskip("resource")
pytestmark = needs_control
__all__ = ["start"]  # That fixture is used here too.

_JOURNAL_FITS_BYTES = 600


@contextmanager
def room_for(size):
    """No file of this process can grow beyond that size."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def revoke(server, device, by=KEY):
    return ask(server, f"/api/devices/{device['id']}/revoke", by, {})


def may_read(server, device):
    return ask(server, "/api/devices", device["key"])[0] == 200


@pytest.mark.parametrize("stops_at_once", [False, True])
def test_a_revocation_that_cannot_be_stored_says_so_and_is_stored_once_there_is_room(start, monkeypatch, stops_at_once):
    monkeypatch.setattr("watcher.server.control._SAVE_AGAIN_SECONDS", 3600 if stops_at_once else 0.01)
    server = start()
    phone = pair(server)
    with room_for(0):
        status, refusal = revoke(server, phone)
        assert (status, may_read(server, phone)) == (507, False)
        assert refusal["message"].startswith("it is revoked only until the watcher stops: cannot write")
    if not stops_at_once:
        wait_until(lambda: not read_keys().devices)
    assert not may_read(start(), phone)


def test_a_device_that_cannot_store_its_own_revocation_stays_to_be_told(start):
    server = start()
    phone = pair(server)
    with room_for(0):
        status, refusal = revoke(server, phone, by=phone["key"])
    assert (status, "File too large" in refusal["message"], may_read(server, phone)) == (507, True, True)
    assert revoke(server, phone, by=phone["key"])[0] == 200
    assert not may_read(start(), phone)


def test_the_journal_tells_of_keys_that_were_not_stored_and_a_first_code_is_not_spent(start):
    code = leave_first_code()
    keys = read_keys()
    keys.made = {f"{number:064}": 1 << 40 for number in range(20)}  # so the keys need more room than the journal
    write_keys(keys)
    server = start()
    with room_for(_JOURNAL_FITS_BYTES):
        assert redeem(server, code)[0] == 507
    assert [line["code"] for line in journal()] == ["ok", "store"]
    status, phone = redeem(server, code)
    assert (status, may_read(server, phone)) == (200, True)
    state_path("actions.jsonl").unlink()
    with room_for(_JOURNAL_FITS_BYTES):
        assert revoke(server, phone)[0] == 507
    assert [(line["action"], line["code"]) for line in journal()] == [("revoke", "store")]


def test_no_file_is_left_half_written(home):
    change_setting("keep_gb", 2)
    keep_secret("model", "first")
    leave_first_code()
    Journal().record(Line("one", "first", "allow", "ok"))
    before = files_in(home)
    with room_for(10):
        done, token = command("config", "keep_gb", "3"), stored_token()
        for change in (lambda: keep_secret("model", "second"), leave_first_code):
            with pytest.raises(Refusal, match="File too large"):
                change()
    with room_for(state_path("actions.jsonl").stat().st_size + 10), pytest.raises(Refusal, match="File too large"):
        Journal().record(Line("one", "second", "allow", "ok"))
    assert (done.status, done.out, "settings.toml: File too large" in done.errors) == (2, "", True)
    assert (bool(token), files_in(home)) == (True, before)


def test_keys_and_settings_reach_the_disk_before_they_replace_the_old_ones(monkeypatch):
    steps, replace = [], os.replace
    monkeypatch.setattr(os, "fsync", lambda descriptor: steps.append(os.fstat(descriptor).st_ino))
    monkeypatch.setattr(os, "replace", lambda draft, path: (steps.append("replace"), replace(draft, path)))
    leave_first_code()
    change_setting("keep_gb", 2)
    paths = state_path("control-keys.json"), config_path("settings.toml")
    assert steps == [step for path in paths for step in (path.stat().st_ino, "replace", path.parent.stat().st_ino)]


async def test_a_new_providers_key_is_not_left_for_the_old_address():
    async def body():
        yield b'{"address": "https://new.example", "key": "for-the-new"}'

    save_settings(SwarmSettings("gateway", "https://old.example", has_key=True))
    keep_secret("model", "for-the-old")
    with room_for(state_path("keys.json").stat().st_size), pytest.raises(Refusal, match=r"swarms\.json"):
        await update(None, SimpleNamespace(stream=body, headers={}))
    assert (stored_settings().address, secret("model")) == ("https://old.example", "for-the-old")


def test_a_service_that_cannot_get_its_settings_runs_on_as_it_was(home):
    (unit := home / "unit").write_text("as it was")
    manager = Mock(paths=lambda: [unit], contents=lambda *_: [b"new"])
    with room_for(0), pytest.raises(Refusal, match=r"settings\.toml"):
        install(manager, {"port": 7400}, confirm=lambda: None, say=lambda _: None)
    assert (unit.read_text(), manager.method_calls[-1][0]) == ("as it was", "start")
