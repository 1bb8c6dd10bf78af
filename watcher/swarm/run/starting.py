"""Makes an execution of a design."""

from collections.abc import Iterable

from watcher.base.errors import Refusal
from watcher.dialects.claude.tools import mcp_name
from watcher.disk.settings_file import own_prices
from watcher.swarm.context import TERMINATE
from watcher.swarm.design.faults import FaultyDesign, faults_of
from watcher.swarm.design.graph import Graph
from watcher.swarm.design.toolbox import Toolbox
from watcher.swarm.extra import require_extra
from watcher.swarm.run.execution import Execution
from watcher.swarm.run.store import Executions
from watcher.swarm.services.access import model_access
from watcher.swarm.values import checked
from watcher.wire.swarms import Design, DesignNode, Run, Spending


def servers_in(design: Design) -> set[str]:
    nodes = design.topology.nodes
    return {mcp_name(tool)[0] for node in nodes for tool in (*node.tools, node.tool)} - {""}


def check_runnable(design: Design, toolbox: Toolbox, only: str | None = None) -> None:
    nodes = Graph(design).nodes
    if only and only not in nodes:
        raise Refusal(f"there is no node {only}")
    if faults := [fault for fault in faults_of(design, toolbox) if not only or fault.node_id in (only, None)]:
        raise FaultyDesign(faults)
    require_means(node for node in nodes.values() if only in (None, node.id))


def require_means(nodes: Iterable[DesignNode]) -> None:
    types = {node.type for node in nodes}
    if types != {"decision"}:
        require_extra()
    if "agent" in types:
        model_access()


def count_designing(execution: Execution, spent: Spending) -> None:
    """Begins a new run's meter with what its design has cost."""
    if spent.tokens:
        run = execution.run
        run.designing, run.cost_usd, run.tokens = spent, spent.cost_usd, spent.tokens
        run.unpriced = dict(spent.unpriced)
        execution.take_up_prices(own_prices())


def prepare_test(executions: Executions, design: Design, node: str, given: object) -> tuple[Execution, Run | None]:
    """That node alone, and the swarm's last run, whose results stand in for what is upstream of it."""
    execution = executions.prepare(design)
    execution.run.tested_node, execution.run.tested_input = node, checked(given, "the input")
    earlier = next((run for run in executions.runs(design.id) if not run.tested_node), None)
    last, upstream = executions.load(earlier.id) if earlier else execution, execution.graph.upstream(node)
    results = last.results(upstream & last.nodes.keys())
    for other in execution.nodes.keys() - {node}:
        execution.skip_by_hand(other)
        execution.nodes[other].result, execution.nodes[other].is_early = results.get(other), False
    for entry in list(last.context.writes.values()):
        if entry.producer in upstream and entry.value != TERMINATE:
            execution.context.write(entry.key, entry.value, entry.producer)
    execution.events.clear()
    return execution, earlier
