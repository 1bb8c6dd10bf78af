"""Reads days as people type them, and says how long they are and where they begin in a zone."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo

from watcher.base.errors import Refusal

HOUR_MS = 3_600_000
DAY_MS = 24 * HOUR_MS
# The year comes first: 03/02/2026 is two different days.
_DAY = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?|(\d{4})(\d\d)(\d\d)")
_DAYS_AGO = re.compile(r"(\d{1,4})d")
_NAMED = {"today": "0d", "yesterday": "1d"}
_YEARS = range(1971, 3000)


def day_named(text: str, zone: tzinfo | None) -> date:
    words = unicodedata.normalize("NFKC", text[:40]).strip().lower()
    if ago := _DAYS_AGO.fullmatch(_NAMED.get(words, words)):
        return datetime.now(zone).date() - timedelta(int(ago[1]))
    if found := _DAY.fullmatch(words):
        with suppress(ValueError):
            if (day := date(*map(int, filter(None, found.groups())))).year in _YEARS:
                return day
    raise Refusal(f"invalid date {text[:40]!r}; write it as 2026-03-02, today, yesterday or 7d")


def start_of(day: date, zone: tzinfo | None) -> int:
    """Returns the day's midnight, in epoch milliseconds."""
    return int(datetime.combine(day, time(), zone).timestamp()) * 1000


def local_time(iso: str, zone: tzinfo | None) -> str:
    """Returns an ISO timestamp as the reports show it, to the minute."""
    return datetime.fromisoformat(iso).astimezone(zone).strftime("%Y-%m-%d %H:%M")


def day_of(millis: int, zone: tzinfo | None) -> date:
    return datetime.fromtimestamp(millis // 1000, zone).date()
