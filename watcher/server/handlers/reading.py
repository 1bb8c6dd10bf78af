"""Answers the conversation view, and the panel of the context's size."""

import asyncio
from typing import cast

from watcher.analysis.context import context_section
from watcher.base.errors import Refusal
from watcher.base.slices import finish
from watcher.index.nodes import Node
from watcher.server.handlers.context import Context
from watcher.views.cards import locate
from watcher.views.conversation import describe_run, is_folded, passages, prose_of
from watcher.wire import reading, requests
from watcher.wire.cards import Card
from watcher.wire.limits import SIDE_PASSAGES


async def conversation(request: requests.Conversation, context: Context) -> reading.PassagePage:
    moment = await context.moment(request.at, whole=request.at is not None)
    if request.around and (moment.session.partial and (request.before or not locate(moment, request.around))):
        moment = await context.moment(request.at)
    main = moment.session.main
    thread, around = locate(moment, request.around) or (None, None)
    if request.around and thread is not main:
        raise Refusal("no such card", "no_card")

    def card(node: Node) -> Card:
        return context.card(moment, (main, node))

    sides = min(request.before, SIDE_PASSAGES), min(request.after, SIDE_PASSAGES)
    stretches, earlier, later = await finish(passages(moment, around, *sides))
    found: list[reading.Passage] = []
    for stretch in stretches:
        node = main.nodes[stretch.start]
        passage = cast(reading.Passage, dict(card(node)))
        found.append(passage)
        if is_folded(node):
            passage["run"] = await finish(describe_run(moment, stretch, card))
        elif parts := prose_of(moment, main, node):
            passage["parts"] = [await asyncio.to_thread(context.services.renderer.render, part) for part in parts]
    if not later:
        found += (cast(reading.Passage, card(node)) for node in main.pending(moment.at))
    return {"nodes": found, "earlier": earlier, "later": later}


async def context_size(request: requests.ContextSize, context: Context) -> reading.ContextSection:
    return await finish(context_section(await context.moment(request.at)))
