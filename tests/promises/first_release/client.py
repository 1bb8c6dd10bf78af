"""A program written against the first release, from its docs alone: `python client.py` prints all that it learns.

It runs `python -m watcher` on a copy of the logs beside it. answers.json is what it printed for that release, so
neither the answers nor what it asks are ever changed.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
import zipfile
from pathlib import Path

from websockets.sync.client import connect

WATCHER = [sys.executable, "-m", "watcher"]
CART = "1c9e4b52-7a30-4d6f-9b18-52e0c7a4f3d1"
FIELDS = {
    "session": "run_id title project updated_at status reason",
    "node": "id kind agent_id timestamp seq preview text",
    "tool": "id name status duration_ms input",
    "result": "kind timestamp preview text",
    "agent": "agent_id parent_agent_id anchor_id anchored_by type description status",
    "usage": "input_tokens cache_creation_input_tokens cache_read_input_tokens output_tokens",
    "todo": "id description status assignedNodeIds dependencies",
    "member": "id name role skillMarkdown tools parallelGroup",
}


def named(kind, given):
    return {name: given[name] for name in FIELDS[kind].split() if name in given}


def node(given):
    tool = given.get("tool")
    result = tool and tool["result"] and named("result", tool["result"])
    return named("node", given) | {"tool": tool and named("tool", tool) | {"result": result}}


def agents(given):
    return [named("agent", one) | {"usage": named("usage", one["usage"])} for one in given["agents"]]


def exports(log, folder):
    whole = json.loads(subprocess.check_output([*WATCHER, "export", log, "--format", "json", "--timezone", "UTC"]))
    subprocess.run([*WATCHER, "export", log, "--redact", "-o", folder / "all.zip"], check=True, capture_output=True)
    with zipfile.ZipFile(folder / "all.zip") as archive:
        swarm = json.loads(archive.read(next(name for name in archive.namelist() if name.endswith("swarm.json"))))
    summary, topology = whole["summary"], swarm["topology"]
    return {
        "head": [whole[name] for name in ("schema", "run_id", "title", "project", "skipped_lines")],
        "agents": agents(whole),
        "nodes": list(map(node, whole["nodes"])),
        "slowest": summary["slowest_calls"],
        "files": [[one["path"], one["added"], one["removed"]] for one in summary["files_changed"]],
        "todos": [named("todo", one) for one in summary["todos"]],
        "time": [summary["time"][name] for name in ("model_ms", "tools_ms", "waiting_ms")],
        "cost": [summary["cost"]["usd"] is not None, summary["cost"]["estimated"]],
        "swarm": [swarm[name] for name in ("schema", "id", "createdAt", "taskDescription", "modelUsed")],
        "members": [named("member", one) for one in topology["nodes"]],
        "edges": [[one["source"], one["target"]] for one in topology["edges"]],
        "groups": topology["parallelGroups"],
        "mistake": subprocess.run([*WATCHER, "export", folder / "none.jsonl"], capture_output=True).returncode,
    }


def get(origin, path, token="sesame"):
    request = urllib.request.Request(origin + path, headers={"Authorization": f"Bearer {token}"})
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as response:
            return json.load(response)
    except urllib.error.HTTPError as error:
        return error.code


def routes(origin):
    first = get(origin, "/api/sessions?limit=1&offset=0")
    rows = [*first["sessions"], *get(origin, f"/api/sessions?offset={first['next_offset']}")["sessions"]]
    return {
        "total": first["total"],
        "session": next(named("session", row) for row in rows if row["run_id"] == CART),
        "hierarchy": agents(get(origin, f"/api/sessions/{CART}/hierarchy")),
        "refused": [get(origin, "/api/sessions/none/hierarchy"), get(origin, "/api/sessions", "wrong")],
    }


def until(socket, kind, holds=bool):
    seen = []
    while not any(one["type"] == kind and holds(one["content"]) for one in seen):
        seen += json.loads(socket.recv(30))
    return seen


def last(seen, kind):
    return [one for one in seen if one["type"] == kind][-1]["content"]


def append(path, uuid, role, block):
    message = {"id": uuid, "role": role, "content": [block], "stop_reason": "tool_use"}
    with path.open("a") as file:
        print(
            json.dumps({"type": role, "uuid": uuid, "timestamp": "2026-03-02T09:00:00Z", "message": message}), file=file
        )


def by_id(agents):
    return {agent["agent_id"]: agent for agent in agents}


def events(origin, log):
    address = f"ws{origin[4:]}/ws?token=sesame"
    with connect(address, proxy=None) as socket:
        socket.send(json.dumps({"type": "subscribe", "run_id": CART}))
        opening = until(socket, "status")
        socket.send(json.dumps({"type": "subscribe", "run_id": "none"}))
        refusal = last(until(socket, "error"), "error")
        append(log, "u1", "assistant", {"type": "tool_use", "id": "t1", "name": "Task", "input": {"prompt": "Count"}})
        call = until(socket, "node_appended")
        # Moved in whole: that release too tells of an agent whose file is still empty, and then without its anchor.
        append(draft := log.parents[2] / "draft", "u2", "user", {"type": "text", "text": "Count"})
        draft.rename(log.with_suffix("") / "subagents/agent-late.jsonl")
        # That release sent `topology_updated` here. This follows the upgrade step in CHANGELOG.md.
        grown = until(socket, "agents_patched", lambda content: "late" in by_id(content["agents"]))
        agents = by_id(last(opening, "topology_created")["agents"])
        for event in (*call, *grown):
            if event["type"] == "agents_patched":
                agents |= by_id(event["content"]["agents"])
    append(log, "u3", "user", {"type": "tool_result", "tool_use_id": "t1", "content": "Three"})
    with connect(address, proxy=None) as socket:
        socket.send(json.dumps({"type": "subscribe", "run_id": CART, "cursor": grown[-1]["cursor"]}))
        resumed = until(socket, "node_patched", lambda content: content.get("tool", {}).get("result"))
        socket.send(json.dumps({"type": "unsubscribe", "run_id": CART}))
    return {
        "opening": [one["type"] for one in opening[:2]],
        "envelope": sorted({"type", "run_id", "agent_id", "timestamp", "cursor", "content"} & opening[0].keys()),
        "snapshot": list(map(node, last(opening, "snapshot")["nodes"])),
        "status": [last(opening, "status")[name] for name in ("status", "reason")],
        "has a message": bool(refusal["message"]),
        "appended": node(last(call, "node_appended")),
        "topology": [[one["agent_id"], one["anchor_id"]] for one in agents.values()],
        "resumed": [resumed[0]["type"], any(one["type"] == "snapshot" for one in resumed)],
        "patched": node(last(resumed, "node_patched")),
    }


def main():
    with tempfile.TemporaryDirectory() as name:
        projects = shutil.copytree(
            Path(__file__).with_name("projects"), Path(name, "projects"), copy_function=shutil.copy
        )
        log = projects / "-work-shop" / f"{CART}.jsonl"
        for path in projects.rglob("*.jsonl"):
            os.utime(path, (1772433600,) * 2)
        learnt = {"exports": exports(log, Path(name))}
        flags = ["--host", "127.0.0.1", "--port", "0", "--no-open", "--token", "sesame", "--stall-after", "9000"]
        with subprocess.Popen([*WATCHER, projects, *flags], stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                origin = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
                learnt |= {"routes": routes(origin), "events": events(origin, log)}
            finally:
                server.terminate()
    print(json.dumps(learnt, indent=1, ensure_ascii=False))


if __name__ == "__main__":
    main()
