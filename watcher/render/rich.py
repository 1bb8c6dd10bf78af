"""This module renders Markdown and highlighted code.

Hostile text can make either take minutes, so the module runs as a worker process that the renderer can kill.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_cjk_friendly import cjk_friendly
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.util import ClassNotFound

from watcher.base.worker import run_worker
from watcher.model.parts import Part
from watcher.model.preview import strip_ansi
from watcher.render.plain import NumberedLine, numbered_lines

_FORMATTER = HtmlFormatter(nowrap=True, classprefix="t-")
_SCHEMES = ("http://", "https://", "mailto:")


@lru_cache(maxsize=256)
def _lexer(language: str) -> Lexer | None:
    for find in (get_lexer_by_name, get_lexer_for_filename):
        try:
            return find(language, stripnl=False)
        except ClassNotFound:
            continue
    return None


def _highlighted(code: str, language: str, _attributes: str = "") -> str:
    """Highlight code. `language` is the name of a language, or the path of a file."""
    lexer = _lexer(language.replace("\\", "/").rpartition("/")[2][-100:]) if language else None
    return highlight(code, lexer, _FORMATTER) if lexer else escape(code)


def _open_link(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    link = tokens[index]
    target = str(link.attrs.get("href", ""))
    is_web = target.lower().startswith(_SCHEMES)
    link.attrs = {"href": target, "target": "_blank", "rel": "noopener noreferrer"} if is_web else {"title": target}
    return str(renderer.renderToken(tokens, index, options, env))


def _open_cell(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """Turn a table cell's alignment into a class, because the content security policy forbids inline styles."""
    if style := tokens[index].attrs.pop("style", None):
        tokens[index].attrs["class"] = "align-" + str(style).partition(":")[2]
    return str(renderer.renderToken(tokens, index, options, env))


def _heading(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """A log's headings must not become the outline of the page."""
    return f'<p class="heading {tokens[index].tag}">' if tokens[index].nesting > 0 else "</p>"


_MARKDOWN = MarkdownIt("js-default", {"highlight": _highlighted, "breaks": True}).disable("image").use(cjk_friendly)
_RULES: dict[str, Callable[..., str]] = {
    "link_open": _open_link,
    "th_open": _open_cell,
    "td_open": _open_cell,
    "heading_open": _heading,
    "heading_close": _heading,
}
for _name, _rule in _RULES.items():
    _MARKDOWN.add_render_rule(_name, _rule)


def render_rich(part: Part) -> str:
    text = strip_ansi(part.text)
    if part.form == "markdown":
        return f'<div class="markdown">{_MARKDOWN.render(text)}</div>'
    html = _highlighted(text.replace("\r", ""), part.language).removesuffix("\n")
    if part.first_line:
        lines = enumerate(html.split("\n"), part.first_line)
        return numbered_lines((NumberedLine("", number, line) for number, line in lines), "code")
    return f'<pre class="code">{html}</pre>'


if __name__ == "__main__":
    run_worker(lambda part, reply: reply(render_rich(Part(**part))))
