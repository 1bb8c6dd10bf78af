"""Finds words within one session, and across all of them. Hits are sent as they are found."""

import asyncio
import time
from concurrent.futures import Future
from contextlib import closing

from watcher.analysis.needle import Needle, needle_of
from watcher.analysis.search import search
from watcher.base.fields import iso
from watcher.base.slices import sliced
from watcher.disk.files import printable
from watcher.server.handlers.context import Context
from watcher.sessions.grep import grep_stored
from watcher.sessions.sifting import Excerpt, Searched, search_sessions
from watcher.sources.source import Entry
from watcher.views.cards import node_id, shown_at
from watcher.wire import replies, requests
from watcher.wire.history import Selection
from watcher.wire.limits import MAX_HITS

_MAX_SESSIONS_FOUND = 200
_EXCERPTS_PER_SESSION = 2
# Hits within one session are gathered for this long before they are sent.
_REPORT_SECONDS = 0.08


async def _needle_of(query: str) -> Needle:
    needle = needle_of(query)
    await asyncio.to_thread(lambda: needle.sieve)  # compiling it would hold up the cards
    return needle


async def find(request: requests.Find, context: Context) -> replies.LastHits:
    needle = await _needle_of(request.query)
    moment = await context.moment(request.at)
    hits: list[replies.Hit] = []  # those that have not been sent
    count = 0
    sent_at = 0.0
    outputs = grep_stored(context.open_session.entry, needle)
    stored = {found[0] async for found in sliced(outputs) if found}
    async for batch in sliced(search(moment, needle, stored)):
        hits += ({"id": node_id(thread, node), "at": shown_at(moment, node)} for thread, node in batch)
        count += len(batch)
        if count >= MAX_HITS:
            break
        if hits and time.monotonic() - sent_at > _REPORT_SECONDS:
            await context.reply_early({"hits": hits, "more": True})
            hits = []
            sent_at = time.monotonic()
    return {"hits": hits, "capped": count >= MAX_HITS}


async def _selected(request: requests.Search, context: Context) -> list[Entry]:
    """Returns the sessions that the request's filters leave in. Without a filter it needs no history."""
    newest = context.services.hub.board.newest()
    selection = request.selection
    if selection == Selection(zone=selection.zone):
        return newest
    paths = set(await context.services.history.ask(request))
    return [entry async for entry in sliced(newest) if printable(entry.path) in paths]


async def search_all(request: requests.Search, context: Context) -> replies.SearchEnd:
    """Sends excerpts from the selected sessions, the newest first."""
    hub = context.services.hub
    needle = await _needle_of(request.query)
    entries = await _selected(request, context)
    sessions_found = 0
    with closing(search_sessions(hub.catalog, entries, needle, _EXCERPTS_PER_SESSION)) as steps:
        async for step in sliced(steps):
            match step:
                case Searched(has_matches=True):
                    sessions_found += 1
                    if sessions_found == _MAX_SESSIONS_FOUND:
                        return {"capped": True}
                case Excerpt(entry, text, log_time):
                    row = await hub.board.row(entry)
                    hit = replies.SessionHit(session=row, excerpt=text, timestamp=iso(log_time), more=True)
                    await context.reply_early(hit)
                case Future():
                    await asyncio.wrap_future(step)
    return {"capped": False}
