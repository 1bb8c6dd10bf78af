"""Who can act, and where the key is not."""

import hashlib
import http.client
import json
import os
import socket
import stat

import pytest

from testkit.controlled import controlled, run_watcher
from testkit.launch import launched
from testkit.logwriter import Writer
from tests.support.folders import files_holding
from tests.support.scripts import DIALOG, touching
from tests.support.systems import given_to_children

KEY = "a-chosen-key"
STOP = {"id": "1", "action": "stop"}


def answer(connection, method, path, content=None, **headers):
    try:
        connection.request(method, path, None if content is None else json.dumps(content), headers)
        response = connection.getresponse()
        return response.status, dict(response.getheaders()), response.read()
    finally:
        connection.close()


def ask(watcher, *request, **headers):
    return answer(http.client.HTTPConnection(watcher.origin.removeprefix("http://"), timeout=30), *request, **headers)


def on_channel(home, path, content):
    connection = http.client.HTTPConnection("localhost")
    connection.sock = socket.socket(socket.AF_UNIX)
    connection.sock.connect(json.loads((home / "state/agent-watcher/channel.json").read_text())["socket"])
    return answer(connection, "POST", path, content)


@pytest.mark.parametrize("flags", [["--token", "sesame"], ["--no-token"]])
def test_only_the_key_acts_and_only_from_this_site(home, config, monkeypatch, flags):
    Writer.within(config, "one").prompt("Hello")
    monkeypatch.setenv("WATCHER_CONTROL_KEY", KEY)
    with launched(home, "--control", "--port", 0, *flags) as watcher:
        path, bearer = "/api/sessions/one/actions", f"Bearer {KEY}"
        _, headers, _ = ask(watcher, "GET", f"/?token={KEY}", accept="text/html")
        assert KEY not in json.dumps(headers)
        assert "frame-ancestors 'none'" in headers["content-security-policy"]
        access = json.loads(ask(watcher, "GET", "/api/access", authorization=bearer)[2])
        assert access == {"token": flags[1] if flags[1:] else None, "has_key": True}
        code = json.loads(ask(watcher, "GET", f"/api/code?path={path}", authorization=bearer)[2])["code"]
        for refused in (
            ask(watcher, "POST", path + "?token=sesame", STOP),
            ask(watcher, "POST", path, STOP, authorization="Bearer sesame"),
            ask(watcher, "POST", f"{path}?code={code}", STOP),
            ask(watcher, "POST", "/api/hold", authorization="Bearer sesame", origin=watcher.origin),
            ask(watcher, "POST", path, STOP, authorization=bearer, origin="http://localhost:1"),
            ask(watcher, "POST", path, STOP, authorization=bearer, host="shop.example"),
        ):
            assert (refused[0], bool(json.loads(refused[2])["message"])) == (403, True)
        assert not (home / "state/agent-watcher/actions.jsonl").exists()
        assert ask(watcher, "POST", f"{path}?token={KEY}", STOP)[0] == 409
        assert ask(watcher, "POST", path, STOP, authorization=bearer, origin=watcher.origin)[0] == 409
        assert ask(watcher, "POST", "/api/sessions/two/actions", STOP, authorization=bearer)[0] == 404
        assert ask(watcher, "POST", path, {"id": "2", "action": "dance"}, authorization=bearer)[0] == 400
        assert ask(watcher, "POST", path, STOP | {"text": "x" * (1 << 20)}, authorization=bearer)[0] == 413


def test_without_the_flag_nothing_acts_and_nothing_is_opened(home, monkeypatch):
    monkeypatch.setenv("WATCHER_CONTROL_KEY", KEY)
    with launched(home, "--port", 0, "--token", "sesame") as watcher:
        status, _, body = ask(watcher, "POST", "/api/sessions/one/actions?token=sesame", STOP)
        assert (status, "--control" in json.loads(body)["message"]) == (403, True)
        assert ask(watcher, "GET", f"/api/sessions?token={KEY}")[0] == 401
        assert list(home.glob("state/agent-watcher/c*")) == []


@pytest.mark.parametrize("chosen", ["", KEY], ids=["made", "chosen"])
def test_the_key_is_in_no_file_and_no_child(home, monkeypatch, chosen):
    monkeypatch.setenv("WATCHER_CONTROL_KEY", chosen)
    with controlled(home) as rig:
        rig.connect()
        rig.start_watcher()
        rig.begin(touching())
        rig.do("allow", pending_id=rig.prompt()["id"])
        rig.terminal.shows("Finished.")
        assert rig.key not in str(rig.terminal.until(lambda: given_to_children(rig.watcher.process.pid)))
        assert files_holding(home, rig.key) == []
    stored = home / "state/agent-watcher/control-keys.json"
    hashes = list(json.loads(stored.read_text())["made"]) if stored.exists() else []
    assert hashes == ([] if chosen else [hashlib.sha256(rig.key.encode()).hexdigest()])


def test_nothing_on_the_channel_approves(rig):
    rig.begin(touching())
    rig.prompt()
    session, instance = rig.terminal.session_id, "x" * 16
    allow = {"id": "1", "action": "allow", "pending_id": "toolu_1"}
    assert on_channel(rig.home, f"/api/sessions/{session}/actions?token={rig.key}", allow)[0] == 404
    assert on_channel(rig.home, "/1/collect", {"instance": instance})[0] == 409
    assert on_channel(rig.home, "/1/report", allow)[0] == 400
    decoy = {"key": "k", "call_id": "toolu_1", "agent_id": "main", "tool": "Bash", "input": {"command": "ls"}}
    report = {"instance": instance, "number": 1, "session_id": session, "turns": {}, "requests": {}, "messages": []}
    report |= {"prompts": [decoy | {"since": 1, "hides_dialog": False}], "outcomes": {"1": {"code": "ok"}}}
    assert on_channel(rig.home, "/1/report", report | allow)[0] == 200
    assert rig.prompt()["input"]["command"] == "touch made"
    rig.terminal.shows(DIALOG)
    rig.do("deny", pending_id="toolu_1")
    rig.terminal.shows("Finished.")
    assert not (rig.cwd / "made").exists()


def test_the_channel_is_private_and_belongs_to_one_watcher(home):
    with launched(home, "--control", "--port", 0):
        file = home / "state/agent-watcher/channel.json"
        for path in (file, json.loads(file.read_text())["socket"]):
            assert stat.S_IMODE(os.stat(path).st_mode) == 0o600
        second = run_watcher(home, "--control", "--port", "0")
        assert (second.returncode, "another watcher is running with --control" in second.stderr) == (2, True)
        assert on_channel(home, "/1/hello", {})[0] == 200
    assert not file.exists()
