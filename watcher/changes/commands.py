"""This module finds the shell commands that made a commit, or may have written files of which the log has no diff."""

import re
from bisect import bisect_left, bisect_right

from msgspec import Struct

from watcher.base.pausable import Work
from watcher.changes.moves import moves_of
from watcher.index.nodes import CallNode
from watcher.index.thread import Thread, by_play
from watcher.model.paths import last_name
from watcher.model.preview import preview
from watcher.receipts.facts import Committed
from watcher.shell.programs import Program, programs_in
from watcher.shell.writes import edits_in_place
from watcher.views.cards import node_id
from watcher.views.session_at import SessionAt
from watcher.views.texts import call_of
from watcher.wire.limits import SHELL_CALLS_JUDGED
from watcher.wire.reading import ShellEffect

_WRITERS = frozenset(
    "cp mv rm rmdir touch tee ln chmod patch install truncate dd rsync unzip tar wget "  # noqa: SIM905
    "black isort rustfmt dos2unix unix2dos".split()
)
_WRITING_COMMANDS = {
    "git": "apply am checkout cherry-pick clean clone merge mv pull rebase reset restore revert rm stash switch",
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun", "uv", "poetry", "cargo"), "add remove install i init new fmt lock"),
    **dict.fromkeys(("ruff", "go", "mix", "biome", "deno"), "format fmt generate"),
}
_FORMATTERS = ("prettier", "gofmt", "goimports", "shfmt", "clang-format")
_RUNNERS = ("npm", "pnpm", "yarn", "bun", "make", "just", "mise")
_FORMATTING_TASK = re.compile(r"\b(?:format|fmt|fix)\b")
_MAX_NAMES = 100
_INTERPRETER = re.compile(r"(?:python|node|ruby|perl)[\d.]*")
_WRITES_IN_SCRIPT = re.compile(r"\bwrite|\.dump\(|unlink|rename")


def _writes(program: Program, script: str) -> bool:
    name = program.name
    command = program.command
    files = (file for file in command.files if not file.startswith("/dev/"))
    return (
        name in _WRITERS
        or program.subcommand("-C -c").name in _WRITING_COMMANDS.get(name, "").split()
        or not {"--write", "--fix", "--in-place", "-delete"}.isdisjoint(program.arguments)
        or (name in _FORMATTERS and program.has("wi"))
        or (name in _RUNNERS and any(map(_FORMATTING_TASK.search, program.operands())))
        or edits_in_place(program)
        or bool(_INTERPRETER.fullmatch(name) and _WRITES_IN_SCRIPT.search(command.here_text + command.text))
        or any(re.search(rf">\s*['\"]?(?:{re.escape(file)}|[^\s;|&]{{0,200}}\$)", script) for file in files)
    )


class Effect(Struct):
    """An effect is what one shell call did to the repository or may have done to files."""

    id: str
    call: CallNode
    command: str  # the start of its text
    commits: bool
    writes: bool
    names: frozenset[str]  # the names of the files that its writing programs are given

    def described(self) -> ShellEffect:
        at = self.call.answered
        return {"id": self.id, "at": at, "command": self.command, "commits": self.commits, "writes": self.writes}


def _only_renames(program: Program) -> bool:
    """Tells whether a program is a `git mv` from one file's name to another's, which a patch can follow."""
    moves = moves_of(program, "/")
    return bool(moves) and all(
        move.by_git
        and "." in last_name(move.source)[1:]
        and (move.is_into_folder or "." in last_name(move.target or ""))
        for move in moves
    )


def _has_committed(thread: Thread, node: CallNode) -> bool:
    start = bisect_left(thread.facts, node.answered, key=by_play)
    noted = thread.facts[start : bisect_right(thread.facts, node.answered, key=by_play)]
    return any(one.node is node and type(one.fact) is Committed for one in noted)


def effect_of(thread: Thread, node: CallNode) -> Effect | None:
    call = call_of(thread, node)
    script = call.script()
    programs = programs_in(script, call.language())
    is_ok = node.outcome == "ok"
    commits = _has_committed(thread, node)
    writers = [program for program in programs if _writes(program, script) and not (is_ok and _only_renames(program))]
    if node in thread.denials:
        writers = []
    result = thread.own_result(node) if writers else None
    if result and result.names_all_changes():
        writers = []
    if not (commits or writers):
        return None
    names = frozenset(
        last_name(word) for writer in writers for word in (*writer.arguments, *writer.command.files)[:_MAX_NAMES]
    )
    return Effect(node_id(thread, node), node, preview(script), commits, bool(writers), names)


class Commands:
    """This judges one session's shell commands, and keeps what it has judged for the next time."""

    def __init__(self) -> None:
        self._judged: dict[CallNode, Effect | None] = {}

    def effects(self, moment: SessionAt) -> Work[list[Effect]]:
        """Gives the effects of the latest shell calls, the oldest first."""
        calls = [
            (thread, node)
            for thread in moment.shown()
            for nodes in thread.groups.values()
            if nodes and type(nodes[0]) is CallNode and nodes[0].category == "shell"
            for node in nodes
            if type(node) is CallNode and node.answered <= moment.at
        ]
        latest = sorted(calls, key=lambda pair: (pair[1].answered, pair[0].id, pair[1].seq))[-SHELL_CALLS_JUDGED:]
        if len(self._judged) > 2 * SHELL_CALLS_JUDGED:
            self._judged.clear()
        judged = []
        for thread, call in latest:
            if call not in self._judged:
                self._judged[call] = effect_of(thread, call)
            judged.append(self._judged[call])
            yield
        return [effect for effect in judged if effect]
