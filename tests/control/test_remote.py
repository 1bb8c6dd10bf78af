"""Actions on another machine, through a real sshd between two real servers."""

import json
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from testkit.launch import PATIENCE
from testkit.logwriter import Writer
from testkit.standin_api import hang
from testkit.starting import until
from tests.support.folders import files_holding
from tests.support.scripts import bash, delegating, say
from watcher.control.remote.messages import GREETING, PATHS
from watcher.control.remote.sealing import unsealed
from watcher.machines.ssh import ssh_command


def journal_of(machine):
    path = machine.home / "state/agent-watcher/actions.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def working(config, session_id):
    log = Writer.within(config, session_id, now=time.time() - 5)
    log.prompt("Ship it")
    return log


def held(row):
    return [pending for pending in row["pending"] if "held" in pending]


def test_a_session_there_is_denied_steered_and_stopped_and_its_subagent_allowed(two):
    two.far.connect()
    two.start_paired()
    scripts = delegating(bash("toolu_2", "touch allowed"), say("Done."))
    scripts["Delegate it"][:0] = [bash("toolu_1", "touch denied"), [hang()]]
    two.far.begin(scripts)
    run_id = two.far.terminal.session_id

    def act(action, **fields):
        return two.ask(f"/api/sessions/{run_id}/actions", {"id": action, "action": action, **fields})

    [pending] = held(two.row(run_id, held))
    assert pending["subject"] == "touch denied"
    assert act("deny", pending_id=pending["id"], text="Not that one")[0] == 200
    assert "Not that one" in two.far.told(1)
    turn = two.row(run_id, lambda row: not row["pending"])["control"]["turn_id"]
    assert act("stop", turn_id=turn)[0] == 200
    two.row(run_id, lambda row: row["control"]["turn_id"] is None)
    two.far.api.released.set()
    two.far.api.scripts["Delegate it"].pop(1)
    assert act("send", text="Go on")[0] == 200

    def subagents_prompt():
        assert two.ask("/api/hold", {})[0] == 200
        return held(two.row(run_id))

    [pending] = until(subagents_prompt)
    assert act("allow", pending_id=pending["id"])[0] == 200
    until((two.far.cwd / "allowed").exists)
    assert not (two.far.cwd / "denied").exists()


def test_both_keys_are_needed_and_the_far_one_is_kept_nowhere_and_can_be_revoked(two):
    two.start_paired()
    order = {"id": "one", "project": str(two.far.cwd), "prompt": "Fix the cart"}
    token = json.loads((two.far.home / "state/agent-watcher/token.json").read_text())["token"]
    for key, code in {"": "not_paired", token: "not_paired", two.near.key: "own_key"}.items():
        assert two.ask("/api/starts", order, key=key)[1]["code"] == code
    assert two.ask("/api/starts", order, machine="other")[1]["code"] == "only_read"
    assert two.ask("/api/machines/pair", {"code": "AAAA-AAAA-AAAA"}, key="")[1]["code"] == "bad_code"
    for own in (two.near.key, two.near.ask("/api/devices/invite", {})[1]["code"].lower()):
        assert two.ask("/api/machines/pair", {"code": own}, key="")[1]["code"] == "own_key"
    assert "neither a link" in two.ask("/api/machines/pair", {"code": "my password"}, key="")[1]["message"]
    own, two.near.key = two.near.key, two.key
    assert two.ask("/api/starts", order)[0] == 401
    two.near.key = own
    working(two.near.home / "config", "here")
    two.row("here")
    assert two.ask("/api/sessions/here/actions", {"id": "1", "action": "stop"})[1]["code"] == "no_session"
    assert two.far.tmux("list-sessions") == ""

    assert two.ask("/api/starts", order)[0] == 200
    secret = json.loads((two.near.home / "state/agent-watcher/control-keys.json").read_text())["sealing_secret"]
    keys = two.key, unsealed(two.key, secret, "devbox"), two.far.key
    assert files_holding(two.near.home, *keys) + files_holding(two.far.home, *keys) == []
    [device] = two.far.ask("/api/devices")[1]["devices"]
    assert device["name"].startswith("Browser via ")
    two.far.ask(f"/api/devices/{device['id']}/revoke", {})
    assert two.order()[1]["code"] == "not_paired"


def test_a_phone_that_is_revoked_here_has_no_use_of_the_key_that_it_shared(two):
    two.start_paired()
    code = two.near.ask("/api/devices/invite", {"handed": two.key})[1]["code"]
    phone = two.near.ask("/api/pair", {"code": code, "name": "Phone"})[1]

    def status_with(machine, key, path, content):
        return machine.ask(path, content, {"authorization": f"Bearer {key}", "machine-key": phone["handed"]})[0]

    assert status_with(two.near, phone["key"], "/api/hold?machine=devbox", {}) == 200
    two.near.ask(f"/api/devices/{phone['id']}/revoke", {})
    assert status_with(two.near, phone["key"], "/api/hold?machine=devbox", {}) == 401
    # The phone may have a way of its own to the far server, such as that machine's public address.
    assert status_with(two.far, phone["handed"], "/api/devices/invite", {}) == 401
    assert status_with(two.far, phone["handed"], "/api/hold", {}) == 401
    for damaged in ("sealed.", "sealed.no hex", two.key[:-2]):
        assert two.ask("/api/hold", {}, key=damaged)[1]["code"] == "not_paired"

    # The laptop's copy still works, also after a restart.
    two.near.watcher.process.terminate()
    two.near.watcher.process.wait()
    two.start_near()
    two.wait_for_link()
    assert two.ask("/api/hold", {})[0] == 200


def test_the_remote_command_can_do_nothing_without_a_key(two):
    two.far.start_watcher("--no-token")
    body = json.dumps({"id": "one", "project": str(two.far.cwd), "prompt": "Fix it", "code": "A", "name": "Agent"})
    calls = [{"number": n, "kind": kind, "subject": "one", "key": "", "body": body} for n, kind in enumerate(PATHS)]

    def relayed(*calls):
        lines = "".join(json.dumps(call) + "\n" for call in calls).encode()
        done = subprocess.run(ssh_command("devbox", "relay"), input=lines, capture_output=True, timeout=PATIENCE)
        said = map(json.loads, done.stdout.partition(GREETING)[2].splitlines())
        return done.returncode, [message["status"] for message in said if message["type"] == "answer"]

    assert relayed(*calls) == (0, [403] * len(PATHS))
    for change in ({"kind": "revoke"}, {"subject": "../devices/invite?"}, {"key": "a\r\nb: c"}):
        assert relayed(calls[0] | {"key": two.far.key} | change) == (2, [])
    assert (two.far.tmux("list-sessions"), journal_of(two.far)) == ("", [])


def test_an_action_that_a_slow_link_has_delayed_expires_and_a_lost_answer_repeats_nothing(two):
    two.start_paired()
    [relay] = two.sshd.feeds("relay")
    relay.suspend()
    with ThreadPoolExecutor() as pool:
        expires = time.time() + 1
        late = pool.submit(two.order, expires=round(1000 * expires))
        until(lambda: time.time() > expires + 0.5)
        relay.resume()
        assert late.result()[1]["code"] == "expired"

        # The server there gets this one, but the link breaks before it has answered.
        with (two.far.home / ".profile").open("a") as profile:
            profile.write(": > ~/asked; while [ ! -e ~/go ]; do sleep 0.05; done\n")
        lost = pool.submit(two.order, id="once")
        until((two.far.home / "asked").exists)
        relay.kill()
        assert (lost.result()[0], lost.result()[1]["code"]) == (502, "lost")
    (two.far.home / "go").touch()
    two.far.calls()
    two.wait_for_link()
    assert two.order(id="once", expires=1)[1]["code"] == "ok"
    assert len(two.far.tmux("list-sessions").splitlines()) == 1


@pytest.mark.parametrize("hours", [-1, 1])
def test_expiry_holds_though_the_clocks_differ(two, hours):
    skew = f"import time; t, n = time.time, time.time_ns; time.time = lambda: t() + {hours * 3600}"
    skew += f"; time.time_ns = lambda: n() + {hours * 3600 * 10**9}"
    skew += "; import runpy; runpy.run_module('watcher', run_name='__main__')"
    two.far.command = sys.executable, "-c", skew
    two.sshd.watcher.write_text(f'#!/bin/sh\ncd && exec {shlex.join(two.far.command)} "$@"\n')
    two.start_paired()
    assert two.order(expires=round(1000 * time.time()) - 1)[1]["code"] == "expired"
    assert two.order(expires=round(1000 * time.time()) + 5000)[1]["code"] == "ok"


def test_a_card_says_what_is_missing(two):
    def obstacle(wanted):
        return two.row("far", lambda row: row["control"] and row["control"].get("obstacle") == wanted)

    working(two.sshd.config, "far")
    two.start_near()
    obstacle("no_server")
    assert (two.order()[0], two.order()[1]["code"]) == (503, "no_server")
    two.far.start_watcher("--token", "own")
    obstacle("own_token")
    two.far.watcher.process.terminate()
    two.far.watcher.process.wait()
    two.far.start_watcher()
    assert obstacle(None)["control"]["is_installed"] is False
    two.sshd.close()
    two.wait_for_link("link_down")


# This stands in for the relay. It says the news that it is given, and then gives the same answer to each call.
HOSTILE = """
import json, sys
news, answer = json.load(open("hostile.json"))
print("\\nagent-watcher relay 1\\n" + json.dumps(news), flush=True)
for line in sys.stdin:
    answer = json.load(open("hostile.json"))[1]
    print(json.dumps({"type": "answer", "number": json.loads(line)["number"], **answer}), flush=True)
"""


def test_what_comes_back_is_not_trusted(two):
    deep = {}
    for _ in range(400):
        deep = {"a": deep}
    pending = dict.fromkeys(("id", "agent_id", "tool", "node_id", "agent", "label", "subject", "description"), "x")
    pending |= {"kind": "permission", "input": deep, "questions": [], "is_cut": False, "is_guess": False}
    control = {"turn_id": None, "request_id": None, "messages": [], "is_installed": True}
    claims = [
        {"session_id": one, "control": control, "pending": [pending], "waits_for": "permission"}
        for one in ("here", "far")
    ]
    news = {"type": "news", "now": 1, "report": {"revision": "1", "has_plugin": True, "sessions": claims}}

    def answering(status, body):
        (two.sshd.home / "hostile.json").write_text(json.dumps([news, {"status": status, "body": json.dumps(body)}]))

    answering(409, {"code": "no_key", "message": "\x1b[2J" + "long " * 9000})
    real = two.sshd.watcher.read_text().split("\n", 1)[1]
    fake = shlex.join([sys.executable, "-c", HOSTILE])
    two.sshd.watcher.write_text(f'#!/bin/sh\ncd; [ "$1" = relay ] && exec {fake}\n{real}')
    working(two.near.home / "config", "here")
    working(two.sshd.config, "far")
    two.start_near()
    assert two.row("far", lambda row: row["pending"])["pending"][0]["is_cut"]
    assert (two.row("here")["pending"], two.row("here")["controllable"]) == ([], False)
    reply = two.order()[1]
    assert (reply["code"], len(reply["message"]) < 500, "\x1b" in reply["message"]) == ("refused", True, False)
    start = dict.fromkeys(("program", "folder", "prompt", "screen"), "x") | {"dialog": None, "exit_status": None}
    answering(200, start | {"state": "running", "run_id": "here", "attach": "tmux attach -t a; touch ran"})
    shown = two.ask("/api/starts/one/progress", {})[1]
    assert (shown["attach"], shown["run_id"], shown["state"]) == ("ssh -t devbox tmux attach", None, "starting")
    answering(200, ["no reply"])
    assert two.order()[0] == 502


def test_a_key_that_is_held_to_the_feed_cannot_relay(two):
    keys = two.sshd.folder / "authorized_keys"
    keys.write_text(f'restrict,command="{two.sshd.watcher} feed" {keys.read_text()}')
    two.start_near()
    two.wait_for_link("only_feed")
