"""Reads the words of a shell script: it takes their quotes off, and fills in the variables that the script has set."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Beyond this depth, a bracket opens nothing more.
_MAX_DEPTH = 32
# Filled-in variables can double with each assignment, so past this total they stay as they were written.
_MAX_FILLED_CHARS = 80_000
_MKTEMP_PATH = "/tmp/made-by-mktemp"

_UNQUOTED = re.compile(r"""[^\s|&;()<>'"\\$`]+""", re.ASCII)
_SINGLE_QUOTED = re.compile(r"'([^']*)'?|\$'((?:[^'\\]|\\.)*)'?", re.DOTALL)
_LITERAL = re.compile(r"""[^"}\\$`]+|.""", re.DOTALL)
_ESCAPED = re.compile(r"\\(?:\n|(.))?", re.DOTALL)
_ESCAPED_IN_QUOTES = re.compile(r'\\(?:\n|(["$`\\]))')
_VARIABLE = re.compile(r"\$(?:(\w+)|\{(\w+)(?::\?[^}]{0,200})?\})", re.ASCII)
_BACKQUOTED = re.compile(r"`((?:[^`\\]|\\.)*)`?", re.DOTALL)
_ARITHMETIC = re.compile(r"\(\((?:[^()]|\([^()]{0,200}\)){0,200}\)\)")
# Within a word, brackets hold an array's items or a glob's alternatives. Empty ones define a function.
_BRACKETS_IN_WORD = re.compile(r"(?<==)\([^()]*\)|\((?!\s*\))[^()\n]{0,200}\)")


class WordReader:
    """A word reader has a position in a script, which only moves forward.

    It calls `read_substitution` at the commands within `$(…)`, `<(…)` or backquotes. That must read up to the
    closing bracket and past it, or else to `end`.
    """

    def __init__(self, script: str, read_substitution: Callable[[], None]) -> None:
        self.script = script
        self.at = 0
        self.end = len(script)
        self.variables: dict[str, str] = {}
        self._read_substitution = read_substitution
        self._depth = 0
        self._filled_chars = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Moves past the pattern, if it comes next."""
        found = pattern.match(self.script, self.at, self.end)
        if found:
            self.at = found.end()
        return found

    def comes_next(self, pattern: re.Pattern[str]) -> bool:
        return pattern.match(self.script, self.at, self.end) is not None

    def skip(self, *texts: str) -> bool:
        """Moves past one of the texts, and tells whether one came next."""
        for text in texts:
            if self.script.startswith(text, self.at, self.end):
                self.at += len(text)
                return True
        return False

    @property
    def can_nest(self) -> bool:
        return self._depth < _MAX_DEPTH

    @contextmanager
    def nested(self, end: int | None = None) -> Iterator[None]:
        """Goes one level deeper, where nothing is read beyond `end`."""
        outer_end = self.end
        self.end = outer_end if end is None else end
        self._depth += 1
        yield
        self._depth -= 1
        self.end = outer_end

    def word(self) -> str | None:
        """Reads the next word, or gives None where white space, an operator or the end comes next."""
        pieces: list[str] = []
        while (piece := self._piece(is_first=not pieces)) is not None:
            pieces.append(piece)
        return "".join(pieces) if pieces else None

    def _piece(self, is_first: bool) -> str | None:
        if found := self.take(_UNQUOTED):
            return found[0]
        if found := self.take(_SINGLE_QUOTED):
            return found[1] or found[2] or ""
        if self.skip('"', '$"'):
            return self.quoted_text('"')
        if found := self.take(_ESCAPED):
            return found[1] or ""
        start = self.at
        if self.skip("<(", ">("):
            return self._substitution(start) if self.can_nest else self.script[start : self.at]
        if not is_first and (found := self.take(_BRACKETS_IN_WORD)):
            return found[0]
        return self._expansion()

    def quoted_text(self, closer: str = "") -> str:
        """Reads a text in which only `$`, backquotes and backslashes mean anything, up to `closer` or the end."""
        pieces = []
        while self.at < self.end and not (closer and self.skip(closer)):
            if escaped := self.take(_ESCAPED_IN_QUOTES):
                pieces.append(escaped[1] or "")
            elif (expanded := self._expansion()) is not None:
                pieces.append(expanded)
            elif literal := self.take(_LITERAL):
                pieces.append(literal[0])
        return "".join(pieces)

    def arithmetic(self) -> bool:
        """Moves past `((…))` and tells whether that came next. Only the substitutions within it run anything."""
        found = _ARITHMETIC.match(self.script, self.at, self.end)
        if found and self.can_nest:
            with self.nested(found.end()):
                self.quoted_text()
            return True
        return False

    def _expansion(self) -> str | None:
        """Reads what begins with `$` or a backquote. What it cannot work out, it gives as it was written."""
        start = self.at
        if variable := self.take(_VARIABLE):
            return self._value_of(variable)
        if backquoted := self.take(_BACKQUOTED):
            if self.can_nest:
                self.at = backquoted.start(1)
                self._substitution(start, backquoted.end(1))
                self.at = backquoted.end()
            return _known_output(backquoted[0])
        if not self.skip("$"):
            return None
        if self.can_nest and not self.arithmetic():
            if self.skip("("):
                return self._substitution(start)
            if self.skip("{"):
                with self.nested():
                    self.quoted_text("}")
        return self.script[start : self.at]

    def _substitution(self, start: int, end: int | None = None) -> str:
        with self.nested(end):
            self._read_substitution()
        return _known_output(self.script[start : self.at])

    def _value_of(self, variable: re.Match[str]) -> str:
        value = self.variables.get(variable[1] or variable[2], variable[0])
        self._filled_chars += len(value)
        return value if self._filled_chars < _MAX_FILLED_CHARS else variable[0]


def _known_output(substitution: str) -> str:
    """Gives a stand-in for what `mktemp` prints, and any other substitution as it was written."""
    return _MKTEMP_PATH if substitution.startswith(("$(mktemp", "`mktemp")) else substitution
