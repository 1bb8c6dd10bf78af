"""News of background work: its end, or an event that a monitor saw."""

from watcher.model.calls import Report
from watcher.model.steps import Notice, Step
from watcher.model.tags import Element, elements_in, unescaped, unwrapped
from watcher.wire.enums import Outcome

_TAGS = ("task-notification", "agent-notification", "bash-notification")
_OPENINGS = tuple(f"<{tag}" for tag in _TAGS)
_PREAMBLE = "[SYSTEM NOTIFICATION"
_MONITOR_ENDS = ("[Monitor timed out", "[Monitor expired", "[Monitor stopped")
_OUTCOMES: dict[str, Outcome] = {
    "completed": "ok", "success": "ok", "failed": "error", "error": "error",
    "killed": "stopped", "stopped": "stopped", "cancelled": "stopped",
}  # fmt: skip


def task_outcome(status: str) -> Outcome | None:
    return _OUTCOMES.get(status)


def is_notification(text: str) -> bool:
    text = text.lstrip()
    return text.startswith((*_OPENINGS, _PREAMBLE)) and any(f"</{tag}>" in text for tag in _TAGS)


def read_notifications(text: str) -> list[Step]:
    """Reads the notifications in a text, of which one record can hold several."""
    steps = [step for element in elements_in(text, _TAGS) for step in _notification(element)]
    return steps or [Notice("background", unwrapped(text) or text, "wakes")]


def reports_in(text: str) -> list[Step]:
    return [step for step in read_notifications(text) if type(step) is Report]


def _notification(element: Element) -> list[Step]:
    # An agent's report may quote any of the tags.
    before, _, rest = element.body.partition("<result>")
    if "</result>" in rest:
        result, _, after = rest.rpartition("</result>")
    else:
        result, after = rest, ""
    fields = list(elements_in(before + after))
    words_by_tag = {field.tag: field.words for field in reversed(fields)}
    events = [field.words for field in fields if field.tag == "event"]
    summary = words_by_tag.get("summary", "")
    result = unescaped(result.strip())
    text = "\n\n".join(filter(None, (summary, *events, result)))
    notice = Notice("background", text or unwrapped(element.words), "wakes")
    has_expired = any(event.startswith(_MONITOR_ENDS) for event in events)
    outcome = task_outcome(words_by_tag.get("status", "")) or ("stopped" if has_expired else None)
    if outcome is None:
        return [notice]
    task_ids = [field.words for field in fields if field.tag in ("task-id", "agent-id", "shell-id")] or [""]
    return [
        *(Report(words_by_tag.get("tool-use-id", ""), task_id, outcome, summary, result) for task_id in task_ids),
        notice,
    ]
