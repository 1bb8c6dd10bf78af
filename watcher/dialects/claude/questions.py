"""The card of `AskUserQuestion`: each question with its options, and what the person chose or typed."""

import re

from watcher.base.fields import Json, as_object, as_objects, as_text
from watcher.dialects.claude.results import LoggedResult, content_text
from watcher.model.calls import Call
from watcher.model.parts import Part, checklist
from watcher.wire.sessions import Question

_MAX_QUESTIONS = 10
_ANSWER_END = re.compile(r'"(?=, "|\. You can now|\. Read the| selected preview:| user notes:|\.?\Z)')


def _questions(call: Call) -> list[Json]:
    return as_objects(call.input.get("questions"))[:_MAX_QUESTIONS]


def questions_of(call: Call) -> list[Question]:
    return [
        {
            "question": as_text(question.get("question")),
            "options": [
                {"label": as_text(option.get("label")), "description": as_text(option.get("description"))}
                for option in as_objects(question.get("options"))
            ],
            "multiple": question.get("multiSelect") is True,
        }
        for question in (_questions(call) if call.category == "ask" else ())
    ]


def answers(call: Call, result: LoggedResult | None) -> dict[str, str]:
    """By question. A subagent's result, or an old one, has them only in its words."""
    if result is None:
        return {}
    given, text, found = as_object(as_object(result.extra).get("answers")), content_text(result.content), {}
    for asked in (as_text(question.get("question")) for question in _questions(call)):
        answer = given.get(asked)
        if answer is None and (rest := text.partition(f'"{asked}"="')[2]):
            answer = _ANSWER_END.split(rest, 1)[0]
        found[asked] = ", ".join(map(as_text, answer)) if type(answer) is list else as_text(answer)
    found[""] = as_text(as_object(result.extra).get("response"))
    return {asked: answer for asked, answer in found.items() if answer}


def _split(answer: str, labels: list[str], is_multiple: bool) -> tuple[set[str], str]:
    """The labels that were chosen, and what was typed. Commas join them, and any of them may hold commas itself."""
    if answer in labels or not is_multiple:
        return ({answer}, "") if answer in labels else (set(), answer)
    chosen, rest = set(), f", {answer}, "
    for label in sorted(labels, key=len, reverse=True):
        if spelling := next((s for s in (f", {label}, ", f', "{label}", ') if s in rest), None):
            chosen.add(label)
            rest = rest.replace(spelling, ", ", 1)
    return chosen, rest[2:-2]


def question_parts(call: Call, result: LoggedResult | None) -> list[Part]:
    given, parts = answers(call, result), []
    annotations = as_object(as_object(result and result.extra).get("annotations"))
    for question in _questions(call):
        asked, options = as_text(question.get("question")), as_objects(question.get("options"))
        labels = [as_text(option.get("label")) for option in options]
        chosen, typed = _split(given.get(asked, ""), labels, question.get("multiSelect") is not False)
        items = [
            ("x" if label in chosen else " ", " — ".join(filter(None, (label, as_text(option.get("description"))))))
            for label, option in zip(labels, options, strict=True)
        ]
        header = as_text(question.get("header"))
        parts += [Part("question", "text", asked, facts={"title": header} if header else {}), checklist("", items)]
        parts += [
            Part("preview", "terminal", as_text(option.get("preview")), facts={"title": label})
            for label, option in zip(labels, options, strict=True)
        ]
        parts += [
            Part("answer", "text", typed),
            Part("notes", "text", as_text(as_object(annotations.get(asked)).get("notes"))),
        ]
    return [part for part in (*parts, Part("answer", "text", given.get("", ""))) if part.text]
