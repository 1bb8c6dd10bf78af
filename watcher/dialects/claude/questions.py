"""The card of `AskUserQuestion`: each question with its options, and what the person chose or typed."""

import re

from watcher.base.fields import Json, as_object, as_objects, as_text
from watcher.dialects.claude.results import LoggedResult, content_text, extra_of
from watcher.model.calls import Call
from watcher.model.parts import Part, checklist
from watcher.model.questions import MAX_QUESTIONS

_ANSWER_END = re.compile(r'"(?=, "|\. You can now|\. Read the| selected preview:| user notes:|\.?\Z)')


def _questions(call: Call) -> list[Json]:
    return as_objects(call.input.get("questions"))[:MAX_QUESTIONS]


def answers(call: Call, result: LoggedResult | None) -> dict[str, str]:
    """Gives the answers by question, and under '' a response to none of them.

    A subagent's result, or an old one, has them only in its words.
    """
    if result is None:
        return {}
    extra = as_object(result.extra)
    logged = as_object(extra.get("answers"))
    text = content_text(result.content)
    by_question = {}
    for question in _questions(call):
        asked = as_text(question.get("question"))
        answer = logged.get(asked)
        if answer is None:
            after_question = text.partition(f'"{asked}"="')[2]
            answer = _ANSWER_END.split(after_question, 1)[0]
        by_question[asked] = ", ".join(map(as_text, answer)) if type(answer) is list else as_text(answer)
    by_question[""] = as_text(extra.get("response"))
    return {asked: answer for asked, answer in by_question.items() if answer}


def _split_answer(answer: str, labels: list[str], is_multiple: bool) -> tuple[set[str], str]:
    """Gives the labels that were chosen, and what was typed. Commas join them, and any may hold commas itself."""
    if answer in labels:
        return {answer}, ""
    if not is_multiple:
        return set(), answer
    chosen = set()
    rest = f", {answer}, "
    for label in sorted(labels, key=len, reverse=True):
        for spelling in (f", {label}, ", f', "{label}", '):
            if spelling in rest:
                chosen.add(label)
                rest = rest.replace(spelling, ", ", 1)
                break
    return chosen, rest[2:-2]


def question_parts(call: Call, result: LoggedResult | None) -> list[Part]:
    answer_to = answers(call, result)
    parts = []
    annotations = as_object(extra_of(result).get("annotations"))
    for question in _questions(call):
        asked, options = as_text(question.get("question")), as_objects(question.get("options"))
        labels = [as_text(option.get("label")) for option in options]
        chosen, typed = _split_answer(answer_to.get(asked, ""), labels, question.get("multiSelect") is not False)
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
    return [part for part in (*parts, Part("answer", "text", answer_to.get("", ""))) if part.text]
