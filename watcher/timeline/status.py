"""Whether a session is working, needs its user, has stalled, is done or has failed, and why."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from watcher.timeline.anchors import is_helper
from watcher.timeline.moment import UNFINISHED, Moment
from watcher.timeline.nodes import CHILD, NoticeNode
from watcher.timeline.thread import ANSWERED, ASKING, BUSY, DIED, FAILED, GRANTING, INTERRUPTED, MAIN, Thread
from watcher.transcript.fields import Json, iso
from watcher.transcript.preview import one_line
from watcher.transcript.steps import Notice
from watcher.transcript.tools import PLAN_APPROVAL, mcp_name

# The page has these in each of its languages, under the same keys.
REASONS = {
    "tool": "{tool} {elapsed}",
    "model": "Request {request} {elapsed}",
    "retry": "API error, retry {attempt} of {most}",
    "agents": "Subagents working: {count}",
    "busy": "Working",
    "permission": "Waiting for permission",
    "question": "Asked a question",
    "plan": "Waiting for approval of a plan",
    "dialog": "A dialog is open",
    "slow": "Request {request} is taking too long",
    "silent": "No answer to request {request}; may be waiting for you",
    "your_turn": "Your turn",
    "finished": "Finished",
    "exited": "Exited",
    "interrupted": "Interrupted",
    "left": "No activity",
    "empty": "No steps yet",
    "api_error": "{error}",
    "died": "Ended in mid-turn",
    "foreign": "Not a Claude Code log",
    "unreadable": "The log cannot be read",
}


@dataclass(slots=True, frozen=True)
class Status:
    status: str
    cause: str
    since: int  # on the viewer's clock
    facts: Json = field(default_factory=dict)

    def describe(self, now: int) -> Json:
        reason = REASONS[self.cause].format(elapsed=elapsed(now - self.since), **self.facts)
        since = iso(self.since or None)
        return {"status": self.status, "reason": reason, "cause": self.cause, "since": since, "facts": self.facts}


def elapsed(millis: int) -> str:
    minutes, seconds = divmod(millis // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    if millis < 1000:
        return "<1s"
    return f"{hours}h{minutes}m{seconds}s" if hours else f"{minutes}m{seconds}s" if minutes else f"{seconds}s"


def judge(moment: Moment, candidates: Iterable[Thread] | None = None) -> Status:
    """`candidates`: the only subagents that can be unfinished, where the caller knows."""
    session, process = moment.session, moment.process
    main = session.main
    phase, began, _ = main.phases.at(moment.at)
    since = moment.wall(main, began or main.last(moment.at))
    if session.is_foreign:
        return Status("failed", "foreign", session.arrived)
    activity = process.activity if process and process.alive else None
    if process and activity in ("permission", "question", "dialog"):
        return Status("needs_you", activity, process.since)
    mid_turn = phase in BUSY or bool(main.pending(moment.at))
    if moment.gone and mid_turn:
        return Status("failed", "died", since) if process else Status("done", "left", since)
    if not moment.gone and activity != "idle":
        agents = (agent for agent in (moment.agents() if candidates is None else candidates) if agent.id != MAIN)
        working = [agent for agent in agents if _is_at_work(moment, agent)]
        if busy := _busy(moment, [main, *working] if mid_turn else working):
            return busy
        if phase == ANSWERED and not moment.is_quiet(main):
            return Status("working", "busy", since)
    if phase == FAILED:
        notice = _last_notice(moment, main, "api_error")
        return Status("failed", "api_error", since, {"error": one_line(notice.text if notice else "API error", 120)})
    if process and activity is not None:
        if activity == "busy":
            return Status("working", "busy", process.since)
        return Status("done", "your_turn", max(since, process.since) if mid_turn else since)
    if phase == DIED:
        return Status("failed", "died", since)
    if phase == INTERRUPTED:
        return Status("done", "interrupted", since)
    exited = process or (main.exits and began <= main.exits[-1] <= moment.at)
    return Status("done", "exited" if exited else "finished" if main.count(moment.at) else "empty", since)


def _is_at_work(moment: Moment, agent: Thread) -> bool:
    counts = agent in moment.topology.anchors or (moment.session.partial and not is_helper(agent))
    return counts and agent.last(moment.at) > 0 and moment.agent_status(agent) in UNFINISHED


def _busy(moment: Moment, threads: list[Thread]) -> Status | None:
    """The most urgent thing that any of these agents is doing."""
    if not threads:
        return None
    states = [_doing(moment, thread) for thread in threads]
    urgent = [state for wanted in ("needs_you", "stalled") for state in states if state.status == wanted]
    if urgent:
        return urgent[0]
    agents = sum(thread.id != MAIN for thread in threads)
    if agents and (threads[0].id != MAIN or states[0].cause == "agents"):
        began = min(moment.wall(thread, thread.first) for thread in threads if thread.id != MAIN)
        return Status("working", "agents", began, {"count": agents})
    return states[0]


def _doing(moment: Moment, thread: Thread) -> Status:
    phase, began, request = thread.phases.at(moment.at)
    since = moment.wall(thread, began)
    calls = moment.open_calls(thread)
    facts: Json = {"agent_id": thread.id}
    if phase == GRANTING:
        return Status("needs_you", "permission", since, facts)
    if phase == ASKING:
        is_plan = any(call.name == PLAN_APPROVAL for call in calls)
        return Status("needs_you", "plan" if is_plan else "question", since, facts)
    if calls:
        own = [call for call in calls if call.kind != CHILD]
        if not own:
            return Status("working", "agents", since, {"count": len(calls)})
        start = own[0].begun if own[0].begun <= moment.at else own[0].play
        return Status("working", "tool", moment.wall(thread, start), {"tool": one_line(mcp_name(own[0].name)[1], 40)})
    due = moment.request_start(thread)
    if due is None:
        return Status("working", "busy", since)
    facts["request"] = max(request, 1)
    if moment.now - due > moment.stall_after:
        return Status("stalled", "slow" if moment.process else "silent", due, facts)
    if retry := _last_notice(moment, thread, "retry"):
        return Status("working", "retry", due, retry.facts)
    return Status("working", "model", due, facts)


def _last_notice(moment: Moment, thread: Thread, topic: str) -> Notice | None:
    for node in reversed(thread.recent(moment.at, 1 if topic == "retry" else 16)):
        if (
            type(node) is NoticeNode
            and node.topic == topic
            and type(step := thread.step(node.span, node.step)) is Notice
        ):
            return step
    return None
