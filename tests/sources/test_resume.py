"""The resume command, pasted into a shell whose `claude` only says how it was called."""

import base64
import os
import shutil
import subprocess
from types import SimpleNamespace

import pytest

from tests.support.systems import needs_sh
from watcher.dialects.claude.layout import project_folder_name
from watcher.sources.claude.resume import resume_command
from watcher.sources.shell_words import resume_in_powershell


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


@needs_sh
def test_it_names_a_config_folder_unless_that_is_the_default(paste, tmp_path, home):
    (project := tmp_path / "it's $here 🙂").mkdir()
    assert paste(project, tmp_path / "my config") == [str(project), str(tmp_path / "my config"), "--resume one"]
    assert paste(project, home / ".claude") == [str(project), "", "--resume one"]


@needs_sh
def test_it_works_once_its_folder_is_gone(paste, tmp_path, home):
    (worktree := tmp_path / "shop/.claude/worktrees/tax").mkdir(parents=True)
    assert paste(worktree, home / ".claude")[0] == str(worktree)
    worktree.rmdir()
    assert paste(worktree, home / ".claude")[0] == str(tmp_path / "shop")
    assert paste(tmp_path / "elsewhere", home / ".claude") == [str(tmp_path), "", "--resume one"]


def test_an_emoji_in_a_projects_path_is_two_dashes():
    assert project_folder_name("/a/🙂b/店") == "-a---b--"


def test_on_windows_it_enters_the_folder_names_the_config_and_restores(tmp_path, monkeypatch):
    monkeypatch.setattr("watcher.sources.shell_words.sys", SimpleNamespace(platform="win32", executable="py.exe"))
    log = os.path.join("work", "projects", "shop", "one.jsonl")
    start = "Set-Location -LiteralPath 'C:\\店 [a]'; $env:CLAUDE_CONFIG_DIR = 'work'; "
    assert resume_command("one", "C:\\店 [a]", log, False) == start + "claude --resume one"
    restore = f"& 'py.exe' -P -m watcher restore '{log}'; if ($?) {{ claude --resume one }}"
    assert resume_command("one", "C:\\店 [a]", log, True) == start + restore
    assert resume_command("one&two", "C:\\shop", log, False) is None


def test_a_folder_holds_no_mark_that_powershell_or_cmd_would_act_on():
    command = resume_in_powershell(["codex"], "C:\\R&D\u2019s", {}, None)
    assert command == "Set-Location -LiteralPath ('C:\\R' + [char]38 + 'D' + [char]8217 + 's'); codex"


@pytest.mark.skipif(not shutil.which("pwsh"), reason="PowerShell is not installed")
def test_powershell_reads_every_name_as_it_is(tmp_path):
    (project := tmp_path / "it's $(here) & \u2019; [店] `%x%").mkdir()
    command = resume_in_powershell(["Out-Null"], str(project), {"SHOP": str(project)}, None)
    report = "; if ($env:SHOP -cne $PWD.Path) { exit 1 }"
    encoded = base64.b64encode((command + report).encode("utf-16-le")).decode()
    offline = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    subprocess.run(
        ["pwsh", "-NoProfile", "-EncodedCommand", encoded], cwd=tmp_path, env=os.environ | offline, check=True
    )
