"""Answers with an opened card: as HTML, or as the text to copy."""

import asyncio

from watcher.model.parts import Part
from watcher.render.paging import page_texts, page_with
from watcher.server.handlers.context import Context, thread_named
from watcher.sessions.stored_outputs import stored_outputs, with_stored_outputs
from watcher.views.parts import agent_parts, copied_text, raw_parts, shown_parts
from watcher.wire import replies, requests
from watcher.wire.limits import MAX_COPIED_CHARS


async def _card_parts(request: requests.Body | requests.Text, context: Context) -> list[Part]:
    moment, place = await context.place(request.at, request.node_id)
    parts = raw_parts(moment, *place) if request.raw else shown_parts(moment, *place)
    if any(part.stored for part in parts):
        paths = stored_outputs(context.open_session.entry)
        return await asyncio.to_thread(with_stored_outputs, parts, paths)
    return parts


async def body(request: requests.Body, context: Context) -> replies.CardBody:
    if request.agent_id:
        moment = await context.moment(request.at)
        parts = agent_parts(moment, thread_named(moment, request.agent_id))
    else:
        parts = await _card_parts(request, context)
    if request.part is None:
        pages = [(part, page_with(part, request.query)) for part in parts]
    else:
        pages = [(part, request.page) for part in parts[request.part : request.part + 1]]
    return {"parts": [await asyncio.to_thread(context.services.renderer.render, *page) for page in pages]}


async def text(request: requests.Text, context: Context) -> replies.CardText:
    parts = await _card_parts(request, context)
    moment, place = await context.place(request.at, request.node_id)
    if not request.raw and (copied := copied_text(moment, *place, parts)) is not None:
        return {"text": copied[:MAX_COPIED_CHARS]}
    texts = await asyncio.to_thread(lambda: ["".join(page_texts(part)) for part in parts])
    return {"text": "\n\n".join(filter(None, texts))[:MAX_COPIED_CHARS]}
