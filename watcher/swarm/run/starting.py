"""Makes an execution of a design."""

from collections.abc import Iterable

from watcher.base.errors import Refusal
from watcher.storage.settings_file import own_prices
from watcher.swarm.context import TERMINATE
from watcher.swarm.design.faults import FaultyDesign, faults_of
from watcher.swarm.design.graph import Graph
from watcher.swarm.design.toolbox import Toolbox, server_of
from watcher.swarm.extra import require_extra
from watcher.swarm.run.execution import Execution
from watcher.swarm.run.store import Executions
from watcher.swarm.services.access import model_access
from watcher.swarm.values import checked
from watcher.wire.swarms import Design, DesignNode, Run, Spending


def servers_in(design: Design) -> set[str]:
    """Gives the names of the MCP servers that the design uses."""
    tools = (tool for node in design.topology.nodes for tool in (*node.tools, node.tool))
    return {server_of(tool) for tool in tools} - {""}


def check_runnable(design: Design, toolbox: Toolbox, only: str | None = None) -> None:
    """Refuses a design that cannot run here. With `only`, just that node is to run."""
    nodes = Graph(design).nodes
    if only and only not in nodes:
        raise Refusal(f"there is no node {only}")
    if faults := [fault for fault in faults_of(design, toolbox) if not only or fault.node_id in (only, None)]:
        raise FaultyDesign(faults)
    require_means(node for node in nodes.values() if only in (None, node.id))


def require_means(nodes: Iterable[DesignNode]) -> None:
    """Refuses unless the libraries and the model that these nodes need are at hand."""
    types = {node.type for node in nodes}
    if types != {"decision"}:
        require_extra()
    if "agent" in types:
        model_access()


def count_designing(execution: Execution, spent: Spending) -> None:
    """Begins a new run's meter with what its design has cost."""
    if spent.tokens:
        run = execution.run
        run.designing = spent
        run.cost_usd = spent.cost_usd
        run.tokens = spent.tokens
        run.unpriced = dict(spent.unpriced)
        execution.take_up_prices(own_prices())


def prepare_test(executions: Executions, design: Design, node: str, given: object) -> tuple[Execution, Run | None]:
    """Gives an execution of that node alone, and the swarm's last run, whose results stand in for those upstream."""
    execution = executions.prepare(design)
    execution.run.tested_node = node
    execution.run.tested_input = checked(given, "the input")
    earlier = next((run for run in executions.runs(design.id) if not run.tested_node), None)
    last = executions.load(earlier.id) if earlier else execution
    upstream = execution.graph.upstream(node)
    results = last.results(upstream & last.nodes.keys())
    for other in execution.nodes.keys() - {node}:
        execution.skip_by_hand(other)
        execution.nodes[other].result = results.get(other)
        execution.nodes[other].is_early = False
    for entry in list(last.context.writes.values()):
        if entry.producer in upstream and entry.value != TERMINATE:
            execution.context.write(entry.key, entry.value, entry.producer)
    execution.events.clear()
    return execution, earlier
