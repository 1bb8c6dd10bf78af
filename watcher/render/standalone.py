"""This module builds the page as one file that needs no server, for the HTML export."""

import re
from base64 import b64encode
from hashlib import sha256

import orjson

from watcher.render.modules import modules_of, sheets_of, source, with_named_imports
from watcher.render.page import framed

_ENTRY = "app/exported-main.js"
# This matches a comment on lines of its own. Comments are much of the code, and of no use in an export.
_COMMENT = re.compile(r"^ *(?://[^\n]*|/\*\*(?:(?!\*/).)*\*/)\n", re.MULTILINE | re.DOTALL)


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _inlined(name: str) -> str:
    code = with_named_imports(name) if name.startswith("vendor/") else _COMMENT.sub("", with_named_imports(name))
    return "data:text/javascript;base64," + b64encode(code.encode()).decode()


def standalone_page(zone: str) -> tuple[str, str]:
    """Return the HTML that goes before a session's data, and the HTML that goes after it."""
    modules = modules_of(_ENTRY)
    imports = orjson.dumps({"imports": {f"web/{name}": _inlined(name) for name in modules}}).decode()
    styles = "\n".join(map(source, sheets_of(modules)))
    start = f'import "web/{_ENTRY}";'
    scripts = f"data: {_digest(imports)} {_digest(start)}"
    policy = f"default-src 'none'; script-src {scripts}; style-src {_digest(styles)}; img-src data:"
    head = [
        f'<meta http-equiv="content-security-policy" content="{policy}">',
        f"<!--\nThis file holds these libraries.\n\n{source('vendor/preact.LICENSES.txt')}-->",
        f"<style>{styles}</style>",
        f'<script type="importmap">{imports}</script>',
        f'<script type="module">{start}</script>',
    ]
    before, closing, after = framed(zone, "\n".join(head)).rpartition("</body>")
    return before, closing + after
