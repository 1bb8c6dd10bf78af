"""The reader against a log that Claude Code itself wrote, where the other tests trust our own writer."""

import json
import subprocess

from testkit.claude_cli import run_headless
from testkit.launch import WATCHER
from testkit.standin_api import standin_api, text, thinking, tool_use
from tests.support.history import COUNTS, sessions

PROMPT = "Start a shopping list, and have it checked."
ERRAND = "Count the lines of list.txt."


def scripts(path):
    spawn = {"subagent_type": "general-purpose", "description": "Check the list", "run_in_background": False}
    return {
        PROMPT: [
            [
                thinking("The shell comes first."),
                text("I will try the shell."),
                tool_use("toolu_works", "Bash", command="echo 你好; echo world", description="Greet"),
            ],
            [tool_use("toolu_fails", "Bash", command="echo no list >&2; exit 3")],
            [tool_use("toolu_write", "Write", file_path=path, content="tea\nrice\nsalt\n")],
            [tool_use("toolu_edit", "Edit", file_path=path, old_string="rice", new_string="noodles\neggs")],
            [tool_use("toolu_agent", "Agent", prompt=ERRAND, **spawn)],
            [thinking("That is all."), text("The list is ready.")],
        ],
        ERRAND: [
            [text("Counting."), tool_use("toolu_count", "Bash", command="grep -c . list.txt")],
            [text("It has four lines.")],
        ],
    }


def exported(log):
    return json.loads(subprocess.check_output([*WATCHER, "export", log, "--format", "json"], timeout=60))


def fields(item, *names):
    return tuple(item[name] for name in names)


def test_a_session_is_read_as_it_happened(home, tmp_path):
    project = tmp_path / "project"
    project.mkdir()
    path = str(project / "list.txt")
    with standin_api(scripts(path)) as api:
        log = run_headless(PROMPT, home=home, cwd=project, api_url=api.url, tools=["Bash", "Write", "Edit", "Agent"])
    assert api.refused == []
    session = exported(log)
    main, child = session["agents"]
    own, delegated = main["agent_id"], child["agent_id"]

    assert fields(session, "run_id", "title", "project", "skipped_lines") == (log.stem, PROMPT, str(project), 0)
    assert [fields(node, "agent_id", "kind", "preview") for node in session["nodes"]] == [
        (own, "User_Query", PROMPT),
        (own, "Agent_Thinking", "The shell comes first."),
        (own, "Agent_Message", "I will try the shell."),
        (own, "Tool_Use", "echo 你好; echo world Greet"),
        (own, "Tool_Use", "echo no list >&2; exit 3"),
        (own, "Tool_Use", path),
        (own, "Tool_Use", path),
        (own, "Agent_Child", "general-purpose Check the list"),
        (delegated, "Agent_Message", "Counting."),
        (delegated, "Tool_Use", "grep -c . list.txt"),
        (delegated, "Agent_End", "It has four lines."),
        (own, "Agent_Thinking", "That is all."),
        (own, "Agent_End", "The list is ready."),
    ]

    calls = [node["tool"] for node in session["nodes"] if "tool" in node]
    hint = "(file state is current in your context — no need to Read it back)"
    assert [(*fields(call, "id", "name", "status"), call["result"]["text"]) for call in calls] == [
        ("toolu_works", "Bash", "ok", "你好\nworld"),
        ("toolu_fails", "Bash", "error", "Exit code 3\nno list"),
        ("toolu_write", "Write", "ok", f"File created successfully at: {path} {hint}"),
        ("toolu_edit", "Edit", "ok", f"The file {path} has been updated successfully. {hint}"),
        ("toolu_agent", "Agent", "ok", "It has four lines."),
        ("toolu_count", "Bash", "ok", "4"),
    ]

    [spawn] = [node for node in session["nodes"] if node["kind"] == "Agent_Child"]
    assert fields(main, "agent_id", "parent_agent_id", "status") == ("main", None, "done")
    assert fields(child, "parent_agent_id", "anchor_id", "anchored_by") == ("main", spawn["id"], "id")
    assert fields(child, "type", "description", "status") == ("general-purpose", "Check the list", "done")
    assert {PROMPT: main["usage"], ERRAND: child["usage"]} == api.usage

    summary = session["summary"]
    assert [fields(file, "path", "added", "removed") for file in summary["files_changed"]] == [(path, 4, 0)]
    assert summary["cost"]["estimated"] is False

    (past,) = sessions("--logs", log).values()
    spent = {name: main["usage"][name] + child["usage"][name] for name in COUNTS}
    assert ({name: past["usage"][name] for name in COUNTS}, past["added"], past["title"]) == (spent, 5, PROMPT)
