"""This module finds the calls that took longest."""

from operator import itemgetter

from watcher.index.nodes import CallNode
from watcher.index.thread import Thread
from watcher.views.cards import Place
from watcher.views.session_at import SessionAt
from watcher.wire.limits import SLOWEST_CALLS


def candidates(moment: SessionAt) -> list[tuple[Thread, CallNode]]:
    """Gives the calls that can be among the slowest, now or earlier, in the order that settles a tie."""
    calls = []
    for thread in moment.shown():
        launched = [job.call for job in thread.jobs.values() if moment.is_launched(job.call)]
        calls += [(thread, call) for call in thread.slowest_so_far + launched if call.answered <= moment.at]
    return sorted(calls, key=lambda place: (place[1].answered, place[0].id))


def slowest(moment: SessionAt) -> list[Place]:
    timed: list[tuple[int, Place]] = []
    for thread, call in candidates(moment):
        ending = moment.ending(thread, call)
        duration = call.duration_until(ending.time) if ending else None
        if duration is not None:
            timed.append((duration, (thread, call)))
    timed.sort(key=itemgetter(0), reverse=True)
    return [place for _, place in timed[:SLOWEST_CALLS]]
