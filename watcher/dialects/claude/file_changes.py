"""What a call and its result tell of a file's text: an edit, a shell command's logged diff, or a Read."""

import re

from watcher.base.fields import Json, as_count, as_object, as_objects, as_text
from watcher.dialects.claude.results import LoggedResult, content_text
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
        lines: list[str] = []
        for line in given if type(given := hunk.get("lines")) is list else ():
            if type(line) is str and line[:1] in " +-":
                lines.append(f"{line or ' '}\n")
            elif lines:  # "\ No newline at end of file"
                lines[-1] = lines[-1].removesuffix("\n")
        old, new = (max(0, as_count(hunk.get(key)) - 1) for key in ("oldStart", "newStart"))
        hunks += [Hunk(old, new, lines)] * bool(lines)
    return hunks


def logged_hunks(result: LoggedResult | None) -> list[Hunk]:
    return _hunks(as_object(result and result.extra).get("structuredPatch"))


def _replacements(call: Call, extra: Json) -> list[Replacement]:
    """The result has the strings as they were applied, which a person may have changed."""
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
    """The whole file before an edit. The log has it only for smaller files, and not in a subagent's own file."""
    extra = as_object(result and result.extra)
    text = extra.get("originalFile", extra.get("originalFileContents", extra.get("original_file")))
    return text if type(text) is str and text else None


def _creates(call: Call, result: LoggedResult | None, change: Change) -> bool:
    extra = as_object(result and result.extra)
    if change.before is not None:
        return False
    if call.name != "Write":
        return call.name != "NotebookEdit" and not change.replacements[0].old
    said = content_text(result.content)[:2000] if result else ""
    return extra.get("type") == "create" or not (extra.get("type") or change.hunks or " has been updated" in said)


def tool_change(call: Call, result: LoggedResult | None) -> Change:
    """Of an editing tool."""
    extra, original = as_object(result and result.extra), original_text(result)
    change = Change(original and with_lf(original), hunks=logged_hunks(result), has_lost_tabs=True)
    change.was_crlf = _take_off_crlf(change.hunks) or is_crlf(original or "") or None
    if call.name == "Write":
        written = as_text(extra.get("content") or call.input.get("content"))
        change.after, change.is_crlf = with_lf(written), is_crlf(written)
        if extra.get("type") == "update" and extra.get("originalFile") == "":
            change.before = ""
    else:
        change.replacements = _replacements(call, extra)
    change.creates = _creates(call, result, change)
    if call.name == "NotebookEdit":  # its replacement is of a cell's code, which the file holds as JSON
        change.after = with_lf(as_text(extra.get("updated_file"))) or None
        change.before = change.after and change.before
    elif change.replacements and (change.creates or change.before is not None):
        change.after = change.before or ""
        for replacement in change.replacements:
            change.after = None if change.after is None else replaced(change.after, replacement)
    if change.creates:
        change.is_crlf = change.is_crlf or False
    return change


def _take_off_crlf(hunks: list[Hunk]) -> bool:
    """Says whether the old lines had any."""
    had_any = any(line.endswith("\r\n") and line[0] != "+" for hunk in hunks for line in hunk.lines)
    for hunk in hunks:
        hunk.lines = [line.replace("\r\n", "\n") for line in hunk.lines]
    return had_any


def _shell_file_change(file: Json) -> Change:
    logged = as_objects(file.get("hunks"))
    hunks = _hunks(logged)
    change = Change(hunks=hunks, creates=file.get("created") is True, deletes=file.get("deleted") is True)
    if not hunks:
        change.is_unlogged = True
        return change
    # The CLI trims the diff's end, so its last line may lack a CR, and empty lines of context may be gone.
    last = hunks[-1].lines
    missing = min(as_count(logged[-1].get("oldLines")) - len(hunks[-1].side("-")), CONTEXT_LINES)
    whole = [line for hunk in hunks for line in hunk.lines][:-1]
    ends = [{line.endswith("\r\n") for line in whole if line[0] in (" ", sign) and line[-1] == "\n"} for sign in "-+"]
    change.was_crlf, change.is_crlf = (True in kinds if kinds else None for kinds in ends)
    change.has_mixed_ends = any(len(kinds) > 1 for kinds in ends)
    last += [" \n"] * missing
    _take_off_crlf(hunks)
    if change.creates:
        change.after, change.is_crlf = "".join(hunks[0].side("+")), bool(change.is_crlf)
    elif change.deletes:
        change.before = "".join(hunks[0].side("-"))
    return change


def shell_changes(result: LoggedResult | None) -> dict[str, Change]:
    """By path. Of a long or binary file, and of any past the first few, the log has only the name."""
    logged = as_object(as_object(result and result.extra).get("bashEditDiff"))
    if not logged:
        return {}

    def named(key: str) -> list[str]:
        return list(map(as_text, paths[:_MAX_SHELL_FILES])) if type(paths := logged.get(key)) is list else []

    created, deleted = set(named("createdFiles")), set(named("deletedFiles"))
    changes = {
        path: Change(creates=path in created, deletes=path in deleted, is_unlogged=True)
        for path in named("changedFiles")
    }
    for file in as_objects(logged.get("files"))[:_MAX_SHELL_FILES]:
        changes[as_text(file.get("filePath"))] = _shell_file_change(file)
    changes.pop("", None)
    return changes


def names_all_changes(result: LoggedResult | None) -> bool:
    """Of a shell command."""
    logged = as_object(as_object(result and result.extra).get("bashEditDiff"))
    count = len(as_objects(logged.get("files"))) + as_count(logged.get("moreFiles"))
    return (
        bool(logged)
        and not (logged.get("unavailable") or logged.get("skipped"))
        and len(shell_changes(result)) >= count
    )


def read_excerpt(call: Call, result: LoggedResult) -> Excerpt | None:
    """The lines of a Read. It shows what follows a file's last line break as one more line."""
    file = as_object(as_object(result.extra).get("file"))
    if type(text := file.get("content")) is str and (start := as_count(file.get("startLine"))):
        rows = text.split("\n")
        reaches_end = start - 1 + len(rows) >= as_count(file.get("totalLines"))
    else:
        shown, rows = after_reminders(content_text(result.content)).split("\n"), []
        start = int(first[1]) if (first := NUMBERED.match(shown[0])) else 0
        for line in shown:
            if not (number := NUMBERED.match(line)) or int(number[1]) != start + len(rows):
                break
            rows.append(line[number.end() :])
        reaches_end = len(rows) < (as_count(call.input.get("limit")) or _READ_LINES)
    if not (start and rows):
        return None
    text = "\n".join(rows) + "\n" * (not reaches_end)
    lines = lines_of(text.replace("\r\n", "\n"))
    # Where the Read stopped at its limit, its last line may be the one that is none.
    return Excerpt(start - 1, lines[:-1] if not (reaches_end or rows[-1]) else lines, reaches_end)
