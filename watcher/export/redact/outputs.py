"""Finds the secrets in a result whose call has named them. printers.py knows those commands."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import orjson
from msgspec.structs import replace

from watcher.base.bounded import put_newest
from watcher.base.fields import as_text
from watcher.export.redact.findings import Finding
from watcher.export.redact.printers import Printer, Printing, kind_in_file, only_shows_files, printing_of
from watcher.export.redact.rules.names import PIN_DIGITS
from watcher.export.redact.values import is_message, is_path, is_placeholder, looks_generated, pin_scope, scope_of
from watcher.model.calls import Call, Report, Result
from watcher.model.file_changes import Change
from watcher.model.preview import strip_ansi
from watcher.model.records import Content
from watcher.model.steps import Notice, Prompt, Step
from watcher.model.wording import EXIT_CODE
from watcher.wire.enums import SecretKind

_MAX_AWAITED = 1000
_MAX_OUTPUT_CHARS = 100_000
_MAX_DEPTH = 8
_MAX_JOINED_PRINTERS = 50
_LINE_NUMBER = re.compile(r"^ {0,9}\d{1,7}[\t→]", re.MULTILINE)
_FAILURE = re.compile(
    r"(?i)no such file|not found|is a directory|permission denied|^\W*(?:error|warning|fatal)\b|^\(.* no output\)$"
    r"|^-----|^shell cwd was reset|^the user doesn't want|^\[request interrupted|^command running in background"
    r"|^couldn't |^container \S+ +\w+$|^running .* on "
    # A program says these of a command in the background.
    r"|^(?:running|pending|completed|failed|killed)$|^\[exited with code |^full log output:$|^showing last \d"
    r"|^command (?:moved to|is running in) background"
)
# Other rules read such a line.
_SETTING = re.compile(r"(?:\S+:)?\s*(?:export )?[\w.-]+=[^=]|\s*[\w.-]+:(?: |\Z)|\s*#|[{\[]\Z|\S+://")
_PAIR = re.compile(r"([\w./-]+)(?::| {2,}) *(\S.*)")
_GO_MAP = re.compile(r"map\[(.*)\]")
# Under these keys a store says something about a secret, beside its value.
_METADATA_KEY = re.compile(
    r"(?i)(?:api)?version.*|kind|type|arn|id|name|key|metadata|attributes|.*(?:date|time|_at|type)|.*stages|lease.*"
    r"|request_id|host|port|engine|.*user(?:name)?|db.*|expires.*|tenant|subscription|destroyed|custom_metadata"
)
# This stands for the id of a call where a person has typed `!command`, whose output is the next notice.
_TYPED_COMMAND = "typed"


def _finding(value: str, kind: SecretKind, lead: str = "") -> Iterator[Finding]:
    """Gives a finding for the value, unless that is empty, a placeholder or a path."""
    if not value or is_placeholder(value) or is_path(value):
        return
    scope = pin_scope(value) if PIN_DIGITS.fullmatch(value) else scope_of(value)
    if scope != "here":
        yield Finding(value, kind, scope)
    else:
        yield Finding(value, kind, "here" if lead else "line", lead)


def _in_json(value: object, kind: SecretKind, depth: int = 0) -> Iterator[Finding]:
    if depth > _MAX_DEPTH:
        return
    if type(value) is str:
        document = _json_document(value)
        if document is not None:
            yield from _in_json(document, kind, depth + 1)
        else:
            for line in value.splitlines():
                yield from _finding(line.strip(), kind)
    elif type(value) is list:
        for item in value:
            yield from _in_json(item, kind, depth + 1)
    elif type(value) is dict:
        for key, item in value.items():
            if not _METADATA_KEY.fullmatch(key):
                yield from _in_json(item, kind, depth + 1)


def _json_document(text: str) -> object:
    """Gives the object or list that a text holds, or None if it is neither."""
    try:
        return orjson.loads(text) if text.lstrip().startswith(("{", "[")) else None
    except ValueError:
        return None


def _in_labelled_line(line: str, printer: Printer) -> Iterator[Finding]:
    """Finds the secret between the words that an `echo` has put around it."""
    before, after = printer.around
    start = line.find(before)
    end = line.rfind(after)
    if 0 <= start < end:
        value = line[start + len(before) : end].strip()
        yield from _finding(value, printer.kind, line[start : line.index(value, start + len(before))])


def _is_left_to_other_rules(line: str, is_only_line: bool) -> bool:
    """A line that looks like a setting is one, unless it is all of the output and could be a bare secret."""
    if not _SETTING.match(line):
        return False
    return not is_only_line or "://" in line or line.partition("=")[0].isupper()


def _in_line(line: str, printer: Printer, is_sure: bool, is_only_line: bool) -> Iterator[Finding]:
    """Finds the secrets in a line without a label. `is_sure` says that no other program can have printed it."""
    if printer.is_store:
        if go_map := _GO_MAP.fullmatch(line):
            for entry in go_map[1].split():
                yield from _finding(entry.partition(":")[2], printer.kind)
            return
        pair = None if is_only_line else _PAIR.fullmatch(line)
        if pair:
            key, value = pair.groups()
            if not _METADATA_KEY.fullmatch(key):
                yield from _finding(value, printer.kind)
            return
    if _is_left_to_other_rules(line, is_only_line):
        return
    if looks_generated(line) or (is_sure and not is_message(line)):
        yield from _finding(line, printer.kind)


def _secrets_in(output: str, printing: Printing) -> Iterator[Finding]:
    output = strip_ansi(output[:_MAX_OUTPUT_CHARS])
    labelled_printers = [printer for printer in printing.printers if any(printer.around)]
    bare_printer = next((printer for printer in printing.printers if not any(printer.around)), None)
    document = _json_document(output)
    if document is not None:
        if bare_printer and bare_printer.is_store:
            yield from _in_json(document, bare_printer.kind)
        return
    lines = [line for line in map(str.strip, output.splitlines()) if line and line not in printing.labels]
    lines = [line for line in lines if not (_FAILURE.search(line) or EXIT_CODE.fullmatch(line))]
    for number, line in enumerate(lines):
        labelled = [finding for printer in labelled_printers for finding in _in_labelled_line(line, printer)]
        yield from labelled
        if bare_printer and not labelled:
            is_at_its_end = (printing.comes_first and number == 0) or (printing.comes_last and number == len(lines) - 1)
            is_sure = printing.is_alone or is_at_its_end
            yield from _in_line(line.strip('"'), bare_printer, is_sure, is_only_line=len(lines) == 1)


def secrets_in_content(content: Content) -> Iterator[Finding]:
    """Finds the secrets in a text that names its own file or command."""
    if content.script:
        if printing := printing_of(content.script):
            yield from _secrets_in(content.text, printing)
    elif kind := kind_in_file(content.path):
        yield from _secrets_in(content.text, Printing([Printer(kind)]))


class _AwaitedResult(NamedTuple):
    """Stands for a call whose result will hold a secret."""

    printing: Printing
    reads_file: bool


def _together(printings: list[Printing]) -> Printing:
    """Gives what is known of an output that several commands share."""
    if len(printings) == 1:
        return printings[0]
    printers = list(dict.fromkeys(printer for printing in printings for printer in printing.printers))
    printers.sort(key=lambda printer: not printer.is_store)  # the first judges the lines, and a store finds the most
    joined = Printing(printers[:_MAX_JOINED_PRINTERS])
    return joined if all(printing.is_alone and not printing.labels for printing in printings) else joined.among_others()


class NamedOutputs:
    """Takes a log's steps in their order, and joins each result to its call, and each late output to its command."""

    def __init__(self) -> None:
        self._awaited: dict[str, _AwaitedResult] = {}  # by the call's id
        # These commands have outlasted their calls. Each stays after its end, since its output can still be fetched.
        self._running: dict[str, Printing] = {}  # by the call's id, and by each of its result's `running_ids`

    def take(self, step: Step) -> Iterator[Finding]:
        if isinstance(step, Call):
            yield from self._take_call(step)
        elif isinstance(step, Result):
            yield from self._take_result(step)
        elif isinstance(step, Report):
            if printing := self._running.get(step.call_id) or self._running.get(step.task_id):
                yield from _secrets_in(step.text, printing)
        elif isinstance(step, Prompt) and step.how == "local" and step.text.startswith("!"):
            self._awaited.pop(_TYPED_COMMAND, None)
            self._await(_TYPED_COMMAND, printing_of(step.text.removeprefix("!")))
        elif isinstance(step, Notice) and step.topic == "output":
            awaited = self._awaited.pop(_TYPED_COMMAND, None)
            if awaited:
                yield from _secrets_in(step.text, awaited.printing)

    def _await(self, call_id: str, printing: Printing | None, reads_file: bool = False) -> None:
        if printing:
            put_newest(self._awaited, call_id, _AwaitedResult(printing, reads_file), _MAX_AWAITED)

    def _take_call(self, call: Call) -> Iterator[Finding]:
        """No dialect knows the tools of an MCP server, so the usual names of their arguments are tried too."""
        printings = self._polled_by(call) if self._running else []
        if (keystrokes := call.keystrokes()) and (typed := printing_of(keystrokes)):
            printings.append(typed.among_others())  # a terminal adds its prompt, and repeats what was typed
        if command := call.script() or as_text(call.input.get("command")):
            if printings and not only_shows_files(command):
                printings = [printing.among_others() for printing in printings]
            if own := printing_of(command):
                printings = [own, *printings]
        elif kind := kind_in_file(call.path() or as_text(call.input.get("path"))):
            printing = Printing([Printer(kind)])
            written = _written_by(call)
            for text in written:
                yield from _secrets_in(text, printing)
            if not written:
                self._await(call.id, printing, reads_file=True)
            return
        if printings:
            self._await(call.id, _together(printings), reads_file=call.category == "read")

    def _polled_by(self, call: Call) -> list[Printing]:
        return [self._running[polled] for polled in dict.fromkeys(call.polled_ids()) if polled in self._running]

    def _take_result(self, result: Result) -> Iterator[Finding]:
        awaited = self._awaited.pop(result.call_id, None)
        if awaited is None:
            if self._running:
                for reused_id in result.running_ids():
                    self._running.pop(reused_id, None)
        elif not awaited.reads_file:
            findings = list(_secrets_in(result.printed(), awaited.printing))
            yield from findings
            if running_ids := result.running_ids():
                # Once a secret has been printed, the first line of a later piece is not the command's first.
                rest = replace(awaited.printing, comes_first=False) if findings else awaited.printing
                for key in filter(None, (result.call_id, *running_ids)):
                    put_newest(self._running, key, rest, _MAX_AWAITED)
        elif result.outcome != "error":
            yield from _secrets_in(_LINE_NUMBER.sub("", result.printed()), awaited.printing)


def _written_by(call: Call) -> list[str]:
    """Gives the texts that a call puts into its file, or takes out of it."""
    change = call.change(None) if call.category == "edit" else Change()
    replaced = (text for replacement in change.replacements for text in (replacement.old, replacement.new))
    return list(dict.fromkeys(filter(None, (change.after, as_text(call.input.get("content")), *replaced))))
