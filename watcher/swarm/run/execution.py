"""The state of one execution, and the rules by which it moves on. It starts nothing itself."""

from collections.abc import Iterable

from watcher.base.fields import Json
from watcher.disk.files import now_iso
from watcher.model.preview import one_line
from watcher.swarm.context import Context
from watcher.swarm.design.graph import Graph, does_the_same, new_ids
from watcher.swarm.spending import Charge, add_charge, budget_fault, price_anew, unpriced_usd
from watcher.wire.swarms import Design, ExecutionStatus, NodeState, NodeStatus, Run, RunEvent, Span

PASSED: tuple[NodeStatus, ...] = ("done", "skipped")
_KEPT_SPANS = 50


class Execution:
    def __init__(self, run: Run, design: Design, nodes: Iterable[NodeState] = (), context: Context | None = None):
        self.run, self.context = run, context or Context()
        self.design, self.graph = design, Graph(design)
        stored = {state.id: state for state in nodes}
        self.nodes = {name: stored.get(name) or NodeState(name) for name in self.graph.nodes}
        # What the store has not seen yet.
        self.changed = self.nodes.keys() - stored.keys()
        self.events: list[RunEvent] = []
        self.has_new_design = False

    def adopt(self, design: Design) -> None:
        """Goes on with an edited design. A node that is still there keeps its state, whatever its id is now."""
        old, new = self.graph, Graph(design)
        ids = new_ids(old, new)
        self.context.withdraw(old.nodes.keys() - ids.keys())
        self.context.rename(ids)
        if design.budget_usd != self.design.budget_usd:
            self.run.budget_usd = design.budget_usd
        kept = {}
        for before, after in ids.items():
            state = kept[after] = self.nodes[before]
            state.id = after
            if state.is_answered and not does_the_same(old.nodes[before], new.nodes[after]):
                state.result = None
                state.is_answered = False
            if state.status == "done":
                state.taken = new.taken_by(after, state.result)
            elif state.is_bypassed:  # an edge may lead to it now; if not, it is skipped again
                state.status, state.is_bypassed, state.ended_at = "pending", False, None
            elif state.status == "skipped" and (state.taken or not old.after[before]):
                state.taken = list(new.after[after])
        self.design, self.graph, self.has_new_design = design, new, True
        self.nodes = {name: kept.get(name) or NodeState(name) for name in new.nodes}
        self.changed |= old.nodes.keys() | new.nodes.keys()

    def spend(self, node: str | None, charge: Charge) -> None:
        """Counts the charge for the run, and for the node unless that has been removed."""
        add_charge(self.run, charge)
        self.run.unpriced_usd = unpriced_usd(self.run)
        if node is not None:
            add_charge(self.edit(node), charge)

    def take_up_prices(self, prices: list[str]) -> None:
        """A price that a person has set since also holds for what has been spent."""
        states = [self.edit(name) for name, state in self.nodes.items() if state.unpriced]
        for spending in filter(None, (self.run, self.run.designing, *states)):
            price_anew(spending, prices)
        self.run.unpriced_usd = unpriced_usd(self.run)

    def budget_fault(self) -> str | None:
        return budget_fault(self.run, self.run.budget_usd)

    def edit(self, node: str) -> NodeState:
        self.changed.add(node)
        return self.nodes[node]

    def note(self, node: str | None, kind: str, text: str = "") -> None:
        self.events.append(RunEvent(0, now_iso(), node, kind, one_line(text, 500)))

    def having(self, *statuses: NodeStatus) -> list[str]:
        return [name for name, state in self.nodes.items() if state.status in statuses]

    def results(self, nodes: Iterable[str]) -> Json:
        """Of those that have passed, but not those that no edge led to."""
        states = (self.nodes[name] for name in nodes)
        return {one.id: one.result for one in states if one.status == "done" or (one.status in PASSED and one.taken)}

    def scope(self) -> Json:
        task = self.design.task_description
        return {"user_input": task, "context": self.context.values(), "nodes": self.results(self.nodes)}

    def is_due(self, node: str) -> bool:
        return all(self.lets_others_start(other) for other in self.graph.before[node])

    def lets_others_start(self, node: str) -> bool:
        state = self.nodes[node]
        return state.status in PASSED and not state.is_early

    def ready(self) -> list[str]:
        """After `settle`, those that can start."""
        return [name for name in self.having("pending") if self.is_due(name)]

    def begin(self, node: str) -> NodeState:
        state = self.edit(node)
        state.status, state.attempts, state.error = "running", state.attempts + 1, None
        if state.started_at and state.ended_at:
            state.earlier_spans = [*state.earlier_spans, Span(state.started_at, state.ended_at)][-_KEPT_SPANS:]
        state.started_at, state.ended_at = now_iso(), None
        self.note(node, "running")
        return state

    def end(self, node: str, status: NodeStatus, result: object = None, error: str | None = None) -> NodeState:
        state = self.edit(node)
        if state.status == "running" or not state.ended_at:
            state.ended_at = now_iso()
        state.status, state.error = status, error
        state.taken = self.graph.taken_by(node, result) if status == "done" else []
        if status in PASSED:
            state.result, state.is_answered, state.resumes, state.open_calls = result, False, False, []
        elif status != "failed":
            state.resumes = state.run_id is not None
        state.is_held, state.tool, state.permission, state.request = False, None, None, None
        self.note(node, status, error or "")
        return state

    def skip_by_hand(self, node: str) -> None:
        self.context.withdraw([node])
        state = self.end(node, "skipped")
        state.taken, state.is_early = list(self.graph.after[node]), not self.is_due(node)

    def renew(self, nodes: Iterable[str]) -> None:
        """As if they had never run, but for what they cost."""
        self.context.withdraw(nodes := set(nodes))
        for name in nodes:
            old = self.edit(name)
            self.nodes[name] = NodeState(
                name, attempts=old.attempts, cost_usd=old.cost_usd, tokens=old.tokens, unpriced=old.unpriced
            )

    def recover(self) -> None:
        """Its process has ended in mid-run, soon after it last saved."""
        for node in self.having("running"):
            state = self.end(node, "pending", error="its process ended; it will go on where it was")
            state.ended_at = self.run.updated_at
        self.run.is_paused = True
        self.settle()

    def _is_bypassed(self, node: str) -> bool:
        before = self.graph.before[node]
        if not before or node == self.graph.supervisor or not self.is_due(node):
            return False
        return not any(node in self.nodes[other].taken for other in before)

    def settle(self) -> None:
        """Skips what will never start, and works out the status."""
        terminates, run = self.context.terminates, self.run
        unsure = [name for name, state in reversed(self.nodes.items()) if state.status == "pending" or state.is_early]
        while unsure:
            if (state := self.nodes[node := unsure.pop()]).is_early and self.is_due(node):
                self.edit(node).is_early, state.taken = False, [] if self._is_bypassed(node) else state.taken
                unsure += self.graph.after[node]
            elif state.status == "pending" and (terminates or self._is_bypassed(node)):
                self.end(node, "skipped").is_bypassed = True
                unsure += self.graph.after[node]
        if (status := self._status(terminates)) != run.status:
            run.status = status
            self.note(None, status)
        run.all_nodes, run.ended_nodes = len(self.nodes), len(self.having(*PASSED, "failed"))
        run.needs_you = any(
            state.permission or (state.status == "failed" and state.open_calls) for state in self.nodes.values()
        )

    def _status(self, terminates: bool) -> ExecutionStatus:
        going: ExecutionStatus = "paused" if self.run.is_paused else "running"
        if self.having("running"):
            return going
        if terminates or len(self.having(*PASSED)) == len(self.nodes):
            return "done"
        if self.run.is_stopped:
            return "stopped"
        if self.ready():
            return going
        return "failed" if self.having("failed") else "stopped"
