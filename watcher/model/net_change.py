"""What a row of changes to one file amounts to: one diff from its first version to its last, where the log allows."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from watcher.model.diffs import Hunk, count_signs, diff, lines_of
from watcher.model.file_changes import BOM, Change, LineEnds, is_crlf, line_ends_of, with_lf
from watcher.model.versions import Versions
from watcher.wire.enums import PatchFault


class Piece(Struct):
    hunks: list[Hunk]
    is_placed: bool = True  # its line numbers are the file's


class NetChange(Struct):
    pieces: list[Piece]  # several where the changes do not fit together, in their order
    existed: bool
    exists: bool
    fault: PatchFault | None
    lacks_old_lines: bool

    @property
    def hunks(self) -> list[Hunk]:
        return [hunk for piece in self.pieces for hunk in piece.hunks]

    @property
    def counts(self) -> tuple[int, int]:
        return count_signs(self.hunks)


class Evidence(Struct):
    """Evidence tells of a file's line ends and byte order mark, which Claude Code's tools leave out of the log."""

    on_disk: str = ""  # the file's text as it is now
    backup_ends: Callable[[str], LineEnds] = lambda _text: "lf"  # of the backup that has these lines


class _LineEndsVerdict(NamedTuple):
    was_crlf: bool  # in the first version
    is_crlf: bool  # in the last
    fault: PatchFault | None


def _whole_lines(text: str) -> list[str]:
    """Splits a text into lines that all end in a line break."""
    return lines_of(text.removesuffix("\n") + "\n") if text else []


class ChangeSum:
    """This takes a file's changes in their order, and adds them up to a net change."""

    def __init__(self) -> None:
        self._versions = Versions()
        self._is_crlf: bool | None = None  # here and below, None while the log has not told
        self.begin_here()

    def begin_here(self) -> None:
        """Starts the sum anew. What has been taken so far then only tells what the file was."""
        self._versions.begin_here()
        self._pieces: list[Piece] = []
        self._fault: PatchFault | None = None
        self._existed: bool | None = None
        self._was_crlf = self._is_crlf

    def take(self, change: Change) -> None:
        if self._is_crlf is None:
            self._was_crlf = change.was_crlf
        if change.is_crlf is not None:
            self._is_crlf = change.is_crlf
        elif change.was_crlf is not None:
            self._is_crlf = change.was_crlf
        if change.has_mixed_ends:
            self._fault = self._fault or "line_ends"
        if not self._versions.take(change):
            self._start_anew(change)
        if self._existed is None:
            self._existed = self._versions.existed

    def _start_anew(self, change: Change) -> None:
        """Closes the piece so far, and begins another with a change that does not fit it."""
        was_changed = self._versions.is_changed
        if was_changed:
            hunks, _ = self._versions.diff(was_crlf=False, is_crlf=False)
            self._pieces.append(Piece(hunks))
        self._versions = Versions()
        if self._versions.take(change):
            if was_changed:
                self._fault = "changed"
            return
        self._versions = Versions()
        self._fault = "unplaced"
        for replacement in change.replacements:
            hunks = diff(_whole_lines(replacement.old), _whole_lines(replacement.new))
            self._pieces.append(Piece(hunks, is_placed=False))

    def result(self, evidence: Evidence | None = None) -> NetChange:
        ends = self._line_ends(evidence)
        has_bom = evidence is not None and evidence.on_disk.startswith(BOM)
        hunks, diff_fault = self._versions.diff(ends.was_crlf, ends.is_crlf, has_bom)
        return NetChange(
            pieces=[piece for piece in (*self._pieces, Piece(hunks)) if piece.hunks],
            existed=self._existed is not False,
            exists=self._versions.exists,
            fault=self._fault or diff_fault or ends.fault,
            lacks_old_lines=diff_fault in ("overwritten", "removed", "unlogged"),
        )

    def _line_ends(self, evidence: Evidence | None) -> _LineEndsVerdict:
        before, now = self._was_crlf, self._is_crlf
        if evidence is None:
            return _LineEndsVerdict(bool(now if before is None else before), bool(now), None)
        fault: PatchFault | None = None
        if before is None:
            first_text = self._versions.first_text
            ends = {line_ends_of(evidence.on_disk), evidence.backup_ends(first_text) if first_text else "lf"}
            before = "crlf" in ends
            if "mixed" in ends and self._existed:
                fault = "line_ends"
        # Older versions of the CLI gave a file that they wrote the line ends that it had.
        if is_crlf(evidence.on_disk) and with_lf(evidence.on_disk) == self._versions.latest_text:
            now = True
        return _LineEndsVerdict(before, before if now is None else now, fault)
