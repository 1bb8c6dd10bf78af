"""A long part comes in pages, so that neither the renderer nor the browser gets more than it can draw at once."""

from bisect import bisect_right
from itertools import accumulate, pairwise
from math import ceil

from msgspec.structs import replace

from watcher.analysis.needle import Needle
from watcher.model.parts import Part
from watcher.model.preview import strip_ansi

# An opened card shows a longer text in several pages.
PAGE_CHARS = 20_000
# A page's start moves back by at most this much to reach the start of a line, or else of a colour code.
_LINE_SEARCH_CHARS = 2000
_ESCAPE_CHARS = 70


def page_count(part: Part) -> int:
    if part.form == "image":
        return 1
    return max(1, ceil(len(part.text) / PAGE_CHARS))


def _page_start(text: str, page: int) -> int:
    """A page starts at the start of a line where one is near, and never inside a colour code."""
    start = page * PAGE_CHARS
    if not 0 < start < len(text):
        return start
    newline = text.rfind("\n", start - _LINE_SEARCH_CHARS, start)
    if newline >= 0:
        return newline + 1
    escape = text.rfind("\x1b", start - _ESCAPE_CHARS, start)
    return escape if escape >= 0 else start


def page_of(part: Part, page: int) -> Part:
    if page_count(part) == 1:
        return part
    start, end = _page_start(part.text, page), _page_start(part.text, page + 1)
    first_line = part.first_line and part.first_line + part.text.count("\n", 0, start)
    return replace(part, text=part.text[start:end].removesuffix("\n"), first_line=first_line)


def page_texts(part: Part) -> list[str]:
    """Return the text of each page, as it is copied and searched."""
    if part.form == "image":
        return [""]
    edges = (_page_start(part.text, page) for page in range(page_count(part) + 1))
    return [strip_ansi(part.text[start:end]) for start, end in pairwise(edges)]


def page_with(part: Part, query: str) -> int:
    """Return the page on which the query's first match begins, or the first page if nothing matches."""
    if not query or page_count(part) == 1:
        return 0
    pages = [text.lower() for text in page_texts(part)]
    found = Needle(query).search("".join(pages), part.form == "markdown")
    return bisect_right(list(accumulate(map(len, pages))), found.start()) if found else 0
