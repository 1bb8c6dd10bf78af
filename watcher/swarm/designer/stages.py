"""A new design, in three stages: to-dos, a graph, and a Skill.md for each agent."""

import asyncio
from collections.abc import Mapping

from msgspec import to_builtins

from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.swarm.design.faults import faults_of
from watcher.swarm.design.reading import design_of
from watcher.swarm.design.todos import todo_faults, todo_warnings
from watcher.swarm.design.toolbox import WEB_TOOLS, Toolbox
from watcher.swarm.designer import briefs
from watcher.swarm.designer.answers import Plan, PlannedGraph, Skill
from watcher.swarm.designer.asking import QUESTIONS_AT_ONCE, Designer
from watcher.swarm.services.access import model_access
from watcher.wire.swarms import Design

MAX_REFERENCES = 20
EXCERPT_BYTES = 8000
MAX_TASK_CHARS = 100_000


async def tools_for(design: Design, toolbox: Toolbox) -> Json:
    """Gives the tools that the model may hand out. A tool node needs the schema of its arguments."""
    withheld = ["Bash"] if design.bash == "off" else []
    access = await asyncio.to_thread(model_access)
    if access.provider == "ollama":  # nothing leaves the machine unless a person says so
        withheld += WEB_TOOLS
    tools: Json = {name: words for name, words in toolbox.described().items() if name not in withheld}
    for server, listed in toolbox.servers.items():
        tools |= {f"mcp__{server}__{tool.name}": to_builtins(tool) for tool in listed or ()}
    return tools


def _with_plan(design: Design, plan: Plan) -> Design:
    return design_of(to_builtins(design) | {"name": design.name or plan.name, "todos": to_builtins(plan.todos)})


def _with_graph(design: Design, graph: PlannedGraph) -> Design:
    todos = [
        to_builtins(todo) | {"assignedNodeIds": [node.id for node in graph.nodes if todo.id in node.todos]}
        for todo in design.todos
    ]
    parts = {"topology": to_builtins(graph), "global_supervisor_agent": None, "global_prompt": graph.supervisor_prompt}
    return design_of(to_builtins(design) | {"todos": todos} | parts)


def _graph_faults(design: Design, toolbox: Toolbox, offered: Json) -> list[str]:
    faults = [fault.message for fault in faults_of(design, toolbox)] + todo_warnings(design)
    withheld = toolbox.described().keys() - offered.keys()
    for node in design.topology.nodes:
        faults += [f"{node.id}: {tool} is not on the list" for tool in withheld.intersection(node.tools)]
    return faults


async def make_design(designer: Designer, references: Mapping[str, bytes], toolbox: Toolbox) -> None:
    """Does the stages that the design still lacks, and saves each. `references` holds the start of each file."""
    task = designer.design.task_description
    if not 0 < len(task.strip()) <= MAX_TASK_CHARS:
        raise Refusal(f"describe the task, in at most {MAX_TASK_CHARS:,} characters")
    tools = await tools_for(designer.design, toolbox)
    given: Json = {"Task": task}
    for name, start in references.items():
        given[f"The beginning of the reference file {name}"] = start.decode(errors="replace").replace("\0", "")
    given["Tools"] = list(tools)
    if not (designer.design.todos or designer.design.topology.nodes):
        await _plan_todos(designer, given)
    given["To-dos"] = to_builtins(designer.design.todos)
    if not designer.design.topology.nodes:
        await _draw_graph(designer, given, toolbox, tools)
    await _write_skills(designer, given | {"The swarm": to_builtins(designer.design.topology)})


async def _plan_todos(designer: Designer, given: Json) -> None:
    def faults(plan: Plan) -> list[str]:
        return [fault.message for fault in todo_faults(_with_plan(designer.design, plan))]

    designer.reach("todos")
    plan = await designer.answer("To-dos", briefs.TODOS, given, Plan, faults)
    designer.save(_with_plan(designer.design, plan))


async def _draw_graph(designer: Designer, given: Json, toolbox: Toolbox, tools: Json) -> None:
    def faults(graph: PlannedGraph) -> list[str]:
        return _graph_faults(_with_graph(designer.design, graph), toolbox, tools)

    designer.reach("graph")
    graph = await designer.answer("Graph", briefs.GRAPH, given | {"Tools": tools}, PlannedGraph, faults)
    designer.save(_with_graph(designer.design, graph))


async def _write_skills(designer: Designer, given: Json) -> None:
    agents = [node for node in designer.design.topology.nodes if node.type == "agent"]
    unskilled = {node.id for node in agents if not node.skill_markdown}
    room = asyncio.Semaphore(QUESTIONS_AT_ONCE)
    failures: list[Refusal] = []

    async def write(node_id: str) -> None:
        """Writes one skill. After a failure no other begins, but those under way finish, as they are paid for."""
        async with room:
            if failures:
                return
            try:
                question = given | {"Write the Skill.md of": node_id}
                skill = await designer.answer(f"Skill of {node_id}", briefs.SKILL, question, Skill, lambda _: [])
            except Refusal as why:
                failures.append(why)
                return
        design = designer.design
        for node in design.topology.nodes:
            if node.id == node_id:
                node.skill_markdown = node.skill_markdown or skill.skill_markdown
        designer.save(design)
        unskilled.remove(node_id)
        designer.reach("skills", len(agents) - len(unskilled), len(agents))

    designer.reach("skills", len(agents) - len(unskilled), len(agents))
    try:
        async with asyncio.TaskGroup() as group:
            for node in (node for node in agents if node.id in unskilled):
                group.create_task(write(node.id))
    except* Refusal as errors:  # of the store
        raise errors.exceptions[0] from None
    if failures:
        raise failures[0]
