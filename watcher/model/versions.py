"""A file's first version and its latest one, put together from the pieces of it that a log shows."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from msgspec import Struct

from watcher.model.diffs import Block, Hunk, changed_blocks, hunks_of, lines_of
from watcher.model.file_changes import BOM, Change, Excerpt, Replacement, replaced
from watcher.model.tabs import TabRestorer, without_tabs
from watcher.wire.enums import PatchFault

# A hunk or a Read may begin at most this far into a file.
_MAX_LINES = 200_000


class _Line(Struct, eq=False, gc=False):
    """Both versions share a line until it is changed, so what a later step shows of it fills the first too."""

    text: str | None = None  # None while the log has not shown it


def _are_known(lines: list[_Line]) -> bool:
    return all(line.text is not None for line in lines)


def _text(lines: list[_Line]) -> str:
    return "".join(line.text or "" for line in lines)


def _is_alike(known: str | None, shown: str, has_lost_tabs: bool) -> bool:
    """Tells whether a line as a step shows it can be the known one. A Read leaves out a byte order mark."""
    if known is None or known == shown:
        return True
    return (without_tabs(known) if has_lost_tabs else known).removeprefix(BOM) == shown.removeprefix(BOM)


def _trailing_context(hunk: Hunk) -> int:
    """Counts the unchanged lines at a hunk's end."""
    return next((count for count, line in enumerate(reversed(hunk.lines)) if line[0] != " "), len(hunk.lines))


class Versions:
    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self._latest: list[_Line] = []
        self._latest_may_go_on = True  # there may be more lines than are listed
        self.exists = True
        self._is_stale = False  # the file has changed since, in a way that the log does not show
        self.begin_here()

    def begin_here(self) -> None:
        """Makes the latest version the first."""
        if self._is_stale:
            self._forget()
        self._first = list(self._latest)
        self._first_may_go_on = self._latest_may_go_on
        self.existed = self.exists
        self.is_changed = False
        self._fault: PatchFault | None = None

    @property
    def first_text(self) -> str | None:
        return _text(self._first) if not self._first_may_go_on and _are_known(self._first) else None

    @property
    def latest_text(self) -> str | None:
        return _text(self._latest) if not self._latest_may_go_on and _are_known(self._latest) else None

    def take(self, change: Change) -> bool:
        """Applies a change. It gives False if that does not fit the known lines, or cannot be found among them."""
        if change.creates or change.before is not None:
            if not self._take_excerpt(Excerpt(0, lines_of(change.before or ""), True), exists=not change.creates):
                return False
        elif not all(map(self._take_excerpt, change.seen)):
            return False
        if change.deletes:
            self._overwrite("", "removed")
        elif change.is_unlogged:
            self._is_stale = True
            if self.first_text is None:
                self._fault = "unlogged"
        elif change.after is not None:
            if self.first_text is None and change.hunks and self._apply_hunks(change):
                self._take_excerpt(Excerpt(0, lines_of(change.after), True))
            self._overwrite(change.after, "overwritten")
        else:
            is_applied = self._apply_hunks(change) if change.hunks else self._replace(change.replacements)
            if not is_applied:
                return False
        self.exists = not change.deletes
        self.is_changed = True
        return True

    def _overwrite(self, text: str, fault: PatchFault) -> None:
        """Makes a text the latest version. It notes `fault` if the lines of the first are not all known."""
        if self.first_text is None:
            self._fault = self._fault or fault
        self._latest = list(map(_Line, lines_of(text)))
        self._latest_may_go_on = False
        self._is_stale = False

    def _fits(self, excerpt: Excerpt, has_lost_tabs: bool = False) -> bool:
        end = excerpt.start + len(excerpt.lines)
        if excerpt.start > _MAX_LINES or (excerpt.reaches_end and end < len(self._latest)):
            return False
        pairs = zip(self._latest[excerpt.start : end], excerpt.lines, strict=False)
        has_room = self._latest_may_go_on or end <= len(self._latest)
        return has_room and all(_is_alike(line.text, shown, has_lost_tabs) for line, shown in pairs)

    def _fill_in(self, excerpt: Excerpt) -> None:
        more = [_Line() for _ in range(excerpt.start + len(excerpt.lines) - len(self._latest))]
        self._latest += more
        self._first += more
        for line, text in zip(self._latest[excerpt.start :], excerpt.lines, strict=False):
            line.text = line.text or text
        if excerpt.reaches_end and self._latest_may_go_on:
            self._latest_may_go_on = self._first_may_go_on = False

    def _take_excerpt(self, excerpt: Excerpt, exists: bool = True) -> bool:
        """Learns an excerpt's lines. If they do not fit, something that the log does not show has changed the file."""
        is_whole = excerpt.start == 0 and excerpt.reaches_end
        if not self.is_changed:
            if not (self.exists and self._fits(excerpt)):
                self._forget()
            self.existed = exists
        elif is_whole and self.first_text is not None:
            if not self._fits(excerpt) or self._is_stale:
                self._overwrite("".join(excerpt.lines), "changed")
            return True
        if fits := self._fits(excerpt):
            self._fill_in(excerpt)
        return fits

    def _apply_hunks(self, change: Change) -> bool:
        hunks = change.hunks
        excerpts = [Excerpt(hunk.old_start, hunk.side("-"), False) for hunk in hunks]
        if any(later.start < earlier.start + len(earlier.lines) for earlier, later in pairwise(excerpts)):
            return False  # no real diff has hunks that overlap
        excerpts[-1].reaches_end = _trailing_context(hunks[-1]) < change.context_lines
        if not all(self._fits(excerpt, change.has_lost_tabs) for excerpt in excerpts):
            if self.is_changed or max(hunk.old_start for hunk in hunks) > _MAX_LINES:
                return False
            self._forget()
        if self.latest_text is not None and change.replacements and self._replace(change.replacements):
            return True
        tabs = TabRestorer([line.text for line in self._latest if line.text], change)
        for excerpt in excerpts:
            known = self._latest[excerpt.start : excerpt.start + len(excerpt.lines)]
            for index, text in enumerate(excerpt.lines):
                known_text = known[index].text if index < len(known) else None
                excerpt.lines[index] = known_text or tabs.restored(text)
            self._fill_in(excerpt)
        for hunk, excerpt in zip(hunks[::-1], excerpts[::-1], strict=True):
            place = slice(excerpt.start, excerpt.start + len(excerpt.lines))
            old = iter(self._latest[place])
            new = []
            for line in hunk.lines:
                if line[0] == "+":
                    new.append(_Line(tabs.restored(line[1:])))
                elif line[0] == "-":
                    next(old)
                else:
                    new.append(next(old))
            self._latest[place] = new
        if tabs.has_guessed:
            self._fault = self._fault or "indentation"
        return True

    def _replace(self, replacements: list[Replacement]) -> bool:
        """Applies all the replacements or none, and tells whether it has applied any."""
        lines = list(self._latest)
        is_whole = self.latest_text is not None
        for replacement in replacements:
            if replacement.everywhere and not is_whole:
                return False
            stretches = [(0, len(lines))] if is_whole else _known_stretches(lines)
            if not any(_replace_within(lines, start, end, replacement) for start, end in stretches):
                return False
        self._latest = lines
        return bool(replacements)

    def diff(self, was_crlf: bool, is_crlf: bool, has_bom: bool = False) -> tuple[list[Hunk], PatchFault | None]:
        """Gives the hunks from the first version to the latest, and the reason if they would not apply as a patch.

        `has_bom` counts where neither version shows a byte order mark, since an edit keeps it and a Read hides it.
        """

        def texts(lines: list[_Line], has_crlf: bool) -> list[str | None]:
            return [line.text.replace("\n", "\r\n") if has_crlf and line.text else line.text for line in lines]

        fault = self._fault or ("unlogged" if self._is_stale else None)
        is_whole = self.first_text is not None
        if was_crlf != is_crlf and not is_whole:
            fault = fault or "line_ends"
            is_crlf = was_crlf
        old, new = texts(self._first, was_crlf), texts(self._latest, is_crlf)
        if has_bom and old and new and old[0] and new[0] and BOM not in (old[0][0], new[0][0]):
            old[0], new[0] = BOM + old[0], BOM + new[0]
        hunks = hunks_of(old, new, changed_blocks(old, new) if is_whole else self._blocks(old, new))
        for hunk in hunks:
            # git takes a hunk with no line after its changes to stand at the file's end.
            is_at_end = not self._first_may_go_on and hunk.old_start + len(hunk.side("-")) == len(old)
            if not (_trailing_context(hunk) or is_at_end):
                fault = fault or "unplaced"
        return [hunk for hunk in hunks if any(line[0] != " " for line in hunk.lines)], fault

    def _blocks(self, old: list[str | None], new: list[str | None]) -> Iterator[Block]:
        """Compares each known stretch by itself. Its outermost lines stay out of that, to be a hunk's context."""
        places = {line: index for index, line in enumerate(self._latest)}
        # With one more entry at each end, `padded[index : index + 3]` is a line and its two neighbours.
        padded = [old[0] if old else "", *old, None if self._first_may_go_on else ""]
        old_from = new_from = 0
        for index, line in enumerate(self._first):
            if line in places and None in padded[index : index + 3]:
                if (old_from, new_from) != (index, places[line]):
                    yield from changed_blocks(old[old_from:index], new[new_from : places[line]], old_from, new_from)
                old_from, new_from = index + 1, places[line] + 1
        yield from changed_blocks(old[old_from:], new[new_from:], old_from, new_from)


def _replace_within(lines: list[_Line], start: int, end: int, replacement: Replacement) -> bool:
    """Applies a replacement to a stretch of the lines, in place, and tells whether its old words were there."""
    text = replaced(_text(lines[start:end]), replacement)
    if text is None:
        return False
    old = [line.text for line in lines[start:end]]
    new = lines_of(text)
    for block in reversed(list(changed_blocks(old, new, start))):
        lines[block.old_from : block.old_to] = map(_Line, new[block.new_from : block.new_to])
    return True


def _known_stretches(lines: list[_Line]) -> Iterator[tuple[int, int]]:
    start = 0
    for is_known, alike in groupby(lines, lambda line: line.text is not None):
        end = start + len(list(alike))
        if is_known:
            yield start, end
        start = end
