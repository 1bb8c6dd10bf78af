"""`watcher send` publishes this machine's sessions to NATS."""

import asyncio
import re
import signal
import socket
from argparse import Namespace

from watcher.base.errors import Refusal
from watcher.base.typed_values import without_credentials
from watcher.cli.output import print_text
from watcher.machines.nats.link import MACHINE_NAME, STREAM, connected, made_stream
from watcher.machines.nats.outbox import opened_outbox
from watcher.machines.nats.publisher import Publisher


def _machine_name(chosen: str | None) -> str:
    name = re.sub(r"[^a-z0-9_-]", "-", socket.gethostname().partition(".")[0].lower()) if chosen is None else chosen
    if not MACHINE_NAME.fullmatch(name):
        raise Refusal(f"{name[:80]!r} cannot be a machine's name; give --as up to 63 letters, digits, - and _")
    return name


async def _run(publisher: Publisher) -> None:
    """A signal to stop cancels the publisher, which then says goodbye."""
    loop = asyncio.get_running_loop()
    task = asyncio.create_task(publisher.run())
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(task.cancel))
    await task


async def _make_stream(urls: str, machine: str) -> None:
    async with connected(urls, machine) as client:
        await made_stream(client)


def send(arguments: Namespace) -> None:
    machine = _machine_name(arguments.machine_name)
    server = without_credentials(arguments.nats)
    if arguments.make_stream:
        asyncio.run(_make_stream(arguments.nats, machine))
        print_text(f"{server} has the stream {STREAM}.")
        return
    with opened_outbox(machine) as outbox:
        if arguments.again:
            outbox.start_over("")
        publisher = Publisher(arguments.nats, machine, outbox, arguments.redact, arguments.once)
        way = f"to {server} as {machine}, {'with' if arguments.redact else 'without'} masking"
        if not arguments.once:
            print_text(f"Sending {way}. Press Ctrl-C to stop.")
        try:
            asyncio.run(_run(publisher))
        except asyncio.CancelledError:
            if arguments.once:
                raise Refusal("stopped before everything was sent") from None
            return
    count = len(publisher.sessions)
    print_text(f"Done: sent {count:,} session{'' if count == 1 else 's'} {way}.")
