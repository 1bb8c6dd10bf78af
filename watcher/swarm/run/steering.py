"""What each action does to an execution. One that does not apply is refused, and changes nothing."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from watcher.base.errors import Refusal
from watcher.storage.settings_file import own_prices
from watcher.swarm.agent.job import NO_REFUSAL
from watcher.swarm.design.faults import FaultyDesign, faults_of
from watcher.swarm.design.graph import Graph, new_ids
from watcher.swarm.design.schemas import check_value
from watcher.swarm.design.store import Designs
from watcher.swarm.run.attempt import Attempt
from watcher.swarm.run.execution import Execution
from watcher.swarm.run.references import bring_references
from watcher.swarm.run.work import finish
from watcher.swarm.services.settings import stored_settings
from watcher.swarm.workspace import Workspace
from watcher.wire.swarms import Design, NodeState, NodeStatus, RunAction

# Each of these can let a node start, so it first takes up what a person has edited.
_LETS_WORK_BEGIN = ("resume", "step", "reset", "retry", "assume_done", "rerun", "skip", "give")
_DID_NOT_HAPPEN = "The user asks you to make it again."
_HAPPENED = "The user says that it took effect, so go on without it."


def _settle_open_calls(state: NodeState, verdict: str) -> None:
    """Closes the node's open calls, and has its agent told what the person has said of them."""
    calls = ", ".join(f"{call.tool} {call.arguments}" for call in state.open_calls)
    state.next_prompt = f"Your session was cut off during the call {calls}. {NO_REFUSAL} {verdict}"
    state.open_calls = []


class Scheduler(Protocol):
    """What steering needs of the runner."""

    execution: Execution
    attempts: dict[str, Attempt]  # of the nodes at work
    steps: int  # that are asked for, and have not begun

    def adopt(self, design: Design) -> None: ...

    def abandon(self, node: str) -> None: ...

    def halt(self, node: str, status: NodeStatus) -> None: ...


class Steering:
    def __init__(self, runner: Scheduler, designs: Designs, run_folder: Path) -> None:
        self._runner = runner
        self._execution = runner.execution
        self._designs = designs
        self._run_folder = run_folder
        self._design = self._execution.design  # that the execution goes on with after the action
        self._handlers = {
            "pause": self._pause,
            "resume": self._resume,
            "step": self._step,
            "stop": self._stop,
            "reset": self._reset,
            "retry": self._retry,
            "assume_done": self._assume_done,
            "rerun": self._rerun,
            "skip": self._skip,
            "give": self._give,
            "allow": self._allow,
            "deny": self._deny,
        }

    def carry_out(self, action: RunAction) -> None:
        execution = self._execution
        only_resends = action.action == "retry" and action.node_id in self._runner.attempts
        takes_up_edits = action.action in _LETS_WORK_BEGIN and not only_resends
        self._design = self._edited_design() if takes_up_edits else execution.design
        if takes_up_edits:
            self._bring_files()
        self._handlers[action.action](action)
        if action.action not in ("allow", "deny"):
            execution.note(action.node_id, "action", action.action)
        if self._design != execution.design:
            self._runner.adopt(self._design)
        if takes_up_edits:
            execution.take_up_prices(own_prices())
        if action.budget_usd:
            execution.run.budget_usd = action.budget_usd

    def _edited_design(self) -> Design:
        """Gives the design as it is stored now, and refuses it if an edit has brought a fault."""
        execution = self._execution
        stored = None if execution.run.tested_node else self._designs.find(execution.run.swarm_id)
        if stored is None or stored.design == execution.design:
            return execution.design
        toolbox = stored_settings().toolbox
        known = faults_of(execution.design, toolbox)  # such as a server that has gone, whose node one wants to skip
        if faults := [fault for fault in faults_of(stored.design, toolbox) if fault not in known]:
            raise FaultyDesign(faults)
        return stored.design

    def _bring_files(self) -> None:
        run = self._execution.run
        if not run.tested_node and self._designs.find(run.swarm_id):
            references = self._designs.references(run.swarm_id)
            workspace = Workspace(Path(run.workspace))
            for path in bring_references(references, workspace, self._run_folder):
                self._execution.note(None, "file_kept", path)

    def _require(self, *statuses: str) -> None:
        if (status := self._execution.run.status) not in statuses:
            raise Refusal(f"the execution is {status}")

    def _node(self, action: RunAction, *statuses: NodeStatus) -> str:
        """Gives the node that the action names. If `statuses` are given, it must have one of them."""
        if not action.node_id:
            raise Refusal(f"{action.action} needs a node_id")
        state = self._execution.nodes.get(action.node_id)
        if state is None:
            raise Refusal(f"there is no node {action.node_id}")
        if statuses and state.status not in statuses:
            raise Refusal(f"the node {state.id} is {state.status}")
        return state.id

    def _begin_anew(self, nodes: Iterable[str]) -> None:
        execution = self._execution
        nodes = set(nodes)
        for node in nodes:
            self._runner.abandon(node)
        if execution.context.terminates:
            nodes |= {name for name in execution.having("skipped") if not execution.nodes[name].taken}
        execution.renew(node for node in nodes if execution.run.tested_node in (None, node))
        execution.run.is_stopped = False

    def _try_again(self, node: str) -> None:
        """Lets a node go on where it was, unless it has nothing worth keeping or has failed by its own fault."""
        state = self._execution.edit(node)
        if state.resumes or state.is_answered or state.open_calls:
            state.status = "pending"
            self._execution.run.is_stopped = False
        else:
            self._begin_anew([node])

    def _pause(self, _: RunAction) -> None:
        self._require("running", "paused")
        self._execution.run.is_paused = True
        self._runner.steps = 0
        for attempt in self._runner.attempts.values():
            attempt.is_stepped = False

    def _take_up_stopped(self) -> None:
        self._execution.run.is_stopped = False
        for node in self._execution.having("stopped"):
            self._execution.edit(node).status = "pending"

    def _resume(self, action: RunAction) -> None:
        self._require("running", "paused", "stopped", "failed")
        for node in self._execution.having("failed"):
            self._try_again(node)
        self._take_up_stopped()
        self._execution.run.is_paused = False

    def _step(self, _: RunAction) -> None:
        """Lets one node go on: one that the pause holds, or else the next that is ready."""
        self._require("paused", "stopped")
        self._take_up_stopped()
        self._execution.run.is_paused = True
        runner = self._runner
        if held := next((one for one in runner.attempts.values() if one.state.is_held and not one.is_stepped), None):
            held.is_stepped = True
        elif len(self._execution.ready()) > runner.steps:
            runner.steps += 1
        else:
            raise Refusal("no node is ready until one that runs has ended")

    def _stop(self, action: RunAction) -> None:
        self._require("running", "paused")
        nodes = [self._node(action, "running")] if action.node_id else list(self._runner.attempts)
        for node in nodes:
            self._runner.halt(node, "stopped")
        self._execution.run.is_stopped = not action.node_id

    def _reset(self, _: RunAction) -> None:
        self._begin_anew(self._execution.nodes)
        self._execution.run.is_paused = True
        self._runner.steps = 0

    def _retry(self, action: RunAction) -> None:
        """Lets a failed or stopped node go on. Of a running node, it only has the awaited request sent again."""
        node = self._node(action)
        if not self._execution.nodes[node].open_calls:  # after a crash, such a node is pending
            self._node(action, "failed", "stopped", "running")
        attempt = self._runner.attempts.get(node)
        if attempt or action.request_id:
            session = attempt.session if attempt else None
            if session is None or not session.retry(action.request_id, action.text):
                raise Refusal("the answer has arrived, or the request was retried already", "arrived")
            return
        state = self._execution.edit(node)
        if state.open_calls:
            _settle_open_calls(state, _DID_NOT_HAPPEN)
        self._try_again(node)

    def _assume_done(self, action: RunAction) -> None:
        """Goes on without a call whose outcome was unknown, since the person says that it took effect."""
        node = self._node(action, "failed", "stopped", "pending")
        state = self._execution.edit(node)
        if not state.open_calls:
            raise Refusal(f"the node {node} has no call whose outcome is unknown")
        if self._execution.graph.nodes[node].type == "tool":
            self._execution.end(node, "done")  # what the tool answered is lost, so it has no outputs
        else:
            _settle_open_calls(state, _HAPPENED)
            state.resumes = True
            self._try_again(node)

    def _rerun(self, action: RunAction) -> None:
        node = self._node(action)
        old = self._execution.graph
        new = Graph(self._design)
        ids = new_ids(old, new)
        if node not in ids:
            raise Refusal(f"the design no longer has the node {node}")
        below = new.downstream(ids[node])
        self._begin_anew({node} | old.downstream(node) | {before for before, after in ids.items() if after in below})

    def _skip(self, action: RunAction) -> None:
        node = self._node(action, "pending", "running", "failed", "stopped")
        self._runner.abandon(node)
        self._execution.skip_by_hand(node)

    def _give(self, action: RunAction) -> None:
        """Ends the node with the person's result, by its schema and its output mappings as they are now."""
        node = self._node(action, "pending", "running", "failed", "stopped")
        edited = Graph(self._design)
        ids = new_ids(self._execution.graph, edited)
        if node not in ids:
            raise Refusal(f"the design no longer has the node {node}")
        ended = {after for before, after in ids.items() if self._execution.lets_others_start(before)}
        if not ended.issuperset(edited.before[ids[node]]):
            raise Refusal(f"the nodes before {node} have not ended yet")
        defined = replace(edited.nodes[ids[node]], id=node)  # the execution learns its new id after the action
        if defined.type == "agent" and defined.output_schema:
            check_value(action.result, defined.output_schema)
        finish(self._execution, defined, action.result)
        self._runner.abandon(node)

    def _allow(self, action: RunAction) -> None:
        self._answer_prompt(action, denial=None)

    def _deny(self, action: RunAction) -> None:
        self._answer_prompt(action, denial=(action.text or "").strip() or "The user denied this.")

    def _answer_prompt(self, action: RunAction, denial: str | None) -> None:
        if not any(attempt.answer(action.pending_id, denial) for attempt in self._runner.attempts.values()):
            raise Refusal("that prompt is no longer open", "answered")
