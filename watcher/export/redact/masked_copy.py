"""The two passes over a session's files."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.export.copies import as_lines, write_copy
from watcher.export.originals import Original, Originals
from watcher.export.progress import Progress
from watcher.export.redact.finder import Finder
from watcher.export.redact.masker import Masker
from watcher.model.lines import MAX_LINE_BYTES, Skip, extent, parse_record
from watcher.wire.enums import SecretKind

_ITEMS_PER_REPORT = 500


def find_secrets(originals: Originals, progress: Progress, name: str = "") -> Masker:
    finder, dialect = Finder(), originals.reader.session.dialect
    finder.take_text(name)
    for file, tell in _with_progress(originals, "find", progress):
        if originals.holds_records(file):
            for item in _records(file, tell):
                if not isinstance(item, Skip):
                    finder.take_record(item, dialect)
        else:
            for lines in _whole_lines(file):
                finder.take_text(lines.decode(errors="replace"))
    reader = originals.reader
    return Masker(
        finder.findings(), [reader.entry.session_id, *(t.origin.log_id for t in reader.session.threads.values())]
    )


def secrets_in(patch: str) -> dict[SecretKind, int] | None:
    """None where there are more than can be masked."""
    finder, text = Finder(), re.sub(r"(?m)^[-+ ]", "", patch)
    try:
        finder.take_text(text)
        (masker := Masker(finder.findings())).mask(text)
    except Refusal:
        return None
    return {kind: count for kind, count in masker.counts.items() if kind not in ("home", "email")}


def masked_copy(originals: Originals, folder: Path, masker: Masker, progress: Progress) -> str:
    """Returns the path of the copy's main log."""
    dialect = originals.reader.session.dialect

    def masked(file: Original, tell: Callable[[int], None]) -> Iterable[bytes]:
        if originals.holds_records(file):
            return as_lines(
                item if isinstance(item, Skip) else masker.mask_record(item, dialect) for item in _records(file, tell)
            )
        return (_masked_text(lines, masker) for lines in _whole_lines(file))

    contents = ((file, masked(file, tell)) for file, tell in _with_progress(originals, "redact", progress))
    return write_copy(originals, folder, contents, project="redacted")


def _with_progress(
    originals: Originals, stage: str, progress: Progress
) -> Iterator[tuple[Original, Callable[[int], None]]]:
    """Each file, with a function that takes the offset reached in it."""
    done, total = 0, originals.size or 1

    def tell(offset: int) -> None:
        progress(stage, (done + offset) / total)

    for file in originals.files:
        yield file, tell
        done += file.size


def _records(file: Original, tell: Callable[[int], None]) -> Iterator[Json | Skip]:
    if not file.is_log:  # a sidecar may be indented
        yield parse_record(next(file.chunks(), b""))
        return
    for count, (span, item) in enumerate(file.items()):
        if count % _ITEMS_PER_REPORT == 0:
            tell(extent(span)[0])
        yield item


def _whole_lines(file: Original) -> Iterator[bytes]:
    """In pieces that cut no secret in two."""
    held = bytearray()
    for chunk in file.chunks():
        held += chunk
        if end := len(held) if len(held) > MAX_LINE_BYTES else held.rfind(b"\n", -len(chunk)) + 1:
            yield bytes(held[:end])
            del held[:end]
    yield bytes(held)


def _masked_text(data: bytes, masker: Masker) -> bytes:
    """A stored output need not be text, and then stays as it is."""
    text = data.decode(errors="replace")
    masked = masker.mask(text)
    return data if masked == text else masked.encode()
