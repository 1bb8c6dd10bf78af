"""A session's receipt as Markdown: alone for `watcher show`, or with its prompts for a pull request."""

from typing import IO

from watcher.export.context import ExportContext
from watcher.index.clock import NEVER
from watcher.index.nodes import QUERY
from watcher.model.markdown import code_span
from watcher.model.paths import last_name
from watcher.model.preview import whole_words
from watcher.model.steps import Prompt
from watcher.receipts.wording import dollars_in_words, receipt_block
from watcher.sessions.projects import project_of
from watcher.views.texts import text_of

# A description stays within a few kB: it has the first prompts and the last, each cut short.
_FIRST_PROMPTS, _LAST_PROMPTS = 5, 5
_PROMPT_CHARS = 300


def receipt_markdown(context: ExportContext) -> str:
    session = context.moment.session
    entry = context.originals.reader.entry
    project = project_of(session.folders, entry.source, entry.path, entry.key.machine)
    program = session.dialect.name + (f" on {code_span(entry.key.machine)}" if entry.key.machine else "")
    places = [code_span(last_name(project)), code_span(session.branch), program]
    usd = context.cost["cost"]["estimate_usd"]
    note = ""
    # An excerpt's cost is that of its own turns, of which it is not known which were inherited.
    if usd is not None and context.inherited_usd and not context.excerpt:
        usd = max(0, usd - context.inherited_usd)
        inherited = dollars_in_words(context.inherited_usd)
        note = (
            f"\nThis is a fork. The list includes the work that it copied, whose {inherited} counts for the original.\n"
        )
    return receipt_block(code_span(context.title), places, context.receipt, usd) + "\n" + note


def _prompts(context: ExportContext) -> list[str]:
    """Gives what a person asked of the agent, without the turns that a rewind took back."""
    main = context.moment.session.main
    steps = ((node, main.step(node.span, node.step)) for node in main.nodes_of(QUERY) if node.abandoned == NEVER)
    texts = (text_of(main, node) for node, step in steps if not (isinstance(step, Prompt) and step.how == "local"))
    return list(filter(None, (whole_words(text, _PROMPT_CHARS) for text in texts)))


def write_receipt(context: ExportContext, out: IO[bytes]) -> None:
    lines = [f"- {code_span(prompt, _PROMPT_CHARS + 1)}" for prompt in _prompts(context)]
    if (left_out := len(lines) - _FIRST_PROMPTS - _LAST_PROMPTS) > 1:
        lines[_FIRST_PROMPTS:-_LAST_PROMPTS] = [f"- … {left_out:,} more"]
    prompts = "\n".join(["", "#### Prompts", "", *lines, ""]) if lines else ""
    out.write((receipt_markdown(context) + prompts).encode())
