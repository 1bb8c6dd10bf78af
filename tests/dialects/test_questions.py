"""The questions that each program's agent asks its user."""

import pytest

from watcher.model.questions import MAX_QUESTIONS
from watcher.sources.registry import dialect_of


@pytest.mark.parametrize(
    ("program", "tool"),
    [("claude", "AskUserQuestion"), ("codex", "request_user_input"), ("gemini", "ask_user"), ("opencode", "question")],
)
def test_only_the_first_few_are_read(program, tool):
    asked = [f"Q{number}?" for number in range(MAX_QUESTIONS + 1)]
    call = dialect_of(program).call("c", tool, {"questions": [{"question": words} for words in asked]})
    assert [question["question"] for question in call.questions()] == asked[:-1]
    assert call.headline().argument == " ".join(asked[:-1])
