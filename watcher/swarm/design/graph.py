"""A design's nodes and edges, with its supervisor as the last node."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from msgspec.structs import replace

from watcher.swarm.values import are_equal
from watcher.wire.swarms import Design, DesignEdge, DesignNode

_MAX_CYCLES = 20


def _reached(start: str, onward: Mapping[str, Iterable[str]]) -> set[str]:
    found: set[str] = set()
    newest = {start}
    while newest:
        newest = {other for node in newest for other in onward[node]} - found
        found |= newest
    return found


def cycles_in(before: Mapping[str, list[str]]) -> Iterator[list[str]]:
    before = {node: list(others) for node, others in before.items()}
    for _ in range(_MAX_CYCLES):
        try:
            TopologicalSorter(before).prepare()
            return
        except CycleError as error:
            _, cycle = error.args
            yield cycle
            source, target = cycle[:2]  # without this edge, the next cycle shows
            before[target] = [other for other in before[target] if other != source]


class Graph:
    def __init__(self, design: Design) -> None:
        self.nodes = {node.id: node for node in design.topology.nodes}
        self.supervisor: str | None = None
        self.before: defaultdict[str, list[str]] = defaultdict(list)
        self.after: defaultdict[str, list[str]] = defaultdict(list)
        self._leaving: defaultdict[str, list[DesignEdge]] = defaultdict(list)
        edges = [edge for edge in design.topology.edges if {edge.source, edge.target} <= self.nodes.keys()]
        for edge in edges:
            self._leaving[edge.source].append(edge)
        pairs = dict.fromkeys((edge.source, edge.target) for edge in edges)
        if (given := design.supervisor) and given.agent_id not in self.nodes:
            self.supervisor = last = given.agent_id
            pairs |= dict.fromkeys((node, last) for node in self.nodes)
            self.nodes[last] = DesignNode(
                last, name="Supervisor", skill_markdown=given.prompt, model=given.model_id, tools=["Read", "Glob"]
            )
        for source, target in pairs:
            self.after[source].append(target)
            self.before[target].append(source)

    def upstream(self, node: str) -> set[str]:
        return _reached(node, self.before)

    def downstream(self, node: str) -> set[str]:
        return _reached(node, self.after)

    def taken_by(self, node: str, result: object) -> list[str]:
        """Gives the targets of the edges that the node takes with this result."""
        edges = self._leaving[node]
        if self.nodes[node].type == "decision":
            fitting = [edge for edge in edges if edge.when is not None and are_equal(edge.when, result)]
            edges = fitting or [edge for edge in edges if edge.when is None]
        return [edge.target for edge in edges]


def _definition(node: DesignNode) -> DesignNode:
    """Gives the node without what only names or places it."""
    return replace(node, id="", key="", name="", position=None)


def does_the_same(before: DesignNode, after: DesignNode) -> bool:
    """Tells whether an answer of the node as it was is also one of the node as it is."""
    return replace(_definition(before), output_mappings=[]) == replace(_definition(after), output_mappings=[])


def _key_of(node: DesignNode) -> str:
    return node.key or node.id


def new_ids(old: Graph, new: Graph) -> dict[str, str]:
    """Gives the id in `new` of each node of `old` that is still there.

    The editor keeps a node's key when it changes its id, and gives a new node a new key. Other programs may set no key,
    or copy one along with its node. So the surest signs are tried first.
    """
    found: dict[str, str] = {}
    if old.supervisor and new.supervisor:
        found[old.supervisor] = new.supervisor
    old_left = {name: node for name, node in old.nodes.items() if name not in found}
    new_left = {name: node for name, node in new.nodes.items() if name not in found.values()}

    def match(is_same: Callable[[DesignNode, DesignNode], bool]) -> None:
        for before in list(old_left.values()):
            if after := next((node for node in new_left.values() if is_same(before, node)), None):
                found[before.id] = after.id
                del old_left[before.id]
                del new_left[after.id]

    match(lambda before, after: after.id == before.id and _key_of(after) == _key_of(before))
    match(lambda before, after: _key_of(after) == _key_of(before) and _definition(after) == _definition(before))
    old_keys = Counter(map(_key_of, old_left.values()))
    new_keys = Counter(map(_key_of, new_left.values()))
    unshared_keys = {key for key in old_keys if old_keys[key] == new_keys[key] == 1}
    match(lambda before, after: _key_of(after) == _key_of(before) and _key_of(after) in unshared_keys)
    match(lambda before, after: not after.key and after.id == before.id)
    match(lambda before, after: not after.key and _definition(after) == _definition(before))
    return found
