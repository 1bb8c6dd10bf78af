"""Defines the JSON export, swarm.json, and the messages of the processes that export.

The first two are stored formats, so fields may only be added to them.
"""

from typing import Any, Literal, NotRequired, TypedDict

from watcher.wire.alerts import AlertsSection
from watcher.wire.cards import CardHead, ToolResult, ToolState
from watcher.wire.enums import ExportFormat, SecretKind
from watcher.wire.receipts import ReceiptSection, SpendSection
from watcher.wire.sessions import Agent, ExcerptFacts
from watcher.wire.summary import CostSection, FilesSection, TimeTotals, TodoItem, TodosSection


class JobOrder(TypedDict):
    format: ExportFormat | None  # None only lists what would be masked
    redact: bool
    zone: str
    turns: str  # as for --turns
    messages_only: bool
    name: str
    inherited_usd: float


class MaskedValue(TypedDict):
    """A value that redaction would mask, with the rest of the line where it first stands."""

    kind: SecretKind
    value: str
    before: str
    after: str


class JobResult(TypedDict):
    name: str
    masked: dict[SecretKind, int] | None
    values: list[MaskedValue]
    unreadable: list[str]


class TraceOrder(TypedDict):
    """The server asks the trace process for one round."""

    endpoint: str  # it may hold a password, so it is no argument of the process
    with_content: bool
    touched: list[str]  # the paths that the server has seen change since the last round


class TraceReport(TypedDict):
    warnings: list[str]  # each continues the words "the OTLP backend"
    rest_seconds: float  # until the next round


class ExportedResult(ToolResult):
    text: str


class ExportedTool(ToolState):
    input: dict[str, Any]
    result: ExportedResult | None
    repeat: NotRequired[int]


class ExportedCard(CardHead):
    text: str
    tool: NotRequired[ExportedTool]


class Summary(TodosSection, FilesSection, CostSection, AlertsSection, ReceiptSection, SpendSection):
    slowest_calls: list[str]
    time: TimeTotals


class ExportHead(TypedDict):
    schema: Literal[1]
    run_id: str
    title: str
    project: str
    skipped_lines: int
    unreadable: list[str]
    excerpt: ExcerptFacts | None
    masked: dict[SecretKind, int] | None
    agents: list[Agent]


class JsonExport(ExportHead):
    nodes: list[ExportedCard]
    summary: Summary


class SwarmNode(TypedDict):
    id: str
    name: str
    role: str
    skillMarkdown: str
    tools: list[str]
    parallelGroup: int | None


class SwarmEdge(TypedDict):
    source: str
    target: str


class SwarmTopology(TypedDict):
    nodes: list[SwarmNode]
    edges: list[SwarmEdge]
    parallelGroups: list[list[str]]


class Swarm(TypedDict):
    schema: Literal[1]
    id: str
    createdAt: int | None
    taskDescription: str
    modelUsed: str | None
    todos: list[TodoItem]
    topology: SwarmTopology
