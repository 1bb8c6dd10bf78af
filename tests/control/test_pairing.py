"""Pairing, listing and revoking devices, by the routes."""

import http.client
import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from testkit.launch import PATIENCE
from tests.support.folders import files_holding
from watcher.base.state_files import state_path
from watcher.control.key_file import digest_of
from watcher.control.keys import Keys
from watcher.control.pairing import leave_first_code
from watcher.server.plugin_channel import plugin_channel

KEY = "a-printed-key"


@pytest.fixture
def start(serve):
    """Stops the server before it, and starts one under --control."""
    with ExitStack() as stack:

        def start_next(chosen=KEY):
            stack.close()
            channel = stack.enter_context(plugin_channel(False))
            server = serve(token="sesame", keys=Keys(chosen), channel=channel, public_url="https://box.example")
            stack.callback(server.stop)
            return server

        yield start_next


@pytest.fixture
def server(start):
    return start()


def ask(server, path, secret, content=None):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    body = None if content is None else json.dumps(content)
    connection.request("POST" if body else "GET", path, body, {"authorization": f"Bearer {secret}"})
    response = connection.getresponse()
    text = response.read()
    connection.close()
    return response.status, json.loads(text) if text.startswith(b"{") else None


def invite(server, key=KEY, **content):
    return ask(server, "/api/devices/invite", key, content)[1]["code"]


def redeem(server, code, name="Phone"):
    return ask(server, "/api/pair", "", {"code": code, "name": name})


def pair(server, name="Phone"):
    return redeem(server, invite(server), name)[1]


def socket_of(server, query):
    return connect(f"ws://127.0.0.1:{server.port}/ws?{query}", proxy=None)


def journal():
    return [json.loads(line) for line in state_path("actions.jsonl").read_text().splitlines()]


def test_a_code_works_once_and_hands_a_text_on_and_only_a_hash_is_stored(server, home):
    invitation = ask(server, "/api/devices/invite", KEY, {"handed": "for the phone alone"})[1]
    code = invitation["code"]
    assert invitation["link"] == f"https://box.example/pair#{code}"
    status, phone = redeem(server, code.lower().replace("-", " "))
    assert (status, phone["handed"], redeem(server, code)[1]["code"]) == (200, "for the phone alone", "bad_code")
    assert ask(server, "/api/hold", phone["key"], {})[0] == 204
    texts = phone["key"], code, "phone alone", digest_of(phone["key"])
    assert [bool(files_holding(home, text)) for text in texts] == [0, 0, 0, 1]
    listed = ask(server, "/api/devices", phone["key"])[1]
    assert ([one["name"] for one in listed["devices"]], listed["own"], listed["printed"]) == (["Phone"], phone["id"], 1)


def test_a_code_ends_with_its_time_with_the_next_one_and_with_its_inviter(server, monkeypatch):
    replaced, latest = invite(server), invite(server)
    assert [redeem(server, code)[0] for code in (replaced, "")] == [403, 403]
    phone = redeem(server, latest)[1]
    orphaned = invite(server, phone["key"])
    ask(server, f"/api/devices/{phone['id']}/revoke", KEY, {})
    assert redeem(server, orphaned)[0] == 403
    monkeypatch.setattr("watcher.control.pairing.CODE_SECONDS", 0)
    assert redeem(server, invite(server))[0] == 403


def test_the_token_neither_pairs_nor_lists_nor_revokes(server):
    phone = pair(server)
    paths = ("/api/devices", "/api/devices/invite", f"/api/devices/{phone['id']}/revoke")
    assert [ask(server, path, "sesame", {"name": "x"})[0] for path in paths] == [403] * 3
    code = ask(server, "/api/code?path=/api/devices", "sesame")[1]["code"]
    assert [ask(server, "/api/devices", "sesame")[0], ask(server, f"/api/devices?code={code}", "")[0]] == [403, 403]
    assert redeem(server, ask(server, "/api/code?path=/api/pair", "sesame")[1]["code"])[0] == 403


def test_a_revoked_device_is_cut_off_at_once_and_has_nothing_left_to_read_by(server, start):
    phone, tablet = pair(server), pair(server, "Tablet")
    codes = {path: ask(server, f"/api/code?path={path}", phone["key"])[1]["code"] for path in ("/api/access", "/ws")}
    spare = ask(server, "/api/code?path=/api/sessions", phone["key"])[1]["code"]
    assert ask(server, "/api/access", phone["key"])[1] == {"token": None, "has_key": True}
    assert ask(server, f"/api/access?code={codes['/api/access']}", "")[1] == {"token": None, "has_key": False}
    with (
        socket_of(server, f"token={phone['key']}") as by_key,
        socket_of(server, f"code={codes['/ws']}") as by_code,
        socket_of(server, f"token={tablet['key']}") as other,
    ):
        assert ask(server, f"/api/devices/{phone['id']}/revoke", tablet["key"], {})[0] == 200
        for socket in (by_key, by_code):
            with pytest.raises(ConnectionClosed):
                socket.recv(PATIENCE)
        other.send('{"type":"ping"}')
        assert "pong" in other.recv(PATIENCE)
    with pytest.raises(InvalidStatus):
        socket_of(server, f"token={phone['key']}")
    assert ask(server, f"/api/sessions?code={spare}", "")[0] == 401
    assert [(line["action"], line["about"]["name"], line["about"]["by"]) for line in journal()] == [
        ("pair", "Phone", "printed"),
        ("pair", "Tablet", "printed"),
        ("revoke", "Phone", tablet["id"]),
    ]
    server = start()
    assert [ask(server, "/api/sessions", one["key"])[0] for one in (phone, tablet)] == [401, 200]


def test_a_request_that_began_before_the_revoking_does_nothing(server):
    phone = pair(server)
    body = b'{"name": "A second key"}'
    slow = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    headers = {"authorization": f"Bearer {phone['key']}", "content-length": str(len(body))}
    slow.request("POST", "/api/devices", None, headers)
    ask(server, "/api/devices", KEY)  # By its answer, the slow request has passed the guard.
    ask(server, f"/api/devices/{phone['id']}/revoke", KEY, {})
    slow.send(body)
    assert (slow.getresponse().status, ask(server, "/api/devices", KEY)[1]["devices"]) == (400, [])
    slow.close()


def test_once_a_device_is_paired_no_key_is_printed_or_chosen_until_the_last_is_revoked(start):
    server = start(None)
    printed = server.settings.keys.newest
    laptop = ask(server, "/api/devices", printed, {"name": "Laptop"})[1]
    server = start()
    assert (server.settings.keys.newest, leave_first_code()) == (None, None)
    assert [ask(server, "/api/hold", key, {})[0] for key in (KEY, printed, laptop["key"])] == [401, 204, 204]
    ask(server, "/api/devices/printed/revoke", laptop["key"], {})
    assert ask(server, "/api/hold", printed, {})[0] == 401
    ask(server, f"/api/devices/{laptop['id']}/revoke", laptop["key"], {})
    assert start().settings.keys.newest == KEY


def test_a_running_server_takes_up_nothing_from_the_file_and_a_first_code_works_once(server, start):
    code = leave_first_code()
    assert (redeem(server, code)[0], ask(server, "/api/hold", Keys(None).newest, {})[0]) == (403, 401)
    server = start()
    first = redeem(server, code)[1]
    assert ask(server, f"/api/devices/{first['id']}/revoke", first["key"], {})[0] == 200
    assert [redeem(server, code)[0], redeem(start(), code)[0], journal()[0]["about"]["by"]] == [403, 403, "install"]


def test_what_cannot_be_recorded_pairs_nothing_but_still_revokes(server):
    phone = pair(server)
    state_path("actions.jsonl").unlink()
    state_path("actions.jsonl").mkdir()
    assert "cannot record" in redeem(server, invite(server))[1]["message"]
    assert "cannot record" in ask(server, f"/api/devices/{phone['id']}/revoke", KEY, {})[1]["message"]
    assert ask(server, "/api/devices", KEY)[1]["devices"] == []


@pytest.mark.parametrize("content", ["{", '{"version": 2, "devices": [7]}'])
def test_a_damaged_file_gives_no_key_and_is_left_as_it_is(content):
    path = state_path("control-keys.json")
    path.parent.mkdir(parents=True)
    path.write_text(content)
    keys = Keys(KEY)
    assert (keys.holder_of(KEY), "is damaged" in keys.withheld, path.read_text()) == (None, True, content)
