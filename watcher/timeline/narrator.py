"""Turns the step from one moment to the next into events. Live and replay differ only in who moves the moment."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import groupby
from operator import attrgetter, itemgetter

from watcher.timeline import windows
from watcher.timeline.agents import describe_agent, in_start_order
from watcher.timeline.anchors import is_helper
from watcher.timeline.cards import Cards, Place
from watcher.timeline.clock import LATEST
from watcher.timeline.moment import UNFINISHED, Moment
from watcher.timeline.nodes import MESSAGE, CallNode, Filing, MessageNode, Node
from watcher.timeline.status import Status, judge
from watcher.timeline.thread import ANSWERED, BUSY, MAIN, Thread
from watcher.transcript.fields import Json

Change = tuple[Thread, Node | Filing | None]
# An event before it is addressed: its type, its agent and its content.
Event = tuple[str, str, Json]

_SHAPE = itemgetter("parent_agent_id", "anchor_id", "anchored_by", "type", "description", "status")
_LOOKBACK = 64


def _state(moment: Moment, thread: Thread, node: Node) -> object:
    """What can change about a node without a change of its own thread."""
    if type(node) is not CallNode:
        return moment.kind(thread, node)
    ending = moment.ending(thread, node)
    return ending and (ending.outcome, ending.agent_id, ending.span, ending.time)


class Narrator:
    def __init__(self, moment: Moment, cards: Cards, terse: bool = False) -> None:
        """`terse`: name only the agents that changed, even when the tree has a new shape."""
        self.moment, self._cards, self._terse = moment, cards, terse
        self._version = moment.topology.version
        self._steps = {thread: thread.count(moment.at) for thread in moment.session.threads.values()}
        self._loose: dict[Place, object] = {}  # nodes that may yet change so, with their state as last told
        self._unfinished: set[Thread] = set()
        self._agents: dict[Thread, Json] = {}
        self._status = Status("done", "empty", 0)
        self._pending: set[Node] = {call for thread in self._steps for call in thread.pending(moment.at)}
        for thread in moment.agents():
            is_open = thread.id == MAIN or thread.phases.at(moment.at)[0] in (*BUSY, ANSWERED)
            recent = thread.recent(moment.at, _LOOKBACK if is_open else 0)
            for node in (*recent, *(call for call in thread.jobs if call.play <= moment.at)):
                self._watch(thread, node)
        self._retell_agents(moment.agents())
        self._told = self._facts()

    def topology(self) -> Json:
        return {"agents": [self._agents[thread] for thread in in_start_order(list(self._agents))]}

    def opening(self) -> list[Event]:
        """All that a client needs to show this moment."""
        nodes = [self._cards.describe(self.moment, *place) for place in windows.snapshot(self.moment)]
        return [
            ("topology_created", MAIN, self.topology()),
            ("snapshot", MAIN, {"nodes": nodes, "partial": self.moment.session.partial}),
            ("status", MAIN, self.status()),
        ]

    @property
    def verdict(self) -> Status:
        return self._status

    def status(self) -> Json:
        return self._status.describe(self.moment.now) | self._facts()

    def _facts(self) -> Json:
        moment = self.moment
        todos = moment.session.main.todos_at(moment.at)
        done = sum(todo.status == "completed" for todo in todos)
        return {
            "progress": 100 * done // len(todos) if todos else None,
            "skew_ms": moment.session.skew // 1000 * 1000 if moment.present else 0,
            "alive": moment.process.alive if moment.process else None,
        }

    def _watch(self, thread: Thread, node: Node) -> None:
        moment = self.moment
        if type(node) is CallNode:
            loose = node.answered > moment.at or node.outcome == "running"
        else:
            loose = type(node) is MessageNode and node.needs_quiet and node.closed <= moment.at < node.reopened
        if loose:
            self._loose[thread, node] = _state(moment, thread, node)
        else:
            self._loose.pop((thread, node), None)

    def advance(self, moment: Moment, changes: Iterable[Change], grown: Iterable[Thread] = ()) -> list[Event]:
        upheaval = moment.gone != self.moment.gone or moment.topology.version != self._version
        self.moment, self._version = moment, moment.topology.version
        touched: dict[Place, None] = {}
        threads = dict.fromkeys(grown)
        suspects: list[Place] = []
        for thread, subject in changes:
            threads[thread] = None
            if isinstance(subject, Node):
                touched[thread, subject] = None
            elif subject:
                named = (moment.topology.jobs.get(key) for key in (subject.task_id, subject.call_id))
                suspects += [(spawn[0], spawn[1].call) for spawn in named if spawn]
        for thread in threads:
            if (anchor := moment.topology.anchors.get(thread)) and anchor.job:
                suspects.append((anchor.parent, anchor.job.call))
        suspects += [place for place, state in self._loose.items() if upheaval or state in (None, MESSAGE)]
        for place in suspects:
            if place in self._loose and self._loose[place] != _state(moment, *place):
                touched[place] = None
        for _, node in [*touched, *suspects]:
            threads.update(dict.fromkeys(moment.topology.children.get(node, ())))
        status = self._status
        agent_events = self._retell_agents(moment.agents() if upheaval else threads)
        events = [*agent_events, *self._retell_nodes(touched)]
        if self._status != status or self._facts() != self._told:
            self._told = self._facts()
            events.append(("status", MAIN, self.status()))
        return events

    def _retell_nodes(self, touched: Iterable[Place]) -> Iterator[Event]:
        at = self.moment.at
        # Appends go out in their thread's order, whichever change first named the node.
        for thread, node in sorted(
            touched, key=lambda place: (place[1].play > at, min(place[1].play, at), place[1].seq)
        ):
            self._watch(thread, node)
            if node.play > at:
                is_new = node not in self._pending
                self._pending.add(node)
            else:
                is_new = node.seq >= self._steps.get(thread, 0)
                self._pending.discard(node)
                self._steps[thread] = max(self._steps.get(thread, 0), node.seq + 1)
            if thread.id == MAIN or not is_helper(thread):
                card = self._cards.describe(self.moment, thread, node)
                yield "node_appended" if is_new else "node_patched", thread.id, card

    def _retell_agents(self, touched: Iterable[Thread]) -> list[Event]:
        moment, changed, reshaped = self.moment, [], False

        def retell(thread: Thread, status: str) -> None:
            nonlocal reshaped
            before, agent = self._agents.get(thread), describe_agent(moment, thread, status)
            if agent != before:
                self._agents[thread] = agent
                changed.append(agent)
                reshaped = reshaped or before is None or _SHAPE(before) != _SHAPE(agent)

        touched = set(touched)
        if any(thread not in self._agents for thread in touched):
            # A newcomer may bring descendants that were waiting for their anchor's line to be complete.
            touched.update(thread for thread in moment.agents() if thread not in self._agents)
        for thread in touched | self._unfinished:
            if thread.id == MAIN or (thread not in self._agents and moment.born(thread) > moment.at):
                continue
            status = moment.agent_status(thread)
            (self._unfinished.add if status in UNFINISHED else self._unfinished.discard)(thread)
            if thread in touched or status != self._agents[thread]["status"]:
                retell(thread, status)
        self._status = judge(moment, in_start_order(list(self._unfinished)))
        main = moment.session.main
        if main in touched or self._status.status != self._agents[main]["status"]:
            retell(main, self._status.status)
        if reshaped and not self._terse:
            return [("topology_updated", MAIN, self.topology())]
        return [("agents_patched", MAIN, {"agents": changed})] if changed else []

    def next_stall(self) -> int:
        """When a request that is under way will have taken too long, if nothing happens first."""
        moment = self.moment
        starts = (moment.request_start(thread) for thread in (moment.session.main, *self._unfinished))
        deadlines = (start + moment.stall_after + 1 for start in starts if start is not None)
        return min((deadline for deadline in deadlines if deadline > moment.now), default=LATEST)


def changes_after(moment: Moment) -> Iterator[tuple[int, list[Change]]]:
    """Every later change of every agent, interleaved and grouped by play time."""

    def of(thread: Thread) -> Iterator[tuple[int, Change]]:
        for index in range(bisect_right(thread.plays, moment.at), len(thread.plays)):
            yield thread.plays[index], (thread, thread.changes[index])

    def starts(thread: Thread) -> Iterator[tuple[int, Change]]:
        for index in range(bisect_right(thread.announced, moment.at, key=attrgetter("begun")), len(thread.announced)):
            yield thread.announced[index].begun, (thread, thread.announced[index])

    threads = [thread for thread in moment.session.threads.values() if thread.last(LATEST) > moment.at]
    timeline = merge(*map(of, threads), *map(starts, threads), key=itemgetter(0))
    return ((play, [change for _, change in group]) for play, group in groupby(timeline, key=itemgetter(0)))


def play(narrator: Narrator) -> Iterator[tuple[int, list[Event]]]:
    """The events that follow the narrator's moment, each with the play time at which it falls due."""
    moment = narrator.moment
    for due, changes in changes_after(moment):
        while (stall := narrator.next_stall()) < due:
            yield stall, narrator.advance(moment.moved(stall), ())
        yield due, narrator.advance(moment.moved(due), changes)
