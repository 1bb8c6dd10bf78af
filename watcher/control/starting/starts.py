"""This module carries out an order to start a session, at most once, and remembers how the latest starts went."""

import asyncio
import os
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from watcher.base.errors import Refusal
from watcher.base.tasks import cancel_all
from watcher.control.journal import Journal, Line
from watcher.control.starting.launcher import Home, Plan
from watcher.control.starting.orders import Order, folder_of
from watcher.control.starting.programs import PROGRAMS, home_of_session
from watcher.control.starting.progress import Progress
from watcher.control.starting.shell import UserEnvironment, login_shell
from watcher.control.starting.tmux import Window
from watcher.control.starting.worktrees import new_worktree
from watcher.disk.files import now_ms, printable
from watcher.keeping.removing import restore
from watcher.live.hub import Hub
from watcher.model.folders import repository_of
from watcher.model.preview import one_line
from watcher.sessions.listings import read_ends
from watcher.sources.registry import roots_for
from watcher.sources.roots import is_of_swarms
from watcher.sources.shell_words import PLAIN_ID
from watcher.sources.source import Entry
from watcher.wire.starts import Start, StartChoices

# The user's profile is read again after this long, so that a program that was just installed is found.
_PROFILE_FRESH_SECONDS = 20
_REMEMBERED = 50
_RECENT_SESSIONS = 200
_MAX_PROJECTS = 30


class _Launch(NamedTuple):
    """This is what an order comes to, once it has been checked."""

    program: str
    arguments: list[str]
    folder: str
    home: Home | None
    session_id: str  # empty if the program chooses it
    resumed: Entry | None = None


class Starts:
    def __init__(self, hub: Hub, journal: Journal, is_secret: Callable[[str], bool]) -> None:
        """`is_secret` recognises the watcher's own token and keys, which no child may get."""
        self._hub = hub
        self._journal = journal
        self._is_secret = is_secret
        self._user: UserEnvironment | None = None
        self._user_read_at = 0.0
        self._reading_profile = asyncio.Lock()
        self._starts: dict[str, Start] = {}  # by the order's id, oldest first
        self._following: dict[str, asyncio.Task[None]] = {}
        self._claimed: set[str] = set()

    async def close(self) -> None:
        await cancel_all(self._following.values())

    def of(self, order_id: str) -> Start | None:
        return self._starts.get(order_id)

    async def _environment(self) -> UserEnvironment:
        async with self._reading_profile:
            if self._user is None or time.monotonic() - self._user_read_at > _PROFILE_FRESH_SECONDS:
                self._user = await asyncio.to_thread(UserEnvironment, self._is_secret)
                self._user_read_at = time.monotonic()
            return self._user

    def _watched_home(self, program: str) -> Home | None:
        """Gives the first home of a program that is watched. A session in any other would never get a timeline."""
        catalog = self._hub.catalog
        source = catalog.sources[program]
        roots = (root for root in roots_for(source, catalog.roots) if not (root.is_log or root.machine))
        homes = (PROGRAMS[program].home_of(source.log_folder(root)) for root in roots if not is_of_swarms(root))
        return next(filter(None, homes), None)

    async def choices(self) -> StartChoices:
        user = await self._environment()
        await self._hub.board.ready.wait()
        recent = [entry for entry in self._hub.board.newest() if not entry.key.machine][:_RECENT_SESSIONS]
        projects = dict.fromkeys([(await self._hub.board.row(entry))["project"] for entry in recent])
        existing = await asyncio.to_thread(
            lambda: [one for one in projects if os.path.isabs(one) and os.path.isdir(one)]
        )
        used = dict.fromkeys([*(entry.key.program for entry in recent), *PROGRAMS])
        return {
            "has_tmux": user.which("tmux") is not None,
            "programs": [name for name in used if name in PROGRAMS and user.which(name) and self._watched_home(name)],
            "projects": existing[:_MAX_PROJECTS],
        }

    async def take(self, order: Order) -> Line:
        """An order that is refused before anything is done leaves its id free."""
        return await self._journal.once(order.resume, order.id, partial(self._carry_out, order))

    async def _carry_out(self, order: Order) -> Line:
        line = partial(Line, order.resume, order.id, "resume" if order.resume else "start")
        if order.expires is not None and now_ms() > order.expires:
            return line("expired")
        user = await self._environment()
        if user.which("tmux") is None:
            raise Refusal("starting a session needs tmux, which is not installed", "no_tmux")
        launch = await self._resumption(order) if order.resume else self._new_session(order)
        command = user.which(launch.program)
        if command is None:
            raise Refusal(f"`{launch.program}` is not installed, or not on the PATH of your login shell")
        window = Window(user, repository_of(launch.folder), launch.session_id or order.id)
        if launch.resumed:
            await asyncio.to_thread(_make_way, window)
        about = {"program": launch.program, "folder": printable(launch.folder), "tmux": window.name}
        about |= {"text": one_line(order.prompt)}
        # What cannot be recorded is not done.
        self._journal.record(line("unconfirmed", about=about | {"worktree": order.worktree}))
        try:
            if order.worktree:
                launch = launch._replace(
                    folder=await asyncio.to_thread(new_worktree, user, launch.folder, order.prompt)
                )
            if launch.resumed and launch.resumed.is_kept:
                await asyncio.to_thread(restore, launch.resumed)
            progress = self._progress(order, launch, window)
            arguments = [command, *launch.arguments]
            plan = Plan(
                shell=login_shell(), path=user.path, home=launch.home, folder=launch.folder, arguments=arguments
            )
            await asyncio.to_thread(window.open, launch.program, plan)
        except Refusal as refusal:
            return line("failed", one_line(str(refusal), 300))
        self._follow(order.id, progress)
        return line("ok")

    def _new_session(self, order: Order) -> _Launch:
        program = PROGRAMS.get(order.program)
        if program is None:
            raise Refusal(f"unknown program {order.program[:40]!r}; give one of {', '.join(PROGRAMS)}")
        home = self._watched_home(order.program)
        if home is None:
            raise Refusal(f"this watcher does not watch the folder in which `{order.program}` writes its sessions")
        session_id = str(uuid.uuid4()) if program.takes_id else ""
        arguments = [*(["--session-id", session_id] if session_id else []), *program.prompt(order.prompt)]
        return _Launch(order.program, arguments, folder_of(order), home, session_id)

    async def _resumption(self, order: Order) -> _Launch:
        entry = self._hub.catalog.entries.get(order.resume)
        if entry is None or entry.key.machine:
            raise Refusal("no such session on this machine", "no_session")
        if (await self._hub.board.row(entry))["live"]:
            raise Refusal("that session is still running", "running")
        cwd = read_ends(self._hub.catalog, entry).session.cwd
        can_start = entry.key.program in PROGRAMS
        if not (can_start and PLAIN_ID.fullmatch(entry.session_id) and entry.source.resume_command(entry, cwd)):
            raise Refusal("that session cannot be resumed")
        # A worktree is often removed once its work is merged.
        folder = next((one for one in (cwd, repository_of(cwd)) if os.path.isabs(one) and os.path.isdir(one)), None)
        if folder is None:
            raise Refusal(f"its folder is gone: {one_line(cwd) or 'the log names none'}")
        arguments = entry.source.resume_words(entry.session_id)[1:]
        return _Launch(entry.key.program, arguments, folder, home_of_session(entry), entry.session_id, entry)

    def _progress(self, order: Order, launch: _Launch, window: Window) -> Progress:
        start: Start = {
            "state": "starting",
            "program": launch.program,
            "folder": printable(launch.folder),
            "prompt": one_line(order.prompt),
            "run_id": order.resume or None,
            "attach": window.attach_command,
            "screen": "",
            "dialog": None,
            "exit_status": None,
        }
        return Progress(self._hub, window, start, launch.session_id, bool(launch.resumed))

    def _follow(self, order_id: str, progress: Progress) -> None:
        self._starts[order_id] = progress.start
        task = self._following[order_id] = asyncio.create_task(progress.follow(self._claimed))
        task.add_done_callback(lambda _: self._following.pop(order_id, None))
        if len(self._starts) > _REMEMBERED:
            oldest = next(iter(self._starts))
            self._claimed.discard(self._starts.pop(oldest)["run_id"] or "")
            with suppress(KeyError):
                self._following[oldest].cancel()


def _make_way(window: Window) -> None:
    """Refuses if an earlier start of the session still runs, though its log may not show that yet."""
    if not window.look().has_ended:
        raise Refusal(f"that session is already open: {window.attach_command}", "open")
    window.close()
