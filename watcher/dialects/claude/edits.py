"""What one call changed, as its card shows it."""

from collections.abc import Iterable

from watcher.dialects.claude.file_changes import logged_hunks, tool_change
from watcher.dialects.claude.results import LoggedResult
from watcher.model.calls import Call
from watcher.model.diffs import Hunk, count_signs, diff
from watcher.model.file_changes import Change, LineCounts


def _lines(text: str | None) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def unified(hunks: Iterable[Hunk]) -> list[str]:
    """Gives hunks as the lines of a unified diff, without line breaks."""
    lines: list[str] = []
    for hunk in hunks:
        old_line = hunk.old_start + 1 if hunk.side("-") else hunk.old_start
        lines.append(f"@@ -{old_line} +{hunk.new_start + 1} @@")
        lines += (line.removesuffix("\n") for line in hunk.lines)
    return lines


def _hunks_from_input(change: Change) -> list[Hunk]:
    if not change.replacements:
        return diff(_lines(change.before), _lines(change.after))
    hunks = []
    for replacement in change.replacements:
        hunks += diff(_lines(replacement.old), _lines(replacement.new))
    return hunks


def diff_lines(call: Call, result: LoggedResult | None) -> list[str]:
    """Gives an edit as the lines of a unified diff: the CLI's own patch where it logged one, else from the input."""
    if hunks := logged_hunks(result):
        return unified(hunks)
    change = tool_change(call, result)
    hunks = _hunks_from_input(change)
    if change.replacements:  # their lines have no numbers
        return [line for hunk in hunks for line in ("@@", *hunk.lines)]
    return unified(hunks)


def lines_changed(call: Call, result: LoggedResult | None) -> LineCounts:
    if hunks := logged_hunks(result):
        return LineCounts(*count_signs(hunks))
    change = tool_change(call, result)
    added, removed = count_signs(_hunks_from_input(change))
    knows_old_lines = change.replacements or change.creates or change.before is not None
    return LineCounts(added, removed if knows_old_lines else None)
