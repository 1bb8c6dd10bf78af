"""A session's time is split into model, tools and waiting for the user, with parallel work counted once.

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

# Each instant is one of these three shares. Exports store the numbers.
_MODEL_SHARE = 0
_TOOLS_SHARE = 1
_USER_SHARE = 2

# Each agent is in one of these classes. They are plain numbers, since they index a list at each change of phase.
_MODEL = 0
_TOOLS = 1
_DELEGATED = 2
_WAITING = 3
_IDLE = 4
_CLASS_COUNT = 5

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


def _class_changes(thread: Thread, after: int) -> Iterator[tuple[int, str, int]]:
    """Gives the play time, the agent's id and its new class for each change of phase after a time."""
    for play, phase in thread.phases.since(bisect_right(thread.phases.plays, after)):
        yield play, thread.id, _CLASS_OF.get(phase, _IDLE)
    if thread.id != MAIN:
        # A subagent that was cut off never logs its end, and must not count for ever after.
        yield max(thread.last(LATEST), after), thread.id, _IDLE


def timed_threads(moment: SessionAt) -> list[Thread]:
    return moment.moved(LATEST).shown()


def shares(threads: list[Thread], start: int) -> Iterator[tuple[int, int]]:
    """Gives the play times from `start` on at which a phase changes, each with whose share the time then is."""
    threads = [thread for thread in threads if thread.id == MAIN or thread.last(LATEST) > start]
    classes = {thread.id: _class_at(thread, bisect_right(thread.phases.plays, start) - 1) for thread in threads}
    agents_in = [0] * _CLASS_COUNT
    for kind in classes.values():
        agents_in[kind] += 1

    def share() -> int:
        if agents_in[_MODEL]:
            return _MODEL_SHARE
        # If agents wait for a subagent and none is seen to work, that one has no log.
        unseen_agent = agents_in[_DELEGATED] and agents_in[_IDLE] + agents_in[_DELEGATED] == len(classes)
        return _TOOLS_SHARE if agents_in[_TOOLS] or unseen_agent else _USER_SHARE

    if is_timed(start):
        yield start, share()
    main, *others = (_class_changes(thread, start) for thread in threads)
    # Most changes are the first thread's, and those need not pass through a heap of all.
    for play, agent_id, kind in merge(main, merge(*others, key=itemgetter(0)), key=itemgetter(0)):
        agents_in[classes[agent_id]] -= 1
        agents_in[kind] += 1
        classes[agent_id] = kind
        if is_timed(play):
            yield play, share()


class TimeSplit:
    """This sums the shares. It keeps checkpoints, so that a question costs only the changes since the nearest one."""

    def __init__(self) -> None:
        self._checkpoints: list[tuple[int, tuple[int, ...]]] = []  # a play time, and each share's total until then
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
        changes = shares(threads, start)
        began, share = next(changes, (end, _MODEL_SHARE))
        for count, (now, next_share) in enumerate(changes, 1):
            if now > end:
                break
            totals[share] += now - began
            began, share = now, next_share
            if count % _CHECKPOINT_EVERY == 0:
                if not self._checkpoints or now > self._checkpoints[-1][0]:
                    self._checkpoints.append((now, tuple(totals)))
                yield
        totals[share] += max(0, end - began)
        return {"model_ms": totals[_MODEL_SHARE], "tools_ms": totals[_TOOLS_SHARE], "waiting_ms": totals[_USER_SHARE]}
