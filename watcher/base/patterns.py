r"""A regular expression that a user wrote in RE2's syntax, matched in a time that grows only with the text's length.

The matching is done by Rust's `regex`, which never backtracks, and which pydantic-core carries to every platform. Its
syntax is close to RE2's. This module rewrites what differs: in Rust `\w`, `\d`, `\s` and `\b` go beyond ASCII, `\Q…\E`
and octal codes are missing, a stray `{` is a mistake, and `[`, `&&`, `--` and `~~` have a meaning within a class.
"""

import re
from typing import NamedTuple

from msgspec import Struct

# A part that matches characters of any length in UTF-8 compiles to about this many states.
_WIDE_SIZE = 7
_ASCII_CLASSES = {"d": "0-9", "s": r"\t\n\f\r ", "w": "0-9A-Za-z_"}
_CONTROLS = {"a": "\a", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
_ANCHORS = {"^": "^", "$": "$", r"\A": r"\A", r"\z": r"\z", r"\b": r"(?-u:\b)", r"\B": r"(?-u:\B)"}

_ANCHOR = re.compile(r"[$^]|\\[AzbB]")
_QUOTED = re.compile(r"\\Q(?P<text>.*?)(?:\\E|\Z)", re.DOTALL)
_FLAGS = re.compile(r"\(\?(?P<on>[imsU]*)(?:-(?P<off>[imsU]+))?(?P<end>[:)])")
_GROUP_START = re.compile(r"\((?:\?P?<\w+>|(?!\?))")
_REPEAT = re.compile(r"(?:[*+?]|\{(?P<least>0|[1-9][0-9]{0,8})(?:,(?P<most>0|[1-9][0-9]{0,8})?)?\})\??")
_PERL_CLASS = re.compile(r"\\(?P<letter>[dswDSW])")
_UNICODE_CLASS = re.compile(r"\\(?P<letter>[pP])(?:(?P<short>[A-Z])|\{(?P<caret>\^)?(?P<name>\w+)\})")
_POSIX_CLASS = re.compile(
    r"\[:\^?(?:alnum|alpha|ascii|blank|cntrl|digit|graph|lower|print|punct|space|upper|word|xdigit):\]"
)
_RANGE_DASH = re.compile(r"-(?=[^\]])")
_OCTAL_CODE = re.compile(r"\\(?P<digits>0[0-7]{0,2}|[1-7][0-7]{1,2})")
_HEX_CODE = re.compile(r"\\x(?P<digits>[0-9A-Fa-f]{2}|\{[0-9A-Fa-f]+\})")


class PatternError(ValueError):
    """The pattern is not in RE2's syntax, or is too large to compile."""


class Pattern:
    """A compiled pattern. A search costs at most the length of the text times the pattern's `size`."""

    def __init__(self, source: str) -> None:
        from pydantic_core import SchemaError, SchemaValidator, core_schema  # slow to load, and few users need it

        rewritten = _Rewriter(source).rewrite()
        self.size = rewritten.size
        try:
            self._validator = SchemaValidator(core_schema.str_schema(pattern=rewritten.text, regex_engine="rust-regex"))
        except SchemaError as error:
            raise PatternError(str(error).splitlines()[-1].rpartition(": ")[2].rstrip(".")) from None

    def is_in(self, text: str) -> bool:
        """Returns whether the pattern matches anywhere in the text."""
        return self._validator.isinstance_python(text)


class _Part(NamedTuple):
    """A part of a pattern in Rust's syntax, with about the number of states that it compiles to."""

    text: str
    size: int = 1


class _Group(Struct):
    """A group that is not yet closed."""

    opening: str
    parts: list[_Part] = []

    def content(self) -> _Part:
        return _Part("".join(part.text for part in self.parts), sum(part.size for part in self.parts))


def _escaped(code: int) -> str:
    """Writes a character by its code, which has no other meaning anywhere in a pattern."""
    return f"\\x{{{code:X}}}"


def _flags_in_rust(flags: re.Match[str]) -> str:
    """Writes `(?i)` or `(?i:` with each flag once, as Rust demands."""
    off = set(flags["off"] or "")
    on = set(flags["on"]) - off
    switches = "".join(sorted(on))
    if off:
        switches += "-" + "".join(sorted(off))
    if not switches and flags["end"] == ")":
        return ""
    return f"(?{switches}{flags['end']}"


class _Rewriter:
    """Reads a pattern in RE2's syntax from left to right, and writes it in Rust's."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._position = 0
        self._groups = [_Group("")]  # the outermost is the pattern itself

    def rewrite(self) -> _Part:
        while self._position < len(self._source):
            self._read_part()
        if len(self._groups) > 1:
            raise PatternError("missing )")
        return self._groups[0].content()

    def _take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        found = token.match(self._source, self._position)
        if found:
            self._position = found.end()
        return found

    def _take_text(self, text: str) -> bool:
        is_next = self._source.startswith(text, self._position)
        if is_next:
            self._position += len(text)
        return is_next

    def _read_part(self) -> None:
        parts = self._groups[-1].parts
        if self._take(_GROUP_START):
            self._groups.append(_Group("(?:"))
        elif flags := self._take(_FLAGS):
            if flags["end"] == ":":
                self._groups.append(_Group(_flags_in_rust(flags)))
            else:
                parts.append(_Part(_flags_in_rust(flags), size=0))
        elif self._take_text("(?"):
            raise PatternError(f"invalid perl operator: (?{self._source[self._position : self._position + 1]}")
        elif self._take_text(")"):
            self._close_group()
        elif self._take_text("|"):
            parts.append(_Part("|", size=0))
        elif repeat := self._take(_REPEAT):
            self._repeat_last_part(repeat)
        elif quoted := self._take(_QUOTED):
            parts.extend(_Part(_escaped(ord(char))) for char in quoted["text"])
        else:
            parts.append(self._read_atom())

    def _close_group(self) -> None:
        if len(self._groups) == 1:
            raise PatternError("unexpected )")
        group = self._groups.pop()
        content = group.content()
        self._groups[-1].parts.append(_Part(f"{group.opening}{content.text})", max(content.size, 1)))

    def _repeat_last_part(self, repeat: re.Match[str]) -> None:
        parts = self._groups[-1].parts
        if not parts or parts[-1].size == 0:
            raise PatternError(f"nothing to repeat: {repeat[0]}")
        if second := self._take(_REPEAT):
            raise PatternError(f"bad repetition operator: {repeat[0]}{second[0]}")
        last = parts.pop()
        copies = int(repeat["most"] or repeat["least"] or 1)
        parts.append(_Part(last.text + repeat[0], last.size * max(copies, 1)))

    def _read_atom(self) -> _Part:
        if anchor := self._take(_ANCHOR):
            return _Part(_ANCHORS[anchor[0]])
        if self._take_text("."):
            return _Part(".", _WIDE_SIZE)
        if self._take_text(r"\C"):  # in RE2 it is one byte, which differs only outside ASCII
            return _Part("(?s:.)")
        if self._take_text("["):
            return self._read_bracketed_class()
        return self._read_escaped_class() or _Part(_escaped(self._read_character()))

    def _read_bracketed_class(self) -> _Part:
        is_negated = self._take_text("^")
        members = [self._read_class_member()]  # the first may be a `]`
        while not self._take_text("]"):
            members.append(self._read_class_member())
        text = "".join(member.text for member in members)
        if is_negated:
            return _Part(f"[^{text}]", _WIDE_SIZE)
        return _Part(f"[{text}]", max(member.size for member in members))

    def _read_class_member(self) -> _Part:
        if self._position == len(self._source):
            raise PatternError("missing ]")
        if posix := self._take(_POSIX_CLASS):
            return _Part(posix[0])
        if escaped := self._read_escaped_class():
            return escaped
        first = _escaped(self._read_character())
        if self._take(_RANGE_DASH):
            return _Part(f"{first}-{_escaped(self._read_character())}")
        return _Part(first)

    def _read_escaped_class(self) -> _Part | None:
        r"""Reads a class such as `\d` or `\p{Greek}`, if one comes next."""
        if perl := self._take(_PERL_CLASS):
            members = _ASCII_CLASSES[perl["letter"].lower()]
            return _Part(f"[{members}]") if perl["letter"].islower() else _Part(f"[^{members}]", _WIDE_SIZE)
        if named := self._take(_UNICODE_CLASS):
            letter = named["letter"].swapcase() if named["caret"] else named["letter"]
            return _Part(f"\\{letter}{{{named['short'] or named['name']}}}", _WIDE_SIZE)
        return None

    def _read_character(self) -> int:
        """Reads one character, plain or escaped, and returns its code."""
        if octal := self._take(_OCTAL_CODE):
            return int(octal["digits"], 8)
        if hexadecimal := self._take(_HEX_CODE):
            return int(hexadecimal["digits"].strip("{}"), 16)
        is_escaped = self._take_text("\\")
        if self._position == len(self._source):
            raise PatternError("trailing \\")
        char = self._source[self._position]
        self._position += 1
        if is_escaped and char in _CONTROLS:
            return ord(_CONTROLS[char])
        if is_escaped and (char.isalnum() or not char.isascii()):
            raise PatternError(f"invalid escape sequence: \\{char}")
        return ord(char)
