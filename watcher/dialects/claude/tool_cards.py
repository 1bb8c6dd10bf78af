"""The opened card of each of Claude Code's tools. A small function lists its parts, and `render` draws them."""

import re
from collections.abc import Callable

from watcher.base.fields import as_json, as_object, as_objects, as_text
from watcher.dialects.claude import tools
from watcher.dialects.claude.edits import diff_lines, lines_changed, unified
from watcher.dialects.claude.file_changes import NUMBERED, shell_changes
from watcher.dialects.claude.questions import answers, question_parts
from watcher.dialects.claude.results import (
    LoggedResult,
    content_text,
    images_in,
    readable,
    report_text,
    result_text,
    stored_output_name,
)
from watcher.dialects.claude.todos import listed_tasks, written_todos
from watcher.dialects.claude.wrappers import answer_in_words
from watcher.model.calls import Call
from watcher.model.parts import Part, checklist, image_parts, line_changes
from watcher.model.wording import EXIT_CODE, parsed
from watcher.wire.enums import Category, Form

_REPORTED_EXIT = re.compile(r"exit(?: code)? (-?\d{1,9})\)?\Z")
_MARKS = {"completed": "x", "in_progress": ">", "failed": "!"}


def _output(result: LoggedResult | None, form: Form = "terminal") -> list[Part]:
    if result is None:
        return []
    if result.outcome != "ok":
        return [Part("error" if result.outcome == "error" else "output", "terminal", result_text(result))]
    text = readable(content_text(result.content)) or result_text(result)
    part = Part("output", form, text, stored=stored_output_name(result))
    if (value := parsed(text)) is not None:
        part = Part("output", "code", as_json(value, indent=True), "json")
    images = image_parts(images_in(result.content))
    return images if images and not content_text(result.content) else [part, *images]


def _any_tool(call: Call, result: LoggedResult | None, form: Form = "terminal") -> list[Part]:
    given = [Part("input", "code", as_json(call.input, indent=True), "json")] if call.input else []
    return given + _output(result, form)


def _shell(call: Call, result: LoggedResult | None) -> list[Part]:
    parts = [Part("command", "code", as_text(call.input.get("command")), call.language())]
    if result is None:
        return parts
    extra = as_object(result.extra)
    text, stderr = result_text(result), as_text(extra.get("stderr"))
    if stderr and not as_text(extra.get("stdout")).strip() and text.strip() == stderr.strip():
        text = ""
    output = Part("output", "terminal", text, stored=stored_output_name(result))
    if code := EXIT_CODE.match(content_text(result.content)):
        output.text, output.facts = text.removeprefix(code[0]), {"exit_code": int(code[1])}
    elif "summary" in extra:  # of background work
        output.facts = {"exit_code": int(said[1])} if (said := _REPORTED_EXIT.search(extra["summary"])) else {}
    elif result.outcome == "ok" and not extra.get("returnCodeInterpretation"):
        output.facts = {"exit_code": 0}
    return [
        *parts,
        output,
        *([Part("stderr", "terminal", stderr)] if stderr else []),
        *image_parts(images_in(result.content)),
        *(
            Part(
                "diff",
                "diff",
                "\n".join(unified(change.hunks)),
                facts={"path": path, "changes": line_changes(*change.hunk_counts())},
            )
            for path, change in shell_changes(result).items()
            if change.hunks
        ),
    ]


def _read(call: Call, result: LoggedResult | None) -> list[Part]:
    text = readable(content_text(result.content)) if result and result.outcome == "ok" else ""
    if not (first := re.search(r"\A\s*(\d{1,9})[→\t]", text)):
        return _output(result) or _any_tool(call, None)
    return [Part("file", "code", NUMBERED.sub("", text), call.path(), int(first[1]) or 1)]


def _edit(call: Call, result: LoggedResult | None) -> list[Part]:
    diff = Part("diff", "diff", "\n".join(diff_lines(call, result)), facts={"path": call.path()})
    if result and result.outcome != "ok":
        return [*_output(result), diff]
    diff.facts["changes"] = line_changes(*lines_changed(call, result))
    return [diff]


def _answering_in_json(call: Call, result: LoggedResult | None) -> list[Part]:
    if result is None or result.outcome != "ok":
        return _any_tool(call, result)
    return [*_any_tool(call, None), Part("output", "text", answer_in_words(result_text(result)))]


def _search(call: Call, result: LoggedResult | None) -> list[Part]:
    return _any_tool(call, result, "list")


def _web(call: Call, result: LoggedResult | None) -> list[Part]:
    found = as_objects(as_object(result and result.extra).get("results"))
    links = [link for group in found for link in as_objects(group.get("content"))]
    listed = "\n".join(f"{as_text(link.get('title'))}  {as_text(link.get('url'))}" for link in links)
    return _any_tool(call, None) + ([Part("links", "list", listed)] if links else []) + _output(result, "markdown")


def _todo_list(call: Call, result: LoggedResult | None) -> list[Part]:
    todos = written_todos(call) if call.name == "TodoWrite" else listed_tasks(result) if result else None
    if todos is None:
        return _any_tool(call, result)
    listed = checklist("todos", ((_MARKS.get(todo.status, " "), todo.description) for todo in todos))
    return [listed, *(_output(result) if result and result.outcome != "ok" else [])]


def _questions(call: Call, result: LoggedResult | None) -> list[Part]:
    return question_parts(call, result) + ([] if answers(call, result) else _output(result))


def _plan(call: Call, result: LoggedResult | None) -> list[Part]:
    plan = as_text(call.input.get("plan") or as_object(result and result.extra).get("plan"))
    return [Part("plan", "markdown", plan), *_output(result, "text")]


def _spawn(call: Call, result: LoggedResult | None) -> list[Part]:
    given = Part("instruction", "code" if call.category == "workflow" else "markdown", call.instruction(), "javascript")
    if result and result.outcome == "ok":
        return [given, Part("report", "markdown", report_text(result))]
    return [given, *_output(result)]


_Parts = Callable[[Call, LoggedResult | None], list[Part]]
_BY_CATEGORY: dict[Category, _Parts] = {
    "shell": _shell,
    "edit": _edit,
    "web": _web,
    "spawn": _spawn,
    "workflow": _spawn,
    "ask": _questions,
    "plan": _plan,
}
# These go before their category.
_BY_TOOL: dict[str, _Parts] = {
    "Read": _read,
    "Grep": _search,
    "Glob": _search,
    "LS": _search,
    "TodoWrite": _todo_list,
    "TaskList": _todo_list,
    **dict.fromkeys(tools.ANSWER_IN_JSON, _answering_in_json),
}


def call_parts(call: Call, result: LoggedResult | None) -> list[Part]:
    return (_BY_TOOL.get(call.name) or _BY_CATEGORY.get(call.category, _any_tool))(call, result)
