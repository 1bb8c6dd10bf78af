"""One agent's index. Its cards keep their places, and it depends on nothing but that agent's own records."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, repeat
from operator import attrgetter, itemgetter, mod
from typing import Any

from watcher.base.digests import digest
from watcher.index.clock import NEVER
from watcher.index.nodes import CallNode, Edit, Job, Node, TaskReport
from watcher.index.record_store import RecordStore
from watcher.index.usage import UsageIndex
from watcher.model.calls import Result
from watcher.model.lines import Span
from watcher.model.records import Origin
from watcher.model.steps import Step
from watcher.wire.enums import NodeKind
from watcher.wire.sessions import Agent

MAIN = "main"
# A longer pause is a wait, which a replay may shorten.
WAIT_MS = 10_000

# What the agent is doing. ANSWERED: it has spoken, and the log does not say whether it is finished.
# GRANTING: a call waits for permission. DIED: the process ended in mid-turn.
IDLE, ANSWERED, INTERRUPTED, FAILED, DIED, MODEL, TOOLS, DELEGATING, ASKING, GRANTING, LEFT, AWAITING = range(12)
BUSY = frozenset({MODEL, TOOLS, DELEGATING, ASKING, GRANTING})
_PHASE_BITS = 4

# Announced calls are placed within moments; looking further back for pending ones would cost every view.
_PENDING_LOOKBACK = 64
by_play = attrgetter("play")


class Phases:
    """What the agent was doing from each play time on, with the number of its model request in the turn."""

    def __init__(self) -> None:
        self.plays = array("q")
        self._codes = array("q")
        self.current = IDLE
        # By index, what only a later record shows. LEFT: nothing came of it. AWAITING: background work ended it.
        self.hindsight: dict[int, int] = {}

    def enter(self, play: int, phase: int, request: int) -> None:
        plays = self.plays
        plays.append(play if not plays or play > plays[-1] else plays[-1])
        self._codes.append(request << _PHASE_BITS | phase)
        self.current = phase

    def retract(self) -> None:
        """The last phase was a guess, and proved wrong."""
        self.plays.pop()
        self._codes.pop()
        self.hindsight.pop(len(self.plays), None)
        self.current = self.phase(len(self.plays) - 1)

    def proves(self, what: int, since: int = 0) -> None:
        """What the current phase has been, from `since` on."""
        if self.plays and since > self.plays[-1]:
            self.enter(since, self.current, self._codes[-1] >> _PHASE_BITS)
        if self.plays:
            self.hindsight[len(self.plays) - 1] = what

    def in_hindsight(self, index: int) -> int:
        return self.hindsight.get(index) or self.phase(index)

    def since(self, index: int) -> Iterator[tuple[int, int]]:
        """The play time and the phase in hindsight, from there on as they now stand."""
        phases = map(mod, self._codes[index:], repeat(1 << _PHASE_BITS))
        return zip(self.plays[index:], map(self.hindsight.get, count(index), phases), strict=False)

    def is_left(self, at: int) -> bool:
        return self.hindsight.get(bisect_right(self.plays, at) - 1) == LEFT

    def phase(self, index: int) -> int:
        return self._codes[index] % (1 << _PHASE_BITS) if index >= 0 else IDLE

    def at(self, at: int) -> tuple[int, int, int]:
        """The phase, its start, and the request's number."""
        index = bisect_right(self.plays, at) - 1
        return (self.phase(index), self.plays[index], self._codes[index] >> _PHASE_BITS) if index >= 0 else (IDLE, 0, 0)


class Thread:
    def __init__(self, agent_id: str, origin: Origin, records: RecordStore, inline: bool) -> None:
        self.id = agent_id
        self.origin = origin
        self.records = records
        self.inline = inline
        self.arrived = 0  # the wall time at which its last change was read
        self.clear()

    def clear(self) -> None:
        self.nodes: list[Node] = []
        self.by_key: dict[str, Node] = {}
        self.seen: set[int] = set()  # the hashed ids of the records that are no node's key; half the size of the ids
        self.groups: defaultdict[tuple[NodeKind, str], list[Node]] = defaultdict(list)  # by kind and tool
        # Every change, in order: a node to show again, a report to look up, or None for the agent itself.
        self.plays = array("q")
        self.changes: list[Node | TaskReport | None] = []
        self.announced: list[CallNode] = []  # apart from the changes, since they run ahead of the file's order
        self.waits: list[tuple[int, int]] = []
        self.phases = Phases()
        self.turns: list[Node] = []
        self.usage = UsageIndex()
        self.jobs: dict[Node, Job] = {}
        self.failures: list[tuple[int, Node]] = []
        self.repeats: dict[CallNode, int] = {}  # from 2 on: how often running the same call has failed
        self.slow: list[CallNode] = []
        self.slowest_so_far: list[CallNode] = []  # each was among the slowest when it ended
        self.edits: list[Edit] = []
        self.moves: list[CallNode] = []  # the shell commands that may move or remove files
        self.denials: dict[CallNode, None] = {}
        # For an edit without a patch, the call that shows the file before.
        self.originals: dict[CallNode, CallNode] = {}
        self.skips: list[int] = []
        self.costs: list[tuple[int, float]] = []  # of all its processes so far
        self.exits: list[int] = []
        self.instruction: tuple[Span, int] | None = None
        self.instruction_hash = 0
        self.instruction_start = ""
        self.first_time: int | None = None
        self.last_span: Span = 0
        self.described: tuple[object, Agent] | None = None  # kept for views/agents.py, with the state that it shows

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"by_key": list(self.by_key.values()), "described": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, by_key={node.key: node for node in state["by_key"]})

    def has_seen(self, key: str) -> bool:
        return key in self.by_key or digest(key) in self.seen

    def mark(self, play: int, subject: Node | TaskReport | None) -> None:
        plays = self.plays
        if plays and play - plays[-1] > WAIT_MS:
            self.waits.append((plays[-1], play))
        plays.append(play)
        self.changes.append(subject)

    def step(self, span: Span, index: int) -> Step | None:
        """Read from the log again; None if the file has changed under the index."""
        steps = self.records.record(span).steps
        return steps[index] if index < len(steps) else None

    def own_result(self, call: CallNode) -> Result | None:
        """The one that answered the call, as against a later report of its background work."""
        return step if isinstance(step := self.step(call.result_span, call.result_step), Result) else None

    @property
    def first(self) -> int:
        begun = self.announced[0].begun if self.announced else NEVER
        return min(self.plays[0], begun) if self.plays else begun if self.announced else 0

    def last(self, at: int) -> int:
        """The play time of its latest change as of `at`, or 0."""
        index = bisect_right(self.plays, at)
        latest = self.plays[index - 1] if index else 0
        if index := self._announced_by(at):
            return max(latest, self.announced[index - 1].begun)
        return latest

    def count(self, at: int) -> int:
        nodes = self.nodes
        return len(nodes) if nodes and nodes[-1].play <= at else bisect_right(nodes, at, key=by_play)

    def _announced_by(self, at: int) -> int:
        return bisect_right(self.announced, at, key=attrgetter("begun"))

    def pending(self, at: int) -> list[CallNode]:
        end = self._announced_by(at)
        return [call for call in self.announced[max(0, end - _PENDING_LOOKBACK) : end] if call.play > at]

    def recent(self, at: int, most: int) -> list[Node]:
        """Its last nodes, and then the pending ones."""
        end = self.count(at)
        return [*self.nodes[max(0, end - most) : end], *self.pending(at)]

    def turn_start(self, at: int) -> int:
        index = bisect_right(self.turns, at, key=by_play)
        return self.turns[index - 1].play if index else 0

    def failures_until(self, at: int) -> int:
        return bisect_right(self.failures, at, key=itemgetter(0))

    def tool_counts(self, at: int) -> dict[str, int]:
        counts = ((tool, bisect_right(nodes, at, key=by_play)) for (_, tool), nodes in self.groups.items() if tool)
        return {tool: count for tool, count in counts if count}
