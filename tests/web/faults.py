"""What is wrong with a screen: accessibility, things that overlap, and strings without words."""

import os
import re
from pathlib import Path

from tests.support.node import PROJECT
from tests.web.helpers import frames_pass

COLLISIONS = Path(__file__).with_name("collisions.js").read_text("utf-8")
# Only the browser's own style gives a field such a border.
_UNSTYLED_FIELDS = """[...document.querySelectorAll("input")]
  .filter((field) => field.checkVisibility() && getComputedStyle(field).borderTopStyle === "inset")
  .map((field) => field.outerHTML)"""
_UNTRANSLATED = re.compile(
    r"\b(?:status|cause|part|topic|kinds?|panel|key|usage|spending|history|column|select|notes|live|alerts?|concern"
    r"|control|action|scope|diff|fill|left|view|receipt|digest|troubles|why|rebuilds?|cache)\.\w+|undefined|NaN"
)


def faults_of(page, screen):
    """With SCREENSHOTS, it is also saved to that folder, light and dark."""
    frames_pass(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate((PROJECT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] }).then((all) => all.violations)")
    faults = [(screen, rule["nodes"][0]["html"], rule["nodes"][0]["failureSummary"]) for rule in found]
    faults += [(screen, collision) for collision in page.evaluate(COLLISIONS)]
    faults += [(screen, key) for key in _UNTRANSLATED.findall(page.inner_text("body"))]
    faults += [(screen, "has no style", field) for field in page.evaluate(_UNSTYLED_FIELDS)]
    if folder := os.environ.get("SCREENSHOTS"):
        is_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
        for scheme in ("light", "dark") if is_dark else ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            page.screenshot(path=Path(folder, f"{screen} {page.viewport_size['width']} {scheme}.png"))
    return faults
