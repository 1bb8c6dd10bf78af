"""The real watcher under --control, beside the real Claude Code with its plugin, in one scratch home."""

import json
import os
import subprocess
import urllib.error
import urllib.request
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from testkit.claude_cli import CLAUDE, environment
from testkit.claude_terminal import Terminal, in_terminal
from testkit.launch import NO_API, PATIENCE, WATCHER, Launched, launched
from testkit.standin_api import Json, Script, StandinApi, standin_api


def run_watcher(home: Path, *words: str, programs: Path = CLAUDE.parent) -> subprocess.CompletedProcess[str]:
    """`programs`: the one folder on its PATH."""
    variables = environment(home, NO_API) | {"PATH": str(programs)}
    return subprocess.run(
        [*WATCHER, *words], env=variables, cwd=home, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
    )


class Controlled:
    watcher: Launched
    api: StandinApi
    terminal: Terminal

    def __init__(self, home: Path, stack: ExitStack, port: int) -> None:
        self.home, self.cwd, self._stack = home, home / "shop", stack
        self.cwd.mkdir(exist_ok=True)
        self.key, self._port = "", str(port)

    def connect(self) -> None:
        done = run_watcher(self.home, "connect")
        assert done.returncode == 0, done.stderr

    def start_watcher(self, *flags: str) -> None:
        """A later one takes the same port. `key` stays the first one's."""
        self.watcher = self._stack.enter_context(launched(self.home, "--control", "--port", self._port, *flags))
        self._port = self.watcher.origin.rpartition(":")[2]
        self.key = self.key or self.watcher.address.partition("token=")[2]

    def start_claude(
        self, scripts: Mapping[str, Script], mode: str = "manual", more: Mapping[str, str] | None = None
    ) -> Terminal:
        """`more`: for its environment."""
        self.api = self._stack.enter_context(standin_api(scripts))
        opened = in_terminal(home=self.home, cwd=self.cwd, api_url=self.api.url, mode=mode, more=more or {})
        self.terminal = self._stack.enter_context(opened)
        return self.terminal

    def begin(self, scripts: Mapping[str, Script], mode: str = "manual", more: Mapping[str, str] | None = None) -> None:
        """Types the first script's prompt into a new session."""
        self.start_claude(scripts, mode, more).submit(next(iter(scripts)))

    def begin_connected(self, scripts: Mapping[str, Script], more: Mapping[str, str] | None = None) -> None:
        """The model answers only once the plugin has connected. Before that, a subagent's prompt is not held."""
        self.start_claude(scripts, more=more)
        self.api.may_answer.clear()
        try:
            self.terminal.submit(next(iter(scripts)))
            self.row()
        finally:
            self.api.may_answer.set()

    def ask(self, path: str, content: object = None, headers: Mapping[str, str] | None = None) -> tuple[int, Any]:
        body = None if content is None else json.dumps(content).encode()
        request = urllib.request.Request(
            self.watcher.origin + path, body, {"authorization": f"Bearer {self.key}", **(headers or {})}
        )
        try:
            response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, json.load(response)

    def row(self, condition: Callable[[Json], object] = bool) -> Json:
        """The session's, once it is controllable and the condition holds."""

        def found() -> Json | None:
            rows = {row["run_id"]: row for row in self.ask("/api/sessions")[1]["sessions"]}
            row = rows.get(self.terminal.session_id)
            return row if row and row["controllable"] and condition(row) else None

        return self.terminal.until(found)

    def prompt(self, besides: Sequence[str] = ()) -> Json:
        """The first that can be answered, but for those with these ids."""

        def held(row: Json) -> list[Json]:
            return [one for one in row["pending"] if "held" in one and one["id"] not in besides]

        return held(self.row(held))[0]

    def act(self, action: str, **fields: object) -> tuple[int, Json]:
        content = {"id": str(uuid.uuid4()), "action": action, **fields}
        return self.ask(f"/api/sessions/{self.terminal.session_id}/actions", content)

    def do(self, action: str, **fields: object) -> None:
        status, reply = self.act(action, **fields)
        assert status == 200, reply

    def told(self, step: int, conversation: str | None = None) -> str:
        """All that the model is sent when it is asked for that message, as JSON. By default, the main agent's."""

        def found() -> str | None:
            wanted = conversation or next((one.conversation for one in self.api.requests), None), step
            asked = [one for one in self.api.requests if (one.conversation, one.step) == wanted]
            return json.dumps(asked[-1].messages, ensure_ascii=False) if asked else None

        return self.terminal.until(found)


@contextmanager
def controlled(home: Path, port: int = 0) -> Iterator[Controlled]:
    """Nothing is connected or started yet."""
    with ExitStack() as stack:
        yield Controlled(Path(os.path.realpath(home)), stack, port)
