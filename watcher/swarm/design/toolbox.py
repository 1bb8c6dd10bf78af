"""The tools that a node can have."""

from collections.abc import Mapping

from msgspec import Struct

from watcher.base.fields import Json
from watcher.model.calls import mcp_name

BUILT_IN = {
    "Read": "Reads a file of the workspace",
    "Write": "Writes a file in the workspace",
    "Edit": "Changes a file of the workspace",
    "Glob": "Finds files by name",
    "Grep": "Searches in files",
    "WebSearch": "Searches the web",
    "WebFetch": "Reads a web page; a person allows each site",
    "Bash": "Runs a command; it may be off, or need a person's approval each time",
}
WEB_TOOLS = ("WebSearch", "WebFetch")
# Every agent has this server's tools, for the shared context.
OWN_SERVER = "swarm"


def server_of(tool: str) -> str:
    """Gives the MCP server that a tool's name holds, which is empty for a built-in tool."""
    server, _ = mcp_name(tool)
    return server


class McpTool(Struct):
    name: str
    description: str
    input_schema: Json
    is_repeatable: bool = False  # its server marks it as read-only or idempotent


class Toolbox(Struct, frozen=True):
    # None for a server that has not answered: what it has then shows only when a node runs.
    servers: Mapping[str, list[McpTool] | None] = {}

    def lack(self, tool: str) -> str | None:
        """Says why a node cannot have this tool, or gives None if it can."""
        server, name = mcp_name(tool)
        if not server:
            return None if tool in BUILT_IN else f"there is no tool {tool!r}"
        if server not in self.servers:
            return f"{tool} needs the MCP server {server}, which is not set up"
        known = self.servers[server]
        if known is None or any(one.name == name for one in known):
            return None
        return f"{server} has no tool {name!r}"

    def described(self) -> dict[str, str]:
        listed = ((server, tool) for server, tools in self.servers.items() for tool in tools or ())
        return BUILT_IN | {f"mcp__{server}__{tool.name}": tool.description for server, tool in listed}
