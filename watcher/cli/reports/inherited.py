"""Finds what a fork has inherited, for the commands that otherwise read only its own log."""

from argparse import Namespace

from watcher.cli.reports.updating import with_history
from watcher.history.database.names import holds_copies, row_of
from watcher.history.history import History
from watcher.history.reports.spending import inherited_by, whole_cost, with_originals


def inherited_cost(arguments: Namespace, log: str) -> float:
    """Gives the cost of the log's requests that count for another session, or 0 if the history knows of none."""

    def cost_in(history: History) -> float:
        own = row_of(history.store.db, log)
        if own is None:
            return 0
        # Loading the originals too tells the history which of them are watched, and so count.
        ids = [one.id for one in history.sessions(with_originals(history.store.db, own.id)) if one.id == own.id]
        return sum(whole_cost(usage) or 0 for usage in inherited_by(history.store.db, ids).values())

    return with_history(arguments, cost_in) if holds_copies(log) else 0
