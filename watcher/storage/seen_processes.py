"""Which sessions have had a process on this machine. Its liveness file goes with it, so a restart would forget."""

from contextlib import suppress

from watcher.base.errors import Refusal
from watcher.base.fields import as_count, as_object
from watcher.base.state_files import StateFile, state_path

_MAX_FOLDERS, _MAX_SESSIONS = 10, 200

# By session id: when its process was seen to be gone, in epoch seconds, or 0 while it lived.
Seen = dict[str, int]


def _file() -> StateFile:
    return StateFile(state_path("processes.json"), is_disposable=True)


def _all() -> dict[str, object]:
    try:
        return as_object(_file().read().get("folders"))
    except Refusal:
        return {}


def seen_in(folder: str) -> Seen:
    return {session_id: as_count(ended) for session_id, ended in as_object(_all().get(folder)).items()}


def remember(folder: str, seen: Seen) -> None:
    others = [(name, sessions) for name, sessions in _all().items() if name != folder]
    folders = dict([*others, (folder, dict(list(seen.items())[-_MAX_SESSIONS:]))][-_MAX_FOLDERS:])
    with suppress(Refusal, TypeError):  # orjson refuses a folder whose name is not UTF-8
        _file().write({"folders": folders})
