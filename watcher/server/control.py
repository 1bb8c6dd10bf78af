"""Answers the routes of `--control`, by which a page or a script acts on a session or starts one."""

import logging
from contextlib import suppress
from functools import partial

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from watcher.base.errors import Refusal
from watcher.base.tasks import Round
from watcher.control.actions import MAX_ACTION_BYTES, MESSAGES, Actions, read_action
from watcher.control.journal import Journal, Line
from watcher.control.keys import Keys
from watcher.control.pairing import Pairing
from watcher.control.remote.messages import REPORT_PATH
from watcher.control.remote.reporting import next_report
from watcher.control.sessions import ConnectedSessions
from watcher.control.starting.orders import read_order
from watcher.control.starting.starts import Starts
from watcher.live.hub import Hub
from watcher.server import remote_control
from watcher.server.devices import device_routes
from watcher.server.remote_control import RemoteControl, RemoteEndpoint
from watcher.server.responses import Endpoint, body_of, json_response, while_awaited
from watcher.server.settings import Settings

# Keys that could not be stored are tried again this often.
_SAVE_AGAIN_SECONDS = 2
_START_MESSAGES = {
    "ok": "It was started",
    "expired": MESSAGES["expired"],
    "unconfirmed": "The watcher stopped while it was starting this; `tmux ls` shows whether it did",
    "failed": "It was not started",
}


def _outcome(line: Line, words: str) -> Response:
    message = f"{words}: {line.detail}" if line.detail else words
    reply = {"id": line.id, "code": line.code, "message": message, "time": line.time}
    return json_response(reply, 200 if line.code == "ok" else 409)


class Control:
    def __init__(self, hub: Hub, sessions: ConnectedSessions, keys: Keys, settings: Settings) -> None:
        self._hub, self.sessions = hub, sessions
        self._keys, self._settings = keys, settings
        self._journal = Journal()
        self._pairing = Pairing(keys, self._journal)
        self._actions = Actions(hub, sessions, self._journal)
        self._starts = Starts(hub, self._journal, self._is_secret)
        self._remote = RemoteControl(hub, settings.ssh_hosts, keys, self._is_secret)

    def rounds(self) -> list[Round]:
        return [self._save_revocations, *(link.keep_up for link in self._remote.sessions.links.values())]

    async def _save_revocations(self) -> None:
        await self._hub.pace.sleep(_SAVE_AGAIN_SECONDS)
        with suppress(Refusal):
            self._keys.save_revocations()

    def routes(self) -> list[Route]:
        """The guard lets only the key POST. That covers the two questions too, which run a shell and show a window."""

        def route(path: str, here: Endpoint, there: RemoteEndpoint) -> Route:
            async def endpoint(request: Request) -> Response:
                is_remote = "machine" in request.query_params
                return await (self._remote.answer(request, there) if is_remote else here(request))

            return Route(path, endpoint, methods=["POST"])

        return [
            route("/api/sessions/{run_id}/actions", self.act, remote_control.act),
            route("/api/hold", self.hold, remote_control.hold),
            route("/api/starts", self.start, remote_control.start),
            route("/api/starts/choices", self.start_choices, remote_control.choices),
            route("/api/starts/{id:path}/progress", self.start_progress, remote_control.progress),
            Route("/api/machines/pair", partial(self._remote.answer, endpoint=self._remote.pair), methods=["POST"]),
            Route(REPORT_PATH, while_awaited(self.report)),
            *device_routes(self._keys, self._pairing, self._settings.public_url),
        ]

    def _is_secret(self, text: str) -> bool:
        return text == self._settings.token or bool(self._keys.holder_of(text)) or self._pairing.is_open(text)

    async def aclose(self) -> None:
        try:
            self._keys.save_revocations()
        except Refusal as refusal:
            logging.getLogger("watcher").warning("a revoked key will work again after the next start: %s", refusal)
        await self._journal.close()
        await self._starts.close()

    async def act(self, request: Request) -> Response:
        """Takes one action on a session. The guard has checked the key already."""
        run_id = request.path_params["run_id"]
        action = read_action(await body_of(request, MAX_ACTION_BYTES))
        if run_id not in self._hub.catalog.entries and not self.sessions.links.of(run_id):
            raise Refusal("no such session", "no_session")
        line = await self._actions.take(run_id, action)
        return _outcome(line, next((text for code, text in MESSAGES.items() if code == line.code), MESSAGES["refused"]))

    async def start(self, request: Request) -> Response:
        line = await self._starts.take(read_order(await body_of(request, MAX_ACTION_BYTES)))
        return _outcome(line, _START_MESSAGES.get(line.code, _START_MESSAGES["failed"]))

    async def start_choices(self, _: Request) -> Response:
        return json_response(await self._starts.choices())

    async def start_progress(self, request: Request) -> Response:
        start = self._starts.of(request.path_params["id"])
        if start is None:
            raise Refusal("no such start", "no_start")
        return json_response(start)

    async def hold(self, _: Request) -> Response:
        """Notes that a page is in sight, so subagents' prompts are held for it to show."""
        self.sessions.hold_all()
        return Response(status_code=204)

    async def report(self, request: Request) -> Response:
        """Answers `watcher relay`. It tells no more than the board does, so the token is enough."""
        report = await next_report(self._hub, self.sessions.links, request.query_params.get("after", ""))
        return json_response(msgspec.to_builtins(report))
