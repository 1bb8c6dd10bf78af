"""This module gives the words behind a node. The index holds none, so they are read from the log again."""

from msgspec.structs import replace

from watcher.index.nodes import CHILD, QUERY, CallNode, Ending, Node, NoticeNode
from watcher.index.thread import MAIN, Thread
from watcher.model.calls import Call, Report, Result
from watcher.model.steps import AssistantText, CallStarted, Notice, Prompt, QueueChange, Step, Thinking
from watcher.views.session_at import SessionAt


def call_of(thread: Thread, node: CallNode) -> Call:
    step = thread.step(node.span, node.step)
    if type(step) is CallStarted:
        return step.call
    return step if isinstance(step, Call) else thread.records.dialect.call("", node.name, {})


def text_of(thread: Thread, node: Node) -> str:
    if type(node) is CallNode:
        return " ".join(filter(None, call_of(thread, node).headline()))
    if type(node) is NoticeNode and node.skip:
        return f"Line {node.skip.line} was skipped: {node.skip.reason.replace('_', ' ')}"
    return words_of(thread.step(node.span, node.step))


def words_of(step: Step | None) -> str:
    return step.text if isinstance(step, Prompt | Thinking | AssistantText | Notice | QueueChange) else ""


def result_of(moment: SessionAt, ending: Ending | None) -> Result | None:
    """Gives whatever ended a call, in the shape of a result."""
    if not (ending and ending.agent_id):
        return None
    step = moment.session.threads[ending.agent_id].step(ending.span, ending.step)
    if isinstance(step, Result):
        return step if step.outcome == ending.outcome else replace(step, outcome=ending.outcome)
    if type(step) is Report:
        return moment.session.dialect.result_from(ending.outcome, step.text or step.summary, step.summary)
    return moment.session.dialect.result_from(ending.outcome, words_of(step))


def result_words(call: CallNode, result: Result) -> str:
    return result.report() if call.kind == CHILD and result.outcome == "ok" else result.text()


def instruction_of(thread: Thread) -> str:
    """Gives what a subagent was told to do, or the main agent's first prompt."""
    if thread.instruction:
        return words_of(thread.step(*thread.instruction))
    prompts = thread.turns or thread.nodes_of(QUERY)
    return text_of(thread, prompts[0]) if thread.id == MAIN and prompts else ""
