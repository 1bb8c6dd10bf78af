"""Words within one session, and across all of them. Hits are sent as they are found."""

import asyncio
import time
from contextlib import closing

from watcher.analysis.needle import Needle, needle_of
from watcher.analysis.search import search
from watcher.base.fields import iso
from watcher.base.slices import sliced
from watcher.disk.files import printable
from watcher.server.handlers.context import Context
from watcher.sessions.grep import grep, grep_stored
from watcher.sessions.sifting import candidate_sessions
from watcher.sources.source import Entry
from watcher.views.cards import node_id, shown_at
from watcher.wire import replies, requests
from watcher.wire.history import Selection
from watcher.wire.limits import MAX_HITS

_MAX_SESSION_HITS, _EXCERPTS_PER_SESSION = 200, 2
_REPORT_SECONDS = 0.08


async def _needle_of(query: str) -> Needle:
    needle = needle_of(query)
    await asyncio.to_thread(lambda: needle.sieve)  # compiling it would hold up the cards
    return needle


async def find(request: requests.Find, context: Context) -> replies.LastHits:
    needle, moment = await _needle_of(request.query), await context.moment(request.at)
    hits: list[replies.Hit] = []
    count, told = 0, 0.0
    outputs = grep_stored(context.open_session.entry, needle)
    stored = {found[0] async for found in sliced(outputs) if found}
    async for batch in sliced(search(moment, needle, stored)):
        hits += ({"id": node_id(thread, node), "at": shown_at(moment, node)} for thread, node in batch)
        count += len(batch)
        if count >= MAX_HITS:
            break
        if hits and time.monotonic() - told > _REPORT_SECONDS:
            await context.reply_early({"hits": hits, "more": True})
            hits, told = [], time.monotonic()
    return {"hits": hits, "capped": count >= MAX_HITS}


async def _selected(request: requests.Search, context: Context) -> list[Entry]:
    """Without a filter it needs no history."""
    newest, selection = context.services.hub.board.newest(), request.selection
    if selection == Selection(zone=selection.zone):
        return newest
    paths = set(await context.services.history.ask(request))
    return [entry async for entry in sliced(newest) if printable(entry.path) in paths]


async def search_all(request: requests.Search, context: Context) -> replies.SearchEnd:
    needle, found = await _needle_of(request.query), 0
    with closing(
        candidate_sessions(context.services.hub.catalog, await _selected(request, context), needle)
    ) as batches:
        for batch in batches:
            for entry, may_match in await asyncio.wrap_future(batch):
                if may_match and (found := found + await _tell_hits(entry, needle, context)) == _MAX_SESSION_HITS:
                    return {"capped": True}
    return {"capped": False}


async def _tell_hits(entry: Entry, needle: Needle, context: Context) -> bool:
    hub, excerpts = context.services.hub, set[str]()
    async for hit in sliced(grep(entry, needle)):
        if hit and hit.excerpt not in excerpts:
            excerpts.add(hit.excerpt)
            session, when = await hub.board.row(entry), iso(hit.time)
            await context.reply_early({"session": session, "excerpt": hit.excerpt, "timestamp": when, "more": True})
            if len(excerpts) == _EXCERPTS_PER_SESSION:
                break
    return bool(excerpts)
