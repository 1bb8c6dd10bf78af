"""The counts of what has not been read: above the tail, and on a tab."""

import pytest
from playwright.sync_api import expect

from tests.web.helpers import card, fill, press_with_answer_late
from watcher.live import open_session


@pytest.fixture
def visit_big_log(log, page, visit, monkeypatch):
    """One that opens by its end, once all of it is indexed."""
    monkeypatch.setattr(open_session, "TAIL_FIRST_BYTES", 1)

    def go(steps):
        fill(log, steps)
        visit()
        expect(page.locator(".facts").first).not_to_contain_text("Indexing")

    return go


def leave_the_tail(page):
    page.keyboard.press("Home")
    expect(page.locator(".tail")).to_have_text("Latest")


def test_the_count_falls_as_the_steps_are_read(log, page, visit):
    fill(log, 60)
    visit()
    leave_the_tail(page)
    fill(log, 50, "New")
    expect(page.locator(".tail")).to_have_text("50 new")
    card(page, "New 19.").evaluate(
        "(card) => { card.scrollIntoView({block: 'end'}); card.closest('.scroller').scrollTop -= 2; }"
    )
    expect(page.locator(".tail")).to_have_text("30 new")


def test_a_restart_counts_the_steps_of_subagents_too(log, page, visit, server):
    fill(log, 60)
    log.launch(child := log.spawn("a", "Look", "Look"))
    visit()
    leave_the_tail(page)
    server.stop()
    fill(child, 7, "Own")
    fill(log, 2, "New")
    server.start()
    expect(page.locator(".tail")).to_have_text("9 new")


def test_a_restart_counts_right_in_a_log_that_opens_by_its_end(log, page, visit_big_log, server):
    visit_big_log(3000)
    leave_the_tail(page)
    server.stop()
    fill(log, 4, "New")
    server.start()
    expect(page.locator(".tail")).to_have_text("4 new")


def test_a_restart_keeps_the_count_so_far_in_a_log_that_opens_by_its_end(log, page, visit_big_log, server):
    visit_big_log(6000)
    page.locator(".scroller").hover()
    page.mouse.wheel(0, -1500)
    expect(card(page, "Step 5999.")).not_to_be_in_viewport()
    fill(log, 5, "Before")
    expect(page.locator(".tail")).to_have_text("5 new")
    server.stop()
    fill(log, 4, "After")
    server.start()
    expect(page.locator(".tail")).to_have_text("9 new")


def test_a_jump_that_a_restart_overtakes_still_arrives(log, page, visit_big_log, server):
    visit_big_log(3000)
    press_with_answer_late(page, "Home", "window")
    server.stop()
    fill(log, 4, "New")
    server.start()
    expect(card(page, "Step 0.")).to_be_in_viewport()
    expect(page.locator(".tail")).to_have_text("4 new")


def test_unread_has_the_steps_that_came_while_the_page_was_closed(log, other, page, visit, server):
    log.prompt("First")
    other.prompt("Second")
    visit()
    page.get_by_role("link", name="Second").click()
    page.goto("about:blank")
    fill(log, 4)
    page.goto(server.url)
    expect(page.locator(".tab .unread")).to_have_text(["4"])


def test_unread_has_the_steps_that_came_during_a_replay(log, page, visit):
    fill(log, 5)
    visit("?replay=1&paused")
    fill(log, 3, "New")
    expect(page.locator(".tab .unread")).to_have_text("3")
    page.keyboard.press("r")
    expect(page.locator(".unread")).to_have_count(0)
