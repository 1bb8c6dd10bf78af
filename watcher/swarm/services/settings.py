"""The model's provider and the MCP servers that the user has set up. Their secrets are kept by keys.py."""

import os
import re
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from watcher.base.errors import Refusal
from watcher.base.fields import as_object, as_text
from watcher.base.state_files import StateFile, config_path
from watcher.model.preview import one_line
from watcher.swarm.design.reading import MAX_DESIGN_BYTES, parse_json
from watcher.swarm.design.toolbox import OWN_SERVER, McpTool, Toolbox
from watcher.swarm.extra import IMPORTING

Provider = Literal["anthropic", "openrouter", "gateway", "ollama", "bedrock", "vertex"]
_SERVER_NAME = re.compile(r"[A-Za-z0-9]+(?:[_-][A-Za-z0-9]+)*")
_VARIABLE = re.compile(r"\$\{(?P<name>\w+)(?::-(?P<default>[^}]*))?\}")


class McpServer(Struct):
    url: str
    headers: dict[str, str] = {}
    fault: str = ""  # why it cannot be used


NOT_SET_UP = McpServer("", fault="it is not set up")


class KnownServer(Struct):
    origin: str  # the rest of an address may be a secret
    has_token: bool
    tools: list[McpTool] | None = None  # as it last listed them
    fault: str | None = None  # of its last test


class SwarmSettings(Struct):
    provider: Provider = "anthropic"
    address: str = ""
    model: str | None = None
    has_key: bool = False
    servers: dict[str, KnownServer] = {}

    @property
    def toolbox(self) -> Toolbox:
        return Toolbox({name: server.tools for name, server in self.servers.items()})


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_DESIGN_BYTES + 1)
    except OSError as error:
        raise Refusal(f"cannot read it: {error.strerror}") from None


def _file() -> StateFile:
    return StateFile(config_path("swarms.json"))


def stored_settings() -> SwarmSettings:
    try:
        return msgspec.convert(_file().read(), SwarmSettings)
    except ValueError as error:
        raise Refusal(f"{_file().path}: {error}", "store") from None


def save_settings(settings: SwarmSettings) -> None:
    _file().write(msgspec.to_builtins(settings))


def origin_of(address: str) -> str:
    try:
        parts = urlsplit(address)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and address.isprintable():
            _, _, host = parts.netloc.rpartition("@")
            return f"{parts.scheme}://{host}"
    except ValueError:
        pass
    raise Refusal("an address begins with http:// or https:// and a host")


def as_header(value: str, what: str) -> str:
    """Gives the value without spaces around it, and refuses one that no HTTP header can hold."""
    value = value.strip()
    if not (value.isascii() and value.isprintable()):
        raise Refusal(f"{what} holds a line break or a character that is not ASCII; copy it again")
    return value


def check_server_name(name: str) -> None:
    if name == OWN_SERVER or len(name) > 40 or not _SERVER_NAME.fullmatch(name):
        words = f"up to 40 letters and digits with single - or _ between them, and not {OWN_SERVER}"
        raise Refusal(f"an MCP server's name is {words}; {one_line(name, 50)!r} is not")


def _expanded(text: str) -> str:
    def value(found: re.Match[str]) -> str:
        given = os.environ.get(found["name"], found["default"])
        if given is None:
            raise Refusal(f"the variable {found['name']} is not set")
        return str(given)

    return _VARIABLE.sub(value, text)


def _configured(name: str, given: object) -> McpServer:
    fields = as_object(given)
    try:
        check_server_name(name)
        if fields.get("type", "http") not in ("http", "streamable-http") or not fields.get("url"):
            raise Refusal("only Streamable HTTP is supported: give it a url and the type http")
        url = _expanded(as_text(fields["url"])).strip()
        origin_of(url)  # which refuses what is no address
        headers = as_object(fields.get("headers")).items()
        return McpServer(url, {key: as_header(_expanded(str(value)), f"its header {key}") for key, value in headers})
    except Refusal as why:
        return McpServer("", fault=str(why))


def mcp_servers(config: str | None = None) -> dict[str, McpServer]:
    """Gives the servers of the settings, and those of `config`, a file in the form of Claude Code's .mcp.json."""
    with IMPORTING:
        from watcher.swarm.services.keys import secret

    locked = McpServer("", fault="its address is not in the keyring; unlock that, or set it up again")
    kept = {name: secret(f"mcp:{name}") for name in stored_settings().servers}
    servers = {name: msgspec.json.decode(text, type=McpServer) if text else locked for name, text in kept.items()}
    if config is None:
        return servers
    try:
        listed = as_object(parse_json(read_file(Path(config)))).get("mcpServers")
        if not isinstance(listed, dict):
            raise Refusal('it has no "mcpServers"')
    except Refusal as why:
        raise Refusal(f"{config}: {why}") from None
    return servers | {name: _configured(name, given) for name, given in listed.items()}
