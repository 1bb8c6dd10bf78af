"""The overview has a whole session's extent, its waits, and what happened in each slice of the strip."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from msgspec import Struct

from watcher.base.pausable import Work
from watcher.index.clock import LATEST, is_timed
from watcher.index.nodes import QUERY, CallNode
from watcher.index.session import Session
from watcher.index.thread import BUSY, MAIN, WAIT_MS, Thread, by_play
from watcher.views.paging import failures
from watcher.views.session_at import SessionAt
from watcher.wire.replies import Overview

SLICES = 160
# A replay skips only this many waits, the longest.
_MAX_WAITS = 20_000
# On the strip a longer wait is drawn this long, or a night's pause would squeeze the work into a corner.
_LONGEST_DRAWN_MS = 300_000
_LONGEST_IDLE_DRAWN_MS = 20_000


class _Extent(Struct):
    """An extent is a session's first and last play time, and the waits in which no agent did anything."""

    start: int
    end: int
    waits: list[tuple[int, int]]


def _stretches(thread: Thread) -> list[tuple[int, int]]:
    """Gives the start and end of each time between a thread's waits."""
    if not thread.plays:
        return []
    edges = [thread.first, *(edge for wait in thread.waits for edge in wait), thread.last(LATEST)]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _extent(session: Session) -> Work[_Extent]:
    stretches = []
    for thread in list(session.threads.values()):
        stretches += _stretches(thread)
        yield
    stretches.sort()
    yield
    if stretches and is_timed(stretches[-1][0]):
        stretches = [stretch for stretch in stretches if is_timed(stretch[0])]
    if not stretches:
        last = session.main.last(LATEST)
        return _Extent(last, last, [])
    first, busy_until = stretches[0]
    waits = []
    for start, end in stretches:
        if start - busy_until > WAIT_MS:
            waits.append((busy_until, start))
        busy_until = max(busy_until, end)
    return _Extent(first, max(busy_until, session.main.last(LATEST)), waits)


def _edges(session: Session, extent: _Extent) -> Work[list[int]]:
    """Gives the play times that divide the strip into slices of equal width."""
    points = [extent.start]  # the play times at which a shortened wait begins or ends
    lengths = []  # how long the time between each two points is drawn
    for begin, finish in extent.waits:
        if finish - begin > _LONGEST_IDLE_DRAWN_MS:
            busy = session.main.phases.at(begin).phase in BUSY
            lengths += [begin - points[-1], min(finish - begin, _LONGEST_DRAWN_MS if busy else _LONGEST_IDLE_DRAWN_MS)]
            points += [begin, finish]
            yield
    lengths.append(extent.end - points[-1])
    points.append(extent.end)
    drawn = [0, *accumulate(lengths)]
    edges = []
    for index in range(SLICES):
        place = drawn[-1] * index / SLICES
        piece = min(bisect_right(drawn, place), len(lengths)) - 1
        share = (place - drawn[piece]) / (lengths[piece] or 1)
        edges.append(round(points[piece] + share * (points[piece + 1] - points[piece])))
    return [*edges, extent.end]


def overview(moment: SessionAt, with_waits: bool) -> Work[Overview]:
    """Gives the overview of a session, whose present is `moment`."""
    extent = yield from _extent(moment.session)
    edges = yield from _edges(moment.session, extent)
    steps = [0] * SLICES
    subagents = [0] * SLICES
    prompts = [0] * SLICES
    errors = [0] * SLICES
    failed_at = [0] * SLICES
    slow = [0] * SLICES

    def slice_of(play: int) -> int:
        return min(max(bisect_right(edges, play) - 1, 0), SLICES - 1)

    def count(series: list[int], nodes: Sequence[object]) -> None:
        if nodes:
            first, last = slice_of(by_play(nodes[0])), slice_of(by_play(nodes[-1]))
            cuts = [0, *(bisect_left(nodes, edge, key=by_play) for edge in edges[first + 1 : last + 1]), len(nodes)]
            for index, (low, high) in enumerate(pairwise(cuts), first):
                series[index] += high - low

    for thread in moment.shown():
        count(steps if thread.id == MAIN else subagents, thread.nodes)
        count(prompts, thread.nodes_of(QUERY))
        for node in failures(moment, thread):
            ending = moment.ending(thread, node) if type(node) is CallNode else None
            index = slice_of(node.play)
            failed_at[index] = min(failed_at[index] or LATEST, ending.play if ending else node.play)
            errors[index] += 1
        for call in thread.slow:
            for index in range(slice_of(call.play), slice_of(call.answered) + 1):
                slow[index] = 1
        yield
    longest = sorted(sorted(extent.waits, key=lambda wait: wait[0] - wait[1])[:_MAX_WAITS]) if with_waits else []
    return {
        "start": extent.start,
        "end": extent.end,
        "waits": longest,
        "edges": edges,
        "steps": steps,
        "subagents": subagents,
        "prompts": prompts,
        "errors": errors,
        "failed_at": failed_at,
        "slow": slow,
    }
