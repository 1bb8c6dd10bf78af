"""Loads the Agent SDK and the MCP client late, since they are optional and slow to import."""

import asyncio
import importlib
import importlib.util
import sys
import threading
from functools import cache

from watcher.base.errors import Refusal
from watcher.base.extras import install_line
from watcher.base.memory import uncollected

# Held for each late import. These libraries share others, and Python fails two threads that enter a package by
# different modules with a deadlock error.
IMPORTING = threading.RLock()


@cache
def has_extra() -> bool:
    return all(importlib.util.find_spec(name) for name in ("claude_agent_sdk", "mcp", "keyring"))


def require_extra() -> None:
    if sys.platform == "win32":
        raise Refusal("swarms need Linux or macOS; on Windows, use WSL", "no_extra")
    if not has_extra():
        raise Refusal(f"swarms need the Claude Agent SDK: {install_line('swarm')}", "no_extra")


def _import(module: str) -> None:
    with IMPORTING:
        if module in sys.modules:  # `uncollected` keeps what is garbage at that moment for good, so it is used once
            importlib.import_module(module)
            return
        with uncollected():
            importlib.import_module(module)


async def load(*modules: str) -> None:
    """Imports the modules in a thread, so that the event loop goes on meanwhile. An `import` of them is then quick."""
    require_extra()
    for module in modules:
        await asyncio.to_thread(_import, module)
