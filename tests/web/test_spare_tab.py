"""A tab that goes from test to test takes nothing along but the page's code."""

from playwright.sync_api import expect

from tests.web.test_loading import FETCHED

LEFT = "[...Object.keys(localStorage), ...Object.keys(sessionStorage), document.cookie].filter(Boolean)"


def test_it_keeps_the_code_and_nothing_that_was_stored(log, tabs, new_page, server):
    log.prompt("Go")
    (first := new_page()).goto(f"{server.url}/sessions/one")
    expect(first.locator(".card")).to_have_count(1)
    first.evaluate("localStorage.a = sessionStorage.b = document.cookie = 'c=1'")
    tabs.put_away()
    (second := new_page(520)).goto(f"{server.url}/api/sessions")
    assert (second is first, second.evaluate(LEFT), second.evaluate("innerWidth")) == (True, [], 520)
    second.goto(f"{server.url}/sessions/one")
    assert second.evaluate(FETCHED) == 0


def test_one_that_was_altered_is_closed(tabs, new_page, server):
    (first := new_page()).add_init_script("window.altered = true")
    first.goto(server.url)
    tabs.put_away()
    assert (first.is_closed(), new_page().evaluate("window.altered")) == (True, None)
