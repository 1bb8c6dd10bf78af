import ctypes
import gc
import sys


def give_back() -> None:
    """Return a dropped index to the system. It holds cycles, and glibc keeps freed pages unless asked."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
