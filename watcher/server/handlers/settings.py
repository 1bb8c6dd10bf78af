"""Stores the one setting that a page may change, the time zone."""

import asyncio

from watcher.base import typed_values
from watcher.server.handlers.context import Context
from watcher.storage.settings_file import change_setting
from watcher.wire import requests
from watcher.wire.events import Nothing


async def zone(request: requests.ChooseZone, context: Context) -> Nothing:
    name = typed_values.zone(request.name[:100])
    settings = context.services.settings
    if settings.keeps_history:  # a demo leaves nothing behind
        await asyncio.to_thread(change_setting, "timezone", name)
    settings.timezone = name
    return {}
