"""The Markdown export. Log text stands only inside fences and code spans that it cannot close."""

import re
from datetime import datetime, tzinfo
from html import escape
from typing import IO

from watcher.base.days import day_of
from watcher.base.zones import DEFAULT_CLOCK, zone_named
from watcher.export.context import ExportContext
from watcher.export.notes import notes_of
from watcher.index.nodes import CHILD, END, MESSAGE, NOTICE, QUERY, THINKING, Node
from watcher.index.thread import MAIN, Thread
from watcher.model.markdown import code_span, most_backticks
from watcher.model.parts import Part
from watcher.model.preview import one_line, without_controls
from watcher.receipts.wording import counted, receipt_lines
from watcher.views.agents import type_and_description
from watcher.views.cards import node_id
from watcher.views.parts import parts_of
from watcher.views.status import elapsed

_LABELS = {QUERY: "You", THINKING: "Thinking", MESSAGE: "{speaker}", END: "{speaker} (end of turn)", NOTICE: "Notice"}
_LANGUAGE = re.compile(r"[a-z0-9]{1,12}\Z")
_LINE_BREAKS = re.compile(r"\r\n?")
_CHECKLIST_MARKS = {"x": "[x] ", ">": "[>] ", "!": "[!] "}
# Renderers give up on deeper quotes.
_MAX_INDENT = 8


def _language_of(part: Part) -> str:
    if part.form in ("diff", "markdown"):
        return part.form
    match = _LANGUAGE.search(part.language.lower()) if part.form == "code" else None
    return match[0] if match else "text"


def _fenced(part: Part) -> str:
    if part.form == "image":
        return "*(an image)*"
    text = without_controls(_LINE_BREAKS.sub("\n", part.text)).strip("\n")
    if part.form == "checklist":
        text = "\n".join(_CHECKLIST_MARKS.get(line[:1], "[ ] ") + line[1:] for line in text.split("\n"))
    fence = "`" * max(3, most_backticks(text) + 1)
    return f"{fence}{_language_of(part)}\n{text}\n{fence}"


def _folded(summary: str, parts: list[Part]) -> str:
    return "\n\n".join([f"<details><summary>{escape(summary)}</summary>", *map(_fenced, parts), "</details>"])


def _card(context: ExportContext, thread: Thread, node: Node, zone: tzinfo | None, is_new_day: bool) -> str:
    card = context.cards.describe(context.moment, thread, node)
    time_format = "%Y-%m-%d %H:%M:%S · " if is_new_day else "%H:%M:%S · "
    time = datetime.fromtimestamp(node.time / 1000, zone).strftime(time_format) if node.time else ""
    parts = [part for part in context.with_whole_outputs(parts_of(context.moment, thread, node)) if part.text.strip()]
    note = " · *rewound*" if card.get("abandoned") else ""
    if tool := card.get("tool"):
        duration = elapsed(tool["duration_ms"]) if tool["duration_ms"] is not None else ""
        status = "**failed**" if tool["status"] == "error" else tool["status"]
        call = code_span(tool["name"]), code_span(tool["argument"]), code_span(tool["description"])
        words = (*call, "·", status, duration)
        summary = one_line(tool["result"]["headline"], 100) if tool["result"] else ""
        line = f"{time}**{'Subagent' if node.kind == CHILD else 'Tool'}** {' '.join(filter(None, words))}{note}"
        return f"{line}\n\n{_folded(summary or 'Details', parts)}" if parts else line
    label = _LABELS[card["kind"]].format(speaker=context.moment.session.dialect.speaker)
    line = f"{time}**{label}**{note}"
    if node.kind in (THINKING, NOTICE):
        return f"{line}\n\n{_folded(one_line(card['preview'], 100), parts)}" if parts else f"{line} *(not recorded)*"
    return "\n\n".join([line, *map(_fenced, parts)])


def _header(context: ExportContext, zone: tzinfo | None) -> str:
    blocks = [f"# {code_span(context.title)}"]
    if facts := _facts(context, zone):
        blocks.append(" · ".join(facts))
    blocks += notes_of(context, code_span)
    if lines := receipt_lines(context.summary["receipt"], code_span):
        blocks += "## Receipt", "\n".join(f"- {line}" for line in lines)
    if files := context.summary["files_changed"]:
        rows = (f"- {code_span(file['path'])} +{file['added']} -{file['removed']}" for file in files)
        blocks += "## Files changed", "\n".join(rows)
    blocks.append("## Timeline")
    return "\n\n".join(blocks) + "\n"


def _facts(context: ExportContext, zone: tzinfo | None) -> list[str]:
    """Gives the phrases of the line under the title."""
    session = context.moment.session
    facts = [code_span(session.project), code_span(session.branch)]
    if began := session.main.first_time:
        facts.append(datetime.fromtimestamp(began / 1000, zone).astimezone(zone).strftime("%Y-%m-%d %H:%M (UTC%z)"))
    if not (context.excerpt and context.excerpt["messages_only"]):
        time = context.summary["time"]
        shares = {"model": time["model_ms"], "tools": time["tools_ms"], "waiting": time["waiting_ms"]}
        facts += [f"{name} {elapsed(millis)}" for name, millis in shares.items()]
        cost = context.summary["cost"]
        if cost["usd"] is not None:
            dollars = f"${cost['usd']:.2f}"
            facts.append(f"about {dollars}" if cost["estimated"] else dollars)
    if skipped := session.skipped_lines:
        facts.append(f"{counted(skipped, 'line')} skipped")
    return [fact for fact in facts if fact]


def write_markdown(context: ExportContext, out: IO[bytes]) -> None:
    """Writes the header and then each card. A subagent's cards stand in a quote, one level deeper than its parent's."""
    moment = context.moment
    zone = zone_named(context.zone or DEFAULT_CLOCK)
    out.write(_header(context, zone).encode())
    alerts_by_node: dict[str, list[str]] = {}
    for alert in context.alerts:
        alerts_by_node.setdefault(alert["node_id"], []).append(f"**Alert** {code_span(alert['text'])}")
    depths: dict[Thread, int] = {moment.session.main: 0}
    depth = 0
    day = None
    for thread, node in context.places("md"):
        previous_day = day
        if node.time:
            day = day_of(node.time, zone)
        card = _card(context, thread, node, zone, is_new_day=previous_day not in (None, day))
        text = "\n\n".join([card, *alerts_by_node.get(node_id(thread, node), ())])
        # The blank line before a card carries on the quotes that it shares with the last one, and ends the others.
        if thread in depths:
            shared_depth = min(depth, depths[thread])
        else:
            shared_depth = depths.get(moment.topology.anchors[thread].parent, 0)
            depths[thread] = min(shared_depth + 1, _MAX_INDENT)
            text = f"**Steps of** {' '.join(map(code_span, type_and_description(moment, thread)))}\n\n{text}"
        depth = depths[thread] if thread.id != MAIN else 0
        blank_line = ("> " * shared_depth).rstrip()
        quote = "> " * depth
        quoted_text = quote + text.replace("\n", "\n" + quote)
        out.write(f"{blank_line}\n{quoted_text}\n".encode())
