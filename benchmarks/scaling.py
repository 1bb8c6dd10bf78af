"""python -m benchmarks.scaling [SHAPE ...]: what ten times the input costs, for logs of many shapes."""

import asyncio
import gc
import io
import os
import shutil
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from testkit.launch import scratch_variables
from testkit.logwriter import Writer
from testkit.shapes import SHAPES
from watcher.events.stream import EventStream, play
from watcher.export.exporter import open_for_export, write
from watcher.live.hub import Hub
from watcher.sessions.read_once import find_log, read_once
from watcher.sources.roots import named_log
from watcher.sources.source import Root
from watcher.views.cards import Cards
from watcher.views.session_at import STALL_AFTER_MS, SessionAt
from watcher.wire.enums import ExportFormat

_COUNTS = (300, 3000)
# "About ten times": sorting and the processor's caches add something.
_MOST = 15


def _replay(path: str) -> None:
    session = read_once(find_log(named_log(path))).session
    for _ in play(EventStream(SessionAt(session, -1), Cards())):
        pass


async def _follow(path: str) -> None:
    """An open session gets all of the log's files at once."""
    source = Path(path)
    with tempfile.TemporaryDirectory() as folder:
        target = Path(folder, source.name)
        target.touch()
        hub = Hub([Root(folder)], STALL_AFTER_MS)
        async with hub.running():
            open_session, changed = await hub.open(source.stem), asyncio.Event()
            assert open_session
            open_session.listeners.add(changed.set)
            await open_session.indexed.wait()
            shutil.copytree(source.parent, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
            size = sum(file.stat().st_size for file in Path(folder).rglob("*.jsonl"))
            while not (
                open_session.stream
                and open_session.reader
                and open_session.size == size
                and not open_session.reader.is_behind
            ):
                await asyncio.sleep(0.005)


def _export(form: ExportFormat, path: str) -> None:
    with open_for_export(named_log(path), False, "UTC", lambda *_: None) as run:
        write(run, form, io.BytesIO())


def _seconds(work: Callable[[str], None], path: str, runs: int) -> float:
    """Of this process alone, for each run."""
    gc.collect()
    began = time.process_time()
    for _ in range(runs):
        work(path)
    return (time.process_time() - began) / runs


def _time_ratio(work: Callable[[str], None], small: str, large: str) -> float:
    """Ten small runs take turns with one large one: a short run alone could fall into a fast spell of the machine."""
    work(small)
    return median(_seconds(work, large, 1) / _seconds(work, small, 10) for _ in range(3))


def _peak_bytes(path: str) -> float:
    tracemalloc.start()
    read_once(find_log(named_log(path)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


_COSTS: dict[str, Callable[[str, str], float]] = {
    "Live": partial(_time_ratio, lambda path: asyncio.run(_follow(path))),
    "Replay": partial(_time_ratio, _replay),
    "Export, json": partial(_time_ratio, partial(_export, "json")),
    "Export, html": partial(_time_ratio, partial(_export, "html")),
    "Memory": lambda small, large: _peak_bytes(large) / _peak_bytes(small),
}


def main(wanted: list[str]) -> None:
    print("| Shape |", " | ".join(_COSTS), "|\n|" + "---|" * (len(_COSTS) + 1))
    worst = 0.0
    for shape in (shape for shape in SHAPES if not wanted or shape.__name__ in wanted):
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(scratch_variables(Path(folder)))
            logs = [Writer.within(Path(folder, str(count)), "one") for count in _COUNTS]
            for log, count in zip(logs, _COUNTS, strict=True):
                log.prompt("Go")
                shape(log, count)
            ratios = [cost(str(logs[0].path), str(logs[1].path)) for cost in _COSTS.values()]
        print(f"| {shape.__name__.replace('_', ' ')} |", *(f"{ratio:.1f}× |" for ratio in ratios), flush=True)
        worst = max(worst, *ratios)
    sys.exit(0 if worst <= _MOST else f"One cost grew {worst:.0f} times.")


if __name__ == "__main__":
    main(sys.argv[1:])
