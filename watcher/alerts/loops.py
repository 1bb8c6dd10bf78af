"""This module notices an agent that goes round in circles, though its calls succeed."""

import re
from collections import deque
from collections.abc import Callable

from msgspec import Struct

from watcher.base.fields import as_json
from watcher.model.calls import Call, mcp_name

# A loop is this many rounds in a row, each of at most so many calls.
ROUNDS = 8
_LONGEST_ROUND = 3
_EDITS_KEPT = 16
_SAVES_WORK = re.compile(r"\bgit\b[^\n;&|]{0,200}\b(?:commit|add|stash)\b")
# Asking again and again is how an agent waits.
_WAITS = re.compile(
    r"(?<![a-z])(?:sleep|wait|watch|poll|tail|ps|pgrep|jobs|health\w*|checks|logs?|output|localhost|127\.0\.0\.1"
    r"|gh run|kubectl get|squeue|qstat|(?<!git )status)(?![a-z])"
    r"(?!\.(?:py|[jt]sx?|go|rs|rb|java|[ch]|md)\b)",
    re.IGNORECASE,
)
_LOOKS_UP = re.compile(r"get|list|search|read|query|find|fetch", re.IGNORECASE)


class _Change(Struct, frozen=True):
    path: str
    old_hash: int | None  # None if the text before is unknown
    new_hash: int | None


class Reversals:
    """This watches one agent's edits. Taking an edit back once is ordinary work; making it again after that is not."""

    def __init__(self) -> None:
        self._changes = deque[_Change](maxlen=_EDITS_KEPT)
        self._reported = deque[_Change](maxlen=_EDITS_KEPT)

    def is_made_again(self, call: Call) -> bool:
        """Takes each call that went well, and tells whether it redoes an undone edit, once for each such edit."""
        if call.category != "edit":
            if _SAVES_WORK.search(call.script()):  # edits are taken back and made again to split a commit
                self._changes.clear()
            return False
        path = call.path()
        edit = call.change(None)
        pairs: list[tuple[str | None, str | None]] = [(part.old, part.new) for part in edit.replacements]
        is_redone = False
        for old, new in pairs[:_EDITS_KEPT] or [(None, edit.after)]:
            history = list(self._changes)
            if old is None:  # the whole file is written, over what the last change left
                old_hash = next((earlier.new_hash for earlier in reversed(history) if earlier.path == path), None)
            else:
                old_hash = hash(old)
            change = _Change(path, old_hash, hash(new))
            undoing = _Change(path, change.new_hash, old_hash)
            if undoing != change and change in history and undoing in history[history.index(change) :]:
                is_redone |= change not in self._reported
                self._reported += change, undoing
            self._changes.append(change)
        return is_redone


def _may_repeat(call: Call) -> bool:
    """Tells whether it is right to make a call many times: it waits, or it acts, as a key press in a browser does."""
    server, tool = mcp_name(call.name)
    is_looking = call.category in ("shell", "read", "search", "web", "edit") or (server and _LOOKS_UP.search(tool))
    return not (is_looking or call.script()) or bool(_WAITS.search(f"{tool} {call.headline().argument[:2000]}"))


class Rounds:
    """This watches one agent for the same one to three calls over and over, with equal results and no word between."""

    def __init__(self) -> None:
        self._calls = deque[tuple[int, int | None]](maxlen=ROUNDS * _LONGEST_ROUND)  # the hashes of input and result
        self._is_reported = False

    def interrupt(self) -> None:
        self._calls.clear()

    def is_endless(self, call: Call, result_words: Callable[[], str]) -> bool:
        """Tells whether a call completes a loop, once for each loop. A result is read only if its call is a repeat."""
        input_hash = hash(as_json(call.essence()))
        is_repeat = any(input_hash == earlier for earlier, _ in self._calls)
        if is_repeat and _may_repeat(call):
            self.interrupt()
            return False
        self._calls.append((input_hash, hash(result_words()) if is_repeat else None))
        calls = list(self._calls) if is_repeat else []
        is_round = any(
            len(calls) >= ROUNDS * length and calls[-(ROUNDS - 1) * length :] == calls[-length:] * (ROUNDS - 1)
            for length in range(1, _LONGEST_ROUND + 1)
        )
        was_reported = self._is_reported
        self._is_reported = is_round
        return is_round and not was_reported
