"""Defines what a request is answered with. A reply that has `more` is followed by another."""

from typing import TypedDict

from watcher.wire.cards import Card, PartPage
from watcher.wire.enums import NodeKind
from watcher.wire.events import Event
from watcher.wire.exports import JobResult
from watcher.wire.history import HitDetails, Match
from watcher.wire.sessions import Listing, Session


class CardPage(TypedDict):
    nodes: list[Card]
    earlier: bool
    later: bool


class OneCard(TypedDict):
    node: Card


class NearestCard(TypedDict):
    node: Card | None
    rank: int | None  # its number among the matches, where a direction was given


class CardBody(TypedDict):
    parts: list[PartPage]


class CardText(TypedDict):
    text: str


class CardCounts(TypedDict):
    kinds: dict[NodeKind, int]
    tools: dict[str, int]
    errors: int
    denied: int
    unlogged_agents: int  # calls that ran a subagent whose log is not there


class ToolsUsed(TypedDict):
    tools: dict[str, int]


class Overview(TypedDict):
    """Each series has one count for each slice between two edges. All times are play times."""

    start: int
    end: int
    waits: list[tuple[int, int]]
    edges: list[int]
    steps: list[int]
    subagents: list[int]
    prompts: list[int]
    errors: list[int]
    failed_at: list[int]  # when the first of a slice's errors was known
    slow: list[int]


class Hit(TypedDict):
    id: str
    at: int


class SomeHits(TypedDict):
    hits: list[Hit]
    more: bool


class LastHits(TypedDict):
    hits: list[Hit]
    capped: bool


class SessionHit(TypedDict):
    session: Session
    matches: list[Match]
    deleted: bool
    is_exact: bool  # the search of the logs has found it


class SessionHits(TypedDict):
    hits: list[SessionHit]
    details: dict[str, HitDetails]  # of earlier hits, by their ids
    more: bool


class SearchEnd(TypedDict):
    has_more: bool  # ranked sessions
    partial: bool  # the hits lack some of the words, and nothing else was found
    capped: bool  # the exact search has stopped early
    is_indexing: bool  # so older sessions may not be ranked yet


class Opening(TypedDict):
    events: list[Event]


class Frames(TypedDict):
    frames: list[tuple[int, list[Event]]]  # each with the play time at which it falls due
    until: int
    ended: bool


class PlayTime(TypedDict):
    at: int | None


class TurnPrompts(TypedDict):
    """How many turns there are, and the prompts of the two that were asked for."""

    count: int
    first: str
    last: str


class ExportProgress(TypedDict):
    stage: str
    done: float
    more: bool


class ExportReady(JobResult):
    url: str


EarlyReply = SomeHits | SessionHits | ExportProgress


class SessionList(TypedDict):
    """The answer to `GET /api/sessions`."""

    sessions: list[Listing]
    total: int
    next_offset: int | None
    indexing: float | None
