"""This module finds the longest stretches in which no tool ran: the model's requests, and the waits for a person."""

from bisect import bisect_right
from collections.abc import Iterator
from heapq import nlargest
from itertools import islice, pairwise

from watcher.base.pausable import Work
from watcher.index.clock import is_timed
from watcher.index.nodes import NoticeNode
from watcher.index.thread import ANSWERED, ASKING, FAILED, GRANTING, IDLE, INTERRUPTED, LEFT, MAIN, MODEL
from watcher.views.cards import node_id
from watcher.views.session_at import SessionAt
from watcher.wire.enums import WaitCause
from watcher.wire.limits import LONGEST_WAITS
from watcher.wire.summary import Wait

_SHORTEST_MS = 2000
_PHASES_PER_SLICE = 500
_IN_A_TURN: dict[int, WaitCause] = {MODEL: "model", GRANTING: "permission", ASKING: "question"}
_OF_MAIN: dict[int, WaitCause] = {**_IN_A_TURN, **dict.fromkeys((IDLE, ANSWERED, INTERRUPTED, FAILED, LEFT), "prompt")}

# A stretch is its length, its agent's id, its start and its cause, and the greater is listed first.
# It is a plain tuple because there is one for most requests, and heaps compare them.
Stretch = tuple[int, str, int, WaitCause]


def stretches(moment: SessionAt) -> Iterator[list[Stretch]]:
    """Gives the stretches that are over, in batches."""
    for thread in moment.shown():
        phases = thread.phases
        causes = _OF_MAIN if thread.id == MAIN else _IN_A_TURN
        pairs = pairwise(islice(phases.since(0), bisect_right(phases.plays, moment.at)))
        while batch := list(islice(pairs, _PHASES_PER_SLICE)):
            yield [
                (ended - began, thread.id, began, causes[phase])
                for (began, phase), (ended, _) in batch
                if phase in causes and ended - began >= _SHORTEST_MS and is_timed(began)
            ]


def longest_waits(moment: SessionAt) -> Work[list[Wait]]:
    longest: list[Stretch] = []
    for batch in stretches(moment):
        longest = nlargest(LONGEST_WAITS, longest + batch)
        yield
    return [describe_wait(moment, stretch) for stretch in longest]


def describe_wait(moment: SessionAt, stretch: Stretch) -> Wait:
    millis, agent_id, began, cause = stretch
    thread = moment.session.threads[agent_id]
    first, last = thread.count(began), thread.count(began + millis)
    during = thread.nodes[first:last]
    # A call is on the timeline while it waits; anything else is found by the card that ended the wait.
    shown = thread.nodes[first - 1 : first] if cause in ("permission", "question") else during[-1:]
    return {
        "cause": cause,
        "at": began,
        "duration_ms": millis,
        "id": node_id(thread, shown[0]) if shown else None,
        "retries": sum(type(node) is NoticeNode and node.topic == "retry" for node in during),
    }
