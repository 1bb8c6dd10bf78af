"""New sessions and resumed ones, in a real tmux, with stand-ins that note how they were called."""

import json
import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from testkit.codex_writer import Rollout
from testkit.controlled import run_watcher
from testkit.logwriter import Writer
from testkit.starting import PROGRAMS, until

PROMPTS = [
    "End with a semicolon;",
    "a \\; kill-server ;",
    "#{pane_id} #(touch ran) #S ## ~ $HOME $(touch ran) `touch ran` *",
    'It\'s "quoted"\nover\n\nlines\twith 店 and 🙂 \\',
    "Far longer than a command of tmux. " * 3000,
]


def finished(config, session_id, cwd):
    log = Writer.within(config, session_id, str(cwd), time.time() - 86_400)
    log.prompt("Fix the cart")
    log.finish("Done.")
    subprocess.run(["touch", "-t", "202001010000", log.path], check=True)
    return log


def listed(starter, run_id):
    rows = lambda: {row["run_id"]: row for row in starter.ask("/api/sessions")[1]["sessions"]}  # noqa: E731
    return until(lambda: rows().get(run_id))


def test_a_prompt_and_a_folder_reach_the_program_as_they_are(starter):
    (folder := starter.home / "-it's #(touch ran) #{b} $x.y:z;").mkdir()
    starter.start_watcher()
    for count, prompt in enumerate(PROMPTS, 1):
        starter.start(prompt=prompt, project=str(folder))
        call = starter.calls(count)[-1]
        assert (call["arguments"][2:], call["cwd"]) == (["--", prompt], str(folder))
    assert starter.tmux("list-windows", "-a", "-F", "#W").split() == ["claude"] * len(PROMPTS)
    assert list(starter.home.rglob("ran")) == list((starter.home / "state/agent-watcher/starts").iterdir()) == []


def test_a_prompt_is_never_an_option_or_a_subcommand(starter):
    starter.start_watcher()
    flag = "--dangerously-skip-permissions"
    cases = [
        ("claude", flag, ["--", f" {flag}"]),
        ("claude", "update", ["--", " update"]),
        ("codex", "update", ["--", "update"]),
        ("opencode", "--auto", ["--prompt=--auto"]),
        ("gemini", "--yolo", ["--prompt-interactive=--yolo"]),
    ]
    for count, (program, prompt, arguments) in enumerate(cases, 1):
        starter.start(program=program, prompt=prompt)
        call = starter.calls(count)[-1]
        given = call["arguments"][2:] if call["arguments"][0] == "--session-id" else call["arguments"]
        assert (call["program"], given) == (program, arguments)


def test_the_program_gets_the_users_environment_and_none_of_the_watchers_secrets(starter):
    secrets = {"WATCHER_CONTROL_KEY": "secret-key", "COPY_OF_KEY": "secret-key", "COPY_OF_TOKEN": "secret-token"}
    secrets |= {"OTEL_EXPORTER_OTLP_HEADERS": "authorization=secret-trace", "NATS_TOKEN": "secret-nats"}
    starter.variables |= secrets
    starter.write_profile({"ANTHROPIC_API_KEY": "users-own", "CLAUDE_CONFIG_DIR": "/not/watched"})
    starter.start_watcher("--token", "secret-token")
    starter.start()
    [call] = starter.calls()
    assert "secret-" not in json.dumps(call) + starter.tmux("show-environment", "-g")
    assert [name for name in call["env"] if name.startswith("WATCHER_")] == []
    assert (call["env"]["ANTHROPIC_API_KEY"], call["env"]["FROM_PROFILE"]) == ("users-own", "yes")
    assert call["env"]["CLAUDE_CONFIG_DIR"] == str(starter.home / "config")


def test_the_usual_home_is_chosen_by_leaving_the_variable_out(starter):
    del starter.variables["CLAUDE_CONFIG_DIR"]
    starter.write_profile({"CLAUDE_CONFIG_DIR": "/not/watched"})
    starter.start_watcher()
    starter.start()
    assert "CLAUDE_CONFIG_DIR" not in starter.calls()[0]["env"]


def test_a_start_needs_the_key_happens_once_and_is_recorded(starter):
    starter.start_watcher("--token", "reads")
    key, starter.key = starter.key, "reads"
    paths = ("/api/starts", "/api/starts/choices", "/api/starts/one/progress")
    assert [starter.ask(path, {})[0] for path in paths] == [403] * 3
    starter.key = key
    assert starter.order(expires=1)[1]["code"] == "expired"
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: starter.order(id="one"), range(4)))
    starter.calls()
    starter.watcher.process.terminate()
    starter.watcher.process.wait()
    starter.start_watcher()
    assert [*replies, starter.order(id="one")] == [replies[0]] * 5
    assert len(starter.tmux("list-sessions").splitlines()) == 1
    journal = (starter.home / "state/agent-watcher/actions.jsonl").read_text().splitlines()
    sent, done = (line for line in map(json.loads, journal) if line["id"] == "one")
    assert (sent["action"], sent["about"]["folder"], sent["about"]["text"]) == (
        "start",
        str(starter.cwd),
        "Fix the cart",
    )
    assert done["code"] == "ok"


def test_bad_orders_start_nothing(starter):
    (starter.programs / "gemini").unlink()
    starter.start_watcher()
    cases = [
        ({"prompt": " "}, "needs a project and a prompt"),
        ({"prompt": "a\0b"}, "NUL"),
        ({"prompt": "店" * 50_000}, "at most 120,000 bytes"),
        ({"prompt": " !rm x"}, "cannot begin with !"),
        ({"prompt": "/logout"}, "slash command"),
        ({"project": "shop"}, "is not a folder"),
        ({"project": "/no/such"}, "is not a folder"),
        ({"program": "sh"}, "unknown program"),
        ({"program": "gemini"}, "not installed"),
        ({"arguments": ["--yolo"]}, "unknown field"),
        ({"worktree": True}, "not in a git repository"),
        ({"resume": "nobody"}, "no such session"),
    ]
    for fields, words in cases:
        status, reply = starter.order(**fields)
        assert (status >= 400, words in reply["message"]) == (True, True), reply
    assert starter.tmux("list-sessions") == ""


def test_the_choices_are_what_is_installed_and_the_folders_that_exist(starter, config):
    finished(config, "one", starter.cwd)
    finished(config, "two", "/no/such")
    starter.start_watcher()
    choices = {"has_tmux": True, "programs": list(PROGRAMS), "projects": [str(starter.cwd)]}
    assert starter.ask("/api/starts/choices", {}) == (200, choices)


def test_without_tmux_it_says_so(starter):
    (starter.tools / "tmux").unlink()
    starter.start_watcher()
    assert starter.ask("/api/starts/choices", {})[1]["has_tmux"] is False
    assert starter.order()[1]["code"] == "no_tmux"


def test_a_worktree_is_made_without_running_the_repositorys_hooks(starter):
    def git(*words):
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com", *words]
        return subprocess.run(command, cwd=starter.cwd, check=True, capture_output=True, text=True).stdout

    (starter.cwd / "web").mkdir()
    (starter.cwd / "web/cart.js").write_text("")
    git("init")
    git("add", ".")
    git("commit", "-m", "Begin")
    (hook := starter.cwd / ".git/hooks/post-checkout").write_text(f"#!/bin/sh\n: > {starter.home}/ran\n")
    hook.chmod(0o700)
    starter.start_watcher()
    starter.start(project=str(starter.cwd / "web"), prompt="--force ../Fix it", worktree=True)
    [worktree] = (starter.cwd / ".worktrees").glob("force-fix-it-*")
    assert starter.calls()[0]["cwd"] == str(worktree / "web")
    assert worktree.name in git("branch")
    assert (git("status", "--short"), (starter.home / "ran").exists()) == ("", False)


def test_a_program_that_dies_at_once_leaves_its_last_words_and_no_window(starter):
    (starter.home / "screen").write_text("error: no such model")
    (starter.home / "status").write_text("3")
    starter.start_watcher()
    ended = starter.progress(starter.start(), lambda start: start["state"] == "ended")
    assert (ended["exit_status"], ended["screen"].splitlines()[-1]) == (3, "error: no such model")
    until(lambda: starter.tmux("list-sessions") == "")


def test_a_conversation_about_logins_is_no_dialog(starter):
    starter.start_watcher()
    screens = {"Do you trust it? I added Sign in with Google, a new login method.": None}
    screens |= {"Select login method:": "login", "Do you trust the files in this folder?": "trust"}
    for screen, dialog in screens.items():
        (starter.home / "screen").write_text(screen)
        assert starter.progress(starter.start(), lambda start, it=screen: it in start["screen"])["dialog"] == dialog


def test_the_users_own_tmux_settings_do_not_get_in_the_way(starter):
    (starter.home / ".tmux.conf").write_text(
        "set -g base-index 1\nset -g pane-base-index 1\nset -g destroy-unattached on\n"
    )
    starter.start_watcher()
    assert starter.progress(starter.start(), lambda start: "Hello" in start["screen"])["state"] == "starting"


def test_a_program_that_chooses_its_own_id_is_found_by_its_folder_and_prompt(starter):
    def begin(cwd, prompt):
        log = Rollout(starter.home / ".codex", cwd=str(cwd), now=time.time())
        log.prompt(prompt)
        return listed(starter, log.id)["run_id"]

    starter.start_watcher()
    begin(starter.cwd, "Fix the cart")
    start = starter.start(program="codex", prompt="Fix the\ncart")
    begin(starter.cwd, "Something else")
    begin(starter.home, "Fix the cart")
    ours = begin(starter.cwd, "Fix the\ncart")
    assert starter.progress(start, lambda start: start["state"] == "running")["run_id"] == ours


@pytest.mark.parametrize("program", ["claude", "codex"])
def test_a_session_is_found_though_its_log_is_long_at_first_sight(starter, config, tmp_path, program):
    starter.start_watcher()
    start = starter.start(program=program)
    if program == "claude":
        run_id, home = starter.calls()[0]["arguments"][1], config
        log = Writer.within(tmp_path / "draft", run_id, str(starter.cwd), time.time())
    else:
        log = Rollout(tmp_path / "draft", cwd=str(starter.cwd), now=time.time())
        run_id, home = log.id, starter.home / ".codex"
    log.prompt("Fix the cart")
    for _ in range(20):
        log.say("filler " * 2000)
    os.renames(log.path, home / log.path.relative_to(tmp_path / "draft"))
    assert starter.progress(start, lambda start: start["state"] == "running")["run_id"] == run_id


def test_a_kept_session_is_put_back_and_resumed_only_once(starter, config):
    log = finished(config, "one", starter.cwd)
    content = log.path.read_bytes()
    assert run_watcher(starter.home, "keep").returncode == 0
    log.path.unlink()
    starter.start_watcher()
    assert listed(starter, "one")["kept"]
    starter.start(resume="one")
    [call] = starter.calls()
    assert (call["arguments"], call["cwd"], log.path.read_bytes()) == (["--resume", "one"], str(starter.cwd), content)
    assert starter.order(resume="one")[1]["code"] in ("open", "running")
    assert len(starter.tmux("list-sessions").splitlines()) == 1


@pytest.mark.parametrize("folder", ["shop", "shop/.claude/worktrees/removed"])
def test_a_session_is_resumed_in_its_own_config_folder(starter, folder):
    finished(starter.home / "work", "one", starter.home / folder)
    starter.start_watcher(str(starter.home / "work"))
    listed(starter, "one")
    starter.start(resume="one")
    [call] = starter.calls()
    assert (call["env"]["CLAUDE_CONFIG_DIR"], call["cwd"]) == (str(starter.home / "work"), str(starter.cwd))


def test_a_session_that_runs_or_has_a_hostile_id_or_no_folder_is_not_resumed(starter, config):
    Writer.within(config, "busy", str(starter.cwd), time.time()).prompt("Work")
    finished(config, "--dangerously-skip-permissions", starter.cwd)
    finished(config, "homeless", "/no/such")
    starter.start_watcher()
    cases = {"busy": "still running", "--dangerously-skip-permissions": "cannot be resumed", "homeless": "is gone"}
    for run_id, words in cases.items():
        listed(starter, run_id)
        assert words in starter.order(resume=run_id)[1]["message"]
    assert starter.tmux("list-sessions") == ""


def test_an_action_with_the_id_of_a_failed_resume_gets_that_outcome(starter, config):
    log = finished(config, "one", starter.cwd)
    assert run_watcher(starter.home, "keep").returncode == 0
    shutil.rmtree(log.path.parent)
    log.path.parent.write_text("A file is in the way, so the log cannot be put back.")
    starter.start_watcher()
    listed(starter, "one")
    assert starter.order(resume="one", id="twice")[1]["code"] == "failed"
    status, reply = starter.ask("/api/sessions/one/actions", {"id": "twice", "action": "stop"})
    assert (status, reply["code"]) == (409, "failed")


def test_a_path_that_only_an_interactive_bash_sets_is_used(starter):
    (starter.home / ".profile").rename(starter.home / "settings")
    (starter.home / ".bash_profile").write_text("case $- in *i*) . ~/settings;; esac\n")
    starter.variables["SHELL"] = shutil.which("bash")
    starter.start_watcher()
    starter.start()
    assert starter.calls()[0]["env"]["FROM_PROFILE"] == "yes"
