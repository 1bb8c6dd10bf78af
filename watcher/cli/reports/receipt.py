"""`watcher show` prints one session's receipt: from its log, or from the history once that is deleted."""

from argparse import Namespace

from watcher.base.errors import Refusal
from watcher.cli.output import print_json, print_text
from watcher.cli.reports.inherited import inherited_cost
from watcher.cli.reports.updating import with_history
from watcher.cli.sessions import id_named, is_path, log_at, named_session
from watcher.export.exporter import open_for_export
from watcher.export.formats.receipt import receipt_markdown
from watcher.export.reports import stored_receipt_markdown
from watcher.history.database.names import name_of
from watcher.history.history import History
from watcher.history.reports.listing import describe_sessions
from watcher.history.reports.receipts import receipts_of
from watcher.wire.history import Selection, SessionWithReceipt


def _stored(history: History, words: str) -> SessionWithReceipt | None:
    """Gives the session that the words name, if the history holds it and its log is gone."""
    deleted = {session.run_id: session for session in history.sessions() if session.entry is None}
    if is_path(words):
        session = next((one for one in deleted.values() if log_at(words).path in one.places), None)
    else:
        try:
            session = deleted[id_named(words, history.catalog.entries.keys() | deleted.keys(), history.catalog.roots)]
        except KeyError:
            return None
    if session is None:
        return None
    (row,) = describe_sessions(history, [session], Selection())
    return {**row, "receipt": receipts_of(history.store.db, [session], Selection(), None)[session.id], "fork_of": None}


def show(arguments: Namespace) -> None:
    try:
        root = named_session(arguments)
    except Refusal:
        words = arguments.session
        stored = with_history(
            arguments, lambda history: _stored(history, words), [log_at(words)] if is_path(words) else []
        )
        if stored is None:
            raise
        if arguments.json:
            print_json(stored["receipt"])
        else:
            print_text(stored_receipt_markdown(stored))
        return
    with open_for_export(root, not arguments.json, "", lambda *_: None, name=name_of(root.path)) as context:
        if arguments.json:
            print_json(context.receipt)
        else:
            context.inherited_usd = inherited_cost(arguments, root.path)
            print_text(receipt_markdown(context).rstrip())
