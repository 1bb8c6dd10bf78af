"""Sends a whole session as traces, for `watcher export --otlp`."""

import time
from urllib.parse import urlsplit

from watcher.base.errors import Refusal
from watcher.export.context import ExportContext
from watcher.export.otlp.sender import Sender
from watcher.export.otlp.spans import Span, Tracer
from watcher.receipts.wording import counted

# A backend that asks for more patience than this gets none: the command can be run again.
_MAX_WAIT_SECONDS = 120


def send_traces(context: ExportContext, endpoint: str, content: bool) -> str:
    """Sends every turn, waiting where the backend asks for that. Returns what to tell the user."""
    sender = Sender(endpoint)
    tracer = Tracer(context.moment, context.id, content)
    backend = f"the OTLP backend at {urlsplit(endpoint).netloc.rpartition('@')[2]}"
    turns = tracer.turns()
    count = 0
    waited = 0.0
    waiting: list[Span] = []
    for index, turn in enumerate(turns, 1):
        context.progress("traces", index / len(turns))
        waiting += tracer.turn(turn)
        if len(waiting) < sender.batch_size and index < len(turns):
            continue
        if context.originals.reader.has_missed:
            context.originals.confirm()  # a span without its words cannot be taken back
        count += len(waiting)
        while waiting := waiting[sender.send(waiting) :]:
            wait = max(sender.retry_at - time.monotonic(), 1)
            waited += wait
            if not sender.retry_at or waited > _MAX_WAIT_SECONDS:
                later = f"; it asks to wait {wait:.0f} s" if sender.retry_at else ""
                raise Refusal(f"{backend} accepted {sender.sent} spans, then failed: {sender.failure}{later}")
            time.sleep(wait)
        if sender.rejected and not sender.sent:
            raise Refusal(f"{backend} accepted no spans: {sender.cause}")
    context.originals.confirm()
    if sender.rejected:
        raise Refusal(f"{backend} accepted {sender.sent} spans and rejected {sender.rejected}: {sender.cause}")
    warning = f". The backend warns: {sender.cause}" if sender.cause else ""
    if not count:
        return "Nothing to send: the log has no timed steps"
    if sender.sent < count:
        return f"Sent {sender.sent} of {count} spans; OTEL_TRACES_SAMPLER or OTEL_SDK_DISABLED left out the rest"
    return f"Sent {counted(count, 'span')} in {counted(len(turns), 'trace')}{warning}"
