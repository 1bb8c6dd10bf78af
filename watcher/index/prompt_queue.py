"""Prompts typed in mid-turn. The CLI queues them, and its versions log them in different ways."""

from collections import deque

from msgspec import Struct

from watcher.index.nodes import Node
from watcher.model.lines import Span
from watcher.model.steps import Prompt, QueueChange

_MAX_WAITING = 64
_MAX_UNPAIRED = 16


class QueueEntry(Struct, eq=False):
    text: str  # '' for what no person typed
    span: Span
    step: int
    time: int | None


class PromptQueue:
    """This follows the CLI's queue, to know which prompt a `remove` without words was about."""

    def __init__(self) -> None:
        self._waiting: deque[QueueEntry] = deque(maxlen=_MAX_WAITING)

    def take(self, change: QueueChange, span: Span, step: int, time: int | None) -> QueueEntry | None:
        """Applies a change, and gives the prompt that joins the running turn by it, if one does."""
        waiting = self._waiting
        if change.what == "add":
            waiting.append(QueueEntry(change.text, span, step, time))
            return None
        if change.what == "clear":
            waiting.clear()
        # Prompts go before notifications, but a command waits for the turn's end.
        candidates = sorted(waiting, key=lambda entry: not entry.text)
        if change.text or change.what == "drop":
            candidates = [entry for entry in candidates if entry.text == change.text]
        elif change.what == "absorb":
            candidates = [entry for entry in candidates if not entry.text.startswith("/")]
        if not candidates:
            return None
        removed = candidates[0]
        waiting.remove(removed)
        return removed if change.what == "absorb" and removed.text else None


class PromptPairs:
    """The CLI logs a mid-turn prompt as it leaves the queue, as an attachment, or both. This pairs the two traces."""

    def __init__(self) -> None:
        self._unpaired: deque[tuple[Prompt, Node]] = deque(maxlen=_MAX_UNPAIRED)

    def pair(self, prompt: Prompt, node: Node) -> Node | None:
        """Gives the node of the prompt's other trace. If there is none yet, this trace is kept to wait for it."""
        for earlier, earlier_node in self._unpaired:
            if earlier.how != prompt.how and earlier.text == prompt.text:
                self._unpaired.remove((earlier, earlier_node))
                return earlier_node
        self._unpaired.append((prompt, node))
        return None
