"""What came of a session, on the page: its receipt, the digest, who wrote what, and what keeps failing."""

import re
import time

import pytest
from playwright.sync_api import expect

from testkit.logwriter import START, Writer
from tests.support.liveness import write_liveness
from tests.support.outcomes import GREEN, PULL, RED, commit, run_tests, surcharge, wrong_command
from tests.web.helpers import call_card

CHOSEN = re.compile("is-chosen")


@pytest.fixture
def page(new_page):
    return new_page(1440, 900, permissions=["clipboard-read", "clipboard-write"])


def copied(page, button):
    button.click()
    expect(page.get_by_text("Copied", exact=True)).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def test_a_failed_check_is_red_and_e_finds_it(log, page, visit):
    log.prompt("Go")
    green, red = run_tests(log, GREEN), run_tests(log, RED)
    log.finish("Done")
    visit()
    colour = "(headline) => getComputedStyle(headline).color"
    headlines = [call_card(page, call).locator(".headline") for call in (green, red)]
    expect(headlines[1]).to_have_text("1 failed, 40 passed")
    assert (
        headlines[1].evaluate(colour)
        == page.locator(".tools .is-error").evaluate(colour)
        != headlines[0].evaluate(colour)
    )
    expect(call_card(page, red)).to_have_attribute("data-status", "ok")
    page.keyboard.press("e")
    expect(call_card(page, red)).to_have_class(CHOSEN)


def test_the_receipt_is_live_leads_to_its_steps_and_is_copied_masked(log, page, visit):
    log.prompt("Ship it with --password hunter2plum")
    made = commit(log, "a1b2c3d", "Add the surcharge")
    visit()
    receipt = page.locator(".panel .receipt")
    expect(receipt).to_have_text("1 commita1b2c3dAdd the surcharge")
    log.bash("gh pr create --fill", "Open", PULL)
    run_tests(log, RED)
    log.finish("All tests pass.")
    expect(receipt).to_contain_text("Tests failed1 failed, 40 passedThe agent's last message says that they pass.")
    expect(receipt.get_by_role("link")).to_have_attribute("href", PULL)
    expect(page.locator(".card-alerts")).to_have_text("Claims that the tests pass, but they failed")
    receipt.get_by_role("button", name="Add the surcharge").click()
    expect(call_card(page, made)).to_have_class(CHOSEN)
    markdown = copied(page, page.get_by_role("button", name="Copy for a pull request"))
    assert "a1b2c3d `Add the surcharge`" in markdown and "- `Ship it with --password " in markdown
    assert "hunter2plum" not in markdown


def test_a_replay_shows_the_receipt_of_its_moment_above_the_changes(log, page, server):
    surcharge(log)
    page.goto(f"{server.url}/sessions/one?view=changes&replay=1&at=2026-03-02T06:31:00Z&paused")
    receipt = page.locator(".review .receipt")
    expect(receipt).to_have_attribute("data-tests", "passed")
    expect(receipt).to_contain_text("1 commit")
    expect(page.get_by_role("button", name="Copy for a pull request")).to_have_count(0)


def test_the_panels_say_what_each_prompt_cost_and_what_was_avoidable(log, page, visit):
    surcharge(log)
    visit()
    page.keyboard.press("7")
    expect(page.locator(".prompt .figure")).to_have_text(["$0.06", "$0.14"])
    page.keyboard.press("6")
    expect(page.locator(".rebuild")).to_contain_text("After a pause of 15m")


def test_an_idle_card_has_its_receipt_and_says_when_its_cache_goes_cold(config, page, server):
    log = Writer.within(config, "one", now=time.time() - 1000)
    red = surcharge(log)
    write_liveness(config, status="idle")
    page.goto(server.url)
    card = page.locator(".live-card")
    expect(card.locator(".live-cache")).to_have_text(re.compile(r"Cache expires in \dm; .* costs \$0.09, not \$0.01"))
    card.get_by_role("button", name="Tests failed after the last edit").click()
    expect(call_card(page, red)).to_have_class(CHOSEN)


def test_a_title_that_comes_late_does_not_warm_a_cold_cache(config, page, server):
    log = Writer.within(config, "one", now=time.time() - 4000)
    surcharge(log)
    log.title("Renamed")
    write_liveness(config, status="idle")
    page.goto(server.url)
    expect(page.locator(".live-card .live-cache")).to_contain_text("has expired")


def test_the_first_screen_says_what_got_done(config, page, server):
    surcharge(Writer.within(config, "one", now=time.time() - 3 * 86_400))
    page.goto(server.url)
    toggle = page.locator(".digest-toggle")
    expect(toggle).to_contain_text("Last 7 days1 session2 commits1 pull request1 with failing tests")
    toggle.click()
    expect(page.locator(".digest-project h3")).to_have_text("shop")
    assert "- `Charge a surcharge for islands` · `islands`" in copied(page, page.locator(".digest-head > .button"))
    page.locator(".digest-body").get_by_text("Today").click()
    expect(toggle).to_have_text("TodayNo activity")


def test_the_palette_takes_a_commit_and_a_file_has_its_history(log, config, page, server):
    surcharge(log)
    later = Writer.within(config, "later", now=START + 86_400)
    later.prompt("Make it free for members")
    later.edit("ship.py", "a\n", "b\n")
    page.goto(server.url)
    page.wait_for_selector(".past")
    page.keyboard.press("Control+k")
    page.keyboard.type("e4f5a6b")
    expect(page.locator(".option").first).to_contain_text("Round it up to whole euros")
    page.keyboard.press("Enter")
    expect(page.locator(".is-chosen")).to_contain_text('git commit -a -m "Round it up"')
    page.locator(".views").get_by_text("Changes").click()
    page.get_by_role("link", name="This file's edits in all sessions").click()
    expect(page.locator(".why-prompt")).to_contain_text(["Make it free", "Round it up", "Charge a surcharge"])


def test_the_failures_in_usage_lead_to_the_troubles(config, page, server):
    for name in ("one", "two"):
        log = Writer.within(config, name)
        log.prompt("Go")
        wrong_command(log)
    page.goto(f"{server.url}/usage")
    page.locator(".report-tools .failures").click()
    expect(page.locator(".trouble h2")).to_have_text("Bash error: unrecognized subcommand 'bun'")
    assert copied(page, page.locator(".trouble .copyable button")).endswith("Use `bun test src/cart.test.ts` instead.")
    page.locator(".trouble .finding-step").click()  # the same call in several sessions is one example
    expect(page.locator(".is-chosen")).to_contain_text("rtk bun test")
