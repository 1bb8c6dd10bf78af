"""An agent's tool calls: each is judged before it runs, and one with effects is put on record first."""

import asyncio
from typing import Any

from claude_agent_sdk import PermissionResultAllow, PermissionResultDeny, ToolPermissionContext

from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.swarm.agent.confinement import Verdict, judge
from watcher.swarm.agent.job import OUTCOME_UNKNOWN, AgentHost, HostedTool, Job
from watcher.swarm.agent.options import projects_folder

_OUTSIDE = "You may only use files in your workspace, the current folder, and no command outside its sandbox."
_CUT_OFF = "Your message was cut off, so this call was not made. Make it again."
_POLL_SECONDS = 0.01


def _hook_reply(verdict: Verdict, reason: str = "") -> Json:
    decision = {"permissionDecision": verdict, "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}}


class Calls:
    def __init__(self, job: Job, host: AgentHost) -> None:
        self._job = job
        self._host = host
        # The agent can look at its own files, so only these have effects that nobody can tell afterwards.
        unrepeatable = (tool for tool in job.hosted_tools if not tool.is_repeatable)
        self._with_effects = {"Bash", *(f"mcp__{tool.server}__{tool.name}" for tool in unrepeatable)}
        self._unanswered: dict[str, str] = {}  # the tool of each call
        self._is_message_whole: dict[str, bool] = {}  # by call, once its message has ended
        self.are_cut_off = False  # their results then say nothing of what they did
        self.lost_call: Refusal | None = None  # why a call with effects will never be answered

    def guarded(self, tool: HostedTool) -> HostedTool:
        """Gives the tool in a form that never tells the model of a lost call with effects, which it might repeat."""

        async def call(given: Json) -> Json:
            try:
                return await tool.call(given)
            except Refusal as why:
                if why.code != OUTCOME_UNKNOWN or tool.is_repeatable:
                    raise
                self.lost_call = why
            never_answered: asyncio.Future[Json] = asyncio.Future()  # the session ends, which cancels this
            return await never_answered

        return tool._replace(call=call)

    @property
    def running_tool(self) -> str | None:
        return next(iter(self._unanswered.values()), None)

    def announce(self, call_id: str, tool: str) -> None:
        """Notes a call that has come in the model's message."""
        self._unanswered[call_id] = tool

    def end_message(self, is_whole: bool) -> None:
        """Notes that the message with the announced calls has ended, either whole or broken off."""
        self._is_message_whole = dict.fromkeys(self._unanswered, is_whole) | self._is_message_whole

    def answer(self, call_id: str) -> None:
        """Notes that a call has its result."""
        self._unanswered.pop(call_id, None)
        self._is_message_whole.pop(call_id, None)
        if not self.are_cut_off:
            self._host.close_call(call_id)

    def end_turn(self) -> None:
        self._unanswered.clear()
        self._is_message_whole.clear()

    async def before_call(self, call: Any, call_id: str | None, _context: object) -> Any:
        """Allows a call, denies it, or leaves it to `may_use`. Claude Code runs this hook before every call."""
        tool = call["tool_name"]
        given = call["tool_input"]
        call_id = call_id or ""
        if tool in self._with_effects:
            # Claude Code would begin it while the message still streams. If that broke off, the model would ask again.
            while call_id not in self._is_message_whole:
                await asyncio.sleep(_POLL_SECONDS)
            if not self._is_message_whole[call_id]:
                return _hook_reply("deny", _CUT_OFF)
        await self._host.hold()
        verdict = judge(self._job, projects_folder() / self._job.session_id, tool, given)
        if verdict == "allow" and tool in self._with_effects:
            self._host.open_call(call_id, tool, given)
        return _hook_reply(verdict, _OUTSIDE if verdict == "deny" else "")

    async def may_use(
        self, tool: str, given: Json, context: ToolPermissionContext
    ) -> PermissionResultAllow | PermissionResultDeny:
        """Asks a person about a call that `before_call` has left open."""
        call_id = context.tool_use_id or ""
        if (denial := await self._host.ask(call_id, tool, given)) is not None:
            return PermissionResultDeny(message=denial)
        if tool in self._with_effects:
            self._host.open_call(call_id, tool, given)
        return PermissionResultAllow()
