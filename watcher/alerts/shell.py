"""This module reads a shell script as the simple commands that it would run. tree-sitter does the parsing."""

import re
from contextlib import suppress
from functools import cache
from itertools import count
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from tree_sitter import Node, Parser, Tree

MAX_SCRIPT_CHARS = 20_000
# Recovery from errors can cost the square of the length. A script that takes more work is judged by its start.
_MAX_READS = 4000
_MAX_PARSER_ROUNDS = 150
_READ_BYTES = 64
_START_BYTES = 2000
MAX_COMMANDS = 500
_MKTEMP_PATH = "/tmp/made-by-mktemp"
# A loop's variable holds all its values at once, with this between them.
VALUE_SEPARATOR = "\0"
_ESCAPED = re.compile(r"\\(?:\n|(.))")
_ESCAPED_IN_QUOTES = re.compile(r'\\(?:\n|(["$`\\]))')
_VARIABLE = re.compile(r"\$\{?(\w+)(?::\?[^}]*)?\}?")
_SUBSTITUTIONS = ("command_substitution", "process_substitution")


class Command(Struct, eq=False):
    words: list[str]  # unquoted, with the variables that the script has set filled in
    text: str
    start: int  # its offset in the script
    subshell_end: int  # the offset at which the subshell around it ends
    source: "Command | None" = None  # the command that pipes into it
    inner: "list[Command]" = []  # the commands in its `$(…)` and `<(…)`
    files: list[str] = []  # the files of its redirections
    here_text: str = ""  # its here-document or here-string


@cache
def _parser() -> "Parser":
    import tree_sitter
    import tree_sitter_bash

    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_bash.language()))


class _Reader:
    def __init__(self, script: str) -> None:
        self._script = script
        self._variables: dict[str, str] = {}
        self._chars_left = 4 * MAX_SCRIPT_CHARS  # for filled-in variables, which can double with each assignment
        self._last: Command | None = None
        self._is_piped = False
        self._subshell_ends = [len(script)]
        self.commands: list[Command] = []

    def _text(self, node: "Node") -> str:
        return self._script[node.start_byte : node.end_byte]

    def _word(self, node: "Node") -> str:
        text, kind = self._text(node), node.type
        if kind in ("raw_string", "ansi_c_string"):
            return text.partition("'")[2][:-1]
        if kind in ("concatenation", "command_name"):
            return "".join(map(self._word, node.children))
        if kind == "string":
            return _VARIABLE.sub(self._value, _ESCAPED_IN_QUOTES.sub(r"\1", self._replace_mktemp(text[1:-1])))
        return (
            self._replace_mktemp(text)
            if kind in _SUBSTITUTIONS
            else _VARIABLE.sub(self._value, _ESCAPED.sub(r"\1", text))
        )

    def _value(self, variable: re.Match[str]) -> str:
        value = self._variables.get(variable[1], variable[0])
        self._chars_left -= len(value)
        return value if self._chars_left > 0 else variable[0]

    @staticmethod
    def _replace_mktemp(text: str) -> str:
        return _MKTEMP_PATH if text.startswith(("$(mktemp", "`mktemp")) else text

    def read(self, root: "Node") -> None:
        """Collects the commands in the text's order: the tree nests pipes, lists and redirections unlike a shell."""
        stack: list[tuple[Node | None, Command | None]] = [(root, None)]
        while stack and len(self.commands) <= MAX_COMMANDS:
            node, owner = stack.pop()
            if node is None:  # a substitution has ended
                self._last, self._is_piped = owner, False
                continue
            if node.type in _SUBSTITUTIONS:
                owner = self._last
                stack.append((None, owner))
            self._take(node, owner)
            stack += ((child, owner) for child in reversed(node.children))

    def _take(self, node: "Node", owner: Command | None) -> None:
        kind, last = node.type, self._last
        while len(self._subshell_ends) > 1 and self._subshell_ends[-1] <= node.start_byte:
            self._subshell_ends.pop()
        if kind == "subshell" or kind in _SUBSTITUTIONS:
            self._subshell_ends.append(node.end_byte)
        elif kind == "command":
            words = [*node.children_by_field_name("name"), *node.children_by_field_name("argument")]
            self._last = Command(
                words=list(map(self._word, words)),
                text=self._text(node),
                start=node.start_byte,
                subshell_end=self._subshell_ends[-1],
                source=last if self._is_piped else None,
            )
            self._is_piped = False
            self.commands.append(self._last)
            if owner:
                owner.inner.append(self._last)
        elif kind in ("|", "|&"):
            self._is_piped = True
        elif kind in ("variable_assignment", "for_statement"):
            name, values = node.named_children[0], node.children_by_field_name("value")
            self._variables[self._text(name)] = VALUE_SEPARATOR.join(map(self._word, values))
        elif last and kind == "file_redirect":
            # The words after its file are the command's own.
            words_after = list(map(self._word, node.children_by_field_name("destination")))
            last.files += words_after[:1]
            last.words += words_after[1:]
        elif last and kind == "heredoc_redirect":
            last.here_text = "".join(self._text(child) for child in node.children if child.type == "heredoc_body")
        elif last and kind == "herestring_redirect" and node.named_children:
            last.here_text = self._word(node.named_children[-1])


def _parse(source: bytes) -> "Tree":
    """Parses a script, or only its start if the whole takes too much work."""
    reads, rounds = count(), count()

    def read(offset: int, _: object) -> bytes:
        return source[offset : offset + _READ_BYTES] if next(reads) < _MAX_READS else b""

    with suppress(ValueError):
        tree = _parser().parse(read, progress_callback=lambda *_: next(rounds) > _MAX_PARSER_ROUNDS)
        if next(reads) <= _MAX_READS:
            return tree
    _parser().reset()
    return _parser().parse(source[:_START_BYTES])


def commands_in(script: str) -> list[Command]:
    script = script[:MAX_SCRIPT_CHARS]
    reader = _Reader(script)
    # One byte for each character, so that the tree's offsets are the text's.
    reader.read(_parse(script.encode("ascii", "replace")).root_node)
    return reader.commands
