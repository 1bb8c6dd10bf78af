"""Each session's status, as the board judges it. It is stored once time alone can no longer change it."""

from collections.abc import Iterable
from functools import cache
from typing import cast

import orjson

from watcher.alerts.finder import AlertFinder
from watcher.alerts.rules import Rules
from watcher.base.fields import Json, iso
from watcher.base.pausable import Work, at_once
from watcher.history.database.store import Store
from watcher.history.reports.stored_sessions import Known
from watcher.sessions.catalog import Catalog
from watcher.sessions.listings import is_recent, moment_now, read_ends
from watcher.sessions.liveness import Processes
from watcher.sessions.rows import current_state_of, fits_whole
from watcher.sessions.session_reader import SessionReader
from watcher.storage.rules_file import stored_rules
from watcher.views.session_at import SessionAt
from watcher.views.status import REASONS, session_status
from watcher.wire.limits import ALERTS_LISTED
from watcher.wire.sessions import CurrentState

_AT_ONCE = 200


def status_of(known: Known) -> CurrentState:
    stored = orjson.loads(known.status) if known.status else {}
    unknown: Json = {"live": False, "last_message": None, "pending": [], "alerts": [], "controllable": False}
    state = cast(CurrentState, unknown | stored)
    if stored and known.entry:
        return state
    state["live"], state["pending"] = False, []
    if not (stored and state["status"] in ("done", "failed") and state["cause"] != "your_turn"):
        # The log went before its end was seen.
        state.update({"status": "done", "reason": REASONS["left"], "cause": "left", "since": iso(known.ended)})
        state["facts"] = {}
    return state


def _current_state(reader: SessionReader, moment: SessionAt, rules: Rules) -> CurrentState:
    at_once((finder := AlertFinder(rules)).catch_up(moment, None))
    state = current_state_of(reader, moment, session_status(moment))
    state["alerts"] = finder.standing(moment)[-ALERTS_LISTED:]
    return state


def judge(store: Store, catalog: Catalog, sessions: Iterable[Known], stall_after: int, whole: bool) -> Work[None]:
    """`whole`: find a live session's alerts in all of its log, as the board does."""
    processes, judged, rules = Processes(catalog.roots), [], cache(stored_rules)
    processes.scan()
    for known in sessions:
        if (entry := known.entry) and (not known.is_judged or is_recent(entry, processes)):
            reader = read_ends(catalog, entry)
            entry.arrived = max(entry.arrived, reader.session.arrived)
            if whole and reader.session.partial and fits_whole(reader) and is_recent(entry, processes):
                (reader := SessionReader(entry)).read_all()
            before = known.status and status_of(known)
            report = _current_state(reader, moment_now(reader, processes, stall_after), rules())
            is_judged = not (is_recent(entry, processes) or reader.problem)
            if (
                is_judged != known.is_judged
                or not before
                or before["cause"] != report["cause"]
                or before["status"] != report["status"]
            ):
                judged.append(known)
            known.status, known.is_judged = orjson.dumps(report).decode(), is_judged
            if len(judged) == _AT_ONCE:
                _save(store, judged)
                judged = []
            yield
    _save(store, judged)


def _stored(known: Known) -> str:
    """Not the call that waits, which may hold a whole file. A live session is judged anew each time."""
    return orjson.dumps({**status_of(known), "pending": []}).decode()


def _save(store: Store, judged: list[Known]) -> None:
    if judged:
        with store.writing() as db:
            rows = ((_stored(known), known.is_judged, known.id, known.modified) for known in judged)
            db.executemany("UPDATE sessions SET (status, is_judged) = (?, ?) WHERE id = ? AND modified = ?", rows)
