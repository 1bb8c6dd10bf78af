"""Picks the stored sessions that a selection means, and lists what there is to select by."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from sqlite3 import Connection

from watcher.base.errors import Refusal
from watcher.history.database.sql_parts import AMONG, IS_COUNTED, json_list
from watcher.history.reports.periods import ALL_SLOTS, slots_of
from watcher.history.reports.stored_sessions import StoredSession
from watcher.history.scan.statuses import status_of
from watcher.model.paths import identity
from watcher.model.preview import one_line
from watcher.sources.registry import program_named
from watcher.views.status import status_word
from watcher.wire.enums import STATUS_FILTERS
from watcher.wire.history import Choices, Selection
from watcher.wire.machines import THIS_MACHINE

_MAX_CHOICES = 500
_FILES_LISTED = 5
_IN_SLOTS = "slot >= :first AND slot < :end"
_COUNTED_IN_SLOTS = f"{_IN_SLOTS} AND {IS_COUNTED}"


def folded(text: str) -> str:
    """Gives the form in which texts are compared. macOS keeps an accent apart, and Windows has its own slash."""
    return (text if text.isascii() else unicodedata.normalize("NFC", text)).casefold().replace("\\", "/")


def _is_project(project: str, wanted: str) -> bool:
    """Tells whether `wanted` is the project's path, or a relative path that it ends with."""
    path = folded(identity(project))
    wanted = folded(identity(wanted))
    is_absolute = re.match(r"/|\w:", wanted) is not None
    return path == wanted or (not is_absolute and path.endswith("/" + wanted))


def models_named(db: Connection, wanted: str) -> list[str]:
    """Gives the model of exactly that name, or else all whose names hold the words."""
    models = [model for (model,) in db.execute("SELECT DISTINCT model FROM tariffs")]
    return [wanted] if wanted in models else [model for model in models if folded(wanted) in folded(model)]


def changed_files(db: Connection, words: str, sessions: Iterable[int]) -> dict[int, list[str]]:
    """Gives, for the sessions with these row ids, a few of the changed files whose paths hold the words."""
    wanted = folded(words.strip().removeprefix("./"))
    paths: defaultdict[int, list[str]] = defaultdict(list)
    query = f"SELECT DISTINCT session, path FROM calls INDEXED BY edits WHERE path IS NOT NULL AND session {AMONG}"
    for session, path in db.execute(query, {"among": json_list(sessions)}):
        if wanted in folded(path) and len(paths[session]) < _FILES_LISTED:
            paths[session].append(one_line(path, 1000))
    return paths


def _has_status(session: StoredSession, wanted: str) -> bool:
    report = status_of(session)
    return wanted in (report["status"], status_word(report).lower())


def select(db: Connection, sessions: list[StoredSession], selection: Selection) -> list[StoredSession]:
    """Gives the sessions that fit the selection. If that names a status, they must have been judged before."""
    slots = slots_of(selection)
    parameters = {"first": slots.start, "end": slots.stop, "branch": selection.branch, "tool": selection.tool}
    queries = []
    if slots != ALL_SLOTS:
        queries.append(f"SELECT DISTINCT session FROM slots WHERE {_IN_SLOTS}")
    if selection.branch:
        queries.append("SELECT session FROM branches WHERE branch = :branch")
    if selection.tool:
        queries.append(f"SELECT session FROM tool_sums WHERE tool = :tool AND {_COUNTED_IN_SLOTS}")
    if selection.model:
        parameters["among"] = json_list(models_named(db, selection.model))
        is_of_model = f"tariff IN (SELECT id FROM tariffs WHERE model {AMONG})"
        queries.append(f"SELECT DISTINCT session FROM token_sums WHERE {is_of_model} AND {_COUNTED_IN_SLOTS}")
    for query in queries:
        ids = {row_id for (row_id,) in db.execute(query, parameters)}
        sessions = [session for session in sessions if session.id in ids]
    if selection.file:
        files = changed_files(db, selection.file, (session.id for session in sessions))
        sessions = [session for session in sessions if session.id in files]
    if selection.project:
        folders = {folder for session in sessions for folder in (session.project, session.cwd)}
        fitting = {folder for folder in folders if _is_project(folder, selection.project)}
        sessions = [session for session in sessions if session.project in fitting or session.cwd in fitting]
    if selection.program:
        program = program_named(selection.program)
        sessions = [session for session in sessions if session.program == program]
    if selection.machine:
        sessions = [one for one in sessions if folded(one.machine or THIS_MACHINE) == folded(selection.machine)]
    if selection.status:
        if selection.status not in STATUS_FILTERS:
            raise Refusal(f"unknown status {selection.status[:40]!r}; give one of {', '.join(STATUS_FILTERS)}")
        sessions = [session for session in sessions if _has_status(session, selection.status)]
    return [session for session in sessions if session.is_pinned] if selection.pinned else sessions


def choices(db: Connection, sessions: list[StoredSession], project: str) -> Choices:
    """Lists all projects and programs, and the branches and models of this project, the most recently used first."""
    in_project = {"among": json_list(session.id for session in select(db, sessions, Selection(project)))}
    branches = f"""
        SELECT branches.branch FROM branches JOIN sessions ON id = session WHERE +session {AMONG}
        GROUP BY 1 ORDER BY max(ended) DESC LIMIT {_MAX_CHOICES}
    """
    models = f"""
        SELECT model FROM tariffs WHERE model <> '' AND id IN (SELECT tariff FROM token_sums WHERE +session {AMONG})
        GROUP BY 1 ORDER BY max(day) DESC LIMIT {_MAX_CHOICES}
    """
    return {
        "projects": list(dict.fromkeys(session.project for session in sessions))[:_MAX_CHOICES],
        "programs": sorted({session.program for session in sessions}),
        "machines": sorted({session.machine or THIS_MACHINE for session in sessions}),
        "branches": [branch for (branch,) in db.execute(branches, in_project)],
        "models": [model for (model,) in db.execute(models, in_project)],
    }
