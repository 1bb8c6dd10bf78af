"""This module passes a page's requests on to another machine's server, and checks all that comes back.

That server checks its own key, carries each action out at most once, and records it. Its key is never stored here.
"""

import re
import shlex
import socket
from typing import Annotated, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from watcher.base.errors import Refusal
from watcher.control.actions import Action
from watcher.control.remote.messages import Answer, Kind
from watcher.control.remote.sealing import sealed, unsealed
from watcher.control.remote.sessions import RemoteSessions
from watcher.control.starting.orders import Order
from watcher.control.starting.programs import PROGRAMS
from watcher.disk.files import now_ms
from watcher.live.hub import Hub
from watcher.model.preview import one_line
from watcher.wire.limits import MAX_SCREEN_CHARS
from watcher.wire.starts import Start, StartChoices

# An action has this long to get there, unless it names an earlier time.
_EXPIRY_MS = 5000
_MAX_WORDS, _MAX_PATH_CHARS = 400, 1000
_MAX_PROJECTS = 100
_STATUSES = (200, 400, 404, 409, 413)
# The user is to paste this into a terminal, so no other form is shown.
_ATTACH = re.compile(r"tmux (?:-S /[\w./-]{1,200} )?attach -t [a-z0-9-]{1,60}", re.ASCII)

Shape = TypeVar("Shape")


class Reply(Struct, omit_defaults=True):
    """This is an action's outcome, or any refusal."""

    code: Annotated[str, Meta(pattern=r"\A[a-z_]{1,40}\Z")]
    message: str
    id: Annotated[str, Meta(max_length=200)] = ""
    time: Annotated[str, Meta(max_length=40)] | None = None


class _Paired(Struct):
    key: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9._~-]{1,512}\Z")]


class Passed(NamedTuple):
    status: int
    content: object


class Requests:
    """These are the requests of one page for one machine, with the key that the page holds for it."""

    def __init__(self, hub: Hub, sessions: RemoteSessions, machine: str, key: str, sealing_secret: str) -> None:
        self._hub, self._sessions = hub, sessions
        self._link = sessions.link_to(machine)
        self._machine, self._sealing_secret = machine, sealing_secret
        self._key = unsealed(key, sealing_secret, machine)

    async def act(self, run_id: str, action: Action) -> Passed:
        there = replace(action, expires=self._expiry_there(action.expires))
        return self._reply(await self._call("act", self._session_id(run_id), there))

    async def hold(self) -> None:
        await self._call("hold")

    async def start(self, order: Order) -> Passed:
        resume = order.resume and self._session_id(order.resume)
        there = replace(order, resume=resume, expires=self._expiry_there(order.expires))
        return self._reply(await self._call("start", body=there))

    async def choices(self) -> Passed:
        answer = await self._call("choices")
        if answer.status != 200:
            return self._reply(answer)
        choices = self._read(answer, StartChoices)
        choices["programs"] = [name for name in dict.fromkeys(choices["programs"]) if name in PROGRAMS]
        choices["projects"] = [project[:_MAX_PATH_CHARS] for project in choices["projects"][:_MAX_PROJECTS]]
        return Passed(200, choices)

    async def progress(self, order_id: str) -> Passed:
        answer = await self._call("progress", order_id)
        if answer.status != 200:
            return self._reply(answer)
        start = self._read(answer, Start)
        entry = self._sessions.entry_of(self._machine, start["run_id"]) if start["run_id"] else None
        attach = start["attach"] if _ATTACH.fullmatch(start["attach"]) else "tmux attach"
        checked: Start = {
            **start,
            # The session runs here only once its log has been mirrored.
            "state": "starting" if start["state"] == "running" and entry is None else start["state"],
            "run_id": entry.run_id if entry else None,
            "program": one_line(start["program"], 40),
            "folder": one_line(start["folder"], _MAX_PATH_CHARS),
            "prompt": one_line(start["prompt"]),
            "attach": shlex.join(["ssh", "-t", self._machine, *attach.split()]),
            "screen": start["screen"][-MAX_SCREEN_CHARS:],
        }
        return Passed(200, checked)

    async def pair(self, code: str, name: str) -> Passed:
        """Exchanges a pairing code, or else the key of a printed link, for a sealed key of that machine."""
        name = f"{name} via {socket.gethostname()}"
        if code:
            answer = await self._link.call("pair", "", "", {"code": code, "name": name})
        else:
            answer = await self._link.call("remember", "", self._key, {"name": name})
        if answer.status in (401, 403):
            raise Refusal(
                f"{self._machine} rejected that link or code: it is invalid, already used or expired", "bad_code"
            )
        if answer.status != 200:
            return self._reply(answer)
        return Passed(200, {"key": sealed(self._read(answer, _Paired).key, self._sealing_secret, self._machine)})

    def _session_id(self, run_id: str) -> str:
        entry = self._hub.catalog.entries.get(run_id)
        if entry is None or entry.key.machine != self._machine:
            raise Refusal(f"no such session on {self._machine}", "no_session")
        return entry.session_id

    def _expiry_there(self, expires: int | None) -> int:
        """An action that has expired is sent all the same, since its id may have an outcome there."""
        left = _EXPIRY_MS if expires is None else expires - now_ms()
        return self._link.time_there(max(-_EXPIRY_MS, min(left, _EXPIRY_MS)))

    async def _call(self, kind: Kind, subject: str = "", body: object = None) -> Answer:
        answer = await self._link.call(kind, subject, self._key, body)
        if answer.status in (401, 403):
            raise Refusal(f"Nothing was done: this needs a key of {self._machine}, so pair with it", "not_paired")
        return answer

    def _read(self, answer: Answer, shape: type[Shape]) -> Shape:
        try:
            return msgspec.json.decode(answer.body, type=shape)
        except (ValueError, RecursionError):
            raise Refusal(f"{self._machine} has given an answer that cannot be read", "lost") from None

    def _reply(self, answer: Answer) -> Passed:
        reply = self._read(answer, Reply)
        # At this code a page would drop its own key.
        code = "refused" if reply.code == "no_key" else reply.code
        status = answer.status if answer.status in _STATUSES else 400
        return Passed(status, replace(reply, code=code, message=one_line(reply.message, _MAX_WORDS)))
