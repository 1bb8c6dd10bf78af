"""Answers the timeline: with closed cards in pages, one by one or counted, and with the steps of a replay."""

from watcher.base.errors import Refusal
from watcher.index.clock import LATEST
from watcher.server.handlers.context import Context, play_time, thread_named
from watcher.views import paging
from watcher.views.cards import locate
from watcher.views.session_at import SessionAt
from watcher.wire import replies, requests
from watcher.wire.limits import MAX_SIDE_CARDS


def _sides(request: requests.Window | requests.Filtered) -> tuple[int, int]:
    return min(request.before, MAX_SIDE_CARDS), min(request.after, MAX_SIDE_CARDS)


def _described(context: Context, moment: SessionAt, page: paging.Page) -> replies.CardPage:
    places, earlier, later = page
    return {"nodes": [context.card(moment, place) for place in places], "earlier": earlier, "later": later}


async def window(request: requests.Window, context: Context) -> replies.CardPage:
    moment = await context.moment(request.at, whole=bool(request.around) or request.at is not None)
    place = locate(moment, request.around)
    if request.around and not place:
        raise Refusal("no such card", "no_card")
    thread = thread_named(moment, request.agent_id)
    _, around = place or (None, None)
    return _described(context, moment, paging.page(moment, thread, around, *_sides(request)))


async def filtered(request: requests.Filtered, context: Context) -> replies.CardPage:
    moment = await context.moment(request.at)
    page = paging.filtered(moment, request.filter, locate(moment, request.around), *_sides(request))
    return _described(context, moment, page)


async def nearest(request: requests.Nearest, context: Context) -> replies.NearestCard:
    moment = await context.moment(request.at)
    wanted = request.filter
    if here := locate(moment, request.beside):
        place = paging.beside(moment, wanted, here, forwards=request.direction == 1)
    else:
        place = paging.nearest(moment, wanted, play_time(request.start), request.direction)
    # Only a step is numbered. The strip asks without a direction, at every move of the pointer.
    rank = paging.rank(moment, wanted, place) if place and request.direction else None
    return {"node": context.card(moment, place) if place else None, "rank": rank}


async def node(request: requests.Node, context: Context) -> replies.OneCard:
    return {"node": context.card(*await context.place(request.at, request.node_id))}


async def counts(request: requests.Counts, context: Context) -> replies.CardCounts:
    return paging.counts(await context.moment(request.at))


async def _past_time(at: float | None, context: Context) -> int:
    """Returns the play time for a replay. That never shows the present, which depends on the wall clock."""
    return min((await context.moment(at)).at, LATEST - 1)


async def seek(request: requests.Seek, context: Context) -> replies.Opening:
    return context.subscription.playhead.seek(await _past_time(request.at, context))


async def play(request: requests.Play, context: Context) -> replies.Frames:
    return await context.subscription.playhead.batch(await _past_time(request.at, context))


async def step(request: requests.Step, context: Context) -> replies.PlayTime:
    return {"at": paging.neighbouring_change(await context.moment(request.at), forwards=request.direction == 1)}
