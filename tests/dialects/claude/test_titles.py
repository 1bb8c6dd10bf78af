"""The timeline and the history give a session the same title, and one that tells it apart."""

import pytest

from tests.support.history import sessions
from tests.support.read import exported

PLAN = "Implement the following plan:\n\n"


def sent(name, words=""):
    tags = {"command-message": name, "command-name": f"/{name}", "command-args": words}
    return "\n".join(f"<{tag}>{text}</{tag}>" for tag, text in tags.items())


@pytest.mark.parametrize(
    ("prompts", "title"),
    [
        ([PLAN + "# Plan: Round the tax\n\n## Context\nIt is off.", "Go on then"], "Round the tax"),
        ([PLAN + "# Planets in the footer"], "Planets in the footer"),
        ([PLAN + "## Context\nThe tax is off by a cent.\nMore."], "The tax is off by a cent."),
        ([PLAN + "# Plan\n## Cache the parser\n- First"], "Cache the parser"),
        ([PLAN + "```sh\n# a comment\n```\nRun that."], "Run that."),
        (["# Task\n\n**Goal:** run `make` in **all** parts"], "Task Goal: run `make` in all parts"),
        (
            ["#12 breaks src/**/a and **/b, as does f(**one, **two)"],
            "#12 breaks src/**/a and **/b, as does f(**one, **two)",
        ),
        (["/tmp is full, why"], "/tmp is full, why"),
        ([PLAN + "Round it."], "Round it."),
        ([sent("init"), "yes", "Explain the build", "And more of it"], "Explain the build"),
        ([sent("review", "123"), "yes"], "/review 123"),
        ([sent("fix", "the tax is off"), "And more of it"], "the tax is off"),
        (["<command-name>/model</command-name>\n<command-args>opus</command-args>", "Hi"], "Hi"),
        (["<command-name>/clear</command-name>"], "/clear"),
        (["/usr/bin/env fails"], "/usr/bin/env fails"),
        (["hi", "Y", "ok, go ahead!", "继续", "Fix the cart", "And more of it"], "Fix the cart"),
        (["yes, go for it", "<https://a.example/x> https://b.example", "Fix the cart"], "Fix the cart"),
        (["hi", "proceed"], "hi"),
        (["修复"], "修复"),
        (["https://github.com/acme/shop/issues/12#top", "yes"], "acme/shop#12"),
        (["https://example.com/a/", "Sum that page up"], "Sum that page up"),
        (["[Image #1] Why is it red?"], "Why is it red?"),
        (["<system_instruction>\nStay here.\n</system_instruction>\n\nAdd a field"], "Add a field"),
        (["<editor-state>\nOpen: a.py\n</editor-state>\nAdd a field"], "Add a field"),
        (["<uploaded_files>\n<file><file_path>/a/lease.pdf</file_path></file>\n</uploaded_files>\nWhen?"], "When?"),
        (['<scheduled-task name="morning-digest">\nList them.\n</scheduled-task>'], "morning-digest"),
        (["Operation stopped by hook: no", "Fix it anyway"], "Fix it anyway"),
        ([], "one"),
    ],
)
def test_from_the_prompts(log, prices_at_hand, prompts, title):
    log.write({"type": "permission-mode", "sessionId": "one"})
    for prompt in prompts:
        log.prompt(prompt)
        sessions()
    assert (exported(log)["title"], sessions()["one"]["title"]) == (title, title)


def test_each_better_title_takes_over(log, prices_at_hand):
    log.write({"type": "summary", "summary": "Of another file", "leafUuid": "elsewhere"})
    steps = {
        "/plan": lambda: log.prompt(sent("plan")),
        "Round the tax": lambda: log.call("ExitPlanMode", plan="# Round the tax\nSteps"),
        "Summed up": lambda: log.write({"type": "summary", "summary": "Summed up", "leafUuid": log.last_uuid}),
        "Generated": lambda: log.title("Generated"),
    }
    for title, step in steps.items():
        step()
        log.write({"type": "last-prompt", "lastPrompt": "/plan"})
        assert (exported(log)["title"], sessions()["one"]["title"]) == (title, title)


@pytest.mark.parametrize("last", ["Y", "proceed", "<system_instruction> You run inside…"])
def test_a_last_prompt_that_says_nothing_is_no_title(log, last):
    log.prompt(sent("code-review"))
    log.write({"type": "last-prompt", "lastPrompt": last})
    assert exported(log)["title"] == "/code-review"
