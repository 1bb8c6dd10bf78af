"""Tokens and what they cost, as of a moment."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter

from watcher.index.thread import Thread
from watcher.index.usage import UsageTotal
from watcher.pricing.rates import Prices, Tariff, cost_of
from watcher.views.agents import tokens_of, usage_by_tariff
from watcher.views.session_at import SessionAt
from watcher.wire.summary import ContextSize, Cost, CostSection, ModelCost

Totals = dict[Tariff, UsageTotal]


def by_tariff(moment: SessionAt) -> Totals:
    totals: defaultdict[Tariff, UsageTotal] = defaultdict(UsageTotal)
    for thread in moment.agents():
        for tariff, total in usage_by_tariff(moment, thread).items():
            totals[tariff] += total
    return _used(totals)


def _used(totals: Totals) -> Totals:
    return {tariff: total for tariff, total in sorted(totals.items()) if any(total.usage)}


def _priced(totals: Totals, prices: Prices) -> float:
    """Of the tokens that have a price."""
    return sum(cost_of(total.usage, rates) for tariff, total in totals.items() if (rates := prices.get(tariff)))


def _estimate(totals: Totals, prices: Prices) -> float | None:
    """None unless everything has a price: a part would pass for the whole."""
    is_whole = all(prices.get(tariff) for tariff, total in totals.items() if any(total.usage))
    return round(float(_priced(totals, prices)), 6) if totals and is_whole else None


def _last_logged(moment: SessionAt) -> tuple[int, float] | None:
    """When the CLI last logged its own figure, and what it was."""
    costs = moment.session.main.costs
    return costs[index - 1] if (index := bisect_right(costs, moment.at, key=itemgetter(0))) else None


def least_cost(moment: SessionAt, prices: Prices) -> float:
    return max(_priced(by_tariff(moment), prices), logged[1] if (logged := _last_logged(moment)) else 0)


def _by_model(totals: Totals, prices: Prices) -> list[ModelCost]:
    models: defaultdict[str, Totals] = defaultdict(dict)
    for tariff, total in totals.items():
        models[tariff.model][tariff] = total
    return [
        {"model": name, "usage": tokens_of(sum(own.values(), UsageTotal())), "usd": _estimate(own, prices)}
        for name, own in models.items()
    ]


def context_size(moment: SessionAt) -> ContextSize:
    session, usage = moment.session, moment.session.main.usage
    model, tokens = usage.latest(moment.at)
    has_outgrown = usage.has_exceeded(model, session.dialect.assumed_window, moment.at)
    window = session.dialect.context_window(model, session.chosen_models.at(moment.at), has_outgrown)
    return {"tokens": tokens, "window": window if model and window and window >= tokens else None}


class CostCounter:
    """Moving on to a later moment costs time only for the agents that have changed."""

    def __init__(self, prices: Prices) -> None:
        self._prices = prices
        self._counted: dict[Thread, Totals] = {}
        self._totals: defaultdict[Tariff, UsageTotal] = defaultdict(UsageTotal)
        self._when_logged: tuple[int, Totals] | None = None

    def section(self, moment: SessionAt, changed: Iterable[Thread]) -> CostSection:
        """`agent_costs` holds those of `changed`."""
        prices, agent_costs = self._prices, {}
        for thread in changed:
            for tariff, total in self._counted.get(thread, {}).items():
                self._totals[tariff] -= total
            own = self._counted[thread] = usage_by_tariff(moment, thread)
            for tariff, total in own.items():
                self._totals[tariff] += total
            agent_costs[thread.id] = _estimate(own, prices)
        totals = _used(self._totals)
        return {
            "cost": self._cost(moment, totals),
            "models": _by_model(totals, prices),
            "agent_costs": agent_costs,
            "context": context_size(moment),
        }

    def _cost(self, moment: SessionAt, totals: Totals) -> Cost:
        """The CLI's own figure where it covers all the work so far; otherwise an estimate of what it does not."""
        estimate = _estimate(totals, self._prices)
        usd, estimated, logged = estimate, True, None
        if last := _last_logged(moment):
            then, logged = last
            if self._when_logged is None or self._when_logged[0] != then:
                self._when_logged = then, by_tariff(moment.moved(then))
            before = self._when_logged[1]
            since = {tariff: total - before.get(tariff, UsageTotal()) for tariff, total in totals.items()}
            if not any(any(total.usage) for total in since.values()):
                usd, estimated = logged, False
            elif (more := _estimate(since, self._prices)) is not None:
                usd = round(logged + more, 6)
        return {"usd": usd, "estimated": estimated, "logged_usd": logged, "estimate_usd": estimate}


def cost_section(moment: SessionAt, prices: Prices) -> CostSection:
    return CostCounter(prices).section(moment, moment.agents())
