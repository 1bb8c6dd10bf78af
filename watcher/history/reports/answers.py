"""Answers the server's questions about the history: the page's requests, and whether today is over budget."""

from operator import attrgetter

from watcher.base.days import day_named
from watcher.base.errors import Refusal
from watcher.disk.files import now_ms, printable
from watcher.history.database.schema import SLOT_MS
from watcher.history.database.sql_parts import AMONG, json_list
from watcher.history.history import History
from watcher.history.reports.listing import describe_sessions, sort_sessions
from watcher.history.reports.origins import origins_of
from watcher.history.reports.periods import period_finder, slots_of, zone_of
from watcher.history.reports.receipts import (
    describe_with_receipts,
    digest_of,
    newest_in_families,
    row_receipts,
)
from watcher.history.reports.search import RankedSessions, details_of
from watcher.history.reports.selecting import choices
from watcher.history.reports.spending import costliest_sessions, spending_rows, total_of, totals_by
from watcher.history.reports.spreadsheet import usage_csv
from watcher.history.reports.stored_sessions import StoredSession
from watcher.history.reports.troubles import troubles_of
from watcher.history.reports.usage import (
    calendar_for,
    costliest_first,
    current_block,
    group_finder,
    skipped_lines,
    stacked_periods,
    tool_use,
    usage_rows,
)
from watcher.history.reports.waste import avoidable_spend, limit_hits
from watcher.history.words.query import query_of
from watcher.model.preview import one_line
from watcher.sources.registry import program_named
from watcher.storage.kept import original_of
from watcher.wire import requests
from watcher.wire.events import Nothing
from watcher.wire.history import (
    DayOverBudget,
    HitDetails,
    PastSessions,
    Ranked,
    Selection,
    UsageDetails,
    UsageFile,
    UsageReport,
)
from watcher.wire.limits import MAX_PAST_SESSIONS, MAX_RANKED_SESSIONS, RECEIPT_LISTED
from watcher.wire.reports import Digest, Origins, TroublesPage

_COSTLIEST_SESSIONS = 15
_MAX_GROUPS = 200
_TROUBLES_LISTED = 50


def past(request: requests.Past, history: History, all_sessions: list[StoredSession]) -> PastSessions:
    db = history.store.db
    selection = request.selection
    sessions = history.select(all_sessions, selection)
    spent = spending_rows(db, sessions, selection)
    usage = totals_by(spent, attrgetter("session")) if request.order == "cost" else {}
    ordered = sort_sessions(sessions, request.order, request.rising, usage)
    limit = min(request.limit, MAX_PAST_SESSIONS)
    is_newest_first = request.order == "updated" and not request.rising
    shown = newest_in_families(db, ordered, limit) if is_newest_first else ordered[:limit]
    return {
        "sessions": describe_with_receipts(history, shown, all_sessions, selection, row_receipts(history, shown)),
        "total": len(sessions),
        "usage": total_of(spent),
        "choices": choices(db, all_sessions, selection.project),
    }


def usage(request: requests.Usage, history: History, all_sessions: list[StoredSession]) -> UsageReport:
    selection = request.selection
    sessions = history.select(all_sessions, selection)
    by = request.by or calendar_for(sessions, selection)
    with history.store.reading() as db:
        period_of = period_finder(by, zone_of(selection))
        spent = spending_rows(db, sessions, selection, period_of)
        hits = limit_hits(db, sessions, selection, period_of)
        block = current_block(db, all_sessions, selection.program and program_named(selection.program), now_ms())
    group_of = group_finder(request.stack, sessions)
    groups = costliest_first(totals_by(spent, group_of))
    by_id = {session.id: session for session in sessions}
    costliest = [by_id[row_id] for row_id in costliest_sessions(spent, _COSTLIEST_SESSIONS)]
    history.judge_missing(costliest)
    return {
        "by": by,
        "stack": request.stack,
        "total": total_of(spent),
        "sessions": len(sessions),
        "periods": stacked_periods(spent, by, selection, group_of, groups, hits),
        "groups": groups[:_MAX_GROUPS],
        "costliest": describe_sessions(history, costliest, selection),
        "block": block,
        "skipped_lines": skipped_lines(db, sessions),
    }


def usage_details(request: requests.UsageDetails, history: History, all_sessions: list[StoredSession]) -> UsageDetails:
    db = history.store.db
    selection = request.selection
    sessions = history.select(all_sessions, selection)
    return {
        "tools": tool_use(db, sessions, selection),
        "avoidable": avoidable_spend(db, sessions, selection),
        "choices": choices(db, all_sessions, selection.project),
    }


def usage_file(request: requests.UsageCsv, history: History, all_sessions: list[StoredSession]) -> UsageFile:
    sessions = history.select(all_sessions, request.selection)
    with history.store.reading() as db:
        rows, _ = usage_rows(db, all_sessions, sessions, request.selection, request.by)
    return {"csv": usage_csv(rows, request.by)}


def digest(request: requests.Digest, history: History, all_sessions: list[StoredSession]) -> Digest:
    return digest_of(history, all_sessions, request.selection, min(request.limit, MAX_PAST_SESSIONS), RECEIPT_LISTED)


def why(request: requests.Why, history: History, all_sessions: list[StoredSession]) -> Origins:
    return origins_of(history.store.db, all_sessions, request.subject, None)


def troubles(request: requests.Troubles, history: History, all_sessions: list[StoredSession]) -> TroublesPage:
    found = troubles_of(history, all_sessions, request.selection, _TROUBLES_LISTED)
    return {**found, "choices": choices(history.store.db, all_sessions, request.selection.project)}


def ranked(request: requests.Search, history: History, all_sessions: list[StoredSession]) -> Ranked:
    selection = request.selection
    sessions = history.select(all_sessions, selection)
    limit = min(request.limit, MAX_RANKED_SESSIONS)
    found = RankedSessions(history, sessions, selection, query_of(request.query), limit)
    is_filtered = selection != Selection(zone=selection.zone)
    return {
        "sessions": found.described(found.sessions[:limit]),
        "has_more": len(found.sessions) > limit,
        "logs": [printable(session.path) for session in sessions if session.entry] if is_filtered else None,
        "forgotten": [printable(entry.path) for entry in history.forgotten_entries()],
    }


def hit_details(logs: list[str], history: History, all_sessions: list[StoredSession]) -> dict[str, HitDetails]:
    wanted = set(logs)
    sessions = [session for session in all_sessions if printable(session.path) in wanted]
    details = details_of(history, sessions)
    return {printable(session.path): details[session.id] for session in sessions}


def note(request: requests.Note, history: History, all_sessions: list[StoredSession]) -> Nothing:
    """Pins, unpins or names the session that the request gives by its path or its id."""
    matching = (session for session in all_sessions if request.session in (printable(session.path), session.run_id))
    session = next(matching, None)
    if session is None:
        raise Refusal(f"the history does not hold this session yet: {one_line(request.session, 200)}")
    if request.pinned:
        history.pin(session)
    elif request.pinned is not None:
        if not request.force and history.unpin_loses_steps(session):
            raise Refusal("unpinning would delete the last remaining copy", "last_copy")
        history.unpin(session)
    if request.name is not None:
        history.rename(session, request.name)
    return {}


def day_over_budget(history: History, limit: float, zone: str, candidates: set[int]) -> DayOverBudget | None:
    """Gives the sessions that have spent beyond the user's limit for today, or None while today is within it.

    `candidates` has the row ids of the sessions that may be of today. Those that are not are taken out of it.
    """
    db = history.store.db
    day = str(day_named("today", zone_of(Selection(zone=zone))))
    today = Selection(since=day, until=day, zone=zone)
    query = f"SELECT id FROM sessions WHERE id {AMONG} AND max(ended, modified) >= :since"
    recent = db.execute(query, {"among": json_list(candidates), "since": slots_of(today).start * SLOT_MS})
    candidates &= {row_id for (row_id,) in recent}
    sessions = {session.id: session for session in history.sessions(candidates)}
    usd = 0.0
    times_by_log: dict[str, int] = {}
    # Each slot is a period of its own, so that the rows can be put in order of time.
    rows = spending_rows(db, sessions.values(), today, period_of=lambda slot: slot)
    for row in sorted(rows, key=attrgetter("earliest")):
        usd += row.usd or 0
        if usd > limit:
            times_by_log.setdefault(printable(original_of(sessions[row.session].path)), row.earliest)
    return {"day": day, "limit": limit, "sessions": times_by_log} if times_by_log else None
