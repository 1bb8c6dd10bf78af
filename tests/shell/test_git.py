"""Commits are found in what the real git prints, and are compared with what its repository holds."""

import os
import shutil
import subprocess

import pytest

from watcher.shell.git import (
    Commit,
    commits_made,
    is_pull_request_address,
    may_publish,
    pull_request_in,
    pull_requests_made,
)
from watcher.shell.headlines import output_headline

needs_git = pytest.mark.skipif(os.name == "nt" or not shutil.which("git"), reason="The scripts need git and Bash.")
START = """git init -q -b main . && git init -q --bare ../remote && git remote add origin ../remote
echo 1 > a && git add a && git commit -qm Start && git push -qu origin main
git checkout -qb side && echo 1 > s && git add s && git commit -qm 'On the side' && git checkout -q main
echo 2 > a"""
HOOK = "printf '#!/bin/sh\\n%s\\n' '{}' > .git/hooks/{}; chmod +x .git/hooks/*"
REJECTING = HOOK.format("echo lint failed; exit 1", "pre-commit")
CHATTY = HOOK.format("echo [INFO] Checking; echo Passed", "pre-commit")
DIVERGED = "git commit -qam Ahead"
CONFLICT = "echo 2 > s; git add .; git commit -qm Mine; git rebase side; echo 3 > s; git add s"
ADDRESS = "https://github.com/acme/shop/pull/7"


@pytest.fixture
def shell(home):
    folder = home / "shop"
    folder.mkdir()
    (home / ".gitconfig").write_text("[user]\nname = Ada\nemail = ada@example.com\n")
    variables = {"PATH": os.environ["PATH"], "HOME": str(home), "GIT_CONFIG_NOSYSTEM": "1", "GIT_EDITOR": "true"}
    variables["LC_ALL"] = "C.UTF-8"

    def run(script):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(["bash", "-c", script], cwd=folder, env=variables, encoding="utf-8", check=False, **pipes)

    assert run(START).returncode == 0
    return run


# In what is expected, "#" before a subject stands for the commit's hash.
@needs_git
@pytest.mark.parametrize(
    ("before", "script", "expected"),
    [
        (CHATTY, "git add -A && git commit -m 'Fix it' -m Body", ["#Fix it"]),
        ("git checkout -q --orphan new", "git commit -am First", ["#First"]),
        ("git checkout -q --detach", "git -C . -c core.abbrev=12 commit -am Loose", ["#Loose"]),
        ("git checkout -q --orphan new", "LANGUAGE=zh_CN git commit -am 修复", ["#修复"]),
        ("git checkout -q --detach", "LANGUAGE=fr git commit -am Seul", ["#Seul"]),
        ("", "for n in 1 2; do git commit --allow-empty -m \"Step $n\"; done", ["#Step 1", "#Step 2"]),
        ("", "for n in 1 2; do git commit -q --allow-empty -m \"Step $n\"; done", ["Step 1", "Step 2"]),
        ("", "git commit -am One; git commit -am Two", ["#One"]),
        ("", "git commit -qam One; git commit --allow-empty -m Two", ["One", "#Two"]),
        ("", "git commit -am Kept && git push nowhere", ["#Kept"]),
        ("", "git commit -qam Kept && git push nowhere", ["Kept"]),
        ("", "git commit -qam Kept && echo saved && false", ["Kept"]),
        ("", "git commit -qam Quiet && git status", ["Quiet"]),
        ("", "git commit -qam 'Fix an error'; git log --oneline -3", ["#Fix an error"]),
        ("", "git commit -qam Long && git log -1", ["#Long"]),
        ("", "git commit -qam Quiet && git rev-parse HEAD", ["#Quiet"]),
        ("", "git commit -qam Quiet && git rev-parse HEAD~1", ["Quiet"]),
        ("", "git commit -qam Quiet && git checkout -q side && git rev-parse HEAD", ["Quiet"]),
        ("", "git commit -qam Sent && git push 2>&1 | tail -1", ["#Sent"]),
        ("git push -q origin main:side", "git commit -qam Home && git push origin side", ["Home"]),
        ("", "git commit -am Cut 2>&1 | tail -1", ["Cut"]),
        ("", "git commit -am Cut | head -1", ["#Cut"]),
        ("", "git commit -am Hidden >/dev/null 2>&1", ["Hidden"]),
        ("", "git commit -qa -F - <<'EOF'\nFrom input\n\nBody\nEOF", ["From input"]),
        ("", "cat > ../m <<'EOF'\nFrom a file\nEOF\ngit commit -qa -F ../m", ["From a file"]),
        ("", "git commit -qam \"$(cat <<'EOF'\nIt's \"done\" (1)\n\nBody\nEOF\n)\" && ls", ["It's \"done\" (1)"]),
        ("", "bash -c 'git commit -qam Inner'", ["Inner"]),
        ("", "git commit -a --amend --no-edit", ["#Start"]),
        ("", "git commit -qa --amend --no-edit && git log --oneline -1", ["#Start"]),
        (DIVERGED, "git cherry-pick side", ["#On the side"]),
        (DIVERGED, "git revert --no-edit HEAD", ['#Revert "Ahead"']),
        (CONFLICT, "git rebase --continue", ["#Mine"]),
        (DIVERGED, "git merge side -m Join", ["Join"]),
        (DIVERGED, "git merge side && git log --oneline -1", ["#Merge branch 'side'"]),
        ("echo 'git commit -am Task' > ../commit.sh", "sh ../commit.sh", ["#Task"]),
        (HOOK.format('sed -i.old "s/^/T-1:/" $1', "commit-msg"), "git commit -am Fix", ["#T-1:Fix"]),
        ("", "git merge side", []),
        ("", "git merge -q --no-ff main", []),
        ("", "git commit -a --dry-run -m No", []),
        (DIVERGED, "git cherry-pick -n side", []),
        (DIVERGED, "git commit -am Ahead", []),
        (DIVERGED, "git commit -qam Ahead; git log --oneline -1", []),
        (DIVERGED, "git commit -qam No >/dev/null 2>&1 || true", []),
        (DIVERGED, "git diff --quiet || { git add . && git commit -qm No; }", []),
        (DIVERGED, "if ! git diff --quiet; then\n git add .\n git commit -qm No\nfi", []),
        ("", "false && git commit -qam No; git log --oneline -1", []),
        (REJECTING, "git commit -am No", []),
        (REJECTING, "git commit -qam No 2>&1 | tail -3", []),
        (REJECTING, "git diff --stat; git commit -am No 2>&1 | tail -3", []),
        (REJECTING, "git commit -qam No; git push; git rev-parse HEAD", []),
        ("git commit -am Old > ../commit.log", "cat ../commit.log; git commit -am New", []),
        ("", "echo '[main abc1234] git commit'; git log; git show", []),
    ],
)  # fmt: skip
def test_commits_are_those_that_git_made(shell, before, script, expected):
    shell(before)
    listing = "git log --all --reflog --format='%H %s'"
    old = shell(listing).stdout.splitlines()
    ran = shell(script)
    new = [line.split(" ", 1) for line in shell(listing).stdout.splitlines() if line not in old]
    hash_of = {subject: whole_hash for whole_hash, subject in new}
    commits = commits_made(script, "bash", ran.stdout, ran.returncode == 0)
    assert [("#" if commit.hash else "") + commit.subject for commit in commits] == expected, ran.stdout
    assert len(commits) == len(new)
    for commit in commits:
        assert hash_of[commit.subject].startswith(commit.hash or "")
        assert commit.amends == ("--amend" in script)


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("ok ✓ 2 files changed, 3 insertions(+)\nok ✓ abc1234\nok ✓ main", ["abc1234"]),
        ("ok abc1234", ["abc1234"]),
        ("ok ✓", [None]),
        ("ok ✓ feature", [None]),
        ("ok (nothing to add)\nok (nothing to commit)", []),
        ("ok\nFAILED: git commit\nlint says no", []),
        ("\x1b[32m[main abc1234]\x1b[m Fix\r\n 1 file changed\r\n", ["abc1234"]),
        ("noise\n" * 100_000 + "[main abc1234] Fix", ["abc1234"]),
        ("Command running in background with ID: b1", []),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_rtk_and_terminals_make_of_a_commit(output, expected):
    commits = commits_made("rtk git add . && rtk git commit -m Fix", "bash", output, True)
    assert [(one.hash, one.subject, one.amends) for one in commits] == [(each, "Fix", False) for each in expected]


@pytest.mark.parametrize(
    "script",
    [
        "git commit -q -m @'\nFix It\n\nBody\n'@",
        "$m = @'\r\nFix It\r\n\r\nBody\r\n'@\r\ngit commit -q -m $m",
        "@'\nFix It\n'@ | git commit -q -F -",
    ],
)
def test_powershell_here_strings(script):
    assert commits_made(script, "powershell", "", True) == [Commit(None, "Fix It", amends=False)]
    assert commits_made(script, "powershell", "", None) == []


def test_a_commit_after_a_long_file():
    script = "cat > a <<'EOF'\n" + "line\n" * 5000 + "EOF\ngit add a && git commit -m Long"
    assert commits_made(script, "bash", "[main abc1234] Long", True) == [Commit("abc1234", "Long", False, "main")]


def test_most_scripts_are_turned_away_without_parsing():
    assert not any(map(may_publish, ["git status", "npm test", "ls -la", "gh pr view 7"]))


@pytest.mark.parametrize(
    ("script", "output", "is_made"),
    [
        ("gh pr create --fill", f"Warning: 1 uncommitted change\r\n{ADDRESS}\r\n", True),
        ("rtk gh pr create --fill", f"ok created #7 {ADDRESS}", True),
        ("git push && gh -R acme/shop pr create", f"remote:  {ADDRESS[:-1]}new/side\n{ADDRESS}", True),
        ("url=$(gh pr new -f); echo \"PR: $url\"", f"PR: {ADDRESS}", True),
        ("gh api repos/acme/shop/pulls -f title=x", f'{{"body":"See {ADDRESS}0","html_url":"{ADDRESS}"}}', True),
        ("curl -X POST https://api.github.com/repos/acme/shop/pulls", f'{{\n  "html_url": "{ADDRESS}",', True),
        ("gh pr create", f'a pull request for branch "a" into branch "main" already exists:\n{ADDRESS}', False),
        ("gh pr create || gh pr view --json url -q .url", f"already exists: {ADDRESS}\n{ADDRESS}", False),
        ("gh pr create --dry-run", ADDRESS, False),
        ("gh pr view 7; echo gh pr create", ADDRESS, False),
        ("gh api repos/acme/shop/pulls -X GET -f state=open", f'[{{"html_url":"{ADDRESS}"}}]', False),
        ("gh api repos/acme/shop/pulls/7/comments -f body=x", f'{{"html_url":"{ADDRESS}"}}', False),
    ],
)  # fmt: skip
def test_pull_requests(script, output, is_made):
    assert pull_requests_made(script, "bash", output) == ([ADDRESS] if is_made else [])


def test_a_merge_request():
    address = "https://git.example.com:8443/acme/web/shop/-/merge_requests/12"
    assert pull_requests_made("glab mr create --fill", "bash", f"!12 Fix (side)\n {address}\n") == [address]


@pytest.mark.parametrize(
    "url",
    [
        "javascript://github.com/a/b/pull/7",
        "https://user:secret@github.com/a/b/pull/7",
        "https://github.com/a)[x](y/b/pull/7",
        "https://github.com/a/b/pull/new/side",
        "https://api.github.com/repos/a/b/pulls/7",
        ADDRESS + "\n",
        ADDRESS + "?token=1",
        "https://github.com/" + "long/" * 100 + "pull/7",
    ],
)
def test_only_a_plain_address_is_taken(url):
    assert not is_pull_request_address(url)


def test_the_address_in_a_tool_result():
    assert pull_request_in(f'{{"body": "After {ADDRESS}0", "html_url": "{ADDRESS}"}}') == ADDRESS
    assert pull_request_in(f"Opened [it]({ADDRESS}).") == ADDRESS
    assert pull_request_in("Nothing was opened.") is None


@needs_git
@pytest.mark.parametrize(
    ("before", "script", "expected"),
    [
        ("git add a; echo 3 > a; touch b c; git add b", "git status", "1 modified, 1 added, 1 untracked"),
        ("touch b", "cd . && git status -sb", "1 modified, 1 untracked"),
        ("touch b", "git status -s | head -1", "1 modified, …"),
        (DIVERGED, "git status", "nothing to commit, working tree clean"),
        ("", "git diff --stat", "1 file changed, 1 insertion(+), 1 deletion(-)"),
        ("", "git push origin side", "* [new branch] side -> side"),
        ("git push -q origin side:main", "git pull", "1 file changed, 1 insertion(+)"),
        (CHATTY, "git commit -am Fix", "{hash} Fix"),
    ],
)
def test_the_headline_of_a_git_command(shell, before, script, expected):
    shell(before)
    output = shell(script).stdout
    head = shell("git rev-parse HEAD").stdout[:7]
    assert output_headline(script, "bash", output, has_failed=False) == expected.format(hash=head)
