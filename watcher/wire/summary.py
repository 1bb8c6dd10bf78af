"""The sections of a session's summary. Each side panel asks for one, and the JSON export holds them all."""

from typing import NotRequired, TypedDict

from watcher.wire.cards import Card, LineChanges
from watcher.wire.enums import PatchFault, TodoStatus, WaitCause
from watcher.wire.sessions import Tokens


class TimeTotals(TypedDict):
    model_ms: int
    tools_ms: int
    waiting_ms: int


class Wait(TypedDict):
    cause: WaitCause
    at: int
    duration_ms: int
    id: str | None  # of the card that it leads to
    retries: int


class TimeSection(TypedDict):
    time: TimeTotals
    slowest: list[Card]
    waits: list[Wait]


class FileEdit(LineChanges):
    id: str


class FileFacts(LineChanges):
    """Its counts are those of the diff from its first version to its last."""

    path: str
    name: str  # in its project
    was: NotRequired[str]  # its name before it was moved
    deleted: NotRequired[bool]
    fault: NotRequired[PatchFault]


class ChangedFile(FileFacts):
    edits: list[FileEdit]  # the latest ones


class FilesSection(TypedDict):
    files_changed: list[ChangedFile]


class TodoItem(TypedDict):
    id: str
    description: str
    status: TodoStatus
    assignedNodeIds: list[str]
    dependencies: list[str]


class TodosSection(TypedDict):
    todos: list[TodoItem]


class Cost(TypedDict):
    usd: float | None
    estimated: bool
    logged_usd: float | None
    estimate_usd: float | None


class ModelCost(TypedDict):
    model: str
    usage: Tokens
    usd: float | None


class ContextSize(TypedDict):
    tokens: int
    window: int | None


class CostSection(TypedDict):
    cost: Cost
    models: list[ModelCost]
    agent_costs: dict[str, float | None]
    context: ContextSize
    # Only the history can tell these, and only for a session that holds a copy of another's requests.
    own_usd: NotRequired[float]
    inherited_usd: NotRequired[float]
