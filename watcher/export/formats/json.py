"""The JSON export, one node at a time."""

from typing import IO

from watcher.base.fields import Json
from watcher.base.inert_json import inert_json
from watcher.export.context import ExportContext
from watcher.index.nodes import CallNode, Node
from watcher.index.thread import Thread
from watcher.views.agents import describe_agents
from watcher.views.texts import call_of, result_of, result_words, text_of
from watcher.wire.exports import ExportHead


def _exported_card(context: ExportContext, thread: Thread, node: Node) -> Json:
    """Gives a card with all its words, in the shape of `wire.exports.ExportedCard`."""
    moment = context.moment
    card: Json = {**context.cards.describe(moment, thread, node), "text": text_of(thread, node)}
    if type(node) is CallNode:
        card["tool"]["input"] = call_of(thread, node).input
        if result := result_of(moment, moment.ending(thread, node)):
            card["tool"]["result"]["text"] = context.stored_output(result) or result_words(node, result)
    return card


def _encoded(card: Json) -> bytes:
    try:
        return inert_json(card)
    except TypeError:  # orjson reads deeper than it writes
        card["tool"]["input"] = {"input": "(nested too deeply to show)"}
        return inert_json(card)


def write_json(context: ExportContext, out: IO[bytes]) -> None:
    session = context.moment.session
    head: ExportHead = {
        "schema": 1,
        "run_id": context.id,
        "title": context.title,
        "project": session.project,
        "skipped_lines": session.skipped_lines,
        "unreadable": context.unreadable,
        "excerpt": context.excerpt,
        "masked": context.masked,
        "agents": describe_agents(context.moment),
    }
    out.write(inert_json(head).removesuffix(b"}") + b',\n"nodes":[')
    for index, place in enumerate(context.places("json")):
        out.write((b",\n" if index else b"\n") + _encoded(_exported_card(context, *place)))
    out.write(b'\n],\n"summary":' + inert_json(context.summary) + b"}\n")
