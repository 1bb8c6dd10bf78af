"""The swarm studio, on the real SDK and the stand-in model."""

import json
import re
import zipfile

import pytest

from testkit.launch import launched
from testkit.standin_api import failure, hang, text
from tests.support.designing import script_design
from tests.support.folders import files_holding
from tests.support.scripts import say
from tests.support.studio import DROP, button, enter, expect, field, look, node, stored
from tests.support.swarms import TOKEN, agent, call, decision, design, outputs, tool
from tests.web.faults import faults_of
from tests.web.helpers import from_menu
from watcher.swarm.designer import briefs


@pytest.fixture
def page(new_page, bench):
    bench.api.pages["/v1/models"] = 200, {"data": [{"id": "claude-sonnet-4-5", "display_name": "Sonnet 4.5"}]}
    return new_page(1440, 860)


def edges(saved):
    return [(edge["source"], edge["target"]) for edge in saved["topology"]["edges"]]


def drag(page, source, target):
    source.hover()
    page.mouse.down()
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=8)
    barred = page.locator("[data-barred]").count()
    page.mouse.up()
    return barred


def test_from_a_typed_task_to_a_downloaded_zip(page, bench):
    script_design(bench)
    bench.api.scripts[briefs.GRAPH][0].insert(0, hang())
    bench.script(collect=[call("Read", file_path="tea.csv"), say("Green tea is cheap.")], count=[[failure(401)]])
    bench.script(write=[[hang(), text("# Tea")], say("# Tea")])
    enter(page, bench)
    field(page, "Task").fill("Report on tea")
    page.locator(".task-box").evaluate(DROP, {"tea.csv": "name,price\nGreen,12\n"})
    look(page, "home")
    button(page, "Design it").click()
    expect(page.locator('.designing [data-status="running"]')).to_have_text("Drawing the graph")
    look(page, "designing")
    bench.api.released.set()
    expect(page.locator("[data-swarm-node]")).to_have_count(3)
    bench.api.released.clear()
    look(page, "editor")
    node(page, "collect").dblclick()
    page.get_by_role("textbox", name="Skill.md").click()
    page.keyboard.press("Control+End")
    page.keyboard.type(" Be **brief**.")
    look(page, "an agent's drawer")
    button(page, "Step").click()
    expect(node(page, "collect", "done")).to_be_visible()
    expect(node(page, "count", "pending")).to_be_visible()
    expect(page).to_have_title("[33%] Paused · Tea report")
    assert "Be **brief**." in json.dumps(bench.requests("collect")[0].body["system"])
    look(page, "log")
    node(page, "collect").click()
    expect(page.locator('.node-timeline [data-kind="Agent_End"]')).to_contain_text("Green tea is cheap.")
    look(page, "a node's timeline")
    button(page, "Start").click()
    expect(page.locator(".node-head .notice")).to_have_text("the provider refused the key (401)")
    look(page, "a failed node")
    button(page, "Skip").click()
    bench.hanging("write")
    expect(page.locator(".react-flow__edge.is-moving")).to_have_count(2)
    look(page, "running")
    bench.server.process.kill()
    bench.server.process.wait()
    bench.serve()
    expect(node(page, "write", "pending")).to_be_visible()
    button(page, "Start").click()
    expect(page).to_have_title("[100%] Done · Tea report")
    assert len(bench.requests("collect")) == 2
    button(page, "Result").click()
    expect(page.locator(".run-pane .markdown .heading")).to_have_text("Tea")
    page.get_by_label("From Collect facts to Write").press("Enter")
    expect(page.locator(".run-pane .value")).to_have_text("Green tea is cheap.")
    button(page, "Log").click()
    field(page, "Search the log").fill("tea.csv")
    expect(page.locator(".run-log p")).to_have_text([re.compile("Collect facts Calls Read .*tea.csv")])
    for pane, ready in (("Gantt", "button.gantt-row"), ("Cost", ".cost-table tr")):
        button(page, pane).click()
        expect(page.locator(ready).nth(2)).to_be_visible()
        look(page, pane)
    with page.expect_download() as download:
        button(page, "Download as ZIP").click()
    assert re.fullmatch(r"swarm-\d{8}-\d{6}\.zip", download.value.suggested_filename)
    with zipfile.ZipFile(download.value.path()) as archive:
        assert archive.namelist() == ["swarm.json", "workspace/report.md", "workspace/tea.csv"]
        assert archive.read("workspace/report.md") == b"# Tea"


@pytest.mark.main_path
def test_a_first_visit_asks_for_a_key_and_for_servers(page, bench, demo):
    bench.variables["ANTHROPIC_API_KEY"] = ""
    enter(page, bench)
    field(page, "API key").fill("a-typed-key")
    field(page, "API address (optional)").fill(bench.api.url)
    button(page, "Save and test").click()
    expect(page.locator(".tested").first).to_have_text("Connected: 1 model")
    for name, value in (("Name", "demo"), ("Address", demo.url), ("Token (optional)", TOKEN)):
        field(page, name).fill(value)
    page.keyboard.press("Enter")
    expect(page.locator(".server-list")).to_contain_text("5 tools")
    look(page, "guide")
    button(page, "Done").click()
    expect(field(page, "Task")).to_be_visible()
    assert (bench.api.keys, "a-typed-key" in page.content()) == ({"a-typed-key"}, False)


def test_the_settings_hold_the_key_too_and_the_guide_below_them_follows(page, bench):
    bench.variables["ANTHROPIC_API_KEY"] = ""
    enter(page, bench)
    expect(page.locator(".guide")).to_be_visible()
    button(page, "Settings").click()
    sheet = page.get_by_role("dialog")
    field(sheet, "API key").fill("a-typed-key")
    field(sheet, "API address (optional)").fill(bench.api.url)
    button(sheet, "Save and test").click()
    expect(sheet.locator(".tested").first).to_have_text("Connected: 1 model")
    look(page, "settings")
    page.keyboard.press("Escape")
    expect(sheet).to_have_count(0)
    expect(field(page, "API address (optional)")).to_have_value(bench.api.url)
    button(page, "Remove the key").click()
    expect(button(page, "Remove the key")).to_have_count(0)
    assert bench.ok("GET", "/api/swarm-settings")["has_key"] is False
    assert files_holding(bench.home, "a-typed-key") == []


def test_the_canvas_connects_refuses_a_cycle_and_undoes(page, bench):
    enter(page, bench, content=design(agent("a"), agent("b"), agent("c"), edges=["a b"]))
    drag(page, node(page, "b").locator(".source"), node(page, "c"))
    stored(bench, lambda saved: edges(saved) == [("a", "b"), ("b", "c")])
    assert drag(page, node(page, "c").locator(".source"), node(page, "a")) == 2
    expect(page.locator(".toast")).to_have_text("That would make a cycle")
    button(page, "Auto layout").click()
    stored(bench, lambda saved: len({one["position"]["x"] for one in saved["topology"]["nodes"]}) == 1)
    node(page, "b").click(button="right")
    assert faults_of(page, "studio, menu") == []
    page.get_by_role("menuitem", name="Duplicate").click()
    stored(bench, lambda saved: ("a", "b_1") in edges(saved))
    node(page, "c").click(button="right")
    page.get_by_role("menuitem", name="Disconnect").click()
    stored(bench, lambda saved: edges(saved) == [("a", "b"), ("a", "b_1")])
    canvas = page.locator(".canvas").bounding_box()
    page.keyboard.down("Shift")
    page.wait_for_selector(".react-flow__pane.selection")
    page.mouse.move(canvas["x"] + 5, canvas["y"] + 60)
    page.mouse.down()
    page.mouse.move(canvas["x"] + canvas["width"] - 60, canvas["y"] + canvas["height"] - 60, steps=8)
    page.mouse.up()
    page.keyboard.up("Shift")
    expect(page.locator(".react-flow__node.selected")).to_have_count(4)
    expect(page.locator(".react-flow__nodesselection-rect")).to_be_focused()
    page.keyboard.press("Delete")
    stored(bench, lambda saved: not saved["topology"]["nodes"])
    for key, count in (("Control+z", 4), ("Control+Shift+z", 0), ("Control+z", 4)):
        page.keyboard.press(key)
        expect(page.locator("[data-swarm-node]")).to_have_count(count)
    stored(bench, lambda saved: edges(saved) == [("a", "b"), ("a", "b_1")])


def test_a_swarm_is_built_and_tested_without_json(page, bench, demo):
    bench.serve()
    bench.add_mcp(demo)
    enter(page, bench, content=design(agent("judge", name="Judge")))
    node(page, "judge").dblclick()
    page.get_by_role("checkbox", name="add Adds two numbers").check()
    button(page, "Add: Answer fields").click()
    button(page, "Add: Decision").click()
    expect(page.locator(".drawer-faults")).to_have_text("the condition is empty")
    expect(button(page, "Start")).to_be_disabled()
    look(page, "a fault")
    page.get_by_role("group", name="Runs after").get_by_label("Judge").check()
    field(page, "Condition").select_option(label="Judge · field_1")
    expect(page.locator(".has-faults")).to_have_count(0)
    button(page, "Add: Tool").click()
    page.get_by_role("combobox", name="Tool").select_option("mcp__demo__add")
    field(page, "a").fill("40")
    field(page, "b").fill("2")
    page.get_by_role("group", name="Runs after").get_by_label("decision_1").check()
    button(page, "Add: Outputs").click()
    button(page, "Test this node").click()
    expect(page.locator(".side-form .value")).to_have_text("42")
    look(page, "a tool's drawer")
    page.get_by_label("From decision_1 to tool_1").press("Enter")
    field(page, "Taken when the value is").select_option(label="Yes")
    node(page, "judge").click()
    field(page, "Id").fill("the-judge")
    page.locator(".form-row").get_by_label("Name").fill("good")
    page.keyboard.press("Enter")
    saved = stored(bench, lambda saved: "good" in saved["topology"]["nodes"][0]["outputSchema"]["properties"])
    assert (saved["faults"], saved["topology"]["nodes"][1]["condition"]) == ([], 'nodes."the-judge".good')
    assert saved["topology"]["edges"][1] == {"source": "decision_1", "target": "tool_1", "when": True}
    bench.script(judge=[[failure(401)]])
    button(page, "Start").click()
    button(page, "Enter the result manually").click()
    button(page, "Use this result").click()
    expect(page.locator(".toast")).to_contain_text("'good' is a required property")
    page.get_by_role("combobox", name="good").select_option(label="Yes")
    button(page, "Use this result").click()
    expect(node(page, "tool_1", "done")).to_be_visible()
    assert "mcp__demo__add" in str(bench.requests("judge")[0].body["tools"])


def test_todos_and_nodes_work_by_keyboard_and_by_drag(page, bench):
    enter(
        page, bench, content=design(agent("a"), agent("b"), todos=[{"description": "First", "assignedNodeIds": ["b"]}])
    )
    for words in ("Second", "Third"):
        field(page, "Add a to-do…").fill(words)
        page.keyboard.press("Enter")
    texts = page.locator(".todo-list textarea")
    expect(texts).to_have_count(3)
    button(page, "Move to-do 1, with the arrow keys").focus()
    expect(page.locator(".is-lit")).to_have_attribute("data-swarm-node", "b")
    for key in ("ArrowDown", "ArrowDown", "Tab", "Space"):
        page.keyboard.press(key)
    # The drag begins only once the page is at rest, since it aims at where the rows are.
    stored(bench, lambda saved: [todo["status"] for todo in saved["todos"]] == ["pending", "pending", "completed"])
    expect(page.locator(".studio-status")).to_contain_text("Saved")
    page.locator(".todo-list [draggable]").nth(1).drag_to(page.locator(".todo-list li").first)
    expect(texts.first).to_have_value("Third")
    button(page, "Delete To-do 2").click()
    wanted = [("Third", "pending"), ("First", "completed")]
    stored(bench, lambda saved: [(todo["description"], todo["status"]) for todo in saved["todos"]] == wanted)
    page.locator('.react-flow__node[data-id="a"]').focus()
    page.keyboard.press("Space")
    expect(page.locator(".react-flow__node.selected")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    stored(bench, lambda saved: len({(one["position"] or {}).get("y") for one in saved["topology"]["nodes"]}) == 2)
    page.keyboard.press("Enter")
    expect(page.locator(".drawer-head h2")).to_be_focused()
    for key in ("Escape", "Delete"):
        page.keyboard.press(key)
    stored(bench, lambda saved: [one["id"] for one in saved["topology"]["nodes"]] == ["b"])


def test_an_edit_outlasts_a_lost_connection_and_meets_another_pages_openly(page, bench):
    enter(page, bench, content=design(agent("a"), name="First"))
    expect(node(page, "a")).to_be_visible()
    page.route("**/api/swarms/*", lambda route: route.abort())
    field(page, "Name").fill("Mine")
    expect(page.locator('[data-save="unsent"]')).to_be_visible()
    page.goto("about:blank")
    page.unroute("**/api/swarms/*")
    bench.ok("PUT", f"/api/swarms/{bench.swarm}", stored(bench) | {"name": "Theirs"})
    page.go_back()
    expect(button(page, "Keep mine")).to_be_visible()
    look(page, "a conflict")
    assert (field(page, "Name").input_value(), stored(bench)["name"]) == ("Mine", "Theirs")
    button(page, "Keep mine").click()
    stored(bench, lambda saved: saved["name"] == "Mine")
    button(page, "More").click()
    page.get_by_role("menuitem", name="Earlier versions").click()
    expect(button(page, "Restore")).to_have_count(2)
    look(page, "versions")
    button(page, "Restore").first.click()
    bench.ok(
        "PUT", f"/api/swarms/{bench.swarm}", stored(bench, lambda saved: saved["name"] == "Theirs") | {"name": "Last"}
    )
    expect(field(page, "Name")).to_have_value("Last")


def test_a_watched_session_and_a_file_open_as_swarms_and_say_what_they_may_do(page, bench, log):
    log.prompt("Tidy <main>")
    log.bash("ls", "Look", "a.py")
    log.finish("Tidied.")
    bench.script(main=[say("Done.")])
    enter(page, bench, "/sessions/one")
    from_menu(page, "Open as a swarm")
    expect(page.locator(".studio-notices")).to_contain_text("Bash is off until you allow it")
    button(page, "More").click()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Export as JSON").click()
    button(page, "More").click()
    page.get_by_role("menuitem", name="Save as a template").click()
    page.keyboard.type("Tidy up\n")
    expect(page.locator(".toast")).to_have_text("Saved as a template")
    page.get_by_role("link", name="Swarms").first.click()
    expect(page.locator(".template b").nth(3)).to_have_text("Tidy up")
    with page.expect_file_chooser() as chooser:
        button(page, "Import").click()
    chooser.value.set_files(download.value.path())
    button(page, "Start").click()
    page.locator("dialog").get_by_label("Ask me").check()
    look(page, "an import")
    assert bench.api.requests == []
    button(page.locator("dialog"), "Start").click()
    expect(node(page, "main", "done")).to_be_visible()
    assert "Bash" in [one["name"] for one in bench.requests("main")[0].body["tools"]]


@pytest.mark.main_path
def test_a_run_is_one_card_on_the_board_and_its_prompt_is_answered_there_or_at_its_node(page, bench):
    bench.script(a=[call("Bash", command="touch one"), call("Bash", command="touch two"), say("Done.")], b=[[hang()]])
    enter(page, bench, "/")
    bench.start(design(agent("a", tools=["Bash"]), agent("b"), name="Two at once"))
    bench.hanging("b")
    expect(page.locator('.live-card[data-status="needs_you"] .asked-subject')).to_have_text("touch one")
    expect(page.locator(".live-cell")).to_have_text([re.compile("^Needs you 1Two at once")])
    expect(button(page, "Allow")).to_be_enabled()
    look(page, "board")
    button(page, "Allow").click()
    expect(page.locator(".asked-subject")).to_have_text("touch two")
    page.get_by_role("link", name="Two at once").click()
    expect(page.locator(".node-timeline .asked-subject")).to_have_text("touch two")
    expect(button(page, "Deny")).to_be_enabled()
    look(page, "a node asks")
    button(page, "Deny").click()
    expect(node(page, "a", "done")).to_be_visible()
    assert [failed for failed, _ in bench.results("a")] == [False, True]
    page.get_by_role("link", name="All sessions").click()
    expect(page.locator("[data-execution-id], [data-run-id]")).to_have_count(1)


def test_a_stalled_node_says_so_and_opens_until_it_goes_on(page, bench):
    bench.script(a=[[hang(), text("Late.")]])
    bench.serve("--stall-after", "1")
    enter(page, bench, "/")
    bench.start(design(agent("a"), name="Slow"))
    page.get_by_role("link", name="Slow").click()
    expect(node(page, "a", "running").locator(".node-gist")).to_have_text("Stalled")
    expect(page.locator(".node-head .drawer-head .note")).to_have_text("Stalled")
    look(page, "a stalled node")
    bench.api.released.set()
    expect(node(page, "a", "done")).to_have_attribute("data-look", "done")


def test_a_narrow_window_opens_a_finished_run_on_its_result(new_page, bench):
    page = new_page(520, 860)
    bench.serve()
    bench.start(design(decision("a", "`42`")))
    enter(page, bench, f"/executions/{bench.execution}")
    expect(page.locator(".run-pane")).to_contain_text("42")
    expect(page.locator(".run-pane")).to_be_in_viewport()


def test_a_phone_in_chinese_mends_a_dead_server_and_gives_a_result(new_page, bench, demo):
    page = new_page(390, 760, locale="zh-CN", color_scheme="dark", has_touch=True, is_mobile=True)
    bench.serve()
    bench.add_mcp(demo)
    demo.is_down = True
    by_hand = decision("hand", "abs(user_input)", outputMappings=outputs("context.answer"))
    bench.start(design(tool("sum", "add", a=1, b=2), by_hand, tool("slow", "wait"), edges=["sum hand", "hand slow"]))
    enter(page, bench, f"/executions/{bench.execution}")
    expect(page.locator(".studio-notices")).to_contain_text("MCP 服务器 demo 没有响应")
    assert faults_of(page, "studio, a dead server") == []
    demo.is_down = False
    button(page.locator(".studio-notices"), "重试").tap()
    expect(page.locator(".drawer-head h2")).to_contain_text("hand")
    expect(page.locator(".node-head .notice")).to_have_text(
        'abs(user_input)：abs() 需要 number 类型的值，得到的却是 "Do the job"'
    )
    button(page, "手动填写结果").tap()
    field(page, "结果").fill('{"list": [1, 2]}')
    button(page, "使用此结果").tap()
    button(page, "上下文").tap()
    expect(page.locator(".value-tree").first).to_contain_text("answerhand")
    assert faults_of(page, "studio, context") == []
    button(page, "详情").tap()
    expect(node(page, "slow", "running")).to_be_visible()
    assert faults_of(page, "studio, a phone") == []
    for name, status in (("暂停", "paused"), ("停止", "stopped")):
        button(page, name).tap()
        bench.seen(lambda execution, status=status: execution["status"] == status)
    button(page, "重置").tap()
    button(page.locator("dialog"), "重置").tap()
    expect(node(page, "sum", "pending")).to_be_visible()


def test_files_are_previewed_and_none_runs(page, bench):
    script = f"<script>parent.ran = true; fetch('{bench.api.url}/ran', {{headers: {{'x-api-key': 'ran'}}}})</script>"
    bench.serve()
    bench.start(design(decision("a", "`1`")))
    enter(page, bench, f"/executions/{bench.execution}")
    files = {
        "a.md": (f"# Title\n\n{script}", ".markdown .heading", "Title"),
        "b.py": ("def add(): ...", "pre.code", "def add()"),
        "c.json": ('{"a":[1]}', "pre.code", '"a": ['),
        "d.csv": ('name,note\n茶,"one, two"\n', "td >> nth=1", "one, two"),
        "e.txt": (script, ".text", "<script>"),
    }
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40"><rect width="90" height="40"/>{script}</svg>'
    html = f'<html lang="en"><title>G</title><img alt="" src="f.svg"><p style="color: red">Page</p>{script}'
    others = {
        "f.svg": svg,
        "g.html": html,
    }
    page.locator(".drop-target").evaluate(DROP, {name: given[0] for name, given in files.items()} | others)
    for name, (_, part, words) in files.items():
        button(page, name).click()
        expect(page.locator(f"dialog {part}")).to_contain_text(words)
        assert faults_of(page, f"studio, {name}") == []
        page.keyboard.press("Escape")
    button(page, "f.svg").click()
    expect(page.locator("dialog img")).to_have_js_property("naturalWidth", 90)
    page.keyboard.press("Escape")
    button(page, "g.html").click()
    expect(page.frame_locator("iframe").locator("p")).to_have_css("color", "rgb(255, 0, 0)")
    expect(page.frame_locator("iframe").locator("img")).to_have_js_property("naturalWidth", 90)
    assert (page.evaluate("window.ran"), "ran" in bench.api.keys) == (None, False)


def test_the_demo_shows_a_recording_and_without_control_the_line_to_run(page, home):
    with launched(home, "demo", "--port", 0) as server:
        page.goto(server.address)
        page.get_by_role("link", name="All sessions").click()
        card = page.locator("[data-execution-id]")
        expect(card).to_contain_text("recorded demo")
        card.get_by_role("link").click()
        expect(page.locator(".studio-notices")).to_contain_text("A recording: no model is running")
        node(page, "scope", "done").click()
        expect(page.locator('.node-timeline [data-kind="Tool_Use"]')).to_contain_text("brief.md")
        expect(button(page, "Pause")).to_have_count(0)
        look(page, "demo")
        page.get_by_role("link", name="Edit the design").click()
        expect(page.locator(".studio-notices")).to_contain_text("watcher --control")
        page.get_by_role("link", name="Swarms").first.click()
        expect(page.locator(".swarms .notice")).to_contain_text("watcher --control")
        expect(page.locator(".link-list a")).to_have_count(2)
        look(page, "only watching")
    assert list(home.rglob("swarms*")) == []
