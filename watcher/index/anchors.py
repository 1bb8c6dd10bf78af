"""Finds the call that spawned each subagent: by an id, by its prompt, by order, else by time or at the end."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from msgspec import Struct

from watcher.index.clock import NEVER
from watcher.index.nodes import CHILD, Job, Node
from watcher.index.thread import MAIN, Thread, by_play
from watcher.wire.enums import AnchoredBy

# Views recurse through the levels. An agent nested deeper is placed by its time.
MAX_DEPTH = 128
# Among calls with one prompt, only this many on each side of an agent's start are weighed.
_NEARBY_CALLS = 100
# This is more than any distance between two spans.
_FAR = NEVER**2


class Spawn(NamedTuple):
    """A spawn is a call whose work goes on elsewhere, with the thread that made it."""

    parent: Thread
    job: Job


class Anchor(Struct, frozen=True):
    """An anchor is the node that a subagent hangs under, with the way in which it was found."""

    parent: Thread
    node: Node | None
    by: AnchoredBy
    job: Job | None = None


def start_order(thread: Thread) -> tuple[int, str]:
    return thread.first_time or NEVER, thread.id


def is_helper(thread: Thread) -> bool:
    return thread.records.dialect.is_helper(thread.origin.log_id, thread.instruction_start)


class Topology:
    """The topology is the tree of a session's agents."""

    def __init__(self) -> None:
        self.anchors: dict[Thread, Anchor] = {}  # helpers have none
        self.children: dict[Node | None, list[Thread]] = {}  # under None: at the end of the main thread
        self._calls: dict[str, list[tuple[Thread, Node]]] = {}  # those with a job, by call id and by task id
        self.spawns: list[Spawn] = []
        self.version = 0
        self._unanchored: list[Thread] = []

    def rebuild(self, threads: dict[str, Thread], links: dict[str, str], partial: bool) -> None:
        ordered = sorted(threads.values(), key=lambda thread: (thread.id != MAIN, start_order(thread)))
        jobs = sorted(
            (Spawn(thread, job) for thread in ordered for job in thread.jobs.values()),
            key=lambda spawn: spawn.job.call.play,
        )
        self.spawns = jobs
        self._calls = {}
        for thread, job in jobs:
            for name in _names(job):
                self._calls.setdefault(name, []).append((thread, job.call))
        spawns = [spawn for spawn in jobs if spawn.job.call.kind == CHILD or spawn.job.call.category == "skill"]
        matcher = _Matcher([agent for agent in ordered[1:] if not is_helper(agent)], spawns)
        matcher.by_id(links)
        matcher.by_text(lambda agent: agent.instruction_hash, lambda job: job.instruction_hash)
        matcher.by_text(lambda agent: agent.origin.description, lambda job: job.description)
        if not partial:  # the true call may lie before the part that was read
            matcher.by_order()
        anchors = dict(matcher.anchors)
        self._unanchored = [] if partial else [agent for agent in matcher.unclaimed() if agent.plays]
        anchors.update((agent, _by_time(agent, ordered[0])) for agent in self._unanchored)
        self._set_anchors(anchors)

    def calls_named(self, *names: str) -> list[tuple[Thread, Node]]:
        return [place for name in names if name for place in self._calls.get(name, ())]

    def place_unanchored(self, main: Thread) -> None:
        """Moves the agents that only their time places, since the main thread may have grown."""
        moved = {}
        for agent in self._unanchored:
            anchor = _by_time(agent, main)
            if anchor != self.anchors[agent]:
                moved[agent] = anchor
        if moved:
            self._set_anchors(self.anchors | moved)

    def _set_anchors(self, anchors: dict[Thread, Anchor]) -> None:
        self.anchors = anchors
        self.children = {}
        self.version += 1
        for agent in sorted(anchors, key=start_order):
            self.children.setdefault(anchors[agent].node, []).append(agent)


def _names(job: Job) -> list[str]:
    return [job.call_id, job.launch.task_id] if job.launch and job.launch.task_id else [job.call_id]


def _by_time(agent: Thread, main: Thread) -> Anchor:
    if agent.first_time is None or main.first_time is None or not main.nodes:
        return Anchor(main, None, "end")
    return Anchor(main, main.nodes[max(0, bisect_right(main.nodes, agent.first_time, key=by_play) - 1)], "time")


class _Matcher:
    def __init__(self, agents: list[Thread], spawns: list[Spawn]) -> None:
        self._agents = agents
        self._spawns = spawns
        self.anchors: dict[Thread, Anchor] = {}
        self._claimed: set[Job] = set()
        self._height: defaultdict[Thread, int] = defaultdict(int)  # how many levels of agents hang below each

    def unclaimed(self) -> list[Thread]:
        return [agent for agent in self._agents if agent not in self.anchors]

    def _ancestors(self, thread: Thread) -> Iterator[Thread]:
        yield thread
        while anchor := self.anchors.get(thread):
            thread = anchor.parent
            yield thread

    def _claim(self, agent: Thread, spawn: Spawn, by: AnchoredBy) -> bool:
        """Anchors an agent at a call, unless that would make a cycle or too deep a tree. It tells whether it did."""
        parent, job = spawn
        ancestors = list(self._ancestors(parent))
        if agent in ancestors or len(ancestors) + self._height[agent] > MAX_DEPTH:
            return False
        for distance, ancestor in enumerate(ancestors, 1):
            self._height[ancestor] = max(self._height[ancestor], self._height[agent] + distance)
        self.anchors[agent] = Anchor(parent, job.call, by, job)
        self._claimed.add(job)
        return True

    def by_id(self, links: dict[str, str]) -> None:
        named: defaultdict[tuple[str, str], list[Spawn]] = defaultdict(list)
        for spawn in self._spawns:
            job, launch = spawn.job, spawn.job.launch
            names = [("call", job.call_id), ("name", job.teammate)]
            if launch:
                names += [("agent", launch.agent_id), ("run", launch.run_id), ("name", launch.teammate)]
            for kind, value in dict.fromkeys(names):
                if value:
                    named[kind, value].append(spawn)
        for agent in self._agents:
            origin = agent.origin
            for name in (
                ("call", origin.call_id),
                ("call", links.get(origin.log_id, "")),
                ("agent", origin.log_id),
                ("run", origin.run_id),
                ("name", origin.name),
            ):
                fitting = sorted(named.get(name, ()), key=lambda spawn: self._misfit(agent, spawn))
                if any(self._claim(agent, spawn, "id") for spawn in fitting):
                    break

    def _misfit(self, agent: Thread, spawn: Spawn) -> tuple[bool, ...]:
        """Gives a key that sorts calls whose ids collide, with the likeliest first."""
        parent, job = spawn
        return (
            not (job.launch and job.launch.agent_id == agent.origin.log_id),
            parent.origin.log_id != agent.origin.parent_log_id,
            job in self._claimed,
            job.instruction_hash != agent.instruction_hash,
        )

    def _unclaimed_spawns(self) -> list[Spawn]:
        """Gives the spawns without an agent. Skills are left out: most start none, so only an id ties one to them."""
        return [spawn for spawn in self._spawns if spawn.job not in self._claimed and spawn.job.call.kind == CHILD]

    def by_text(self, of_agent: Callable[[Thread], Hashable], of_job: Callable[[Job], Hashable]) -> None:
        spawns_by_text: defaultdict[Hashable, list[Spawn]] = defaultdict(list)
        for spawn in self._unclaimed_spawns():
            spawns_by_text[of_job(spawn.job)].append(spawn)
        for agent in self.unclaimed():
            text = of_agent(agent)
            if not text:
                continue
            candidates = spawns_by_text.get(text, [])
            near = bisect_right(candidates, agent.first_time or 0, key=lambda spawn: spawn.job.call.play)
            nearby = candidates[max(0, near - _NEARBY_CALLS) : near + _NEARBY_CALLS]
            fitting = [spawn for spawn in nearby if _could_be(agent, spawn.job)]
            for spawn in sorted(fitting, key=lambda spawn: _distance(agent, spawn.job)):
                if self._claim(agent, spawn, "prompt"):
                    spawns_by_text[text].remove(spawn)
                    break

    def by_order(self) -> None:
        agents = [agent for agent in self.unclaimed() if agent.plays and not agent.origin.call_id]
        spawns = self._unclaimed_spawns()
        if len(agents) == len(spawns):
            for agent, spawn in zip(agents, spawns, strict=True):
                if _could_be(agent, spawn.job):
                    self._claim(agent, spawn, "order")


def _could_be(agent: Thread, job: Job) -> bool:
    """Tells whether a call may have spawned the agent. It has not if its result names another agent."""
    return not (agent.origin.log_id and job.launch and job.launch.agent_id)


def _distance(agent: Thread, job: Job) -> int:
    """Gives a key that sorts the calls with an agent's prompt, with the likeliest first.

    An inline sidechain is written in one piece, directly before its result. Otherwise start order decides.
    """
    call = job.call
    if agent.inline and call.answered != NEVER:
        return call.result_span - agent.last_span if call.result_span > agent.last_span else 2 * _FAR
    ended_before = call.outcome != "running" and agent.first_time and (call.result_time or NEVER) < agent.first_time
    return _FAR + 1 if ended_before else _FAR
