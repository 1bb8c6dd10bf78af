"""The calls that read and change files."""

import re

from watcher.base.fields import as_count, as_text
from watcher.dialects.gemini.results import GeminiResult
from watcher.model.calls import Call, Result
from watcher.model.diffs import count_signs, lines_of
from watcher.model.file_changes import Change, Excerpt, LineCounts, Replacement, is_crlf, with_lf
from watcher.model.parts import Part, image_parts, line_changes
from watcher.wire.enums import Role

_CREATED = ("Successfully created and wrote to new file", "Created new file")
_PART_OF_FILE = re.compile(
    r"\n?IMPORTANT: The file content has been truncated\.\nStatus: Showing lines (\d{1,9})-[^\n]{0,60}\n"
    r"[^\n]{0,400}\n\n--- FILE CONTENT \(truncated\) ---\n"
)
_NO_TEXT = ("Binary content", "Cannot display content of binary file")


def outcome_part(result: Result) -> Part:
    role: Role = "error" if result.outcome == "error" else "output"
    return Part(role, "terminal", result.text(), stored=result.stored_output())


class FileCall(Call):
    def path(self) -> str:
        return as_text(self.input.get("file_path") or self.input.get("absolute_path"))


class ReadCall(FileCall):
    def parts(self, result: Result | None) -> list[Part]:
        if isinstance(result, GeminiResult) and result.has_image():
            return image_parts(result.images())
        if result is None or result.outcome != "ok":
            return super().parts(result)
        text = result.text()
        if part := _PART_OF_FILE.match(text):
            return [Part("file", "code", text[part.end() :], self.path(), int(part[1]) or 1)]
        return [Part("file", "code", text, self.path(), 1)]

    def result_preview(self, text: str) -> str:
        part = _PART_OF_FILE.match(text)
        return text[part.end() :] if part else text

    def shows_lines(self) -> bool:
        return True

    def excerpt(self, result: Result) -> Excerpt | None:
        """Gives only a whole file. In a part of one, long lines may have been cut."""
        text = result.text()
        if _PART_OF_FILE.match(text) or text.startswith(_NO_TEXT) or result.stored_output():
            return None
        return Excerpt(0, lines_of(with_lf(text)), reaches_end=True)


class EditCall(FileCall):
    """This is a call of `replace` or `write_file`. Its result has both versions, except in the oldest logs."""

    def overwrites(self) -> bool:
        return self.name == "write_file"

    def change(self, result: Result | None) -> Change:
        display = result.display if isinstance(result, GeminiResult) and result.outcome == "ok" else {}
        before, after = display.get("originalContent"), display.get("newContent")
        creates = display.get("isNewFile") is True or bool(result and result.text().startswith(_CREATED))
        change = Change(creates=creates)
        if type(before) is str and not creates:
            change.before = with_lf(before)
            change.was_crlf = is_crlf(before) or None
        if type(after) is not str and self.overwrites():
            after = as_text(self.input.get("content"))
        elif type(after) is not str and creates:
            after = as_text(self.input.get("new_string"))
        if type(after) is str:
            change.after = with_lf(after)
            change.is_crlf = is_crlf(after) if creates else None  # a file that exists keeps its line ends
        else:
            change.replacements = [self._replacement()]
        return change

    def _replacement(self) -> Replacement:
        old, new = (with_lf(as_text(self.input.get(name))) for name in ("old_string", "new_string"))
        everywhere = self.input.get("allow_multiple") is True or as_count(self.input.get("expected_replacements")) > 1
        return Replacement(old, new, everywhere, is_literal=True)

    def lines_changed(self, result: Result | None) -> LineCounts:
        change = self.change(result)
        added, removed = count_signs(change.all_hunks())
        knows_old_lines = change.replacements or change.creates or change.before is not None
        return LineCounts(added, removed if knows_old_lines else None)

    def parts(self, result: Result | None) -> list[Part]:
        diff = Part("diff", "diff", self.change(result).as_diff(), facts={"path": self.path()})
        if result and result.outcome != "ok":
            return [outcome_part(result), diff]
        diff.facts["changes"] = line_changes(*self.lines_changed(result))
        return [diff]

    def is_quiet(self) -> bool:
        return True
