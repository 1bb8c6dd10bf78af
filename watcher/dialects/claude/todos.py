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


def _status(value: object) -> TodoStatus | None:
    return cast(TodoStatus, value) if value in _STATUSES else None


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
    """Gives the tasks that a result lists, or None where it is no list of tasks."""
    tasks = as_object(result.extra).get("tasks")
    if type(tasks) is list:
        return tuple(map(_task, as_objects(tasks)[:MAX_TODOS]))
    from_words = (
        Todo(task_id, subject, _status(status) or "pending", owner, tuple(re.findall(r"#([^\s,]+)", blockers)))
        for task_id, status, subject, owner, blockers in _LISTED.findall(content_text(result.content))[:MAX_TODOS]
    )
    return tuple(from_words) or None


def todo_change(call: Call, result: LoggedResult) -> TodoChange | None:
    arguments = call.input
    task = as_object(as_object(result.extra).get("task"))
    if call.name == "TodoWrite":
        return TodosListed("own", written_todos(call))
    if call.name == "TaskCreate":
        number = re.search(r"#(\d+)", content_text(result.content))
        new_id = as_id(task.get("id")) or (number[1] if number else "")
        return TodosListed("some", (Todo(new_id, as_text(arguments.get("subject"))),))
    if call.name == "TaskList":
        tasks = listed_tasks(result)
        return None if tasks is None else TodosListed("all", tasks)
    if call.name == "TaskGet" and task:
        return TodoUpdated(as_id(task.get("id")), as_text(task.get("subject")), _status(task.get("status")), "", (), ())
    if call.name != "TaskUpdate":
        return None
    return TodoUpdated(
        as_id(arguments.get("taskId")),
        as_text(arguments.get("subject")),
        "deleted" if arguments.get("status") == "deleted" else _status(arguments.get("status")),
        as_text(arguments.get("owner")),
        _ids(arguments.get("addBlockedBy")),
        _ids(arguments.get("addBlocks")),
    )
