"""Finds where a script changes the code: with `sed -i`, a here-document, or `git stash`."""

from typing import Literal

from msgspec import Struct

from watcher.base.lazy_regex import lazy_regex
from watcher.model.calls import ShellLanguage
from watcher.shell.check_place import Place
from watcher.shell.commit_attempts import git_of
from watcher.shell.programs import Program, path_from, programs_in

# Only switches without a value may stand before the `i`, or Perl's `-Ilib` would count.
_IN_PLACE = lazy_regex(r" (?:-[0-9aElnprsuwz]{0,8}i|--in-place)")
_SCRIPT_OPTION = lazy_regex(r"-[a-zA-Z]{0,4}[ef]|--expression|--file")
_INTERPRETER = lazy_regex(r"(?:python|node|ruby)[\d.]{0,6}")
_WRITES_A_FILE = lazy_regex(r"""\.write_text\(|writeFile|File\.write|open\([^)\n]{1,200}, ?['"]w['"]""")
_MAX_FILES = 10
_MAX_PATH_CHARS = 1000
_SELDOM_FAIL = frozenset({"cd", "echo", "mkdir", "cp", "cat", "sed", "perl"})


class Write(Struct):
    path: str  # one that is not absolute counts from the folder in which the script starts
    program: Program


def may_rewrite(script: str) -> bool:
    """Tells quickly whether the functions below could find a change."""
    if "<<" in script or " stash" in script:
        return True
    return ("sed " in script or "perl " in script) and _IN_PLACE.search(script) is not None


def edits_in_place(program: Program) -> bool:
    return program.name in ("sed", "gsed", "perl") and any(_IN_PLACE.match(f" {word}") for word in program.arguments)


def _files_of(program: Program) -> list[str]:
    if edits_in_place(program):
        script_options = [word for word in program.arguments if _SCRIPT_OPTION.fullmatch(word)]
        operands = list(filter(None, program.operands(script_options)))
        return operands if script_options else operands[1:]
    if program.name == "cat" and program.command.here_text:
        return [file for file in program.command.files if not file.startswith("/dev/") and not file.isdigit()]
    return []


def writes_in(script: str, language: ShellLanguage) -> list[Write]:
    return [
        Write(path_from(program.folder, file)[:_MAX_PATH_CHARS], program)
        for program in programs_in(script, language)
        for file in _files_of(program)
    ][:_MAX_FILES]


def may_write_code(program: Program) -> bool:
    """Tells whether a program runs a here-document that writes some file, which seems to be no scratch file."""
    text = program.command.here_text
    return bool(_INTERPRETER.fullmatch(program.name) and _WRITES_A_FILE.search(text)) and "/tmp/" not in text


def stash_move(program: Program) -> Literal["away", "back"] | None:
    """Tells whether a program puts the uncommitted changes away, or brings them back."""
    git = git_of(program)
    if git is None or git.name != "stash":
        return None
    action = next(iter(git.operands(("-m", "--message"))), "push")
    if action in ("pop", "apply"):
        return "back"
    return "away" if action in ("push", "save") or "--" in git.arguments else None


def has_written(program: Program, programs: list[Program], output: str, succeeded: bool | None) -> bool | None:
    """Tells whether a program that rewrites a file has done so, or gives None if the log does not show that."""
    if succeeded:
        return True
    if succeeded is False and programs[-1] is program:
        return False
    has_complained = f"\n{program.name}: " in f"\n{output}" or "cd: " in output
    is_reached = all(link.name in _SELDOM_FAIL for link in Place(program, programs).earlier_links())
    return True if is_reached and not has_complained else None
