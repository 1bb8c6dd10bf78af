"""What a call does to the to-do list."""

import re
from typing import cast, get_args

from watcher.base.fields import Json, as_id, as_object, as_objects, as_text
from watcher.dialects.claude.results import LoggedResult, content_text
from watcher.model.calls import Call
from watcher.model.todos import MAX_TODOS, Todo, TodoChange, TodosListed, TodoUpdated
from watcher.wire.enums import TodoStatus

_STATUSES = get_args(TodoStatus)
_LISTED = re.compile(
    r"^#(\S{1,40}) \[(\w{1,20})\] (.{1,1000}?)(?: \(([\w@.-]{1,80})\))?(?: \[blocked by ([^\]\n]{1,2000})\])?$",
    re.MULTILINE,
)


def _status(given: object) -> TodoStatus | None:
    return cast(TodoStatus, given) if given in _STATUSES else None


def _ids(value: object) -> tuple[str, ...]:
    return tuple(map(as_id, value[:MAX_TODOS])) if type(value) is list else ()


def written_todos(call: Call) -> tuple[Todo, ...]:
    return tuple(
        Todo(
            as_id(item.get("id")) or str(place), as_text(item.get("content")), _status(item.get("status")) or "pending"
        )
        for place, item in enumerate(as_objects(call.input.get("todos"))[:MAX_TODOS], 1)
    )


def _task(item: Json) -> Todo:
    status, owner = _status(item.get("status")) or "pending", as_text(item.get("owner"))
    return Todo(as_id(item.get("id")), as_text(item.get("subject")), status, owner, _ids(item.get("blockedBy")))


def listed_tasks(result: LoggedResult) -> tuple[Todo, ...] | None:
    """None where the result is no list of tasks."""
    if type(tasks := as_object(result.extra).get("tasks")) is list:
        return tuple(map(_task, as_objects(tasks)[:MAX_TODOS]))
    found = (
        Todo(task_id, subject, _status(status) or "pending", owner, tuple(re.findall(r"#([^\s,]+)", blockers)))
        for task_id, status, subject, owner, blockers in _LISTED.findall(content_text(result.content))[:MAX_TODOS]
    )
    return tuple(found) or None


def todo_change(call: Call, result: LoggedResult) -> TodoChange | None:
    given, task = call.input, as_object(as_object(result.extra).get("task"))
    if call.name == "TodoWrite":
        return TodosListed("own", written_todos(call))
    if call.name == "TaskCreate":
        named = re.search(r"#(\d+)", content_text(result.content))
        new_id = as_id(task.get("id")) or (named[1] if named else "")
        return TodosListed("some", (Todo(new_id, as_text(given.get("subject"))),))
    if call.name == "TaskList" and (tasks := listed_tasks(result)) is not None:
        return TodosListed("all", tasks)
    if call.name == "TaskGet" and task:
        return TodoUpdated(as_id(task.get("id")), as_text(task.get("subject")), _status(task.get("status")), "", (), ())
    if call.name != "TaskUpdate":
        return None
    return TodoUpdated(
        as_id(given.get("taskId")),
        as_text(given.get("subject")),
        "deleted" if given.get("status") == "deleted" else _status(given.get("status")),
        as_text(given.get("owner")),
        _ids(given.get("addBlockedBy")),
        _ids(given.get("addBlocks")),
    )
