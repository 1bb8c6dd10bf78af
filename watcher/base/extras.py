"""Says how to install one of the package's optional extras, in the way that this copy was installed.

The package is on no index, where anyone could take its name. So no line asks an index for `agent-watcher`.
"""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from watcher.base.command_lines import command_line
from watcher.base.fields import as_object, as_objects, as_text

_PACKAGE = "agent-watcher"


def _requirements(extra: str) -> list[str]:
    from importlib.metadata import PackageNotFoundError, requires  # every command loads this module, and that is slow

    try:
        listed = [line.partition(";") for line in requires(_PACKAGE) or ()]
    except PackageNotFoundError:
        return []
    return [name.strip() for name, _, marker in listed if marker.replace('"', "'").strip() == f"extra == '{extra}'"]


def _uv_tool_line(extra: str) -> str | None:
    """uv removes at each upgrade what a tool's receipt does not name, so the tool is installed again with the extra.

    It gives None if this is no such tool, if its source is gone, or if it has other packages, which would be dropped.
    """
    import json
    import tomllib
    from importlib.metadata import distribution
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    try:
        receipt = tomllib.loads(Path(sys.prefix, "uv-receipt.toml").read_text("utf-8"))
        [tool] = as_objects(as_object(receipt.get("tool")).get("requirements"))
        origin = as_object(json.loads(distribution(_PACKAGE).read_text("direct_url.json") or ""))
    except (OSError, ValueError):
        return None
    url = as_text(origin.get("url"))
    if not url or (url.startswith("file:") and not os.path.exists(url2pathname(urlsplit(url).path))):
        return None
    if git := as_object(origin.get("vcs_info")):
        url = "@".join(filter(None, [f"git+{url}", as_text(git.get("requested_revision"))]))
    extras = ",".join(sorted({*tool.get("extras", ()), extra}))
    editable = ["--editable"] if "editable" in tool else []
    return command_line("uv", "tool", "install", *editable, f"{_PACKAGE}[{extras}] @ {url}")


def install_line(extra: str) -> str:
    """Returns the command. It names this Python, since a bare `pip` may be another environment's."""
    requirements = _requirements(extra)
    if not requirements:  # the code runs from a clone that was never installed
        return command_line(sys.executable, "-m", "pip", "install", f"{Path(__file__).parents[2]}[{extra}]")
    if os.path.exists(os.path.join(sys.prefix, "pipx_metadata.json")):
        return command_line("pipx", "inject", os.path.basename(sys.prefix), *requirements)
    if line := _uv_tool_line(extra):
        return line
    if find_spec("pip") is None:  # uv makes environments without it
        return command_line("uv", "pip", "install", "--python", sys.executable, *requirements)
    return command_line(sys.executable, "-m", "pip", "install", *requirements)
