"""Masks a report that quotes a few words from each of many sessions, too many to search as an export does.

Most secrets show by their form or by the words beside them. Another is known only from an earlier step, such as
`cat .env`. To find those, a small log is searched whole, and a larger one around each quoted word that could be one.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from watcher.disk.decoding import end_of_log
from watcher.export.redact.finder import Finder
from watcher.export.redact.masker import Masker
from watcher.model.lines import LineReader, Skip
from watcher.model.markdown import rewritten, stretches
from watcher.sources.registry import source_of_log

_SEARCHED_BYTES_OF_LOG = 64 << 20
_SEARCHED_BYTES = 256 << 20
# The rules read about 20 MB in a second. Whole logs may take the first of these, and all records the second.
_WHOLE_BYTES = 1 << 20
_JUDGED_BYTES = 4 << 20
_PLACES_OF_WORD = 3
_MAX_WORDS = 50
# A call tells what its result holds, and lies a few lines before it.
_LINES_BEFORE = 3
_WORD = re.compile(r"[A-Za-z0-9]{5,200}")
_PLAIN_WORD = re.compile(r"[A-Z]?[a-z]{1,11}|[A-Z]{1,11}")


class Passage(NamedTuple):
    text: str  # Markdown, with a log's words in code spans
    logs: tuple[str, ...] = ()  # the paths of the logs that it quotes


def _odd_words(text: str) -> list[bytes]:
    words = (word for stretch in stretches(text) if stretch.is_code for word in _WORD.findall(stretch.text))
    return [word.encode() for word in words if not _PLAIN_WORD.fullmatch(word)]


def _lines_around(data: bytes, words: Iterable[bytes]) -> Iterator[bytes]:
    """Gives the first lines that hold each word, each with a few lines before it."""
    for word in words:
        end = 0
        for _ in range(_PLACES_OF_WORD):
            start = data.find(word, end)
            if start < 0:
                break
            end = data.find(b"\n", start) + 1 or len(data)
            for _ in range(_LINES_BEFORE + 1):
                start = max(0, data.rfind(b"\n", 0, start))
            yield data[start:end] + b"\n"


def _search_logs(finder: Finder, words_by_log: dict[str, dict[bytes, None]]) -> None:
    searched = judged = 0
    for path, words in words_by_log.items():
        if searched > _SEARCHED_BYTES or judged > _JUDGED_BYTES:
            return
        if not words and searched > _WHOLE_BYTES:
            continue
        with suppress(OSError):
            data = end_of_log(path, _SEARCHED_BYTES_OF_LOG if words else _WHOLE_BYTES)
            dialect = source_of_log(path).dialect
            searched += len(data)
            pieces = [data] if searched <= _WHOLE_BYTES else _lines_around(data, list(words)[:_MAX_WORDS])
            for piece in dict.fromkeys(pieces):
                judged += len(piece)
                for _, record in LineReader().feed(piece):
                    if not isinstance(record, Skip):
                        finder.take_record(record, dialect)


def masker_for(passages: list[Passage]) -> Masker:
    """Gives a masker that knows the secrets in the passages. They must quote a log's words unchanged."""
    text = "\n".join(passage.text for passage in passages)
    words_by_log: defaultdict[str, dict[bytes, None]] = defaultdict(dict)
    for passage in passages:
        for log in passage.logs:
            words_by_log[log].update(dict.fromkeys(_odd_words(passage.text)))
    finder = Finder()
    for stretch in dict.fromkeys(stretches(text)):  # each alone, or a secret would seem to go on into the next
        finder.take_text(stretch.text)
    _search_logs(finder, words_by_log)
    return Masker(finder.findings())


def masked_text(passages: list[Passage]) -> str:
    """Joins the passages as lines, and masks the secrets in them."""
    return rewritten("\n".join(passage.text for passage in passages), masker_for(passages).mask)
