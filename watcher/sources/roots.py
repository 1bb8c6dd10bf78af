"""The places that are watched: each program's own, or those that a person names."""

import os
from collections.abc import Iterable
from pathlib import Path

from watcher.base.errors import Refusal
from watcher.disk.files import list_folder, mtime_of, open_regular, printable
from watcher.sources.claude.places import swarm_root
from watcher.sources.registry import new_sources, roots_for
from watcher.sources.source import Root, Source, stem_of
from watcher.storage.kept import copy_of_folder, spelled_as_listed
from watcher.storage.machines import all_mirrors_folder, known_machines, machine_of, mirror_folder, words_of
from watcher.storage.settings_file import listed_setting

# A root with this in the place of a program stands for mirrors of other machines, which can come at any time.
_MIRRORS = "machines"


def machines_root(machine: str | None = None) -> Root:
    """Gives the root for one other machine, or for all. No source takes it, so it costs no watch."""
    return Root(mirror_folder(machine) if machine else all_mirrors_folder(), program=_MIRRORS, machine=machine)


def is_of_machines(root: Root) -> bool:
    return root.program == _MIRRORS


def machines_in(roots: list[Root]) -> list[str]:
    """Gives the other machines whose sessions the roots may hold at present."""
    if any(is_of_machines(root) and root.machine is None for root in roots):
        return known_machines()
    return list(dict.fromkeys(filter(None, (machine_of(root.path) for root in roots))))


def _names_in(folder: str) -> list[str]:
    """A pinned session's copy outlasts its folder in the mirror, so the folder's copy is listed too."""
    return sorted({item.name for place in (folder, copy_of_folder(folder)) for item in list_folder(place)})


def with_mirrors(roots: list[Root]) -> list[Root]:
    """Adds a root for each program's folder in the mirrors that the roots stand for at present."""
    machines = list[str]()
    for root in filter(is_of_machines, roots):
        machines += [root.machine] if root.machine else map(words_of, _names_in(root.path))
    sources = new_sources()
    return roots + [
        Root(os.path.join(mirror_folder(machine), program, within).rstrip(os.sep), program=program, machine=machine)
        for machine in machines
        for program in _names_in(mirror_folder(machine))
        if program in sources
        for within in sources[program].mirror_layout.roots
    ]


def default_roots() -> list[Root]:
    """Gives each program's own places, those of the settings, and other machines. That of the swarms comes last."""
    of_programs = [root for source in reversed(new_sources().values()) for root in source.default_roots()]
    of_settings = [Root(path, is_log=_is_one_log(path)) for path in listed_setting("logs")]
    by_path = {root.path: root for root in (*of_programs, *of_settings, machines_root())}
    return sorted(by_path.values(), key=is_of_swarms)


def _is_one_log(path: str) -> bool:
    """A file that needs a mirror may hold many sessions, and so counts as a folder."""
    return os.path.isfile(path) and not any(source.is_original(path) for source in new_sources().values())


def is_of_swarms(root: Root) -> bool:
    return root.path == swarm_root().path


def places_of(roots: Iterable[Root]) -> list[str]:
    """Gives the roots' paths to be shown. Nobody is told of the folder of a program, or of swarms, that they lack."""
    usual = (None, swarm_root().program)
    shown = (root for root in roots if (root.program in usual and not is_of_swarms(root)) or os.path.exists(root.path))
    return [printable(root.path) for root in shown if not is_of_machines(root)]


def log_folders(root: Root) -> list[str]:
    """Gives the folders in which the root's logs are looked for, without one that lies within another."""
    sources = (source for source in new_sources().values() if roots_for(source, [root]))
    folders = {folder for source in sources for folder in source.watched_folders(root)}
    return sorted(folder for folder in folders if not any(folder.startswith(other + os.sep) for other in folders))


def liveness_folders(roots: Iterable[Root]) -> dict[str, Source]:
    """Gives the folders that tell which processes are running, each with the source that reads it."""
    folders = {}
    for source in new_sources().values():
        for root in roots_for(source, roots):
            if folder := source.liveness_folder(root):
                folders[folder] = source
    return folders


def server_sockets(roots: list[Root]) -> dict[str, str]:
    """Gives the places where a program's background server would have its socket, each with that program."""
    sockets = {}
    for program, source in new_sources().items():
        for root in roots_for(source, roots):
            if root.machine is None and (path := source.server_socket(root)):
                sockets[os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))] = program
    return sockets


def watched_folders(roots: list[Root]) -> list[str]:
    """Gives the folders to get events from. A single log may lie in a huge one, which a watch would have to walk."""
    beside_logs = [os.path.join(os.path.dirname(root.path), stem_of(root.path)) for root in roots if root.is_log]
    folders = [folder for root in roots if not root.is_log for folder in log_folders(root)]
    return [*beside_logs, *folders, *liveness_folders(roots)]


def newest_session_in(roots: list[Root]) -> str | None:
    """Gives the id of the latest session in the working folder, or in the nearest folder above it that has any."""
    try:
        here = Path.cwd()
        home = Path.home()
    except (OSError, RuntimeError):
        return None
    sources = new_sources().values()
    # A session that was started in the home folder does not make everything below it one project.
    for cwd in (here, *(above for above in here.parents if not home.is_relative_to(above))):
        source_by_log = {}
        for source in sources:
            if log := source.newest_log_in(cwd, roots_for(source, roots)):
                source_by_log[log] = source
        if source_by_log:
            newest = max(source_by_log, key=mtime_of)
            return source_by_log[newest].session_id(newest)
    return None


def named_root(path: str) -> Root:
    """Gives the root for a folder or log that a person has named, and refuses one that cannot be read."""
    absolute = spelled_as_listed(os.path.abspath(os.path.expanduser(path)))
    try:
        if os.path.isdir(absolute):
            os.scandir(absolute).close()
            return Root(absolute)
        open_regular(absolute).close()
    except OSError as error:
        raise Refusal(f"cannot read {printable(path)}: {error.strerror}") from None
    return Root(absolute, is_log=_is_one_log(absolute))


def named_log(path: str) -> Root:
    root = named_root(path)
    if not root.is_log:
        for source in new_sources().values():
            if source.is_original(root.path) and (log := source.only_log_of(root.path)):
                return Root(log, is_log=True)
        if os.path.isfile(root.path):
            raise Refusal(f"{printable(path)} is not a log; give a session's id, with --logs {printable(path)}")
        raise Refusal(f"{printable(path)} is a folder; name one log in it")
    return root
