"""Sends spans through the OpenTelemetry SDK, which is an optional extra."""

import os
from collections.abc import Sequence

from opentelemetry.sdk.resources import SERVICE_NAME, OTELResourceDetector, Resource
from opentelemetry.sdk.trace import ReadableSpan, SpanProcessor, TracerProvider
from opentelemetry.sdk.trace.id_generator import IdGenerator
from opentelemetry.trace import NonRecordingSpan, SpanContext, SpanKind, StatusCode, TraceFlags, set_span_in_context

from watcher import __version__
from watcher.base.fields import as_count
from watcher.export.otlp.backend import Answer, Backend
from watcher.export.otlp.spans import Span

# A proxy often takes no more than a megabyte, and a batch that it refuses is lost.
_BATCH_BYTES = 600_000


class _GivenIds(IdGenerator):
    """Gives the SDK the ids of the span that is being recorded, in the place of random ones."""

    span: Span

    def generate_trace_id(self) -> int:
        return self.span.trace_id

    def generate_span_id(self) -> int:
        return self.span.id


class _Collector(SpanProcessor):
    def __init__(self) -> None:
        self.spans: list[ReadableSpan] = []

    def on_end(self, span: ReadableSpan) -> None:
        self.spans.append(span)


class Sender:
    """Sends spans in the caller's own time. The SDK's batching would drop them in silence once its queue is full."""

    def __init__(self, endpoint: str) -> None:
        self.sent = self.rejected = 0  # the SDK's sampler may pass over some
        self.cause = ""  # of the last rejection or warning
        self.failure, self.retry_at = "", 0.0  # of the last batch that may be sent again
        self._backend = Backend(endpoint)
        named = OTELResourceDetector().detect().attributes
        resource = Resource.create({} if named.get(SERVICE_NAME) else {SERVICE_NAME: "claude-code"})
        self._ids = _GivenIds()
        self._collector = _Collector()
        provider = TracerProvider(resource=resource, id_generator=self._ids, shutdown_on_exit=False)
        provider.add_span_processor(self._collector)
        self._tracer = provider.get_tracer("agent-watcher", __version__)
        self.batch_size = as_count(os.environ.get("OTEL_BSP_MAX_EXPORT_BATCH_SIZE")) or 128

    def send(self, spans: Sequence[Span]) -> int:
        """Returns how many spans are settled, by being taken or rejected. The rest may be sent again."""
        size = settled = 0
        for count, span in enumerate(spans, 1):
            self._record(span)
            size += sum(len(str(value).encode()) for value in span.attributes.values())
            if len(self._collector.spans) >= self.batch_size or size > _BATCH_BYTES or count == len(spans):
                batch, self._collector.spans = self._collector.spans, []
                size = 0
                answer = self._backend.post(batch) if batch else Answer()
                if answer.is_retryable:
                    self.failure, self.retry_at = answer.cause, answer.retry_at
                    break
                self.cause = answer.cause or self.cause
                self.sent += len(batch) - answer.rejected
                self.rejected += answer.rejected
                settled = count
        return settled

    def _record(self, span: Span) -> None:
        self._ids.span = span
        if span.parent_id and not self._is_sampled(span):
            return
        parent = SpanContext(span.trace_id, span.parent_id or 0, False, TraceFlags(TraceFlags.SAMPLED))
        recorded = self._tracer.start_span(
            span.name,
            set_span_in_context(NonRecordingSpan(parent)) if span.parent_id else None,
            SpanKind.CLIENT if span.name.startswith("chat") else SpanKind.INTERNAL,
            span.attributes | ({"error.type": span.error} if span.error else {}),
            start_time=span.start * 1_000_000,
        )
        if span.error:
            recorded.set_status(StatusCode.ERROR)
        recorded.end(span.end * 1_000_000)

    def _is_sampled(self, span: Span) -> bool:
        """Asks what OTEL_TRACES_SAMPLER would say of the span's root, since a child may be sent before that."""
        return self._tracer.start_span(span.name).is_recording()
