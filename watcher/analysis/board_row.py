"""This module gives what a session's row on the board says besides its status."""

from watcher.analysis.cost import context_size
from watcher.index.nodes import CHILD, MESSAGE, QUERY
from watcher.index.thread import MAIN, Thread, by_play
from watcher.model.calls import mcp_name
from watcher.model.paths import within
from watcher.model.preview import ending, one_line
from watcher.views.agents import type_and_description
from watcher.views.paging import failures
from watcher.views.pending import at_work
from watcher.views.session_at import SessionAt
from watcher.views.texts import call_of, text_of
from watcher.wire.sessions import Doing, Figures
from watcher.wire.summary import ChangedFile

_MESSAGE_CHARS = 400


def last_message(main: Thread) -> str | None:
    messages = main.nodes_of(MESSAGE)
    return ending(text_of(main, messages[-1]), _MESSAGE_CHARS) if messages else None


def newer_prompt(main: Thread) -> str | None:
    """Gives the latest prompt, unless a message has followed it."""
    prompts = main.nodes_of(QUERY)
    messages = main.nodes_of(MESSAGE)
    if not prompts or (messages and messages[-1].seq > prompts[-1].seq):
        return None
    return one_line(text_of(main, prompts[-1]))


def doing(moment: SessionAt) -> Doing | None:
    """Describes the call that is running: the main agent's, or else the latest of a subagent."""
    calls = [(thread, call) for thread in at_work(moment) for call in moment.open_calls(thread)]
    if not calls:
        return None
    tool_calls = [(thread, call) for thread, call in calls if call.kind != CHILD]
    of_main = [(thread, call) for thread, call in tool_calls if thread.id == MAIN]
    thread, node = of_main[0] if of_main else max(tool_calls or calls, key=lambda place: by_play(place[1]))
    argument, description = call_of(thread, node).headline()
    is_spawn = node.category == "spawn"
    return {
        "agent": None if thread.id == MAIN else type_and_description(moment, thread)[0],
        "label": one_line(argument if is_spawn and argument else mcp_name(node.name)[1], 40),
        "subject": one_line(description if is_spawn else within(argument[:1000], moment.session.cwd)),
    }


def context_percent(moment: SessionAt) -> int | None:
    size = context_size(moment)
    return 100 * size["tokens"] // size["window"] if size["window"] and size["tokens"] else None


def figures_of(moment: SessionAt, files: list[ChangedFile]) -> Figures:
    """Counts to-dos, changed lines and errors. `moment` is the present of a session that was read whole."""
    threads = moment.shown()
    todos = moment.session.todos.at(moment.at)
    return {
        "todos": len(todos),
        "todos_done": sum(todo.status == "completed" for todo in todos),
        "todo": next((one_line(todo.description) for todo in todos if todo.status == "in_progress"), None),
        "added": sum(file["added"] for file in files),
        "removed": sum(file["removed"] for file in files),
        "errors": sum(len(failures(moment, thread)) for thread in threads),
    }
