"""The routes of a design's reference files and of a run's workspace. A file is only ever sent as a download."""

import asyncio
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from watcher.base.errors import Refusal
from watcher.base.zones import zone_named
from watcher.disk.files import printable
from watcher.model.preview import one_line
from watcher.server.responses import body_of
from watcher.server.swarms.bodies import reply
from watcher.server.swarms.service import Swarms
from watcher.swarm.workspace import MAX_FILE_BYTES, MAX_FILES, Workspace, parts_of

_DOWNLOAD = {"content-disposition": "attachment", "content-security-policy": "sandbox; default-src 'none'"}
_CHUNK_BYTES = 1 << 20


def workspace_of(swarms: Swarms, request: Request) -> Workspace:
    if swarm_id := request.path_params.get("swarm"):
        return swarms.designs.references(swarm_id)
    run = swarms.executions.run(request.path_params["execution"])
    if not (request.scope.get("has_key") or Path(run.workspace).is_relative_to(swarms.executions.folder(run.id))):
        raise Refusal("this workspace is a folder of the user's own, which only the control key reads", "no_key")
    return Workspace(Path(run.workspace))


async def listed(swarms: Swarms, request: Request) -> Response:
    files = await asyncio.to_thread(workspace_of(swarms, request).files)
    return reply({"files": [{"path": printable(path), "size": size} for path, size in files]})


async def read(swarms: Swarms, request: Request) -> Response:
    content = await asyncio.to_thread(workspace_of(swarms, request).read, request.path_params["path"])
    return Response(content, headers=_DOWNLOAD, media_type="application/octet-stream")


async def write(swarms: Swarms, request: Request) -> Response:
    workspace = workspace_of(swarms, request)
    content = await body_of(request, MAX_FILE_BYTES)
    path = request.path_params["path"]
    files = await asyncio.to_thread(workspace.files)
    if "replace" not in request.query_params and any(file.path == "/".join(parts_of(path)) for file in files):
        raise Refusal(f"there is a file {one_line(path, 80)} already", "conflict")
    if len(files) >= MAX_FILES:
        raise Refusal(f"it has {MAX_FILES} files already", "too_long")
    await asyncio.to_thread(workspace.write, path, content)
    return await listed(swarms, request)


async def delete(swarms: Swarms, request: Request) -> Response:
    workspace_of(swarms, request).delete(request.path_params["path"])
    return await listed(swarms, request)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk


async def zipped(swarms: Swarms, request: Request) -> Response:
    design = msgspec.json.format(msgspec.json.encode(swarms.executions.load(request.path_params["execution"]).design))
    try:
        file = tempfile.TemporaryFile()  # noqa: SIM115
        await asyncio.to_thread(workspace_of(swarms, request).write_zip, design, file)
    except OSError as error:
        raise Refusal(f"cannot write the ZIP: {error.strerror}", "store") from None
    name = f"swarm-{datetime.now(UTC).astimezone(zone_named(swarms.timezone)):%Y%m%d-%H%M%S}.zip"
    headers = {"content-disposition": f'attachment; filename="{name}"', "content-length": str(file.tell())}
    return StreamingResponse(_chunks(file), headers=headers, media_type="application/zip")
