"""Finds sessions from words: first those that the index ranks, and then those that hold the words exactly.

The index has titles, prompts, messages, commands and paths. The exact search reads the logs, so it also covers tool
output, thinking and parts of words: first for the query as one phrase, and, if little is found, for each of its words.
Sessions that lack some of the words are listed only if nothing else is found.
"""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from watcher.analysis.needle import Needle
from watcher.analysis.search import search, searched_texts
from watcher.base.fields import iso
from watcher.base.pausable import at_once
from watcher.history.history import History
from watcher.history.reports.listing import describe_sessions
from watcher.history.reports.receipts import forks_among, receipts_of
from watcher.history.reports.selecting import changed_files, folded
from watcher.history.reports.stored_sessions import StoredSession
from watcher.history.words.query import Query, shows
from watcher.history.words.ranking import Ranker
from watcher.history.words.snippets import matches_of
from watcher.sessions.grep import grep_stored
from watcher.sessions.session_reader import SessionReader
from watcher.sessions.sifting import Excerpt, search_sessions
from watcher.sources.source import Entry
from watcher.views.cards import node_id
from watcher.views.session_at import SessionAt
from watcher.wire.history import FoundSession, HitDetails, Match, MatchedSession, Selection
from watcher.wire.limits import RECEIPT_LISTED

_PASSAGES_SHOWN = 3
_LEAST_ID_CHARS = 4
_SESSIONS_AT_ONCE = 50


class Limits(NamedTuple):
    """Limits bound a search. None is no bound."""

    sessions: int | None
    matches: int  # in each session
    ranked: int | None = None  # of the sessions, so that the exact search has room where many are ranked
    lists_exact_matches: bool = False  # in ranked sessions too, for which their logs are read


class RankedSessions:
    """These are the sessions that are found without reading a log, the best first."""

    def __init__(
        self, history: History, sessions: list[StoredSession], selection: Selection, query: Query, enough: int | None
    ) -> None:
        """If there are more than `enough`, some of the rest may be missing."""
        self._history = history
        self._selection = selection
        self._needle = query.needle
        by_id = {session.id: session for session in sessions}
        self._by_name = _matches_by_name(history, sessions, query.needle)
        self._rankings = Ranker(history.words, {one.id: one.ended for one in sessions}).rank(query, enough)
        self.is_partial = any(ranking.is_partial for ranking in islice(self._rankings.values(), 1))
        if self.is_partial and self._by_name:
            self.is_partial, self._rankings = False, {}
        by_run_id = (row_id for row_id in self._by_name if _has_id(by_id[row_id], query.needle))
        self.sessions = [by_id[row_id] for row_id in dict.fromkeys(chain(by_run_id, self._rankings, self._by_name))]
        self._put_originals_first()

    def _put_originals_first(self) -> None:
        """A fork is newer, so it ranks higher even for words that it has only copied. Its original then goes ahead."""
        leading = {one.id: one for one in self.sessions[:_SESSIONS_AT_ONCE] if one.id in self._rankings}
        for row_id, fork in forks_among(self._history.store.db, leading.values()).items():
            original = next((leading[one] for one in fork.originals if one in leading), None)
            if original is None or _has_id(leading[row_id], self._needle):
                continue
            place = self.sessions.index(leading[row_id])
            if place < self.sessions.index(original) and self._best_match(row_id) == self._best_match(original.id):
                self.sessions.remove(original)
                self.sessions.insert(place, original)

    def _best_match(self, row_id: int) -> list[Match]:
        ranking = self._rankings[row_id]
        return list(matches_of(self._history.words, ranking.terms, ranking.examples(row_id)[:1]).values())

    def described(self, sessions: list[StoredSession]) -> list[MatchedSession]:
        rankings = {one.id: self._rankings[one.id] for one in sessions if one.id in self._rankings}
        examples = {row_id: ranking.examples(row_id)[:_PASSAGES_SHOWN] for row_id, ranking in rankings.items()}
        terms = list(dict.fromkeys(term for ranking in rankings.values() for term in ranking.terms))
        passages = matches_of(self._history.words, terms, list(chain(*examples.values())))
        matches = {
            one.id: _distinct([passages[row_id] for row_id in examples.get(one.id, ()) if row_id in passages])
            or self._by_name.get(one.id, [])
            for one in sessions
        }
        return _described(self._history, sessions, self._selection, self._needle, matches, self.is_partial)


def _distinct(matches: list[Match]) -> list[Match]:
    """Leaves out a title that only repeats a prompt, which has a step to open."""
    of_steps = {match["snippet"] for match in matches if match["node_id"]}
    return [match for match in matches if match["node_id"] or match["snippet"] not in of_steps]


def _has_id(session: StoredSession, needle: Needle) -> bool:
    return len(needle.text) >= _LEAST_ID_CHARS and session.run_id.lower().startswith(needle.text)


def _matches_by_name(history: History, sessions: list[StoredSession], needle: Needle) -> dict[int, list[Match]]:
    """Looks where the exact search of logs does not: in ids, titles, and the files that deleted sessions changed."""
    files = changed_files(history.store.db, needle.text, [session.id for session in sessions if not session.entry])
    wanted = folded(needle.text)
    found: dict[int, list[Match]] = {}
    for session in sessions:
        if not (
            wanted in folded(f"{session.name or ''} {session.logged_title} {session.run_id}") or session.id in files
        ):
            continue
        texts = [title for title in (session.name, session.logged_title) if title and wanted in folded(title)]
        texts += files.get(session.id, ())
        if _has_id(session, needle):
            texts.append(session.run_id)
        if texts:
            found[session.id] = [
                Match(node_id=None, snippet=text, timestamp=None, words=[needle.text]) for text in texts
            ]
    return found


def _described(
    history: History,
    sessions: list[StoredSession],
    selection: Selection,
    needle: Needle,
    matches: Mapping[int, list[Match]],
    is_partial: bool = False,
) -> list[MatchedSession]:
    db = history.store.db
    history.judge_missing(sessions)
    rows = describe_sessions(history, sessions, selection, changed_files(db, needle.text, matches.keys()))
    return [
        {**row, "matches": matches[one.id], "capped": False, "partial": is_partial}
        for one, row in zip(sessions, rows, strict=True)
    ]


def _matches_in(entry: Entry, needle: Needle, most: int) -> list[Match]:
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
            "words": [needle.text],
        }
        for thread, node in islice(chain.from_iterable(search(moment, needle, in_stored_outputs)), most)
    ]


def _exact_matches(
    history: History, sessions: Collection[StoredSession], needles: list[Needle], most: int
) -> Iterator[tuple[StoredSession, list[Match]]]:
    """Yields each session whose logs hold all the needles, in their order, with up to `most` matches of the first."""
    by_entry = {session.entry: session for session in sessions if session.entry}
    for step in search_sessions(history.catalog, list(by_entry), needles) if by_entry and needles else ():
        if isinstance(step, Excerpt) and (matches := _matches_in(step.entry, needles[0], most)):
            yield by_entry[step.entry], matches


def _listed(
    history: History, ranked: RankedSessions, sessions: list[StoredSession], needle: Needle, limits: Limits
) -> Iterator[MatchedSession]:
    """Yields ranked sessions. Their exact matches come first, for which logs are read unless one is shown already."""
    for start in range(0, len(sessions), _SESSIONS_AT_ONCE):
        some = sessions[start : start + _SESSIONS_AT_ONCE]
        at_once(history.judge(some))
        rows = dict(zip(some, ranked.described(some), strict=True))
        unshown = [one for one, row in rows.items() if limits.lists_exact_matches or not shows(row["matches"], needle)]
        for session, exact in _exact_matches(
            history, () if ranked.is_partial else unshown, [needle], limits.matches + 1
        ):
            cards = {match["node_id"] for match in exact}
            row = rows[session]
            row["matches"] = exact + [one for one in row["matches"] if one["node_id"] and one["node_id"] not in cards]
        yield from rows.values()


def details_of(history: History, sessions: list[StoredSession]) -> dict[int, HitDetails]:
    receipts = receipts_of(history.store.db, sessions, Selection(), RECEIPT_LISTED)
    forks = forks_among(history.store.db, sessions)
    return {row_id: {"receipt": receipt, "is_fork": row_id in forks} for row_id, receipt in receipts.items()}


def found_sessions(
    history: History, sessions: list[StoredSession], selection: Selection, query: Query, limits: Limits
) -> Iterator[FoundSession]:
    """Yields what a search of these sessions finds. Call `History.update_words` first."""
    needle = query.needle
    ranked = RankedSessions(history, sessions, selection, query, limits.ranked or limits.sessions)

    def found_in_logs(needles: list[Needle], listed: set[StoredSession]) -> Iterator[MatchedSession]:
        others = [session for session in sessions if session not in listed]
        for session, matches in _exact_matches(history, others, needles, limits.matches + 1):
            listed.add(session)
            at_once(history.judge([session]))
            yield from _described(history, [session], selection, needle, {session.id: matches})

    def found_in_order() -> Iterator[MatchedSession]:
        first = [] if ranked.is_partial else ranked.sessions[: limits.ranked][: limits.sessions]
        yield from _listed(history, ranked, first, needle, limits)
        listed = set(first)
        yield from found_in_logs([needle], listed)
        yield from found_in_logs(query.needles_apart(len(listed)), listed)
        if not listed:
            yield from _listed(history, ranked, ranked.sessions[: limits.ranked][: limits.sessions], needle, limits)

    by_run_id = {session.run_id: session for session in sessions}
    for found in islice(found_in_order(), limits.sessions):
        session = by_run_id[found["run_id"]]
        details = details_of(history, [session])[session.id]
        is_capped = len(found["matches"]) > limits.matches
        yield {**found, "matches": found["matches"][: limits.matches], "capped": is_capped, **details}
