"""Cuts time into days, weeks, months and five-hour blocks, all made of whole slots."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from datetime import date, timedelta, tzinfo
from functools import cache

from watcher.base.days import day_named, day_of, start_of
from watcher.base.errors import Refusal
from watcher.base.fields import as_time
from watcher.base.zones import LOCAL, zone_named
from watcher.history.database.schema import SLOT_MS
from watcher.wire.enums import Calendar
from watcher.wire.history import Selection

HOUR_MS = 3600_000
BLOCK_MS = 5 * HOUR_MS
ALL_SLOTS = range(1 << 40)


def zone_of(selection: Selection) -> tzinfo | None:
    return zone_named(selection.zone or LOCAL)


def slots_of(selection: Selection) -> range:
    zone, first, end = zone_of(selection), 0, ALL_SLOTS.stop * SLOT_MS
    if selection.since:
        first = start_of(day_named(selection.since, zone), zone)
    if selection.until:
        end = start_of(day_named(selection.until, zone) + timedelta(1), zone)
    if end <= first:
        raise Refusal(f"the first day, {selection.since}, is after the last, {selection.until}")
    if selection.block:
        if (start := as_time(selection.block)) is None:
            raise Refusal(f"cannot read the block {selection.block[:40]!r}; write its start as 2026-03-02T06:00:00Z")
        first, end = max(first, start), min(end, start + BLOCK_MS)
    return range(first // SLOT_MS, end // SLOT_MS)


def days_of(key: str, by: Calendar, selection: Selection) -> tuple[date, date]:
    """The first and the last of a period that are selected."""
    first, zone = date.fromisoformat(f"{key}-01" if by == "month" else key), zone_of(selection)
    last = (
        (first + timedelta(31)).replace(day=1) - timedelta(1)
        if by == "month"
        else first + timedelta(6 * (by == "week"))
    )
    since, until = selection.since, selection.until
    return max(first, day_named(since, zone)) if since else first, min(last, day_named(until, zone)) if until else last


def period_finder(by: Calendar, zone: tzinfo | None) -> Callable[[int], str]:
    """The key of a slot's period. A week's is its Monday."""

    @cache
    def key_of(day: date) -> str:
        return str(day - timedelta(day.weekday()) if by == "week" else day)[: 7 if by == "month" else 10]

    return lambda slot: key_of(day_of(slot * SLOT_MS, zone))


def block_starts(slots: Iterable[int]) -> list[int]:
    """Each is the full hour, in UTC, of the first request after the block before."""
    ordered, starts, place = sorted(slots), [], 0
    while place < len(ordered):
        starts.append(start := ordered[place] * SLOT_MS // HOUR_MS * HOUR_MS)
        place = bisect_left(ordered, (start + BLOCK_MS) // SLOT_MS, place)
    return starts
