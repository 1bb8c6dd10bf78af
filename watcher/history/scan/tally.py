"""Takes from one file's records all that the history keeps: beside the tokens, the calls and what came of them.

Each call has a key that comes from the log, so taking a record twice changes nothing.
"""

from typing import Any

from msgspec.structs import replace

from watcher.base.digests import digest
from watcher.history.scan.counting import PATH_CHARS, TokenCounter
from watcher.history.scan.failures import may_hide_failure
from watcher.history.scan.noting import StepName
from watcher.history.scan.tally_state import TalliedCall, TalliedRequest, TallyState, UnsavedRows, WaitingCall, latest
from watcher.index.thread import MAIN
from watcher.model.calls import WAITING, Call, Report, Result
from watcher.model.dialect import Dialect
from watcher.model.lines import cleaned
from watcher.model.records import BriefRecord, Record
from watcher.model.steps import AssistantText, ByStepType, CallStarted, Notice, Prompt, PullRequestLinked, Signal, Step
from watcher.receipts.facts import has_failed_check, may_have_facts
from watcher.receipts.indirect import task_read_by

_EARLY_RESULTS = 16
_REPORTED_CALLS = 16
_SIGNS_OF_WORK = (Result, Prompt, Notice, Report, Signal)


class Tally(TokenCounter):
    """A tally is a counter that also follows each call to its result, and notes the facts for a receipt."""

    def __init__(self, dialect: Dialect, session_id: str, agent_id: str, state: TallyState, default_time: int) -> None:
        super().__init__(dialect, session_id, agent_id, state, default_time)
        self._early_results: dict[str, tuple[Result, Record]] = {}  # those logged before their calls

    def hand_over(self) -> tuple[UnsavedRows, TallyState]:
        for call in self._state.calls.values():
            if call.waiting:  # an input may be nested too deeply to be written
                call.waiting.input = cleaned(call.waiting.input)
        return super().hand_over()

    def take_brief(self, brief: BriefRecord) -> bool:
        if brief.steps and isinstance(result := brief.steps[0], Result):
            call = self._state.calls.get(result.call_id)
            if call is None or call.category in ("edit", "todo", "poll"):
                return False
        return super().take_brief(brief)

    def _begin_record(self, record: Record, is_later_step: bool = False) -> None:
        if record.time and (is_later_step or record.reply or isinstance(record.steps[0], _SIGNS_OF_WORK)):
            self._notes.step_at(record.time)

    def _take_step(self, step: Step, record: Record, agent: str, request: TalliedRequest | None) -> None:
        super()._take_step(step, record, agent, request)
        if handler := _HANDLERS[type(step)]:
            handler(self, step, record, agent, request)

    def _take_brief_step(self, brief: BriefRecord, request: TalliedRequest | None) -> None:
        state = self._state
        step = brief.steps[0]
        if brief.time:
            self._notes.step_at(brief.time)
        if isinstance(step, Result):
            waiting = state.calls[step.call_id].waiting
            if state.notes.unresolved or (waiting and (waiting.has_facts or waiting.is_piped)):
                self._answer(step, brief)
            else:
                self._end_call(step.call_id, "ok", brief.time, has_failed=False)
        elif isinstance(step, Call) and request:
            self._call(step, brief, "", request)
        elif isinstance(step, AssistantText):
            self._message(step, brief, "", request)

    def _call(self, step: Call, record: Record | BriefRecord, agent: str, request: TalliedRequest) -> None:
        state = self._state
        announced_at = state.announced.pop(step.id, None)
        name = self._step_name(request)
        if announced_at is not None:
            name.key = step.id  # its card was put up at the announcement
        has_facts = may_have_facts(step) or bool(state.notes.launched and task_read_by(step))
        if step.category == "spawn" and self._agent_id != MAIN:
            self._notes.delegation(step, name, self._time)
        # The fields are given by position, since keywords would slow every call.
        call = TalliedCall(
            request.message_key,
            request.request_key,
            digest(step.id),
            self._time,
            step.name,
            step.category,
            announced_at or record.time,
            announced_at is not None,
            WaitingCall(name, step.input, has_facts, may_hide_failure(step), step.cwd[:PATH_CHARS]),
        )
        state.calls[step.id] = call
        self._rows.calls[call.message_key, call.request_key, call.call_key] = call
        if not agent:
            state.last_call = name
            if state.notes.conclusion and not step.within():
                self._notes.resume()
        if self._early_results and step.id in self._early_results:
            self._answer(*self._early_results.pop(step.id))

    def _message(self, step: AssistantText, _: object, agent: str, request: TalliedRequest | None) -> None:
        if self._is_main and not agent:
            self._notes.message(step.text, self._step_name(request), self._time, step.ends_turn is not False)

    def _notice(self, step: Notice, record: Record, agent: str, request: TalliedRequest | None) -> None:
        if step.topic == "output" and not agent:
            self._notes.typed_output(step.text, record.cwd, self._time)
        elif step.facts.get("plan_limit"):
            self._notes.limit_hit(self._step_name(request), self._time)
        if step.effect in ("wakes", "interrupted", "failed") and not agent:
            self._notes.resume()

    def _pull_request_linked(self, step: PullRequestLinked, *_: object) -> None:
        self._notes.pull_request_link(step.url, self._state.last_call or StepName("", ""), self._time)

    def _call_started(self, step: CallStarted, record: Record, *_: object) -> None:
        if call := self._state.calls.get(step.call.id):
            call.started = record.time
            call.is_announced = True
        elif record.time:
            self._state.announced[step.call.id] = record.time

    def _result(self, step: Result, record: Record, *_: object) -> None:
        if step.call_id in self._state.calls:
            self._answer(step, record)
        else:
            self._early_results = latest({**self._early_results, step.call_id: (step, record)}, _EARLY_RESULTS)

    def _answer(self, result: Result, record: Record | BriefRecord) -> None:
        row = self._state.calls[result.call_id]
        waiting = row.waiting
        assert waiting
        call = self._dialect.call(result.call_id, row.tool, waiting.input)
        call.category, call.cwd = row.category, waiting.cwd
        outcome = result.outcome_for(row.category)
        if row.category == "edit" and outcome == "ok" and not result.is_staged():
            added, removed = call.lines_changed(result)
            row.path, row.added, row.removed = call.path()[:PATH_CHARS], added, removed or 0
            self._notes.edit(call.id, waiting.step, self._time, row.path, call.change(result), (row.added, row.removed))
        for path, change in result.file_changes().items():
            # Each changed file gets a row. The row belongs to no request, so it does not count as a call.
            added, removed = change.hunk_counts()
            key = digest(call.id + path)
            changed = replace(row, request_key=0, call_key=key, waiting=None, failures=0, path=path[:PATH_CHARS])
            changed.added, changed.removed = added, removed or 0
            self._rows.calls[row.message_key, 0, key] = changed
            self._notes.edit(call.id, waiting.step, self._time, changed.path, change, (added, changed.removed))
        facts = self._notes.result(call, result, waiting.step, self._time, waiting.has_facts)
        if waiting.has_facts:
            self._notes.output_read(call, result, self._dialect)
        if record.time and row.started == record.time and (took := result.took()):
            row.started -= took
        if result.asked and not row.is_announced:
            row.started = None  # nothing tells the person's time from the tool's
        if outcome != "running":
            # A call has failed here when the timeline counts it so: also where a pipe hid a check's exit status.
            has_failed = (outcome == "error" and not result.sums_up()) or (outcome == "ok" and has_failed_check(facts))
            self._end_call(call.id, outcome, record.time, has_failed)
        elif waiting.has_facts:
            self._notes.launch(call, result.launch().task_id, waiting.step, self._time)
        if row.category == "poll" and (report := result.polled_report()):
            self._judge_report(report)

    def _report(self, step: Report, record: Record, *_: object) -> None:
        state = self._state
        if call := state.calls.get(step.call_id):
            state.reported = latest({**state.reported, step.call_id: call}, _REPORTED_CALLS)
            self._end_call(step.call_id, step.outcome, record.time, step.outcome == "error" or call.failures == 1)
        self._judge_report(step)

    def _judge_report(self, report: Report) -> None:
        """Notes a background command's facts. Its output may show a failure that its exit status did not."""
        for call_id in self._notes.report(report, self._dialect):
            if call := self._state.calls.get(call_id) or self._state.reported.get(call_id):
                call.failures = 1
                self._rows.calls[call.message_key, call.request_key, call.call_key] = call

    def _end_call(self, call_id: str, outcome: str, time: int | None, has_failed: bool) -> None:
        call = self._state.calls.pop(call_id)
        call.failures = int(has_failed)
        call.waiting = None
        if time and call.started and outcome != "stopped" and call.category not in WAITING:
            call.ms = max(0, time - call.started)
        self._rows.calls[call.message_key, call.request_key, call.call_key] = call

    def _prompt(self, step: Prompt, _: object, agent: str, request: TalliedRequest | None) -> None:
        if step.how == "aside":
            return
        if self._is_main and not agent:
            self._notes.typed_command(step.script(), self._step_name(None))
            if step.how != "local":
                self._notes.prompt(step.text, self._step_name(None), self._time)
        if self._agent_id != MAIN:
            self._notes.instruction(step.text, self._step_name(None), self._time)


_HANDLERS = ByStepType[Any](
    {
        Call: Tally._call,
        CallStarted: Tally._call_started,
        Result: Tally._result,
        Report: Tally._report,
        Prompt: Tally._prompt,
        AssistantText: Tally._message,
        Notice: Tally._notice,
        PullRequestLinked: Tally._pull_request_linked,
        object: None,  # any other step leaves nothing but what the counter takes
    }
)
