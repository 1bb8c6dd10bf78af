import os
import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from testkit.logwriter import Writer
from tests.support.liveness import write_liveness
from tests.web.helpers import card, fill


def turn_on_notifications(page):
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("radiogroup", name="Desktop notifications").get_by_text("On").click()
    page.wait_for_function("() => JSON.parse(localStorage['agent-watcher'] ?? '{}').notify")
    page.keyboard.press("Escape")


def test_the_token_leaves_the_address_and_an_empty_board_says_where_it_looks(config, log, page, serve):
    server = serve(token="sesame")
    page.goto(server.url)
    page.get_by_label("Token").fill("sesame")
    page.keyboard.press("Enter")
    expect(page.locator(".welcome")).to_contain_text(re.compile(f"No sessions yet.*{re.escape(str(config))}"))
    assert page.url == server.url + "/"
    log.prompt("It appears by itself")
    page.get_by_role("link", name="It appears by itself").click()
    expect(card(page, "It appears by itself")).to_be_visible()


def place_of(shown):
    """Within the timeline, since the bar about unread steps comes to stand above that."""
    return shown.evaluate("(e) => e.getBoundingClientRect().top - e.closest('.scroller').getBoundingClientRect().top")


def test_tabs_share_a_socket_keep_their_place_count_and_survive_a_reload(log, other, page, visit):
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    log.prompt("First session")
    fill(log, 300)
    other.prompt("Second session")
    visit()
    page.keyboard.press("K")
    expect(card(page, "First session")).to_be_in_viewport()
    page.locator(".scroller").evaluate("(e) => { e.scrollTop = 333; }")
    before = place_of(card(page, "Step 15."))
    page.get_by_role("link", name="Second session").click()
    fill(log, 3, "Unread")
    expect(page.get_by_role("tab").first.locator(".unread")).to_have_text("3")
    assert (page.url.endswith("/sessions/two"), len(sockets)) == (True, 1)
    page.reload()
    expect(page.get_by_role("tab").first.locator(".unread")).to_have_text("3")
    page.keyboard.press("[")
    expect(card(page, "Step 15.")).to_be_in_viewport()
    assert place_of(card(page, "Step 15.")) == before
    expect(page.locator(".unread")).to_have_count(0)
    page.reload()
    expect(page.get_by_role("tab")).to_contain_text(["First session", "Second session"])
    expect(card(page, "Step 15.")).to_be_in_viewport()
    assert abs(place_of(card(page, "Step 15.")) - before) <= 1
    page.keyboard.press("x")
    expect(page.get_by_role("tab", selected=True)).to_contain_text("Second session")


def test_the_session_that_needs_you_leads_and_notifies_once(config, log, other, page, server):
    page.add_init_script("""window.Notification = class {
      static permission = "granted";
      static async requestPermission() {}
      constructor(title) { window.told = [...(window.told ?? []), Object.assign(this, { title })]; }
      close() {}
    }""")
    log.prompt("Asks")
    other.prompt("Newer")
    page.goto(server.url)
    expect(page.locator(".live-card")).to_have_count(2)
    turn_on_notifications(page)
    write_liveness(config, status="waiting", waitingFor="permission prompt")
    expect(page.locator(".live-card").first).to_contain_text(re.compile("Asks.*shop.*Waiting for permission"))
    expect(page).to_have_title(re.compile("1 needs you"))
    expect(page.locator("link[rel=icon]")).to_have_attribute("href", re.compile("d97706"))
    other.finish("Done")
    expect(page.locator(".live-card").last).to_have_attribute("data-status", "done")
    assert page.evaluate("told.map((one) => one.title)") == ["Needs you: Asks", "Done: Newer"]
    page.evaluate("told[0].onclick()")
    expect(page.get_by_role("tab")).to_have_attribute("data-status", "needs_you")


def test_in_a_narrow_window_one_key_leads_to_the_session_that_needs_you(config, log, other, new_page, server):
    page = new_page(1440)
    for index in range(7):
        Writer.within(config, f"s{index}").finish(f"Session {index}")
        page.goto(f"{server.url}/sessions/s{index}")
        page.wait_for_selector(".card")
    page.set_viewport_size({"width": 520, "height": 900})
    expect(page.get_by_role("tab", selected=True)).to_be_in_viewport(ratio=0.95)
    log.prompt("Asks")
    write_liveness(config, status="waiting", waitingFor="permission prompt")
    expect(page.get_by_role("button", name="1 other needs you")).to_be_visible()
    page.keyboard.press("n")
    expect(page.locator(".banner")).to_contain_text("are logged only after you answer")
    expect(page.locator(".waiting")).to_be_hidden()


def test_projects_of_one_name_are_told_apart_and_arrows_walk_the_board(config, log, page, serve):
    log.finish("One")
    Writer.within(config, "two", "/old/shop").finish("Two")
    for path in config.rglob("*.jsonl"):
        os.utime(path, (log.now, log.now))
    page.goto(serve().url)
    expect(page.locator(".past")).to_have_count(2)
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".sidebar h2")).to_have_count(2)
    assert sorted(page.locator(".sidebar h2").all_inner_texts()) == ["old/shop", "work/shop"]


def test_a_phone_that_refuses_notifications_gets_a_toast_and_a_live_board(config, log, page, server):
    page.add_init_script("""window.Notification = class {
      static permission = "granted";
      static async requestPermission() {}
      constructor() { throw new TypeError("Illegal constructor"); }
    }""")
    log.prompt("Asks")
    page.goto(server.url)
    expect(page.locator(".live-card")).to_have_count(1)
    turn_on_notifications(page)
    log.call("AskUserQuestion")
    expect(page.locator(".toast")).to_have_text("Needs you: Asks")
    expect(page.locator(".live-card")).to_have_attribute("data-status", "needs_you")


def test_a_browser_that_is_too_old_is_told_so(page, server):
    page.add_init_script("CSS.supports = () => false")
    page.goto(server.url)
    expect(page.locator("body")).to_contain_text("too old")


def test_no_socket_is_tried_until_the_server_is_back_and_a_new_token_is_named(log, page, serve):
    server, sockets = serve(token="sesame"), []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.goto(server.url + "/?token=sesame")
    expect(page.locator("html")).to_have_attribute("data-connection", "live")
    server.stop()
    expect(page.locator(".lost")).to_contain_text("Connection lost")
    for token, words in (("other", "token has changed"), ("sesame", None)):
        server.stop()
        server.settings = replace(server.settings, token=token)
        server.start()
        expect(page.locator(".lost")).to_contain_text(words) if words else expect(page.locator(".lost")).to_be_hidden()
    assert len(sockets) == 2


@pytest.mark.main_path
def test_a_following_tab_goes_with_clear_and_links_back(config, log, page, server, visit):
    log.prompt("Before")
    write_liveness(config)
    server.wait_for_process("one")
    visit()
    write_liveness(config, "next")
    Writer.within(config, "next").prompt("After")
    expect(page.get_by_role("tab")).to_contain_text(["After"])
    page.get_by_role("button", name="Open the previous session").click()
    expect(card(page, "Before")).to_be_visible()


def test_a_stall_says_how_to_retry_and_clears(config, log, page, serve):
    log.cwd = "/work/it's $(here)"
    log.prompt("Go")
    log.bash("ls", "", "")
    page.goto(serve(stall_after_ms=200).url + "/sessions/one")
    expect(page.locator(".banner")).to_contain_text(re.compile("Request 2 is taking too long.*Esc"))
    resume = f"""cd -- '/work/it'"'"'s $(here)'; CLAUDE_CONFIG_DIR={config} claude --resume one"""
    expect(page.locator(".banner code")).to_have_text(["Request 2 timed out; continue the task", resume])
    log.finish("Done")
    expect(page.locator(".banner")).to_have_count(0)


def test_a_stall_that_esc_cannot_reach_gets_other_advice(log, other, page, serve):
    log.prompt("Go")
    log.launch(child := log.spawn("Explore", "Look", "Look"))
    log.finish("Started")
    other.prompt("Go", entrypoint="sdk-cli")
    server = serve(stall_after_ms=200)
    for run_id, advice in (("one", f"background agent {child.agent_id} is stuck"), ("two", "has no terminal")):
        page.goto(f"{server.url}/sessions/{run_id}")
        expect(page.locator(".banner")).to_contain_text(advice)
        expect(page.locator(".banner")).not_to_contain_text("Esc")
    page.keyboard.press("n")
    expect(page).to_have_url(re.compile("/one$"))


def test_an_interrupted_session_gets_no_tick(log, page, visit):
    log.prompt("Go")
    log.prompt("[Request interrupted by user]")
    visit()
    page.get_by_role("button", name="Agents").click()
    expect(page.locator(".doing")).to_have_text("StoppedInterrupted")
    expect(page.locator(":is(.state, .tab, .listing, .agent-box) > .icon-stop")).to_have_count(4)
    expect(page).to_have_title("Stopped · Go")


def test_a_deleted_log_keeps_its_tab_and_an_unknown_one_may_come(log, other, page, server, visit):
    log.prompt("Kept")
    visit()
    log.path.unlink()
    expect(page.locator(".banner")).to_contain_text("deleted")
    expect(page.get_by_role("tab")).to_contain_text("deleted")
    expect(card(page, "Kept")).to_be_visible()
    page.goto(server.url + "/sessions/two")
    expect(page.locator(".banner")).to_contain_text("There is no session “two”")
    other.prompt("Here now")
    expect(card(page, "Here now")).to_be_visible()


def test_a_socket_that_died_in_a_sleep_is_replaced(log, page, server):
    routes = []

    def route(socket):
        routes.append(socket.connect_to_server())

    page.route_web_socket("**/ws", route)
    page.clock.install()
    log.prompt("Before")
    page.goto(server.url + "/sessions/one")
    expect(card(page, "Before")).to_be_visible()
    routes[0].on_message(lambda _: None)
    log.say("During the sleep")
    page.clock.run_for(15_000)
    expect(card(page, "During the sleep")).to_be_visible()
    assert len(routes) > 1


@pytest.mark.main_path
def test_the_palette_finds_by_title_and_inside_sessions(log, other, page, server):
    log.prompt("Fix the cart")
    other.prompt("Write docs")
    other.bash("cat", "", "a haystack with a needle in it")
    page.goto(server.url)
    page.wait_for_selector(".live-card")
    page.keyboard.press("Control+k")
    page.keyboard.type("shop cart")
    expect(page.get_by_role("dialog").get_by_role("option")).to_contain_text(["Fix the cart"])
    page.get_by_role("dialog").get_by_role("combobox").fill("NEEDLE")
    expect(page.get_by_role("dialog").get_by_role("option")).to_contain_text(["haystack"])
    page.keyboard.press("Enter")
    expect(page.locator(".is-open mark")).to_have_text("needle")


def test_what_the_first_format_stored_still_opens(log, page, server):
    log.prompt("你好")
    stored = '{"version":1,"theme":"dark","language":"zh","ownZone":true,"panel":"files",'
    stored += '"tabs":[{"id":"one","title":"x","place":{}}]}'
    page.add_init_script(f"localStorage.setItem('agent-watcher', '{stored}')")
    page.goto(server.url)
    page.get_by_role("tab", name="你好").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator(".card time")).to_have_text("07:30:01")
    expect(page.locator(".section-overview .prompt")).to_contain_text("你好")
