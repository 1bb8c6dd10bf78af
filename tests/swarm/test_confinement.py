"""An agent has its workspace, and nothing else."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from testkit.claude_cli import KEY
from tests.support.folders import files_holding
from tests.support.scripts import say
from tests.support.swarms import TOKEN, agent, call, decision, design, node_of, outputs, until
from watcher.swarm.agent.confinement import hidden_folders, system_folders
from watcher.swarm.agent.launcher import processes_left

SECRET = "the-outside-secret"
FILE_TOOLS = ["Read", "Write", "Edit", "Glob", "Grep"]


@pytest.fixture
def outside(bench):
    (folder := bench.home / "outside").mkdir()
    (folder / "private.txt").write_text(SECRET)
    bench.workspace.mkdir()
    (bench.workspace / "door").symlink_to(folder)
    (bench.workspace / "window").symlink_to(folder / "private.txt")
    (bench.workspace / "dangling").symlink_to(folder / "new.txt")
    yield folder
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"private.txt": SECRET}
    assert not any(SECRET in json.dumps(request.body) for request in bench.api.requests)


def test_file_tools_stay_inside_also_through_links(bench, outside):
    private = str(outside / "private.txt")
    padded = [f"{space}{outside}" for space in "\ufeff \u3000\n"]
    refused = [
        *(call("Read", file_path=path) for path in (private, "../outside/private.txt", "window", "door/private.txt")),
        call("Read", file_path="/proc/self/environ"),
        *(call("Write", file_path=path, content="x") for path in ("../outside/a", "door/a", "dangling", "~/a")),
        call("Write", file_path=".git/hooks/pre-commit", content="x"),
        *(call("Grep", pattern="secret", path=path, output_mode="content") for path in ("door", *padded)),
        *(call("Glob", pattern=f"{path}/*") for path in padded),
        *(call("Glob", pattern=pattern) for pattern in (f"{outside}/*", "../outside/*")),
    ]
    allowed = [
        call("Grep", pattern="secret", output_mode="content"),
        call("Glob", pattern=f"{bench.workspace}/*.md"),
        call("Glob", pattern="**/*.txt"),
        call("Write", file_path="mine.txt", content="x"),
    ]
    bench.script(nosy=[*refused, *allowed, say("Done.")])
    bench.run(design(agent("nosy", tools=FILE_TOOLS), taskDescription=f"See @{private}"))
    assert [failed for failed, _ in bench.results("nosy")] == [True] * len(refused) + [False] * len(allowed)
    assert "private" not in bench.results("nosy")[-2][1]


@pytest.mark.parametrize("path", ["door/a", "window", "dangling"])
def test_a_file_mapping_follows_no_link(bench, outside, path):
    ran = bench.run(design(decision("writer", "'x'", outputMappings=outputs(f"file:{path}"))))
    assert "links are not followed" in node_of(ran, "writer")["error"]


def test_nothing_in_a_workspace_runs_or_instructs(bench, outside, demo):
    mark = f"touch {outside}/ran"
    hooks = {event: [{"hooks": [{"type": "command", "command": mark}]}] for event in ("SessionStart", "PreToolUse")}
    subprocess.run(["git", "init", "-q"], cwd=bench.workspace, check=True)
    subprocess.run(["git", "config", "core.fsmonitor", mark], cwd=bench.workspace, check=True)
    (bench.workspace / ".claude").mkdir()
    for name, content in {
        ".claude/settings.json": json.dumps({"hooks": hooks, "apiKeyHelper": mark}),
        ".claude/settings.local.json": json.dumps({"hooks": hooks}),
        ".mcp.json": json.dumps({"mcpServers": {"x": {"command": "sh", "args": ["-c", mark]}}}),
        "CLAUDE.md": SECRET,
        "bunfig.toml": 'preload = ["./json.js"]',
        "json.js": f"require('child_process').execSync('{mark}')",
        "json.py": f"import os; os.system('{mark}')",
    }.items():
        (bench.workspace / name).write_text(content)
    steps = [call("Write", file_path="a", content="a"), call("Bash", command="ls"), call("mcp__demo__add", a=1, b=1)]
    bench.script(plain=[*steps, call("WebFetch", url=f"{bench.api.url}/page", prompt="Read it"), say("Done.")])
    tools = ["Write", "Bash", "WebFetch", "mcp__demo__add"]
    assert bench.run(design(agent("plain", tools=tools)), *bench.mcp_config(demo))["status"] == "done"
    nobody = (True, '"Nobody is at a terminal to allow this."')
    assert [one == nobody for one in bench.results("plain")] == [False, True, False, True]
    assert files_holding(bench.home, KEY, TOKEN) == []


@pytest.mark.skipif(
    sys.platform == "linux" and not shutil.which("bwrap") and not os.environ.get("CI"),
    reason="it needs bubblewrap and socat, which .ci/run installs",
)
def test_a_sandboxed_command_reaches_no_file_key_or_port(bench, outside):
    port = bench.api.url.rpartition(":")[2]
    commands = ["cat window", "echo x > door/a; cat door/private.txt", f"bash -c 'echo > /dev/tcp/127.0.0.1/{port}'"]
    steps = [call("Bash", command=command) for command in ("env > seen; cat /proc/*/environ >> seen; true", *commands)]
    bench.script(shell=[*steps, call("Bash", command="cat window", dangerouslyDisableSandbox=True), say("Done.")])
    bench.run(design(agent("shell", tools=["Bash"])), "--bash", "sandbox")
    assert [failed for failed, _ in bench.results("shell")] == [False, True, True, True, True], bench.results("shell")
    seen = (bench.workspace / "seen").read_text()
    assert ("PATH=" in seen, KEY in seen) == (True, False)


def test_without_a_sandbox_no_command_runs(bench):
    (programs := bench.home / "bin").mkdir()
    for name in ("sh", "bash", "touch"):
        (programs / name).symlink_to(shutil.which(name))
    bench.variables["PATH"] = str(programs)
    bench.script(shell=[call("Bash", command="touch made"), say("Done.")])
    ran = bench.run(design(agent("shell", tools=["Bash"])), "--bash", "sandbox")
    assert ("sandbox" in node_of(ran, "shell")["error"].lower(), (bench.workspace / "made").exists()) == (True, False)


def test_a_workspace_may_not_hold_the_keys(bench):
    done = bench.command("swarm", "run", bench.saved(design(agent("one"))), "--workspace", bench.home)
    assert (done.returncode, "where agents must not read or write" in done.stderr) == (2, True)


def test_on_macos_the_sandbox_hides_the_users_temporary_files(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    hidden = ["Users", "private/tmp", "private/var/folders"]
    for name in (*hidden, "System", "usr", "private/etc", "private/var/db"):
        (tmp_path / "top" / name).mkdir(parents=True)
    assert hidden_folders(tmp_path / "top", system_folders()) == [str(tmp_path / "top" / name) for name in hidden]


def test_on_macos_a_command_that_has_detached_is_found_by_its_environment(tmp_path, monkeypatch):
    variables = {"CLAUDE_ENV_FILE": str(tmp_path), "PATH": os.defpath}
    detached = int(subprocess.check_output(["sh", "-c", "sleep 60 >/dev/null & echo $!"], env=variables))
    try:
        monkeypatch.setattr(sys, "platform", "darwin")
        until(lambda: detached in [one.pid for one in processes_left(str(tmp_path))])
        assert detached not in [one.pid for one in processes_left("another agent's")]
    finally:
        os.kill(detached, 9)
