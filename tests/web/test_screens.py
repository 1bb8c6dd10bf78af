"""Accessibility, both languages, and narrow windows."""

import pytest
from playwright.sync_api import expect

from tests.web.faults import COLLISIONS, faults_of
from tests.web.screens import screens


@pytest.mark.parametrize(
    ("width", "scheme", "locale"),
    [(1440, "light", "en-US"), (1024, "dark", "en-US"), (520, "light", "en-US"), (390, "dark", "zh-CN")],
)
def test_every_screen_passes_axe_fits_and_has_its_words(new_page, serve, config, width, scheme, locale):
    page = new_page(width, 760, color_scheme=scheme, locale=locale)
    faults = [fault for screen in screens(page, serve, config) for fault in faults_of(page, screen)]
    assert faults == []
    expect(page.locator("html")).to_have_attribute("lang", "zh-CN" if locale == "zh-CN" else "en")


@pytest.mark.parametrize(("width", "title"), [(390, "Tidy the cart"), (520, "Fix the cart total with coupons")])
def test_a_narrow_header_has_room_for_the_title_and_the_status(page, visit, log, width, title):
    log.prompt(title)
    log.record("assistant", 1, isApiErrorMessage=True, message={"content": "API Error: 529"})
    page.set_viewport_size({"width": width, "height": 760})
    visit()
    expect(page.locator(".reason")).to_have_text("API Error: 529")
    cut = "(all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent)"
    assert page.locator(".tab .words, .session-head .reason").evaluate_all(cut) == []


def test_a_long_title_does_not_make_the_list_scroll_sideways(page, visit, log):
    log.prompt("Orders to the islands are undercharged, so add the surcharge for the ferry")
    visit()
    page.wait_for_selector(".sidebar .listing")
    assert page.locator(".sidebar").evaluate("list => list.scrollWidth - list.clientWidth") == 0


def test_the_check_for_collisions_finds_one(page):
    page.set_content('<p>One</p><p style="margin-top: -30px">Two</p><p>Three</p>')
    assert page.evaluate(COLLISIONS) == ["Two"]
