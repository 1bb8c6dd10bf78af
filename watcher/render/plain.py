"""The forms whose cost is linear in their text, and so need no worker."""

import re
from collections.abc import Callable, Iterable
from html import escape

from watcher.model.parts import Part
from watcher.model.preview import strip_ansi
from watcher.render.terminal import terminal

MAX_IMAGE_CHARS = 8 << 20
# No SVG: it can hold scripts.
_IMAGE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_BASE64 = re.compile(r"[A-Za-z0-9+/=]+")
_HUNK = re.compile(r"@@ -(\d+) \+(\d+) @@")
_FENCED = re.compile(r"(^```.*?(?:^```$|\Z))", re.MULTILINE | re.DOTALL)
_STATES = {"x": "done", ">": "doing", "!": "failed"}


def text(part: Part) -> str:
    """Every character stays, also the fences around code."""
    pieces = _FENCED.split(escape(strip_ansi(part.text).strip()))
    html = "".join(f"<code>{piece}</code>" if index % 2 else piece for index, piece in enumerate(pieces))
    return f'<div class="text">{html}</div>'


def lines(rows: Iterable[tuple[str, int, str]], style: str) -> str:
    """Rows of a class, a line number (0 for none) and HTML. The number is an attribute, so it is not copied."""
    drawn = (f'<span class="line {kind}" data-line="{number or ""}">{html}\n</span>' for kind, number, html in rows)
    return f'<pre class="{style} numbered">{"".join(drawn)}</pre>'


def diff(part: Part) -> str:
    rows: list[tuple[str, int, str]] = []
    old = new = 0
    for line in part.text.split("\n"):
        if line.startswith("@@"):
            hunk = _HUNK.match(line)
            old, new = (int(hunk[1]), int(hunk[2])) if hunk else (0, 0)
            rows += [("hunk", 0, "⋯")] if rows else []
            continue
        kind = {"+": "added", "-": "removed"}.get(line[:1], "same")
        rows.append((kind, old if kind == "removed" else new, escape(line)))
        old += bool(old) and kind != "added"
        new += bool(new) and kind != "removed"
    return lines(rows, "diff")


def listing(part: Part) -> str:
    items = (f"<li>{escape(line)}</li>" for line in strip_ansi(part.text).split("\n") if line.strip())
    return f'<ul class="items">{"".join(items)}</ul>'


def checklist(part: Part) -> str:
    items = (
        f'<li data-state="{_STATES.get(line[0], "open")}">{escape(line[1:])}</li>'
        for line in part.text.split("\n")
        if line
    )
    return f'<ul class="checklist">{"".join(items)}</ul>'


def image(part: Part) -> str:
    """Empty unless the image itself is in the log."""
    if part.language not in _IMAGE_TYPES or len(part.text) > MAX_IMAGE_CHARS or not _BASE64.fullmatch(part.text):
        return ""
    return f'<img alt="{part.language}" src="data:{part.language};base64,{part.text}">'


PLAIN_FORMS: dict[str, Callable[[Part], str]] = {
    "text": text,
    "terminal": lambda part: terminal(part.text),
    "diff": diff,
    "list": listing,
    "checklist": checklist,
    "image": image,
}
