"""Keeps the prices that the server has looked up so far."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import closing

from watcher.analysis.cost import Prices, Rates, own_rates
from watcher.base.worker import Worker, WorkerFailed
from watcher.index.usage import Tariff
from watcher.storage.settings_file import own_prices

_MAX_TARIFFS = 20_000
_LOOK_UP_SECONDS = 30
# After a lookup has failed, the next waits this long, since each costs a process.
RETRY_SECONDS = 5.0


class PriceList:
    def __init__(self) -> None:
        self.known: dict[Tariff, Rates | None] = {}
        self._lock = asyncio.Lock()
        self._retry_at = 0.0
        self._own = own_prices()

    def unknown(self, tariffs: Iterable[Tariff]) -> list[Tariff]:
        return [tariff for tariff in tariffs if tariff not in self.known][: _MAX_TARIFFS - len(self.known)]

    async def covering(self, tariffs: Iterable[Tariff]) -> Prices:
        """Returns the prices, with those of these tariffs. What cannot be looked up now is asked for again later."""
        async with self._lock:
            if (own := own_prices()) != self._own:
                self._own = own
                self.known = {}
            if (unknown := self.unknown(tariffs)) and time.monotonic() >= self._retry_at:
                try:
                    self.known |= await _look_up(unknown, own)
                except (OSError, WorkerFailed):
                    self._retry_at = time.monotonic() + RETRY_SECONDS
        return self.known


async def _look_up(tariffs: list[Tariff], own: list[str]) -> dict[Tariff, Rates | None]:
    """Asks a process that holds the price list. A price of the user's own beats a listed one."""
    with closing(Worker("watcher.analysis.prices", quiet=True)) as worker:
        found = await worker.answer_to(list(map(list, tariffs)), _LOOK_UP_SECONDS)
    listed = zip(tariffs, found, strict=True)
    return {tariff: own_rates(tariff.model, own) or (rates and tuple(rates)) for tariff, rates in listed}
