"""Sessions that somebody has open: large ones, bursts, and closing them."""

import os
import subprocess
import weakref

import pytest

from testkit.launch import WATCHER
from testkit.logwriter import Writer, encode
from tests.support.client import client
from tests.support.read import session_of, state_of
from tests.support.served import wait_until
from tests.support.stories import tell_story
from tests.support.systems import CACHE
from watcher.live import index_caching, open_session, open_sessions
from watcher.sessions import index_cache
from watcher.sessions.follower import FollowLimits
from watcher.sessions.read_window import ReadWindow
from watcher.sessions.session_reader import SessionReader
from watcher.views.session_at import SessionAt


async def test_a_stall_comes_by_itself_and_clears_with_the_answer(log, serve):
    log.prompt("Go")
    async with client(serve(stall_after_ms=300)) as one:
        await one.until(lambda: one.view.status.get("status") == "stalled")
        log.finish("Done")
        await one.until(lambda: one.view.status["status"] == "done")


async def test_a_large_session_is_taken_up_from_its_kept_index_until_it_is_forgotten(log, server, home, monkeypatch):
    monkeypatch.setattr(index_cache, "LEAST_BYTES", 1000)
    monkeypatch.setattr(index_caching, "_REST_SECONDS", 0.01)
    tell_story(log, 1)
    async with client(server):
        (kept,) = wait_until(lambda: list(home.glob(f"{CACHE}/**/indexes/*.index")))
    server.stop()
    log.prompt("While it was away")
    whole, resumed, resume = SessionAt(session_of(log.path)), [], SessionReader.resume
    monkeypatch.setattr(SessionReader, "resume", lambda *given: resumed.append(given[1].session) or resume(*given))
    server.start()
    async with client(server) as one:
        await one.ask("overview")
        reader = server.open_sessions["one"].reader
        assert state_of(SessionAt(reader.session)) == state_of(whole)
        assert resumed == [reader.session]
        log.finish("And live")
        await one.until(lambda: "And live" in one.view.previews)
    subprocess.run([*WATCHER, "forget", "one"], check=True)
    assert not kept.exists()


async def test_a_kept_index_that_is_refused_leaves_the_memory_before_the_new_one_is_made(
    log, server, home, monkeypatch
):
    monkeypatch.setattr(index_cache, "LEAST_BYTES", 1)
    monkeypatch.setattr(index_caching, "_REST_SECONDS", 0.01)
    log.prompt("Go")
    async with client(server):
        wait_until(lambda: list(home.glob(f"{CACHE}/**/indexes/*.index")))
    server.stop()
    os.utime(log.path, (1, 1))
    loaded, unpack = [], index_cache.unpack
    monkeypatch.setattr(
        index_cache, "unpack", lambda file: (loaded.append(weakref.ref((one := unpack(file)).session)), one)[1]
    )
    server.start()
    async with client(server) as one:
        await one.shows("Go")
        assert [session() for session in loaded] == [None]


@pytest.mark.parametrize(("step", "words"), [("load", "cannot use the kept index"), ("save", "cannot keep the index")])
async def test_a_fault_of_the_cache_is_said_and_the_session_goes_on(log, server, monkeypatch, caplog, step, words):
    def fail(*_):
        raise RecursionError

    monkeypatch.setattr(index_cache, "LEAST_BYTES", 1)
    monkeypatch.setattr(index_caching, "_REST_SECONDS", 0.01)
    monkeypatch.setattr(index_cache.IndexCache, step, fail)
    log.prompt("Go")
    async with client(server) as one:
        wait_until(lambda: words in caplog.text)
        log.finish("Done")
        await one.shows("Go", "Done")
    assert (one.view.about["problem"], len(one.of_type("snapshot"))) == (None, 1)


async def test_a_session_opened_tail_first_ends_equal_to_a_whole_read(log, server, monkeypatch):
    monkeypatch.setattr(open_session, "TAIL_FIRST_BYTES", 1000)
    monkeypatch.setattr(open_session, "_TAIL", FollowLimits((ReadWindow(4000, 1000, 1),)))
    log.prompt("Go")
    early = log.call("Bash", command="before the tail")
    child = log.spawn("a", "Look", "Look")
    for index in range(20):
        log.say(f"Step {index}")
    log.result(early, "late result")
    log.collect(child, "Report")
    async with client(server) as one:
        log.finish("Written while indexing")
        whole = state_of(SessionAt(session_of(log.path)))
        await one.until(lambda: (one.view.nodes, one.view.agents) == whole)
    tail, full = ({node["id"] for node in event["content"]["nodes"]} for event in one.of_type("snapshot"))
    assert tail
    assert tail < full


async def test_a_burst_ends_at_the_tail_and_older_cards_come_in_pages(log, server):
    log.prompt("Go")
    draft = Writer("burst")
    for index in range(5000):
        draft.say(str(index))
    async with client(server) as one:
        log.append(b"".join(map(encode, draft.records)))
        await one.until(lambda: one.view.previews[-1] == "4999")
        page = await one.ask("window", agent_id="main", around=f"main:{draft.records[10]['uuid']}", before=2, after=1)
    assert ([node["preview"] for node in page["nodes"]], page["earlier"], page["later"]) == (
        ["8", "9", "10", "11"],
        True,
        True,
    )
    assert len(one.of_type("node_appended")) < 2000


async def test_a_burst_that_takes_long_to_tell_becomes_one_snapshot(log, server, monkeypatch):
    monkeypatch.setattr(open_session, "_BURST_SECONDS", 1e-9)
    log.prompt("Go")
    draft = Writer("burst")
    for index in range(200):
        draft.say(str(index))
    async with client(server) as one:
        log.append(b"".join(map(encode, draft.records)))
        await one.until(lambda: one.view.previews[-1] == "199")
    assert len(one.of_type("snapshot")) == 2


async def test_a_dropped_index_is_freed_though_its_client_stays(log, server, monkeypatch):
    monkeypatch.setattr(open_sessions, "LINGER_SECONDS", 0)
    monkeypatch.setattr(open_sessions, "_GARBAGE_BYTES", 0)
    tell_story(log, 1)
    async with client(server) as one:
        await one.ask("seek", at=0)
        index = weakref.ref(server.open_sessions["one"].session)
        await one.send(type="unsubscribe", run_id="one")
        wait_until(lambda: index() is None)


async def test_a_closed_session_is_dropped_and_nothing_is_written_to_its_folder(config, log, server, monkeypatch):
    monkeypatch.setattr(open_sessions, "LINGER_SECONDS", 0)
    tell_story(log, 1)
    before = {path: path.stat().st_mtime_ns for path in config.rglob("*")}
    async with client(server) as one:
        assert (await one.ask("export", format="zip", redact=True))["url"]
        assert server.open_sessions
    wait_until(lambda: not server.open_sessions)
    assert {path: path.stat().st_mtime_ns for path in config.rglob("*")} == before
