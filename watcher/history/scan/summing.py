"""Ranks the sessions that hold the same request, and keeps the sums that the reports read."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection

from watcher.history.database.schema import SLOT_MS
from watcher.history.reports.stored_sessions import AMONG, listed

# Only these are compared with a new one, or a thousand copies of a log would cost a million comparisons.
_BEST_CLAIMS = 6
# A side question replays its parent's messages under new request ids.
_DROP_REPEATS = """
DELETE FROM requests AS own WHERE session = :session AND may_repeat AND EXISTS (
    SELECT 1 FROM requests WHERE session = own.session AND message = own.message AND NOT may_repeat
)
"""
# The best claim first. A copy may hold a request's counts only so far, so the fullest goes before all else.
_RIVALS = f"""
SELECT message, request, session, ahead FROM requests CROSS JOIN sessions ON sessions.id = session
WHERE contends AND (message, request) IN (
    SELECT message, request FROM sessions CROSS JOIN requests AS own ON session = sessions.id
    WHERE unsummed IS NOT NULL AND session NOT {AMONG} AND time >= unsummed AND EXISTS (
        SELECT 1 FROM requests
        WHERE contends AND message = own.message AND request = own.request AND session <> own.session
    )
)
ORDER BY message, request, fresh + written + cached + output DESC, is_copy, opened, first_end IS NULL, first_end,
    session DESC
"""
_RANK = "UPDATE requests SET (ahead, contends) = (?, ?) WHERE (message, request, session) = (?, ?, ?)"
_CONTEND_AGAIN = """
UPDATE requests SET contends = 1
WHERE NOT contends AND (message, request) IN (SELECT message, request FROM requests WHERE session = ? AND contends)
"""
_SUMS = (
    "DELETE FROM token_sums WHERE session = :session AND slot >= :slot",
    "DELETE FROM tool_sums WHERE session = :session AND slot >= :slot",
    f"""
    INSERT INTO token_sums
    SELECT session, time / {SLOT_MS} AS slot, tariff, ahead, sum(fresh), sum(written), sum(cached), sum(output),
        sum(for_an_hour), min(time)
    FROM requests WHERE session = :session AND time >= :since AND fresh + written + cached + output
    GROUP BY slot, tariff, ahead
    """,
    f"""
    INSERT INTO tool_sums
    SELECT tool, session, calls.time / {SLOT_MS} AS slot, ahead, count(*), total(has_failed), sum(ms)
    FROM calls CROSS JOIN requests USING (session, message, request)
    WHERE session = :session AND calls.time >= :since
    GROUP BY tool, slot, ahead
    """,
    """
    UPDATE sessions SET unsummed = NULL, (added, removed) = (
        SELECT total(added), total(removed) FROM calls WHERE session = :session AND path IS NOT NULL
    ) WHERE id = :session
    """,
)


def _unsummed(db: Connection, unfinished: dict[str, str]) -> list[dict[str, int]]:
    found = db.execute(f"SELECT id, unsummed FROM sessions WHERE unsummed IS NOT NULL AND id NOT {AMONG}", unfinished)
    return [{"session": one, "slot": time // SLOT_MS, "since": time - time % SLOT_MS} for one, time in found]


def _rank(rivals: list[tuple[int, int, int, str]]) -> Iterator[tuple[str, bool, int, int, int]]:
    """The rows that must change."""
    best = [str(row[2]) for row in rivals[:_BEST_CLAIMS]]
    for place, (message, request, session, before) in enumerate(rivals):
        if (ahead := " ".join(best[:place])) != before or place >= _BEST_CLAIMS:
            yield ahead, place < _BEST_CLAIMS, message, request, session


def sum_up(db: Connection, left_out: Iterable[int]) -> set[int]:
    """Returns the sessions whose sums were made again."""
    unfinished = {"among": listed(left_out)}
    db.executemany(_DROP_REPEATS, _unsummed(db, unfinished))
    groups = groupby(db.execute(_RIVALS, unfinished), itemgetter(0, 1))
    db.executemany(_RANK, [change for _, rivals in groups for change in _rank(list(rivals))])
    spans = _unsummed(db, unfinished)
    for statement in _SUMS:
        db.executemany(statement, spans)
    return {span["session"] for span in spans}


def withdraw(db: Connection, session: int) -> None:
    """Before a session is deleted: weaker claims to its requests may then be among the best."""
    db.execute(_CONTEND_AGAIN, [session])
