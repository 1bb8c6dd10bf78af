"""Decides how long to wait: after a failure, and for a condition."""

import math
import time
from collections.abc import Callable

_POLL_SECONDS = 0.1


class Backoff:
    """Doubles the wait after each failure. A long time without one makes it short again."""

    def __init__(self, shortest: float = 1, longest: float = 60) -> None:
        self._shortest = shortest
        self._longest = longest
        self._seconds = shortest
        self._retried_at = -math.inf

    def after_failure(self) -> float:
        """Returns the seconds to wait before the next try."""
        now = time.monotonic()
        has_worked_long = now - self._retried_at > self._longest
        self._seconds = self._shortest if has_worked_long else min(2 * self._seconds, self._longest)
        self._retried_at = now + self._seconds
        return self._seconds

    def reset(self) -> None:
        """Makes the next wait the shortest."""
        self._retried_at = -math.inf


def wait_until(condition: Callable[[], object], seconds: float) -> bool:
    """Blocks until the condition holds or the time is over, and returns whether it holds."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True
