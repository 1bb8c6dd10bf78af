"""Counts a request to the model once, though a log may spread its reply over several lines.

The timeline, the history and the traces all count by this rule, so their figures agree.
"""

from msgspec import Struct

from watcher.model.steps import Reply, Usage


def input_size(usage: Usage) -> int:
    """Gives the tokens that the model was sent, whether or not they were cached."""
    fresh, written, cached, _, _ = usage
    return fresh + written + cached


class Request(Struct, frozen=True, array_like=True, gc=False):
    """One request, as the lines of its reply have shown it so far.

    The functions here take `inputs`: any number that changes whenever the agent gets a prompt or a result.
    """

    model: str
    is_fast: bool
    is_regional: bool
    size: int  # of its context, in tokens
    usage: Usage
    stop: str  # why the model stopped
    advice: tuple[tuple[str, Usage], ...]  # what each advisor that it consulted used, with its model
    inputs: int

    def is_continued_by(self, reply: Reply, inputs: int) -> bool:
        """Tells whether a later line with the same message id belongs to it. Some relays give all messages one id.

        The lines of one message can have results between them too, but they agree on its input and on why it stopped.
        """
        if inputs == self.inputs:
            return True
        size_before, size_now = input_size(self.usage), input_size(reply.usage)
        if size_before and size_now and size_before != size_now and reply.context in (0, size_now):
            return False
        return not (self.stop and reply.stop) or self.stop == reply.stop

    def with_line(self, reply: Reply, inputs: int) -> "Request":
        """Gives the request with a later line of its reply, or itself if that line says nothing new."""
        has_new_advice = len(reply.advice) > len(self.advice)
        if reply.usage == self.usage and not has_new_advice and reply.stop in ("", self.stop):
            return self
        # Each line gives the counts so far, or a placeholder, so the larger count is the true one.
        usage: Usage = tuple(map(max, self.usage, reply.usage))  # type: ignore[assignment]
        size = reply.context or input_size(usage)
        stop = reply.stop or self.stop
        advice = reply.advice if has_new_advice else self.advice
        return Request(reply.model, reply.is_fast, reply.is_regional, size, usage, stop, advice, inputs)

    def of_advisors(self) -> list["Request"]:
        """Gives what its advisors used as requests of their own, since they are priced by their own models."""
        return [
            Request(model, False, self.is_regional, input_size(used), used, "", (), self.inputs)
            for model, used in self.advice
        ]


def begin_request(reply: Reply, inputs: int) -> Request:
    """Makes a request from the first line of its reply."""
    size = reply.context or input_size(reply.usage)
    return Request(reply.model, reply.is_fast, reply.is_regional, size, reply.usage, reply.stop, reply.advice, inputs)
