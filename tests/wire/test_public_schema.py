"""What docs/api.md names keeps its name and its type. Fields and values may be added here, and none may change."""

import io
import json
import zipfile
from typing import Literal, TypedDict, get_args

import msgspec
import pytest

from scripts.wire_types import reply_type
from tests.support.client import client
from tests.support.read import export, exported
from tests.support.stories import tell_story
from watcher.wire import events, exports, replies, requests

SessionStatus = Literal["working", "needs_you", "stalled", "done", "failed"]


class Session(TypedDict):
    run_id: str
    title: str
    project: str
    updated_at: str
    status: SessionStatus
    reason: str


class Usage(TypedDict):
    input_tokens: int
    cache_creation_input_tokens: int
    cache_read_input_tokens: int
    output_tokens: int


class Agent(TypedDict):
    agent_id: str
    parent_agent_id: str | None
    anchor_id: str | None
    anchored_by: Literal["id", "prompt", "order", "time", "end"] | None
    type: str
    description: str
    status: Literal[SessionStatus, "pending", "stopped"]
    usage: Usage


class Result(TypedDict):
    kind: Literal["Tool_Result"]
    timestamp: str | None
    preview: str


class Tool(TypedDict):
    id: str
    name: str
    status: Literal["running", "ok", "error", "stopped"]
    duration_ms: int | None
    result: Result | None


class Node(TypedDict):
    id: str
    kind: Literal["User_Query", "Agent_Thinking", "Agent_Message", "Tool_Use", "Agent_Child", "Agent_End", "Notice"]
    agent_id: str
    timestamp: str | None
    seq: int | None
    preview: str


class Call(Node):
    tool: Tool


class Todo(TypedDict):
    id: str
    description: str
    status: Literal["pending", "in_progress", "completed", "failed"]
    assignedNodeIds: list[str]
    dependencies: list[str]


def fields(**types):
    return TypedDict("Fields", types)


AGENTS = fields(agents=list[Agent])
ENVELOPE = fields(type=str, run_id=str, agent_id=str, timestamp=str, cursor=str, content=dict)
CONTENTS = {
    "topology_created": AGENTS,
    "snapshot": fields(nodes=list[Node]),
    "node_appended": Node,
    "node_patched": Call,
    "agents_patched": AGENTS,
    "status": fields(status=SessionStatus, reason=str),
}
SUMMARY = fields(
    slowest_calls=list[str],
    files_changed=list[fields(path=str, added=int, removed=int)],
    todos=list[Todo],
    time=fields(model_ms=int, tools_ms=int, waiting_ms=int),
    cost=fields(usd=float | None, estimated=bool),
)
JSON_EXPORT = fields(
    schema=Literal[1],
    run_id=str,
    title=str,
    project=str,
    skipped_lines=int,
    agents=list[Agent],
    nodes=list[Node],
    summary=SUMMARY,
)
SWARM_NODE = fields(id=str, name=str, role=str, skillMarkdown=str, tools=list[str], parallelGroup=int | None)
SWARM = fields(
    schema=Literal[1],
    id=str,
    createdAt=int,
    taskDescription=str,
    modelUsed=str,
    todos=list[Todo],
    topology=fields(nodes=list[SWARM_NODE], edges=list[fields(source=str, target=str)], parallelGroups=list[list[str]]),
)


def assert_is_exactly(value, kind):
    """Converting drops any field that the type does not name."""
    assert json.loads(msgspec.json.encode(msgspec.convert(value, kind))) == value


@pytest.fixture
def story(log):
    log.prompt("Fix the cart")
    log.todos(["Look", "Fix"], 1)
    log.edit("cart.py", "old", "new")
    helpers = [log.spawn("Explore", about, f"{about} now") for about in ("Look", "Check")]
    for helper in helpers:
        helper.bash("ls", "List", "cart.py", took=5)
        helper.finish("Seen")
    for helper in helpers:
        log.collect(helper, "Seen")
    log.finish("Done")
    return log


def test_the_json_export(story):
    data = exported(story)
    msgspec.convert(data, JSON_EXPORT)
    assert data["summary"]["todos"] and data["summary"]["files_changed"] and data["summary"]["slowest_calls"]
    msgspec.convert(data["nodes"], list[fields(text=str)])
    calls = [node for node in data["nodes"] if node["kind"] in ("Tool_Use", "Agent_Child")]
    assert len(msgspec.convert(calls, list[Call])) == 6
    msgspec.convert(calls, list[fields(tool=fields(input=dict, result=fields(text=str)))])


def test_swarm_json(story):
    swarm = json.loads(zipfile.ZipFile(io.BytesIO(export(story.path, "zip"))).read("swarm.json"))
    assert msgspec.convert(swarm, SWARM)["topology"]["parallelGroups"]
    assert_is_exactly(swarm, exports.Swarm)


def test_the_routes(story, server):
    server.wait_for_row("one")
    listed = server.json("/api/sessions?limit=200&offset=0")
    assert msgspec.convert(listed, fields(sessions=list[Session], total=int, next_offset=int | None))["total"] == 1
    assert_is_exactly(listed, replies.SessionList)
    assert len(msgspec.convert(server.json("/api/sessions/one/hierarchy"), AGENTS)["agents"]) == 3


async def test_the_events(story, server):
    async with client(server) as one:
        story.prompt("More")
        call = story.call("Bash", command="ls")
        await one.until(lambda: any(node.get("tool", {}).get("id") == call for node in one.view.nodes.values()))
        story.result(call, "cart.py")
        await one.until(lambda: any("tool" in event["content"] for event in one.of_type("node_patched")))
        await one.until(lambda: one.of_type("agents_patched"))
        await one.send(type="unsubscribe", run_id="one")
        await one.send(type="no such type")
        (refusal,) = await one.until(lambda: one.of_type("error"))
    msgspec.convert(refusal["content"], fields(message=str))
    for kind, content in CONTENTS.items():
        assert one.of_type(kind), kind
        msgspec.convert([e["content"] for e in msgspec.convert(one.of_type(kind), list[ENVELOPE])][-1], content)
    updates = map(get_args, get_args(events.Update))
    declared = {name: content for kinds, _, content in updates for name in get_args(kinds)} | {"error": events.Failure}
    for event in one.events:
        assert_is_exactly(event["content"], declared[event["type"]])


@pytest.mark.parametrize("seed", range(4))
async def test_what_is_sent_has_the_types_that_the_page_is_checked_against(log, server, seed):
    tell_story(log, seed)
    assert_is_exactly(exported(log), exports.JsonExport)
    async with client(server) as one:
        card = next(iter((await one.until(lambda: one.view.nodes)).values()))
        given = {"agent_id": "main", "node_id": card["id"], "query": "cart", "before": 300, "waits": True}
        given["path"] = f"{log.cwd}/cart.py"
        for name, kind in requests.MESSAGES.items():
            if issubclass(kind, requests.SessionRequest):
                at = card["at"] if name == "play" else None
                assert_is_exactly(await one.ask(name, at=at, **given), reply_type(kind))
