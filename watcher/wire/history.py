"""Defines what the history reports: past sessions, and the use of tokens and tools."""

from typing import TypedDict

from msgspec import Struct

from watcher.wire.enums import Calendar, RebuildCause, Stack
from watcher.wire.receipts import Receipt
from watcher.wire.sessions import Session, Tokens


class Selection(Struct, frozen=True):
    """Which sessions are meant. An empty field leaves all in."""

    project: str = ""  # its path, or the last part of that
    branch: str = ""
    model: str = ""
    program: str = ""
    status: str = ""
    since: str = ""  # a day in `zone`, as `until` is; both are included
    until: str = ""
    zone: str = ""
    block: str = ""  # the start of a five-hour block
    tool: str = ""
    file: str = ""  # a part of the path of a file that it changed
    pinned: bool = False
    machine: str = ""  # `local` is this one


class Usage(Tokens):
    cost_usd: float | None  # an estimate for the tokens that have a price; None if none has
    unpriced_tokens: int


class UsageRow(Usage):
    key: str


class SessionUsage(UsageRow):
    title: str


class PastSession(Session):
    started_at: str
    duration_ms: int
    added: int  # lines
    removed: int
    usage: Usage  # within the selected days and model
    path: str
    deleted: bool  # so it cannot be opened
    resume_command: str | None
    files: list[str]  # the changed ones that were asked for


class SessionWithReceipt(PastSession):
    receipt: Receipt  # without what it has copied from its original
    fork_of: str | None  # the id of that original


class Match(TypedDict):
    node_id: str | None  # None for a title, or a file that a deleted session changed
    snippet: str
    timestamp: str | None
    words: list[str]  # those of the snippet that the query has matched; their case may differ


class MatchedSession(PastSession):
    matches: list[Match]
    capped: bool
    partial: bool  # it lacks some of the words


class HitDetails(TypedDict):
    """What a search adds to a hit once it is shown, since it takes longer."""

    receipt: Receipt
    is_fork: bool


class FoundSession(MatchedSession, HitDetails):
    pass


class Ranked(TypedDict):
    """What the history's process finds without reading a log."""

    sessions: list[MatchedSession]
    has_more: bool
    logs: list[str] | None  # of the selected sessions, for the exact search; None stands for all
    forgotten: list[str]  # logs that are still there, and are not searched


class Choices(TypedDict):
    """What there is to select by."""

    projects: list[str]
    branches: list[str]
    models: list[str]
    programs: list[str]
    machines: list[str]


class PastSessions(TypedDict):
    sessions: list[SessionWithReceipt]
    total: int
    usage: Usage
    choices: Choices


class Period(UsageRow):
    since: str  # its first day that is selected
    until: str
    # For each of the report's first groups, and then for all the others together.
    costs: list[float]
    tokens: list[int]
    limit_hits: int  # how often a session was stopped by its plan's limit


class Block(Usage):
    program: str
    start: str
    end: str
    tokens_per_minute: float
    usd_per_hour: float | None
    projected_usd: float | None


class UsageReport(TypedDict):
    by: Calendar
    stack: Stack
    total: Usage
    sessions: int
    periods: list[Period]
    groups: list[UsageRow]  # models, projects or programs, the costliest first
    costliest: list[PastSession]
    block: Block | None
    skipped_lines: int


class ToolUse(TypedDict):
    tool: str
    calls: int
    failures: int
    ms: int | None


class CauseCost(TypedDict):
    cause: RebuildCause
    requests: int
    usd: float


class StepLink(TypedDict):
    """This leads to a step of a stored session."""

    run_id: str
    node_id: str
    timestamp: str
    title: str
    project: str
    machine: str | None  # None for this one
    path: str  # of the session's log
    deleted: bool  # so it cannot be opened


class CostlyRebuild(StepLink):
    cause: RebuildCause
    pause_ms: int
    usd: float


class Avoidable(TypedDict):
    """What requests that rebuilt the cache have cost beyond reading it. Those without a price add nothing."""

    requests: int
    usd: float
    causes: list[CauseCost]  # the costliest first
    costliest: list[CostlyRebuild]


class UsageDetails(TypedDict):
    """What the chart need not wait for."""

    tools: list[ToolUse]
    avoidable: Avoidable
    choices: Choices


class UsageFile(TypedDict):
    csv: str


class Notes(TypedDict):
    """What the history adds to a session's row on the board."""

    name: str | None
    title: str
    project: str
    cost_usd: float | None
    inherited_usd: float | None
    pinned: bool


class DayOverBudget(TypedDict):
    """Today, once it has cost more than the user's limit."""

    day: str
    limit: float
    sessions: dict[str, int]  # when each first spent beyond it, by where the CLI wrote the log


class Progress(TypedDict):
    """The history's process reports this after each step."""

    indexing: float | None
    is_busy: bool
    has_all_words: bool  # a first index of all sessions' words is made
    has_changed: bool
    notes: dict[str, Notes | None]  # those that may have changed, by where the CLI wrote the log
    day_over_budget: DayOverBudget | None
    warnings: list[str]  # all that still hold


class HistoryState(TypedDict):
    revision: int  # grows whenever a figure may have changed
    indexing: float | None  # the share of the logs that has been read, until all have
    warning: str | None  # the latest
