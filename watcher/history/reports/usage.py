"""What was spent and used: the rows of `watcher usage`, and the parts of the usage page."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from operator import attrgetter
from sqlite3 import Connection

import orjson

from watcher.base.fields import iso
from watcher.history.database.schema import SLOT_MS
from watcher.history.reports.periods import BLOCK_MS, HOUR_MS, block_starts, days_of, period_finder, slots_of, zone_of
from watcher.history.reports.spending import Spent, dearness, grouped, spent_by, tokens_in, total_of, totals_by
from watcher.history.reports.stored_sessions import AMONG, COUNTS, Known, listed
from watcher.pricing.rates import DAY_MS
from watcher.wire.enums import Calendar, UsageKey
from watcher.wire.history import Block, Period, Selection, SessionUsage, ToolUse, Usage, UsageRow
from watcher.wire.limits import STACKED_GROUPS, TOOLS_COUNTED

# A rate over the first few seconds would project a fortune.
_LEAST_ELAPSED_MS = 5 * 60_000
_MOST_BARS = 120
_TOOLS = f"""
SELECT tool, sum(calls), sum(failures), sum(ms) FROM tool_sums
WHERE +session {AMONG} AND slot >= :first AND slot < :end AND {COUNTS}
GROUP BY tool ORDER BY 2 DESC, tool LIMIT {TOOLS_COUNTED}
"""


def _blocks(db: Connection, everyone: list[Known]) -> list[int]:
    """Their starts. Any session's request begins a block, selected or not."""
    asked = f"SELECT json_group_array(slot) FROM token_sums WHERE session {AMONG} AND {COUNTS}"
    return block_starts(
        orjson.loads(db.execute(asked, {"among": listed(known.id for known in everyone)}).fetchone()[0])
    )


def _block_finder(starts: list[int]) -> Callable[[int], str | None]:
    return lambda slot: iso(starts[bisect_right(starts, slot * SLOT_MS) - 1])


def group_finder(by: UsageKey, sessions: list[Known]) -> Callable[[Spent], str]:
    if by in ("project", "session"):
        names = {known.id: known.project if by == "project" else known.run_id for known in sessions}
        return lambda row: names[row.session]
    return attrgetter("model" if by == "model" else "period")


def dearest_first(totals: Mapping[str, Usage]) -> list[UsageRow]:
    return sorted(({"key": key, **usage} for key, usage in sorted(totals.items())), key=dearness, reverse=True)


def usage_rows(
    db: Connection, everyone: list[Known], sessions: list[Known], selection: Selection, by: UsageKey
) -> tuple[list[UsageRow], Usage]:
    """With their total. Periods are in order of time, and others the dearest first."""
    period_of: Callable[[int], str | None] | None = None
    if by == "block":
        period_of = _block_finder(_blocks(db, everyone))
    elif by == "day" or by == "week" or by == "month":
        period_of = period_finder(by, zone_of(selection))
    spent = spent_by(db, sessions, selection, period_of)
    rows = dearest_first(totals_by(spent, group_finder(by, sessions)))
    if period_of:
        rows.sort(key=lambda row: row["key"])
    elif by == "session":
        titles = {known.run_id: known.title for known in sessions}
        rows = [SessionUsage(**row, title=titles[row["key"]]) for row in rows]
    return rows, total_of(spent)


def calendar_for(sessions: list[Known], selection: Selection) -> Calendar:
    slots = slots_of(selection)
    first = max(min((known.started for known in sessions), default=0), slots.start * SLOT_MS)
    days = (min(max((known.ended for known in sessions), default=0), slots.stop * SLOT_MS) - first) // DAY_MS
    return "day" if days <= _MOST_BARS else "week" if days <= 7 * _MOST_BARS else "month"


def stacked(
    spent: list[Spent], by: Calendar, selection: Selection, group_of: Callable[[Spent], str], groups: list[UsageRow]
) -> list[Period]:
    places = {group["key"]: place for place, group in enumerate(groups[:STACKED_GROUPS])}
    count, periods = min(len(groups), STACKED_GROUPS + 1), list[Period]()
    for key, rows in sorted(grouped(spent, attrgetter("period")).items()):
        costs, tokens = [0.0] * count, [0] * count
        for row in rows:
            place = places.get(group_of(row), STACKED_GROUPS)
            costs[place] += row.usd or 0
            tokens[place] += row.fresh + row.written + row.cached + row.output
        since, until = map(str, days_of(key, by, selection))
        periods.append({"key": key, **total_of(rows), "since": since, "until": until, "costs": costs, "tokens": tokens})
    return periods


def current_block(db: Connection, everyone: list[Known], now: int) -> Block | None:
    """Of all sessions, since a plan's limit is."""
    # Blocks begin afresh after five quiet hours, so older sessions cannot matter. The newest come first.
    since = now
    for count, known in enumerate(everyone):
        if known.ended < since - BLOCK_MS:
            everyone = everyone[:count]
            break
        since = min(since, known.started)
    starts = _blocks(db, everyone)
    if (start := next((start for start in starts if start <= now < start + BLOCK_MS), None)) is None:
        return None
    spent = spent_by(db, [known for known in everyone if known.ended >= start], Selection(block=iso(start) or ""))
    if not spent:
        return None
    usage, hours = total_of(spent), max(now - min(row.earliest for row in spent), _LEAST_ELAPSED_MS) / HOUR_MS
    usd, hours_left = usage["cost_usd"], (start + BLOCK_MS - now) / HOUR_MS
    return {
        **usage,
        "start": iso(start) or "",
        "end": iso(start + BLOCK_MS) or "",
        "tokens_per_minute": tokens_in(usage) / hours / 60,
        "usd_per_hour": usd and usd / hours,
        "projected_usd": usd and usd + usd / hours * hours_left,
    }


def tool_use(db: Connection, sessions: list[Known], selection: Selection) -> list[ToolUse]:
    slots = slots_of(selection)
    given = {"among": listed(known.id for known in sessions), "first": slots.start, "end": slots.stop}
    found = db.execute(_TOOLS, given)
    return [{"tool": tool, "calls": calls, "failures": failures, "ms": ms} for tool, calls, failures, ms in found]


def skipped_lines(db: Connection, sessions: list[Known]) -> int:
    """Their tokens are in no figure."""
    asked = f"SELECT total(skipped) FROM files WHERE skipped > 0 AND +session {AMONG}"
    return int(db.execute(asked, {"among": listed(known.id for known in sessions)}).fetchone()[0])
