"""Masks the secrets in files that are still growing, before their lines leave this machine.

A line is masked by all that its session's files say so far. No secret is stored, so a sender that starts again reads a
session again before it sends more of it.
"""

import hmac
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct, field
from msgspec.structs import replace

from watcher.base.bounded import put_newest
from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.base.pausable import Work
from watcher.disk.decoding import open_log
from watcher.disk.files import open_regular
from watcher.export.copies import as_lines
from watcher.export.redact.finder import Finder
from watcher.export.redact.masked_copy import is_binary, masked_bytes, search_bytes
from watcher.export.redact.masker import Masker
from watcher.machines.frames import Heartbeat
from watcher.machines.own_files import OwnFile
from watcher.machines.transfer import MAX_MASKED_BYTES, end_checksum
from watcher.model.lines import LineReader, Skip, parse_record
from watcher.sources.registry import new_sources
from watcher.sources.source import LOG_SUFFIX, Source

_SEARCHED_AT_ONCE = 256 << 10
# The secrets of this many sessions are held in memory. Any other session is read again when it grows.
_REMEMBERED_SESSIONS = 256
_MASK_NUMBERS = 1_000_000


class _Searched(Struct):
    """How far a file has been searched for secrets."""

    stamp: int = 0
    size: int = 0
    end_checksum: int = 0
    lines: LineReader = field(default_factory=LineReader)


class _SessionSecrets:
    def __init__(self, source: Source, key: bytes) -> None:
        self._source, self._key = source, key
        self._finder = Finder()
        self._searched: dict[str, _Searched] = {}  # by the file's name
        self._own_ids: set[str] = set()  # these name the session's files, and so must stay
        self._masker = Masker([])
        self._findings_in_masker = 0

    def search(self, file: OwnFile) -> Work[None]:
        """Looks through what a file has gained. All progress is in `_searched`, so two calls may take turns."""
        if self._searched.setdefault(file.name, _Searched()).stamp == file.stamp:
            return
        if file.name.endswith(LOG_SUFFIX):
            subagent = self._source.subagent_file(file.path)
            self._own_ids.add(subagent.log_id if subagent else self._source.session_id(file.path))
            yield from self._search_log(file)
        else:
            with open_regular(file.path) as opened:
                self._search_bytes(file, opened.read(MAX_MASKED_BYTES))
            yield
        self._searched[file.name].stamp = file.stamp

    def _search_log(self, file: OwnFile) -> Work[None]:
        with open_log(file.path) as opened:
            if end_checksum(opened, self._searched[file.name].size) != self._searched[file.name].end_checksum:
                self._searched[file.name] = _Searched()  # it has been rewritten
            while True:
                searched = self._searched[file.name]
                opened.seek(searched.size)
                chunk = opened.read(_SEARCHED_AT_ONCE)
                searched.size += len(chunk)
                searched.end_checksum = end_checksum(opened, searched.size)
                self._search_records(item for _, item in searched.lines.feed(chunk))
                if len(chunk) < _SEARCHED_AT_ONCE:
                    self._search_records(item for _, item in searched.lines.flush())
                    return
                yield

    def _records(self, file: OwnFile, data: bytes) -> list[Json | Skip] | None:
        """Gives None for a file that holds no records, such as a stored output."""
        if file.name.endswith(LOG_SUFFIX):
            return [item for _, item in LineReader().feed(data + b"\n")]
        return [parse_record(data)] if self._source.log_of_sidecar(file.path) else None

    def _search_records(self, items: Iterable[Json | Skip]) -> None:
        for item in items:
            if not isinstance(item, Skip):
                self._finder.take_record(item, self._source.dialect)

    def _search_bytes(self, file: OwnFile, data: bytes) -> None:
        records = self._records(file, data)
        if records is None:
            search_bytes(data, self._finder)
        else:
            self._search_records(records)

    def mask(self, file: OwnFile, data: bytes) -> bytes:
        """The very bytes that leave are searched too, since their file may have been rewritten after `search`."""
        self._search_bytes(file, data)
        findings = self._finder.findings()
        if len(findings) != self._findings_in_masker:
            # A home folder stays, since the files' names tell it anyway, and a session's project is known by it.
            secrets = (finding for finding in findings if finding.kind != "home")
            self._masker = Masker(secrets, self._own_ids, self._number_of)
            self._findings_in_masker = len(findings)
        records = self._records(file, data)
        if records is None:
            return b"" if is_binary(data) else masked_bytes(data, self._masker)
        dialect = self._source.dialect
        masked = (item if isinstance(item, Skip) else self._masker.mask_record(item, dialect) for item in records)
        return b"".join(as_lines(masked))

    def _number_of(self, secret: str) -> int:
        """A secret has the same mask after a restart. Without the key, the number tells nothing of it."""
        return int.from_bytes(hmac.digest(self._key, secret.encode(), "sha256")) % _MASK_NUMBERS


class Masks:
    """Its `mask` is a sender's `Mask`. The `key` must stay on this machine."""

    def __init__(self, key: bytes) -> None:
        self._key = key
        self._sources = new_sources()
        self._sessions: dict[str, _SessionSecrets] = {}  # the latest last
        self._refusals: dict[str, str] = {}  # why a session cannot be masked

    def mask(self, file: OwnFile, session_files: Collection[OwnFile], data: bytes) -> Work[bytes]:
        """It raises Refusal for a session that has too much to mask, of which nothing more may leave."""
        session = file.session or file.name
        if session in self._refusals:
            raise Refusal(self._refusals[session])
        source = self._sources[file.name.partition("/")[0]]
        secrets = self._sessions.get(session) or _SessionSecrets(source, self._key)
        put_newest(self._sessions, session, secrets, _REMEMBERED_SESSIONS)
        try:
            for other in list(session_files) if file.session else [file]:
                with suppress(OSError):  # a file that cannot be read does not leave either
                    yield from secrets.search(other)
            return secrets.mask(file, data)
        except Refusal as refusal:
            self._refusals[session] = f"it has {refusal}"
            self._sessions.pop(session, None)
            raise Refusal(self._refusals[session]) from None


@lru_cache(maxsize=100)
def _masked_words(words: str) -> str:
    finder = Finder()
    finder.take_text(words)
    return Masker(finder.findings()).mask(words)


def masked_heartbeat(heartbeat: Heartbeat) -> Heartbeat:
    """Besides ids and times, a heartbeat holds only the few words in which each process says what it does."""
    processes = [replace(process, activity=_masked_words(process.activity)) for process in heartbeat.processes]
    return replace(heartbeat, processes=processes)
