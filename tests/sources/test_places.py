"""Where sessions are found unasked, and which project each belongs to."""

import os
import shutil
import unicodedata

import pytest

from testkit.logwriter import Writer
from tests.support.history import command, outputs, sessions
from tests.support.systems import ON_WINDOWS

pytestmark = pytest.mark.usefixtures("prices_at_hand")


def worked(config, name, cwd="/work/shop"):
    (log := Writer.within(config, name, cwd)).prompt("Add them up")
    log.finish("Done.")
    return log


@pytest.mark.parametrize(
    "place",
    ["Library/Application Support", "AppData/Roaming", "AppData/Local/Packages/Claude_x1/LocalCache/Roaming"],
)
def test_coworks_tasks_are_found_once_each(home, monkeypatch, place):
    for name in ("APPDATA", "LOCALAPPDATA"):
        monkeypatch.delenv(name, raising=False)
    account = home / place / "Claude/local-agent-mode-sessions/org/account"
    for name, task in (("one", account / "local_1"), ("two", account / "agent/local_2")):
        log = worked(task / ".claude", name)
        shutil.copy(log.path, task / "audit.jsonl")
        (task / "outputs").mkdir()
        (task / "outputs/table.jsonl").write_text('{"a": 1}\n')
    assert outputs() == {"one": 200, "two": 200}
    assert sessions().keys() == {"one", "two"}


def test_more_config_folders_by_the_variable_and_by_a_setting(home, config, monkeypatch):
    for name in ("work", "old"):
        worked(home / name, name)
    worked(config, "own")
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", f"{config}, {home / 'work'}")
    assert sessions().keys() == {"own", "work"}
    assert command("config", "logs", "~/old").status == 0
    assert sessions().keys() == {"own", "work", "old"}


@pytest.mark.parametrize(
    ("project", "others"),
    [
        (
            "/home/me/shop",
            ["/home/me/shop/.worktrees/1", "/home/me/shop-worktrees/2", "/home/me/.claude-worktrees/shop/calm"],
        ),
        ("C:\\Work\\shop", ["c:\\Work\\shop", "c:\\work\\shop"]),
        ("/work/café", [unicodedata.normalize("NFD", "/work/café")]),
    ],
)
def test_one_project_has_one_row(config, project, others):
    for number, cwd in enumerate([project, *others]):
        worked(config, f"s{number}", cwd)
    assert outputs(by="project") == {project: 200 * (1 + len(others))}


def test_a_folder_of_all_worktrees_is_no_repository(config):
    for name in ("alpha", "beta"):
        worked(config, name, f"/home/me/git-worktrees/{name}")
    assert len(outputs(by="project")) == 2


def test_a_session_that_moved_belongs_to_its_new_folder(config):
    worked(config, "one", "/work/scratch").write({"type": "relocated", "relocatedCwd": "/work/shop"})
    entering = "Set-Location -LiteralPath '/work/shop';" if ON_WINDOWS else "cd -- /work/shop;"
    assert sessions("--project", "shop")["one"]["resume_command"].startswith(entering)


def test_an_old_log_that_was_just_copied_is_not_live(config):
    worked(config, "copied")
    recent = Writer.within(config, "recent", now=os.path.getmtime(config))
    recent.prompt("Add them up")
    recent.finish("Done.")
    assert {name: one["live"] for name, one in sessions().items()} == {"copied": False, "recent": True}
