"""Finds the log that a SESSION on the command line stands for: a path, an id, the start of one, or `latest`."""

import heapq
import os
import unicodedata
from argparse import Namespace
from collections.abc import Collection

from watcher.base.command_lines import command_line
from watcher.base.errors import Refusal
from watcher.base.pausable import at_once
from watcher.sessions.catalog import Catalog
from watcher.sessions.listings import read_ends
from watcher.sources.roots import default_roots, named_log, named_root, places_of
from watcher.sources.source import LOG_SUFFIXES, Entry, Root
from watcher.storage.kept import copy_of, original_of

LATEST = "latest"
# Copying a folder gives every log a new mtime, so among the newest files the records' own times decide.
_NEWEST_ASKED, _NAMED = 20, 3


def roots_of(arguments: Namespace) -> list[Root]:
    return list(dict.fromkeys(map(named_root, arguments.logs))) or default_roots()


def scanned(roots: list[Root], with_copies: bool = True) -> Catalog:
    at_once((catalog := Catalog(roots, with_copies)).scan())
    return catalog


def is_path(words: str) -> bool:
    """Returns whether the words name a file. A session's folder bears its id, and must not hide that id."""
    return os.path.isfile(words) or words.endswith(LOG_SUFFIXES) or words.startswith((".", "~")) or os.sep in words


def log_at(path: str) -> Root:
    """Returns the root for a log's path, whether or not the log is still there."""
    return Root(original_of(os.path.abspath(os.path.expanduser(path))), is_log=True)


def id_named(words: str, ids: Collection[str], roots: list[Root]) -> str:
    wanted = unicodedata.normalize("NFKC", words).strip().lower()
    exact = [words] if words in ids else [one for one in ids if one.lower() == wanted]
    fitting = exact or sorted(one for one in ids if wanted and one.lower().startswith(wanted))
    if len(fitting) > 1:
        some = ", ".join(fitting[:_NAMED])
        if len(fitting) > _NAMED:
            some += ", …"
        raise Refusal(f"{words} is the start of {len(fitting)} sessions' ids: {some}")
    if not fitting:
        where = ", ".join(places_of(roots))
        raise Refusal(f"{words!r} is not a file or a session id in {where}; `watcher ls` lists sessions")
    return fitting[0]


def _latest(catalog: Catalog) -> Entry:
    newest = heapq.nlargest(_NEWEST_ASKED, catalog.entries.values(), key=lambda entry: entry.stamp.mtime_ns)
    sessions = ((entry, read_ends(catalog, entry).session) for entry in newest)
    ends = {entry: session.last for entry, session in sessions if session.main.nodes}
    if not ends:
        raise Refusal(f"there is no session in {', '.join(places_of(catalog.roots))} yet")
    return max(ends, key=ends.__getitem__)


def named_entry(words: str, catalog: Catalog) -> Entry:
    """Returns the session that the words name, among those of the catalog."""
    if is_path(words):
        if entry := catalog.by_path.get(log_at(words).path):
            return entry
        to_see = command_line("watcher", words)
        raise Refusal(f"{words} is not among the logs that are watched; to see it, run: {to_see}")
    if words == LATEST and words not in catalog.entries:
        return _latest(catalog)
    return catalog.entries[id_named(words, catalog.entries, catalog.roots)]


def named_session(arguments: Namespace) -> Root:
    """Returns the log of the session that the arguments name, which need not exist if it has a kept copy."""
    words = arguments.session
    if is_path(words):
        is_only_kept = not os.path.exists((log := log_at(words)).path) and os.path.isfile(copy_of(log.path))
        return log if is_only_kept else named_log(words)
    catalog = scanned(roots_of(arguments))
    try:
        return Root(named_entry(words, catalog).place, is_log=True)
    except Refusal:
        if os.path.exists(words):
            return named_log(words)
        raise
