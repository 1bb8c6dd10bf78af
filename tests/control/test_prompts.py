"""Permissions, questions and plans of the real Claude Code, answered through the API."""

import json

import pytest

from testkit.claude_terminal import ENTER, ESCAPE
from testkit.standin_api import tool_use
from tests.support.scripts import COLOUR, DIALOG, SIZES, ask, bash, begin_planning, delegating, say, touching

FOREGROUND = {"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1"}


def test_a_command_runs_only_once_it_is_allowed_and_the_dialog_closes(rig):
    rig.begin(touching())
    prompt = rig.prompt()
    rig.terminal.shows(DIALOG)
    assert (prompt["id"], prompt["kind"], prompt["tool"]) == ("toolu_1", "permission", "Bash")
    assert prompt["input"]["command"] == "touch made"
    assert rig.row()["status"] == "needs_you"
    assert not (rig.cwd / "made").exists()
    rig.do("allow", pending_id="toolu_1")
    rig.terminal.shows("Finished.")
    assert (rig.cwd / "made").exists()
    assert DIALOG not in rig.terminal.text
    assert rig.row(lambda row: row["cause"] == "your_turn")["pending"] == []


def test_a_denial_gives_the_model_its_reason(rig):
    rig.begin(touching())
    rig.do("deny", pending_id=rig.prompt()["id"], text="不要 make files")
    assert "不要 make files" in rig.told(1)
    rig.terminal.shows("Finished.")
    assert not (rig.cwd / "made").exists()


def test_always_saves_the_rule_that_was_shown_and_no_other(rig):
    rig.begin({"Begin": [bash("toolu_1", "git init a"), bash("toolu_2", "git init b"), bash("toolu_3", "touch c")]})
    always = rig.prompt()["held"]["always"]
    assert (always["words"], always["destination"]) == (["Bash(git init *)"], "localSettings")
    rig.do("allow", pending_id="toolu_1", always=True)
    assert rig.prompt(["toolu_1"])["id"] == "toolu_3"
    saved = json.loads((rig.cwd / ".claude/settings.local.json").read_text())
    assert saved == {"permissions": {"allow": always["words"]}}
    assert (rig.cwd / "b/.git").is_dir()


def test_an_edit_comes_with_its_diff_and_a_deletion_with_its_alert(rig):
    (path := rig.cwd / "a.txt").write_text("one\n")
    read = tool_use("toolu_1", "Read", file_path=str(path))
    edit = tool_use("toolu_2", "Edit", file_path=str(path), old_string="one", new_string="two")
    rig.begin({"Edit it": [[read], [edit], bash("toolu_3", "rm -rf src")]})
    assert rig.prompt()["held"]["diff"][-2:] == ["-one", "+two"]
    rig.do("allow", pending_id="toolu_2")
    [alert] = rig.prompt(["toolu_2"])["held"]["alerts"]
    assert (alert["level"], alert["subject"]) == ("danger", "rm -rf src")
    assert path.read_text() == "two\n"


def test_several_questions_take_choices_and_free_text(rig):
    rig.begin({"Ask me": [ask(SIZES, COLOUR), say("Noted.")]})
    prompt = rig.prompt()
    assert (prompt["id"], prompt["kind"]) == ("toolu_ask", "question")
    assert [asked["multiple"] for asked in prompt["questions"]] == [True, False]
    assert rig.act("allow", pending_id="toolu_ask")[0] == 400
    assert rig.act("answer", pending_id="toolu_ask", answers={"Which shape?": "Round"})[0] == 400
    rig.do("answer", pending_id="toolu_ask", answers={"Which sizes?": "S, L", "Which colour?": "A dark green"})
    assert all(answer in rig.told(1) for answer in ("S, L", "A dark green"))
    rig.terminal.shows("Noted.")


@pytest.mark.parametrize(("always", "footer"), [(False, "manual mode"), (True, "accept edits on")])
def test_a_plan_is_sent_back_and_then_approved(rig, always, footer):
    begin_planning(rig, "# Plan 1\n\nDo it.")
    assert (rig.prompt()["kind"], rig.prompt()["subject"]) == ("plan", "Plan 1")
    assert rig.row(lambda row: row["reason"] == "Waiting for approval of a plan")["status"] == "needs_you"
    rig.do("deny", pending_id="toolu_1", text="Add tests first")
    assert "Add tests first" in rig.told(1)
    rig.do("allow", pending_id=rig.prompt(["toolu_1"])["id"], always=always)
    rig.terminal.shows("Building.")
    rig.terminal.shows(footer)
    assert "plan mode on" not in rig.terminal.text


@pytest.mark.parametrize("key", [ENTER, ESCAPE])
def test_the_terminal_answers_first_and_a_late_answer_does_nothing(rig, key):
    rig.begin({"Wait": [bash("toolu_1", "touch made; sleep 60"), say("Finished.")]})
    rig.prompt()
    rig.terminal.answer_dialog(DIALOG, key)
    rig.row(lambda row: not row["pending"])
    status, reply = rig.act("deny" if key == ENTER else "allow", pending_id="toolu_1")
    assert (status, reply["code"]) == (409, "answered")
    rig.terminal.until(lambda: (rig.cwd / "made").exists() == (key == ENTER))


def test_an_answer_to_one_prompt_does_not_fit_the_next(rig):
    rig.begin({"Make two": [bash("toolu_1", "touch a") + bash("toolu_2", "touch b"), say("Finished.")]})
    assert rig.prompt()["id"] == "toolu_1"
    first = rig.act("allow", id="click", pending_id="toolu_1")
    assert rig.prompt(["toolu_1"])["id"] == "toolu_2"
    assert rig.act("allow", id="click", pending_id="toolu_2") == first
    assert rig.act("allow", pending_id="toolu_1")[0] == 409
    status, reply = rig.act("allow", pending_id="toolu_2", expires=1)
    assert (status, reply["code"]) == (409, "expired")
    rig.do("deny", pending_id="toolu_2")
    rig.terminal.shows("Finished.")
    assert [path.name for path in rig.cwd.iterdir()] == ["a"]
    lines = [json.loads(line) for line in (rig.home / "state/agent-watcher/actions.jsonl").read_text().splitlines()]
    assert [(line["action"], line["code"]) for line in lines] == [
        ("allow", "unconfirmed"),
        ("allow", "ok"),
        ("allow", "answered"),
        ("allow", "expired"),
        ("deny", "unconfirmed"),
        ("deny", "ok"),
    ]
    assert (lines[0]["about"]["subject"], lines[1]["time"]) == ("touch a", first[1]["time"])


@pytest.mark.parametrize("more", [{}, FOREGROUND], ids=["background", "foreground"])
def test_a_subagents_prompt_is_allowed(rig, more):
    rig.begin_connected(delegating(bash("toolu_1", "touch made"), say("Made.")), more=more)
    prompt = rig.prompt()
    assert (prompt["id"], prompt["agent"]) == ("toolu_1", "general-purpose")
    assert prompt["agent_id"] != "main"
    if more:
        rig.terminal.shows(DIALOG)
    rig.row(lambda row: row["status"] == "needs_you" and row["pending"][0]["held"]["hides_dialog"] != bool(more))
    rig.do("allow", pending_id="toolu_1")
    rig.told(1, "Do the part")
    assert (rig.cwd / "made").exists()


@pytest.mark.parametrize("is_released", [True, False], ids=["released", "nobody looks"])
def test_a_background_subagents_prompt_goes_on_to_the_terminal(rig, is_released):
    rig.begin_connected(delegating(bash("toolu_1", "touch made"), say("Made.")))
    rig.prompt()
    assert DIALOG not in rig.terminal.text
    if is_released:
        rig.do("release", pending_id="toolu_1")
    rig.terminal.shows(DIALOG)
    assert not (rig.cwd / "made").exists()
    rig.terminal.answer_dialog(DIALOG, ENTER)
    rig.told(1, "Do the part")
    assert (rig.cwd / "made").exists()
