"""Designs, settings and files, through the real server."""

import json
import re
import sqlite3
import stat
import zipfile
from io import BytesIO

import keyring
import pytest
from keyring.backend import KeyringBackend

from testkit.launch import launched
from tests.support.folders import files_holding
from tests.support.scripts import say
from tests.support.swarms import TOKEN, agent, decision, design, node_of, outputs, tool
from watcher.swarm.services.keys import keep_secret, secret

SETTINGS = "/api/swarm-settings"


@pytest.fixture(autouse=True)
def served(bench):
    bench.serve("--token", "sesame")


def test_three_faults_are_refused_on_create_and_on_update_and_others_are_stored(bench):
    status, stored = bench.ask("POST", "/api/swarms", design(decision("a", "nodes.b"), global_prompt="Sum up"))
    assert (status, stored["global_supervisor_agent"]["prompt"], "global_prompt" in stored) == (201, "Sum up", False)
    assert [(fault["code"], fault["node_id"]) for fault in stored["faults"]] == [("not_upstream", "a")]
    path = f"/api/swarms/{stored['id']}"
    status, reply = bench.ask("POST", f"{path}/executions")
    assert (status, reply["message"]) == (400, "a: the condition nodes.b: b is not a node")
    for bad, words in (
        (design(agent("twin"), agent("twin")), "the agent_id twin is used 2 times"),
        (design(agent("a"), agent("b"), edges=["a b", "b a"]), "a → b"),
        (design(agent("a"), edges=["a ghost"]), "there is no node ghost"),
    ):
        for status, reply in (bench.ask("POST", "/api/swarms", bad), bench.ask("PUT", path, bad)):
            assert (status, words in reply["message"]) == (400, True)
    assert [one["id"] for one in bench.ok("GET", "/api/swarms")["swarms"]] == [stored["id"]]
    assert bench.ok("GET", path) == stored


def test_a_design_keeps_its_history_and_is_not_overwritten_unseen(bench):
    first = bench.ok("POST", "/api/swarms", design(agent("a"), name="First", id="mine"))
    assert bench.ok("POST", "/api/swarms", first)["id"] not in ("mine", "")
    assert bench.ok("PUT", "/api/swarms/mine?revision=1", first | {"name": "Second"})["revision"] == 2
    assert bench.ask("PUT", "/api/swarms/mine?revision=1", first | {"name": "Third"})[0] == 409
    assert [one["revision"] for one in bench.ok("GET", "/api/swarms/mine/versions")["versions"]] == [2, 1]
    assert bench.ok("GET", "/api/swarms/mine?revision=1") == first
    template = bench.ok("POST", "/api/swarm-templates", first)["id"]
    assert json.loads(bench.command("swarm", "template", template).stdout)["name"] == "First"
    bench.ok("DELETE", "/api/swarms/mine")
    assert [bench.ask(method, "/api/swarms/mine", first)[0] for method in ("GET", "PUT", "DELETE")] == [404] * 3
    bench.ok("DELETE", f"/api/swarm-templates/{template}")
    assert [one["is_own"] for one in bench.ok("GET", "/api/swarm-templates")["templates"]] == [False] * 3


def test_the_token_reads_and_changes_nothing(bench):
    bench.start(design(decision("a", "`1`")), paused=True)
    swarm, execution = f"/api/swarms/{bench.swarm}", f"/api/executions/{bench.execution}"
    asked = [("POST", "/api/swarms"), ("PUT", swarm), ("DELETE", swarm), ("POST", f"{swarm}/executions")]
    asked += [("POST", f"{execution}/actions"), ("PUT", f"{execution}/files/a"), ("PUT", SETTINGS)]
    assert {bench.ask(*one, {"id": "1", "action": "step"}, key="sesame")[0] for one in asked} == {403}
    assert bench.ask("GET", execution, key="sesame")[1]["nodes"][0]["status"] == "pending"
    assert bench.ask("GET", execution, key="wrong")[0] == 401


def test_reference_files_begin_the_workspace_and_the_zip_holds_it_with_the_design(bench):
    swarm = bench.ok("POST", "/api/swarms", design(decision("a", "'<script>'", outputMappings=outputs("file:a.html"))))
    bench.ok("PUT", f"/api/swarms/{swarm['id']}/files/data/in.csv", b"1,2")
    bench.execution = bench.ok("POST", f"/api/swarms/{swarm['id']}/executions")["id"]
    path, workspace = f"/api/executions/{bench.execution}", bench.home / bench.ended()["workspace"]
    (workspace / "link").symlink_to(bench.home / "state/agent-watcher/channel.json")
    (workspace / "door").symlink_to(bench.home / "state/agent-watcher")
    assert bench.ok("GET", f"{path}/files")["files"] == [
        {"path": "a.html", "size": 8},
        {"path": "data/in.csv", "size": 3},
    ]
    assert bench.ok("GET", f"{path}/files/a.html") == b"<script>"
    assert bench.headers["content-type"] == "application/octet-stream"
    for name in ("link", "door/channel.json", "..%2Flock", "%2Fetc%2Fpasswd"):
        assert [bench.ask(method, f"{path}/files/{name}", b"x")[0] for method in ("GET", "PUT")] == [400, 400]
    archive = zipfile.ZipFile(BytesIO(bench.ok("GET", f"{path}/zip")))
    assert re.fullmatch(r'attachment; filename="swarm-\d{8}-\d{6}\.zip"', bench.headers["content-disposition"])
    assert archive.namelist() == ["swarm.json", "workspace/a.html", "workspace/data/in.csv"]
    assert json.loads(archive.read("swarm.json"))["topology"] == swarm["topology"]
    bench.ok("DELETE", path)
    assert (bench.ask("GET", path)[0], workspace.exists()) == (404, False)


def test_an_mcp_server_is_tested_and_all_its_pages_of_tools_are_known(bench, demo):
    assert bench.add_mcp(demo, "wrong")["fault"] == "the MCP server demo: it answered 401; check its token"
    known = bench.add_mcp(demo)
    assert ([one["name"] for one in known["tools"]], known["fault"]) == (
        ["add", "crash", "send", "wait", "fetch"],
        None,
    )
    assert known["tools"][0]["input_schema"]["required"] == ["a", "b"]
    assert bench.ok("POST", "/api/swarms", design(tool("a", "subtract")))["faults"][0]["code"] == "unknown_tool"
    demo.is_down = True
    down = bench.ok("POST", f"{SETTINGS}/servers/demo/test")["servers"]["demo"]
    assert (down["tools"], down["fault"]) == (known["tools"], "the MCP server demo: it answered 503")
    assert TOKEN not in json.dumps(bench.ok("GET", SETTINGS))
    assert bench.ok("DELETE", f"{SETTINGS}/servers/demo")["servers"] == {}
    assert TOKEN not in (bench.home / "state/agent-watcher/keys.json").read_text()


def test_openrouter_gives_the_models_the_balance_and_the_prices_of_a_run(bench):
    pricing = {"prompt": "0.000001", "completion": "0.000002", "input_cache_read": "0.0000001"}
    models = [{"id": "maker/big", "name": "Big", "pricing": pricing, "supported_parameters": ["tools"]}]
    bench.api.pages = {
        "/v1/models": (200, {"data": [*models, {"id": "maker/chat", "supported_parameters": ["seed"]}]}),
        "/v1/key": (200, {"data": {"limit_remaining": 7.5}}),
        "/v1/credits": (403, {}),
    }
    given = {
        "provider": "openrouter",
        "address": f"{bench.api.url}/v1/",
        "key": " sk-or-made-up\n",
        "model": "maker/big",
    }
    assert bench.ok("PUT", SETTINGS, given)["has_key"]
    tested = bench.ok("POST", f"{SETTINGS}/test")
    assert tested == {
        "provider": "openrouter",
        "balance_usd": 7.5,
        "models": [{"id": "maker/big", "name": "Big", "rates": [1e-6, 1e-6, 1e-7, 2e-6]}],
    }
    bench.api.pages["/v1/credits"] = 200, {"data": {"total_credits": 10, "total_usage": 4}}
    assert bench.ok("POST", f"{SETTINGS}/test")["balance_usd"] == 6
    bench.script(a=[say("Done.")])
    bench.start(design(agent("a"), agent("b", model="maker/chat")))
    ran = bench.ended()
    assert ran["cost_usd"] == pytest.approx((11 + 307) * 1e-6 + 1009 * 1e-7 + 103 * 2e-6)
    assert "OpenRouter lists no model maker/chat" in node_of(ran, "b")["error"]
    assert (bench.api.keys, bench.requests("a")[0].body["model"]) == ({"Bearer sk-or-made-up"}, "maker/big")
    [holder] = files_holding(bench.home, "sk-or-made-up")
    assert (holder.name, stat.S_IMODE(holder.stat().st_mode)) == ("keys.json", 0o600)
    bench.api.pages["/v1/key"] = 401, {}
    assert bench.ask("POST", f"{SETTINGS}/test")[1]["message"] == "the provider refused the key (401)"


def test_a_key_is_neither_dropped_nor_sent_elsewhere_when_the_address_changes(bench):
    bench.ok("PUT", SETTINGS, {"address": bench.api.url, "key": "a-saved-key"})
    status, reply = bench.ask("PUT", SETTINGS, {"address": "http://127.0.0.1:1"})
    assert (status, "give a key for this one, or remove it" in reply["message"]) == (409, True)
    assert [bench.ok("GET", SETTINGS)[name] for name in ("address", "has_key")] == [bench.api.url, True]
    assert not bench.ok("PUT", SETTINGS, {"address": "http://127.0.0.1:1", "key": ""})["has_key"]


def test_a_server_that_works_is_not_replaced_by_one_that_does_not(bench, demo):
    known = bench.add_mcp(demo)
    status, reply = bench.ask("PUT", f"{SETTINGS}/servers/demo", {"url": "http://127.0.0.1:1/mcp"})
    assert (status, "The one that has this name stays" in reply["message"]) == (409, True)
    assert bench.ok("POST", f"{SETTINGS}/servers/demo/test")["servers"]["demo"] == known


def test_an_upload_replaces_a_file_only_when_it_says_so_and_a_template_keeps_the_files(bench):
    stored = bench.ok("POST", "/api/swarms", design(agent("a")))
    path = f"/api/swarms/{stored['id']}/files/in/a.csv"
    assert [bench.ask("PUT", path, content)[0] for content in (b"first", b"second")] == [200, 409]
    assert bench.ok("GET", path) == b"first"
    bench.ok("PUT", f"{path}?replace", b"third")
    template = bench.ok("POST", "/api/swarm-templates", stored | {"name": "Weekly report"})
    bench.ok("DELETE", f"/api/swarms/{stored['id']}")
    made = bench.ok("POST", f"/api/swarms?template={template['id']}", template | {"id": ""})
    assert bench.ok("GET", f"/api/swarms/{made['id']}/files/in/a.csv") == b"third"
    printed = bench.command("swarm", "template", "weekly report")
    assert (json.loads(printed.stdout)["name"], "its reference files are in" in printed.stderr) == (
        "Weekly report",
        True,
    )
    bench.ok("DELETE", f"/api/swarm-templates/{template['id']}")
    assert list(bench.home.glob("data/**/templates/*")) == []
    assert bench.ask("POST", "/api/swarms?template=..", {})[0] == 404


def test_a_table_is_shown_rightly_or_not_at_all_and_a_page_with_its_pictures(bench):
    swarm = "/api/swarms/" + bench.ok("POST", "/api/swarms", {})["id"]
    rows = [["名称", "价格"], ["龙井", "1,5"]]
    for number, (content, shown) in enumerate(
        [
            ("名称;价格\r\n龙井;1,5\r\n".encode("utf-8-sig"), {"rows": rows, "is_cut": False}),
            ("名称\t价格\r\n龙井\t1,5\r\n".encode("utf-16"), {"rows": rows, "is_cut": False}),
            ('名称,价格\n龙井,"1,5"\n'.encode("gbk"), {"is_not_unicode": True}),
        ]
    ):
        bench.ok("PUT", f"{swarm}/files/{number}.csv", content)
        assert bench.ok("GET", f"{swarm}/previews/{number}.csv") == shown
    bench.ok("PUT", f"{swarm}/files/charts/a%20b.png", b"PNG")
    others = '<img src="../../swarms.png"><img src="https://example.com/a.png"><img src="gone.png">'
    page = f'<img src="../charts/a%20b.png"><p style="background: url(/charts/a%20b.png?2)">{others}'
    bench.ok("PUT", f"{swarm}/files/site/index.html", page.encode())
    inlined = "data:image/png;base64,UE5H"
    assert bench.ok("GET", f"{swarm}/frames/site/index.html").decode() == (
        f'<img src="{inlined}"><p style="background: url({inlined})">{others}'
    )


def test_a_keyring_is_used_where_there_is_one(home):
    kept = {}

    class InMemory(KeyringBackend):
        priority = 0

        def get_password(self, service, name):
            return kept.get(name)

        def set_password(self, service, name, value):
            kept[name] = value

    before = keyring.get_keyring()
    keyring.set_keyring(InMemory())
    try:
        keep_secret("model", "a key")
        assert (secret("model"), kept, list(home.rglob("keys.json"))) == ("a key", {"model": "a key"}, [])
    finally:
        keyring.set_keyring(before)


def test_a_newer_store_is_named_and_left_alone(bench):
    bench.ok("GET", "/api/swarms")
    database = sqlite3.connect(bench.home / "data/agent-watcher/swarms/swarms.sqlite3")
    assert database.execute("PRAGMA user_version").fetchone() == (2,)
    database.execute("PRAGMA user_version = 3")
    database.close()
    assert "written by a newer agent-watcher" in bench.command("swarm", "resume", "latest").stderr


def test_watching_makes_and_names_nothing_of_swarms(tmp_path):
    (other := tmp_path / "other").mkdir()
    with launched(other, "--port", 0) as watcher:
        lines = [watcher.process.stdout.readline() for _ in range(3)]
    assert lines[1].startswith("Keeping a compressed copy") and lines[2] == "Press Ctrl-C to stop.\n"
    assert list(other.rglob("swarms*")) == []


def test_the_line_that_installs_the_extra_names_this_python(bench):
    assert "claude-agent-sdk" in bench.ok("GET", SETTINGS)["install_line"]
