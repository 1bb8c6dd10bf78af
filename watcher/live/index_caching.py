"""Takes up a large session's index where an earlier opening left it, and keeps it for the next."""

import asyncio
import logging

from watcher.base.memory import release_memory, return_free_pages
from watcher.base.slices import finish
from watcher.sessions import index_cache
from watcher.sessions.index_cache import IndexCache, drop_index
from watcher.sessions.session_reader import Checkpoint, SessionReader

# The session must stand still for this long, and for twice as long after each save that it overtook.
_REST_SECONDS, _LONGEST_REST_SECONDS = 1.0, 60.0

log = logging.getLogger("watcher")


class IndexCaching:
    """Loads and saves the index of one reader of a whole session. A fault of the cache costs only time."""

    def __init__(self, cache: IndexCache | None, reader: SessionReader) -> None:
        self._cache, self._reader = cache, reader
        self._saved_bytes = 0  # how much of the logs the saved index covers

    async def resume(self) -> bool:
        """Has the reader go on from the saved index. Returns False if there is none that still fits the logs."""
        reader = self._reader
        path = reader.entry.path
        if self._cache is None or reader.size < index_cache.LEAST_BYTES:
            return False
        # Not the thread's result, which it may still hold when a refused index should be freed.
        loaded: list[Checkpoint | None] = []
        load = self._cache.load
        try:
            await asyncio.to_thread(lambda: loaded.append(load(path)))
        except Exception as error:
            log.warning("cannot use the kept index of %r (%r), so it is made again", reader.entry.run_id, error)
            drop_index(path)
            return False
        if (checkpoint := loaded.pop()) is None:
            return False
        if await finish(reader.resume(checkpoint)) and not reader.outdated:
            self._saved_bytes = reader.size - reader.backlog
            return_free_pages()
            return True
        drop_index(path)
        del checkpoint
        release_memory()
        return False

    async def keep(self) -> None:
        """Saves the index whenever the session has grown enough and stands still, until this is cancelled."""
        reader = self._reader
        rest = _REST_SECONDS
        while self._cache:
            changes = reader.changes
            await asyncio.sleep(rest)
            if reader.changes != changes or (size := reader.size) - self._saved_bytes < index_cache.LEAST_BYTES:
                continue
            try:
                is_saved = await self._save(self._cache)
            except Exception as error:
                log.warning("cannot keep the index of %r (%r)", reader.entry.run_id, error)
                return
            if is_saved:
                self._saved_bytes = size
                rest = _REST_SECONDS
            else:
                rest = min(2 * rest, _LONGEST_REST_SECONDS)
            return_free_pages()

    async def _save(self, cache: IndexCache) -> bool:
        """Saves in a thread, which gives up if the index moves on. Returns whether the index was saved."""
        reader = self._reader
        checkpoint = reader.checkpoint()
        if checkpoint is None:
            return False
        changes = reader.changes
        is_wanted = True
        try:
            return await asyncio.to_thread(
                cache.save, reader.entry.path, checkpoint, lambda: is_wanted and reader.changes == changes
            )
        finally:
            is_wanted = False  # a thread cannot be cancelled
