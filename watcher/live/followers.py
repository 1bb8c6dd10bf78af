"""Reads for the board the sessions that nobody has open: a tail at once, then all of a live one that is not huge."""

from watcher.base.pausable import Work
from watcher.sessions.catalog import Catalog
from watcher.sessions.follower import Follower, FollowLimits
from watcher.sessions.listings import TAIL
from watcher.sessions.rows import WHOLE_BYTES, fits_whole
from watcher.sessions.session_reader import SessionReader
from watcher.sources.source import Entry

# Sessions beyond these have their tails read again when they change.
_MAX_FOLLOWED = 200
# The logs of all sessions that are followed whole may be this large together. An index takes about an eighth of that.
_ALL_WHOLE_BYTES = 3 * WHOLE_BYTES
# Further behind than this it goes back to its tail, so that the other rows do not wait.
_WHOLE = FollowLimits(max_backlog=4 << 20)


class Followers:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._followers: dict[str, Follower] = {}
        self._sizes: dict[str, int] = {}  # of those that are followed whole
        self._too_large: set[str] = set()

    @property
    def has_room(self) -> bool:
        return len(self._followers) <= _MAX_FOLLOWED

    def reader(self, run_id: str) -> SessionReader | None:
        return self._followers[run_id].reader if run_id in self._followers else None

    def drop(self, run_id: str) -> None:
        self._followers.pop(run_id, None)
        self._sizes.pop(run_id, None)
        self._too_large.discard(run_id)

    def read(self, entry: Entry, paths: set[str]) -> Work[SessionReader]:
        """Returns the session's reader, once that has caught up. `paths` names the files known to have changed."""
        run_id = entry.run_id
        if (follower := self._followers.get(run_id)) and run_id in self._sizes:
            follower.look(paths)
            self._sizes[run_id] = follower.reader.size
            if follower.is_stale or self._sizes[run_id] > WHOLE_BYTES:
                self.drop(run_id)
                follower = None
        if follower is None:
            follower = self._followers[run_id] = Follower(self._catalog, entry, TAIL)
            yield from follower.catch_up()
        elif run_id in self._sizes:
            yield from follower.catch_up()
        else:
            yield from follower.follow(paths)
        follower.reader.session.grown.clear()
        return follower.reader

    def has_tail(self, run_id: str) -> bool:
        return run_id in self._followers and run_id not in self._sizes

    def can_widen(self, run_id: str) -> bool:
        reader = self.reader(run_id)
        return bool(reader and reader.session.partial and run_id not in self._too_large)

    def widen(self, run_id: str) -> Work[None]:
        """Reads the whole session if there is room, and puts that in the place of its tail, which serves meanwhile."""
        if not self.can_widen(run_id):
            return
        tail = self._followers[run_id]
        whole = Follower(self._catalog, tail.reader.entry, _WHOLE) if fits_whole(tail.reader) else None
        if whole is None or whole.reader.size > min(WHOLE_BYTES, _ALL_WHOLE_BYTES - sum(self._sizes.values())):
            self._too_large.add(run_id)
            return
        yield from whole.catch_up()
        if self._followers.get(run_id) is tail:
            self._followers[run_id] = whole
            self._sizes[run_id] = whole.reader.size
