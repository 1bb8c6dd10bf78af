"""A fast look at raw bytes, which rules most records out of a search.

Hyperscan gets only literals, and `re` checks what it finds: the regular expressions of its Vectorscan 5.4.12 miss
matches, depending on where they lie in the data.
"""

import json
import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

import hyperscan

# The screen shows none of these between two letters. A link's target or a terminal's code is not followed to its end.
_MARKS, _INTERRUPTIONS = (b"*", b"`", b"~", b"["), (b"](", rb"\u001b", b"\x1b")
_WORDS, _WORD_CHARS, _MAX_SPELLINGS = 3, 12, 64
# Each costs a call into Python. Data with more of them passes.
_MAX_FALSE_STARTS = 2000
# Letters that are not the upper case of their own lower case. That of the dotted I is an i and a dot.
_ODD_CAPITALS = {"\u03c9": "\u2126", "\u00e5": "\u212b", "\u00df": "\u1e9e", "\u03b8": "\u03f4"}
_DOTTED_I = "i\u0307"

# The ways to write one.
_Letter = tuple[bytes, ...]


def _kind(char: str) -> str:
    return "" if (not char.isalnum() and char.isascii()) or char.isspace() else "ascii" if char.isascii() else "wide"


def _letter(char: str) -> _Letter:
    """In either case, composed or apart, as written and as a writer that keeps to ASCII would escape it."""
    if char.isascii():
        return (char.encode(),)
    composed = {char, char.upper(), _ODD_CAPITALS.get(char, char)}
    cases = sorted(composed | {unicodedata.normalize("NFD", case) for case in composed})
    return tuple(map(str.encode, (*cases, *(json.dumps(case)[1:-1] for case in cases))))


def _either(spellings: tuple[bytes, ...]) -> bytes:
    return b"(?:%s)" % b"|".join(map(re.escape, spellings))


def _pattern(letters: list[_Letter]) -> re.Pattern[bytes]:
    """The word, or its start up to an interruption."""
    pattern = _either(letters[-1])
    for letter in reversed(letters[:-1]):
        pattern = b"%s%s*+(?:%s|%s)" % (_either(letter), _either(_MARKS), _either(_INTERRUPTIONS), pattern)
    return re.compile(pattern, re.IGNORECASE)


def _beginnings(letters: list[_Letter]) -> list[bytes]:
    """Every match of the pattern begins with one of these."""
    whole, broken = list(letters[0]), list[bytes]()
    for letter in letters[1:]:
        if len(whole) * len(letter) > _MAX_SPELLINGS:
            break
        # With what follows each: many long literals scan twice as fast as a few short ones.
        marks = [mark + following for mark in _MARKS for following in (*_MARKS, *_INTERRUPTIONS, *letter)]
        broken += (start + gap for start in whole for gap in (*marks, *_INTERRUPTIONS))
        whole = [start + spelling for start in whole for spelling in letter]
    return whole + broken


class _Word:
    """Any thread may scan, and does so without the GIL."""

    def __init__(self, word: str) -> None:
        letters = list(map(_letter, word[:_WORD_CHARS]))
        self._match, self._literals = _pattern(letters).match, _beginnings(letters)
        self._database, self._own = hyperscan.Database(), threading.local()
        numbers = list(range(len(self._literals)))
        self._database.compile(self._literals, numbers, flags=[hyperscan.HS_FLAG_CASELESS] * len(numbers), literal=True)

    def end_in(self, data: bytes | memoryview) -> int:
        """Where the beginning of the first match ends, or 0."""
        found = false_starts = 0

        def stop(number: int, _start: int, end: int, *_: object) -> bool:
            nonlocal found, false_starts
            if self._match(data, end - len(self._literals[number])) or false_starts == _MAX_FALSE_STARTS:
                found = end
            false_starts += 1
            return bool(found)

        if not hasattr(self._own, "scratch"):
            self._own.scratch = hyperscan.Scratch(self._database)
        with suppress(hyperscan.ScanTerminated):
            self._database.scan(data, stop, scratch=self._own.scratch)  # type: ignore[type-var]
        return found


class Sieve:
    def __init__(self, text: str) -> None:
        words = {"".join(run) for kind, run in groupby(text.replace(_DOTTED_I, " "), _kind) if kind}
        self._words = tuple(map(_Word, sorted(words, key=lambda word: (-len(word.encode()), word))[:_WORDS]))

    def passes(self, data: bytes) -> bool:
        """Of whole records, or of plain text, in UTF-8."""
        return all(word.end_in(data) for word in self._words)

    def lines_in(self, data: bytes, end: int) -> Iterator[bytes]:
        """Those that pass, before `end`."""
        view, start = memoryview(data), 0
        while start < end:
            words = self._words
            if not (found := words[0].end_in(view[start:end]) if words else 1):
                return
            last = start + found - 1
            first, start = data.rfind(b"\n", 0, last) + 1, data.find(b"\n", last, end) + 1 or end
            if missing := next((word for word in words[1:] if not word.end_in(view[first:start])), None):
                # It may be the rarer one.
                self._words = (missing, *(word for word in words if word is not missing))
            else:
                yield data[first:start]
