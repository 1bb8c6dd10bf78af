"""How Claude Code is started for an agent: with nothing of the user's, and nothing that a workspace could slip in."""

import json
import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory
from typing import Any

import claude_agent_sdk
from claude_agent_sdk import ClaudeAgentOptions, SdkMcpTool, create_sdk_mcp_server

from watcher.base.errors import Refusal
from watcher.sources.claude.places import swarm_root, swarms_folder
from watcher.swarm.agent import launcher
from watcher.swarm.agent.confinement import sandbox_for
from watcher.swarm.agent.job import HostedTool, Job
from watcher.swarm.agent.request_watch import silence_limit
from watcher.swarm.design.schemas import as_sent
from watcher.swarm.services.http import LOOPBACK
from watcher.swarm.services.models import Model

_PROGRAM = Path(claude_agent_sdk.__file__).parent / "_bundled" / "claude"
_INHERITED = (
    *("LANG", "LC_ALL", "TZ", "HTTP_PROXY", "HTTPS_PROXY", "NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE"),
    *("CLAUDE_CODE_MAX_CONTEXT_TOKENS", "CLAUDE_CODE_MAX_OUTPUT_TOKENS", "CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS"),
    "DISABLE_PROMPT_CACHING",
)
_SWITCHED_ON = (
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
    "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL",
    "CLAUDE_CODE_DISABLE_AUTO_MEMORY",
    "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS",
    "CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS",
    "DISABLE_AUTOUPDATER",
    "DISABLE_TELEMETRY",
    # With these, request_watch.py sees every request stream, and decides when to give up on one.
    "CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING",
    "CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK",
    "CLAUDE_CODE_RETRY_WATCHDOG",
)
_OWN_TIMEOUTS = (
    "API_TIMEOUT_MS",
    "CLAUDE_STREAM_FIRST_BYTE_TIMEOUT_MS",
    "CLAUDE_STREAM_IDLE_TIMEOUT_MS",
    "CLAUDE_BYTE_STREAM_IDLE_TIMEOUT_MS",
)
_MAX_TIMEOUT_SECONDS = 86_400
_MAX_MESSAGE_BYTES = 64 << 20
# Claude Code compacts a conversation some 33,000 tokens before its window ends, so below this it would never stop.
_LEAST_WINDOW_TO_COMPACT = 48_000
# Claude Code refuses a prompt that leaves less of the window than this and its limit on output.
_WINDOW_RESERVE = 3000


def projects_folder() -> Path:
    return Path(os.path.realpath(swarm_root().path))


def has_log(session_id: str) -> bool:
    return any(b'"type":"user"' in log.read_bytes() for log in projects_folder().glob(f"*/{session_id}.jsonl"))


def _window_variables(tokens: int | None) -> dict[str, str]:
    """Tells Claude Code the context size of a model that it does not know. Ollama would cut a prompt unseen."""
    if tokens is None:
        return {}
    if tokens >= _LEAST_WINDOW_TO_COMPACT:
        return {"CLAUDE_CODE_MAX_CONTEXT_TOKENS": str(tokens)}
    output = tokens // 2
    return {
        "CLAUDE_CODE_MAX_CONTEXT_TOKENS": str(tokens + output + _WINDOW_RESERVE),
        "CLAUDE_CODE_MAX_OUTPUT_TOKENS": str(output),
        "DISABLE_AUTO_COMPACT": "1",
    }


def _variables(job: Job, model: Model | None, agent_folder: Path, temporary: str) -> dict[str, str]:
    path = os.pathsep.join(filter(os.path.isabs, os.get_exec_path()))
    timeout_seconds = min(silence_limit(job) + 300, _MAX_TIMEOUT_SECONDS)
    no_proxy = ",".join(filter(None, (os.environ.get("no_proxy") or os.environ.get("NO_PROXY"), *LOOPBACK)))
    # Claude Code gives small jobs to Haiku, which Ollama does not have.
    helper = {"ANTHROPIC_DEFAULT_HAIKU_MODEL": model.id} if model and job.access.provider == "ollama" else {}
    return {
        **_window_variables(model.context_tokens if model else None),
        **{name: value for name, value in os.environ.items() if name.upper() in _INHERITED},
        **dict.fromkeys(_OWN_TIMEOUTS, str(round(timeout_seconds * 1000))),
        **dict.fromkeys(("NO_PROXY", "no_proxy"), no_proxy),
        **dict.fromkeys(_SWITCHED_ON, "1"),
        "PATH": path,
        "HOME": str(agent_folder / "home"),
        "TMPDIR": temporary,
        "CLAUDE_CODE_TMPDIR": temporary,
        "CLAUDE_CONFIG_DIR": str(projects_folder().parent),
        "CLAUDE_ENV_FILE": str(agent_folder / "before-each-command.sh"),
        "ENABLE_TOOL_SEARCH": "false",
        **helper,
        **job.access.variables,
    }


def _write_files(job: Job, agent_folder: Path) -> None:
    for folder in (agent_folder / "home", job.workspace, projects_folder()):
        folder.mkdir(parents=True, exist_ok=True)
    # As an argument, the system prompt could be read by every user, and would have a limit.
    (agent_folder / "system.md").write_text(job.system, "utf-8")
    (agent_folder / "before-each-command.sh").write_text(f"unset {shlex.join(job.access.variables)}\n")
    for name in job.access.login_folders:
        link = agent_folder / "home" / name
        link.parent.mkdir(exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(Path.home() / name)
    command = shlex.join([sys.executable, "-EP", launcher.__file__])
    (agent_folder / "claude").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    (agent_folder / "claude").chmod(0o700)


def _for_sdk(tool: HostedTool) -> SdkMcpTool[Any]:
    return SdkMcpTool(tool.name, tool.description, tool.schema, tool.call)


@contextmanager
def options_for(job: Job, model: Model | None) -> Iterator[ClaudeAgentOptions]:
    if not _PROGRAM.exists():
        raise Refusal("this build of claude-agent-sdk comes without Claude Code; install its wheel")
    agent_folder = Path(os.path.realpath(swarms_folder())) / "agents" / job.session_id
    try:
        _write_files(job, agent_folder)
        # The sandbox makes sockets there, whose paths must be short.
        temporary = TemporaryDirectory(prefix="agent-", dir="/tmp", ignore_cleanup_errors=True)
    except OSError as error:
        raise Refusal(f"cannot write {error.filename}: {error.strerror}") from None
    tools = [tool for tool in job.tools if tool != "Bash" or job.bash != "off"]
    variables = _variables(job, model, agent_folder, temporary.name)
    plan = {"program": str(_PROGRAM), "variables": variables, "lock": str(agent_folder / "lock"), "parent": os.getpid()}
    hosted_tools = groupby(sorted(job.hosted_tools, key=lambda tool: tool.server), lambda tool: tool.server)
    readable = [agent_folder, _PROGRAM, Path(temporary.name), projects_folder().parent / "shell-snapshots"]
    try:
        yield ClaudeAgentOptions(
            cli_path=agent_folder / "claude",
            env={launcher.VARIABLE: json.dumps(plan)},
            cwd=job.workspace,
            session_id=None if job.resumes else job.session_id,
            resume=job.session_id if job.resumes else None,
            # Without the second, a session that is resumed would keep the skill that it began with.
            extra_args={"name": job.title, "system-prompt-snapshot": "off"},
            # Else it would ask Anthropic about each site.
            settings=json.dumps({"skipWebFetchPreflight": True}) if job.access.provider == "ollama" else None,
            model=job.model or job.access.model,
            system_prompt={"type": "file", "path": str(agent_folder / "system.md")},
            output_format=job.schema and {"type": "json_schema", "schema": as_sent(job.schema)},
            tools=tools,
            mcp_servers={
                server: create_sdk_mcp_server(server, tools=[_for_sdk(tool) for tool in listed])
                for server, listed in hosted_tools
            },
            sandbox=sandbox_for(job, readable) if "Bash" in tools and job.bash == "sandbox" else None,
            permission_mode="default",
            setting_sources=[],
            strict_mcp_config=True,
            verbatim_prompts=True,
            include_partial_messages=True,
            max_turns=job.max_turns,
            max_buffer_size=_MAX_MESSAGE_BYTES,
        )
    finally:
        temporary.cleanup()
        rmtree(agent_folder, ignore_errors=True)
