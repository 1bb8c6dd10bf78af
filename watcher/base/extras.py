"""Says how to install one of the package's optional extras."""

import shlex
import sys


def install_line(extra: str) -> str:
    """Returns the command. It names this Python, since a bare `pip` may be another environment's."""
    return shlex.join([sys.executable, "-m", "pip", "install", f"agent-watcher[{extra}]"])
