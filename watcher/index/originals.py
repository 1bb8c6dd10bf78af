"""A subagent's file holds no patches. What an edit replaced is known where that agent had just read or written it."""

from msgspec.structs import replace

from watcher.base.fields import as_object
from watcher.dialects.claude.edits import whole_file
from watcher.index.nodes import CallNode
from watcher.index.thread import Thread
from watcher.model.steps import Call, Result


def with_original(thread: Thread, edit: CallNode, result: Result) -> Result:
    """As if the CLI had logged the file with the result."""
    if (before := thread.originals.get(edit)) is None:
        return result
    call, shown = thread.step(before.span, before.step), thread.own_result(before)
    text = whole_file(call, shown) if type(call) is Call and shown else None
    return result if text is None else replace(result, extra={**as_object(result.extra), "originalFile": text})
