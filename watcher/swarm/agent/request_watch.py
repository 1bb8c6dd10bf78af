"""Watches the request that an agent waits for, and decides when to send it again and when to give up."""

import time
from collections.abc import Callable

from watcher.base.errors import Refusal
from watcher.disk.files import now_ms
from watcher.swarm.agent.job import Job
from watcher.wire.swarms import Backoff, ModelWait

_RESENDS_IN_A_ROW = 2
# Within a tool's argument a provider may send only pings, and Claude Code passes one on every ten seconds.
_PING_SECONDS = 15
OVERLOAD_SECONDS = 15 * 60
UNREACHABLE_SECONDS = 15
_MAX_RETRY_AFTER_SECONDS = 3600
# Claude Code doubles its own wait from half a second, and adds up to a quarter. The seventh would pass 30 seconds.
_FIRST_WAIT_SECONDS = 0.5
_JITTER = 1.25
_TOO_LONG_FROM_TRY = 7
_LONGEST_WAIT_SECONDS = 28
_AFTER_OVERLOAD = "The provider could not be reached for a while; continue the task"


def silence_limit(job: Job) -> float:
    """Gives the seconds for which the model may be silent.

    Ollama answers one request at a time, and sends nothing to those that wait for their turn.
    """
    return job.request_seconds * job.side_by_side if job.access.provider == "ollama" else job.request_seconds


class RequestWatch:
    def __init__(self, job: Job, changed: Callable[[], None], clock: Callable[[], float] = time.monotonic) -> None:
        self.request: ModelWait | None = None
        self.is_in_argument = False
        self._limit = silence_limit(job)
        self._changed = changed
        self._clock = clock
        self._requests = 0
        self._resends = 0  # in a row
        self._overloads_in_stream = 0  # in a row
        self._heard_at = 0.0  # when the model was last heard, or during a backoff when that ends
        self._turned_away_since: float | None = None
        self._resend_at: float | None = None
        self._asked_wait = 0.0  # the provider's latest Retry-After
        self._has_reached_provider = job.resumes

    @property
    def is_backing_off(self) -> bool:
        return bool(self.request and self.request.backoff)

    def begin(self) -> None:
        self._requests = self._requests + 1
        self._heard_at = self._clock()
        self._resend_at = None
        self.is_in_argument = False
        self.request = ModelWait(f"{now_ms()}/{self._requests}", self._requests, now_ms())
        self._changed()

    def end(self) -> None:
        self.request = None
        self._changed()

    def hear(self) -> None:
        """Notes that something has come from the model."""
        self._heard_at = self._clock()
        self._resend_at = None
        self._has_reached_provider = True
        if self.request is None:
            self.begin()
        elif self.request.backoff:
            self.request.backoff = None
            self._changed()

    def take_whole_answer(self) -> None:
        self._resends = 0
        self._turned_away_since = None
        self._asked_wait = 0
        self._overloads_in_stream = 0

    def take_refusal(self, status: int | None, try_number: int, wait: float) -> float:
        """Notes that the provider has turned the request away, and gives the seconds until the next try.

        `wait` is how long Claude Code means to wait. A longer one than we allow is cut short.
        """
        self._check_patience(status)
        if wait > _MAX_RETRY_AFTER_SECONDS:
            raise Refusal(f"the provider asks for a wait of {round(wait / 60)} minutes ({status})", "provider")
        if wait > _FIRST_WAIT_SECONDS * 2 ** (try_number - 1) * _JITTER:
            self._asked_wait = wait
        elif try_number < _TOO_LONG_FROM_TRY:
            self._asked_wait = 0
        allowed = max(_LONGEST_WAIT_SECONDS, self._asked_wait)
        if try_number >= _TOO_LONG_FROM_TRY and wait > allowed:
            self._back_off(status, allowed, resends_itself=True)
            return allowed
        self._back_off(status, wait, resends_itself=False)
        return wait

    def take_overload_in_stream(self, status: int) -> float:
        """Begins a wait after an overload within a stream, which Claude Code does not wait out. Gives its seconds."""
        self._check_patience(status)
        wait: float = min(_FIRST_WAIT_SECONDS * 2**self._overloads_in_stream, _LONGEST_WAIT_SECONDS)
        self._overloads_in_stream += 1
        self._back_off(status, wait, resends_itself=True)
        return wait

    def _check_patience(self, status: int | None) -> None:
        """Gives up on a provider that has turned requests away for too long."""
        now = self._clock()
        if self._turned_away_since is None:
            self._turned_away_since = now
        self._has_reached_provider |= status is not None
        if not self._has_reached_provider and now - self._turned_away_since > UNREACHABLE_SECONDS:
            raise Refusal("the provider cannot be reached", "provider")
        if now - self._turned_away_since > OVERLOAD_SECONDS:
            cause = status or "no connection"
            raise Refusal(f"the provider was unavailable for {OVERLOAD_SECONDS // 60} minutes ({cause})", "provider")

    def _back_off(self, status: int | None, wait: float, resends_itself: bool) -> None:
        """Shows the wait. Unless `resends_itself`, it is Claude Code that sends the request again after it."""
        if self.request is None:
            self.begin()
        assert self.request
        self.request.backoff = Backoff(status, now_ms() + round(1000 * wait))
        self._heard_at = self._clock() + wait
        self._resend_at = self._heard_at if resends_itself else None
        self._changed()

    def count_resend(self, fault: str) -> None:
        """Counts a request that is sent again, and refuses after a few in a row, since each may be paid for."""
        self._resends += 1
        if self._resends > _RESENDS_IN_A_ROW:
            raise Refusal(fault, "provider")

    def reason_to_resend(self) -> str | None:
        """Gives what the agent is to be told, if its request is to be sent again now."""
        if self.request is None:
            return None
        if self._resend_at is not None and self._clock() >= self._resend_at:
            return _AFTER_OVERLOAD
        limit = max(self._limit, _PING_SECONDS) if self.is_in_argument else self._limit
        if self._clock() - self._heard_at <= limit:
            return None
        self.count_resend(
            f"the model was silent for {limit:g} seconds, {_RESENDS_IN_A_ROW + 1} times in a row; "
            "if it is just slow, raise requestTimeoutSeconds"
        )
        return f"Request {self.request.number} timed out; continue the task"
