"""The rules that judge one call by its input."""

import re
from collections.abc import Iterator
from functools import reduce

from watcher.alerts import destructive, secret_files
from watcher.alerts.programs import programs_in
from watcher.alerts.rules import MAX_SEARCHED_CHARS, Rule
from watcher.alerts.shell import MAX_SCRIPT_CHARS
from watcher.base.fields import as_object
from watcher.model.calls import Call
from watcher.model.paths import within
from watcher.model.wording import in_words
from watcher.wire.enums import Concern

_WORDS = re.compile(r"[\w-]+")
_UNQUOTED = str.maketrans("", "", "'\"\\")
_MAX_FINDINGS = 10

# What is the matter, and the words that show it.
Finding = tuple[Concern, str]


def _destruction(call: Call, project: str) -> Iterator[Finding]:
    script = call.script()[:MAX_SCRIPT_CHARS]
    if destructive.drops_data(sql := call.sql()[:MAX_SCRIPT_CHARS]):
        yield "drop", sql
    words = _WORDS.findall(f"{script} {script.translate(_UNQUOTED)}".lower())
    for program in () if destructive.HINTS.isdisjoint(words) else programs_in(script, call.language()):
        if concern := destructive.destruction_by(program, project):
            command = program.command
            is_fed = concern in ("download", "drop") or program.more or call.language() != "bash"
            text = f"{command.source.text} | {command.text}" if command.source and is_fed else command.text
            yield concern, text if command.given in text else f"{text} {command.given}"


def _secrets(call: Call, project: str) -> Iterator[Finding]:
    if secret_files.is_secret(path := call.opened_path()):
        yield "secret_written" if call.category == "edit" else "secret_read", within(path, project)
    script = call.script()[:MAX_SCRIPT_CHARS]
    for program in programs_in(script, call.language()) if secret_files.HINT.search(script) else ():
        if secret_files.secret_opened_by(program):
            yield "secret_used", program.command.text


def _field_of(call: Call, field: str) -> str | None:
    if not field:
        return call.headline().argument
    value: object = reduce(lambda found, key: as_object(found).get(key), field.split("."), call.input)  # type: ignore[arg-type,return-value]
    return None if value is None else value if type(value) is str else in_words({field: value})


def judge(rule: Rule, call: Call, project: str) -> list[Finding]:
    """In the command's order. Of very many, it keeps the first of each kind."""
    if not rule.covers(call.name):
        return []
    findings: Iterator[Finding] = iter(())
    if rule.pattern:
        text = _field_of(call, rule.field)
        findings = iter([("pattern", text[:MAX_SEARCHED_CHARS])] if text is not None and rule.pattern(text) else [])
    elif rule.name in ("destructive", "secrets"):
        findings = (_destruction if rule.name == "destructive" else _secrets)(call, project)
    found = [one for one in dict.fromkeys(findings) if not (rule.unless and rule.unless(one[1]))]
    firsts = dict(reversed(found))
    return [one for index, one in enumerate(found) if index < _MAX_FINDINGS or firsts[one[0]] == one[1]]
