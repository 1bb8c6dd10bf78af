"""An agent's tokens by tariff, counted once per request, as running totals that answer for any moment."""

from array import array
from bisect import bisect_right
from collections.abc import Container, Iterator
from itertools import groupby
from operator import add, neg, sub
from typing import NamedTuple

from msgspec import Struct, field

from watcher.base.digests import digest
from watcher.model.requests import Request, begin_request
from watcher.model.steps import Reply, Usage
from watcher.pricing.rates import DAY_MS, Tariff, size_class

NO_USAGE: Usage = (0, 0, 0, 0, 0)
# The lines of one message lie close together, with at most a few results and other messages between them.
_RECENT_MESSAGES = 512
# A row has the play time, the hash of the message's id, the request's context, and the five counts of a Usage.
_ROW = 8
# This stands for the context in a row that only corrects the counts, or is an advisor's.
_NO_CONTEXT = -1


class UsageTotal(Struct, frozen=True):
    usage: tuple[int, ...] = NO_USAGE

    def __add__(self, other: "UsageTotal") -> "UsageTotal":
        return UsageTotal(tuple(map(add, self.usage, other.usage)))

    def __sub__(self, other: "UsageTotal") -> "UsageTotal":
        return UsageTotal(tuple(map(sub, self.usage, other.usage)))


class _Totals:
    __slots__ = ("last", "rows", "tariff")

    def __init__(self, tariff: Tariff) -> None:
        self.tariff = tariff
        self.rows = array("q")
        self.last = [0] * _ROW

    def add(self, play: int, message: int, context: int, counts: tuple[int, ...]) -> None:
        t, (a, b, c, d, e) = self.last, counts
        self.last = t = [play, message, context, t[3] + a, t[4] + b, t[5] + c, t[6] + d, t[7] + e]
        self.rows.fromlist(t)

    def count(self, at: int) -> int:
        if self.last[0] <= at:
            return len(self.rows) // _ROW
        return bisect_right(range(0, len(self.rows), _ROW), at, key=self.rows.__getitem__)

    def after(self, count: int) -> UsageTotal:
        return UsageTotal(tuple(self.rows[(count - 1) * _ROW + 3 : count * _ROW]) if count else NO_USAGE)

    def message(self, index: int) -> int:
        return self.rows[index * _ROW + 1]


class _Counted(NamedTuple):
    """A request, and the totals that hold its tokens."""

    request: Request
    totals: _Totals


class _Overlap(Struct):
    other: "UsageIndex"
    rows: int
    own: set[int]
    shared: set[int] = field(default_factory=set)
    seen: dict[Tariff, int] = field(default_factory=dict)


class UsageIndex:
    def __init__(self) -> None:
        self._totals: dict[tuple[str, bool, bool, int, int], _Totals] = {}
        self._recent: dict[str, _Counted] = {}
        self._older: dict[str, _Counted] = {}
        self._overlap: _Overlap | None = None
        self.rows = 0

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_overlap": None}

    def enter(self, reply: Reply, play: int, inputs: int) -> bool:
        """Counts a line's usage, and tells whether it begins a request. `inputs` grows with each result or prompt."""
        before = self._recent.get(reply.id) or self._older.get(reply.id)
        if before and not before.request.is_continued_by(reply, inputs):
            before = None
        request = before.request.with_line(reply, inputs) if before else begin_request(reply, inputs)
        if before and request is before.request:
            return False
        totals = self._count(request, before, play, digest(reply.id) if reply.id else 0)
        if reply.id:
            self._recent[reply.id] = _Counted(request, totals)
            if len(self._recent) > _RECENT_MESSAGES:
                self._older, self._recent = self._recent, {}
        self.rows += 1
        return before is None

    def _count(self, request: Request, before: _Counted | None, play: int, message: int) -> _Totals:
        """Adds what a request has used beyond what was counted `before`, and gives the totals that now hold it."""
        if request.advice:
            advisors_counted = len(before.request.advice) if before else 0
            for advisor in request.of_advisors()[advisors_counted:]:
                self._totals_of(advisor, play).add(play, message, _NO_CONTEXT, advisor.usage)
        totals = self._totals_of(request, play)
        added: tuple[int, ...] = request.usage
        if before and before.totals is totals:
            added = tuple(map(sub, request.usage, before.request.usage))
        elif before:  # only a message's last line may tell its speed or its size, which then changes its tariff
            before.totals.add(play, message, _NO_CONTEXT, tuple(map(neg, before.request.usage)))
        totals.add(play, message, request.size, added)
        return totals

    def _totals_of(self, request: Request, play: int) -> _Totals:
        key = request.model, request.is_fast, request.is_regional, size_class(request.size), play // DAY_MS
        return self._totals.get(key) or self._totals.setdefault(key, _Totals(Tariff(*key)))

    def by_tariff(self, at: int, without: Container[int] = ()) -> dict[Tariff, UsageTotal]:
        """`without`: hashes of the messages that another agent has counted."""
        found = {}
        for totals in self._totals.values():
            if count := totals.count(at):
                total = totals.after(count)
                for index in range(count if without else 0):
                    if totals.message(index) in without:
                        total -= totals.after(index + 1) - totals.after(index)
                found[totals.tariff] = total
        return found

    def latest(self, at: int) -> tuple[str, int]:
        """The model of the last request, and the size of that request's context."""
        newest, found = -1, ("", 0)
        for totals in self._totals.values():
            start = (totals.count(at) - 1) * _ROW
            if start >= 0 and totals.rows[start] > newest and totals.rows[start + 2] >= 0:
                newest, found = totals.rows[start], (totals.tariff.model, totals.rows[start + 2])
        return found

    def contexts(self, at: int) -> list[tuple[int, int]]:
        """The play time and the size of each request, at its first line."""
        rows = sorted(
            (totals.rows[start], totals.rows[start + 1], totals.rows[start + 2])
            for totals in self._totals.values()
            for start in range(0, totals.count(at) * _ROW, _ROW)
            if totals.rows[start + 2] > 0
        )
        return [(next(lines)[0], size) for (_, size), lines in groupby(rows, key=lambda row: row[1:])]

    def has_exceeded(self, model: str, size: int, at: int) -> bool:
        """Whether a request to this model has had more input than a size at which some price rises."""
        return any(t.tariff.model == model and t.tariff.over >= size and t.rows[0] <= at for t in self._totals.values())

    def shared_with(self, other: "UsageIndex") -> set[int]:
        """The hashes of the messages that both have counted, found as either grows."""
        overlap = self._overlap
        if overlap is None or overlap.other is not other or overlap.rows != self.rows:
            overlap = self._overlap = _Overlap(other, self.rows, set(self._messages({})))
        overlap.shared |= overlap.own.intersection(other._messages(overlap.seen))
        return overlap.shared

    def _messages(self, seen: dict[Tariff, int]) -> Iterator[int]:
        """The hashes of the message ids entered since the marks in `seen`, which it moves on."""
        for totals in self._totals.values():
            yield from filter(None, totals.rows[seen.get(totals.tariff, 0) + 1 :: _ROW])
            seen[totals.tariff] = len(totals.rows)
