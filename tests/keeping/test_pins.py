"""A pin makes a copy at once, and that copy only ever gains."""

import json
import os
import shlex
import shutil
import subprocess

import pexpect
import pytest

from testkit.launch import WATCHER
from testkit.logwriter import Writer
from tests.support.folders import contents
from tests.support.history import answer, command, outputs, sessions
from tests.support.keeping import copy_of, kept_contents, kept_folder, killed, nodes_of, subagent_log, unpacked
from tests.support.read import exported
from tests.support.systems import ON_WINDOWS, needs_limits, needs_pty
from watcher.history.worker import HistoryWorker
from watcher.sources.claude.places import default_root

if not ON_WINDOWS:
    import resource


def test_a_pin_follows_its_session_and_opens_after_the_files_are_deleted(config, whole):
    assert command("pin", "latest").out.startswith("Pinned one: Fix the zebra")
    whole.prompt("One more")
    whole.finish("Done again")
    row, export = sessions("--pinned")["one"], exported(whole)
    assert kept_contents(config) == contents(config)
    shutil.rmtree(config / "projects")
    assert json.loads(command("export", "one").out) == export
    after = sessions()["one"]
    assert (after["deleted"], after["pinned"], after["usage"]) == (False, True, row["usage"])
    assert answer("search", "look around")["sessions"][0]["matches"][0]["node_id"]
    command("unpin", "one", "--force")
    assert (sessions()["one"]["deleted"], any(kept_folder().iterdir())) == (True, False)


def test_a_copy_that_keeping_wants_outlasts_its_pin(whole):
    command("pin", "one")
    command("keep")
    whole.path.unlink()
    assert command("unpin", "one").out.startswith("Unpinned the kept copy of one")
    assert [sessions()["one"][name] for name in ("pinned", "kept")] == [False, True]


def rewrite(path, how):
    data, lines = path.read_bytes(), path.read_bytes().splitlines(True)
    middle = len(data) // 2
    spoiled = {
        "emptied": b"",
        "an older backup": b"".join(lines[:-1]),
        "zeroed": data[:middle].ljust(len(data), b"\0"),
        "another start": lines[-1] * 9,
        "edited and grown": data[:middle] + b"\0" + data[middle + 1 :] + lines[-1],
    }
    path.write_bytes(spoiled[how])
    os.utime(path, (1e9, 1e9))


@pytest.mark.parametrize("how", ["emptied", "an older backup", "zeroed", "another start", "edited and grown"])
@pytest.mark.parametrize("which", [lambda log: log.path, subagent_log], ids=["the log", "a subagent's"])
def test_what_was_pinned_still_opens_after_a_rewrite(config, whole, which, how):
    command("pin", "one")
    before, tokens = exported(whole)["nodes"], outputs()
    rewrite(which(whole), how)
    (earlier,) = sessions("--pinned").keys() - {"one"}
    assert (nodes_of(earlier), sum(outputs().values())) == (before, tokens["one"])
    assert sessions()["one"]["project"] == "/work/shop"
    now = exported(whole)["nodes"] if how in ("another start", "edited and grown") else before
    shutil.rmtree(config / "projects")
    assert (nodes_of("one"), nodes_of(earlier), len(sessions())) == (now, before, 2)


def test_a_session_that_goes_on_after_a_loss_keeps_one_earlier_version(config, whole):
    command("pin", "one")
    rewrite(whole.path, "an older backup")
    for words in ("First", "Second", "Third"):
        answer("ls")
        whole.finish(words)
    (earlier,), now = sessions().keys() - {"one"}, exported(whole)["nodes"]
    assert "Earlier versions stay pinned" in command("unpin", "one").out
    command("pin", "one")
    assert (command("unpin", earlier, "--force").status, list(sessions("--pinned"))) == (0, ["one"])
    shutil.rmtree(config / "projects")
    assert nodes_of("one") == now


def test_commands_that_run_at_once_after_a_rewrite_lose_nothing(whole):
    for number in range(300):
        whole.say(f"{number} " * 2000)
    command("pin", "one")
    before = whole.path.read_bytes()
    rewrite(whole.path, "another start")
    runs = [subprocess.Popen([*WATCHER, name], stdout=-1, stderr=-1) for name in ("ls", "usage", "ls")]
    assert [run.communicate(timeout=120)[1] for run in runs] == [b""] * 3
    kept = [unpacked(path) for path in sorted(kept_folder().rglob("*one.jsonl.zst"))]
    assert kept == [before, whole.path.read_bytes()]


def test_a_sidecar_that_gains_a_field_is_followed_and_one_that_loses_any_is_not(whole):
    command("pin", "one")
    sidecar = subagent_log(whole).with_suffix(".meta.json")
    fuller = {"name": "scout"} | json.loads(sidecar.read_text())
    for fields in (fuller, {"name": "scout"}):
        sidecar.write_text(json.dumps(fields))
        assert list(sessions()) == ["one"]
        assert json.loads(unpacked(copy_of(sidecar))) == fuller


def test_the_copy_follows_a_log_that_moves(config, whole):
    command("pin", "one")
    (tree := config / "projects/-work-tree").mkdir()
    whole.path = whole.path.rename(tree / "one.jsonl")
    whole.finish("In the worktree")
    assert list(sessions("--pinned")) == ["one"]
    assert [unpacked(path) for path in kept_folder().rglob("one.jsonl.zst")] == [whole.path.read_bytes()]


def test_subagents_that_move_with_their_log_are_not_shown_twice(config, whole):
    command("pin", "one")
    before = nodes_of("one")
    whole.path.parent.rename(config / "projects/-moved")
    assert nodes_of("one") == before
    command("ls")
    assert kept_contents(config) == contents(config)


def test_a_log_that_moves_and_shrinks_is_followed_and_what_it_lost_is_kept(config, whole):
    command("pin", "one")
    before = exported(whole)["nodes"]
    whole.path = whole.path.parent.rename(config / "projects/-moved") / whole.path.name
    whole.path.write_bytes(whole.path.read_bytes().splitlines(True)[0])
    command("ls")
    whole.finish("After the move")
    (earlier,) = sessions("--pinned").keys() - {"one"}
    shutil.rmtree(config / "projects")
    assert (nodes_of(earlier), "After the move" in [node["preview"] for node in nodes_of("one")]) == (before, True)


def test_the_copies_of_subagents_stand_in_when_only_their_folder_is_deleted(whole):
    command("pin", "one")
    before, tokens = nodes_of("one"), outputs()
    shutil.rmtree(whole.path.with_suffix(""))
    assert (outputs(), nodes_of("one")) == (tokens, before)


def test_a_running_server_hears_of_unpin(whole, store_path):
    command("pin", "one")
    worker, steps = HistoryWorker([default_root()], str(store_path.parent), 1000), []

    def is_pinned_for_the_server():
        del steps[:]
        while not steps or steps[-1]["is_busy"]:
            worker.answer({"touched": [str(whole.path)]} if not steps else {"touched": []}, steps.append)
        return [notes["pinned"] for step in steps for notes in step["notes"].values()][-1]

    assert is_pinned_for_the_server()
    command("unpin", "one")
    whole.finish("More")
    assert (is_pinned_for_the_server(), any(kept_folder().iterdir())) == (False, False)


def test_a_deleted_log_is_still_named_by_its_path(tmp_path):
    (log := Writer("one", path=tmp_path / "elsewhere/one.jsonl")).prompt("Kept")
    command("pin", log.path)
    log.path.unlink()
    assert json.loads(command("export", log.path).out)["title"] == "Kept"
    assert [
        command(*words, log.path).status for words in (["unpin", "--force"], ["export"], ["forget"], ["forget"])
    ] == [0, 2, 0, 2]


@pytest.mark.parametrize("name", ["unpin", "forget"])
@needs_pty
def test_a_terminal_is_asked_before_the_last_copy_goes(whole, name):
    def typed(answer):
        words = shlex.join([*WATCHER, name, "one"])
        return pexpect.run(words, events={r"is the last.*\[y/N\]": answer}, withexitstatus=True)[1]

    command("pin", "one")
    whole.path.unlink()
    assert (typed("\n"), list(sessions("--pinned"))) == (2, ["one"])
    assert (typed("y\n"), list(sessions("--pinned"))) == (0, [])


@pytest.mark.parametrize("name", ["unpin", "forget"])
@pytest.mark.parametrize("which", [lambda log: log.path, subagent_log], ids=["the log", "a subagent's"])
def test_without_a_terminal_a_last_copy_goes_only_by_force(whole, name, which):
    command("pin", "one")
    which(whole).unlink()
    before, refused = contents(kept_folder()), command(name, "one")
    assert (refused.status, "add --force" in refused.errors, contents(kept_folder())) == (
        2,
        True,
        before,
    )
    assert (command(name, "one", "--force").status, any(kept_folder().iterdir())) == (0, False)


def test_forgetting_takes_the_earlier_versions_too(whole, store_path):
    command("pin", "one")
    rewrite(whole.path, "another start")
    assert [command("forget", "one", *flag).status for flag in ([], ["--force"])] == [2, 0]
    assert (sessions(), list(kept_folder().iterdir())) == ({}, [])
    assert not any(b"zebra" in data for data in contents(store_path.parent).values())


@pytest.mark.parametrize("then", ["forget", "ls"])
def test_a_killed_pin_is_completed_or_leaves_nothing(config, whole, then):
    answer("ls")
    assert killed("fsync", 3, "pin", "one")
    assert 0 < len(kept_contents(config)) < len(contents(config))
    if then == "forget":
        assert command("forget", "one").status == 0
        assert list(kept_folder().iterdir()) == []
    else:
        assert list(sessions("--pinned")) == ["one"]
        assert kept_contents(config) == contents(config)


def test_a_pin_outlasts_a_damaged_store(whole, store_path):
    command("pin", "one")
    whole.path.unlink()
    store_path.write_bytes(b"damage" * 999)
    assert list(sessions("--pinned")) == ["one"]


def on_a_full_disk(*words):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    return subprocess.run([*WATCHER, *words], capture_output=True, encoding="utf-8", preexec_fn=limit, timeout=60)


@needs_limits
def test_a_pin_that_cannot_be_made_whole_is_not_made(whole):
    (whole.path.with_suffix("") / "tool-results/huge.txt").write_text(os.urandom(500_000).hex())
    done = on_a_full_disk("pin", "one")
    assert (done.returncode, "File too large" in done.stderr, any(kept_folder().iterdir())) == (2, True, False)


@needs_limits
def test_a_pin_that_fails_leaves_a_kept_copy_as_it_was(whole):
    command("keep")
    before = contents(kept_folder())
    whole.say(os.urandom(500_000).hex())
    assert (on_a_full_disk("pin", "one").returncode, contents(kept_folder())) == (2, before)


@needs_limits
def test_with_no_room_for_an_earlier_version_the_copy_stays(whole):
    whole.say(os.urandom(500_000).hex())
    command("pin", "one")
    before, nodes = whole.path.read_bytes(), exported(whole)["nodes"]
    rewrite(whole.path, "another start")
    assert "File too large" in on_a_full_disk("ls").stderr
    assert unpacked(copy_of(whole.path)) == before
    (earlier,) = sessions().keys() - {"one"}
    assert nodes_of(earlier) == nodes
