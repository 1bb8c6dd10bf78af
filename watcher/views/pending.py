"""The calls behind a session's wait for its user."""

from itertools import islice

from msgspec.structs import replace

from watcher.base.fields import Json
from watcher.index.anchors import is_helper, start_order
from watcher.index.nodes import CHILD, CallNode
from watcher.index.thread import BUSY, MAIN, Thread
from watcher.model.calls import WAITING, Call, mcp_name
from watcher.model.paths import within
from watcher.model.preview import one_line
from watcher.model.titles import plan_title
from watcher.views.agents import type_and_description
from watcher.views.cards import node_id
from watcher.views.session_at import SessionAt
from watcher.views.status import Status
from watcher.views.texts import call_of
from watcher.wire.enums import Category, PendingKind
from watcher.wire.sessions import Pending

_MAX_PENDING, _MAX_INPUT_CHARS, _MAX_ITEMS, _MAX_DEPTH = 10, 50_000, 100, 8
# A prompt comes up this soon after its agent's last record, unless it had to wait behind another.
_PROMPT_MS = 10_000
_KINDS: dict[Category, PendingKind] = {"ask": "question", "plan": "plan"}

_Call = tuple[Thread, CallNode]


class Shortener:
    """An input can hold a whole file, and goes to every page with each change of its session."""

    def __init__(self, most_chars: int = _MAX_INPUT_CHARS, most_items: int = _MAX_ITEMS) -> None:
        self._room, self._most_items, self.has_cut = most_chars, most_items, False

    def text(self, text: str) -> str:
        kept = text[: max(self._room, _MAX_ITEMS)]
        self._room -= len(kept)
        self.has_cut |= len(kept) < len(text)
        return kept

    def fields(self, given: Json, depth: int = 0) -> Json:
        self.has_cut |= len(given) > self._most_items
        return {self.text(key): self._value(value, depth + 1) for key, value in islice(given.items(), self._most_items)}

    def _value(self, value: object, depth: int) -> object:
        self._room -= 1
        if type(value) in (dict, list) and (depth > _MAX_DEPTH or self._room < 0):
            self.has_cut = True
            return None
        if type(value) is list:
            self.has_cut |= len(value) > self._most_items
            return [self._value(item, depth + 1) for item in value[: self._most_items]]
        return self.fields(value, depth) if type(value) is dict else self.text(value) if type(value) is str else value


def at_work(moment: SessionAt) -> list[Thread]:
    """The agents in mid-turn, the main one first."""
    busy = (one for one in moment.agents() if one.phases.at(moment.at).phase in BUSY or one.pending(moment.at))
    found = (one for one in busy if (one.id == MAIN or not is_helper(one)) and not moment.is_over(one))
    return sorted(found, key=lambda one: (one.id != MAIN, start_order(one)))


def _awaiting_permission(moment: SessionAt, calls: list[_Call], since: int) -> tuple[list[_Call], bool]:
    """No record says which call a prompt is for. Gives the likeliest, and whether it is a guess."""
    firsts: dict[Thread, CallNode] = {}
    for thread, call in calls:
        if call.begun > moment.at and not (call.kind == CHILD and moment.children(call)):
            firsts.setdefault(thread, call)
    gaps = {thread: abs(since - moment.wall(thread, thread.last(moment.at))) for thread in firsts}
    if (nearest := min(gaps, key=lambda thread: (thread.id != MAIN, gaps[thread]), default=None)) is None:
        return [], False
    # A subagent's call may just as well be running, while the one that waits is not logged yet.
    has_rival = len(firsts) > 1 or (nearest.id != MAIN and gaps[nearest] > _PROMPT_MS)
    return [(nearest, firsts[nearest])], has_rival


def describe_call(call: Call, agent_id: str, cwd: str, shortener: Shortener) -> Pending:
    """From the call alone."""
    call = replace(call, input=shortener.fields(call.input))
    subject, description = (plan_title(call).text, "") if call.category == "plan" else call.headline()
    return {
        "id": call.id,
        "kind": _KINDS.get(call.category, "permission"),
        "agent_id": agent_id,
        "tool": call.name,
        "input": call.input,
        "node_id": "",
        "agent": None,
        "label": one_line(" · ".join(filter(None, mcp_name(call.name))), 80),
        "subject": subject if call.category == "shell" else within(subject, cwd),
        "description": one_line(description),
        "questions": call.questions(),
        "is_cut": shortener.has_cut,
        "is_guess": False,
    }


def _described(moment: SessionAt, thread: Thread, node: CallNode, is_guess: bool) -> Pending:
    pending = describe_call(call_of(thread, node), thread.id, moment.session.cwd, Shortener())
    agent = None if thread.id == MAIN else type_and_description(moment, thread)[0]
    return {**pending, "node_id": node_id(thread, node), "agent": agent, "is_guess": is_guess}


def pending_of(moment: SessionAt, status: Status) -> list[Pending]:
    """Empty where the log withholds the call."""
    if status.status != "needs_you" or status.cause == "dialog":
        return []
    calls = [(thread, call) for thread in at_work(moment) for call in moment.open_calls(thread)]
    asking, is_guess = [(thread, call) for thread, call in calls if call.category in WAITING], False
    if status.cause == "sandbox":  # for a command that is running
        shells = [(thread, call) for thread, call in calls if call.category == "shell"]
        asking, is_guess = shells[-1:], len(shells) > 1
    elif status.cause == "permission" and not asking:
        asking, is_guess = _awaiting_permission(moment, calls, status.since)
    return [_described(moment, thread, call, is_guess) for thread, call in asking[:_MAX_PENDING]]
