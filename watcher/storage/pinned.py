"""Where the copies of pinned sessions lie. Each file's whole path is repeated under one folder.

A root's copies are therefore found by the same walk as its logs, and a pin needs no entry anywhere else.
"""

import os
import re

from watcher.base.state_files import data_folder

# A drive's colon and a share's two backslashes cannot stand inside a path.
_SHARES = "UNC"
_EARLIER = re.compile(r"as-pinned-[0-9a-f]+-(.+)", re.DOTALL)


def _folder() -> str:
    return os.path.join(data_folder(), "pins")


def copy_of(path: str) -> str:
    drive, rest = os.path.splitdrive(path)
    return os.path.join(_folder(), drive[:-1] if drive.endswith(":") else drive and _SHARES + drive[1:], rest[1:])


def original_of(path: str) -> str:
    """Any other path is its own."""
    rest = path.removeprefix(_folder() + os.sep)
    if rest == path:
        return path
    drive, _, within = rest.partition(os.sep)
    return os.sep + rest if os.name != "nt" else f"\\\\{within}" if drive == _SHARES else f"{drive}:\\{within}"


def earlier_name(stem: str, mark: str) -> str:
    """Of a copy that was kept when its session's files lost something."""
    return f"as-pinned-{mark}-{stem}"


def earlier_version_of(stem: str) -> str | None:
    """The stem of the session that this is an earlier version of."""
    return found[1] if (found := _EARLIER.fullmatch(stem)) else None
