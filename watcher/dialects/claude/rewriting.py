"""Records for a copy of a log that holds only a part of it."""

from html import escape

import orjson

from watcher.base.fields import Json, iso
from watcher.dialects.claude.results import LoggedResult
from watcher.model.calls import Report, Result
from watcher.model.dialect import RecordWriter
from watcher.model.records import Record
from watcher.model.steps import Prompt

_STATUSES = {"ok": "completed", "error": "failed", "stopped": "stopped", "running": "running"}
_TOTAL_FIELDS = ("totalCostUSD", "total_cost_usd", "modelUsage")
_ENVELOPE_FIELDS = ("cwd", "sessionId", "gitBranch", "entrypoint")


class ClaudeWriter(RecordWriter):
    def title(self, title: str) -> Json:
        return {"type": "custom-title", "customTitle": title}

    def without_totals(self, raw: Json) -> Json:
        return {key: value for key, value in raw.items() if key not in _TOTAL_FIELDS}

    def ending(self, step: Report | Result, time: int | None) -> Json:
        if isinstance(step, Result):
            assert isinstance(step, LoggedResult)
            block = {"type": "tool_result", "tool_use_id": step.call_id, "content": step.content}
            message = {"role": "user", "content": [block | {"is_error": step.outcome == "error"}]}
            return {"type": "user", "timestamp": iso(time), "message": message, "toolUseResult": step.extra}
        tags = {"task-id": step.task_id, "tool-use-id": step.call_id, "status": _STATUSES[step.outcome]}
        tags |= {"summary": step.summary, "result": step.text}
        body = "\n".join(f"<{tag}>{escape(text, quote=False)}</{tag}>" for tag, text in tags.items())
        content = f"<task-notification>\n{body}\n</task-notification>"
        return {"type": "queue-operation", "operation": "enqueue", "timestamp": iso(time), "content": content}

    def prompt(self, key: str, time: int | None, source: Record, prompt: Prompt) -> Json:
        if prompt.how == "local" and "message" in source.raw:  # only its tags tell that it begins no turn
            return {"type": "user", **_envelope(key, time, source), "message": source.raw["message"]}
        images = [
            {"type": "image", "source": {"type": "base64", "media_type": image.media_type, "data": image.data}}
            for image in prompt.images
        ]
        message = {"role": "user", "content": [{"type": "text", "text": prompt.text}, *images]}
        return {"type": "user", **_envelope(key, time, source), "origin": {"kind": "human"}, "message": message}

    def message(self, key: str, time: int | None, source: Record, text: str, ends_turn: bool) -> Json:
        stop = "end_turn" if ends_turn else "tool_use"
        message = {"id": key, "role": "assistant", "content": [{"type": "text", "text": text}], "stop_reason": stop}
        return {"type": "assistant", **_envelope(key, time, source), "message": message}


def _envelope(key: str, time: int | None, source: Record) -> Json:
    return {
        "uuid": key,
        "timestamp": iso(time),
        **{name: source.raw[name] for name in _ENVELOPE_FIELDS if name in source.raw},
    }


def restamped(line: bytes, time: int) -> bytes:
    """Gives the same record, as if it had been written at another time."""
    raw = orjson.loads(line)
    return orjson.dumps(raw | {"timestamp": iso(time)}) if "timestamp" in raw else line
