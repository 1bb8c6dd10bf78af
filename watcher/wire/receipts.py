"""Defines a receipt, which says what came of a session, and what that session spent on rebuilding its cache."""

from typing import TypedDict

from watcher.wire.enums import CheckKind, CheckOutcome, RebuildCause, TestsState


class Commit(TypedDict):
    hash: str | None  # None if it was not printed
    subject: str
    node_id: str
    amends: bool  # it replaces the commit before it on its branch
    amended: bool  # a later commit has replaced it


class PullRequest(TypedDict):
    url: str
    node_id: str | None  # None if the log names it before any step


class Check(TypedDict):
    node_id: str
    tool_id: str
    command: str
    kind: CheckKind
    outcome: CheckOutcome
    summary: str  # in the tool's own words


class Outcomes(TypedDict):
    """What a session's commands and its last message say."""

    commits: list[Commit]
    commit_count: int  # without those that were amended
    pull_requests: list[PullRequest]
    pull_request_count: int
    checks: list[Check]
    tests: TestsState
    last_test: Check | None  # the run that `tests` rests on
    failed_checks: list[Check]  # the lints and builds that failed, unless they passed or code was edited since
    files_by_commands: int  # that only commands have rewritten, so that the log has no diff and `files` lacks them
    false_claim: bool  # the last message says that the tests pass, and `tests` is failed, edited_since or not_run
    ends_with_question: bool
    last_message_id: str | None  # None while the agent is at work


class Receipt(Outcomes):
    files: int
    added: int  # lines
    removed: int
    # The history knows no net diff. Where a file was edited more than once, this is how many edits its lines sum up.
    edits: int | None
    todos: int
    todos_done: int
    active_ms: int


class ReceiptSection(TypedDict):
    receipt: Receipt


class CacheRebuild(TypedDict):
    """A request that wrote to the cache what had been in it before."""

    node_id: str
    at: int
    tokens: int
    usd: float | None  # what that cost beyond reading them from the cache
    cause: RebuildCause
    pause_ms: int


class SpentBefore(TypedDict):
    """What a session had cost when a prompt came."""

    node_id: str
    at: int
    usd: float | None


class SpendSection(TypedDict):
    rebuilds: list[CacheRebuild]
    prompts: list[SpentBefore]


class IdleCache(TypedDict):
    """The cache of a session that waits. Each cost is that of sending the conversation so far once more."""

    cold_at: str
    warm_usd: float | None
    cold_usd: float | None
