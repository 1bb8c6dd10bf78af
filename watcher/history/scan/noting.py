"""Notes the facts in one file's records for its tally: what came of calls, the prompts, and when agents were active."""

from itertools import groupby

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from watcher.base.digests import digest
from watcher.base.fields import Json
from watcher.history.facts import (
    ANY_TOPIC,
    KINDS,
    NO_TOPIC,
    Delegated,
    Edited,
    Failed,
    Instructed,
    LimitHit,
    Place,
    Prompted,
    Rebuilt,
    TodosChanged,
    Worked,
    file_topic,
    line_marks,
)
from watcher.history.scan.failures import CALLS_TO_RECOVER, failure_of, is_like, trouble_topic, words_of_call
from watcher.index.thread import MAIN
from watcher.model.cache import Cache, Rebuild
from watcher.model.calls import Call, Report, Result
from watcher.model.dialect import Dialect
from watcher.model.file_changes import Change
from watcher.model.lines import cleaned
from watcher.model.paths import last_name
from watcher.model.preview import whole_words
from watcher.model.todos import TodoChange, TodosListed, is_shared
from watcher.receipts.activity import PAUSE_MS
from watcher.receipts.facts import (
    Checked,
    Committed,
    Fact,
    PullRequested,
    Resumed,
    Rewritten,
    conclusion_of,
    facts_of,
    has_failed_check,
)
from watcher.receipts.indirect import checks_read, facts_of_typed, task_read_by
from watcher.shell.git import is_pull_request_address
from watcher.shell.posix import MAX_SCRIPT_CHARS
from watcher.shell.writes import writes_in

_PROMPT_CHARS = 1000
_PATH_CHARS = 1000
_MAX_MARKED_LINES = 10_000
_MAX_UNRESOLVED = 16
_MAX_LINKS = 16
_MAX_LAUNCHED = 16
_encode = msgspec.json.Encoder().encode


class StepName(Struct, array_like=True, gc=False):
    """This names the step that a fact comes from."""

    agent_id: str
    key: str  # of its node
    message_key: int = 0  # of its request, as in counting.py
    request_key: int = 0
    is_echo: bool = False  # another of the session's files may hold the step as its own


class FactRow(Struct, array_like=True, gc=False):
    """A row of `facts`, without its session. database/schema.py explains the columns."""

    key: int
    message: int
    request: int
    time: int
    number: int
    kind: str
    topic: int
    node: str
    data: str
    is_echo: int


class _Unresolved(Struct, array_like=True):
    """This is a failure after which nothing like it has gone well yet."""

    agent_id: str
    row: FactRow
    failure: Failed
    path: str
    calls_left: int = CALLS_TO_RECOVER


class _Launched(Struct, array_like=True):
    """This is a command that runs in the background, and may have facts."""

    call_id: str
    task_id: str
    tool: str
    input: Json
    step: StepName
    time: int
    cwd: str
    has_words: bool = False  # a report has given its output
    is_judged: bool = False  # by its output, which a call has read from its file

    def call(self, dialect: Dialect) -> Call:
        call = dialect.call(self.call_id, self.tool, self.input)
        call.cwd = self.cwd
        return call


class _Typed(Struct, array_like=True):
    """This is a person's `!command` whose output has not come yet."""

    script: str
    step: StepName


class FactNotesState(Struct):
    """This is all that is needed to note on, and is stored in the file's bookmark."""

    count: int = 0  # of the facts so far
    active_since: int = 0
    active_until: int = 0
    caches: dict[str, Cache] = {}  # by agent
    unresolved: list[_Unresolved] = []
    launched: list[_Launched] = []
    typed: _Typed | None = None
    conclusion: FactRow | None = None  # while it stands
    links: list[str] = []  # the latest pull requests that records have named, as they do again and again


def _edited(path: str, change: Change, added: int, removed: int) -> Edited:
    hunks = change.all_hunks()
    lines = [line[1:] for hunk in hunks for line in hunk.lines if line[0] == "+"]
    places = []
    for hunk in hunks:
        start = hunk.new_start
        for is_unchanged, run in groupby(hunk.lines, key=lambda line: line[0] == " "):
            signs = [line[0] for line in run]
            if not is_unchanged:
                places.append(Place(start, signs.count("+"), signs.count("-")))
            start += len(signs) - signs.count("-")
    is_numbered = change.has_line_numbers() and len(places) <= _MAX_MARKED_LINES
    marks = line_marks(lines[:_MAX_MARKED_LINES])
    return Edited(path[:_PATH_CHARS], False, added, removed, marks, tuple(places) if is_numbered else None)


def _edited_by_command(call: Call, path: str) -> Edited:
    """A command has no diff, but a here-document tells which lines it wrote."""
    writes = [one for one in writes_in(call.script(), call.language()) if last_name(one.path) == last_name(path)]
    lines = writes[-1].program.command.here_text.splitlines() if writes else []
    return Edited(path, by_command=True, marks=line_marks(lines[:_MAX_MARKED_LINES]))


def _without_words(change: TodoChange) -> TodosChanged:
    if isinstance(change, TodosListed):
        todos = tuple(replace(todo, description="", owner="", dependencies=()) for todo in change.todos)
        return TodosChanged(listed=replace(change, todos=todos))
    return TodosChanged(updated=replace(change, description="", owner="", blocked_by=(), blocks=()))


class FactNotes:
    """Each fact has a key that comes from the log, so noting one twice changes nothing."""

    def __init__(self, state: FactNotesState, file_agent_id: str) -> None:
        self.state = state
        self.rows: dict[int, FactRow] = {}  # those that are new or have changed, by their keys
        self._file_agent_id = file_agent_id

    def hand_over(self) -> list[FactRow]:
        self._note_activity()
        rows, self.rows = self.rows, {}
        return list(rows.values())

    def forget(self) -> None:
        """Drops what has been noted, which a forked agent has only inherited."""
        self.rows = {}
        self.state.unresolved = []
        self.state.active_since = self.state.active_until

    def _note(self, name: str, step: StepName, time: int, fact: Fact, topic: int = NO_TOPIC) -> FactRow:
        """`name` tells the fact from the others of its request."""
        self.state.count += 1
        kind = KINDS[type(fact)]
        key = digest(f"{kind} {step.message_key} {name}")
        node = f"{step.agent_id}:{step.key}" if step.key else ""
        data = _encode(fact).decode()
        row = self.rows[key] = FactRow(
            key, step.message_key, step.request_key, time, self.state.count, kind, topic, node, data, int(step.is_echo)
        )
        return row

    def step_at(self, time: int) -> None:
        state = self.state
        if time - state.active_until > PAUSE_MS:
            self._note_activity()
            state.active_since = state.active_until = time
        elif time > state.active_until:
            state.active_until = time

    def _note_activity(self) -> None:
        state = self.state
        if state.active_until > state.active_since:
            name = f"{self._file_agent_id} {state.active_since}"
            self._note(name, StepName("", ""), state.active_until, Worked(state.active_since))

    def rebuild(self, rebuild: Rebuild, step: StepName, time: int) -> None:
        self._note(str(step.request_key), step, time, Rebuilt(rebuild), ANY_TOPIC)

    def prompt(self, text: str, step: StepName, time: int) -> None:
        """Notes a prompt to the main agent."""
        self._note(step.key, step, time, Prompted(whole_words(text, _PROMPT_CHARS)))
        self.state.conclusion = None

    def typed_command(self, script: str, step: StepName) -> None:
        """Remembers a person's `!command`. Any other prompt has no script, and ends the wait for its output."""
        self.state.typed = _Typed(script[:MAX_SCRIPT_CHARS], step) if script else None

    def typed_output(self, output: str, cwd: str, time: int) -> None:
        typed, self.state.typed = self.state.typed, None
        if typed:
            for number, fact in enumerate(facts_of_typed(typed.script, cwd, output)):
                self._note(f"{typed.step.key} {number}", typed.step, time, fact)

    def delegation(self, call: Call, step: StepName, time: int) -> None:
        self._note(call.id, step, time, Delegated(), digest(call.instruction().strip()))

    def instruction(self, text: str, step: StepName, time: int) -> None:
        self._note(f"{step.agent_id} {step.key}", step, time, Instructed(), digest(text.strip()))

    def message(self, text: str, step: StepName, time: int, may_end_turn: bool) -> None:
        """Notes a message of the main agent."""
        self.resume()
        if may_end_turn:
            self.state.conclusion = self._note(step.key, step, time, conclusion_of(text))

    def resume(self) -> None:
        """Takes back the conclusion, since the main agent has gone on working without a prompt."""
        if row := self.state.conclusion:
            self.rows[row.key] = replace(row, kind=KINDS[Resumed], data="{}")
            self.state.conclusion = None

    def limit_hit(self, step: StepName, time: int) -> None:
        self._note(step.key, step, time, LimitHit(), ANY_TOPIC)

    def pull_request_link(self, url: str, step: StepName, time: int) -> None:
        if is_pull_request_address(url) and url not in self.state.links:
            self.state.links = [*self.state.links[-_MAX_LINKS:], url]
            self._note(f"link {url}", step, time, PullRequested(url, is_only_linked=True))

    def edit(self, call_id: str, step: StepName, time: int, path: str, change: Change, counts: tuple[int, int]) -> None:
        self._note(f"{call_id} {path}", step, time, _edited(path, change, *counts), file_topic(path))

    def result(self, call: Call, result: Result, step: StepName, time: int, has_facts: bool) -> list[Fact]:
        """Notes what came of a call, and gives the facts for its receipt."""
        outcome = result.outcome_for(call.category)
        facts = facts_of(call, result) if has_facts else []
        self._note_all(call, facts, step, time, has_diffs=bool(facts and result.file_changes()))
        change = call.todo_change(result) if call.category == "todo" and outcome == "ok" else None
        if change and (step.agent_id == MAIN or is_shared(change)):
            self._note(call.id, step, time, _without_words(change))
        if failure := failure_of(call, result, facts):
            self._failure(call, failure, step, time)
        elif self.state.unresolved and outcome in ("ok", "error"):
            self._success(call, step.agent_id)
        return facts

    def _note_all(self, call: Call, facts: list[Fact], step: StepName, time: int, has_diffs: bool = False) -> None:
        for number, fact in enumerate(facts):
            name = f"{call.id} {fact.kind if isinstance(fact, Checked) else number}"
            if isinstance(fact, Rewritten) and not has_diffs:
                self._note(name, step, time, _edited_by_command(call, fact.path), file_topic(fact.path))
            else:
                self._note(name, step, time, fact, ANY_TOPIC if isinstance(fact, Committed) else NO_TOPIC)

    def launch(self, call: Call, task_id: str, step: StepName, time: int) -> None:
        launched = _Launched(call.id, task_id, call.name, cleaned(call.input), step, time, call.cwd)
        self.state.launched = [*self.state.launched[-_MAX_LAUNCHED:], launched]

    def report(self, report: Report, dialect: Dialect) -> list[str]:
        """Notes the end of a background command in the place of what its launch has said, and at that time.

        It gives the ids of the calls that have thereby failed a check.
        """
        failed = []
        for launched in self.state.launched:
            is_named = report.call_id == launched.call_id or report.task_id == launched.task_id != ""
            if is_named and (report.text or not launched.has_words):
                launched.has_words = bool(report.text)
                call = launched.call(dialect)
                result = dialect.result_from(report.outcome, report.text or report.summary, report.summary)
                facts = facts_of(call, result)
                if launched.is_judged:
                    facts = [fact for fact in facts if not (isinstance(fact, Checked) and fact.outcome == "unknown")]
                self._note_all(call, facts, launched.step, launched.time)
                if has_failed_check(facts):
                    failed.append(call.id)
        return failed

    def output_read(self, reading: Call, result: Result, dialect: Dialect) -> None:
        """Judges a background command whose output a call has read from its file."""
        for launched in self.state.launched:
            if launched.task_id == task_read_by(reading) != "":
                call = launched.call(dialect)
                checks = checks_read(call, reading, result)
                launched.is_judged = launched.is_judged or bool(checks)
                self._note_all(call, checks, launched.step, launched.time)

    def _failure(self, call: Call, failure: Failed, step: StepName, time: int) -> None:
        self._count_call(step.agent_id)
        row = self._note(call.id, step, time, failure, trouble_topic(failure))
        unresolved = _Unresolved(step.agent_id, row, failure, call.path()[:_PATH_CHARS])
        self.state.unresolved = [*self.state.unresolved[-_MAX_UNRESOLVED:], unresolved]

    def _success(self, call: Call, agent_id: str) -> None:
        """Notes that a call has run, which may be what worked after a failure."""
        for unresolved in self.state.unresolved:
            if unresolved.agent_id == agent_id and is_like(call, unresolved.failure, unresolved.path):
                failure = replace(unresolved.failure, worked_next=words_of_call(call))
                self.rows[unresolved.row.key] = replace(unresolved.row, data=_encode(failure).decode())
                unresolved.calls_left = 0
        self._count_call(agent_id)

    def _count_call(self, agent_id: str) -> None:
        state = self.state
        for unresolved in state.unresolved:
            unresolved.calls_left -= unresolved.agent_id == agent_id
        state.unresolved = [unresolved for unresolved in state.unresolved if unresolved.calls_left > 0]
