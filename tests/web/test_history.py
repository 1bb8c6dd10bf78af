"""The table of earlier sessions, and the usage page."""

import csv
import json
import os
import re
import time

import pytest
from playwright.sync_api import expect

from testkit.logwriter import Writer
from tests.support.history import command, fork, reply
from tests.support.outcomes import commit, surcharge
from tests.web.helpers import card, filter_menu, from_menu

DAY = 86_400


@pytest.fixture
def past(config):
    """From 2 March 2026 on, one each day. A million output tokens of Sonnet cost $15, and of Opus $25."""
    plans = [
        ("Fix the cart", "/work/shop", "fix/cart", "claude-sonnet-4-5", 1),
        ("=Write the docs", "/work/docs", "main", "claude-opus-4-6", 2),
        ("Try it locally", "/work/shop/.claude/worktrees/try", "main", "local-llama", 3),
    ]
    logs = []
    for day, (title, cwd, branch, model, millions) in enumerate(plans):
        logs.append(log := Writer.within(config, f"s{day}", cwd))
        log.now, log.branch, log.model = log.now + day * DAY, branch, model
        log.prompt(title)
        reply(log, f"msg_{day}", millions * 10**6, fresh=0)
        os.utime(log.path, (log.now, log.now))
    return logs


def titles(page):
    return page.locator(".past-title .words")


@pytest.mark.main_path
def test_the_table_has_dates_and_its_filters_and_order_live_in_the_address(past, log, page, server):
    log.prompt("At work")
    page.goto(server.url)
    expect(page.locator(".past .of-cost")).to_have_text(["unpriced", "$50.00", "$15.00"])
    expect(page.locator(".past time").last).to_have_text(re.compile("^2 Mar"))
    expect(page.locator(".past time").last).to_have_attribute("title", re.compile("Monday,? 2 March 2026"))
    expect(page.locator(".live-card")).to_contain_text("At work")
    page.get_by_role("button", name="Est. cost").click()
    expect(titles(page)).to_have_text(["=Write the docs", "Fix the cart", "Try it locally"])
    filter_menu(page, "Project").select_option(label="shop")
    expect(titles(page)).to_have_text(["Fix the cart", "Try it locally", "At work"])
    filter_menu(page, "Branch").select_option("fix/cart")
    page.reload()
    expect(titles(page)).to_have_text(["Fix the cart"])
    expect(filter_menu(page, "Branch")).to_have_value("fix/cart")
    titles(page).click()
    expect(page.locator(".sidebar h2")).to_have_text(["Live", "shop", "docs"])
    expect(page.locator('.sidebar [data-run-id="s0"] .listing-age')).to_have_text(re.compile(r"^\d+[dy]$"))
    for count in (1, 3):
        page.go_back()
        expect(titles(page)).to_have_count(count)
    filter_menu(page, "Status").select_option("working")
    expect(titles(page)).to_have_text(["At work"])


def test_the_first_screen_goes_from_cards_to_digest_to_search_and_leaves_out_what_is_empty(past, config, page, server):
    parts = page.locator(".live:visible, .digest, .filter-bar, .past-table")
    page.goto(server.url)
    expect(page.locator(".past .of-cost").last).to_have_text("$15.00")
    expect(parts).to_have_class([re.compile(name) for name in ("filter-bar", "past-table")])
    expect(page.get_by_role("combobox")).to_have_count(0)
    (log := Writer.within(config, "live", now=time.time())).prompt("At work")
    log.say("Looking")
    expect(parts).to_have_class([re.compile(name) for name in ("live", "digest", "filter-bar", "past-table")])
    page.get_by_role("searchbox", name="Search 4 sessions").press_sequentially("cart")
    expect(page.locator(".found-title")).to_have_text(["Fix the cart"])
    expect(page.get_by_role("searchbox")).to_be_focused()


def test_a_filter_in_force_is_in_sight_while_the_menus_are_folded_and_a_click_removes_it(past, page, server):
    page.goto(f"{server.url}/?project=shop&status=working&since=2026-03-01&until=2026-03-02&pinned=1&tool=Bash")
    chips = page.locator(".filter-bar .chip")
    expect(chips).to_have_text(["Project: shop", "Status: Working", "2026-03-01 – 2026-03-02", "Pinned", "Used Bash"])
    expect(page.locator(".sessions .empty")).to_have_text("No sessions match these filters.")
    for words in ("Used Bash", "Pinned", "Status"):
        chips.filter(has_text=words).click()
    expect(titles(page)).to_have_text(["Fix the cart"])
    expect(page.locator(".board-heading")).to_contain_text("1 sessionEstimated cost $15.00")
    chips.last.press("Enter")
    expect(page).to_have_url(f"{server.url}/?project=shop")
    expect(page.get_by_role("button", name="Filter", exact=True)).to_be_focused()
    page.get_by_role("button", name="Clear").click()
    expect(titles(page)).to_have_count(3)
    expect(chips).to_have_count(0)


def test_a_row_says_what_came_of_its_session_and_a_fork_stands_under_its_original(config, page, server):
    surcharge(original := Writer.within(config, "original"))
    (between := Writer.within(config, "between", now=original.now + 10)).prompt("Tidy")
    between.prompt("[Request interrupted by user]")
    fork(original, forked := Writer.within(config, "fork"))
    forked.prompt("Try another way")
    commit(forked, "fffffff", "Another way")
    forked.finish("Done")
    for log in (original, between, forked):
        os.utime(log.path, (log.now, log.now))
    page.goto(f"{server.url}/?project=shop")  # under a filter, a session that goes on stays a row
    outcomes = [
        "Tests failed2 commitsPR #214ends with a question1 file +3 −1 in 2 edits",
        "Tests failed1 commit",
        "Stopped",
    ]
    expect(page.locator(".past .of-outcome")).to_have_text(outcomes)
    expect(page.locator(".past.is-fork")).to_have_attribute("data-run-id", "fork")
    commit(original, "1111111", "One more")
    original.finish("Done")
    expect(page.locator('.past[data-run-id="original"]')).to_contain_text("3 commits")
    page.goto(f"{server.url}/?sort=-cost")
    expect(page.locator('[data-run-id="fork"] .tag')).to_have_text("Fork")
    expect(page.locator(".past.is-fork")).to_have_count(0)
    page.get_by_role("searchbox").fill("surcharge")
    expect(page.locator(".found:has(.found-title .tag)")).to_have_attribute("data-run-id", "fork")
    page.keyboard.press("Control+k")
    page.keyboard.type("surcharge")
    expect(page.locator(".option .tag")).to_have_text(["Fork"])


def test_yesterday_is_one_choice_and_words_stay_left_after_another_page(past, page, server):
    page.goto(f"{server.url}/usage")
    page.get_by_role("link", name="Sessions", exact=True).first.click()
    expect(page.locator(".past").first).to_be_visible()
    page.get_by_role("link", name="Usage").click()
    expect(page.locator(".report td.is-words").first).to_have_css("text-align", "start")
    filter_menu(page, "Days").select_option(label="Yesterday")
    expect(page).to_have_url(re.compile("since=yesterday&until=yesterday"))
    expect(filter_menu(page, "Days")).to_have_value("yesterday")


def test_search_takes_the_filters_dates_its_hits_and_knows_changed_files(past, page, server):
    past[0].edit("src/parser.py", "a", "b")
    past[1].read("src/parser.py", "words")
    page.goto(server.url)
    page.get_by_role("searchbox").fill("parser.py")
    expect(page.locator(".found", has_text="Fix the cart")).to_contain_text(re.compile(r"src/parser.py.*1 file \+1 −1"))
    expect(page.locator(".found", has_text="the docs")).to_contain_text(re.compile(r"docs · 3 Mar( 2026)? 07:30"))
    filter_menu(page, "Project").select_option(label="docs")
    expect(page.locator(".found-title")).to_have_text(["=Write the docs"])
    page.keyboard.press("Control+k")
    page.get_by_role("dialog").get_by_role("combobox").fill("parser")
    expect(page.locator(".option")).to_have_text([re.compile("=Write the docs.*3 Mar")])
    page.keyboard.press("Escape")
    page.locator(".found .excerpt").click()
    expect(page.locator(".is-chosen")).to_contain_text("parser.py")


def test_rough_words_are_marked_and_open_at_their_step_and_exact_hits_follow(log, other, page, server):
    log.prompt("Look at the terminal")
    log.say("The PowerShell streaming has a speed regression")
    log.finish("Done")
    other.prompt("Build it")
    other.bash("make", "Build", "warning: regression powershell")
    page.goto(f"{server.url}/?q=regression+powershell")
    expect(page.locator(".found-title")).to_have_text(["Look at the terminal", "Build it"])
    expect(page.locator(".found mark")).to_have_text(["PowerShell", "regression", "regression powershell"])
    page.locator(".found a.excerpt").last.click()
    expect(page.locator(".find-count")).to_contain_text("1")
    page.keyboard.press("Control+k")
    page.get_by_role("dialog").get_by_role("combobox").fill("regressions stream zebra")
    expect(page.get_by_role("dialog")).to_contain_text("No session matches all of these words")
    page.keyboard.press("Enter")
    expect(page.locator(".is-chosen:visible")).to_contain_text("speed regression")


def test_a_session_is_named_pinned_and_opened_after_its_log_is_deleted(past, page, server):
    page.goto(server.url)
    expect(page.locator('[data-run-id="s0"] .of-cost')).to_have_text("$15.00")
    page.locator('[data-run-id="s0"]').get_by_role("button", name="Name, pin, resume").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("code")).to_contain_text("claude --resume s0")
    dialog.get_by_role("button", name="Pin", exact=True).click()
    expect(dialog.get_by_role("button", name="Unpin")).to_be_visible()
    dialog.get_by_label("Name").fill("<b>Mine</b>")
    page.keyboard.press("Enter")
    expect(titles(page).last).to_have_text("<b>Mine</b>")
    for log in past[:2]:
        log.path.unlink()
    expect(page.locator(".past .tag")).to_have_text(["deleted", "kept"])
    expect(page.locator('[data-run-id="s1"]')).to_contain_text(re.compile(r"deleted.*\$50.00"))
    page.get_by_role("link", name="<b>Mine</b>").click()
    expect(card(page, "Fix the cart")).to_be_visible()
    expect(page.get_by_role("tab")).to_contain_text("<b>Mine</b>")
    expect(page.locator(".session-head .tag")).to_have_text("kept")
    from_menu(page, "Name, pin, resume")
    for name in ("Unpin", "Yes, remove"):
        dialog.get_by_role("button", name=name).click()
    expect(page.locator(".banner")).to_contain_text("deleted")


def test_the_board_announces_a_drop_until_that_session_is_pinned(past, page, serve, monkeypatch):
    for name in ("_START_SECONDS", "_REST_SECONDS"):
        monkeypatch.setattr(f"watcher.server.keeping.{name}", 0.05)
    command("keep")
    past[0].path.unlink()
    command("config", "keep_gb", "0.0000001")
    page.goto(serve(keeps_copies=True).url)
    notice = page.locator(".keeping-notice")
    expect(notice).to_contain_text("copies of these sessions will be deleted")
    expect(notice.get_by_role("link")).to_have_attribute("href", "/sessions/s0")
    command("pin", "s0")
    expect(notice).to_have_count(0)


def test_usage_is_a_chart_and_tables_whose_figures_lead_to_their_sessions(past, page, server):
    page.goto(server.url)
    page.get_by_role("link", name="Usage").click()
    expect(page.locator(".tiles .tile").first).to_have_text("Estimated cost$65.00+plus 3.0M unpriced tokens")
    expect(page.locator(".report-groups td:last-child")).to_have_text(["$50.00", "$15.00", "unpriced"])
    expect(page.locator(".report-costliest a").first).to_have_text("=Write the docs")
    page.locator(".chart").hover()
    expect(page.locator(".readout")).to_have_text("2026-03-03$50.00opus-4-6$50.00")
    page.locator(".chart").click()
    expect(titles(page)).to_have_text(["=Write the docs"])
    page.go_back()
    page.get_by_role("radio", name="Project").check()
    page.get_by_role("radio", name="Month").check()
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "2026-03: $65.00+, shop $15.00, docs $50.00")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    (row,) = csv.DictReader(download.value.path().read_text().splitlines())
    assert (row["key"], row["output_tokens"], float(row["cost_usd"])) == ("2026-03", "6000000", 65)
    page.locator(".report-groups").get_by_role("link", name="shop").click()
    expect(titles(page)).to_have_text(["Fix the cart", "Try it locally"])


def test_the_keyboard_reads_each_bar_of_the_chart_and_opens_its_sessions(past, page, server):
    page.goto(f"{server.url}/usage?show=tokens")
    expect(page.locator(".tiles b").last).to_have_text("3")
    chart = page.get_by_role("slider")
    for key, day in (("Home", 2), ("ArrowLeft", 2), ("End", 4), ("ArrowLeft", 3)):
        chart.press(key)
        expect(page.locator(".readout")).to_contain_text(f"2026-03-0{day}")
    expect(chart).to_have_attribute("aria-valuetext", re.compile(r"^2026-03-03: 2.0M, opus-4-6 2.0M, .*Output 2.0M$"))
    chart.press("Enter")
    expect(titles(page)).to_have_text(["=Write the docs"])


@pytest.mark.main_path
def test_usage_follows_a_live_session_and_the_zone_of_the_page(log, new_page, server):
    log.now += 10 * 3600  # after midnight in China, but not in Berlin
    log.bash("make", "", "no", took=3, code=1)
    page = new_page()
    page.goto(server.url + "/usage")
    expect(page.locator(".report-tools td")).to_have_text(["Bash", "1", "1", "3s"])
    expect(page.locator(".tiles b").nth(2)).to_have_text("94.2%")  # 14,900 of 15,810
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", re.compile("^2026-03-02: "))
    log.bash("make", "", "ok", took=2)
    expect(page.locator(".report-tools td")).to_have_text(["Bash", "2", "1", "5s"])
    expect(filter_menu(page, "Days")).to_be_visible()  # the link above the tools covers no other control
    page.get_by_role("button", name="Keep it").click()
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", re.compile("^2026-03-03: "))


def test_partial_figures_and_a_damaged_store_are_named(past, page, serve, store_path):
    store_path.parent.mkdir(parents=True)
    store_path.write_text("damage" * 999)

    def as_if_half_read(socket):
        server = socket.connect_to_server()
        server.on_message(lambda frame: socket.send(frame.replace('"indexing":null', '"indexing":0.5')))

    page.route_web_socket("**/ws", as_if_half_read)
    page.goto(serve().url + "/usage")
    expect(page.locator(".caveat")).to_contain_text(["set aside", "(50%), so totals are incomplete"])


def test_the_table_keeps_its_rows_between_the_end_of_the_first_reading_and_the_next_answer(past, page, serve):
    endings, has_ended = [], False

    def as_if_nothing_was_read(socket):
        def pass_on(frame):
            events = json.loads(frame)
            content = events[0].get("content")
            if events[0]["type"] == "board" and not has_ended:
                content["history"]["indexing"] = None
                ending = json.dumps(events)
                endings.append(lambda: socket.send(ending))
                content["history"] |= {"indexing": 0.5, "revision": -len(endings)}
            elif isinstance(content, dict) and "choices" in content:
                content |= {"sessions": [], "total": 999}
            if not has_ended:
                socket.send(json.dumps(events))

        socket.connect_to_server().on_message(pass_on)

    page.route_web_socket("**/ws", as_if_nothing_was_read)
    page.goto(serve().url)
    expect(page.get_by_placeholder("Search 999 sessions")).to_be_visible()
    titles = page.locator(".past-title a").all_inner_texts()
    has_ended = True
    endings[-1]()
    expect(page.locator(".caveat")).to_have_count(0)
    assert titles and page.locator(".past-title a").all_inner_texts() == titles


def test_an_excerpt_that_repeats_the_title_is_left_out(log, page, server):
    log.prompt("Build a Pomodoro timer " + "with a bell and a button, " * 12)
    log.finish("The pomodoro rings.")
    page.goto(f"{server.url}/?q=pomodoro")
    expect(page.locator(".found-title")).to_contain_text("Build a Pomodoro timer")
    expect(page.locator(".hits")).to_have_attribute("aria-busy", "false")
    expect(page.locator(".found .excerpt", has_text="Build a")).to_have_count(0)


def test_a_refusal_is_in_the_pages_language(new_page, server):
    page = new_page(locale="zh-CN")
    page.goto(f"{server.url}/usage?since=2026-03-05&until=2026-03-02")
    expect(page.get_by_text("开始日期 2026-03-05 晚于结束日期 2026-03-02")).to_be_visible()


def test_a_day_that_is_named_like_a_property_of_every_object_is_only_a_bad_day(past, page, serve):
    page.goto(f"{serve().url}/usage?since=constructor")
    expect(page.locator(".caveat.is-fault")).to_contain_text("constructor")
    expect(page.locator(".filter-bar")).to_contain_text("constructor")


def test_a_page_that_stays_open_asks_for_the_new_day(config, page, server):
    Writer.within(config, "late", now=time.time() - 5).prompt("Late work", after=0)
    with page.expect_websocket() as socket:
        page.goto(f"{server.url}/?project=shop")
    expect(page.locator(".past time")).to_have_text(re.compile(r"^\d\d:\d\d$"))
    expect(page.locator(".caveat")).to_have_count(0)
    with socket.value.expect_event("framesent", lambda frame: json.loads(frame)["type"] == "past"):
        page.evaluate("{ const { now } = Date; Date.now = () => now() + 2 * 86_400_000; }")
    expect(page.locator(".past time")).to_have_text(re.compile(r"^\d+ \w+"))
