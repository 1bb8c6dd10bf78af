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
        sessions = {known.run_id: known for known in history.sessions()}
        if not logs:
            return change(history, sessions[id_named(words, sessions, history.catalog.roots)])
        if (known := next((one for one in sessions.values() if logs[0].path in one.places), None)) is None:
            raise Refusal(f"{printable(logs[0].path)} is not in the history")
        return change(history, known)

    print_text(one_line(with_history(arguments, find_and_change, logs), 1000))


def _ask_before_a_last_copy_goes(arguments: Namespace, history: History, sessions: list[StoredSession]) -> None:
    if arguments.force or not any(is_last_copy(history.catalog, known) for known in sessions):
        return
    warning = f"the pinned copy of {sessions[0].run_id} is the last: it holds steps that Claude Code's own files do not"
    if not has_terminal():
        raise Refusal(f"{warning}. To remove it all the same, add --force")
    print(one_line(f"watcher: {warning}. Remove it? [y/N]", 1000), end=" ", file=sys.stderr, flush=True)
    if sys.stdin.buffer.readline().strip().lower() not in (b"y", b"yes"):
        raise Refusal("nothing was removed")


def name(arguments: Namespace) -> None:
    def change(history: History, known: StoredSession) -> str:
        words = printable(" ".join(arguments.name)).strip()
        history.rename(known, words)
        removed = f"Removed the name {known.name}. " if known.name and not words else ""
        return f"{removed}{known.run_id} is now: {words or known.logged_title or known.run_id}"

    _change(arguments, change)


def pin(arguments: Namespace) -> None:
    def change(history: History, known: StoredSession) -> str:
        history.pin(known, True)
        return f"Pinned {known.run_id}: {known.title}. Later steps are copied while watcher runs, or at its next ls."

    _change(arguments, change)


def unpin(arguments: Namespace) -> None:
    def change(history: History, known: StoredSession) -> str:
        _ask_before_a_last_copy_goes(arguments, history, [known])
        history.pin(known, False)
        done = f"{'Removed the copy of' if known.is_pinned else 'There was no copy of'} {known.run_id}: {known.title}"
        earlier = ", ".join(other.run_id for other in history.earlier_versions(known) if other.is_pinned)
        return f"{done}. Earlier versions stay pinned: {earlier}" if earlier else done

    _change(arguments, change)


def forget(arguments: Namespace) -> None:
    if arguments.undo:
        stem = source_of_log(log := named_session(arguments).path).session_id(log)
        was_forgotten = with_history(arguments, lambda history: history.recall(stem))
        return print_text(one_line(f"{stem} {'will be read again' if was_forgotten else 'was not forgotten'}", 1000))

    def change(history: History, known: StoredSession) -> str:
        versions = [known, *history.earlier_versions(known)]
        _ask_before_a_last_copy_goes(arguments, history, versions)
        for version in reversed(versions):
            history.forget(version)
        is_there = known.entry and known.entry.place == known.path
        copy = ", and removed its pinned copy" if known.is_pinned else ""
        if aside := history.store.files_set_aside:
            warn(
                f"its title may still stand in what was set aside, which you can delete: {printable(', '.join(aside))}"
            )
        log = f" Its log is still at {printable(known.path)}" if is_there else ""
        return f"Forgot {known.run_id}{copy}.{log}"

    return _change(arguments, change)
