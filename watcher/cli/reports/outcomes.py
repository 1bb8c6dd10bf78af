"""`watcher digest`, `why` and `troubles` say what came of many sessions. Each prints masked Markdown, or JSON."""

import os
from argparse import Namespace

from msgspec.structs import replace

from watcher.base.zones import LOCAL, zone_named
from watcher.cli.output import print_json, print_text, warn
from watcher.cli.reports.updating import all_sessions, finish, say_none, selection_of, show_from_tokens, with_history
from watcher.disk.files import printable
from watcher.history.history import History
from watcher.history.reports.origins import origins_of
from watcher.history.reports.periods import zone_of
from watcher.history.reports.receipts import digest_of
from watcher.history.reports.troubles import troubles_of
from watcher.wire.limits import RECEIPT_LISTED
from watcher.wire.reports import Digest, FoundBy

_TROUBLES_FOR_A_PERSON, _TROUBLES_IN_JSON = 10, 100
_NOT_FOUND: dict[FoundBy, str] = {
    "hash": "no session made a commit with this hash, and it is not in this git repository",
    "subject": "no session made this commit, or one with its subject and files",
    "path": "no session's log has an edit of this file",
    "text": "no logged edit wrote this line; without the line, `watcher why FILE` lists the file's edits",
    "number": "the file was not found, and the logs do not show which edit wrote that line",
}


def digest(arguments: Namespace) -> None:
    selection = selection_of(arguments)
    if not (selection.since or selection.until):
        selection = replace(selection, since="today", until="today")

    def report(history: History) -> Digest:
        stored = history.sessions()
        if finish(history, history.select(stored, selection)):
            stored = history.sessions()
        found = digest_of(history, stored, selection, None, None if arguments.json else RECEIPT_LISTED)
        if not found["sessions"] and selection.since == "today" and history.sessions():
            warn("no sessions today; --since yesterday or --since 7d goes further back")
        elif not found["sessions"]:
            say_none(history, selection)
        return found

    def show(found: Digest) -> None:
        if arguments.json:
            print_json(found)
        elif found["sessions"]:
            from watcher.export.reports import digest_markdown  # JSON has no time for the rules of masking

            print_text(digest_markdown(found))

    show_from_tokens(arguments, report, show, needs_all=bool(selection.file))


def why(arguments: Namespace) -> None:
    subject = printable(arguments.subject)
    found = with_history(
        arguments, lambda history: origins_of(history.store.db, all_sessions(history), subject, os.getcwd())
    )
    if arguments.json:
        print_json(found)
    elif found["steps"]:
        from watcher.export.reports import origins_markdown

        print_text(origins_markdown(found, zone_named(arguments.timezone or LOCAL)))
    else:
        warn(_NOT_FOUND[found["found_by"]])


def troubles(arguments: Namespace) -> None:
    selection = selection_of(arguments)
    most: int | None = _TROUBLES_IN_JSON if arguments.json else _TROUBLES_FOR_A_PERSON
    if arguments.limit is not None:
        most = arguments.limit or None
    found = with_history(arguments, lambda history: troubles_of(history, all_sessions(history), selection, most))
    if arguments.json:
        print_json(found)
    elif found["troubles"] or found["approvals"]:
        from watcher.export.reports import troubles_markdown

        print_text(troubles_markdown(found, zone_of(selection)))
    else:
        warn("no recurring errors in these sessions")
