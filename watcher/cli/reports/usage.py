"""`watcher usage` sums tokens and their estimated cost."""

import textwrap
from argparse import Namespace
from functools import partial
from typing import NamedTuple

from watcher.base.days import local_time
from watcher.cli.output import print_data, print_json, print_text, warn
from watcher.cli.reports.figures import compact, dollars, short_ids
from watcher.cli.reports.updating import say_none, selection_of, show_from_tokens
from watcher.cli.tables import Cell, Column, room, styled, table
from watcher.history.history import History
from watcher.history.reports.periods import zone_of
from watcher.history.reports.spending import tokens_in
from watcher.history.reports.spreadsheet import usage_csv
from watcher.history.reports.usage import skipped_lines, usage_rows
from watcher.history.reports.waste import avoidable_spend
from watcher.model.paths import last_name
from watcher.receipts.wording import counted, dollars_in_words
from watcher.wire.enums import UsageKey
from watcher.wire.history import Avoidable, Selection, Usage, UsageRow

_FIGURES = [
    Column("INPUT", is_number=True, spare=3),
    Column("CACHE WRITE", is_number=True, spare=5),
    Column("CACHE READ", is_number=True, spare=4),
    Column("OUTPUT", is_number=True, spare=2),
    Column("TOKENS", is_number=True, spare=1),
    Column("COST", is_number=True),
]


class _Report(NamedTuple):
    rows: list[UsageRow]
    total: Usage
    avoidable: Avoidable
    ids: list[str]  # of all sessions


def _cells(name: str, usage: Usage, style: str = "") -> list[Cell]:
    counts = (
        usage["input_tokens"],
        usage["cache_creation_input_tokens"],
        usage["cache_read_input_tokens"],
        usage["output_tokens"],
        tokens_in(usage),
    )
    return [Cell(text, style) for text in (name, *map(compact, counts), dollars(usage))]


def _names(rows: list[UsageRow], by: UsageKey, selection: Selection, ids: list[str]) -> list[str]:
    """Returns the words for each row's first column."""
    keys = [row["key"] for row in rows]
    if by == "session":
        shorts = short_ids(ids)
        return [f"{shorts[row['key']]} {row.get('title')}" for row in rows]
    if by == "project" and len(set(names := list(map(last_name, keys)))) == len(keys):
        return names
    if by == "block":
        return [local_time(key, zone_of(selection)) for key in keys]
    return [key or "unknown" for key in keys]


def _footnote(total: Usage, avoidable: Avoidable, selection: Selection) -> str:
    sentences = ["Costs are estimates."]
    if avoidable["usd"]:
        paused = sum(cause["usd"] for cause in avoidable["causes"] if cause["cause"] == "pause")
        sentences.append(
            f"Rebuilding the cache in {counted(avoidable['requests'], 'request')} cost "
            f"{dollars_in_words(avoidable['usd'])} more than reading it, "
            f"{dollars_in_words(paused)} of that after pauses."
        )
    if total["unpriced_tokens"]:
        sentences.append(f"{total['unpriced_tokens']:,} tokens have no known price, and are not in the costs.")
    if selection.branch or selection.file:
        sentences.append("Matching sessions are counted in full, including their other work.")
    sentences.append(f"Time zone: {selection.zone}.")
    return " ".join(sentences)


def _report(selection: Selection, by: UsageKey, history: History) -> _Report:
    all_stored = history.sessions()
    sessions = history.select(all_stored, selection)
    if not sessions:
        say_none(history, selection)
    if skipped := skipped_lines(history.store.db, sessions):
        warn(f"damaged lines in these logs: {skipped:,}. Their tokens are not counted")
    with history.store.reading() as db:
        rows, total = usage_rows(db, all_stored, sessions, selection, by)
        return _Report(rows, total, avoidable_spend(db, sessions, selection), [stored.run_id for stored in all_stored])


def _show(arguments: Namespace, selection: Selection, report: _Report) -> None:
    rows, total, avoidable, ids = report
    by = arguments.by
    if arguments.json:
        print_json({"rows": rows, "total": total, "avoidable": avoidable})
    elif arguments.csv:
        print_data(usage_csv(rows, by).encode())
    else:
        lines = [*map(_cells, _names(rows, by, selection, ids), rows), _cells("Total", total, "bold")]
        print_text(table([Column(by.upper(), least=32 if by == "session" else 20), *_FIGURES], lines))
        print_text(styled(textwrap.fill(_footnote(total, avoidable, selection), room()), "dim"))


def usage(arguments: Namespace) -> None:
    selection = selection_of(arguments)
    report = partial(_report, selection, arguments.by)
    # Only the calls tell which files a session has changed.
    show_from_tokens(arguments, report, partial(_show, arguments, selection), needs_all=bool(selection.file))
