"""A turn, as a person counts them, begins with a prompt of theirs. Waking for background work begins none."""

import re

from watcher.base.errors import Refusal
from watcher.index.nodes import QUERY, Node
from watcher.index.thread import Thread

_RANGE = re.compile(r"(?P<first>\d{1,9})?(?P<dash>\s*(?:-|–|\.\.|:)\s*)?(?P<last>\d{1,9})?", re.ASCII)


def turn_prompts(main: Thread) -> list[Node]:
    return [node for node in main.turns if node.kind == QUERY]


def parse_turns(text: str) -> tuple[int, int | None]:
    """Reads a range as its first and last turn, counted from 1. A last turn of None is the session's last."""
    match = _RANGE.fullmatch(text.strip())
    if not match or not (match["first"] or match["last"]):
        raise Refusal(f"{text[:40]!r} is not a range of turns such as 3, 3-5 or 3-")
    first = int(match["first"] or 1)
    last = None if match["dash"] else first
    if match["last"]:
        last = int(match["last"])
    if first < 1 or (last is not None and last < first):
        raise Refusal(f"{text[:40]!r} is not a range of turns: they count from 1, and the earlier comes first")
    return first, last
