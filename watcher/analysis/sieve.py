"""The sieve takes a fast look at raw bytes, and rules most records out of a search.

It may let too much through, but never too little. Hyperscan gets only literals, and `re` checks what it finds, because
the regular expressions of its Vectorscan 5.4.12 miss matches, depending on where they lie in the data. Where Hyperscan
is not installed, `re` does all the work.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from watcher.base import literals

# Markdown's marks may stand between two letters that are neighbours on the screen.
_MARKS = (b"*", b"`", b"~", b"[")
# So may a link's target or a terminal's code. The sieve does not follow these to their end, but lets the word pass.
_INTERRUPTIONS = (b"](", rb"\u001b", b"\x1b")
_MAX_WORDS = 3
_MAX_WORD_CHARS = 12
_MAX_SPELLINGS = 64
# Each false start costs a call into Python, so data with more of them passes unread.
_MAX_FALSE_STARTS = 2000
# These capitals are not the upper case of their own lower case.
_ODD_CAPITALS = {"\u03c9": "\u2126", "\u00e5": "\u212b", "\u00df": "\u1e9e", "\u03b8": "\u03f4"}
# The lower case of the dotted I is two characters, which the sieve leaves out.
_DOTTED_I = "i\u0307"

# The ways in which one letter may be written in a log.
_Spellings = tuple[bytes, ...]


def _kind_of(char: str) -> str | None:
    """Returns what the characters of one word have in common, or None for a character that divides words."""
    if char.isascii():
        return "ascii" if char.isalnum() else None
    return None if char.isspace() else "wide"


def _spellings_of(char: str) -> _Spellings:
    """Returns a letter in either case, composed or apart, both as it is and escaped for JSON in ASCII."""
    if char.isascii():
        return (char.encode(),)
    composed = {char, char.upper(), _ODD_CAPITALS.get(char, char)}
    forms = sorted(composed | {unicodedata.normalize("NFD", form) for form in composed})
    escaped = [json.dumps(form).strip('"') for form in forms]
    return tuple(spelling.encode() for spelling in forms + escaped)


def _either(spellings: _Spellings) -> bytes:
    """Returns a pattern for any one of the spellings."""
    if len(spellings) == 1 and spellings[0].isalpha():
        # With its cases spelled out, `re` can skip ahead to a word's first letter.
        return b"(?-i:[%s%s])" % (spellings[0].lower(), spellings[0].upper())
    return b"(?:%s)" % b"|".join(map(re.escape, spellings))


def _pattern_of(letters: list[_Spellings]) -> re.Pattern[bytes]:
    """Returns a pattern for the word, or for its start up to an interruption."""
    pattern = _either(letters[-1])
    for letter in reversed(letters[:-1]):
        pattern = b"%s%s*+(?:%s|%s)" % (_either(letter), _either(_MARKS), _either(_INTERRUPTIONS), pattern)
    return re.compile(pattern, re.IGNORECASE)


def _beginnings_of(letters: list[_Spellings]) -> list[bytes]:
    """Returns literals such that every match of the word's pattern begins with one of them."""
    unbroken = list(letters[0])
    broken: list[bytes] = []
    for letter in letters[1:]:
        if len(unbroken) * len(letter) > _MAX_SPELLINGS:
            break
        # Each mark comes with what follows it, since many long literals scan twice as fast as a few short ones.
        marks = [mark + following for mark in _MARKS for following in (*_MARKS, *_INTERRUPTIONS, *letter)]
        broken += (start + gap for start in unbroken for gap in (*marks, *_INTERRUPTIONS))
        unbroken = [start + spelling for start in unbroken for spelling in letter]
    return unbroken + broken


class _Word:
    """One word of a query. Any thread may look for it."""

    def __init__(self, word: str) -> None:
        letters = [_spellings_of(char) for char in word[:_MAX_WORD_CHARS]]
        self._pattern = _pattern_of(letters)
        self._beginnings = _beginnings_of(letters)
        self._scanner = literals.ByteScanner(self._beginnings, ignore_case=True) if literals.HAS_HYPERSCAN else None

    def find(self, data: bytes | memoryview) -> int | None:
        """Returns the first offset at which the word may begin, or None if it is not in the data."""
        if self._scanner is None:
            match = self._pattern.search(data)
            return match.start() if match else None

        found: int | None = None
        false_starts = 0

        def stop_if_word(index: int, _start: int, end: int, *_: object) -> bool:
            nonlocal found, false_starts
            start = end - len(self._beginnings[index])
            if self._pattern.match(data, start) or false_starts == _MAX_FALSE_STARTS:
                found = start
                return True
            false_starts += 1
            return False

        self._scanner.scan(data, stop_if_word)
        return found

    def is_in(self, data: bytes | memoryview) -> bool:
        return self.find(data) is not None


class Sieve:
    """A sieve lets data pass if each of the query's longest words may be in it."""

    def __init__(self, text: str) -> None:
        runs = groupby(text.replace(_DOTTED_I, " "), _kind_of)
        words = {"".join(run) for kind, run in runs if kind is not None}
        longest_first = sorted(words, key=lambda word: (-len(word.encode()), word))
        self._words = tuple(_Word(word) for word in longest_first[:_MAX_WORDS])

    def passes(self, data: bytes) -> bool:
        """Returns whether the query may be in the data, which is whole records or plain text in UTF-8."""
        return all(word.is_in(data) for word in self._words)

    def lines_in(self, data: bytes, end: int) -> Iterator[bytes]:
        """Yields the lines of `data[:end]` that pass."""
        view = memoryview(data)
        position = 0
        while position < end:
            words = self._words  # another thread may change their order meanwhile
            offset = words[0].find(view[position:end]) if words else 0
            if offset is None:
                return
            line_start = data.rfind(b"\n", 0, position + offset) + 1
            line_break = data.find(b"\n", position + offset, end)
            line_end = end if line_break < 0 else line_break + 1
            missing = next((word for word in words[1:] if not word.is_in(view[line_start:line_end])), None)
            if missing is None:
                yield data[line_start:line_end]
            else:
                # The missing word may be the rarer one, so it is looked for first from now on.
                self._words = (missing, *(word for word in words if word is not missing))
            position = line_end
