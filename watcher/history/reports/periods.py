"""Cuts time into days, weeks, months and five-hour blocks, all made of whole slots."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from datetime import date, timedelta, tzinfo
from functools import cache

from watcher.base.days import HOUR_MS, day_named, day_of, start_of
from watcher.base.errors import Refusal
from watcher.base.fields import as_time
from watcher.base.zones import LOCAL, zone_named
from watcher.history.database.schema import SLOT_MS
from watcher.wire.enums import Calendar
from watcher.wire.history import Selection

BLOCK_MS = 5 * HOUR_MS
ALL_SLOTS = range(1 << 40)


def zone_of(selection: Selection) -> tzinfo | None:
    return zone_named(selection.zone or LOCAL)


def slots_of(selection: Selection) -> range:
    """Gives the slots within the selection's days and block. It refuses a day or a block that makes no sense."""
    zone = zone_of(selection)
    first = 0
    end = ALL_SLOTS.stop * SLOT_MS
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


def times_of(selection: Selection) -> range:
    """Gives the same span as `slots_of`, in epoch milliseconds."""
    slots = slots_of(selection)
    return range(slots.start * SLOT_MS, slots.stop * SLOT_MS)


def days_of(key: str, by: Calendar, selection: Selection) -> tuple[date, date]:
    """Gives the first and the last selected day of the period with that key."""
    zone = zone_of(selection)
    first = date.fromisoformat(f"{key}-01" if by == "month" else key)
    if by == "month":
        next_month = (first + timedelta(days=31)).replace(day=1)
        last = next_month - timedelta(days=1)
    elif by == "week":
        last = first + timedelta(days=6)
    else:
        last = first
    if selection.since:
        first = max(first, day_named(selection.since, zone))
    if selection.until:
        last = min(last, day_named(selection.until, zone))
    return first, last


def period_finder(by: Calendar, zone: tzinfo | None) -> Callable[[int], str]:
    """Makes a function that gives the key of a slot's period: its day, the Monday of its week, or its month."""

    @cache
    def key_of(day: date) -> str:
        if by == "month":
            return f"{day.year:04}-{day.month:02}"
        if by == "week":
            return str(day - timedelta(days=day.weekday()))
        return str(day)

    return lambda slot: key_of(day_of(slot * SLOT_MS, zone))


def block_starts(slots: Iterable[int]) -> list[int]:
    """Gives the start of each block: the full hour, in UTC, of the first request after the block before it."""
    ordered = sorted(slots)
    starts = []
    position = 0
    while position < len(ordered):
        start = ordered[position] * SLOT_MS // HOUR_MS * HOUR_MS
        starts.append(start)
        position = bisect_left(ordered, (start + BLOCK_MS) // SLOT_MS, position)
    return starts
