"""Narrows untrusted JSON: a field of the wrong type counts as absent."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any

import orjson

Json = dict[str, Any]

EPOCH, MILLISECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(milliseconds=1)
# Times outside 1973 to 2286 are placeholders or damage, and would stretch every axis.
EARLIEST_MS, LATEST_MS = 10**11, 10**13
# Keeps any sum of counts inside 64 bits.
_MAX_COUNT = 10**10


def as_text(value: object) -> str:
    return value if type(value) is str else ""


def as_object(value: object) -> Json:
    return value if type(value) is dict else {}


def as_objects(value: object) -> list[Json]:
    return [item for item in value if type(item) is dict] if type(value) is list else []


def as_count(value: object) -> int:
    if type(value) is int:
        return value if 0 <= value < _MAX_COUNT else 0
    if type(value) is str and value.isdecimal() and len(value) < 10:
        return int(value)
    return int(value) if type(value) is float and 0 <= value < _MAX_COUNT else 0


def as_id(value: object) -> str:
    return str(value) if type(value) in (str, int) else ""


def as_json(value: object, indent: bool = False) -> str:
    """Returns JSON text. On one line the keys are sorted, so that a preview does not depend on how a log was saved."""
    try:
        return orjson.dumps(value, option=orjson.OPT_INDENT_2 if indent else orjson.OPT_SORT_KEYS).decode()
    except TypeError:
        return '"(nested too deeply to show)"'


def as_time(value: Any) -> int | None:
    """Reads ISO 8601 (UTC unless it says otherwise), or an epoch number of any usual unit, as epoch milliseconds."""
    try:
        moment = datetime.fromisoformat(value)
        if moment.tzinfo is None:
            moment = moment.replace(tzinfo=UTC)
        millis = (moment - EPOCH) // MILLISECOND
    except (TypeError, ValueError, OverflowError):
        return None if value is None else _unusual_time(value)
    return millis if EARLIEST_MS <= millis < LATEST_MS else None


def _unusual_time(value: Any) -> int | None:
    if type(value) is str and value != (tidy := value.upper().replace("/", "-").removesuffix("UTC").strip()):
        return as_time(tidy)
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    scaled = (number * scale for scale in (1000, 1, 1e-3, 1e-6))
    return next((int(millis) for millis in scaled if EARLIEST_MS <= millis < LATEST_MS), None)


@lru_cache(maxsize=1024)
def _iso_second(second: int) -> str:
    return (EPOCH + timedelta(seconds=second)).isoformat()[:19]


def iso(millis: int | None) -> str | None:
    return None if millis is None else f"{_iso_second(millis // 1000)}.{millis % 1000:03}Z"
