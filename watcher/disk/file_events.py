"""The one watchfiles task, restarted whenever it fails or a root comes, goes or is replaced."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable, Iterable
from contextlib import aclosing

from watcher.base.waits import Backoff
from watcher.disk.files import stat_of

_STEP_MS = 100
_CHECK_ROOTS_SECONDS = 1.0

log = logging.getLogger("watcher")


class FileEvents:
    """Calls `on_paths` with the files that change below some folders.

    `wanted` gives the folders to watch, which need not exist. `on_start` is called when events may have been missed.
    `sleep` waits between two looks at which folders there are.
    """

    def __init__(
        self,
        wanted: Callable[[], list[str]],
        on_paths: Callable[[Iterable[str]], None],
        on_start: Callable[[], None],
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        self._wanted = wanted
        self._on_paths = on_paths
        self._on_start = on_start
        self._sleep = sleep
        self.working = False
        self._watched: dict[str, int] = {}
        self._stop = asyncio.Event()  # it ends the watch of those

    def _folder_inodes(self) -> dict[str, int]:
        """Gives the inode of each wanted folder that exists, by its path."""
        statuses = {path: stat_of(path) for path in self._wanted() if os.path.isdir(path)}
        return {path: status.st_ino for path, status in statuses.items() if status}

    async def run(self) -> None:
        """Watches until it is cancelled.

        The watch has a task of its own, so that it can be told to stop first: from anyio 4.17 on, a cancelled watch
        waits for its thread, and only then tells it to stop.
        """
        async with asyncio.TaskGroup() as group:
            group.create_task(self._keep_watching())
            try:
                while True:
                    await self._sleep(_CHECK_ROOTS_SECONDS if self._watched else _CHECK_ROOTS_SECONDS / 4)
                    if self._folder_inodes() != self._watched:
                        self._stop.set()
            finally:
                self._stop.set()

    async def _keep_watching(self) -> None:
        backoff = Backoff()
        has_warned = False
        while True:
            try:
                self._watched, self._stop = self._folder_inodes(), asyncio.Event()
                await self._watch(self._watched)
                backoff.reset()
            except Exception as error:
                cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
                if not has_warned and not isinstance(cause, FileNotFoundError):
                    has_warned = True
                    escaped = ascii(str(cause))[1:-1]  # without the quotes
                    log.warning("file events failed (%s); scanning until they are back", escaped[:200])
                self.working = False
                self._on_start()
                await asyncio.sleep(backoff.after_failure())

    async def _watch(self, folders: dict[str, int]) -> None:
        """Passes on events until the folders to watch are no longer these."""
        if not folders:
            await self._stop.wait()
            return
        from watchfiles import awatch

        # macOS reports a file by its real path, and other systems by the one that is watched.
        by_real_path = {os.path.realpath(folder): folder for folder in folders}
        changes = awatch(
            *by_real_path,
            watch_filter=None,  # the default drops anything under a folder such as .venv
            step=_STEP_MS,
            debounce=_STEP_MS,
            stop_event=self._stop,
            rust_timeout=0,  # it never returns without a change
            force_polling=False,  # its polling misses appends within one second
            ignore_permission_denied=False,
        )
        # The watch is built at the first step, before this callback can run.
        asyncio.get_running_loop().call_soon(self._on_start)
        self.working = True
        async with aclosing(changes):
            async for batch in changes:
                self._on_paths({_as_named(path, by_real_path) for _, path in batch})
                # A folder that is made again may get its old inode back.
                if any(path in by_real_path and kind.name == "deleted" for kind, path in batch):
                    return


def _as_named(path: str, by_real_path: dict[str, str]) -> str:
    """Spells an event's real path with the name under which its folder is wanted."""
    above, name = path, "/"
    while name:
        if above in by_real_path:
            return by_real_path[above] + path[len(above) :]
        above, name = os.path.split(above)
    return path
