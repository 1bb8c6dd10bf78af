"""What an MCP tool answers, and how that becomes a text or a node's result."""

import base64
import hashlib
import mimetypes
from contextlib import suppress
from typing import NamedTuple

import orjson

from watcher.base.errors import Refusal
from watcher.model.preview import one_line
from watcher.swarm.workspace import Workspace


class Attachment(NamedTuple):
    """A picture or other binary content in a tool's answer."""

    base64_data: str
    media_type: str | None
    is_picture: bool = False


class ToolResult(NamedTuple):
    parts: list[str | Attachment]
    structured: object = None
    is_error: bool = False


def _saved(attachment: Attachment, workspace: Workspace) -> str:
    """Writes the attachment into the workspace, and gives its path there."""
    try:
        content = base64.b64decode(attachment.base64_data)
    except ValueError:
        raise Refusal("the tool sent a file that is not base64") from None
    extension = mimetypes.guess_extension(attachment.media_type or "") or ""
    path = f"tool-files/{hashlib.sha256(content).hexdigest()[:12]}{extension}"
    workspace.write(path, content)
    return path


def words_of(part: str | Attachment, workspace: Workspace) -> str:
    """Gives a text as it is, and for an attachment the path at which it has been saved."""
    return part if isinstance(part, str) else _saved(part, workspace)


def value_of(result: ToolResult, workspace: Workspace) -> object:
    """Gives a tool node's result: the structured value, else the text, read as JSON if it is an object or a list."""
    words = "\n".join(words_of(part, workspace) for part in result.parts)
    if result.is_error:
        raise Refusal(f"the tool failed: {one_line(words, 1000)}")
    if isinstance(result.structured, dict) and result.structured.keys() == {"result"}:
        return result.structured["result"]  # the official servers wrap a value that is no object
    if result.structured is not None:
        return result.structured
    with suppress(ValueError):
        parsed = orjson.loads(words)
        if isinstance(parsed, dict | list):
            return parsed
    return words
