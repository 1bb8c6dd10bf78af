"""The sending side is killed while its logs change. Its deletions are final, so the mirror must end equal to it."""

import asyncio
import os
import random
from contextlib import ExitStack, closing, suppress

import psutil
import pytest

from testkit.launch import launched
from tests.stress.changing_logs import change_a_log
from tests.support.machines import files_in, mirrored, write
from tests.support.nats import following, until
from tests.support.systems import not_on_windows
from watcher.machines.frames import PIECE_BYTES, decode
from watcher.machines.masks import Masks
from watcher.machines.nats.outbox import opened_outbox
from watcher.machines.receiver import Receiver
from watcher.machines.sender import Sender

_KILLS = 3
_SMALL_PIECE_BYTES = 1000
_CHOSEN_RETENTION = '{"cleanupPeriodDays": 7}'


async def change_and_kill(config, dice, kill):
    """Each kill comes a moment after a change has arrived, while others are under way."""
    (config / "settings.json").write_text(_CHOSEN_RETENTION)
    for _ in range(_KILLS):
        sign = write(config, "-w/sign.jsonl", b"{}\n", 0, "ab")
        while mirrored().get("-w/sign.jsonl") != sign.read_bytes():
            change_a_log(config, dice, 2 * PIECE_BYTES)
            await asyncio.sleep(0.05)
        for _ in range(dice.randrange(20)):
            change_a_log(config, dice, 2 * PIECE_BYTES)
            await asyncio.sleep(dice.uniform(0, 0.01))
        kill()
        for _ in range(dice.randrange(5)):
            change_a_log(config, dice, 2 * PIECE_BYTES)
    await until(lambda: mirrored() == files_in(config / "projects"))


async def test_the_feed_of_ssh(home, sshd, seed):
    def kill():
        for process in sshd.feeds():
            with suppress(psutil.NoSuchProcess):
                process.kill()

    with launched(home, "--ssh", "devbox", "--port", 0, variables=dict(os.environ)):
        await change_and_kill(sshd.config, random.Random(seed), kill)


async def test_the_sender_to_nats_and_its_server(box, broker, seed):
    dice, flag = random.Random(seed), "--no-redact" if seed % 2 else "--redact"
    with ExitStack() as stack:
        senders = [stack.enter_context(box.sending(flag))]

        def kill():
            assert senders[-1].poll() is None
            victims = dice.choice((["sender"], ["sender"], ["server"], ["server", "sender"]))
            if "server" in victims:
                broker.kill()
                broker.start()
            if "sender" in victims:
                senders[-1].kill()
                senders[-1].wait()
                senders.append(stack.enter_context(box.sending(flag)))

        async with following(broker.url):
            await change_and_kill(box.home / "config", dice, kill)


@not_on_windows("the test replaces logs that its stopped senders still hold open")
@pytest.mark.parametrize("masks", [False, True])
async def test_a_sender_that_stops_at_any_frame(config, seed, masks):
    """No process is started here, so there is time for many more stops."""
    dice = random.Random(seed)
    (config / "settings.json").write_text(_CHOSEN_RETENTION)

    def publish(outbox, receiver):
        if waiting := outbox.waiting():
            for one in waiting:
                receiver.take(decode(one.message))
            outbox.note_stored(waiting, [1] * len(waiting))

    async def send(receiver, most_frames):
        with opened_outbox("devbox") as outbox:
            if dice.random() < 0.1:
                outbox.start_over("another stream")
            publish(outbox, receiver)
            sender = Sender(outbox.holdings(_SMALL_PIECE_BYTES), Masks(outbox.mask_key).mask if masks else None)
            await sender.scan()
            for _ in range(most_frames):
                publish(outbox, receiver)
                if not (outgoing := await sender.next_ready()):
                    return
                outbox.put([outgoing])

    with closing(Receiver("devbox", "nats", lambda _: None)) as receiver:
        for _ in range(15):
            for most_frames in (dice.randrange(8), dice.randrange(8), 10_000):
                for _ in range(dice.randrange(4)):
                    change_a_log(config, dice, 5 * _SMALL_PIECE_BYTES)
                await send(receiver, most_frames)
            assert mirrored() == files_in(config / "projects")
