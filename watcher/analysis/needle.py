"""Words to find, and their match in a card's real text."""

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


def _marks_between(before: str, after: str) -> str:
    """What Markdown may have between two characters on the screen. Never the next one, so nothing backtracks."""
    marks = _INLINE_MARKS + "_" * (not (before.isalnum() and after.isalnum()))
    if after == " ":
        return f"[{re.escape(marks)}]{{0,6}}(?:{_LINK_TARGET})?"
    if before == " ":
        return rf"[\s{re.escape((marks + _BLOCK_MARKS).replace(after, ''))}]{{0,80}}"
    inline = f"[{re.escape(marks.replace(after, ''))}]{{0,6}}"
    return f"{inline}(?:{_LINK_TARGET}{inline})?"


def _letter(char: str) -> str:
    apart = unicodedata.normalize("NFD", char)
    return re.escape(char) if apart == char else f"(?:{re.escape(char)}|{re.escape(apart)})"


class Needle:
    """Case, the amount of white space, and whether an accent is composed or apart do not count.

    web/sources/recording/needle.js matches the same.
    """

    def __init__(self, query: str) -> None:
        self.text = text = " ".join(unicodedata.normalize("NFC", query).lower().split())
        self._plain = re.compile(r"\s+".join("".join(map(_letter, word)) for word in text.split()))
        chars = (r"[\s|]" if char == " " else _letter(char) for char in text)
        gaps = ("", *(_marks_between(*pair) for pair in pairwise(text)))
        self._marked = re.compile("".join(gap + char for gap, char in zip(gaps, chars, strict=False)))

    @cached_property
    def sieve(self) -> "Sieve":
        from watcher.analysis.sieve import Sieve  # its library is large, and most servers never search

        return Sieve(self.text)

    def search(self, text: str, is_markdown: bool = False) -> re.Match[str] | None:
        """`text`: in lower case, without colour codes."""
        return self._plain.search(text) or (self._marked.search(text) if is_markdown else None)

    def is_in(self, text: str, is_markdown: bool = False) -> bool:
        return self.search(strip_ansi(text).lower(), is_markdown) is not None

    def excerpt(self, texts: Iterable[Searched]) -> str | None:
        """The words around the first match, or None."""
        for text, is_markdown in texts:
            text = strip_ansi(text)
            if found := self.search(text.lower(), is_markdown):
                start = max(0, found.start() - 40)
                words = text[start : found.end() + 200]
                is_split = not self._plain.search(found[0])
                return "…" * bool(start) + one_line(
                    re.sub(r"[*`~]|\[|\]\([^)\s]*\)", "", words) if is_split else words, 160
                )
        return None


def needle_of(query: str) -> Needle:
    if not query.strip() or len(query) > MAX_QUERY_CHARS:
        raise Refusal(f"a query has 1 to {MAX_QUERY_CHARS} characters")
    return Needle(query)
