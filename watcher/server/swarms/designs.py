"""The routes of designs and templates."""

import asyncio

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from watcher.analysis.todos import todos_section
from watcher.base.errors import Refusal
from watcher.export.swarm_json import swarm_of
from watcher.server.responses import body_of
from watcher.server.swarms.bodies import given, reply, whole_number
from watcher.server.swarms.service import Swarms
from watcher.swarm.design.faults import FATAL, FaultyDesign, faults_of
from watcher.swarm.design.reading import MAX_DESIGN_BYTES, OpenedDesign, open_design
from watcher.swarm.design.store import StoredDesign, bundled_templates
from watcher.swarm.design.todos import todo_warnings
from watcher.swarm.extra import require_extra
from watcher.swarm.services.access import model_access
from watcher.swarm.services.settings import stored_settings


class _Wish(Struct):
    words: str | None = None


def _described(swarms: Swarms, stored: StoredDesign, notices: list[str], status: int = 200) -> Response:
    about = {
        "revision": stored.revision,
        "saved_at": stored.saved_at,
        "faults": faults_of(stored.design, stored_settings().toolbox),
        "notices": notices,
        "warnings": todo_warnings(stored.design),
        "designing": swarms.designing(stored.design.id),
    }
    return reply(msgspec.to_builtins(stored.design) | about, status)


async def _of_session(swarms: Swarms, run_id: str) -> bytes:
    if (session := await swarms.hub.open(run_id)) is None:
        raise Refusal("no such session", "missing")
    await session.indexed.wait()
    if session.reader is None:
        raise Refusal("its log cannot be read", "missing")
    moment = session.moment()
    return msgspec.json.encode(swarm_of(moment, run_id, todos_section(moment)["todos"]))


async def _opened(request: Request, data: bytes | None = None) -> OpenedDesign:
    toolbox = stored_settings().toolbox
    opened = open_design(data or await body_of(request, MAX_DESIGN_BYTES), toolbox, "import" in request.query_params)
    if fatal := [fault for fault in faults_of(opened.design, toolbox) if fault.code in FATAL]:
        raise FaultyDesign(fatal)
    return opened


async def listed(swarms: Swarms, _: Request) -> Response:
    return reply({"swarms": swarms.designs.listed()})


async def create(swarms: Swarms, request: Request) -> Response:
    run_id = request.query_params.get("session")
    design, notices = await _opened(request, await _of_session(swarms, run_id) if run_id else None)
    template_id = request.query_params.get("template")
    files = swarms.designs.template_files(template_id) if template_id else None
    stored = swarms.designs.create(design)
    if files:
        await asyncio.to_thread(files.copy_to, swarms.designs.references(stored.design.id))
    return _described(swarms, stored, notices, 201)


async def read(swarms: Swarms, request: Request) -> Response:
    revision = whole_number(request.query_params.get("revision"))
    return _described(swarms, swarms.designs.get(request.path_params["swarm"], revision), [])


async def update(swarms: Swarms, request: Request) -> Response:
    design, notices = await _opened(request)
    design.id = request.path_params["swarm"]
    seen = whole_number(request.query_params.get("revision"))
    return _described(swarms, swarms.designs.update(design, seen, "replaces" in request.query_params), notices)


async def delete(swarms: Swarms, request: Request) -> Response:
    swarm_id = request.path_params["swarm"]
    await swarms.cancel_design(swarm_id)
    stored = swarms.designs.get(swarm_id)
    swarms.designs.delete(swarm_id)
    return _described(swarms, stored, [])


async def versions(swarms: Swarms, request: Request) -> Response:
    return reply({"versions": swarms.designs.versions(swarms.designs.get(request.path_params["swarm"]).design.id)})


async def design(swarms: Swarms, request: Request) -> Response:
    words = ((await given(request, _Wish)).words or "").strip()
    require_extra()
    await asyncio.to_thread(model_access)
    stored = swarms.designs.get(request.path_params["swarm"])
    swarms.design(stored.design.id, words)
    return _described(swarms, stored, [], 202)


async def cancel_design(swarms: Swarms, request: Request) -> Response:
    await swarms.cancel_design(request.path_params["swarm"])
    return await read(swarms, request)


async def templates(swarms: Swarms, _: Request) -> Response:
    bundled = bundled_templates()
    found = swarms.designs.templates().items()
    return reply({"templates": [msgspec.to_builtins(one) | {"is_own": name not in bundled} for name, one in found]})


async def save_template(swarms: Swarms, request: Request) -> Response:
    """Saves a design as a template, with the reference files of the stored design that has its id."""
    designs = swarms.designs
    design = (await _opened(request)).design
    references = designs.references(design.id) if designs.find(design.id) else None
    template = designs.save_template(design)
    if references:
        await asyncio.to_thread(references.copy_to, designs.template_files(template.id))
    return reply(template, 201)


async def delete_template(swarms: Swarms, request: Request) -> Response:
    swarms.designs.delete_template(request.path_params["template"])
    return Response(status_code=204)
