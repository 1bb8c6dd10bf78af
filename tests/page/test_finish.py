"""Accessibility, both languages, and narrow windows."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.helpers import frames_pass
from watcher.assets import bundled
from watcher.timeline.status import REASONS

PROJECT = Path(__file__).parents[2]
CART = "1c9e4b52-7a30-4d6f-9b18-52e0c7a4f3d1"


@pytest.fixture(scope="module")
def axe():
    script = PROJECT / "node_modules/axe-core/axe.min.js"
    assert script.exists(), "axe-core is missing: run scripts/test, or npm install"
    return script.read_text("utf-8")


def screens(page, server):
    """Goes through every screen, and stops at each."""
    page.goto(server.url)
    expect(page.locator(".listing")).to_have_count(5)
    yield "board"
    page.goto(f"{server.url}/sessions/{CART}")
    page.locator(".block-line").click()
    expect(page.locator(".block .card")).to_have_count(4)
    for head in page.locator(".head").all():
        head.click()
    expect(page.locator(".card:not(.is-open)")).to_have_count(0)
    yield "open cards"
    for key, ready in zip("123456", (".agent-box", ".lane", ".file", ".checklist", ".total", ".prompt"), strict=True):
        if not page.locator(f".panel {ready}").count():
            page.keyboard.press(key)
        page.wait_for_selector(f".panel {ready}")
        yield f"panel {key}"
    page.goto(f"{server.url}/sessions/one")
    page.wait_for_selector(".banner")
    for key in "F/":
        page.keyboard.press(key)
    yield "stall, find and filters"
    for opener in (".tools button:last-child", ".top-tools button:first-child", ".top-tools button:last-child"):
        page.click(opener)
        yield opener
        page.keyboard.press("Escape")
    page.keyboard.press("?")
    yield "help"
    page.goto(f"{server.url}/sessions/{CART}?replay=1&at=2026-03-02T06:30:15Z&paused")
    page.wait_for_selector(".running .chip")
    yield "replay"


@pytest.fixture
def server(config, log, serve):
    shutil.copytree(bundled("demo_logs"), config, dirs_exist_ok=True)
    log.prompt("一个很长很长的中文标题" * 8)
    log.append(b"a damaged line\n")
    return serve(stall_after_ms=1)


@pytest.mark.parametrize(
    ("width", "scheme", "locale"), [(1440, "light", "en-US"), (390, "dark", "zh-CN"), (520, "light", "en-US")]
)
def test_every_screen_passes_axe_fits_and_has_its_words(axe, new_page, server, width, scheme, locale):
    page = new_page(width, color_scheme=scheme, locale=locale)
    for screen in screens(page, server):
        frames_pass(page)
        page.evaluate(axe)
        found = page.evaluate("axe.run({ preload: false }).then(({ violations }) => violations)")
        assert [
            (screen, rule["id"], rule["nodes"][0]["html"], rule["nodes"][0]["failureSummary"]) for rule in found
        ] == []
        overflowing = page.evaluate("""
          [...document.querySelectorAll(".app, .top, .column > *, .scroller, .panel-nav, dialog")]
          .filter((e) => e.scrollWidth > e.clientWidth + 1 && !e.matches(".running")).map((e) => e.className)""")
        assert (screen, overflowing) == (screen, [])
        assert not re.search(
            r"\b(status|cause|part|topic|kinds?|panel|key|usage)\.\w+|undefined|NaN", page.inner_text("body")
        )
    expect(page.locator("html")).to_have_attribute("lang", "zh-CN" if locale == "zh-CN" else "en")


def test_english_and_chinese_are_both_complete(page, server):
    page.goto(server.url)
    strings = page.evaluate("import('/web/base/strings.js').then((module) => module.STRINGS)")
    scripts = "".join(path.read_text("utf-8") for path in bundled("web").rglob("*.js") if path.name != "strings.js")
    core = "".join(path.read_text("utf-8") for path in (PROJECT / "watcher").rglob("*.py"))
    needed = {
        *re.findall(r'\bt\(\s*"([^"]+)"', scripts),
        *(f"cause.{cause}" for cause in REASONS),
        *(f"topic.{topic}" for topic in re.findall(r'Notice\(\s*"(\w+)"', core)),
        *(f"part.{role}" for role in re.findall(r'Part\(\s*"(\w+)"', core)),
    }
    assert needed - strings.keys() == set()
    for key, (english, chinese) in strings.items():
        assert set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", chinese)), key
        assert re.search("[\u4e00-\u9fff]", chinese) or re.fullmatch(
            r"(\{\w+\}| |token|Claude|Markdown|JSON)+", chinese
        ), key
