"""Writes a changed copy of a session's files. Every format is then made from that copy, so none can hold more."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import orjson

from watcher.base.fields import Json
from watcher.disk.decoding import without_compression
from watcher.export.originals import Original, Originals
from watcher.model.lines import Skip, cleaned
from watcher.wire.enums import SkipReason

# These stand in for damaged lines, whose secrets could be cut where no pattern knows them. A reader skips each for the
# same reason as the line that it replaces.
_STAND_INS: dict[SkipReason, bytes] = {
    "not_json": b"[a damaged line was left out]\n",
    "too_long": b"[a line that was too long was left out]\n",
    "too_many_objects": b"[a line with too many objects was left out]\n",
    "cut_record": b'{"a cut record was left out\n',
    "not_a_record": b'"a line that held no record was left out"\n',
}


def as_lines(items: Iterable[Json | Skip]) -> Iterator[bytes]:
    for item in items:
        yield _STAND_INS[item.reason] if isinstance(item, Skip) else _line(item)


def _line(raw: Json) -> bytes:
    try:
        return orjson.dumps(raw, option=orjson.OPT_APPEND_NEWLINE)
    except TypeError:  # orjson reads deeper than it writes
        return orjson.dumps(cleaned(raw), option=orjson.OPT_APPEND_NEWLINE)


def write_copy(
    originals: Originals, folder: Path, contents: Iterable[tuple[Original, Iterable[bytes]]], project: str = ""
) -> str:
    """Writes the files' new contents below a folder, and gives the path of the copy's main log."""
    # The copy of a compressed log is plain.
    places = {
        file: without_compression(place) if file.is_log else place for file, place in originals.places(project).items()
    }
    for file, chunks in contents:
        copy = folder / places[file]
        copy.parent.mkdir(parents=True, exist_ok=True)
        with copy.open("wb") as out:
            out.writelines(chunks)
        os.utime(copy, ns=(file.modified_ns, file.modified_ns))
    originals.confirm()
    return str(folder / places[originals.files[0]])
