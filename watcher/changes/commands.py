"""The shell commands that made a commit, or may have written files of which the log has no diff."""

import re

from msgspec import Struct

from watcher.alerts.programs import Program, programs_in
from watcher.base.pausable import Work
from watcher.changes.moves import moves_of
from watcher.index.nodes import CallNode
from watcher.index.thread import Thread
from watcher.model.paths import last_name
from watcher.model.preview import preview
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
_RUNNERS, _FORMATTING_TASK = (
    ("npm", "pnpm", "yarn", "bun", "make", "just", "mise"),
    re.compile(r"\b(?:format|fmt|fix)\b"),
)
_IN_PLACE = re.compile(r"-[a-zA-Z0-9]{0,4}i")
_MAX_NAMES = 100
_INTERPRETER = re.compile(r"(?:python|node|ruby|perl)[\d.]*")
_WRITES_IN_SCRIPT = re.compile(r"\bwrite|\.dump\(|unlink|rename")


def _writes(program: Program, script: str) -> bool:
    name, files = program.name, (file for file in program.command.files if not file.startswith("/dev/"))
    return (
        name in _WRITERS
        or program.subcommand("-C -c").name in _WRITING_COMMANDS.get(name, "").split()
        or not {"--write", "--fix", "--in-place", "-delete"}.isdisjoint(program.arguments)
        or (name in _FORMATTERS and program.has("wi"))
        or (name in _RUNNERS and any(map(_FORMATTING_TASK.search, program.operands())))
        or (name in ("sed", "perl") and any(map(_IN_PLACE.match, program.arguments)))
        or bool(_INTERPRETER.fullmatch(name) and _WRITES_IN_SCRIPT.search(program.command.given + program.command.text))
        or any(re.search(rf">\s*['\"]?(?:{re.escape(file)}|[^\s;|&]{{0,200}}\$)", script) for file in files)
    )


class Effect(Struct):
    id: str
    call: CallNode
    command: str  # its start
    commits: bool
    writes: bool
    names: frozenset[str]  # of the files that its writing programs are given

    def described(self) -> ShellEffect:
        at = self.call.answered
        return {"id": self.id, "at": at, "command": self.command, "commits": self.commits, "writes": self.writes}


def _only_renames(program: Program) -> bool:
    """A patch follows a `git mv` from one file's name to another's."""
    moves = moves_of(program, "/")
    return bool(moves) and all(
        move.by_git
        and "." in last_name(move.source)[1:]
        and (move.is_into_folder or "." in last_name(move.target or ""))
        for move in moves
    )


def effect_of(thread: Thread, call: CallNode) -> Effect | None:
    given = call_of(thread, call)
    programs = programs_in(script := given.script(), given.language())
    is_ok = call.outcome == "ok"
    commits = is_ok and any(one.name == "git" and one.subcommand("-C -c").name == "commit" for one in programs)
    writers = [one for one in programs if _writes(one, script) and not (is_ok and _only_renames(one))]
    if call in thread.denials or (writers and (result := thread.own_result(call)) and result.names_all_changes()):
        writers = []
    if not (commits or writers):
        return None
    names = frozenset(last_name(word) for one in writers for word in (*one.arguments, *one.command.files)[:_MAX_NAMES])
    return Effect(node_id(thread, call), call, preview(script), commits, bool(writers), names)


class Commands:
    """Of one session. It keeps what it has judged, for the next time."""

    def __init__(self) -> None:
        self._known: dict[CallNode, Effect | None] = {}

    def effects(self, moment: SessionAt) -> Work[list[Effect]]:
        """Of the latest calls."""
        calls = [
            (thread, node)
            for thread in moment.shown()
            for nodes in thread.groups.values()
            if nodes and type(nodes[0]) is CallNode and nodes[0].category == "shell"
            for node in nodes
            if type(node) is CallNode and node.answered <= moment.at
        ]
        latest = sorted(calls, key=lambda pair: (pair[1].answered, pair[0].id, pair[1].seq))[-SHELL_CALLS_JUDGED:]
        if len(self._known) > 2 * SHELL_CALLS_JUDGED:
            self._known.clear()
        found = []
        for thread, call in latest:
            if call not in self._known:
                self._known[call] = effect_of(thread, call)
            found.append(self._known[call])
            yield
        return [effect for effect in found if effect]
