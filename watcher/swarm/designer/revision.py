"""A change that is asked for in words. The model names only what changes, so edits by hand stay."""

from msgspec import UNSET, to_builtins

from watcher.base.fields import Json
from watcher.swarm.design.faults import faults_of
from watcher.swarm.design.reading import design_of
from watcher.swarm.design.todos import drop_lost_dependencies
from watcher.swarm.design.toolbox import Toolbox
from watcher.swarm.designer import briefs
from watcher.swarm.designer.answers import Revision
from watcher.swarm.designer.asking import Designer
from watcher.swarm.designer.stages import tools_for
from watcher.wire.swarms import Design


def _merged(old: list[Json], changes: list[Json], removed: list[str]) -> list[Json]:
    by_id = {one["id"]: one for one in old if one["id"] not in removed}
    for change in changes:
        by_id[change["id"]] = by_id.get(change["id"], {}) | change
    return list(by_id.values())


def _applied(design: Design, revision: Revision) -> Design:
    raw = to_builtins(design)
    gone = set(revision.remove_nodes) - {node.id for node in revision.nodes}
    cut = {(edge.source, edge.target) for edge in (*revision.remove_edges, *revision.add_edges)}
    kept = [
        edge
        for edge in design.topology.edges
        if (edge.source, edge.target) not in cut and edge.source not in gone and edge.target not in gone
    ]
    raw["topology"] = {
        "nodes": _merged(raw["topology"]["nodes"], to_builtins(revision.nodes), revision.remove_nodes),
        "edges": to_builtins([*kept, *revision.add_edges]),
    }
    raw["todos"] = _merged(raw["todos"], to_builtins(revision.todos), revision.remove_todos)
    if revision.supervisor_prompt == "":
        raw["global_supervisor_agent"] = None
    elif revision.supervisor_prompt is not UNSET:
        raw["global_supervisor_agent"] = (raw["global_supervisor_agent"] or {}) | {"prompt": revision.supervisor_prompt}
    revised = design_of(raw)
    drop_lost_dependencies(revised)
    return revised


async def revise(designer: Designer, words: str, toolbox: Toolbox) -> None:
    def new_faults(revision: Revision) -> list[str]:
        before = designer.design
        after = _applied(designer.design, revision)
        known = faults_of(before, toolbox)
        ids = {node.id for node in before.topology.nodes}
        new = [node for node in after.topology.nodes if node.id not in ids and node.type == "agent"]
        unskilled = (f"{node.id} has no skillMarkdown" for node in new if not node.skill_markdown)
        return [*(fault.message for fault in faults_of(after, toolbox) if fault not in known), *unskilled]

    design = designer.design
    given = {"The design": to_builtins(design), "Tools": await tools_for(design, toolbox), "What to change": words}
    revision = await designer.answer("Revision", briefs.REVISION, given, Revision, new_faults)
    designer.save(_applied(designer.design, revision))
