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

# These modules decide what a price is.
_PRICE_MODULES = ("genai_prices", PUBLISHED_PRICES, "watcher.model.model_names")
# A log could make up any number of models. The rest stay unpriced until the next round.
_TARIFFS_PER_LOOKUP = 5000
_NO_RATES = (None,) * 5
_UNPRICED = """
SELECT id, model, is_fast, is_regional, size, day FROM tariffs
WHERE id NOT IN (SELECT tariff FROM rates WHERE edition = ?) ORDER BY day DESC LIMIT ?
"""


@cache
def _installed_edition() -> str:
    """Gives a text that changes once any code or data that decides a price is installed anew, or edited."""
    paths = [spec.origin for name in _PRICE_MODULES if (spec := find_spec(name)) and spec.origin]
    library_folder = os.path.dirname(paths[0])
    paths += (item.path for item in os.scandir(library_folder) if item.is_file())
    stamps = []
    for path in sorted(paths):
        stat = os.stat(path)
        stamps.append((path, stat.st_size, stat.st_mtime_ns))
    return f"{__version__} {zlib.crc32(ascii(stamps).encode()):x}"


def edition(user_prices: list[str]) -> str:
    """Identifies the installed price list together with the prices of the settings."""
    return f"{_installed_edition()} {zlib.crc32(ascii(user_prices).encode()):x}"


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
        user_prices = own_prices()
        unpriced = store.db.execute(_UNPRICED, (edition(user_prices), _TARIFFS_PER_LOOKUP))
        ids = {Tariff(*tariff): tariff_id for tariff_id, *tariff in unpriced}
        if not ids:
            return
        try:
            prices = self.prepare().ask(list(ids), user_prices)
        except (OSError, WorkerFailed):
            self.close()  # the next try starts another process
            return
        rows = ((ids[tariff], edition(user_prices), *(rates or _NO_RATES)) for tariff, rates in prices.items())
        with store.writing() as db:
            db.executemany("INSERT OR REPLACE INTO rates VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def close(self) -> None:
        if self._lookup:
            self._lookup.close()
        self._lookup = None
