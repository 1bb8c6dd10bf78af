"""This module gives what an opened card or agent shows, as parts that are still to be drawn."""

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
_MAX_PARSED_BYTES = 4 << 20
# This much is shown of a line whose length the index does not hold.
_UNKNOWN_LINE_BYTES = 4096
# An agent's closing message is looked for among this many of its last nodes.
_CLOSING_LOOKBACK = 8


def shown_parts(moment: SessionAt, thread: Thread, node: Node) -> list[Part]:
    """Gives as many of a card's parts as the page draws."""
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
        if step.attached:
            parts.append(Part("attached", "list", "\n".join(step.attached)))
        parts += image_parts(step.images)
    return parts


def shown_result(moment: SessionAt, thread: Thread, call: CallNode) -> Result | None:
    """Gives a call's result. While background work runs, that is what its launch said, such as where output goes."""
    result = result_of(moment, result_source(moment, thread, call))
    return with_original(thread, call, result) if result else None


def _patch_of(moment: SessionAt, thread: Thread, node: CallNode) -> str:
    call = call_of(thread, node)
    total = ChangeSum()
    total.take(call.change(shown_result(moment, thread, node)))
    net = total.result()
    path = call.path()
    name = moment.session.folders.name_in_project(path) or path.replace("\\", "/").lstrip("/")
    return file_patch(name if net.existed else None, name, net.hunks)


def copied_text(moment: SessionAt, thread: Thread, node: Node, parts: list[Part]) -> str | None:
    """Gives what a person would paste of a card, or None if that is just the text of its parts."""
    if type(node) is CallNode and call_of(thread, node).is_plain_edit():
        return _patch_of(moment, thread, node)
    if any(part.form == "checklist" for part in parts):
        return "\n\n".join(as_list(part.text) if part.form == "checklist" else part.text for part in parts)
    return None


def raw_parts(moment: SessionAt, thread: Thread, node: Node) -> list[Part]:
    """Gives the records behind a card, and then the records up to the next card that have no card."""
    spans = [(thread, node.span)]
    ending = moment.ending(thread, node) if type(node) is CallNode else None
    if ending and ending.agent_id:
        spans.append((moment.session.threads[ending.agent_id], ending.span))
    parts = []
    for owner, span in spans:
        offset, length = extent(span)
        raw = owner.records.record(span).raw if length < _MAX_PARSED_BYTES else None
        if raw and not getattr(node, "skip", None):
            parts.append(Part("record", "code", as_json(raw, indent=True), "json"))
        else:
            text = owner.records.fetch(offset, length or _UNKNOWN_LINE_BYTES).decode(errors="replace")
            parts.append(Part("record", "text", text))
    start = sum(extent(node.span)) if node.seq else 0
    end = extent(thread.nodes[node.seq + 1].span)[0] if 0 <= node.seq < len(thread.nodes) - 1 else NEVER
    if others := thread.records.passed_over(start, end):
        text = "\n".join(as_json(record.raw, indent=True) for record in others)
        parts.append(Part("cardless", "code", text, "json"))
    return parts


def agent_parts(moment: SessionAt, thread: Thread) -> list[Part]:
    """Gives an agent's instruction, and the report that it has handed back."""
    anchor = moment.topology.anchors.get(thread)
    instruction = instruction_of(thread)
    if not instruction and anchor and anchor.job:
        instruction = call_of(anchor.parent, anchor.job.call).instruction()
    parts = [Part("instruction", "markdown", instruction)]
    report = report_source(moment, thread)
    if isinstance(report, Node):
        parts.append(Part("report", "markdown", text_of(thread, report)))
    elif anchor and anchor.job:
        result = result_of(moment, report)
        if result:
            parts.append(Part("report", "markdown", result_words(anchor.job.call, result)))
    return parts


def report_source(moment: SessionAt, thread: Thread) -> Node | Ending | None:
    """Finds an agent's closing message, or else what ended the call that spawned it."""
    for node in reversed(thread.recent(moment.at, _CLOSING_LOOKBACK)):
        if moment.kind(thread, node) == END:
            return node
    anchor = moment.topology.anchors.get(thread)
    return result_source(moment, anchor.parent, anchor.job.call) if anchor and anchor.job else None


def result_source(moment: SessionAt, thread: Thread, node: Node) -> Ending | None:
    """Finds where a call's result is logged. Besides its own record, the parts of a card depend on nothing else."""
    ending = moment.ending(thread, node) if type(node) is CallNode else None
    if ending and ending.agent_id:
        return ending
    if type(node) is CallNode and node.kind != CHILD and moment.is_launched(node):
        return Ending("running", node.answered, node.result_time, thread.id, node.result_span, node.result_step)
    return None
