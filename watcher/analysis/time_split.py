"""A session's time split into model, tools and waiting for the user, with parallel work counted once.

An instant is the model's if any agent's request is under way, else the tools' if any runs, else the user's.
A pause between turns that background work ended is the tools'. A turn that was left without an end is the user's.
"""

from bisect import bisect_right
from collections.abc import Iterator
from heapq import merge
from operator import itemgetter

from watcher.base.pausable import Work
from watcher.index.clock import LATEST, is_timed
from watcher.index.thread import ASKING, AWAITING, DELEGATING, GRANTING, MAIN, MODEL, TOOLS, Thread
from watcher.views.session_at import SessionAt
from watcher.wire.summary import TimeTotals

_MODEL, _TOOLS, _DELEGATED, _WAITING, _IDLE = range(5)
_CLASS_OF: dict[int, int] = {
    MODEL: _MODEL,
    TOOLS: _TOOLS,
    DELEGATING: _DELEGATED,
    AWAITING: _DELEGATED,
    ASKING: _WAITING,
    GRANTING: _WAITING,
}
_CHECKPOINT_EVERY = 1000


def _class_at(thread: Thread, index: int) -> int:
    return _CLASS_OF.get(thread.phases.in_hindsight(index), _IDLE)


def _turns_of_phase(thread: Thread, after: int) -> Iterator[tuple[int, str, int]]:
    for play, phase in thread.phases.since(bisect_right(thread.phases.plays, after)):
        yield play, thread.id, _CLASS_OF.get(phase, _IDLE)
    if thread.id != MAIN:
        # A subagent that was cut off never logs its end, and must not count for ever after.
        yield max(thread.last(LATEST), after), thread.id, _IDLE


def timed_threads(moment: SessionAt) -> list[Thread]:
    return moment.moved(LATEST).shown()


def shares(threads: list[Thread], start: int) -> Iterator[tuple[int, int]]:
    """From each play time on, whose the time is: 0 the model's, 1 the tools', 2 the user's."""
    threads = [thread for thread in threads if thread.id == MAIN or thread.last(LATEST) > start]
    classes = {t.id: _class_at(t, bisect_right(t.phases.plays, start) - 1) for t in threads}
    active = [0] * 5
    for kind in classes.values():
        active[kind] += 1

    def share() -> int:
        unseen_agent = active[_DELEGATED] and active[_IDLE] + active[_DELEGATED] == len(classes)
        return 0 if active[_MODEL] else 1 if active[_TOOLS] or unseen_agent else 2

    if is_timed(start):
        yield start, share()
    main, *others = (_turns_of_phase(thread, start) for thread in threads)
    # Most turns are the first thread's, and those need not pass through a heap of all.
    for play, agent_id, kind in merge(main, merge(*others, key=itemgetter(0)), key=itemgetter(0)):
        active[classes[agent_id]] -= 1
        active[kind] += 1
        classes[agent_id] = kind
        if is_timed(play):
            yield play, share()


class TimeSplit:
    """Keeps checkpoints, so that each question costs only the changes since the nearest one."""

    def __init__(self) -> None:
        self._checkpoints: list[tuple[int, tuple[int, ...]]] = []
        self._seen: dict[str, tuple[int, int]] = {}  # by agent: its number of changes, and its last settled time

    def _forget_what_changed(self, threads: list[Thread]) -> None:
        for thread in threads:
            changes, settled = self._seen.get(thread.id, (0, thread.first))
            if changes != len(thread.changes):
                del self._checkpoints[bisect_right(self._checkpoints, settled - 1, key=itemgetter(0)) :]
                plays = thread.phases.plays
                self._seen[thread.id] = len(thread.changes), plays[-2] if len(plays) > 1 else thread.first

    def until(self, moment: SessionAt) -> Work[TimeTotals]:
        threads = timed_threads(moment)
        self._forget_what_changed(threads)
        end = min(moment.at, max(thread.last(LATEST) for thread in threads))
        index = bisect_right(self._checkpoints, end, key=itemgetter(0))
        start, saved = self._checkpoints[index - 1] if index else (0, (0, 0, 0))
        totals = list(saved)
        turns = shares(threads, start)
        began, share = next(turns, (end, 0))
        for count, (now, following) in enumerate(turns, 1):
            if now > end:
                break
            totals[share] += now - began
            began, share = now, following
            if count % _CHECKPOINT_EVERY == 0:
                if not self._checkpoints or now > self._checkpoints[-1][0]:
                    self._checkpoints.append((now, tuple(totals)))
                yield
        totals[share] += max(0, end - began)
        return {"model_ms": totals[0], "tools_ms": totals[1], "waiting_ms": totals[2]}
