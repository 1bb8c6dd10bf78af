"""Reports what was spent and used: the rows of `watcher usage`, and the parts of the usage page."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from operator import attrgetter
from sqlite3 import Connection

import orjson

from watcher.base.days import DAY_MS, HOUR_MS
from watcher.base.fields import iso
from watcher.history.database.schema import SLOT_MS
from watcher.history.database.sql_parts import AMONG, IS_COUNTED, json_list
from watcher.history.reports.periods import BLOCK_MS, block_starts, days_of, period_finder, slots_of, zone_of
from watcher.history.reports.spending import (
    SpendingRow,
    cost_rank,
    grouped,
    spending_rows,
    tokens_in,
    total_of,
    totals_by,
)
from watcher.history.reports.stored_sessions import StoredSession
from watcher.wire.enums import Calendar, UsageKey
from watcher.wire.history import Block, Period, Selection, SessionUsage, ToolUse, Usage, UsageRow
from watcher.wire.limits import STACKED_GROUPS, TOOLS_COUNTED

# A rate over the first few seconds would project a fortune.
_LEAST_ELAPSED_MS = 5 * 60_000
_MOST_BARS = 120
_TOOLS = f"""
SELECT tool, sum(calls), sum(failures), sum(ms) FROM tool_sums
WHERE +session {AMONG} AND slot >= :first AND slot < :end AND {IS_COUNTED}
GROUP BY tool ORDER BY 2 DESC, tool LIMIT {TOOLS_COUNTED}
"""


def _block_starts_of(db: Connection, all_sessions: list[StoredSession]) -> list[int]:
    """Gives the times at which the five-hour blocks start. Any session's request begins a block, selected or not."""
    query = f"SELECT json_group_array(slot) FROM token_sums WHERE session {AMONG} AND {IS_COUNTED}"
    (slots,) = db.execute(query, {"among": json_list(session.id for session in all_sessions)}).fetchone()
    return block_starts(orjson.loads(slots))


def _block_finder(starts: list[int]) -> Callable[[int], str | None]:
    return lambda slot: iso(starts[bisect_right(starts, slot * SLOT_MS) - 1])


def _spent_by_block(
    db: Connection, all_sessions: list[StoredSession], sessions: list[StoredSession], selection: Selection
) -> list[SpendingRow]:
    """Each program has blocks of its own, since it has a plan of its own."""
    spent: list[SpendingRow] = []
    for program in sorted({session.program for session in sessions}):
        block_of = _block_finder(_block_starts_of(db, [one for one in all_sessions if one.program == program]))
        spent += spending_rows(db, [one for one in sessions if one.program == program], selection, block_of)
    return spent


def group_finder(by: UsageKey, sessions: list[StoredSession]) -> Callable[[SpendingRow], str]:
    """Makes a function that gives the key of the group that a row belongs to."""
    if by in ("project", "program", "session"):
        name_of = attrgetter("run_id" if by == "session" else by)
        names: dict[int, str] = {session.id: name_of(session) for session in sessions}
        return lambda row: names[row.session]
    return attrgetter("model" if by == "model" else "period")


def costliest_first(totals: Mapping[str, Usage]) -> list[UsageRow]:
    rows: list[UsageRow] = [{"key": key, **usage} for key, usage in sorted(totals.items())]
    return sorted(rows, key=cost_rank, reverse=True)


def usage_rows(
    db: Connection, all_sessions: list[StoredSession], sessions: list[StoredSession], selection: Selection, by: UsageKey
) -> tuple[list[UsageRow], Usage]:
    """Gives a row for each group, and their total. Periods come in order of time, other groups the costliest first."""
    period_of = period_finder(by, zone_of(selection)) if by == "day" or by == "week" or by == "month" else None
    if by == "block":
        spent = _spent_by_block(db, all_sessions, sessions, selection)
    else:
        spent = spending_rows(db, sessions, selection, period_of)
    rows = costliest_first(totals_by(spent, group_finder(by, sessions)))
    if period_of or by == "block":
        rows.sort(key=lambda row: row["key"])
    elif by == "session":
        titles = {session.run_id: session.title for session in sessions}
        rows = [SessionUsage(**row, title=titles[row["key"]]) for row in rows]
    return rows, total_of(spent)


def calendar_for(sessions: list[StoredSession], selection: Selection) -> Calendar:
    """Chooses the shortest period with which the chart has few enough bars."""
    slots = slots_of(selection)
    first = max(min((session.started for session in sessions), default=0), slots.start * SLOT_MS)
    last = min(max((session.ended for session in sessions), default=0), slots.stop * SLOT_MS)
    days = (last - first) // DAY_MS
    if days <= _MOST_BARS:
        return "day"
    return "week" if days <= 7 * _MOST_BARS else "month"


def stacked_periods(
    spent: list[SpendingRow],
    by: Calendar,
    selection: Selection,
    group_of: Callable[[SpendingRow], str],
    groups: list[UsageRow],
    limit_hits: Mapping[str, int],
) -> list[Period]:
    """Gives the chart's bars. Each has a layer for each of the first groups, and one for all the others together."""
    layers = {group["key"]: layer for layer, group in enumerate(groups[:STACKED_GROUPS])}
    layer_count = min(len(groups), STACKED_GROUPS + 1)
    periods: list[Period] = []
    rows_by_period = grouped(spent, attrgetter("period"))
    for key in sorted({*rows_by_period, *limit_hits}):
        rows = rows_by_period.get(key, [])
        costs = [0.0] * layer_count
        tokens = [0] * layer_count
        for row in rows:
            layer = layers.get(group_of(row), STACKED_GROUPS)
            costs[layer] += row.usd or 0
            tokens[layer] += row.fresh + row.written + row.cached + row.output
        since, until = map(str, days_of(key, by, selection))
        periods.append(
            {
                "key": key,
                **total_of(rows),
                "since": since,
                "until": until,
                "costs": costs,
                "tokens": tokens,
                "limit_hits": limit_hits.get(key, 0),
            }
        )
    return periods


def _since_last_pause(sessions: list[StoredSession], now: int) -> list[StoredSession]:
    """Gives the sessions since the last five quiet hours, after which blocks begin afresh. The newest come first."""
    since = now
    for count, session in enumerate(sessions):
        if session.ended < since - BLOCK_MS:
            return sessions[:count]
        since = min(since, session.started)
    return sessions


def current_block(db: Connection, all_sessions: list[StoredSession], program: str, now: int) -> Block | None:
    """Gives the five-hour block that runs now for a program, or for "" that of the newest session's.

    It counts all of that program's sessions, selected or not, as a plan's limit does.
    """
    program = program or next((session.program for session in all_sessions), "")
    recent = _since_last_pause([session for session in all_sessions if session.program == program], now)
    start = next((start for start in _block_starts_of(db, recent) if start <= now < start + BLOCK_MS), None)
    if start is None:
        return None
    in_block = [session for session in recent if session.ended >= start]
    spent = spending_rows(db, in_block, Selection(block=iso(start) or ""))
    if not spent:
        return None
    usage = total_of(spent)
    usd = usage["cost_usd"]
    hours = max(now - min(row.earliest for row in spent), _LEAST_ELAPSED_MS) / HOUR_MS
    hours_left = (start + BLOCK_MS - now) / HOUR_MS
    return {
        **usage,
        "program": program,
        "start": iso(start) or "",
        "end": iso(start + BLOCK_MS) or "",
        "tokens_per_minute": tokens_in(usage) / hours / 60,
        "usd_per_hour": None if usd is None else usd / hours,
        "projected_usd": None if usd is None else usd + usd / hours * hours_left,
    }


def tool_use(db: Connection, sessions: list[StoredSession], selection: Selection) -> list[ToolUse]:
    slots = slots_of(selection)
    parameters = {"among": json_list(session.id for session in sessions), "first": slots.start, "end": slots.stop}
    rows = db.execute(_TOOLS, parameters)
    return [{"tool": tool, "calls": calls, "failures": failures, "ms": ms} for tool, calls, failures, ms in rows]


def skipped_lines(db: Connection, sessions: list[StoredSession]) -> int:
    """Counts the lines that held no record. Any tokens in them are in no figure."""
    query = f"SELECT total(skipped) FROM files WHERE skipped > 0 AND +session {AMONG}"
    return int(db.execute(query, {"among": json_list(session.id for session in sessions)}).fetchone()[0])
