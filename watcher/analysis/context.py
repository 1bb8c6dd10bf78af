"""This module works out what fills the main agent's context.

The log has each request's size. A card's share of the growth is an estimate.
"""

from bisect import bisect_left, bisect_right
from operator import itemgetter
from typing import Literal

from msgspec import Struct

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
# A record's own fields add about this much to its line.
_ENVELOPE_BYTES = 400
_MAX_PATH_CHARS = 1000


class _Share(Struct):
    """A share is how much one card added to the log."""

    node: Node
    kind: Literal["prompts", "results", "replies"]
    size: int


def points_of(moment: SessionAt) -> list[ContextPoint]:
    return [{"at": at, "tokens": tokens} for at, tokens in moment.session.main.usage.contexts(moment.at)]


def compactions_of(moment: SessionAt) -> list[Compaction]:
    main = moment.session.main
    return [
        {"id": node_id(main, node), "at": node.play}
        for node in main.nodes_of(NOTICE)
        if type(node) is NoticeNode and node.topic == "compaction" and node.play <= moment.at
    ]


def _shares(main: Thread, since: int, until: int) -> list[_Share]:
    """Gives the shares of the cards that were logged between two requests."""

    def size(span: int) -> int:
        return max(1, extent(span)[1] - _ENVELOPE_BYTES)

    shares: list[_Share] = []
    for node in main.nodes[bisect_left(main.nodes, since, key=by_play) : bisect_left(main.nodes, until, key=by_play)]:
        if type(node) is CallNode and node.answered <= until:
            shares.append(_Share(node, "results", size(node.span) + size(node.result_span)))
        else:
            shares.append(_Share(node, "prompts" if node.kind == QUERY else "replies", size(node.span)))
    return shares


def _path_read_by(main: Thread, node: Node) -> str:
    if type(node) is CallNode and node.category == "read":
        return call_of(main, node).opened_path()[:_MAX_PATH_CHARS]
    return ""


def fills_at(main: Thread, before: ContextPoint | None, point: ContextPoint, since: int) -> list[ContextFill]:
    """Divides one request's growth among its cards.

    With no request `before` it, only the prompts from `since` on can be told from the rest.
    """
    shares = _shares(main, before["at"] if before else since, point["at"])
    if before:
        growth = max(0, point["tokens"] - before["tokens"])
        total_size = sum(share.size for share in shares)
        estimates = [growth * share.size // total_size for share in shares]
    else:
        shares = [share for share in shares if share.kind == "prompts"]
        estimates = [len(text_of(main, share.node)) // _CHARS_PER_TOKEN for share in shares]
    return [
        {
            "id": node_id(main, share.node),
            "at": point["at"],
            "kind": share.kind,
            "tokens": tokens,
            "read": _path_read_by(main, share.node),
        }
        for share, tokens in zip(shares, estimates, strict=True)
        if tokens
    ]


def stretch_starts(points: list[ContextPoint], compactions: list[Compaction]) -> list[int]:
    """Gives the indexes of the first point, and of the first after each compaction."""
    after = (bisect_right(points, compaction["at"], key=itemgetter("at")) for compaction in compactions)
    return sorted({index for index in (0, *after) if index < len(points)})


def opening_fills(main: Thread, points: list[ContextPoint], index: int) -> list[ContextFill]:
    return fills_at(main, None, points[index], points[index - 1]["at"] if index else -1)


def context_section(moment: SessionAt) -> Work[ContextSection]:
    main = moment.session.main
    points = points_of(moment)
    compactions = compactions_of(moment)
    if not points:
        return {"points": [], "compactions": compactions, "fills": [], "start": 0, "base": 0}

    def without_prompts(index: int) -> int:
        return max(0, points[index]["tokens"] - sum(fill["tokens"] for fill in opening_fills(main, points, index)))

    first = stretch_starts(points, compactions)[-1]
    fills: list[ContextFill] = []
    for index in range(len(points) - 1, first - 1, -1):
        if index > first:
            fills += reversed(fills_at(main, points[index - 1], points[index], 0))
        else:
            fills += reversed(opening_fills(main, points, index))
        if len(fills) >= CONTEXT_FILLS:
            break
        yield
    stride = len(points) // CONTEXT_POINTS + 1
    return {
        "points": points[::-stride][::-1],  # thinned from the end, so that the latest point stays
        "compactions": compactions,
        "fills": fills[:CONTEXT_FILLS][::-1],
        "start": without_prompts(0),
        "base": without_prompts(first),
    }
