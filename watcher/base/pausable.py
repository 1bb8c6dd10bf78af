"""Long work in the core is a generator that yields now and then, so that its caller can let other work run."""

from collections.abc import Generator
from typing import TypeVar

SLICE_SECONDS = 0.002

T = TypeVar("T")
Work = Generator[None, None, T]


def at_once(work: Work[T]) -> T:
    """Runs the work to its end without a pause, and returns its result."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            return done.value  # type: ignore[no-any-return]
