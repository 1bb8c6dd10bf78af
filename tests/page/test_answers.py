"""Opened cards, find, filters, the side panel and the export menu."""

import asyncio
import re

import pytest
from playwright.sync_api import expect

from tests.page.helpers import call_card, card, fill
from tests.support.read import export

PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="


def test_each_renderer(log, page, visit):
    def answered(tool, output, extra=None, **given):
        call = log.call(tool, **given)
        log.result(call, output, extra=extra)
        return call

    question = {"question": "Which?", "options": [{"label": "Euro"}, {"label": "Yuan"}]}
    image = [{"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": PIXEL}}]
    expected = [
        (log.edit("a.py", "same\nold\n", "same\nnew\n", line=7), '.added[data-line="8"]', "+new"),
        (answered("Write", "ok", file_path="b.py", content="1\n2\n"), ".part-head .changes", "+2 −0"),
        (log.read("a.py", "x = 1\nimport os"), '[data-line="2"] .t-kn', "import"),
        (log.bash("make", "", "\x1b[31mred", code=3), ".part:has(.ansi-fg1) .exit", "exit code 3"),
        (
            answered("Bash", "out", {"stdout": "out", "stderr": "warned"}, command="x"),
            "[data-role=stderr] pre",
            "warned",
        ),
        (log.grep("x", "a.py\nb.py"), ".items li:last-child", "b.py"),
        (log.todos(["Plan", "Build"], 1), "li[data-state=doing]", "Build"),
        (
            answered("AskUserQuestion", "ok", {"answers": {"Which?": "Yuan"}}, questions=[question]),
            "li[data-state=done]",
            "Yuan",
        ),
        (answered("ExitPlanMode", "Approved", plan="A **bold** plan"), "[data-role=plan] strong", "bold"),
        (answered("WebFetch", "# Page", url="https://example.invalid"), ".heading", "Page"),
        (answered("Read", image, file_path="a.png"), 'img[src^="data:image/png"]', ""),
        (answered("mcp__tracker__get_issue", "ok", id=1), ".label", "tracker · get_issue"),
        (answered("Novel", '{"a":1}'), "[data-role=output] .t-nt", '"a"'),
        (answered("Agent", "Report", prompt="The instruction"), "[data-role=instruction] p", "The instruction"),
    ]
    log.finish("x" * 300 + "\n\n```python\ndef whole(): ...\n```")
    visit()
    for call, selector, text in expected:
        call_card(page, call).locator(".head").click()
        expect(call_card(page, call).locator(selector)).to_have_text(text)
    expect(card(page, "xxx").locator(".preview")).to_have_text("x" * 200 + "…")
    card(page, "xxx").locator(".head").click()
    expect(page.locator(".markdown .t-nf")).to_have_text("whole")


def test_copy_link_raw_record_and_pages(log, page, visit):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    output = "\n".join(f"row {n}" for n in range(9000))
    shown = call_card(page, log.bash("seq", "", output))
    visit()
    shown.locator(".head").click()
    shown.get_by_role("button", name="Last page").click()
    expect(shown).to_contain_text("row 8999")
    shown.get_by_role("button", name="Copy", exact=True).click()
    expect(page.locator(".toast")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == f"seq\n\n{output}"
    page.locator(".toast").evaluate("(toast) => toast.remove()")
    shown.get_by_role("button", name="Copy link").click()
    expect(page.locator(".toast")).to_have_text("Copied")
    assert "/sessions/one?card=main%3A" in page.evaluate("navigator.clipboard.readText()")
    shown.get_by_role("button", name="Raw record").click()
    expect(shown).to_contain_text('"parentUuid"')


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


def test_filters_narrow_the_timeline_and_stay_live(log, page, visit):
    log.prompt("Go")
    log.bash("first", "", "", code=1)
    log.read("a.py", "x")
    visit()
    page.keyboard.press("F")
    page.get_by_role("button", name="Errors only 1").click()
    expect(page.locator(".argument")).to_have_text(["first"])
    log.spawn("a", "Look", "Look").bash("second", "", "", code=1)
    expect(page.locator(".argument")).to_have_text(["first", "second"])
    page.get_by_role("button", name="Errors only 2").click()
    page.get_by_label("All tools").select_option("Read")
    expect(page.locator(".head")).to_contain_text(["a.py"])
    page.get_by_role("button", name="Clear").click()
    expect(page.locator(".card")).to_have_count(5)


def test_the_agents_panel(log, page, visit):
    log.prompt("Go")
    broken = log.spawn("tester", "Breaks", "The instruction")
    broken.bash("ls", "", "")
    broken.record("assistant", 1, isApiErrorMessage=True, message={"content": "API Error: 500"})
    log.collect(log.spawn("b", "Works", "Handed down"), "Handed back")
    for index in range(40):
        log.spawn("c", f"Busy {index}", "Work")
    visit()
    expect(page.locator(".agent-box.state-working")).to_have_count(41)
    page.get_by_role("button", name="Fit").click()
    expect(page.locator(".agent-box").last).to_be_in_viewport()
    page.get_by_role("button", name="handed to and from: Works").click()
    expect(page.locator(".panel .part-content")).to_have_text(["Handed down", "Handed back"])
    page.get_by_role("button", name="All agents").click()
    page.locator(".agent-box.state-failed").click()
    expect(page.locator(".panel")).to_contain_text(re.compile("sonnet.*Bash ×1.*The instruction"))
    page.get_by_role("button", name="Go to its error").click()
    expect(page.locator(".is-chosen")).to_contain_text("API Error: 500")


def test_the_other_panels_as_drawers(log, new_page, server):
    log.prompt("The first prompt")
    log.todos(["a", "b", "c", "d", "e"], 3)
    log.bash("npm install", "", "", took=184)
    log.edit("a.py", "old\n", "new\nnewer\n")
    fill(log, 200)
    page = new_page(520)
    page.goto(server.url + "/sessions/one")
    expect(page).to_have_title(re.compile(r"^\[60%\] "))
    for key, words, leads_to in (
        ("2", "Tools3m4s.*npm install 3m4s", "npm install"),
        ("3", r"a\.py\+2 −1", "a.py"),
        ("6", "14:30:01The first prompt", "The first prompt"),
        ("4", "3 of 5 done", None),
        ("5", r"≈ \$0\.\d+.*An estimate.*of 200k tokens.*Main agent", None),
    ):
        page.keyboard.press(key)
        expect(page.locator(".panel")).to_contain_text(re.compile(words))
        if leads_to:
            page.locator(".entry").first.click()
            expect(page.locator(".is-chosen .head")).to_contain_text(leads_to)
            expect(page.locator(".panel")).to_be_hidden()


def test_the_export_menu_saves_a_dated_redacted_file(log, page, visit):
    log.prompt("Write to someone@mail.example")
    visit()
    page.get_by_role("button", name="Export").click()
    page.get_by_label("Redact").check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Markdown").click()
    assert download.value.suggested_filename == "2026-03-02-write-to-redacted.md"
    assert "Write to [redacted]" in download.value.path().read_text()
    expect(page.get_by_role("dialog")).to_contain_text("Masked 1 value. This is best effort")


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


def test_lifting_a_filter_keeps_the_card_that_was_found(log, page, visit):
    log.say("Its context")
    log.bash("broken", "", "", code=1)
    fill(log, 300)
    visit()
    page.keyboard.press("F")
    page.get_by_role("button", name="Errors only").click()
    card(page, "broken").locator(".head").click()
    page.keyboard.press("Escape")
    expect(card(page, "Its context")).to_be_in_viewport()


def test_a_drawer_is_in_the_way_of_neither_the_player_nor_find(log, new_page, server):
    log.prompt("Go")
    fill(log, 60)
    page = new_page(520)
    page.goto(server.url + "/sessions/one?replay=1&paused")
    page.get_by_role("button", name="Time").click()
    page.get_by_role("button", name="Play", exact=True).click(trial=True)
    page.keyboard.press(" ")
    expect(page.get_by_role("button", name="Pause", exact=True)).to_be_visible()
    expect(page.locator(".panel")).to_be_visible()
    page.keyboard.press("/")
    expect(page.locator(".panel")).to_be_hidden()


def test_a_drawer_takes_the_focus_and_a_wait_leads_to_its_card(log, new_page, server):
    log.prompt("Go")
    call = log.call("Bash", command="make")
    log.announce(call, "Bash", after=40)
    log.result(call, "ok")
    page = new_page(520)
    page.goto(server.url + "/sessions/one")
    expect(call_card(page, call)).to_contain_text("waited 40s")
    page.keyboard.press("2")
    expect(page.locator(".ranked")).to_contain_text(["make", "Your permission"])
    for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".is-chosen")).to_contain_text("make")


def test_errors_are_numbered_and_a_replay_knows_only_those_so_far(log, page, visit):
    log.prompt("Go")
    for command in ("first", "second"):
        log.bash(command, "", "boom", code=1)
    log.finish("Done")
    visit()
    page.wait_for_selector(".tools .is-error")
    for words in ("Error 1 of 2", "Error 2 of 2"):
        page.keyboard.press("e")
        expect(page.locator(".tools .is-error")).to_have_accessible_name(words)
    visit("?replay=1&paused")
    expect(page.locator(".player")).to_contain_text("Show all")
    page.keyboard.press("e")
    expect(page.locator(".toast")).to_contain_text("so far")


@pytest.mark.parametrize("is_exported", [False, True])
def test_errors_of_one_millisecond_are_each_reached(log, page, visit, tmp_path, is_exported):
    log.prompt("Go")
    for name, agent in [(name, log.spawn("Explore", name, name)) for name in ("left", "right")]:
        agent.now = log.now + 5
        agent.bash(f"fails {name}", "", "boom", code=1)
    log.bash("fails last", "", "boom", after=10, code=1)
    if is_exported:
        (tmp_path / "run.html").write_bytes(export(log.path, "html"))
        page.goto((tmp_path / "run.html").as_uri())
    else:
        visit()
    page.wait_for_selector(".tools .is-error")
    for key, number in (("e", 1), ("e", 2), ("e", 3), ("E", 2), ("E", 1), ("E", 3)):
        page.keyboard.press(key)
        expect(page.locator(".tools .is-error")).to_have_accessible_name(f"Error {number} of 3")
        expect(page.locator(".is-chosen")).to_contain_text(("left", "right", "last")[number - 1])


def test_redact_is_remembered_and_closing_the_menu_says_what_it_cancels(log, page, server, visit, monkeypatch):
    async def endless(*_):
        yield await asyncio.Future()

    monkeypatch.setattr(server.hub.downloads, "make", endless)
    log.prompt("Go")
    visit()
    page.get_by_role("button", name="Export").click()
    page.get_by_label("Redact").check()
    page.get_by_role("button", name="Markdown").click()
    page.keyboard.press("Escape")
    expect(page.locator(".toast")).to_contain_text("cancelled")
    page.reload()
    page.get_by_role("button", name="Export").click()
    expect(page.get_by_label("Redact")).to_be_checked()
