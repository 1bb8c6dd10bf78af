"""Defines the kinds of token that have a price of their own, and the sum that turns tokens into dollars."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from operator import mul
from typing import NamedTuple

# Some model's price rises once a request's input is over each of these.
_SIZES = (0, 100_000, 128_000, 200_000, 256_000, 272_000)


class Tariff(NamedTuple):
    """A tariff holds all that decides a token's price."""

    model: str
    is_fast: bool
    is_regional: bool
    over: int  # the request's input is over this many tokens
    day: int  # counted from 1970


# Rates are the dollars for one token of each count in a Usage. The last is the surcharge for caching an hour.
Rates = tuple[float, ...]
# A tariff whose model has no known price has None.
Prices = Mapping[Tariff, Rates | None]


def size_class(size: int) -> int:
    """Gives a tariff's `over` for a request with this much input."""
    return _SIZES[bisect_left(_SIZES, size, 1) - 1]


def cost_of(counts: Iterable[int], rates: Rates) -> float:
    """Gives the dollars for counts in the order of a Usage. The history's reports do the same sum in SQL."""
    return sum(map(mul, counts, rates), 0.0)


def own_rates(model: str, prices: Iterable[str]) -> Rates | None:
    """Finds a model among the user's prices. Cached tokens without a price of their own cost what input does."""
    full_name = model.lower()
    short_name = full_name.rpartition("/")[2]
    for name, *figures in map(str.split, prices):
        if name.lower() in (full_name, short_name):
            input_figure = figures[0]
            per_million = [*figures, input_figure, input_figure][:4]
            fresh, output, cached, written = (float(figure) / 1e6 for figure in per_million)
            return fresh, written, cached, output, 0
    return None


def chosen_prices(
    tariffs: Iterable[Tariff], user_prices: list[str], published: Iterable[Sequence[float] | None]
) -> Prices:
    """Gives each tariff the user's price, or else the published one."""
    return {
        tariff: own_rates(tariff.model, user_prices) or (tuple(rates) if rates else None)
        for tariff, rates in zip(tariffs, published, strict=True)
    }
