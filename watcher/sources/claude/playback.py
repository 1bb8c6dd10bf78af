"""Writes recorded logs again as if they were written now, for the demo. Codex's have their times in the same field."""

import os
from pathlib import Path
from typing import NamedTuple

from watcher.base.days import HOUR_MS
from watcher.dialects.claude.dialect import CLAUDE
from watcher.dialects.claude.layout import PROJECTS, SIDECAR_SUFFIX
from watcher.dialects.claude.records import read_record
from watcher.dialects.claude.rewriting import restamped
from watcher.model.lines import parse_record
from watcher.sources.claude.subagents import agent_id_of
from watcher.sources.source import LOG_SUFFIX, Root

# The lines of the logs' last hour are written live. Earlier ones are the demo's past, which is there from the start.
_LIVE_MS = HOUR_MS


class Write(NamedTuple):
    """A write is one line that is to be appended to a log."""

    due: int  # in milliseconds from the start; below zero for the past
    name: Path  # of the log, within the folder of logs
    line: bytes


def schedule(source: Path) -> list[Write]:
    """Gives every line of the logs below a folder, in the order of their times."""
    writes: list[Write] = []
    for path in sorted(source.rglob("*" + LOG_SUFFIX)):
        due = 0
        for line in path.read_bytes().splitlines():
            due = max(due, read_record(parse_record(line)).time or 0)
            writes.append(Write(due, path.relative_to(source), line))
    end = max(write.due for write in writes)
    start = min(write.due for write in writes if write.due > end - _LIVE_MS)
    from_start = (write._replace(due=write.due - start if write.due else 0) for write in writes)
    return sorted(from_start, key=lambda write: write.due)


def append(source: Path, target: Path, name: Path, line: bytes, time: int) -> None:
    """Appends a line, as if at that time, to a log below `target`. A new log gets its sidecar from `source`."""
    log = target / name
    sidecar = name.with_suffix(SIDECAR_SUFFIX)
    if not log.exists():
        log.parent.mkdir(parents=True, exist_ok=True)
        if (source / sidecar).exists():
            (target / sidecar).write_bytes((source / sidecar).read_bytes())
    with log.open("ab") as file:
        file.write(restamped(line, time) + b"\n")
    os.utime(log, (time / 1000, time / 1000))


def first_session(writes: list[Write]) -> str:
    """Gives the id of the session that is the first to be written live."""
    logs = (write.name for write in writes if write.due >= 0)
    return next(log.stem for log in logs if PROJECTS in log.parts and not agent_id_of(log.name))


def root_in(config: Path) -> Root:
    return Root(str(config / PROJECTS), program=CLAUDE.program)
