"""python -m tests.stress.dying N WORDS: runs a command, and is killed just before its Nth use of a file or database."""

import asyncio
import os
import sys
import threading
from contextlib import closing, contextmanager
from itertools import count

PIECE_BYTES = 3000
_USES = {"write", "writelines", "truncate", "flush", "replace", "rename", "remove", "unlink", "mkdir", "utime"}
_USES |= {"execute", "executemany", "executescript", "backup", "fsync", "rmdir"}


@contextmanager
def counting_uses(fatal=0):
    """Gives a counter of the uses. The process is killed at the `fatal` one."""
    uses = count(1)

    def note(_frame, event, function):
        is_use = event == "c_call" and function.__name__ in _USES and not isinstance(function.__self__, str | bytes)
        if is_use and next(uses) == fatal:
            os.kill(os.getpid(), 9)

    threading.setprofile(note)
    sys.setprofile(note)
    try:
        yield uses
    finally:
        sys.setprofile(None)
        threading.setprofile(None)


def as_if_large(set_value):
    """Makes a few small logs take the ways of many large ones: two passes, many batches and many transactions."""
    from watcher.history.scan import indexer, reading

    set_value(indexer, "MANY_BYTES", 0)
    set_value(indexer, "_MOST_ROWS", 10)
    set_value(indexer, "read_in_processes", reading.read_all)
    set_value(reading, "_CHUNK_BYTES", 4000)
    set_value(reading, "BATCH_BYTES", 8000)


def receive():
    """Mirrors this home as the machine devbox, in small pieces."""
    from tests.support.machines import all_outgoing
    from watcher.machines.receiver import Receiver

    with closing(Receiver("devbox", "ssh", lambda _: None)) as receiver:
        holdings = receiver.holdings()
        holdings.piece_bytes = PIECE_BYTES
        assert {receiver.take(one.frame) for one in asyncio.run(all_outgoing(holdings))} <= {"taken"}


if __name__ == "__main__":
    from watcher import cli

    as_if_large(setattr)
    with counting_uses(int(sys.argv.pop(1))):
        receive() if sys.argv[1:] == ["receive"] else cli.main()
