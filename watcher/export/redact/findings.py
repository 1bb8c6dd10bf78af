"""A finding is a value that is to be masked, and a rule is a way to find some."""

from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from watcher.wire.enums import SecretKind

# A value's scope says where it is masked:
# - anywhere: also inside a longer word;
# - word: wherever it stands alone;
# - here: only after the same words as where it was found, since `password=test` says nothing about any other "test";
# - line: only where it is all of a line, as in a command's output.
Scope = Literal["anywhere", "word", "here", "line"]

_LEAD_CHARS = 24


class Finding(Struct, frozen=True):
    """A finding is a value that is to be masked."""

    value: str
    kind: SecretKind
    scope: Scope = "anywhere"
    lead: str = ""  # the words that stood before the value, where its scope is "here"
    part_of: str = ""  # the secret of which the value is a further line or spelling, so that it counts once


class Rule(Struct, frozen=True):
    """A rule's `find` is called with the text and each offset at which one of its triggers begins.

    A trigger counts as it is given, and in lower, upper and title case.
    """

    triggers: tuple[str, ...]
    find: Callable[[str, int], Iterable[Finding]]


def line_before(text: str, index: int, most: int = _LEAD_CHARS) -> str:
    """Returns what stands before an offset on its line, up to `most` characters."""
    return text[max(0, index - most) : index].rpartition("\n")[2]
