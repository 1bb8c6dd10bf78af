"""`watcher mcp` lets an agent ask about past sessions. For a person, it prints the lines that add it to a program."""

import importlib.util
import os
import shlex
import shutil
import signal
import subprocess
import sys
import sysconfig
from argparse import Namespace

from watcher.base.errors import Refusal
from watcher.base.extras import install_line
from watcher.base.zones import LOCAL
from watcher.cli.output import print_text
from watcher.cli.sessions import roots_of
from watcher.disk.files import printable

_ADDING = {
    "Claude Code": "claude mcp add --scope user watcher -- {command} {arguments}",
    "Codex": "codex mcp add watcher -- {command} {arguments}",
    "OpenCode (from version 2 on, put --global before the --)": "opencode mcp add watcher -- {command} {arguments}",
    "Gemini CLI": "gemini mcp add --scope user watcher {command} -- {arguments}",
}


def has_mcp() -> bool:
    """The SDK's first version, which another program may have installed, lacks this package of the second."""
    return all(importlib.util.find_spec(name) for name in ("mcp", "mcp_types"))


def _own_command() -> list[str]:
    """Gives this program by its whole path, since an agent's PATH may lack it."""
    script = shutil.which("watcher", path=sysconfig.get_path("scripts"))
    # -P: it is started in the agent's project, whose files must never be imported.
    return [script] if script else [sys.executable, "-P", "-m", "watcher"]


def _setup_lines(arguments: Namespace) -> str:
    command, *words = [*_own_command(), "mcp"]
    for path in arguments.logs:
        words += ["--logs", os.path.abspath(os.path.expanduser(path))]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    lines = ["An agent's program starts this server itself. To add it for all your projects, run one of these:"]
    for program, line in _ADDING.items():
        lines += ["", f"# {program}", line.format(command=join([command]), arguments=join(words))]
    return printable("\n".join(lines))


def mcp(arguments: Namespace) -> None:
    if not has_mcp():
        raise Refusal(f"the MCP server needs the MCP SDK: {install_line('mcp')}")
    if arguments.setup or sys.stdin is None or sys.stdin.isatty():
        print_text(_setup_lines(arguments))
        return
    from watcher.ask.questions import Setup
    from watcher.ask.server import serve

    # The SDK waits for input in a thread that no exception can reach, and nothing here needs tidying up.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    serve(roots_of(arguments), Setup(printable(os.getcwd()), arguments.timezone or LOCAL))
