"""What each type of node does."""

import asyncio
import uuid
from contextlib import aclosing
from pathlib import Path

from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.dialects.claude.tools import mcp_name
from watcher.model.preview import one_line
from watcher.swarm.agent.job import DEFAULT_NODE_SECONDS, DEFAULT_TURNS, RESUMED, Job
from watcher.swarm.design.expressions import evaluate
from watcher.swarm.design.mappings import input_of, output_target, prompt_of
from watcher.swarm.design.todos import todos_for
from watcher.swarm.extra import load
from watcher.swarm.run.attempt import Attempt
from watcher.swarm.run.execution import Execution
from watcher.swarm.services.access import model_access
from watcher.swarm.services.connections import Connections
from watcher.swarm.services.settings import NOT_SET_UP, mcp_servers
from watcher.swarm.values import as_words, checked
from watcher.swarm.workspace import Workspace
from watcher.wire.swarms import DesignNode

_SETTING = """

You are one agent of a swarm. The current folder is its workspace, which the other agents share; use no file outside it.
Nobody can answer a question. Your last message is your result, and is all that the next agents get from you."""
_SUPERVISING = "You supervise a swarm of agents. Read what they have produced, and write the final result of the task."


def _feeding(execution: Execution, node: str) -> list[str]:
    """Its predecessors. A decision only chooses the way, so those before it count too."""
    found, unseen = dict[str, None](), list(execution.graph.before[node])
    while unseen:
        if (other := unseen.pop(0)) not in found:
            found[other] = None
            unseen += execution.graph.before[other] if execution.graph.nodes[other].type == "decision" else ()
    return list(found)


def given_to(execution: Execution, node: DesignNode) -> Json:
    if isinstance(chosen := execution.run.tested_input, dict):
        return node.arguments | chosen
    given = input_of(node, execution.scope(), execution.results(_feeding(execution, node.id)))
    if node.type == "agent" and (todos := todos_for(execution.design, node.id)):
        given["Your to-dos"] = todos
    return given


async def _as_agent(attempt: Attempt, given: Json, connections: Connections) -> object:
    if fault := attempt.budget_fault():
        raise Refusal(fault, "budget")
    await load("watcher.swarm.agent.session", "watcher.swarm.agent.hosted_tools")
    from watcher.swarm.agent.hosted_tools import context_tools, mcp_tools
    from watcher.swarm.agent.session import AgentSession

    execution, node = attempt.execution, attempt.node
    run, design = execution.run, execution.design
    access = await asyncio.to_thread(model_access)
    hosted_tools = []
    if any(mcp_name(tool)[0] for tool in node.tools):
        servers = await asyncio.to_thread(mcp_servers, run.mcp_config)
        hosted_tools = await mcp_tools(node.tools, servers, connections, Workspace(Path(run.workspace)))
    state = attempt.state
    if not (state.resumes and state.run_id):
        state.run_id, state.next_prompt = str(uuid.uuid4()), None
        state.has_had_effects = False
    attempt.save()  # after a crash, the session must be found again
    role = f"You are {node.name or node.id}. {node.role}".strip()
    job = Job(
        title=one_line(f"{node.name or node.id} · {run.name}", 100),
        session_id=state.run_id,
        resumes=state.resumes,
        access=access,
        workspace=Path(run.workspace).resolve(),
        system=(node.skill_markdown or (_SUPERVISING if node.id == execution.graph.supervisor else role)) + _SETTING,
        prompt=prompt_of(given),
        model=node.model or design.model_used,
        next_prompt=state.next_prompt or RESUMED,
        side_by_side=min(design.max_parallel, len(design.topology.nodes)),
        request_seconds=design.request_timeout_seconds,
        tools=[tool for tool in node.tools if not mcp_name(tool)[0]],
        hosted_tools=[*hosted_tools, *context_tools(execution.context.values, attempt.write_context)],
        bash=design.bash,
        schema=node.output_schema,
        max_turns=node.max_turns or DEFAULT_TURNS,
        seconds=node.timeout_seconds or DEFAULT_NODE_SECONDS,
    )
    attempt.session = AgentSession(job, attempt)
    return await attempt.session.run()


async def _as_tool(attempt: Attempt, given: Json) -> object:
    await load("watcher.swarm.services.mcp_client")
    from watcher.swarm.services.mcp_client import value_of

    run, node = attempt.execution.run, attempt.node
    (server, tool), seconds = mcp_name(node.tool), node.timeout_seconds
    servers = await asyncio.to_thread(mcp_servers, run.mcp_config)
    attempt.doing(None, node.tool)
    try:
        async with asyncio.timeout(seconds):
            connection = await attempt.connections.to(server, servers.get(server, NOT_SET_UP))
            if not (await connection.tool(tool)).is_repeatable:
                attempt.open_call(node.id, node.tool, given)
            result = await connection.call(tool, given)
    except TimeoutError:
        raise Refusal(f"it reached its limit of {seconds:g} seconds") from None
    if result.is_error:
        attempt.close_call(node.id)
    try:
        value = value_of(result, Workspace(Path(run.workspace)))
        attempt.keep_answer(value)
    except Refusal as why:
        attempt.lose_result(why)
        raise
    return value


async def perform(attempt: Attempt) -> object:
    execution, node, state = attempt.execution, attempt.node, attempt.state
    if node.type == "decision":
        return evaluate(node.condition, execution.scope() | (execution.run.tested_input or {}))
    answer = state.result if state.is_answered else await _new_answer(attempt)
    try:
        _outputs_of(node, answer)
    except Refusal as why:
        if not attempt.state.is_answered:
            raise
        raise Refusal(f"{why}; its answer is kept: mend its output mapping, or rerun it for another") from None
    return answer


async def _new_answer(attempt: Attempt) -> object:
    node = attempt.node
    given = given_to(attempt.execution, node)
    attempt.state.input = given
    if node.type == "tool":
        return await _as_tool(attempt, given)
    async with aclosing(Connections()) as connections:
        return await _as_agent(attempt, given, connections)


def _outputs_of(node: DesignNode, result: object) -> dict[str, Json]:
    outputs: dict[str, Json] = {"file": {}, "context": {}}
    for mapping in node.output_mappings:
        kind, name = output_target(mapping.to)
        outputs[kind][name] = checked(evaluate(mapping.source, {"result": result}), name)
    return outputs


def finish(execution: Execution, node: DesignNode, result: object) -> None:
    """Carries out its output mappings, and ends it."""
    result = checked(result, "a result")
    outputs = _outputs_of(node, result)
    execution.context.check_room(outputs["context"], node.id)
    for path, value in outputs["file"].items():
        Workspace(Path(execution.run.workspace)).write(path, as_words(value).encode())
        execution.note(node.id, "file", path)
    for key, value in outputs["context"].items():
        execution.context.write(key, value, node.id)
        execution.note(node.id, "context", key)
    execution.end(node.id, "done", result)
