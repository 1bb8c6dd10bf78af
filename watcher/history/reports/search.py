"""Finds the cards of one session that hold some words, for `watcher search`."""

from itertools import chain, islice

from watcher.analysis.needle import Needle
from watcher.analysis.search import search, searched_texts
from watcher.base.fields import iso
from watcher.sessions.grep import grep_stored
from watcher.sessions.session_reader import SessionReader
from watcher.sources.source import Entry
from watcher.views.cards import node_id
from watcher.views.session_at import SessionAt
from watcher.wire.history import Match


def matches_in(entry: Entry, needle: Needle, most: int) -> list[Match]:
    """Gives the first matches. A card's id needs the session's index, so ask only of one known to hold the words."""
    in_stored_outputs = dict(filter(None, grep_stored(entry, needle)))
    reader = SessionReader(entry)
    reader.read_all()
    moment = SessionAt(reader.session)
    # A card whose words are only in an output that was moved to a file has no excerpt of its own.
    fallback_snippet = next(iter(in_stored_outputs.values()), "")
    return [
        {
            "node_id": node_id(thread, node),
            "snippet": needle.excerpt(searched_texts(moment, thread, node)) or fallback_snippet,
            "timestamp": iso(node.time),
        }
        for thread, node in islice(chain.from_iterable(search(moment, needle, in_stored_outputs)), most)
    ]
