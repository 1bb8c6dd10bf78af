"""Finds the cards of one session that hold some words, for `watcher search`."""

from itertools import chain, islice

from watcher.analysis.needle import Needle
from watcher.analysis.search import search, searched_texts
from watcher.base.fields import iso
from watcher.sessions.catalog import Catalog
from watcher.sessions.grep import grep_stored
from watcher.sessions.session_reader import SessionReader
from watcher.sources.source import Entry
from watcher.views.cards import node_id
from watcher.views.session_at import SessionAt
from watcher.wire.history import Match


def matches_in(catalog: Catalog, entry: Entry, needle: Needle, most: int) -> list[Match]:
    """Indexes the session, since a card's id needs that. So it is for one that is known to hold the words."""
    stored = dict(filter(None, grep_stored(entry, needle)))
    reader = SessionReader(entry)
    reader.read_all()
    moment = SessionAt(reader.session)
    return [
        {
            "node_id": node_id(thread, node),
            "snippet": needle.excerpt(searched_texts(moment, thread, node)) or next(iter(stored.values()), ""),
            "timestamp": iso(node.time),
        }
        for thread, node in islice(chain.from_iterable(search(moment, needle, stored)), most)
    ]
