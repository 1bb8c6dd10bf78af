"""Whether today has cost more than the user's limit, and which sessions have spent beyond it."""

from operator import attrgetter

from watcher.base.days import day_named
from watcher.disk.files import printable
from watcher.history.database.schema import SLOT_MS
from watcher.history.history import History
from watcher.history.reports.periods import slots_of, zone_of
from watcher.history.reports.spending import spent_by
from watcher.storage.pinned import original_of
from watcher.wire.history import DearDay, Selection


def dear_day(history: History, limit: float, zone: str) -> DearDay | None:
    day = str(day_named("today", zone_of(Selection(zone=zone))))
    today, db = Selection(since=day, until=day, zone=zone), history.store.db
    recent = db.execute("SELECT id FROM sessions WHERE max(ended, modified) >= ?", [slots_of(today).start * SLOT_MS])
    sessions = {known.id: known for known in history.sessions([session for (session,) in recent])}
    usd, beyond = 0.0, dict[str, int]()
    for row in sorted(spent_by(db, sessions.values(), today, int), key=attrgetter("earliest")):
        usd += row.usd or 0
        if usd > limit:
            beyond.setdefault(printable(original_of(sessions[row.session].path)), row.earliest)
    return {"day": day, "limit": limit, "sessions": beyond} if beyond else None
