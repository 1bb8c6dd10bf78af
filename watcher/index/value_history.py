"""Values of a session that change as its log goes on, kept so that a replay can show them as they were."""

from bisect import bisect_right, insort
from operator import attrgetter, itemgetter
from typing import Generic, NamedTuple, TypeVar

from watcher.model.todos import Todo, TodoChange, after_change

Value = TypeVar("Value")


class ValueHistory(Generic[Value]):
    __slots__ = ("_changes", "_initial")

    def __init__(self, initial: Value) -> None:
        self._initial = initial
        self._changes: list[tuple[int, Value]] = []

    @property
    def latest(self) -> Value:
        return self._changes[-1][1] if self._changes else self._initial

    def set(self, play: int, value: Value) -> None:
        if value != self.latest:
            insort(self._changes, (play, value), key=itemgetter(0))

    def at(self, at: int) -> Value:
        index = bisect_right(self._changes, at, key=itemgetter(0))
        return self._changes[index - 1][1] if index else self._initial


class _TodoEntry(NamedTuple):
    play: int
    agent_id: str
    change: TodoChange


class TodoHistory:
    """This gives the to-do list at any moment. A session's agents share one list, and their files grow in any order."""

    def __init__(self) -> None:
        self._entries: list[_TodoEntry] = []  # sorted by play time and agent
        self._lists: list[tuple[Todo, ...]] = [()]  # the list before each entry, as far as anyone has asked

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_lists": [()]}

    def add(self, play: int, agent_id: str, change: TodoChange) -> None:
        index = bisect_right(self._entries, (play, agent_id), key=attrgetter("play", "agent_id"))
        self._entries.insert(index, _TodoEntry(play, agent_id, change))
        del self._lists[index + 1 :]

    def forget(self, agent_id: str) -> None:
        kept = [entry for entry in self._entries if entry.agent_id != agent_id]
        if len(kept) < len(self._entries):
            self._entries = kept
            self._lists = [()]

    def at(self, at: int) -> tuple[Todo, ...]:
        count = bisect_right(self._entries, at, key=attrgetter("play"))
        lists = self._lists
        for entry in self._entries[len(lists) - 1 : count]:
            after = after_change(lists[-1], entry.change)
            lists.append(lists[-1] if after == lists[-1] else after)  # equal lists share their memory
        return lists[count]
