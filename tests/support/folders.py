"""Reads a folder in which other processes may be at work."""

import os
from contextlib import suppress
from pathlib import Path


def contents(folder):
    """Gives the bytes of each regular file, by its path within the folder. It follows no link.

    A temporary file or folder may go between the listing and the read, and is then left out. `rglob` would fail there.
    """
    found = {}
    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name) for name in names):
            if path.is_file() and not path.is_symlink():
                with suppress(FileNotFoundError):
                    found[path.relative_to(folder)] = path.read_bytes()
    return found


def files_holding(folder, *secrets):
    files = contents(folder).items()
    return [folder / path for path, content in files if any(secret.encode() in content for secret in secrets)]
