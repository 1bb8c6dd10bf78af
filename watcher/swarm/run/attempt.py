"""One attempt of one node: what it tells its execution, and what it waits for."""

import asyncio
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol
from urllib.parse import urlsplit

from watcher.base.errors import Refusal
from watcher.base.fields import Json, as_text
from watcher.disk.files import now_ms
from watcher.swarm.agent.job import AgentHost
from watcher.swarm.design.graph import does_the_same
from watcher.swarm.run.execution import Execution
from watcher.swarm.services.connections import Connections
from watcher.swarm.spending import Charge, price_advice
from watcher.swarm.values import checked, in_brief
from watcher.wire.swarms import ModelWait, NodeState, OpenCall, Permission

_MAX_ASKED_CHARS = 100_000
_UNPAUSE_POLL_SECONDS = 0.05
_ANSWER_NOT_KEPT = "Your answer could not be kept: {why}. Give it again, and repeat no call."


class AttemptOwner(Protocol):
    """What an attempt needs of the runner that has started it."""

    execution: Execution
    connections: Connections  # those of the tool nodes

    def save(self) -> None:
        """Stores the execution at once."""

    def wake(self) -> None:
        """Has the execution stored soon."""


class RetriableSession(Protocol):
    def retry(self, request_id: str | None, words: str | None = None) -> bool:
        """Has the awaited request sent again. Gives False if that request is no longer waited for."""


class Attempt(AgentHost):
    def __init__(self, owner: AttemptOwner, node: str) -> None:
        self.execution = owner.execution
        self.node = owner.execution.graph.nodes[node]  # as it was when the attempt began
        self.connections = owner.connections
        self.save = owner.save
        self._changed = owner.wake
        self.is_stepped = False  # a pause does not hold it
        self.is_over = False  # its node has moved on, and its process is only ending
        self.session: RetriableSession | None = None
        self._waits = 0  # how many of its calls wait for a person
        self._asking = asyncio.Lock()
        self._answer: asyncio.Future[str | None] | None = None

    @property
    def state(self) -> NodeState:
        """Gives the node's state and marks it as changed. Once the attempt is over, it gives one that nobody reads."""
        if self.is_over:
            return NodeState(self.node.id)
        self._changed()
        return self.execution.edit(self.node.id)

    def report_activity(self, request: ModelWait | None, tool: str | None) -> None:
        self.state.request = request
        self.state.tool = tool

    def note(self, kind: str, text: str) -> None:
        self.execution.note(self.node.id, kind, text)
        self._changed()

    def spend(self, charge: Charge) -> None:
        if charge.rates is None and charge.model not in self.execution.run.unpriced:
            self.note("unpriced", price_advice(charge.model))
        self.execution.spend(self.node.id if self.node.id in self.execution.nodes else None, charge)
        self._changed()

    def budget_fault(self) -> str | None:
        return self.execution.budget_fault()

    def has_worked(self) -> None:
        self.state.resumes = True
        self.state.next_prompt = None

    def open_call(self, call_id: str, tool: str, given: Json) -> None:
        if self.is_over:
            raise Refusal("This node has been stopped.")
        self.state.open_calls.append(OpenCall(call_id, tool, in_brief(given)))
        self.state.has_had_effects = True
        self.save()  # before the call, so that no crash can hide it

    def close_call(self, call_id: str) -> None:
        self.state.open_calls = [call for call in self.state.open_calls if call.id != call_id]

    def keep_answer(self, answer: object) -> None:
        """Saves the answer at once, so that it is not paid for again whatever happens next."""
        state = self.state
        try:
            result = checked(answer, "a result")
        except Refusal as why:
            state.next_prompt = _ANSWER_NOT_KEPT.format(why=why)
            raise
        state.resumes = False
        state.open_calls = []
        edited = self.execution.graph.nodes.get(self.node.id)
        if edited and does_the_same(self.node, edited):
            state.result = result
            state.is_answered = True
        self.save()

    def lose_result(self, why: Refusal) -> None:
        """Leaves an answered call open, so that only a person can have it made again."""
        for call in self.state.open_calls:
            call.result_fault = str(why)

    def write_context(self, key: str, value: object) -> None:
        if self.is_over:
            raise Refusal("This node has been stopped.")
        self.execution.context.write(key, value, self.node.id)
        self.note("context", key)

    @contextmanager
    def _waiting(self) -> Iterator[None]:
        self._waits += 1
        self.is_waiting = True
        try:
            yield
        finally:
            self._waits -= 1
            self.is_waiting = self._waits > 0

    async def hold(self) -> None:
        if self.execution.run.is_paused and not self.is_stepped:
            self.state.is_held = True
            with self._waiting():
                while self.execution.run.is_paused and not self.is_stepped:
                    await asyncio.sleep(_UNPAUSE_POLL_SECONDS)
            self.state.is_held = False

    async def ask(self, call_id: str, tool: str, given: Json) -> str | None:
        if len(str(given)) > _MAX_ASKED_CHARS:
            return "This is too long for a person to check. Do it in smaller steps."
        site = site_of(given) if tool == "WebFetch" else ""
        with self._waiting():
            async with self._asking:
                if site in self.execution.run.sites:
                    return None
                denial = await self._ask(Permission(secrets.token_hex(8), call_id, tool, given, now_ms()))
        if site and denial is None:
            self.execution.run.sites.append(site)
        return denial

    async def _ask(self, permission: Permission) -> str | None:
        self._answer = asyncio.get_running_loop().create_future()
        self.state.permission = permission
        self.note("asks", permission.tool)
        try:
            return await self._answer
        finally:
            self._answer = None
            self.state.permission = None

    def answer(self, pending_id: str | None, denial: str | None) -> bool:
        """Passes on a person's answer to a prompt. Gives False if the attempt is not waiting for that prompt."""
        asked = self.state.permission
        if asked is None or asked.id != pending_id or self._answer is None or self._answer.done():
            return False
        self._answer.set_result(denial)
        self.state.permission = None
        self.note("allowed" if denial is None else "denied", asked.tool)
        return True


def site_of(given: Json) -> str:
    try:
        return urlsplit(as_text(given.get("url"))).netloc
    except ValueError:
        return ""
