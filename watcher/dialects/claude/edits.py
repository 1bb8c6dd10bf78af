"""What one call changed, as its card shows it."""

from collections.abc import Iterable

from watcher.dialects.claude.file_changes import (
    logged_hunks,
    tool_change,
)
from watcher.dialects.claude.results import LoggedResult
from watcher.model.calls import Call
from watcher.model.diffs import Hunk, count_signs, diff
from watcher.model.file_changes import Change, LineCounts


def _lines(text: str | None) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def unified(hunks: Iterable[Hunk]) -> list[str]:
    lines: list[str] = []
    for hunk in hunks:
        lines.append(f"@@ -{hunk.old_start + bool(hunk.side('-'))} +{hunk.new_start + 1} @@")
        lines += (line.removesuffix("\n") for line in hunk.lines)
    return lines


def _from_the_input(change: Change) -> list[Hunk]:
    pairs: list[tuple[str | None, str | None]] = [(one.old, one.new) for one in change.replacements]
    return [hunk for old, new in pairs or [(change.before, change.after)] for hunk in diff(_lines(old), _lines(new))]


def diff_lines(call: Call, result: LoggedResult | None) -> list[str]:
    """An edit as the lines of a unified diff: the CLI's own patch where it logged one, else from the input."""
    if hunks := logged_hunks(result):
        return unified(hunks)
    hunks = _from_the_input(change := tool_change(call, result))
    if change.replacements:  # their lines have no numbers
        return [line for hunk in hunks for line in ("@@", *hunk.lines)]
    return unified(hunks)


def lines_changed(call: Call, result: LoggedResult | None) -> LineCounts:
    if hunks := logged_hunks(result):
        return LineCounts(*count_signs(hunks))
    added, removed = count_signs(_from_the_input(change := tool_change(call, result)))
    is_known = change.replacements or change.creates or change.before is not None
    return LineCounts(added, removed if is_known else None)
