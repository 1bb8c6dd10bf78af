"""What `watcher keep` writes, and that a session is whole without its log."""

import gzip
import json
import os
import shutil
import subprocess
import zipfile
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from testkit.launch import WATCHER
from testkit.logwriter import Writer
from tests.support.folders import contents
from tests.support.history import answer, command, outputs, sessions
from tests.support.keeping import (
    age,
    copy_of,
    kept_contents,
    kept_folder,
    kept_ids,
    killed,
    nodes_of,
    subagent_log,
    unpacked,
    zstd,
)
from tests.support.read import exported
from tests.support.served import wait_until
from tests.support.systems import ON_WINDOWS, is_private, needs_any_name, needs_limits, needs_sh
from watcher.base.pausable import at_once
from watcher.sessions.catalog import Catalog
from watcher.sources.source import Root

if not ON_WINDOWS:
    import resource


@contextmanager
def nothing_unpacked():
    with patch.object(zstd, "open", side_effect=AssertionError("a copy was unpacked")):
        yield


@pytest.fixture
def with_output(whole):
    """Its last result is only a preview of a stored output."""
    stored = whole.path.with_suffix("") / "tool-results/long.txt"
    stored.write_text("start\n" * 60_000 + "the needle at the end, for ann@example.com\n")
    preview = (
        f"<persisted-output>\nOutput too large (1MB). Full output saved to: {stored}\n\nstart\n</persisted-output>"
    )
    whole.result(whole.call("Bash", command="make"), preview)
    whole.finish("Made")
    return whole


def test_every_file_has_an_ordinary_private_copy(config, whole):
    assert command("keep").out.startswith("Kept: 1 session (0 with the log deleted, 0 pinned)")
    assert kept_contents(config) == contents(config)
    modes = {(path.is_dir(), path.stat().st_mode & 0o777) for path in (kept_folder(), *kept_folder().rglob("*"))}
    assert ON_WINDOWS or modes == {(True, 0o700), (False, 0o600)}
    assert sessions()["one"]["kept"] is False


@pytest.mark.parametrize("flags", [["--format", "json"], ["--format", "md"], ["--redact", "--turns", "1"]], ids=str)
def test_an_export_is_the_same_without_the_logs(config, with_output, flags):
    before = command("export", "one", *flags)
    command("keep")
    shutil.rmtree(config / "projects")
    assert (before.status, "the needle at the end" in before.out or "md" in flags) == (0, True)
    assert command("export", "one", *flags) == before


def test_its_name_and_its_receipt_outlast_the_logs(config, whole):
    command("name", "one", "My own name")
    before = command("show", "one")
    command("keep")
    shutil.rmtree(config / "projects")
    assert (command("show", "one"), "My own name" in before.out) == (before, True)


def test_a_zip_holds_the_plain_files_and_a_search_finds_a_stored_output(config, with_output, tmp_path):
    before = contents(config)
    command("keep")
    shutil.rmtree(config / "projects")
    command("export", "one", "-o", tmp_path / "one.zip")
    with zipfile.ZipFile(tmp_path / "one.zip") as archive:
        assert {name: archive.read(name.as_posix()) for name in before} == before
    for words in ("needle at the end", "look around"):
        (found,) = answer("search", words)["sessions"]
        assert (found["kept"], bool(found["matches"][0]["node_id"])) == (True, True)


def test_a_patch_has_the_line_ends_that_only_a_backup_told_of(config, log):
    log.prompt("Edit it")
    edit = {"file_path": "/work/shop/a.txt", "old_string": "two", "new_string": "three"}
    hunk = {"oldStart": 1, "oldLines": 2, "newStart": 1, "newLines": 2, "lines": [" one", "-two", "+three"]}
    details = {"filePath": edit["file_path"], "originalFile": "one\ntwo\n", "structuredPatch": [hunk]}
    log.result(log.call("Edit", **edit), "Edited", extra=details | {"oldString": "two", "newString": "three"})
    (backups := config / "file-history/one").mkdir(parents=True)
    (backups / "aa@v1").write_bytes(b"one\r\ntwo\r\n")
    (backups / "bb@v1").write_bytes(b"of no use to a patch\n")
    command("keep")
    shutil.rmtree(config / "projects")
    shutil.rmtree(config / "file-history")
    assert "+three\r\n" in command("export", "one", "--format", "patch").out
    assert [path.name for path in kept_contents(config / "file-history")] == ["aa@v1"]


def test_a_copy_that_takes_over_is_listed_and_counted_without_being_read(config, whole):
    for path in config.rglob("*.jsonl"):
        age(path, 29)
    before, tokens = sessions()["one"], outputs()
    command("keep")
    shutil.rmtree(config / "projects")
    with nothing_unpacked():
        after = sessions()["one"]
        assert (outputs(), command("status").out, command("keep").status) == (tokens, "idle\n", 0)
        assert "[kept] Fix the zebra" in command("ls").out
    assert {name for name in before if before[name] != after[name]} == {"kept", "path", "resume_command"}


def test_the_copies_fill_a_new_history_and_mend_their_own_records(config, whole, store_path):
    tokens = outputs()
    command("keep")
    shutil.rmtree(config / "projects")
    for path in store_path.parent.glob("history*"):
        path.unlink()
    (record,) = kept_folder().rglob("*.json")
    files = {file["path"] for file in json.loads(record.read_text())["files"]}
    record.write_text("{damaged")
    assert (outputs(), command("keep").status) == (tokens, 0)
    assert {file["path"] for file in json.loads(record.read_text())["files"]} == files


def test_a_record_of_a_newer_version_is_left_with_its_copy(whole):
    command("keep")
    next(kept_folder().rglob("*.json")).write_text('{"version": 2}')
    before = contents(kept_folder())
    whole.finish("More")
    done = command("keep")
    assert (done.status, "newer agent-watcher" in done.errors, contents(kept_folder())) == (1, True, before)


def test_a_subagent_and_an_output_that_expire_before_their_session_still_open(with_output):
    command("keep")
    before = exported(with_output)
    subagent_log(with_output).unlink()
    (with_output.path.with_suffix("") / "tool-results/long.txt").unlink()
    assert exported(with_output) == before


@needs_sh
def test_the_resume_command_puts_every_file_back_and_none_looks_expired(config, whole):
    (elsewhere := config / "projects/-work-tree/one/subagents").mkdir(parents=True)
    Writer("one", path=elsewhere / "agent-far.jsonl", agent_id="far").prompt("In a worktree")
    age(whole.path, 40)
    command("keep")
    before, tokens = contents(config), outputs()
    shutil.rmtree(config / "projects")
    script = 'claude() { echo "$CLAUDE_CONFIG_DIR" "$@"; }; ' + sessions()["one"]["resume_command"]
    bash = shutil.which("bash")
    printed = subprocess.run(
        [bash, "-c", script], capture_output=True, encoding="utf-8", env=os.environ | {"PATH": ""}
    ).stdout
    assert (printed.splitlines()[-1], contents(config)) == (f"{config} --resume one", before)
    assert whole.path.stat().st_mtime > copy_of(whole.path).stat().st_mtime + 39 * 86_400
    assert (outputs(), sessions()["one"]["kept"]) == (tokens, False)
    assert is_private(whole.path)
    whole.finish("Resumed")
    assert command("restore", "one").out.startswith("Nothing was missing")
    command("keep")
    assert kept_contents(config) == contents(config)


def test_a_restored_log_that_ends_in_mid_turn_is_not_at_work(config, log):
    log.prompt("Go")
    log.say("Looking " * 100)
    age(log.path, 40)
    command("keep")
    log.path.unlink()
    at_once((running := Catalog([Root(str(config))])).scan())
    command("restore", "one")
    assert (command("status").out, sessions()["one"]["cause"]) == ("idle\n", "left")
    at_once(running.scan())
    assert running.entries["one"].arrived == log.path.stat().st_mtime_ns // 1_000_000


def test_a_copy_follows_its_log_to_a_new_name(config, log):
    log.prompt("Go")
    command("keep")
    log.path.rename(log.path.with_stem("mine"))
    command("keep")
    assert (kept_contents(config), list(sessions())) == (contents(config), ["mine"])


def test_growth_is_added_as_a_frame_and_the_frames_are_joined_once_the_log_is_quiet(whole):
    copy = copy_of(whole.path)
    command("keep")
    for number in range(5):
        before = copy.read_bytes()
        whole.say(f"Step {number}")
        command("keep")
        assert copy.read_bytes().startswith(before)
    in_pieces = copy.stat().st_size
    age(whole.path, 1)
    command("keep")
    assert zstd.get_frame_size(copy.read_bytes()) == copy.stat().st_size < in_pieces
    assert (unpacked(copy), copy.stat().st_mtime_ns) == (whole.path.read_bytes(), whole.path.stat().st_mtime_ns)


def test_a_copy_that_was_cut_is_mended_from_its_log_or_else_opens_as_far_as_it_goes(whole):
    copy = copy_of(whole.path)
    command("keep")
    os.truncate(copy, copy.stat().st_size - 9)
    command("keep")
    assert (unpacked(copy), kept_ids()) == (whole.path.read_bytes(), ["agent-flat", "one"])
    whole.finish("In the frame that is cut")
    command("keep")
    os.truncate(copy, copy.stat().st_size - 30)
    whole.path.unlink()
    previews = [node["preview"] for node in nodes_of("one")]
    assert ("Done" in previews, "In the frame that is cut" in previews) == (True, False)


def test_what_a_rewrite_drops_is_kept_as_an_earlier_version_without_a_pin(config, whole):
    command("keep")
    before, tokens = nodes_of("one"), outputs()["one"]
    whole.path.write_bytes(whole.path.read_bytes().splitlines(True)[-1])
    command("keep")
    (earlier,) = sessions().keys() - {"one"}
    assert (nodes_of(earlier), sum(outputs().values()), sessions("--pinned")) == (before, tokens, {})
    assert unpacked(copy_of(whole.path)) == whole.path.read_bytes()


@needs_any_name
def test_logs_that_are_compressed_or_oddly_named_are_kept_as_plain_lines(config, log, other):
    for one in (log, other):
        one.prompt("Fix the zebra")
    plain = log.path.read_bytes()
    log.path.with_name("one.jsonl.gz").write_bytes(gzip.compress(plain))
    log.path.unlink()
    other.path.rename(other.path.with_name(os.fsdecode(b"caf\xe9.jsonl")))
    ids = sessions().keys()
    assert (command("keep").status, unpacked(copy_of(log.path))) == (0, plain)
    shutil.rmtree(config / "projects")
    assert {run_id: row["kept"] for run_id, row in sessions().items()} == dict.fromkeys(ids, True)


def test_a_kill_at_any_write_leaves_whole_copies_and_the_next_run_completes_them(config, whole):
    command("keep")
    first = kept_contents(config)
    whole.collect(whole.spawn("Explore", "Again", "Look again"), "Seen again")
    for _ in range(9):  # each run gets one file further
        if not killed("replace", 2, "keep"):
            break
        now = kept_contents(config)
        assert all(now[name].startswith(data) for name, data in first.items())
    assert (kept_contents(config), (kept_folder() / "draft").exists()) == (contents(config), False)


@needs_limits
def test_a_write_that_fails_leaves_the_copy_as_it_was(config, whole, other):
    command("keep")
    before = unpacked(copy_of(whole.path))
    whole.say(os.urandom(500_000).hex())
    other.prompt("A small one")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    done = subprocess.run([*WATCHER, "keep"], capture_output=True, encoding="utf-8", preexec_fn=limit)
    assert (done.returncode, "File too large" in done.stderr) == (1, True)
    assert (unpacked(copy_of(whole.path)), "two" in kept_ids()) == (before, True)


def test_several_processes_keep_at_once(config, whole):
    for number in range(30):
        Writer.within(config, f"s{number}").prompt(f"Number {number} " * 2000)
    commands = (["keep"], ["keep"], ["pin", "s3"], ["keep"])
    runs = [subprocess.Popen([*WATCHER, *words], stdout=-1, stderr=-1) for words in commands]
    assert [(run.communicate(timeout=120)[1], run.returncode) for run in runs] == [(b"", 0)] * 4
    assert (kept_contents(config), list(sessions("--pinned"))) == (contents(config), ["s3"])


@pytest.mark.with_history
def test_a_pinned_session_keeps_its_alerts_on_the_board_once_its_log_is_gone(config, log, serve):
    log.prompt("Go")
    log.bash("git reset --hard origin/main", "Reset", "HEAD is now at 4d1e0b7")
    log.finish("Done.")
    command("pin", "one")
    log.path.unlink()
    server = serve()

    def rows():
        listed = json.loads(server.get("/api/sessions").body)["sessions"]
        return [(row["kept"], row["live"], len(row["alerts"])) for row in listed if row["pinned"]]

    wait_until(lambda: rows() == [(True, False, 1)])
