"""A client's place in one session: in its live events, and in its replay."""

import orjson

from watcher.base.fields import iso
from watcher.disk.files import now_ms
from watcher.index.thread import MAIN
from watcher.live.open_session import OpenSession
from watcher.server.playhead import Playhead
from watcher.wire.events import SessionUpdate, envelope


class Subscription:
    def __init__(self, open_session: OpenSession, cursor: str) -> None:
        self.open_session = open_session
        self.playhead = Playhead(open_session)
        self._cursor = cursor
        self._is_greeted = False

    def pull(self) -> list[bytes]:
        """What the client has not had yet, as pieces for frames."""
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
        self._cursor, self._is_greeted = ring.cursor, True
        return missed

    def _piece(self, opening: list[SessionUpdate], cursor: str) -> bytes:
        """One piece: a client that resumed from the middle of an opening would never get the rest."""
        run_id, now = self.open_session.entry.run_id, iso(now_ms())
        return b",".join(orjson.dumps(envelope(update, run_id, now) | {"cursor": cursor}) for update in opening)
