"""An OpenCode session through the real program: live, in the history, kept, exported and forgotten."""

import json
import subprocess
import urllib.request
from types import SimpleNamespace

import pytest

from testkit.launch import WATCHER, launched
from tests.support.client import client
from tests.support.opencode import mirrored, only, store_in
from tests.support.read import all_bytes, export, exported
from tests.support.served import wait_until
from tests.support.systems import DATA

SECRET = "plum-Harbour-41-otter"


@pytest.fixture
def session(store):
    session = store.session()
    session.prompt("Count the zebras")
    reply = session.reply().run("printenv DB_PASSWORD", SECRET).run("pytest", "1 failed, 2 passed in 0.1s", 1)
    call = reply.call("task", description="Look", prompt="Find them")
    store.session("ses_child", session.id).turn("Find them", f"Three okapis, and {SECRET}")
    reply.answer(call, "None", sessionId="ses_child").end()
    session.reply().say("There are none.").end()
    session.turn("And lions?", "Two.")
    return session


def run(*words):
    done = subprocess.run([*WATCHER, *words], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout) if "--json" in words or "export" in words else done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("form", ["files", "2.x"])
async def test_a_store_that_appears_later_is_followed_live(home, form):
    with launched(home, "--port", 0, "--no-token") as watcher, store_in(home, form) as store:

        def listed():
            with urllib.request.urlopen(f"{watcher.origin}/api/sessions") as response:
                return [(row["program"], row["project"]) for row in json.load(response)["sessions"]]

        session = store.session("one")
        session.prompt("Count the zebras")
        wait_until(lambda: listed() == [("opencode", "/work/shop")])
        async with client(SimpleNamespace(port=watcher.origin.rpartition(":")[2])) as page:
            await page.shows("Count the zebras")
            reply = session.reply()
            call = reply.call("task", prompt="Find them")
            store.session("ses_child", session.id).turn("Find them", "None found")
            await page.until(lambda: any(node["preview"] == "None found" for node in page.view.nodes.values()))
            reply.answer(call, error="It broke")
            await page.until(
                lambda: any(node.get("tool", {}).get("status") == "error" for node in page.view.nodes.values())
            )


@pytest.mark.slow
@only("1.x")
def test_a_deleted_session_lives_on_in_its_copy_until_it_is_forgotten(session, home):
    run("keep")
    session.store.db.execute("DELETE FROM session")
    [row] = run("usage", "--by", "model", "--json")["rows"]
    assert (row["key"], row["input_tokens"], row["output_tokens"]) == ("gpt-5", 400, 120)
    assert row["cost_usd"] == pytest.approx(400 * 1.25e-6 + 4000 * 0.125e-6 + 120 * 10e-6)
    assert list(home.glob(f"{DATA}/agent-watcher/mirrors/**/*.jsonl")) == []
    assert [found["run_id"] for found in run("search", "okapis", "--json")["sessions"]] == ["ses_one"]
    kept = run("export", "ses_one")
    assert (len(kept["agents"]), kept["summary"]["receipt"]["tests"]) == (2, "failed")
    run("forget", "ses_one", "--force")
    assert list(home.glob(f"{DATA}/agent-watcher/**/*.jsonl*")) == []


@pytest.mark.slow
@only("2.x")
def test_forgetting_erases_the_mirror_and_can_be_undone(session, home):
    assert f"still at {session.store.folder}" in run("forget", "ses_one", "--force")
    assert run("ls", "--json")["sessions"] == []
    assert list(home.glob(f"{DATA}/agent-watcher/**/*.jsonl*")) == []
    run("forget", "ses_one", "--undo")
    assert [one["usage"]["output_tokens"] for one in run("ls", "--json")["sessions"]] == [120]


@pytest.mark.parametrize("form", ["md", "zip"])
@only("2.x")
def test_an_export_is_redacted(session, form):
    plain, masked = (all_bytes(export(mirrored(), form, redact), form).decode() for redact in (False, True))
    assert SECRET in plain and SECRET not in masked and "Three okapis" in masked


@pytest.mark.parametrize("row", ["1: ", "00001| "])
@only("1.x")
def test_a_secret_file_that_was_read_is_masked_and_raises_an_alert(store, row):
    reply = store.session().reply()
    output = f"<content>\n{row}DB_PASSWORD={SECRET}\n\n(End of file)\n</content>"
    reply.answer(reply.call("read", filePath=".env"), output).run("git push --force origin main").end()
    assert SECRET.encode() not in all_bytes(export(mirrored(), "zip", redact=True), "zip")
    assert {alert["concern"] for alert in exported(mirrored())["summary"]["alerts"]} == {"secret_read", "force_push"}


@only("1.x")
def test_a_part_is_exported(session):
    def texts(**part):
        return [node["text"] for node in exported(mirrored(), **part)["nodes"] if "tool" not in node]

    assert texts(turns="2") == ["And lions?", "Two."]
    assert texts(turns="1", redact=False)[1].startswith("Three okapis")
    assert texts(turns="1", messages_only=True) == ["Count the zebras", "There are none."]
