"""Writes swarm.json, which holds the design of the swarm that really ran."""

from collections import defaultdict
from typing import IO

import orjson

from watcher.base.inert_json import inert_json
from watcher.export.context import ExportContext
from watcher.index.clock import LATEST
from watcher.index.thread import Thread
from watcher.views.agents import in_start_order, tools_used, type_and_description
from watcher.views.session_at import SessionAt
from watcher.views.texts import instruction_of
from watcher.wire.exports import Swarm, SwarmNode
from watcher.wire.summary import TodoItem


def _overlapping(siblings: list[Thread]) -> list[list[Thread]]:
    """Gives the groups of two or more agents whose work overlapped in time."""
    groups: list[list[Thread]] = []
    group_end = -1
    for agent in sorted((sibling for sibling in siblings if sibling.first_time), key=lambda agent: agent.first):
        if agent.first >= group_end:
            groups.append([])
        groups[-1].append(agent)
        group_end = max(group_end, agent.last(LATEST))
    return [group for group in groups if len(group) > 1]


def swarm_of(moment: SessionAt, run_id: str, todos: list[TodoItem]) -> Swarm:
    agents = in_start_order(moment.shown())
    main = moment.session.main
    children: defaultdict[Thread, list[Thread]] = defaultdict(list)
    for agent in agents[1:]:
        children[moment.topology.anchors[agent].parent].append(agent)
    groups = [group for siblings in children.values() for group in _overlapping(siblings)]
    group_of = {agent: index for index, group in enumerate(groups) for agent in group}

    def node(agent: Thread) -> SwarmNode:
        role, description = type_and_description(moment, agent)
        return {
            "id": agent.id,
            "name": description or role,
            "role": role,
            "skillMarkdown": instruction_of(agent),
            "tools": list(tools_used(moment, agent)),
            "parallelGroup": group_of.get(agent),
        }

    return {
        "schema": 1,
        "id": run_id,
        "createdAt": main.first_time,
        "taskDescription": instruction_of(main),
        "modelUsed": main.usage.latest(LATEST)[0] or None,
        "todos": todos,
        "topology": {
            "nodes": [node(agent) for agent in agents],
            "edges": [{"source": parent.id, "target": child.id} for parent in children for child in children[parent]],
            "parallelGroups": [[agent.id for agent in group] for group in groups],
        },
    }


def write_swarm(context: ExportContext, out: IO[bytes]) -> None:
    out.write(inert_json(swarm_of(context.moment, context.id, context.summary["todos"]), option=orjson.OPT_INDENT_2))
