"""Claude's models: their names under any provider, and what makes them dearer."""

import re
from typing import NamedTuple

REGIONAL_FACTOR = 1.1
_FAMILIES = "opus|sonnet|haiku|fable|mythos"
_VERSION = r"(\d)(?:[.-](\d)(?!\d))?"
_NAME = re.compile(rf"claude-(?:({_FAMILIES})-{_VERSION}|{_VERSION}-({_FAMILIES}))(?!\d)")


class ClaudeModel(NamedTuple):
    family: str
    version: tuple[int, int]


def identify(model: str) -> ClaudeModel | None:
    if (found := _NAME.search(model.lower())) is None:
        return None
    return ClaudeModel(found[1] or found[6], (int(found[2] or found[4]), int(found[3] or found[5] or 0)))


def plain_name(model: str) -> str | None:
    """`anthropic/claude-4.6-opus-20260205` and `claude-opus-4-6@default` are `claude-opus-4-6`."""
    if (known := identify(model)) is None:
        return None
    family, (major, minor) = known
    version = f"{major}-{minor}" if minor or major == 4 else str(major)
    return f"claude-{version}-{family}" if major < 4 else f"claude-{family}-{version}"


def fast_factor(model: str) -> float | None:
    """How much more fast mode costs, as Claude Code 2.1.358 reckons it."""
    known = identify(model)
    if known is None:
        return None
    return 6 if known.version < (4, 8) else 2
