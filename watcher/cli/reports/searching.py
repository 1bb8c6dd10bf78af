"""`watcher search` finds sessions from words in them."""

import sys
from argparse import Namespace
from datetime import tzinfo

from watcher.base.days import local_time
from watcher.cli.output import print_data, print_json, print_text, warn
from watcher.cli.reports.figures import short_ids
from watcher.cli.reports.listing import CSV_SESSION, selected
from watcher.cli.reports.updating import all_sessions, selection_of, with_history, with_progress
from watcher.cli.tables import cut, room, styled
from watcher.disk.files import printable
from watcher.history.history import History
from watcher.history.reports.periods import zone_of
from watcher.history.reports.search import Limits, found_sessions
from watcher.history.reports.spreadsheet import as_csv
from watcher.history.words.query import query_of
from watcher.model.paths import last_name
from watcher.model.preview import one_line
from watcher.receipts.wording import receipt_in_brief
from watcher.wire.history import FoundSession

# A terminal shows this many ranked sessions, and up to as many more from the exact search.
_RANKED_ON_A_TERMINAL = 15
# A session shows this many matches to a person, and this many in JSON or CSV.
_MATCHES_SHOWN = 3
_MAX_MATCHES = 1000
_CSV_COLUMNS = [*CSV_SESSION, "node_id", "timestamp", "snippet", "partial"]


def _limits(arguments: Namespace) -> Limits:
    if arguments.json or arguments.csv:
        return Limits(arguments.limit or None, _MAX_MATCHES, lists_exact_matches=True)
    if arguments.limit is None and sys.stdout.isatty():
        return Limits(2 * _RANKED_ON_A_TERMINAL, _MATCHES_SHOWN, _RANKED_ON_A_TERMINAL)
    return Limits(arguments.limit or None, _MATCHES_SHOWN)


def _paragraph(session: FoundSession, short_id: str, zone: tzinfo | None) -> str:
    """Returns a heading for the session, what came of it, and a line for each of its matches."""
    state_of_log = "kept" if session["kept"] else "deleted" if session["deleted"] else ""
    machine = f"on {session['machine']}" if session["machine"] else ""
    remarks = (
        last_name(session["project"]),
        session["branch"],
        machine,
        "fork" if session["is_fork"] else "",
        state_of_log,
    )
    where = " ".join(filter(None, remarks))
    lines = [styled(cut(one_line(f"{short_id} {session['title']} ({where})", 400), room()), "bold")]
    if outcome := receipt_in_brief(session["receipt"]):
        lines.append(styled(cut(f"  {outcome}", room()), "dim"))
    for match in session["matches"]:
        when = local_time(match["timestamp"] or session["updated_at"], zone)
        line = cut(f"  {when}  {one_line(match['snippet'])}", room())
        lines.append(styled(line[: len(when) + 2], "dim") + line[len(when) + 2 :])
    if session["capped"]:
        lines.append(styled("  and more", "dim"))
    return "\n".join(lines)


def search(arguments: Namespace) -> None:
    selection = selection_of(arguments)
    query = query_of(printable(" ".join(arguments.words)))
    is_data = arguments.json or arguments.csv
    limits = _limits(arguments)

    def find(history: History) -> list[FoundSession]:
        all_stored = all_sessions(history)
        with_progress("Building the search index", history.update_words(all_stored))
        ids = {} if is_data else short_ids(stored.run_id for stored in all_stored)
        found: list[FoundSession] = []
        for session in found_sessions(history, selected(history, all_stored, selection), selection, query, limits):
            if session["partial"] and not found:
                warn("no session matches all of these words; showing partial matches")
            found.append(session)
            if not is_data:
                print_text(_paragraph(session, ids[session["run_id"]], zone_of(selection)))
        return found

    found = with_history(arguments, find)
    if arguments.json:
        print_json({"sessions": found})
    elif arguments.csv:
        rows = ({**session, **match} for session in found for match in session["matches"])
        print_data(as_csv(_CSV_COLUMNS, rows).encode())
    elif not found:
        warn("no session matches any of these words" if len(query.terms) > 1 else "no session matches these words")
    elif limits.ranked and len(found) >= limits.ranked:
        print("There may be more; --limit 0 lists all", file=sys.stderr)
