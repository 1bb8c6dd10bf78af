"""Markup from a log or a swarm file stays text on every page."""

import time
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from testkit.logwriter import Writer
from tests.support.machines import send_waiting_session
from tests.support.swarms import agent, decision, design
from watcher.machines.receiver import Receiver
from watcher.storage.machines import mirror_folder

MARKUP = '"><img src=x onerror=window.ran=1><b id=planted>'


def assert_inert(page, shown_in):
    expect(page.locator(shown_in).filter(has_text="onerror").first).to_be_visible()
    assert (page.locator("img, #planted").count(), page.evaluate("window.ran")) == (0, None)


def write_hostile(config, name, ago):
    log = Writer.within(config, name, f"/work/{MARKUP}", time.time() - ago)
    log.branch = log.model = MARKUP
    log.prompt(MARKUP)
    log.todos([MARKUP], 0)
    log.edit(MARKUP, MARKUP, f"{MARKUP} changed")
    log.bash(f"rm -rf src # {MARKUP}", MARKUP, MARKUP, code=1)
    log.result(log.call(MARKUP), MARKUP)
    log.collect(log.spawn(MARKUP, MARKUP, MARKUP), MARKUP)
    log.say(MARKUP)
    return log


def test_on_the_board_the_usage_and_every_view_and_panel(config, page, server):
    write_hostile(config, "past", 600).finish(MARKUP)
    option = {"label": MARKUP, "description": MARKUP}
    write_hostile(config, "one", 60).call("AskUserQuestion", questions=[{"question": MARKUP, "options": [option]}])
    for path, shown_in in (
        ("/", ".live-card"),
        ("/?q=onerror", ".found"),
        ("/usage", "td"),
        ("/usage?stack=project", "main"),
        ("/sessions/one?view=conversation", ".prose"),
        ("/sessions/one?view=changes", "main"),
    ):
        page.goto(server.url + path)
        assert_inert(page, shown_in)
    page.goto(f"{server.url}/usage")
    page.locator(".chart canvas").hover(force=True)
    assert_inert(page, "main")
    page.goto(f"{server.url}/sessions/one?view=timeline")
    assert_inert(page, ".card")
    for key in "25681":
        page.keyboard.press(key)
        assert_inert(page, ".panel")
    page.keyboard.press("Control+k")
    assert_inert(page, "dialog")


def test_in_the_digest_the_troubles_why_and_a_machines_name(config, page, serve):
    for name in ("one", "two"):
        log = write_hostile(config, name, 60)
        log.bash("git commit -aF message", "Commit", f"[main a1b2c3d] {MARKUP}\n 1 file changed")
        log.bash("deploy", "Deploy", f"error: {MARKUP}", code=1)
    machine = "<img/src=x/onerror=window.ran=1>"
    with closing(Receiver(machine, "ssh", lambda paths: None)) as receiver:
        send_waiting_session(receiver)
        receiver.note_fault(MARKUP)
        server = serve(config, Path(mirror_folder(machine)))
        page.goto(server.url)
        assert_inert(page, ".machine-lines")
        page.locator(".digest-toggle").click()
        assert_inert(page, ".digest-body .receipt")
        for path, shown_in in (("/troubles", ".trouble"), ("/why?q=a1b2c3d", ".why-prompt")):
            page.goto(server.url + path)
            assert_inert(page, shown_in)


def test_a_direction_mark_cannot_reorder_a_files_name_or_a_long_line(log, page, server):
    log.prompt("Go")
    log.edit("a\u202etxt.sh", "old", "\u202e" + "long " * 2000)
    page.goto(f"{server.url}/sessions/one?view=changes")
    expect(page.locator(".review h2.words")).to_have_text("aU+202Etxt.sh")
    expect(page.locator(".diff-line.added mark")).to_have_text("U+202E")


def test_on_the_canvas_and_in_a_run(page, bench):
    bench.serve()
    nodes = decision("a", f"'{MARKUP}'", name=MARKUP, role=MARKUP), agent("b", name=MARKUP, skillMarkdown=MARKUP)
    todos = [{"id": "1", "description": MARKUP}]
    bench.start(design(*nodes, edges=[("a b", MARKUP)], name=MARKUP, taskDescription=MARKUP, todos=todos), paused=True)
    bench.do("step")
    bench.seen(a="done")
    for path in ("/swarms", f"/swarms/{bench.swarm}", f"/executions/{bench.execution}"):
        page.goto(bench.server.address.replace("/?", f"{path}?"))
        assert_inert(page, "main")
        if path != "/swarms":
            page.locator('[data-swarm-node="a"]').dblclick()
            assert_inert(page, "[data-swarm-node]")
