"""What fills the main agent's context. The log has each request's size; a card's share of the growth is an estimate."""

from bisect import bisect_left, bisect_right
from operator import itemgetter
from typing import Literal

from watcher.base.pausable import Work
from watcher.index.nodes import NOTICE, QUERY, CallNode, Node, NoticeNode
from watcher.index.thread import Thread, by_play
from watcher.model.lines import extent
from watcher.views.cards import node_id
from watcher.views.session_at import SessionAt
from watcher.views.texts import call_of, text_of
from watcher.wire.limits import CONTEXT_FILLS, CONTEXT_POINTS
from watcher.wire.reading import Compaction, ContextFill, ContextPoint, ContextSection

_CHARS_PER_TOKEN = 4
# What a record's own fields add to its line.
_ENVELOPE_BYTES = 400
_Share = tuple[Node, Literal["prompts", "results", "replies"], int]


def points_of(moment: SessionAt) -> list[ContextPoint]:
    return [{"at": at, "tokens": tokens} for at, tokens in moment.session.main.usage.contexts(moment.at)]


def compactions_of(moment: SessionAt) -> list[Compaction]:
    main = moment.session.main
    found = (one for one in main.groups.get((NOTICE, ""), ()) if type(one) is NoticeNode and one.topic == "compaction")
    return [{"id": node_id(main, node), "at": node.play} for node in found if node.play <= moment.at]


def _shares(main: Thread, since: int, until: int) -> list[_Share]:
    """Of what was logged between two requests, by its size."""

    def size(span: int) -> int:
        return max(1, extent(span)[1] - _ENVELOPE_BYTES)

    shares: list[_Share] = []
    for node in main.nodes[bisect_left(main.nodes, since, key=by_play) : bisect_left(main.nodes, until, key=by_play)]:
        if type(node) is CallNode and node.answered <= until:
            shares.append((node, "results", size(node.span) + size(node.result_span)))
        else:
            shares.append((node, "prompts" if node.kind == QUERY else "replies", size(node.span)))
    return shares


def fills_at(main: Thread, before: ContextPoint | None, point: ContextPoint, since: int) -> list[ContextFill]:
    """Of one request. With none `before` it, only the prompts from `since` on can be told from the rest."""
    shares = _shares(main, before["at"] if before else since, point["at"])
    if before:
        growth, whole = max(0, point["tokens"] - before["tokens"]), sum(share[2] for share in shares)
        shares = [(node, kind, growth * size // whole) for node, kind, size in shares]
    else:
        prompts = (node for node, kind, _ in shares if kind == "prompts")
        shares = [(node, "prompts", len(text_of(main, node)) // _CHARS_PER_TOKEN) for node in prompts]

    def read(node: Node) -> str:
        is_read = type(node) is CallNode and node.category == "read"
        return call_of(main, node).opened_path()[:1000] if is_read and type(node) is CallNode else ""

    return [
        {"id": node_id(main, node), "at": point["at"], "kind": kind, "tokens": tokens, "read": read(node)}
        for node, kind, tokens in shares
        if tokens
    ]


def stretch_starts(points: list[ContextPoint], compactions: list[Compaction]) -> list[int]:
    """The first point, and the first after each compaction."""
    after = (bisect_right(points, one["at"], key=itemgetter("at")) for one in compactions)
    return sorted({index for index in (0, *after) if index < len(points)})


def opening_fills(main: Thread, points: list[ContextPoint], index: int) -> list[ContextFill]:
    return fills_at(main, None, points[index], points[index - 1]["at"] if index else -1)


def context_section(moment: SessionAt) -> Work[ContextSection]:
    main, points, compactions = moment.session.main, points_of(moment), compactions_of(moment)
    if not points:
        return {"points": [], "compactions": compactions, "fills": [], "start": 0, "base": 0}

    def without_prompts(index: int) -> int:
        return max(0, points[index]["tokens"] - sum(fill["tokens"] for fill in opening_fills(main, points, index)))

    first = stretch_starts(points, compactions)[-1]
    fills: list[ContextFill] = []
    for index in range(len(points) - 1, first - 1, -1):
        own = (
            fills_at(main, points[index - 1], points[index], 0) if index > first else opening_fills(main, points, index)
        )
        fills += reversed(own)
        if len(fills) >= CONTEXT_FILLS:
            break
        yield
    return {
        "points": points[:: -(len(points) // CONTEXT_POINTS + 1)][::-1],
        "compactions": compactions,
        "fills": fills[:CONTEXT_FILLS][::-1],
        "start": without_prompts(0),
        "base": without_prompts(first),
    }
