"""Keeps a dict from growing without bound."""

from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


def put_newest(entries: dict[Key, Value], key: Key, value: Value, most: int) -> None:
    """Makes this the last entry, and drops the first if there are then more than `most`."""
    entries.pop(key, None)
    entries[key] = value
    if len(entries) > most:
        del entries[next(iter(entries))]
