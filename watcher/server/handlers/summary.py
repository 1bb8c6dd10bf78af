"""The figures of the strip and of the side panels."""

from watcher.analysis.cost import by_tariff, cost_section
from watcher.analysis.overview import overview as overview_of
from watcher.analysis.slowest import slowest
from watcher.analysis.todos import todos_section
from watcher.analysis.waits import longest_waits
from watcher.base.slices import finish
from watcher.server.handlers.context import Context, thread_named
from watcher.views.agents import tools_used
from watcher.wire import replies, requests, summary


async def overview(request: requests.Overview, context: Context) -> replies.Overview:
    return await finish(overview_of(await context.moment(None), request.waits))


async def agent_tools(request: requests.AgentTools, context: Context) -> replies.ToolsUsed:
    moment = await context.moment(request.at)
    return {"tools": tools_used(moment, thread_named(moment, request.agent_id))}


async def time(request: requests.Time, context: Context) -> summary.TimeSection:
    moment, open_session = await context.moment(request.at), context.open_session
    async with open_session.splitting:
        totals = await finish(open_session.time_split.until(moment))
    waits = await finish(longest_waits(moment))
    return {"time": totals, "slowest": [context.card(moment, place) for place in slowest(moment)], "waits": waits}


async def todos(request: requests.Todos, context: Context) -> summary.TodosSection:
    return todos_section(await context.moment(request.at))


async def cost(request: requests.Cost, context: Context) -> summary.CostSection:
    prices = await context.services.hub.prices.covering(by_tariff(await context.moment(request.at)))
    section = cost_section(await context.moment(request.at), prices)
    notes, whole = context.services.hub.board.notes_of(context.open_session.entry), section["cost"]["estimate_usd"]
    if notes and notes["inherited_usd"] and whole is not None:
        # What was inherited comes first in a log, so in a replay the session's own cost begins after it.
        section["inherited_usd"] = inherited = min(notes["inherited_usd"], whole)
        section["own_usd"] = round(whole - inherited, 6)
    return section
