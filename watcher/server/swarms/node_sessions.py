"""Lets a node's session be answered, stopped and retried like any other: this does for it what the plugin would."""

import asyncio

from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.base.tasks import cancel_all
from watcher.control.reports import ModelRequest, Outcome, Prompt, Report
from watcher.control.sessions import ConnectedSessions
from watcher.index.thread import MAIN
from watcher.server.swarms.service import Swarms
from watcher.wire.swarms import NodeState, RunAction

_KEPT_OUTCOMES = 20
# For each kind of command, the outcome that says it came too late.
_OUTDATED = {"answer": "answered", "stop": "over", "retry": "arrived"}


class _NodeSession:
    def __init__(self, swarms: Swarms, sessions: ConnectedSessions, execution_id: str, state: NodeState) -> None:
        self._swarms = swarms
        self._sessions = sessions
        self._execution_id = execution_id
        self._instance = f"swarm {state.run_id}"
        self._outcomes = dict[str, Outcome]()
        self.is_obeying = False
        self.report(state)
        self.task = asyncio.create_task(self._serve())

    def report(self, state: NodeState) -> None:
        self.state = state
        asked = state.permission
        request = state.request
        prompts = []
        if asked:
            prompts.append(Prompt(asked.id, asked.call_id, MAIN, asked.tool, asked.input, asked.since, False))
        report = Report(
            instance=self._instance,
            number=0,
            session_id=state.run_id or "",
            turns={MAIN: str(state.attempts)},
            requests={MAIN: ModelRequest(request.id, request.since)} if request else {},
            prompts=prompts,
            messages=[],
            outcomes=self._outcomes,
            takes_messages=False,
        )
        self._sessions.take(report)

    async def _serve(self) -> None:
        while True:
            for command in await self._sessions.links.collect(self._instance):
                self.is_obeying = True
                outcome = await self._obey(command)
                latest = list(self._outcomes.items())[-_KEPT_OUTCOMES:]
                self._outcomes = dict(latest) | {command["id"]: outcome}
                self.report(self.state)
                self.is_obeying = False

    async def _obey(self, command: Json) -> Outcome:
        kind = command["kind"]
        if kind not in _OUTDATED:
            return Outcome("refused", "an agent of a swarm takes no messages")
        name = kind
        if kind == "answer":
            name = "allow" if command["allows"] else "deny"
        action = RunAction(
            id=command["id"],
            action=name,
            node_id=self.state.id,
            pending_id=command.get("prompt"),
            request_id=command.get("request_id"),
            text=command.get("text"),
        )
        try:
            return Outcome(_OUTDATED[kind] if await self._swarms.act(self._execution_id, action) else "ok")
        except Refusal as why:
            return Outcome("refused", str(why))


class NodeSessions:
    def __init__(self, swarms: Swarms, sessions: ConnectedSessions) -> None:
        self._swarms = swarms
        self._sessions = sessions
        self._by_id: dict[str, _NodeSession] = {}

    async def refresh(self) -> None:
        nodes = self._swarms.executions.running_nodes()
        running = {state.run_id: (execution_id, state) for execution_id, state in nodes if state.run_id}
        for run_id, (execution_id, state) in running.items():
            if (known := self._by_id.get(run_id)) is None:
                self._by_id[run_id] = _NodeSession(self._swarms, self._sessions, execution_id, state)
            elif known.state != state:
                known.report(state)
        ended = [run_id for run_id, one in self._by_id.items() if run_id not in running and not one.is_obeying]
        await cancel_all([self._by_id.pop(run_id).task for run_id in ended])

    async def close(self) -> None:
        await cancel_all(session.task for session in self._by_id.values())
