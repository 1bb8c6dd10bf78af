"""Makes the two passes over a session's files: one finds the secrets, and one writes a copy without them."""

import json
import re
from collections.abc import Callable, Container, Iterable, Iterator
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
# Text may have a zero byte between its lines, as that of `find -print0` does. In UTF-16 every other byte is one.
_MOST_ZEROS_IN_TEXT = 0.25
# This is a string of JSON. One that is never closed matches too, so that no text is read twice.
_QUOTED = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?')


def find_secrets(originals: Originals, progress: Progress, name: str = "") -> Masker:
    """Looks through all of a session's files and its `name`, and gives a masker for the secrets in them."""
    finder = Finder()
    dialect = originals.reader.session.dialect
    finder.take_text(name)
    for file, report_offset in _with_progress(originals, "find", progress):
        if originals.holds_records(file):
            for item in _records(file, report_offset):
                if not isinstance(item, Skip):
                    finder.take_record(item, dialect)
        else:
            for lines in _whole_lines(file):
                search_bytes(lines, finder)
    reader = originals.reader
    log_ids = (thread.origin.log_id for thread in reader.session.threads.values())
    return Masker(finder.findings(), [reader.entry.session_id, *log_ids])


def secrets_in(patch: str) -> dict[SecretKind, int] | None:
    """Counts the secrets of each kind in a patch. It gives None where there are more than can be masked."""
    text = re.sub(r"(?m)^[-+ ]", "", patch)
    finder = Finder()
    try:
        finder.take_text(text)
        masker = Masker(finder.findings())
        masker.mask(text)
    except Refusal:
        return None
    return {kind: count for kind, count in masker.counts.items() if kind not in ("home", "email")}


def is_binary(data: bytes) -> bool:
    """Tells whether these bytes are of a form in which no secret could be found, such as an archive or UTF-16."""
    zeros = data.count(0)
    return zeros > 0 and (zeros > _MOST_ZEROS_IN_TEXT * len(data) or "\ufffd" in data.decode(errors="replace"))


def binary_outputs(originals: Originals) -> list[Original]:
    """Gives the stored outputs that cannot be masked."""
    outputs = (file for file in originals.files if not originals.holds_records(file))
    return [file for file in outputs if any(map(is_binary, _whole_lines(file)))]


def masked_copy(
    originals: Originals, folder: Path, masker: Masker, progress: Progress, left_out: Container[Original]
) -> str:
    """Writes a masked copy of the session below a folder, and gives the path of its main log."""
    dialect = originals.reader.session.dialect

    def masked(file: Original, report_offset: Callable[[int], None]) -> Iterable[bytes]:
        if originals.holds_records(file):
            return as_lines(
                item if isinstance(item, Skip) else masker.mask_record(item, dialect)
                for item in _records(file, report_offset)
            )
        return (masked_bytes(lines, masker) for lines in _whole_lines(file))

    contents = (
        (file, masked(file, report_offset))
        for file, report_offset in _with_progress(originals, "redact", progress)
        if file not in left_out
    )
    return write_copy(originals, folder, contents, project="redacted")


def _with_progress(
    originals: Originals, stage: str, progress: Progress
) -> Iterator[tuple[Original, Callable[[int], None]]]:
    """Gives each file with a function that reports progress from the offset reached in it."""
    done = 0
    total = originals.size or 1

    def report_offset(offset: int) -> None:
        progress(stage, (done + offset) / total)

    for file in originals.files:
        yield file, report_offset
        done += file.size


def _records(file: Original, report_offset: Callable[[int], None]) -> Iterator[Json | Skip]:
    if not file.is_log:  # a sidecar may be indented
        yield parse_record(next(file.chunks(), b""))
        return
    for count, (span, item) in enumerate(file.items()):
        if count % _ITEMS_PER_REPORT == 0:
            report_offset(extent(span)[0])
        yield item


def _whole_lines(file: Original) -> Iterator[bytes]:
    """Gives a file in pieces that end with a line, so that no secret is cut in two."""
    held = bytearray()
    for chunk in file.chunks():
        held += chunk
        end = len(held) if len(held) > MAX_LINE_BYTES else held.rfind(b"\n", -len(chunk)) + 1
        if end:
            yield bytes(held[:end])
            del held[:end]
    yield bytes(held)


def _unescaped(quoted: str) -> str:
    """Gives what a string of JSON says, or nothing if it has no escapes or is no such string."""
    try:
        return str(json.loads(quoted, strict=False)).encode(errors="replace").decode() if "\\" in quoted else ""
    except ValueError:
        return ""


def search_bytes(data: bytes, finder: Finder) -> None:
    """Searches a piece of a stored output. An MCP tool's is JSON, whose escapes would hide where its lines end."""
    text = data.decode(errors="replace")
    finder.take_text(text)
    for quoted in _QUOTED.finditer(text):
        finder.take_text(_unescaped(quoted[0]))


def masked_bytes(data: bytes, masker: Masker) -> bytes:
    """Masks a piece of a stored output. That need not be text, so a piece without a secret keeps its bytes."""

    def mask_string(quoted: re.Match[str]) -> str:
        words = _unescaped(quoted[0])
        masked_words = words and masker.mask(words)
        return quoted[0] if masked_words == words else json.dumps(masked_words, ensure_ascii=False)

    text = data.decode(errors="replace")
    masked = masker.mask(_QUOTED.sub(mask_string, text))
    return data if masked == text else masked.encode()
