"""What a log can say of one change to one file. Every text here has LF, where the file has CRLF throughout."""

import re
from typing import Literal, NamedTuple

from msgspec import Struct

from watcher.model.diffs import CONTEXT_LINES, Hunk, count_signs, diff, hunks_text, lines_of

BOM = "\ufeff"
LineEnds = Literal["lf", "crlf", "mixed"]

_BARE_LF = re.compile(r"(?<!\r)\n")


class Excerpt(Struct):
    """An excerpt is a run of lines of a file."""

    start: int  # the number of lines before them
    lines: list[str]
    reaches_end: bool


class LineCounts(NamedTuple):
    added: int
    removed: int | None  # None where the log does not hold what was overwritten


class Replacement(Struct):
    old: str
    new: str
    everywhere: bool = False
    is_literal: bool = False  # deleting the end of a line leaves its line break, which it otherwise takes along


class Change(Struct):
    """A change has each field only where the log has it, so several fields may describe the same thing."""

    before: str | None = None  # the whole file
    after: str | None = None
    creates: bool = False
    deletes: bool = False
    hunks: list[Hunk] = []
    context_lines: int = CONTEXT_LINES  # after a hunk's last change, unless the file ends sooner
    has_lost_tabs: bool = False  # its hunks have two spaces for each leading tab
    replacements: list[Replacement] = []
    seen: list[Excerpt] = []  # what was read of the file since the change before
    was_crlf: bool | None = None
    is_crlf: bool | None = None  # None where the line ends stay as they were
    has_mixed_ends: bool = False
    is_unlogged: bool = False  # only that there was a change is known

    def hunk_counts(self) -> LineCounts:
        return LineCounts(0, None) if self.is_unlogged else LineCounts(*count_signs(self.hunks))

    def all_hunks(self) -> list[Hunk]:
        """Gives its hunks, which are worked out where the log has none."""
        if self.hunks:
            return self.hunks
        if self.after is not None or self.deletes:
            pairs = [(self.before or "", self.after or "")]
        else:
            pairs = [(replacement.old, replacement.new) for replacement in self.replacements]
        return [hunk for old, new in pairs for hunk in diff(lines_of(old), lines_of(new))]

    def has_line_numbers(self) -> bool:
        """Tells whether the starts of `all_hunks` count from the top of the file."""
        return bool(self.hunks) or self.after is not None

    def as_diff(self) -> str:
        """Gives `all_hunks` as a card shows them. Where their place is not known, a bare `@@` begins each."""
        if self.has_line_numbers():
            return hunks_text(self.all_hunks()).removesuffix("\n")
        return "\n".join(line.removesuffix("\n") for hunk in self.all_hunks() for line in ("@@", *hunk.lines))


def is_crlf(text: str) -> bool:
    return "\r\n" in text and not _BARE_LF.search(text)


def line_ends_of(text: str) -> LineEnds:
    if is_crlf(text):
        return "crlf"
    return "mixed" if "\r\n" in text else "lf"


def with_lf(text: str) -> str:
    """Turns CRLF into LF. A text with both kinds of line end stays as it is."""
    return text.replace("\r\n", "\n") if is_crlf(text) else text


def replaced(text: str, replacement: Replacement) -> str | None:
    """Gives the text after a replacement, or None if the old words are not in it."""
    old, new = replacement.old, replacement.new
    if not old:
        return None if text.strip() else new
    if old not in text:
        return None
    if not (new or replacement.is_literal or old.endswith("\n")) and f"{old}\n" in text:
        old += "\n"  # a line that is deleted takes its line break along
    return text.replace(old, new, -1 if replacement.everywhere else 1)
