"""Lets one walk serve both a scan of everything and a look at a few paths, by narrowing what a folder seems to hold."""

import os
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from msgspec import Struct

from watcher.disk.files import FolderItem


class KnownFolder(Struct):
    """A folder that a new log may appear in, as it was when it was listed."""

    inode: int  # 0 if it was missing
    mtime: int | None  # None if it was too fresh to rely on
    names: set[str]


class Listing(Struct):
    """The `items` may be only those that a look is about. The `names` answer for all that the folder holds."""

    items: Sequence[FolderItem] = ()
    names: Container[str] = ()


class Seen(Struct):
    """The files or folders that a walk has met. Links may lead to one twice."""

    paths: dict[tuple[int, int], str] = {}  # by device and inode
    linked: set[str] = set()  # all names of those that have several

    def is_new(self, path: str, found: os.stat_result) -> bool:
        identity = found.st_dev, found.st_ino or hash(path)
        known = self.paths.get(identity)
        if known is None:
            self.paths[identity] = path
        elif known != path:
            self.linked |= {known, path}
        return known is None


def upwards(path: str) -> Iterator[str]:
    """Gives the path, and then each folder above it."""
    while True:
        yield path
        path, name = os.path.split(path)
        if not name:
            return


class Scope:
    """The paths that a look is about, each with all that lies below it."""

    def __init__(self) -> None:
        self.paths: set[str] = set()
        self.ways: defaultdict[str, set[str]] = defaultdict(set)  # by folder, the names in it that lead to those
        self.session_ids: set[str] = set()  # of the sessions whose logs are all among them

    def add(self, path: str) -> None:
        self.paths.add(path)
        for step in upwards(path):
            folder, name = os.path.split(step)
            if not name or name in self.ways[folder]:
                break
            self.ways[folder].add(name)

    def reaches(self, folder: str) -> bool:
        return folder in self.ways or folder in self.paths

    def covers(self, folder: str) -> bool:
        return not self.paths.isdisjoint(upwards(folder))

    def listing(self, folder: str) -> Listing:
        """Gives those of a folder's items that lead to the paths. It does not list the folder, which may be huge."""
        items = (_NamedItem(name, os.path.join(folder, name)) for name in sorted(self.ways.get(folder, ())))
        return Listing([item for item in items if os.path.lexists(item.path)], _NamesOnDisk(folder))


class _NamedItem(Struct):
    name: str
    path: str

    def is_file(self) -> bool:
        return os.path.isfile(self.path)

    def is_dir(self) -> bool:
        return os.path.isdir(self.path)


class _NamesOnDisk(Struct):
    folder: str

    def __contains__(self, name: object) -> bool:
        return os.path.lexists(os.path.join(self.folder, str(name)))
