"""A search finds text in a session. It takes a fast look at the raw bytes, and then checks the card's real text."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from operator import attrgetter

from watcher.analysis.needle import Needle
from watcher.index.nodes import CallNode, Node
from watcher.index.record_store import RecordStore
from watcher.index.thread import Thread
from watcher.model.calls import Call, Report, Result, Searched
from watcher.model.dialect import Dialect
from watcher.model.lines import Span, extent, span_of
from watcher.model.steps import MARKDOWN_TOPICS, AssistantText, Notice, Prompt, QueueChange, Step, Thinking
from watcher.views.cards import Place
from watcher.views.parts import result_source
from watcher.views.session_at import SessionAt
from watcher.views.texts import call_of, result_of, text_of

_BATCH_BYTES = 256 << 10
_BATCH_SPAN = span_of(_BATCH_BYTES, 0)


def texts_of(step: Step | None) -> Iterator[Searched]:
    if isinstance(step, Prompt | QueueChange):
        yield from (Searched(text, False) for text in (step.text, *getattr(step, "attached", ())))
    elif isinstance(step, Thinking | AssistantText | Report):
        yield Searched(step.text, True)
    elif type(step) is Notice:
        yield Searched(step.text, step.topic in MARKDOWN_TOPICS)
    elif isinstance(step, Call | Result):
        yield from step.searched()


def searched_texts(moment: SessionAt, thread: Thread, node: Node) -> Iterator[Searched]:
    if type(node) is CallNode:
        yield from texts_of(call_of(thread, node))
        yield from texts_of(result_of(moment, result_source(moment, thread, node)))
    elif getattr(node, "skip", None):
        yield Searched(text_of(thread, node), False)
    else:
        yield from texts_of(thread.step(node.span, node.step))


def may_hold(data: bytes, needle: Needle, stored: Collection[str], dialect: Dialect) -> bool:
    """Tells from a record's bytes whether it may hold the words, or name one of the `stored` outputs that do."""
    mark = dialect.stored_output_mark if stored else None
    return needle.sieve.passes(data) or (mark is not None and mark in data)


def _batches(nodes: list[Node]) -> Iterator[list[Node]]:
    """Gives runs of cards whose records lie close together in the file."""
    start = 0
    while start < len(nodes):
        end = max(start + 1, bisect_right(nodes, nodes[start].span + _BATCH_SPAN, lo=start, key=attrgetter("span")))
        yield nodes[start:end]
        start = end


def search(moment: SessionAt, needle: Needle, stored: Collection[str] = ()) -> Iterator[list[Place]]:
    """Gives the hits in small batches, mostly empty, so that the caller can pause or stop.

    `stored` names the stored outputs that hold the words.
    """
    for thread in moment.shown():
        # A background call's report lies elsewhere.
        launched = {call for call in thread.jobs if isinstance(call, CallNode) and moment.is_launched(call)}
        for batch in _batches(thread.recent(moment.at, len(thread.nodes))):
            candidates = _candidates(thread.records, batch, needle, stored) | launched.intersection(batch)
            if not candidates:
                yield []
                continue
            ordered = filter(candidates.__contains__, batch)
            yield [(thread, node) for node in ordered if _holds(moment, thread, node, needle, stored)]


def _candidates(records: RecordStore, batch: list[Node], needle: Needle, stored: Collection[str]) -> set[Node]:
    """Gives the nodes of a batch whose bytes, or whose result's bytes, may hold the words."""
    answered = [node for node in batch if type(node) is CallNode and node.result_span]
    spans = [node.span for node in batch] + [call.result_span for call in answered]
    start, _ = extent(min(spans))
    records_end = sum(extent(max(spans)))
    fetched_end = min(records_end, start + 4 * _BATCH_BYTES)
    data = records.fetch(start, fetched_end - start)
    is_possible = may_hold(data, needle, stored, records.dialect)

    def is_candidate(span: Span) -> bool:
        offset, length = extent(span)
        # A late or huge result lies beyond what was fetched.
        return offset + length > fetched_end or (
            is_possible and may_hold(data[offset - start : offset - start + length], needle, stored, records.dialect)
        )

    if not is_possible and records_end == fetched_end:
        return set()
    by_result = {call for call in answered if is_candidate(call.result_span)}
    return by_result | {node for node in batch if is_candidate(node.span)}


def _holds(moment: SessionAt, thread: Thread, node: Node, needle: Needle, stored: Collection[str]) -> bool:
    if any(needle.is_in(*text) for text in searched_texts(moment, thread, node)):
        return True
    result = result_of(moment, moment.ending(thread, node)) if stored and type(node) is CallNode else None
    return bool(result and result.stored_output() in stored)
