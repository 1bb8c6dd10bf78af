"""Walks the roots for each program's logs, mirrors and kept copies. The catalog makes its entries of what is found."""

import os
from collections.abc import Callable, Iterable

from msgspec import Struct

from watcher.base.pausable import Work
from watcher.sources.listing import Scope, Seen
from watcher.sources.registry import roots_for
from watcher.sources.source import Findings, Root, Source
from watcher.storage.kept import copy_of, copy_of_folder, original_of
from watcher.storage.mirrors import mirror_of

SESSIONS_PER_SLICE = 200


class Place(Struct):
    """Where one program's logs are looked for in one root."""

    source: Source
    root: Root
    folders: list[str]  # the program's own, and then its mirror. A root that is one log has none.


def places_in(roots: list[Root], sources: Iterable[Source]) -> list[Place]:
    places = []
    for source in sources:
        for root in roots_for(source, roots):
            folders = [] if root.is_log else [source.log_folder(root)]
            if folders and source.has_mirrors and not root.machine:
                folders.append(mirror_of(folders[0]))
            places.append(Place(source, root, folders))
    return places


class Walk:
    """One walk over some places, or with a `scope` over only some paths in them."""

    def __init__(self, scope: Scope | None, with_copies: bool, take_original: Callable[[Source, str], None]) -> None:
        self._scope = scope
        self._with_copies = with_copies
        self._take_original = take_original
        self.seen_logs = Seen()
        self.by_source: dict[Source, Findings] = {}
        self.ids: dict[str, str] = {}  # the session id of every log that was met, also if it stands for no session

    def run(self, sources: Iterable[Source], places: list[Place]) -> Work[None]:
        for source in sources:
            findings = self.by_source[source] = Findings(self.seen_logs, scope=self._scope)
            of_copies = Findings(self.seen_logs, scope=self._scope)
            for place in places:
                if place.source is source:
                    findings.machine = of_copies.machine = place.root.machine
                    yield from self._find(place, findings)
                    if self._with_copies:
                        yield from self._find_copies(place, findings, of_copies)
            for logs in (findings.logs, of_copies.logs):
                self.ids |= {path: key.session_id for key, paths in logs.items() for path in paths}
            _fall_back_on_copies(source, findings, of_copies)

    def _walk(self, source: Source, folder: str, findings: Findings) -> Work[None]:
        if self._scope is None or self._scope.reaches(folder):
            yield from source.walk(folder, findings)

    def _find(self, place: Place, findings: Findings) -> Work[None]:
        if place.root.is_log:
            place.source.find_log(original_of(place.root.path), findings)
        for folder in place.folders:
            yield from self._walk(place.source, folder, findings)
            # Another machine's own watcher has turned its originals into logs.
            for original in () if place.root.machine else findings.originals:
                self._take_original(place.source, original)
            findings.originals.clear()

    def _find_copies(self, place: Place, findings: Findings, of_copies: Findings) -> Work[None]:
        """Adds to `of_copies` the root's kept copies, but for those whose log is among the `findings`."""
        source, root = place.source, place.root
        paths = of_copies.copies = list[str]()
        if root.is_log:
            source.find_log(copy_of(original_of(root.path)), of_copies)
        for folder in place.folders:
            yield from self._walk(source, copy_of_folder(folder), of_copies)
        of_copies.copies = None
        logs = {path for same_key in findings.logs.values() for path in same_key} if paths else set()
        for number, path in enumerate(paths, 1):
            if original_of(path) not in logs:
                source.add_log(path, of_copies)
            elif root.program is None and not source.takes_any_log:
                of_copies.claim(path)
            if number % SESSIONS_PER_SLICE == 0:
                yield

    def linked_paths(self) -> set[str]:
        """Gives the files and folders that were met under more than one name, with all those names."""
        return self.seen_logs.linked.union(*(findings.seen_folders.linked for findings in self.by_source.values()))

    def may_have_met_a_link(self, is_known: Callable[[str], bool]) -> bool:
        """Tells whether a log or a folder that is new may be a known one under another name."""
        for findings in self.by_source.values():
            link_counts = {path: status.st_nlink for paths in findings.logs.values() for path, status in paths.items()}
            for path in (*link_counts, *findings.listed):
                if not is_known(path) and (link_counts.get(path, 1) > 1 or os.path.islink(path)):
                    return True
        return False


def _fall_back_on_copies(source: Source, findings: Findings, of_copies: Findings) -> None:
    """A session's copy stands in once its log is gone, and not just moved. So do those of its other files."""
    first_record_of = source.first_records.of
    for key, copies in of_copies.logs.items():
        logs = list(findings.logs.get(key, ()))
        for path, status in copies.items():
            if not any(original_of(path) == log or first_record_of(log) == first_record_of(path) for log in logs):
                findings.logs[key][path] = status
    for stem, folders in of_copies.folders.items():
        findings.folders[stem] += folders
    findings.other_logs |= {path for path in of_copies.other_logs if original_of(path) not in findings.other_logs}
