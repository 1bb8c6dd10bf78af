"""The live sessions' cards, and alerts."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.live_sessions import COMMAND, ENDING, answered, asking, begin, working, write_live_sessions
from tests.support.liveness import write_liveness
from tests.support.read import export
from tests.support.rules import write_rules
from tests.support.served import wait_until
from tests.support.systems import DATA
from tests.web.faults import faults_of
from tests.web.helpers import card, frames_pass

PLACES = """() => Object.fromEntries([...document.querySelectorAll(".live-card")].map((card) => {
  const { x, y, height } = card.getBoundingClientRect();
  return [card.dataset.runId, [x, y, height].map(Math.round)];
}))"""
# Whether its last words lie within the box that cuts it.
END_SHOWS = """(box) => {
  const text = box.querySelector("bdi").firstChild, range = new Range(), outer = box.getBoundingClientRect();
  range.setStart(text, text.length - 20), range.setEnd(text, text.length);
  const inner = range.getBoundingClientRect();
  return inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1 && inner.right <= outer.right + 1;
}"""


def live(page, run_id):
    return page.locator(f'.live-card[data-run-id="{run_id}"]')


@pytest.mark.parametrize(("width", "count"), [(1440, 20), (520, 5)])
@pytest.mark.main_path
def test_the_board_says_what_each_session_wants_without_scrolling(config, new_page, serve, width, count):
    write_live_sessions(config, count)
    (page := new_page(width)).goto(serve().url)
    expect(page.locator(".live-cell > h2")).to_contain_text(["Needs you", "Your turn", "Working"])
    expect(live(page, "permission").locator("pre")).to_have_text(COMMAND)
    expect(live(page, "permission")).to_contain_text(
        re.compile(r"shop · db-v2.*pid \d+.*1/3 to-dos\+2 −1.*8% context\$")
    )
    expect(live(page, "question")).to_contain_text(re.compile("architect.*Which queue.*Redis.*Kafka"))
    expect(live(page, "answered")).to_contain_text(ENDING)
    expect(live(page, "working")).to_contain_text("Bashpytest tests/")
    assert all(box.evaluate(END_SHOWS) for box in page.locator(".live-message").all())
    places = page.evaluate(PLACES)
    assert len(places) == count and max(y + height for _, y, height in places.values()) <= 900


def test_a_withheld_call_is_said_to_be_and_hidden_characters_show(config, log, page, server):
    log.prompt("Go")
    write_liveness(config, status="waiting", waitingFor="permission prompt")
    page.goto(server.url)
    expect(live(page, "one")).to_contain_text("has not logged the details")
    log.call("Bash", command="echo \u202e<b>a</b>")
    expect(live(page, "one").locator("pre")).to_have_text("echo U+202E<b>a</b>")


@pytest.mark.parametrize("hold", ["hover", "focus"])
def test_no_card_moves_under_the_pointer_or_the_focus(config, page, server, hold):
    first, second = working(config, "a"), working(config, "b")
    answered(config)
    page.goto(server.url)
    expect(page.locator(".live-card")).to_have_count(3)
    getattr(live(page, "b").locator("a"), hold)()
    before = page.evaluate(PLACES)
    second.call("AskUserQuestion", questions=[{"question": "Which? " * 80}])
    first.path.unlink()
    asking(config)
    expect(live(page, "b")).to_have_attribute("data-status", "needs_you")
    expect(live(page, "a")).to_have_class(re.compile("is-over"))
    expect(live(page, "question")).to_be_visible()
    assert before.items() < page.evaluate(PLACES).items()
    page.mouse.move(0, 0) if hold == "hover" else page.keyboard.press("g")
    expect(page.locator(".live-card a").last).to_have_text("Fix the cart total")
    expect(live(page, "a")).to_have_count(0)
    assert hold == "hover" or live(page, "b").locator("a").evaluate("(link) => link === document.activeElement")


def test_an_alert_marks_card_tab_and_strip_leads_to_its_step_and_is_dismissed_by_keyboard(log, page, server):
    log.prompt("Go")
    log.bash("git push --force", "Push", "")
    for index in range(150):
        log.say(f"Step {index}.")
    page.goto(server.url)
    expect(live(page, "one").locator(".live-alert")).to_contain_text("Force pushgit push --force")
    for key in "ja":
        page.keyboard.press(key)
    expect(card(page, "git push --force")).to_be_in_viewport()
    expect(card(page, "git push --force")).to_have_attribute("data-alert", "danger")
    expect(page.locator(".tab-alert, .strip-alert")).to_have_count(2)
    page.keyboard.press("b")
    expect(live(page, "one").locator("a")).to_be_focused()
    page.keyboard.press("d")
    expect(page.locator(".live-alert, .tab-alert")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator(".alerts-button")).to_have_attribute("aria-label", "Alerts")
    expect(page.locator("[data-alert], .strip-alert")).to_have_count(0)
    page.keyboard.press("a")
    page.get_by_role("button", name="Restore").click()
    expect(page.locator(".tab-alert, .strip-alert")).to_have_count(2)


def test_an_alert_says_that_its_call_was_denied_and_then_hides_no_other(config, log, page, server):
    log.prompt("Go")
    call = log.call("Bash", command="rm -rf src")
    page.goto(server.url)
    expect(alert := live(page, "one").locator(".live-alert b")).to_have_text("Recursive deletion")
    log.result(call, "No", error=True, toolDenialKind="user-rejected")
    expect(alert).to_have_text("Recursive deletion (denied)")
    log.read(".env", "KEY=1")
    expect(alert).to_have_text("Reads a secrets file")


def test_a_group_that_runs_on_into_another_row_is_named_again(config, page, server):
    asking(config)
    for number in range(4):
        working(config, f"working-{number}")
    page.goto(server.url)
    names = page.locator(".live-cell > :is(h2, p)")
    expect(names).to_have_text(["Needs you 1", "Working 4", "Working"])
    page.set_viewport_size({"width": 520, "height": 900})
    expect(names).to_have_text(["Needs you 1", "Working 4"])


def test_a_project_that_is_only_named_like_the_swarms_folder_has_its_card(config, home, page, server):
    begin(config, "mine", "Go", "/work/agent-watcher/swarms")
    begin(config, "a-node", "Go", str(home.resolve() / f"{DATA}/agent-watcher/swarms/work/one"))
    page.goto(server.url)
    expect(live(page, "mine")).to_be_visible()
    expect(page.locator(".live-card")).to_have_count(1)


def test_the_focus_that_a_click_left_holds_no_card(config, page, server):
    working(config)
    page.goto(server.url)
    live(page, "working").locator("a").click()
    page.wait_for_selector(".card")
    page.locator(".brand > a").click()
    expect(live(page, "working")).to_be_visible()
    asking(config)
    expect(page.locator(".live-card a")).to_have_text(["Choose a queue", "Tidy the working module"])


def test_a_folded_subagent_shows_its_alert(log, page, visit):
    child = log.spawn("cleaner", "Clean", "Clean")
    child.bash("rm -rf src", "", "")
    log.collect(child, "Clean now")
    visit()
    expect(page.locator('.block-line[aria-expanded="false"]')).to_contain_text("Recursive deletion")


def test_a_replay_and_an_export_show_an_alert_at_its_moment(config, log, page, server):
    log.prompt("Go")
    log.say("Before", after=10)
    log.bash("rm -rf src", "", "", after=10)
    for _ in range(10):  # so that the replay cannot end by itself meanwhile
        log.think("Later", after=9)
    (saved := config / "one.html").write_bytes(export(log.path, "html"))
    for address in (f"{server.url}/sessions/one", saved.as_uri()):
        page.goto(address)
        expect(page.locator("[data-alert], .strip-alert, .alerts-button:visible")).to_have_count(3)
        card(page, "Before").locator(".label").click()
        page.keyboard.press("r")
        page.wait_for_selector(".is-replay")
        page.keyboard.press(" ")
        page.keyboard.press("0")
        expect(card(page, "Before")).to_have_count(0)
        expect(page.locator("[data-alert], .strip-alert, .tab-alert, .alerts-button:visible")).to_have_count(0)
        page.get_by_role("slider").first.press("End")
        expect(page.locator("[data-alert], .strip-alert")).to_have_count(2)


def fail(log, times):
    for _ in range(times):
        log.say("Once more.")
        log.bash("make", "Build", "No", code=1)


def test_thirty_identical_failures_are_one_row_that_unfolds(log, page, visit):
    log.prompt("Go")
    fail(log, 4)
    visit()
    failures = page.locator('.card[data-status="error"]')
    expect(failures).to_have_count(4)
    fail(log, 26)
    expect(failures).to_contain_text([re.compile("×30.*The same call keeps failing")])
    expect(failures).to_have_count(1)
    expect(failures.locator(".gap")).to_have_text("1m28s")
    page.get_by_role("button", name="Show all 30 failures").click()
    expect(failures).to_have_count(30)
    page.get_by_role("button", name="Collapse 30 failures").click()
    expect(failures).to_have_count(1)
    page.keyboard.press("a")
    page.locator("dialog .alert-line").click()
    expect(page.locator(".is-chosen .repeat")).to_have_text("×3")


def test_more_failures_than_the_page_holds_are_counted_and_it_comes_to_rest(log, page, visit):
    log.prompt("Go")
    fail(log, 400)
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    visit()
    expect(page.locator(".repeat")).to_have_text(["×400"])
    page.keyboard.press("k")

    def asked():
        for _ in range(20):
            frames_pass(page)
        return sum('"window"' in frame for frame in sent)

    assert any(asked() == asked() for _ in range(20))


def test_the_board_says_what_is_wrong_with_the_rules(log, page, server):
    log.prompt("Go")
    page.goto(server.url)
    write_rules("[rules.a]\npattern = '('")
    expect(page.locator(".caveat.is-fault")).to_contain_text("rules.toml, line 3: missing )")


@pytest.mark.parametrize("how", ["opened", "dismissed"])
def test_a_killed_session_stays_a_card_until_it_has_been_seen(config, page, server, how):
    begin(config, "build", "Build it").call("Bash", command="make")
    liveness = write_liveness(config, "build")
    server.wait_for_process("build")
    liveness.unlink()
    server.wait_for_row("build", cause="died")
    server.stop()
    server.start()
    page.goto(server.url)
    card = page.locator(".live-card")
    expect(card.locator(".copyable")).to_contain_text("claude --resume build")
    assert faults_of(page, "a killed session") == []
    if how == "opened":
        card.get_by_role("link").click()
        wait_until(lambda: not server.rows()["build"]["killed"])
        page.goto(server.url)
    else:
        card.get_by_role("button", name="Mark as seen").click()
        page.mouse.move(0, 0)
    expect(page.locator('tr[data-run-id="build"]')).to_be_visible()
    expect(card).to_have_count(0)
