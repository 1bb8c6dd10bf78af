"""Paths in a log. They are of the machine that wrote it, whose system need not be this one's."""

import ntpath
import posixpath
import re
import unicodedata

_WINDOWS = re.compile(r"[A-Za-z]:[/\\]|\\\\")
# macOS gives these folders two names.
_PRIVATE = re.compile(r"\A/private(?=/(?:tmp|var|etc)(?:/|\Z))")


def is_windows(path: str) -> bool:
    return bool(_WINDOWS.match(path))


def _normalised(path: str) -> str:
    return ntpath.normpath(path).replace("\\", "/") if is_windows(path) else _PRIVATE.sub("", posixpath.normpath(path))


def identity(path: str) -> str:
    """Gives a text that is equal for two spellings of one file. Its parts are joined by `/`."""
    composed = unicodedata.normalize("NFC", _normalised(path))
    return composed.lower() if is_windows(path) else composed


def below(path: str, folder: str) -> str | None:
    """Gives the path relative to the folder, with `/` and in its own spelling, or None if it lies elsewhere."""
    start = identity(folder).rstrip("/") + "/"
    if not (folder and identity(path).startswith(start)):
        return None
    return _normalised(path).split("/", start.count("/"))[-1]


def within(path: str, folder: str) -> str:
    """Gives the path as it is to be shown: relative to the folder, if it lies in it."""
    relative = below(path, folder)
    if relative is None:
        return path
    return relative.replace("/", "\\") if is_windows(path) else relative


def joined(folder: str, path: str) -> str:
    if is_windows(folder) or is_windows(path):
        return ntpath.normpath(ntpath.join(folder, path))
    return posixpath.normpath(posixpath.join(folder, path))


def last_name(path: str) -> str:
    return path.replace("\\", "/").rstrip("/").rpartition("/")[2] or path
