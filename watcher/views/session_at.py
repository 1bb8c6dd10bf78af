"""`SessionAt` is a session as of one play time. Live, replay and export all look through it."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from watcher.base.days import DAY_MS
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
QUIET_MS = 4000
AGENT_QUIET_MS = 20_000
# With no process to ask, a log this quiet has been left.
ABANDONED_MS = 30 * 60_000
# A log that ends this long before its mtime was copied. Should a clock be that wrong, it has a minute to grow.
_COPIED_AFTER_MS = DAY_MS
_COPY_QUIET_MS = 60_000
# A process's last lines can reach the disk just after it is seen to be gone.
LAST_WRITE_MS = 700
# Lines that come this long after a process has ended are another's.
_TAKEN_OVER_MS = 5 * LAST_WRITE_MS
# Once its message has ended, a call is logged at most this long after its announcement.
_ANNOUNCED_MS = 4000
# Play times of two files can differ this much for the same instant.
_SLACK_MS = 20
# An agent that ends this long after its report has carried on, and the report is out of date.
_LATE_RECORD_MS = 2000
# One report is logged a few times; looking further back for its first copy would cost every view.
_REPORTS_WEIGHED = 16

_STATUS_OF: dict[Outcome, AgentStatus] = {"ok": "done", "error": "failed", "stopped": "stopped"}
_OUTCOME_OF: dict[int, Outcome] = {IDLE: "ok", ANSWERED: "ok", FAILED: "error", INTERRUPTED: "stopped", DIED: "stopped"}
UNFINISHED = frozenset({"pending", "working", "needs_you", "stalled"})


class Process(Struct, frozen=True):
    """A process is the CLI that writes this session, as its liveness file shows it."""

    alive: bool
    activity: str
    since: int  # the wall time of its last change of activity, or of its end
    cleared: bool = False  # it went on to another session with `/clear`
    pid: int = 0  # 0 unless it is alive
    is_from_plugin: bool = False  # its activity is a prompt that the plugin holds
    waiting_agent: str = ""  # whose prompt it waits for, where the program says so
    is_out_of_reach: bool = False  # nothing has been heard of its machine since; it has an activity if it then lived


class Sleep(Struct, frozen=True):
    """A sleep is a span of wall time in which this machine did not run."""

    began: int
    ended: int


class LiveContext(Struct, frozen=True):
    """A live context holds what only the wall clock and the machine can tell."""

    now: int
    process: Process | None = None
    final: bool = False  # an export takes the end of a file as quiet
    may_be_copy: bool = False
    sleep: Sleep | None = None  # the latest


class SessionAt:
    def __init__(
        self, session: Session, at: int = LATEST, live: LiveContext | None = None, stall_after: int = STALL_AFTER_MS
    ) -> None:
        self.session = session
        self.at = at
        self.live = live
        self.stall_after = stall_after
        self.topology = session.topology
        self.process = live.process if live else None
        self.out_of_reach = self.process if self.process and self.process.is_out_of_reach else None
        if self.out_of_reach:
            self.process = None  # whether it has ended is unknown
        elif self.process and not self.process.alive and session.arrived > self.process.since + _TAKEN_OVER_MS:
            self.process = None  # somebody else has taken the log up
        self.gone = self._is_gone()
        self._is_over_cache: dict[Thread, bool] = {}

    def _is_gone(self) -> bool:
        """Tells whether nothing writes the log any more: its process has ended, or it has long been quiet."""
        if self.live is None:
            return False
        if self.out_of_reach:
            return True
        if self.process:
            return not self.process.alive and self.live.now - self.process.since >= LAST_WRITE_MS
        return self.live.now - self.session.arrived > (_COPY_QUIET_MS if self.is_copy else ABANDONED_MS)

    @property
    def is_copy(self) -> bool:
        return bool(self.live and self.live.may_be_copy and self.session.skew > _COPIED_AFTER_MS)

    def moved(self, at: int) -> "SessionAt":
        return SessionAt(self.session, at, self.live, self.stall_after)

    def wall(self, thread: Thread, play: int) -> int:
        """Puts a play time on the viewer's clock. The log's clock may differ, so this counts back from its arrival."""
        return thread.arrived - (thread.last(LATEST) - play) if self.live else play

    @property
    def now(self) -> int:
        return self.live.now if self.live else self.at

    def is_quiet(self, thread: Thread, after: int = QUIET_MS) -> bool:
        live = self.live
        return live is None or live.final or self.gone or live.now - thread.arrived > after

    def kind(self, thread: Thread, node: Node) -> NodeKind:
        """Gives a node's kind at this moment. A message is an end while it closes its turn."""
        if type(node) is not MessageNode or not node.closed <= self.at < node.reopened:
            return node.kind
        return END if not node.needs_quiet or self.is_quiet(thread) or self.is_over(thread) else node.kind

    def born(self, thread: Thread) -> int:
        """Gives the time at which an agent enters the tree: with its first record, but not before its anchor."""
        born = 0
        while anchor := self.topology.anchors.get(thread):
            born = max(born, thread.first, anchor.node.play if anchor.node else 0)
            thread = anchor.parent
        return born if thread.id == MAIN else max(born, thread.first)

    def agents(self) -> list[Thread]:
        threads = self.session.threads.values()
        if self.at == LATEST:
            return list(threads)
        return [thread for thread in threads if thread.id == MAIN or self.born(thread) <= self.at]

    def shown(self) -> list[Thread]:
        """Gives the agents whose steps are on the timeline."""
        return [thread for thread in self.agents() if thread.id == MAIN or thread in self.topology.anchors]

    def children(self, node: Node | None) -> list[Thread]:
        return [thread for thread in self.topology.children.get(node, ()) if thread.first <= self.at]

    def _spawned_by(self, call: CallNode) -> Iterator[Thread]:
        """Gives the agents that a call has started, without those that are anchored to it only by their time."""
        children = self.topology.children.get(call, ())
        return (child for child in children if child.first <= self.at and self.topology.anchors[child].job)

    def is_launched(self, call: CallNode) -> bool:
        """Tells whether a call's result said only that the work goes on in the background."""
        return call.outcome == "running" and call.answered <= self.at

    def _report(self, job: Job) -> TaskReport | None:
        """Finds the latest report on a background job, as its first copy in the log."""
        task_reports = self.session.task_reports
        named = task_reports.get(job.launch.task_id, []) if job.launch else []
        named = named or task_reports.get(job.call_id, [])
        end = bisect_right(named, self.at, key=lambda task_report: task_report.ending.play)
        backwards = (named[index] for index in reversed(range(end)) if named[index].call_id in ("", job.call_id))
        # A report that names another call is of a later run of the agent. But a scrubbed log has no other.
        weighed = list(islice(backwards, _REPORTS_WEIGHED)) or named[: min(end, 1)]
        latest: TaskReport | None = None
        for task_report in reversed(weighed):
            # The same report comes as it is queued and again as it is delivered; the first has the true time.
            is_repeat = (
                latest is not None
                and latest.ending.outcome == task_report.ending.outcome
                and task_report.text_hash in (0, latest.text_hash)
            )
            if not is_repeat:
                latest = task_report
        return latest

    def _ending_by_caller(self, thread: Thread, call: CallNode) -> Ending | None:
        """Gives how a call ended according to the caller's records."""
        if call.answered > self.at:
            return Ending("stopped", call.dropped) if call.dropped <= self.at else None
        if call.outcome != "running":
            return Ending(call.outcome, call.answered, call.result_time, thread.id, call.result_span, call.result_step)
        report = self._report(thread.jobs[call])
        return report.ending if report else None

    def ending(self, thread: Thread, call: CallNode) -> Ending | None:
        """Gives how a call ended, or None while it runs."""
        by_caller = self._ending_by_caller(thread, call)
        if not self.is_launched(call):
            return by_caller or (self._cut_off() if self.is_over(thread) else None)
        agents = list(islice(self._spawned_by(call), 2))  # a workflow may have thousands
        if len(agents) == 1 and not agents[0].origin.run_id:
            by_caller = self._reconcile(thread.jobs[call], agents[0], by_caller)
        launch = thread.jobs[call].launch
        if launch and launch.may_not_report and not (by_caller or agents):
            return Ending("ok", call.answered, call.result_time, thread.id, call.result_span, call.result_step)
        if by_caller or not self._has_exited(call.answered):
            return by_caller
        last_plays = (agent.last(self.at) for agent in self._spawned_by(call))
        return self._cut_off() if all(map(self._has_exited, last_plays)) else None

    def _cut_off(self) -> Ending:
        """Gives the ending of what the log leaves open, although nothing writes that any more."""
        return Ending("stopped", self.at, is_unknown=self.out_of_reach is not None)

    def _reconcile(self, job: Job, agent: Thread, by_caller: Ending | None) -> Ending | None:
        """Chooses between two endings: a background agent's file can end its call before a report, or reopen it."""
        by_agent = self._ending_by_agent(agent)
        if by_caller is None:
            return by_agent
        if by_agent is None:
            has_carried_on = agent.last(self.at) > by_caller.play + _SLACK_MS
            return None if has_carried_on else by_caller
        if agent.turn_start(self.at) > by_caller.play or (by_agent.play > by_caller.play + _LATE_RECORD_MS):
            return by_agent
        report = self._report(job)
        if report and not report.text_hash and by_agent.outcome == by_caller.outcome:
            return replace(by_agent, play=by_caller.play, time=by_caller.time)
        return by_caller

    def _ending_by_agent(self, agent: Thread) -> Ending | None:
        """Gives how an agent ended according to its own records, or None while it works."""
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
        """Counts how often the log has said that its process ended."""
        return bisect_right(self.session.main.exits, self.at)

    def _has_exited(self, after: int) -> bool:
        """Tells whether the process that was running at the play time `after` has ended."""
        if self.gone:
            return True
        count = self.exits
        if not count:
            return False
        main = self.session.main
        exited = main.exits[count - 1]
        return after <= exited or (after <= exited + _LATE_RECORD_MS and main.turn_start(min(after, self.at)) <= exited)

    @property
    def resumed(self) -> int:
        """Gives the start of the latest turn that closely follows the last exit, or 0 if none does.

        Such a turn decides to which process a subagent's late records belong.
        """
        exited = self.session.main.exits[self.exits - 1] if self.exits else 0
        started = self.session.main.turn_start(min(exited + _LATE_RECORD_MS, self.at))
        return started if started > exited else 0

    def cut_off_agents(self) -> bool:
        """Tells whether the session's process, which has ended, took a subagent with it in mid-turn."""
        main = self.session.main
        count = self.exits
        earlier_exits = [play for play in main.exits[max(0, count - 2) : count] if play < main.turn_start(self.at)]
        since = max([main.last(self.at) - ABANDONED_MS, *(play + _LATE_RECORD_MS for play in earlier_exits)])
        return any(
            agent.last(self.at) > since
            and agent.phases.at(self.at).phase in BUSY
            and not self._spawning_call_ending(agent)
            for agent in self.agents()
            if agent in self.topology.anchors or (self.session.partial and agent is not main and not is_helper(agent))
        )

    def is_background(self, agent: Thread) -> bool:
        """Tells whether an agent works without a call of the main agent waiting for it."""
        while anchor := self.topology.anchors.get(agent):
            if not anchor.job or anchor.job.call.answered <= self.at:
                return True
            agent = anchor.parent
        return False

    def _spawning_call_ending(self, agent: Thread) -> Ending | None:
        """Gives the end of the call that spawned an agent, unless the agent has carried on since."""
        anchor = self.topology.anchors.get(agent)
        if not (anchor and anchor.job):
            return None
        job = anchor.job
        by_caller = self._ending_by_caller(anchor.parent, job.call)
        if by_caller is None:
            return None
        if job.launch and job.launch.team:
            return None  # a teammate's call ends as it starts
        background = self.is_launched(job.call) or not by_caller.agent_id
        latest = agent.last(self.at) if background else agent.turn_start(self.at)
        return by_caller if latest <= by_caller.play + _SLACK_MS else None

    def is_over(self, thread: Thread) -> bool:
        """Tells whether something outside an agent's own records shows that it cannot be running."""
        if thread.id == MAIN or self.gone:
            return self.gone
        if thread not in self._is_over_cache:
            anchor = self.topology.anchors.get(thread)
            awaited = anchor and anchor.job and anchor.job.call.answered > self.at
            self._is_over_cache[thread] = bool(
                self._spawning_call_ending(thread)
                or (thread.plays and self._has_exited(thread.last(self.at)))
                or (anchor and awaited and self.is_over(anchor.parent))
            )
        return self._is_over_cache[thread]

    def request_start(self, thread: Thread) -> int | None:
        """Gives since when, on the viewer's clock, the model has been due to answer, or None if it is not."""
        phase, since, _ = thread.phases.at(self.at)
        if phase != MODEL:
            return None
        spoken = [
            node.play for node in thread.recent(self.at, 3) if type(node) is not NoticeNode and node.play <= self.at
        ]
        # A call that stays merely announced is part of a message that has not ended.
        announced = [call.begun + _ANNOUNCED_MS for call in thread.pending(self.at)]
        start = self.wall(thread, max([since, *spoken, *announced]))
        # A request that a sleep has cut off gets its whole time again. One that had stalled before stays so.
        if self.live and (sleep := self.live.sleep) and sleep.began - self.stall_after < start < sleep.ended:
            start = sleep.ended
        # A permission prompt holds the answer back from the disk; only the liveness file shows that wait.
        if self.process and self.process.alive:
            return max(start, self.process.since) if self.process.activity in ("", "busy") else None
        return start

    def agent_status(self, agent: Thread) -> AgentStatus:
        """Gives a subagent's status. The main agent's status is the session's, which status.py works out."""
        phase = agent.phases.at(self.at).phase
        by_caller = self._spawning_call_ending(agent)
        by_agent = self._ending_by_agent(agent)
        if by_agent and (phase != ANSWERED or not self._is_awaited(agent)):
            if by_caller and by_agent.outcome == "ok" and not agent.origin.run_id:
                return _STATUS_OF[by_caller.outcome]
            return _STATUS_OF[by_agent.outcome]
        if by_caller:
            return _STATUS_OF[by_caller.outcome]
        if self.is_over(agent):
            return "unknown" if self.out_of_reach else "stopped"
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
        """Gives the calls that an agent is waiting for."""
        calls = (node for node in thread.recent(self.at, lookback) if type(node) is CallNode)
        return [call for call in calls if min(call.answered, call.dropped) > self.at]

    def started(self, call: CallNode) -> int | None:
        return call.started if call.begun != NEVER and call.begun <= self.at else call.time
