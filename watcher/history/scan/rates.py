"""Keeps the price of each tariff at hand. Loading the price list would take longer than a whole report."""

import os
import zlib
from functools import cache
from importlib.util import find_spec

from watcher import __version__
from watcher.base.worker import WorkerFailed
from watcher.history.database.store import Store
from watcher.pricing.lookup import PUBLISHED_PRICES, PriceLookup
from watcher.pricing.rates import Tariff
from watcher.storage.settings_file import own_prices

_DECIDING = ("genai_prices", PUBLISHED_PRICES, "watcher.model.model_names")
# A log could make up any number of models. The rest stay unpriced until the next round.
_AT_ONCE = 5000
_NO_RATES = (None,) * 5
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
    """A pricer stores the rates of the tariffs that have none yet."""

    def __init__(self) -> None:
        self._lookup: PriceLookup | None = None

    def prepare(self) -> PriceLookup:
        """Starts the lookup, so that it is ready by the time the logs have been read."""
        self._lookup = self._lookup or PriceLookup()
        return self._lookup

    def price(self, store: Store) -> None:
        own = own_prices()
        unpriced = store.db.execute(_UNPRICED, (edition(own), _AT_ONCE))
        ids = {Tariff(*tariff): tariff_id for tariff_id, *tariff in unpriced}
        if not ids:
            return
        try:
            prices = self.prepare().ask(list(ids), own)
        except (OSError, WorkerFailed):
            self.close()  # the next try starts another process
            return
        rows = ((ids[tariff], edition(own), *(rates or _NO_RATES)) for tariff, rates in prices.items())
        with store.writing() as db:
            db.executemany("INSERT OR REPLACE INTO rates VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def close(self) -> None:
        if self._lookup:
            self._lookup.close()
        self._lookup = None
