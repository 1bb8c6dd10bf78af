"""Reads from a script which commits it tries to make, and what their success would look like."""

import re

from msgspec import Struct

from watcher.base.lazy_regex import lazy_regex
from watcher.model.preview import whole_words
from watcher.shell.programs import Program, input_of
from watcher.shell.words import VALUE_SEPARATOR

_GIT_OPTIONS_WITH_VALUE = "-C -c --git-dir --work-tree --namespace --config-env"
_COMMITTING = ("commit", "cherry-pick", "revert", "rebase", "merge", "pull")
_MAKES_NO_COMMIT = ("--dry-run", "--no-commit", "--abort", "--quit", "--help", "--ff-only", "--short", "--porcelain")
_MESSAGE_OPTION = lazy_regex(r"(?:-[aeinqsv]{0,6}m|--message=?)(.*)", re.DOTALL)
_FILE_OPTION = lazy_regex(r"(?:-[aeinqsv]{0,6}F|--file=?)(.*)", re.DOTALL)
_HERE_DOCUMENT = lazy_regex(r"\$\(\s{0,9}cat\s{0,9}<<-?\s{0,9}\\?['\"]?(\w{1,40})['\"]?\r?\n(.*)", re.DOTALL)
_UNKNOWN_VALUE = lazy_regex(r"\$[({A-Za-z_]")
# The text before a command ends like this where it is within a branch, in Bash or in PowerShell.
_OPEN_BRANCH = lazy_regex(
    r"(?:\|\|(?: ?[{(][^})]{0,500}|[^;\n]{0,500})|[;\n]\s{0,20}then\s(?:(?!\bfi\b).){0,500}"
    r"|\bif ?\([^{]{0,200}\{[^}]{0,500})\Z",
    re.DOTALL,
)
_BRANCH_CHARS = 500
# A long subject is recognised by so much of its start.
_COMPARED_CHARS = 60
_MAX_ATTEMPTS = 100


class Attempt(Struct, eq=False):
    """An attempt is one run of a git command that may make a commit."""

    git: Program  # its name is the subcommand
    earlier: list[Program]  # the programs that come before it in the script
    later: list[Program]
    subject: str  # "" where the script does not tell

    @property
    def amends(self) -> bool:
        return self.git.has("", "--amend")

    @property
    def is_merge(self) -> bool:
        return self.git.name in ("merge", "pull") and not self.git.has("", "--continue")

    @property
    def is_quiet(self) -> bool:
        return self.git.has("q", "--quiet")

    def is_named_by(self, printed: str) -> bool:
        """Tells whether a printed subject is this one, to which a hook may have added words."""
        start = self.subject[:_COMPARED_CHARS] if len(self.subject) > _COMPARED_CHARS else self.subject + " "
        return bool(self.subject) and f" {start}" in f" {whole_words(printed)} "

    @property
    def is_piped(self) -> bool:
        return any(program.command.source is self.git.command for program in self.later)


def git_of(program: Program) -> Program | None:
    """Gives the `commit -m x` of `git -C dir commit -m x`, or None for any program but git."""
    return program.subcommand(_GIT_OPTIONS_WITH_VALUE) if program.name == "git" else None


def gits_among(programs: list[Program], *subcommands: str) -> list[Program]:
    return [git for git in map(git_of, programs) if git and git.name in subcommands]


def attempts_in(programs: list[Program]) -> list[Attempt]:
    attempts: list[Attempt] = []
    for index, program in enumerate(programs):
        git = git_of(program)
        if git and git.name in _COMMITTING and not git.has("", "-h", *_MAKES_NO_COMMIT):
            earlier, later = programs[:index], programs[index + 1 :]
            messages = _message_of(git, earlier).split(VALUE_SEPARATOR)  # a loop has several
            attempts += (Attempt(git, earlier, later, _subject_of(text)) for text in messages[:_MAX_ATTEMPTS])
        if len(attempts) >= _MAX_ATTEMPTS:
            break
    return attempts


def _option_value(git: Program, option: re.Pattern[str]) -> str:
    for word, following in zip(git.arguments, [*git.arguments[1:], ""], strict=False):
        if found := option.fullmatch(word):
            return found[1] or following
    return ""


def _message_of(git: Program, earlier: list[Program]) -> str:
    if git.name not in ("commit", "merge"):
        return ""  # the `-m` of a revert names a parent
    if message := _option_value(git, _MESSAGE_OPTION):
        if document := _HERE_DOCUMENT.match(message):
            return document[2].partition(f"\n{document[1]}")[0]
        is_unknown = _UNKNOWN_VALUE.search(message.partition("\n")[0]) and f"'{message}" not in git.command.text
        return "" if is_unknown else message
    file = _option_value(git, _FILE_OPTION)
    if file in ("-", "/dev/stdin"):
        source = git.command.source
        if source and source.text.startswith(("@'", '@"')):  # a here-string of PowerShell
            return source.text[2:-2]
        message = input_of(git.command).replace("\\n", "\n")
        return "" if message.startswith(("%s", "-", "$")) else message
    writers = (program.command for program in reversed(earlier) if file and file in program.command.files)
    return next((command.here_text for command in writers), "")


def _subject_of(message: str) -> str:
    """Gives the first paragraph as one line, as git does."""
    return whole_words(message.replace("\r", "").strip().partition("\n\n")[0])


def _offset_of(program: Program, script: str) -> int:
    """Gives the offset of a program's text, or -1 where it is quoted within a script for another shell."""
    command = program.command
    return script.find(command.text, max(0, command.start - len(command.text)))


def is_conditional(attempt: Attempt, script: str) -> bool:
    """Tells whether the script can succeed and yet skip the attempt, or not wait for it."""
    start = max(0, _offset_of(attempt.git, script))
    is_branch = _OPEN_BRANCH.search(script, max(0, start - _BRANCH_CHARS), start)
    return bool(is_branch) or attempt.git.command.joint == "&"


class Chain(Struct):
    """A chain is the programs that run only if an attempt succeeds, since `&&` joins them to it."""

    programs: list[Program]
    ends_script: bool  # so a failure of the attempt would be the script's exit status


def chain_after(attempt: Attempt) -> Chain:
    if attempt.is_piped:
        return Chain([], ends_script=False)
    chain: list[Program] = []
    last = attempt.git
    for program in attempt.later:
        if program.command in last.command.inner:
            continue
        if last.command.joint not in ("&&", "|"):
            return Chain(chain, ends_script=False)
        chain.append(program)
        last = program
    return Chain(chain, ends_script=last.command.joint in ("", ";"))
