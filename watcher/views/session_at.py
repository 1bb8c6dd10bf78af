"""A session as of one play time. Live, replay and export are all views through this class."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from watcher.index.anchors import is_helper
from watcher.index.clock import LATEST, NEVER
from watcher.index.nodes import END, CallNode, Ending, Job, MessageNode, Node, NoticeNode, TaskReport
from watcher.index.session import Session
from watcher.index.thread import (
    ANSWERED,
    ASKING,
    BUSY,
    DIED,
    FAILED,
    GRANTING,
    IDLE,
    INTERRUPTED,
    MAIN,
    MODEL,
    Thread,
)
from watcher.wire.enums import AgentStatus, NodeKind, Outcome

STALL_AFTER_MS = 120_000
# Where the log does not say that a turn is over, this much quiet does. An agent's status waits longer
# than its card, since a wrong guess there folds its steps away.
QUIET_MS, AGENT_QUIET_MS = 4000, 20_000
# With no process to ask, a log this quiet has been left.
ABANDONED_MS = 30 * 60_000
# A log that ends this long before its mtime was copied. Should a clock be that wrong, it has a minute to grow.
_COPIED_AFTER_MS, _COPY_QUIET_MS = 24 * 3600_000, 60_000
# A process's last lines can reach the disk just after it is seen to be gone.
LAST_WRITE_MS = 700
# Once its message has ended, a call is logged at most this long after its announcement.
_ANNOUNCED_MS = 4000
# Play times of two files can differ this much for the same instant.
_SLACK_MS = 20
# An agent that ends this long after its report has carried on, and the report is out of date.
_LATE_WORD_MS = 2000
# One report is logged a few times; looking further back for its first copy would cost every view.
_REPORTS_WEIGHED = 16

_STATUS_OF: dict[Outcome, AgentStatus] = {"ok": "done", "error": "failed", "stopped": "stopped"}
_OUTCOME_OF: dict[int, Outcome] = {IDLE: "ok", ANSWERED: "ok", FAILED: "error", INTERRUPTED: "stopped", DIED: "stopped"}
UNFINISHED = frozenset({"pending", "working", "needs_you", "stalled"})


class Process(Struct, frozen=True):
    """The CLI that writes this session, as its liveness file shows it."""

    alive: bool
    activity: str
    since: int  # the wall time of its last change of activity, or of its end
    cleared: bool = False  # it went on to another session with `/clear`
    pid: int = 0  # while it is alive
    is_from_plugin: bool = False  # its activity is a prompt that the plugin holds


class LiveContext(Struct, frozen=True):
    """What only the wall clock and the machine can tell."""

    now: int
    process: Process | None = None
    final: bool = False  # an export takes the end of a file as quiet
    may_be_copy: bool = False


class SessionAt:
    def __init__(
        self, session: Session, at: int = LATEST, live: LiveContext | None = None, stall_after: int = STALL_AFTER_MS
    ) -> None:
        self.session, self.at, self.live, self.stall_after = session, at, live, stall_after
        self.topology = session.topology
        self.process = live.process if live else None
        if self.process and not self.process.alive and session.arrived > self.process.since + 5 * LAST_WRITE_MS:
            self.process = None  # somebody else has taken the log up
        self.gone = self._is_gone()
        self._over: dict[Thread, bool] = {}

    def _is_gone(self) -> bool:
        if self.live is None:
            return False
        if self.process:
            return not self.process.alive and self.live.now - self.process.since >= LAST_WRITE_MS
        return self.live.now - self.session.arrived > (_COPY_QUIET_MS if self.is_copy else ABANDONED_MS)

    @property
    def is_copy(self) -> bool:
        return bool(self.live and self.live.may_be_copy and self.session.skew > _COPIED_AFTER_MS)

    def moved(self, at: int) -> "SessionAt":
        return SessionAt(self.session, at, self.live, self.stall_after)

    def wall(self, thread: Thread, play: int) -> int:
        """A play time on the viewer's clock. The log's may be another, so this counts back from its arrival."""
        return thread.arrived - (thread.last(LATEST) - play) if self.live else play

    @property
    def now(self) -> int:
        return self.live.now if self.live else self.at

    def is_quiet(self, thread: Thread, after: int = QUIET_MS) -> bool:
        live = self.live
        return live is None or live.final or self.gone or live.now - thread.arrived > after

    def kind(self, thread: Thread, node: Node) -> NodeKind:
        if type(node) is not MessageNode or not node.closed <= self.at < node.reopened:
            return node.kind
        return END if not node.needs_quiet or self.is_quiet(thread) or self.is_over(thread) else node.kind

    def born(self, thread: Thread) -> int:
        """When it enters the agent tree: with its first record, but not before its anchor."""
        born = 0
        while anchor := self.topology.anchors.get(thread):
            born = max(born, thread.first, anchor.node.play if anchor.node else 0)
            thread = anchor.parent
        return born if thread.id == MAIN else max(born, thread.first)

    def agents(self) -> list[Thread]:
        threads = self.session.threads.values()
        return list(threads) if self.at == LATEST else [t for t in threads if t.id == MAIN or self.born(t) <= self.at]

    def shown(self) -> list[Thread]:
        """The agents whose steps are on the timeline."""
        return [thread for thread in self.agents() if thread.id == MAIN or thread in self.topology.anchors]

    def children(self, node: Node | None) -> list[Thread]:
        return [thread for thread in self.topology.children.get(node, ()) if thread.first <= self.at]

    def _spawned_by(self, call: CallNode) -> Iterator[Thread]:
        """Not those that hang here only by their time."""
        children = self.topology.children.get(call, ())
        return (child for child in children if child.first <= self.at and self.topology.anchors[child].job)

    def is_launched(self, call: CallNode) -> bool:
        """Its result said only that the work goes on in the background."""
        return call.outcome == "running" and call.answered <= self.at

    def _report(self, job: Job) -> TaskReport | None:
        task_reports = self.session.task_reports
        named = task_reports.get(job.launch.task_id, []) if job.launch else []
        named = named or task_reports.get(job.call_id, [])
        end = bisect_right(named, self.at, key=lambda task_report: task_report.ending.play)
        backwards = (named[index] for index in reversed(range(end)) if named[index].call_id in ("", job.call_id))
        latest = None
        # A report that names another call is of a later run of the agent. But a scrubbed log has no other.
        for task_report in reversed(list(islice(backwards, _REPORTS_WEIGHED)) or named[: min(end, 1)]):
            # The same report comes as it is queued and again as it is delivered; the first has the true time.
            if not (
                latest
                and latest.ending.outcome == task_report.ending.outcome
                and task_report.text_hash in (0, latest.text_hash)
            ):
                latest = task_report
        return latest

    def _verdict(self, thread: Thread, call: CallNode) -> Ending | None:
        """How the call ended by the caller's own records."""
        if call.answered > self.at:
            return Ending("stopped", call.dropped) if call.dropped <= self.at else None
        if call.outcome != "running":
            return Ending(call.outcome, call.answered, call.result_time, thread.id, call.result_span, call.result_step)
        report = self._report(thread.jobs[call])
        return report.ending if report else None

    def ending(self, thread: Thread, call: CallNode) -> Ending | None:
        """None while the call runs."""
        verdict = self._verdict(thread, call)
        if not self.is_launched(call):
            return verdict or (Ending("stopped", self.at) if self.is_over(thread) else None)
        agents = list(islice(self._spawned_by(call), 2))  # a workflow may have thousands
        if len(agents) == 1 and not agents[0].origin.run_id:
            verdict = self._with_own_word(thread.jobs[call], agents[0], verdict)
        if verdict or not self._has_exited(call.answered):
            return verdict
        lasts = (agent.last(self.at) for agent in self._spawned_by(call))
        return Ending("stopped", self.at) if all(map(self._has_exited, lasts)) else None

    def _with_own_word(self, job: Job, agent: Thread, verdict: Ending | None) -> Ending | None:
        """A background agent's own file can end its call before any report, and reopen it after one."""
        own = self._own_ending(agent)
        if verdict is None or own is None:
            return own if verdict is None or agent.last(self.at) > verdict.play + _SLACK_MS else verdict
        if agent.turn_start(self.at) > verdict.play or (own.play > verdict.play + _LATE_WORD_MS):
            return own
        report = self._report(job)
        if report and not report.text_hash and own.outcome == verdict.outcome:
            return replace(own, play=verdict.play, time=verdict.time)
        return verdict

    def _own_ending(self, agent: Thread) -> Ending | None:
        phase, since, _ = agent.phases.at(self.at)
        if phase in BUSY or not since or (phase == ANSWERED and not self.is_quiet(agent, AGENT_QUIET_MS)):
            return None
        for node in reversed(agent.recent(self.at, 8)):
            if type(node) is CallNode and node.answered == since:  # its result ended the turn
                return Ending(_OUTCOME_OF[phase], since, node.result_time)
            if type(node) is MessageNode or (type(node) is NoticeNode and node.ends):
                return Ending(_OUTCOME_OF[phase], since, node.time, agent.id, node.span, node.step)
        return Ending(_OUTCOME_OF[phase], since)

    @property
    def exits(self) -> int:
        """How often the log has said that its process ended."""
        return bisect_right(self.session.main.exits, self.at)

    def _has_exited(self, after: int) -> bool:
        if self.gone or not (count := self.exits):
            return self.gone
        main = self.session.main
        exited = main.exits[count - 1]
        return after <= exited or (after <= exited + _LATE_WORD_MS and main.turn_start(min(after, self.at)) <= exited)

    @property
    def resumed(self) -> int:
        """Its latest turn so soon after the last exit that it decides whose a subagent's late words are, or 0."""
        exited = self.session.main.exits[self.exits - 1] if self.exits else 0
        started = self.session.main.turn_start(min(exited + _LATE_WORD_MS, self.at))
        return started if started > exited else 0

    def cut_off_agents(self) -> bool:
        """Whether its process, which has ended, took a subagent with it in mid-turn."""
        main, count = self.session.main, self.exits
        earlier_exits = [play for play in main.exits[max(0, count - 2) : count] if play < main.turn_start(self.at)]
        since = max([main.last(self.at) - ABANDONED_MS, *(play + _LATE_WORD_MS for play in earlier_exits)])
        return any(
            agent.last(self.at) > since and agent.phases.at(self.at).phase in BUSY and not self._closing_verdict(agent)
            for agent in self.agents()
            if agent in self.topology.anchors or (self.session.partial and agent is not main and not is_helper(agent))
        )

    def is_background(self, agent: Thread) -> bool:
        """No call of the main agent waits for it."""
        while anchor := self.topology.anchors.get(agent):
            if not anchor.job or anchor.job.call.answered <= self.at:
                return True
            agent = anchor.parent
        return False

    def _closing_verdict(self, agent: Thread) -> Ending | None:
        """The end of the call that spawned it, unless the agent has carried on since."""
        anchor = self.topology.anchors.get(agent)
        if not (anchor and anchor.job and (verdict := self._verdict(anchor.parent, anchor.job.call))):
            return None
        job = anchor.job
        if job.launch and job.launch.team:
            return None  # a teammate's call ends as it starts
        background = self.is_launched(job.call) or not verdict.agent_id
        latest = agent.last(self.at) if background else agent.turn_start(self.at)
        return verdict if latest <= verdict.play + _SLACK_MS else None

    def is_over(self, thread: Thread) -> bool:
        """Something outside its own records shows that it cannot be running."""
        if thread.id == MAIN or self.gone:
            return self.gone
        if thread not in self._over:
            anchor = self.topology.anchors.get(thread)
            awaited = anchor and anchor.job and anchor.job.call.answered > self.at
            self._over[thread] = bool(
                self._closing_verdict(thread)
                or (thread.plays and self._has_exited(thread.last(self.at)))
                or (anchor and awaited and self.is_over(anchor.parent))
            )
        return self._over[thread]

    def request_start(self, thread: Thread) -> int | None:
        """Since when, on the viewer's clock, the model has been due to answer. None if it is not."""
        phase, since, _ = thread.phases.at(self.at)
        if phase != MODEL:
            return None
        spoken = [
            node.play for node in thread.recent(self.at, 3) if type(node) is not NoticeNode and node.play <= self.at
        ]
        # A call that stays merely announced is part of a message that has not ended.
        announced = [call.begun + _ANNOUNCED_MS for call in thread.pending(self.at)]
        start = self.wall(thread, max([since, *spoken, *announced]))
        # A permission prompt holds the answer back from the disk; only the liveness file shows that wait.
        if self.process and self.process.alive:
            return max(start, self.process.since) if self.process.activity in ("", "busy") else None
        return start

    def agent_status(self, agent: Thread) -> AgentStatus:
        """A subagent's status; the main agent's is the session's."""
        phase = agent.phases.at(self.at).phase
        verdict = self._closing_verdict(agent)
        own = self._own_ending(agent)
        if own and (phase != ANSWERED or not self._is_awaited(agent)):
            return _STATUS_OF[
                verdict.outcome if verdict and own.outcome == "ok" and not agent.origin.run_id else own.outcome
            ]
        if verdict:
            return _STATUS_OF[verdict.outcome]
        if self.is_over(agent):
            return "stopped"
        if not agent.last(self.at):
            return "pending"
        if phase in (ASKING, GRANTING):
            return "needs_you"
        start = self.request_start(agent)
        is_late = start is not None and self.now - start > self.stall_after
        return "stalled" if is_late and not agent.phases.is_left(self.at) else "working"

    def _is_awaited(self, agent: Thread) -> bool:
        anchor = self.topology.anchors.get(agent)
        call = anchor.job.call if anchor and anchor.job else None
        return bool(call and min(call.answered, call.dropped) > self.at and not self.is_over(agent))

    def open_calls(self, thread: Thread, lookback: int = 64) -> list[CallNode]:
        """The calls that it is waiting for."""
        calls = (node for node in thread.recent(self.at, lookback) if type(node) is CallNode)
        return [call for call in calls if min(call.answered, call.dropped) > self.at]

    def started(self, call: CallNode) -> int | None:
        return call.started if call.begun != NEVER and call.begun <= self.at else call.time
