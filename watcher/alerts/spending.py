"""When a session's cost passed the user's limit."""

from bisect import bisect_left

from watcher.analysis.cost import least_cost
from watcher.pricing.rates import Prices
from watcher.views.session_at import SessionAt


def passed_at(moment: SessionAt, prices: Prices, limit: float) -> int | None:
    """A play time. `moment`: the present."""
    if least_cost(moment, prices) <= limit:
        return None
    times = range(moment.session.last + 1)
    return bisect_left(times, True, hi=times[-1], key=lambda at: least_cost(moment.moved(at), prices) > limit)
