import os
from itertools import chain, repeat

import pytest
from playwright.sync_api import expect, sync_playwright

from testkit.chromium import launch
from tests.support.served import PATIENCE
from tests.web.tabs import Tabs

# All but loopback goes to a proxy that is not there.
OFFLINE = {"network.proxy.type": 1, "network.proxy.failover_direct": False, "network.proxy.allow_bypass": False}
for scheme in ("http", "ssl"):
    OFFLINE |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": 1}

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if firefox := os.environ.get("FIREFOX"):
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox, firefox_user_prefs=OFFLINE)
        else:
            yield launch(playwright)


@pytest.fixture(scope="module")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture
def ports(request):
    """The first server takes the port that the system gave the last test's, since a cache goes by the address."""
    known = [request.getfixturevalue("tabs").port] if "tabs" in request.fixturenames else []
    return chain(known, repeat(0))


@pytest.fixture
def new_page(tabs):
    """Any error in a page, or a breach of its security policy, fails the test."""
    tabs.errors.clear()
    yield tabs.open
    tabs.put_away()
    assert tabs.errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def visit(page, server):
    def go(query="", run_id="one"):
        page.goto(f"{server.url}/sessions/{run_id}{query}")
        page.wait_for_selector(".card")

    return go
