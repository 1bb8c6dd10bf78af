"""No value in another program's files, or in the watcher's own small ones, stops a command or the other sessions."""

import asyncio
import random
from contextlib import closing, suppress

import msgspec

from tests.stress.busy_home import fill, own_files, start_anew
from tests.stress.spoiling import Spoiler
from tests.support.history import command, outputs, sessions
from tests.support.machines import all_outgoing, files_in, mirrored, send_waiting_session, sync
from watcher.base.errors import Refusal
from watcher.machines import frames
from watcher.machines.receiver import Receiver

SHARE = 0.03
ALL_DAYS = ("--since", "2000-01-01")


def test_the_files_of_codex_opencode_and_gemini(home, config, prices_at_hand, seed):
    fill(home, seed)
    start_anew(home)
    spoiler = Spoiler(random.Random(seed), SHARE)
    for path in sorted(home.rglob("*")):
        if path.is_file() and config not in path.parents:
            spoiler.file(path)
    reports = [["usage"], ["search", "task"], ["digest", *ALL_DAYS], ["troubles", *ALL_DAYS], ["keep"]]
    assert [command(*words).status for words in reports] == [0] * len(reports)
    others = [run_id for run_id, row in sessions().items() if row["program"] != "claude"]
    exports = (command("export", run_id, "--format", "zip", "--redact", "-o", home / "a.zip") for run_id in others)
    assert ({done.status for done in exports}, outputs()["islands"]) == ({0}, 2200)


def test_the_records_of_copies_and_the_states_of_mirrors(home, log, prices_at_hand, seed):
    fill(home, seed)
    with closing(Receiver("devbox", "ssh", lambda _: None)) as receiver:
        send_waiting_session(receiver)
    command("keep")
    tokens, deleted = outputs(), log.path.with_stem("islands")
    data = deleted.read_bytes()
    deleted.unlink()
    spoiler = Spoiler(random.Random(seed), SHARE)
    for name in sorted(own_files(home)):
        if name.suffix == ".json":
            spoiler.file(home / name)
    assert [command(*words).status for words in (["ls"], ["machines"], ["restore", "islands"])] == [0] * 3
    assert (outputs(), deleted.read_bytes()) == (tokens, data)


def test_the_frames_of_another_machine(home, config, seed):
    fill(home, seed)
    dice = random.Random(seed)
    sent = [one.frame for one in asyncio.run(all_outgoing(frames.Holdings(piece_bytes=5000)))]
    spoiler = Spoiler(dice, SHARE)
    with closing(Receiver("devbox", "ssh", lambda _: None)) as receiver:
        for frame in sent + dice.sample(sent, len(sent)):
            fields = spoiler.value(msgspec.msgpack.decode(msgspec.msgpack.encode(frame)))
            with suppress(Refusal, OverflowError, UnicodeError):  # MessagePack cannot hold every odd value
                receiver.take(frames.decode(bytes([frames.VERSION]) + msgspec.msgpack.encode(fields)))
    with closing(Receiver("second", "ssh", lambda _: None)) as receiver:
        asyncio.run(sync(receiver))
    assert (command("ls").status, mirrored("second")) == (0, files_in(config / "projects"))
