"""An index is a million small objects, which Python's collector and allocator need help with."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """Turns the collector off, for imports and the loading of an index, which make many objects and no garbage."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def freeze_gc() -> None:
    """Spares the collector what has been indexed so far: each pass over it would hold the event loop."""
    gc.freeze()


def release_memory() -> None:
    """Returns a dropped index's memory to the system. An index holds cycles, so that takes a collection."""
    # C code that looks a method up by name leaves that string in the type cache, and each one pins a megabyte.
    (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    return_free_pages()


def return_free_pages() -> None:
    """Returns freed memory to the system. glibc keeps it unless it is asked."""
    import ctypes  # a command's start has no time for it

    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
