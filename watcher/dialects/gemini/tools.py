"""What each of Gemini CLI's tools does, and what its card shows. edits.py has those that read and change files."""

from watcher.base.fields import Json, as_id, as_object, as_objects, as_text
from watcher.dialects.gemini.content import text_of
from watcher.dialects.gemini.edits import EditCall, ReadCall, outcome_part
from watcher.dialects.gemini.results import LAST_TOOL, SHELL_TOOL, GeminiResult, report_in_words
from watcher.model.calls import Call, Headline, Result, questions_headline, todos_headline
from watcher.model.parts import Part, image_parts, todo_checklist
from watcher.model.questions import questions_in
from watcher.model.todos import MAX_TODOS, Todo, TodoChange, TodosListed
from watcher.model.wording import in_words, parsed
from watcher.wire.enums import Category, TodoStatus
from watcher.wire.sessions import Question

# The first of these that a call has is what its closed card shows.
_TELLING_ARGUMENTS = ("pattern", "query", "url", "prompt", "title", "name", "fact", "dir_path", "path")
_TODO_STATUSES: dict[str, TodoStatus] = {"in_progress": "in_progress", "completed": "completed", "blocked": "pending"}


class PlainCall(Call):
    def headline(self) -> Headline:
        telling = (as_text(self.input.get(name)) for name in _TELLING_ARGUMENTS)
        return Headline(next(filter(None, telling), "") or in_words(self.input), "")

    def parts(self, result: Result | None) -> list[Part]:
        return super().parts(result) + image_parts(result.images() if isinstance(result, GeminiResult) else [])

    def polled_ids(self) -> list[str]:
        return [as_id(self.input.get("pid"))] if self.name == "read_background_output" else []

    def opened_path(self) -> str:
        return as_text(self.input.get("dir_path") or self.input.get("path")) if self.category == "search" else ""


class ShellCall(Call):
    def script(self) -> str:
        return as_text(self.input.get("command"))

    def workdir(self) -> str:
        return as_text(self.input.get("dir_path") or self.input.get("directory"))

    def headline(self) -> Headline:
        return Headline(self.script(), as_text(self.input.get("description")))

    def essence(self) -> tuple[str, Json]:
        return self.name, {name: value for name, value in self.input.items() if name != "description"}

    def parts(self, result: Result | None) -> list[Part]:
        command = Part("command", "code", self.script(), self.language())
        if result is None:
            return [command]
        output = Part("output", "terminal", result.text(), stored=result.stored_output())
        if isinstance(result, GeminiResult) and result.exit_code is not None:
            output.facts = {"exit_code": result.exit_code}
        return [command, output]


class TodosCall(Call):
    def _todos(self) -> tuple[Todo, ...]:
        """Gives the list without what the model has cancelled."""
        listed = [item for item in as_objects(self.input.get("todos")) if item.get("status") != "cancelled"]
        todos = []
        for number, item in enumerate(listed[:MAX_TODOS], 1):
            status = _TODO_STATUSES.get(as_text(item.get("status")), "pending")
            todos.append(Todo(str(number), as_text(item.get("description")), status))
        return tuple(todos)

    def headline(self) -> Headline:
        return todos_headline(self._todos())

    def parts(self, result: Result | None) -> list[Part]:
        listed = todo_checklist(self._todos())
        return [listed, outcome_part(result)] if result and result.outcome != "ok" else [listed]

    def is_quiet(self) -> bool:
        return True

    def result_preview(self, text: str) -> str:
        """A success only repeats the list."""
        return text.partition("\n")[0] if text.startswith("Successfully") else text

    def todo_change(self, result: Result) -> TodoChange:
        return TodosListed("own", self._todos())


class AgentCall(Call):
    """This call starts a subagent. In older versions each agent is a tool of its own."""

    def instruction(self) -> str:
        return next(filter(None, (text_of(self.input.get(name)) for name in ("prompt", "objective", "request"))), "")

    def headline(self) -> Headline:
        first_line = self.instruction().strip().partition("\n")[0]
        return Headline(as_text(self.input.get("agent_name")) or self.name, first_line)

    def parts(self, result: Result | None) -> list[Part]:
        instruction = Part("instruction", "markdown", self.instruction())
        if result is None:
            return [instruction]
        report = Part("report", "markdown", result.report()) if result.outcome == "ok" else outcome_part(result)
        return [instruction, report]


class ReportCall(Call):
    """With this call a subagent hands in its report."""

    def headline(self) -> Headline:
        return Headline(report_in_words(self.input), "")

    def parts(self, result: Result | None) -> list[Part]:
        report = Part("report", "markdown", report_in_words(self.input))
        return [report, outcome_part(result)] if result and result.outcome != "ok" else [report]

    def is_quiet(self) -> bool:
        return True


class QuestionCall(Call):
    def questions(self) -> list[Question]:
        return questions_in(self.input)

    def answers(self, result: Result) -> list[str]:
        return _answers_in(result.text())

    def headline(self) -> Headline:
        return questions_headline(self.questions())

    def result_preview(self, text: str) -> str:
        return " · ".join(_answers_in(text)) or text

    def parts(self, result: Result | None) -> list[Part]:
        answers = self.answers(result) if result else []
        parts = []
        for asked in self.questions():
            labels = (option["label"] for option in asked["options"])
            parts.append(Part("question", "text", "\n".join([asked["question"], *(f"- {one}" for one in labels)])))
        if answers:
            parts.append(Part("answer", "text", "\n".join(answers)))
        elif result:
            parts.append(outcome_part(result))
        return parts


def _answers_in(text: str) -> list[str]:
    return [as_text(answer) for answer in as_object(as_object(parsed(text)).get("answers")).values()]


_SEARCHES = ("glob", "grep_search", "search_file_content", "list_directory", "read_many_files")
_AGENTS = ("invoke_agent", "delegate_to_agent", "codebase_investigator", "generalist", "cli_help")
_TOOLS: dict[str, tuple[type[Call], Category]] = {
    SHELL_TOOL: (ShellCall, "shell"),
    LAST_TOOL: (ReportCall, "other"),
    "read_file": (ReadCall, "read"),
    "write_file": (EditCall, "edit"),
    "replace": (EditCall, "edit"),
    "write_todos": (TodosCall, "todo"),
    "ask_user": (QuestionCall, "ask"),
    "exit_plan_mode": (PlainCall, "plan"),
    "google_web_search": (PlainCall, "web"),
    "web_fetch": (PlainCall, "web"),
    **dict.fromkeys(_SEARCHES, (PlainCall, "search")),
    **dict.fromkeys(_AGENTS, (AgentCall, "spawn")),
}


def call_named(call_id: str, name: str, arguments: Json) -> Call:
    """Makes a call. Gemini CLI names a server's tool `mcp_SERVER_TOOL`, and allows no underscore in SERVER."""
    if name.startswith("mcp_") and not name.startswith("mcp__"):
        server, _, tool = name.removeprefix("mcp_").partition("_")
        name = f"mcp__{server}__{tool}" if tool else name
    kind, category = _TOOLS.get(name, (PlainCall, "other"))
    return kind(call_id, name, arguments, category)
