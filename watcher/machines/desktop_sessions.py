"""Tells which of a mirror's sessions a desktop app wrote. Their machine cannot, once it has deleted their logs."""

from collections.abc import Callable, Iterable
from contextlib import closing

from watcher.disk.files import now_ms
from watcher.disk.tail import Tail
from watcher.index.session import Session
from watcher.machines.ledger import Held
from watcher.sessions.read_window import read_head
from watcher.sources.registry import dialect_of
from watcher.sources.source import LOG_SUFFIX


def _is_desktop_log(path: str, program: str) -> bool:
    session = Session(dialect_of(program))
    with closing(Tail(path)) as tail:
        tail.check(now_ms())
        read_head(tail, session)
    return session.front_end == "desktop"


def is_desktop_session(files: Iterable[Held], path_of: Callable[[str], str]) -> bool:
    """Judges by the session's own log, which lies above its subagents' logs.

    The files of a session are removed one by one, so those that remain after its log follow that.
    """
    logs = [held for held in files if held.name.endswith(LOG_SUFFIX)]
    if not logs:
        return False
    depth = min(held.name.count("/") for held in logs)
    own_logs = [held for held in logs if held.name.count("/") == depth]
    if all(held.is_gone and not held.size for held in own_logs):
        return True
    return any(_is_desktop_log(path_of(held.name), held.name.partition("/")[0]) for held in own_logs)
