"""A call's input or its result as one line of words."""

import re
from collections.abc import Iterator
from itertools import islice

import orjson

from watcher.base.fields import Json, as_text
from watcher.model.preview import strip_ansi

# Fields with these names hold what there is to say, so they come first and need no label.
_MESSAGE_FIELDS = ("message", "error", "summary", "result", "text", "content", "output", "reason")
# Larger JSON is shown as it came: going through it would hold the event loop.
_MAX_PARSED_CHARS = 500_000
_MAX_FIELDS = 40
_MAX_DEPTH = 4
_FENCE = re.compile(r"`{3,}[\w+#-]*")
EXIT_CODE = re.compile(r"(?:Error: )?Exit code (-?\d{1,9})\n?")


def parsed(text: str) -> Json | list[object] | None:
    """Gives the object or list that a text holds as JSON, or None if it holds neither or is too long."""
    if not text.startswith(("{", "[")) or len(text) > _MAX_PARSED_CHARS:
        return None
    try:
        value: Json | list[object] = orjson.loads(text)
    except ValueError:
        return None
    return value


def fields_in_words(value: object, depth: int) -> Iterator[str]:
    if type(value) is dict:
        # Sorted, so that a preview does not depend on how the log was saved.
        for name in sorted(value, key=lambda name: (name not in _MESSAGE_FIELDS, name)):
            if words := in_words(value[name], depth + 1):
                yield words if name in _MESSAGE_FIELDS and type(value[name]) is str else f"{name}: {words}"
    elif type(value) is list:
        yield from filter(None, (in_words(item, depth + 1) for item in value[:_MAX_FIELDS]))


def in_words(value: object, depth: int = 0) -> str:
    """Puts a value into words: `{"limit": 5, "tags": ["a", "b"]}` reads `limit: 5 · tags: a, b`."""
    if type(value) in (dict, list):
        pieces = islice(fields_in_words(value, depth), _MAX_FIELDS) if depth < _MAX_DEPTH else ["…"]
        return (", " if depth or type(value) is list else " · ").join(pieces)
    if value is None:
        return ""
    return str(value).lower() if type(value) is bool else str(value)


def result_in_words(text: str) -> str:
    """Gives what a result in JSON has to say, or '' for any other result."""
    value = parsed(text.strip())
    if type(value) is dict:
        for name in _MESSAGE_FIELDS:
            if message := as_text(value.get(name)):
                return message
    return in_words(value)


def first_line(text: str, is_output: bool) -> str:
    """Gives the first line that says something. An exit code alone is joined to the line after it.

    `is_output` marks a program's or a file's own text, which stays as it is even if it is JSON.
    """
    words = text if is_output else result_in_words(text) or text
    lines = [line.strip() for line in strip_ansi(words[:4000]).split("\n") if any(map(str.isalnum, line))]
    lines = [line for line in lines if not _FENCE.fullmatch(line)]
    count = 2 if lines and EXIT_CODE.fullmatch(lines[0]) else 1
    return " · ".join(lines[:count]) or text


def texts_in(value: object) -> Iterator[str]:
    """Gives every text and number within a JSON value, in their order."""
    stack = [value]
    while stack:
        item = stack.pop()
        if isinstance(item, dict | list):
            stack += reversed(item.values() if isinstance(item, dict) else item)
        elif item is not None:
            yield str(item)
