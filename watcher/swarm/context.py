"""An execution's shared context."""

from collections.abc import Collection, Iterable, Mapping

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


class Context:
    """It keeps what a later producer has overwritten, for when that one is run again."""

    def __init__(self, entries: Iterable[ContextEntry] = ()) -> None:
        self.writes = {(entry.key, entry.producer): entry for entry in entries}
        self._sizes = {place: size_of(entry.value) for place, entry in self.writes.items()}
        self.unsaved: dict[tuple[str, str], None] = {}

    def entries(self) -> dict[str, ContextEntry]:
        return {entry.key: entry for entry in self.writes.values()}

    def values(self) -> Json:
        return {entry.key: entry.value for entry in self.writes.values()}

    @property
    def terminates(self) -> bool:
        return any(entry.value == TERMINATE for entry in self.writes.values())

    def check_room(self, values: Json, producer: str) -> None:
        sizes = self._sizes | {(key, producer): size_of(value, f"context.{key}") for key, value in values.items()}
        if sum(sizes.values()) > MAX_CONTEXT_CHARS or len(sizes) > MAX_CONTEXT_KEYS:
            most = f"{MAX_CONTEXT_CHARS >> 20} MB in {MAX_CONTEXT_KEYS} entries"
            raise Refusal(f"the context holds at most {most}; put large things in a file")

    def write(self, key: str, value: object, producer: str) -> None:
        self.check_room({checked_key(key): (value := checked(value, f"context.{key}"))}, producer)
        self._forget(place := (key, producer))
        self.writes[place], self._sizes[place] = ContextEntry(key, value, producer, now_iso()), size_of(value)

    def withdraw(self, producers: Collection[str]) -> None:
        for place in [place for place in self.writes if place[1] in producers]:
            self._forget(place)

    def rename(self, new_ids: Mapping[str, str]) -> None:
        """Gives each producer its new id. All is written again, which keeps the order of writing."""
        entries = [replace(entry, producer=new_ids[entry.producer]) for entry in self.writes.values()]
        self.withdraw(new_ids)
        for entry in entries:
            self._forget(place := (entry.key, entry.producer))
            self.writes[place], self._sizes[place] = entry, size_of(entry.value)

    def _forget(self, place: tuple[str, str]) -> None:
        for table in (self.writes, self._sizes, self.unsaved):
            table.pop(place, None)
        self.unsaved[place] = None
