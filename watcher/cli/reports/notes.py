"""`watcher name`, `pin`, `unpin` and `forget` change what the history holds of one session."""

import sys
from argparse import Namespace
from collections.abc import Callable

from watcher.base.errors import Refusal
from watcher.cli.output import has_terminal, print_text, warn
from watcher.cli.reports.updating import with_history
from watcher.cli.sessions import LATEST, id_named, is_path, log_at, named_session
from watcher.disk.files import printable
from watcher.history.history import History
from watcher.history.pins import is_last_copy
from watcher.history.reports.stored_sessions import StoredSession
from watcher.model.preview import one_line
from watcher.sources.registry import source_of_log


def _change(arguments: Namespace, change: Callable[[History, StoredSession], str]) -> None:
    """Applies a change to the named session, and prints what it returns. An id may also be that of a deleted log."""
    words = arguments.session
    logs = []
    if is_path(words):
        logs.append(log_at(words))
    elif words == LATEST:
        logs.append(named_session(arguments))

    def find_and_change(history: History) -> str:
        sessions = {stored.run_id: stored for stored in history.sessions()}
        if not logs:
            return change(history, sessions[id_named(words, sessions, history.catalog.roots)])
        if (stored := next((one for one in sessions.values() if logs[0].path in one.places), None)) is None:
            raise Refusal(f"{printable(logs[0].path)} is not in the history")
        return change(history, stored)

    print_text(one_line(with_history(arguments, find_and_change, logs), 1000))


def _ask_before_a_last_copy_goes(arguments: Namespace, history: History, sessions: list[StoredSession]) -> None:
    if arguments.force or not any(is_last_copy(history.catalog, stored) for stored in sessions):
        return
    warning = f"the pinned copy of {sessions[0].run_id} is the last: it holds steps that Claude Code's own files do not"
    if not has_terminal():
        raise Refusal(f"{warning}. To remove it all the same, add --force")
    print(one_line(f"watcher: {warning}. Remove it? [y/N]", 1000), end=" ", file=sys.stderr, flush=True)
    if sys.stdin.buffer.readline().strip().lower() not in (b"y", b"yes"):
        raise Refusal("nothing was removed")


def name(arguments: Namespace) -> None:
    def change(history: History, stored: StoredSession) -> str:
        words = printable(" ".join(arguments.name)).strip()
        history.rename(stored, words)
        removed = f"Removed the name {stored.name}. " if stored.name and not words else ""
        return f"{removed}{stored.run_id} is now: {words or stored.logged_title or stored.run_id}"

    _change(arguments, change)


def pin(arguments: Namespace) -> None:
    def change(history: History, stored: StoredSession) -> str:
        history.pin(stored, True)
        return f"Pinned {stored.run_id}: {stored.title}. Later steps are copied while watcher runs, or at its next ls."

    _change(arguments, change)


def unpin(arguments: Namespace) -> None:
    def change(history: History, stored: StoredSession) -> str:
        _ask_before_a_last_copy_goes(arguments, history, [stored])
        history.pin(stored, False)
        outcome = "Removed the copy of" if stored.is_pinned else "There was no copy of"
        done = f"{outcome} {stored.run_id}: {stored.title}"
        earlier = ", ".join(other.run_id for other in history.earlier_versions(stored) if other.is_pinned)
        return f"{done}. Earlier versions stay pinned: {earlier}" if earlier else done

    _change(arguments, change)


def forget(arguments: Namespace) -> None:
    if arguments.undo:
        log = named_session(arguments).path
        session_id = source_of_log(log).session_id(log)
        was_forgotten = with_history(arguments, lambda history: history.recall(session_id))
        outcome = "will be read again" if was_forgotten else "was not forgotten"
        return print_text(one_line(f"{session_id} {outcome}", 1000))

    def change(history: History, stored: StoredSession) -> str:
        versions = [stored, *history.earlier_versions(stored)]
        _ask_before_a_last_copy_goes(arguments, history, versions)
        for version in reversed(versions):
            history.forget(version)
        is_there = stored.entry and stored.entry.place == stored.path
        copy = ", and removed its pinned copy" if stored.is_pinned else ""
        if aside := history.store.files_set_aside:
            warn(
                f"its title may still stand in what was set aside, which you can delete: {printable(', '.join(aside))}"
            )
        log = f" Its log is still at {printable(stored.path)}" if is_there else ""
        return f"Forgot {stored.run_id}{copy}.{log}"

    return _change(arguments, change)
