"""Names, pins and forgetting."""

import json
import shlex
import shutil
import subprocess

import pexpect
import pytest

from testkit.launch import WATCHER
from testkit.logwriter import Writer
from tests.support.history import answer, command, fork, outputs, reply, sessions
from tests.support.read import exported


@pytest.fixture
def whole(log):
    """With a file of every kind."""
    log.prompt("Fix the zebra")
    log.collect(log.spawn("Explore", "Look", "Look around"), "Seen")
    Writer("one", path=log.path.with_name("agent-flat.jsonl"), agent_id="flat").prompt("Warmup")
    (folder := log.path.with_suffix("") / "tool-results").mkdir()
    (folder / "big.txt").write_text("All of it")
    log.finish("Done")
    return log


def files_under(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def test_a_name_stands_for_the_title_until_it_is_taken_away(whole):
    command("name", "on", "My", "name")
    whole.title("Generated")
    assert (sessions()["one"]["title"], len(answer("search", "my name")["sessions"])) == ("My name", 1)
    assert command("name", "one", "x" * 121).status == 2
    command("name", whole.path)
    assert sessions()["one"]["title"] == "Generated"


def test_a_pin_follows_its_session_and_opens_after_the_files_are_deleted(config, whole, store_path):
    before = files_under(config)
    assert command("pin", "latest").out.startswith("Pinned one: Fix the zebra")
    whole.prompt("One more")
    whole.finish("Done again")
    row, export = sessions("--pinned")["one"], exported(whole)
    assert files_under(store_path.with_name("pins")) == files_under(config) == before
    shutil.rmtree(config / "projects")
    assert json.loads(command("export", "one").out) == export
    after = sessions()["one"]
    assert (after["deleted"], after["pinned"], after["usage"]) == (False, True, row["usage"])
    assert answer("search", "look around")["sessions"][0]["matches"][0]["node_id"]
    command("unpin", "one")
    assert (sessions()["one"]["deleted"], store_path.with_name("pins").exists()) == (True, False)


def test_the_resume_command_of_a_copy_puts_the_log_back(config, whole):
    command("pin", "one")
    data = whole.path.read_bytes()
    shutil.rmtree(config / "projects")
    script = 'claude() { echo "$CLAUDE_CONFIG_DIR" "$@"; }; ' + sessions()["one"]["resume_command"]
    printed = subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout
    assert (printed, whole.path.read_bytes()) == (f"{config} --resume one\n", data)


@pytest.mark.parametrize("rewritten", ["emptied", "cut", "longer"])
def test_what_was_pinned_still_opens_after_a_rewrite(whole, rewritten):
    command("pin", "one")
    before, tokens, lines = exported(whole)["nodes"], outputs(), whole.path.read_bytes().splitlines(True)
    whole.path.write_bytes({"emptied": b"", "cut": lines[0], "longer": lines[-1] * 9}[rewritten])
    answer("ls")
    (kept,) = sessions("--pinned").keys() - {"one"}
    assert json.loads(command("export", kept).out)["nodes"] == before
    assert (outputs(), sessions()["one"]["project"]) == (tokens, "/work/shop")


def test_a_deleted_log_is_still_named_by_its_path(tmp_path):
    (log := Writer("one", path=tmp_path / "elsewhere/one.jsonl")).prompt("Kept")
    command("pin", log.path)
    log.path.unlink()
    assert json.loads(command("export", log.path).out)["title"] == "Kept"
    assert [command(name, log.path).status for name in ("unpin", "export", "forget", "forget")] == [0, 2, 0, 2]


@pytest.mark.parametrize("name", ["unpin", "forget"])
def test_a_terminal_is_asked_before_the_last_copy_goes(whole, name):
    def typed(answer):
        words = shlex.join([*WATCHER, name, "one"])
        return pexpect.run(words, events={r"is the last.*\[y/N\]": answer}, withexitstatus=True)[1]

    command("pin", "one")
    whole.path.unlink()
    assert (typed("\n"), list(sessions("--pinned"))) == (2, ["one"])
    assert (typed("y\n"), list(sessions("--pinned"))) == (0, [])


def test_a_pin_outlasts_a_damaged_store(whole, store_path):
    command("pin", "one")
    whole.path.unlink()
    store_path.write_bytes(b"damage" * 999)
    assert list(sessions("--pinned")) == ["one"]


def test_a_pin_that_cannot_be_made_whole_is_not_made(whole, store_path, monkeypatch):
    answer("ls")
    copied, copy = [], shutil.copyfileobj

    def until_full(*files):
        copied.append(copy(*files))
        if len(copied) > 2:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", until_full)
    done = command("pin", "one")
    assert (done.status, "No space left" in done.errors, files_under(store_path.with_name("pins"))) == (2, True, [])


def test_forgetting_leaves_no_word_and_is_not_undone_by_the_log(config, whole, other, store_path):
    other.finish("Stays")
    command("pin", "one")
    assert command("forget", "one").status == 0
    whole.prompt("Goes on")
    assert (list(sessions()), outputs(), whole.path.exists()) == (["two"], {"two": 200}, True)
    assert [path for path in store_path.parent.rglob("*") if path.is_file() and b"zebra" in path.read_bytes()] == []
    command("forget", "--undo", "one")
    assert sorted(sessions()) == ["one", "two"]


def test_a_forgotten_sessions_requests_count_for_one_of_its_copies(config, log):
    reply(log, "msg_1", 5)
    for number in range(9):
        fork(log, Writer.within(config, f"copy-{number}"), forkedFrom={})
    owners = []
    for _ in range(10):
        ((owner, output),) = outputs().items()
        owners.append((owner, output))
        command("forget", owner)
    assert (owners[0], len(set(owners)), {output for _, output in owners}, outputs()) == (("one", 5), 10, {5}, {})
