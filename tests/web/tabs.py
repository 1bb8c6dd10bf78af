"""A test's tab goes on to the next test of its file, emptied of all but the page's code.

To fetch and compile that code takes a second of processor time, which is more than most tests need for all the rest.
"""

from urllib.parse import urlsplit

from playwright.sync_api import Page

from tests.support.served import PATIENCE

_USUAL = {"timezone_id": "Europe/Berlin", "locale": "en-US", "reduced_motion": "reduce"}
_LASTING = ("add_", "clock", "context", "emulate_", "expose_", "route", "set_default_", "set_extra_")
# The page stores its state as it is left, so this has to come after that.
_FORGET = """() => {
  for (const name of ["pagehide", "visibilitychange"])
    addEventListener(name, () => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
}"""


class Tab(Page):
    """Notes when a test does to it what leaving the page would not undo."""

    is_altered = False

    def __getattribute__(self, name):
        if name.startswith(_LASTING) or name in ("on", "once"):
            self.is_altered = True
        return super().__getattribute__(name)


class Tabs:
    def __init__(self, browser):
        self.errors = []
        self.port = 0  # at which the spare tab knows the code
        self._browser, self._spare, self._open = browser, None, []
        self._can_share = browser.browser_type.name == "chromium"  # Firefox cannot move the pointer off the page

    def open(self, width=1440, height=900, is_cold=False, **options):
        """`is_cold`: with nothing in its cache."""
        viewport = {"width": width, "height": height}
        if self._spare and not (is_cold or options):
            (tab, context), self._spare = self._spare, None
            tab.set_viewport_size(viewport)
        else:
            context = self._browser.new_context(viewport=viewport, **_USUAL | options)
            tab = context.new_page()
            tab.set_default_timeout(PATIENCE * 1000)
            tab.on("pageerror", lambda error: self.errors.append(error.stack))
            tab.on("console", lambda said: "Content Security Policy" in said.text and self.errors.append(said.text))
            tab.__class__, tab.is_altered = Tab, bool(options)
        self._open.append((tab, context))
        return tab

    def put_away(self):
        opened, self._open = self._open, []
        for tab, context in opened:
            port = urlsplit(tab.url).port
            is_reusable = not tab.is_altered and context.pages == [tab] and port and self.port in (0, port)
            if self._spare or not (self._can_share and is_reusable):
                context.close()
                continue
            tab.evaluate(_FORGET)
            tab.goto("about:blank")
            tab.mouse.move(-1, -1)
            context.clear_cookies()
            self._spare, self.port = (tab, context), port
        if not self._spare:
            self.port = 0
