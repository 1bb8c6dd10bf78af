"""Which sessions have had a process on this machine. Its liveness file goes with it, so a restart would forget."""

from contextlib import suppress

from watcher.base.errors import Refusal
from watcher.base.fields import as_count, as_object
from watcher.base.state_files import StateFile, state_path

_MAX_FOLDERS = 10
_MAX_SESSIONS = 200

# This holds, by session id, when its process was seen to be gone, in epoch seconds, or 0 if it still lived.
ProcessEnds = dict[str, int]


def _file() -> StateFile:
    return StateFile(state_path("processes.json"), is_disposable=True)


def _stored_folders() -> dict[str, object]:
    try:
        return as_object(_file().read().get("folders"))
    except Refusal:
        return {}


def seen_in(folder: str) -> ProcessEnds:
    """Gives what was remembered of the processes of one liveness folder."""
    return {session_id: as_count(ended) for session_id, ended in as_object(_stored_folders().get(folder)).items()}


def remember(folder: str, ends: ProcessEnds) -> None:
    """Stores the processes of one liveness folder. Only the last sessions and the last folders are kept."""
    others = [(name, sessions) for name, sessions in _stored_folders().items() if name != folder]
    latest = dict(list(ends.items())[-_MAX_SESSIONS:])
    folders = dict([*others, (folder, latest)][-_MAX_FOLDERS:])
    with suppress(Refusal, TypeError):  # orjson refuses a folder whose name is not UTF-8
        _file().write({"folders": folders})
