"""Sums tokens and their estimated cost by session, period and model."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from sqlite3 import Connection
from typing import Any, NamedTuple, TypeVar

from watcher.history.database.sql_parts import AMONG, IS_COUNTED, json_list
from watcher.history.reports.periods import ALL_SLOTS, slots_of
from watcher.history.reports.selecting import models_named
from watcher.history.reports.stored_sessions import StoredSession
from watcher.wire.history import Selection, Usage

Key = TypeVar("Key", bound=Hashable)

# Tokens are summed by tariff first, so that few rows need a price.
_SPENDING = f"""
SELECT session, period, model, earliest, sums.fresh, sums.written, sums.cached, sums.output,
    sums.fresh * rates.fresh + sums.written * rates.written + sums.cached * rates.cached + sums.output * rates.output
        + sums.for_an_hour * rates.for_an_hour
FROM (
    SELECT session, {{period}} AS period, tariff, min(earliest) AS earliest, sum(fresh) AS fresh,
        sum(written) AS written, sum(cached) AS cached, sum(output) AS output, sum(for_an_hour) AS for_an_hour
    FROM token_sums WHERE session {AMONG} AND slot >= :first AND slot < :end AND {{counts}}
    GROUP BY session, period, tariff
) AS sums JOIN tariffs ON tariffs.id = sums.tariff LEFT JOIN rates USING (tariff)
"""


class SpendingRow(NamedTuple):
    """A spending row holds what one session used in one period, at one tariff."""

    session: int  # its row id
    period: Any  # None unless periods were asked for
    model: str
    earliest: int  # the time of the first request
    fresh: int  # input tokens that were neither written to the cache nor read from it
    written: int
    cached: int
    output: int
    usd: float | None  # None if the tariff has no price


def spending_rows(
    db: Connection,
    sessions: Iterable[StoredSession],
    selection: Selection,
    period_of: Callable[[int], Any] | None = None,
) -> list[SpendingRow]:
    """Gives what the sessions used within the selection's days and model. `period_of` gives the period of a slot."""
    slots = slots_of(selection)
    if period_of:
        db.create_function("period_of", 1, cache(period_of))
    parameters = {"among": json_list(session.id for session in sessions), "first": slots.start, "end": slots.stop}
    query = _SPENDING.format(period="period_of(slot)" if period_of else "NULL", counts=IS_COUNTED)
    rows = map(SpendingRow._make, db.execute(query, parameters))
    models = set(models_named(db, selection.model)) if selection.model else None
    return [row for row in rows if models is None or row.model in models]


def with_originals(db: Connection, row_id: int) -> set[int]:
    """Gives the row ids of a session and of those that have a better claim to any of its requests."""
    rows = db.execute("SELECT DISTINCT ahead FROM token_sums WHERE session = ?", [row_id])
    return {row_id, *(int(original) for (ahead,) in rows for original in ahead.split())}


def inherited_by(db: Connection, row_ids: Iterable[int]) -> dict[int, Usage]:
    """Gives, by session, the usage of the requests that it holds a copy of, and that count for another session."""
    parameters = {"among": json_list(row_ids), "first": ALL_SLOTS.start, "end": ALL_SLOTS.stop}
    rows = db.execute(_SPENDING.format(period="NULL", counts=f"NOT {IS_COUNTED}"), parameters)
    return totals_by(map(SpendingRow._make, rows), lambda row: row.session)


def total_of(rows: Iterable[SpendingRow]) -> Usage:
    fresh = written = cached = output = unpriced = 0
    usd = 0.0
    # Unpacking is faster than reading the fields by name, and a report may have very many rows.
    for _, _, _, _, row_fresh, row_written, row_cached, row_output, row_usd in rows:
        fresh += row_fresh
        written += row_written
        cached += row_cached
        output += row_output
        if row_usd is None:
            unpriced += row_fresh + row_written + row_cached + row_output
        else:
            usd += row_usd
    return {
        "input_tokens": fresh,
        "cache_creation_input_tokens": written,
        "cache_read_input_tokens": cached,
        "output_tokens": output,
        "cost_usd": None if unpriced and unpriced == fresh + written + cached + output else round(usd, 9),
        "unpriced_tokens": unpriced,
    }


def grouped(rows: Iterable[SpendingRow], key: Callable[[SpendingRow], Key]) -> dict[Key, list[SpendingRow]]:
    groups: defaultdict[Key, list[SpendingRow]] = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def totals_by(rows: Iterable[SpendingRow], key: Callable[[SpendingRow], Key]) -> dict[Key, Usage]:
    return {name: total_of(group) for name, group in grouped(rows, key).items()}


def costliest_sessions(rows: Iterable[SpendingRow], most: int) -> list[int]:
    costs: defaultdict[int, float] = defaultdict(float)
    for row in rows:
        costs[row.session] += row.usd or 0
    return heapq.nlargest(most, costs, key=costs.__getitem__)


def tokens_in(usage: Usage) -> int:
    written, cached = usage["cache_creation_input_tokens"], usage["cache_read_input_tokens"]
    return usage["input_tokens"] + written + cached + usage["output_tokens"]


def cost_rank(usage: Usage) -> tuple[float, int]:
    """Gives the key that sorts by cost, and equal or unknown costs by tokens."""
    return usage["cost_usd"] or 0, tokens_in(usage)


def whole_cost(usage: Usage | None) -> float | None:
    """Gives the cost if every token has a price, and else None, as a session's summary does."""
    if usage is None or usage["unpriced_tokens"] or usage["cost_usd"] is None:
        return None
    return round(usage["cost_usd"], 6)
