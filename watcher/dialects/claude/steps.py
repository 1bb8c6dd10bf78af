"""Claude Code's calls and results, which answer the engine's questions with the modules beside this one."""

from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from watcher.base.fields import Json, as_object, as_objects, as_text
from watcher.dialects.claude import edits, file_changes, questions, results, todos, tool_cards, tools
from watcher.dialects.claude.results import LoggedResult
from watcher.dialects.claude.wrappers import answer_in_words
from watcher.model.calls import Call, Headline, Launch, Report, Result, Searched, ShellLanguage
from watcher.model.file_changes import Change, Excerpt, LineCounts
from watcher.model.parts import Part
from watcher.model.questions import questions_in
from watcher.model.todos import TodoChange
from watcher.model.wording import texts_in
from watcher.wire.sessions import Question

# A result with one of these is drawn as Markdown: a report, a page from the web, a plan.
_MARKDOWN_FIELDS = frozenset({"summary", "result", "results", "plan"})


class ClaudeResult(LoggedResult):
    def text(self) -> str:
        return results.result_text(self)

    def text_for_model(self) -> str:
        return results.content_text(self.content)

    def printed(self) -> str:
        return results.readable(self.text_for_model())

    def report(self) -> str:
        return results.report_text(self)

    def searched(self) -> Iterator[Searched]:
        extra = as_object(self.extra)
        is_markdown = type(self.content) is list or not _MARKDOWN_FIELDS.isdisjoint(extra)
        yield from (Searched(text, is_markdown) for text in dict.fromkeys((self.text(), self.text_for_model())))
        patch = [hunk.get("lines") for hunk in as_objects(extra.get("structuredPatch"))]
        patch += [edits.unified(change.hunks)[1:] for change in self.file_changes().values()]
        others = as_text(extra.get("stderr")), "\n".join(texts_in(patch)), *texts_in(extra.get("annotations"))
        yield from (Searched(text, False) for text in others)

    def has_image(self) -> bool:
        return bool(results.images_in(self.content))

    def stored_output(self) -> str:
        return results.stored_output_name(self)

    def file_changes(self) -> dict[str, Change]:
        return file_changes.shell_changes(self) if self.extra else {}

    def names_all_changes(self) -> bool:
        return file_changes.names_all_changes(self)

    def is_staged(self) -> bool:
        return bool(as_object(self.extra).get("staged"))

    def original_text(self) -> str | None:
        return file_changes.original_text(self)

    def lacks_original(self) -> bool:
        extra = as_object(self.extra)
        return not (extra.get("structuredPatch") or self.original_text() or extra.get("type") == "create")

    def with_original(self, text: str) -> Result:
        return replace(self, extra={**as_object(self.extra), "originalFile": text})

    def launch(self) -> Launch:
        return results.launch_of(self)

    def polled_report(self) -> Report | None:
        return results.polled_report(self)


class ClaudeCall(Call):
    """Each result that it is given comes from the same log, and so is a LoggedResult."""

    def headline(self) -> Headline:
        return tools.headline(self)

    def polled_ids(self) -> list[str]:
        if self.name in ("TaskOutput", "BashOutput"):
            return [as_text(self.input.get(name)) for name in ("task_id", "bash_id", "shell_id")]
        return super().polled_ids()

    def parts(self, result: Result | None) -> list[Part]:
        return tool_cards.call_parts(self, cast("LoggedResult | None", result))

    def result_preview(self, text: str) -> str:
        return answer_in_words(text) if self.name in tools.ANSWER_IN_JSON else text

    def is_quiet(self) -> bool:
        return self.name in tools.QUIET

    def essence(self) -> tuple[str, Json]:
        return self.name, self.input | {"description": ""}

    def script(self) -> str:
        return tools.script_of(self)

    def language(self) -> ShellLanguage:
        return "powershell" if "powershell" in self.name.lower() else "bash"

    def sql(self) -> str:
        return tools.sql_of(self)

    def path(self) -> str:
        return as_text(self.input.get("file_path") or self.input.get("notebook_path"))

    def opened_path(self) -> str:
        if self.name == "Grep":
            return as_text(self.input.get("path"))
        return as_text(self.input.get("file_path")) if self.category in ("read", "edit") else ""

    def change(self, result: Result | None) -> Change:
        return file_changes.tool_change(self, cast("LoggedResult | None", result))

    def lines_changed(self, result: Result | None) -> LineCounts:
        return edits.lines_changed(self, cast("LoggedResult | None", result))

    def is_plain_edit(self) -> bool:
        return self.category == "edit" and self.name != "NotebookEdit"

    def overwrites(self) -> bool:
        return self.name == "Write"

    def shows_lines(self) -> bool:
        return self.name == "Read"

    def excerpt(self, result: Result) -> Excerpt | None:
        return file_changes.read_excerpt(self, cast(LoggedResult, result))

    def shows_whole_file(self) -> bool:
        return self.name == "Write" or (self.name == "Read" and len(self.input) == 1)

    def whole_file(self, result: Result) -> str | None:
        if self.name == "Write":
            return as_text(self.input.get("content"))
        excerpt = self.excerpt(result)
        return "".join(excerpt.lines) if excerpt and excerpt.start == 0 and excerpt.reaches_end else None

    def instruction(self) -> str:
        return as_text(self.input.get("prompt") or self.input.get("script"))

    def teammate(self) -> str:
        return as_text(self.input.get("name"))

    def plan(self) -> str:
        return as_text(self.input.get("plan"))

    def questions(self) -> list[Question]:
        return questions_in(self.input) if self.category == "ask" else []

    def answers(self, result: Result) -> list[str]:
        return list(questions.answers(self, cast(LoggedResult, result)).values())

    def todo_change(self, result: Result) -> TodoChange | None:
        return todos.todo_change(self, cast(LoggedResult, result))


def call_named(call_id: str, name: str, arguments: Json) -> ClaudeCall:
    return ClaudeCall(call_id, name, arguments, tools.CATEGORIES.get(name, "other"))
