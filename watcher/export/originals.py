"""A session's own files as they were read, each with its place in a folder that holds nothing else."""

import os
from collections.abc import Callable, Iterator
from typing import BinaryIO

import orjson
from msgspec import Struct

from watcher.base.errors import Refusal
from watcher.disk.decoding import open_log, unpacked_chunks
from watcher.disk.files import is_readable, open_regular, printable, stat_of
from watcher.model.lines import Item, LineReader
from watcher.sessions.session_reader import SessionReader
from watcher.sessions.stored_outputs import stored_outputs
from watcher.storage.kept import COPY_SUFFIX, is_copy

_CHUNK_BYTES = 1 << 20
_LOG_CHANGES = {"missing": "was moved or deleted", "unreadable": "became unreadable", "rewritten": "was rewritten"}


def _refusal_for_change(path: str, how: str) -> Refusal:
    return Refusal(f"{printable(path)} {how} during the export; try again")


class Original(Struct, frozen=True):
    """An original is one file of a session, up to the size that it had when the session was read."""

    path: str
    size: int  # a log may have grown since
    modified_ns: int
    plain_size: int | None  # how much was read of a log once it was decoded; None for any other file
    title_line: bytes = b""  # a record with the session's title, where that lies outside its log

    @property
    def is_log(self) -> bool:
        return self.plain_size is not None

    def chunks(self) -> Iterator[bytes]:
        """Gives the file as its program wrote it, also where `path` is that of its kept copy."""
        return self._unpacked() if is_copy(self.path) else self._read(open_regular, self.size)

    def _unpacked(self) -> Iterator[bytes]:
        try:
            yield from unpacked_chunks(self.path)
        except EOFError:
            return  # what lies before the damage is all that is left
        except OSError:
            raise _refusal_for_change(self.path, _LOG_CHANGES["missing"]) from None

    def items(self) -> Iterator[Item]:
        """Gives a log's lines, the same ones each time, so that masking meets none that the search has not seen."""
        reader = LineReader()
        for chunk in self._read(open_log, self.plain_size or 0):
            yield from reader.feed(chunk)
        yield from reader.flush()
        if self.title_line:
            yield from LineReader().feed(self.title_line)

    def _read(self, open_file: Callable[[str], BinaryIO], size: int) -> Iterator[bytes]:
        remaining = size
        try:
            with open_file(self.path) as file:
                while remaining and (chunk := file.read(min(remaining, _CHUNK_BYTES))):
                    remaining -= len(chunk)
                    yield chunk
        except OSError as error:
            state = "missing" if isinstance(error, FileNotFoundError) else "unreadable"
            raise _refusal_for_change(self.path, _LOG_CHANGES[state]) from None
        if remaining:
            raise _refusal_for_change(self.path, "was shortened")


class Originals:
    """Lists the files of a session that has been read: its logs, their sidecars, and its stored outputs."""

    def __init__(self, reader: SessionReader) -> None:
        self.reader = reader
        self.stored = stored_outputs(reader.entry)
        self.files: list[Original] = []  # the main log first
        self.unreadable = list(reader.session.unreadable)
        sizes = reader.sizes_read
        plain_sizes = reader.plain_sizes_read
        for path in self._paths():
            status = stat_of(path)
            if status and is_readable(path):
                size = sizes.get(path, status.st_size)
                title_line = self._title_line() if path == reader.entry.path else b""
                self.files.append(Original(path, size, status.st_mtime_ns, plain_sizes.get(path), title_line))
            elif path not in sizes:
                self.unreadable.append(printable(os.path.basename(path)))
        self.confirm()

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    def _title_line(self) -> bytes:
        session = self.reader.session
        if not session.side_title:
            return b""
        return orjson.dumps(session.dialect.writer().title(session.side_title), option=orjson.OPT_APPEND_NEWLINE)

    def _paths(self) -> list[str]:
        entry = self.reader.entry
        logs = [path for path in self.reader.paths.values() if path != entry.path]
        sidecars = (subagent.sidecar for subagent in map(entry.source.subagent_file, logs) if subagent)
        existing_sidecars = (path for path in sidecars if path and os.path.isfile(path))
        return [entry.path, *logs, *existing_sidecars, *self.stored.values()]

    def holds_records(self, file: Original) -> bool:
        return file.is_log or self.reader.entry.source.log_of_sidecar(file.path) is not None

    def places(self, project: str = "") -> dict[Original, str]:
        """Gives each file's path in a copy of the session. `project` renames the project's folder."""
        entry = self.reader.entry
        names = entry.source.names_in_copy(entry, (file.path for file in self.files[1:]), project)
        names = {path: name.removesuffix(COPY_SUFFIX) if is_copy(path) else name for path, name in names.items()}
        return {file: printable(names[file.path]) for file in self.files}

    def confirm(self) -> None:
        """Refuses unless all that was read is still there. Cards are read from the log again, and would be blank."""
        for path, state in self.reader.changed_files():
            status = stat_of(path)
            is_shorter = status and status.st_size < self.reader.sizes_read[path]
            raise _refusal_for_change(path, "was shortened" if is_shorter else _LOG_CHANGES[state])
        for file in self.files:
            if file.is_log:
                continue
            status = stat_of(file.path)
            if status is None:
                raise _refusal_for_change(file.path, _LOG_CHANGES["missing"])
            if status.st_size < file.size:
                raise _refusal_for_change(file.path, "was shortened")
