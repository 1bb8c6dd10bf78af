"""JSON as one line of words: a teammate's message, a result, or the input of a tool that has no card of its own."""

from collections.abc import Iterator
from itertools import islice

import orjson

from watcher.base.fields import Json, as_text

_SAYING = ("message", "error", "summary", "result", "text", "content", "output", "reason")
_ROUTING = frozenset({"from", "timestamp", "requestId", "request_id", "paneId", "backendType", "success"})
# Larger JSON is shown as it came: going through it would hold the event loop.
_MAX_PARSED_CHARS = 500_000
_MAX_FIELDS, _MAX_DEPTH = 40, 4


def parsed(text: str) -> Json | list[object] | None:
    if not text.startswith(("{", "[")) or len(text) > _MAX_PARSED_CHARS:
        return None
    try:
        value: Json | list[object] = orjson.loads(text)
    except ValueError:
        return None
    return value


def _pieces(value: object, depth: int) -> Iterator[str]:
    if type(value) is dict:
        # Sorted, so that a preview does not depend on how the log was saved.
        for name in sorted(value, key=lambda name: (name not in _SAYING, name)):
            if words := in_words(value[name], depth + 1):
                yield words if name in _SAYING and type(value[name]) is str else f"{name}: {words}"
    elif type(value) is list:
        yield from filter(None, (in_words(item, depth + 1) for item in value[:_MAX_FIELDS]))


def in_words(value: object, depth: int = 0) -> str:
    """`{"limit": 5, "tags": ["a", "b"]}` reads `limit: 5 · tags: a, b`."""
    if type(value) in (dict, list):
        pieces = islice(_pieces(value, depth), _MAX_FIELDS) if depth < _MAX_DEPTH else ["…"]
        return (", " if depth or type(value) is list else " · ").join(pieces)
    return "" if value is None else str(value).lower() if type(value) is bool else str(value)


def message_in_words(message: object) -> str:
    """A message between agents is text, or an object with a type."""
    envelope = parsed(message) if type(message) is str else message
    if type(envelope) is not dict:
        return in_words(message)
    kind = as_text(envelope.get("type")).replace("_", " ").capitalize()
    rest = {name: value for name, value in envelope.items() if name != "type" and name not in _ROUTING}
    return " · ".join(filter(None, (kind, in_words(rest))))


def answer_in_words(text: str) -> str:
    """All that an answer in JSON has to say, a field to a line. Any other text stays as it is."""
    value = parsed(text.strip())
    if type(value) is not dict:
        return in_words(value) or text
    return "\n".join(_pieces({name: field for name, field in value.items() if name not in _ROUTING}, 0)) or "Done"


def result_in_words(text: str) -> str:
    """What a result in JSON has to say, or '' for any other."""
    value = parsed(text.strip())
    if type(value) is dict and (said := next(filter(None, (as_text(value.get(name)) for name in _SAYING)), "")):
        return said
    return in_words(value)
