"""Cuts a stream of UTF-8 into JSON objects, whatever the writes' boundaries and the damage."""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from typing import Any, TypeVar

import orjson
from msgspec import Struct

from watcher.base.fields import Json
from watcher.wire.enums import SkipReason

# A 13 MB result is logged twice on its line; a 200 MB line must not be held in memory.
MAX_LINE_BYTES = 64 << 20
# Parsing cannot be paused, and takes its time and memory by the object.
MAX_LINE_OBJECTS = 500_000
# Each failed attempt at finding a record in a damaged line can cost a pass over that line.
_MAX_SALVAGE_ATTEMPTS = 64
# A longer unfinished line is tried only when it ends like a record, or each write would cost a pass over it.
_EAGER_BYTES = 1 << 20
# orjson cannot write more than 254 levels, so the lenient path keeps fewer.
MAX_DEPTH = 200

# A record's offset and length in one integer: the index holds hundreds of thousands.
Span = int
_LENGTH_BITS = 27

_PADDING = re.compile("[ \t\r\n\0\ufeff\x1a]*")
_SURROGATE = re.compile("[\ud800-\udfff]")
# This decodes damage reversibly, so that offsets in the text map back to bytes.
_REVERSIBLY = "surrogateescape"
_OPENING_BRACE, _NEWLINE = b"{\n"
_DECODER = json.JSONDecoder(strict=False)


def span_of(offset: int, length: int) -> Span:
    return offset << _LENGTH_BITS | length


def extent(span: Span) -> tuple[int, int]:
    """Gives a span's offset and length."""
    return divmod(span, 1 << _LENGTH_BITS)


class Skip(Struct):
    """A skip is a line, or part of one, that held no record."""

    line: int
    reason: SkipReason


Item = tuple[Span, Json | Skip]
Brief = TypeVar("Brief")
# A shortcut is a quicker reader of the lines that it knows. It gives None for any other.
Shortcut = Callable[[bytes], Brief | None]


def scrub(text: str) -> str:
    """Replaces lone surrogates, which nothing downstream can write."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def cleaned(value: Any, depth: int = 0) -> Any:
    """Gives a JSON value without what orjson cannot write: lone surrogates, huge numbers and very deep nesting."""
    if isinstance(value, str):
        return scrub(value)
    if depth > MAX_DEPTH:
        return None
    if isinstance(value, dict):
        return {scrub(key): cleaned(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [cleaned(item, depth + 1) for item in value]
    if isinstance(value, int | float) and not (abs(value) < 2**63 and math.isfinite(value)):
        return None
    return value


def parse_record(data: bytes) -> Json:
    """Parses the bytes at a span that a LineReader gave. The object is empty if the file has changed since."""
    try:
        value = orjson.loads(data)
    except ValueError:
        try:
            value = cleaned(_DECODER.decode(data.decode(errors=_REVERSIBLY)))
        except (ValueError, RecursionError):
            return {}
    return value if type(value) is dict else {}


def _whole_object(line: bytes | bytearray) -> Json | None:
    """Parses a line that begins with a brace, or gives None if it is not exactly one object."""
    try:
        value: Json = orjson.loads(line)
    except ValueError:
        return None
    return value


def _after_padding(text: str, start: int) -> int:
    match = _PADDING.match(text, start)
    return match.end() if match else start


def _object_at(text: str, start: int) -> tuple[Json, int] | None:
    if not text.startswith("{", start):
        return None
    try:
        return _DECODER.raw_decode(text, start)
    except (ValueError, RecursionError):
        return None


def _next_record(text: str, start: int) -> int:
    """Finds where a whole record follows damage. An object nested in a cut record is followed by `,` or a bracket."""
    failures = 0
    while failures < _MAX_SALVAGE_ATTEMPTS:
        start = text.find("{", start)
        if start < 0:
            break
        parsed = _object_at(text, start) if text[start + 1 : start + 2] in ('"', " ") else None
        if parsed is None:
            if text.startswith('{"', start):
                failures += 1
            start += 1
            continue
        value, end = parsed
        following = _after_padding(text, end)
        if value.keys() & {"uuid", "sessionId", "message"} and text[following : following + 1] in ("", "{"):
            return start
        start = end
    return len(text)


class LineReader:
    """A reader is fed a file's bytes in order. Started at an offset, it drops the line that the offset falls in."""

    def __init__(self, offset: int = 0) -> None:
        self._offset = offset  # of the first byte in _unfinished
        self._unfinished = bytearray()  # the start of a line whose end has not come yet
        self._is_dropping = offset > 0  # the rest of the current line is passed over
        self._line_number = 1

    def feed(self, data: bytes) -> Iterator[Item]:
        return self.feed_through(data, _whole_object)

    def feed_through(self, data: bytes, shortcut: Shortcut[Brief]) -> Iterator[tuple[Span, Brief | Json | Skip]]:
        for line in BytesIO(data):
            size = len(line)
            if self._unfinished or self._is_dropping or line[-1] != _NEWLINE or size > MAX_LINE_BYTES:
                yield from self._take_piece(line, line[-1] == _NEWLINE, shortcut)
                continue
            value = (shortcut(line) or _whole_object(line)) if line[0] == _OPENING_BRACE else None
            if value is not None:
                yield self._offset << _LENGTH_BITS | size, value  # `span_of`, without a call for each line
            else:
                yield from self._salvage(line, is_finished=True)
            self._offset += size
            self._line_number += 1

    def flush(self) -> Iterator[Item]:
        """Gives the whole records on a last line that has no newline yet. Call it at the end of the file."""
        unfinished = self._unfinished
        if self._is_dropping or not unfinished:
            return
        if len(unfinished) > _EAGER_BYTES and not unfinished[-8:].rstrip(b"\0\r\t ").endswith(b"}"):
            return
        if self._has_too_many_objects(unfinished):
            return
        end = self._offset
        for span, item in self._salvage(bytes(unfinished), is_finished=False):
            offset, length = extent(span)
            end = offset + length
            yield span, item
        del unfinished[: end - self._offset]
        self._offset = end

    @property
    def used(self) -> int:
        """Gives the offset from which another reader could go on."""
        return self._offset

    @property
    def holds_other_text(self) -> bool:
        """Tells whether the unfinished line can never become a record."""
        start = self._unfinished[:64].decode(errors="ignore")
        return not self._is_dropping and start[_after_padding(start, 0) :][:1] not in ("", "{")

    def _take_piece(
        self, piece: bytes, ends_line: bool, shortcut: Shortcut[Brief]
    ) -> Iterator[tuple[Span, Brief | Json | Skip]]:
        unfinished = self._unfinished
        unfinished += piece
        if not self._is_dropping and len(unfinished) > MAX_LINE_BYTES:
            self._is_dropping = True
            yield span_of(self._offset, 0), Skip(self._line_number, "too_long")
        if ends_line and not self._is_dropping:
            yield from self._items_of_line(unfinished, shortcut)
        if ends_line or self._is_dropping:
            self._offset += len(unfinished)
            self._unfinished = bytearray()
        if ends_line:
            self._is_dropping = False
            self._line_number += 1

    def _has_too_many_objects(self, line: bytearray) -> bool:
        """Estimates without parsing. Inside a string a quote is escaped, so this counts little but objects."""
        if len(line) < 3 * MAX_LINE_OBJECTS:
            return False
        return sum(line.count(start) for start in (b'{"', b"{},", b"[],")) > MAX_LINE_OBJECTS

    def _items_of_line(self, line: bytearray, shortcut: Shortcut[Brief]) -> Iterable[tuple[Span, Brief | Json | Skip]]:
        if self._has_too_many_objects(line):
            return [(span_of(self._offset, 0), Skip(self._line_number, "too_many_objects"))]
        if line[0] == _OPENING_BRACE:
            brief = shortcut(bytes(line)) if len(line) < _EAGER_BYTES else None  # a huge line is not copied
            value = brief or _whole_object(line)
            if value is not None:
                return [(span_of(self._offset, len(line)), value)]
        return self._salvage(bytes(line), is_finished=True)

    def _salvage(self, line: bytes, is_finished: bool) -> Iterator[Item]:
        """Gives every whole record on a line that is not exactly one record."""
        text = line.decode(errors=_REVERSIBLY)
        position = 0  # in characters
        used = 0  # the same place, in bytes
        while (start := _after_padding(text, position)) < len(text):
            item: Json | Skip
            if parsed := _object_at(text, start):
                value, end = parsed
                item = cleaned(value)
            elif is_finished:
                end = _next_record(text, start + 1)
                item = Skip(self._line_number, _why_not_a_record(text[start:end]))
            else:
                break
            used += len(text[position:start].encode(errors=_REVERSIBLY))
            length = len(text[start:end].encode(errors=_REVERSIBLY))
            yield span_of(self._offset + used, length), item
            used += length
            position = end


def _why_not_a_record(text: str) -> SkipReason:
    if text.startswith("{"):
        return "cut_record"
    try:
        orjson.loads(text)
    except ValueError:
        return "not_json"
    return "not_a_record"
