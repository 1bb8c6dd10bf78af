"""Passes requests about past sessions, usage, names and pins on to the history's process."""

from typing import Any

from msgspec.structs import replace

from watcher.disk.files import printable
from watcher.server.handlers.context import Context
from watcher.wire import requests
from watcher.wire.events import Nothing
from watcher.wire.history import PastSession, PastSessions, UsageReport


def _with_own_ids(sessions: list[PastSession], context: Context) -> None:
    """Gives the sessions the server's ids. Namesakes get their `~2` in the order in which each process met them."""
    for session in sessions:
        if entry := context.services.hub.catalog.by_path.get(session["path"]):
            session["run_id"] = entry.run_id


async def relay(request: requests.Request[Any], context: Context) -> Any:
    return await context.services.history.ask(request)


async def past(request: requests.Past, context: Context) -> PastSessions:
    found: PastSessions = await relay(request, context)
    _with_own_ids(found["sessions"], context)
    return found


async def usage(request: requests.Usage, context: Context) -> UsageReport:
    report: UsageReport = await relay(request, context)
    _with_own_ids(report["costliest"], context)
    return report


async def note(request: requests.Note, context: Context) -> Nothing:
    hub = context.services.hub
    entry = hub.catalog.entries.get(request.session)
    try:
        await relay(replace(request, session=printable(entry.path)) if entry else request, context)
    finally:
        context.services.history.hurry()
    if request.pinned is not None:
        await hub.scan()
    return {}
