"""The result of one of OpenCode's calls, and what it shows of files."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from watcher.base.fields import Json, as_object, as_objects, as_text
from watcher.model.calls import Launch, Result, Searched
from watcher.model.diffs import hunks_in, lines_of
from watcher.model.file_changes import Change, Excerpt, is_crlf, with_lf
from watcher.model.parts import Image

# A read gives its rows as `12: text`, and in early versions as `00012| text`.
_ROW = re.compile(r"(\d{1,9})([:|]) ?")
_LINES_BEFORE_ROWS = 4


def images_in(fields: Json) -> list[Image]:
    return [Image(as_text(one.get("media_type")), as_text(one.get("data"))) for one in as_objects(fields.get("images"))]


def change_in(file: Json) -> Change:
    """Gives what a result's `file` says. Its hunks may still lack their indentation."""
    hunks = hunks_in(as_text(file.get("patch")))
    change = Change(hunks=hunks, creates=file.get("status") == "added", deletes=file.get("status") == "deleted")
    change.was_crlf = any(line.endswith("\r\n") for hunk in hunks for line in hunk.side("-")) or None
    for hunk in hunks:
        hunk.lines = [line.replace("\r\n", "\n") for line in hunk.lines]
    if "after" in file:
        before = as_text(file.get("before"))
        change.before, change.after = with_lf(before), with_lf(as_text(file["after"]))
        change.was_crlf = is_crlf(before) or None
    elif change.creates:
        change.after = "".join(line for hunk in hunks for line in hunk.side("+"))
    elif change.deletes and hunks:
        change.before = "".join(hunks[0].side("-"))
    elif not hunks and not change.deletes:
        change.is_unlogged = True
    if change.creates:
        change.before, change.is_crlf = None, False
    elif change.deletes:
        change.after = None
    return change


class OpenCodeResult(Result):
    fields: Json = {}  # noqa: RUF012 (a Struct copies it)
    original: str | None = None  # the file before a write, as an earlier call has shown it

    @property
    def file(self) -> Json:
        return as_object(self.fields.get("file"))

    def text(self) -> str:
        excerpt = self.excerpt() if self.fields.get("is_read") else None
        return "".join(excerpt.lines) if excerpt else self.words

    def text_for_model(self) -> str:
        return self.words

    def searched(self) -> Iterator[Searched]:
        yield Searched(self.words, bool(self.fields.get("task")))
        yield Searched(as_text(self.file.get("patch")), False)

    def has_image(self) -> bool:
        return bool(self.fields.get("images"))

    def original_text(self) -> str | None:
        return as_text(self.file.get("before")) or self.original

    def lacks_original(self) -> bool:
        return not (self.file or self.fields.get("creates"))

    def with_original(self, text: str) -> Result:
        return replace(self, original=text)

    def launch(self) -> Launch:
        task = as_text(self.fields.get("task"))
        return Launch(agent_id=task if task.startswith("ses") else "", task_id=task)

    def excerpt(self) -> Excerpt | None:
        """Gives the lines that a read has shown."""
        lines = self.words.replace("<content>1: ", "<content>\n1: ", 1).split("\n")
        start = next((at for at, line in enumerate(lines[: _LINES_BEFORE_ROWS + 1]) if _ROW.match(line)), None)
        first = _ROW.match(lines[start]) if start is not None else None
        if start is None or first is None:
            return None
        rows: list[str] = []
        for line in lines[start:]:
            number = _ROW.match(line)
            if not number or int(number[1]) != int(first[1]) + len(rows):
                break
            rows.append(line[number.end() :].removesuffix("\r"))
        rest = "".join(lines[start + len(rows) :])
        reaches_end = not rest or rest.startswith("(End of file")
        # Only the early form shows what follows the last line break, as one more row.
        text = "\n".join(rows) + ("" if reaches_end and first[2] == "|" else "\n")
        return Excerpt(max(0, int(first[1]) - 1), lines_of(text), reaches_end)
