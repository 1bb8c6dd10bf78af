"""The search across all sessions, against ripgrep.

python -m benchmarks.searching times the sieve alone, with Hyperscan and without.
"""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from websockets.sync.client import ClientConnection, connect

from benchmarks.bench import Bench, Row, timed
from benchmarks.generate import write_board
from benchmarks.programs import running
from watcher.analysis.needle import Needle
from watcher.base import literals

_RUNS = 5
# The time depends on the letters. Only the last is in the logs: in eleven old sessions.
_QUERIES = ("migration", "deadlock", "retrying", "not in the log", "数据库", "Task number 299")


def _search(socket: ClientConnection, query: str) -> tuple[float, float]:
    """Seconds until the first reply, and the last."""
    began, times = time.perf_counter(), []
    socket.send(json.dumps({"type": "search", "id": time.time_ns() % 10**9 + 1, "query": query}))
    for event in (event for frame in socket for event in json.loads(frame)):
        assert event["type"] == "reply", event
        times.append(time.perf_counter() - began)
        if not event["content"].get("more"):
            break
    return times[0], times[-1]


def search_all(bench: Bench) -> Iterator[Row]:
    home, ripgrep = bench.many(3000, 2.5), shutil.which("rg")
    with running("watcher", home) as program, connect(f"ws{program.origin[4:]}/ws", proxy=None) as socket:
        program.wait_for_history()
        first = 1000 * median(_search(socket, "invoice ledger")[0] for _ in range(_RUNS))
        yield "Search across 2.5 GB, the first hit of common words", "< 200 ms", f"{first:.0f} ms", first < 200
        for query in _QUERIES:
            command = [ripgrep or "true", "--no-ignore", "--ignore-case", "--count", query, str(home / "config")]
            rounds = [
                (_search(socket, query)[1], timed(lambda: subprocess.run(command, capture_output=True)))  # noqa: B023
                for _ in range(_RUNS)
            ]
            own, other = map(median, zip(*rounds, strict=True))
            figure = f"{own:.2f} s, {own / other:.1f}× its {other:.2f} s" if ripgrep else f"{own:.2f} s"
            yield f"All of it, for “{query}”", "≤ 2× ripgrep", figure, own <= 2 * other if ripgrep else None


def _sifting_speed(logs: list[bytes], query: str) -> float:
    """Returns megabytes for each second of processor time, the best of three runs."""
    sieve = Needle(query).sieve
    seconds = []
    for _ in range(3):
        began = time.process_time()
        for log in logs:
            list(sieve.lines_in(log, len(log)))
        seconds.append(time.process_time() - began)
    return sum(map(len, logs)) / 1e6 / min(seconds)


def _compare_sieves() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        write_board(Path(scratch), 120, 0.1)
        logs = [path.read_bytes() for path in Path(scratch).rglob("*.jsonl")]
    for uses_hyperscan in (True, False):
        literals.HAS_HYPERSCAN = uses_hyperscan
        print("With Hyperscan" if uses_hyperscan else "Without")
        for query in _QUERIES:
            print(f"  {query}: {_sifting_speed(logs, query):,.0f} MB/s")


if __name__ == "__main__":
    _compare_sieves()
