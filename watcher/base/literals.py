"""Finds many fixed strings in one pass over a text.

Hyperscan does that several times as fast as `re`, but has no build for Windows on Arm. There `re` finds the same.
"""

import re
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

try:
    import hyperscan
except ModuleNotFoundError:
    HAS_HYPERSCAN = False
else:
    HAS_HYPERSCAN = True

# `re` looks only for this many characters of each literal, which keeps its pattern small.
_PREFIX_CHARS = 6


class Occurrence(NamedTuple):
    literal: str
    start: int
    end: int


class ByteScanner:
    """Hyperscan's search for some literals. Any thread may scan, and does so without the GIL."""

    def __init__(self, literals: Sequence[bytes], ignore_case: bool = False) -> None:
        flags = hyperscan.HS_FLAG_CASELESS if ignore_case else 0
        self._database = hyperscan.Database()
        self._database.compile(literals, list(range(len(literals))), flags=[flags] * len(literals), literal=True)
        self._of_thread = threading.local()

    def scan(self, data: bytes | memoryview, on_match: Callable[[int, int, int, int, object], bool | None]) -> None:
        """Calls `on_match` at each match, until it returns True.

        Its first argument is the index of the literal, and its third is where the match ends.
        """
        if not hasattr(self._of_thread, "scratch"):
            self._of_thread.scratch = hyperscan.Scratch(self._database)
        try:
            self._database.scan(data, on_match, scratch=self._of_thread.scratch)  # type: ignore[type-var]
        except hyperscan.ScanTerminated:
            return


class Literals:
    """A set of strings to look for, none of them empty."""

    def __init__(self, literals: Iterable[str]) -> None:
        listed = list(literals)
        self._search = _HyperscanSearch(listed) if HAS_HYPERSCAN and listed else _PrefixSearch(listed)

    def occurrences(self, text: str) -> list[Occurrence]:
        """Returns all of them, also those that overlap, in the order of their ends and then of their starts."""
        found = self._search.find_all(text)
        found.sort(key=lambda occurrence: (occurrence.end, occurrence.start))
        return found

    def any_in(self, text: str) -> bool:
        return bool(self._search.find_all(text))


class _HyperscanSearch:
    def __init__(self, literals: list[str]) -> None:
        self._literals = literals
        self._scanner = ByteScanner([_without_nul(literal.encode()) for literal in literals])

    def find_all(self, text: str) -> list[Occurrence]:
        data = text.encode()
        matches: list[tuple[int, int]] = []
        self._scanner.scan(_without_nul(data), lambda index, _start, byte_end, *_: matches.append((byte_end, index)))
        found = []
        bytes_counted = end = 0
        for byte_end, index in sorted(matches):
            end += len(data[bytes_counted:byte_end].decode())  # Hyperscan counts bytes, and callers count characters
            bytes_counted = byte_end
            literal = self._literals[index]
            found.append(Occurrence(literal, end - len(literal), end))
        return found


def _without_nul(data: bytes) -> bytes:
    """Replaces NUL, at which Hyperscan's binding cuts a literal short, with a byte that UTF-8 never has."""
    return data.replace(b"\0", b"\xff")


class _PrefixSearch:
    """Finds the first characters of the literals with `re`, and then looks the whole ones up in a set."""

    def __init__(self, literals: list[str]) -> None:
        self._literals = set(literals)
        self._lengths_by_prefix: defaultdict[str, set[int]] = defaultdict(set)
        prefix = None
        for literal in sorted(self._literals):
            if prefix is None or not literal.startswith(prefix):  # so that no prefix begins with another
                prefix = literal[:_PREFIX_CHARS]
            self._lengths_by_prefix[prefix].add(len(literal))
        self._prefixes = re.compile(_as_tree(list(self._lengths_by_prefix)) if literals else "(?!)")

    def find_all(self, text: str) -> list[Occurrence]:
        found = []
        start = -1
        while prefix := self._prefixes.search(text, start + 1):
            start = prefix.start()
            for length in self._lengths_by_prefix[prefix[0]]:
                end = start + length
                if end <= len(text) and text[start:end] in self._literals:
                    found.append(Occurrence(text[start:end], start, end))
        return found


def _as_tree(words: list[str]) -> str:
    """Writes sorted words, of which none begins with another, as a pattern that reads a shared start only once."""
    if len(words) == 1:
        return re.escape(words[0])
    branches = (
        re.escape(first) + _as_tree([word[1:] for word in group])
        for first, group in groupby(words, key=lambda word: word[0])
    )
    return f"(?:{'|'.join(branches)})"
