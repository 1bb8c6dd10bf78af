"""Every relative link in the project's Markdown leads to a file that exists, and to a heading in it."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def tokens_of(page: Path) -> list[Token]:
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors_of(page: Path) -> set[str]:
    """Gives the anchors that GitHub makes of the headings. A repeated one gets a number."""
    tokens = tokens_of(page)
    anchors = set()
    seen: Counter[str] = Counter()
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            words = "".join(child.content for child in tokens[place + 1].children or [])
            anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            anchors.add(f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor)
            seen[anchor] += 1
    return anchors


def broken_links(page: Path) -> list[str]:
    broken = []
    for token in tokens_of(page):
        for child in token.children or []:
            link = str(child.attrs.get("href") or child.attrs.get("src") or "")
            address = urlsplit(link)
            if not link or address.scheme:
                continue
            target = page.parent / unquote(address.path) if address.path else page
            if not target.exists() or (address.fragment and unquote(address.fragment) not in anchors_of(target)):
                broken.append(link)
    return broken


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page: Path) -> None:
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_found(tmp_path: Path) -> None:
    page = tmp_path / "page.md"
    page.write_text("# A `b`'s c\n\n[1](#a-bs-c) [2](page.md#gone) ![3](gone.png) [4](https://example.com/#x)\n")
    assert broken_links(page) == ["page.md#gone", "gone.png"]
