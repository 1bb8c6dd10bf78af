"""`watcher ls` lists past sessions."""

import sys
from argparse import Namespace
from datetime import tzinfo
from operator import itemgetter
from typing import NamedTuple

from watcher.base.days import local_time
from watcher.cli.output import print_data, print_json, print_text
from watcher.cli.reports.figures import dollars, short_ids
from watcher.cli.reports.updating import (
    as_shares,
    finish,
    say_none,
    selection_of,
    show_from_tokens,
    with_progress,
)
from watcher.cli.tables import Cell, Column, table
from watcher.history.history import History
from watcher.history.reports.listing import describe_sessions
from watcher.history.reports.periods import zone_of
from watcher.history.reports.spending import tokens_in
from watcher.history.reports.spreadsheet import as_csv
from watcher.history.reports.stored_sessions import StoredSession
from watcher.model.paths import last_name
from watcher.views.status import status_word
from watcher.wire.history import PastSession, Selection
from watcher.wire.machines import THIS_MACHINE

_ROWS_ON_A_TERMINAL = 30
_PROGRAM = Column("PROGRAM", spare=4)
_MACHINE = Column("MACHINE", least=8, spare=1)
_COLUMNS = [
    Column("ID", least=12),
    Column("UPDATED", spare=2),
    Column("STATUS", spare=1),
    _MACHINE,
    _PROGRAM,
    Column("PROJECT", least=10, spare=3),
    Column("BRANCH", least=10, spare=5),
    Column("MODEL", spare=6),
    Column("COST", is_number=True, spare=4),
    Column("TITLE", least=18),
]
_STYLES = {"needs_you": "yellow", "stalled": "yellow", "working": "blue", "failed": "red", "done": "dim"}
CSV_SESSION = ["run_id", "title", "project", "branch"]
_CSV_OF_LS = [
    *CSV_SESSION,
    "model",
    "status",
    "started_at",
    "updated_at",
    "cost_usd",
    "pinned",
    "deleted",
    "kept",
    "program",
    "machine",
]


def _cells(session: PastSession, short_id: str, zone: tzinfo | None) -> list[Cell]:
    status = "deleted" if session["deleted"] else status_word(session).lower()
    model = (session["model"] or "").removeprefix("claude-")
    if model[-8:].isdecimal():  # the day of its release, as in -20260302
        model = model[:-9]
    marks = ("[pinned] " if session["pinned"] else "") + ("[kept] " if session["kept"] else "")
    return [
        Cell(short_id, "dim"),
        Cell(local_time(session["updated_at"], zone)),
        Cell(status, _STYLES[session["status"]]),
        Cell(session["machine"] or THIS_MACHINE),
        Cell(session["program"]),
        Cell(last_name(session["project"])),
        Cell(session["branch"] or ""),
        Cell(model),
        Cell(dollars(session["usage"]) if tokens_in(session["usage"]) else ""),
        Cell(marks + session["title"]),
    ]


def selected(history: History, all_stored: list[StoredSession], selection: Selection) -> list[StoredSession]:
    if selection.status:
        with_progress("Reading statuses", as_shares(history.judge(all_stored), len(all_stored)))
    return history.select(all_stored, selection)


def _row_limit(arguments: Namespace) -> int | None:
    """Returns how many sessions to list, or None for all."""
    if arguments.limit is not None:
        return arguments.limit or None
    is_for_a_person = sys.stdout.isatty() and not (arguments.json or arguments.csv)
    return _ROWS_ON_A_TERMINAL if is_for_a_person else None


def sessions_table(rows: list[PastSession], all_stored: list[StoredSession], selection: Selection) -> str:
    ids = short_ids(stored.run_id for stored in all_stored)
    zone = zone_of(selection)
    has_several_programs = len({stored.program for stored in all_stored}) > 1
    is_wanted = {_PROGRAM: has_several_programs, _MACHINE: any(stored.machine for stored in all_stored)}
    shown = [index for index, column in enumerate(_COLUMNS) if is_wanted.get(column, True)]
    pick = itemgetter(*shown)
    return table(pick(_COLUMNS), [pick(_cells(row, ids[row["run_id"]], zone)) for row in rows])


class _Listing(NamedTuple):
    rows: list[PastSession]
    fitting: int  # how many sessions fit the filters
    all_stored: list[StoredSession]


def ls(arguments: Namespace) -> None:
    selection = selection_of(arguments)
    limit = _row_limit(arguments)

    def find(history: History) -> _Listing:
        all_stored = history.sessions()
        sessions = selected(history, all_stored, selection)
        if finish(history, sessions[:limit]):
            all_stored = history.sessions()
            sessions = selected(history, all_stored, selection)
        if not sessions:
            say_none(history, selection)
        shown = sessions[:limit]
        with_progress("Reading statuses", as_shares(history.judge(shown, arguments.json), len(shown)))
        return _Listing(describe_sessions(history, shown, selection), len(sessions), all_stored)

    def show(listing: _Listing) -> None:
        rows = listing.rows
        if arguments.json:
            print_json({"sessions": rows})
        elif arguments.csv:
            print_data(as_csv(_CSV_OF_LS, rows).encode())
        elif rows:
            print_text(sessions_table(rows, listing.all_stored, selection))
            if listing.fitting > len(rows):
                print(f"{listing.fitting - len(rows):,} more; --limit 0 lists all", file=sys.stderr)

    lists_all = limit is None and selection == Selection(zone=selection.zone)
    show_from_tokens(arguments, find, show, needs_all=lists_all or bool(selection.file))
