"""What one line of a model's message says about the request: its tokens, and what decides their price."""

from operator import itemgetter

from watcher.base.fields import Json, as_count, as_objects, as_text
from watcher.model.requests import input_size
from watcher.model.steps import Reply, Usage

_COUNT_FIELDS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")
_counts_in = itemgetter(*_COUNT_FIELDS)


def read_reply(message: Json) -> Reply:
    usage, stop = message.get("usage"), message.get("stop_reason")
    if type(usage) is not dict:
        usage = {}
    reply = Reply(
        as_text(message.get("id")),
        as_text(message.get("model")),
        _counts(usage),
        stop if type(stop) is str else "",
        usage.get("speed") == "fast",
        usage.get("inference_geo") == "us",
    )
    iterations = usage.get("iterations")
    if type(iterations) is list and iterations:
        for iteration in as_objects(iterations):
            if iteration.get("type") == "advisor_message":
                reply.advice += ((as_text(iteration.get("model")) or reply.model, _counts(iteration)),)
            else:
                reply.context = input_size(_counts(iteration))
    return reply


def _counts(usage: Json) -> Usage:
    try:
        fresh, written, cached, output = _counts_in(usage)
        are_valid = 0 <= fresh | written | cached | output < 1 << 32  # one test for four: this runs for most lines
    except (KeyError, TypeError):
        are_valid = False
    if not are_valid:
        fresh, written, cached, output = (as_count(usage.get(name)) for name in _COUNT_FIELDS)
    for_an_hour = 0
    breakdown = usage.get("cache_creation")
    if type(breakdown) is dict:
        for_an_hour = as_count(breakdown.get("ephemeral_1h_input_tokens"))
        written = written or for_an_hour + as_count(breakdown.get("ephemeral_5m_input_tokens"))
    return fresh, written, cached, output, for_an_hour
