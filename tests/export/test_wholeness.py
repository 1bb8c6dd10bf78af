"""An export is whole, says what it lacks, or fails with the cause."""

import json
import os
import re
import subprocess

import pytest

from testkit.launch import WATCHER
from tests.support.read import export, exported, unzipped
from tests.support.systems import ON_WINDOWS, needs_links
from watcher.base.errors import Refusal
from watcher.disk import files as disk_files
from watcher.export.exporter import finished_draft, open_for_export, save
from watcher.export.formats import FORMATS
from watcher.sources.roots import named_log


def away_and_back(path, context):
    path.rename(path.with_suffix(".away"))
    for place in context.places("json"):
        context.cards.describe(context.moment, *place)
    path.with_suffix(".away").rename(path)


HARMS = {
    "was moved or deleted": lambda path, _: path.rename(path.with_suffix(".away")),
    "was shortened": lambda path, _: os.truncate(path, 300),
    "was rewritten": lambda path, _: path.write_bytes(path.read_bytes().replace(b"Step 5", b"Stop 5")),
    "was rewritten during": away_and_back,
}


@pytest.fixture
def child(log):
    log.prompt("Go")
    child = log.spawn("Explore", "Look", "Look around")
    for index in range(10):
        log.say(f"Step {index}")
        child.say(f"Step {index}")
    log.collect(child, "Found")
    return child


@pytest.mark.parametrize("form", ["md", "zip"])
@pytest.mark.parametrize("cause", HARMS)
@pytest.mark.parametrize("whose", ["main", "subagent"])
def test_a_log_that_changes_during_an_export_leaves_no_file(log, child, tmp_path, form, cause, whose):
    path, folder = (log if whose == "main" else child).path, tmp_path / "out"
    folder.mkdir()
    with open_for_export(named_log(str(log.path)), False, "UTC", lambda *_: None) as context:
        HARMS[cause](path, context)
        with pytest.raises(Refusal, match=f"{path.name} {cause}"):
            save(context, form, folder)
        with pytest.raises(Refusal, match=cause), finished_draft(context, form):
            pytest.fail("a pipe would have got it")
    assert list(folder.iterdir()) == []


def test_a_log_that_changes_between_the_passes_of_a_redaction_is_refused(log, child):
    def progress(stage, _):
        if stage == "redact":
            log.path.write_bytes(log.path.read_bytes().replace(b"Step 5", b"PW=a1b"))

    with (
        pytest.raises(Refusal, match="was rewritten"),
        open_for_export(named_log(str(log.path)), True, "UTC", progress),
    ):
        pass


def test_a_log_that_only_grows_is_exported_as_it_was(log, child, tmp_path):
    before = log.path.read_bytes()
    with open_for_export(named_log(str(log.path)), False, "UTC", lambda *_: None) as context:
        log.prompt("Later")
        files = unzipped(save(context, "zip", tmp_path).read_bytes())
    assert (files["projects/-work-shop/one.jsonl"], b"Later" in files["session.md"]) == (before, False)


def forbid(path, monkeypatch):
    """As `chmod 0` would, which does not stop root."""
    real_open, real_access = disk_files.open_to_read, os.access

    def refusing(name, *rest, **options):
        if str(name) == str(path):
            raise PermissionError(13, "Permission denied")
        return real_open(name, *rest, **options)

    monkeypatch.setattr(disk_files, "open_to_read", refusing)
    monkeypatch.setattr(os, "access", lambda name, mode: str(name) != str(path) and real_access(name, mode))


@pytest.mark.parametrize("redact", [False, True])
@pytest.mark.parametrize("how", ["forbidden", pytest.param("broken link", marks=needs_links), "folder"])
def test_an_unreadable_subagent_file_is_named_in_every_format(log, child, monkeypatch, how, redact):
    if how == "forbidden":
        forbid(child.path, monkeypatch)
    else:
        child.path.unlink()
        child.path.mkdir() if how == "folder" else child.path.symlink_to("nowhere")
    files = unzipped(export(log.path, "zip", redact))
    assert json.loads(files["session.json"])["unreadable"] == [child.path.name]
    assert all(child.path.name.encode() in files[name] for name in ("NOTES.txt", "session.md", "session.html"))


def test_an_unreadable_flat_file_is_named_by_the_session_that_started_it(log, child, monkeypatch):
    flat = child.path.rename(log.path.with_name(child.path.name))
    stranger = log.path.with_name("agent-other.jsonl")
    stranger.write_text("{}")
    forbid(flat, monkeypatch)
    forbid(stranger, monkeypatch)
    assert exported(log)["unreadable"] == [flat.name]


def test_the_file_is_made_in_its_folder_as_any_other_would_be(log, tmp_path, monkeypatch):
    """On Windows a file keeps the permissions of the folder that it was made in."""
    log.prompt("Go")
    moves, real_replace = [], os.replace
    monkeypatch.setattr(os, "replace", lambda draft, target: moves.append(draft) or real_replace(draft, target))
    (tmp_path / "usual").touch()
    with open_for_export(named_log(str(log.path)), False, "UTC", lambda *_: None) as context:
        made = save(context, "md", tmp_path / "run.md")
    assert [os.path.dirname(draft) for draft in moves] == [str(tmp_path)]
    assert made.stat().st_mode == (tmp_path / "usual").stat().st_mode


@pytest.mark.parametrize("form", [form for form in FORMATS if form not in ("zip", "patch")])
def test_nothing_that_is_printed_holds_a_control_character(log, form):
    hostile = "a\x1b]0;title\x07b\x1b[2Jc\x08\rd\x9b2J\x9d0;x\x9c\x7f\x0c\x1bc\x0e"
    log.cwd = log.branch = hostile
    log.prompt(hostile)
    log.think(hostile)
    log.bash(hostile, hostile, hostile)
    log.edit(hostile, hostile, "b" + hostile)
    log.result(log.call(hostile, **{hostile: hostile}), hostile)
    log.collect(log.spawn(hostile, hostile, hostile), hostile)
    name = "\x9b2J\x7f" if ON_WINDOWS else hostile  # Windows refuses the others
    (log.path.with_suffix("") / "subagents" / f"agent-{name}.jsonl").mkdir()
    done = subprocess.run([*WATCHER, "export", log.path, "--format", form], capture_output=True, check=True)
    assert b"could not be read" in done.stderr
    printed = done.stdout.decode() + done.stderr.decode().replace(os.linesep, "\n")
    assert re.findall("[\x00-\x08\x0b-\x1f\x7f-\x9f]", printed) == []
    assert form != "json" or json.loads(done.stdout)["nodes"][0]["text"] == hostile


def test_a_log_under_another_ending_lacks_nothing_but_its_damaged_lines(log):
    log.prompt("Go")
    log.append(b"```\n")
    done = subprocess.run([*WATCHER, "export", log.path.rename(log.path.with_suffix(".txt"))], capture_output=True)
    assert done.stderr.splitlines() == [b"Skipped 1 line with no valid record."]
