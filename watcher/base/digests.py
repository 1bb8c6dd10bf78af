"""Makes numbers that stand for texts. Unlike `hash`, they are the same in every process, and can be stored."""

from xxhash import xxh3_64_intdigest


def digest(text: str) -> int:
    """Returns a number that fits 64 signed bits. The history has stored these, so the method must never change."""
    return xxh3_64_intdigest(text.encode()) >> 1
