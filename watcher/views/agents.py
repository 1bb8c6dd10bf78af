"""This module describes agents as the page gets them."""

from bisect import bisect_right
from collections import Counter

from watcher.index.anchors import is_helper, start_order
from watcher.index.clock import LATEST
from watcher.index.thread import MAIN, Thread
from watcher.index.usage import UsageTotal
from watcher.model.preview import one_line
from watcher.pricing.rates import Tariff
from watcher.views.cards import node_id
from watcher.views.session_at import SessionAt
from watcher.views.status import session_status
from watcher.wire.enums import AgentStatus
from watcher.wire.sessions import Agent, Tokens


def _repeats_main(thread: Thread) -> bool:
    """Tells whether an agent's log may hold copies of the main agent's requests, which must not count twice."""
    return is_helper(thread) or thread.records.dialect.repeats_others(thread.origin)


def usage_by_tariff(moment: SessionAt, thread: Thread) -> dict[Tariff, UsageTotal]:
    if thread.id == MAIN or not _repeats_main(thread):
        return thread.usage.by_tariff(moment.at)
    return thread.usage.by_tariff(moment.at, thread.usage.shared_with(moment.session.main.usage))


def tokens_of(total: UsageTotal) -> Tokens:
    fresh, written, cached, output, _ = total.usage
    return {
        "input_tokens": fresh,
        "cache_creation_input_tokens": written,
        "cache_read_input_tokens": cached,
        "output_tokens": output,
    }


def type_and_description(moment: SessionAt, thread: Thread) -> tuple[str, str]:
    if thread.id == MAIN:
        return MAIN, ""
    anchor = moment.topology.anchors.get(thread)
    job = anchor.job if anchor else None
    origin = thread.origin
    kind = origin.name or origin.type or (job.type if job else "") or ("helper" if is_helper(thread) else "agent")
    description = origin.description or (job.description if job else "") or thread.instruction_start
    return one_line(kind, 60), one_line(description)


def describe_agent(moment: SessionAt, thread: Thread, status: AgentStatus) -> Agent:
    """Describes an agent. One that is over is remembered, since a seek describes every agent again."""
    if thread.last(LATEST) > moment.at or thread.id == MAIN or _repeats_main(thread):
        return _describe(moment, thread, status)
    anchor = moment.topology.anchors.get(thread)
    state = (
        status,
        len(thread.changes),
        len(thread.announced_calls),
        thread.usage.rows,
        thread.origin,
        (anchor.parent.id, id(anchor.node), anchor.by) if anchor else None,
    )
    if thread.described is None or thread.described[0] != state:
        thread.described = state, _describe(moment, thread, status)
    return thread.described[1]


def _describe(moment: SessionAt, thread: Thread, status: AgentStatus) -> Agent:
    at = moment.at
    anchor = moment.topology.anchors.get(thread)
    parent_id = None if thread.id == MAIN else MAIN
    if anchor:
        parent_id = anchor.parent.id
    kind, description = type_and_description(moment, thread)
    model, context = thread.usage.latest(at)
    failures = thread.failures_until(at)
    changes = bisect_right(thread.plays, at)
    return {
        "agent_id": thread.id,
        "parent_agent_id": parent_id,
        "anchor_id": node_id(anchor.parent, anchor.node) if anchor and anchor.node else None,
        "anchored_by": anchor.by if anchor else None,
        "type": kind,
        "description": description,
        "status": status,
        "usage": tokens_of(sum(usage_by_tariff(moment, thread).values(), UsageTotal())),
        "model": one_line(model, 80),
        "context_tokens": context,
        "steps": thread.count(at),
        "errors": failures,
        "error_id": node_id(thread, thread.failures[failures - 1][1]) if failures else None,
        "first_at": thread.first if thread.first <= at else 0,
        "last_at": thread.plays[changes - 1] if changes else 0,
    }


def tools_used(moment: SessionAt, thread: Thread) -> dict[str, int]:
    """Counts an agent's calls by tool, the most used first. Of equals, the one that was used first leads."""
    return dict(Counter(thread.tool_counts(moment.at)).most_common())


def in_start_order(threads: list[Thread]) -> list[Thread]:
    return sorted(threads, key=lambda thread: (thread.id != MAIN, start_order(thread)))


def describe_agents(moment: SessionAt) -> list[Agent]:
    agents = []
    for thread in in_start_order(moment.agents()):
        status = session_status(moment).status if thread.id == MAIN else moment.agent_status(thread)
        agents.append(describe_agent(moment, thread, status))
    return agents
