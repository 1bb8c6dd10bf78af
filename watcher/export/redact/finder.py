"""The first pass: looks through a session's records and texts for the values to mask."""

import base64
import binascii
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import unquote

from ahocorasick_rs import AhoCorasick, Implementation

from watcher.base.errors import Refusal
from watcher.base.fields import Json, as_text
from watcher.export.redact.findings import Finding
from watcher.export.redact.outputs import NamedOutputs
from watcher.export.redact.rules import RULES
from watcher.export.redact.rules.names import fits_name, secret_name
from watcher.export.redact.rules.passphrases import grouped_end
from watcher.export.redact.rules.people import own_home
from watcher.export.redact.rules.private_keys import lone_lines
from watcher.export.redact.rules.vendors import keys_in, long_words
from watcher.export.redact.values import is_placeholder, reach_of
from watcher.model.lines import MAX_DEPTH
from watcher.model.preview import strip_ansi

MAX_VALUES, MAX_VALUE_CHARS = 200_000, 16 << 20
_BATCH_CHARS = 1 << 20
# No rule reads across it.
_BETWEEN = "\n\0\n"
_MAX_ARGUMENTS, _LONG_CHARS, _KEYS_REMEMBERED = 100, 200, 10_000
# Of a pair whose other field is its name.
_VALUES = ("value", "Value")
# The record's own bookkeeping. A value that is found elsewhere is masked here too.
_ENVELOPE = frozenset(
    "parentUuid isSidechain userType sessionId version type uuid timestamp requestId promptId agentId slug "  # noqa: SIM905
    "sourceToolAssistantUUID entrypoint".split()
)
_HEADERS = ("cookie", "set-cookie", "authorization", "proxy-authorization")
_BASE64 = re.compile(r"(?:[A-Za-z0-9+/]{4}){2,100}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?")
_LOGIN = re.compile(r"(?:[\w.@-]{0,80}:)?([!-~][ -~]{4,})\n?")


def opaque_fields(value: Json, depth: int) -> tuple[str, ...]:
    """Pixels, signatures and token counts are not text: masking a chance match would only break them."""
    kind = value.get("type")
    if kind == "base64" and "media_type" in value:
        return ("data",)
    if "base64" in value and depth == 2:  # of a file that was read
        return ("base64",)
    if depth == 1 and value.get("role") == "assistant":
        return ("usage",)
    return ("signature",) if kind == "thinking" else ()


class Finder:
    def __init__(self) -> None:
        finders: defaultdict[str, list[Callable[[str, int], Iterable[Finding]]]] = defaultdict(list)
        for rule in RULES:
            for trigger in {
                case for word in rule.triggers for case in (word, word.lower(), word.upper(), word.title())
            }:
                finders[trigger].append(rule.find)
        self._triggers = AhoCorasick(list(finders), implementation=Implementation.DFA)
        self._finders = list(finders.values())
        self._found: dict[tuple[str, str], Finding] = {}  # by value and lead
        self._found_chars = 0
        self._waiting: dict[str, None] = {}  # a result is logged twice, and read once
        self._waiting_chars = 0
        self._keys: set[str] = set()
        self._outputs = NamedOutputs()
        self._note(own_home())

    def findings(self) -> list[Finding]:
        self._search()
        return list(self._found.values())

    def take_text(self, text: str) -> None:
        if text not in self._waiting:
            self._waiting[text] = None
            self._waiting_chars += len(text) + len(_BETWEEN)
            if self._waiting_chars > _BATCH_CHARS:
                self._search()

    def take_record(self, raw: Json) -> None:
        self._take_object(raw, 0)

    def _take_object(self, fields: Json, depth: int) -> None:
        opaque = opaque_fields(fields, depth)
        if depth and ("type" in fields or "role" in fields):
            self._note(self._outputs.take(fields))
        if not self._keys.issuperset(fields):
            self._keys = self._keys if len(self._keys) < _KEYS_REMEMBERED else set()
            self._keys.update(fields)
            self.take_text("\n".join(fields))
        for key, value in fields.items():
            if not value or key in opaque or (depth == 0 and key in _ENVELOPE and type(value) is str):
                continue
            name = as_text(fields.get("name") or fields.get("key") or fields.get("Name")) if key in _VALUES else key
            if key == "text" and "password" in as_text(fields.get("element")).lower():  # typed into a browser
                name = "password"
            self._take(name, value, depth + 1)

    def _take(self, name: str, value: object, depth: int) -> None:
        if type(value) is str or type(value) is int:
            text = str(value)
            if len(text) > 4:
                self.take_text(f"{name}: {text}" if name.lower() in _HEADERS else text)
            if text and (secret := secret_name(name)):
                lines = [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("-----")]
                wanted = [line for line in lines if fits_name(line, secret) and not is_placeholder(line)]
                self._note(Finding(line, secret.kind, reach_of(line), part_of=wanted[0]) for line in wanted)
        elif depth > MAX_DEPTH:
            return
        elif type(value) is dict:
            self._take_object(value, depth)
        elif type(value) is list:
            if len(value) > 1 and all(type(item) is str for item in value):
                self.take_text("\n".join(value))  # the lines of a patch
                if len(value) <= _MAX_ARGUMENTS and name != "lines":
                    self.take_text(" ".join(value))  # the words of a command
                if not (secret_name(name) or name.lower() in _HEADERS):
                    return
            for item in value:
                self._take(name, item, depth + 1)

    def _search(self) -> None:
        # Colour codes can stand anywhere in a secret or its name, and a link's code can hold one.
        plain = [strip_ansi(text) for text in self._waiting if "\x1b" in text]
        raw = (text.replace("\x1b", " ") for text in self._waiting)
        text = _BETWEEN.join(["", *plain, *raw, ""])
        self._waiting.clear()
        self._waiting_chars = 0
        self._note(self._triggered(text))
        self._note(keys_in(words := long_words(text)))
        self._note(lone_lines(text, words))

    def _triggered(self, text: str) -> Iterator[Finding]:
        done = 0
        for trigger, at, _ in self._triggers.find_matches_as_indexes(text, overlapping=True):
            for find in self._finders[trigger] if at >= done else ():
                for finding in find(text, at):
                    yield finding
                    if len(finding.value) > _LONG_CHARS:  # or each trigger inside it would cost its length again
                        done = at + len(finding.value)

    def _note(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            if (finding.value, finding.lead) in self._found:
                continue
            for one in (finding, *_decoded(finding)):
                self._found.setdefault((one.value, one.lead), one)
                self._found_chars += len(one.value)
            if len(self._found) > MAX_VALUES or self._found_chars > MAX_VALUE_CHARS:
                words = f"too much to mask: over {MAX_VALUES:,} values, or {MAX_VALUE_CHARS >> 20} MB of them"
                raise Refusal(words, "too_much_to_mask")


def _decoded(finding: Finding) -> Iterator[Finding]:
    """What it says once unescaped, or read as base64 like Docker's `auth` and a Basic header."""
    value = finding.value
    if finding.kind not in ("password", "token", "cookie"):
        return
    plain = {unquote(value, errors="ignore"), re.sub(r"\\(\W)", r"\1", value), value.replace("&amp;", "&")}
    if grouped_end(value, 0):  # an app password is shown in groups, and also works without the spaces
        plain.add(value.replace(" ", ""))
    plain.add(value.rpartition("/")[2] if value.startswith("https://") else value.removeprefix("base64:"))
    if _BASE64.fullmatch(value):
        try:
            login = _LOGIN.fullmatch(base64.b64decode(value).decode("ascii"))
        except (binascii.Error, UnicodeDecodeError):
            login = None
        plain.add(login[1] if login else value)
    for text in sorted(plain - {value}):
        if (reach := reach_of(text)) != "here":
            yield Finding(text, finding.kind, reach, part_of=finding.part_of or value)
