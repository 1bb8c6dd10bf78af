"""Events as they go over the socket, and the recent ones of a session, kept for clients to pull from."""

import secrets
from array import array
from collections.abc import Iterator
from itertools import accumulate, pairwise

import orjson

from watcher.timeline.narrator import Event
from watcher.transcript.fields import Json

# A client further behind than this gets a fresh snapshot.
_RING_BYTES = 2 << 20
# Many client libraries close the socket at a frame of more than 1 MiB.
_FRAME_BYTES = 1_000_000


def addressed(run_id: str, event: Event, timestamp: str | None = None) -> Json:
    kind, agent_id, content = event
    timestamp = content["timestamp"] if kind.startswith("node_") else timestamp
    return {"type": kind, "run_id": run_id, "agent_id": agent_id, "timestamp": timestamp, "content": content}


def frames(pieces: list[bytes]) -> Iterator[str]:
    """A piece is one event, or several that must arrive together. It is never cut, however large."""
    start = size = 0
    for end, piece in enumerate(pieces, 1):
        size += len(piece) + 1
        if end == len(pieces) or size + len(pieces[end]) + 2 > _FRAME_BYTES:
            yield (b"[" + b",".join(pieces[start:end]) + b"]").decode()
            start, size = end, 0


class Ring:
    """A cursor is `generation:count`. A new ring is a new generation, which no older cursor fits."""

    def __init__(self) -> None:
        self._generation = secrets.token_hex(6)
        # One block, not an object for each event: Python's allocator would never give their pages back.
        self._text = bytearray()
        self._lengths = array("I")
        self._count = 0

    @property
    def cursor(self) -> str:
        return f"{self._generation}:{self._count}"

    def add(self, event: Json) -> None:
        self._count += 1
        encoded = orjson.dumps(event | {"cursor": self.cursor})
        self._text += encoded
        self._lengths.append(len(encoded))
        while len(self._text) > _RING_BYTES and len(self._lengths) > 1:
            del self._text[: self._lengths.pop(0)]

    def since(self, cursor: str) -> list[bytes] | None:
        """None if the cursor is of another generation, or too far behind."""
        generation, _, count = cursor.partition(":")
        if generation != self._generation or not (count.isdecimal() and len(count) < 19):
            return None
        missed = self._count - int(count)
        if not 0 <= missed <= len(self._lengths):
            return None
        lengths = self._lengths[len(self._lengths) - missed :]
        edges = accumulate(lengths, initial=len(self._text) - sum(lengths))
        return [bytes(self._text[start:end]) for start, end in pairwise(edges)]
