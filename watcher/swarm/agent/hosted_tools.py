"""The tools that we run for an agent: those of the shared context, and those of MCP servers."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.model.calls import mcp_name
from watcher.swarm.agent.job import OUTCOME_UNKNOWN, HostedTool
from watcher.swarm.context import TERMINATE
from watcher.swarm.design.toolbox import OWN_SERVER
from watcher.swarm.services.connections import Connections
from watcher.swarm.services.settings import NOT_SET_UP, McpServer
from watcher.swarm.services.tool_results import Attachment, words_of
from watcher.swarm.values import as_words
from watcher.swarm.workspace import Workspace

_KEY = {"key": {"type": "string"}}
_READ = "Read the context that the agents of this swarm share: one entry, or without a key all of them."
_WRITE = f"Set an entry of the shared context, for other agents. The value {TERMINATE} ends the whole run early."


def _text_result(value: object) -> Json:
    return {"content": [{"type": "text", "text": as_words(value)}]}


def context_tools(read: Callable[[], Json], write: Callable[[str, object], None]) -> list[HostedTool]:
    async def read_context(given: Json) -> Json:
        values = read()
        key = given.get("key")
        if key and key not in values:
            raise Refusal(f"There is no such entry. There are: {', '.join(values) or 'none yet'}")
        return _text_result(values[key] if key else values)

    async def write_context(given: Json) -> Json:
        write(given["key"], given["value"])
        return _text_result("Written.")

    writing = {"type": "object", "properties": _KEY | {"value": {}}, "required": ["key", "value"]}
    return [
        HostedTool(OWN_SERVER, "read_context", _READ, {"type": "object", "properties": _KEY}, read_context),
        HostedTool(OWN_SERVER, "write_context", _WRITE, writing, write_context),
    ]


def _for_model(part: str | Attachment, workspace: Workspace) -> Json:
    """Gives a part of a result as the model gets it: a picture as it is, other binary content as a file's path."""
    if isinstance(part, Attachment) and part.is_picture:
        return {"type": "image", "data": part.base64_data, "mimeType": part.media_type}
    try:
        return {"type": "text", "text": words_of(part, workspace)}
    except Refusal as why:  # as an error, this would invite the model to repeat the call
        return {"type": "text", "text": f"The call was made, but a file in its result could not be saved: {why}"}


async def _call(
    connections: Connections, name: str, server: McpServer, tool: str, workspace: Workspace, given: Json
) -> Json:
    connection = await connections.to(name, server)
    try:
        result = await connection.call(tool, given)
    except Refusal as why:
        raise Refusal(str(why), OUTCOME_UNKNOWN) from None
    content = [_for_model(part, workspace) for part in result.parts]
    return {"content": content or _text_result(result.structured)["content"], "is_error": result.is_error}


async def mcp_tools(
    names: Iterable[str], servers: Mapping[str, McpServer], connections: Connections, workspace: Workspace
) -> list[HostedTool]:
    """Gives the MCP tools among `names`. It refuses if one is missing, so that no agent starts without it."""
    hosted_tools = []
    for full_name in dict.fromkeys(names):
        server, name = mcp_name(full_name)
        if not server:
            continue
        settings = servers.get(server, NOT_SET_UP)
        connection = await connections.to(server, settings)
        tool = await connection.tool(name)
        schema = {"type": "object", "properties": {}} | tool.input_schema
        call = partial(_call, connections, server, settings, name, workspace)
        hosted_tools.append(HostedTool(server, name, tool.description, schema, call, tool.is_repeatable))
    return hosted_tools
