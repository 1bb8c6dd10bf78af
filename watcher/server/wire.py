"""Events as they go over the socket, and the recent ones of a session, kept for clients to pull from."""

import secrets
from collections import deque
from itertools import islice

import orjson

from watcher.timeline.narrator import Event
from watcher.transcript.fields import Json

# A client further behind than this gets a fresh snapshot.
_RING_BYTES = 2 << 20


def addressed(run_id: str, event: Event, timestamp: str | None = None) -> Json:
    kind, agent_id, content = event
    timestamp = content["timestamp"] if kind.startswith("node_") else timestamp
    return {"type": kind, "run_id": run_id, "agent_id": agent_id, "timestamp": timestamp, "content": content}


def frame(events: list[bytes]) -> str:
    return (b"[" + b",".join(events) + b"]").decode()


class Ring:
    """A cursor is `generation:count`. A new ring is a new generation, which no older cursor fits."""

    def __init__(self) -> None:
        self._generation = secrets.token_hex(6)
        self._events: deque[bytes] = deque()
        self._count = self._bytes = 0

    @property
    def cursor(self) -> str:
        return f"{self._generation}:{self._count}"

    def add(self, event: Json) -> None:
        self._count += 1
        # A copy: orjson leaves its result in a buffer of several times the size.
        encoded = bytes(memoryview(orjson.dumps(event | {"cursor": self.cursor})))
        self._events.append(encoded)
        self._bytes += len(encoded)
        while self._bytes > _RING_BYTES and len(self._events) > 1:
            self._bytes -= len(self._events.popleft())

    def since(self, cursor: str) -> list[bytes] | None:
        """None if the cursor is of another generation, or too far behind."""
        generation, _, count = cursor.partition(":")
        if generation != self._generation or not (count.isdecimal() and len(count) < 19):
            return None
        missed = self._count - int(count)
        return list(islice(reversed(self._events), missed))[::-1] if 0 <= missed <= len(self._events) else None
