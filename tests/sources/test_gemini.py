"""Gemini CLI's sessions are found, and everything that is built on logs works for them."""

import hashlib
import json
import shutil
import subprocess
import sys
import time

import pytest

from testkit.gemini_writer import SESSION_ID, GeminiWriter, command_output
from tests.support.client import client
from tests.support.history import answer, command, sessions
from tests.support.keeping import nodes_of
from tests.support.outcomes import GREEN, RED
from tests.support.read import all_bytes, export, exported
from tests.support.served import Served
from tests.support.systems import ON_WINDOWS, needs_sh
from watcher.keeping.policy import read_policy
from watcher.sources.roots import default_roots, newest_session_in, places_of

SECRET = "plum-Harbour-41-otter"


@pytest.fixture
def gemini(home):
    log = GeminiWriter.within(home)
    log.prompt("Count the zebras")
    return log


def with_everything(log):
    """Adds a subagent, and an output that was too large for the log."""
    child, reply = log.spawn("Survey")
    child.shell("ls pens", "giraffe")
    log.collect(child, reply, "One pen")
    stored = log.path.parents[1] / f"tool-outputs/session-{SESSION_ID}/out.txt"
    stored.parent.mkdir(parents=True)
    stored.write_text("first okapi last")
    reply = log.reply()
    words = f"Output too large. Showing some. For full output see: {stored}\n{command_output('first … last', 1)}"
    log.end(reply, log.call(reply, "run_shell_command", command="cat all"), words)
    log.reply("Done")


def test_someone_without_it_is_told_nothing_and_loads_none_of_its_readers(home, log):
    log.prompt("Go")
    assert not any("gemini" in place for place in places_of(default_roots()))
    program = "import sys; from watcher import cli; cli.main(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program, "status"], capture_output=True, encoding="utf-8"
    ).stdout.split()
    names = {name.rpartition(".")[2] for name in loaded if "gemini." in name}
    assert names == {"source", "places", "dialect"}


@needs_sh
def test_its_variable_moves_its_home_and_is_in_the_resume_command(tmp_path, monkeypatch):
    GeminiWriter.within(tmp_path / "else").prompt("Go")
    assert sessions() == {}
    monkeypatch.setenv("GEMINI_CLI_HOME", str(tmp_path / "else"))
    session = sessions()[SESSION_ID]
    assert (session["program"], session["project"]) == ("gemini", "/work/shop")
    expected = f"cd -- /work/shop && GEMINI_CLI_HOME={tmp_path}/else gemini --resume {SESSION_ID}"
    assert session["resume_command"] == expected


@pytest.mark.parametrize("told_by", ["name", "hash", "a call", "nothing"])
def test_the_project_of_an_old_session_is_found_without_its_own_file(home, told_by):
    log = GeminiWriter.within(home, form="whole")
    log.prompt("Go")
    if told_by == "a call":
        log.edit("/work/shop/src/cart.py", None, "one")
    folder, hashed = log.path.parents[1], hashlib.sha256(b"/work/shop").hexdigest()
    (folder / ".project_root").unlink()
    if told_by != "name":
        folder.rename(folder.with_name(hashed))
    if told_by in ("name", "hash"):
        (home / ".gemini/projects.json").write_text(json.dumps({"projects": {"/work/shop": "shop"}}))
    assert sessions()[SESSION_ID]["project"] == (f"unknown-{hashed[:8]}" if told_by == "nothing" else "/work/shop")


def test_an_old_session_and_its_twin_after_a_resume_are_one(home):
    log = GeminiWriter.within(home, form="whole")
    log.prompt("Go")
    log.shell("ls")
    assert command("keep").status == 0 and list(sessions()) == [SESSION_ID]
    log.resume_as_lines()
    log.prompt("More")
    log.reply("Done")
    GeminiWriter(log.path.with_name("session-2026-03-03T08-00-5a1e0c3b.jsonl"), SESSION_ID, log.now)  # for a moment
    assert {key: one["usage"]["output_tokens"] for key, one in sessions().items()} == {SESSION_ID: 50}
    assert [node["text"] for node in nodes_of(SESSION_ID)] == ["Go", "ls Run it", "More", "Done"]


@pytest.mark.parametrize("loses_a_message", [False, True])
def test_a_resume_of_a_kept_old_session_leaves_an_earlier_version_only_after_a_loss(home, loses_a_message):
    log = GeminiWriter.within(home, form="whole")
    log.prompt("Go")
    log.reply("Done")
    log.prompt("Zebras")
    command("keep")
    log.resume_as_lines()
    if loses_a_message:
        log.path.write_text("".join(line for line in log.path.read_text().splitlines(True) if "Zebras" not in line))
    log.prompt("More")
    log.reply("Again")
    command("keep")
    if loses_a_message:
        [earlier] = set(sessions()) - {SESSION_ID}
        assert nodes_of(earlier)[-1]["text"] == "Zebras"
        return
    assert {key: one["usage"]["output_tokens"] for key, one in sessions().items()} == {SESSION_ID: 50}
    shutil.rmtree(log.path.parent)
    assert {key: one["kept"] for key, one in sessions().items()} == {SESSION_ID: True}
    assert [node["text"] for node in nodes_of(SESSION_ID)] == ["Go", "Done", "Zebras", "More", "Again"]


def test_a_start_with_nothing_typed_is_no_session(home):
    log = GeminiWriter.within(home)
    assert sessions() == sessions("--logs", home) == {}
    log.prompt("Go")
    assert list(sessions()) == [SESSION_ID]


def test_a_damaged_old_file_hides_no_other(home, gemini):
    old = GeminiWriter.within(home, "0ld-session", form="whole")
    old.prompt("Go")
    gemini.path.with_name("session-2026-01-01T00-00-cut.json").write_text(old.path.read_text()[:150])
    assert set(sessions()) == {SESSION_ID, "0ld-session"}


@pytest.mark.parametrize("form", ["whole", "current"])
def test_a_renamed_log_is_read_by_its_path(home, tmp_path, form):
    log = GeminiWriter.within(home, form=form)
    log.prompt("Go")
    log.reply("Done")
    moved = log.path.rename(tmp_path / f"mine{log.path.suffix}")
    assert [node["text"] for node in nodes_of(moved)] == ["Go", "Done"]
    assert "Done" in command("export", moved, "--format", "md").out


def test_a_named_folder_gives_each_program_its_own(home, gemini, log):
    with_everything(gemini)
    log.prompt("Feed the lions")
    command("keep")
    found = sessions("--logs", home)
    assert {key: one["program"] for key, one in found.items()} == {SESSION_ID: "gemini", "one": "claude"}


def test_the_newest_session_of_the_working_folder_is_opened(home, tmp_path, monkeypatch):
    GeminiWriter.within(home, cwd=str(tmp_path)).prompt("Go")
    monkeypatch.chdir(tmp_path)
    assert newest_session_in(default_roots()) == SESSION_ID


@pytest.mark.parametrize("word", ["zebras", "giraffe", "okapi"])
def test_it_is_searched_with_its_subagents_and_stored_outputs(gemini, word):
    with_everything(gemini)
    [session] = answer("search", word)["sessions"]
    assert (session["run_id"], len(session["matches"])) == (SESSION_ID, 1)


def test_a_kept_copy_stands_in_and_can_be_put_back(gemini):
    with_everything(gemini)
    before = nodes_of(SESSION_ID)
    assert "first okapi last" in json.dumps(before) and command("keep").status == 0
    shutil.rmtree(gemini.path.parents[1])
    session = sessions()[SESSION_ID]
    assert (session["kept"], session["project"], nodes_of(SESSION_ID)) == (True, "/work/shop", before)
    restore = f"restore '{gemini.path}'; if ($?) {{" if ON_WINDOWS else f"restore {gemini.path} &&"
    assert f"{restore} gemini --resume" in session["resume_command"]
    assert command("restore", gemini.path).status == 0
    assert (sessions()[SESSION_ID]["kept"], nodes_of(SESSION_ID)) == (False, before)


def test_a_log_that_loses_lines_leaves_an_earlier_version_with_its_subagent(gemini):
    start = gemini.path.read_bytes()
    with_everything(gemini)
    before = [node["text"] for node in nodes_of(SESSION_ID)]
    command("keep")
    gemini.path.write_bytes(start)
    gemini.prompt("Another way")
    command("keep")
    [earlier] = set(sessions()) - {SESSION_ID}
    assert [node["text"] for node in nodes_of(earlier)] == before


@pytest.mark.parametrize(
    ("setting", "days", "is_policy"),
    [
        ("{}", 30, False),
        ('{"maxAge": "2w"}', 14, True),
        ('{"maxCount": 5}', 30, True),
        ('{"enabled": false}', None, False),
    ],
)
def test_a_chosen_retention_is_a_policy_for_its_own_sessions(home, log, gemini, setting, days, is_policy):
    text = f'// mine\n{{"url": "http://a", /* so */ "general": {{"sessionRetention": {setting}}}}}'
    (home / ".gemini/settings.json").write_text(text)
    assert read_policy(default_roots()).retention_days.get("gemini") == days
    log.prompt("Of another program")
    command("keep")
    gemini.path.unlink()
    log.path.unlink()
    kept = {run_id for run_id, session in sessions().items() if session["kept"]}
    assert kept == ({"one"} if is_policy else {"one", SESSION_ID})


def test_an_edit_that_deletes_the_end_of_a_line_leaves_its_line_break(gemini):
    gemini.edit("cart.py", None, "one # old\ntwo\n")
    reply = gemini.reply()
    gemini.end(reply, gemini.call(reply, "replace", file_path="cart.py", old_string=" # old", new_string=""), "Done")
    assert export(gemini.path, "patch").decode().endswith("+one\n+two\n")


def test_edits_give_a_patch_and_a_receipt(gemini):
    gemini.todos(Fix="completed", Test="in_progress", Drop="cancelled")
    gemini.edit("cart.py", "one\n", "two\n")
    gemini.edit("/work/shop/cart.py", "two\n", "three\n")
    gemini.edit("new.py", None, "new\n")
    gemini.shell("git commit -am Fix", "[main a1b2c3d] Fix\n 1 file changed")
    gemini.shell("pytest", "1 failed in 0.1s", code=1)
    gemini.reply("Done")
    lines = [line for line in export(gemini.path, "patch").decode().splitlines() if line.startswith(("+", "-"))]
    assert lines == ["--- a/cart.py", "+++ b/cart.py", "-one", "+three", "--- /dev/null", "+++ b/new.py", "+new"]
    receipt = answer("show", SESSION_ID)
    assert (receipt["tests"], [commit["hash"] for commit in receipt["commits"]]) == ("failed", ["a1b2c3d"])
    assert "1 of 2 to-dos" in command("show", SESSION_ID).out
    [step] = answer("why", "a1b2c3d")["steps"]
    assert {node["id"]: node["text"] for node in nodes_of(SESSION_ID)}[step["node_id"]] == "git commit -am Fix Run it"


@pytest.mark.parametrize("form", ["md", "zip"])
def test_a_secret_is_masked_also_where_the_terminal_has_wrapped_it(gemini, form):
    reply = gemini.reply()
    call = gemini.call(reply, "run_shell_command", command="printenv DB_PASSWORD")
    screen = [[{"text": SECRET[:13]}], [{"text": SECRET[13:]}]]
    gemini.end(reply, call, command_output(SECRET), resultDisplay=screen)
    gemini.reply(f"I logged in with {SECRET}.")
    redacted = all_bytes(export(gemini.path, form, redact=True), form).decode()
    assert "I logged in with" in redacted and "Harbour" not in redacted and "41-otter" not in redacted


def test_a_part_is_exported(gemini):
    gemini.reply("First")
    gemini.prompt("Go on")
    gemini.edit("cart.py", "one\n", "two\n")
    with_everything(gemini)
    gemini.prompt("Last")
    second = [node["text"] for node in exported(gemini, turns="2")["nodes"]]
    assert (second[0], second[-1], "ls pens Run it" in second) == ("Go on", "Done", True)
    assert b"+++ b/cart.py" in export(gemini.path, "patch", turns="2")
    messages = [node["text"] for node in exported(gemini, messages_only=True)["nodes"]]
    assert messages == ["Count the zebras", "First", "Go on", "Done", "Last"]


@pytest.mark.parametrize("form", ["early", "current"])
def test_a_part_lacks_the_earlier_turns_that_a_compression_repeats(home, form):
    log = GeminiWriter.within(home, form=form)
    first = log.prompt("About zebras"), log.reply("Stripes")
    log.prompt("About lions")
    log.compress("So far", *first)
    part = all_bytes(export(log.path, "zip", turns="2"), "zip")
    assert (b"lions" in part, b"So far" in part, b"zebras" in part, b"Stripes" in part) == (True, True, False, False)


@pytest.mark.parametrize("form", ["whole", "current"])
async def test_a_session_that_appears_later_is_followed_live_and_raises_alerts(home, form):
    served = Served([home])
    try:
        log = GeminiWriter.within(home, now=time.time() - 5, form=form)
        log.prompt("Clean up")
        reply = log.reply()
        call = log.call(reply, "run_shell_command", command="git push --force")
        served.wait_for_row(SESSION_ID, cause="tool_or_wait")
        assert command("status").out == "1 working or waiting\n"
        async with client(served, SESSION_ID) as page:
            await page.shows("Clean up", *["git push --force"] * (form == "current"))
            log.end(reply, call, command_output("rejected", 1))
            await page.until(
                lambda: [node["tool"]["status"] for node in page.view.nodes.values() if "tool" in node] == ["error"]
            )
        assert [alert["concern"] for alert in exported(log)["summary"]["alerts"]] == ["force_push"]
    finally:
        served.stop()


@pytest.mark.parametrize(("second", "tests"), [("api", "passed"), ("/work/shop/api", "passed"), ("web", "failed")])
def test_a_pass_clears_a_failure_only_in_the_folder_that_its_call_names(home, second, tests):
    log = GeminiWriter.within(home, cwd="/work/shop")
    log.prompt("Test it")
    for folder, output, code in (("api", RED, 1), (second, GREEN, 0)):
        reply = log.reply()
        log.end(
            reply, log.call(reply, "run_shell_command", command="pytest", dir_path=folder), command_output(output, code)
        )
    assert answer("show", SESSION_ID)["tests"] == tests
