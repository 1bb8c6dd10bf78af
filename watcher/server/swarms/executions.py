"""The routes of executions."""

import asyncio
from pathlib import Path
from typing import Any

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from watcher.base.errors import Refusal
from watcher.server.swarms.bodies import given, reply, whole_number
from watcher.server.swarms.service import Swarms
from watcher.swarm.run.references import bring_references
from watcher.swarm.run.report import report_of
from watcher.swarm.run.starting import check_runnable, count_designing, prepare_test
from watcher.swarm.services.settings import stored_settings
from watcher.swarm.workspace import Workspace
from watcher.wire.swarms import RunAction

_LISTED = 200


class _Start(Struct):
    paused: bool = False
    node_id: str | None = None
    input: dict[str, Any] | None = None


def _reported(swarms: Swarms, execution_id: str, status: int = 200) -> Response:
    return reply(report_of(swarms.executions.load(execution_id)), status)


async def create(swarms: Swarms, request: Request) -> Response:
    start = await given(request, _Start)
    store = swarms.executions
    design = swarms.designs.get(request.path_params["swarm"]).design
    await asyncio.to_thread(check_runnable, design, stored_settings().toolbox, start.node_id)
    swarms.check_room()
    if start.node_id:
        execution, last = prepare_test(store, design, start.node_id, start.input)
    else:
        execution = store.prepare(design)
        last = None
    references = swarms.designs.references(design.id)
    workspace = Workspace(Path(execution.run.workspace))
    if last:
        for files in (Workspace(Path(last.workspace)), references):
            await asyncio.to_thread(files.copy_to, workspace)
    else:
        await asyncio.to_thread(bring_references, references, workspace, store.folder(execution.run.id))
    with swarms.database.writing():
        if not start.node_id:
            count_designing(execution, swarms.designs.take_spending(design.id))
        store.add(execution)
    if not start.paused:
        await swarms.act(execution.run.id, RunAction("the start of this execution", "resume"))
    return _reported(swarms, execution.run.id, 201)


async def listed(swarms: Swarms, request: Request) -> Response:
    swarms.executions.recover()
    most = whole_number(request.query_params.get("limit")) or _LISTED
    return reply({"executions": swarms.executions.runs(request.query_params.get("swarm"), most)})


async def read(swarms: Swarms, request: Request) -> Response:
    swarms.executions.recover()
    run = swarms.executions.run(request.path_params["execution"])
    is_known = run.version == whole_number(request.query_params.get("unless"))
    return Response(status_code=204) if is_known else _reported(swarms, run.id)


async def delete(swarms: Swarms, request: Request) -> Response:
    execution_id = request.path_params["execution"]
    swarms.executions.delete(execution_id)
    await swarms.disconnect(execution_id)
    return Response(status_code=204)


async def act(swarms: Swarms, request: Request) -> Response:
    if refusal := await swarms.act(request.path_params["execution"], await given(request, RunAction)):
        raise Refusal(refusal, "conflict")
    return await read(swarms, request)


async def design(swarms: Swarms, request: Request) -> Response:
    return reply(swarms.executions.load(request.path_params["execution"]).design)


async def events(swarms: Swarms, request: Request) -> Response:
    run = swarms.executions.run(request.path_params["execution"])
    after = request.query_params.get("after")
    return reply({"events": swarms.executions.events(run.id, whole_number(after) or 0)})
