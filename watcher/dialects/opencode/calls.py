"""OpenCode's calls, which answer the engine's questions. cards.py has the opened card."""

from typing import cast

from watcher.base.fields import Json, as_objects, as_text
from watcher.dialects.opencode import cards
from watcher.dialects.opencode.results import OpenCodeResult, change_in
from watcher.dialects.opencode.tools import CATEGORIES
from watcher.model.calls import Call, Headline, Result, questions_headline, todos_headline
from watcher.model.diffs import count_signs
from watcher.model.file_changes import Change, Excerpt, LineCounts, Replacement, is_crlf, with_lf
from watcher.model.parts import Part
from watcher.model.questions import questions_in
from watcher.model.todos import TodoChange, TodosListed
from watcher.model.wording import in_words
from watcher.wire.sessions import Question

# A closed card shows the first of these arguments that the call has.
_HEADLINE_ARGUMENTS = ("command", "filePath", "pattern", "url", "query", "path", "name", "id")
# These tools' results say only that the call worked, or begin with a file's text.
_QUIET = frozenset({"read", "todowrite", "skill"})
_CUT_LINE = "... (line truncated"


class OpenCodeCall(Call):
    """Each result that it is given comes from the same log, and so is an OpenCodeResult."""

    def _text(self, *names: str) -> str:
        return next(filter(None, (as_text(self.input.get(name)) for name in names)), "")

    def headline(self) -> Headline:
        description = self._text("description")
        if self.category == "spawn":
            return Headline(self._text("subagent_type", "agent"), description)
        if self.name == "todowrite":
            return todos_headline(cards.todos_of(self))
        if self.category == "ask":
            return questions_headline(self.questions())
        if "pattern" in self.input:
            description = description or self._text("path")
        rest = {name: value for name, value in self.input.items() if name != "description"}
        return Headline(self._text(*_HEADLINE_ARGUMENTS) or in_words(rest), description)

    def parts(self, result: Result | None) -> list[Part]:
        return cards.call_parts(self, cast("OpenCodeResult | None", result))

    def is_quiet(self) -> bool:
        return self.name in _QUIET

    def essence(self) -> tuple[str, Json]:
        return self.name, self.input | {"description": ""}

    def script(self) -> str:
        return self._text("command") if self.category == "shell" else ""

    def workdir(self) -> str:
        return self._text("workdir")

    def path(self) -> str:
        return self._text("filePath", "path") if self.category in ("read", "edit") else ""

    def opened_path(self) -> str:
        return self._text("path") if self.name == "grep" else self.path()

    def change(self, result: Result | None) -> Change:
        result = cast(OpenCodeResult, result or OpenCodeResult("", "ok"))
        if self.name == "write":
            written = self._text("content")
            creates = result.fields.get("creates") is True
            return Change(result.original, with_lf(written), creates, is_crlf=is_crlf(written))
        change = change_in(result.file)
        if result.file.get("lacks_indentation") and not (change.creates or change.deletes):
            change.hunks = []
            change.is_unlogged = change.after is None
        for edit in as_objects(self.input.get("edits")) or [self.input]:
            if "newString" in edit:
                old, new = with_lf(as_text(edit.get("oldString"))), with_lf(as_text(edit["newString"]))
                change.replacements.append(Replacement(old, new, edit.get("replaceAll") is True, is_literal=True))
                change.is_unlogged = False
        if change.replacements and not change.replacements[0].old:  # so an edit makes a file
            return Change(after=change.replacements[0].new, creates=True, is_crlf=False)
        return change

    def lines_changed(self, result: Result | None) -> LineCounts:
        file = cast(OpenCodeResult, result).file if result else {}
        change = change_in(file) if file else self.change(result)
        added, removed = count_signs(change.all_hunks())
        is_blind = self.overwrites() and not (change.creates or change.hunks) and change.before is None
        return LineCounts(added, None if is_blind else removed)

    def moved_to(self) -> str:
        return self._text("movePath")

    def overwrites(self) -> bool:
        return self.name == "write"

    def shows_lines(self) -> bool:
        return self.name == "read"

    def excerpt(self, result: Result) -> Excerpt | None:
        return None if _CUT_LINE in result.words else cast(OpenCodeResult, result).excerpt()

    def shows_whole_file(self) -> bool:
        return self.name in ("write", "read")

    def whole_file(self, result: Result) -> str | None:
        if self.name == "write":
            return self._text("content")
        excerpt = self.excerpt(result)
        return "".join(excerpt.lines) if excerpt and excerpt.start == 0 and excerpt.reaches_end else None

    def instruction(self) -> str:
        return self._text("prompt")

    def questions(self) -> list[Question]:
        return questions_in(self.input, "multiple") if self.category == "ask" else []

    def answers(self, result: Result) -> list[str]:
        return [", ".join(chosen) for chosen in cards.answers_in(cast(OpenCodeResult, result)) if chosen]

    def todo_change(self, result: Result) -> TodoChange | None:
        return TodosListed("own", cards.todos_of(self)) if self.name == "todowrite" else None


def call_named(call_id: str, name: str, arguments: Json) -> OpenCodeCall:
    return OpenCodeCall(call_id, name, arguments, CATEGORIES.get(name, "other"))
