"""What an opened card or agent shows, as parts that are still to be drawn."""

from watcher.base.fields import as_json
from watcher.index.calls import with_original
from watcher.index.clock import NEVER
from watcher.index.nodes import CHILD, END, QUERY, CallNode, Ending, Node, NoticeNode
from watcher.index.thread import Thread
from watcher.model.calls import Result
from watcher.model.diffs import file_patch
from watcher.model.lines import extent
from watcher.model.net_change import ChangeSum
from watcher.model.parts import Part, as_list, image_parts
from watcher.model.steps import MARKDOWN_TOPICS, Prompt
from watcher.views.session_at import SessionAt
from watcher.views.texts import call_of, instruction_of, result_of, result_words, text_of, words_of

_MAX_PARTS = 50
_RAW_BYTES = 4 << 20


def shown_parts(moment: SessionAt, thread: Thread, node: Node) -> list[Part]:
    """As many as the page draws."""
    return parts_of(moment, thread, node)[:_MAX_PARTS]


def parts_of(moment: SessionAt, thread: Thread, node: Node) -> list[Part]:
    if type(node) is CallNode:
        return call_of(thread, node).parts(shown_result(moment, thread, node))
    if type(node) is NoticeNode and node.skip:
        return [raw_parts(moment, thread, node)[0]]
    step = thread.step(node.span, node.step)
    if type(node) is NoticeNode:
        return [Part("", "markdown" if node.topic in MARKDOWN_TOPICS else "terminal", words_of(step))]
    parts = [Part("", "text" if node.kind == QUERY else "markdown", words_of(step))]
    if type(step) is Prompt:
        parts += [Part("attached", "list", "\n".join(step.attached))] if step.attached else []
        parts += image_parts(step.images)
    return parts


def shown_result(moment: SessionAt, thread: Thread, call: CallNode) -> Result | None:
    """While background work runs, that is what its launch said, such as where its output goes."""
    result = result_of(moment, result_source(moment, thread, call))
    return result and with_original(thread, call, result)


def _patch_of(moment: SessionAt, thread: Thread, node: CallNode) -> str:
    call, total = call_of(thread, node), ChangeSum()
    total.take(call.change(shown_result(moment, thread, node)))
    net, path = total.result(), call.path()
    name = moment.session.folders.name_in_project(path) or path.replace("\\", "/").lstrip("/")
    return file_patch(name if net.existed else None, name, net.hunks)


def copied_text(moment: SessionAt, thread: Thread, node: Node, parts: list[Part]) -> str | None:
    """What a person would paste, where that is not just the text of its parts."""
    if type(node) is CallNode and call_of(thread, node).is_plain_edit():
        return _patch_of(moment, thread, node)
    if any(part.form == "checklist" for part in parts):
        return "\n\n".join(as_list(part.text) if part.form == "checklist" else part.text for part in parts)
    return None


def raw_parts(moment: SessionAt, thread: Thread, node: Node) -> list[Part]:
    """The records behind a card, and then those up to the next card that have none."""
    spans = [(thread, node.span)]
    if type(node) is CallNode and (ending := moment.ending(thread, node)) and ending.agent_id:
        spans.append((moment.session.threads[ending.agent_id], ending.span))
    parts = []
    for owner, span in spans:
        offset, length = extent(span)
        if length < _RAW_BYTES and (raw := owner.records.record(span).raw) and not getattr(node, "skip", None):
            parts.append(Part("record", "code", as_json(raw, indent=True), "json"))
        else:
            text = owner.records.fetch(offset, length or 4096).decode(errors="replace")
            parts.append(Part("record", "text", text))
    start = sum(extent(node.span)) if node.seq else 0
    end = extent(thread.nodes[node.seq + 1].span)[0] if 0 <= node.seq < len(thread.nodes) - 1 else NEVER
    if others := thread.records.passed_over(start, end):
        text = "\n".join(as_json(record.raw, indent=True) for record in others)
        parts.append(Part("cardless", "code", text, "json"))
    return parts


def agent_parts(moment: SessionAt, thread: Thread) -> list[Part]:
    """What was handed down to an agent, and what it has handed back."""
    anchor = moment.topology.anchors.get(thread)
    given = instruction_of(thread)
    if not given and anchor and anchor.job:
        given = call_of(anchor.parent, anchor.job.call).instruction()
    parts = [Part("instruction", "markdown", given)]
    report = report_source(moment, thread)
    if isinstance(report, Node):
        parts.append(Part("report", "markdown", text_of(thread, report)))
    elif anchor and anchor.job and (result := result_of(moment, report)):
        parts.append(Part("report", "markdown", result_words(anchor.job.call, result)))
    return parts


def report_source(moment: SessionAt, thread: Thread) -> Node | Ending | None:
    """An agent's closing message, or else what ended the call that spawned it."""
    closing = (node for node in reversed(thread.recent(moment.at, 8)) if moment.kind(thread, node) == END)
    anchor = moment.topology.anchors.get(thread)
    return next(closing, None) or (
        result_source(moment, anchor.parent, anchor.job.call) if anchor and anchor.job else None
    )


def result_source(moment: SessionAt, thread: Thread, node: Node) -> Ending | None:
    """All that the parts of a card depend on, besides its own record."""
    ending = moment.ending(thread, node) if type(node) is CallNode else None
    if ending and ending.agent_id:
        return ending
    if type(node) is CallNode and node.kind != CHILD and moment.is_launched(node):
        return Ending("running", node.answered, node.result_time, thread.id, node.result_span, node.result_step)
    return None
