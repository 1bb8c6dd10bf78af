"""What an agent may touch: its workspace, and with a person's leave a command or a site."""

import os
import re
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from claude_agent_sdk import SandboxSettings

from watcher.base.fields import Json, as_text
from watcher.disk.files import list_folder
from watcher.swarm.agent.job import Job
from watcher.swarm.workspace import is_run_by_others, private_folders

Verdict = Literal["allow", "ask", "deny"]
_FOR_BASH: dict[str, Verdict] = {"off": "deny", "ask": "ask", "sandbox": "allow"}
_READING = ("Read", "Glob", "Grep")
_WRITING = ("Write", "Edit")
# All that a sandboxed command can read outside its workspace.
_SYSTEM = ("bin", "dev", "etc", "lib", "lib32", "lib64", "libx32", "nix", "opt", "proc", "sbin", "sys", "usr")
# The rest of /private holds the user's temporary files and caches.
_OF_MACOS = ("System", "Library", "private/etc", "private/var/db", "private/var/run", "private/var/select")
_LEADS_OUT = re.compile(r"(?:^|[{,])\s*[/~]|(?:^|[/{,])\.\.(?:$|[/},])")


def _of_file_tool(workspace: Path, outputs: Path, tool: str, given: Json) -> Verdict:
    named = as_text(given.get("path" if tool in ("Glob", "Grep") else "file_path"))
    pattern = as_text(given.get("pattern")).removeprefix(f"{workspace}/") if tool == "Glob" else ""
    # Claude Code trims a path by JavaScript's idea of a space, and must not get another path than the one judged here.
    if any(words != words.strip() or not words.isprintable() for words in (named, pattern)):
        return "deny"
    if named.startswith("~") or _LEADS_OUT.search(pattern):
        return "deny"
    # It drops `..` by the letters, and the system by the links. Both must stay inside.
    paths = [Path(os.path.realpath(path)) for path in (workspace / named, os.path.normpath(workspace / named))]
    if all(path.is_relative_to(workspace) for path in paths):
        is_guarded = tool in _WRITING and any(is_run_by_others(path.relative_to(workspace).parts) for path in paths)
        return "ask" if is_guarded else "allow"
    if tool in _READING and all(_is_output_of_session(path, outputs) for path in paths):
        return "allow"
    return "deny"


def judge(job: Job, outputs: Path, tool: str, given: Json) -> Verdict:
    """Decides whether the agent may make this call. `outputs` is where Claude Code puts a result that is too long."""
    if tool in _READING + _WRITING:
        return _of_file_tool(job.workspace, outputs, tool, given)
    if tool == "Bash":
        return "deny" if given.get("dangerouslyDisableSandbox") else _FOR_BASH[job.bash]
    return "ask" if tool == "WebFetch" else "allow"


def _is_output_of_session(path: Path, outputs: Path) -> bool:
    """Tells whether the path is in the session's own folder.

    That folder has the name of `outputs`, but lies one level lower, in one that is named after the workspace.
    """
    if not path.is_relative_to(outputs.parent):
        return False
    return path.relative_to(outputs.parent).parts[1:2] == (outputs.name,)


def hidden_folders(top: Path, readable: Collection[str]) -> list[str]:
    """Gives the fewest folders that cover everything below `top` but the `readable` paths."""
    hidden = []
    for entry in list_folder(str(top)):
        if entry.name in readable or not entry.is_dir(follow_symlinks=False):
            continue
        below = [path.removeprefix(f"{entry.name}/") for path in readable if path.startswith(f"{entry.name}/")]
        hidden += hidden_folders(Path(entry.path), below) if below else [entry.path]
    return sorted(hidden)


def system_folders() -> tuple[str, ...]:
    return _SYSTEM + _OF_MACOS if sys.platform == "darwin" else _SYSTEM


def sandbox_for(job: Job, readable: list[Path]) -> SandboxSettings:
    hidden = [*hidden_folders(Path("/"), system_folders()), *map(str, job.access.credential_files)]
    return {
        "enabled": True,
        "failIfUnavailable": True,
        "allowUnsandboxedCommands": False,
        "autoAllowBashIfSandboxed": True,
        "network": {"allowedDomains": [], "strictAllowlist": True},
        "filesystem": {
            "denyRead": [*hidden, *map(str, private_folders())],
            "allowRead": list(map(str, [job.workspace, *readable])),
        },
        "credentials": {"envVars": [{"name": name, "mode": "deny"} for name in job.access.variables]},
    }
