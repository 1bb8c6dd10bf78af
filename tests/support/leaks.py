"""Looks for a secret in the files that a running watcher has stored."""

from contextlib import suppress


def files_holding(folder, *secrets):
    """Follows no link. A temporary file may go between the listing and the read, and then holds nothing."""
    found = []
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):
            content = path.read_bytes() if path.is_file() and not path.is_symlink() else b""
            if any(secret.encode() in content for secret in secrets):
                found.append(path)
    return found
