"""python -m scripts.make_picture: takes the README's two pictures, of the demo while its subagents work."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from testkit.chromium import launch
from testkit.launch import launched

_DOCS = Path(__file__).parents[1] / "docs"
_SESSION = "6f2d8a17-c4b9-4e05-8d73-19ab60e5c2f4"


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        sync_playwright() as playwright,
        launched(Path(home), "demo", "--port", 0, "--no-token") as server,
    ):
        context = launch(playwright).new_context(viewport={"width": 1440, "height": 720}, timezone_id="Asia/Shanghai")
        context.set_default_timeout(120_000)
        session, board = context.new_page(), context.new_page()
        board.set_viewport_size({"width": 1440, "height": 960})
        board.goto(f"{server.origin}/?digest=yesterday")
        session.goto(f"{server.origin}/sessions/{_SESSION}")

        session.locator(".block .block .card").nth(1).wait_for()
        session.locator(".fact-list", has_text="$").wait_for()  # the cost may come later than the cards
        session.screenshot(path=_DOCS / "session.png", animations="disabled")

        board.get_by_text("Shall I restore them").wait_for()
        board.get_by_text("All 41 tests pass").wait_for()
        board.screenshot(path=_DOCS / "board.png", animations="disabled")


if __name__ == "__main__":
    main()
