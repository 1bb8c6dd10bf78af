"""An execution's shared context."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.disk.files import now_iso
from watcher.swarm.values import checked, size_of
from watcher.wire.swarms import ContextEntry

TERMINATE = "__TERMINATE__"
MAX_CONTEXT_CHARS = 4 << 20
MAX_CONTEXT_KEYS = 1000
_MAX_KEY_CHARS = 200


def checked_key(key: str) -> str:
    if not (0 < len(key) <= _MAX_KEY_CHARS and key.isprintable()):
        raise Refusal(f"a key of the context is 1 to {_MAX_KEY_CHARS} printable characters")
    return key


class Place(NamedTuple):
    """One producer's write of one key."""

    key: str
    producer: str


class Context:
    """The values that the nodes of a run share.

    It also keeps what a later producer has overwritten, which counts again when that producer is run anew.
    """

    def __init__(self, entries: Iterable[ContextEntry] = ()) -> None:
        self.writes = {Place(entry.key, entry.producer): entry for entry in entries}
        self._sizes = {place: size_of(entry.value) for place, entry in self.writes.items()}
        self.unsaved: dict[Place, None] = {}  # a set that keeps its order

    def entries(self) -> dict[str, ContextEntry]:
        return {entry.key: entry for entry in self.writes.values()}

    def values(self) -> Json:
        return {entry.key: entry.value for entry in self.writes.values()}

    @property
    def terminates(self) -> bool:
        return any(entry.value == TERMINATE for entry in self.writes.values())

    def check_room(self, values: Json, producer: str) -> None:
        added = {Place(key, producer): size_of(value, f"context.{key}") for key, value in values.items()}
        sizes = self._sizes | added
        if sum(sizes.values()) > MAX_CONTEXT_CHARS or len(sizes) > MAX_CONTEXT_KEYS:
            most = f"{MAX_CONTEXT_CHARS >> 20} MB in {MAX_CONTEXT_KEYS} entries"
            raise Refusal(f"the context holds at most {most}; put large things in a file")

    def write(self, key: str, value: object, producer: str) -> None:
        key = checked_key(key)
        value = checked(value, f"context.{key}")
        self.check_room({key: value}, producer)
        self._append(ContextEntry(key, value, producer, now_iso()))

    def withdraw(self, producers: Collection[str]) -> None:
        for place in list(self.writes):
            if place.producer in producers:
                self._forget(place)

    def rename(self, new_ids: Mapping[str, str]) -> None:
        """Gives each producer its new id. All is written again, which keeps the order of writing."""
        entries = [replace(entry, producer=new_ids[entry.producer]) for entry in self.writes.values()]
        self.withdraw(new_ids)
        for entry in entries:
            self._append(entry)

    def _append(self, entry: ContextEntry) -> None:
        place = Place(entry.key, entry.producer)
        self._forget(place)
        self.writes[place] = entry
        self._sizes[place] = size_of(entry.value)

    def _forget(self, place: Place) -> None:
        for table in (self.writes, self._sizes, self.unsaved):
            table.pop(place, None)
        self.unsaved[place] = None
