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
from watcher.history.words.query import query_of, shows
from watcher.server.handlers.context import Context
from watcher.server.handlers.history import with_own_ids
from watcher.sessions.grep import grep_stored
from watcher.sessions.sifting import Excerpt, search_sessions
from watcher.sources.source import Entry
from watcher.views.cards import node_id, shown_at
from watcher.wire import replies, requests
from watcher.wire.history import Match, MatchedSession, Ranked
from watcher.wire.limits import MAX_HITS

_MAX_SESSIONS_FOUND = 200
_INDEX_WAIT_SECONDS = 0.7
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


async def _send_details(run_ids_by_log: dict[str, str], context: Context) -> None:
    if run_ids_by_log:
        by_log = await context.services.history.hit_details(list(run_ids_by_log))
        details = {run_ids_by_log[log]: one for log, one in by_log.items()}
        await context.reply_early(replies.SessionHits(hits=[], details=details, more=True))


async def _send_ranked(sessions: list[MatchedSession], context: Context) -> None:
    with_own_ids(sessions, context)
    hits = [
        replies.SessionHit(session=one, matches=one["matches"], deleted=one["deleted"], is_exact=False)
        for one in sessions
    ]
    if hits:
        await context.reply_early(replies.SessionHits(hits=hits, details={}, more=True))
    await _send_details({one["path"]: one["run_id"] for one in sessions}, context)


async def _send_exact(entries: list[Entry], needles: list[Needle], context: Context) -> dict[str, str]:
    """Sends an excerpt of each session that holds all the needles, and returns those sessions' ids by their logs."""
    hub = context.services.hub
    found: dict[str, str] = {}
    await asyncio.to_thread(lambda: [needle.sieve for needle in needles])  # compiling would hold up the cards
    with closing(search_sessions(hub.catalog, entries, needles)) as steps:
        async for step in sliced(steps):
            if isinstance(step, Future):
                await asyncio.wrap_future(step)
            elif isinstance(step, Excerpt):
                words = [needle.text for needle in needles if needle is needles[0] or needle.is_in(step.text)]
                match = Match(node_id=None, snippet=step.text, timestamp=iso(step.time), words=words)
                row = await hub.board.row(step.entry)
                hit = replies.SessionHit(session=row, matches=[match], deleted=False, is_exact=True)
                await context.reply_early(replies.SessionHits(hits=[hit], details={}, more=True))
                found[printable(step.entry.path)] = step.entry.run_id
                if len(found) == _MAX_SESSIONS_FOUND:
                    break
    await _send_details(found, context)
    return found


async def _selected(ranked: Ranked, left_out: set[str], context: Context) -> list[Entry]:
    """Gives the sessions whose logs are to be read, the newest first. `left_out` holds logs to pass over."""
    selected = None if ranked["logs"] is None else set(ranked["logs"])
    left_out = left_out.union(ranked["forgotten"])
    return [
        entry
        async for entry in sliced(context.services.hub.board.newest())
        if (log := printable(entry.path)) not in left_out and (selected is None or log in selected)
    ]


async def search_all(request: requests.Search, context: Context) -> replies.SearchEnd:
    """Searches in the order that history/reports/search.py describes. The logs are read here, in slices."""
    history = context.services.history
    query = query_of(request.query)
    await history.wait_for_words(_INDEX_WAIT_SECONDS)
    is_indexing = not history.has_all_words
    ranked: Ranked = await history.ask(request)
    whole = [session for session in ranked["sessions"] if not session["partial"]]
    await _send_ranked(whole, context)
    with_phrase = {session["path"] for session in whole if shows(session["matches"], query.needle)}
    exact = await _send_exact(await _selected(ranked, with_phrase, context), [query.needle], context)
    listed = {*exact, *(session["path"] for session in whole)}
    if not (whole and ranked["has_more"]) and (needles := query.needles_apart(len(listed))):
        exact = await _send_exact(await _selected(ranked, listed, context), needles, context)
    is_partial = bool(ranked["sessions"]) and not (listed or exact)
    if is_partial:
        await _send_ranked(ranked["sessions"], context)
    return {
        "has_more": ranked["has_more"] and (bool(whole) or is_partial),
        "partial": is_partial,
        "capped": len(exact) == _MAX_SESSIONS_FOUND,
        "is_indexing": is_indexing,
    }
