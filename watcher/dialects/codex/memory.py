"""What is remembered of a rollout's earlier lines, and what is noted of that for one line. Both are plain JSON."""

from typing import Any, Literal, TypedDict, cast

from watcher.base.bounded import put_newest
from watcher.base.fields import Json
from watcher.wire.enums import Outcome

# A memory of another version, as an old bookmark has it, is begun anew.
_VERSION = 1
# The memory has this many calls, scripts and processes, the latest of each.
_MAX_REMEMBERED = 64


class RequestNote(TypedDict):
    """Names the request that a line is part of. Codex gives that no id before its end, if at all."""

    id: str
    model: str
    is_fast: bool
    context: int  # 0 until its tokens are logged


class OpenCall(TypedDict):
    tool: str
    # open: it has no result. launched: its output has said that the work goes on. ended: any more is a twin.
    state: Literal["open", "launched", "ended"]
    has_failed: bool  # an event has said so, which its output may not
    files: int  # of a patch, each of which is shown as a call
    target: str  # the process or the cell that a poll asks after


class Script(TypedDict):
    time: int
    worst: Outcome  # of its steps so far
    steps_left: int  # of those that its text names
    runs_commands: bool
    has_yielded: bool  # its call has returned while it ran on
    cell: str
    commands: list[str]  # the ids of its steps that get no record of their own, and have no result yet
    plans: list[str]


class Memory(TypedDict):
    version: int
    thread_id: str
    cwd: str
    branch: str
    originator: str
    model: str
    is_fast: bool
    window: int
    # What a fork has copied ends at an ordinal, or else at the first turn that is no older than the thread.
    own_from: int
    is_inheriting: bool
    copied_at: int
    has_turn_events: bool
    turn: Literal["none", "begun", "prompted", "answered"]
    is_reviewing: bool
    twins: int  # messages that an event has announced; -1 while it is unknown whether the log has such events
    request: RequestNote | None
    is_counted: bool  # that request's tokens have been logged
    requests: int
    last_count: str  # what tells a repeated count from a new one
    has_usage_records: bool
    search_id: str
    calls: dict[str, OpenCall]
    scripts: dict[str, Script]  # by their calls' ids
    processes: dict[str, str]  # the call that has started each


class Note(TypedDict, total=False):
    """A line without a note is read as well as it can be by itself."""

    is_hidden: bool  # it is inherited, repeated, or the twin of a line that is shown
    request: RequestNote
    cwd: str
    branch: str
    originator: str
    window: int
    is_mid_turn: bool
    is_in_turn: bool  # an event will say when the turn is over
    is_summary: bool
    is_unanswered: bool
    call_id: str  # of a search, which only the event before it names
    tool: str  # of the call that it answers
    files: int
    has_failed: bool
    is_report: bool  # that call has had its result
    script: str  # the call of the script that it is a step of, or that it ends
    script_outcome: Outcome  # what that script's call is to be shown as from here on
    has_steps: bool
    commands: list[str]  # the steps of that script that it answers
    plans: list[str]
    process_call: str  # the call whose process a poll has seen end


def memory_in(stored: Json) -> Memory:
    if stored.get("version") != _VERSION:
        stored.clear()
        stored.update(_new_memory())
    return cast(Memory, stored)


def _new_memory() -> Memory:
    return Memory(
        version=_VERSION, thread_id="", cwd="", branch="", originator="", model="", is_fast=False, window=0,
        own_from=0, is_inheriting=False, copied_at=0,
        has_turn_events=False, turn="none", is_reviewing=False, twins=-1,
        request=None, is_counted=False, requests=0, last_count="", has_usage_records=False,
        search_id="", calls={}, scripts={}, processes={},
    )  # fmt: skip


def remember(entries: dict[str, Any], key: str, value: object) -> None:
    put_newest(entries, key, value, _MAX_REMEMBERED)
