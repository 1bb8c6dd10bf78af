"""Answers the page's export menu."""

import asyncio

from watcher.model.preview import one_line
from watcher.server.handlers.context import Context
from watcher.views.texts import text_of
from watcher.views.turns import turn_prompts
from watcher.wire import replies, requests
from watcher.wire.exports import JobOrder

_ZONE_CHARS = 100


async def export(request: requests.Export, context: Context) -> replies.ExportReady:
    from watcher.history.database.names import name_of  # with SQLite, which the server otherwise does without

    zone = request.zone[:_ZONE_CHARS] or context.services.settings.timezone
    notes = context.services.hub.board.notes_of(context.open_session.entry)
    order = JobOrder(
        format=request.format,
        redact=request.redact,
        zone=zone,
        turns=request.turns,
        messages_only=request.messages_only,
        name=await asyncio.to_thread(name_of, context.open_session.entry.path),
        inherited_usd=(notes and notes["inherited_usd"]) or 0,
    )
    return await context.services.downloads.make(context.open_session.entry.path, order, context.reply_early)


async def turns(request: requests.Turns, context: Context) -> replies.TurnPrompts:
    main = (await context.moment(None)).session.main
    prompts = turn_prompts(main)

    def words(number: int) -> str:
        return one_line(text_of(main, prompts[number - 1])) if 0 < number <= len(prompts) else ""

    return {"count": len(prompts), "first": words(request.first), "last": words(request.last or len(prompts))}
