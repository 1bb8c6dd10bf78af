"""Builds one agent's thread from its records. The rules of the timeline for a single agent are here."""

from collections import deque
from collections.abc import Callable
from typing import Any, Protocol

from watcher.base.digests import digest
from watcher.index.calls import CallMatcher
from watcher.index.clock import NEVER, PlayClock
from watcher.index.nodes import MESSAGE, NOTICE, QUERY, THINKING, Ending, MessageNode, Node, NoticeNode, TaskReport
from watcher.index.prompt_queue import PromptQueue
from watcher.index.rewinds import Rewinds
from watcher.index.thread import (
    ANSWERED,
    AWAITING,
    BUSY,
    DIED,
    FAILED,
    GRANTING,
    IDLE,
    INTERRUPTED,
    LEFT,
    MAIN,
    MODEL,
    TOOLS,
    Thread,
)
from watcher.model.calls import Call, Report, Result
from watcher.model.lines import Skip, Span, extent
from watcher.model.records import BriefRecord, Record
from watcher.model.steps import (
    AssistantText,
    ByStepType,
    CallStarted,
    Cost,
    Link,
    ModelChosen,
    Moved,
    Notice,
    Prompt,
    QueueChange,
    Reply,
    Signal,
    Thinking,
    Title,
)
from watcher.model.titles import plan_title
from watcher.model.todos import TodoChange

# A file of noise would otherwise be a million cards; the last of these counts the rest.
MAX_SKIPS_IN_A_ROW = 20
# A call that started this long after it was asked for has waited for a person.
_PERMISSION_MS = 1000
# The end of one turn can be logged just after the prompt of the next.
_LATE_END_MS = 1000
_OVERTAKEN_MS = 200
_UNCLOCKED = (Title, Link, CallStarted, QueueChange, ModelChosen, Moved)


class Registry(Protocol):
    """Where a builder leaves what concerns more than its own thread."""

    def add_report(self, task_report: TaskReport) -> None: ...
    def link(self, link: Link) -> None: ...
    def relink(self, thread: Thread) -> None: ...
    def restart(self, thread: Thread) -> None: ...
    def prompted(self, record: Record, prompt: Prompt, play: int) -> None: ...
    def offer_title(self, title: Title, play: int) -> None: ...
    def choose_model(self, name: str, play: int) -> None: ...
    def move(self, moved: Moved) -> None: ...
    def change_todos(self, thread: Thread, change: TodoChange, play: int) -> None: ...


class ThreadBuilder:
    def __init__(self, thread: Thread, registry: Registry) -> None:
        self.thread, self._registry = thread, registry
        self._clock = PlayClock()
        self._play = 0
        self._begin()

    def _begin(self) -> None:
        self._calls = CallMatcher(self.thread, self._append, self._registry.relink, self._registry.change_todos)
        self._closing: MessageNode | None = None  # the last message, until more work follows it
        self._requests = 0  # answered in this turn
        self._message_id = ""
        self._blocks: dict[type, tuple[str, Node]] = {}  # of that message
        self._inputs = 0  # results and prompts so far
        self._rewinds, self._queue = Rewinds(self.thread), PromptQueue()
        self._is_chained = False  # its writer gives records their parents
        self._process_usd = self._earlier_usd = 0.0
        self._unpaired: deque[tuple[Prompt, Node]] = deque(maxlen=16)  # prompts typed in mid-turn
        self._skips = 0
        self._inheriting = False

    def take(self, record: Record, span: Span) -> None:
        thread, uuid, steps, reply = self.thread, record.uuid, record.steps, record.reply
        if thread.has_seen(uuid):
            return
        if self._inheriting:
            if reply:
                thread.seen.update([digest(uuid)] if uuid else [])
                return
            self._inheriting = False
        if reply or type(steps[0]) not in _UNCLOCKED:
            self._play = self._clock.advance(record.time, bool(steps) and type(steps[0]) is not Signal)
            if thread.first_time is None and record.time:
                thread.first_time = record.time
                self._registry.relink(thread)
        if reply:
            self._count(reply, record)
            if not steps:
                thread.mark(self._play, None)
        thread.last_span, self._skips = span, 0
        base = uuid or f"@{extent(span)[0]}"
        for index, step in enumerate(steps):
            _HANDLERS[type(step)](self, step, record, f"{base}.{index}" if index else base, span, index)
        if uuid and uuid not in thread.by_key:
            thread.seen.add(digest(uuid))

    def take_brief(self, brief: BriefRecord, span: Span) -> bool:
        """As `take`, without what its one step cannot need. False if it needs the whole record after all."""
        thread, uuid, (step,) = self.thread, brief.uuid, brief.steps
        if self._inheriting or thread.first_time is None or not (brief.reply or self._calls.needs_no_words(step)):
            return False
        if uuid in thread.by_key or (number := digest(uuid)) in thread.seen:
            return True
        self._play = self._clock.advance(brief.time)
        if brief.reply:
            self._count(brief.reply, brief)
        thread.last_span, self._skips = span, 0
        _HANDLERS[type(step)](self, step, brief, uuid, span, 0)
        if uuid not in thread.by_key:
            thread.seen.add(number)
        return True

    def _count(self, reply: Reply, record: Record | BriefRecord) -> None:
        is_new = self.thread.usage.enter(reply, self._play, self._inputs)
        if is_new or reply.id != self._message_id:
            self._message_id, self._blocks = reply.id, {}
            self._requests += is_new
            self._is_chained = self._is_chained or bool(record.parent_uuid)

    def skip(self, skip: Skip, span: Span) -> None:
        self._skips += 1
        play = self._clock.advance(None, visible=False)
        last = self.thread.nodes[-1] if self._skips > MAX_SKIPS_IN_A_ROW else None
        if isinstance(last, NoticeNode):
            last.more_skips += 1
            if self.thread.changes[-1] is not last or last.more_skips.bit_count() == 1:
                self.thread.mark(play, last)
        else:
            self._append(NoticeNode(f"@{extent(span)[0]}", NOTICE, span, 0, None, topic="skipped", skip=skip), play)
        self.thread.skips.append(self._last_change)

    @property
    def _last_change(self) -> int:
        """What has no time of its own falls due with this."""
        return self.thread.plays[-1] if self.thread.plays else 0

    def _append(self, node: Node, play: int, tool: str = "") -> None:
        thread = self.thread
        node.play, node.seq = play, len(thread.nodes)
        thread.nodes.append(node)
        thread.by_key[node.key] = node
        thread.groups[node.kind, tool].append(node)
        thread.mark(play, node)

    def _enter(self, phase: int, play: int = 0) -> None:
        if phase != self.thread.phases.current:
            self.thread.phases.enter(play or self._play, phase, self._requests + 1)

    def _more_work(self, new_turn: bool = False) -> None:
        closing, thread = self._closing, self.thread
        self._closing = None
        if closing is None or closing.closed == NEVER:
            return
        if closing.needs_quiet and not new_turn:
            closing.closed = NEVER
            if thread.phases.current == ANSWERED:
                thread.phases.retract()
        else:
            closing.reopened, closing.needs_quiet = self._play, False
        thread.mark(self._play, closing)

    def _model_spoke(self) -> None:
        if self._closing:
            self._more_work()
        current = self.thread.phases.current
        if current not in BUSY:
            self.thread.phases.enter(self._play, MODEL, self._requests)

    def _was_left(self) -> None:
        """A turn that was cut off leaves no record of that, as after Esc before any output, or a kill."""
        if self.thread.phases.current in BUSY:
            last = self.thread.nodes[-1].play if self.thread.nodes and self.thread.phases.current == MODEL else 0
            self.thread.phases.proves(LEFT, last)

    def _start_turn(self, node: Node | None, record: Record) -> None:
        self._was_left()
        self._inputs += 1
        self._more_work(new_turn=True)
        self._calls.drop(self._play, record.time, record.uuid)
        self._requests, self._blocks = 0, {}
        self.thread.phases.enter(self._play, MODEL, 1)
        if node:
            self._append(node, self._play)
            self.thread.turns.append(node)

    def _end_turn(self, phase: int, record: Record | BriefRecord) -> None:
        self._calls.drop(self._play, record.time, "")
        self._enter(phase)

    def _prompt(self, step: Prompt, record: Record, key: str, span: Span, index: int) -> None:
        thread = self.thread
        node = Node(key, QUERY, span, index, record.time)
        if step.how == "aside":
            self._append(node, self._play)
            return
        if thread.id != MAIN:
            self._instruct(step, record, key, span, index)
            return
        self._registry.prompted(record, step, self._play)
        if step.how == "local":
            self._append(node, self._play)
        elif step.how in ("queued", "absorbed"):
            self._typed_in_mid_turn(step, node, record)
        else:
            if record.parent_uuid or (record.is_root and (self._is_chained or record.is_chained)):
                self._rewinds.before_prompt(record.parent_uuid, self._play)
            self._start_turn(node, record)

    def _instruct(self, step: Prompt, record: Record, key: str, span: Span, index: int) -> None:
        """A subagent's first prompt opens from its call's card; later ones are messages to it."""
        thread = self.thread
        if step.how == "fork":
            self._registry.restart(thread)
            thread.first_time = record.time
            self._begin()
        if thread.instruction or thread.nodes:
            self._notice(Notice("message", step.text, "wakes"), record, key, span, index)
            return
        thread.instruction, thread.instruction_start = (span, index), step.text[:200]
        thread.instruction_hash = digest(step.text)
        self._start_turn(None, record)
        thread.mark(self._play, None)
        self._registry.relink(thread)

    def _typed_in_mid_turn(self, step: Prompt, node: Node, record: Record) -> None:
        """The CLI logs such a prompt as it leaves the queue, as an attachment, or both."""
        for held in self._unpaired:
            twin, shown = held
            if twin.how != step.how and twin.text == step.text:
                self._unpaired.remove(held)
                if step.how == "queued":
                    shown.span, shown.step, shown.time = node.span, node.step, node.time
                self.thread.mark(self._play, shown)
                return
        self._unpaired.append((step, node))
        if self.thread.phases.current in BUSY:
            self._append(node, self._play)
        else:
            self._start_turn(node, record)

    def _queue_change(self, step: QueueChange, record: Record, key: str, span: Span, index: int) -> None:
        if (typed := self._queue.take(step, span, index, record.time)) and self.thread.id == MAIN:
            self._play = self._clock.advance(record.time)
            node = Node(key, QUERY, typed.span, typed.step, typed.time)
            self._typed_in_mid_turn(Prompt(typed.text, "absorbed"), node, record)

    def _grown(self, step: AssistantText | Thinking, span: Span, index: int) -> Node | None:
        """Some writers log a block again and again as it grows."""
        text, node = self._blocks[type(step)]
        if not (text and step.text.startswith(text)) or span == node.span:
            return None
        node.span, node.step = span, index
        self.thread.mark(self._play, node)
        return node

    def _thinking(self, step: Thinking, record: Record | BriefRecord, key: str, span: Span, index: int) -> None:
        node = self._grown(step, span, index) if Thinking in self._blocks else None
        if node is None:
            self._model_spoke()
            node = Node(key, THINKING, span, index, record.time)
            self._append(node, self._play)
        self._blocks[Thinking] = step.text, node

    def _assistant_text(
        self, step: AssistantText, record: Record | BriefRecord, key: str, span: Span, index: int
    ) -> None:
        node = self._grown(step, span, index) if AssistantText in self._blocks else None
        if not isinstance(node, MessageNode):
            self._model_spoke()
            node = self._closing = MessageNode(key, MESSAGE, span, index, record.time)
            self._append(node, self._play)
        self._blocks[AssistantText] = step.text, node
        if node is not self._closing:
            return
        if step.ends_turn:
            node.closed, node.needs_quiet = self._play, False
            self._end_turn(IDLE, record)
        elif step.ends_turn is None and not self._calls.open:
            node.closed, node.needs_quiet = self._play, True
            self._enter(ANSWERED)

    def _call(self, step: Call, record: Record | BriefRecord, key: str, span: Span, index: int) -> None:
        calls = self._calls
        if Call in self._blocks and step.id and calls.is_open(step):
            return  # the same message, logged again as it grew
        if self._closing:
            self._more_work()
        node = calls.place(step, key, span, index, record.time, self._play)
        self._blocks[Call] = "", node
        if step.category == "plan" and self.thread.id == MAIN:
            self._registry.offer_title(plan_title(step), self._play)
        if not calls.open:
            self._enter(MODEL)
        elif node.begun != NEVER and node.begun - self._play > _PERMISSION_MS:
            self._enter(GRANTING)
            self._enter(calls.phase(), node.begun)
        else:
            self._enter(calls.phase())

    def _call_started(self, step: CallStarted, record: Record, key: str, span: Span, index: int) -> None:
        placed = self._calls.announce(step, span, record.time, self._clock.now)
        history = self.thread.phases
        if placed and history.current == TOOLS and placed.begun - history.plays[-1] > _PERMISSION_MS:
            self._was_granting()
            self._enter(TOOLS, placed.begun)

    def _was_granting(self) -> None:
        """What looked like a running tool was a wait for permission."""
        asked = self.thread.phases.plays[-1]
        self.thread.phases.retract()
        self._enter(GRANTING, asked)

    def _result(self, step: Result, record: Record | BriefRecord, key: str, span: Span, index: int) -> None:
        calls = self._calls
        node = calls.answer(step, span, index, record.time, self._play)
        self._inputs += record.reply is None
        # Without an announcement nothing tells when it began to run, so all of its time counts as the wait.
        if step.asked and node and node.begun == NEVER and self.thread.phases.current == TOOLS:
            self._was_granting()
        if step.ends_turn and not calls.open:
            self._end_turn(IDLE, record)
        elif self.thread.phases.current in BUSY or (node is None and not self.thread.phases.plays):
            self._enter(calls.phase() if calls.open else MODEL)
        if node is None:
            self.thread.mark(self._play, None)
        elif node.category == "poll" and (report := step.polled_report()):
            self._report(report, record, key, span, index)

    def _report(self, step: Report, record: Record | BriefRecord, key: str, span: Span, index: int) -> None:
        ending = Ending(step.outcome, self._play, record.time, self.thread.id, span, index)
        task_report = TaskReport(step.call_id, step.task_id, ending, digest(step.text) if step.text else 0)
        self._registry.add_report(task_report)
        if step.outcome != "stopped":
            self._was_awaiting()
        self.thread.mark(self._play, task_report)

    def _was_awaiting(self) -> None:
        """Between turns, it has been waiting for background work and not for a person."""
        phases, exits = self.thread.phases, self.thread.exits
        if phases.current in (IDLE, ANSWERED) and phases.plays and not (exits and exits[-1] >= phases.plays[-1]):
            phases.proves(AWAITING)

    def _notice(self, step: Notice, record: Record, key: str, span: Span, index: int) -> None:
        ends = step.effect in ("interrupted", "failed")
        node = NoticeNode(key, NOTICE, span, index, record.time, topic=step.topic, ends=ends)
        current = self.thread.phases.current
        if step.effect == "wakes" and current not in BUSY:
            if step.topic == "background" and not index:
                self._was_awaiting()
            self._start_turn(node, record)
            return
        if step.effect == "failed" and current == FAILED and not record.time:
            return  # stream-json states a failure twice
        if ends and not (step.effect == "interrupted" and self._has_just_left_a_turn()):
            self._more_work()
            self._end_turn(FAILED if step.effect == "failed" else INTERRUPTED, record)
        elif step.effect == "idle" and current in BUSY:
            self._was_left()
            self._end_turn(IDLE, record)
        elif step.topic == "output" and current == MODEL and not self._requests:
            self._enter(IDLE)  # the CLI has answered the command itself
        self._append(node, self._play)
        if step.effect == "failed":
            self.thread.failures.append((self._play, node))

    def _has_just_left_a_turn(self) -> bool:
        """A queued prompt can be logged before the interrupt that made way for it."""
        phases = self.thread.phases
        follows_a_left_turn = phases.current == MODEL and phases.hindsight.get(len(phases.plays) - 2) == LEFT
        return follows_a_left_turn and not self._requests and self._play - phases.plays[-1] < _OVERTAKEN_MS

    def _signal(self, step: Signal, record: Record, key: str, span: Span, index: int) -> None:
        thread, closing = self.thread, self._closing
        if step.what == "inherits":
            self._inheriting = thread.id != MAIN
            return
        busy = thread.phases.current in BUSY
        if step.what == "exited":
            thread.exits.append(self._play)
            self._queue = PromptQueue()
            if busy or thread.pending(NEVER - 1):
                self._end_turn(DIED, record)
        elif busy and (self._requests or self._play - thread.phases.plays[-1] > _LATE_END_MS):
            self._end_turn(IDLE, record)
        if closing and thread.phases.current in (IDLE, ANSWERED):
            closing.closed, closing.needs_quiet = min(closing.closed, self._play), False
            self._enter(IDLE)
        thread.mark(self._play, closing)

    def _cost(self, step: Cost, *_: object) -> None:
        if step.usd < self._process_usd or (step.is_first and step.usd != self._process_usd):
            self._earlier_usd += self._process_usd
        self._process_usd = step.usd
        self.thread.costs.append((self._play, round(self._earlier_usd + step.usd, 9)))

    def _title(self, step: Title, *_: object) -> None:
        if self.thread.id == MAIN:
            self._registry.offer_title(step, self._last_change)

    def _model_chosen(self, step: ModelChosen, *_: object) -> None:
        if self.thread.id == MAIN:
            self._registry.choose_model(step.name, self._last_change)


_HANDLERS = ByStepType[Callable[[ThreadBuilder, Any, Any, str, Span, int], None]](
    {
        Prompt: ThreadBuilder._prompt,
        Thinking: ThreadBuilder._thinking,
        AssistantText: ThreadBuilder._assistant_text,
        Call: ThreadBuilder._call,
        CallStarted: ThreadBuilder._call_started,
        Result: ThreadBuilder._result,
        Report: ThreadBuilder._report,
        Notice: ThreadBuilder._notice,
        Signal: ThreadBuilder._signal,
        Cost: ThreadBuilder._cost,
        QueueChange: ThreadBuilder._queue_change,
        Title: ThreadBuilder._title,
        ModelChosen: ThreadBuilder._model_chosen,
        Moved: lambda builder, step, *_: builder._registry.move(step) if builder.thread.id == MAIN else None,
        Link: lambda builder, step, *_: builder._registry.link(step),
    }
)
