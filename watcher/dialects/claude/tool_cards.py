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
    extra_of,
    images_in,
    readable,
    report_text,
    result_text,
    stored_output_name,
)
from watcher.dialects.claude.todos import listed_tasks, written_todos
from watcher.dialects.claude.wrappers import answer_in_words
from watcher.model.calls import Call
from watcher.model.parts import Part, image_parts, line_changes, todo_checklist
from watcher.model.wording import EXIT_CODE, parsed
from watcher.wire.enums import Category, Form

_REPORTED_EXIT = re.compile(r"exit(?: code)? (-?\d{1,9})\)?\Z")


def _output(result: LoggedResult | None, form: Form = "terminal") -> list[Part]:
    if result is None:
        return []
    if result.outcome != "ok":
        return [Part("error" if result.outcome == "error" else "output", "terminal", result_text(result))]
    text = readable(content_text(result.content)) or result_text(result)
    part = Part("output", form, text, stored=stored_output_name(result))
    value = parsed(text)
    if value is not None:
        part = Part("output", "code", as_json(value, indent=True), "json")
    images = image_parts(images_in(result.content))
    return images if images and not content_text(result.content) else [part, *images]


def _any_tool(call: Call, result: LoggedResult | None, form: Form = "terminal") -> list[Part]:
    input_parts = [Part("input", "code", as_json(call.input, indent=True), "json")] if call.input else []
    return input_parts + _output(result, form)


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
        output.text = text.removeprefix(code[0])
        output.facts = {"exit_code": int(code[1])}
    elif "summary" in extra:  # the result is a report of background work
        if code := _REPORTED_EXIT.search(as_text(extra["summary"])):
            output.facts = {"exit_code": int(code[1])}
    elif result.outcome == "ok" and not extra.get("returnCodeInterpretation"):
        output.facts = {"exit_code": 0}
    parts.append(output)
    if stderr:
        parts.append(Part("stderr", "terminal", stderr))
    parts += image_parts(images_in(result.content))
    for path, change in shell_changes(result).items():
        if change.hunks:
            diff = "\n".join(unified(change.hunks))
            changes = line_changes(*change.hunk_counts())
            parts.append(Part("diff", "diff", diff, facts={"path": path, "changes": changes}))
    return parts


def _read(call: Call, result: LoggedResult | None) -> list[Part]:
    text = readable(content_text(result.content)) if result and result.outcome == "ok" else ""
    first_number = re.search(r"\A\s*(\d{1,9})[→\t]", text)
    if not first_number:
        return _output(result) or _any_tool(call, None)
    return [Part("file", "code", NUMBERED.sub("", text), call.path(), int(first_number[1]) or 1)]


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
    groups = as_objects(extra_of(result).get("results"))
    links = [link for group in groups for link in as_objects(group.get("content"))]
    listed = "\n".join(f"{as_text(link.get('title'))}  {as_text(link.get('url'))}" for link in links)
    return _any_tool(call, None) + ([Part("links", "list", listed)] if links else []) + _output(result, "markdown")


def _todo_list(call: Call, result: LoggedResult | None) -> list[Part]:
    todos = None
    if call.name == "TodoWrite":
        todos = written_todos(call)
    elif result:
        todos = listed_tasks(result)
    if todos is None:
        return _any_tool(call, result)
    return [todo_checklist(todos), *(_output(result) if result and result.outcome != "ok" else [])]


def _questions(call: Call, result: LoggedResult | None) -> list[Part]:
    return question_parts(call, result) + ([] if answers(call, result) else _output(result))


def _plan(call: Call, result: LoggedResult | None) -> list[Part]:
    plan = as_text(call.input.get("plan") or extra_of(result).get("plan"))
    return [Part("plan", "markdown", plan), *_output(result, "text")]


def _spawn(call: Call, result: LoggedResult | None) -> list[Part]:
    form: Form = "code" if call.category == "workflow" else "markdown"
    instruction = Part("instruction", form, call.instruction(), "javascript")
    if result and result.outcome == "ok":
        return [instruction, Part("report", "markdown", report_text(result))]
    return [instruction, *_output(result)]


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
# A tool that is named here does not use its category's card.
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
