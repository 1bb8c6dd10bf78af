"""Finds the secrets in a result whose call has named them. printers.py knows those commands."""

import html
import re
from collections.abc import Iterator

import orjson

from watcher.base.fields import Json, as_id, as_object, as_text
from watcher.dialects.claude.results import EXIT_CODE, content_text, readable
from watcher.export.redact.findings import Finding
from watcher.export.redact.printers import Printer, Printing, kind_in_file, printing_of
from watcher.export.redact.rules.names import PIN_DIGITS
from watcher.export.redact.values import is_message, is_path, is_placeholder, looks_generated, pin_reach, reach_of
from watcher.model.preview import strip_ansi
from watcher.wire.enums import SecretKind

_MAX_WAITING, _MAX_OUTPUT_CHARS, _MAX_DEPTH = 1000, 100_000, 8
_LINE_NUMBER = re.compile(r"^ {0,9}\d{1,7}[\t→]", re.MULTILINE)
_FAILURE = re.compile(
    r"(?i)no such file|not found|is a directory|permission denied|^\W*(?:error|warning|fatal)\b|^\(.* no output\)$"
    r"|^-----|^shell cwd was reset|^the user doesn't want|^\[request interrupted|^command running in background"
    r"|^couldn't |^container \S+ +\w+$|^running .* on "
)
# Other rules read such a line.
_SETTING = re.compile(r"(?:\S+:)?\s*(?:export )?[\w.-]+=[^=]|\s*[\w.-]+:(?: |\Z)|\s*#|[{\[]\Z|\S+://")
_PAIR = re.compile(r"([\w./-]+)(?::| {2,}) *(\S.*)")
_GO_MAP = re.compile(r"map\[(.*)\]")
# What a store says about a secret, beside its value.
_ABOUT = re.compile(
    r"(?i)(?:api)?version.*|kind|type|arn|id|name|key|metadata|attributes|.*(?:date|time|_at|type)|.*stages|lease.*"
    r"|request_id|host|port|engine|.*user(?:name)?|db.*|expires.*|tenant|subscription|destroyed|custom_metadata"
)
_TYPED_COMMAND = re.compile(r"<bash-input>(.*)</bash-input>", re.DOTALL)
_TYPED_OUTPUT = re.compile(r"<bash-stdout>(.*)</bash-stdout>", re.DOTALL)
_TYPED = "typed"


def _finding(value: str, kind: SecretKind, lead: str = "") -> Iterator[Finding]:
    if value and not is_placeholder(value) and not is_path(value):
        reach = pin_reach(value) if PIN_DIGITS.fullmatch(value) else reach_of(value)
        yield Finding(value, kind, reach) if reach != "here" else Finding(value, kind, "here" if lead else "line", lead)


def _in_json(value: object, kind: SecretKind, depth: int = 0) -> Iterator[Finding]:
    if depth > _MAX_DEPTH:
        return
    if type(value) is str and (inner := _parsed(value)) is not None:
        yield from _in_json(inner, kind, depth + 1)
    elif type(value) is str:
        yield from (finding for line in value.splitlines() for finding in _finding(line.strip(), kind))
    elif type(value) is list:
        yield from (finding for item in value for finding in _in_json(item, kind, depth + 1))
    elif type(value) is dict:
        own = (item for key, item in value.items() if not _ABOUT.fullmatch(key))
        yield from (finding for item in own for finding in _in_json(item, kind, depth + 1))


def _parsed(text: str) -> object:
    try:
        return orjson.loads(text) if text.lstrip().startswith(("{", "[")) else None
    except ValueError:
        return None


def _between(line: str, printer: Printer) -> Iterator[Finding]:
    before, after = printer.around
    if (start := line.find(before)) >= 0 and (end := line.rfind(after)) > start:
        value = line[start + len(before) : end].strip()
        yield from _finding(value, printer.kind, line[start : line.index(value, start + len(before))])


def _in_line(line: str, printer: Printer, is_sure: bool, is_only_line: bool) -> Iterator[Finding]:
    if printer.is_store and (pairs := _GO_MAP.fullmatch(line)):
        yield from (found for pair in pairs[1].split() for found in _finding(pair.partition(":")[2], printer.kind))
    elif printer.is_store and not is_only_line and (pair := _PAIR.fullmatch(line)):
        yield from () if _ABOUT.fullmatch(pair[1]) else _finding(pair[2], printer.kind)
    elif _SETTING.match(line) and not (is_only_line and "://" not in line and not line.partition("=")[0].isupper()):
        return
    elif looks_generated(line) or (is_sure and not is_message(line)):
        yield from _finding(line, printer.kind)


def _secrets_in(output: str, printing: Printing) -> Iterator[Finding]:
    output = strip_ansi(output[:_MAX_OUTPUT_CHARS])
    bare = [printer for printer in printing.printers if not any(printer.around)]
    if (document := _parsed(output)) is not None:
        yield from (finding for printer in bare[:1] if printer.is_store for finding in _in_json(document, printer.kind))
        return
    lines = [line for line in map(str.strip, output.splitlines()) if line and line not in printing.labels]
    lines = [line for line in lines if not (_FAILURE.search(line) or EXIT_CODE.fullmatch(line))]
    for number, line in enumerate(lines):
        labelled = [found for one in printing.printers if any(one.around) for found in _between(line, one)]
        yield from labelled
        is_at_its_end = (printing.comes_first and number == 0) or (printing.comes_last and number == len(lines) - 1)
        if bare and not labelled:
            yield from _in_line(line.strip('"'), bare[0], printing.is_alone or is_at_its_end, len(lines) == 1)


class NamedOutputs:
    """Takes a log's objects in their order, and joins each result to its call."""

    def __init__(self) -> None:
        self._waiting: dict[str, tuple[Printing, bool]] = {}  # by the call's id, with whether it reads a file

    def take(self, fields: Json) -> Iterator[Finding]:
        kind = fields.get("type")
        if kind == "tool_use":
            yield from self._take_call(as_id(fields.get("id")), as_object(fields.get("input")))
        elif kind == "tool_result" and (waiting := self._waiting.pop(as_id(fields.get("tool_use_id")), None)):
            printing, is_file = waiting
            text = readable(content_text(fields.get("content")))
            if not (is_file and fields.get("is_error")):
                yield from _secrets_in(_LINE_NUMBER.sub("", text) if is_file else text, printing)
        elif fields.get("role") == "user":
            yield from self._take_typed(content_text(fields.get("content")))

    def _wait(self, call_id: str, printing: Printing | None, is_file: bool = False) -> None:
        if printing:
            self._waiting[call_id] = printing, is_file
            if len(self._waiting) > _MAX_WAITING:
                del self._waiting[next(iter(self._waiting))]

    def _take_call(self, call_id: str, given: Json) -> Iterator[Finding]:
        if command := as_text(given.get("command")):
            self._wait(call_id, printing_of(command))
        elif kind := kind_in_file(as_text(given.get("file_path") or given.get("path"))):
            printing = Printing([Printer(kind)])
            if written := [
                text for key in ("content", "old_string", "new_string") if (text := as_text(given.get(key)))
            ]:
                yield from (finding for text in written for finding in _secrets_in(text, printing))
            else:
                self._wait(call_id, printing, is_file=True)

    def _take_typed(self, text: str) -> Iterator[Finding]:
        """A person's `!command` and its output are two messages."""
        if not text.startswith("<bash-"):
            return
        if command := _TYPED_COMMAND.search(text):
            self._waiting.pop(_TYPED, None)
            self._wait(_TYPED, printing_of(command[1]))
        if (output := _TYPED_OUTPUT.search(text)) and (waiting := self._waiting.pop(_TYPED, None)):
            yield from _secrets_in(html.unescape(output[1]), waiting[0])
