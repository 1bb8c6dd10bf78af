"""`watcher demo`: the bundled logs, written live into a temporary config folder."""

import sys
import tempfile
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from watcher.base.assets import bundled
from watcher.cli.serving import Suggestion, Watched, serve
from watcher.disk.files import now_ms
from watcher.sources.claude.playback import Write, append, first_session, root_in, schedule
from watcher.sources.source import Root
from watcher.swarm.run.recording import recording_played

_SWARM = "swarm"
_CODEX = "codex"
_EARLIER = "earlier"

_SUGGESTIONS = (
    Suggestion("A receipt that catches a false claim", "/sessions/8e20f6a4-d35b-4c71-92e8-5a7c0b3f1d96", {}),
    Suggestion("Yesterday's digest", "/", {"digest": "yesterday"}),
    Suggestion("A search by rough words", "/", {"q": "retrying webhooks"}),
)


@contextmanager
def _written_live(folder: Path) -> Iterator[Watched]:
    """Has a thread write the logs at their own pace. The page opens on the session that begins first."""
    source, stop = bundled("demo_logs"), threading.Event()
    writes = schedule(source)
    has_swarm = sys.platform != "win32"  # its recording is played by the real scheduler, which needs Unix
    with recording_played(source / _SWARM / "recording.json", folder / _SWARM) if has_swarm else nullcontext():
        began = now_ms()

        def write(pending: list[Write]) -> None:
            for due, name, line in pending:
                if stop.wait(max(0, began + due - now_ms()) / 1000):
                    return
                append(source, folder, name, line, began + due)

        write([early for early in writes if early.due <= 0])
        writer = threading.Thread(target=write, args=[[late for late in writes if late.due > 0]], name="demo")
        writer.start()
        try:
            roots = [root_in(folder), root_in(folder / _EARLIER)]
            if has_swarm:
                roots.append(root_in(folder / _SWARM))
            yield [*roots, Root(str(folder / _CODEX), program="codex")], first_session(writes)
        finally:
            stop.set()
            writer.join()


def demo(arguments: Namespace) -> None:
    with tempfile.TemporaryDirectory(prefix="watcher-demo-") as folder:
        serve(arguments, _written_live(Path(folder)), scratch=Path(folder, _SWARM), suggestions=_SUGGESTIONS)
