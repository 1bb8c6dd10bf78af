"""The record of `watcher send` on a full disk, spoiled, and wanted by two senders at once."""

import asyncio
import random
import sqlite3
from contextlib import ExitStack, closing

import psutil
import pytest

from testkit.launch import PATIENCE
from tests.stress.test_sharing_a_disk import linux_only
from tests.support.machines import all_outgoing, mirrored, write
from tests.support.nats import following, until
from watcher.base.errors import Refusal
from watcher.base.state_files import state_path
from watcher.machines.frames import PIECE_BYTES, Heartbeat, Removal, decode
from watcher.machines.nats.outbox import opened_outbox
from watcher.machines.transfer import Outgoing


@linux_only
async def test_of_two_senders_one_works_and_a_full_disk_costs_it_nothing(box, broker):
    log = box.log("one")
    log.prompt("Hello")
    with ExitStack() as stack:
        senders = [stack.enter_context(box.sending("--no-redact")) for _ in range(2)]
        async with following(broker.url):
            await until(lambda: mirrored() == box.files and any(one.poll() for one in senders))
            working, refused = sorted(senders, key=lambda one: one.poll() or 0)
            assert "another `watcher send` is sending as devbox" in refused.stdout.read()
            psutil.Process(working.pid).rlimit(psutil.RLIMIT_FSIZE, (0, 0))
            log.say("There is no room for this")
            said, _ = await asyncio.to_thread(working.communicate, timeout=PATIENCE)
            assert (working.returncode, "the disk may be full" in said, "delete" in said) == (2, True, False), said
            box.send_once("--no-redact")
            await until(lambda: mirrored() == box.files)


@pytest.fixture
def outbox_path(config):
    """The outbox knows of one file, whose piece is still waiting."""
    write(config, "-w/a.jsonl", b"{}\n")
    with opened_outbox("devbox") as outbox:
        outbox.put(asyncio.run(all_outgoing(outbox.holdings(PIECE_BYTES))))
    return state_path("sent/at-devbox.sqlite3")


@pytest.mark.parametrize(
    "spoiling",
    [
        "UPDATE files SET generation = 1",  # every watcher would pass over the file's later lines, and say nothing
        "UPDATE files SET size = size + 1",
        "UPDATE files SET source_size = 'three'",
        "UPDATE waiting SET message = substr(message, 2)",
        "UPDATE waiting SET message = 7",
        "UPDATE sender SET id = 'a b'",
        "UPDATE sender SET mask_key = 7",
        "UPDATE sender SET last_sequence = 'none'",
    ],
)
def test_a_spoiled_value_is_refused_with_what_to_do(outbox_path, spoiling):
    with closing(sqlite3.connect(outbox_path)) as db, db:
        db.execute(spoiling)
    with pytest.raises(Refusal, match="if you delete it, everything is sent again"), opened_outbox("devbox"):
        pass


def test_spoiled_bytes_are_refused_or_change_nothing_that_is_sent(outbox_path, seed):
    def what_watchers_rely_on():
        with opened_outbox("devbox") as outbox:
            files = outbox.holdings(PIECE_BYTES).files
            ends = {name: (one.generation, one.size, one.checksum) for name, one in files.items()}
            return ends, [one.message for one in outbox.waiting()]

    expected, whole = what_watchers_rely_on(), outbox_path.read_bytes()
    dice = random.Random(seed)
    for at in dice.sample([at for at, byte in enumerate(whole) if byte], 40):
        outbox_path.write_bytes(whole[:at] + dice.randbytes(1) + whole[at + 1 :])
        try:
            assert what_watchers_rely_on() == expected
        except Refusal as refusal:
            assert str(outbox_path) in str(refusal)


def test_a_removal_that_was_waiting_goes_to_a_new_stream():
    removal = Removal("claude/projects/-w/a.jsonl", 1, is_final=True)
    with opened_outbox("devbox") as outbox:
        outbox.put([Outgoing(Heartbeat(1)), Outgoing(removal)])
        outbox.start_over("another stream")
        assert [decode(one.message) for one in outbox.waiting()] == [removal]


def test_half_a_line_does_not_stay_in_the_mirror_when_its_log_is_cut_back(config, receiver):
    def mask(_file, _files, lines):
        yield
        return lines

    def send(is_killed=False):
        with opened_outbox("devbox") as outbox:
            outgoing = asyncio.run(all_outgoing(outbox.holdings(1000), mask))
            outbox.put(outgoing[:-1] if is_killed else outgoing)
            waiting = outbox.waiting()
            for one in waiting:
                receiver.take(decode(one.message))
            outbox.note_stored(waiting, [1] * len(waiting))

    write(config, "-w/a.jsonl", b"{}\n")
    send()
    write(config, "-w/a.jsonl", b"x" * 3000 + b"\n", mode="ab")
    send(is_killed=True)
    write(config, "-w/a.jsonl", b"{}\n")
    send()
    assert mirrored() == {"-w/a.jsonl": b"{}\n"}
