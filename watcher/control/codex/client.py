"""This module follows the threads of one background server of Codex, for as long as one connection lasts.

The server tells every client of each thread's status, so plain watching subscribes to nothing. A subscription keeps a
thread loaded. So under `--control` it lasts only while the thread is at work, when it stays loaded in any case.
"""

import asyncio
import os
from contextlib import suppress

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from watcher import __version__
from watcher.base.errors import Refusal
from watcher.base.fields import Json, as_object, as_objects, as_text
from watcher.base.tasks import cancel_all
from watcher.control.codex.connection import Connection, Refused, Surprise, connected
from watcher.control.codex.steering import ServerLink, process_of
from watcher.control.codex.threads import LoadedThread, id_in
from watcher.control.links import Links
from watcher.live.hub import Hub

# Codex puts the name of its first client into every session's log and requests, and that of its latest into its
# User-Agent. It leaves both alone for this name, which is that of its own check on the server.
_CLIENT = {"name": "codex_app_server_daemon", "title": "agent-watcher", "version": __version__}
# These are frequent or large, and the log has what they say.
_UNWANTED = (
    *("item/completed", "item/agentMessage/delta", "item/plan/delta", "item/commandExecution/outputDelta"),
    *("item/fileChange/outputDelta", "item/fileChange/patchUpdated", "item/reasoning/summaryTextDelta"),
    *("item/reasoning/textDelta", "turn/diff/updated", "thread/tokenUsage/updated", "rawResponseItem/completed"),
)
# Threads beyond this many are only watched.
_MAX_THREADS = 1000
_MAX_ID_CHARS = 200
# A new thread cannot be joined until its log has been written.
_JOIN_TRIES = 10
_JOIN_AGAIN_SECONDS = 0.3


class Client:
    def __init__(self, path: str, hub: Hub, links: Links | None) -> None:
        """`path` is the socket's. Without `links`, the client only reads."""
        self._path = path
        self._hub = hub
        self._links = links
        self._threads: dict[str, LoadedThread] = {}
        self._by_session: dict[str, ServerLink] = {}
        self._due = asyncio.Event()
        # A turn can be too large for one message. Its items are asked for only once, or each connection would end so.
        self._unanswered_turn = ""

    async def follow(self) -> None:
        """Connects, and returns when the server has gone. It raises a `Refusal` for any other end."""
        try:
            async with connected(self._path) as self._connection:
                await self._serve(self._connection)
        except ConnectionClosed as closed:
            if closed.sent and not closed.rcvd_then_sent and closed.sent.code != CloseCode.NORMAL_CLOSURE:
                raise Refusal(closed.sent.reason) from None
        except (ConnectionError, FileNotFoundError):
            pass  # it has ended, and may have left its socket behind
        except TimeoutError:
            raise Refusal("it does not answer") from None
        except (Surprise, WebSocketException, OSError, ValueError) as error:
            raise Refusal(str(error)) from None
        finally:
            threads, self._threads = self._threads, {}
            for session_id in {thread.session_id for thread in threads.values()}:
                self._publish(session_id)

    async def _serve(self, connection: Connection) -> None:
        reading = asyncio.create_task(connection.read(self._hear))
        asking = asyncio.create_task(self._keep_asking())
        try:
            await asyncio.wait([reading, asking], return_when=asyncio.FIRST_COMPLETED)
        finally:
            await cancel_all([reading, asking])
            errors = [task.exception() for task in (reading, asking) if not task.cancelled()]
        raise errors[0] or ConnectionResetError

    async def _keep_asking(self) -> None:
        # Without the experimental fields, a request would not say which further permissions its command is to get.
        capabilities = {"experimentalApi": self._links is not None, "optOutNotificationMethods": _UNWANTED}
        server = await self._connection.call("initialize", {"clientInfo": _CLIENT, "capabilities": capabilities})
        home = os.path.dirname(os.path.dirname(self._path))
        if os.path.realpath(as_text(server.get("codexHome"))) != os.path.realpath(home):
            raise Surprise("it serves another home")
        await self._connection.send({"method": "initialized"})
        loaded = (await self._connection.call("thread/loaded/list", {"limit": _MAX_THREADS})).get("data")
        if type(loaded) is not list:
            raise Surprise("its list of threads is no list")
        for thread_id in loaded[:_MAX_THREADS]:
            self._thread(id_in({"id": thread_id}, "id"))
        while True:
            self._due.clear()
            for thread in list(self._threads.values()):
                if self._threads.get(thread.id) is thread:
                    await self._attend(thread)
            await self._due.wait()

    async def _attend(self, thread: LoadedThread) -> None:
        """Makes the calls that a thread's state asks for. None of them loads it."""
        if thread.session_id is None:
            try:
                facts = (await self._connection.call("thread/read", {"threadId": thread.id})).get("thread")
            except Refused:
                facts = None
            thread.take_facts(as_object(facts))
            self._publish(thread.session_id)
        if self._links and thread.session_id and thread.activity:
            if (thread.lacks_patch or not thread.has_joined) and thread.failed_joins < _JOIN_TRIES:
                await self._join(thread)
                self._publish(thread.session_id)
        elif thread.is_subscribed:
            with suppress(Refused):
                await self._connection.call("thread/unsubscribe", {"threadId": thread.id})
            thread.is_subscribed = thread.has_joined = False
            thread.forget_turn()
            self._due.set()

    async def _join(self, thread: LoadedThread) -> None:
        """Subscribes to a thread that is at work. The server then repeats its open requests."""
        wants_items = thread.lacks_patch and thread.turn_id != self._unanswered_turn
        thread.lacks_patch = False
        if wants_items:
            self._unanswered_turn = thread.turn_id
        page = {"limit": 1, "itemsView": "full" if wants_items else "notLoaded"}
        try:
            params = {"threadId": thread.id, "excludeTurns": True, "initialTurnsPage": page}
            joined = await self._connection.call("thread/resume", params)
        except Refused:
            thread.failed_joins += 1
            asyncio.get_running_loop().call_later(_JOIN_AGAIN_SECONDS, self._due.set)
            return
        if wants_items:
            self._unanswered_turn = ""
        thread.is_subscribed = thread.has_joined = True
        for turn in as_objects(as_object(joined.get("initialTurnsPage")).get("data"))[:1]:
            thread.take_turn(turn)
        self._due.set()  # it may have become idle meanwhile

    def _thread(self, thread_id: str) -> LoadedThread | None:
        if thread_id and thread_id not in self._threads and len(self._threads) < _MAX_THREADS:
            self._threads[thread_id] = LoadedThread(thread_id)
        return self._threads.get(thread_id)

    def _hear(self, message: Json) -> None:
        method = as_text(message["method"])
        params = as_object(message.get("params"))
        status = as_object(params.get("status"))
        thread_id = id_in(params, "threadId")
        if method == "thread/closed" or status.get("type") == "notLoaded":
            if closed := self._threads.pop(thread_id, None):
                closed.take_status({})
                self._publish(closed.session_id)
            return
        is_for_subscribers = method.startswith(("turn/", "item/", "serverRequest/"))
        if not (is_for_subscribers or method == "thread/status/changed") or not (thread := self._thread(thread_id)):
            return
        if is_for_subscribers:
            thread.is_subscribed = True
            if self._links:
                self._hear_as_subscriber(thread, method, params, message.get("id"))
        else:
            thread.take_status(status)
        self._publish(thread.session_id)
        self._due.set()

    def _hear_as_subscriber(self, thread: LoadedThread, method: str, params: Json, request_id: object) -> None:
        if type(request_id) is int or (type(request_id) is str and len(request_id) <= _MAX_ID_CHARS):
            thread.take_request(request_id, method, params)
        elif method == "serverRequest/resolved" and isinstance(resolved := params.get("requestId"), int | str):
            thread.approvals.pop(resolved, None)
        elif method == "turn/started":
            thread.turn_id = id_in(as_object(params.get("turn")), "id")
        elif method == "turn/completed" and id_in(as_object(params.get("turn")), "id") == thread.turn_id:
            thread.forget_turn()
        elif method == "item/started":
            item = as_object(params.get("item"))
            thread.take_item(item)
            if link := self._by_session.get(thread.id):
                link.note_read(id_in(item, "clientId"))

    def _publish(self, session_id: str | None) -> None:
        """Tells the board what a session now does, and under `--control` what can be done to it."""
        if not session_id:
            return
        threads = [thread for thread in self._threads.values() if thread.session_id == session_id]
        link = self._by_session.get(session_id)
        if self._links and threads and not link and self._links.has_room():
            link = self._by_session[session_id] = ServerLink(self._connection, session_id, self._publish)
            self._links.add(link)
        if not (self._links and link):
            self._hub.note_dialog(session_id, process_of(threads))
            return
        link.threads = threads
        if threads:
            self._links.take(link.new_report())
        else:
            self._links.drop(self._by_session.pop(session_id))
