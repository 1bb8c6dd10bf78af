"""Runs the published Claude Code, cut off from this machine's own settings, credentials and network."""

import os
import subprocess
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from testkit.launch import PATIENCE, scratch_variables

# Never the one on PATH, which is the developer's own and of any version.
CLAUDE = Path(__file__).parent.parent / "node_modules" / ".bin" / "claude"
KEY = "not-a-real-key"
_NO_OTHER_TRAFFIC = (
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
    "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL",
    "DISABLE_AUTOUPDATER",
    "DISABLE_TELEMETRY",
)


def environment(home: Path, api_url: str) -> dict[str, str]:
    """Nothing is inherited: one stray variable could bring a real key, a proxy or another provider."""
    temporary = home / "tmp"
    temporary.mkdir(exist_ok=True)
    return {
        **scratch_variables(home),
        **dict.fromkeys(_NO_OTHER_TRAFFIC, "1"),
        "PATH": os.defpath,
        "TMPDIR": str(temporary),
        "CLAUDE_CODE_TMPDIR": str(temporary),
        "ANTHROPIC_API_KEY": KEY,
        "ANTHROPIC_BASE_URL": api_url,
    }


def run_headless(
    prompt: str, *, home: Path, cwd: Path, api_url: str, tools: Sequence[str] = (), timeout: float = PATIENCE
) -> Path:
    """Runs one prompt to its end, and gives the session's log. `tools`: those that need no approval."""
    if not CLAUDE.exists():
        raise RuntimeError(f"No Claude Code at {CLAUDE}: run scripts/test, which installs it, or npm ci")
    session, variables = str(uuid.uuid4()), environment(home, api_url)
    # Tools are allowed by name, because the CLI will not bypass permissions for root.
    flags = ["--session-id", session, "--permission-mode", "manual", "--allowedTools", ",".join(tools)]
    with subprocess.Popen(
        [CLAUDE, "-p", prompt, *flags],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=variables,
        cwd=cwd,
    ) as process:
        try:
            output, _ = process.communicate(timeout=timeout)
        finally:
            if process.poll() is None:
                kill_with_children(process.pid)
    if process.returncode:
        raise RuntimeError(f"Claude Code exited with {process.returncode}:\n{output}")
    [log] = Path(variables["CLAUDE_CONFIG_DIR"]).glob(f"projects/*/{session}.jsonl")
    return log


def kill_with_children(pid: int) -> None:
    """A tool's shell would outlive the CLI."""
    parent = psutil.Process(pid)
    for process in [parent, *parent.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
