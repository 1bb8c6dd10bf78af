"""What the engine asks about the place of each program's logs. docs/architecture.md says how to add one."""

import os
import stat
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NamedTuple
from urllib.parse import quote, unquote

from msgspec import Struct, field

from watcher.base.fields import Json
from watcher.base.pausable import Work
from watcher.disk.decoding import COMPRESSED_SUFFIXES
from watcher.disk.files import is_file, is_folder, list_folder, now_ms, printable, settled_mtime, stat_of
from watcher.model.dialect import Dialect
from watcher.model.records import Liveness
from watcher.sources.first_record import FirstRecords
from watcher.sources.listing import KnownFolder, Listing, Scope, Seen
from watcher.sources.subagent_files import SubagentFile, SubagentFiles, TeammateSpawn
from watcher.storage.kept import is_copy, original_of
from watcher.storage.machines import machine_of
from watcher.storage.mirrors import mirror_of

if TYPE_CHECKING:
    from watcher.sources.mirror import Mirror

LOG_SUFFIX = ".jsonl"
LOG_SUFFIXES = (LOG_SUFFIX, *(LOG_SUFFIX + suffix for suffix in COMPRESSED_SUFFIXES))
# Deep enough for a folder of several machines' config folders.
MAX_FOLDER_DEPTH = 6


def stem_of(path: str) -> str:
    """Gives a log's file name without its suffix."""
    name = path[path.rfind(os.sep) + 1 :]  # in a third of the time of basename
    return name[: name.rfind(LOG_SUFFIX)] if name.endswith(LOG_SUFFIXES) else name


class Root(Struct, frozen=True):
    """A folder that is watched, or one log."""

    path: str
    is_log: bool = False
    program: str | None = None  # None: a person has named it, so it may hold any program's logs
    machine: str | None = None  # None: this one

    def as_argument(self) -> str:
        """Gives it as one word, for a process of our own."""
        fields = "log" if self.is_log else "folder", self.program or "", quote(self.machine or ""), self.path
        return ":".join(fields)

    @classmethod
    def from_argument(cls, word: str) -> "Root":
        kind, program, machine, path = word.split(":", 3)
        return cls(path, kind == "log", program or None, unquote(machine) or None)


class SessionKey(NamedTuple):
    """Names a session wherever its files lie."""

    machine: str | None
    program: str
    session_id: str  # the program's own


class FileStamp(NamedTuple):
    inode: int
    size: int
    mtime_ns: int


class Entry(Struct, eq=False):
    """A session whose log has been found."""

    run_id: str  # the session's id, made unique among those that are watched
    path: str
    key: SessionKey
    source: "Source"
    stamp: FileStamp = FileStamp(0, 0, 0)
    arrived: int = 0  # when it last changed, on this machine's clock
    may_be_copy: bool = False  # it has not been seen to grow, and nothing has set its mtime to an original's
    twins: tuple[SessionKey, ...] = ()  # its logs on other machines, which add nothing to this one

    @property
    def session_id(self) -> str:
        return self.key.session_id

    @property
    def place(self) -> str:
        """Where the program wrote the log, also if `path` is that of a kept copy."""
        return original_of(self.path)

    @property
    def is_kept(self) -> bool:
        """Tells whether the log is gone, and its copy is read in its place."""
        return is_copy(self.path)

    def note(self, found: os.stat_result) -> bool:
        """Takes the log's latest status, and tells whether it has changed."""
        stamp = found.st_ino, found.st_size, found.st_mtime_ns
        if stamp == self.stamp:
            return False
        if not self.arrived:
            self.may_be_copy = abs(found.st_ctime - found.st_mtime) < 2
        if self.arrived and found.st_size != self.stamp.size and not (self.is_kept or self.key.machine):
            # A synced file's mtime is on another clock, so growth that is seen counts from now. A mirror's is on ours.
            self.arrived, self.may_be_copy = now_ms(), False
        else:
            self.arrived = min(now_ms(), found.st_mtime_ns // 1_000_000) or 1
        self.stamp = FileStamp(*stamp)
        return True


class Findings(Struct):
    """What one walk finds of one program."""

    # All programs share this, so a log belongs to the first that takes it.
    seen_logs: Seen = field(default_factory=Seen)
    seen_folders: Seen = field(default_factory=Seen)
    scope: Scope | None = None  # None in a scan of everything
    machine: str | None = None  # of the root that is being scanned
    logs: defaultdict[SessionKey, dict[str, os.stat_result]] = field(default_factory=lambda: defaultdict(dict))
    # The folders that hold a session's other files, by its log's stem, whether or not that log is there.
    folders: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    other_logs: set[str] = set()  # those beside the sessions' own, such as subagents'
    listed: dict[str, KnownFolder] = {}  # the folders that were listed whole
    met: set[str] = set()  # the items of the others, which a scope only leads through
    unwritten: dict[str, int] = {}  # the sizes of the new logs that do not say yet whose they are
    # A scan of the kept copies only lists their paths here. Most have a log, and need no closer look.
    copies: list[str] | None = None
    originals: list[str] = field(default_factory=list)  # the files and folders that need a mirror
    # When a session last changed, where its log's mtime does not tell, as when it goes on in a later file.
    continued_at: dict[SessionKey, int] = field(default_factory=dict)
    twins: dict[SessionKey, tuple[SessionKey, ...]] = field(default_factory=dict)  # see `Entry`

    def enter(self, folder: str) -> Listing:
        """Lists a folder. It seems empty if it is missing, or has been listed under another name."""
        found = stat_of(folder)
        is_new = found is not None and self.seen_folders.is_new(folder, found)
        if self.scope and not self.scope.covers(folder):
            listing = self.scope.listing(folder) if is_new else Listing()
            self.met.update(item.path for item in listing.items)
            return listing
        mtime = settled_mtime(folder, now_ms())
        items = list_folder(folder) if is_new else []
        names = {item.name for item in items}
        if self.copies is None and (is_new or found is None):
            self.listed[folder] = KnownFolder(found.st_ino if found else 0, mtime, names)
        return Listing(items, names)

    def claim(self, path: str) -> None:
        """Keeps other programs from taking a file for a session of theirs, in a folder that a person has named."""
        if found := stat_of(path):
            self.seen_logs.is_new(path, found)


class Retention(NamedTuple):
    """How long a program leaves its logs before it deletes them."""

    days: int
    chosen: str = ""  # words that say where a person or an administrator has set that, if one has
    holds_for_all: bool = False  # that choice also stops the keeping of other programs' sessions
    in_desktop: "DesktopRetention | None" = None  # where the sessions of its desktop app have a rule of their own


class DesktopRetention(NamedTuple):
    days: int | None  # None: they stay
    chosen: str = ""


class Layout(NamedTuple):
    """Which of a program's files go to a machine that follows this one, and where they lie in its mirror."""

    roots: tuple[str, ...] = ()  # the folders of the mirror that are walked
    # Patterns for the end of a file's path, which becomes its name there. A session's files agree in `session`.
    names: tuple[str, ...] = ()
    beside: tuple[str, ...] = ()  # those of the files that lie beside a root, and not in it


class Source(ABC):
    """Finds one program's files. Each catalog has its own, which remembers what the last scan found.

    Only `default_roots` and `is_log` are needed. The rest holds for a program with one file to a session.
    """

    dialect: ClassVar[Dialect]
    # It gets the logs of a named path that no other program takes.
    takes_any_log: ClassVar[bool] = False
    # It holds its logs open, for which macOS raises no event. So the sizes of the latest are polled.
    holds_logs_open: ClassVar[bool] = False
    # Its `walk` may add to `Findings.originals`. Their mirrors are then brought up to date, and are walked too.
    has_mirrors: ClassVar[bool] = False
    mirror_layout: ClassVar[Layout] = Layout()

    def __init__(self) -> None:
        self.first_records = FirstRecords(self.dialect)
        self.found = Findings()
        self.entries: dict[str, Entry] = {}  # by run id
        self.by_path: dict[str, Entry] = {}
        self.latest: list[Entry] = []  # the few of this machine that have changed last, the newest first

    # Finding sessions

    @abstractmethod
    def default_roots(self) -> list[Root]:
        """Gives the places where the program writes its logs, each with its `program`."""

    @abstractmethod
    def is_log(self, path: str) -> bool:
        """Tells by its name whether a file is the log of a session. The file may be gone."""

    def session_id(self, path: str) -> str:
        return printable(stem_of(path))

    def log_folder(self, root: Root) -> str:
        """Gives the folder in which a root's logs are looked for."""
        return os.path.dirname(root.path) if root.is_log else root.path

    def watched_folders(self, root: Root) -> list[str]:
        """Gives the folders in which a root's logs change."""
        folder = self.log_folder(root)
        return [folder, mirror_of(folder)] if self.has_mirrors else [folder]

    def is_original(self, path: str) -> bool:
        """Tells whether a file that a person has named needs a mirror. It is then walked as if it were a folder."""
        return False

    def needs_mirror(self, folder: str) -> bool:
        """Tells whether a folder that has a mirror still holds anything to mirror. It may raise OSError."""
        return False

    def new_mirror(self, original: str) -> "Mirror":
        raise NotImplementedError

    def only_log_of(self, original: str) -> str | None:
        """Mirrors a named file that can hold only one session, and gives that session's log."""
        return None

    def add_log(self, path: str, findings: Findings) -> None:
        if findings.copies is not None:
            findings.copies.append(path)
            return
        found = stat_of(path)
        if found and stat.S_ISREG(found.st_mode) and findings.seen_logs.is_new(path, found):
            place = original_of(path)
            machine = findings.machine or machine_of(place)  # a person may have named a log in a mirror
            findings.logs[SessionKey(machine, self.dialect.program, self.session_id(place))][path] = found

    def find_log(self, path: str, findings: Findings) -> None:
        """Looks for the one session that a person has named by its log."""
        if self.is_log(original_of(path)):
            self.add_log(path, findings)

    def walk(self, folder: str, findings: Findings, depth: int = 0) -> Work[None]:
        """Looks for the sessions below a folder. It lists only through `findings.enter`, which a scope narrows."""
        for item in findings.enter(folder).items:
            if is_file(item):
                self.find_log(item.path, findings)
            elif depth < MAX_FOLDER_DEPTH and is_folder(item):
                yield from self.walk(item.path, findings, depth + 1)
        yield

    def tells_of_its_folder(self, path: str) -> bool:
        """Tells whether the coming or going of this path changes what `walk` makes of the others beside it."""
        return False

    def sort_out(self, findings: Findings) -> None:  # noqa: B027
        """Takes from a walk's `logs` those that belong to another session, where only their content tells."""

    def dependent_ids(self, session_id: str) -> Iterable[str]:
        """Gives the ids of the logs that `sort_out` may judge otherwise when a log with this id comes or goes."""
        return ()

    def owner(self, path: str) -> Entry | None:
        """Gives the session that a changed file belongs to, where that can be told without a scan."""
        return self.by_path.get(path)

    def newest_log_in(self, cwd: Path, roots: list[Root]) -> str | None:
        """Gives the log of the latest session in that working folder, where that can be told without a scan."""
        return None

    # A session's other files

    def folders(self, entry: Entry) -> list[str]:
        """Gives the folders that hold a session's other files. They need not exist yet."""
        return []

    def subagent_files(self, entry: Entry, spawns: Iterable[TeammateSpawn] = ()) -> SubagentFiles:
        return SubagentFiles()

    def subagent_file(self, path: str) -> SubagentFile | None:
        """Tells from its path alone whether a log is a subagent's."""
        return None

    def logs_under(self, session_folder: str) -> Iterator[str]:
        """Gives the subagents' logs in one of a session's `folders`. Any thread may call this and the next."""
        return iter(())

    def stored_in(self, session_folders: list[str]) -> dict[str, str]:
        """Gives the outputs that were too large for the log: their paths by their bare names."""
        return {}

    def log_of_sidecar(self, path: str) -> str | None:
        """Gives the log that a file is the sidecar of, or None if it is no sidecar."""
        return None

    def counted_logs(self, entries: Collection[Entry], is_all: bool) -> Iterator[tuple[str, str | None]]:
        """Gives each log whose tokens count, with its session's own log, which comes first and need not exist.

        With `is_all` it adds those that have outlasted their session's. For None, `log_beside` is asked.
        """
        for entry in entries:
            yield entry.path, entry.path
            yield from ((file.path, entry.path) for file in self.subagent_files(entry).by_agent.values())

    def belongs_to(self, log: str) -> list[str]:
        """Gives the ids of the sessions that a log was part of, if it is a session only because their logs are gone."""
        return []

    def log_beside(self, path: str) -> str | None:
        """Reads one of the `other_logs` to find its session's own log."""
        return None

    def working_folder(self, log: str) -> str:
        """Gives a session's folder, where other files name it. That counts before what its records say."""
        return ""

    def title(self, log: str) -> str:
        """Gives a session's title, where the program keeps that outside its log."""
        return ""

    def logged_plans(self) -> list[Json]:
        """Gives how much of each account's plan is used, where the logs tell. storage/plans.py names the fields."""
        return []

    def project_beside(self, path: str) -> str:
        """Gives the project of a log that does not name one."""
        return printable(os.path.basename(os.path.dirname(path)))

    def backups(self, log: str) -> Iterator[str]:
        """Gives the copies that the program has kept of files as they were before the session's first edit."""
        return iter(())

    # Copies

    def names_in_copy(self, entry: Entry, files: Iterable[str], project: str = "") -> dict[str, str]:
        """Lays the log and those of its other `files` out in an empty folder, where this source finds them again.

        It gives each file's path there by its own path. `project` replaces a folder's name that would tell of that.
        """
        return {path: os.path.basename(path) for path in (entry.path, *files)}

    def renamed_file(self, path: str, log: str, stem: str) -> str:
        """Gives where a file of the session with that log would lie if the log had another stem."""
        folder, name = os.path.split(path)
        return os.path.join(folder, stem + LOG_SUFFIX if path == log else name.replace(stem_of(log), stem))

    def supersedes(self, path: str, copy: str) -> bool:
        """Tells whether a file holds in another form all that its kept copy does, and so may replace that."""
        return False

    def retention(self, roots: list[Root]) -> Retention | None:
        """Tells when the program deletes the logs below these roots, or gives None if it does not."""
        return None

    def project_has_retention(self, folder: str) -> bool:
        """Tells whether the settings in a project's own folder choose how long logs stay."""
        return False

    # Running sessions

    def liveness_folder(self, root: Root) -> str | None:
        """Gives the folder in which the program keeps a file for each of its processes."""
        return None

    def is_liveness_file(self, name: str) -> bool:
        return False

    def read_liveness(self, path: str) -> Liveness | None:
        return None

    def server_socket(self, root: Root) -> str | None:
        """Gives where the program's background server listens, if it runs. `control/PROGRAM/client.py` follows it."""
        return None

    def resume_words(self, session_id: str) -> list[str]:
        """Gives the program and the arguments that take a session up again in its folder, or none."""
        return []

    def resume_command(self, entry: Entry, cwd: str) -> str | None:
        """Gives the command that takes the session up again, for its user to paste into a terminal."""
        return None
