"""Where the copies of pinned sessions lie. Each file's whole path is repeated under one folder.

A root's copies are therefore found by the same walk as its logs, and a pin needs no entry anywhere else.
"""

import os
import re

from watcher.base.state_files import data_folder

# A drive's colon and a share's two backslashes cannot stand inside a path.
_SHARES_FOLDER = "UNC"
_EARLIER_NAME = re.compile(r"as-pinned-[0-9a-f]+-(.+)", re.DOTALL)


def _pins_folder() -> str:
    return os.path.join(data_folder(), "pins")


def copy_of(path: str) -> str:
    """Gives the path at which the pinned copy of a file or folder lies, if there is one."""
    drive, rest = os.path.splitdrive(path)
    if drive.endswith(":"):
        drive = drive[:-1]
    elif drive:
        drive = _SHARES_FOLDER + drive[1:]
    return os.path.join(_pins_folder(), drive, rest[1:])


def original_of(path: str) -> str:
    """Gives the path that a pinned copy was made from. Any other path is given back as it is."""
    rest = path.removeprefix(_pins_folder() + os.sep)
    if rest == path:
        return path
    if os.name != "nt":
        return os.sep + rest
    drive, _, within = rest.partition(os.sep)
    return f"\\\\{within}" if drive == _SHARES_FOLDER else f"{drive}:\\{within}"


def earlier_name(stem: str, mark: str) -> str:
    """Gives the stem for a copy that is kept because its session's files have lost something."""
    return f"as-pinned-{mark}-{stem}"


def earlier_version_of(stem: str) -> str | None:
    """Gives the stem of the session that this is an earlier version of, or None if it is no such version."""
    match = _EARLIER_NAME.fullmatch(stem)
    return match[1] if match else None
