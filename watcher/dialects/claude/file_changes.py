"""What a call and its result tell of a file's text: an edit, a shell command's logged diff, or a Read."""

import re

from watcher.base.fields import Json, as_count, as_object, as_objects, as_text
from watcher.dialects.claude.results import LoggedResult, content_text, extra_of
from watcher.dialects.claude.wrappers import after_reminders
from watcher.model.calls import Call
from watcher.model.diffs import CONTEXT_LINES, Hunk, lines_of
from watcher.model.file_changes import Change, Excerpt, Replacement, is_crlf, replaced, with_lf

NUMBERED = re.compile(r"^ *(\d{1,9})[→\t]", re.MULTILINE)
# A Read without a limit stops here.
_READ_LINES = 2000
_MAX_SHELL_FILES = 1000


def _hunks(logged: object) -> list[Hunk]:
    hunks = []
    for hunk in as_objects(logged):
        logged_lines = hunk.get("lines")
        if type(logged_lines) is not list:
            continue
        lines: list[str] = []
        for line in logged_lines:
            if type(line) is str and line[:1] in " +-":
                lines.append(f"{line or ' '}\n")
            elif lines:  # "\ No newline at end of file"
                lines[-1] = lines[-1].removesuffix("\n")
        if lines:
            old_start = max(0, as_count(hunk.get("oldStart")) - 1)
            new_start = max(0, as_count(hunk.get("newStart")) - 1)
            hunks.append(Hunk(old_start, new_start, lines))
    return hunks


def logged_hunks(result: LoggedResult | None) -> list[Hunk]:
    return _hunks(extra_of(result).get("structuredPatch"))


def _replacements(call: Call, extra: Json) -> list[Replacement]:
    """Gives an edit's replacements. The result has them as they were applied, which a person may have changed."""
    if call.name == "NotebookEdit":
        new = "" if call.input.get("edit_mode") == "delete" else as_text(call.input.get("new_source"))
        old = "" if call.input.get("edit_mode") == "insert" else as_text(extra.get("old_source"))
        return [Replacement(old, new)]
    return [
        Replacement(
            with_lf(as_text(extra.get("oldString", edit.get("old_string")))),
            with_lf(as_text(extra.get("newString", edit.get("new_string")))),
            edit.get("replace_all") is True,
        )
        for edit in as_objects(call.input.get("edits")) or [call.input]
    ]


def original_text(result: LoggedResult | None) -> str | None:
    """Gives the whole file before an edit. The log has it only for smaller files, and not in a subagent's own file."""
    extra = extra_of(result)
    text = extra.get("originalFile", extra.get("originalFileContents", extra.get("original_file")))
    return text if type(text) is str and text else None


def _creates(call: Call, result: LoggedResult | None, change: Change) -> bool:
    extra = extra_of(result)
    if change.before is not None:
        return False
    if call.name != "Write":
        return call.name != "NotebookEdit" and not change.replacements[0].old
    words = content_text(result.content)[:2000] if result else ""
    return extra.get("type") == "create" or not (extra.get("type") or change.hunks or " has been updated" in words)


def tool_change(call: Call, result: LoggedResult | None) -> Change:
    """Gives what an editing tool does to its file."""
    extra = extra_of(result)
    original = original_text(result)
    change = Change(before=with_lf(original) if original else None, hunks=logged_hunks(result), has_lost_tabs=True)
    change.was_crlf = _take_off_crlf(change.hunks) or is_crlf(original or "") or None
    if call.name == "Write":
        written = as_text(extra.get("content") or call.input.get("content"))
        change.after = with_lf(written)
        change.is_crlf = is_crlf(written)
        if extra.get("type") == "update" and extra.get("originalFile") == "":
            change.before = ""
    else:
        change.replacements = _replacements(call, extra)
    change.creates = _creates(call, result, change)
    if call.name == "NotebookEdit":  # its replacement is of a cell's code, which the file holds as JSON
        change.after = with_lf(as_text(extra.get("updated_file"))) or None
        if change.after is None:
            change.before = None
    elif change.replacements and (change.creates or change.before is not None):
        change.after = change.before or ""
        for replacement in change.replacements:
            change.after = replaced(change.after, replacement)
            if change.after is None:
                break
    if change.creates and change.is_crlf is None:
        change.is_crlf = False
    return change


def _take_off_crlf(hunks: list[Hunk]) -> bool:
    """Turns the hunks' CRLF into LF, in place, and tells whether the old lines had any."""
    had_any = any(line.endswith("\r\n") and line[0] != "+" for hunk in hunks for line in hunk.lines)
    for hunk in hunks:
        hunk.lines = [line.replace("\r\n", "\n") for line in hunk.lines]
    return had_any


def _line_ends(lines: list[str], sign: str) -> set[str]:
    """Gives the kinds of line end on the old side ("-") or the new side ("+") of a diff."""
    side = (line for line in lines if line[0] in (" ", sign) and line.endswith("\n"))
    return {"crlf" if line.endswith("\r\n") else "lf" for line in side}


def _shell_file_change(file: Json) -> Change:
    logged = as_objects(file.get("hunks"))
    hunks = _hunks(logged)
    change = Change(hunks=hunks, creates=file.get("created") is True, deletes=file.get("deleted") is True)
    if not hunks:
        change.is_unlogged = True
        return change
    # The CLI trims the diff's end, so its last line may lack a CR, and empty lines of context may be gone.
    missing = min(as_count(logged[-1].get("oldLines")) - len(hunks[-1].side("-")), CONTEXT_LINES)
    untrimmed = [line for hunk in hunks for line in hunk.lines][:-1]
    old_ends, new_ends = _line_ends(untrimmed, "-"), _line_ends(untrimmed, "+")
    if old_ends:
        change.was_crlf = "crlf" in old_ends
    if new_ends:
        change.is_crlf = "crlf" in new_ends
    change.has_mixed_ends = len(old_ends) > 1 or len(new_ends) > 1
    hunks[-1].lines += [" \n"] * missing
    _take_off_crlf(hunks)
    if change.creates:
        change.after = "".join(hunks[0].side("+"))
        change.is_crlf = bool(change.is_crlf)
    elif change.deletes:
        change.before = "".join(hunks[0].side("-"))
    return change


def shell_changes(result: LoggedResult | None) -> dict[str, Change]:
    """Gives what a shell command has changed, by path.

    Of a long or binary file, and of any past the first few, the log has only the name.
    """
    logged = as_object(extra_of(result).get("bashEditDiff"))
    if not logged:
        return {}

    def paths_in(key: str) -> list[str]:
        paths = logged.get(key)
        return list(map(as_text, paths[:_MAX_SHELL_FILES])) if type(paths) is list else []

    created, deleted = set(paths_in("createdFiles")), set(paths_in("deletedFiles"))
    changes = {
        path: Change(creates=path in created, deletes=path in deleted, is_unlogged=True)
        for path in paths_in("changedFiles")
    }
    for file in as_objects(logged.get("files"))[:_MAX_SHELL_FILES]:
        changes[as_text(file.get("filePath"))] = _shell_file_change(file)
    changes.pop("", None)
    return changes


def names_all_changes(result: LoggedResult | None) -> bool:
    """Tells whether the log names every file that a shell command has changed."""
    logged = as_object(extra_of(result).get("bashEditDiff"))
    count = len(as_objects(logged.get("files"))) + as_count(logged.get("moreFiles"))
    return (
        bool(logged)
        and not (logged.get("unavailable") or logged.get("skipped"))
        and len(shell_changes(result)) >= count
    )


def _numbered_rows(text: str) -> tuple[int, list[str]]:
    """Gives the number of a Read's first row, or 0, and the rows that count up from it, without their numbers."""
    lines = text.split("\n")
    first = NUMBERED.match(lines[0])
    start = int(first[1]) if first else 0
    rows: list[str] = []
    for line in lines:
        number = NUMBERED.match(line)
        if not number or int(number[1]) != start + len(rows):
            break
        rows.append(line[number.end() :])
    return start, rows


def read_excerpt(call: Call, result: LoggedResult) -> Excerpt | None:
    """Gives the lines of a Read, which shows what follows a file's last line break as one more row."""
    file = as_object(as_object(result.extra).get("file"))
    content = file.get("content")
    start = as_count(file.get("startLine"))
    if type(content) is str and start:
        rows = content.split("\n")
        reaches_end = start - 1 + len(rows) >= as_count(file.get("totalLines"))
    else:
        start, rows = _numbered_rows(after_reminders(content_text(result.content)))
        reaches_end = len(rows) < (as_count(call.input.get("limit")) or _READ_LINES)
    if not (start and rows):
        return None
    text = "\n".join(rows)
    if not reaches_end:
        text += "\n"
    lines = lines_of(text.replace("\r\n", "\n"))
    if not reaches_end and not rows[-1]:
        lines = lines[:-1]  # the Read stopped at its limit, and its empty last row may be no line of the file
    return Excerpt(start - 1, lines, reaches_end)
