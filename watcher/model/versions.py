"""A file's first version and its latest one, put together from the pieces of it that a log shows."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from watcher.model.diffs import CONTEXT_LINES, Block, Hunk, changed_blocks, hunks_of, lines_of
from watcher.model.file_changes import BOM, Change, Excerpt, Replacement, replaced
from watcher.model.tabs import Tabs, without_tabs
from watcher.wire.enums import PatchFault

_MAX_LINES = 200_000  # that a hunk or a Read may lie behind


class _Line(Struct, eq=False, gc=False):
    """Both versions share it until it is changed, so what a later step shows of it fills the first version too."""

    text: str | None = None


def _are_known(lines: list[_Line]) -> bool:
    return all(line.text is not None for line in lines)


def _text(lines: list[_Line]) -> str:
    return "".join(line.text or "" for line in lines)


def _is_alike(known: str | None, shown: str, has_lost_tabs: bool) -> bool:
    """A Read leaves out a byte order mark."""
    if known is None or known == shown:
        return True
    return (without_tabs(known) if has_lost_tabs else known).removeprefix(BOM) == shown.removeprefix(BOM)


def _trailing_context(hunk: Hunk) -> int:
    return next((count for count, line in enumerate(reversed(hunk.lines)) if line[0] != " "), len(hunk.lines))


class Versions:
    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self._now: list[_Line] = []
        self._goes_on = True  # there may be more lines than are listed
        self.exists, self._is_stale = True, False
        self.begin_here()

    def begin_here(self) -> None:
        """The latest version becomes the first."""
        if self._is_stale:
            self._forget()
        self._first, self._first_goes_on, self.existed = list(self._now), self._goes_on, self.exists
        self.is_changed = False
        self._fault: PatchFault | None = None

    @property
    def first_text(self) -> str | None:
        return _text(self._first) if not self._first_goes_on and _are_known(self._first) else None

    @property
    def latest_text(self) -> str | None:
        return _text(self._now) if not self._goes_on and _are_known(self._now) else None

    def take(self, change: Change) -> bool:
        """False if it does not fit the lines that are known, or cannot be found among them."""
        if change.creates or change.before is not None:
            if not self._see(Excerpt(0, lines_of(change.before or ""), True), exists=not change.creates):
                return False
        elif not all(map(self._see, change.seen)):
            return False
        if change.deletes:
            self._become("", "removed")
        elif change.is_unlogged:
            self._is_stale = True
            if self.first_text is None:
                self._fault = "unlogged"
        elif change.after is not None:
            if self.first_text is None and change.hunks and self._apply_hunks(change):
                self._see(Excerpt(0, lines_of(change.after), True))
            self._become(change.after, "overwritten")
        elif not (self._apply_hunks(change) if change.hunks else self._replace(change.replacements)):
            return False
        self.exists, self.is_changed = not change.deletes, True
        return True

    def _become(self, text: str, fault: PatchFault) -> None:
        """`fault`: if the lines that this replaces are not all known."""
        if self.first_text is None:
            self._fault = self._fault or fault
        self._now, self._goes_on, self._is_stale = list(map(_Line, lines_of(text))), False, False

    def _fits(self, excerpt: Excerpt, has_lost_tabs: bool = False) -> bool:
        end = excerpt.start + len(excerpt.lines)
        if excerpt.start > _MAX_LINES or (excerpt.reaches_end and end < len(self._now)):
            return False
        pairs = zip(self._now[excerpt.start : end], excerpt.lines, strict=False)
        has_room = self._goes_on or end <= len(self._now)
        return has_room and all(_is_alike(line.text, shown, has_lost_tabs) for line, shown in pairs)

    def _fill_in(self, excerpt: Excerpt) -> None:
        more = [_Line() for _ in range(excerpt.start + len(excerpt.lines) - len(self._now))]
        self._now += more
        self._first += more
        for line, text in zip(self._now[excerpt.start :], excerpt.lines, strict=False):
            line.text = line.text or text
        if excerpt.reaches_end and self._goes_on:
            self._goes_on = self._first_goes_on = False

    def _see(self, excerpt: Excerpt, exists: bool = True) -> bool:
        """Where it does not fit, something that the log does not show has changed the file."""
        is_whole = excerpt.start == 0 and excerpt.reaches_end
        if not self.is_changed:
            if not (self.exists and self._fits(excerpt)):
                self._forget()
            self.existed = exists
        elif is_whole and self.first_text is not None:
            if not self._fits(excerpt) or self._is_stale:
                self._become("".join(excerpt.lines), "changed")
            return True
        if fits := self._fits(excerpt):
            self._fill_in(excerpt)
        return fits

    def _apply_hunks(self, change: Change) -> bool:
        hunks, has_lost_tabs = change.hunks, change.has_lost_tabs
        excerpts = [Excerpt(hunk.old_start, hunk.side("-"), False) for hunk in hunks]
        excerpts[-1].reaches_end = _trailing_context(hunks[-1]) < CONTEXT_LINES
        if not all(self._fits(excerpt, has_lost_tabs) for excerpt in excerpts):
            if self.is_changed or max(hunk.old_start for hunk in hunks) > _MAX_LINES:
                return False
            self._forget()
        if self.latest_text is not None and change.replacements and self._replace(change.replacements):
            return True
        tabs = Tabs([line.text for line in self._now if line.text], change)
        for excerpt in excerpts:
            known = self._now[excerpt.start : excerpt.start + len(excerpt.lines)]
            for index, text in enumerate(excerpt.lines):
                excerpt.lines[index] = (index < len(known) and known[index].text) or tabs.restored(text)
            self._fill_in(excerpt)
        for hunk, excerpt in zip(hunks[::-1], excerpts[::-1], strict=True):
            place = slice(excerpt.start, excerpt.start + len(excerpt.lines))
            old, new = iter(self._now[place]), []
            for line in hunk.lines:
                kept = _Line(tabs.restored(line[1:])) if line[0] == "+" else next(old)
                new += [kept] * (line[0] != "-")
            self._now[place] = new
        if tabs.has_guessed:
            self._fault = self._fault or "indentation"
        return True

    def _replace(self, replacements: list[Replacement]) -> bool:
        now = list(self._now)
        for replacement in replacements:
            if replacement.everywhere and self.latest_text is None:
                return False
            for start, end in _known_stretches(now) if self.latest_text is None else [(0, len(now))]:
                if (text := replaced(_text(now[start:end]), replacement)) is not None:
                    old, new = [line.text for line in now[start:end]], lines_of(text)
                    for old_from, old_to, new_from, new_to in list(changed_blocks(old, new, start))[::-1]:
                        now[old_from:old_to] = map(_Line, new[new_from:new_to])
                    break
            else:
                return False
        self._now = now
        return bool(replacements)

    def diff(self, was_crlf: bool, is_crlf: bool, has_bom: bool = False) -> tuple[list[Hunk], PatchFault | None]:
        """`has_bom`: it holds where neither version shows one, since an edit keeps it and a Read hides it."""

        def texts(lines: list[_Line], has_crlf: bool) -> list[str | None]:
            return [line.text and line.text.replace("\n", "\r\n") if has_crlf else line.text for line in lines]

        fault = self._fault or ("unlogged" if self._is_stale else None)
        is_whole = self.first_text is not None
        if was_crlf != is_crlf and not is_whole:
            fault, is_crlf = fault or "line_ends", was_crlf
        old, new = texts(self._first, was_crlf), texts(self._now, is_crlf)
        if has_bom and old and new and old[0] and new[0] and BOM not in (old[0][0], new[0][0]):
            old[0], new[0] = BOM + old[0], BOM + new[0]
        hunks = hunks_of(old, new, changed_blocks(old, new) if is_whole else self._blocks(old, new))
        for hunk in hunks:
            # git takes a hunk with no line after its changes to stand at the file's end.
            is_at_end = not self._first_goes_on and hunk.old_start + len(hunk.side("-")) == len(old)
            if not (_trailing_context(hunk) or is_at_end):
                fault = fault or "unplaced"
        return [hunk for hunk in hunks if any(line[0] != " " for line in hunk.lines)], fault

    def _blocks(self, old: list[str | None], new: list[str | None]) -> Iterator[Block]:
        """Each known stretch is compared by itself. Its outermost lines stay out of that, to be a hunk's context."""
        places = {line: index for index, line in enumerate(self._now)}
        edged = [old[0] if old else "", *old, None if self._first_goes_on else ""]
        old_from = new_from = 0
        for index, line in enumerate(self._first):
            if line in places and None in edged[index : index + 3]:
                if (old_from, new_from) != (index, places[line]):
                    yield from changed_blocks(old[old_from:index], new[new_from : places[line]], old_from, new_from)
                old_from, new_from = index + 1, places[line] + 1
        yield from changed_blocks(old[old_from:], new[new_from:], old_from, new_from)


def _known_stretches(lines: list[_Line]) -> Iterator[tuple[int, int]]:
    start = 0
    for is_known, alike in groupby(lines, lambda line: line.text is not None):
        end = start + len(list(alike))
        if is_known:
            yield start, end
        start = end
