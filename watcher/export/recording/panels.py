"""What the side panels show, in a form from which the page can take any moment."""

from collections.abc import Iterator
from heapq import heappush, heappushpop
from itertools import groupby
from operator import itemgetter

from watcher.analysis.context import compactions_of, fills_at, opening_fills, points_of, stretch_starts
from watcher.analysis.cost import CostCounter
from watcher.analysis.slowest import candidates
from watcher.analysis.time_split import shares, timed_threads
from watcher.analysis.todos import todos_section
from watcher.analysis.waits import Stretch, describe_wait, stretches
from watcher.model.todos import Todo
from watcher.pricing.rates import Prices
from watcher.views.cards import node_id
from watcher.views.session_at import SessionAt
from watcher.wire.events import SessionUpdate
from watcher.wire.limits import LONGEST_WAITS
from watcher.wire.recording import RecordedContext, RecordedCost, RecordedTodos, RecordingLine, TimeSeries
from watcher.wire.summary import CostSection, TodosSection, Wait


class ChangingPanels:
    """Records a new version of the to-dos and of the cost whenever they change."""

    def __init__(self, prices: Prices) -> None:
        self._counter = CostCounter(prices)
        self._cost: CostSection | None = None
        self._agent_costs: dict[str, float | None] = {}
        self._todo_items: tuple[Todo, ...] | None = None
        self._todos: TodosSection | None = None

    def lines(self, due: int | None, moment: SessionAt, updates: list[SessionUpdate]) -> Iterator[RecordingLine]:
        patches = (update[2] for update in updates if update[0] == "agents_patched" or update[0] == "topology_created")
        changed = [agent["agent_id"] for patch in patches for agent in patch["agents"]]
        has_new_agents = any(agent_id not in self._agent_costs for agent_id in changed)
        cost = self._counter.section(moment, map(moment.session.threads.__getitem__, changed))
        # A version holds only the agents' costs that have changed.
        agent_costs = dict(cost["agent_costs"].items() - self._agent_costs.items())
        cost["agent_costs"] = {}
        if agent_costs or cost != self._cost:
            self._cost = cost
            self._agent_costs |= agent_costs
            yield "cost", RecordedCost({**cost, "agent_costs": dict(sorted(agent_costs.items())), "due": due})
        todo_items = moment.session.todos.at(moment.at)
        # An item's owner may be an agent that comes later.
        if todo_items is not self._todo_items or has_new_agents:
            self._todo_items = todo_items
            todos = todos_section(moment)
            if todos != self._todos:
                self._todos = todos
                yield "todos", RecordedTodos(**todos, due=due)


def time_series(moment: SessionAt) -> TimeSeries:
    threads = timed_threads(moment)
    return {
        "shares": [next(alike) for _, alike in groupby(shares(threads, 0), key=itemgetter(1))],
        "end": max(thread.last(moment.at) for thread in threads),
        "slowest": [
            (max(call.answered, moment.born(thread)), node_id(thread, call)) for thread, call in candidates(moment)
        ],
        "waits": _ever_longest_waits(moment),
    }


def _ever_longest_waits(moment: SessionAt) -> list[tuple[int, Wait]]:
    """Gives each wait that was among the longest at some moment, with the time at which it falls due."""

    def due(stretch: Stretch) -> int:
        millis, agent_id, began, _ = stretch
        return max(began + millis, moment.born(moment.session.threads[agent_id]))

    longest: list[Stretch] = []
    ever_among_longest = []
    for stretch in sorted((stretch for batch in stretches(moment) for stretch in batch), key=due):
        if len(longest) < LONGEST_WAITS:
            heappush(longest, stretch)
        elif heappushpop(longest, stretch) is stretch:
            continue
        ever_among_longest.append(stretch)
    return [(due(stretch), describe_wait(moment, stretch)) for stretch in sorted(ever_among_longest, reverse=True)]


def recorded_context(moment: SessionAt) -> RecordedContext:
    main = moment.session.main
    points = points_of(moment)
    compactions = compactions_of(moment)
    starts = set(stretch_starts(points, compactions))
    fills = [
        opening_fills(main, points, index) if index in starts else fills_at(main, points[index - 1], point, 0)
        for index, point in enumerate(points)
    ]
    return RecordedContext(points=points, compactions=compactions, fills=fills)
