"""Reports how far an export has come, as one share that only grows."""

import time
from collections.abc import Callable
from typing import NamedTuple

from watcher.export.formats import FORMATS
from watcher.wire.enums import ExportFormat

# A progress function is told the stage of the work, and a share from 0 to 1.
Progress = Callable[[str, float], None]

_EVERY_SECONDS = 0.25


class _Stage(NamedTuple):
    name: str
    cost: float  # rough, and only in relation to the other stages


def _stages_of(form: ExportFormat | None, redact: bool, traces: bool) -> list[_Stage]:
    stages = [_Stage("read", 1)]
    if redact:
        stages += [_Stage("find", 2), _Stage("redact", 2), _Stage("read", 1)]
    if traces:
        stages.append(_Stage("traces", 10))
    if form:
        stages += [_Stage(*stage) for stage in FORMATS[form].stages]
    return stages


def overall(tell: Progress, form: ExportFormat | None, redact: bool, traces: bool = False) -> Progress:
    """Returns a function that takes the share of each stage, and tells that of the whole. Quick work tells nothing."""
    stages = _stages_of(form, redact, traces)
    total_cost = sum(stage.cost for stage in stages)
    current = 0
    told_at = time.monotonic()

    def take(name: str, share: float) -> None:
        nonlocal current, told_at
        while stages[current].name != name:
            current += 1
        if time.monotonic() - told_at >= _EVERY_SECONDS:
            told_at = time.monotonic()
            earlier_cost = sum(stage.cost for stage in stages[:current])
            tell(name, (earlier_cost + stages[current].cost * min(max(share, 0), 1)) / total_cost)

    return take
