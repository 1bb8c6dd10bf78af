"""Which of the known sessions a selection means."""

import re
import unicodedata
from collections import defaultdict
from sqlite3 import Connection
from typing import get_args

from watcher.base.errors import Refusal
from watcher.history.reports.periods import ALL_SLOTS, slots_of
from watcher.history.reports.stored_sessions import AMONG, COUNTS, Known, listed
from watcher.history.scan.statuses import status_of
from watcher.model.paths import identity
from watcher.model.preview import one_line
from watcher.wire.enums import SessionStatus
from watcher.wire.history import Choices, Selection

_MAX_CHOICES, _FILES_LISTED = 500, 5
_IN_SLOTS = "slot >= :first AND slot < :end"
_COUNTED = f"{_IN_SLOTS} AND {COUNTS}"


def folded(text: str) -> str:
    """macOS keeps an accent apart where others compose it, and Windows has its own slash."""
    return (text if text.isascii() else unicodedata.normalize("NFC", text)).casefold().replace("\\", "/")


def _is_project(project: str, wanted: str) -> bool:
    """`wanted`: its path, or the end of that."""
    path, wanted = folded(identity(project)), folded(identity(wanted))
    return path == wanted or (not re.match(r"/|\w:", wanted) and path.endswith("/" + wanted))


def models_named(db: Connection, wanted: str) -> list[str]:
    """That model, or else all whose names hold the words."""
    models = [model for (model,) in db.execute("SELECT DISTINCT model FROM tariffs")]
    return [wanted] if wanted in models else [model for model in models if folded(wanted) in folded(model)]


def changed_files(db: Connection, words: str) -> dict[int, list[str]]:
    """By session, a few of the changed files whose paths hold the words."""
    wanted, found = folded(words.strip().removeprefix("./")), defaultdict[int, list[str]](list)
    for session, path in db.execute("SELECT DISTINCT session, path FROM calls WHERE path IS NOT NULL"):
        if wanted in folded(path) and len(found[session]) < _FILES_LISTED:
            found[session].append(one_line(path, 1000))
    return found


def select(db: Connection, sessions: list[Known], selection: Selection) -> list[Known]:
    """With a status, the sessions must have been judged."""
    slots = slots_of(selection)
    given = {"first": slots.start, "end": slots.stop, "branch": selection.branch, "tool": selection.tool}
    queries = [f"SELECT DISTINCT session FROM slots WHERE {_IN_SLOTS}"] * (slots != ALL_SLOTS)
    queries += ["SELECT session FROM branches WHERE branch = :branch"] * bool(selection.branch)
    queries += [f"SELECT session FROM tool_sums WHERE tool = :tool AND {_COUNTED}"] * bool(selection.tool)
    if selection.model:
        given["among"] = listed(models_named(db, selection.model))
        used = f"tariff IN (SELECT id FROM tariffs WHERE model {AMONG})"
        queries.append(f"SELECT DISTINCT session FROM token_sums WHERE {used} AND {_COUNTED}")
    allowed = [{session for (session,) in db.execute(query, given)} for query in queries]
    for ids in (*allowed, *([changed_files(db, selection.file)] if selection.file else [])):
        sessions = [known for known in sessions if known.id in ids]
    if selection.project:
        folders = {folder for known in sessions for folder in (known.project, known.cwd)}
        fitting = {folder for folder in folders if _is_project(folder, selection.project)}
        sessions = [known for known in sessions if known.project in fitting or known.cwd in fitting]
    if selection.status:
        if selection.status not in (statuses := get_args(SessionStatus)):
            raise Refusal(f"unknown status {selection.status[:40]!r}; give one of {', '.join(statuses)}")
        sessions = [known for known in sessions if status_of(known)["status"] == selection.status]
    return [known for known in sessions if known.is_pinned] if selection.pinned else sessions


def choices(db: Connection, sessions: list[Known], project: str) -> Choices:
    """The most recently used first. The branches are those of the project."""
    within = {"among": listed(known.id for known in select(db, sessions, Selection(project)))}
    branches = f"""
        SELECT branches.branch FROM branches JOIN sessions ON id = session WHERE +session {AMONG}
        GROUP BY 1 ORDER BY max(ended) DESC LIMIT {_MAX_CHOICES}
    """
    models = f"""
        SELECT model FROM tariffs WHERE model <> '' AND id IN (SELECT tariff FROM token_sums WHERE +session {AMONG})
        GROUP BY 1 ORDER BY max(day) DESC LIMIT {_MAX_CHOICES}
    """
    return {
        "projects": list(dict.fromkeys(known.project for known in sessions))[:_MAX_CHOICES],
        "branches": [branch for (branch,) in db.execute(branches, within)],
        "models": [model for (model,) in db.execute(models, within)],
    }
