"""Every route of swarms, and what they share. The guard has seen the key of all but GET."""

from collections.abc import Awaitable, Callable
from functools import partial

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, Router

from watcher.base.errors import Refusal
from watcher.server.responses import json_response
from watcher.server.swarms import designs, executions, files, previews, settings
from watcher.server.swarms.service import Swarms
from watcher.swarm.design.faults import FaultyDesign

_Handler = Callable[[Swarms, Request], Awaitable[Response]]
_STATUSES = {"no_key": 403, "missing": 404, "conflict": 409, "locked": 409, "too_long": 413, "store": 500}
_FILES: dict[str, dict[str, _Handler]] = {
    "/files": {"GET": files.listed},
    "/previews/{path:path}": {"GET": previews.preview},
    "/frames/{path:path}": {"GET": previews.frame},
    "/files/{path:path}": {"GET": files.read, "PUT": files.write, "DELETE": files.delete},
}
_ROUTES: dict[str, dict[str, _Handler]] = {
    "/api/swarms": {"GET": designs.listed, "POST": designs.create},
    "/api/swarms/{swarm}": {"GET": designs.read, "PUT": designs.update, "DELETE": designs.delete},
    "/api/swarms/{swarm}/versions": {"GET": designs.versions},
    "/api/swarms/{swarm}/design": {"POST": designs.design, "DELETE": designs.cancel_design},
    "/api/swarms/{swarm}/executions": {"POST": executions.create},
    **{"/api/swarms/{swarm}" + path: handlers for path, handlers in _FILES.items()},
    "/api/executions": {"GET": executions.listed},
    "/api/executions/{execution}": {"GET": executions.read, "DELETE": executions.delete},
    "/api/executions/{execution}/actions": {"POST": executions.act},
    "/api/executions/{execution}/design": {"GET": executions.design},
    "/api/executions/{execution}/result": {"GET": previews.result},
    "/api/executions/{execution}/events": {"GET": executions.events},
    "/api/executions/{execution}/zip": {"GET": files.zipped},
    **{"/api/executions/{execution}" + path: handlers for path, handlers in _FILES.items()},
    "/api/swarm-templates": {"GET": designs.templates, "POST": designs.save_template},
    "/api/swarm-templates/{template}": {"DELETE": designs.delete_template},
    "/api/swarm-settings": {"GET": settings.read, "PUT": settings.update},
    "/api/swarm-settings/test": {"POST": settings.try_provider},
    "/api/swarm-settings/servers/{server}": {"PUT": settings.save_server, "DELETE": settings.delete_server},
    "/api/swarm-settings/servers/{server}/test": {"POST": settings.try_server},
}


async def _answer(swarms: Callable[[], Swarms], handlers: dict[str, _Handler], request: Request) -> Response:
    try:
        return await handlers[request.method.replace("HEAD", "GET")](swarms(), request)
    except Refusal as why:
        more = {"faults": msgspec.to_builtins(why.faults)} if isinstance(why, FaultyDesign) else {}
        return json_response({"message": str(why), "code": why.code, **more}, _STATUSES.get(why.code, 400))


def router(swarms: Callable[[], Swarms]) -> Router:
    return Router([Route(path, partial(_answer, swarms, one), methods=list(one)) for path, one in _ROUTES.items()])
