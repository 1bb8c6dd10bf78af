"""Designs, scripts, and the real program beside the stand-in model."""

import json
import os
import struct
import subprocess
import time
import urllib.error
import urllib.request
import uuid
from contextlib import ExitStack

import psutil

from testkit.claude_cli import environment
from testkit.launch import PATIENCE, WATCHER, launched
from testkit.standin_api import standin_api, tool_use

CONTROL_KEY = "a-chosen-key"
TOKEN = "a-made-up-mcp-token"
# No busy machine reaches this time limit by itself. A test reaches it with `Bench.pass_limit`.
LIMIT_SECONDS = 60
# Python runs this as it starts. It puts the clock ahead by the number of seconds that a file holds.
_CLOCK = """
import mmap, pathlib, struct, time

with pathlib.Path(__file__).with_name("ahead").open("rb") as file:
    ahead = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
real_clock = time.monotonic
time.monotonic = lambda: real_clock() + struct.unpack("d", ahead)[0]
"""


def agent(name, /, **fields):
    """Its script is the one under `<NAME>`."""
    return {"id": name, "skillMarkdown": f"You are <{name}>.", **fields}


def decision(name, condition, /, **fields):
    return {"id": name, "type": "decision", "condition": condition, **fields}


def tool(name, called, **arguments):
    return {"id": name, "type": "tool", "tool": f"mcp__demo__{called}", "arguments": arguments}


def mapped(**sources):
    return [{"from": source, "to": name} for name, source in sources.items()]


def outputs(*targets, source="result"):
    return [{"from": source, "to": target} for target in targets]


def design(*nodes, edges=(), **fields):
    """An edge is "source target", or that and its `when`."""
    pairs = [(edge, None) if isinstance(edge, str) else edge for edge in edges]
    listed = [dict(zip(("source", "target"), ends.split(), strict=True), when=when) for ends, when in pairs]
    return {"schema": 1, "taskDescription": "Do the job", "topology": {"nodes": list(nodes), "edges": listed}, **fields}


def call(name, /, **given):
    return [tool_use(f"toolu_{uuid.uuid4().hex[:8]}", name, **given)]


def structured(**value):
    return call("StructuredOutput", **value)


def statuses(execution):
    return {node["id"]: node["status"] for node in execution["nodes"]}


def node_of(execution, name):
    return next(node for node in execution["nodes"] if node["id"] == name)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.04)
    return found


class Bench:
    """Every process gets an environment that is built from nothing."""

    def __init__(self, home, port=0):
        self.home, self.stack, self.workspace = home, ExitStack(), home / "work"
        self.api = self.stack.enter_context(standin_api({}))
        self.variables = environment(home, self.api.url) | {"WATCHER_CONTROL_KEY": CONTROL_KEY}
        self.server, self._port = None, str(port)
        self.patience = PATIENCE  # seconds, for one command
        self._seconds_ahead = 0

    def own_the_clock(self):
        """Lets `pass_limit` move the clock of the programs that start from now on."""
        folder = self.home / "clock"
        folder.mkdir()
        (folder / "sitecustomize.py").write_text(_CLOCK)
        (folder / "ahead").write_bytes(struct.pack("d", 0))
        self.variables["PYTHONPATH"] = os.pathsep.join(filter(None, [str(folder), self.variables.get("PYTHONPATH")]))

    def pass_limit(self):
        """Moves their clock on by more than LIMIT_SECONDS."""
        time.sleep(0.5)  # if a program has yet to hear what came before, it reaches the limit in real time instead
        self._seconds_ahead += LIMIT_SECONDS + 1
        with (self.home / "clock" / "ahead").open("r+b") as file:
            file.write(struct.pack("d", self._seconds_ahead))

    def run_through_silences(self, content, *flags, silences=1):
        """Runs the design, and lets the timeout of a request pass in each of that many answers that hang."""
        self.own_the_clock()
        process = self.spawn(*self.running(content | {"requestTimeoutSeconds": LIMIT_SECONDS}, *flags))
        for _ in range(silences):
            request = until(lambda: next((one for one in self.api.requests if one.is_hanging), None))
            self.pass_limit()
            until(lambda request=request: not request.is_hanging)
        return self.outcome(self.finished(process))

    def script(self, **scripts):
        self.api.scripts.update({f"<{name}>": steps for name, steps in scripts.items()})

    def requests(self, name):
        return [request for request in self.api.requests if request.conversation == f"<{name}>"]

    def told(self, name):
        """All that it was last sent, but its system prompt."""
        return json.dumps(self.requests(name)[-1].messages, ensure_ascii=False)

    def results(self, name):
        """What its calls gave it: whether each failed, and its words."""
        messages = (one["content"] for one in self.requests(name)[-1].messages if isinstance(one["content"], list))
        blocks = [block for content in messages for block in content if block["type"] == "tool_result"]
        return [(block.get("is_error", False), json.dumps(block["content"])) for block in blocks]

    def hanging(self, name):
        return until(lambda: next((request for request in self.requests(name) if request.is_hanging), None))

    def saved(self, content, name="swarm.json"):
        (self.home / name).write_text(json.dumps(content))
        return str(self.home / name)

    def mcp_config(self, demo, token=TOKEN):
        self.variables["DEMO_TOKEN"] = token
        server = {"type": "http", "url": demo.url, "headers": {"Authorization": "Bearer ${DEMO_TOKEN}"}}
        return "--mcp-config", self.saved({"mcpServers": {"demo": server}}, "mcp.json")

    def spawn(self, *words):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            [*WATCHER, *map(str, words)], env=self.variables, cwd=self.home, encoding="utf-8", **pipes
        )
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        return process

    def command(self, *words):
        return self.finished(self.spawn(*words))

    def finished(self, process):
        output, errors = process.communicate(timeout=self.patience)
        return subprocess.CompletedProcess(process.args, process.returncode, output, errors)

    def running(self, content, *flags):
        return "swarm", "run", self.saved(content), "--workspace", self.workspace, "--json", *flags

    def run(self, content, *flags):
        return self.outcome(self.command(*self.running(content, *flags)))

    def outcome(self, done):
        assert done.stdout and "Traceback" not in done.stderr, done.stderr
        execution = json.loads(done.stdout)
        assert done.returncode == (execution["status"] != "done")
        return execution

    def processes(self):
        """Those that work in a workspace."""
        places = str(self.workspace), str(self.home / "data")
        return [one for one in psutil.process_iter(["cwd"]) if (one.info["cwd"] or "").startswith(places)]

    def serve(self, *flags):
        started = launched(self.home, "--control", "--port", self._port, *flags, variables=self.variables)
        self.server = self.stack.enter_context(started)
        self._port = self.server.origin.rpartition(":")[2]

    def ask(self, method, path, content=None, key=CONTROL_KEY):
        body = content if content is None or isinstance(content, bytes) else json.dumps(content).encode()
        request = urllib.request.Request(
            self.server.origin + path, body, {"authorization": f"Bearer {key}"}, method=method
        )
        try:
            response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            self.headers, data = response.headers, response.read()
            return response.status, json.loads(data) if "json" in self.headers.get("content-type", "") else data

    def ok(self, method, path, content=None):
        status, reply = self.ask(method, path, content)
        assert status < 300, reply
        return reply

    def add_mcp(self, demo, token=TOKEN):
        return self.ok("PUT", "/api/swarm-settings/servers/demo", {"url": demo.url, "token": token})["servers"]["demo"]

    def start(self, content, **options):
        self.swarm = self.ok("POST", "/api/swarms", content)["id"]
        self.execution = self.ok("POST", f"/api/swarms/{self.swarm}/executions", options)["id"]

    def seen(self, condition=bool, **wanted):
        """The execution, once the condition holds and those nodes have those statuses."""

        def found():
            execution = self.ok("GET", f"/api/executions/{self.execution}")
            return condition(execution) and wanted.items() <= statuses(execution).items() and execution

        return until(found)

    def ended(self):
        return self.seen(lambda execution: execution["status"] not in ("running", "paused"))

    def act(self, action, node=None, **fields):
        content = {"id": str(uuid.uuid4()), "action": action, "node_id": node, **fields}
        return self.ask("POST", f"/api/executions/{self.execution}/actions", content)

    def do(self, action, node=None, **fields):
        status, reply = self.act(action, node, **fields)
        assert status == 200, reply
        return reply
