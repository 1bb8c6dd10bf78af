"""Reads how much of each plan's limits is used, from the files that the plugin writes: one for each account.

An account is one config folder of one program. An agent could write these files too, so all in them is checked.
"""

import os
from collections.abc import Iterable
from pathlib import Path

from watcher.base.days import DAY_MS, HOUR_MS
from watcher.base.digests import digest
from watcher.base.fields import Json, as_object, as_text, as_time
from watcher.base.state_files import state_path
from watcher.disk.files import list_folder, printable, read_small_json
from watcher.model.preview import one_line
from watcher.wire.plans import PlanUsage, PlanWindow, WindowKind

_FOLDER = "plan-limits"
_VERSION = 1
_WINDOW_MS: dict[WindowKind, int] = {"five_hour": 5 * HOUR_MS, "seven_day": 7 * DAY_MS}
# The provider's clock, which sets the time of a reset, may be this far ahead of ours.
_CLOCK_SLACK_MS = HOUR_MS
# A request that was under way can take a window past its limit.
_MAX_PERCENT = 200
_MAX_FILES = 50
_MAX_PROGRAM_CHARS = 40
_MAX_ACCOUNT_CHARS = 1000


def plan_file(program: str, account: str) -> Path:
    return state_path(_FOLDER) / f"{program}-{digest(printable(account)):x}.json"


def _window(kind: WindowKind, fields: Json, now: int) -> PlanWindow | None:
    """Gives a window, or None if it is unknown: it makes no sense, or it has been reset since."""
    percent = fields.get("percent")
    resets_at = as_time(fields.get("resets_at"))
    if isinstance(percent, bool) or not isinstance(percent, int | float) or not 0 <= percent <= _MAX_PERCENT:
        return None
    if resets_at is None or not now < resets_at <= now + _WINDOW_MS[kind] + _CLOCK_SLACK_MS:
        return None
    return {"kind": kind, "percent": percent, "resets_at": resets_at, "alert": None}


def _plan(fields: Json, now: int) -> PlanUsage | None:
    program = one_line(as_text(fields.get("program")), _MAX_PROGRAM_CHARS)
    account = one_line(as_text(fields.get("account")), _MAX_ACCOUNT_CHARS)
    measured_at = as_time(fields.get("measured_at"))
    given = as_object(fields.get("windows"))
    windows = [window for kind in _WINDOW_MS if (window := _window(kind, as_object(given.get(kind)), now))]
    if not (program and os.path.isabs(account) and measured_at and windows):
        return None
    return {"program": program, "account": account, "measured_at": measured_at, "windows": windows}


class StoredPlans:
    def __init__(self, watched: Iterable[str]) -> None:
        """`watched` has the paths of the roots. An account counts only if one lies in its folder, or holds it."""
        self._folder = str(state_path(_FOLDER))
        # A root counts as it is named too, since the logs' folder may be a link to another disk.
        self._watched = [(Path(path), Path(os.path.realpath(path))) for path in watched]

    def _place_among_roots(self, plan: PlanUsage) -> int | None:
        account = Path(plan["account"])
        for place, spellings in enumerate(self._watched):
            if any(root.is_relative_to(account) or account.is_relative_to(root) for root in spellings):
                return place
        return None

    def read(self, now: int, logged: Iterable[Json] = ()) -> list[PlanUsage]:
        """Gives the plans that have a known window, in the order of the roots. No window has its alert yet.

        `logged` adds what programs have put in their logs, with the same fields as a file, but for its version.
        """
        files = [item.path for item in list_folder(self._folder) if item.name.endswith(".json")]
        stored = (fields for fields in map(read_small_json, files[:_MAX_FILES]) if fields.get("version") == _VERSION)
        plans = filter(None, (_plan(fields, now) for fields in (*stored, *logged)))
        watched = [plan for plan in plans if self._place_among_roots(plan) is not None]
        return sorted(watched, key=lambda plan: self._place_among_roots(plan) or 0)
