"""Puts back the leading tabs that Claude Code's own diffs show as two spaces each."""

import re

from watcher.model.diffs import lines_of
from watcher.model.file_changes import Change

_LEADING_TABS = re.compile(r"\t+")


def without_tabs(line: str) -> str:
    tabs = _LEADING_TABS.match(line)
    return "  " * tabs.end() + line[tabs.end() :] if tabs else line


class TabRestorer:
    """A restorer goes by the file's lines that are known, and by the words that the call gave."""

    def __init__(self, known_lines: list[str], change: Change) -> None:
        self._is_needed = change.has_lost_tabs
        self.has_guessed = False
        samples = [*known_lines, *_lines_given(change)] if self._is_needed else []
        indented = [line.rstrip("\n") for line in samples if line.startswith(("\t", "  "))]
        self._true_lines = {without_tabs(line): line for line in indented}  # by how a diff shows them
        self._indent_chars = {line[0] for line in indented}
        self._has_spaces_after_tabs = any(line.lstrip("\t").startswith("  ") for line in indented if line[0] == "\t")

    def restored(self, line: str) -> str:
        if not (self._is_needed and line.startswith("  ")):
            return line
        words = line.rstrip("\n")
        if words in self._true_lines:
            return self._true_lines[words] + line[len(words) :]
        if len(self._indent_chars) != 1 or self._has_spaces_after_tabs:
            self.has_guessed = True
        if "\t" not in self._indent_chars:
            return line
        tabs = (len(line) - len(line.lstrip(" "))) // 2
        return "\t" * tabs + line[2 * tabs :]


def _lines_given(change: Change) -> list[str]:
    lines = lines_of(change.after or "")
    for replacement in change.replacements:
        lines += lines_of(replacement.old) + lines_of(replacement.new)
    return lines
