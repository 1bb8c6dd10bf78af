"""This module gives a session's receipt as of a moment."""

from collections.abc import Iterator

from watcher.base.pausable import Work
from watcher.index.clock import LATEST, is_timed
from watcher.index.thread import Thread
from watcher.receipts.activity import PAUSE_MS, Stretch, active_ms, joined_stretches
from watcher.receipts.outcomes import OutcomeSum
from watcher.views.cards import node_id
from watcher.views.facts import conclusion_at, facts_until
from watcher.views.session_at import SessionAt
from watcher.wire.receipts import Outcomes, Receipt
from watcher.wire.summary import ChangedFile

_FACTS_PER_PAUSE = 500


def _stretches_of(thread: Thread) -> Iterator[Stretch]:
    start = thread.first
    for pause_start, pause_end in thread.waits:
        if pause_end - pause_start > PAUSE_MS:
            yield start, pause_start
            start = pause_end
    yield start, thread.last(LATEST)


def active_stretches(moment: SessionAt) -> list[Stretch]:
    """Gives the stretches of the whole session, whatever the moment."""
    stretches = (stretch for thread in moment.moved(LATEST).shown() for stretch in _stretches_of(thread))
    return joined_stretches(stretch for stretch in stretches if is_timed(stretch[0]))


def outcomes_at(moment: SessionAt, most: int | None = None) -> Work[Outcomes]:
    total = OutcomeSum(moment.session.cwd)
    in_background = {node_id(thread, call) for thread in moment.shown() for call in thread.jobs}
    for count, due in enumerate(facts_until(moment), 1):
        total.add(due.node_id, due.fact)
        if count % _FACTS_PER_PAUSE == 0:
            if most is not None:
                total.drop_early_checks(most, in_background)
            yield
    if conclusion := conclusion_at(moment):
        total.add(conclusion.node_id, conclusion.fact)
    return total.outcomes(most)


def receipt_at(moment: SessionAt, files: list[ChangedFile], most: int | None = None) -> Work[Receipt]:
    """Gives the receipt. With `most`, it lists only that many of its latest commits, pull requests and checks."""
    outcomes = yield from outcomes_at(moment, most)
    todos = moment.session.todos.at(moment.at)
    return {
        **outcomes,
        "files": len(files),
        "added": sum(file["added"] for file in files),
        "removed": sum(file["removed"] for file in files),
        "edits": None,
        "todos": len(todos),
        "todos_done": sum(todo.status == "completed" for todo in todos),
        "active_ms": active_ms(active_stretches(moment), 0, moment.at),
    }
