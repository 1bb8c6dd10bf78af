"""The process may hold only so many files and sockets. These shares leave room for reading logs, whatever else asks."""

import os
import sys
from contextlib import suppress

_WANTED = 4096
# Windows has no such limit, but its select() takes only 512 sockets.
_ON_WINDOWS = 1024


def raise_limit() -> None:
    """Raises the limit on open files as far as is wanted and allowed. macOS starts a process at 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _WANTED:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(_WANTED, hard) if hard >= 0 else _WANTED, hard))


def limit() -> int:
    if sys.platform == "win32":
        return _ON_WINDOWS
    import resource

    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return soft if 0 <= soft < _WANTED else _WANTED


def most_kept_logs() -> int:
    """A log beyond this many is followed without being held open, so its cards cannot be read once it is deleted."""
    return limit() // 8


def most_sockets() -> int:
    return limit() * 3 // 8


def take_standard_input() -> int:
    """Gives standard input under a new descriptor, and leaves an empty one in its place.

    That is for a thread that waits on it. On Windows, a library that is being loaded and a child that is starting may
    ask about standard input, and would hang for as long as that thread waits.
    """
    taken = os.dup(0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return taken
