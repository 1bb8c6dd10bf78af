"""Reads the questions that an agent asks its user, which all programs log in nearly the same form."""

from watcher.base.fields import Json, as_objects, as_text
from watcher.wire.sessions import Question

MAX_QUESTIONS = 10


def questions_in(call_input: Json, multiple_field: str = "multiSelect") -> list[Question]:
    return [
        {
            "question": as_text(question.get("question")),
            "options": [
                {"label": as_text(option.get("label")), "description": as_text(option.get("description"))}
                for option in as_objects(question.get("options"))
            ],
            "multiple": question.get(multiple_field) is True,
        }
        for question in as_objects(call_input.get("questions"))[:MAX_QUESTIONS]
    ]
