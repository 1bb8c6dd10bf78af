"""Takes from one file's records what the history keeps, by the timeline's rules but without its index.

Each request and call has a key that comes from the log, so taking a record twice changes nothing.
"""

from itertools import islice
from typing import Any, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from watcher.base.digests import digest
from watcher.base.fields import Json
from watcher.model.calls import WAITING, Call, Report, Result
from watcher.model.dialect import Dialect
from watcher.model.folders import Folders
from watcher.model.records import BriefRecord, Record
from watcher.model.requests import Request, begin_request, input_size
from watcher.model.steps import (
    ByStepType,
    CallStarted,
    Moved,
    Prompt,
    Reply,
    Signal,
    Title,
    TitleRank,
)
from watcher.model.titles import NO_TITLE, better, plan_title, prompt_title
from watcher.wire.enums import Category

# A later line may refer to an earlier call, request, summary or record. A tally remembers only the latest of each kind:
# many while it reads a file, and few in the bookmark between two readings.
_CALLS_WHILE_READING = 4096
_UUIDS_WHILE_READING = 50_000
_OTHERS_WHILE_READING = 1024
_CALLS_IN_BOOKMARK = 256
_OTHERS_IN_BOOKMARK = 16
# A shorter message id is not trusted to be unique.
_UNIQUE_ID_CHARS = 16
_PATH_CHARS = 1000
_BRANCH_CHARS = 200
# This stands for a number that is not known. saving.py says why it is not None.
_UNKNOWN = -1

Value = TypeVar("Value")


def _substitute_request_id(record: Record | BriefRecord, reply: Reply, is_message_id_reused: bool) -> str:
    """Gives what stands in for a missing request id, made of what a copy of the record would keep.

    Some relays give no request id, and give every message the same id.
    """
    if len(reply.id) >= _UNIQUE_ID_CHARS and not is_message_id_reused:
        return str(input_size(reply.usage))
    return str(record.time or record.uuid)


class TalliedRequest(Struct, array_like=True, gc=False):
    """A tallied request is a row of `requests`. Its keys are digests of ids, which its copies in other files share."""

    message_key: int
    request_key: int
    time: int
    counts: Request
    is_copy: bool  # its record says that it was copied from another session
    may_repeat: bool  # its agent repeats other agents' messages


class TalliedCall(Struct, array_like=True, gc=False):
    """A tallied call is a row of `calls`, under the keys of the request that made it."""

    message_key: int
    request_key: int
    call_key: int
    time: int
    tool: str
    category: Category
    started: int | None
    is_announced: bool  # a record has said when it began to run
    edit_input: Json | None  # of an edit, until its result comes
    failures: int = _UNKNOWN  # 0 or 1 once it has ended
    ms: int = _UNKNOWN
    path: str = ""  # of the file that it changed
    added: int = 0  # lines
    removed: int = 0


class SessionFacts(Struct):
    """These facts describe a session. Only those from its main log are saved."""

    title: Title = NO_TITLE
    folders: Folders = field(default_factory=Folders)
    branch: str = ""
    model: str = ""
    opened: int | None = None  # the time of the first record that has one


class TallyState(Struct):
    """The state holds all that a tally needs to read on, and is stored in the file's bookmark."""

    facts: SessionFacts = field(default_factory=SessionFacts)
    time: int = 0  # of the last record that had one
    skipped: int = 0  # lines that held no record
    may_repeat: bool = False  # the file's agent repeats other agents' messages
    is_inheriting: bool = False  # the replies that come now were inherited from another agent
    inputs: dict[str, int] = {}  # the number of results and prompts so far, by inline agent; "" is the file's own
    requests: dict[str, TalliedRequest] = {}  # by agent and message id
    calls: dict[str, TalliedCall] = {}  # those that have not ended, by id
    announced: dict[str, int] = {}  # when a call began to run, by its id, until the call itself is logged
    summaries: dict[str, Title] = {}  # each becomes a title once the record with that uuid turns up in this file
    uuids: list[str] = []  # of the latest records, since a record that is logged twice counts once


class UnsavedRows(Struct):
    """These rows are new or have changed since the tally last handed its rows over."""

    requests: dict[tuple[int, int], TalliedRequest] = {}  # by their keys, as the calls are
    calls: dict[tuple[int, int, int], TalliedCall] = {}
    times: list[int] = []
    branches: set[str] = set()


def _latest(items: dict[str, Value], most: int) -> dict[str, Value]:
    if len(items) <= most:
        return items
    return dict(reversed(list(islice(reversed(items.items()), most))))


class Tally:
    """A tally takes the records of one file in order.

    In its methods, `agent` names the inline or relayed agent that a record belongs to. It is "" for the file's own.
    """

    def __init__(self, dialect: Dialect, session_id: str, is_main: bool, state: TallyState, default_time: int) -> None:
        self._dialect = dialect
        self._session_id = session_id
        self._is_main = is_main
        self._state = state
        self._default_time = default_time  # for a log without timestamps
        self._rows = UnsavedRows()
        self._uuids = dict.fromkeys(state.uuids)

    def hand_over(self) -> tuple[UnsavedRows, TallyState]:
        """Gives the rows since the last call, and the state for a bookmark."""
        rows = self._rows
        self._rows = UnsavedRows()
        self._state = self._trimmed_state(_CALLS_WHILE_READING, _OTHERS_WHILE_READING)
        if len(self._uuids) > 2 * _UUIDS_WHILE_READING:
            self._uuids = _latest(self._uuids, _UUIDS_WHILE_READING)
        state = self._trimmed_state(_CALLS_IN_BOOKMARK, _OTHERS_IN_BOOKMARK)
        state.uuids = list(islice(reversed(self._uuids), _OTHERS_IN_BOOKMARK))[::-1]
        return rows, state

    def _trimmed_state(self, most_calls: int, most_others: int) -> TallyState:
        state = self._state
        return replace(
            state,
            facts=replace(state.facts, folders=replace(state.facts.folders)),
            inputs=_latest(state.inputs, most_others),
            requests=_latest(state.requests, most_others),
            summaries=_latest(state.summaries, most_others),
            calls=_latest(state.calls, most_calls),
            announced=_latest(state.announced, most_calls),
        )

    def skip(self) -> None:
        self._state.skipped += 1

    def take(self, record: Record) -> None:
        state = self._state
        uuid = record.uuid
        reply = record.reply
        time = record.time
        if time:
            if not state.time:
                self._date_earlier_rows(time)
            state.time = time
            self._rows.times.append(time)
        facts = state.facts
        if not (facts.folders.cwd and facts.opened):
            facts.folders.cwd = facts.folders.cwd or record.cwd[:_PATH_CHARS]
            facts.opened = facts.opened or time
            facts.branch = facts.branch or record.branch[:_BRANCH_CHARS]
        if not (record.steps or reply):
            return
        if uuid:
            if uuid in self._uuids:
                return
            self._uuids[uuid] = None
            if uuid in state.summaries:
                facts.title = better(facts.title, state.summaries.pop(uuid))
        if state.is_inheriting:
            if reply:
                return
            state.is_inheriting = False
        self._rows.branches.add(record.branch)
        # A relayed request has the ids that it has in its agent's own file, so it is stored once.
        is_of_another_agent = record.relaying_call_id is not None or (record.inline and self._is_main)
        agent = (record.spawned_by or record.agent_id or "inline") if is_of_another_agent else ""
        request = self._reply(reply, record, agent, record.is_copied_into(self._session_id)) if reply else None
        for step in record.steps:
            if handler := _HANDLERS[type(step)]:
                handler(self, step, record, agent, request)

    def _date_earlier_rows(self, time: int) -> None:
        """Gives the log's first time to the rows before it. In stream-json only some records have a time."""
        for request in self._rows.requests.values():
            request.time = time
        for call in self._rows.calls.values():
            call.time = time

    def take_brief(self, brief: BriefRecord) -> bool:
        """Takes a brief record as `take` would the whole. Gives False, and takes nothing, if the whole is needed."""
        state = self._state
        if not (state.time and state.facts.folders.cwd) or state.is_inheriting or (brief.inline and self._is_main):
            return False
        uuid = brief.uuid
        step = brief.steps[0] if brief.steps else None
        answered_call = state.calls.get(step.call_id) if isinstance(step, Result) else None
        if (answered_call and answered_call.edit_input is not None) or uuid in state.summaries:
            return False
        time = brief.time
        if time:
            state.time = time
            self._rows.times.append(time)
        if step is None or uuid in self._uuids:
            return True
        self._uuids[uuid] = None
        self._rows.branches.add(brief.branch)
        if brief.reply:
            is_copy = brief.written_by != self._session_id and brief.written_by != ""
            request = self._reply(brief.reply, brief, "", is_copy)
            if isinstance(step, Call):
                self._call(step, brief, "", request)
        else:
            state.inputs[""] = state.inputs.get("", 0) + 1
            if answered_call and isinstance(step, Result):
                self._end_call(step.call_id, "ok", time)
        return True

    def _reply(self, reply: Reply, record: Record | BriefRecord, agent: str, is_copy: bool) -> TalliedRequest:
        """Counts one line of a reply, and gives the request that it begins or continues."""
        state = self._state
        name = agent + reply.id
        inputs = state.inputs.get(agent, 0)
        request = state.requests.get(name) if reply.id else None
        if request and request.counts.is_continued_by(reply, inputs):
            counts = request.counts.with_line(reply, inputs)
            if counts is request.counts:
                return request
            request.counts = counts
        else:
            counts = begin_request(reply, inputs)
            message_key = digest(reply.id or record.uuid or repr(record))
            request_key = digest(record.request_id or _substitute_request_id(record, reply, request is not None))
            if request and request.request_key == request_key:  # a new request has both ids of the one before
                request_key = digest(f"{request_key} {record.time or inputs} {counts.size}")
            may_repeat = state.may_repeat or (agent != "" and self._dialect.is_helper(agent, ""))
            time = state.time or self._default_time
            request = TalliedRequest(message_key, request_key, time, counts, is_copy, may_repeat)
            state.requests[name] = request
        unsaved = self._rows.requests
        unsaved[request.message_key, request.request_key] = request
        if counts.advice:
            for number, advisor in enumerate(counts.of_advisors()):
                advisor_key = digest(f"{request.request_key} advisor {number}")
                unsaved[request.message_key, advisor_key] = replace(request, request_key=advisor_key, counts=advisor)
        if not agent:
            state.facts.model = reply.model
        return request

    def _call(self, step: Call, record: Record | BriefRecord, agent: str, request: TalliedRequest) -> None:
        state = self._state
        announced_at = state.announced.pop(step.id, None)
        # The fields are given by position, since keywords would slow every call.
        call = TalliedCall(
            request.message_key,
            request.request_key,
            digest(step.id),
            state.time or self._default_time,
            step.name,
            step.category,
            announced_at or record.time,
            announced_at is not None,
            step.input if step.category == "edit" else None,
        )
        state.calls[step.id] = call
        self._rows.calls[call.message_key, call.request_key, call.call_key] = call
        if step.category == "plan" and not agent:
            state.facts.title = better(state.facts.title, plan_title(step))

    def _call_started(self, step: CallStarted, record: Record, *_: object) -> None:
        if call := self._state.calls.get(step.call.id):
            call.started = record.time
            call.is_announced = True
        elif record.time:
            self._state.announced[step.call.id] = record.time

    def _result(self, step: Result, record: Record, agent: str, request: TalliedRequest | None) -> None:
        state = self._state
        if request is None:
            state.inputs[agent] = state.inputs.get(agent, 0) + 1
        call = state.calls.get(step.call_id)
        if call is None:
            return
        outcome = step.outcome_for(call.category)
        if call.edit_input is not None and outcome == "ok" and not step.is_staged():
            edit = self._dialect.call(step.call_id, call.tool, call.edit_input)
            call.path = edit.path()[:_PATH_CHARS]
            added, removed = edit.lines_changed(step)
            call.added, call.removed = added, removed or 0
        for path, change in step.file_changes().items():
            # Each changed file gets a row. The row belongs to no request, so it does not count as a call.
            added, removed = change.hunk_counts()
            key = digest(step.call_id + path)
            self._rows.calls[call.message_key, 0, key] = replace(
                call,
                request_key=0,
                call_key=key,
                failures=0,
                path=path[:_PATH_CHARS],
                added=added,
                removed=removed or 0,
            )
        if step.asked and not call.is_announced:
            call.started = None  # nothing tells the person's time from the tool's
        if outcome != "running":
            self._end_call(step.call_id, outcome, record.time)

    def _report(self, step: Report, record: Record, *_: object) -> None:
        if step.call_id in self._state.calls:
            self._end_call(step.call_id, step.outcome, record.time)

    def _end_call(self, call_id: str, outcome: str, time: int | None) -> None:
        call = self._state.calls.pop(call_id)
        call.failures = int(outcome == "error")
        call.edit_input = None
        if time and call.started and outcome != "stopped" and call.category not in WAITING:
            call.ms = max(0, time - call.started)
        self._rows.calls[call.message_key, call.request_key, call.call_key] = call

    def _prompt(self, step: Prompt, record: Record, agent: str, _: object) -> None:
        state = self._state
        facts = state.facts
        if step.how in ("turn", "fork"):
            state.inputs[agent] = state.inputs.get(agent, 0) + 1
        if not (self._is_main or agent):
            state.may_repeat = state.may_repeat or step.how == "fork" or self._dialect.is_helper("", step.text)
            if step.how == "fork":  # all before it was inherited
                self._rows.requests = {}
                self._rows.calls = {}
                state.requests = {}
                state.calls = {}
        elif not agent and step.how != "aside":
            facts.branch = record.branch[:_BRANCH_CHARS] or facts.branch
            if facts.title.rank < TitleRank.PROMPT:
                facts.title = better(facts.title, prompt_title(step, facts.title))

    def _title(self, step: Title, *_: object) -> None:
        state = self._state
        if step.leaf_uuid and step.leaf_uuid not in self._uuids:
            state.summaries[step.leaf_uuid] = better(NO_TITLE, step)
        else:
            state.facts.title = better(state.facts.title, step)

    def _moved(self, step: Moved, *_: object) -> None:
        self._state.facts.folders.move(step)

    def _signal(self, step: Signal, *_: object) -> None:
        if step.what == "inherits" and not self._is_main:
            self._state.is_inheriting = True
            self._state.may_repeat = True


_HANDLERS = ByStepType[Any](
    {
        Call: Tally._call,
        CallStarted: Tally._call_started,
        Result: Tally._result,
        Report: Tally._report,
        Prompt: Tally._prompt,
        Title: Tally._title,
        Signal: Tally._signal,
        Moved: Tally._moved,
        object: None,  # any other step leaves nothing in the history
    }
)
