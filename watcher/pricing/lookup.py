"""Looks prices up in a process of its own, since the published list is too large for a lasting one to hold."""

from collections.abc import Sequence

from watcher.base.worker import Worker
from watcher.pricing.rates import Prices, Tariff, chosen_prices

PUBLISHED_PRICES = "watcher.pricing.published"
_LOOK_UP_SECONDS = 60
# A page waits for the answer to a coroutine, so that gives up sooner.
_ANSWER_SECONDS = 30


class PriceLookup:
    """A lookup starts its process at once, which loads the list while its owner does other work.

    Where the process cannot start or fails, it raises OSError or WorkerFailed.
    """

    def __init__(self) -> None:
        self._worker = Worker(PUBLISHED_PRICES, quiet=True)

    def ask(self, tariffs: Sequence[Tariff], user_prices: list[str]) -> Prices:
        (published,) = self._worker.ask(list(map(list, tariffs)), _LOOK_UP_SECONDS)
        return chosen_prices(tariffs, user_prices, published)

    async def answer_to(self, tariffs: Sequence[Tariff], user_prices: list[str]) -> Prices:
        published = await self._worker.answer_to(list(map(list, tariffs)), _ANSWER_SECONDS)
        return chosen_prices(tariffs, user_prices, published)

    def close(self) -> None:
        self._worker.close()
