"""An execution as the API and `--json` give it."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from watcher.base.fields import Json
from watcher.swarm.run.execution import Execution
from watcher.wire.swarms import DesignTodo, NodeState


def _with_status(todo: DesignTodo, nodes: Mapping[str, NodeState]) -> DesignTodo:
    """Gives the to-do with the status that follows from its nodes. One without any stays as it was ticked."""
    statuses = {nodes[node].status for node in todo.assigned_node_ids if node in nodes}
    if not statuses:
        return todo
    if "failed" in statuses:
        return replace(todo, status="failed")
    if statuses <= {"done", "skipped"}:
        return replace(todo, status="completed" if "done" in statuses else "skipped")
    return replace(todo, status="in_progress" if statuses & {"running", "done"} else "pending")


def final_nodes(execution: Execution) -> list[str]:
    """Gives the nodes whose results are the run's: the finished ones that no finished node comes after.

    A decision only chooses the way, so it counts only where nothing else has finished.
    """
    if execution.run.status != "done":
        return []
    graph = execution.graph
    done = execution.having("done")
    producers = [node for node in done if graph.nodes[node].type != "decision"] or done
    return [node for node in producers if graph.downstream(node).isdisjoint(producers)]


def _result(execution: Execution, final: list[str]) -> object:
    if len(final) == 1:
        return execution.nodes[final[0]].result
    return execution.results(final) or None


def report_of(execution: Execution) -> Json:
    entries = execution.context.entries()
    final = final_nodes(execution)
    fields = {
        "nodes": list(execution.nodes.values()),
        "context": execution.context.values(),
        "context_entries": {key: {"producer": one.producer, "time": one.time} for key, one in entries.items()},
        "todos": [_with_status(todo, execution.nodes) for todo in execution.design.todos],
        "result": _result(execution, final),
        "result_nodes": final,
        "unpriced_tokens": sum(map(sum, execution.run.unpriced.values())),
    }
    return dict(msgspec.to_builtins(msgspec.structs.asdict(execution.run) | fields))
