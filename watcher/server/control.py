"""Answers the routes of `--control`, by which a page or a script acts on a session."""

from starlette.requests import Request
from starlette.responses import Response

from watcher.base.errors import Refusal
from watcher.control.actions import MAX_ACTION_BYTES, MESSAGES, Actions, read_action
from watcher.control.sessions import ConnectedSessions
from watcher.live.hub import Hub
from watcher.server.responses import body_of, json_response, refused


class Control:
    def __init__(self, hub: Hub, sessions: ConnectedSessions) -> None:
        self._hub, self.sessions = hub, sessions
        self._actions = Actions(hub, sessions)

    async def aclose(self) -> None:
        await self._actions.close()

    async def act(self, request: Request) -> Response:
        """Takes one action on a session. The guard has checked the key already."""
        run_id = request.path_params["run_id"]
        try:
            action = read_action(await body_of(request, MAX_ACTION_BYTES))
            if run_id not in self._hub.catalog.entries and not self.sessions.links.of(run_id):
                return refused(Refusal("no such session", "no_session"), 404)
            line = await self._actions.take(run_id, action)
        except Refusal as refusal:
            return refused(refusal, 413 if refusal.code == "too_long" else 400)
        words = next(text for code, text in MESSAGES.items() if code == line.code)
        if line.detail:
            words += f": {line.detail}"
        reply = {"id": line.id, "code": line.code, "message": words, "time": line.time}
        return json_response(reply, 200 if line.code == "ok" else 409)

    async def hold(self, _: Request) -> Response:
        """Notes that a page is in sight, so subagents' prompts are held for it to show."""
        self.sessions.hold_all()
        return Response(status_code=204)
