"""Codex's sessions are found, and everything that is built on logs works for them."""

import json
import os
import re
import shutil
import subprocess
import sys
import time

import pytest

from testkit.codex_writer import Rollout
from testkit.secret_samples import samples
from tests.support.client import client
from tests.support.history import answer, command, sessions
from tests.support.keeping import nodes_of
from tests.support.read import all_bytes, export, exported
from tests.support.served import wait_until
from tests.support.systems import ON_WINDOWS
from watcher.base.pausable import at_once
from watcher.cli.sessions import scanned
from watcher.disk.file_events import FileEvents
from watcher.sessions.catalog import Catalog
from watcher.sessions.liveness import Processes
from watcher.sources.roots import default_roots, newest_session_in, places_of
from watcher.sources.source import Root

DAY = 86_400


@pytest.fixture
def codex(home):
    log = Rollout(home / ".codex", time.time() - 60)
    log.prompt("Count the zebras")
    return log


def with_everything(log):
    """Adds a subagent, a turn that is rewound, and a turn in the file that follows. It gives that file."""
    child = log.spawn("Survey")
    child.script(("ls pens", "giraffe", 0))
    child.finish("One pen")
    log.finish("Three")
    ordinal = log.ordinal
    log.prompt("Feed the okapi")
    log.finish("Fed")
    later = log.rewound_to(ordinal)
    later.prompt("Wash the tapir")
    later.finish("Washed")
    return later


def texts(nodes):
    return [node["text"] for node in nodes]


def test_someone_without_it_is_told_nothing_and_loads_none_of_its_readers(log):
    log.prompt("Go")
    assert not any("codex" in place for place in places_of(default_roots()))
    program = "import sys; from watcher import cli; cli.main(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program, "status"], capture_output=True, encoding="utf-8"
    ).stdout.split()
    assert {name.rpartition(".")[2] for name in loaded if "codex." in name} == {"source", "places", "dialect"}


@pytest.mark.skipif(sys.platform == "win32", reason="the command is for a POSIX shell")
def test_its_variable_moves_its_home_and_is_in_the_resume_command(tmp_path, monkeypatch):
    log = Rollout(tmp_path / "else")
    log.prompt("Go")
    assert sessions() == {}
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "else"))
    session = sessions()[log.id]
    assert (session["program"], session["project"], session["branch"]) == ("codex", "/work/shop", "main")
    assert session["resume_command"] == f"cd -- /work/shop; CODEX_HOME={tmp_path}/else codex resume {log.id}"


def test_a_rewind_goes_on_in_the_same_session_and_all_tokens_count(codex):
    with_everything(codex)
    main = [node for node in nodes_of(codex.id) if node["agent_id"] == "main"]
    assert texts(node for node in main if node.get("abandoned")) == ["Feed the okapi", "Fed"]
    assert texts(main)[-2:] == ["Wash the tapir", "Washed"]
    assert {key: one["usage"]["output_tokens"] for key, one in sessions().items()} == {codex.id: 200}


def test_a_named_log_has_its_subagents_of_later_days_and_may_have_any_name(codex, tmp_path):
    codex.now += 3 * DAY
    codex.spawn("Survey").finish("One pen")
    codex.now += DAY
    codex.spawn("Again")
    assert "One pen" in texts(nodes_of(codex.path))
    assert texts(nodes_of(codex.path.rename(tmp_path / "mine.jsonl")))[0] == "Count the zebras"


def test_only_what_a_person_started_is_listed_until_a_subagent_is_all_that_is_left(codex, home, log):
    child = codex.spawn("Survey")
    guardian = Rollout(codex.home, codex.now, source={"subagent": {"other": "guardian"}}, parent_thread_id=codex.id)
    guardian.prompt("May it?")
    guardian.finish("Allow")
    Rollout(codex.home).path.write_bytes(b"")
    codex.name("Zebras")
    log.prompt("Feed the lions")
    listed = sessions("--logs", home)
    assert {key: one["program"] for key, one in listed.items()} == {codex.id: "codex", "one": "claude"}
    assert listed[codex.id]["usage"]["output_tokens"] == 50 and "Allow" not in texts(nodes_of(codex.id))
    codex.path.unlink()
    assert texts(nodes_of(child.id)) == ["Survey"]


def test_an_archived_session_is_the_same(codex):
    codex.finish("Three")
    assert command("keep").status == 0
    (codex.home / "archived_sessions").mkdir()
    codex.path.rename(codex.home / "archived_sessions" / codex.path.name)
    assert [(one["kept"], one["usage"]["output_tokens"]) for one in sessions().values()] == [(False, 50)]


def test_the_last_name_in_the_side_file_is_the_title(codex):
    assert sessions()[codex.id]["title"] == "Count the zebras"
    codex.name("Generated")
    codex.name("Zoo work")
    assert sessions()[codex.id]["title"] == "Zoo work"
    assert b"# `Zoo work`" in export(codex.path, "md", redact=True)


def test_the_newest_session_of_the_working_folder_is_opened(codex, tmp_path, monkeypatch):
    here = Rollout(codex.home, cwd=str(tmp_path))
    here.spawn("Survey")
    monkeypatch.chdir(tmp_path)
    assert newest_session_in(default_roots()) == here.id


@pytest.mark.parametrize("word", ["zebras", "giraffe", "tapir"])
def test_a_search_leads_to_the_card(codex, word):
    with_everything(codex)
    [session] = answer("search", word)["sessions"]
    assert session["run_id"] == codex.id
    nodes = {node["id"]: json.dumps(node) for node in nodes_of(codex.id)}
    assert all(word in nodes[match["node_id"]] for match in session["matches"] if match.get("node_id"))


def test_a_kept_copy_stands_in_and_can_be_put_back(codex):
    with_everything(codex)
    before = nodes_of(codex.id)
    assert command("keep").status == 0
    shutil.rmtree(codex.home / "sessions")
    [session] = sessions().values()
    assert (session["kept"], session["usage"]["output_tokens"], nodes_of(codex.id)) == (True, 200, before)
    restore = f"restore '{codex.path}'; if ($?) {{" if ON_WINDOWS else f"restore {codex.path} &&"
    assert f"{restore} codex resume {codex.id}" in session["resume_command"]
    assert command("restore", codex.path).status == 0
    assert (sessions()[codex.id]["kept"], nodes_of(codex.id)) == (False, before)


@pytest.mark.parametrize("is_deleted_first", [True, False])
@pytest.mark.parametrize("undone_by", ["parent", "subagent"])
def test_subagents_stay_forgotten_without_their_parents_log(codex, home, is_deleted_first, undone_by):
    child = codex.spawn("Survey")
    child.finish("One giraffe")
    codex.finish("Three")
    command("keep")
    if is_deleted_first:
        codex.path.unlink()
    assert command("forget", codex.id, "--force").status == 0
    codex.path.unlink(missing_ok=True)
    command("keep")
    assert (sessions(), answer("search", "giraffe")["sessions"], list(home.rglob("*.zst"))) == ({}, [], [])
    undone = command("forget", codex.id if undone_by == "parent" else child.id, "--undo")
    assert (undone.out, list(sessions())) == (f"{codex.id} will be read again\n", [child.id])


def test_a_session_stays_forgotten_when_only_its_rollout_after_a_rewind_is_left(codex):
    with_everything(codex)
    command("keep")
    codex.path.unlink()
    command("forget", codex.id, "--force")
    assert sessions() == {}
    command("forget", codex.id, "--undo")
    assert list(sessions()) == [codex.id]


def test_a_migration_that_drops_turns_leaves_the_earlier_version(codex):
    codex.finish("Three")
    start = codex.path.read_bytes()
    codex.prompt("Rewound later")
    command("keep")
    codex.path.write_bytes(start)
    codex.prompt("Another way")
    command("keep")
    [earlier] = set(sessions()) - {codex.id}
    assert texts(nodes_of(earlier))[-1] == "Rewound later"
    assert sum(row["output_tokens"] for row in answer("usage")["rows"]) == 50


@pytest.mark.parametrize("place", ["arguments", "old output", "script", "printed"])
def test_secrets_are_found_within_strings_of_json_and_scripts(home, place):
    log = Rollout(home / ".codex", is_legacy=True)
    log.prompt("Go")
    secrets = [sample for sample in samples(1) if sample.kind]
    for sample in secrets:
        if place == "arguments":
            log.command(sample.text, code=1)
        elif place == "old output":
            log.output(log.call("shell"), json.dumps({"output": sample.text, "metadata": {"exit_code": 1}}))
        else:
            log.script((sample.text, "", 1) if place == "script" else ("make", sample.text, 1))
    masked = all_bytes(export(log.path, "zip", redact=True), "zip").decode()

    def is_left(secret):
        """A PIN may also be a part of a time."""
        return re.search(rf"(?<!\d){secret}(?!\d)", masked) if secret.isdigit() else secret in masked

    assert [sample.text for sample in secrets if any(map(is_left, sample.secrets))] == []
    nodes = exported(log, redact=True)["nodes"]
    assert sum(node["tool"]["status"] == "error" for node in nodes[1:]) == len(secrets)


@pytest.mark.parametrize("is_legacy", [False, True])
def test_what_a_scripts_command_prints_as_a_secret_is_masked(home, is_legacy):
    log = Rollout(home / ".codex", is_legacy=is_legacy)
    log.prompt("Go")
    log.script(("printenv DB_PASSWORD", "plum-Harbour-41-otter", 0))
    assert b"Harbour" not in all_bytes(export(log.path, "zip", redact=True), "zip")


@pytest.mark.parametrize("messages_only", [False, True])
@pytest.mark.parametrize(("turns", "word"), [("1", "zebras"), ("2", "okapi"), ("3", "tapir")])
def test_a_part_holds_no_other_turn(codex, turns, word, messages_only):
    with_everything(codex)
    part = {"turns": turns, "messages_only": messages_only}
    held = all_bytes(export(codex.path, "zip", **part), "zip").decode()
    assert [one for one in ("zebras", "okapi", "tapir") if one in held] == [word]
    data = exported(codex, **part)
    kinds = [node["kind"] for node in data["nodes"] if node["agent_id"] == "main"]
    assert kinds[0] == "User_Query" and "Agent_End" in kinds
    assert data["agents"][0]["usage"]["output_tokens"] == (0 if messages_only else 50)


def test_its_plans_limits_come_from_the_latest_count(codex):
    codex.limits = {
        "primary": {"used_percent": 91.0, "window_minutes": 299, "resets_in_seconds": 3600},
        "secondary": {"used_percent": 40.0, "window_minutes": 10_080, "resets_at": round(time.time()) + DAY},
    }
    codex.count()
    codex.limits = {"limit_id": "one_model", "primary": codex.limits["primary"] | {"used_percent": 1.0}}
    codex.count()
    [plan] = answer("status")["plan_limits"]["codex"]
    assert (plan["five_hour"]["percent"], plan["seven_day"]["percent"]) == (91, 40)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists who holds a lock")
def test_the_lock_tells_of_the_process_and_is_never_taken(codex, monkeypatch):
    import fcntl

    lock = codex.home / f"thread-writer-locks/{codex.id}.lock"
    lock.parent.mkdir()
    lock.touch()
    os.utime(lock, (codex.now, codex.now))

    def process():
        processes = Processes(default_roots())
        processes.scan()
        return processes.of(codex.id)

    with lock.open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        monkeypatch.delattr(fcntl, "flock")
        assert (process().alive, process().pid) == (True, os.getpid())
    assert not process().alive


def test_on_windows_the_last_line_tells_that_an_open_log_is_recent(codex, monkeypatch):
    monkeypatch.setattr("watcher.sources.codex.source._KEEPS_MTIME_WHILE_OPEN", True)
    os.utime(codex.path, (codex.now - DAY, codex.now - DAY))
    assert answer("status")["working"] == 1
    assert scanned(default_roots()).entries[codex.id].arrived == round(codex.now * 1000)


async def test_it_is_followed_by_its_size_alone(codex, serve, monkeypatch):
    """There are no events, as on macOS, and the mtime stays, as on Windows."""

    async def no_events(self):
        self.working = True
        await self._stop.wait()

    monkeypatch.setattr(FileEvents, "run", no_events)
    monkeypatch.setattr("watcher.disk.inotify.Inotify.watch", lambda *_: None)
    monkeypatch.setattr("watcher.sources.codex.source._KEEPS_MTIME_WHILE_OPEN", False)  # or its last line would tell
    codex.finish("Three")
    hours_ago = (codex.now - 7200,) * 2
    os.utime(codex.path, hours_ago)
    server = serve(codex.home)
    server.wait_for_row(codex.id, live=False)
    codex.prompt("And the lions?")
    os.utime(codex.path, hours_ago)
    server.wait_for_row(codex.id, status="working")
    async with client(server, codex.id) as page:
        await page.shows("Count the zebras", "Three", "And the lions?")
        codex.spawn("Survey").finish("One pen")
        codex.name("Zoo work")
        await page.until(lambda: "One pen" in json.dumps(page.view.nodes))
        await page.until(lambda: any("Zoo work" in json.dumps(event) for event in page.events))
    assert list(server.rows()) == [codex.id]


def test_a_command_in_a_script_raises_one_alert(codex, serve):
    codex.script(("git push --force origin main", "", 0))
    server = serve(codex.home)
    alerts = wait_until(lambda: server.rows().get(codex.id, {}).get("alerts"))
    assert [alert["concern"] for alert in alerts] == ["force_push"]


def test_a_rollout_that_appears_in_the_middle_of_a_scan_ends_up_as_codexs(codex, monkeypatch):
    catalog = Catalog([Root(str(codex.home))])
    with monkeypatch.context() as too_early:
        too_early.setattr(catalog.sources["codex"], "is_log", lambda _: False)
        at_once(catalog.scan())
    assert [entry.key.program for entry in catalog.entries.values()] == ["claude"]
    at_once(catalog.scan())
    assert {run_id: entry.key.program for run_id, entry in catalog.entries.items()} == {codex.id: "codex"}


def test_nothing_is_said_of_when_its_cache_goes_cold(codex, serve):
    codex.finish("Three", sent=50_000, cached=49_000)
    assert serve(codex.home).wait_for_row(codex.id, status="done", live=True)["cache"] is None
