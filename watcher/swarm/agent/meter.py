"""Turns what one Claude Code process uses into charges, as soon as it is known.

The stream shows the agent's own requests as they happen. Claude Code's totals come later, and also hold its side
requests, such as a web search or a compaction. Whatever they hold beyond the stream is charged too.
"""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from operator import add, sub

from watcher.analysis.cost import own_rates
from watcher.analysis.prices import rates_of
from watcher.base.fields import Json, as_count, as_object
from watcher.disk.files import now_ms
from watcher.disk.settings_file import own_prices
from watcher.index.usage import DAY_MS, Tariff, size_class
from watcher.model.preview import one_line
from watcher.swarm.extra import IMPORTING
from watcher.swarm.services.models import Model
from watcher.swarm.spending import Charge, Counts, Rates

_IN_A_MESSAGE = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")
_IN_THE_TOTALS = ("inputTokens", "cacheCreationInputTokens", "cacheReadInputTokens", "outputTokens")
_NOTHING: Counts = (0, 0, 0, 0)
_WEB_SEARCH_USD = 0.01
_CHARS_IN_A_TOKEN = 4


@lru_cache(100)
def _listed_rates(tariff: Tariff) -> Rates | None:
    with IMPORTING:  # the list of prices is imported by its first use
        return rates_of(tariff)


def _plus(one: Counts, other: Counts) -> Counts:
    return tuple(map(add, one, other))


def _minus(one: Counts, other: Counts) -> Counts:
    return tuple(map(sub, one, other))


def _counts_by_model(totals: Json) -> dict[str, Counts]:
    return {
        model: tuple(as_count(as_object(own).get(name)) for name in _IN_THE_TOTALS) for model, own in totals.items()
    }


def _searches_in(totals: Json) -> int:
    return sum(as_count(as_object(own).get("webSearchRequests")) for own in totals.values())


class Meter:
    def __init__(self, listed: Model | None, spend: Callable[[Charge], None]) -> None:
        """`listed`: the agent's model, where its provider says what it costs."""
        self._listed, self._spend, self._own_prices = listed, spend, own_prices()
        self.asked_model = ""  # as Claude Code names it in its totals
        self._answering_model = ""  # as the provider names it, which a gateway may choose
        self._request, self._unreported_chars = _NOTHING, 0  # of the latest request
        self._streamed = _NOTHING
        self._earlier_totals: Json = {}
        self._totals: Json = {}
        self._side_counts: dict[str, Counts] = {}  # as charged
        self._searches = 0
        self._charging = asyncio.Lock()

    def begin(self, totals: Json) -> None:
        """A resumed session's totals hold its earlier attempts, which have been charged."""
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
            self._answering_model, self._request = str(message.get("model") or self.asked_model), _NOTHING
            await self._take_usage(as_object(message.get("usage")))
        elif kind == "message_delta" and as_object(event.get("delta")).get("stop_reason"):
            self._unreported_chars = 0
            await self._take_usage(as_object(event.get("usage")))

    async def take_cut_off_output(self) -> None:
        """The provider counts a request's output only at its end. Without one, it is estimated from its length."""
        if self._unreported_chars:
            tokens, self._unreported_chars = self._unreported_chars // _CHARS_IN_A_TOKEN, 0
            await self._take_usage({"output_tokens": self._request[-1] + tokens})

    async def take_totals(self, totals: Json) -> None:
        async with self._charging:
            self._totals = totals or self._totals
            await self._charge_side_requests()

    async def _take_usage(self, usage: Json) -> None:
        """A request's input counts from its start, since it may never end."""
        async with self._charging:
            counts = tuple(
                as_count(usage.get(name)) or known for name, known in zip(_IN_A_MESSAGE, self._request, strict=True)
            )
            more, self._request = _minus(counts, self._request), counts
            self._streamed = _plus(self._streamed, more)
            await self._charge(self._answering_model, more, input_tokens=sum(counts[:3]))
            await self._charge_side_requests()

    async def _charge_side_requests(self) -> None:
        earlier, unmatched = _counts_by_model(self._earlier_totals), self._streamed
        reported = _counts_by_model(self._totals)
        for model in sorted(reported, key=lambda model: model != self.asked_model):
            new = tuple(max(0, count) for count in _minus(reported[model], earlier.get(model, _NOTHING)))
            in_stream = tuple(map(min, new, unmatched))
            unmatched, side = _minus(unmatched, in_stream), _minus(new, in_stream)
            more, self._side_counts[model] = _minus(side, self._side_counts.get(model, _NOTHING)), side
            await self._charge((self._answering_model or model) if model == self.asked_model else model, more)
        if (searches := _searches_in(self._totals) - _searches_in(self._earlier_totals)) > self._searches:
            self._spend(Charge(self.asked_model, _NOTHING, (), (searches - self._searches) * _WEB_SEARCH_USD))
            self._searches = searches

    async def _charge(self, model: str, counts: Counts, input_tokens: int = 0) -> None:
        if any(counts):
            name = one_line(model, 200)
            self._spend(Charge(name, counts, await self._rates(name, input_tokens)))

    async def _rates(self, model: str, input_tokens: int) -> Rates | None:
        """A person's own price comes first, then the provider's, then the published one."""
        is_agents = model in (self._answering_model, self.asked_model)
        for name in (model, self.asked_model) if is_agents else (model,):
            if (rates := own_rates(name, self._own_prices)) is not None:
                return rates
        if self._listed and is_agents and (rates := self._listed.rates_at(input_tokens)) is not None:
            return rates
        tariff = Tariff(model, False, False, size_class(input_tokens), now_ms() // DAY_MS)
        return await asyncio.to_thread(_listed_rates, tariff)
