"""What a node is given, and where its result goes."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.model.preview import one_line
from watcher.swarm.context import checked_key
from watcher.swarm.design.expressions import evaluate
from watcher.swarm.values import as_words, checked
from watcher.swarm.workspace import is_run_by_others, parts_of
from watcher.wire.swarms import DesignNode


class OutputTarget(NamedTuple):
    kind: Literal["context", "file"]
    name: str  # a key of the context, or a path in the workspace


class Outputs(NamedTuple):
    files: Json  # by path
    context: Json  # by key


def output_target(to: str) -> OutputTarget:
    if to.startswith("file:"):
        parts = parts_of(to.removeprefix("file:").strip())
        if is_run_by_others(parts) or not to.isprintable():
            raise Refusal(f"an output cannot go to {one_line(to, 60)!r}: other programs run what such files say")
        return OutputTarget("file", "/".join(parts))
    key = to.removeprefix("context.")
    if to.startswith("context.") and key and "." not in key:
        return OutputTarget("context", checked_key(key))
    raise Refusal(f"an output goes to context.NAME (without further dots) or file:PATH, not {one_line(to, 60)!r}")


def outputs_of(node: DesignNode, result: object) -> Outputs:
    """Works out what the node's output mappings make of this result. It writes nothing."""
    outputs = Outputs(files={}, context={})
    for mapping in node.output_mappings:
        target = output_target(mapping.to)
        values = outputs.files if target.kind == "file" else outputs.context
        values[target.name] = checked(evaluate(mapping.source, {"result": result}), target.name)
    return outputs


def input_of(node: DesignNode, scope: Json, before: Mapping[str, object]) -> Json:
    """Gives the node's inputs by name. `before` holds the results of its predecessors."""
    mapped = {mapping.to: evaluate(mapping.source, scope) for mapping in node.input_mappings}
    if node.type == "tool":
        mapped = node.arguments | mapped
    elif node.type == "agent" and not mapped:
        mapped = {"Task": scope["user_input"], **{f"Result of {other}": result for other, result in before.items()}}
    return {name: checked(value, f"the input {name}") for name, value in mapped.items()}


def prompt_of(given: Json) -> str:
    return "\n\n".join(f"## {name}\n\n{as_words(value)}" for name, value in given.items())
