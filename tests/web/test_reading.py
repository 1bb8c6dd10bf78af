"""The conversation, the changes, what came since the reader left, the context, and two sessions side by side."""

import asyncio
import difflib
import re
import threading

import pytest
from playwright.sync_api import expect

from testkit.standin_api import tool_use
from tests.support.read import export
from tests.support.scripts import say
from tests.web.faults import faults_of
from tests.web.helpers import card, from_menu
from watcher.live import open_session

ANSWER = "## Fixed\n\n" + "The total was taxed before the discount. " * 12 + "\n\n- one\n- the last word"


def edit(log, files, name, old, new, knows_file=True):
    """As Claude Code logs it. `files` has each file's text."""
    before, path = files.get(name), f"{log.cwd}/{name}"
    if before is None:
        files[name], call = new, log.call("Write", file_path=path, content=new)
        log.result(call, "File created", extra={"type": "create", "content": new, "structuredPatch": []})
        return
    files[name], hunks = before.replace(old, new, 1), []
    for line in list(difflib.unified_diff(before.splitlines(), files[name].splitlines(), lineterm=""))[2:]:
        if at := re.match(r"@@ -(\d+)\S* \+(\d+)", line):
            hunks.append({"oldStart": int(at[1]), "newStart": int(at[2]), "lines": []})
        else:
            hunks[-1]["lines"].append(line)
    extra = {"structuredPatch": hunks} | ({"originalFile": before} if knows_file else {})
    log.result(log.call("Edit", file_path=path, old_string=old, new_string=new), "Updated", extra=extra)


def numbered(count):
    return "".join(f"value_{number} = {number}\n" for number in range(count))


def write_work(log):
    files = {"cart.py": numbered(30)}
    log.prompt("Fix the **total**")
    log.think("Where is it?")
    log.read("cart.py", files["cart.py"])
    log.bash("pytest", "Run the tests", "FAILED test_total", code=1)
    edit(log, files, "cart.py", "value_3 = 3\n", "value_3 = 33\n")
    edit(log, files, "cart.py", "value_3 = 33\n", "value_3 = 333\n")
    log.bash("git commit -am total", "Commit", "[main 1a2b3c4] total\n 1 file changed")
    log.finish(ANSWER)
    log.prompt("Now the docs")
    child = log.spawn("writer", "Write them", "Write the docs")
    edit(child, files, "docs/total.md", "", "# Total\n")
    log.collect(child, "Written.")
    log.bash("sed -i s/a/b/ a.txt; grep x y > /dev/null", "Tidy", "")
    log.bash("cat a < b 2>&1", "Look", "")
    log.finish("The docs are there.")
    return files


def show(page, view):
    page.get_by_role("radio", name=view).check()


def look(page, screen):
    for width in (520, 1440):
        page.set_viewport_size({"width": width, "height": 860})
        assert faults_of(page, f"reading, {screen}") == []
        expect(page.locator(".has-prose .preview:visible")).to_have_count(0)


def saved_patch(place, page=None):
    with (page or place).expect_download() as download:
        place.get_by_role("button", name="Save as a patch").click()
    return download.value.path()


@pytest.fixture(params=["served", "exported"])
def shown(request, log, page, visit, tmp_path):
    write_work(log)
    if request.param == "served":
        visit()
    else:
        (tmp_path / "one.html").write_bytes(export(log.path, "html"))
        page.goto((tmp_path / "one.html").as_uri())
        page.wait_for_selector(".card")
    return page


@pytest.mark.main_path
def test_the_conversation_has_prose_whole_and_folds_each_run_of_calls(shown):
    shown.keyboard.press("v")
    expect(shown.locator('[data-kind="User_Query"] .prose').first).to_contain_text("Fix the **total**")
    expect(shown.locator(".prose li").last).to_have_text("the last word")
    expect(shown.locator(".run-line")).to_have_text(
        [re.compile(r"^5 tool calls · 1 file · \d+s1 failed$"), re.compile("^3 tool calls")]
    )
    expect(shown.locator('[data-kind="Tool_Use"]')).to_have_text([re.compile("pytest")])
    look(shown, "conversation")
    shown.locator(".run-line").first.click()
    expect(shown.locator('[data-kind="Tool_Use"]')).to_have_count(5)
    shown.locator(".run-line").first.click()
    shown.keyboard.press("/")
    shown.keyboard.type("# Total")
    shown.keyboard.press("Enter")
    expect(shown.locator(".is-conversation .block mark:visible").first).to_have_text("# Total")


@pytest.mark.main_path
def test_the_changes_combine_a_files_edits_and_keep_to_a_scope(shown):
    show(shown, "Changes")
    expect(shown.locator(".file-section h2")).to_have_text(["cart.py", "docs/total.md"])
    cart = shown.locator(".file-section").first
    expect(cart.locator(".removed, .added")).to_have_text(["value_3 = 3", "value_3 = 333"])
    expect(cart.locator(".diff-line b")).to_have_text(["3", "333"])
    expect(cart.locator(".same .t-mi").first).to_have_text("0")
    shown.get_by_text("1 shell command may have written files").click()
    expect(shown.locator("details .review-entry").last).to_contain_text("sed -i")
    look(shown, "changes")
    shown.get_by_role("radio", name="Side by side").check()
    expect(cart.locator(".is-split .removed + .added")).to_have_count(1)
    assert faults_of(shown, "reading, side by side") == []
    for scope, files in ((1, ["docs/total.md"]), (3, ["cart.py"])):
        shown.get_by_label("Scope").select_option(index=scope)
        expect(shown.locator(".file-section h2")).to_have_text(files)
    shown.get_by_role("button", name="Show in the timeline").click()
    expect(shown.locator(".is-chosen.is-open")).to_contain_text("value_3 = 333")


def test_the_last_message_since_the_reader_left_has_no_tables_scaffolding(log, page, visit):
    log.prompt("Sum it up")
    visit()
    page.goto("about:blank")
    log.finish("Sums:\n| a | b |\n|---|--:|\n| 1 | 2 |")
    visit()
    expect(page.locator(".catch-up .note")).to_have_text("Sums: a | b 1 | 2")


def test_the_overview_opens_first_and_the_contexts_parts_add_up(shown, log):
    expect(shown.locator(".section-overview :is(h2, h3)")).to_contain_text(["Outcome", "Prompts", "Session"])
    expect(shown.locator(".section-overview .receipt")).to_contain_text("2 files")
    look(shown, "overview")
    shown.keyboard.press("8")
    shown.wait_for_selector(".context-share")
    shares = [int(one.get_attribute("data-tokens")) for one in shown.locator(".context-share").all()]
    logged = re.findall(r'"cache_read_input_tokens": ?(\d+)', log.path.read_text())[-1]
    assert (sum(shares), len(shares) > 2) == (int(logged) + 910, True)
    assert faults_of(shown, "reading, context") == []
    shown.locator(".context-parts .entry", has_text="Edit").first.click()
    expect(shown.locator(".is-chosen")).to_contain_text("cart.py")


def test_the_context_shows_a_compaction_and_what_was_read_twice_since(log, page, visit):
    log.prompt("Read it")
    for name in ("old.py", "old.py"):
        log.read(name, "x")
    log.record("system", 1, subtype="compact_boundary", compactMetadata={"trigger": "auto", "preTokens": 9000})
    for name in ("twice.py", "once.py", "twice.py"):
        log.read(name, "x" * 3000)
    log.finish("Read.")
    visit()
    page.keyboard.press("8")
    expect(page.locator(".context-chart line")).to_have_count(1)
    expect(page.locator(".context-parts .entry", has_text="×")).to_have_text([re.compile("^×2 twice.py")])


def test_the_pages_patch_is_the_commands_and_says_what_it_lacks(log, page, visit):
    write_work(log)
    log.result(log.call("Write", file_path="/home/me/.claude/plans/plan.md", content="# Plan\n"), "File created")
    log.result(log.call("Edit", file_path="/work/shop/lost.py", old_string="a", new_string="b"), "Updated")
    visit()
    show(page, "Changes")
    expect(page.locator(".review-apart + .file-section h2")).to_have_text("/home/me/.claude/plans/plan.md")
    expect(page.locator('[data-path$="lost.py"] .has-fault')).to_contain_text("lines around an edit")
    assert saved_patch(page).read_bytes() == export(log.path, "patch")
    expect(page.locator(".patch-notes p code")).to_have_text(["/home/me/.claude/plans/plan.md", "lost.py"])
    look(page, "a patch's notes")


def test_a_patch_with_a_secret_waits_for_a_second_click(log, page, visit):
    log.prompt("Set it up")
    edit(log, {}, ".env", "", "DB_PASSWORD=Zebrarain54x\n")
    visit()
    show(page, "Changes")
    page.get_by_role("button", name="Save as a patch").click()
    expect(page.get_by_role("alert")).to_contain_text("contains 1 password")
    assert "Zebrarain54x" in saved_patch(page.get_by_role("dialog"), page).read_text()


def test_edits_that_do_not_fit_together_are_shown_in_order_and_a_tick_clears(log, page, visit):
    log.prompt("Change it")
    edit(log, {"a.py": numbered(9)}, "a.py", "value_3 = 3", "first", knows_file=False)
    visit()
    show(page, "Changes")
    page.get_by_label("Viewed").check()
    page.reload()
    expect(page.get_by_label("Viewed")).to_be_checked()
    expect(page.locator(".diff-line")).to_have_count(0)
    edit(log, {"a.py": numbered(9)}, "a.py", "value_4 = 4", "second", knows_file=False)
    expect(page.get_by_label("Viewed")).not_to_be_checked()
    expect(page.locator(".file-body .note")).to_contain_text("shown in order")
    expect(page.locator(".diff-line.added")).to_have_text(["first", "second"])


def test_five_hundred_changed_files_take_under_ten_thousand_elements(log, page, visit):
    log.prompt("Write them")
    for number in range(500):
        edit(log, {}, f"part_{number}.py", "", numbered(40))
    visit()
    show(page, "Changes")
    for name in ("part_0.py", "part_250.py", "part_499.py"):
        (section := page.locator(f'[data-path$="/{name}"]')).scroll_into_view_if_needed()
        expect(section.locator(".added")).to_have_count(40)
        assert page.locator("*").count() < 10_000


def test_the_view_is_live_in_the_address_and_remembered_and_a_switch_keeps_the_place(log, other, page, server, visit):
    for number in range(150):
        log.prompt(f"Prompt {number}.")
        log.bash("ls", "Look", "a")
        log.finish(f"Answer {number}.")
    other.prompt("Elsewhere")
    visit("?find=Prompt 40.")
    expect(card(page, "Prompt 40.")).to_be_in_viewport()
    page.keyboard.press("Escape")
    for view in ("Conversation", "Changes", "Timeline", "Conversation"):
        show(page, view)
        if view != "Changes":
            expect(
                page.locator(".has-prose" if view == "Conversation" else ".card:not(.has-prose)", has_text="Prompt 40.")
            ).to_be_in_viewport()
    expect(page).to_have_url(re.compile(r"/one\?view=conversation$"))
    page.locator(".tail").click()
    log.prompt("One more")
    log.bash("ls", "Look", "a")
    call = log.call("Bash", command="make slow")
    expect(page.locator('[data-status="running"]')).to_contain_text("make slow")
    log.result(call, "made")
    log.finish("The very last.")
    expect(page.locator(".prose").last).to_have_text("The very last.")
    expect(page.locator(".run-line").last).to_contain_text("2 tool calls")
    expect(page.locator('[data-kind="Tool_Use"]')).to_have_count(0)
    page.goto(f"{server.url}/sessions/two")
    expect(page.locator(".prose")).to_have_text("Elsewhere")


def test_a_replay_shows_the_conversation_and_the_changes_of_its_moment(log, page, server):
    write_work(log)
    page.goto(f"{server.url}/sessions/one?replay=1&paused&view=conversation")
    expect(page.locator(".prose")).to_have_text(["Fix the **total**"])
    show(page, "Changes")
    expect(page.locator(".review .empty")).to_contain_text("No file changes")
    page.keyboard.press("J")
    expect(page.locator(".file-section h2")).to_have_text(["cart.py"])


def test_a_rule_and_a_bar_say_what_came_since_the_reader_left(log, page, server, visit):
    files = write_work(log)
    visit()
    expect(page.locator(".catch-up")).to_have_count(0)
    page.goto("about:blank")
    log.prompt("And the tax")
    log.todos(["Tax"], 1)
    edit(log, files, "tax.py", "", "rate = 1\n")
    log.bash("pytest", "Test", "FAILED", code=1)
    log.bash("git reset --hard && git commit -m tax", "Commit", "HEAD is now at 1a2b3c4 cart\n[main 5d6e7f8] tax")
    log.finish("The **tax** is in.")
    visit()
    figures = "Since you left1 turn6 steps1 file changed1 failed1 to-do finished1 commit1 alert≈ $"
    expect(page.locator(".catch-up-figures")).to_contain_text(figures)
    expect(page.locator(".catch-up .note")).to_have_text("The tax is in.")
    expect(page.locator(".left-rule + .card")).to_contain_text("And the tax")
    look(page, "since I left")
    page.locator(".catch-up").get_by_role("button", name="1 file changed").click()
    expect(page.locator(".file-section h2")).to_have_text(["tax.py"])
    page.goto("about:blank")
    visit("?view=timeline")
    expect(page.locator(".catch-up, .left-rule")).to_have_count(0)


def test_the_rule_stands_above_a_folded_run_that_is_all_new(log, page, server, visit):
    log.prompt("Fix the total")
    visit("?view=conversation")
    page.goto(server.url)
    log.bash("ls", "Look", "cart.py")
    log.finish("Fixed.")
    page.get_by_role("tab").click()
    expect(page.locator(".card").last).to_contain_text("Fixed.")
    expect(page.locator(".left-rule + .run-line")).to_be_visible()
    expect(page.locator(".left-rule")).to_have_count(1)


def test_on_a_phone_the_way_to_the_tail_keeps_clear_of_the_receipt_and_an_answer_is_not_green(log, page, visit):
    page.set_viewport_size({"width": 390, "height": 780})
    log.prompt("Fix the total")
    log.edit("cart.py", "a\n", "b\n")
    log.finish("\n\n".join(["A long answer."] * 40))
    visit("?view=conversation")
    expect(page.locator(".tail")).to_be_visible()
    copy = page.get_by_role("button", name="Copy for a pull request").first.bounding_box()
    assert copy["x"] + copy["width"] < page.locator(".tail").bounding_box()["x"]
    expect(page.locator('[data-kind="Agent_End"] .label')).to_have_css("color", "rgb(26, 29, 36)")


def test_two_sessions_stand_side_by_side_live_and_after_a_reload(log, other, page, visit):
    log.prompt("On the left")
    other.prompt("On the right")
    visit(run_id="two")
    from_menu(page, "Show side by side")
    page.locator('.sidebar [data-run-id="one"]').click()
    left, right = page.locator(".half").nth(0), page.locator(".half").nth(1)
    for words in ("Before", "After"):
        log.say(f"{words}, left")
        other.say(f"{words}, right")
        expect(left.locator(".card", has_text=f"{words}, left")).to_be_visible()
        expect(right.locator(".card", has_text=f"{words}, right")).to_be_visible()
        page.reload()
    right.locator(".scroller").click()
    page.keyboard.press("v")
    expect(right.locator(".prose")).to_have_count(3)
    assert (left.locator(".prose").count(), faults_of(page, "reading, two sessions")) == (0, [])
    page.set_viewport_size({"width": 1000, "height": 800})
    expect(page.locator(".session")).to_have_count(1)


def test_previews_end_at_a_space_and_what_says_nothing_takes_no_room(log, page, visit):
    log.say("See [the docs](https://example.com/docs) " + "considerably " * 30)
    log.think("")
    log.todos(["One"], 0)
    visit()
    assert re.fullmatch(r"See the docs( considerably)+…", page.locator(".preview").first.inner_text())
    expect(page.locator('[data-kind="Tool_Use"]')).to_have_attribute("data-status", "ok")
    assert (page.locator(".result").count(), page.locator(".is-mark").count()) == (0, 1)


def test_comments_on_lines_reach_the_real_agent_as_one_message(rig, page):
    write = tool_use("toolu_1", "Write", file_path=str(rig.cwd / "a.py"), content="one = 1\ntwo = 2\n")
    rig.begin({"Write it": [[write], say("Written."), say("Will do.")]}, mode="acceptEdits")
    rig.row(lambda row: row["cause"] == "your_turn")
    page.goto(rig.watcher.address.replace("/?", f"/sessions/{rig.terminal.session_id}?view=changes&"))
    expect(hint := page.get_by_text("Click a line’s number")).to_be_visible()
    look(page, "before a comment")
    for line, words in ((1, "Name it better"), (2, "Drop this")):
        page.get_by_role("button", name=f"Comment on line {line}").click()
        page.get_by_role("textbox", name=f"Comment on line {line}").fill(words)
    expect(hint).to_have_count(0)
    look(page, "comments")
    page.reload()
    expect(page.get_by_role("textbox", name="Comment on line 2")).to_have_value("Drop this")

    def write_meanwhile(route):
        page.get_by_role("textbox", name="Comment on line 2").fill("Written while the others are sent")
        route.continue_()

    page.route("**/actions", write_meanwhile)
    with page.expect_response("**/actions"):
        page.get_by_role("button", name="Send 2 comments").click()
    assert "a.py:1\\n> one = 1\\nName it better\\n\\na.py:2\\n> two = 2\\nDrop this" in rig.told(2)
    expect(page.locator(".comment")).to_have_count(1)
    page.reload()
    expect(page.locator(".comment")).to_have_value("Written while the others are sent")


def test_a_subagents_edits_combine_though_its_log_holds_no_patches(log, page, visit):
    log.prompt("Go")
    child, path = log.spawn("writer", "Write it", "Write it"), f"{log.cwd}/a.py"
    child.result(child.call("Write", file_path=path, content="a = 1\nb = 2\n"), "File created successfully")
    child.result(child.call("Write", file_path=path, content="a = 1\nb = 3\n"), "The file has been updated")
    child.result(child.call("Edit", file_path=path, old_string="a = 1", new_string="a = 4"), "Updated")
    visit()
    show(page, "Changes")
    assert saved_patch(page).read_text() == "--- /dev/null\n+++ b/a.py\n@@ -0,0 +1,2 @@\n+a = 4\n+b = 3\n"


def test_a_big_logs_changes_open_by_its_end_and_then_grow_whole(log, page, server, monkeypatch):
    files, may_end, read = {}, threading.Event(), open_session.OpenSession._index
    edit(log, files, "first.py", "", "a = 1\n")
    for _ in range(60):
        log.bash("cat big", "Look", "word " * 10_000)
    edit(log, files, "last.py", "", "b = 2\n")
    monkeypatch.setattr(open_session, "TAIL_FIRST_BYTES", 1)

    async def index_later(*arguments):
        await asyncio.to_thread(may_end.wait, 60)
        await read(*arguments)

    monkeypatch.setattr(open_session.OpenSession, "_index", index_later)
    page.goto(f"{server.url}/sessions/one?view=changes")
    expect(page.locator(".hunk-lines")).to_have_text([re.compile("b = 2")])
    expect(page.locator(".review-files")).to_contain_text("Only the latest changes")
    expect(page.get_by_role("button", name="Copy")).to_be_disabled()
    may_end.set()
    expect(page.locator(".file-section h2")).to_have_text(["first.py", "last.py"])
    expect(page.locator(".review-files")).not_to_contain_text("Only the latest changes")
