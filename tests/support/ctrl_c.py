"""Presses Ctrl-C for a server. Windows sends it only to a whole console, so there the server raises it itself."""

import os
import signal
import sys
import threading
import time

from watcher.cli import main

ON_WINDOWS = sys.platform == "win32"
INTERRUPTIBLE = (sys.executable, "-P", __file__) if ON_WINDOWS else (sys.executable, "-m", "watcher")


def _mark():
    return os.path.expanduser("~/ctrl-c")


def press_ctrl_c(process):
    """The process must have been started as `INTERRUPTIBLE`."""
    if ON_WINDOWS:
        with open(_mark(), "ab") as mark:
            mark.write(b".")
    else:
        process.send_signal(signal.SIGINT)


def _raise_each():
    raised = 0
    while True:
        time.sleep(0.05)
        if os.path.exists(_mark()) and os.path.getsize(_mark()) > raised:
            raised += 1
            signal.raise_signal(signal.SIGINT)


if __name__ == "__main__":
    threading.Thread(target=_raise_each, daemon=True).start()
    main()
