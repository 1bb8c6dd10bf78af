"""What a source tells of the files of a session's subagents."""

from typing import NamedTuple

from msgspec import Struct

from watcher.model.records import Origin


class SubagentFile(Struct, frozen=True):
    path: str
    log_id: str
    continues: str = ""  # the id of the agent whose log goes on in this file, as after a move to another worktree

    @property
    def sidecar(self) -> str | None:
        """The path of a small JSON file about the agent, which need not exist."""
        return None

    def origin(self) -> Origin:
        return Origin(log_id=self.log_id)


class SubagentFiles(Struct):
    by_agent: dict[str, SubagentFile] = {}
    folders: list[str] = []  # the places whose change may bring more
    unreadable: list[str] = []  # folders, and what is named as a log but is no file
    unclaimed: list[SubagentFile] = []  # files that cannot be read, so nothing in them says whose they are


class TeammateSpawn(NamedTuple):
    """A call that started an agent in a process of its own, whose log lies among those of sessions."""

    team: str
    name: str
    time: int | None
