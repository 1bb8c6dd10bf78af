"""The process behind `watcher --otlp`. It follows the logs by itself, so no backend can delay the page.

The logs are its queue: what a backend did not take is worked out again, and nothing else is held.
"""

import os
import random
import sys
import time

from msgspec import Struct, field

from watcher.base.pausable import at_once
from watcher.base.worker import Reply, run_worker
from watcher.disk.files import now_ms
from watcher.export.otlp.sender import Sender
from watcher.export.otlp.spans import Tracer
from watcher.model.lines import extent
from watcher.sessions.catalog import Catalog
from watcher.sessions.follower import Follower, Reach
from watcher.sessions.liveness import Processes
from watcher.sources.source import Root
from watcher.views.session_at import ABANDONED_MS, LiveContext, SessionAt

_ROUND_SECONDS, _RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 1, 2, 30
# Each cause is told once, and a backend could make up a new one every time.
_MAX_WARNINGS = 20
MAX_SESSIONS = 100


class _Followed(Struct):
    follower: Follower
    since: int  # turns that lie before this offset are history, which `watcher export` sends
    sent: dict[int, set[int]] = field(default_factory=dict)  # span ids, by the first node of each open turn
    closed: int = 0  # the turns before this one have nothing more to send
    state: object = None


class LiveTraces:
    def __init__(self, roots: list[Root], sender: Sender, content: bool) -> None:
        self._catalog, self._processes = Catalog(roots), Processes(roots)
        self._sender, self._content = sender, content
        self._followed: dict[str, _Followed] = {}
        self._scan()
        self._sizes = {run_id: entry.stamp.size for run_id, entry in self._catalog.entries.items()}

    def _scan(self) -> set[str]:
        at_once(self._catalog.scan())
        self._processes.scan()
        changed, self._catalog.changed = self._catalog.changed, set()
        return changed

    def round(self) -> bool:
        """False if the backend is down or busy."""
        for run_id in self._scan() - self._followed.keys():
            if (entry := self._catalog.entries.get(run_id)) and len(self._followed) < MAX_SESSIONS:
                self._followed[run_id] = _Followed(Follower(self._catalog, entry, Reach()), self._sizes.get(run_id, 0))
        for run_id, followed in list(self._followed.items()):
            if not self._send(run_id, followed):
                self._followed[run_id] = self._followed.pop(run_id)  # in case the fault is its own, the others go first
                return False
            reader = followed.follower.reader
            if reader.problem or now_ms() - reader.session.arrived > ABANDONED_MS + 10_000:
                self._sizes[run_id] = reader.entry.stamp.size
                del self._followed[run_id]
        return True

    def _send(self, run_id: str, followed: _Followed) -> bool:
        if at_once(followed.follower.follow()):
            followed.closed, followed.sent = 0, {}
        reader = followed.follower.reader
        moment = SessionAt(reader.session, live=LiveContext(now_ms(), self._processes.of(reader.entry.session_id)))
        # Without growth, only quiet and the end of the process can finish a span.
        state = reader.size, moment.process, moment.gone, min(moment.now - reader.session.arrived, 25_000) // 5000
        if state == followed.state:
            return True
        tracer, main = Tracer(moment, run_id, self._content), reader.session.main
        turns = tracer.turns()
        for index, turn in enumerate(turns[followed.closed :], followed.closed):
            is_last = index == len(turns) - 1
            is_history = not is_last and extent(main.nodes[turn.stop - 1].span)[0] < followed.since
            spans = [] if is_history else tracer.turn(turn)
            sent = followed.sent.setdefault(turn.start, set())
            fresh = [span for span in spans if span.finished and span.id not in sent]
            settled = self._sender.send(fresh)
            sent.update(span.id for span in fresh[:settled])
            if settled < len(fresh):
                return False
            if index == followed.closed and not is_last and all(span.finished for span in spans):
                followed.closed += 1
                del followed.sent[turn.start]
        followed.state = state
        return True


def _send_for_ever(order: tuple[str, bool], reply: Reply) -> None:
    """It replies with null once it has begun, and with a warning whenever the backend stops taking spans."""
    endpoint, content = order  # the endpoint may hold a password, so it is no argument
    sender = Sender(endpoint)
    traces = LiveTraces([Root(path, os.path.isfile(path)) for path in sys.argv[1:]], sender, content)
    failures, told = 0, {""}
    reply(None)
    while True:
        began, rejected = time.process_time(), sender.rejected
        failures = 0 if traces.round() else failures + 1
        if failures == 1:
            reply(f"takes no spans ({sender.failure}); they will be sent when it does")
        if sender.cause not in told and len(told) <= _MAX_WARNINGS:
            told.add(sender.cause)
            lost = sender.rejected - rejected
            reply(
                f"rejected {lost} spans ({sender.cause}); they are not sent again" if lost else f"warns: {sender.cause}"
            )
        if failures:
            backoff = min(_RETRY_SECONDS * 2 ** min(failures - 1, 8), _LONGEST_RETRY_SECONDS) * random.uniform(0.8, 1.2)
            time.sleep(max(backoff, sender.retry_at - time.monotonic()))
        else:
            time.sleep(max(_ROUND_SECONDS, min(20 * (time.process_time() - began), 30)))


if __name__ == "__main__":
    run_worker(_send_for_ever)
