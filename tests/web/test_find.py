"""Find within a session."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.helpers import fill


@pytest.mark.main_path
def test_find_reaches_a_hit_deep_in_a_card_that_was_not_loaded(log, page, visit):
    child = log.spawn("a", "Look", "Look")
    child.bash("cat", "", "filler\n" * 20_000 + "the 龘 is here\n" + "filler\n" * 500)
    fill(child, 100, "Own")
    log.collect(child, "Done")
    fill(log, 500)
    visit()
    page.keyboard.press("/")
    page.get_by_role("searchbox").fill("龘")
    expect(page.locator(".find-count")).to_have_text("1 match")
    expect(page.locator(".strip-hits")).to_have_attribute("d", re.compile("M"))
    page.keyboard.press("Enter")
    expect(page.locator("mark")).to_be_in_viewport()
    page.get_by_role("searchbox").fill("STEP 49")
    expect(page.locator(".find-count")).to_have_text("11 matches")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".is-chosen")).to_contain_text("Step 499.")
    expect(page.locator(".find-count")).to_have_text("11 of 11")


def test_the_count_of_matches_follows_the_session_and_the_replay(log, page, visit):
    log.prompt("Go")
    visit("?find=zebra")
    expect(page.locator(".find-count")).to_have_text("No matches")
    log.say("A zebra")
    expect(page.locator(".find-count")).to_contain_text("1")
    page.get_by_role("searchbox").press("Enter")
    expect(page.locator(".markdown mark")).to_be_visible()
    page.get_by_role("button", name="Replay", exact=True).click()
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("slider").press("Home")
    expect(page.locator(".find-count")).to_have_text("No matches")


def test_a_phrase_is_marked_across_markdown_until_the_words_change(log, page, visit):
    log.finish("The **cart total** is wrong")
    visit("?find=the cart total is")
    expect(page.locator(".markdown mark")).to_have_text(["The ", "cart total", " is"])
    page.get_by_role("searchbox").fill("the cart total is ")
    expect(page.locator(".find-count")).to_have_text("1 of 1")
    page.get_by_role("searchbox").fill("wrong")
    expect(page.locator("mark")).to_have_count(0)


def test_a_search_that_the_connection_cuts_off_says_so_and_enter_repeats_it(log, page, visit):
    dropped = []

    def drop_at_the_first_search(socket):
        server = socket.connect_to_server()

        def pass_on(message):
            if '"find"' in message and not dropped:
                dropped.append(message)
                socket.close()
            else:
                server.send(message)

        socket.on_message(pass_on)

    log.prompt("A zebra")
    page.route_web_socket("**/ws", drop_at_the_first_search)
    visit()
    page.keyboard.press("/")
    page.get_by_role("searchbox").fill("zebra")
    expect(page.locator(".find-count")).to_have_text("Failed. Press Enter")
    page.keyboard.press("Enter")
    expect(page.locator(".find-count")).to_have_text("1 of 1")
