"""What a row of changes to one file amounts to: one diff from its first version to its last, where the log allows."""

from collections.abc import Callable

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
    """Of a file's line ends and byte order mark, which Claude Code's tools leave out of the log."""

    on_disk: str = ""
    backup_ends: Callable[[str], LineEnds] = lambda _text: "lf"  # of the backup that has these lines


class ChangeSum:
    def __init__(self) -> None:
        self._versions = Versions()
        self._is_crlf: bool | None = None  # here and below, None while the log has not told
        self.begin_here()

    def begin_here(self) -> None:
        """What has been taken so far only tells what the file was."""
        self._versions.begin_here()
        self._pieces: list[Piece] = []
        self._fault: PatchFault | None = None
        self._existed: bool | None = None
        self._was_crlf = self._is_crlf

    def take(self, change: Change) -> None:
        if self._is_crlf is None:
            self._was_crlf = change.was_crlf
        self._is_crlf = next((one for one in (change.is_crlf, change.was_crlf) if one is not None), self._is_crlf)
        if change.has_mixed_ends:
            self._fault = self._fault or "line_ends"
        if not self._versions.take(change):
            self._start_anew(change)
        if self._existed is None:
            self._existed = self._versions.existed

    def _start_anew(self, change: Change) -> None:
        was_changed = self._versions.is_changed
        if was_changed:
            self._pieces.append(Piece(self._versions.diff(False, False)[0]))
        self._versions = Versions()
        if self._versions.take(change):
            self._fault = "changed" if was_changed else self._fault
            return
        self._versions, self._fault = Versions(), "unplaced"
        for one in change.replacements:
            old, new = (lines_of(text and text.removesuffix("\n") + "\n") for text in (one.old, one.new))
            self._pieces.append(Piece(diff(old, new), is_placed=False))

    def result(self, evidence: Evidence | None = None) -> NetChange:
        versions, existed = self._versions, self._existed is not False
        was_crlf, has_crlf, fault = self._line_ends(evidence)
        hunks, own_fault = versions.diff(was_crlf, has_crlf, bool(evidence and evidence.on_disk.startswith(BOM)))
        pieces = [piece for piece in (*self._pieces, Piece(hunks)) if piece.hunks]
        lacks_old_lines = own_fault in ("overwritten", "removed", "unlogged")
        return NetChange(pieces, existed, versions.exists, self._fault or own_fault or fault, lacks_old_lines)

    def _line_ends(self, evidence: Evidence | None) -> tuple[bool, bool, PatchFault | None]:
        """Whether the first version and the last have CRLF."""
        was, now = self._was_crlf, self._is_crlf
        if evidence is None:
            return bool(now if was is None else was), bool(now), None
        first, on_disk = self._versions.first_text, evidence.on_disk
        is_mixed = False
        if was is None:
            ends = {line_ends_of(on_disk), evidence.backup_ends(first) if first else "lf"}
            was, is_mixed = "crlf" in ends, "mixed" in ends and bool(self._existed)
        # Older versions of the CLI gave a file that they wrote the line ends that it had.
        if is_crlf(on_disk) and with_lf(on_disk) == self._versions.latest_text:
            now = True
        return was, was if now is None else now, "line_ends" if is_mixed else None
