"""Notices an agent that goes round in circles, though its calls succeed."""

import re
from collections import deque
from collections.abc import Callable

from watcher.base.fields import as_json
from watcher.model.calls import Call, mcp_name

ROUNDS, _LONGEST_ROUND = 8, 3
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

_Change = tuple[str, int | None, int | None]  # a path, and the hashes of the words before and after


class Reversals:
    """For one agent. Taking an edit back once is ordinary work; making it again after that is not."""

    def __init__(self) -> None:
        self._changes = deque[_Change](maxlen=_EDITS_KEPT)
        self._told = deque[_Change](maxlen=_EDITS_KEPT)

    def is_made_again(self, call: Call) -> bool:
        """True once for each pair of versions. `call`: each one that went well."""
        if call.category != "edit":
            if _SAVES_WORK.search(call.script()):  # edits are taken back and made again to split a commit
                self._changes.clear()
            return False
        path, found, made = call.path(), False, call.change(None)
        pairs: list[tuple[str | None, str | None]] = [(one.old, one.new) for one in made.replacements]
        for old, new in pairs[:_EDITS_KEPT] or [(None, made.after)]:
            changes = list(self._changes)
            before = next((c[2] for c in reversed(changes) if c[0] == path), None) if old is None else hash(old)
            change = path, before, hash(new)
            back = path, change[2], before
            if back != change and change in changes and back in changes[changes.index(change) :]:
                found |= change not in self._told
                self._told += change, back
            self._changes.append(change)
        return found


def _may_go_on(call: Call) -> bool:
    """It is right to make such a call many times over: it waits, or it acts, as a key press in a browser does."""
    server, tool = mcp_name(call.name)
    is_looking = call.category in ("shell", "read", "search", "web", "edit") or (server and _LOOKS_UP.search(tool))
    return not (is_looking or call.script()) or bool(_WAITS.search(f"{tool} {call.headline().argument[:2000]}"))


class Rounds:
    """For one agent: the same one, two or three calls over and over, with the same results and no word between."""

    def __init__(self) -> None:
        self._calls = deque[tuple[int, int | None]](maxlen=ROUNDS * _LONGEST_ROUND)  # the hashes of input and result
        self._is_told = False

    def interrupt(self) -> None:
        self._calls.clear()

    def is_endless(self, call: Call, result_words: Callable[[], str]) -> bool:
        """True once for each run. A result is read only where its call has been made before."""
        given = hash(as_json(call.essence()))
        is_known = any(given == earlier for earlier, _ in self._calls)
        if is_known and _may_go_on(call):
            self.interrupt()
            return False
        self._calls.append((given, hash(result_words()) if is_known else None))
        calls = list(self._calls) if is_known else []
        is_round = any(
            len(calls) >= ROUNDS * length and calls[-(ROUNDS - 1) * length :] == calls[-length:] * (ROUNDS - 1)
            for length in range(1, _LONGEST_ROUND + 1)
        )
        was_told, self._is_told = self._is_told, is_round
        return is_round and not was_told
