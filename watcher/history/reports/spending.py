"""Tokens and their estimated cost, summed by session, period and model."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from sqlite3 import Connection
from typing import Any, NamedTuple, TypeVar

from watcher.history.reports.periods import ALL_SLOTS, slots_of
from watcher.history.reports.selecting import models_named
from watcher.history.reports.stored_sessions import AMONG, COUNTS, Known, listed
from watcher.wire.history import Selection, Usage

Key = TypeVar("Key", bound=Hashable)

# Summed by tariff first, so that few rows need a price.
_SPENT = f"""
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


class Spent(NamedTuple):
    session: int
    period: Any
    model: str
    earliest: int
    fresh: int
    written: int
    cached: int
    output: int
    usd: float | None


def spent_by(
    db: Connection, sessions: Iterable[Known], selection: Selection, period_of: Callable[[int], Any] | None = None
) -> list[Spent]:
    """Within the selection's days and model. `period_of`: of a slot."""
    slots = slots_of(selection)
    if period_of:
        db.create_function("period_of", 1, cache(period_of))
    given = {"among": listed(known.id for known in sessions), "first": slots.start, "end": slots.stop}
    asked = _SPENT.format(period="period_of(slot)" if period_of else "NULL", counts=COUNTS)
    rows = map(Spent._make, db.execute(asked, given))
    models = set(models_named(db, selection.model)) if selection.model else None
    return [row for row in rows if models is None or row.model in models]


def inherited_by(db: Connection, sessions: Iterable[Known]) -> dict[int, Usage]:
    """The requests that each holds a copy of, and that count for another session."""
    given = {"among": listed(known.id for known in sessions), "first": ALL_SLOTS.start, "end": ALL_SLOTS.stop}
    rows = db.execute(_SPENT.format(period="NULL", counts=f"NOT {COUNTS}"), given)
    return totals_by(map(Spent._make, rows), lambda row: row.session)


def total_of(rows: Iterable[Spent]) -> Usage:
    fresh = written = cached = output = unpriced = 0
    usd = 0.0
    for _, _, _, _, a, b, c, d, cost in rows:
        fresh, written, cached, output = fresh + a, written + b, cached + c, output + d
        if cost is None:
            unpriced += a + b + c + d
        else:
            usd += cost
    return {
        "input_tokens": fresh,
        "cache_creation_input_tokens": written,
        "cache_read_input_tokens": cached,
        "output_tokens": output,
        "cost_usd": None if unpriced and unpriced == fresh + written + cached + output else round(usd, 9),
        "unpriced_tokens": unpriced,
    }


def grouped(rows: Iterable[Spent], key: Callable[[Spent], Key]) -> dict[Key, list[Spent]]:
    groups: defaultdict[Key, list[Spent]] = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def totals_by(rows: Iterable[Spent], key: Callable[[Spent], Key]) -> dict[Key, Usage]:
    return {name: total_of(own) for name, own in grouped(rows, key).items()}


def dearest_sessions(rows: Iterable[Spent], most: int) -> list[int]:
    costs: defaultdict[int, float] = defaultdict(float)
    for row in rows:
        costs[row.session] += row.usd or 0
    return heapq.nlargest(most, costs, key=costs.__getitem__)


def tokens_in(usage: Usage) -> int:
    written, cached = usage["cache_creation_input_tokens"], usage["cache_read_input_tokens"]
    return usage["input_tokens"] + written + cached + usage["output_tokens"]


def dearness(usage: Usage) -> tuple[float, int]:
    return usage["cost_usd"] or 0, tokens_in(usage)


def whole_cost(usage: Usage | None) -> float | None:
    """As in a session's summary, None unless everything has a price."""
    cost = usage["cost_usd"] if usage and not usage["unpriced_tokens"] else None
    return cost and round(cost, 6)
