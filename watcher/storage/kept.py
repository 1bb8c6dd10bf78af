"""Where the kept copies lie, and how one is read. The package `keeping` writes them.

Three trees repeat each file's whole path: `files` has its copy, compressed with zstd; `records` has a log's record; and
`pins` has an empty file for a log that is pinned. A root's copies are therefore found by the same walk as its logs.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from watcher.base.state_files import data_folder
from watcher.base.windows import for_long_paths, without_long_prefix
from watcher.disk.decoding import unpacked_chunks
from watcher.disk.files import read_at

COPY_SUFFIX = ".zst"
# The copy of a compressed log holds its plain lines, and so is named as that of a plain log.
_COMPRESSED_LOGS = (".jsonl.gz", ".jsonl.zst")
_IN_EVERY_COPY = os.path.join("", "kept", "files", "")
# A drive's colon and a share's two backslashes cannot stand inside a path.
_SHARES_FOLDER = "UNC"
# These are the folders of storage/machines.py and storage/mirrors.py.
_MIRROR_FOLDERS = ("machines", "mirrors")
# Earlier releases made such versions only of pinned sessions, and named them so.
_EARLIER_NAME = re.compile(r"as-(?:kept|pinned)-[0-9a-f]{1,40}-(.+)", re.DOTALL)


@lru_cache(maxsize=1)
def _kept_folder_for(_variables: tuple[str | None, ...]) -> str:
    return for_long_paths(os.path.join(data_folder(), "kept"))  # a copy's path is much longer than its log's


def kept_folder() -> str:
    """A scan asks this for each of thousands of copies, so it is worked out again only when its variables change."""
    return _kept_folder_for((os.environ.get("XDG_DATA_HOME"), os.environ.get("HOME")))


def repeated_under(tree: str, path: str) -> str:
    """Gives where a whole path is repeated under a folder."""
    if os.name == "nt":  # the tree is spelled for long paths, in which Windows takes nothing but backslashes
        path = os.path.normpath(without_long_prefix(path))
    drive, rest = os.path.splitdrive(path)
    if drive.endswith(":"):
        drive = drive[:-1]
    elif drive:
        drive = _SHARES_FOLDER + drive[1:]
    return os.path.join(tree, drive, rest[1:])


def whole_path(tree: str, repeated: str) -> str:
    """Undoes `repeated_under`."""
    rest = repeated[len(tree) :]
    if os.name != "nt":
        return rest
    drive, _, within = rest[1:].partition(os.sep)
    return spelled_as_listed(f"\\\\{within}" if drive == _SHARES_FOLDER else f"{drive}:\\{within}")


def spelled_as_listed(path: str) -> str:
    """On Windows the mirrors are spelled for long paths, so a path in one must be too, or it would name another log."""
    for name in _MIRROR_FOLDERS:
        if os.path.join("", name, "") in path and path.startswith(os.path.join(data_folder(), name, "")):
            return for_long_paths(path)
    return path


def files_under(tree: str) -> Iterator[str]:
    return (os.path.join(folder, name) for folder, _, names in os.walk(tree) for name in names)


def _copies_tree() -> str:
    return kept_folder() + os.sep + "files"


def plain_place(path: str) -> str:
    """Gives the path by which a file's copy, record and pin are named."""
    return path.rpartition(".")[0] if path.endswith(_COMPRESSED_LOGS) else path


def copy_of_folder(folder: str) -> str:
    return repeated_under(_copies_tree(), folder)


def copy_of(path: str) -> str:
    """Gives the path at which a file's copy lies, if it has one."""
    return repeated_under(_copies_tree(), plain_place(path)) + COPY_SUFFIX


def is_copy(path: str) -> bool:
    return _IN_EVERY_COPY in path and path.startswith(_copies_tree() + os.sep)


def original_of(path: str) -> str:
    """Gives the file or folder that a copy was made from. Any other path is given back as it is."""
    if _IN_EVERY_COPY not in path:
        return path
    tree = _copies_tree()
    return whole_path(tree, path.removesuffix(COPY_SUFFIX)) if path.startswith(tree + os.sep) else path


def read_start(path: str, length: int) -> bytes:
    """Gives up to `length` bytes from the start of a file, or of what a copy holds. It gives none if it cannot."""
    if not is_copy(path):
        return read_at(path, 0, length)
    content = bytearray()
    with suppress(OSError, EOFError):
        for chunk in unpacked_chunks(path):
            content += chunk
            if len(content) >= length:
                break
    return bytes(content[:length])


def pin_of(log: str) -> str:
    """Gives the path of the empty file that marks a log's copy as pinned."""
    return repeated_under(os.path.join(kept_folder(), "pins"), plain_place(log))


def pinned_logs() -> set[str]:
    tree = os.path.join(kept_folder(), "pins")
    return {whole_path(tree, pin) for pin in files_under(tree)}


def old_pins_folder() -> str:
    """Gives the folder in which earlier releases had their pins. keeping/old_pins.py empties it."""
    return os.path.join(data_folder(), "pins")


def earlier_name(stem: str, mark: str) -> str:
    """Gives the stem for a copy that is set aside because its session's files have lost something."""
    return f"as-kept-{mark}-{stem}"


def earlier_version_of(stem: str) -> str | None:
    """Gives the stem of the session that this is an earlier version of, or None if it is no such version."""
    match = _EARLIER_NAME.fullmatch(stem)
    return match[1] if match else None
