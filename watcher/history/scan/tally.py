"""What the history keeps of one file's records, by the timeline's rules but without its index.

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

# Of each kind of thing that a later line may refer to: while a file is read, and between two readings.
_HELD, _KEPT = 1024, 16
_UNIQUE_ID_CHARS = 16
_KEPT_CALLS, _UUIDS_HELD = 256, 50_000

Value = TypeVar("Value")


def _in_place_of_an_id(record: Record | BriefRecord, reply: Reply, is_reused: bool) -> str:
    """Some relays give no request id, and every message the same one. This is what a copy would keep."""
    may_be_unique = len(reply.id) >= _UNIQUE_ID_CHARS and not is_reused
    return str(input_size(reply.usage) if may_be_unique else record.time or record.uuid)


class RequestMade(Struct, array_like=True, gc=False):
    """A request, under the key that its copies in other files share."""

    message: int
    request: int
    time: int
    counted: Request
    is_copy: bool
    may_repeat: bool


class CallMade(Struct, array_like=True, gc=False):
    message: int
    request: int
    call: int
    time: int
    tool: str
    category: Category
    started: int | None
    is_announced: bool
    edit: Json | None  # the input of an edit, until its result comes
    failures: int = -1  # here and below, -1 is unknown
    ms: int = -1
    path: str = ""
    added: int = 0
    removed: int = 0


class Facts(Struct):
    """Of the session, from its main log."""

    title: Title = NO_TITLE
    folders: Folders = field(default_factory=Folders)
    branch: str = ""
    model: str = ""
    opened: int | None = None


class State(Struct):
    """All that reading on needs."""

    facts: Facts = field(default_factory=Facts)
    time: int = 0
    skipped: int = 0
    may_repeat: bool = False
    is_inheriting: bool = False
    inputs: dict[str, int] = {}  # results and prompts so far, by inline agent
    requests: dict[str, RequestMade] = {}
    calls: dict[str, CallMade] = {}  # that have not ended
    announced: dict[str, int] = {}
    summaries: dict[str, Title] = {}  # by the record that must be in this file
    uuids: list[str] = []


class Findings(Struct):
    """Since they were last taken."""

    requests: dict[tuple[int, int], RequestMade] = {}
    calls: dict[tuple[int, int, int], CallMade] = {}
    times: list[int] = []
    branches: set[str] = set()


def _last(held: dict[str, Value], most: int) -> dict[str, Value]:
    if len(held) <= most:
        return held
    return dict(reversed(list(islice(reversed(held.items()), most))))


class Tally:
    def __init__(self, dialect: Dialect, stem: str, is_main: bool, state: State, undated: int) -> None:
        """`stem`: the session's. `undated`: the time of a log without timestamps."""
        self._stem, self._is_main, self._state, self._undated = stem, is_main, state, undated
        self._dialect, self._found = dialect, Findings()
        self._uuids = dict.fromkeys(state.uuids)

    def hand_over(self) -> tuple[Findings, State]:
        found, self._found = self._found, Findings()
        self._state = self._trimmed(_HELD, 4 * _HELD)
        if len(self._uuids) > 2 * _UUIDS_HELD:
            self._uuids = _last(self._uuids, _UUIDS_HELD)
        state = self._trimmed(_KEPT, _KEPT_CALLS)
        state.uuids = list(islice(reversed(self._uuids), _KEPT))[::-1]
        return found, state

    def _trimmed(self, most: int, calls: int) -> State:
        state = self._state
        held: dict[str, Any] = {name: _last(getattr(state, name), most) for name in ("inputs", "requests", "summaries")}
        held["facts"] = replace(state.facts, folders=replace(state.facts.folders))
        return replace(state, calls=_last(state.calls, calls), announced=_last(state.announced, calls), **held)

    def skip(self) -> None:
        self._state.skipped += 1

    def take(self, record: Record) -> None:
        state, found, uuid, reply = self._state, self._found, record.uuid, record.reply
        if time := record.time:
            if not state.time:
                self._date_the_first(time)
            state.time = time
            found.times.append(time)
        facts = state.facts
        if not (facts.folders.cwd and facts.opened):
            facts.folders.cwd, facts.opened = facts.folders.cwd or record.cwd[:1000], facts.opened or time
            facts.branch = facts.branch or record.branch[:200]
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
        found.branches.add(record.branch)
        # A relayed request has the ids that it has in its agent's own file, so it is stored once.
        is_anothers = record.relayed_by is not None or (record.inline and self._is_main)
        agent = (record.spawned_by or record.agent_id or "inline") if is_anothers else ""
        request = self._reply(reply, record, agent, record.is_copied_into(self._stem)) if reply else None
        for step in record.steps:
            if handler := _HANDLERS[type(step)]:
                handler(self, step, record, agent, request)

    def _date_the_first(self, time: int) -> None:
        """In stream-json only some records have a time."""
        for request in self._found.requests.values():
            request.time = time
        for call in self._found.calls.values():
            call.time = time

    def take_brief(self, brief: BriefRecord) -> bool:
        """False if it needs the whole record after all."""
        state, uuid, time, reply = self._state, brief.uuid, brief.time, brief.reply
        if not (state.time and state.facts.folders.cwd) or state.is_inheriting or (brief.inline and self._is_main):
            return False
        step = brief.steps[0] if brief.steps else None
        awaited = state.calls.get(step.call_id) if isinstance(step, Result) else None
        if (awaited and awaited.edit is not None) or uuid in state.summaries:
            return False
        if time:
            state.time = time
            self._found.times.append(time)
        if step is None or uuid in self._uuids:
            return True
        self._uuids[uuid] = None
        self._found.branches.add(brief.branch)
        if reply:
            request = self._reply(reply, brief, "", brief.written_by != self._stem and brief.written_by != "")
            if isinstance(step, Call):
                self._call(step, brief, "", request)
        else:
            state.inputs[""] = state.inputs.get("", 0) + 1
            if awaited and isinstance(step, Result):
                self._end(step.call_id, "ok", time)
        return True

    def _reply(self, reply: Reply, record: Record | BriefRecord, agent: str, is_copy: bool) -> RequestMade:
        state, name = self._state, agent + reply.id
        inputs = state.inputs.get(agent, 0)
        made = state.requests.get(name) if reply.id else None
        if made and made.counted.is_continued_by(reply, inputs):
            counted = made.counted.with_line(reply, inputs)
            if counted is made.counted:
                return made
            made.counted = counted
        else:
            counted = begin_request(reply, inputs)
            message = digest(reply.id or record.uuid or repr(record))
            number = digest(record.request_id or _in_place_of_an_id(record, reply, made is not None))
            if made and made.request == number:
                number = digest(f"{number} {record.time or inputs} {counted.size}")
            may_repeat = state.may_repeat or (agent != "" and self._dialect.is_helper(agent, ""))
            time = state.time or self._undated
            made = state.requests[name] = RequestMade(message, number, time, counted, is_copy, may_repeat)
        found = self._found.requests
        found[made.message, made.request] = made
        if counted.advice:
            for count, advisor in enumerate(counted.of_advisors()):
                number = digest(f"{made.request} advisor {count}")
                found[made.message, number] = replace(made, request=number, counted=advisor)
        if not agent:
            state.facts.model = reply.model
        return made

    def _call(self, step: Call, record: Record | BriefRecord, agent: str, request: RequestMade) -> None:
        state, message, number, call = self._state, request.message, request.request, digest(step.id)
        announced = state.announced.pop(step.id, None)
        self._found.calls[message, number, call] = state.calls[step.id] = CallMade(
            message, number, call, state.time or self._undated, step.name, step.category, announced or record.time,
            announced is not None, step.input if step.category == "edit" else None,
        )  # fmt: skip
        if step.category == "plan" and not agent:
            state.facts.title = better(state.facts.title, plan_title(step))

    def _call_started(self, step: CallStarted, record: Record, *_: object) -> None:
        if call := self._state.calls.get(step.call.id):
            call.started, call.is_announced = record.time, True
        elif record.time:
            self._state.announced[step.call.id] = record.time

    def _result(self, step: Result, record: Record, agent: str, request: RequestMade | None) -> None:
        state = self._state
        if request is None:
            state.inputs[agent] = state.inputs.get(agent, 0) + 1
        if (call := state.calls.get(step.call_id)) is None:
            return
        outcome = step.outcome_for(call.category)
        if call.edit is not None and outcome == "ok" and not step.is_staged():
            edit = self._dialect.call(step.call_id, call.tool, call.edit)
            call.path = edit.path()[:1000]
            added, removed = edit.lines_changed(step)
            call.added, call.removed = added, removed or 0
        for path, change in step.file_changes().items():
            # A row for each file. It belongs to no request, so it does not count as a call.
            (added, removed), key = change.hunk_counts(), digest(step.call_id + path)
            self._found.calls[call.message, 0, key] = replace(
                call, request=0, call=key, failures=0, path=path[:1000], added=added, removed=removed or 0
            )
        if step.asked and not call.is_announced:
            call.started = None  # nothing tells the person's time from the tool's
        if outcome != "running":
            self._end(step.call_id, outcome, record.time)

    def _report(self, step: Report, record: Record, *_: object) -> None:
        if step.call_id in self._state.calls:
            self._end(step.call_id, step.outcome, record.time)

    def _end(self, call_id: str, outcome: str, time: int | None) -> None:
        call = self._state.calls.pop(call_id)
        call.failures, call.edit = int(outcome == "error"), None
        if time and call.started and outcome != "stopped" and call.category not in WAITING:
            call.ms = max(0, time - call.started)
        self._found.calls[call.message, call.request, call.call] = call

    def _prompt(self, step: Prompt, record: Record, agent: str, _: object) -> None:
        state, facts = self._state, self._state.facts
        if step.how in ("turn", "fork"):
            state.inputs[agent] = state.inputs.get(agent, 0) + 1
        if not (self._is_main or agent):
            state.may_repeat = state.may_repeat or step.how == "fork" or self._dialect.is_helper("", step.text)
            if step.how == "fork":  # all before it was inherited
                self._found.requests, self._found.calls, state.requests, state.calls = {}, {}, {}, {}
        elif not agent and step.how != "aside":
            facts.branch = record.branch[:200] or facts.branch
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
            self._state.is_inheriting = self._state.may_repeat = True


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
