"""Brings the history up to date for a command, and reads the filters that select from it."""

import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import TypeVar

from watcher.base.pausable import at_once
from watcher.base.state_files import data_folder
from watcher.base.zones import LOCAL
from watcher.cli.output import warn
from watcher.cli.sessions import roots_of
from watcher.disk.files import printable
from watcher.history.history import History
from watcher.history.reports.periods import slots_of
from watcher.history.reports.stored_sessions import StoredSession
from watcher.keeping.pins import update_pinned
from watcher.model.preview import one_line
from watcher.sources.registry import program_named
from watcher.sources.roots import places_of
from watcher.sources.source import Root
from watcher.wire.history import Selection

Result = TypeVar("Result")

_PATIENCE_SECONDS = 0.5
_BAR = "{desc} {percentage:3.0f}%|{bar}| {remaining} left"


def with_progress(what: str, shares: Iterable[float]) -> None:
    """Runs work that yields the share it has done. A bar appears on a terminal once the work has proved long."""
    steps = iter(shares)
    due = time.monotonic() + _PATIENCE_SECONDS
    for share in steps:
        if time.monotonic() > due and sys.stderr.isatty():
            from tqdm import tqdm

            with tqdm(desc=what, total=1, initial=share, leave=False, bar_format=_BAR) as bar:
                for later in steps:
                    bar.update(later - bar.n)


def as_shares(steps: Iterable[object], count: int) -> Iterator[float]:
    """Yields for each of `count` steps the share of them that came before it."""
    return (done / count for done, _ in enumerate(steps))


@contextmanager
def _opened(roots: list[Root]) -> Iterator[History]:
    with closing(History(roots, data_folder(), warn)) as history:
        at_once(history.catalog.scan())
        if update_pinned(history.catalog, warn):
            at_once(history.catalog.scan())
        yield history


def with_history(arguments: Namespace, work: Callable[[History], Result], more: Iterable[Root] = ()) -> Result:
    """Returns what `work` makes of the updated history. `more` names logs to read besides those of the arguments."""
    with _opened([*roots_of(arguments), *more]) as history:

        def updated() -> Result:
            with_progress("Reading logs", history.update())
            history.store.update_second_copy()  # the work may refuse, or be interrupted
            result = work(history)
            history.store.update_second_copy()
            return result

        return history.attempt(updated)


def show_from_tokens(
    arguments: Namespace, work: Callable[[History], Result], show: Callable[[Result], None], needs_all: bool
) -> None:
    """Shows what `work` makes of a history whose tokens are up to date, and only then does what can wait.

    The work must `finish` the sessions of which it needs more than tokens, unless it `needs_all` of them anyway.
    """
    with _opened(roots_of(arguments)) as history:

        def counted() -> Result:
            with_progress("Reading logs", history.update() if needs_all else history.update_tokens())
            return work(history)

        def secure() -> None:
            with_progress("Reading logs that expire soon", history.finish_expiring())
            history.store.update_second_copy()

        result = history.attempt(counted)
        try:
            show(result)
        finally:  # also if nobody reads the output
            history.attempt(secure)


def finish(history: History, sessions: list[StoredSession]) -> bool:
    """Reads the calls and facts that these sessions lack. Returns whether it did, so that they must be loaded again."""
    history.changed.clear()
    with_progress("Reading tool calls", history.finish(sessions))
    return bool(history.changed)


def _project(words: str) -> str:
    is_relative = words in (".", "..") or words.startswith(("./", "../", "~", f".{os.sep}"))
    return os.path.abspath(os.path.expanduser(words)) if is_relative else words


def selection_of(arguments: Namespace) -> Selection:
    """Returns the filters among the arguments. It refuses a bad day at once, before any log is read."""
    names = "branch", "model", "file", "machine"
    words = {name: one_line(printable(getattr(arguments, name)), 1000) for name in names}
    selection = Selection(
        project=one_line(printable(_project(arguments.project)), 1000),
        program=arguments.program and program_named(printable(arguments.program)),
        since=arguments.since,
        until=arguments.until,
        zone=arguments.timezone or LOCAL,
        status=getattr(arguments, "status", None) or "",
        pinned=arguments.pinned,
        **words,
    )
    slots_of(selection)
    return selection


def say_none(history: History, selection: Selection) -> None:
    """Says why no session was selected."""
    roots = ", ".join(places_of(history.catalog.roots))
    is_filtered = selection != Selection(zone=selection.zone) and history.sessions()
    warn("no sessions match these filters" if is_filtered else f"no sessions yet in {roots}")


def all_sessions(history: History) -> list[StoredSession]:
    """Gives all sessions. If there is none it says where it has looked, since "no match" would hide a wrong folder."""
    sessions = history.sessions()
    if not sessions:
        say_none(history, Selection())
    return sessions
