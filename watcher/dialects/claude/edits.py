"""What one call changed, as its card shows it."""

from collections.abc import Iterable

from watcher.base.fields import as_object, as_text
from watcher.dialects.claude.file_changes import (
    logged_hunks,
    original_text,
    read_excerpt,
    shell_changes,
    tool_change,
)
from watcher.model.diffs import Hunk, count_signs, diff
from watcher.model.file_changes import Change
from watcher.model.steps import Call, Result


def edited_path(call: Call) -> str:
    return as_text(call.input.get("file_path") or call.input.get("notebook_path"))


def is_staged(result: Result) -> bool:
    """The edit waits for a review, and the file is as it was."""
    return bool(as_object(result.extra).get("staged"))


def lacks_original(result: Result) -> bool:
    extra = as_object(result.extra)
    return not (extra.get("structuredPatch") or original_text(result) or extra.get("type") == "create")


def shows_whole_file(call: Call) -> bool:
    return call.name == "Write" or (call.name == "Read" and len(call.input) == 1)


def whole_file(call: Call, result: Result) -> str | None:
    """The file that such a call wrote or read."""
    if call.name == "Write":
        return as_text(call.input.get("content"))
    excerpt = read_excerpt(call, result)
    return "".join(excerpt.lines) if excerpt and excerpt.start == 0 and excerpt.reaches_end else None


def _lines(text: str | None) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _signed(hunks: Iterable[Hunk]) -> list[str]:
    lines: list[str] = []
    for hunk in hunks:
        lines.append(f"@@ -{hunk.old_start + bool(hunk.side('-'))} +{hunk.new_start + 1} @@")
        lines += (line.removesuffix("\n") for line in hunk.lines)
    return lines


def _from_the_input(change: Change) -> list[Hunk]:
    pairs: list[tuple[str | None, str | None]] = [(one.old, one.new) for one in change.replacements]
    return [hunk for old, new in pairs or [(change.before, change.after)] for hunk in diff(_lines(old), _lines(new))]


def diff_lines(call: Call, result: Result | None) -> list[str]:
    """An edit as the lines of a unified diff: the CLI's own patch where it logged one, else from the input."""
    if hunks := logged_hunks(result):
        return _signed(hunks)
    hunks = _from_the_input(change := tool_change(call, result))
    if change.replacements:  # their lines have no numbers
        return [line for hunk in hunks for line in ("@@", *hunk.lines)]
    return _signed(hunks)


def lines_changed(call: Call, result: Result | None) -> tuple[int, int | None]:
    """Added and removed. The second is None where the log does not hold what was overwritten."""
    if hunks := logged_hunks(result):
        return count_signs(hunks)
    added, removed = count_signs(_from_the_input(change := tool_change(call, result)))
    is_known = change.replacements or change.creates or change.before is not None
    return added, removed if is_known else None


def shell_counts(change: Change) -> tuple[int, int | None]:
    return (0, None) if change.is_unlogged else count_signs(change.hunks)


def shell_diffs(result: Result | None) -> dict[str, tuple[list[str], tuple[int, int | None]]]:
    """By path: the lines of a shell command's diff, and their counts."""
    return {path: (_signed(change.hunks), shell_counts(change)) for path, change in shell_changes(result).items()}
