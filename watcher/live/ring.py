"""Keeps a session's recent events encoded for clients to pull from, and packs them into the socket's frames."""

import secrets
from array import array
from collections.abc import Iterator
from itertools import pairwise

import orjson

from watcher.wire.events import Event

# A client further behind than this gets a fresh snapshot.
_RING_BYTES = 2 << 20
# Many client libraries close the socket at a frame of more than 1 MiB.
_FRAME_BYTES = 1_000_000


def frames(pieces: list[bytes]) -> Iterator[str]:
    """Packs pieces into JSON arrays. A piece is one event, or several with commas between, and is never cut."""
    start = size = 0
    for end, piece in enumerate(pieces, 1):
        size += len(piece) + 1
        if end == len(pieces) or size + len(pieces[end]) + 2 > _FRAME_BYTES:
            yield (b"[" + b",".join(pieces[start:end]) + b"]").decode()
            start, size = end, 0


class Ring:
    """The latest events of one session.

    A cursor is `generation:count`. A new ring is a new generation, which no older cursor fits.
    """

    def __init__(self) -> None:
        self._generation = secrets.token_hex(6)
        # One block, not an object for each event: Python's allocator would never give their pages back.
        self._text = bytearray()
        self._edges = array("Q", [0])  # of the events that it holds, among all the bytes ever added
        self._count = 0
        self.cursor = f"{self._generation}:0"

    def add(self, event: Event) -> None:
        self._count += 1
        self.cursor = event["cursor"] = f"{self._generation}:{self._count}"
        encoded = orjson.dumps(event) + b","
        edges = self._edges
        self._text += encoded
        edges.append(edges[-1] + len(encoded))
        while len(self._text) > _RING_BYTES and len(edges) > 2:
            del self._text[: edges[1] - edges[0]]  # the oldest event
            del edges[0]

    def since(self, cursor: str) -> list[bytes] | None:
        """Returns the events after a cursor as pieces, or None if it is of another generation or too far behind."""
        generation, _, count = cursor.partition(":")
        if generation != self._generation or not (count.isdecimal() and len(count) < 19):
            return None
        missed = self._count - int(count)
        edges = self._edges
        if not 0 <= missed < len(edges):
            return None
        if 0 < (size := edges[-1] - edges[-1 - missed]) < _FRAME_BYTES:
            return [bytes(self._text[-size:-1])]
        first = edges[0]
        return [bytes(self._text[start - first : end - first - 1]) for start, end in pairwise(edges[-1 - missed :])]
