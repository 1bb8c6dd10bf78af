"""Claude's models: their names under any provider, and what raises their price."""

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
    match = _NAME.search(model.lower())
    if match is None:
        return None
    family, major, minor = match.group(1, 2, 3)
    if family is None:  # the version stands before the family
        major, minor, family = match.group(4, 5, 6)
    return ClaudeModel(family, (int(major), int(minor or 0)))


def plain_name(model: str) -> str | None:
    """Gives `claude-opus-4-6` for `anthropic/claude-4.6-opus-20260205` and for `claude-opus-4-6@default`."""
    claude_model = identify(model)
    if claude_model is None:
        return None
    family, (major, minor) = claude_model
    version = f"{major}-{minor}" if minor or major == 4 else str(major)
    return f"claude-{version}-{family}" if major < 4 else f"claude-{family}-{version}"


def fast_factor(model: str) -> float | None:
    """Gives how many times as much fast mode costs, as Claude Code 2.1.358 reckons it."""
    claude_model = identify(model)
    if claude_model is None:
        return None
    return 6 if claude_model.version < (4, 8) else 2
