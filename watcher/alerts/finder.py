"""Goes through a session's index with the rules. It takes each step once, however the session grows."""

import math
from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from watcher.alerts.calls import Finding, judge
from watcher.alerts.loops import Reversals, Rounds
from watcher.alerts.rules import Rule, Rules
from watcher.alerts.spending import passed_at
from watcher.analysis.cost import context_size
from watcher.base.pausable import Work
from watcher.index.anchors import is_helper
from watcher.index.clock import LATEST, NEVER
from watcher.index.nodes import THINKING, CallNode, Node
from watcher.index.thread import MAIN, Thread
from watcher.model.calls import Call, mcp_name
from watcher.model.paths import within
from watcher.model.preview import one_line
from watcher.pricing.rates import Prices
from watcher.views.cards import node_id
from watcher.views.session_at import SessionAt
from watcher.views.texts import call_of
from watcher.wire.alerts import Alert
from watcher.wire.enums import Concern
from watcher.wire.limits import MAX_ALERTS

LOOP_FAILURES = 3
# The page has these in each of its languages, under the same keys.
CONCERNS: dict[Concern, str] = {
    "failures": "The same call keeps failing",
    "rounds": "The same calls over and over",
    "reversals": "Edited back and forth",
    "delete": "Recursive deletion",
    "force_push": "Force push",
    "reset": "Discards uncommitted work",
    "clean": "Deletes untracked files",
    "history": "Erases Git history",
    "drop": "Drops data",
    "download": "Runs a download",
    "disk": "Overwrites a disk",
    "teardown": "Tears down resources",
    "secret_read": "Reads a secrets file",
    "secret_written": "Writes a secrets file",
    "secret_used": "Opens a secrets file",
    "context": "Context nearly full",
    "session_cost": "Session over its cost limit",
    "day_cost": "Day over its cost limit",
    "pattern": "Matches a rule",
}
NOT_OF_ONE_CALL = ("failures", "rounds", "reversals", "context")
_BUILT_IN_READS = ("shell", "read", "edit", "search")


def alert_of(rule: Rule, finding: Finding, thread: Thread, node: Node, at: int, key: str = "") -> Alert:
    """`key`: in the place of the card's id, where it may move to another card."""
    concern, subject = finding[0], one_line(finding[1])
    label = rule.label_for(concern)
    return {
        "id": f"{rule.name} {key or node_id(thread, node)}",
        "rule": rule.name,
        "level": rule.level,
        "node_id": node_id(thread, node),
        "text": ": ".join(filter(None, (label or CONCERNS[concern], subject))),
        "concern": concern,
        "label": label,
        "subject": subject,
        "at": at,
    }


def with_outcome(alert: Alert) -> Alert:
    """For a reader who has only its text."""
    return {**alert, "text": f"Denied, so it did not run. {alert['text']}"} if "denied_at" in alert else alert


def cost_alert(rule: Rule, main: Thread, at: int, day: str = "") -> list[Alert]:
    """On the main agent's latest step at that time."""
    if not main.nodes:
        return []
    node, limit = main.nodes[max(main.count(at) - 1, 0)], f"${rule.above:g}"
    finding: Finding = "day_cost" if day else "session_cost", limit
    return [alert_of(rule, finding, main, node, max(at, node.play), f"{day} {limit}".strip())]


def _is_settled(node: Node) -> bool:
    return type(node) is not CallNode or min(node.answered, node.dropped) != NEVER


def _in_words(call: Call, moment: SessionAt) -> str:
    return f"{mcp_name(call.name)[1]} {within(call.headline().argument, moment.session.cwd)}"


class _Progress(Struct):
    """In one thread."""

    nodes: list[Node]  # the thread's own list, which it gives up when it is emptied
    placed: int = 0
    announced: int = 0
    failures: int = 0
    settled: int = 0  # the nodes so far whose outcome is known
    is_full: bool = False
    unjudged: list[tuple[Rule, CallNode, Call]] = []
    reversals: Reversals = field(default_factory=Reversals)
    rounds: Rounds = field(default_factory=Rounds)
    alerts: dict[str, Alert] = {}
    small_windows: dict[str, str] = {}  # the model of each alert about the context that took its window to be small

    def add(self, alerts: Iterable[Alert]) -> None:
        for alert in alerts:
            self.alerts[alert["id"]] = alert
            if len(self.alerts) > MAX_ALERTS:
                del self.alerts[next(iter(self.alerts))]


class AlertFinder:
    """Several callers may move it on at once: each step is whole before it pauses."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        named = rules.by_name.values()
        self._of_calls = [rule for rule in named if rule.pattern or rule.name in ("destructive", "secrets")]
        self._reads_all = any(rule.pattern for rule in named)
        self._loop = loop if (loop := rules.by_name.get("loop")) and not loop.pattern else None
        self._threads: dict[Thread, _Progress] = {}
        self._cost: list[Alert] = []

    def catch_up(self, moment: SessionAt, prices: Prices | None) -> Work[None]:
        """`moment`: the present. Without prices, its cost is left for a later call."""
        for thread in list(moment.session.threads.values()):
            progress = self._threads.get(thread)
            if progress is None or progress.nodes is not thread.nodes:
                progress = self._threads[thread] = _Progress(thread.nodes)
            while progress.nodes is thread.nodes and self._step(moment, thread, progress):
                yield
        limit = self.rules.limit("session_cost")
        if prices is None or limit == math.inf or self._cost:
            return
        if (at := passed_at(moment, prices, limit)) is not None:
            self._cost = cost_alert(self.rules.by_name["session_cost"], moment.session.main, at)

    def _step(self, moment: SessionAt, thread: Thread, progress: _Progress) -> bool:
        if progress.unjudged:  # one rule at a time, since a user's patterns add up
            rule, asked, given = progress.unjudged.pop()
            for count, found in enumerate(judge(rule, given, moment.session.cwd)):
                key = f"{node_id(thread, asked)} {count + 1}" if count else ""
                progress.add([alert_of(rule, found, thread, asked, min(asked.play, asked.begun), key)])
        elif self._loop and progress.settled < progress.placed and _is_settled(thread.nodes[progress.settled]):
            progress.settled += 1
            self._look_for_loops(moment, thread, thread.nodes[progress.settled - 1], progress)
        elif progress.announced < len(thread.announced):
            call = thread.announced[progress.announced]
            progress.announced += 1
            if call.seq < 0:
                progress.unjudged = self._to_judge(thread, call)
        elif progress.placed < len(thread.nodes):
            node = thread.nodes[progress.placed]
            progress.placed += 1
            if type(node) is CallNode:
                progress.unjudged = self._to_judge(thread, node)
            if thread.id == MAIN and "context" in self.rules.by_name:
                self._check_context(moment.moved(node.play), node, progress)
        elif progress.failures < len(thread.failures):
            play, node = thread.failures[progress.failures]
            progress.failures += 1
            if type(node) is CallNode and thread.repeats.get(node) == LOOP_FAILURES:
                words = _in_words(call_of(thread, node), moment)
                progress.add(self._looping(("failures", words), thread, node, play))
        else:
            return False
        return True

    def _look_for_loops(self, moment: SessionAt, thread: Thread, node: Node, progress: _Progress) -> None:
        if type(node) is not CallNode or node.answered == NEVER or node.outcome == "running" or node in thread.repeats:
            if node.kind != THINKING:
                progress.rounds.interrupt()
            return
        call = call_of(thread, node)

        def result_words() -> str:
            return result.text_for_model() if (result := thread.own_result(node)) else ""

        if node.outcome == "ok" and progress.reversals.is_made_again(call):
            finding: Finding = "reversals", within(call.path(), moment.session.cwd)
            progress.add(self._looping(finding, thread, node, node.answered))
        elif progress.rounds.is_endless(call, result_words):
            progress.add(self._looping(("rounds", _in_words(call, moment)), thread, node, node.answered))

    def _to_judge(self, thread: Thread, node: CallNode) -> list[tuple[Rule, CallNode, Call]]:
        if not (self._of_calls and (self._reads_all or node.category in _BUILT_IN_READS or mcp_name(node.name)[0])):
            return []
        call = call_of(thread, node)
        return [(rule, node, call) for rule in self._of_calls]

    def _looping(self, finding: Finding, thread: Thread, node: CallNode, at: int) -> Iterator[Alert]:
        rule = self._loop
        if rule and rule.covers(node.name) and not (rule.unless and rule.unless(finding[1])):
            yield alert_of(rule, finding, thread, node, at)

    def _check_context(self, then: SessionAt, node: Node, progress: _Progress) -> None:
        rule, size, main = self.rules.by_name["context"], context_size(then), then.session.main
        percent = 100 * size["tokens"] / size["window"] if size["window"] else 0
        was_full, progress.is_full = progress.is_full, percent >= rule.above
        if progress.is_full and not was_full:
            progress.add([alert := alert_of(rule, ("context", f"{int(percent)}%"), main, node, node.play)])
            if size["window"] == then.session.dialect.assumed_window:
                progress.small_windows[alert["id"]] = main.usage.latest(then.at)[0]

    def found(self, moment: SessionAt) -> list[Alert]:
        """Those that are due, the oldest first."""
        due: dict[str, Alert] = {alert["id"]: alert for alert in self._cost}
        for thread, progress in self._threads.items():
            if progress.alerts and (thread.id == MAIN or not is_helper(thread)):
                born = moment.born(thread)
                denied = {node_id(thread, call): call.answered for call in thread.denials if call.answered <= moment.at}
                for key, alert in progress.alerts.items():
                    if (model := progress.small_windows.get(key)) and thread.usage.has_exceeded(
                        model, moment.session.dialect.assumed_window, LATEST
                    ):
                        continue  # the window has since proved larger
                    due[key] = {**alert, "at": max(alert["at"], born)}
                    if alert["node_id"] in denied and alert["concern"] not in NOT_OF_ONE_CALL:
                        due[key]["denied_at"] = denied[alert["node_id"]]
        known = (alert for alert in due.values() if alert["at"] <= moment.at)
        return sorted(known, key=lambda alert: (alert["at"], alert["id"]))[-MAX_ALERTS:]

    def standing(self, moment: SessionAt) -> list[Alert]:
        """Without those about a context that has since been compacted. `moment`: the present."""
        found, main = self.found(moment), self._threads.get(moment.session.main)
        full = [alert for alert in found if alert["concern"] == "context"][-1:] if main and main.is_full else []
        return [with_outcome(alert) for alert in found if alert["concern"] != "context" or alert in full]
