"""Previews a file of a workspace. Nothing in the file runs."""

import asyncio
import base64
import csv
import html
import io
import json
import mimetypes
import posixpath
import re
from contextlib import suppress
from itertools import islice
from pathlib import PurePosixPath
from urllib.parse import unquote

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.model.parts import Part
from watcher.render.plain import MAX_IMAGE_CHARS
from watcher.render.renderer import Renderer
from watcher.server.swarms.bodies import reply, whole_number
from watcher.server.swarms.files import workspace_of
from watcher.server.swarms.service import Swarms
from watcher.swarm.values import as_words
from watcher.swarm.workspace import Workspace
from watcher.wire.enums import Form

_ROWS = 200
_COLUMNS = 30
_CELL_CHARS = 200
_IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")
_FORMS: dict[str, Form] = {".md": "markdown", ".txt": "text", "": "text"}
_FRAMED = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
# Where an attribute or a style names a picture. The page shows in a sandbox, so a wrong match does no harm.
_PICTURE = re.compile(
    rb"""(?i)(?P<before>\b(?:src|href|poster)\s{0,9}=\s{0,9}["']?|\burl\(\s{0,9}["']?)"""
    rb"""(?P<path>[^"'<>():?#\n]{1,300}?\.(?:png|jpe?g|gif|webp|svg))(?:\?[^"'<>()\s]{0,100})?(?=["'\s>)])"""
)
_MAX_PICTURE_BYTES = 20 << 20  # of all in one page


def _data_address(kind: str | None, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _with_pictures(workspace: Workspace, path: str) -> bytes:
    """Gives an HTML file with the workspace's pictures put into it, since its frame may fetch nothing."""
    room = _MAX_PICTURE_BYTES

    def inlined(found: re.Match[bytes]) -> bytes:
        nonlocal room
        named = unquote(html.unescape(found["path"].decode(errors="replace")))
        try:
            picture = posixpath.normpath(posixpath.join(posixpath.dirname(path), named)).lstrip("/")
            content = workspace.read(picture) if room > 0 else b""
        except Refusal:
            return found[0]
        room -= len(content)
        if room <= 0:
            return found[0]
        kind, _ = mimetypes.guess_type(named)
        return found["before"] + _data_address(kind, content).encode()

    return _PICTURE.sub(inlined, workspace.read(path))


def _table(text: str) -> Json:
    """Gives the first rows of a CSV file.

    The separator is the one that gives the head most columns, since spreadsheets in much of Europe save semicolons.
    """
    delimiter = max(",\t;", key=lambda one: len(next(csv.reader(io.StringIO(text, newline=""), delimiter=one), [])))
    rows = list(islice(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter), _ROWS + 1))
    is_cut = len(rows) > _ROWS or any(len(row) > _COLUMNS for row in rows)
    return {"rows": [[cell[:_CELL_CHARS] for cell in row[:_COLUMNS]] for row in rows[:_ROWS]], "is_cut": is_cut}


def _preview(renderer: Renderer, path: str, content: bytes, page: int, can_frame: bool) -> Json:
    """Gives the preview of a file, which is empty if the file cannot be shown."""
    suffix = PurePosixPath(path).suffix.lower()
    kind, _ = mimetypes.guess_type(path)
    if kind in _IMAGES:  # in an <img>, an SVG runs no script and fetches nothing
        address = _data_address(kind, content)
        return {"image": address} if len(address) <= MAX_IMAGE_CHARS else {}
    if kind == "text/html" and can_frame:
        return {"is_framed": True}
    try:
        text = content.decode(json.detect_encoding(content))  # UTF-8, or what a byte order mark names
    except UnicodeDecodeError:
        return {} if b"\0" in content else {"is_not_unicode": True}
    if "\0" in text:
        return {}
    with suppress(csv.Error, ValueError, RecursionError):  # then it shows as text
        if suffix in (".csv", ".tsv"):
            return _table(text)
        if suffix == ".json":
            text = msgspec.json.format(text)
    return {"part": renderer.render(Part("", _FORMS.get(suffix, "code"), text, path, 1), page)}


async def preview(swarms: Swarms, request: Request) -> Response:
    path = request.path_params["path"]
    page = whole_number(request.query_params.get("page")) or 0
    workspace = workspace_of(swarms, request)
    content = await asyncio.to_thread(workspace.read, path)
    can_frame = workspace.folder.is_relative_to(swarms.database.folder)  # a frame cannot send the key
    return reply(await asyncio.to_thread(_preview, swarms.renderer, path, content, page, can_frame))


async def result(swarms: Swarms, request: Request) -> Response:
    """Gives the result of one node, as Markdown."""
    nodes = swarms.executions.load(request.path_params["execution"]).nodes
    if (state := nodes.get(request.query_params.get("node", ""))) is None:
        raise Refusal("no such node", "missing")
    words = as_words(state.result)
    page = whole_number(request.query_params.get("page")) or 0
    return reply({"parts": [await asyncio.to_thread(swarms.renderer.render, Part("", "markdown", words), page)]})


async def frame(swarms: Swarms, request: Request) -> Response:
    content = await asyncio.to_thread(_with_pictures, workspace_of(swarms, request), request.path_params["path"])
    return Response(content, headers={"content-security-policy": _FRAMED}, media_type="text/html")
