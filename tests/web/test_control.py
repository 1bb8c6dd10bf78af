"""The page in a narrow window, acting on the real Claude Code."""

import time

import pytest
from playwright.sync_api import expect

from testkit.claude_terminal import ENTER
from testkit.controlled import run_watcher
from testkit.logwriter import Writer
from testkit.standin_api import hang, text, tool_use
from tests.support.liveness import write_liveness
from tests.support.scripts import COLOUR, DIALOG, SIZES, ask, bash, begin_planning, delegating, say, touching
from tests.web.faults import faults_of


@pytest.fixture
def page(new_page, rig):
    page = new_page(520, 800)
    page.goto(rig.watcher.address)
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def look(page, screen):
    for width in (1440, 520):
        page.set_viewport_size({"width": width, "height": 800})
        assert faults_of(page, f"control, {screen}") == []


def open_session(page, rig):
    rig.row()
    page.goto(f"{rig.watcher.origin}/sessions/{rig.terminal.session_id}")


@pytest.mark.main_path
def test_a_permission_is_allowed_from_the_board_and_a_reply_is_sent(page, rig):
    rig.begin({"Begin": [bash("toolu_1", "git init shop"), say("Shall I commit?"), say("Committed.")]})
    card = page.locator(f'[data-run-id="{rig.terminal.session_id}"]')
    expect(card.locator(".asked-subject")).to_have_text("git init shop")
    expect(card.locator(".always")).to_have_text("Always allow Bash(git init *) in this project")
    expect(button(page, "Allow")).to_be_enabled()
    assert "token" not in page.url
    look(page, "a permission on the board")
    button(page, "Allow").click()
    expect(card).to_contain_text("Shall I commit?")
    assert (rig.cwd / "shop/.git").is_dir()
    card.get_by_label("Message to Claude").fill("Yes, please")
    look(page, "a reply on the board")
    page.keyboard.press("Enter")
    assert "Yes, please" in rig.told(2)
    expect(card.get_by_label("Message to Claude")).to_have_value("")


def test_hidden_characters_and_alerts_show_and_a_denial_takes_a_reason(page, rig):
    rig.begin({"Tidy": [bash("toolu_1", "rm -rf src # <b>\u202etset"), say("Left it.")]})
    open_session(page, rig)
    expect(page.locator(".asked-subject")).to_have_text("rm -rf src # <b>U+202Etset")
    expect(page.locator(".asked-alert")).to_be_visible()
    page.get_by_label("Reason (optional)").fill("That is all our code")
    expect(button(page, "Deny")).to_be_enabled()
    look(page, "a deletion")
    button(page, "Deny").click()
    assert "That is all our code" in rig.told(1)


def test_a_double_click_on_one_diff_does_not_allow_the_next(page, rig):
    writes = [tool_use(f"toolu_{name}", "Write", file_path=str(rig.cwd / name), content=f"{name}\n") for name in "ab"]
    rig.begin({"Write two": [writes, say("Finished.")]})
    open_session(page, rig)
    expect(page.locator(".asked-diff .added")).to_have_text("+a")
    expect(button(page, "Allow")).to_be_enabled()
    look(page, "a diff")
    button(page, "Allow").dblclick(delay=120)
    expect(page.locator(".asked-diff .added")).to_have_text("+b")
    button(page, "Deny").click()
    rig.terminal.shows("Finished.")
    assert [path.name for path in rig.cwd.iterdir()] == ["a"]


def test_questions_are_answered(page, rig):
    rig.begin({"Ask me": [ask(SIZES, COLOUR), say("Noted.")]})
    for size in "LS":
        button(page, f"{size} Size {size}").click()
    expect(button(page, "Answer")).to_be_disabled()
    page.get_by_label("Something else…").last.fill("A dark green")
    look(page, "questions")
    button(page, "Answer").click()
    assert all(answer in rig.told(1) for answer in ("S, L", "A dark green"))


def test_a_plan_is_sent_back_and_approved(page, rig):
    begin_planning(rig, "# Move to cents\n\n1. Change the cart\n2. Migrate the prices")
    open_session(page, rig)
    expect(page.locator(".asked-plan")).to_contain_text("Migrate the prices")
    page.get_by_label("What should change?").fill("Tests first")
    expect(button(page, "Request changes")).to_be_enabled()
    look(page, "a plan")
    button(page, "Request changes").click()
    assert "Tests first" in rig.told(1)
    button(page, "Approve").click()
    rig.terminal.shows("Building.")


@pytest.mark.main_path
def test_a_hung_request_is_retried_once_and_the_timeline_marks_it(page, rig):
    rig.begin({"Work": [bash("toolu_1", "echo first step"), [hang(), text("Recovered.")]]})
    open_session(page, rig)
    rig.row(lambda row: row["status"] == "stalled" and row["facts"]["request"] == 2)
    expect(button(page, "Interrupt and retry")).to_be_enabled()
    look(page, "stalled")
    button(page, "Interrupt and retry").dblclick()
    expect(page.locator('[data-kind="Agent_End"]')).to_contain_text("Recovered.")
    expect(page.locator('[data-kind="Notice"]')).to_contain_text("Interrupted")
    expect(page.locator('[data-kind="User_Query"]').last).to_contain_text("Request 2 timed out; continue the task")
    assert len(rig.api.requests) == 3
    look(page, "retried")


def test_a_message_is_queued_and_stop_ends_the_turn(page, rig):
    rig.begin({"Work": [[hang(), text("Heard you.")]]})
    open_session(page, rig)
    page.get_by_label("Message to Claude").fill("Be brief")
    expect(button(page, "Stop")).to_be_enabled()
    button(page, "Send").click()
    expect(page.locator(".queued")).to_have_text("QueuedBe brief")
    look(page, "queued")
    button(page, "Stop").click()
    expect(page.locator(".queued")).to_have_count(0)
    rig.terminal.until(lambda: rig.api.requests[0].was_abandoned)
    expect(page.locator('[data-kind="User_Query"]').last).to_contain_text("Be brief")


def test_the_terminal_answers_first_and_what_was_typed_stays(page, rig):
    rig.begin(touching())
    page.get_by_label("Reason (optional)").fill("Half a reason")
    rig.terminal.answer_dialog(DIALOG, ENTER)
    expect(button(page, "Allow")).to_have_count(0)
    page.reload()
    expect(page.get_by_label("Message to Claude")).to_have_value("Half a reason")


def test_a_subagents_prompt_is_held_while_it_is_in_sight_and_can_be_handed_over(page, rig):
    rig.begin_connected(delegating(bash("toolu_1", "touch made"), say("Made.")))
    for _ in range(4):  # longer than one lease
        page.wait_for_event("requestfinished", lambda request: request.url.endswith("/api/hold"))
    assert DIALOG not in rig.terminal.text
    expect(page.locator(".asked-head")).to_contain_text("general-purpose")
    look(page, "a subagent asks")
    button(page, "Answer in the terminal").click()
    rig.terminal.shows(DIALOG)


def test_the_tab_keeps_control_across_a_restart_and_another_tab_only_reads(page, rig):
    rig.begin(touching())
    expect(button(page, "Allow")).to_be_enabled()
    other = page.context.new_page()
    other.goto(rig.watcher.origin)
    expect(other.locator(".controls")).to_contain_text("open the link that watcher printed")
    expect(button(other, "Allow")).to_have_count(0)
    rig.watcher.process.terminate()
    rig.watcher.process.wait()
    rig.start_watcher()
    page.reload()
    button(page, "Allow").click()
    rig.terminal.shows("Finished.")


def test_a_held_prompts_alert_shows_once(page, rig):
    rig.begin_connected(delegating(bash("toolu_1", "rm -rf src")))  # a subagent's call is always logged while it waits
    rig.row(lambda row: row["alerts"] and row["pending"] and "held" in row["pending"][0])
    page.reload()
    expect(page.locator(".asked-alert")).to_be_visible()
    expect(page.get_by_text("Recursive deletion")).to_have_count(1)


def test_a_stopped_turn_gets_no_tick(page, rig):
    rig.begin({"Work": [[text("Half"), hang()]]})
    button(page, "Stop").click()
    expect(page.locator(".live-card header .icon.is-stopped")).to_be_visible()
    expect(page.locator(".live-body")).to_contain_text("Interrupted")


def test_auto_modes_dialog_says_where_to_answer_it(page, rig):
    rig.begin({"Begin": [bash("toolu_1", "git init ../elsewhere")]}, mode="auto")
    expect(page.locator(".controls .note")).to_have_text(
        "This request cannot be answered here. Answer in the session's terminal."
    )
    look(page, "a dialog that stays in the terminal")


def test_a_prompt_that_is_not_held_gets_only_advice_that_helps(page, rig, home):
    log = Writer.within(home / "config", "one", now=time.time())
    write_liveness(home / "config", status="waiting", waitingFor="permission prompt")
    note = page.locator(".controls .note")
    for entrypoint, words in (
        ("claude-desktop", "Answer in Claude Desktop."),
        ("claude-vscode", "Answer in your editor."),
        (
            "cli",
            "Answer in the session's terminal. To answer future requests here, type in that terminal: /reload-plugins",
        ),
    ):
        log.prompt("Go", entrypoint=entrypoint)
        expect(note).to_contain_text(f"This request cannot be answered here. {words}")
    run_watcher(home, "disconnect")
    expect(note).to_contain_text(
        "Answer in the session's terminal. To answer future requests here, run watcher connect"
    )
