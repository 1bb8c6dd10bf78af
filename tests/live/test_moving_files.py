"""Whatever happens to the files, with or without file events, a client ends up with a fresh read."""

import asyncio
import os
import random
import shutil
import sys
from contextlib import AsyncExitStack

import pytest
import watchfiles

from testkit.logwriter import Writer
from tests.support.client import client
from tests.support.read import session_of, state_of
from tests.support.served import PATIENCE, wait_until
from tests.support.stories import tell_story
from tests.support.systems import needs_links, remove_tree
from watcher.base.windows import replace_file
from watcher.disk import inotify, tail
from watcher.disk.file_events import FileEvents
from watcher.live import open_session
from watcher.sessions.follower import FollowLimits
from watcher.sessions.read_window import ReadWindow
from watcher.sessions.session_reader import SessionReader
from watcher.views.session_at import LiveContext, SessionAt


@pytest.fixture(params=["events", "no watches", "silence"])
def server(request, serve, monkeypatch):
    def no_watches_left(*_, **__):
        raise OSError("OS file watch limit reached")

    async def silence(*_, **__):
        yield await asyncio.Future()

    if request.param == "no watches":
        monkeypatch.setattr(watchfiles, "awatch", no_watches_left)
        monkeypatch.setattr(inotify, "_HAS_INOTIFY", False)
    elif request.param == "silence":  # as on a network drive: every watch is granted, and none ever fires
        monkeypatch.setattr(watchfiles, "awatch", silence)
        monkeypatch.setattr(inotify.Inotify, "watch", lambda *_: None)
    return serve()


def replace(path, data):
    draft = path.with_suffix(".tmp")
    draft.write_bytes(data)
    replace_file(draft, path)


async def test_truncated_replaced_and_rewritten_in_place(log, server):
    log.prompt("One")
    kept = log.path.read_bytes()
    log.say("Two")
    log.append(b'{"half a li')
    async with client(server) as one:
        await one.shows("One", "Two")
        os.truncate(log.path, len(kept))
        log.say("Longer than what was cut off, and written at once")
        await one.shows("One", "Longer than what was cut off, and written at once")
        replace(log.path, kept.replace(b"One", b"New"))
        await one.shows("New")
        with log.path.open("r+b") as file:
            file.write(kept.replace(b"One", b"Odd"))
        await one.shows("Odd")


@pytest.mark.parametrize("appended", [b"", b"\n"], ids=["at the same size", "behind an append"])
async def test_rewritten_far_from_both_ends(log, server, appended):
    for text in ("x" * 200_000, "middle", "y" * 200_000):
        log.prompt(text)
    async with client(server) as one:
        with log.path.open("r+b", buffering=0) as file:
            file.write(log.path.read_bytes().replace(b"middle", b"centre") + appended)
        await one.until(lambda: one.view.previews[1] == "centre")


async def test_appends_alone_never_count_as_an_edit(log, server):
    log.prompt("x" * 400_000)
    async with client(server) as one:
        reader = server.open_sessions["one"].reader
        log.say("More")
        await one.until(lambda: one.view.previews[-1] == "More")
        wait_until(lambda: not reader._to_audit)
        log.say("Last")
        await one.until(lambda: one.view.previews[-1] == "Last")
    assert len(one.of_type("snapshot")) == 1


@pytest.mark.parametrize("leaves_a_stub", [False, True])
async def test_moved_to_another_project(config, log, server, leaves_a_stub):
    log.prompt("One")
    async with client(server) as one:
        (config / "projects/worktree").mkdir()
        log.path = log.path.rename(config / "projects/worktree/one.jsonl")
        if leaves_a_stub:
            Writer.within(config, "one").title("Stub")
        log.say("Two")
        await one.shows("One", "Two")
        await one.until(lambda: one.view.about["problem"] is None)


async def test_a_card_drawn_while_its_file_was_away_is_drawn_again(log, server, monkeypatch):
    log.prompt("One")
    helper = log.spawn("Explore", "Look", "Look around")
    for step in range(20):
        helper.say(f"Step {step}")
    log.collect(helper, "Seen")
    async with client(server) as one:
        agent_id = next(agent_id for agent_id in one.view.agents if agent_id != "main")

        async def previews():
            return [node["preview"] for node in (await one.ask("window", agent_id=agent_id, before=99))["nodes"]]

        await one.until(lambda: one.view.nodes)
        with monkeypatch.context() as patch:
            patch.setattr(tail, "read_at", lambda *_: b"")  # as between a move and the news of it
            assert "Step 0" not in await previews()
        await one.until(lambda: len(one.of_type("snapshot")) > 1)
        assert "Step 0" in await previews()


async def test_the_root_vanishes_and_comes_back(config, log, other, server):
    log.prompt("One")
    async with client(server) as one:
        shutil.rmtree(config)
        await one.until(lambda: one.view.about["problem"] == "missing")
        assert (await one.ask("text", node_id=next(iter(one.view.nodes))))["text"] == "One"
        log.prompt("Back")
        other.prompt("New")
        await one.shows("Back")
        await one.until(lambda: one.view.about["problem"] is None)
    server.wait_for_row("two")


async def test_a_session_deleted_file_by_file_keeps_its_cards(log, server):
    log.prompt("One")
    log.spawn("a", "Look", "Look")
    async with client(server) as one:
        reader = server.open_sessions["one"].reader
        log.path.unlink()
        remove_tree(log.path.with_suffix(""))
        reader.outdated = True  # as when the subagent is missed first
        await one.until(lambda: one.view.about["problem"] == "missing")
        assert one.view.previews == ["One", "a Look"]
        log.prompt("Back")
        await one.shows("Back")


async def test_a_log_replaced_while_it_is_indexed_is_given_up(log, server, monkeypatch):
    def endless(reader, *given):
        return False if reader.size > 5000 and not reader.session.partial else read(reader, *given)

    read = SessionReader.read
    monkeypatch.setattr(SessionReader, "read", endless)
    monkeypatch.setattr(open_session, "TAIL_FIRST_BYTES", 5000)
    monkeypatch.setattr(open_session, "_TAIL", FollowLimits((ReadWindow(2000, 0, 0),)))
    log.prompt("New")
    small = log.path.read_bytes()
    for _ in range(600):
        log.say("Old")
    async with client(server) as one:
        replace(log.path, small)
        await one.shows("New")


async def test_a_flat_subagent_whose_file_was_empty_at_first(log, server):
    log.call("Task", prompt="Look")
    child = Writer("one", path=log.path.with_name("agent-1.jsonl"), agent_id="1")
    child.path.touch()
    os.utime(log.path.parent, (1, 1))
    async with client(server) as one:
        child.prompt("Look")
        await one.until(lambda: "1" in one.view.agents)


async def test_a_subagent_whose_file_comes_after_its_result(log, server):
    call = log.call("Task", description="Look", prompt="Look")
    log.result(call, "Report", extra={"agentId": "1"})
    async with client(server) as one:
        child = Writer("one", path=log.path.with_suffix("") / "subagents/agent-1.jsonl", agent_id="1")
        child.prompt("Look")
        child.finish("Report")
        await one.until(lambda: (agent := one.view.agents.get("1")) and agent["steps"])
    assert (one.view.agents["1"]["anchored_by"], one.view.agents["1"]["status"]) == ("id", "done")


@needs_links
async def test_events_name_files_by_the_path_that_the_user_gave(log, config, tmp_path):
    log.prompt("One")
    (link := tmp_path / "link").symlink_to(config)
    named, started = set(), asyncio.Event()
    task = asyncio.create_task(FileEvents(lambda: [str(link)], named.update, started.set).run())
    await started.wait()
    log.say("Two")
    await asyncio.to_thread(wait_until, lambda: named)
    task.cancel()
    await asyncio.wait([task])
    assert named == {str(link / log.path.relative_to(config))}


async def test_a_cancelled_watch_ends_without_waiting_for_its_next_look(config, monkeypatch):
    monkeypatch.setattr("watcher.disk.file_events._CHECK_ROOTS_SECONDS", 2 * PATIENCE)
    named, started = set(), asyncio.Event()
    task = asyncio.create_task(FileEvents(lambda: [str(config)], named.update, started.set).run())
    await started.wait()
    (config / "new").touch()
    await asyncio.to_thread(wait_until, lambda: str(config / "new") in named)
    task.cancel()
    await asyncio.wait([task], timeout=PATIENCE)
    assert task.cancelled()


def test_running_out_of_watches_is_said_once(log, serve, monkeypatch, caplog):
    attempts = []

    def too_many(*_, **__):
        attempts.append(True)
        raise OSError(24, "Too many open files")

    monkeypatch.setattr(watchfiles, "awatch", too_many)
    server = serve()
    wait_until(lambda: len(attempts) > 1)
    log.prompt("Hi")
    server.wait_for_row("one")
    assert ["Too many open files" in message for message in caplog.messages] == [True]


async def test_unreadable_for_a_while(log, other, server, monkeypatch):
    def refuse(path):
        if path == str(log.path):
            raise PermissionError(13, "Permission denied")
        return opening(path)

    opening = tail.open_regular  # root may read any file, whatever its mode
    log.prompt("One")
    other.prompt("Other")
    async with client(server) as one, client(server, "two") as two:
        with monkeypatch.context() as patch:
            patch.setattr(tail, "open_regular", refuse)
            log.say("Two")
            await one.until(lambda: one.view.about["problem"] == "unreadable")
            other.say("Goes on")
            await two.shows("Other", "Goes on")
        await one.shows("One", "Two")


def test_a_root_that_comes_late(tmp_path, serve):
    server = serve(tmp_path / "late/projects")
    assert server.rows() == {}
    Writer.within(tmp_path / "late", "one").prompt("Hi")
    server.wait_for_row("one", title="Hi")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
async def test_a_name_that_is_not_utf8_stops_nothing(log, other, server):
    log.prompt("One")
    async with client(server) as one:
        shutil.copy(log.path, os.fsdecode(os.fsencode(log.path.parent) + b"/caf\xe9.jsonl"))
        log.say("Two")
        other.prompt("New")
        await one.shows("One", "Two")
    server.wait_for_row("two")
    async with client(server, "caf\ufffd") as odd:
        await odd.shows("One")


def fresh_read(path):
    session = session_of(path)
    return state_of(SessionAt(session, live=LiveContext(session.arrived)))


@pytest.mark.parametrize("seed", range(6))
async def test_after_any_history_the_view_equals_a_fresh_read(config, log, serve, seed):
    dice, server = random.Random(seed), serve()
    log.prompt("Start")
    first = log.path.stat().st_size
    async with AsyncExitStack() as stack:
        one = await stack.enter_async_context(client(server))
        for step in range(14):
            action = dice.choice(("append", "append", "cut", "truncate", "replace", "move", "restart", "reconnect"))
            data = log.path.read_bytes()
            if action == "append":
                tell_story(log, dice.random(), turns=1)
            elif action == "cut":
                log.append(data[: dice.randrange(first)])
            elif action == "truncate":
                os.truncate(log.path, dice.randint(first, len(data)))
            elif action == "replace":
                replace(log.path, data[:first] + data[dice.randint(first, len(data)) :])
            elif action == "move":
                log.path = log.path.parent.rename(config / f"projects/moved-{step}") / "one.jsonl"
            else:
                await one.socket.close()
                if action == "restart":
                    server.stop()
                    server.start()
                one = await stack.enter_async_context(client(server, resuming=one))
            if dice.random() < 0.5 or step == 13:
                nodes, agents = fresh_read(log.path)
                main = {key: node for key, node in nodes.items() if node["agent_id"] == "main"}

                def agrees(view=one.view, nodes=nodes, agents=agents, main=main):
                    # A snapshot holds only the latest steps of each subagent.
                    return view.agents == agents and main.items() <= view.nodes.items() <= nodes.items()

                await one.until(agrees)
