"""This process words a notification.

Text from a log is redacted, and made harmless for any service that might read it as markup.
"""

import os
import re
from collections.abc import Sequence
from typing import Any

import msgspec

from watcher.base.worker import Reply, run_worker
from watcher.disk.decoding import end_of_log
from watcher.export.redact.finder import Finder
from watcher.export.redact.masker import Masker
from watcher.model.lines import LineReader, Skip
from watcher.model.preview import ending, one_line
from watcher.notify.items import Item, joined
from watcher.sources.registry import source_of_log

_TEXT_CHARS = 400
_LISTED_CHARS = 160
_TITLE_CHARS = 60
# A secret may be known as one only from an earlier step.
_SEARCHED_BYTES = 8 << 20
# Services differ in what they escape, so each mark that could mention, link or format becomes one that looks like it.
_MARKS = re.compile(r"[@`*\[\]\\]|<(?=\S)|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|~(?!/)|\|(?=\|)|:(?=//)|(?<=www)\.")
_LOOKALIKES = dict(zip("@`*[]\\<&_~|:.", "＠ʼ∗［］⧵＜＆＿∼¦꞉․", strict=True))


def _masker(items: Sequence[Item]) -> Masker:
    finder = Finder()
    for path in {os.fsdecode(item.log) for item in items if item.log}:
        dialect = source_of_log(path).dialect
        for _, record in LineReader().feed(end_of_log(path, _SEARCHED_BYTES)):
            if not isinstance(record, Skip):
                finder.take_record(record, dialect)
    for item in items:
        finder.take_text("\n".join((item.text, item.title, *item.receipt)))
    return Masker(finder.findings())


def inert(text: str) -> str:
    """Replace each character that a service might read as markup by one that looks like it."""
    return _MARKS.sub(lambda mark: _LOOKALIKES[mark[0]], text)


def worded(items: Sequence[Item], count: int) -> tuple[str, str]:
    """Return a notification's title and body."""
    masker = _masker(items)

    def safe(text: str, limit: int) -> str:
        return inert(one_line(masker.mask(text), limit))

    def text_of(item: Item, limit: int) -> str:
        if not item.kind.startswith("Done"):
            return safe(item.text, limit)
        message = inert(ending(one_line(masker.mask(item.text), 2 * _TEXT_CHARS), limit))
        return "\n".join([*(safe(line, limit) for line in item.receipt), message])

    heads = [f"{one.kind}: {safe(one.title, _TITLE_CHARS)} ({safe(one.project, _TITLE_CHARS)})" for one in items]
    limit = _TEXT_CHARS if count == 1 else _LISTED_CHARS
    return joined(heads, [f"{text_of(item, limit)}\n{item.link}" for item in items], count)


def _answer(order: dict[str, Any], reply: Reply) -> None:
    reply(worded(msgspec.convert(order["items"], list[Item]), order["count"]))


if __name__ == "__main__":
    run_worker(_answer)
