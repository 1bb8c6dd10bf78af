"""`watcher name`, `pin` and `unpin` change what the history holds of one session."""

import sys
from argparse import Namespace
from collections.abc import Callable

from watcher.base.errors import Refusal
from watcher.cli.output import has_terminal, print_text
from watcher.cli.reports.updating import with_history
from watcher.cli.sessions import LATEST, id_named, is_path, log_at, named_session
from watcher.disk.files import printable
from watcher.history.history import History
from watcher.history.reports.stored_sessions import StoredSession
from watcher.model.preview import one_line


def change_session(arguments: Namespace, change: Callable[[History, StoredSession], str]) -> None:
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


def ask_first(warning: str, question: str) -> None:
    """Refuses unless a person at a terminal answers yes."""
    if not has_terminal():
        raise Refusal(f"{warning}. To continue anyway, add --force")
    print(one_line(f"watcher: {warning}. {question} [y/N]", 1000), end=" ", file=sys.stderr, flush=True)
    if sys.stdin.buffer.readline().strip().lower() not in (b"y", b"yes"):
        raise Refusal("nothing was removed")


def ask_before_the_last_copy_goes(stored: StoredSession) -> None:
    warning = f"the copy of {stored.run_id} is the last remaining one: the original log is gone or has lost steps"
    ask_first(warning, "Remove it?")


def name(arguments: Namespace) -> None:
    def change(history: History, stored: StoredSession) -> str:
        words = printable(" ".join(arguments.name)).strip()
        history.rename(stored, words)
        removed = f"Removed the name {stored.name}. " if stored.name and not words else ""
        return f"{removed}{stored.run_id} is now: {words or stored.logged_title or stored.run_id}"

    change_session(arguments, change)


def pin(arguments: Namespace) -> None:
    def change(history: History, stored: StoredSession) -> str:
        history.pin(stored)
        return f"Pinned {stored.run_id}: {stored.title}. Later steps are copied while watcher runs, or at its next ls."

    change_session(arguments, change)


def unpin(arguments: Namespace) -> None:
    def change(history: History, stored: StoredSession) -> str:
        if not arguments.force and history.unpin_loses_steps(stored):
            ask_before_the_last_copy_goes(stored)
        if history.unpin(stored):
            outcome = "Unpinned and removed the copy of"
        else:
            outcome = "Unpinned the kept copy of" if stored.is_pinned else "There was no pin on"
        done = f"{outcome} {stored.run_id}: {stored.title}"
        earlier = ", ".join(other.run_id for other in history.earlier_versions([stored]) if other.is_pinned)
        return f"{done}. Earlier versions stay pinned: {earlier}" if earlier else done

    change_session(arguments, change)
