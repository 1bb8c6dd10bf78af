"""Takes prices from genai-prices, offline. The server asks in a short-lived process, as the tables are large."""

from collections.abc import Collection, Iterator
from datetime import UTC, datetime

from watcher.base.days import DAY_MS
from watcher.base.fields import EARLIEST_MS
from watcher.base.memory import uncollected
from watcher.base.worker import run_worker
from watcher.model.model_names import REGIONAL_FACTOR, fast_factor, plain_name
from watcher.pricing.rates import Prices, Rates, Tariff, chosen_prices

_MODEL_CHARS = 200
# The library prices whole requests, so a rate is found from what this many more tokens add to the price of one.
_PROBE_TOKENS = 1000
# For each count of a Usage, a probe names the library's counts to raise. Its input includes the cached tokens.
_PROBES = (
    ("input_tokens",),
    ("input_tokens", "cache_write_tokens"),
    ("input_tokens", "cache_read_tokens"),
    ("output_tokens",),
    ("input_tokens", "cache_write_tokens", "cache_write_1h_tokens"),
)


def _names(model: str) -> Iterator[tuple[str, str | None]]:
    """Yields the names and providers under which the library may know a model, the most exact first."""
    if "anthropic." in model:
        yield model.rpartition("/")[2], "aws"
    if plain := plain_name(model):
        yield plain, "anthropic"
    elif "/" in model:
        yield model, "openrouter"
        yield model.rpartition("/")[2], None
    else:
        yield model, None


def _listed_rates(name: str, provider: str | None, tariff: Tariff) -> Rates | None:
    from genai_prices import Usage, calc_price

    midnight = tariff.day * DAY_MS
    noon = datetime.fromtimestamp((midnight + DAY_MS // 2) / 1000, UTC) if midnight >= EARLIEST_MS else None

    def price(*raised_counts: str) -> float:
        counts = {"input_tokens": tariff.over + 1}
        for count in raised_counts:
            counts[count] = counts.get(count, 0) + _PROBE_TOKENS
        calculation = calc_price(Usage(**counts), name, provider_id=provider, genai_request_timestamp=noon)
        # The library matches by prefix, and would give a model that it does not know an older one's price.
        if plain_name(calculation.model.id) != plain_name(name):
            raise LookupError
        return float(calculation.total_price)

    try:
        base_price = price()
        rates = [(price(*probe) - base_price) / _PROBE_TOKENS for probe in _PROBES]
    except (LookupError, ValueError):
        return None
    if not any(rates):
        return None
    fresh, written, cached, output, written_for_an_hour = rates
    return fresh, written, cached, output, written_for_an_hour - written


def rates_of(tariff: Tariff) -> Rates | None:
    """Gives the published rates, or None if the model has none, or none for its fast mode."""
    model = tariff.model[:_MODEL_CHARS]
    candidates = (_listed_rates(name, provider, tariff) for name, provider in _names(model))
    rates = next(filter(None, candidates), None)
    is_fast = tariff.is_fast or (model.endswith("-fast") and plain_name(model))
    speed_factor = fast_factor(model) if is_fast else 1
    if rates is None or speed_factor is None:
        return None
    region_factor = REGIONAL_FACTOR if tariff.is_regional else 1
    return tuple(rate * speed_factor * region_factor for rate in rates)


def prices_of(tariffs: Collection[Tariff], user_prices: list[str]) -> Prices:
    """Looks prices up in this process, for one that is short-lived itself."""
    return chosen_prices(tariffs, user_prices, map(rates_of, tariffs))


if __name__ == "__main__":
    with uncollected():
        rates_of(Tariff("claude-sonnet-4-5", False, False, 0, 0))  # loads the list while its parent is still reading
    run_worker(lambda tariffs, reply: reply([rates_of(Tariff(*tariff)) for tariff in tariffs]))
