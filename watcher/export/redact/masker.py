"""The second pass: puts a mask wherever one of the values stands.

Each value has a mask of its own, so that two lines that differed still do, and a diff keeps its counts.
"""

import base64
import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from urllib.parse import quote

import orjson
from ahocorasick_rs import AhoCorasick, Implementation
from msgspec import Struct

from watcher.base.fields import Json
from watcher.export.redact.finder import opaque_fields
from watcher.export.redact.findings import Finding
from watcher.export.redact.rules.names import secret_name
from watcher.model.lines import MAX_DEPTH
from watcher.model.preview import one_line, strip_ansi
from watcher.wire.enums import SecretKind
from watcher.wire.exports import MaskedValue

_CONTEXT_CHARS, _SHOWN_CHARS = 60, 80
# A title or a preview may hold only the start of a secret. From this length on, that is masked too.
_START_CHARS = 20
# A longer value is searched for in pieces: preparing the search can cost the square of its length.
_PIECE_CHARS = 256
# The fastest search takes half a kilobyte for each character of the values.
_SMALL_CHARS = 100_000
_NO_SECRET_FIELDS = frozenset({"type", "role", "subtype", "status", "name", "operation", "stop_reason", "kind"})
_IN_TAG = re.compile(r"</?[\w-]{0,40}\Z")
_ESCAPE_BEFORE = re.compile(r"(?:\\[nrt]|%[0-9A-F]{2})\Z")
_WORD_CHAR = re.compile(r"[A-Za-z0-9]")
_LINE_START = re.compile(r"(?:\A|\n|<bash-stdout>)(?: {0,9}\d{1,7}[\t→]|[-+])?\Z")
_LINE_END = re.compile(r"\r?\n|\Z|</bash-stdout>")
_SHORT_DIGITS = 6
_JOINED_BEFORE, _JOINED_AFTER = re.compile(r"\w[-.:_/]\Z"), re.compile(r"[-.:_/]\w")
_ORDER: list[SecretKind] = ["private_key", "token", "password", "cookie", "email", "home"]


class _Secret(Struct, eq=False):
    """With all its lines and spellings."""

    first: Finding
    is_used: bool = False
    before: str = ""
    after: str = ""


class _Pattern(Struct, frozen=True):
    finding: Finding
    secret: _Secret
    is_start: bool = False


def _spellings(value: str) -> set[str]:
    """As a URL, JSON, XML, a shell or a Kubernetes secret would hold it."""
    in_json, in_shell = orjson.dumps(value).decode()[1:-1], re.sub(r"([!$&#])", r"\\\1", value)
    escaped = {quote(value, safe=""), in_json, html.escape(value), html.escape(value, quote=False), in_shell}
    return escaped | {value} | ({base64.b64encode(value.encode()).decode()} if len(value) >= 8 else set())


class Masker:
    def __init__(self, findings: Iterable[Finding], own_ids: Iterable[str] = ()) -> None:
        """`own_ids` also name the session's files, so they must stay as they are."""
        self._secrets: dict[tuple[bool, str], _Secret] = {}
        self._masks: dict[tuple[bool, str], str] = {}
        self._numbers: Counter[bool] = Counter()
        self._whole: dict[str, _Pattern] = {}  # too common to mask in a text, but not as all of a field
        patterns: dict[str, _Pattern] = {}
        kept, by_value = set(own_ids), dict[str, _Secret]()
        for finding in findings:
            if finding.value in kept:
                continue
            is_home, whole = finding.kind == "home", finding.part_of or finding.value
            secret = (not is_home and by_value.get(whole)) or self._secrets.setdefault(
                (is_home, whole), _Secret(finding)
            )
            pattern = _Pattern(finding, by_value.setdefault(finding.value, secret))
            if finding.reach == "here":
                self._whole[finding.value] = pattern
                patterns |= {finding.lead + finding.value: pattern} if finding.lead else {}
                continue
            is_plain = finding.kind in ("home", "private_key") or finding.reach == "line"
            for spelling in {finding.value} if is_plain else _spellings(finding.value):
                ends = [*range(_PIECE_CHARS, len(spelling), _PIECE_CHARS), len(spelling)]
                patterns |= {spelling[max(0, end - _PIECE_CHARS) : end]: pattern for end in ends}
            if finding.reach == "anywhere" and len(finding.value) > _START_CHARS and finding.kind != "private_key":
                patterns.setdefault(finding.value[:_START_CHARS], _Pattern(finding, secret, is_start=True))
        self._patterns = list(patterns.values())
        is_small = sum(map(len, patterns)) < _SMALL_CHARS
        automaton = AhoCorasick(list(patterns), implementation=Implementation.DFA if is_small else None)
        self._find = automaton.find_matches_as_indexes

    @property
    def counts(self) -> dict[SecretKind, int]:
        """Of the values that were masked at least once."""
        counts = Counter(secret.first.kind for secret in self._secrets.values() if secret.is_used)
        return {kind: counts[kind] for kind in _ORDER if counts[kind]}

    def masked_values(self, most: int) -> list[MaskedValue]:
        """Each where it first stands, the most telling kinds first."""
        used = sorted((s for s in self._secrets.values() if s.is_used), key=lambda s: _ORDER.index(s.first.kind))
        return [
            MaskedValue(
                kind=s.first.kind,
                value=one_line(s.first.value, _SHOWN_CHARS),
                before=s.before,
                after=s.after,
            )
            for s in used[:most]
        ]

    def mask(self, text: str) -> str:
        masked = self._masked(text)
        if "\x1b" in masked and any(self._places(plain := strip_ansi(masked))):
            return self._masked(plain)  # the colours cut through a secret, so they go
        return masked

    def mask_record(self, raw: Json) -> Json:
        """In place."""
        self._mask_object(raw, 0)
        return raw

    def _mask_object(self, fields: Json, depth: int) -> None:
        opaque, find = opaque_fields(fields, depth), self._find
        for key, value in fields.items():
            if not value or key in opaque:
                continue
            if type(value) is str:
                if find(value) or value in self._whole or "\x1b" in value:
                    fields[key] = self._mask_field(key, value)
            elif type(value) is int:
                if secret_name(key) and (masked := self._mask_field(key, str(value))) != str(value):
                    fields[key] = masked
            else:
                fields[key] = self._mask_nested(key, value, depth + 1)
        if find("\n".join(fields)):
            renamed = {key if _may_be_the_formats(key) else self.mask(key): item for key, item in fields.items()}
            fields.clear()
            fields.update(renamed)

    def _mask_nested(self, name: str, value: object, depth: int) -> object:
        if depth > MAX_DEPTH:
            return None
        if type(value) is dict:
            self._mask_object(value, depth)
        elif type(value) is list:
            return [
                self._mask_field(name, item) if type(item) is str else self._mask_nested(name, item, depth + 1)
                for item in value
            ]
        return value

    def _mask_field(self, name: str, text: str) -> str:
        if name in _NO_SECRET_FIELDS and _may_be_the_formats(text):
            return text
        if (pattern := self._whole.get(text)) and (secret_name(name) or name in ("value", "Value", "args", "command")):
            return self._use(pattern, f"{name}: {text}", len(name) + 2, len(name) + 2 + len(text))
        return self.mask(text)

    def _masked(self, text: str) -> str:
        pieces, done, last = [], 0, None
        for start, negative_end, _, pattern in sorted(self._places(text), key=lambda place: place[:3]):
            if -negative_end <= done:
                continue
            if start > done or (start == done and pattern is not last):
                pieces += [text[done:start], self._use(pattern, text, start, -negative_end)]
            done, last = -negative_end, pattern
        return "".join([*pieces, text[done:]]) if pieces else text

    def _places(self, text: str) -> Iterator[tuple[int, int, bool, _Pattern]]:
        """They sort by their start, and then the longest first."""
        covered = 0
        for index, start, end in sorted(self._find(text, overlapping=True), key=lambda found: (found[1], -found[2])):
            pattern = self._patterns[index]
            finding = pattern.finding
            if pattern.is_start:
                if end <= covered:
                    continue
                end = start + _shared_length(text[start : start + len(finding.value)], finding.value)
                covered = end
                if _WORD_CHAR.match(text, end):
                    continue
            elif finding.reach != "anywhere":
                start += len(finding.lead)
                if not _stands_alone(text, start, end, finding):
                    continue
            yield start, -end, pattern.is_start, pattern

    def _use(self, pattern: _Pattern, text: str, start: int, end: int) -> str:
        secret, is_home = pattern.secret, pattern.finding.kind == "home"
        if not secret.is_used:
            secret.before = one_line(text[max(0, start - _CONTEXT_CHARS) : start].rpartition("\n")[2] + "|")[:-1]
            secret.after = one_line("|" + text[end : end + _CONTEXT_CHARS].partition("\n")[0])[1:]
        secret.is_used = True
        key = is_home, pattern.finding.part_of if is_home else pattern.finding.value
        if key not in self._masks:
            number = self._numbers[is_home] = self._numbers[is_home] + 1
            first, later = ("~", f"~user{number}") if is_home else ("[redacted]", f"[redacted-{number}]")
            self._masks[key] = later if number > 1 else first
        return self._masks[key]


def _may_be_the_formats(name: str) -> bool:
    """The format's own names are plain words, and a password may be one too."""
    return name.replace("_", "").isalpha() and len(name) < 24


def _shared_length(text: str, value: str) -> int:
    return next((index for index, char in enumerate(text) if char != value[index]), len(text))


def _stands_alone(text: str, start: int, end: int, finding: Finding) -> bool:
    if _WORD_CHAR.match(text, end):
        return False
    if finding.reach == "line":
        return bool(_LINE_START.search(text[max(0, start - 20) : start]) and _LINE_END.match(text, end))
    # A short number is part of many an id, a time and a version.
    is_short_number = not finding.lead and len(finding.value) < _SHORT_DIGITS and finding.value.isdigit()
    if is_short_number and (_JOINED_BEFORE.search(text[max(0, start - 2) : start]) or _JOINED_AFTER.match(text, end)):
        return False
    if finding.lead or not start:
        return True
    before = text[max(0, start - 42) : start]
    if _WORD_CHAR.match(before[-1]) or (finding.kind == "home" and before[-1] in "._"):
        return bool(_ESCAPE_BEFORE.search(before))
    return not (finding.value.isalpha() and _IN_TAG.search(before))
