"""Puts back the leading tabs that Claude Code's own diffs show as two spaces each."""

import re

from watcher.model.diffs import lines_of
from watcher.model.file_changes import Change

_LEADING_TABS = re.compile(r"\t+")


def without_tabs(line: str) -> str:
    tabs = _LEADING_TABS.match(line)
    return "  " * tabs.end() + line[tabs.end() :] if tabs else line


class Tabs:
    """Goes by the file's lines that are known, and by the words that the call gave."""

    def __init__(self, known: list[str], change: Change) -> None:
        self._is_needed, self.has_guessed = change.has_lost_tabs, False
        texts = [change.after or "", *(text for one in change.replacements for text in (one.old, one.new))]
        lines = [*known, *(line for text in texts for line in lines_of(text))] if self._is_needed else []
        indented = [line.rstrip("\n") for line in lines if line.startswith(("\t", "  "))]
        self._exact = {without_tabs(line): line for line in indented}
        self._kinds = {line[0] for line in indented}
        self._aligns = any(line.lstrip("\t").startswith("  ") for line in indented if line[0] == "\t")

    def restored(self, line: str) -> str:
        if not (self._is_needed and line.startswith("  ")):
            return line
        words = line.rstrip("\n")
        if words in self._exact:
            return self._exact[words] + line[len(words) :]
        self.has_guessed |= len(self._kinds) != 1 or self._aligns
        tabs = (len(line) - len(line.lstrip(" "))) // 2 * ("\t" in self._kinds)
        return "\t" * tabs + line[2 * tabs :]
