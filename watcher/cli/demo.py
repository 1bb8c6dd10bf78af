"""`watcher demo`: the bundled logs, written live into a temporary config folder."""

import tempfile
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from watcher.base.assets import bundled
from watcher.cli.serving import Watched, serve
from watcher.dialects.claude.layout import LOG_SUFFIX, PROJECTS, SIDECAR_SUFFIX, agent_id_of
from watcher.dialects.claude.records import read_record, restamped
from watcher.disk.files import now_ms
from watcher.disk.roots import Root
from watcher.model.lines import parse_record
from watcher.swarm.run.recording import recording_played

_SWARM = "swarm"
# Milliseconds from the start, the file, and the line.
_Write = tuple[int, Path, bytes]


def _schedule(source: Path) -> list[_Write]:
    writes: list[_Write] = []
    for path in sorted(source.rglob("*" + LOG_SUFFIX)):
        due = 0
        for line in path.read_bytes().splitlines():
            due = max(due, read_record(parse_record(line)).time or 0)
            writes.append((due, path.relative_to(source), line))
    start = min(due for due, _, _ in writes if due)
    return sorted(((max(0, due - start), path, line) for due, path, line in writes), key=lambda write: write[0])


def _append(source: Path, target: Path, name: Path, line: bytes) -> None:
    log, sidecar = target / name, name.with_suffix(SIDECAR_SUFFIX)
    if not log.exists():
        log.parent.mkdir(parents=True, exist_ok=True)
        if (source / sidecar).exists():
            (target / sidecar).write_bytes((source / sidecar).read_bytes())
    with log.open("ab") as file:
        file.write(restamped(line, now_ms()) + b"\n")


@contextmanager
def _written_live(folder: Path) -> Iterator[Watched]:
    """It opens on the session that begins first."""
    source, stop = bundled("demo_logs"), threading.Event()
    writes = _schedule(source)
    with recording_played(source / _SWARM / "recording.json", folder / _SWARM):
        began = now_ms()

        def write(pending: list[_Write]) -> None:
            for due, name, line in pending:
                if stop.wait(max(0, began + due - now_ms()) / 1000):
                    return
                _append(source, folder, name, line)

        write(writes[:1])
        writer = threading.Thread(target=write, args=[writes[1:]], name="demo")
        writer.start()
        try:
            yield (
                [Root(str(folder / PROJECTS)), Root(str(folder / _SWARM / PROJECTS))],
                next(name.stem for _, name, _ in writes if not agent_id_of(name.name)),
            )
        finally:
            stop.set()
            writer.join()


def demo(arguments: Namespace) -> None:
    with tempfile.TemporaryDirectory(prefix="watcher-demo-") as folder:
        serve(arguments, _written_live(Path(folder)), scratch=Path(folder, _SWARM))
