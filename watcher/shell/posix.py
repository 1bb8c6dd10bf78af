"""Reads a shell script as the simple commands that it would run, in the order of its text.

It knows only as much of the grammar as it takes to tell commands from other words. It reads on past any mistake,
since a log also holds scripts that were cut off or are meant for another shell.
"""

import re
from typing import NamedTuple

from msgspec import Struct

from watcher.base.lazy_regex import lazy_regex
from watcher.shell.words import VALUE_SEPARATOR, WORD_ENDS, WordReader

# Only this much of a script is read, so the rest raises no alert.
MAX_SCRIPT_CHARS = 20_000
MAX_COMMANDS = 500

_SPACE_OR_COMMENT = lazy_regex(r"(?:[^\S\n]|\\\r?\n)*(?:#[^\n]*)?", re.ASCII)
# A command may follow each of these at once.
_KEYWORD = lazy_regex(
    rf"(?:if|then|elif|else|fi|while|until|do|done|esac|[{{}}!]|function\s+[^\s(){{]+|time(?=\s+[{{(])){WORD_ENDS}"
)
_LOOP = lazy_regex(rf"(?:for|select)\s+(?P<name>\w+)(?P<values>\s+in)?{WORD_ENDS}|for(?=\s*\(\()")
_CASE = lazy_regex(r"case(?=\s)")
_CASE_IN = lazy_regex(rf"\s*in{WORD_ENDS}")
_CASE_END = lazy_regex(rf"esac{WORD_ENDS}")
_TEST = lazy_regex(r"\[\[(?=\s)")
_FUNCTION = lazy_regex(r"[\w:.-]{0,100}[ \t]*\([ \t]*\)")
_TEST_OPERATOR = lazy_regex(r"(?:&&|\|\|)\s*|[&|()<>]#*")  # after one of these, `#` begins no comment
_ASSIGNMENT = lazy_regex(r"(?P<name>[A-Za-z_]\w*)(?:\[[^\]\n]{0,100}\])?(?P<appends>\+)?=", re.ASCII)
_REDIRECTION = lazy_regex(r"\d{0,9}(<<<|<<-|<<|&>>?|>>|>\||[<>]&|<>|[<>](?!\())")
_WORD_START = lazy_regex(r"[^\s|&;()<>]|[<>]\(", re.ASCII)
# The shell itself does these, and they only set or test something.
_NO_PROGRAM = lazy_regex(rf"(?:export|local|declare|readonly|typeset|unset|\[){WORD_ENDS}")
_LINE = lazy_regex(r"[^\n]+\n?|\n")


class Command(Struct, eq=False):
    words: list[str]  # unquoted, with the variables that the script has set filled in
    text: str
    start: int  # its offset in the script
    subshell_end: int  # the offset at which the subshell around it ends
    source: "Command | None" = None  # the command that pipes into it
    inner: "list[Command]" = []  # the commands in its `$(…)` and `<(…)`
    files: list[str] = []  # the files of its redirections
    here_text: str = ""  # its here-document or here-string
    # What joins it to the rest: `&&`, `||`, `|`, `&`, `;` (also for a new line), a keyword such as `then`, or "".
    joint: str = ""
    is_substituted: bool = False  # it stands within `$(…)` or `<(…)`


class _HereDocument(NamedTuple):
    """A here-document has been announced, and its text begins on the next line."""

    command: Command
    delimiter: str
    is_expanded: bool  # its delimiter has no quotes, so substitutions in its text are run
    may_be_indented: bool


class _ScriptReader:
    def __init__(self, script: str) -> None:
        self._words = WordReader(script, self._read_substitution)
        self._current: Command | None = None  # the command that is being read, or else the one before
        self._owner: Command | None = None  # the command whose substitution is being read
        self._is_piped = False
        self._operator = ""  # the one that was read last, until something follows it
        self._here_documents: list[_HereDocument] = []
        self.commands: list[Command] = []

    def read_all(self) -> None:
        while self._words.at < self._words.end and len(self.commands) <= MAX_COMMANDS:
            self._read_shell()  # it returns early at a bracket that closes nothing
        for command in self.commands:
            command.subshell_end = command.subshell_end or self._words.end

    def _read_shell(self) -> None:
        """Reads commands up to the bracket that ends their subshell, and past it."""
        words = self._words
        while len(self.commands) <= MAX_COMMANDS:
            words.take(_SPACE_OR_COMMENT)
            if words.at >= words.end or words.skip(")"):
                return
            start = words.at
            if not (self._read_operator() or self._read_compound_start()):
                self._read_simple_command()
            words.at = max(words.at, start + 1)  # what fits nowhere is passed over

    def _read_subshell(self) -> None:
        first = len(self.commands)
        self._read_shell()
        for command in self.commands[first:]:
            command.subshell_end = command.subshell_end or self._words.at

    def _read_substitution(self) -> None:
        outer = self._current, self._owner, self._is_piped, self._operator
        self._owner, self._is_piped, self._operator = self._current, False, ""
        self._read_subshell()
        self._current, self._owner, self._is_piped, self._operator = outer

    def _join(self, command: Command | None, keyword: str = "") -> None:
        """Notes that something follows a command. If that runs no program, the loosest joint so far is kept."""
        if command and self._operator and command.joint in ("", "&&"):
            command.joint = keyword if keyword and self._operator == ";" else self._operator
        self._operator = ""

    def _read_operator(self) -> bool:
        """Reads what stands between two commands, and tells whether any such thing came next."""
        words = self._words
        start = words.at
        if words.skip("\n"):
            self._operator = self._operator or ";"
            self._read_here_documents()
        elif words.skip(";;&", ";;", ";&"):
            self._operator = ";"
            self._join(self._current, "case")
            self._read_case_pattern()
        elif words.skip("&&", "||", ";"):
            self._is_piped, self._operator = False, words.script[start : words.at]
        elif words.skip("|&", "|"):
            self._is_piped, self._operator = True, "|"
        elif not words.script.startswith("&>", words.at) and words.skip("&"):
            self._operator = "&"
            self._join(self._current)
        else:
            return False
        return True

    def _read_compound_start(self) -> bool:
        """Reads a keyword or a bracket with the words that belong to it, and tells whether one came next."""
        words = self._words
        if keyword := words.take(_KEYWORD):
            self._join(self._current, keyword[0])
        elif words.take(_FUNCTION) or words.arithmetic():
            pass
        elif loop := words.take(_LOOP):
            if loop["values"]:
                words.variables[loop["name"]] = VALUE_SEPARATOR.join(self._rest_of_words())
        elif words.take(_CASE):
            words.take(_SPACE_OR_COMMENT)
            words.word()
            if words.take(_CASE_IN):
                self._read_case_pattern()
        elif words.take(_TEST):
            self._join(self._current)
            self._read_test()
        elif words.skip("("):
            if words.can_nest:
                with words.nested():
                    self._read_subshell()
        else:
            return False
        return True

    def _rest_of_words(self) -> list[str]:
        found = []
        while self._words.take(_SPACE_OR_COMMENT) and (word := self._words.word()) is not None:
            found.append(word)
        return found

    def _read_case_pattern(self) -> None:
        """Reads a pattern such as `start|stop)`, unless the `case` ends here."""
        words = self._words
        while words.take(_SPACE_OR_COMMENT) and words.skip("\n"):
            self._read_here_documents()
        if not words.take(_CASE_END):
            words.skip("(")
            while self._rest_of_words() and words.skip("|"):
                pass
            words.skip(")")

    def _read_test(self) -> None:
        """Reads up to `]]`. Within such a test, operators join conditions and not commands."""
        while "]]" not in self._rest_of_words() and self._words.take(_TEST_OPERATOR):
            pass

    def _read_simple_command(self) -> None:
        words, start, before = self._words, self._words.at, self._current
        self._join(before)
        command = self._current = Command([], "", start, 0, before if self._is_piped else None)
        values_before: dict[str, str] = {}  # of the variables that it assigns
        runs_no_program = False
        text_end = start
        while words.take(_SPACE_OR_COMMENT):
            if redirection := words.take(_REDIRECTION):
                self._read_redirection(redirection[1], command)
            elif not words.comes_next(_WORD_START):
                break
            elif text_end > start:
                command.words += words.split_word()
                text_end = words.at
            elif assignment := words.take(_ASSIGNMENT):
                name = assignment["name"]
                value = words.variables.get(name, f"${name}")
                values_before.setdefault(name, value)
                words.variables[name] = self._assigned_value(so_far=value if assignment["appends"] else "")
            elif runs_no_program or words.comes_next(_NO_PROGRAM):
                runs_no_program = True
                words.word()
            else:
                words.variables.update(values_before)  # before a program's name, an assignment is only for that program
                self._add(command)
                command.words += words.split_word()
                text_end = words.at
        command.text = words.script[start:text_end]
        if command.words[:1] == ["read"]:
            words.variables.update({name: f"${name}" for name in command.words[1:]})
        if not command.text:
            self._current = before
            if before:  # as in `done > out.txt`
                before.files += command.files
                before.inner += command.inner
                before.here_text = command.here_text or before.here_text

    def _assigned_value(self, so_far: str) -> str:
        """Reads what follows the `=`. An array's items are joined with spaces."""
        words = self._words
        if not words.skip("("):
            return so_far + (words.word() or "")
        items = [so_far, *self._rest_of_words()]
        while words.skip("\n"):
            items += self._rest_of_words()
        words.skip(")")
        return " ".join(items).strip()

    def _add(self, command: Command) -> None:
        """Counts a command as one that runs a program, whose name comes next."""
        command.start = self._words.at
        self.commands.append(command)
        if self._owner:
            self._owner.inner.append(command)
            command.is_substituted = True
        self._is_piped = False

    def _read_redirection(self, operator: str, command: Command) -> None:
        words = self._words
        words.take(_SPACE_OR_COMMENT)
        start = words.at
        target = words.word() or ""
        if operator == "<<<":
            command.here_text = target
        elif operator.startswith("<<"):
            is_unquoted = words.script[start : words.at] == target
            self._here_documents.append(_HereDocument(command, target, is_unquoted, operator == "<<-"))
        else:
            command.files.append(target)

    def _read_here_documents(self) -> None:
        words = self._words
        documents, self._here_documents = self._here_documents, []
        for document in documents:
            text_end, end = _ends_of(document, words)
            document.command.here_text = words.script[words.at : text_end]
            if document.is_expanded and words.can_nest:
                with words.nested(text_end):
                    words.quoted_text()
            words.at = end


def _ends_of(document: _HereDocument, words: WordReader) -> tuple[int, int]:
    """Gives the offsets at which a here-document's text ends, and at which its delimiter does."""
    for line in _LINE.finditer(words.script, words.at, words.end):
        text = line[0].lstrip("\t") if document.may_be_indented else line[0]
        ends_substitution_too = words.depth > 0 and text.startswith(document.delimiter + ")")
        if text.rstrip("\r\n") == document.delimiter or ends_substitution_too:
            return line.start(), line.end() - len(text) + len(document.delimiter)
    return words.end, words.end


def commands_in(script: str) -> list[Command]:
    reader = _ScriptReader(script[:MAX_SCRIPT_CHARS])
    reader.read_all()
    return reader.commands
