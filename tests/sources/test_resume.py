"""The resume command, pasted into a shell whose `claude` only says how it was called."""

import os
import subprocess

import pytest

from watcher.dialects.claude.layout import project_folder_name
from watcher.sources.claude.resume import resume_command


@pytest.fixture
def paste(tmp_path):
    def run(cwd, config):
        command = resume_command("one", str(cwd), f"{config}/projects/shop/one.jsonl", [])
        (tmp_path / "claude").write_text('#!/bin/sh\nprintf "%s\\n" "$PWD" "$CLAUDE_CONFIG_DIR" "$*"')
        (tmp_path / "claude").chmod(0o700)
        variables = {"PATH": str(tmp_path)}
        done = subprocess.run(["/bin/sh", "-c", command], cwd=tmp_path, env=variables, capture_output=True, check=True)
        return os.fsdecode(done.stdout).splitlines()

    return run


def test_it_names_a_config_folder_unless_that_is_the_default(paste, tmp_path, home):
    (project := tmp_path / "it's $here 🙂").mkdir()
    assert paste(project, tmp_path / "my config") == [str(project), str(tmp_path / "my config"), "--resume one"]
    assert paste(project, home / ".claude") == [str(project), "", "--resume one"]


def test_it_works_once_its_folder_is_gone(paste, tmp_path, home):
    (worktree := tmp_path / "shop/.claude/worktrees/tax").mkdir(parents=True)
    assert paste(worktree, home / ".claude")[0] == str(worktree)
    worktree.rmdir()
    assert paste(worktree, home / ".claude")[0] == str(tmp_path / "shop")
    assert paste(tmp_path / "elsewhere", home / ".claude") == [str(tmp_path), "", "--resume one"]


def test_an_emoji_in_a_projects_path_is_two_dashes():
    assert project_folder_name("/a/🙂b/店") == "-a---b--"
