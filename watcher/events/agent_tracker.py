"""Keeps the agents as they were last sent. A change costs time only for the agents that it can affect."""

from collections.abc import Iterable

from msgspec import Struct, field

from watcher.index.clock import LATEST
from watcher.index.thread import MAIN, Thread
from watcher.views.agents import describe_agent, in_start_order
from watcher.views.ranking import Ranking
from watcher.views.session_at import AGENT_QUIET_MS, QUIET_MS, UNFINISHED, SessionAt
from watcher.views.status import ActiveAgents, Status, session_status
from watcher.wire.enums import AgentStatus
from watcher.wire.events import Agents
from watcher.wire.sessions import Agent


class AgentChanges(Struct):
    changed: list[Agent] = field(default_factory=list)
    ended_or_resumed: list[Thread] = field(default_factory=list)  # by something outside them; new ones too


class AgentTracker:
    def __init__(self) -> None:
        self.status = Status("done", "empty", 0)
        self._sent: dict[Thread, Agent] = {}
        self._over: dict[Thread, bool] = {}
        self._active = ActiveAgents()
        self._deadlines = Ranking()

    def topology(self) -> Agents:
        return {"agents": [self._sent[thread] for thread in in_start_order(list(self._sent))]}

    def not_over(self) -> list[Thread]:
        return [thread for thread in self._sent if not self._over.get(thread)]

    def unfinished(self) -> list[Thread]:
        return [thread for thread, agent in self._sent.items() if agent["status"] in UNFINISHED]

    def next_deadline(self) -> int:
        """Returns when something will have stalled or fallen quiet, if nothing happens first."""
        first = self._deadlines.first()
        if not first:
            return LATEST
        (deadline,), _ = first
        return deadline

    def overdue(self, now: int) -> list[Thread]:
        return self._deadlines.below((now + 1,))

    def update(self, moment: SessionAt, touched: Iterable[Thread]) -> AgentChanges:
        """Moves on to the moment. It looks again at the touched agents, and at those that end or resume with them."""
        changes = AgentChanges()
        queue = list(dict.fromkeys(touched))
        queued = set(queue)
        for thread in queue:
            if thread.id == MAIN or (thread not in self._sent and moment.born(thread) > moment.at):
                continue
            if (is_over := moment.is_over(thread)) != self._over.get(thread):
                self._over[thread] = is_over
                changes.ended_or_resumed.append(thread)
                # Its own subagents have waited for it to enter the tree, and they end with it.
                children = (child for call in thread.jobs for child in moment.topology.children.get(call, ()))
                waiting = [child for child in children if child not in queued]
                queue += waiting
                queued.update(waiting)
            status = moment.agent_status(thread)
            self._active.note(moment, thread, status)
            self._schedule(moment, thread, can_stall=status in UNFINISHED)
            self._describe(moment, thread, status, changes)
        main = moment.session.main
        self.status = session_status(moment, self._active)
        self._schedule(moment, main, can_stall=True)
        if main in queued or self.status.status != self._sent[main]["status"]:
            self._describe(moment, main, self.status.status, changes)
        return changes

    def _schedule(self, moment: SessionAt, thread: Thread, can_stall: bool) -> None:
        """Notes the next time at which the agent's status can change by itself."""
        limits = [thread.arrived + QUIET_MS, thread.arrived + AGENT_QUIET_MS] if moment.live else []
        if can_stall and (start := moment.request_start(thread)) is not None:
            limits.append(start + moment.stall_after)
        deadlines = [limit + 1 for limit in limits if limit >= moment.now]
        self._deadlines.put(thread, (min(deadlines),) if deadlines else None)

    def _describe(self, moment: SessionAt, thread: Thread, status: AgentStatus, changes: AgentChanges) -> None:
        agent = describe_agent(moment, thread, status)
        if agent != self._sent.get(thread):
            self._sent[thread] = agent
            changes.changed.append(agent)
