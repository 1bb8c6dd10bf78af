"""An agent's tokens by tariff, counted once per request, as running totals that answer for any moment."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator
from itertools import groupby
from operator import add, itemgetter, neg, sub
from typing import NamedTuple, cast

from msgspec import Struct, field

from watcher.base.days import DAY_MS
from watcher.base.digests import digest
from watcher.model.cache import NO_CACHE, Rebuild
from watcher.model.requests import Request, begin_request
from watcher.model.steps import Reply, Usage
from watcher.pricing.rates import Tariff, size_class

NO_USAGE: Usage = (0, 0, 0, 0, 0)
# A request that is under way or was cut off may have no size, so the context is looked for this far back.
_ROWS_WITHOUT_SIZE = 16
# The lines of one message lie close together, with at most a few results and other messages between them.
_RECENT_MESSAGES = 512
# A row has the play time, the hash of the message's id, the request's context, and the five counts of a Usage.
_ROW_SIZE = 8
_PLAY = 0
_MESSAGE = 1
_CONTEXT = 2
_COUNTS = 3
# This stands for the context in a row that only corrects the counts, or is an advisor's.
_NO_CONTEXT = -1


class UsageTotal(Struct, frozen=True):
    usage: tuple[int, ...] = NO_USAGE

    def __add__(self, other: "UsageTotal") -> "UsageTotal":
        return UsageTotal(tuple(map(add, self.usage, other.usage)))

    def __sub__(self, other: "UsageTotal") -> "UsageTotal":
        return UsageTotal(tuple(map(sub, self.usage, other.usage)))


class _Totals:
    """This holds one tariff's running totals, as rows in one flat array."""

    __slots__ = ("last_row", "rows", "tariff")

    def __init__(self, tariff: Tariff) -> None:
        self.tariff = tariff
        self.rows = array("q")
        self.last_row = [0] * _ROW_SIZE

    def add(self, play: int, message: int, context: int, counts: tuple[int, ...]) -> None:
        _, _, _, all_fresh, all_written, all_cached, all_output, all_for_an_hour = self.last_row
        fresh, written, cached, output, for_an_hour = counts
        self.last_row = row = [
            play,
            message,
            context,
            all_fresh + fresh,
            all_written + written,
            all_cached + cached,
            all_output + output,
            all_for_an_hour + for_an_hour,
        ]
        self.rows.fromlist(row)

    def count(self, at: int) -> int:
        """Counts the rows as of `at`."""
        if self.last_row[_PLAY] <= at:
            return len(self.rows) // _ROW_SIZE
        return bisect_right(range(0, len(self.rows), _ROW_SIZE), at, key=self.rows.__getitem__)

    def after(self, count: int) -> UsageTotal:
        """Gives the total after that many rows."""
        if not count:
            return UsageTotal(NO_USAGE)
        start = (count - 1) * _ROW_SIZE
        return UsageTotal(tuple(self.rows[start + _COUNTS : start + _ROW_SIZE]))

    def message(self, index: int) -> int:
        return self.rows[index * _ROW_SIZE + _MESSAGE]


class _CountedRequest(NamedTuple):
    """This pairs a request with the totals that hold its tokens."""

    request: Request
    totals: _Totals
    began: int  # the play time of its first line


class NotedRebuild(Struct, frozen=True, gc=False):
    play: int
    seq: int  # of the first node of its request
    tariff: Tariff
    rebuild: Rebuild


class _Overlap(Struct):
    """This keeps how far the search has got for the messages that two agents share."""

    other: "UsageIndex"
    rows: int  # how many this agent had when `messages` was made
    messages: set[int]  # the hashes of this agent's
    shared: set[int] = field(default_factory=set)
    seen: dict[Tariff, int] = field(default_factory=dict)  # how far the other agent's rows have been read


class UsageIndex:
    def __init__(self) -> None:
        self._totals: dict[tuple[str, bool, bool, int, int], _Totals] = {}
        self._recent: dict[str, _CountedRequest] = {}
        self._older: dict[str, _CountedRequest] = {}
        self._overlap: _Overlap | None = None
        self.rows = 0
        self.cache = NO_CACHE
        self.last_tariff: Tariff | None = None
        self.rebuilds: list[NotedRebuild] = []

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_overlap": None}

    def enter(self, reply: Reply, play: int, inputs: int, seq: int) -> bool:
        """Counts a line's usage, and tells whether it begins a request.

        `inputs` grows with each result or prompt. `seq` is the number that the agent's next node will have.
        """
        before = self._recent.get(reply.id) or self._older.get(reply.id)
        if before and not before.request.is_continued_by(reply, inputs):
            before = None
        request = before.request.with_line(reply, inputs) if before else begin_request(reply, inputs)
        if before and request is before.request:
            return False
        totals = self._count(request, before, play, digest(reply.id) if reply.id else 0)
        began = before.began if before else play
        if reply.id:
            self._recent[reply.id] = _CountedRequest(request, totals, began)
            if len(self._recent) > _RECENT_MESSAGES:
                self._older, self._recent = self._recent, {}
        self.rows += 1
        # Some logs tell a request's size only on its last line.
        if request.size and not (before and before.request.size):
            if rebuild := self.cache.rebuild_by(request, began):
                self.rebuilds.append(NotedRebuild(play, seq, totals.tariff, rebuild))
            self.cache = self.cache.after(request, began)
            self.last_tariff = totals.tariff
        elif self.last_tariff is None:
            self.last_tariff = totals.tariff
        return before is None

    def forget_cache(self) -> None:
        """Notes that the conversation was compacted, after which writing the cache anew is no waste."""
        self.cache = NO_CACHE

    def _count(self, request: Request, before: _CountedRequest | None, play: int, message: int) -> _Totals:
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
        """Gives the totals as of `at`. `without` has the hashes of the messages that another agent has counted."""
        by_tariff = {}
        for totals in self._totals.values():
            if count := totals.count(at):
                total = totals.after(count)
                if without:
                    for index in range(count):
                        if totals.message(index) in without:
                            total -= totals.after(index + 1) - totals.after(index)
                by_tariff[totals.tariff] = total
        return by_tariff

    def by_message(self) -> dict[int, Usage]:
        """Gives the tokens of each request, by the hash of its message's id."""
        sums: defaultdict[int, UsageTotal] = defaultdict(UsageTotal)
        for totals in self._totals.values():
            for index in range(len(totals.rows) // _ROW_SIZE):
                sums[totals.message(index)] += totals.after(index + 1) - totals.after(index)
        return {message: cast(Usage, total.usage) for message, total in sums.items()}

    def latest(self, at: int) -> tuple[str, int]:
        """Gives the model of the last request, and the size of its context. One whose size is known counts first."""
        newest = (False, -1)
        model_and_context = ("", 0)
        for totals in self._totals.values():
            count = totals.count(at)
            for row in range(count - 1, max(count - _ROWS_WITHOUT_SIZE, 0) - 1, -1):
                play, context = totals.rows[row * _ROW_SIZE + _PLAY], totals.rows[row * _ROW_SIZE + _CONTEXT]
                if context >= 0 and (context > 0, play) > newest:
                    newest = context > 0, play
                    model_and_context = (totals.tariff.model, context)
                if context > 0:
                    break
        return model_and_context

    def contexts(self, at: int) -> list[tuple[int, int]]:
        """Gives the play time and the size of each request, at its first line."""
        rows = sorted(
            (totals.rows[start + _PLAY], totals.rows[start + _MESSAGE], totals.rows[start + _CONTEXT])
            for totals in self._totals.values()
            for start in range(0, totals.count(at) * _ROW_SIZE, _ROW_SIZE)
            if totals.rows[start + _CONTEXT] > 0
        )
        requests = groupby(rows, key=itemgetter(_MESSAGE, _CONTEXT))
        return [(next(lines)[_PLAY], size) for (_, size), lines in requests]

    def has_exceeded(self, model: str, size: int, at: int) -> bool:
        """Tells whether a request to this model has had more input than a size at which some price rises."""
        return any(
            totals.tariff.model == model and totals.tariff.over >= size and totals.rows[_PLAY] <= at
            for totals in self._totals.values()
        )

    def shared_with(self, other: "UsageIndex") -> set[int]:
        """Gives the hashes of the messages that both have counted, and keeps up as either grows."""
        overlap = self._overlap
        if overlap is None or overlap.other is not other or overlap.rows != self.rows:
            overlap = self._overlap = _Overlap(other, self.rows, set(self._messages({})))
        overlap.shared |= overlap.messages.intersection(other._messages(overlap.seen))
        return overlap.shared

    def _messages(self, seen: dict[Tariff, int]) -> Iterator[int]:
        """Gives the hashes of the message ids entered since the marks in `seen`, and moves those marks on."""
        for totals in self._totals.values():
            yield from filter(None, totals.rows[seen.get(totals.tariff, 0) + _MESSAGE :: _ROW_SIZE])
            seen[totals.tariff] = len(totals.rows)
