"""A needle is the words to find. It looks for them in a card's real text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from watcher.base.errors import Refusal
from watcher.model.calls import Searched
from watcher.model.preview import one_line, strip_ansi
from watcher.wire.limits import MAX_QUERY_CHARS

if TYPE_CHECKING:
    from watcher.analysis.sieve import Sieve

# A text, and whether it is drawn as Markdown.

_INLINE_MARKS = "*`~[\\"
_BLOCK_MARKS = "|#>"
_LINK_TARGET = r"\]\([^)\s]{0,500}\)"
_HIDDEN_IN_EXCERPT = re.compile(r"[*`~]|\[|\]\([^)\s]*\)")
_CHARS_BEFORE = 40
_CHARS_AFTER = 200
_EXCERPT_CHARS = 160


def _marks_between(before: str, after: str) -> str:
    """Returns a pattern for the Markdown that may stand between two characters that are neighbours on the screen.

    The pattern never matches `after` itself, so nothing backtracks.
    """
    marks = _INLINE_MARKS
    if not (before.isalnum() and after.isalnum()):
        marks += "_"  # within a word an underscore is no mark
    if after == " ":
        return f"[{re.escape(marks)}]{{0,6}}(?:{_LINK_TARGET})?"
    if before == " ":
        return rf"[\s{re.escape((marks + _BLOCK_MARKS).replace(after, ''))}]{{0,80}}"
    inline = f"[{re.escape(marks.replace(after, ''))}]{{0,6}}"
    return f"{inline}(?:{_LINK_TARGET}{inline})?"


def _letter(char: str) -> str:
    """Returns a pattern for a character, with its accent composed or apart."""
    apart = unicodedata.normalize("NFD", char)
    return re.escape(char) if apart == char else f"(?:{re.escape(char)}|{re.escape(apart)})"


def _plain_pattern(text: str) -> re.Pattern[str]:
    """Returns a pattern for the words with any white space between them."""
    return re.compile(r"\s+".join("".join(map(_letter, word)) for word in text.split()))


def _markdown_pattern(text: str) -> re.Pattern[str]:
    """Returns a pattern for Markdown that shows the words once it is drawn."""
    pattern = _letter(text[:1])
    for before, char in pairwise(text):
        pattern += _marks_between(before, char)
        pattern += r"[\s|]" if char == " " else _letter(char)
    return re.compile(pattern)


class Needle:
    """A needle ignores case, the amount of white space, and whether an accent is composed or apart.

    web/sources/recording/needle.js matches in the same way.
    """

    def __init__(self, query: str) -> None:
        self.text = " ".join(unicodedata.normalize("NFC", query).lower().split())
        self._plain = _plain_pattern(self.text)
        self._in_markdown = _markdown_pattern(self.text)

    @cached_property
    def sieve(self) -> "Sieve":
        from watcher.analysis.sieve import Sieve  # its library is large, and most servers never search

        return Sieve(self.text)

    def search(self, text: str, is_markdown: bool = False) -> re.Match[str] | None:
        """Returns the first match in a text that is already in lower case and has no colour codes."""
        found = self._plain.search(text)
        if found is None and is_markdown:
            return self._in_markdown.search(text)
        return found

    def is_in(self, text: str, is_markdown: bool = False) -> bool:
        return self.search(strip_ansi(text).lower(), is_markdown) is not None

    def excerpt(self, texts: Iterable[Searched]) -> str | None:
        """Returns the words around the first match in any of the texts, or None."""
        for coloured, is_markdown in texts:
            text = strip_ansi(coloured)
            if found := self.search(text.lower(), is_markdown):
                return self._words_around(found, text)
        return None

    def _words_around(self, found: re.Match[str], text: str) -> str:
        start = max(0, found.start() - _CHARS_BEFORE)
        words = text[start : found.end() + _CHARS_AFTER]
        is_split_by_marks = not self._plain.search(found[0])
        if is_split_by_marks:
            words = _HIDDEN_IN_EXCERPT.sub("", words)
        excerpt = one_line(words, _EXCERPT_CHARS)
        return f"…{excerpt}" if start > 0 else excerpt


def needle_of(query: str) -> Needle:
    """Returns the needle for a user's query, or refuses one that is empty or too long."""
    if not query.strip() or len(query) > MAX_QUERY_CHARS:
        raise Refusal(f"a query has 1 to {MAX_QUERY_CHARS} characters")
    return Needle(query)
