"""Records each server that is running, so that a command can find it and make sure that it is ours.

A server writes a file, and holds a lock beside it for as long as it listens. The system frees the lock of a process
that is killed, so a file without a held lock is stale. `demo` and `replay` write none.
"""

import hmac
import logging
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct, field

from watcher import __version__
from watcher.base.errors import Refusal
from watcher.base.state_files import StateFile, make_private_folder, state_path

if TYPE_CHECKING:
    from http.client import HTTPConnection

PROOF_PATH = "/api/proof"
_ANSWER_SECONDS = 10
MAX_PROOF_BYTES = 1000
# A command that probes a lock holds it for a moment, so its real owner waits this long for it.
LOCK_SECONDS = 2

Access = Literal["stored_token", "own_token", "no_token"]


class Instance(Struct, frozen=True, kw_only=True):
    """A running server. Nothing in it lets anyone read or act."""

    address: str  # as this machine reaches it, such as http://127.0.0.1:7317
    pid: int
    release: str = __version__
    controls: bool
    is_service: bool
    access: Access
    roots: list[str]  # each as `Root.as_argument` gives it
    salt: str = field(default_factory=lambda: secrets.token_hex(16))

    @property
    def port(self) -> int | None:
        return urlsplit(self.address).port

    def proof(self, challenge: str) -> str:
        """Answers a challenge. Only this server and those who can read its file know the salt."""
        return hmac.new(self.salt.encode(), challenge.encode(errors="replace"), "sha256").hexdigest()


def is_held(lock: Path) -> bool:
    from filelock import FileLock, Timeout

    try:
        if lock.exists():
            with FileLock(lock, blocking=False):
                pass
    except Timeout:
        return True
    except OSError:
        pass
    return False


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink(missing_ok=True)
        file.with_suffix(".lock").unlink(missing_ok=True)


def _files() -> list[Path]:
    try:
        return sorted(state_path("servers").glob("*.json"))
    except OSError:
        return []


@contextmanager
def recorded(instance: Instance) -> Iterator[None]:
    """Keeps the server's record for the length of the block. A server that cannot write one still serves."""
    from filelock import FileLock

    file = state_path("servers") / f"{instance.pid}-{secrets.token_hex(4)}.json"
    with ExitStack() as stack:
        stack.callback(_remove, file)
        try:
            make_private_folder(file.parent)
            for other in _files():
                if not is_held(other.with_suffix(".lock")):
                    _remove(other)
            stack.enter_context(FileLock(file.with_suffix(".lock"), LOCK_SECONDS, mode=0o600))
            StateFile(file, is_disposable=True).write(msgspec.to_builtins(instance))
        except (OSError, Refusal) as error:
            logging.getLogger("watcher").info("watcher open will not find this server: %s", error)
        yield


def running_servers() -> list[Instance]:
    """Lists this user's servers: the service first, and then those that control."""
    found = []
    for file in _files():
        if is_held(file.with_suffix(".lock")):
            with suppress(Refusal, msgspec.ValidationError):
                found.append(msgspec.convert(StateFile(file).read(), Instance))
    return sorted(found, key=lambda instance: (not instance.is_service, not instance.controls))


def running_service() -> Instance | None:
    return next((instance for instance in running_servers() if instance.is_service), None)


@contextmanager
def connection_to(instance: Instance) -> Iterator["HTTPConnection"]:
    """Connects to a server, and has it prove that it wrote the record. Only then may a secret be sent.

    The connection takes no proxy, and is never opened a second time, when another program might have the port.
    """
    from http.client import HTTPConnection, HTTPException

    challenge = secrets.token_hex(16)
    try:
        with closing(HTTPConnection(urlsplit(instance.address).netloc, timeout=_ANSWER_SECONDS)) as connection:
            connection.connect()
            connection.auto_open = 0
            connection.request("GET", f"{PROOF_PATH}?challenge={challenge}")
            answer = connection.getresponse().read(MAX_PROOF_BYTES)
            if not hmac.compare_digest(answer, instance.proof(challenge).encode()):
                raise Refusal(f"the program at {instance.address} is not your watcher", "unreachable")
            yield connection
    except (OSError, HTTPException):
        words = f"the watcher at {instance.address} (process {instance.pid}) does not answer"
        raise Refusal(words, "unreachable") from None
