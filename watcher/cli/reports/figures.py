"""Figures as a table shows them."""

from collections.abc import Iterable
from datetime import datetime, tzinfo

from watcher.wire.history import Usage

_UNITS = ((10**9, "B"), (10**6, "M"), (10**3, "k"))
_ID_CHARS = 8


def compact(count: int) -> str:
    size, unit = next(((size, unit) for size, unit in _UNITS if count >= size * 0.9995), (1, ""))
    return f"{count / size:.{int(size > 1 and count < 99.95 * size)}f}{unit}"


def dollars(usage: Usage) -> str:
    """A plus says that some tokens have no price."""
    if (usd := usage["cost_usd"]) is None:
        return "unpriced"
    return ("<$0.01" if 0 < usd < 0.005 else f"${usd:,.2f}") + "+" * bool(usage["unpriced_tokens"])


def moment(iso: str, zone: tzinfo | None) -> str:
    return datetime.fromisoformat(iso).astimezone(zone).strftime("%Y-%m-%d %H:%M")


def short_ids(ids: Iterable[str]) -> dict[str, str]:
    """Of each, a start that no other has."""
    ordered = sorted(ids, key=str.lower)
    shorts = {}
    for index, one in enumerate(ordered):
        neighbours = [other.lower() for other in ordered[max(0, index - 1) : index + 2] if other != one]
        starts = (one[:length] for length in range(_ID_CHARS, len(one)))
        shorts[one] = next((s for s in starts if not any(other.startswith(s.lower()) for other in neighbours)), one)
    return shorts
