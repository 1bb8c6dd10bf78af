"""What Windows does differently with files and consoles. Each function says what it does on other systems."""

import io
import os
import sys
import time
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import ctypes

_GENERIC_READ = 0x8000_0000
_SHARE_READ_WRITE_DELETE = 7
_OPEN_EXISTING = 3
_ENABLE_VIRTUAL_TERMINAL = 4
# A file that is open cannot be replaced. Most readers, and a virus scanner, have let go within this time.
_REPLACE_SECONDS, _RETRY_SECONDS = 2, 0.02
_LONG_PREFIX = "\\\\?\\"
# These are the `creationflags` of a child that Ctrl-C must not reach. Windows ignores Popen's `process_group`.
OWN_PROCESS_GROUP = 0x200 if sys.platform == "win32" else 0

if sys.platform == "win32":

    @cache
    def _kernel() -> "ctypes.WinDLL":
        import ctypes
        from ctypes.wintypes import DWORD, HANDLE, LPCWSTR, LPDWORD, LPVOID

        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateFileW.argtypes = LPCWSTR, DWORD, DWORD, LPVOID, DWORD, DWORD, HANDLE
        kernel.CreateFileW.restype = ctypes.c_ssize_t
        kernel.GetConsoleMode.argtypes = HANDLE, LPDWORD
        kernel.SetConsoleMode.argtypes = HANDLE, DWORD
        return kernel

    def open_to_read(path: str, _flags: int = 0) -> int:
        """Gives a descriptor. Python's own `open` would stop every other program from renaming or deleting the file."""
        import ctypes
        import msvcrt

        if "\0" in path:
            raise ValueError("embedded null character")
        handle = _kernel().CreateFileW(path, _GENERIC_READ, _SHARE_READ_WRITE_DELETE, None, _OPEN_EXISTING, 0, None)
        if handle == -1:
            code = ctypes.get_last_error()
            raise OSError(0, ctypes.FormatError(code), path, code)  # Python picks the subclass by the last
        return msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT)

    @cache
    def turn_on_escapes(descriptor: int) -> bool:
        """Tells whether the console obeys colours and the like. The old console does so only once it is asked to."""
        import msvcrt
        from ctypes.wintypes import DWORD

        handle, mode = msvcrt.get_osfhandle(descriptor), DWORD()
        if not _kernel().GetConsoleMode(handle, mode):
            return False
        return bool(_kernel().SetConsoleMode(handle, mode.value | _ENABLE_VIRTUAL_TERMINAL))

else:

    def open_to_read(path: str, _flags: int = 0) -> int:
        """Gives a descriptor. Without O_NONBLOCK, opening a FIFO would wait for a writer."""
        return os.open(path, os.O_RDONLY | os.O_NONBLOCK)

    def turn_on_escapes(descriptor: int) -> bool:
        """Every terminal obeys them."""
        return True


def replace_file(draft: str | os.PathLike[str], path: str | os.PathLike[str]) -> None:
    """Does what `os.replace` does. On Windows it first waits a little for those who have the file open."""
    deadline = time.monotonic() + _REPLACE_SECONDS
    while True:
        try:
            os.replace(draft, path)
            return
        except PermissionError:
            if sys.platform != "win32" or time.monotonic() > deadline:
                raise
            time.sleep(_RETRY_SECONDS)


def for_long_paths(folder: str) -> str:
    """Spells a folder so that the paths in it may pass Windows' 260 characters. Elsewhere it stays as it is."""
    if sys.platform != "win32" or folder.startswith(_LONG_PREFIX):
        return folder
    whole = os.path.abspath(folder)
    return _LONG_PREFIX + ("UNC" + whole[1:] if whole.startswith("\\\\") else whole)


def without_long_prefix(path: str) -> str:
    """Undoes `for_long_paths`."""
    if path.startswith(_LONG_PREFIX + "UNC\\"):
        return "\\" + path.removeprefix(_LONG_PREFIX + "UNC")
    return path.removeprefix(_LONG_PREFIX)


def prepare_process() -> None:
    """Changes two of Windows' defaults. Elsewhere it does nothing."""
    if sys.platform != "win32":
        return
    # Windows would look for `git` and `ssh` in the working folder first, which is often the watched project.
    os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    # A pipe or a file would get the system's code page, in which most scripts become question marks.
    if not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors=stream.errors)
