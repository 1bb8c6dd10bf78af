"""Puts log text into Markdown, where it stands only in code spans and fences that it cannot close."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from watcher.model.preview import PREVIEW_CHARS, one_line

_BACKTICKS = re.compile("`+")
# No text that `code_span` is given is longer than this.
_MAX_SPAN_CHARS = 16_000
_SPAN = re.compile(rf"(`++)(.{{1,{_MAX_SPAN_CHARS}}}?)(?<!`)\1(?!`)")


def most_backticks(text: str) -> int:
    return max(map(len, _BACKTICKS.findall(text)), default=0)


def code_span(text: str, limit: int = PREVIEW_CHARS + 1) -> str:
    text = one_line(text, limit)
    if not text:
        return ""
    if "`" not in text:
        return f"`{text}`"
    ticks = "`" * (most_backticks(text) + 1)
    return f"{ticks} {text} {ticks}"


class Stretch(NamedTuple):
    text: str
    is_code: bool


def stretches(markdown: str) -> Iterator[Stretch]:
    """Cuts Markdown that was written with `code_span` into the texts of its spans, and what lies between them."""
    end = 0
    for span in _SPAN.finditer(markdown):
        yield Stretch(markdown[end : span.start()], is_code=False)
        yield Stretch(span[2].strip(), is_code=True)
        end = span.end()
    yield Stretch(markdown[end:], is_code=False)


def rewritten(markdown: str, change: Callable[[str], str]) -> str:
    """Changes each of the `stretches` by itself, so that no change can take a span's end away."""
    return "".join(
        code_span(change(text), _MAX_SPAN_CHARS) if is_code else change(text) for text, is_code in stretches(markdown)
    )
