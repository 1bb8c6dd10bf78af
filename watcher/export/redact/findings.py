"""A value that is to be masked."""

from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from watcher.wire.enums import SecretKind

# anywhere: also inside a longer word. word: wherever it stands alone. here: only after the same words as where it
# was found, since `password=test` says nothing about any other "test". line: only where it is all of a line, as
# in a command's output.
Reach = Literal["anywhere", "word", "here", "line"]

_LEAD_CHARS = 24


class Finding(Struct, frozen=True):
    value: str
    kind: SecretKind
    reach: Reach = "anywhere"
    lead: str = ""  # what stood before it
    part_of: str = ""  # for a further line or spelling of one secret, which counts once


class Rule(Struct, frozen=True):
    """`find` is asked at each place where a trigger begins: as given, or in lower, upper or title case."""

    triggers: tuple[str, ...]
    find: Callable[[str, int], Iterable[Finding]]


def line_before(text: str, index: int, most: int = _LEAD_CHARS) -> str:
    return text[max(0, index - most) : index].rpartition("\n")[2]
