"""Keeps a client's place in one session: in its live events, and in its replay."""

from collections.abc import Iterator

import orjson

from watcher.base.fields import iso
from watcher.base.slices import sliced
from watcher.disk.files import now_ms
from watcher.events.stream import EventStream, play
from watcher.index.thread import MAIN
from watcher.live.open_session import OpenSession
from watcher.views.cards import Cards
from watcher.wire.events import Event, SessionUpdate, envelope
from watcher.wire.replies import Frames, Opening

_EVENTS_PER_BATCH = 300


class Playhead:
    """Serves a replay. The page owns the clock, and this hands out the events ahead of it.

    It remembers where the last batch ended, so that the next costs only its own events.
    """

    def __init__(self, open_session: OpenSession) -> None:
        self._open_session = open_session
        self._position: tuple[int, Cards] | None = None
        self._ahead: Iterator[tuple[int, list[SessionUpdate]]] = iter(())

    def seek(self, at: int) -> Opening:
        return {"events": self._events(self._start(at).opening())}

    def _start(self, at: int) -> EventStream:
        cards = self._open_session.cards
        stream = EventStream(self._open_session.moment(at), cards)
        self._position = at, cards
        self._ahead = play(stream)
        return stream

    def _events(self, updates: list[SessionUpdate]) -> list[Event]:
        return [envelope(update, self._open_session.entry.run_id) for update in updates]

    async def batch(self, after: int) -> Frames:
        """Returns some of the events that follow a play time."""
        cards = self._open_session.cards
        if self._position != (after, cards):
            self._start(after)
        ahead = self._ahead
        self._position = None  # a request that comes meanwhile must start afresh
        frames = []
        count = 0
        until = after
        async for until, updates in sliced(ahead):
            if updates:
                frames.append((until, self._events(updates)))
            count += len(updates) or 1
            if count >= _EVENTS_PER_BATCH:
                if ahead is self._ahead:
                    self._position = until, cards
                break
        return {"frames": frames, "until": until, "ended": self._open_session.session.last <= until}


class Subscription:
    def __init__(self, open_session: OpenSession, cursor: str) -> None:
        self.open_session = open_session
        self.playhead = Playhead(open_session)
        self._cursor = cursor
        self._is_greeted = False

    def pull(self) -> list[bytes]:
        """Returns what the client has not had yet, as pieces for frames.

        That is a whole opening if its cursor does not fit. A client that resumes gets the topology first.
        """
        open_session = self.open_session
        ring = open_session.ring
        if self._is_greeted and self._cursor == ring.cursor:
            return []
        missed = ring.since(self._cursor)
        if missed is None or not self._is_greeted:
            if open_session.stream is None:
                return []
            if missed is None:
                missed = [self._piece(open_session.opening(), ring.cursor)]
            else:
                topology = open_session.stream.tracker.topology()
                missed.insert(0, self._piece([("topology_created", MAIN, topology)], self._cursor))
        self._cursor = ring.cursor
        self._is_greeted = True
        return missed

    def _piece(self, opening: list[SessionUpdate], cursor: str) -> bytes:
        """Encodes an opening as one piece: a client that resumed from its middle would never get the rest."""
        run_id = self.open_session.entry.run_id
        now = iso(now_ms())
        return b",".join(orjson.dumps(envelope(update, run_id, now) | {"cursor": cursor}) for update in opening)
