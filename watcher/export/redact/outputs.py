"""Finds the secrets in a result whose call has named them. printers.py knows those commands."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import orjson

from watcher.base.fields import as_text
from watcher.export.redact.findings import Finding
from watcher.export.redact.printers import Printer, Printing, kind_in_file, printing_of
from watcher.export.redact.rules.names import PIN_DIGITS
from watcher.export.redact.values import is_message, is_path, is_placeholder, looks_generated, pin_reach, reach_of
from watcher.model.calls import Call, Result
from watcher.model.file_changes import Change
from watcher.model.preview import strip_ansi
from watcher.model.steps import Notice, Prompt, Step
from watcher.model.wording import EXIT_CODE
from watcher.wire.enums import SecretKind

_MAX_AWAITED, _MAX_OUTPUT_CHARS, _MAX_DEPTH = 1000, 100_000, 8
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
# This stands for the id of a call where a person has typed `!command`, whose output is the next notice.
_TYPED_COMMAND = "typed"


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


class _Awaited(NamedTuple):
    """A call whose result will hold a secret."""

    printing: Printing
    reads_file: bool


class NamedOutputs:
    """Takes a log's steps in their order, and joins each result to its call."""

    def __init__(self) -> None:
        self._awaited: dict[str, _Awaited] = {}  # by the call's id

    def take(self, step: Step) -> Iterator[Finding]:
        if isinstance(step, Call):
            yield from self._take_call(step)
        elif isinstance(step, Result):
            yield from self._take_result(step)
        elif isinstance(step, Prompt) and step.how == "local" and step.text.startswith("!"):
            self._awaited.pop(_TYPED_COMMAND, None)
            self._await(_TYPED_COMMAND, printing_of(step.text.removeprefix("!")))
        elif isinstance(step, Notice) and step.topic == "output":
            if awaited := self._awaited.pop(_TYPED_COMMAND, None):
                yield from _secrets_in(step.text, awaited.printing)

    def _await(self, call_id: str, printing: Printing | None, reads_file: bool = False) -> None:
        if printing:
            self._awaited[call_id] = _Awaited(printing, reads_file)
            if len(self._awaited) > _MAX_AWAITED:
                del self._awaited[next(iter(self._awaited))]

    def _take_call(self, call: Call) -> Iterator[Finding]:
        """No dialect knows the tools of an MCP server, so the usual names of their arguments are tried too."""
        if command := call.script() or as_text(call.input.get("command")):
            self._await(call.id, printing_of(command))
        elif kind := kind_in_file(call.path() or as_text(call.input.get("path"))):
            printing = Printing([Printer(kind)])
            written = _written_by(call)
            for text in written:
                yield from _secrets_in(text, printing)
            if not written:
                self._await(call.id, printing, reads_file=True)

    def _take_result(self, result: Result) -> Iterator[Finding]:
        awaited = self._awaited.pop(result.call_id, None)
        if awaited and not awaited.reads_file:
            yield from _secrets_in(result.printed(), awaited.printing)
        elif awaited and result.outcome != "error":
            yield from _secrets_in(_LINE_NUMBER.sub("", result.printed()), awaited.printing)


def _written_by(call: Call) -> list[str]:
    """Gives the texts that a call puts into its file, or takes out of it."""
    change = call.change(None) if call.category == "edit" else Change()
    replaced = (text for replacement in change.replacements for text in (replacement.old, replacement.new))
    return list(dict.fromkeys(filter(None, (change.after, as_text(call.input.get("content")), *replaced))))
