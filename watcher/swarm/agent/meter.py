"""Turns what one Claude Code process uses into charges, as soon as it is known.

The stream shows the agent's own requests as they happen. Claude Code's totals come later, and also hold its side
requests, such as a web search or a compaction. Whatever they hold beyond the stream is charged too.
"""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from operator import add, sub
from typing import NamedTuple

from watcher.base.days import DAY_MS
from watcher.base.fields import Json, as_count, as_object
from watcher.disk.files import now_ms
from watcher.model.preview import one_line
from watcher.pricing.published import rates_of
from watcher.pricing.rates import Rates, Tariff, own_rates, size_class
from watcher.storage.settings_file import own_prices
from watcher.swarm.extra import IMPORTING
from watcher.swarm.services.models import Model
from watcher.swarm.spending import Charge

_IN_A_MESSAGE = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")
_IN_THE_TOTALS = ("inputTokens", "cacheCreationInputTokens", "cacheReadInputTokens", "outputTokens")
_WEB_SEARCH_USD = 0.01
_CHARS_IN_A_TOKEN = 4


@lru_cache(100)
def _listed_rates(tariff: Tariff) -> Rates | None:
    with IMPORTING:  # the list of prices is imported by its first use
        return rates_of(tariff)


class _Tokens(NamedTuple):
    """Counts of tokens, in the order of a charge's."""

    input: int = 0
    cache_writes: int = 0
    cache_reads: int = 0
    output: int = 0

    @property
    def all_input(self) -> int:
        return self.input + self.cache_writes + self.cache_reads

    def plus(self, other: "_Tokens") -> "_Tokens":
        return _Tokens(*map(add, self, other))

    def minus(self, other: "_Tokens") -> "_Tokens":
        return _Tokens(*map(sub, self, other))


_NOTHING = _Tokens()


def _counts_by_model(totals: Json) -> dict[str, _Tokens]:
    return {
        model: _Tokens(*(as_count(as_object(usage).get(name)) for name in _IN_THE_TOTALS))
        for model, usage in totals.items()
    }


def _searches_in(totals: Json) -> int:
    return sum(as_count(as_object(usage).get("webSearchRequests")) for usage in totals.values())


class Meter:
    """The meter of one agent's process. `listed` is the agent's model, where its provider says what that costs."""

    def __init__(self, listed: Model | None, spend: Callable[[Charge], None]) -> None:
        self._listed = listed
        self._spend = spend
        self._own_prices = own_prices()
        self.asked_model = ""  # as Claude Code names it in its totals
        self._answering_model = ""  # as the provider names it, which a gateway may choose
        self._request = _NOTHING  # what the latest request has used
        self._unreported_chars = 0  # of its output, which the provider has not counted yet
        self._streamed = _NOTHING
        self._earlier_totals: Json = {}
        self._totals: Json = {}
        self._side_counts: dict[str, _Tokens] = {}  # as charged
        self._searches = 0
        self._charging = asyncio.Lock()

    def begin(self, totals: Json) -> None:
        """Notes the totals at the start.

        Those of a resumed session hold its earlier attempts, which have been charged.
        """
        self._earlier_totals = self._totals = totals

    async def take_event(self, event: Json) -> None:
        kind = event.get("type")
        if kind == "content_block_delta":
            pieces = as_object(event.get("delta"))
            self._unreported_chars += sum(
                len(str(pieces.get(name, ""))) for name in ("text", "thinking", "partial_json")
            )
        elif kind == "message_start":
            await self.take_cut_off_output()
            message = as_object(event.get("message"))
            self._answering_model = str(message.get("model") or self.asked_model)
            self._request = _NOTHING
            await self._take_usage(as_object(message.get("usage")))
        elif kind == "message_delta" and as_object(event.get("delta")).get("stop_reason"):
            self._unreported_chars = 0
            await self._take_usage(as_object(event.get("usage")))

    async def take_cut_off_output(self) -> None:
        """Charges output that the provider never counted, since its request was cut off, by its length."""
        if self._unreported_chars:
            tokens = self._unreported_chars // _CHARS_IN_A_TOKEN
            self._unreported_chars = 0
            await self._take_usage({"output_tokens": self._request.output + tokens})

    async def take_totals(self, totals: Json) -> None:
        async with self._charging:
            self._totals = totals or self._totals
            await self._charge_side_requests()

    async def _take_usage(self, usage: Json) -> None:
        """Charges what the latest request has newly used. Its input counts from its start, since it may never end."""
        async with self._charging:
            pairs = zip(_IN_A_MESSAGE, self._request, strict=True)
            counts = _Tokens(*(as_count(usage.get(name)) or known for name, known in pairs))
            more = counts.minus(self._request)
            self._request = counts
            self._streamed = self._streamed.plus(more)
            await self._charge(self._answering_model, more, input_tokens=counts.all_input)
            await self._charge_side_requests()

    async def _charge_side_requests(self) -> None:
        """Charges what Claude Code's totals hold beyond the requests that the stream has shown."""
        earlier = _counts_by_model(self._earlier_totals)
        reported = _counts_by_model(self._totals)
        unmatched = self._streamed
        for model in sorted(reported, key=lambda model: model != self.asked_model):  # the agent's own model first
            growth = reported[model].minus(earlier.get(model, _NOTHING))
            new = _Tokens(*(max(0, count) for count in growth))
            in_stream = _Tokens(*map(min, new, unmatched))
            unmatched = unmatched.minus(in_stream)
            side = new.minus(in_stream)
            uncharged = side.minus(self._side_counts.get(model, _NOTHING))
            self._side_counts[model] = side
            if model == self.asked_model:
                await self._charge(self._answering_model or model, uncharged)
            else:
                await self._charge(model, uncharged)
        searches = _searches_in(self._totals) - _searches_in(self._earlier_totals)
        if searches > self._searches:
            self._spend(Charge(self.asked_model, _NOTHING, (), (searches - self._searches) * _WEB_SEARCH_USD))
            self._searches = searches

    async def _charge(self, model: str, counts: _Tokens, input_tokens: int = 0) -> None:
        if any(counts):
            name = one_line(model, 200)
            self._spend(Charge(name, counts, await self._rates(name, input_tokens)))

    async def _rates(self, model: str, input_tokens: int) -> Rates | None:
        """Gives the model's price: the person's own, else the provider's, else the published one."""
        is_agents = model in (self._answering_model, self.asked_model)
        for name in (model, self.asked_model) if is_agents else (model,):
            if (rates := own_rates(name, self._own_prices)) is not None:
                return rates
        if self._listed and is_agents and (rates := self._listed.rates_at(input_tokens)) is not None:
            return rates
        tariff = Tariff(model, False, False, size_class(input_tokens), now_ms() // DAY_MS)
        return await asyncio.to_thread(_listed_rates, tariff)
