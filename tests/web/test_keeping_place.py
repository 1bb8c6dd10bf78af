"""A reload, a replay and a selection lose nothing that the reader had."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.history import command, fork
from tests.web.helpers import card
from watcher.render.page import served_page


def talk(log, count, start=0):
    for number in range(start, start + count):
        log.say(f"Step {number}.")


def to_step(page, number):
    page.locator(".card", has_text=f"Step {number}.").evaluate("card => card.scrollIntoView()")
    expect(page.locator(".tail")).to_be_visible()


def test_steps_that_come_while_words_are_selected_count_as_new_also_after_a_reload(log, page, visit):
    log.prompt("Go")
    talk(log, 60)
    visit()
    page.locator(".card .preview").last.select_text()
    page.evaluate("new Promise(requestAnimationFrame)")
    talk(log, 20, 60)
    expect(page.locator(".tail")).to_have_text(re.compile("^(19|20) new"))
    words = page.locator(".tail").inner_text()
    page.reload()
    expect(page.locator(".tail")).to_have_text(words)


def test_a_reload_keeps_what_came_since_the_reader_left_and_the_scope(log, page, visit):
    log.prompt("Go")
    visit()
    page.keyboard.press("b")
    log.edit("a.py", "x", "y")
    expect(page.locator('[role="tab"] .unread')).to_be_visible()
    page.get_by_role("tab").click()
    expect(page.locator(".catch-up")).to_be_visible()
    page.reload()
    page.locator(".catch-up").get_by_role("button", name=re.compile("file")).click()
    expect(page.locator(".review-bar select")).to_have_value("left")
    page.reload()
    expect(page.locator(".review-bar select")).to_have_value("left")


def test_a_replay_keeps_its_choices_through_a_reload_and_shows_the_title_of_its_moment(log, page, server):
    log.prompt("Go on with it, the cart")
    log.bash("ls", "List", "a.py")
    log.finish("Done.", after=600)
    log.title("The final title")
    page.goto(f"{server.url}/sessions/one?replay=1&paused&at=2026-03-02T06:31:00Z")
    card(page, "List").locator(".head").click()
    expect(page.locator(".card.is-open")).to_have_count(1)
    skipping = page.get_by_label("Skip idle")
    skipping.set_checked(was_checked := not skipping.is_checked())
    page.reload()
    expect(page.locator(".card.is-open")).to_have_count(1)
    expect(skipping).to_be_checked(checked=was_checked)
    for place in (page.get_by_role("tab"), page.locator(".listing-title")):
        expect(place).to_contain_text("the cart")


def test_leaving_a_replay_stays_at_its_moment_or_goes_back_to_the_readers_place(log, page, server):
    log.prompt("Go")
    talk(log, 90)
    page.goto(f"{server.url}/sessions/one?replay=1&paused&at=2026-03-02T06:30:32Z")
    expect(page.locator(".card").last).to_contain_text("Step 30.")
    page.keyboard.press("r")
    expect(page.locator(".tail")).to_be_visible()
    expect(page.locator(".card", has_text="Step 30.")).to_be_in_viewport()
    to_step(page, 55)
    page.get_by_role("button", name="Replay", exact=True).click()
    expect(page.locator(".is-replay")).to_be_visible()
    page.get_by_role("button", name="Replay", exact=True).click()
    expect(page.locator(".card", has_text="Step 55.")).to_be_in_viewport()


def test_space_pages_down_and_1_opens_the_first_panel(log, page, visit):
    log.prompt("Fix src/__init__.py in C:\\me\\.claude, **now**")
    talk(log, 90)
    visit()
    to_step(page, 5)
    page.keyboard.press("Space")
    expect(page.locator(".card", has_text="Step 5.")).not_to_be_in_viewport()
    expect(page.locator(".is-replay")).to_have_count(0)
    page.keyboard.press("2")
    page.keyboard.press("1")
    expect(page.locator(".section-overview .prompt .words").first).to_have_text(
        "Fix src/__init__.py in C:\\me\\.claude, **now**"
    )


def test_the_zone_is_asked_once_and_the_answer_is_the_setting(log, page, visit):
    log.prompt("Go")
    visit()
    expect(page.locator(".card time").first).to_have_text("14:30:01")
    page.get_by_role("button", name="Use Europe/Berlin").click()
    expect(page.locator(".card time").first).to_have_text("07:30:01")
    page.wait_for_function("() => !localStorage.getItem('agent-watcher').includes('ownZone')")
    assert command("config", "timezone").out == "Europe/Berlin\n"
    page.reload()
    expect(page.locator(".card time").first).to_have_text("07:30:01")
    expect(page.locator(".zone-question")).to_have_count(0)


@pytest.mark.with_history
def test_a_fork_shows_its_own_cost_and_names_what_it_inherited(log, other, page, server):
    log.prompt("Go")
    for _ in range(20):
        log.finish("Done.")
    fork(log, other, forkedFrom={"sessionId": "one"})
    other.prompt("Go on")
    other.finish("And this.")
    page.goto(f"{server.url}/sessions/{other.session_id}")
    expect(page.get_by_text("This is a fork.")).to_be_visible()
    expect(page.locator(".entry.prompt")).to_have_text([re.compile("Go$"), re.compile(r"Go on\$0\.01$")])
    page.locator('[data-section="cost"]').click()
    expect(page.locator(".section-cost")).to_contain_text(re.compile(r"Requests worth \$0\.2\d were copied"))
    expect(page.locator(".section-cost .total")).to_contain_text("$0.01")


def test_the_boards_search_finds_an_earlier_branch_also_of_a_session_that_comes_later(log, other, page, server):
    other.prompt("Elsewhere")
    page.goto(f"{server.url}/?q=fix-tax")
    expect(page.locator(".hits")).to_have_attribute("aria-busy", "false")
    for branch in ("fix-tax", "main"):
        log.branch = branch
        log.prompt("Round it")
    expect(page.locator(".found")).to_have_text([re.compile("Round it.*fix-tax")])


def test_the_page_of_an_upgraded_server_reloads_in_its_place_but_not_over_typed_words(
    log, page, visit, server, monkeypatch
):
    log.prompt("Go")
    talk(log, 60)
    visit()
    to_step(page, 20)
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), { id: 'draft' }))")
    page.locator("#draft").fill("Unsent")
    server.stop()
    monkeypatch.setattr("watcher.server.app.edition", lambda: "upgraded")
    monkeypatch.setattr("watcher.render.page.edition", lambda: "upgraded")
    monkeypatch.setattr("watcher.server.app.served_page", served_page.__wrapped__)
    with page.expect_response(lambda response: response.status == 404):
        server.start()
    talk(log, 1, 60)
    expect(page.locator(".tail")).to_have_text("1 new")
    expect(page.locator("#draft")).to_have_value("Unsent")
    page.locator("#draft").fill("")
    expect(page.locator("script[src^='/web/upgraded/']")).to_be_attached()
    expect(page.locator(".card", has_text="Step 20.")).to_be_in_viewport()
