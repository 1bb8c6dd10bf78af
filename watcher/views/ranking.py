"""A ranking keeps agents in the order of a key that changes, so that the first is found without looking at all."""

from bisect import bisect_left, insort

from watcher.index.thread import Thread

Key = tuple[int, ...]


class Ranking:
    def __init__(self) -> None:
        self._keys: dict[Thread, Key] = {}
        self._order: list[tuple[Key, str, Thread]] = []

    def __len__(self) -> int:
        return len(self._order)

    def put(self, thread: Thread, key: Key | None) -> None:
        """Sets an agent's key. A key of None takes the agent out."""
        before = self._keys.get(thread)
        if key == before:
            return
        if before is not None:
            del self._order[bisect_left(self._order, (before, thread.id))]
            del self._keys[thread]
        if key is not None:
            self._keys[thread] = key
            insort(self._order, (key, thread.id, thread))

    def first(self) -> tuple[Key, Thread] | None:
        if not self._order:
            return None
        key, _, thread = self._order[0]
        return key, thread

    def below(self, key: Key) -> list[Thread]:
        return [thread for _, _, thread in self._order[: bisect_left(self._order, (key,))]]
