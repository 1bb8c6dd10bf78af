"""This module gives the session's to-do list, with the agent that each item is assigned to."""

from watcher.index.thread import MAIN
from watcher.views.session_at import SessionAt
from watcher.wire.summary import TodosSection


def todos_section(moment: SessionAt) -> TodosSection:
    todos = moment.session.todos.at(moment.at)
    has_owners = any(todo.owner for todo in todos)
    agent_ids = {thread.origin.name: thread.id for thread in moment.shown()} if has_owners else {}
    return {
        "todos": [
            {
                "id": todo.id,
                "description": todo.description,
                "status": todo.status,
                "assignedNodeIds": [agent_ids.get(todo.owner, MAIN) if todo.owner else MAIN],
                "dependencies": list(todo.dependencies),
            }
            for todo in todos
        ]
    }
