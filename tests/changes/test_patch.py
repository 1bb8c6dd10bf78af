"""`watcher export --format patch`, one trait of a session at a time."""

import json
import os
import subprocess
import unicodedata

import pytest

from testkit.claude_cli import CLAUDE, environment
from testkit.codex_writer import Rollout
from testkit.launch import WATCHER
from testkit.standin_api import standin_api, text, tool_use
from tests.changes.workbench import Workbench, git, tree
from tests.support.history import command, sessions
from tests.support.read import exported
from tests.support.systems import needs_agent, needs_pty
from watcher.model.diffs import count_signs, diff

LINES = "".join(f"value_{number} = {number}\n" for number in range(30))


@pytest.fixture
def bench(home, tmp_path):
    files = {"a.py": LINES, "crlf.txt": "a\r\nb\r\nc\r\n", "lib/b.py": LINES, "tabs.go": LINES.replace("v", "\tv")}
    return Workbench(home, tmp_path / "one", files)


def counts(log):
    return {file["name"]: (file["added"], file["removed"]) for file in exported(log)["summary"]["files_changed"]}


def test_a_files_counts_are_those_of_its_one_diff(bench):
    for old, new in (("= 3\n", "= 33\n"), ("= 33\n", "= 333\n"), ("= 9\n", "= 90\n"), ("= 90\n", "= 9\n")):
        bench.edit("a.py", old, new)
    assert bench.assert_exact().count("@@ -") == 1
    assert counts(bench.log) == {"a.py": (1, 1)}


def test_a_file_outside_the_project_is_named_and_left_out(bench, home):
    bench.write(str(home / ".claude/plans/plan.md"), "# Plan\n")
    bench.edit("a.py", "= 3\n", "= 4\n")
    done = bench.export()
    assert f"Left out: {home}/.claude/plans/plan.md. The file is outside the project" in done.errors
    assert bench.apply(done.out).returncode == 0
    assert tree(bench.first) == tree(bench.folder)


def test_a_formatter_between_two_edits_is_in_the_patch(bench):
    bench.logs_shell_diffs = False
    bench.edit("a.py", "= 3\n", "= 4\n")
    bench.shell("sed -i 's/ = /=/' a.py")
    bench.edit("a.py", "=20\n", "=21\n")
    done = bench.export()
    assert "a.py." not in done.errors
    assert bench.apply(done.out).returncode == 0
    assert tree(bench.first) == tree(bench.folder)


def test_a_formatter_after_the_last_edit_is_warned_of(bench):
    bench.logs_shell_diffs = False
    bench.edit("a.py", "= 3\n", "= 4\n")
    bench.shell("sed -i 's/ = /=/' a.py")
    assert "May be wrong: a.py. A shell command may have changed the file" in bench.export().errors


@pytest.mark.parametrize("has_diff", [True, False])
@pytest.mark.parametrize(("script", "name"), [("git mv a.py c.py", "c.py"), ("cd lib && git mv ../a.py .", "lib/a.py")])
def test_a_file_is_followed_through_git_mv(bench, has_diff, script, name):
    bench.logs_shell_diffs = has_diff
    bench.edit("a.py", "= 3\n", "= 4\n")
    bench.shell(script)
    bench.edit(name, "= 20\n", "= 21\n")
    bench.assert_exact()


def test_line_ends_an_empty_file_and_tabs_are_kept(bench):
    bench.edit("crlf.txt", "b\n", "B\nB2\n")
    bench.write("pkg/__init__.py", "")
    bench.logs_whole_files = False
    bench.edit("tabs.go", "\tvalue_9 = 9", "\tvalue_9 = 10")
    assert "+B2\r\n" in bench.assert_exact()


def test_a_crlf_file_that_was_written_anew_is_known_by_its_backup(bench):
    bench.write("crlf.txt", "a\nb\n")
    bench.assert_exact()


def test_a_byte_order_mark_that_a_read_hides_is_kept(home, tmp_path):
    bench = Workbench(home, tmp_path / "one", {"a.cs": "\ufeffa\nb\n"})
    bench.log = bench.main.spawn("helper", "Help", "Do it")
    bench.read("a.cs")
    bench.edit("a.cs", "b\n", "B\n")
    bench.assert_exact()


def test_what_git_would_refuse_or_the_log_cannot_show_is_warned_of(home, tmp_path):
    bench = Workbench(home, tmp_path / "one", {"mixed.txt": "a\r\nb\nc\n"})
    bench.logs_shell_diffs = False
    bench.edit("mixed.txt", "c", "C")
    bench.write(".git/info/exclude", "out\n")
    for script in ("i=1; echo 1 > out-$i.txt", "find . -name out-1.txt -delete"):
        bench.shell(script)
    warnings = ("May be wrong: mixed.txt", ".git/info/exclude. The file is outside", "2 shell commands")
    assert [words for words in warnings if words not in bench.export().errors] == []


def test_a_subagents_edit_is_placed_by_what_it_read(bench):
    bench.log = bench.main.spawn("helper", "Help", "Do it")
    bench.read("a.py", 10, 10)
    bench.edit("a.py", "14 = 14", "14 = 15")
    bench.assert_exact()
    bench.edit("lib/b.py", "14 = 14", "14 = 15")
    assert "Left out: lib/b.py. The lines around an edit are not in the log" in bench.export().errors


def test_a_shell_commands_diff_is_in_the_patch_its_card_and_the_history(bench):
    bench.shell("sed -i s/value_3/third/ a.py; rm lib/b.py")
    bench.assert_exact()
    assert counts(bench.log) == {"a.py": (1, 1), "lib/b.py": (0, 30)}
    assert "+third = 3" in command("export", bench.log.path, "--format", "md").out
    assert "one" in command("search", "third = 3").out
    assert list(sessions("--file", "b.py")) == ["one"]
    assert [sessions()["one"][count] for count in ("added", "removed")] == [1, 31]


def whole_edit(log, path, before="a\n", after="b\n"):
    call = log.call("Edit", file_path=path, old_string=before, new_string=after)
    log.result(call, "Updated", extra={"originalFile": before})


@pytest.mark.parametrize(
    ("cwd", "path", "name"),
    [
        ("/work/café", unicodedata.normalize("NFD", "/work/café/") + "menu.txt", "menu.txt"),
        ("c:\\Work\\shop", "C:\\work\\shop\\src\\Menu.txt", "src/Menu.txt"),
        ("/private/tmp/shop", "/tmp/shop/menu.txt", "menu.txt"),
        ("/work/shop", "/work/shop/.claude/worktrees/tax/src/menu.txt", "src/menu.txt"),
    ],
)
def test_a_path_is_named_from_the_top_of_its_project(log, cwd, path, name):
    log.cwd = cwd
    log.prompt("Change it")
    whole_edit(log, path)
    assert (
        command("export", log.path, "--format", "patch").out == f"--- a/{name}\n+++ b/{name}\n@@ -1,1 +1,1 @@\n-a\n+b\n"
    )


def test_of_one_file_in_a_repository_and_its_worktree_the_later_is_kept(log):
    log.prompt("Change it")
    whole_edit(log, "/work/shop/a.py")
    log.write({"type": "relocated", "relocatedCwd": "/trees/tax"})
    log.write(
        {"type": "worktree-state", "worktreeSession": {"originalCwd": "/work/shop", "worktreePath": "/trees/tax"}}
    )
    whole_edit(log, "/trees/tax/a.py", after="c\n")
    done = command("export", log.path, "--format", "patch")
    assert done.out == "--- a/a.py\n+++ b/a.py\n@@ -1,1 +1,1 @@\n-a\n+c\n"
    assert "Left out: a.py. Another copy" in done.errors
    assert exported(log)["project"] == "/work/shop"


def test_a_patch_stays_exact_and_says_that_it_holds_a_secret(bench):
    bench.write(".env", "DB_PASSWORD=Zebrarain54x\n")
    assert "contains 1 password" in bench.export().errors
    bench.assert_exact()


def test_a_patch_can_be_masked_or_of_some_turns(bench):
    bench.write(".env", "DB_PASSWORD=Zebrarain54x\n")
    bench.log.prompt("And now")
    bench.write("b.txt", "b\n")
    assert "+DB_PASSWORD=[redacted]\n" in command("export", "one", "--format", "patch", "--redact").out
    assert (
        command("export", "one", "--format", "patch", "--turns", "2").out
        == "--- /dev/null\n+++ b/b.txt\n@@ -0,0 +1,1 @@\n+b\n"
    )


@needs_pty
def test_control_characters_go_to_a_file_and_never_to_a_terminal(bench):
    bench.write("a\x9b\t.txt", "\x1b[2J\n")
    assert "\x9b" not in bench.assert_exact()
    screen, terminal = os.openpty()
    done = subprocess.run([*WATCHER, "export", "one", "--format", "patch"], stdout=terminal, stderr=subprocess.PIPE)
    for descriptor in (screen, terminal):
        os.close(descriptor)
    assert (done.returncode, b"cannot go to the terminal" in done.stderr) == (2, True)


def test_long_files_differ_only_where_they_do():
    old = [f"{number}\n" for number in range(30_000)]
    assert count_signs(diff(old, ["top\n", *old[1:9000], *old[9001:-1], "end\n"])) == (2, 3)


@pytest.mark.slow
@needs_agent
def test_the_patch_of_a_session_of_the_real_cli_applies(home, tmp_path):
    cells = [
        {"cell_type": "code", "id": "c", "metadata": {}, "outputs": [], "execution_count": None, "source": "a = 1"}
    ]
    files = {"crlf.txt": "a\r\nb\r\nc\r\n", "crlf2.txt": "a\r\nb\r\n", "bom.txt": "\ufeffa\nb\n", "old.txt": "1\n2\n"}
    files |= {"big.go": "".join(f"\tline {number}\n" for number in range(1900)), "blank.txt": "a\nb\n\n\n\nc\n"}
    files |= {"book.ipynb": json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}, indent=2)}
    files |= {"spaces.txt": "a\nb\nc\nd  \ne\n", "sub.txt": "one\ntwo"}
    bench = Workbench(home, tmp_path / "real", files)
    numbers = iter(range(99))

    def use(tool, name="", **given):
        key = "notebook_path" if tool == "NotebookEdit" else "file_path"
        return [tool_use(f"toolu_{next(numbers)}", tool, **({key: str(bench.folder / name)} if name else {}), **given)]

    def editing(name, old, new):
        return [use("Read", name), use("Edit", name, old_string=old, new_string=new)]

    steps = [
        *editing("crlf.txt", "b", "B\nB2"),
        *editing("bom.txt", "b", "B"),
        *editing("big.go", "line 1500\n", "x\n"),
    ]
    steps += [use("Read", "book.ipynb"), use("NotebookEdit", "book.ipynb", cell_id="c", new_source="a = 2")]
    steps += [use("Write", "empty", content="")]
    scripts = [
        "sed -i s/b/B/ crlf2.txt",
        "git mv old.txt new.txt",
        "sed -i s/b/B/ blank.txt",
        "sed -i s/a/A/ spaces.txt",
    ]
    steps += [use("Bash", command=script) for script in scripts]
    steps += [use("Agent", description="Help", prompt="Do the rest", subagent_type="general-purpose"), [text("Done.")]]
    git(bench.folder, "-c", "user.name=a", "-c", "user.email=a@b", "commit", "-qm", "First")
    bench.main.path.unlink()
    with standin_api({"Change it": steps, "Do the rest": [*editing("sub.txt", "two", "2"), [text("Done.")]]}) as api:
        variables = {"CLAUDE_CODE_BASH_EDIT_DIFF": "1", "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1"}
        words = [CLAUDE, "-p", "Change it", "--permission-mode", "acceptEdits", "--allowedTools", "Bash,Agent"]
        variables |= environment(home, api.url)
        subprocess.run(words, env=variables, cwd=bench.folder, stdin=subprocess.DEVNULL, check=True, timeout=100)
    [bench.main.path] = bench.main.path.parent.glob("*.jsonl")
    assert not set(files.items()) & set(tree(bench.folder).items())
    bench.assert_exact()


def test_hunks_that_overlap_are_not_applied(home):
    log = Rollout(home / ".codex")
    log.prompt("Shorten it")
    hunk = "@@ -1,3 +1,1 @@\n a\n-b\n-c\n"
    log.script_patch({"/work/shop/a.txt": {"type": "update", "unified_diff": hunk * 2}})
    assert [file["fault"] for file in exported(log)["summary"]["files_changed"]] == ["unplaced"]
