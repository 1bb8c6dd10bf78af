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
from watcher.model.parts import Part
from watcher.model.preview import one_line, without_controls
from watcher.views.agents import type_and_description
from watcher.views.cards import node_id
from watcher.views.parts import parts_of
from watcher.views.status import elapsed

_LABELS = {QUERY: "You", THINKING: "Thinking", MESSAGE: "{speaker}", END: "{speaker} (end of turn)", NOTICE: "Notice"}
_LANGUAGE = re.compile(r"[a-z0-9]{1,12}\Z")
_BREAKS = re.compile(r"\r\n?")
_BACKTICKS = re.compile("`+")
_MARKS = {"x": "[x] ", ">": "[>] ", "!": "[!] "}
# Renderers give up on deeper quotes.
_MAX_INDENT = 8


def _longest_run(text: str) -> int:
    return max(map(len, _BACKTICKS.findall(text)), default=0)


def _span(text: str) -> str:
    text = one_line(text)
    ticks = "`" * (_longest_run(text) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`" if text else ""


def _fenced(part: Part) -> str:
    if part.form == "image":
        return "*(an image)*"
    text = without_controls(_BREAKS.sub("\n", part.text)).strip("\n")
    if part.form == "checklist":
        text = "\n".join(_MARKS.get(line[:1], "[ ] ") + line[1:] for line in text.split("\n"))
    named = _LANGUAGE.search(part.language.lower()) if part.form == "code" else None
    language = named[0] if named else part.form if part.form in ("diff", "markdown") else "text"
    fence = "`" * max(3, _longest_run(text) + 1)
    return f"{fence}{language}\n{text}\n{fence}"


def _folded(summary: str, parts: list[Part]) -> str:
    return "\n\n".join([f"<details><summary>{escape(summary)}</summary>", *map(_fenced, parts), "</details>"])


def _card(context: ExportContext, thread: Thread, node: Node, zone: tzinfo | None, is_new_day: bool) -> str:
    card = context.cards.describe(context.moment, thread, node)
    time = (
        datetime.fromtimestamp(node.time / 1000, zone).strftime("%Y-%m-%d " * is_new_day + "%H:%M:%S · ")
        if node.time
        else ""
    )
    parts = [part for part in context.completed(parts_of(context.moment, thread, node)) if part.text.strip()]
    note = " · *abandoned*" if card.get("abandoned") else ""
    if tool := card.get("tool"):
        duration = elapsed(tool["duration_ms"]) if tool["duration_ms"] is not None else ""
        status = "**failed**" if tool["status"] == "error" else tool["status"]
        words = (_span(tool["name"]), _span(tool["argument"]), _span(tool["description"]), "·", status, duration)
        summary = one_line(tool["result"]["headline"], 100) if tool["result"] else ""
        line = f"{time}**{'Subagent' if node.kind == CHILD else 'Tool'}** {' '.join(filter(None, words))}{note}"
        return f"{line}\n\n{_folded(summary or 'Details', parts)}" if parts else line
    label = _LABELS[card["kind"]].format(speaker=context.moment.session.dialect.speaker)
    line = f"{time}**{label}**{note}"
    if node.kind in (THINKING, NOTICE):
        return f"{line}\n\n{_folded(one_line(card['preview'], 100), parts)}" if parts else f"{line} *(not recorded)*"
    return "\n\n".join([line, *map(_fenced, parts)])


def _header(context: ExportContext, zone: tzinfo | None) -> str:
    session, summary = context.moment.session, context.summary
    facts = [_span(session.project), _span(session.branch)]
    if began := session.main.first_time:
        facts.append(datetime.fromtimestamp(began / 1000, zone).astimezone(zone).strftime("%Y-%m-%d %H:%M (UTC%z)"))
    time = summary["time"]
    shares = {"model": time["model_ms"], "tools": time["tools_ms"], "waiting": time["waiting_ms"]}
    if not (context.excerpt and context.excerpt["messages_only"]):
        facts += [f"{name} {elapsed(millis)}" for name, millis in shares.items()]
        if (cost := summary["cost"])["usd"] is not None:
            facts.append(f"{'about ' * cost['estimated']}${cost['usd']:.2f}")
    if session.skipped_lines:
        facts.append(f"{session.skipped_lines} line{'s' * (session.skipped_lines > 1)} skipped")
    files = "\n".join(
        f"- {_span(file['path'])} +{file['added']} -{file['removed']}" for file in summary["files_changed"]
    )
    blocks = [f"# {_span(context.title)}", " · ".join(filter(None, facts)), *notes_of(context, _span)]
    blocks.append(files and f"## Files changed\n\n{files}")
    return "\n\n".join([*filter(None, blocks), "## Timeline"]) + "\n"


def write_markdown(context: ExportContext, out: IO[bytes]) -> None:
    moment, zone = context.moment, zone_named(context.zone or DEFAULT_CLOCK)
    out.write(_header(context, zone).encode())
    depths: dict[Thread, int] = {moment.session.main: 0}
    depth, alerts = 0, dict[str, list[str]]()
    for alert in context.alerts:
        alerts.setdefault(alert["node_id"], []).append(f"**Alert** {_span(alert['text'])}")
    day = None
    for thread, node in context.places("md"):
        before, day = day, day_of(node.time, zone) if node.time else day
        text = "\n\n".join(
            [_card(context, thread, node, zone, before not in (None, day)), *alerts.get(node_id(thread, node), ())]
        )
        shared = min(depth, depths.get(thread, depth))
        if thread not in depths:
            shared = depths.get(moment.topology.anchors[thread].parent, 0)
            depths[thread] = min(shared + 1, _MAX_INDENT)
            text = f"**Steps of** {' '.join(map(_span, type_and_description(moment, thread)))}\n\n{text}"
        depth = depths[thread] if thread.id != MAIN else 0
        quote = "> " * depth
        out.write(f"{('> ' * shared).rstrip()}\n{quote}{text.replace(chr(10), chr(10) + quote)}\n".encode())
