"""Defines what a reader hands to the saver. The rows are as ready as they can be, since only one process can save."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from watcher.base.days import DAY_MS
from watcher.history.scan.noting import FactRow
from watcher.history.scan.tally_state import SessionFacts, TalliedCall, TalliedRequest
from watcher.model.preview import one_line
from watcher.pricing.rates import Tariff, size_class

# The same few names of tools, models and branches come again and again.
clean_name = lru_cache(maxsize=1024)(one_line)
# A row is the last values for its statement in saving.py, which begin with the row's keys.
RequestRow = tuple[int, ...]
CallRow = tuple[int | str, ...]


class RequestGroup(Struct, array_like=True):
    """A group holds the rows of the requests that agree in all of its other fields."""

    tariff: Tariff
    is_copy: bool
    may_repeat: bool
    rows: list[RequestRow]


class Batch(Struct):
    """A batch is what a stretch of one file holds. It is saved in one transaction with the bookmark at its end."""

    requests: list[RequestGroup]
    calls: list[CallRow]
    fact_rows: list[FactRow]
    slots: set[int]  # in which the file has a record or a row
    first_time: int | None  # of its records
    last_time: int | None
    first_row_time: int | None
    branches: set[str]
    facts: SessionFacts
    skipped: int  # lines of the whole file so far
    reading: int  # as in the bookmark
    bookmark: bytes
    stamp: str  # empty except in a file's last batch
    modified: int  # the file's time
    size: int  # of the stretch, in bytes
    has_only_tokens: bool
    is_behind: bool  # the first pass has come further, and has stored later `facts` and `skipped`


def request_groups(requests: Iterable[TalliedRequest]) -> list[RequestGroup]:
    """Rows are in the order of their keys, here and in `call_rows`, since neighbours then share a page."""
    groups = defaultdict[tuple[str, bool, bool, int, int, bool, bool], list[RequestRow]](list)
    for request in requests:
        counts = request.counts
        over, day = size_class(counts.size), request.time // DAY_MS
        shared = counts.model, counts.is_fast, counts.is_regional, over, day, request.is_copy, request.may_repeat
        groups[shared].append((request.message_key, request.request_key, request.time, *counts.usage))
    return [
        RequestGroup(Tariff(clean_name(model), is_fast, is_regional, over, day), is_copy, may_repeat, sorted(rows))
        for (model, is_fast, is_regional, over, day, is_copy, may_repeat), rows in groups.items()
    ]


def _call_row(call: TalliedCall) -> CallRow:
    return (
        call.message_key,
        call.request_key,
        call.call_key,
        call.time,
        clean_name(call.tool),
        call.failures,
        call.ms,
        call.path,
        call.added,
        call.removed,
    )


def call_rows(calls: Iterable[TalliedCall]) -> list[CallRow]:
    return sorted(map(_call_row, calls))
