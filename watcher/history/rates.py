"""Keeps the price of each tariff at hand. Loading the price list would take longer than a whole report."""

import os
import zlib
from functools import cache
from importlib.util import find_spec

from watcher import __version__
from watcher.analysis.cost import own_rates
from watcher.base.worker import Worker, WorkerFailed
from watcher.history.store import Store
from watcher.storage.settings_file import own_prices

_PRICE_LIST = "watcher.analysis.prices"
_DECIDING = ("genai_prices", _PRICE_LIST, "watcher.model.model_names")
# A log could make up any number of models. The rest stay unpriced until the next round.
_AT_ONCE, _LOOK_UP_SECONDS = 5000, 60
_UNPRICED = """
SELECT id, model, is_fast, is_regional, size, day FROM tariffs
WHERE id NOT IN (SELECT tariff FROM rates WHERE edition = ?) ORDER BY day DESC LIMIT ?
"""


@cache
def _installed_edition() -> str:
    """Another once any code or data that decides a price is installed anew, or edited."""
    paths = [spec.origin for name in _DECIDING if (spec := find_spec(name)) and spec.origin]
    paths += (item.path for item in os.scandir(os.path.dirname(paths[0])) if item.is_file())
    stamps = sorted((path, (found := os.stat(path)).st_size, found.st_mtime_ns) for path in paths)
    return f"{__version__} {zlib.crc32(ascii(stamps).encode()):x}"


def edition(own: list[str]) -> str:
    """`own`: the prices of the settings."""
    return f"{_installed_edition()} {zlib.crc32(ascii(own).encode()):x}"


def lacks_prices(store: Store) -> bool:
    return store.db.execute(_UNPRICED, (edition(own_prices()), 1)).fetchone() is not None


class Pricer:
    """Asks a process of its own, since the list is large."""

    def __init__(self) -> None:
        self._worker: Worker | None = None

    def prepare(self) -> Worker:
        """It loads the list meanwhile."""
        self._worker = self._worker or Worker(_PRICE_LIST, quiet=True)
        return self._worker

    def price(self, store: Store) -> None:
        own = own_prices()
        if tariffs := store.db.execute(_UNPRICED, (edition(own), _AT_ONCE)).fetchall():
            try:
                (found,) = self.prepare().ask([tariff[1:] for tariff in tariffs], _LOOK_UP_SECONDS)
            except (OSError, WorkerFailed):
                return self.close()  # the next try starts another process
            listed = zip(tariffs, found, strict=True)
            rows = ((one[0], edition(own), *(own_rates(one[1], own) or rates or [None] * 5)) for one, rates in listed)
            with store.writing() as db:
                db.executemany("INSERT OR REPLACE INTO rates VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        return None

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None
