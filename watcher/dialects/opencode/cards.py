"""The opened card of each of OpenCode's tools."""

from collections.abc import Callable

from watcher.base.fields import as_json, as_objects, as_text
from watcher.dialects.opencode.results import OpenCodeResult, change_in, images_in
from watcher.model.calls import Call
from watcher.model.parts import Part, checklist, image_parts, line_changes, todo_checklist
from watcher.model.todos import MAX_TODOS, Todo
from watcher.wire.enums import Category, Form, TodoStatus

_TODO_STATUSES: dict[str, TodoStatus] = {"in_progress": "in_progress", "completed": "completed"}
_OUTPUT_FORMS: dict[Category, Form] = {"search": "list", "web": "markdown"}


def todos_of(call: Call) -> tuple[Todo, ...]:
    """Gives the list that a call writes. One that is cancelled is no longer to do."""
    written = (todo for todo in as_objects(call.input.get("todos"))[:MAX_TODOS] if todo.get("status") != "cancelled")
    return tuple(
        Todo(str(number), as_text(todo.get("content")), _TODO_STATUSES.get(as_text(todo.get("status")), "pending"))
        for number, todo in enumerate(written, 1)
    )


def answers_in(result: OpenCodeResult | None) -> list[list[str]]:
    """Gives what was chosen or typed for each question."""
    answers = result.fields.get("answers") if result else None
    if type(answers) is not list:
        return []
    return [list(map(as_text, chosen)) if type(chosen) is list else [] for chosen in answers]


def _output(result: OpenCodeResult | None, form: Form = "terminal") -> list[Part]:
    if result is None:
        return []
    if result.outcome != "ok":
        return [Part("error" if result.outcome == "error" else "output", "terminal", result.words)]
    return [Part("output", form, result.words), *image_parts(images_in(result.fields))]


def _unless_ok(result: OpenCodeResult | None) -> list[Part]:
    return [] if result and result.outcome == "ok" else _output(result)


def _any_tool(call: Call, result: OpenCodeResult | None) -> list[Part]:
    input_parts = [Part("input", "code", as_json(call.input, indent=True), "json")] if call.input else []
    return input_parts + _output(result, _OUTPUT_FORMS.get(call.category, "terminal"))


def _shell(call: Call, result: OpenCodeResult | None) -> list[Part]:
    command = Part("command", "code", call.script(), call.language())
    if result is None:
        return [command]
    output = Part("output", "terminal", result.words)
    code = result.fields.get("exit")
    if type(code) is int:
        output.facts = {"exit_code": code}
    return [command, output]


def _read(call: Call, result: OpenCodeResult | None) -> list[Part]:
    excerpt = result.excerpt() if result and result.outcome == "ok" else None
    if excerpt is None:
        return _output(result) or _any_tool(call, None)
    return [Part("file", "code", "".join(excerpt.lines).removesuffix("\n"), call.path(), excerpt.start + 1)]


def _edit(call: Call, result: OpenCodeResult | None) -> list[Part]:
    file = result.file if result else {}
    if "patchText" in call.input and not file:
        return [*_unless_ok(result), Part("input", "code", as_text(call.input["patchText"]), "diff")]
    change = change_in(file) if file else call.change(result)
    diff = Part("diff", "diff", change.as_diff(), facts={"path": call.path()})
    if not _unless_ok(result):
        diff.facts["changes"] = line_changes(*call.lines_changed(result))
    return [*_unless_ok(result), diff]


def _todo_list(call: Call, result: OpenCodeResult | None) -> list[Part]:
    if call.name != "todowrite":
        return _any_tool(call, result)
    return [todo_checklist(todos_of(call)), *_unless_ok(result)]


def _questions(call: Call, result: OpenCodeResult | None) -> list[Part]:
    answers = answers_in(result)
    parts = []
    for number, question in enumerate(call.questions()):
        chosen = answers[number] if number < len(answers) else []
        options = {option["label"]: option["description"] for option in question["options"]}
        items = (
            ("x" if label in chosen else " ", " — ".join(filter(None, (label, description))))
            for label, description in options.items()
        )
        typed = ", ".join(answer for answer in chosen if answer not in options)
        parts += [Part("question", "text", question["question"]), checklist("", items), Part("answer", "text", typed)]
    return [part for part in parts if part.text] + ([] if answers else _output(result))


def _spawn(call: Call, result: OpenCodeResult | None) -> list[Part]:
    report = [Part("report", "markdown", result.words)] if result and result.outcome == "ok" else _output(result)
    return [Part("instruction", "markdown", call.instruction()), *report]


_BY_CATEGORY: dict[Category, Callable[[Call, OpenCodeResult | None], list[Part]]] = {
    "shell": _shell,
    "read": _read,
    "edit": _edit,
    "todo": _todo_list,
    "ask": _questions,
    "spawn": _spawn,
}


def call_parts(call: Call, result: OpenCodeResult | None) -> list[Part]:
    return _BY_CATEGORY.get(call.category, _any_tool)(call, result)
