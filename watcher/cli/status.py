"""`watcher status` and `watcher wait`. They read the ends of the live logs, and need no history."""

import sys
import time
from argparse import Namespace
from collections import Counter

from watcher.base.errors import Refusal
from watcher.base.memory import uncollected
from watcher.base.pausable import at_once
from watcher.cli.output import print_json, print_text
from watcher.cli.sessions import named_session, roots_of, scanned
from watcher.disk.files import now_ms
from watcher.model.preview import one_line
from watcher.sessions.catalog import Catalog
from watcher.sessions.follower import Follower
from watcher.sessions.listings import TAIL, read_ends, sessions_to_ask, status_now
from watcher.sessions.liveness import Processes
from watcher.sessions.read_once import only_entry

_WORDS = {"needs_you": "needs you", "stalled": "stalled", "working": "working", "your_turn": "your turn"}
_POLL_SECONDS = 0.2
_TIMED_OUT = 124  # as timeout(1) exits


@uncollected()  # a prompt waits for it, and it ends before garbage could matter
def status(arguments: Namespace) -> None:
    catalog = scanned(roots_of(arguments))
    processes = Processes(catalog.roots)
    processes.scan()
    live = sessions_to_ask(catalog, processes)
    found = (status_now(read_ends(catalog, entry), processes, round(1000 * arguments.stall_after)) for entry in live)
    counts = Counter[str](one.cause if one.cause == "your_turn" else one.status for one in found)
    if arguments.json:
        print_json({name: counts[name] for name in _WORDS})
    else:
        print_text(", ".join(f"{counts[name]} {words}" for name, words in _WORDS.items() if counts[name]) or "idle")


def wait(arguments: Namespace) -> None:
    catalog = Catalog([named_session(arguments)])
    entry = only_entry(catalog)
    follower, processes = Follower(catalog, entry, TAIL), Processes(catalog.roots)
    deadline = time.monotonic() + (arguments.timeout or 0)
    while True:
        processes.scan()
        at_once(follower.follow())
        if follower.reader.problem == "missing":  # it may have moved
            at_once(catalog.scan())
            if entry.run_id not in catalog.entries:
                raise Refusal(f"the log of {entry.run_id} was deleted")
        now = status_now(follower.reader, processes, round(1000 * arguments.stall_after))
        if now.status != "working" or (arguments.timeout is not None and time.monotonic() >= deadline):
            break
        time.sleep(_POLL_SECONDS)
    reason = now.describe(now_ms())["reason"]
    if arguments.json:
        print_json({"run_id": entry.run_id, "status": now.status, "reason": reason})
    else:
        print_text(now.status)
        print(one_line(reason), file=sys.stderr)
    if now.status == "working":
        sys.exit(_TIMED_OUT)
