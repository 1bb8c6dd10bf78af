"""Sums stored facts into receipts, and arranges those as a digest or as the rows of a list."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection
from typing import NamedTuple

from watcher.base.days import day_named
from watcher.history.database.sql_parts import AMONG, IS_COUNTED, json_list
from watcher.history.facts import Edited, TodosChanged, Worked, decoder_of
from watcher.history.history import History, StampedReceipt
from watcher.history.reports.listing import describe_sessions
from watcher.history.reports.periods import times_of, zone_of
from watcher.history.reports.spending import spending_rows, total_of
from watcher.history.reports.stored_sessions import StoredSession
from watcher.model.paths import identity
from watcher.model.todos import Todo, after_change
from watcher.receipts.activity import Stretch, active_ms
from watcher.receipts.outcomes import OutcomeSum
from watcher.wire.history import Selection, SessionWithReceipt
from watcher.wire.receipts import Receipt
from watcher.wire.reports import Digest

# The to-do list is the sum of all earlier changes, and a stretch of work may end after the last day. Where the checks
# stand also depends on earlier days, and on what a fork has inherited.
_IS_LISTED = f"(time >= :since AND {IS_COUNTED})"
_FACTS = f"""
SELECT session, kind, node, data, time, {_IS_LISTED} FROM facts
WHERE session {AMONG} AND CASE
    WHEN kind IN ('todos', 'check', 'edit', 'rewrite', 'possible_rewrite', 'stash') THEN time < :until
    WHEN kind = 'work' THEN time > :since
    ELSE time < :until AND kind IN ('commit', 'pull_request', 'prompt', 'conclusion', 'resumption') AND {_IS_LISTED}
END
ORDER BY session, time, number
"""
_INHERITED = f"""
SELECT session, ahead, (SELECT min(earliest) FROM token_sums WHERE session = copy.session AND {IS_COUNTED})
FROM token_sums AS copy WHERE session {AMONG} AND NOT {IS_COUNTED} ORDER BY earliest
"""
# The pass for tokens notes rebuilds, so they do not show that the calls have been read.
_HAVE_FACTS = f"""
SELECT id FROM sessions
WHERE id {AMONG} AND EXISTS (SELECT 1 FROM facts WHERE session = sessions.id AND kind <> 'rebuild')
"""
_ALL_FACTS_AS_TEXT = f"""
SELECT session, group_concat(time || {IS_COUNTED} || node || data) FROM facts WHERE session {AMONG} GROUP BY session
"""
_NEVER = 1 << 62
_NAMED_IN_A_ROW = 1  # of the commits, pull requests and checks of a receipt


class Fork(NamedTuple):
    originals: list[int]  # the row ids of the sessions that hold its last copied request, the best claim first
    began: int  # the time of its first own request


def forks_among(db: Connection, sessions: Iterable[StoredSession]) -> dict[int, Fork]:
    rows = db.execute(_INHERITED, {"among": json_list(session.id for session in sessions)})
    return {session: Fork(list(map(int, ahead.split())), began or _NEVER) for session, ahead, began in rows}


def _receipt(
    session: StoredSession, rows: Iterable[tuple[int, str, str, str, int, int]], times: range, most: int | None
) -> Receipt:
    total = OutcomeSum(session.cwd)
    todos: tuple[Todo, ...] = ()
    stretches: list[Stretch] = []
    edits: list[Edited] = []
    for _, kind, node_id, data, time, is_listed in rows:
        fact = decoder_of(kind).decode(data)
        if type(fact) is Worked:
            stretches.append((fact.start, time))
        elif type(fact) is TodosChanged:
            change = fact.listed or fact.updated
            todos = after_change(todos, change) if change else todos
        elif is_listed:
            total.add(node_id, fact)
            if type(fact) is Edited and not fact.by_command:
                edits.append(fact)
        else:
            total.add_unlisted(node_id, fact)
    files = len(set(map(identity, {edit.path for edit in edits})))
    return {
        **total.outcomes(most),
        "files": files,
        "added": sum(edit.added for edit in edits),
        "removed": sum(edit.removed for edit in edits),
        "edits": len(edits) if len(edits) > files else None,
        "todos": len(todos),
        "todos_done": sum(todo.status == "completed" for todo in todos),
        "active_ms": active_ms(stretches, times.start, times.stop),
    }


def receipts_of(
    db: Connection, sessions: list[StoredSession], selection: Selection, most: int | None
) -> dict[int, Receipt]:
    """Gives each session's receipt for the selected days, by its row id. `most` bounds the lists in each."""
    times = times_of(selection)
    parameters = {"among": json_list(session.id for session in sessions), "since": times.start, "until": times.stop}
    forks = forks_among(db, sessions)
    by_id = {session.id: session for session in sessions}
    receipts = {}
    for row_id, rows in groupby(db.execute(_FACTS, parameters), key=itemgetter(0)):
        own_times = range(max(times.start, forks[row_id].began), times.stop) if row_id in forks else times
        receipts[row_id] = _receipt(by_id[row_id], rows, own_times, most)
    if len(receipts) < len(sessions):
        have_facts = {row_id for (row_id,) in db.execute(_HAVE_FACTS, parameters)}
        for session in sessions:
            if session.id not in receipts:
                receipts[session.id] = _receipt(session, (), times, most)
                if session.id not in have_facts:  # its log was deleted before the history took any
                    receipts[session.id]["tests"] = "unknown"
    return receipts


def row_receipts(history: History, sessions: list[StoredSession]) -> dict[int, Receipt]:
    """Gives the receipts for a list's rows. The page asks after every change, so only those whose facts differ from
    the last time are summed again."""
    db = history.store.db
    forks = forks_among(db, sessions)
    rows = db.execute(_ALL_FACTS_AS_TEXT, {"among": json_list(session.id for session in sessions)})
    facts = {row_id: hash(text) for row_id, text in rows}
    stamps = {one.id: (facts.get(one.id), forks.get(one.id), one.cwd) for one in sessions}
    known = history.row_receipts
    receipts = {
        row_id: known[row_id].receipt for row_id in known.keys() & stamps if known[row_id].stamp == stamps[row_id]
    }
    receipts |= receipts_of(db, [one for one in sessions if one.id not in receipts], Selection(), _NAMED_IN_A_ROW)
    if sessions:  # a search asks for no rows
        history.row_receipts = {row_id: StampedReceipt(stamps[row_id], receipts[row_id]) for row_id in receipts}
    return receipts


def _has_changed(receipt: Receipt) -> bool:
    return bool(receipt["commit_count"] or receipt["files"] or receipt["files_by_commands"])


def _has_worked(receipt: Receipt) -> bool:
    return bool(_has_changed(receipt) or receipt["checks"] or receipt["last_message_id"])


def _originals_of(
    db: Connection, sessions: list[StoredSession], all_sessions: list[StoredSession]
) -> dict[int, StoredSession]:
    """Gives the original of each fork among `sessions`, by the fork's row id."""
    forks = forks_among(db, sessions)
    by_id = {session.id: session for session in all_sessions} if forks else {}
    return {
        row_id: next(by_id[original] for original in fork.originals if original in by_id)
        for row_id, fork in forks.items()
        if not by_id.keys().isdisjoint(fork.originals)
    }


def _families(sessions: list[StoredSession], originals: dict[int, StoredSession]) -> list[list[StoredSession]]:
    """Groups each original with its forks, which follow it. The families come in the order of their first members."""
    listed = {session.id for session in sessions}

    def ancestry(session: StoredSession) -> list[StoredSession]:
        """Gives the line of listed sessions that leads to this one, the oldest first."""
        line = [session]
        while (original := originals.get(line[0].id)) and original.id in listed and original not in line:
            line.insert(0, original)
        return line

    families: defaultdict[int, list[StoredSession]] = defaultdict(list)
    for session in sessions:
        families[ancestry(session)[0].id].append(session)
    return [sorted(family, key=lambda one: len(ancestry(one))) for family in families.values()]


def newest_in_families(db: Connection, sessions: list[StoredSession], limit: int) -> list[StoredSession]:
    """Gives the first sessions up to `limit` and their originals, however old, with each fork after its original."""
    newest = sessions[:limit]
    originals = _originals_of(db, newest, sessions)
    together = list(dict.fromkeys([*newest, *originals.values()]))
    return [session for family in _families(together, originals) for session in family]


def describe_with_receipts(
    history: History,
    shown: list[StoredSession],
    all_sessions: list[StoredSession],
    selection: Selection,
    receipts: dict[int, Receipt],
) -> list[SessionWithReceipt]:
    history.judge_missing(shown)
    originals = _originals_of(history.store.db, shown, all_sessions)
    return [
        {**row, "receipt": receipts[one.id], "fork_of": originals[one.id].run_id if one.id in originals else None}
        for one, row in zip(shown, describe_sessions(history, shown, selection), strict=True)
    ]


def digest_of(
    history: History, all_sessions: list[StoredSession], selection: Selection, limit: int | None, most: int | None
) -> Digest:
    """Gives the digest. `limit` bounds the sessions that it lists, and `most` the lists in each receipt."""
    db = history.store.db
    selected = history.select(all_sessions, selection)
    spent = spending_rows(db, selected, selection)
    receipts = receipts_of(db, selected, selection, most)
    have_spent = {row.session for row in spent}
    sessions = [one for one in selected if one.id in have_spent or _has_worked(receipts[one.id])]
    # Those that have changed something come first. The sort keeps the others' order, the newest first.
    sessions.sort(key=lambda one: not _has_changed(receipts[one.id]))
    by_project: defaultdict[str, list[StoredSession]] = defaultdict(list)
    for family in _families(sessions[:limit], _originals_of(db, sessions[:limit], all_sessions)):
        by_project[family[0].project] += family
    shown = [session for own in by_project.values() for session in own]
    counted = [receipts[session.id] for session in sessions]
    zone = zone_of(selection)
    return {
        "since": selection.since and str(day_named(selection.since, zone)),
        "until": selection.until and str(day_named(selection.until, zone)),
        "sessions": describe_with_receipts(history, shown, all_sessions, selection, receipts),
        "total": {
            "sessions": len(sessions),
            "commits": sum(receipt["commit_count"] for receipt in counted),
            "pull_requests": len({one["url"] for receipt in counted for one in receipt["pull_requests"]}),
            "failing": sum(receipt["tests"] == "failed" for receipt in counted),
            "active_ms": sum(receipt["active_ms"] for receipt in counted),
            "usage": total_of(spent),
        },
    }
