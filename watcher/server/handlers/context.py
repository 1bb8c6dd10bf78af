"""Gives a handler what it needs besides its request: the services, and the client's session at a moment."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from watcher.base.errors import Refusal
from watcher.index.clock import LATEST
from watcher.index.thread import Thread
from watcher.live.open_session import OpenSession
from watcher.server.services import Services
from watcher.server.subscription import Subscription
from watcher.views.cards import Place, locate
from watcher.views.session_at import SessionAt
from watcher.wire.cards import Card
from watcher.wire.replies import EarlyReply


def play_time(given: float | None) -> int:
    return LATEST if given is None else min(max(int(given), 0), LATEST)


def thread_named(moment: SessionAt, agent_id: str) -> Thread:
    if thread := moment.session.threads.get(agent_id):
        return thread
    raise Refusal("no such agent", "no_card")


class Context(Struct):
    services: Services
    _subscription: Subscription | None
    reply_early: Callable[[EarlyReply], Awaitable[None]]

    @property
    def subscription(self) -> Subscription:
        if self._subscription is None:
            raise Refusal("subscribe to that session first")
        return self._subscription

    @property
    def open_session(self) -> OpenSession:
        return self.subscription.open_session

    async def moment(self, at: float | None, whole: bool = True) -> SessionAt:
        """Returns the session at a play time. Without `whole`, the tail of one that is being indexed will do."""
        if whole or self.open_session.stream is None:
            await self.open_session.indexed.wait()
        return self.open_session.moment(play_time(at))

    async def place(self, at: float | None, node_id: str) -> tuple[SessionAt, Place]:
        """Finds a card. It waits for the whole index only if the card is not in the tail."""
        for whole in (False, True):
            moment = await self.moment(at, whole)
            if place := locate(moment, node_id):
                return moment, place
        raise Refusal("no such card", "no_card")

    def card(self, moment: SessionAt, place: Place) -> Card:
        return self.open_session.cards.describe(moment, *place)
