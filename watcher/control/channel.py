"""The channel is the Unix socket that the plugin calls, with a file that says where the socket is."""

import os
import secrets
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from watcher.base.errors import Refusal
from watcher.base.state_files import StateFile, make_private_folder, state_path

# A socket's path cannot be much longer than this.
_MAX_PATH_BYTES = 100
NO_CONTROL_ON_WINDOWS = (
    "control needs Linux or macOS, since it uses a Unix socket. For it, run the agent and the watcher in WSL"
)


def channel_file(only_listens: bool = False) -> Path:
    """A watcher that only notifies has a channel of its own, on which the plugin takes no command."""
    return state_path("listener.json" if only_listens else "channel.json")


def require_unix() -> None:
    if sys.platform == "win32":
        raise Refusal(NO_CONTROL_ON_WINDOWS)


@contextmanager
def opened(listener: socket.socket, only_listens: bool = False) -> Iterator[str]:
    """Bind the socket, and yield the proof that goes into each reply.

    By that a plugin tells the watcher from another user's socket, at a path that a killed watcher has left behind.
    """
    from filelock import FileLock, Timeout

    file = channel_file(only_listens)
    proof = secrets.token_urlsafe(24)
    with ExitStack() as stack:
        try:
            make_private_folder(file.parent)
            stack.enter_context(FileLock(file.with_suffix(".lock"), blocking=False))
            # The socket stays out of the temporary folder if it can, since a sandboxed shell may write there.
            path = file.with_suffix(".sock")
            if len(os.fsencode(path)) > _MAX_PATH_BYTES:
                path = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="watcher-", dir="/tmp")), path.name)
            path.unlink(missing_ok=True)
            listener.bind(str(path))
            stack.callback(path.unlink, missing_ok=True)
            path.chmod(0o600)
            listener.listen()
            StateFile(file, is_disposable=True).write({"socket": str(path), "proof": proof})
            stack.callback(file.unlink, missing_ok=True)
        except Timeout:
            if only_listens:
                raise Refusal("another watcher is already connected to the plugin") from None
            raise Refusal("another watcher is running with --control; use its page, or stop it first") from None
        except OSError as error:
            raise Refusal(f"cannot open the plugin's socket in {file.parent}: {error.strerror or error}") from None
        yield proof
