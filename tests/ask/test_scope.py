"""Which projects an answer is about."""

import json

import psutil
import pytest

from testkit.logwriter import Writer
from tests.support.asking import ask, listed_ids


@pytest.fixture
def code(config, home):
    """Holds the repository `shop` with its worktrees and its neighbours. Each has a session that is named for it."""
    code = home.resolve() / "code"
    folders = {
        "top": code / "shop",
        "sub": code / "shop/web",
        "worktree": code / "shop/.claude/worktrees/fix",
        "beside": code / "hotfix",
        "nested": code / "shop/vendor/lib",
        "namesake": code / "shop-docs",
        "home": home.resolve(),
    }
    for run_id, folder in folders.items():
        folder.mkdir(parents=True, exist_ok=True)
        log = Writer.within(config, run_id, str(folder))
        log.prompt("Feed the zebra")
        log.edit(f"{run_id}.py", "a\n", "b\n")
    for repository in ("home", "top", "nested"):
        (folders[repository] / ".git").mkdir()
    (folders["beside"] / ".git").write_text(f"gitdir: {code}/shop/.git/worktrees/hotfix\n")
    return code


def found_from(folder, **given):
    pages = [ask("search_sessions", "zebra", folder=folder, skip=skip, **given) for skip in (0, 5)]
    return {run_id for page in pages for run_id in listed_ids(page)}, pages[0]


@pytest.mark.parametrize("folder", ["shop", "shop/web", "shop/new", "shop/.claude/worktrees/fix", "hotfix"])
def test_worktrees_and_subfolders_are_one_project(code, folder):
    run_ids, words = found_from(code / folder)
    assert run_ids == {"top", "sub", "worktree", "beside"}
    assert 'Scope: the current project. Give project="*" for all projects.' in words


def test_outside_a_repository_the_nearest_folder_with_sessions_is_the_project(code, home):
    assert found_from(code / "shop-docs/guide")[0] == {"namesake"}
    assert found_from(home.resolve())[0] == {"home"}


def test_a_folder_without_sessions_sees_all(code):
    run_ids, words = found_from(code / "fresh")
    assert len(run_ids) == 7
    assert "Scope: all projects, since the current folder has no earlier sessions." in words


def test_another_project_can_be_named(code):
    for project in ("shop-docs", "../shop-docs", str(code / "shop-docs")):
        assert found_from(code / "shop", project=project)[0] == {"namesake"}
    assert len(found_from(code / "shop", project="*")[0]) == 7
    assert listed_ids(ask("why", "namesake.py", folder=code / "shop")) == []
    assert listed_ids(ask("why", "namesake.py", folder=code / "shop", project="*")) == ["namesake"]
    assert listed_ids(ask("get_receipt", "namesake", folder=code / "shop")) == ["namesake"]


def test_the_asking_session_is_left_out_of_its_search_and_gives_its_folder_no_past(log, other, config):
    log.prompt("How did we feed the zebra and the giraffe?")
    other.prompt("Feed the zebra")
    (config / "sessions").mkdir()
    if not (pid := psutil.Process().ppid()):
        pytest.skip("under Wine the tests have no parent process")
    (config / "sessions" / f"{pid}.json").write_text(json.dumps({"pid": pid, "sessionId": "one"}))
    found = ask("search_sessions", "zebra giraffe")
    assert listed_ids(found) == ["two"]
    assert "Your own session, one, is left out" in found
    assert "this is your own session" in ask("read_turns", "one", "1")
