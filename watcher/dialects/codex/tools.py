"""Codex's tools: the category of each, what its cards show, and what it does."""

import re
import shlex

from watcher.base.fields import Json, as_id, as_json, as_object, as_objects, as_text
from watcher.dialects.codex import patches
from watcher.dialects.codex.results import CodexResult, running_id
from watcher.dialects.codex.scripts import strings_in, uses_in
from watcher.model.calls import Call, Headline, Result, ShellLanguage, mcp_name, questions_headline, todos_headline
from watcher.model.diffs import count_signs, hunks_text
from watcher.model.file_changes import Change, LineCounts
from watcher.model.parts import Part, image_parts, line_changes, todo_checklist
from watcher.model.paths import identity, last_name
from watcher.model.questions import questions_in
from watcher.model.records import Content
from watcher.model.todos import MAX_TODOS, Todo, TodoChange, TodosListed
from watcher.model.wording import in_words, parsed
from watcher.wire.enums import Category, TodoStatus
from watcher.wire.sessions import Question

SCRIPT = "exec"
PATCH = "apply_patch"
# These calls are messages to the person.
SPEAKING = ("send_message_to_user_async", "request_user_input_async")
# What stands for a message between agents that only the model's provider can read.
ENCRYPTED = "(Codex has encrypted this message.)"
# This argument of ours marks one of several commands of a script, where the log has only the output of the whole.
SHARES_OUTPUT = "shares_output"
_SEE_SCRIPT = "The log has no output of this command alone. Its script has that of all."

_TOOLS: dict[Category, tuple[str, ...]] = {
    "shell": ("exec_command", "shell_command", "shell", "local_shell", "container.exec"),
    "read": ("view_image", "read_file", "read_mcp_resource"),
    "edit": (PATCH,),
    "search": ("grep_files", "list_dir", "tool_search"),
    "web": ("web_search",),
    "spawn": ("spawn_agent",),
    "ask": ("request_user_input",),
    "todo": ("update_plan",),
    "poll": ("write_stdin", "wait", "wait_agent", "close_agent"),
}
CATEGORIES = {name: category for category, names in _TOOLS.items() for name in names}
_STATUSES: dict[str, TodoStatus] = {"completed": "completed", "in_progress": "in_progress"}
_HEADLINE_ARGUMENTS = ("query", "url", "pattern", "path", "file_path", "message", "chars", "prompt")
_RUNS_SCRIPT = ("-c", "-lc", "-command", "/c")
_NUMBER = re.compile(r"\b\d{1,10}\b")
_RUNS_SQL = re.compile("sql|migration|query|execute", re.IGNORECASE)
_WINDOWS_SHELLS: dict[str, ShellLanguage] = {"powershell": "powershell", "pwsh": "powershell", "cmd": "cmd"}


def readable(message: object) -> str:
    return ENCRYPTED if as_text(message).startswith("gAAAA") else as_text(message)


def command_text(command: object) -> str:
    """Gives a command as it would be typed. In a list, the script that a shell is given stands for the whole."""
    if type(command) is not list:
        return as_text(command)
    words = list(map(as_id, command))
    return words[-1] if len(words) > 2 and words[-2].lower() in _RUNS_SCRIPT else shlex.join(words)


def _output_parts(result: Result | None) -> list[Part]:
    if result is None:
        return []
    part = Part("error" if result.outcome == "error" else "output", "terminal", result.text())
    if (value := parsed(part.text)) is not None:
        part = Part(part.role, "code", as_json(value, indent=True), "json")
    return [part, *image_parts(result.images if isinstance(result, CodexResult) else ())]


class CodexCall(Call):
    script_id: str = ""  # of the script's call, if it is a step of one

    def within(self) -> str:
        return self.script_id

    def headline(self) -> Headline:
        target = as_text(self.input.get("target"))
        for name in _HEADLINE_ARGUMENTS:
            if argument := readable(self.input.get(name)):
                return Headline(argument, f"→ {target}" if target else "")
        settings = ("yield_time_ms", "timeout_ms", "max_tokens", "max_output_tokens")
        return Headline(in_words({name: value for name, value in self.input.items() if name not in settings}), "")

    def parts(self, result: Result | None) -> list[Part]:
        return [Part("input", "code", as_json(self.input, indent=True), "json"), *_output_parts(result)]

    def script(self) -> str:
        return as_text(self.input.get("command") or self.input.get("cmd")) if mcp_name(self.name)[0] else ""

    def polled_ids(self) -> list[str]:
        if self.name == "write_stdin":
            return [running_id("process", self.input.get("session_id"))]
        return [running_id("cell", self.input.get("cell_id"))] if self.name == "wait" else []

    def keystrokes(self) -> str:
        return as_text(self.input.get("chars")) if self.name == "write_stdin" else ""

    def patched_contents(self) -> list[Content]:
        """Gives what the patches within its command or script write. No record may tell of them otherwise."""
        return patches.contents_in(self.script())

    def sql(self) -> str:
        server, tool = mcp_name(self.name)
        is_database = server and _RUNS_SQL.search(tool) and "search" not in tool
        return as_text(self.input.get("sql") or self.input.get("query")) if is_database else ""

    def path(self) -> str:
        return as_text(self.input.get("path") or self.input.get("file_path")) if self.category == "read" else ""


class Command(CodexCall):
    def script(self) -> str:
        return command_text(self.input.get("cmd") or self.input.get("command"))

    def workdir(self) -> str:
        return as_text(self.input.get("workdir"))

    def language(self) -> ShellLanguage:
        command = self.input.get("command")
        shell = as_text(command[0] if type(command) is list and command else self.input.get("shell"))
        return _WINDOWS_SHELLS.get(last_name(shell).lower().removesuffix(".exe"), "bash")

    def headline(self) -> Headline:
        return Headline(self.script(), as_text(self.input.get("justification")))

    def is_quiet(self) -> bool:
        return bool(self.input.get(SHARES_OUTPUT))

    def essence(self) -> tuple[str, Json]:
        return self.name, {"command": self.script(), "workdir": self.input.get("workdir")}

    def parts(self, result: Result | None) -> list[Part]:
        parts = [Part("command", "code", self.script(), self.language())]
        if result:
            words = result.text() or (_SEE_SCRIPT if self.is_quiet() else "")
            parts.append(Part("output", "terminal", words))
            if isinstance(result, CodexResult) and result.exit_code is not None:
                parts[-1].facts = {"exit_code": result.exit_code}
        return parts


class ScriptCall(CodexCall):
    """In code mode, a script calls the tools. Each of those calls is a step of its own, so this one does nothing."""

    def headline(self) -> Headline:
        return Headline(as_text(self.input.get("command") or self.input.get("tools") or self.input.get("script")), "")

    def is_quiet(self) -> bool:
        return self.input.get("tools") == "update_plan"

    def patched_contents(self) -> list[Content]:
        """A script may put a patch together from several strings, so they are read as the lines of one text."""
        script = as_text(self.input.get("script"))
        return patches.contents_in("\n".join(strings_in(script))) if patches.BEGIN in script else []

    def _polling_script(self) -> str:
        return as_text(self.input.get("script")) if "write_stdin" in as_text(self.input.get("tools")) else ""

    def polled_ids(self) -> list[str]:
        """A script may keep a process's id in a variable or a list, so each of its numbers counts."""
        return [running_id("process", number) for number in _NUMBER.findall(self._polling_script())]

    def keystrokes(self) -> str:
        script = self._polling_script()
        return "".join(as_text(as_object(use.argument).get("chars")) for use in uses_in(script)) if script else ""

    def parts(self, result: Result | None) -> list[Part]:
        return [Part("input", "code", as_text(self.input.get("script")), "javascript"), *_output_parts(result)]


class FileEdit(CodexCall):
    """This is what a patch does to one of its files."""

    def path(self) -> str:
        return as_text(self.input.get("path"))

    def moved_to(self) -> str:
        return as_text(self.input.get("moved_to"))

    def headline(self) -> Headline:
        if not self.path():
            return Headline(as_text(self.input.get("patch")), "")
        return Headline(self.path(), f"→ {self.moved_to()}" if self.moved_to() else "")

    def change(self, result: Result | None) -> Change:
        logged = result.changes if isinstance(result, CodexResult) and result.changes else {}
        path = identity(self.path())
        fields = logged.get(self.path()) or next((logged[key] for key in logged if identity(key) == path), None)
        written = as_text(self.input.get("action")), as_text(self.input.get("patch"))
        return patches.logged_change(as_object(fields)) or patches.written_change(*written)

    def lines_changed(self, result: Result | None) -> LineCounts:
        change = self.change(result)
        if change.deletes and change.before is None:
            return LineCounts(0, None)
        return LineCounts(*count_signs(change.all_hunks()))

    def parts(self, result: Result | None) -> list[Part]:
        change = self.change(result)
        has_numbers = change.has_line_numbers() or change.deletes
        diff = hunks_text(change.all_hunks()) if has_numbers else as_text(self.input.get("patch"))
        part = Part("diff", "diff", diff.removesuffix("\n"))
        part.facts = {"path": self.path(), "changes": line_changes(*self.lines_changed(result))}
        return [part, *_output_parts(result if result and result.outcome != "ok" else None)]


class PlanUpdate(CodexCall):
    def _todos(self) -> tuple[Todo, ...]:
        steps = as_objects(self.input.get("plan"))[:MAX_TODOS]
        return tuple(
            Todo(str(number), as_text(step.get("step")), _STATUSES.get(as_text(step.get("status")), "pending"))
            for number, step in enumerate(steps, 1)
        )

    def headline(self) -> Headline:
        return todos_headline(self._todos())

    def is_quiet(self) -> bool:
        return True

    def todo_change(self, result: Result) -> TodoChange | None:
        return TodosListed("own", self._todos())

    def parts(self, result: Result | None) -> list[Part]:
        parts = [todo_checklist(self._todos())]
        if explanation := as_text(self.input.get("explanation")):
            parts.append(Part("notes", "text", explanation))
        return parts + _output_parts(result if result and result.outcome != "ok" else None)


class Spawn(CodexCall):
    def instruction(self) -> str:
        return readable(self.input.get("message"))

    def headline(self) -> Headline:
        description = as_text(self.input.get("task_name")) or self.instruction().strip().partition("\n")[0]
        return Headline(as_text(self.input.get("agent_type")), description)

    def parts(self, result: Result | None) -> list[Part]:
        parts = [Part("instruction", "markdown", self.instruction())]
        if result and result.outcome == "ok":
            return [*parts, Part("report", "markdown", result.report())]
        return parts + _output_parts(result)


class Questions(CodexCall):
    def questions(self) -> list[Question]:
        return questions_in(self.input)

    def headline(self) -> Headline:
        return questions_headline(self.questions())

    def answers(self, result: Result) -> list[str]:
        by_question = as_object(as_object(parsed(result.text())).get("answers"))
        return [in_words(as_object(answer).get("answers")) for answer in by_question.values()]


_CLASSES: dict[Category, type[CodexCall]] = {
    "shell": Command,
    "edit": FileEdit,
    "todo": PlanUpdate,
    "spawn": Spawn,
    "ask": Questions,
}


def call_named(call_id: str, name: str, arguments: Json, script_id: str = "") -> CodexCall:
    category = CATEGORIES.get(name, "other")
    kind = ScriptCall if name == SCRIPT else _CLASSES.get(category, CodexCall)
    return kind(call_id, name, arguments, category, script_id=script_id)
