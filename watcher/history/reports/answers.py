"""The answers to the page's requests about the history."""

from operator import attrgetter

from watcher.base.errors import Refusal
from watcher.base.pausable import at_once
from watcher.disk.files import now_ms, printable
from watcher.history.history import History
from watcher.history.reports.listing import described, in_order, named
from watcher.history.reports.periods import period_finder, zone_of
from watcher.history.reports.selecting import choices
from watcher.history.reports.spending import dearest_sessions, spent_by, total_of, totals_by
from watcher.history.reports.spreadsheet import usage_csv
from watcher.history.reports.stored_sessions import Known
from watcher.history.reports.usage import (
    calendar_for,
    current_block,
    dearest_first,
    group_finder,
    skipped_lines,
    stacked,
    tool_use,
    usage_rows,
)
from watcher.model.preview import one_line
from watcher.wire import requests
from watcher.wire.events import Nothing
from watcher.wire.history import PastSessions, UsageDetails, UsageFile, UsageReport
from watcher.wire.limits import MAX_PAST_SESSIONS

_DEAREST, _MAX_GROUPS = 15, 200


def _judged(history: History, sessions: list[Known]) -> list[Known]:
    at_once(history.judge([known for known in sessions if known.status is None]))
    return sessions


def past(request: requests.Past, history: History, everyone: list[Known]) -> PastSessions:
    db, selection = history.store.db, request.selection
    sessions, files = history.select(everyone, selection), None
    if request.query.strip():
        sessions, files = named(db, sessions, request.query)
    spent = spent_by(db, sessions, selection)
    usage = totals_by(spent, attrgetter("session")) if request.order == "cost" else {}
    ordered = in_order(
        _judged(history, sessions) if request.order == "status" else sessions, request.order, request.rising, usage
    )
    shown = _judged(history, ordered[: min(request.limit, MAX_PAST_SESSIONS)])
    return {
        "sessions": described(history, shown, selection, files),
        "total": len(sessions),
        "usage": total_of(spent),
        "choices": choices(db, everyone, selection.project),
    }


def usage(request: requests.Usage, history: History, everyone: list[Known]) -> UsageReport:
    selection = request.selection
    sessions = history.select(everyone, selection)
    by = request.by or calendar_for(sessions, selection)
    with history.store.reading() as db:
        spent = spent_by(db, sessions, selection, period_finder(by, zone_of(selection)))
        block = current_block(db, everyone, now_ms())
    group_of, by_id = group_finder(request.stack, sessions), {known.id: known for known in sessions}
    groups = dearest_first(totals_by(spent, group_of))
    dearest = [by_id[session] for session in dearest_sessions(spent, _DEAREST)]
    return {
        "by": by,
        "stack": request.stack,
        "total": total_of(spent),
        "sessions": len(sessions),
        "periods": stacked(spent, by, selection, group_of, groups),
        "groups": groups[:_MAX_GROUPS],
        "dearest": described(history, _judged(history, dearest), selection),
        "block": block,
        "skipped_lines": skipped_lines(db, sessions),
    }


def usage_details(request: requests.UsageDetails, history: History, everyone: list[Known]) -> UsageDetails:
    db, selection = history.store.db, request.selection
    return {
        "tools": tool_use(db, history.select(everyone, selection), selection),
        "choices": choices(db, everyone, selection.project),
    }


def usage_file(request: requests.UsageCsv, history: History, everyone: list[Known]) -> UsageFile:
    sessions = history.select(everyone, request.selection)
    with history.store.reading() as db:
        return {"csv": usage_csv(usage_rows(db, everyone, sessions, request.selection, request.by)[0], request.by)}


def selected_paths(request: requests.Search, history: History, everyone: list[Known]) -> list[str]:
    """The server searches them itself."""
    return [printable(known.path) for known in history.select(everyone, request.selection) if known.entry]


def note(request: requests.Note, history: History, everyone: list[Known]) -> Nothing:
    wanted = (known for known in everyone if request.session in (printable(known.path), known.run_id))
    if (known := next(wanted, None)) is None:
        raise Refusal(f"the history does not hold this session yet: {one_line(request.session, 200)}")
    if request.pinned is not None:
        history.pin(known, request.pinned)
    if request.name is not None:
        history.rename(known, request.name)
    return {}
