"""Play time: when a change falls due in a replay. It follows the log's timestamps but never goes back."""

from watcher.base.fields import EARLIEST_MS

NEVER = 2**62
LATEST = NEVER - 1

# A step without a timestamp stays on the screen long enough to be seen.
_UNTIMED_STEP_MS = 500
# Equal or backward timestamps: a pair is ordinary and costs 1 ms, while a long run slows to a readable pace.
_STUCK_STEPS_MS = (1, 4, 16, 64, 250)


def is_timed(play: int) -> bool:
    """Tells whether a play time is a real time. Before a thread's first timestamp, they count up from zero."""
    return play >= EARLIEST_MS


class PlayClock:
    __slots__ = ("_last_time", "_stuck_steps", "now")

    def __init__(self) -> None:
        self.now = 0
        self._last_time = 0
        self._stuck_steps = 0

    def advance(self, time: int | None, visible: bool = True) -> int:
        """Gives the play time of a record with that timestamp. `visible` says whether it shows on the screen."""
        if time is None:
            self.now += _UNTIMED_STEP_MS if visible else 1
            return self.now
        if time > self.now:
            self.now = time
            self._stuck_steps = 0
        elif time > self._last_time:
            # The log's clock was set back: keep its pace until it catches up.
            self.now += time - self._last_time
            self._stuck_steps = 0
        else:
            self.now += _STUCK_STEPS_MS[min(self._stuck_steps, len(_STUCK_STEPS_MS) - 1)]
            self._stuck_steps += 1
        self._last_time = time
        return self.now
