"""A sender and a receiver, with no carrier between them."""

import asyncio
import random
import sys

import pytest

from tests.support.machines import all_outgoing, files_in, mirrored, sync, write
from tests.support.systems import needs_links, not_on_windows
from watcher.base.tasks import wait_for_event
from watcher.machines.frames import MAX_FRAME_BYTES, Holdings, Piece, encode, unpack
from watcher.machines.own_files import OwnFiles
from watcher.machines.sender import Sender


def pieces(frames):
    return [frame for frame in frames if isinstance(frame, Piece)]


@needs_links
async def test_a_sessions_files_are_mirrored_and_nothing_else(config, receiver):
    wanted = [
        "-w/a.jsonl",
        "-w/a/subagents/agent-1.jsonl",
        "-w/a/subagents/agent-1.meta.json",
        "-w/a/tool-results/t.txt",
    ]
    for name in [*wanted, "-w/memory/MEMORY.md", "-w/notes.txt"]:
        write(config, name, name.encode())
    (config / "projects/-w/a/tool-results/link.txt").symlink_to(config / "projects/-w/notes.txt")
    await sync(receiver)
    assert mirrored() == {name: name.encode() for name in wanted}
    assert pieces(await sync(receiver)) == []


async def test_an_append_sends_only_itself_and_a_rewrite_all(config, receiver):
    write(config, "-w/a.jsonl", b"one\n")
    await sync(receiver)
    write(config, "-w/a.jsonl", b"two\n", mode="ab")
    assert [unpack(piece.data) for piece in pieces(await sync(receiver))] == [b"two\n"]
    write(config, "-w/a.jsonl", b"ONE\ntwo\nthree\n")
    await sync(receiver)
    assert mirrored() == {"-w/a.jsonl": b"ONE\ntwo\nthree\n"}


async def test_repeats_change_nothing_and_a_gap_writes_nothing(config, receiver):
    content = b"{" + random.Random(1).randbytes(700_000)
    write(config, "-w/a.jsonl", content)
    first, second, third = pieces(one.frame for one in await all_outgoing(Holdings()))
    assert len(encode(first)) < MAX_FRAME_BYTES
    assert [receiver.take(piece) for piece in (second, first, third, first)] == ["gap", "taken", "gap", "taken"]
    assert mirrored() == {}
    for piece in (second, third, first, third, second):
        assert receiver.take(piece) == "taken"
    assert mirrored() == {"-w/a.jsonl": content}
    write(config, "-w/a.jsonl", b"new\n")
    await sync(receiver)
    receiver.take(first)
    assert mirrored() == {"-w/a.jsonl": b"new\n"}


async def test_a_mask_gets_whole_lines_and_a_bookmark_resumes(config, receiver):
    def mask(file, session_files, lines):
        assert lines.endswith(b"\n") and list(session_files) == [file]
        yield
        return lines.replace(b"secret", b"*")

    bookmark = Holdings()
    long_line = b"x" * 600_000 + b"secret\n"
    for content in (b"a secret\n" + long_line + b"sec", b"ret\n"):
        write(config, "-w/a.jsonl", content, mode="ab")
        for one in await all_outgoing(bookmark, mask):
            assert receiver.take(one.frame) == "taken"
            if one.position:
                bookmark.files[one.frame.name] = one.position
    assert mirrored() == {"-w/a.jsonl": b"a *\n" + b"x" * 600_000 + b"*\n*\n"}


@not_on_windows("the test deletes a log that is being read, and under Wine such a file stays until it is closed")
async def test_half_a_line_does_not_stay_when_its_log_goes_and_comes_back_without_it(config, receiver):
    def mask(file, session_files, lines):
        yield
        return lines

    path = write(config, "-w/a.jsonl", b"one\n")
    sender = Sender(Holdings(piece_bytes=1000), mask)

    async def send(most_pieces):
        await sender.scan()
        while most_pieces and (one := await sender.next_ready()):
            assert receiver.take(one.frame) == "taken"
            most_pieces -= isinstance(one.frame, Piece)

    await send(most_pieces=9)
    write(config, "-w/a.jsonl", b"x" * 3000 + b"\n", mode="ab")
    await send(most_pieces=1)
    path.unlink()
    write(config, "-w/b.jsonl", b"two\n")  # this goes before the removal
    await send(most_pieces=1)
    write(config, "-w/a.jsonl", b"one\n")
    await send(most_pieces=9)
    assert mirrored() == {"-w/a.jsonl": b"one\n", "-w/b.jsonl": b"two\n"}


async def test_the_newest_go_first(config, receiver):
    for name, age in (("old", 900), ("new", 100), ("middle", 500)):
        write(config, f"-w/{name}.jsonl", b"{}\n", age)
    assert [piece.name.split("/")[-1] for piece in pieces(await sync(receiver))] == [
        "new.jsonl",
        "middle.jsonl",
        "old.jsonl",
    ]


async def test_a_watching_sender_follows_appends_rewrites_and_moves(config, receiver):
    path = write(config, "-w/a.jsonl", b"x" * 9000 + b"\n")
    sender = Sender(receiver.holdings())

    async def until_equal():
        async with asyncio.timeout(20):
            while mirrored() != files_in(config / "projects"):
                assert receiver.take((await sender.next()).frame) == "taken"

    async with sender.watching():
        await until_equal()
        write(config, "-w/a.jsonl", b"more\n", 0, "ab")
        write(config, "-w/a/subagents/agent-1.jsonl", b"new\n", 0)
        await until_equal()
        write(config, "-w/a.jsonl", b"y" + path.read_bytes()[1:] + b"its end is as it was\n", 0, "r+b")
        await until_equal()
        (config / "projects/-w").rename(config / "projects/-moved")
        await until_equal()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such names")
async def test_a_name_that_is_not_plain_travels_escaped(config, receiver):
    for name in ("店/a b.jsonl", "aux/Nul.jsonl", "w./auxiliary~1.jsonl"):
        write(config, name, b"{}\n")
    await sync(receiver)
    assert mirrored().keys() == {"%E5%BA%97/a%20b.jsonl", "%61ux/%4Eul.jsonl", "w%2E/auxiliary%7E1.jsonl"}


async def test_a_sender_rests_until_a_file_changes(config, monkeypatch):
    monkeypatch.setattr("watcher.live.pace.REST_AFTER_SECONDS", 0)
    write(config, "-w/a.jsonl", b"one\n")
    scanned, changed = asyncio.Event(), asyncio.Event()
    files = OwnFiles(scanned.set, lambda file: changed.set(), lambda: None)
    async with files.watching(), asyncio.timeout(20):
        await scanned.wait()
        assert files.pace.is_resting
        while not changed.is_set():  # without inotify, a write before the watch has begun is left to the next scan
            write(config, "-w/a.jsonl", b"two\n", 0, "ab")
            await wait_for_event(changed, 0.5)
        assert not files.pace.is_resting
