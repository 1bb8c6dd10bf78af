"""Takes up a large session's index where an earlier opening left it, and keeps it for the next."""

import asyncio
import logging

from watcher.base.memory import release_memory, return_free_pages
from watcher.base.slices import finish
from watcher.disk import index_cache
from watcher.disk.index_cache import IndexCache, drop_index
from watcher.disk.session_reader import Checkpoint, SessionReader

# The session must stand still for this long, and for twice as long after each save that it overtook.
_REST_SECONDS, _LONGEST_REST_SECONDS = 1.0, 60.0

log = logging.getLogger("watcher")


class IndexCaching:
    """For one reader of a whole session. A fault of the cache costs only time."""

    def __init__(self, cache: IndexCache | None, reader: SessionReader) -> None:
        self._cache, self._reader = cache, reader
        self._kept = 0  # bytes of the logs

    async def resume(self) -> bool:
        reader, path = self._reader, self._reader.entry.path
        if self._cache is None or reader.size < index_cache.LEAST_BYTES:
            return False
        # Not the thread's result, which it may still hold when a refused index should be freed.
        loaded, load = list[Checkpoint | None](), self._cache.load
        try:
            await asyncio.to_thread(lambda: loaded.append(load(path)))
        except Exception as error:
            log.warning("cannot use the kept index of %r (%r), so it is made again", reader.entry.run_id, error)
            drop_index(path)
            return False
        if (checkpoint := loaded.pop()) is None:
            return False
        if await finish(reader.resume(checkpoint)) and not reader.outdated:
            self._kept = reader.size - reader.backlog
            return_free_pages()
            return True
        drop_index(path)
        del checkpoint
        release_memory()
        return False

    async def keep(self) -> None:
        """Until it is cancelled."""
        reader, rest = self._reader, _REST_SECONDS
        while self._cache:
            changes = reader.changes
            await asyncio.sleep(rest)
            if reader.changes != changes or (size := reader.size) - self._kept < index_cache.LEAST_BYTES:
                continue
            try:
                is_saved = await self._save(self._cache)
            except Exception as error:
                log.warning("cannot keep the index of %r (%r)", reader.entry.run_id, error)
                return
            self._kept, rest = (size, _REST_SECONDS) if is_saved else (self._kept, min(2 * rest, _LONGEST_REST_SECONDS))
            return_free_pages()

    async def _save(self, cache: IndexCache) -> bool:
        reader, checkpoint = self._reader, self._reader.checkpoint()
        if checkpoint is None:
            return False
        changes, is_wanted = reader.changes, True
        try:
            return await asyncio.to_thread(
                cache.save, reader.entry.path, checkpoint, lambda: is_wanted and reader.changes == changes
            )
        finally:
            is_wanted = False  # a thread cannot be cancelled
