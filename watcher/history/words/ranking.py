"""Ranks sessions by a query's terms, and picks the passages that show why.

Sessions with all the terms in one title or prompt come first. Those passages are a small part of the index, so where
they fill a page, as with common words, the rest is not read.
"""

import math
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from watcher.analysis.needle import Needle
from watcher.base.days import DAY_MS
from watcher.history.words.index import KIND_SHIFT, SESSION_OF_ID, Kind, WordIndex
from watcher.history.words.query import Query, Term
from watcher.history.words.text import shown_form

_WEIGHTS: dict[int, float] = {Kind.TITLE: 1.0, Kind.PROMPT: 0.9, Kind.MESSAGE: 0.55, Kind.PLACE: 0.5, Kind.COMMAND: 0.3}
# A word that only begins as the last term does counts for this share of a whole one.
_PREFIX_SHARE = 0.7
# A term gains this share each time that the number of its passages doubles, up to a limit.
_REPEAT_SHARE = 0.03
_MOST_REPEATS = 32
# Terms count again where one passage has them all, and again where at most this many words lie between them.
_TOGETHER_SHARE = 1.0
_NEAR_SHARE = 0.5
_NEAR_WORDS = 12
# The newest session gains this much, and one that is older by the half-life gains half of it.
_RECENCY = 0.08
_HALF_LIFE_MS = 30 * DAY_MS

# What one expression has found in each session: the id of a passage of the weightiest kind, that of one with a step to
# open or else the same again, and how many passages there are.
Findings = dict[int, tuple[int, int, int]]
_HAS_STEP = f"rowid >> {KIND_SHIFT} NOT IN ({Kind.TITLE}, {Kind.PLACE})"


class Ranking(NamedTuple):
    scores: dict[int, float]  # by the sessions' row ids
    terms: list[Term]
    together: list[Findings]  # of all terms in one passage, the closest first
    by_term: list[Findings]
    is_partial: bool = False  # the sessions lack some of the terms, since none has all

    def examples(self, session: int) -> list[int]:
        """Gives the ids of the passages that best show a session's terms: with all of them, or else with each."""
        together = [findings[session] for findings in self.together if session in findings]
        apart = [findings[session] for findings in sorted(self.by_term, key=len) if session in findings]
        best, of_steps, _ = zip(*together or apart, strict=True)
        return list(dict.fromkeys((*of_steps, *best)))


def _add(scores: dict[int, float], share: float, findings: Findings) -> None:
    for session in scores.keys() & findings.keys():
        passage_id, _, count = findings[session]
        repeats = 1 + _REPEAT_SHARE * math.log2(min(count, _MOST_REPEATS))
        scores[session] += share * _WEIGHTS[passage_id >> KIND_SHIFT] * repeats


class Ranker:
    """A ranker searches among some sessions. `ends` has the time at which each ended, by its row id."""

    def __init__(self, index: WordIndex, ends: Mapping[int, int]) -> None:
        self._index = index
        self._ends = ends

    def rank(self, query: Query, enough: int | None) -> dict[int, Ranking]:
        """Gives the sessions in their order, each with the ranking that placed it. It may stop beyond `enough`."""
        if not query.terms:
            return {}
        leading = self._in_order(self._by_titles_and_prompts(query.terms))
        if enough is not None and len(leading) > enough:
            return leading
        ranking = self._by_all_passages(query.terms)
        if (ranking.is_partial or not ranking.scores) and (pairs := query.in_pairs()) != query.terms:
            ranking = self._by_all_passages(pairs)
        return leading | {session: ranking for session in self._in_order(ranking) if session not in leading}

    def _in_order(self, ranking: Ranking) -> dict[int, Ranking]:
        ends, scores = self._ends, ranking.scores
        newest = max(map(ends.__getitem__, scores), default=0)

        def place(session: int) -> tuple[float, int]:
            return scores[session] + _RECENCY * 0.5 ** ((newest - ends[session]) / _HALF_LIFE_MS), ends[session]

        return dict.fromkeys(sorted(scores, key=place, reverse=True), ranking)

    def _find(self, expression: str, terms: list[Term], last_kind: Kind = Kind.COMMAND) -> Findings:
        """FTS5 stems every word and drops every sign, so the text of a match is checked for the exact terms."""
        needles = [Needle(term.text) for term in terms if term.is_exact]

        def has_exact_terms(indexed: str) -> bool:
            text = shown_form(indexed)
            return all(needle.is_in(text, is_markdown=True) for needle in needles)

        self._index.define("has_exact_terms", has_exact_terms)
        query = f"""
            SELECT {SESSION_OF_ID}, min(rowid), min(rowid) FILTER (WHERE {_HAS_STEP}), count(*)
            FROM words WHERE words MATCH ? AND rowid < ? {"AND has_exact_terms(text)" if needles else ""} GROUP BY 1
        """
        rows = self._index.rows(query, (expression, last_kind + 1 << KIND_SHIFT))
        return {
            session: (best, of_step or best, count) for session, best, of_step, count in rows if session in self._ends
        }

    def _find_together(self, terms: list[Term], last_kind: Kind = Kind.COMMAND) -> Findings:
        return self._find(" AND ".join(term.in_any_form for term in terms), terms, last_kind)

    def _find_near(self, terms: list[Term], last_kind: Kind = Kind.COMMAND) -> Findings:
        return self._find(f"NEAR({' '.join(term.as_one_phrase for term in terms)}, {_NEAR_WORDS})", terms, last_kind)

    def _by_titles_and_prompts(self, terms: list[Term]) -> Ranking:
        together = whole = near = self._find_together(terms, Kind.PROMPT)
        if together and terms[-1].is_prefix:
            whole = self._find_together([term._replace(is_prefix=False) for term in terms], Kind.PROMPT)
        if together and len(terms) > 1:
            near = self._find_near(terms, Kind.PROMPT)
        scores = dict.fromkeys(together, 0.0)
        for share, findings in ((_PREFIX_SHARE, together), (1 - _PREFIX_SHARE, whole), (_NEAR_SHARE, near)):
            _add(scores, share, findings)
        return Ranking(scores, terms, [near if len(terms) > 1 else whole, together], [])

    def _by_all_passages(self, terms: list[Term]) -> Ranking:
        by_term = [self._find(term.in_any_form, [term]) for term in terms]
        term_counts = Counter(session for findings in by_term for session in findings)
        most_terms = max(term_counts.values(), default=0)
        scores = {session: 0.0 for session, count in term_counts.items() if count == most_terms}
        known = {term: findings for term, findings in zip(terms, by_term, strict=True) if findings}
        rarities = {term: math.log(1 + len(self._ends) / len(findings)) for term, findings in known.items()}
        for term, findings in known.items():
            whole = self._find(term.as_whole_word, [term]) if term.is_prefix else findings
            share = rarities[term] / sum(rarities.values())
            _add(scores, share * _PREFIX_SHARE, findings)
            _add(scores, share * (1 - _PREFIX_SHARE), whole)
            findings |= whole  # these make the better examples
        together = self._find_together(list(known)) if len(known) > 1 else {}
        near = self._find_near(list(known)) if together else {}
        _add(scores, _TOGETHER_SHARE, together)
        _add(scores, _NEAR_SHARE, near)
        return Ranking(scores, terms, [near, together], by_term, 0 < most_terms < len(terms))
