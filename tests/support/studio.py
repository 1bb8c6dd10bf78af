"""Finds and looks at the parts of the studio's pages."""

from functools import partial

from playwright import sync_api

from tests.support.swarms import PATIENCE, until
from tests.web.faults import faults_of

DROP = """(target, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def expect(actual):
    """Gives Playwright's assertions, with the time to wait for agents that start on a busy machine."""
    return _PatientAssertions(sync_api.expect(actual))


class _PatientAssertions:
    def __init__(self, assertions):
        self._assertions = assertions

    def __getattr__(self, name):
        return partial(getattr(self._assertions, name), timeout=PATIENCE * 1000)


def enter(page, bench, path="/swarms", content=None):
    """Opens the path, or with `content` the editor of that design."""
    page.set_default_timeout(PATIENCE * 1000)
    if bench.server is None:
        bench.serve()
    if content:
        bench.swarm = bench.ok("POST", "/api/swarms", content)["id"]
        path = f"/swarms/{bench.swarm}"
    page.goto(bench.server.address.replace("/?", f"{path}?"))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def field(page, name):
    return page.get_by_label(name, exact=True)


def node(page, name, status=None):
    return page.locator(f'[data-swarm-node="{name}"]' + (f'[data-status="{status}"]' if status else ""))


def look(page, screen):
    for width in (520, 1440):
        page.set_viewport_size({"width": width, "height": 860})
        page.mouse.move(0, 0)
        assert faults_of(page, f"studio, {screen}") == []


def stored(bench, condition=bool):
    return until(lambda: condition(now := bench.ok("GET", f"/api/swarms/{bench.swarm}")) and now)
