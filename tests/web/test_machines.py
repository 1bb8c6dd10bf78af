"""How another machine shows in the page."""

import re
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from tests.support.machines import send_waiting_session
from tests.web.helpers import filter_menu
from watcher.disk.files import now_ms
from watcher.machines.frames import Heartbeat
from watcher.machines.receiver import Receiver
from watcher.storage.machines import RemoteProcess, mirror_folder


def test_a_card_names_its_machine_and_goes_when_that_is_unreachable(config, log, page, serve):
    log.prompt("Here")
    with closing(Receiver("devbox", "ssh", lambda paths: None)) as receiver:
        send_waiting_session(receiver)
        page.goto(serve(config, Path(mirror_folder("devbox"))).url)
        card = page.locator(".live-card[data-run-id=far]")
        expect(card).to_have_attribute("data-status", "needs_you")
        expect(card.locator(".machine")).to_have_text("devbox")
        receiver.note_down("<b>no route</b>")
        expect(page.locator(".machine-lines")).to_contain_text("devbox has been unreachable since")
        expect(page.locator(".machine-lines")).to_contain_text("<b>no route</b>")
        expect(card).to_have_count(0)
        filter_menu(page, "Machine").select_option("local")
        expect(page.locator(".past-table [data-run-id]")).to_have_text([re.compile("Here")])


def test_an_open_call_is_unknown_until_its_machine_tells_more(config, page, serve):
    with closing(Receiver("devbox", "ssh", lambda paths: None)) as receiver:
        send_waiting_session(receiver)
        page.goto(serve(config, Path(mirror_folder("devbox"))).url + "/sessions/far")
        call = page.locator("[data-tool-id=toolu_1]")
        expect(call).to_have_attribute("data-status", "running")
        receiver.note_down("no route")
        expect(call).to_have_attribute("data-status", "unknown")
        expect(call).to_contain_text("Unknown")
        receiver.take(Heartbeat(now_ms(), [RemoteProcess("far", False, "", now_ms() - 2000)]))
        expect(call).to_have_attribute("data-status", "stopped")


def test_a_prompt_of_an_unreachable_machine_does_not_pass_for_answered(config, page, serve):
    with closing(Receiver("devbox", "ssh", lambda paths: None)) as receiver:
        send_waiting_session(receiver)
        receiver.note_down("no route")
        page.goto(serve(config, Path(mirror_folder("devbox"))).url + "/sessions/far/answer?prompt=toolu_1")
        expect(page.locator(".answer-outcome")).to_contain_text("may or may not still be waiting")
