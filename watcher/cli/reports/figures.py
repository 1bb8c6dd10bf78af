"""Formats counts, costs, times and ids for the tables of the reports."""

from collections.abc import Iterable

from watcher.receipts.wording import dollars_in_words
from watcher.wire.history import Usage

_UNITS = ((10**9, "B"), (10**6, "M"), (10**3, "k"))
_ID_CHARS = 8


def compact(count: int) -> str:
    """Returns a count with at most three digits, such as 950, 12.3k or 456M."""
    for size, unit in _UNITS:
        if count >= size * 0.9995:  # from here on, the next smaller unit would round to 1000
            decimals = 1 if count < 99.95 * size else 0
            return f"{count / size:.{decimals}f}{unit}"
    return str(count)


def dollars(usage: Usage) -> str:
    """Returns the cost, followed by a plus if some tokens have no price."""
    if (usd := usage["cost_usd"]) is None:
        return "unpriced"
    amount = dollars_in_words(usd)
    return f"{amount}+" if usage["unpriced_tokens"] else amount


def short_ids(ids: Iterable[str]) -> dict[str, str]:
    """Maps each id to a start of it that no other id has."""
    ordered = sorted(ids, key=str.lower)
    shorts = {}
    for index, one in enumerate(ordered):
        neighbours = [other.lower() for other in ordered[max(0, index - 1) : index + 2] if other != one]
        starts = (one[:length] for length in range(_ID_CHARS, len(one)))
        shorts[one] = next((s for s in starts if not any(other.startswith(s.lower()) for other in neighbours)), one)
    return shorts
