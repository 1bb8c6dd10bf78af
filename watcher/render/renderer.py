"""The renderer turns a part of a card into one page of HTML, within a bounded size and time."""

import threading
import time

from msgspec.structs import asdict

from watcher.base.worker import Worker, WorkerFailed
from watcher.model.parts import Part
from watcher.render.paging import page_count, page_of
from watcher.render.plain import PLAIN_FORMS
from watcher.wire.cards import PartPage

# A page that takes longer than this to render is shown as plain text.
RENDER_SECONDS = 1.5
_IDLE_SECONDS = 60


class Renderer:
    """A renderer owns the worker for Markdown and code. Its `render` blocks, and may be called from any thread."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._lock = threading.Lock()
        self._used = 0.0
        self._closed = False

    def render(self, part: Part, page: int = 0) -> PartPage:
        pages = page_count(part)
        page = min(page, pages - 1)
        html = self._html(page_of(part, page)) if part.text.strip() else ""
        return {"role": part.role, "form": part.form, "facts": part.facts, "html": html, "page": page, "pages": pages}

    def _html(self, piece: Part) -> str:
        if piece.form in PLAIN_FORMS:
            return PLAIN_FORMS[piece.form](piece)
        html = self._in_worker(piece)
        if html is not None:
            return html
        fallback = "text" if piece.form == "markdown" else "terminal"
        return PLAIN_FORMS[fallback](piece)

    def _in_worker(self, part: Part) -> str | None:
        """Have the worker render a part. The result is None if the worker failed or took too long."""
        with self._lock:
            if self._closed:
                return None
            try:
                worker = self._worker or Worker("watcher.render.rich", quiet=True)
                self._worker = worker
                return "".join(worker.ask(asdict(part), RENDER_SECONDS))
            except (OSError, WorkerFailed):
                self._stop()
                return None
            finally:
                self._used = time.monotonic()

    def _stop(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.close()

    def rest(self) -> None:
        """Give an idle worker's memory back."""
        if self._worker and time.monotonic() - self._used > _IDLE_SECONDS and self._lock.acquire(blocking=False):
            self._stop()
            self._lock.release()

    def close(self) -> None:
        self._closed = True
        # Stopping without the lock ends a render that is under way.
        self._stop()
        with self._lock:
            self._stop()
