"""The SSH carrier's near end: runs `watcher feed` on a host through the system's `ssh`, and keeps the link up.

After the greeting, each message has its length before it. This end sends the holdings, and then one byte for each
frame that it has taken, so that the far end knows how much is under way.
"""

import asyncio
import logging
import os
import re
import sys
from collections.abc import Callable
from contextlib import closing, suppress

import msgspec

from watcher.base.errors import Refusal
from watcher.base.tasks import cancel_all, in_own_loop
from watcher.base.waits import Backoff
from watcher.base.windows import OWN_PROCESS_GROUP
from watcher.machines import frames
from watcher.machines.receiver import Receiver
from watcher.storage.machines import SILENT_MS

GREETING = b"\nagent-watcher feed "  # the version follows, and a line's end
LENGTH_BYTES = 4
TAKEN = b"."
NEVER_ASK = {"SSH_ASKPASS_REQUIRE": "never"}

# These come before HOST, and so beat ssh_config: nothing is asked for, forwarded or listened on.
_OPTIONS = ("BatchMode=yes", "ClearAllForwardings=yes", "ForwardAgent=no", "ForwardX11=no", "RemoteCommand=none")
# ssh gives a command a short PATH, without the places where pipx, uv and Homebrew put programs.
_MORE_PATH = "$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin:/home/linuxbrew/.linuxbrew/bin"
# The far end's login files may print this much, and take this long, before the greeting.
_MAX_NOISE_BYTES, _GREETING_SECONDS = 1 << 20, 45
_MAX_ERROR_BYTES = 4000
_LAST_WORDS_SECONDS = 1
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.25, 30
# After a link that came up, the wait stays short.
_LONGEST_WAIT_AFTER_SUCCESS_SECONDS = 2
# A host may bar an address that keeps failing to log in, so a refused login is tried again only slowly.
_FIRST_LOGIN_WAIT_SECONDS, _LONGEST_LOGIN_WAIT_SECONDS = 30, 900
_LOCKED_WAIT_SECONDS = 2
_LOGGED_CAUSES = 4
# The server runs a selector loop, which on Windows cannot start a process.
_SERVER_HAS_SUBPROCESSES = sys.platform != "win32"

log = logging.getLogger("watcher")


def ssh_command(host: str, *arguments: str) -> list[str]:
    """Gives the command that runs the watcher on a host. The arguments must need no quoting.

    The login shell there may be fish or csh. All read a text in single quotes alike, and leave the rest to `sh`.
    """
    script = f'PATH="$PATH:{_MORE_PATH}"; exec watcher {" ".join(arguments)}'
    return ["ssh", "-T", *(word for option in _OPTIONS for word in ("-o", option)), host, f"sh -c '{script}'"]


async def start_ssh(
    host: str, *arguments: str, limit: int, errors: int = asyncio.subprocess.PIPE
) -> asyncio.subprocess.Process:
    """Runs a command of the watcher on a host. `limit` is the longest line that can be read from it."""
    return await asyncio.create_subprocess_exec(
        *ssh_command(host, *arguments),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=errors,
        limit=limit,
        # The ssh for a jump host does not get the options. Without a terminal, it cannot ask either.
        start_new_session=sys.platform != "win32",
        creationflags=OWN_PROCESS_GROUP,
        env=os.environ | NEVER_ASK,
    )


def with_length(message: bytes) -> bytes:
    return len(message).to_bytes(LENGTH_BYTES) + message


def explain(host: str, status: int | None, errors: str) -> Refusal:
    """Words why ssh has ended, with what a person can do about it. `errors` is what it printed."""
    last_line = next((line.strip() for line in reversed(errors.splitlines()) if line.strip()), "")
    if status == 255 and "IDENTIFICATION HAS CHANGED" in errors:
        return Refusal(f"its host key has changed. Find out why; `ssh {host}` says how to take the new one", "login")
    if status == 255 and "Host key verification failed" in errors:
        return Refusal(f"its host key is unknown. Run `ssh {host}` once, and check the key that it shows", "login")
    if status == 255 and re.search(r"Permission denied \(|Too many authentication failures", errors):
        advice = f"Run `ssh-copy-id {host}`, or `ssh-add` if your key has a passphrase"
        return Refusal(f"ssh wants a password or another key, and the watcher never asks for one. {advice}", "login")
    if status == 127:
        advice = (
            "Install agent-watcher there from its repository with pipx or uv, or link its `watcher` into ~/.local/bin"
        )
        return Refusal(f"the watcher is not installed there, or ssh does not find it. {advice}")
    if status == 2 and "watcher: unrecognized arguments" in errors:
        return Refusal("the watcher there is too old. Upgrade agent-watcher there")
    return Refusal(last_line or "the connection was closed")


class SshLink:
    """Follows one host. `on_paths` is called with the files that have changed here."""

    def __init__(self, host: str, on_paths: Callable[[list[str]], None]) -> None:
        self._host, self._on_paths = host, on_paths
        self._after_failure = Backoff(_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS)
        self._after_success = Backoff(_FIRST_WAIT_SECONDS, _LONGEST_WAIT_AFTER_SUCCESS_SECONDS)
        self._after_refused_login = Backoff(_FIRST_LOGIN_WAIT_SECONDS, _LONGEST_LOGIN_WAIT_SECONDS)
        self._has_heard = False
        self._errors = b""
        self._logged = set[str]()

    async def follow(self) -> None:
        """Follows until it is cancelled. If the mirror cannot be written, it rests and returns."""
        if _SERVER_HAS_SUBPROCESSES:
            await self._follow(self._on_paths)
            return
        servers_loop = asyncio.get_running_loop()

        def tell_server(paths: list[str]) -> None:
            servers_loop.call_soon_threadsafe(self._on_paths, paths)

        await in_own_loop(lambda: self._follow(tell_server))

    async def _follow(self, on_paths: Callable[[list[str]], None]) -> None:
        try:
            receiver = Receiver(self._host, "ssh", on_paths)
        except (Refusal, OSError) as error:
            is_locked = isinstance(error, Refusal) and error.code == "locked"
            if not is_locked:  # otherwise this server reads what the other one writes, and takes over when that ends
                self._log(str(error))
            await asyncio.sleep(_LOCKED_WAIT_SECONDS if is_locked else _LONGEST_WAIT_SECONDS)
            return
        with closing(receiver):
            while True:
                self._has_heard = False
                refusal = await self._connect(receiver)
                receiver.note_down(str(refusal))
                self._log(receiver.problem)
                await asyncio.sleep(self._next_wait(refusal.code))

    def _log(self, problem: str) -> None:
        """Logs each of the first few causes of an outage once. The machine's state always has the latest."""
        if problem not in self._logged and len(self._logged) < _LOGGED_CAUSES:
            self._logged.add(problem)
            log.warning("cannot follow %s: %s", self._host, problem)

    def _next_wait(self, code: str) -> float:
        if code == "login":
            return self._after_refused_login.after_failure()
        if self._has_heard:
            self._after_refused_login.reset()
        if self._has_heard and code == "refused":
            self._after_failure.reset()
            return self._after_success.after_failure()
        return self._after_failure.after_failure()

    async def _connect(self, receiver: Receiver) -> Refusal:
        """Runs ssh once, and gives why the link has ended."""
        try:
            process = await start_ssh(self._host, "feed", "--protocol", str(frames.VERSION), limit=_MAX_NOISE_BYTES)
        except OSError as error:
            return Refusal(f"ssh cannot be run here ({error.strerror}). Install OpenSSH's client")
        assert process.stdin and process.stdout and process.stderr
        self._errors = b""
        listening = asyncio.create_task(self._keep_errors(process.stderr))
        try:
            await self._greet(process.stdout)
            return await self._receive(receiver, process.stdout, process.stdin)
        except (asyncio.IncompleteReadError, ConnectionError):
            with suppress(TimeoutError):  # a shared connection's master may hold the pipes open
                async with asyncio.timeout(_LAST_WORDS_SECONDS):
                    await asyncio.gather(process.wait(), listening)
            return explain(self._host, process.returncode, self._errors.decode(errors="replace"))
        except TimeoutError:
            return Refusal("it does not answer")
        except asyncio.LimitOverrunError:
            return Refusal("something other than agent-watcher answers there", "frame")
        except OSError as error:
            return Refusal(f"its logs cannot be stored here: {error.strerror}", "store")
        except Refusal as refusal:
            return refusal
        finally:
            await end_ssh(process)
            await cancel_all([listening])

    async def _keep_errors(self, errors: asyncio.StreamReader) -> None:
        while chunk := await errors.read(_MAX_ERROR_BYTES):
            self._errors = (self._errors + chunk)[-_MAX_ERROR_BYTES:]

    async def _greet(self, incoming: asyncio.StreamReader) -> None:
        async with asyncio.timeout(_GREETING_SECONDS):
            await incoming.readuntil(GREETING)
            version = (await incoming.readuntil(b"\n")).strip()
        if version != b"%d" % frames.VERSION:
            raise Refusal(frames.OTHER_VERSION, "version")

    async def _receive(self, receiver: Receiver, incoming: asyncio.StreamReader, out: asyncio.StreamWriter) -> Refusal:
        holdings = await asyncio.to_thread(lambda: frames.pack(msgspec.msgpack.encode(receiver.holdings())))
        out.write(with_length(holdings))
        del holdings
        while True:
            async with asyncio.timeout(SILENT_MS / 1000 if self._has_heard else _GREETING_SECONDS):
                await out.drain()
                length = int.from_bytes(await incoming.readexactly(LENGTH_BYTES))
                if length > frames.MAX_FRAME_BYTES:
                    return Refusal("it sent a message of the wrong size", "frame")
                message = await incoming.readexactly(length)
            if receiver.take(frames.decode(message)) == "gap":
                return Refusal("its mirror has lost a part, which is being fetched again", "gap")
            if not self._has_heard:
                self._errors = b""  # a banner, or what login files have printed, is not why the link will end
            self._has_heard = True
            self._logged.clear()
            out.write(TAKEN)
            await asyncio.sleep(0)  # reading what is already buffered would never let the page have its turn


async def end_ssh(process: asyncio.subprocess.Process) -> None:
    """Ends ssh. The far end then finds its input closed, and ends too."""
    assert process.stdin and process.stdout
    process.stdin.close()
    with suppress(ProcessLookupError):
        process.kill()
    with suppress(TimeoutError):
        async with asyncio.timeout(_LAST_WORDS_SECONDS):
            while await process.stdout.read(_MAX_NOISE_BYTES):  # a pipe is closed only once it is read to its end
                pass
            await process.wait()
