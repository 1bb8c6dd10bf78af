"""Finds a time zone by its name."""

from datetime import tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from watcher.base.errors import Refusal

# Until a zone is chosen, the clock beside the cards is China's, and days are the reader's own.
DEFAULT_CLOCK, LOCAL = "Asia/Shanghai", "local"


def zone_named(name: str) -> tzinfo | None:
    """Returns the zone. None stands for this machine's own zone, as it does in `datetime`."""
    try:
        return None if name == LOCAL else ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise Refusal(f"unknown time zone {name!r}; give an IANA name such as Europe/Berlin, or {LOCAL}") from None
