"""Writes logs as Claude Code 2.1 does, for the demo, the tests and the benchmarks."""

import difflib
import json
import os
import random
import re
import uuid
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

Json = dict[str, Any]

START = datetime(2026, 3, 2, 6, 30, tzinfo=UTC).timestamp()
MODEL = "claude-sonnet-4-5"
_APPENDING = os.O_WRONLY | os.O_APPEND | os.O_CREAT | getattr(os, "O_BINARY", 0)


def encode(record: Json) -> bytes:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


class Writer:
    """One agent's log. Each step comes `after` that many seconds. With a `path`, it is appended there at once."""

    def __init__(
        self, session_id: str, cwd: str = "/work/shop", path: Path | None = None, now: float = START, agent_id: str = ""
    ) -> None:
        self.session_id, self.cwd, self.path, self.now, self.agent_id = session_id, cwd, path, now, agent_id
        self.model, self.branch, self.call_id = MODEL, "main", ""
        self.records: list[Json] = []  # only those that have no path to go to
        self.last_uuid: str | None = None
        self._random = random.Random(session_id + agent_id)
        self._message = ""
        self._context = 14_000
        self._is_cache_cold = self._is_rebuilding = False

    @classmethod
    def within(cls, config: Path, session_id: str, cwd: str = "/work/shop", now: float = START) -> "Writer":
        folder = config / "projects" / re.sub(r"[^A-Za-z0-9]", "-", cwd)
        return cls(session_id, cwd, folder / f"{session_id}.jsonl", now)

    def new_id(self, prefix: str) -> str:
        return f"{prefix}{self._random.getrandbits(64):016x}"

    @property
    def timestamp(self) -> str:
        return datetime.fromtimestamp(self.now, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"

    def write(self, record: Json) -> Json:
        if self.path:
            self.append(encode(record))
        else:
            self.records.append(record)
        return record

    def append(self, data: bytes) -> None:
        assert self.path
        # A file object would ask for the file's status twice, which under Wine takes far longer than the write.
        try:
            descriptor = os.open(self.path, _APPENDING, 0o666)
        except FileNotFoundError:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(self.path, _APPENDING, 0o666)
        try:
            while data:
                data = data[os.write(descriptor, data) :]
        finally:
            os.close(descriptor)

    def record(self, kind: str, after: float, **fields: Any) -> Json:
        self.now += after
        parent, self.last_uuid = self.last_uuid, str(uuid.UUID(int=self._random.getrandbits(128), version=4))
        own = {"agentId": self.agent_id} if self.agent_id else {}
        common = {"parentUuid": parent, "isSidechain": bool(own), **own, "type": kind, "uuid": self.last_uuid}
        where = {"cwd": self.cwd, "sessionId": self.session_id, "version": "2.1.358", "gitBranch": self.branch}
        return self.write({**common, "timestamp": self.timestamp, **where, **fields})

    def prompt(self, content: str | list[Json], after: float = 1, **fields: Any) -> Json:
        self._message = ""
        return self.record("user", after, message={"role": "user", "content": content}, **fields)

    def title(self, text: str) -> Json:
        return self.write({"type": "ai-title", "aiTitle": text, "sessionId": self.session_id})

    def block(self, block: Json, after: float = 1, stop: str | None = "tool_use") -> Json:
        if not self._message:
            self._message = self.new_id("msg_")
            self._context = (self._context + 900) % 180_000
            self._is_rebuilding, self._is_cache_cold = self._is_cache_cold, False
        usage = {
            "input_tokens": 10,
            "cache_creation_input_tokens": 900 + self._context if self._is_rebuilding else 900,
            "cache_read_input_tokens": 0 if self._is_rebuilding else self._context,
            "output_tokens": 200,
        }
        message: Json = {"id": self._message, "role": "assistant", "model": self.model, "content": [block]}
        message |= {"stop_reason": stop, "usage": usage}
        return self.record("assistant", after, message=message, requestId=self._message.replace("msg", "req"))

    def lose_cache(self) -> None:
        """The next request writes the whole conversation to the cache again."""
        self._is_cache_cold = True

    def think(self, text: str, after: float = 1) -> Json:
        return self.block({"type": "thinking", "thinking": text, "signature": ""}, after)

    def say(self, text: str, after: float = 1, stop: str | None = "tool_use") -> Json:
        return self.block({"type": "text", "text": text}, after, stop)

    def finish(self, text: str, after: float = 1) -> Json:
        record = self.say(text, after, "end_turn")
        self._message = ""
        return record

    def call(self, tool: str, after: float = 1, call_id: str = "", **given: Any) -> str:
        call_id = call_id or self.new_id("toolu_")
        self.block({"type": "tool_use", "id": call_id, "name": tool, "input": given}, after)
        return call_id

    def announce(self, call_id: str, tool: str, after: float = 0, **given: Any) -> Json:
        self.now += after
        started = {"type": "call-started", "toolUseId": call_id, "name": tool, "input": given}
        return self.write(started | {"timestamp": self.timestamp, "sessionId": self.session_id})

    def result(
        self, call_id: str, content: Any, after: float = 1, error: bool = False, extra: Any = None, **fields: Any
    ) -> Json:
        block = {"type": "tool_result", "tool_use_id": call_id, "content": content, "is_error": error}
        return self.prompt([block], after, **({} if extra is None else {"toolUseResult": extra}), **fields)

    def bash(self, command: str, about: str, output: str, after: float = 1, took: float = 1, code: int = 0) -> str:
        call_id = self.call("Bash", after, command=command, description=about)
        if code:
            self.result(call_id, f"Exit code {code}\n{output}", took, True, f"Error: Exit code {code}\n{output}")
        else:
            self.result(call_id, output, took, extra={"stdout": output, "stderr": "", "interrupted": False})
        return call_id

    def read(self, name: str, text: str, after: float = 1, took: float = 0.2) -> str:
        call_id = self.call("Read", after, file_path=f"{self.cwd}/{name}")
        self.result(call_id, "\n".join(f"{n:>6}\t{line}" for n, line in enumerate(text.splitlines(), 1)), took)
        return call_id

    def grep(self, pattern: str, found: str, after: float = 1, took: float = 0.3) -> str:
        call_id = self.call("Grep", after, pattern=pattern)
        self.result(call_id, found, took)
        return call_id

    def edit(self, name: str, old: str, new: str, after: float = 1, line: int = 1) -> str:
        path = f"{self.cwd}/{name}"
        call_id = self.call("Edit", after, file_path=path, old_string=old, new_string=new)
        lines = list(difflib.unified_diff(old.splitlines(), new.splitlines(), lineterm="", n=99))[3:]
        patch = [{"oldStart": line, "newStart": line, "lines": lines}]
        self.result(call_id, f"The file {path} has been updated.", 0.2, extra={"structuredPatch": patch})
        return call_id

    def todos(self, items: list[str], done: int, after: float = 0.5) -> str:
        states = ["completed"] * done + ["in_progress"] + ["pending"] * len(items)
        listed = [{"content": item, "status": state} for item, state in zip(items, states, strict=False)]
        call_id = self.call("TodoWrite", after, todos=listed)
        self.result(call_id, "Todos have been modified successfully.", 0.1)
        return call_id

    def spawn(self, kind: str, about: str, prompt: str, after: float = 1, sidecar: bool = True) -> "Writer":
        """Calls the Agent tool, and returns the subagent's writer."""
        call_id = self.call("Agent", after, subagent_type=kind, description=about, prompt=prompt)
        agent_id, path = self.new_id("a"), None
        if self.path:
            folder = self.path.parent if self.agent_id else self.path.with_suffix("") / "subagents"
            folder.mkdir(parents=True, exist_ok=True)
            path = folder / f"agent-{agent_id}.jsonl"
            meta = {"agentType": kind, "description": about, "toolUseId": call_id}
            if sidecar:
                parent = {"parentAgentId": self.agent_id} if self.agent_id else {}
                path.with_suffix(".meta.json").write_bytes(encode(meta | parent))
        child = Writer(self.session_id, self.cwd, path, self.now, agent_id)
        child.call_id, child.branch = call_id, self.branch
        child.prompt(prompt, 0.1)
        return child

    def collect(self, child: "Writer", report: str, after: float = 1) -> None:
        """The subagent ends with this report, and its call gets it as the result."""
        child.finish(report, after)
        self.now = max(self.now, child.now)
        content = [{"type": "text", "text": report}]
        self.result(child.call_id, content, 0.1, extra={"agentId": child.agent_id, "content": content})

    def launch(self, child: "Writer") -> None:
        """The subagent goes on in the background."""
        extra = {"status": "async_launched", "agentId": child.agent_id}
        self.result(child.call_id, f"Async agent launched successfully.\nagentId: {child.agent_id}", 0.1, extra=extra)

    def notify(self, call_id: str, task_id: str, report: str, status: str = "completed", after: float = 1) -> Json:
        tags = {"task-id": task_id, "tool-use-id": call_id, "status": status, "summary": "Ended", "result": report}
        body = "\n".join(f"<{tag}>{text}</{tag}>" for tag, text in tags.items())
        return self.prompt(f"<task-notification>\n{body}\n</task-notification>", after)
