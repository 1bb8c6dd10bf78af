"""The one watchfiles task, restarted whenever it fails or a root comes, goes or is replaced."""

import asyncio
import logging
import os
from collections.abc import Callable, Iterable
from contextlib import aclosing

from watcher.disk.files import stat_of

_STEP_MS = 100
_CHECK_ROOTS_MS = 1000
_MAX_BACKOFF_S = 60

log = logging.getLogger("watcher")


class FileEvents:
    """`wanted` gives the folders to watch, which need not exist. `on_start` is called when events may have been missed."""

    def __init__(
        self, wanted: Callable[[], list[str]], on_paths: Callable[[Iterable[str]], None], on_start: Callable[[], None]
    ) -> None:
        self._wanted, self._on_paths, self._on_start = wanted, on_paths, on_start
        self.working = False
        self._stop = asyncio.Event()

    def _folders(self) -> dict[str, int]:
        return {path: found.st_ino for path in self._wanted() if os.path.isdir(path) and (found := stat_of(path))}

    async def run(self) -> None:
        """From anyio 4.17 on, a cancelled watch waits for its thread, and only then tells it to stop."""
        self._stop.clear()
        async with asyncio.TaskGroup() as group:
            group.create_task(self._keep_watching())
            try:
                await asyncio.Future()
            finally:
                self._stop.set()

    async def _keep_watching(self) -> None:
        backoff, warned = 1, False
        while True:
            try:
                await self._watch(self._folders())
                backoff = 1
            except Exception as error:
                cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
                if not warned and not isinstance(cause, FileNotFoundError):
                    warned = True
                    log.warning("file events failed (%s); scanning until they are back", ascii(str(cause))[1:-1][:200])
                self.working = False
                self._on_start()
                await asyncio.sleep(backoff)
                backoff = min(2 * backoff, _MAX_BACKOFF_S)

    async def _watch(self, folders: dict[str, int]) -> None:
        if not folders:
            while not self._folders():
                await asyncio.sleep(_CHECK_ROOTS_MS / 4000)
            return
        from watchfiles import awatch

        # macOS reports a file by its real path, and other systems by the one that is watched.
        named = {os.path.realpath(folder): folder for folder in folders}
        changes = awatch(
            *named,
            watch_filter=None,  # the default drops anything under a folder such as .venv
            step=_STEP_MS,
            debounce=_STEP_MS,
            stop_event=self._stop,
            rust_timeout=_CHECK_ROOTS_MS,
            yield_on_timeout=True,
            force_polling=False,  # its polling misses appends within one second
            ignore_permission_denied=False,
        )
        # The watch is built at the first step, before this callback can run.
        asyncio.get_running_loop().call_soon(self._on_start)
        self.working = True
        async with aclosing(changes):
            async for batch in changes:
                self._on_paths({_as_named(path, named) for _, path in batch})
                # A folder that is made again may get its old inode back.
                if self._folders() != folders or any(path in named and kind.name == "deleted" for kind, path in batch):
                    return


def _as_named(path: str, named: dict[str, str]) -> str:
    inside = (name + path[len(real) :] for real, name in named.items() if (path + os.sep).startswith(real + os.sep))
    return next(inside, path)
