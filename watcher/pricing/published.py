"""Prices, offline, from genai-prices. The server asks in a short-lived process, as the tables are large."""

from collections.abc import Collection, Iterator
from datetime import UTC, datetime

from watcher.base.fields import EARLIEST_MS
from watcher.base.memory import uncollected
from watcher.base.worker import run_worker
from watcher.model.model_names import REGIONAL_FACTOR, fast_factor, plain_name
from watcher.pricing.rates import DAY_MS, Prices, Rates, Tariff, chosen_prices

_TOKENS = 1000
# What each count of a Usage adds to a request. The library counts cached tokens as a part of the input.
_PROBES = (
    ("input_tokens",),
    ("input_tokens", "cache_write_tokens"),
    ("input_tokens", "cache_read_tokens"),
    ("output_tokens",),
    ("input_tokens", "cache_write_tokens", "cache_write_1h_tokens"),
)


def _names(model: str) -> Iterator[tuple[str, str | None]]:
    """The names and providers under which the library may know it, the most exact first."""
    if "anthropic." in model:
        yield model.rpartition("/")[2], "aws"
    if plain := plain_name(model):
        yield plain, "anthropic"
    elif "/" in model:
        yield from ((model, "openrouter"), (model.rpartition("/")[2], None))
    else:
        yield model, None


def _listed_rates(name: str, provider: str | None, tariff: Tariff) -> Rates | None:
    from genai_prices import Usage, calc_price

    began = tariff.day * DAY_MS
    noon = datetime.fromtimestamp((began + DAY_MS // 2) / 1000, UTC) if began >= EARLIEST_MS else None

    def price(*more: str) -> float:
        counts = {"input_tokens": tariff.over + 1}
        counts |= {count: counts.get(count, 0) + _TOKENS for count in more}
        found = calc_price(Usage(**counts), name, provider_id=provider, genai_request_timestamp=noon)
        # The library matches by prefix, and would give a model that it does not know an older one's price.
        if plain_name(found.model.id) != plain_name(name):
            raise LookupError
        return float(found.total_price)

    try:
        least = price()
        rates = [(price(*probe) - least) / _TOKENS for probe in _PROBES]
    except (LookupError, ValueError):
        return None
    return (*rates[:4], rates[4] - rates[1]) if any(rates) else None


def rates_of(tariff: Tariff) -> Rates | None:
    model = tariff.model[:200]
    rates = next(filter(None, (_listed_rates(*name, tariff) for name in _names(model))), None)
    factor = fast_factor(model) if tariff.is_fast or (model.endswith("-fast") and plain_name(model)) else 1
    if rates is None or factor is None:
        return None
    return tuple(rate * factor * (REGIONAL_FACTOR if tariff.is_regional else 1) for rate in rates)


def prices_of(tariffs: Collection[Tariff], own: list[str]) -> Prices:
    """Looks prices up in this process, for one that is short-lived itself."""
    return chosen_prices(tariffs, own, map(rates_of, tariffs))


if __name__ == "__main__":
    with uncollected():
        rates_of(Tariff("claude-sonnet-4-5", False, False, 0, 0))  # loads the list while its parent is still reading
    run_worker(lambda tariffs, reply: reply([rates_of(Tariff(*tariff)) for tariff in tariffs]))
